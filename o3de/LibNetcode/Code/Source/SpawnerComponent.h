#pragma once

#include "Game.h"

#include <AzCore/Component/Component.h>
#include <AzCore/std/containers/unordered_map.h>
#include <AzFramework/Spawnable/SpawnableEntitiesInterface.h>
#include <LibNetcode/RecordBus.h>

namespace LibNetcode
{
    struct SpawnerEntry
    {
        AZ_TYPE_INFO(SpawnerEntry, "{2A7D0E65-94C3-4F18-B0E2-6F53A8D17CB5}");
        AZ_CLASS_ALLOCATOR(SpawnerEntry, AZ::SystemAllocator);

        AZStd::string m_recordType;
        AZ::Data::Asset<AzFramework::Spawnable> m_prefab{ AZ::Data::AssetLoadBehavior::PreLoad };
    };

    //! Keeps an instance of a prefab for each record that is drawn, on a server as on a client.
    class SpawnerComponent
        : public AZ::Component
        , public SpawnerRequestBus::Handler
        , private FrameNotificationBus::Handler
    {
    public:
        AZ_COMPONENT(SpawnerComponent, "{74B3F1C6-5D82-4E0A-A917-08C6D2E94FD6}");

        static void Reflect(AZ::ReflectContext* context);
        static void GetProvidedServices(AZ::ComponentDescriptor::DependencyArrayType& provided);
        static void GetIncompatibleServices(AZ::ComponentDescriptor::DependencyArrayType& incompatible);
        static void GetDependentServices(AZ::ComponentDescriptor::DependencyArrayType& dependent);

        void Activate() override;
        void Deactivate() override;

        AZ::EntityId FindEntity(AZ::u64 id) override;

        AZ::EntityId m_session;
        AZStd::vector<SpawnerEntry> m_prefabs;

    private:
        //! The engine spawns a prefab later, by which time its record may have another id or have gone.
        struct Instance
        {
            AZ::u64 m_id = 0;
            AZ::u64 m_lastDrawn = 0;
            AZ::EntityId m_entity;
            //! The engine destroys the entities once this is released.
            AzFramework::EntitySpawnTicket m_ticket;
        };

        void OnSpawn(Game& game) override;
        void OnRecordReplaced(AZ::u64 provisionalId, AZ::u64 id) override;
        void OnClosed() override;

        void FindTypes(const Game& game);
        AZStd::shared_ptr<Instance> Spawn(const SpawnerEntry& entry, AZ::u64 id);
        void DespawnUndrawn();

        //! The record type of each entry in the running game, or -1 for one that cannot be used.
        AZStd::vector<int> m_types;
        AZStd::unordered_map<AZ::u64, AZStd::shared_ptr<Instance>> m_instances;
        AZ::u64 m_frame = 0;
    };
} // namespace LibNetcode
