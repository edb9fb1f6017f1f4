#include "RecordComponent.h"

#include "Convert.h"
#include "Errors.h"

#include <AzCore/Serialization/EditContext.h>

namespace LibNetcode
{
    void RecordComponent::Reflect(AZ::ReflectContext* context)
    {
        auto* serialize = azrtti_cast<AZ::SerializeContext*>(context);
        if (!serialize)
        {
            return;
        }
        serialize->Class<RecordComponent, AZ::Component>()
            ->Field("Session", &RecordComponent::m_session)
            ->Field("Key", &RecordComponent::m_key);
        if (AZ::EditContext* edit = serialize->GetEditContext())
        {
            edit->Class<RecordComponent>("Netcode Record", "Makes the entity stand for a record.")
                ->ClassElement(AZ::Edit::ClassElements::EditorData, "")
                ->Attribute(AZ::Edit::Attributes::Category, "libnetcode")
                ->Attribute(AZ::Edit::Attributes::AppearsInAddComponentMenu, AZ_CRC_CE("Game"))
                ->Attribute(AZ::Edit::Attributes::AutoExpand, true)
                ->DataElement(
                    AZ::Edit::UIHandlers::Default, &RecordComponent::m_key, "Key",
                    "For an entity in a level: the key of its record. Leave it empty in a spawner's prefab.")
                ->DataElement(
                    AZ::Edit::UIHandlers::Default, &RecordComponent::m_session, "Session",
                    "With a key: the entity that has the session. None means this entity if it has one, or else the system's.");
        }
    }

    void RecordComponent::GetProvidedServices(AZ::ComponentDescriptor::DependencyArrayType& provided)
    {
        provided.push_back(AZ_CRC_CE("NetcodeRecordService"));
    }

    void RecordComponent::GetIncompatibleServices(AZ::ComponentDescriptor::DependencyArrayType& incompatible)
    {
        GetProvidedServices(incompatible);
    }

    void RecordComponent::GetDependentServices(AZ::ComponentDescriptor::DependencyArrayType& dependent)
    {
        dependent.push_back(AZ_CRC_CE("NetcodeSessionService"));
    }

    void RecordComponent::Activate()
    {
        m_isActive = true;
        m_session = Game::ChooseSession(m_session, GetEntityId());
        if (!ToC(m_key, m_keyNumber))
        {
            m_keyNumber = 0;
        }
        RecordRequestBus::Handler::BusConnect(GetEntityId());
        Listen();
    }

    void RecordComponent::Deactivate()
    {
        m_isActive = false;
        RecordRequestBus::Handler::BusDisconnect();
        FrameNotificationBus::Handler::BusDisconnect();
        BoundRecordBus::Handler::BusDisconnect();
    }

    void RecordComponent::Listen()
    {
        if (!FrameNotificationBus::Handler::BusIsConnectedId(m_session))
        {
            FrameNotificationBus::Handler::BusDisconnect();
            FrameNotificationBus::Handler::BusConnect(m_session);
        }
        BoundRecordBus::Handler::BusDisconnect();
        if (m_id != 0)
        {
            BoundRecordBus::Handler::BusConnect({ m_session, m_id });
        }
    }

    void RecordComponent::Bind(AZ::EntityId session, AZ::u64 id)
    {
        const bool wasBound = m_id != 0;
        m_session = session;
        m_id = id;
        if (!m_isActive)
        {
            return;
        }
        const AZ::EntityId entity = GetEntityId();
        m_session = Game::ChooseSession(session, entity);
        Listen();
        if (wasBound)
        {
            RecordNotificationBus::Event(entity, &RecordNotifications::OnUnbound);
        }
        if (id != 0)
        {
            RecordNotificationBus::Event(entity, &RecordNotifications::OnBound, id);
        }
    }

    // Looking up a key enters the library, so a bound entity only checks that its record still has it.
    void RecordComponent::OnSpawn(Game& game)
    {
        if (m_keyNumber == 0)
        {
            return;
        }
        int slot = 0;
        const netcode_table_t* table = game.FindRow(m_id, slot);
        const AZ::u64 id = table && table->keys[slot] == m_keyNumber ? m_id : netcode_record_find(game.Handle(), m_keyNumber);
        if (id != m_id)
        {
            Bind(m_session, id);
        }
    }

    void RecordComponent::OnCapture(Game& game)
    {
        if (m_id != 0)
        {
            RecordFrameBus::Event(GetEntityId(), &RecordFrameNotifications::OnCapture, game, m_id);
        }
    }

    void RecordComponent::OnDraw(Game& game)
    {
        if (m_id != 0)
        {
            RecordFrameBus::Event(GetEntityId(), &RecordFrameNotifications::OnDraw, game, m_id);
        }
    }

    void RecordComponent::OnRecordReplaced(AZ::u64 provisionalId, AZ::u64 id)
    {
        if (m_id == provisionalId)
        {
            m_id = id;
            Listen();
        }
    }

    // The next session will use the same ids for other records.
    void RecordComponent::OnClosed()
    {
        Bind(m_session, 0);
    }

    void RecordComponent::OnEvent(const Event& event)
    {
        RecordNotificationBus::Event(GetEntityId(), &RecordNotifications::OnRecordEvent, event);
    }

    AZ::EntityId RecordComponent::GetSessionEntity()
    {
        return m_session;
    }

    AZ::u64 RecordComponent::GetRecordId()
    {
        return m_id;
    }

    Fields RecordComponent::GetFields()
    {
        const Game* game = Game::Find(m_session);
        return game ? game->GetFields(m_id, Fields::Place::Row) : Fields();
    }

    Fields RecordComponent::GetDrawnFields()
    {
        const Game* game = Game::Find(m_session);
        return game ? game->GetFields(m_id, Fields::Place::DrawnRow) : Fields();
    }

    int RecordComponent::GetOwner()
    {
        const Game* game = Game::Find(m_session);
        int slot = 0;
        if (const netcode_table_t* table = game ? game->FindRow(m_id, slot) : nullptr)
        {
            return table->owners[slot];
        }
        const netcode_table_t* drawn = game ? game->FindDrawnRow(m_id, slot) : nullptr;
        return drawn ? drawn->drawn_owners[slot] : NETCODE_OWNER_SERVER;
    }

    bool RecordComponent::IsMine()
    {
        const int owner = GetOwner();
        return owner != NETCODE_OWNER_SERVER && owner == netcode_session_client_index(Game::Find(m_session)->Handle());
    }

    bool RecordComponent::IsSimulated()
    {
        const Game* game = Game::Find(m_session);
        int slot = 0;
        const netcode_table_t* table = game ? game->FindRow(m_id, slot) : nullptr;
        return table && table->simulated[slot];
    }

    bool RecordComponent::AttachTo(AZ::EntityId parent)
    {
        RecordRequests* other = RecordRequestBus::FindFirstHandler(parent);
        if (!other || other->GetRecordId() == 0 || other->GetSessionEntity() != m_session)
        {
            return Fail("the parent entity is not bound to a record of the same session");
        }
        return SetParent(other->GetRecordId());
    }

    bool RecordComponent::Detach()
    {
        return SetParent(0);
    }

    bool RecordComponent::SetParent(AZ::u64 parent)
    {
        bool isSet = false;
        SessionRequestBus::EventResult(isSet, m_session, &SessionRequests::SetRecordParent, m_id, parent);
        return isSet;
    }
} // namespace LibNetcode
