#include "GemModule.h"

#include "RecordTransformComponent.h"
#include "SessionComponent.h"
#include "SpawnerComponent.h"
#include "SystemComponent.h"

namespace LibNetcode
{
    GemModule::GemModule()
    {
        m_descriptors = { SystemComponent::CreateDescriptor(), SessionComponent::CreateDescriptor(), RecordComponent::CreateDescriptor(),
                          RecordTransformComponent::CreateDescriptor(), SpawnerComponent::CreateDescriptor() };
    }

    AZ::ComponentTypeList GemModule::GetRequiredSystemComponents() const
    {
        return { azrtti_typeid<SystemComponent>() };
    }
} // namespace LibNetcode
