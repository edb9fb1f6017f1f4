#include "Reflection.h"

#include <LibNetcode/SessionBus.h>

namespace LibNetcode
{
    //! Passes notifications on to a script. There are more of them than AZ_EBUS_BEHAVIOR_BINDER can take.
    class SessionScriptHandler
        : public SessionNotificationBus::Handler
        , public AZ::BehaviorEBusHandler
    {
    public:
        AZ_CLASS_ALLOCATOR(SessionScriptHandler, AZ::SystemAllocator);
        AZ_RTTI(SessionScriptHandler, "{A3D60F48-9B15-4C7E-82F9-6E04B7C1D5A2}", AZ::BehaviorEBusHandler);

        //! The engine reflects the templates that these use.
        using EventFunctionsParameterPack = AZStd::Internal::pack_traits_arg_sequence<decltype(&SessionNotifications::OnDatagram)>;

        SessionScriptHandler()
        {
#define LIBNETCODE_NOTIFICATION(name, parameters, arguments, ...) SetEvent(&SessionScriptHandler::name, #name, { { __VA_ARGS__ } });
#include "SessionNotifications.inl"
#undef LIBNETCODE_NOTIFICATION
        }

        int GetFunctionIndex(const char* name) const override
        {
            static constexpr AZStd::string_view Names[] = {
#define LIBNETCODE_NOTIFICATION(name, ...) #name,
#include "SessionNotifications.inl"
#undef LIBNETCODE_NOTIFICATION
            };
            const auto* found = AZStd::find(AZStd::begin(Names), AZStd::end(Names), name);
            return found == AZStd::end(Names) ? -1 : static_cast<int>(found - Names);
        }

        bool Connect(AZ::BehaviorArgument* id) override
        {
            return Connector::Connect(this, id);
        }

        void Disconnect(AZ::BehaviorArgument* id) override
        {
            Connector::Disconnect(this, id);
        }

        bool IsConnected() override
        {
            return Connector::IsConnected(this);
        }

        bool IsConnectedId(AZ::BehaviorArgument* id) override
        {
            return Connector::IsConnectedId(this, id);
        }

    private:
        using Connector = AZ::Internal::EBusConnector<SessionScriptHandler>;

        enum Index
        {
#define LIBNETCODE_NOTIFICATION(name, ...) name##Index,
#include "SessionNotifications.inl"
#undef LIBNETCODE_NOTIFICATION
        };

        template<Index Which, class... Arguments>
        void PassOn(Arguments&... arguments)
        {
            Call(Which, arguments...);
        }

#define LIBNETCODE_NOTIFICATION(name, parameters, arguments, ...)                                                                          \
    void name parameters override                                                                                                          \
    {                                                                                                                                      \
        PassOn<name##Index> arguments;                                                                                                     \
    }
#include "SessionNotifications.inl"
#undef LIBNETCODE_NOTIFICATION
    };

