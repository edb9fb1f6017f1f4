#include "Game.h"

#include "Convert.h"
#include "Errors.h"

#include <AzCore/Component/Entity.h>
#include <AzCore/Time/ITime.h>
#include <AzCore/std/smart_ptr/make_shared.h>

namespace LibNetcode
{
    // Peers have to agree on how long a second is, so this ignores the engine's time scale.
    static double GetRealSeconds()
    {
        return AZ::TimeUsToSecondsDouble(AZ::GetRealElapsedTimeUs());
    }

    static const char* KindInWords(int kind)
    {
        switch (kind)
        {
        case NETCODE_STRUCT_RECORD:
            return "record";
        case NETCODE_STRUCT_MESSAGE:
            return "message";
        case NETCODE_STRUCT_RESPONSE:
            return "response";
        default:
            return "input";
        }
    }

    AZStd::shared_ptr<Game> Game::Open(
        AZ::EntityId entity, const AZStd::string& schemaFile, const netcode_session_config_t& config, float maxStall)
    {
        const Bytes text = Bytes::FromFile(schemaFile);
        if (text.GetSize() == 0)
        {
            return nullptr;
        }
        ForgetFailure();
        netcode::Schema schema(netcode_schema_create_named(schemaFile.c_str(), text.GetData(), text.GetSize()));
        netcode_session_t* handle = schema.handle() ? netcode_session_create(schema.handle(), &config, GetRealSeconds()) : nullptr;
        if (!handle)
        {
            return nullptr;
        }

        auto game = AZStd::make_shared<Game>();
        game->m_entity = entity;
        game->m_layouts = Layout::ReadAll(schema.handle());
        game->m_drawn.resize(game->m_layouts.size());
        game->m_schema = AZStd::move(schema);
        game->m_hasIce = config.ice != 0;
        game->m_hasHostTransport = config.host_transport != 0;
        game->m_session = AZStd::make_shared<netcode::Session>(handle);
        game->m_lastFrame = netcode_time();
        if (config.mode != NETCODE_SESSION_STANDALONE && config.mode != NETCODE_SESSION_PLAYBACK)
        {
            const auto isStalled = [&lastFrame = game->m_lastFrame, maxStall]
            {
                const double stall = netcode_time() - lastFrame;
                return stall > 0.5 && stall < maxStall;
            };
            game->m_keepAlive.emplace(*game->m_session, nullptr, isStalled);
        }
        return game;
    }

    Game* Game::Find(AZ::EntityId entity)
    {
        Game* game = nullptr;
        GameRequestBus::EventResult(game, entity, &GameRequests::GetGame);
        return game;
    }

    AZ::EntityId Game::ChooseSession(AZ::EntityId chosen, AZ::EntityId own)
    {
        if (chosen.IsValid())
        {
            return chosen;
        }
        return GameRequestBus::HasHandlers(own) ? own : AZ::SystemEntityId;
    }

    void Game::Close()
    {
        m_keepAlive.reset();
        m_session.reset();
        FrameNotificationBus::Event(m_entity, &FrameNotifications::OnClosed);
        SessionNotificationBus::Event(m_entity, &SessionNotifications::OnStopped);
    }

    void Game::BeginFrame()
    {
        netcode_session_receive(Handle(), GetRealSeconds());
        for (netcode_ice_event_t event; m_hasIce && m_session && netcode_ice_poll(Handle(), &event);)
        {
            SessionNotificationBus::Event(m_entity, &SessionNotifications::OnIceEvent, FromC(event));
        }
        Poll();
        if (m_session && netcode_session_client_index(Handle()) >= 0 && netcode_session_mode(Handle()) != NETCODE_SESSION_PLAYBACK)
        {
            SessionNotificationBus::Event(m_entity, &SessionNotifications::OnBeforeTicks);
        }
        const auto notify = [this](void (FrameNotifications::*moment)(Game&))
        {
            FrameNotificationBus::EnumerateHandlersId(
                m_entity,
                [&](FrameNotifications* handler)
                {
                    if (m_session)
                    {
                        (handler->*moment)(*this);
                    }
                    return true;
                });
        };
        notify(&FrameNotifications::OnCapture);
        RunTicks();

        // A record that a tick destroyed may stop being drawn in this frame, so its entity needs the event now.
        Poll();
        for (DrawnTable& table : m_drawn)
        {
            table.m_isCurrent = false;
        }
        notify(&FrameNotifications::OnSpawn);
        notify(&FrameNotifications::OnDraw);
    }

