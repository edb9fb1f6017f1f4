#pragma once

#include "Game.h"

#include <AzCore/Component/Component.h>
#include <LibNetcode/RecordBus.h>

namespace LibNetcode
{
    //! Makes its entity stand for a record. A spawner binds the entities of a prefab, and one in a level finds its record by a key.
    class RecordComponent
        : public AZ::Component
        , public RecordRequestBus::Handler
        , private FrameNotificationBus::Handler
        , private BoundRecordBus::Handler
    {
    public:
        AZ_COMPONENT(RecordComponent, "{9D4C7E10-2B8F-4A63-B5D1-C3E06F8A4B52}");

        static void Reflect(AZ::ReflectContext* context);
        static void GetProvidedServices(AZ::ComponentDescriptor::DependencyArrayType& provided);
        static void GetIncompatibleServices(AZ::ComponentDescriptor::DependencyArrayType& incompatible);
        static void GetDependentServices(AZ::ComponentDescriptor::DependencyArrayType& dependent);

        void Activate() override;
        void Deactivate() override;

        // RecordRequestBus. Bind also works before the entity is active.
        void Bind(AZ::EntityId session, AZ::u64 id) override;
        AZ::EntityId GetSessionEntity() override;
        AZ::u64 GetRecordId() override;
        Fields GetFields() override;
        Fields GetDrawnFields() override;
        int GetOwner() override;
        bool IsMine() override;
        bool IsSimulated() override;
        bool AttachTo(AZ::EntityId parent) override;
        bool Detach() override;

        AZ::EntityId m_session;
        AZStd::string m_key;

    private:
        void OnCapture(Game& game) override;
        void OnSpawn(Game& game) override;
        void OnDraw(Game& game) override;
        void OnRecordReplaced(AZ::u64 provisionalId, AZ::u64 id) override;
        void OnClosed() override;
        void OnEvent(const Event& event) override;

        void Listen();
        bool SetParent(AZ::u64 parent);

        AZ::u64 m_id = 0;
        uint64_t m_keyNumber = 0;
        bool m_isActive = false;
    };

    //! Has the other components of a record's entity act after its Netcode Record, whichever session that is bound to.
    class RecordFrameNotifications : public AZ::ComponentBus
    {
    public:
        virtual void OnCapture(Game& game, AZ::u64 id) = 0;
        virtual void OnDraw(Game& game, AZ::u64 id) = 0;
    };

    using RecordFrameBus = AZ::EBus<RecordFrameNotifications>;
} // namespace LibNetcode