    // A broadcast would reach the system's session as well as the level's, so a script must say which it means.
    void ReflectSessionBuses(AZ::BehaviorContext& behavior)
    {
        behavior.EBus<SessionRequestBus>("NetcodeSessionRequestBus")
            ->Attribute(AZ::Script::Attributes::Category, ScriptCategory)
            ->Attribute(AZ::Script::Attributes::DisallowBroadcast, true)
            ->Event("SetSchemaFile", &SessionRequests::SetSchemaFile, { { { "Path" } } })
            ->Event("GetConfig", &SessionRequests::GetConfig)
            ->Event("SetConfig", &SessionRequests::SetConfig, { { { "Config" } } })
            ->Event("StartStandalone", &SessionRequests::StartStandalone)
            ->Event("StartServer", &SessionRequests::StartServer, { { { "Address" } } })
            ->Event("StartHost", &SessionRequests::StartHost, { { { "Address" } } })
            ->Event("StartClient", &SessionRequests::StartClient, { { { "ConnectToken" } } })
            ->Event("StartClientInsecure", &SessionRequests::StartClientInsecure, { { { "ServerAddress" } } })
            ->Event("StartIdleClient", &SessionRequests::StartIdleClient, { { { "BindAddress" } } })
            ->Event("StartPlayback", &SessionRequests::StartPlayback, { { { "Recording" } } })
            ->Event("StartPlaybackFile", &SessionRequests::StartPlaybackFile, { { { "Path" } } })
            ->Event("Stop", &SessionRequests::Stop)
            ->Event("IsRunning", &SessionRequests::IsRunning)
            ->Event("IsServer", &SessionRequests::IsServer)
            ->Event("GetMode", &SessionRequests::GetMode)
            ->Event("GetErrorText", &SessionRequests::GetErrorText)
            ->Event("GetErrorCode", &SessionRequests::GetErrorCode)
            ->Event("GetRecords", &SessionRequests::GetRecords, { { { "Type" } } })
            ->Event("GetSimulatedRecords", &SessionRequests::GetSimulatedRecords, { { { "Type" } } })
            ->Event("GetDrawnRecords", &SessionRequests::GetDrawnRecords, { { { "Type" } } })
            ->Event("GetCorrectedRecords", &SessionRequests::GetCorrectedRecords)
            ->Event("GetSingleton", &SessionRequests::GetSingleton, { { { "Type" } } })
            ->Event("GetFields", &SessionRequests::GetFields, { { { "Id" } } })
            ->Event("GetDrawnFields", &SessionRequests::GetDrawnFields, { { { "Id" } } })
            ->Event("RewindRecord", &SessionRequests::RewindRecord, { { { "ClientIndex" }, { "Id" } } })
            ->Event("GetRecordType", &SessionRequests::GetRecordType, { { { "Id" } } })
            ->Event("GetRecordOwner", &SessionRequests::GetRecordOwner, { { { "Id" } } })
            ->Event("GetRecordKey", &SessionRequests::GetRecordKey, { { { "Id" } } })
            ->Event("GetRecordTick", &SessionRequests::GetRecordTick, { { { "Id" } } })
            ->Event("IsRecordSimulated", &SessionRequests::IsRecordSimulated, { { { "Id" } } })
            ->Event("IsRecordFrozen", &SessionRequests::IsRecordFrozen, { { { "Id" } } })
            ->Event("IsGroupPresent", &SessionRequests::IsGroupPresent, { { { "Id" }, { "Optional" } } })
            ->Event("AddPlacedRecord", &SessionRequests::AddPlacedRecord, { { { "Type" }, { "Key" } } })
            ->Event("PlaceRecords", &SessionRequests::PlaceRecords)
            ->Event("NewInput", &SessionRequests::NewInput)
            ->Event("NewMessage", &SessionRequests::NewMessage, { { { "MessageType" } } })
            ->Event("NewResponse", &SessionRequests::NewResponse, { { { "MessageType" } } })
            ->Event("NewRow", &SessionRequests::NewRow, { { { "Type" } } })
            ->Event("Encode", &SessionRequests::Encode, { { { "Fields" }, { "Baseline" } } })
            ->Event("Decode", &SessionRequests::Decode, { { { "Fields" }, { "Baseline" }, { "Data" } } })
            ->Event("SetInput", &SessionRequests::SetInput, { { { "Input" } } })
            ->Event("GetInput", &SessionRequests::GetInput, { { { "ClientIndex" } } })
            ->Event("IsInputMissing", &SessionRequests::IsInputMissing, { { { "ClientIndex" } } })
            ->Event("Send", &SessionRequests::Send, { { { "To" }, { "Message" } } })
            ->Event("SendWithOptions", &SessionRequests::SendWithOptions, { { { "To" }, { "Message" }, { "Options" } } })
            ->Event("SendBytes", &SessionRequests::SendBytes, { { { "To" }, { "Channel" }, { "Data" } } })
            ->Event(
                "SendBytesWithOptions", &SessionRequests::SendBytesWithOptions, { { { "To" }, { "Channel" }, { "Data" }, { "Options" } } })
            ->Event("SendRequest", &SessionRequests::SendRequest, { { { "To" }, { "Message" }, { "Options" } } })
            ->Event("Respond", &SessionRequests::Respond, { { { "RequestId" }, { "Response" } } })
            ->Event("GetAllBut", &SessionRequests::GetAllBut, { { { "ClientIndex" } } })
            ->Event("FindChannel", &SessionRequests::FindChannel, { { { "Channel" } } })
            ->Event(
                "Raycast", &SessionRequests::Raycast, { { { "ClientIndex" }, { "Type" }, { "Origin" }, { "Direction" }, { "Length" } } })
            ->Event("ClearPlayerViewpoint", &SessionRequests::ClearPlayerViewpoint, { { { "ClientIndex" } } })
            ->Event("LoadEngineState", &SessionRequests::LoadEngineState, { { { "Tick" } } })
            ->Event("GetHashedTick", &SessionRequests::GetHashedTick, { { { "ClientIndex" } } })
            ->Event("GetHash", &SessionRequests::GetHash, { { { "ClientIndex" } } })
#include "SessionCalls.g.inl"
            ;
        behavior.EBus<SessionNotificationBus>("NetcodeSessionNotificationBus")
            ->Attribute(AZ::Script::Attributes::Category, ScriptCategory)
            ->Handler<SessionScriptHandler>();
    }
} // namespace LibNetcode
