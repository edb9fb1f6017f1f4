#pragma once

#include <AzCore/Module/Module.h>

namespace LibNetcode
{
    //! The components that a game has. The editor's module adds to them.
    class GemModule : public AZ::Module
    {
    public:
        AZ_RTTI(GemModule, "{1D97E4AA-60B2-47F3-8C59-F4A1B35D0C5A}", AZ::Module);
        AZ_CLASS_ALLOCATOR(GemModule, AZ::SystemAllocator);

        GemModule();

        AZ::ComponentTypeList GetRequiredSystemComponents() const override;
    };
} // namespace LibNetcode