    void Game::EndFrame()
    {
        m_lastFrame = netcode_time();
        netcode_session_send(Handle());
        while (m_hasHostTransport && m_session)
        {
            uint8_t datagram[NETCODE_MAX_DATAGRAM_BYTES];
            uint64_t to = 0;
            const int size = netcode_session_drain(Handle(), &to, datagram);
            if (size == 0)
            {
                break;
            }
            SessionNotificationBus::Event(m_entity, &SessionNotifications::OnDatagram, FromC(to), Bytes(datagram, size));
        }
    }

    void Game::RunTicks()
    {
        for (netcode_tick_t next; m_session && netcode_session_tick(Handle(), &next);)
        {
            const Tick tick = FromC(next);
            if (tick.m_rolledBackTo != 0)
            {
                SessionNotificationBus::Event(m_entity, &SessionNotifications::OnRolledBack, tick);
            }
            Poll();
            if (m_session)
            {
                SessionNotificationBus::Event(m_entity, &SessionNotifications::OnSessionTick, tick);
            }
        }
    }

    void Game::Poll()
    {
        for (netcode_event_t polled; m_session && netcode_session_poll(Handle(), &polled);)
        {
            const Event event = Translate(polled);
            if (polled.type == NETCODE_EVENT_RECORD_REPLACED)
            {
                FrameNotificationBus::Event(m_entity, &FrameNotifications::OnRecordReplaced, polled.provisional_id, polled.record_id);
            }
            SessionNotificationBus::Event(m_entity, &SessionNotifications::Dispatch, event);
            if (m_session && polled.record_id != 0)
            {
                BoundRecordBus::Event({ m_entity, polled.record_id }, &BoundRecordNotifications::OnEvent, event);
            }
        }
    }

    Event Game::Translate(const netcode_event_t& polled) const
    {
        Event event = FromC(polled);
        const auto record = FindLayout(NETCODE_STRUCT_RECORD, polled.record_type);
        const auto message = FindLayout(NETCODE_STRUCT_MESSAGE, polled.message_type);
        event.m_recordType = record ? record->m_name : "";
        event.m_messageType = message ? message->m_name : "";

        AZStd::shared_ptr<const Layout> layout;
        switch (polled.type)
        {
        case NETCODE_EVENT_MESSAGE:
            layout = message;
            break;
        case NETCODE_EVENT_RESPONSE:
            layout = FindLayout(NETCODE_STRUCT_RESPONSE, polled.message_type);
            break;
        case NETCODE_EVENT_RECORD_DESTROYED:
        case NETCODE_EVENT_RECORD_LEFT_SCOPE:
        case NETCODE_EVENT_RECORD_WRITTEN:
            layout = record;
            break;
        case NETCODE_EVENT_JOIN_REQUESTED:
            event.m_client = FromC(*static_cast<const netcode_client_info_t*>(polled.data));
            return event;
        }
        if (layout && layout->m_bytes == polled.bytes)
        {
            event.m_fields = Fields(layout, polled.data);
        }
        else
        {
            event.m_data = Bytes(polled.data, polled.bytes);
        }
        return event;
    }

    netcode_session_t* Game::Handle() const
    {
        return m_session ? m_session->handle() : nullptr;
    }

    netcode::Session* Game::GetSession() const
    {
        return m_session.get();
    }

    netcode_schema_t* Game::GetSchema() const
    {
        return m_schema.handle();
    }

    bool Game::IsServer() const
    {
        const int mode = netcode_session_mode(Handle());
        return mode != NETCODE_SESSION_CLIENT && mode != NETCODE_SESSION_PLAYBACK;
    }

    bool Game::FindRecordType(const AZStd::string& name, int& type) const
    {
        for (const auto& layout : m_layouts)
        {
            if (layout->m_kind == NETCODE_STRUCT_RECORD && layout->m_name == name)
            {
                type = layout->m_type;
                return true;
            }
        }
        return Fail("the schema has no record type \"" + name + "\"");
    }

