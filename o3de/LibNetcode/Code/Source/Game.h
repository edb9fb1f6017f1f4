#pragma once

#include "Layout.h"

#include <AzCore/std/parallel/atomic.h>
#include <AzCore/std/optional.h>
#include <LibNetcode/SessionBus.h>

namespace LibNetcode
{
    //! A running session: its schema, its frame, and the look-ups that the components share.
    //!
    //! A handler may stop the session or delete its component in the middle of a frame. So whoever runs a frame shares the Game, and
    //! the Game tells everyone by buses.
    class Game
    {
    public:
        //! Returns null, and logs why, if the session cannot start.
        static AZStd::shared_ptr<Game> Open(
            AZ::EntityId entity, const AZStd::string& schemaFile, const netcode_session_config_t& config, float maxStall);

        //! Returns the game that is running on an entity, or null.
        static Game* Find(AZ::EntityId entity);

        //! Returns the entity whose session a component follows: the chosen one, or else its own if that has one, or else the system's.
        static AZ::EntityId ChooseSession(AZ::EntityId chosen, AZ::EntityId own);

        void Close();

        //! Receives, runs the ticks that are due, and draws.
        void BeginFrame();
        void EndFrame();

        //! These return null once the game is closed.
        netcode_session_t* Handle() const;
        netcode::Session* GetSession() const;

        netcode_schema_t* GetSchema() const;
        bool IsServer() const;

        //! Each logs a name that the schema lacks.
        bool FindRecordType(const AZStd::string& name, int& type) const;
        bool FindChannel(const AZStd::string& name, int& channel) const;
        bool FindRole(const AZStd::string& name, int& role) const;

        //! Returns a record's layout, or null for an id of no type.
        const Layout* GetLayoutOf(AZ::u64 id) const;
        //! Returns a record's table and its slot there, or null if it is not held.
        const netcode_table_t* FindRow(AZ::u64 id, int& slot) const;
        //! Does the same for a record that is drawn. It first tries the slot that it is given.
        const netcode_table_t* FindDrawnRow(AZ::u64 id, int& slot) const;

        Fields GetFields(AZ::u64 id, Fields::Place place) const;
        Fields GetInput(int clientIndex) const;
        //! Returns the defaults of a struct. name is that of its record type or message type, and is ignored for the input.
        Fields NewFields(int kind, const AZStd::string& name) const;
        //! Whether some fields are a struct of this kind, in this schema. It logs a mistake.
        bool Accepts(const Fields& fields, int kind) const;

        //! Returns where a record is drawn, or null. slot remembers its place in the table. The library is asked once a frame for
        //! the whole table.
        const netcode_transform_t* GetDrawnTransform(AZ::u64 id, int& slot);

        //! The rows of AddPlacedRecord, by record type.
        AZStd::map<int, AZStd::vector<AZStd::pair<uint64_t, Fields>>> m_placed;

    private:
        struct DrawnTable
        {
            AZStd::vector<netcode_transform_t> m_transforms;
            bool m_isCurrent = false;
        };

        void Poll();
        void RunTicks();
        Event Translate(const netcode_event_t& polled) const;
        AZStd::shared_ptr<const Layout> FindLayout(int kind, int type) const;

        AZ::EntityId m_entity;
        netcode::Schema m_schema;
        AZStd::vector<AZStd::shared_ptr<const Layout>> m_layouts;
        AZStd::vector<DrawnTable> m_drawn;
        bool m_hasIce = false;
        bool m_hasHostTransport = false;

        // Fields have weak pointers to this.
        AZStd::shared_ptr<netcode::Session> m_session;

        // In netcode_time's seconds, which m_keepAlive's thread reads.
        AZStd::atomic<double> m_lastFrame{ 0 };
        AZStd::optional<netcode::KeepAlive> m_keepAlive;
    };

    //! Lets the gem's components reach the Game of a session's entity.
    class GameRequests : public AZ::ComponentBus
    {
    public:
        virtual Game* GetGame() = 0;
    };

    using GameRequestBus = AZ::EBus<GameRequests>;

    //! The moments of a frame at which the gem's components act, by the session's entity. Any of them may close the game.
    class FrameNotifications : public AZ::ComponentBus
    {
    public:
        //! Entities write their records, before the ticks.
        virtual void OnCapture(Game&)
        {
        }

        //! Entities come and go, after the ticks.
        virtual void OnSpawn(Game&)
        {
        }

        //! Entities follow their records.
        virtual void OnDraw(Game&)
        {
        }

        virtual void OnRecordReplaced([[maybe_unused]] AZ::u64 provisionalId, [[maybe_unused]] AZ::u64 id)
        {
        }

        virtual void OnClosed()
        {
        }
    };

    using FrameNotificationBus = AZ::EBus<FrameNotifications>;

    //! Takes a record's events to the components that are bound to it.
    class BoundRecordNotifications : public AZ::EBusTraits
    {
    public:
        static constexpr AZ::EBusAddressPolicy AddressPolicy = AZ::EBusAddressPolicy::ById;
        //! The session's entity, and the record's id.
        using BusIdType = AZStd::pair<AZ::EntityId, AZ::u64>;

        virtual void OnEvent(const Event& event) = 0;
    };

    using BoundRecordBus = AZ::EBus<BoundRecordNotifications>;
} // namespace LibNetcode
