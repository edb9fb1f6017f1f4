// The buses of an entity that has a Netcode Record component, and of one that has a Netcode Spawner.
#pragma once

#include <AzCore/Component/ComponentBus.h>
#include <LibNetcode/Structs.g.h>

namespace LibNetcode
{
    class RecordRequests : public AZ::ComponentBus
    {
    public:
        //! Makes the entity stand for a record of the session on another entity. A spawner does this for its prefabs. 0 unbinds.
        virtual void Bind(AZ::EntityId session, AZ::u64 id) = 0;

        virtual AZ::EntityId GetSessionEntity() = 0;
        //! Returns 0 while the entity is not bound. A predicted record's id changes once the server has confirmed it.
        virtual AZ::u64 GetRecordId() = 0;

        //! A record that has been destroyed has no newest fields, but is drawn for a moment longer.
        virtual Fields GetFields() = 0;
        virtual Fields GetDrawnFields() = 0;

        //! Returns a player slot, or NETCODE_OWNER_SERVER.
        virtual int GetOwner() = 0;
        //! Whether this peer's player owns the record.
        virtual bool IsMine() = 0;
        //! Whether this peer steps the record in the running tick: a server does, and so does a client that predicts it.
        virtual bool IsSimulated() = 0;

        //! Attach the record to that of another entity, or detach it. It stays where it is in the world.
        virtual bool AttachTo(AZ::EntityId parent) = 0;
        virtual bool Detach() = 0;
    };

    using RecordRequestBus = AZ::EBus<RecordRequests>;

    class RecordNotifications : public AZ::ComponentBus
    {
    public:
        //! These do not come for a spawned entity, which is bound for as long as it is active.
        virtual void OnBound([[maybe_unused]] AZ::u64 id)
        {
        }

        virtual void OnUnbound()
        {
        }

        //! Each of the session's events for this record, such as a field's change, a message to it, or its destruction.
        virtual void OnRecordEvent([[maybe_unused]] Event event)
        {
        }
    };

    using RecordNotificationBus = AZ::EBus<RecordNotifications>;

    class SpawnerRequests : public AZ::ComponentBus
    {
    public:
        //! Returns the entity that stands for a record: the first in its prefab that has a Netcode Record, or else the root. It is
        //! not valid until the prefab has been spawned.
        virtual AZ::EntityId FindEntity(AZ::u64 id) = 0;
    };

    using SpawnerRequestBus = AZ::EBus<SpawnerRequests>;

    class SpawnerNotifications : public AZ::ComponentBus
    {
    public:
        //! A prefab's entities are active.
        virtual void OnSpawned([[maybe_unused]] AZ::u64 id, [[maybe_unused]] AZ::EntityId entity)
        {
        }

        //! A prefab's entities are about to be destroyed.
        virtual void OnDespawned([[maybe_unused]] AZ::u64 id, [[maybe_unused]] AZ::EntityId entity)
        {
        }
    };

    using SpawnerNotificationBus = AZ::EBus<SpawnerNotifications>;
} // namespace LibNetcode