    bool Game::FindChannel(const AZStd::string& name, int& channel) const
    {
        channel = netcode_schema_channel(m_schema.handle(), name.c_str());
        return channel >= 0 || Fail("the schema has no channel \"" + name + "\"");
    }

    bool Game::FindRole(const AZStd::string& name, int& role) const
    {
        role = netcode_schema_role(m_schema.handle(), name.c_str());
        return role >= 0 || Fail("the schema has no role \"" + name + "\"");
    }

    AZStd::shared_ptr<const Layout> Game::FindLayout(int kind, int type) const
    {
        for (const auto& layout : m_layouts)
        {
            if (layout->m_kind == kind && (layout->m_type == type || kind == NETCODE_STRUCT_INPUT))
            {
                return layout;
            }
        }
        return nullptr;
    }

    const Layout* Game::GetLayoutOf(AZ::u64 id) const
    {
        const auto type = static_cast<size_t>(netcode_record_type(id));
        return type < m_layouts.size() && m_layouts[type]->m_kind == NETCODE_STRUCT_RECORD ? m_layouts[type].get() : nullptr;
    }

    const netcode_table_t* Game::FindRow(AZ::u64 id, int& slot) const
    {
        slot = netcode_record_slot(Handle(), id);
        return slot < 0 ? nullptr : netcode_session_table(Handle(), netcode_record_type(id));
    }

    const netcode_table_t* Game::FindDrawnRow(AZ::u64 id, int& slot) const
    {
        const Layout* layout = GetLayoutOf(id);
        if (!layout)
        {
            return nullptr;
        }
        const netcode_table_t* table = netcode_session_table(Handle(), layout->m_type);
        const auto slots = static_cast<int>(table->slots);
        if (slot < 0 || slot >= slots || table->drawn_ids[slot] != id)
        {
            slot = static_cast<int>(AZStd::find(table->drawn_ids, table->drawn_ids + slots, id) - table->drawn_ids);
        }
        return slot < slots ? table : nullptr;
    }

    Fields Game::GetFields(AZ::u64 id, Fields::Place place) const
    {
        const Layout* layout = GetLayoutOf(id);
        return layout ? Fields(m_layouts[layout->m_type], m_session, place, id) : Fields();
    }

    Fields Game::GetInput(int clientIndex) const
    {
        return Fields(FindLayout(NETCODE_STRUCT_INPUT, 0), m_session, Fields::Place::Input, static_cast<AZ::u64>(clientIndex));
    }

    Fields Game::NewFields(int kind, const AZStd::string& name) const
    {
        const int listedKind = kind == NETCODE_STRUCT_RESPONSE ? NETCODE_STRUCT_MESSAGE : kind;
        for (const auto& listed : m_layouts)
        {
            const bool isNamed = listed->m_kind == listedKind && (listed->m_name == name || kind == NETCODE_STRUCT_INPUT);
            if (const auto layout = isNamed ? FindLayout(kind, listed->m_type) : nullptr)
            {
                return Fields(layout, layout->m_defaults.data());
            }
        }
        Fail(AZStd::string::format("the schema has no %s%s%s", KindInWords(kind), name.empty() ? "" : " for ", name.c_str()));
        return {};
    }

    bool Game::Accepts(const Fields& fields, int kind) const
    {
        const Layout* layout = fields.GetLayout();
        const bool isRight = fields.IsValid() && layout->m_kind == kind && layout->m_schemaHash == m_layouts.front()->m_schemaHash;
        return isRight || Fail(AZStd::string::format("the fields are not those of this schema's %s", KindInWords(kind)));
    }

    const netcode_transform_t* Game::GetDrawnTransform(AZ::u64 id, int& slot)
    {
        const netcode_table_t* table = FindDrawnRow(id, slot);
        if (!table)
        {
            return nullptr;
        }
        const int type = netcode_record_type(id);
        DrawnTable& drawn = m_drawn[type];
        if (!drawn.m_isCurrent)
        {
            drawn.m_transforms.resize(table->slots);
            drawn.m_isCurrent = netcode_session_drawn_transforms(Handle(), type, drawn.m_transforms.data(), static_cast<int>(table->slots));
        }
        return drawn.m_isCurrent ? &drawn.m_transforms[slot] : nullptr;
    }
} // namespace LibNetcode
