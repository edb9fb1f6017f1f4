#include "SystemComponent.h"

#include "Reflection.h"

#include <LibNetcode/Structs.g.h>

namespace LibNetcode
{
    void SystemComponent::Reflect(AZ::ReflectContext* context)
    {
        if (auto* serialize = azrtti_cast<AZ::SerializeContext*>(context))
        {
            serialize->Class<SystemComponent, AZ::Component>();

            // Script Canvas has variables only of the types that are here too.
            serialize->Class<Bytes>();
            serialize->Class<Fields>();
            ReflectStructs(*serialize);
            serialize->RegisterGenericType<AZStd::vector<AZ::u64>>();
            serialize->RegisterGenericType<AZStd::vector<Hit>>();
        }
        if (auto* behavior = azrtti_cast<AZ::BehaviorContext*>(context))
        {
            ReflectBytesAndFields(*behavior);
            ReflectStructs(*behavior);
            ReflectConstants(*behavior);
            ReflectSessionBuses(*behavior);
            ReflectRecordBuses(*behavior);
        }
    }

    // A release build has no warnings, and a server's log is where to find out why it refused a client.
    static void Log(int level, const char* line)
    {
        if (level == NETCODE_LOG_LEVEL_ERROR)
        {
            AZ::Debug::Trace::Instance().Warning(__FILE__, __LINE__, AZ_FUNCTION_SIGNATURE, "LibNetcode", "%s", line);
        }
        else
        {
            AZ::Debug::Trace::Instance().Printf("LibNetcode", "%s\n", line);
        }
    }

    void SystemComponent::Activate()
    {
        netcode_set_log_function(Log);
        netcode_log_level(NETCODE_LOG_LEVEL_ERROR);
        m_session.Serve(AZ::SystemEntityId);
    }

    void SystemComponent::Deactivate()
    {
        m_session.Deactivate();

        // The library stays loaded after this module has gone.
        netcode_set_log_function(nullptr);
    }
} // namespace LibNetcode
