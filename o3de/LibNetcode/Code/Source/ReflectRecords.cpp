#include "Reflection.h"

#include <LibNetcode/RecordBus.h>

namespace LibNetcode
{
    class RecordScriptHandler
        : public RecordNotificationBus::Handler
        , public AZ::BehaviorEBusHandler
    {
    public:
        AZ_EBUS_BEHAVIOR_BINDER(
            RecordScriptHandler, "{E1459A07-3B6C-4D72-9C08-5A2F7B4E61F7}", AZ::SystemAllocator, OnBound, OnUnbound, OnRecordEvent);

        void OnBound(AZ::u64 id) override
        {
            Call(FN_OnBound, id);
        }

        void OnUnbound() override
        {
            Call(FN_OnUnbound);
        }

        void OnRecordEvent(Event event) override
        {
            Call(FN_OnRecordEvent, event);
        }
    };

    class SpawnerScriptHandler
        : public SpawnerNotificationBus::Handler
        , public AZ::BehaviorEBusHandler
    {
    public:
        AZ_EBUS_BEHAVIOR_BINDER(
            SpawnerScriptHandler, "{48F6C2B8-D159-4A04-B7E3-92D0A6C53E18}", AZ::SystemAllocator, OnSpawned, OnDespawned);

        void OnSpawned(AZ::u64 id, AZ::EntityId entity) override
        {
            Call(FN_OnSpawned, id, entity);
        }

        void OnDespawned(AZ::u64 id, AZ::EntityId entity) override
        {
            Call(FN_OnDespawned, id, entity);
        }
    };

    void ReflectRecordBuses(AZ::BehaviorContext& behavior)
    {
        behavior.EBus<RecordRequestBus>("NetcodeRecordRequestBus")
            ->Attribute(AZ::Script::Attributes::Category, ScriptCategory)
            ->Event("Bind", &RecordRequests::Bind, { { { "Session" }, { "Id" } } })
            ->Event("GetSessionEntity", &RecordRequests::GetSessionEntity)
            ->Event("GetRecordId", &RecordRequests::GetRecordId)
            ->Event("GetFields", &RecordRequests::GetFields)
            ->Event("GetDrawnFields", &RecordRequests::GetDrawnFields)
            ->Event("GetOwner", &RecordRequests::GetOwner)
            ->Event("IsMine", &RecordRequests::IsMine)
            ->Event("IsSimulated", &RecordRequests::IsSimulated)
            ->Event("AttachTo", &RecordRequests::AttachTo, { { { "Parent" } } })
            ->Event("Detach", &RecordRequests::Detach);
        behavior.EBus<RecordNotificationBus>("NetcodeRecordNotificationBus")
            ->Attribute(AZ::Script::Attributes::Category, ScriptCategory)
            ->Handler<RecordScriptHandler>();

        behavior.EBus<SpawnerRequestBus>("NetcodeSpawnerRequestBus")
            ->Attribute(AZ::Script::Attributes::Category, ScriptCategory)
            ->Event("FindEntity", &SpawnerRequests::FindEntity, { { { "Id" } } });
        behavior.EBus<SpawnerNotificationBus>("NetcodeSpawnerNotificationBus")
            ->Attribute(AZ::Script::Attributes::Category, ScriptCategory)
            ->Handler<SpawnerScriptHandler>();
    }
} // namespace LibNetcode
