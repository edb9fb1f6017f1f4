#include "SpawnerComponent.h"

#include "Errors.h"
#include "RecordComponent.h"

#include <AzCore/Asset/AssetSerializer.h>
#include <AzCore/Component/Entity.h>
#include <AzCore/Serialization/EditContext.h>
#include <AzCore/std/smart_ptr/make_shared.h>

namespace LibNetcode
{
    void SpawnerComponent::Reflect(AZ::ReflectContext* context)
    {
        auto* serialize = azrtti_cast<AZ::SerializeContext*>(context);
        if (!serialize)
        {
            return;
        }
        serialize->Class<SpawnerEntry>()->Field("RecordType", &SpawnerEntry::m_recordType)->Field("Prefab", &SpawnerEntry::m_prefab);
        serialize->Class<SpawnerComponent, AZ::Component>()
            ->Field("Session", &SpawnerComponent::m_session)
            ->Field("Prefabs", &SpawnerComponent::m_prefabs);
        if (AZ::EditContext* edit = serialize->GetEditContext())
        {
            edit->Class<SpawnerEntry>("Prefab", "")
                ->ClassElement(AZ::Edit::ClassElements::EditorData, "")
                ->Attribute(AZ::Edit::Attributes::AutoExpand, true)
                ->DataElement(AZ::Edit::UIHandlers::Default, &SpawnerEntry::m_recordType, "Record type", "As the schema names it.")
                ->DataElement(
                    AZ::Edit::UIHandlers::Default, &SpawnerEntry::m_prefab, "Prefab",
                    "Each of its entities that has a Netcode Record is bound to the record.");
            edit->Class<SpawnerComponent>("Netcode Spawner", "Spawns a prefab for each record that is drawn.")
                ->ClassElement(AZ::Edit::ClassElements::EditorData, "")
                ->Attribute(AZ::Edit::Attributes::Category, "libnetcode")
                ->Attribute(AZ::Edit::Attributes::AppearsInAddComponentMenu, AZ_CRC_CE("Game"))
                ->Attribute(AZ::Edit::Attributes::AutoExpand, true)
                ->DataElement(
                    AZ::Edit::UIHandlers::Default, &SpawnerComponent::m_session, "Session",
                    "The entity that has the session. None means this entity if it has one, or else the system's.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &SpawnerComponent::m_prefabs, "Prefabs", "");
        }
    }

    void SpawnerComponent::GetProvidedServices(AZ::ComponentDescriptor::DependencyArrayType& provided)
    {
        provided.push_back(AZ_CRC_CE("NetcodeSpawnerService"));
    }

    void SpawnerComponent::GetIncompatibleServices(AZ::ComponentDescriptor::DependencyArrayType& incompatible)
    {
        GetProvidedServices(incompatible);
    }

    void SpawnerComponent::GetDependentServices(AZ::ComponentDescriptor::DependencyArrayType& dependent)
    {
        dependent.push_back(AZ_CRC_CE("NetcodeSessionService"));
    }

    void SpawnerComponent::Activate()
    {
        m_session = Game::ChooseSession(m_session, GetEntityId());
        for (SpawnerEntry& entry : m_prefabs)
        {
            if (entry.m_prefab.GetId().IsValid() && !entry.m_prefab.IsReady())
            {
                entry.m_prefab.QueueLoad();
            }
        }
        SpawnerRequestBus::Handler::BusConnect(GetEntityId());
        FrameNotificationBus::Handler::BusConnect(m_session);
    }

    void SpawnerComponent::Deactivate()
    {
        FrameNotificationBus::Handler::BusDisconnect();
        OnClosed();
        SpawnerRequestBus::Handler::BusDisconnect();
    }

    AZ::EntityId SpawnerComponent::FindEntity(AZ::u64 id)
    {
        const auto found = m_instances.find(id);
        return found == m_instances.end() ? AZ::EntityId() : found->second->m_entity;
    }

    void SpawnerComponent::FindTypes(const Game& game)
    {
        for (const SpawnerEntry& entry : m_prefabs)
        {
            int type = -1;
            const bool isUsable = game.FindRecordType(entry.m_recordType, type) &&
                                  (entry.m_prefab.GetId().IsValid() || Fail("the spawner has no prefab for " + entry.m_recordType)) &&
                                  (AZStd::find(m_types.begin(), m_types.end(), type) == m_types.end() ||
                                   Fail("the spawner lists " + entry.m_recordType + " twice"));
            m_types.push_back(isUsable ? type : -1);
        }
    }

    // Events run ahead of the drawn time, so instances come and go by the drawn ids.
    void SpawnerComponent::OnSpawn(Game& game)
    {
        if (m_types.empty())
        {
            FindTypes(game);
        }
        ++m_frame;
        for (size_t entry = 0; entry < m_types.size(); ++entry)
        {
            const netcode_table_t* table = m_types[entry] < 0 ? nullptr : netcode_session_table(game.Handle(), m_types[entry]);
            for (uint32_t slot = 0; table && slot < table->slots; ++slot)
            {
                if (const AZ::u64 id = table->drawn_ids[slot])
                {
                    const auto found = m_instances.find(id);
                    Instance& instance = *(found != m_instances.end() ? found->second : m_instances[id] = Spawn(m_prefabs[entry], id));
                    instance.m_lastDrawn = m_frame;
                }
            }
        }
        DespawnUndrawn();
    }

    AZStd::shared_ptr<SpawnerComponent::Instance> SpawnerComponent::Spawn(const SpawnerEntry& entry, AZ::u64 id)
    {
        auto instance = AZStd::make_shared<Instance>();
        instance->m_id = id;
        instance->m_ticket = AzFramework::EntitySpawnTicket(entry.m_prefab);

        const AZStd::weak_ptr<Instance> pending = instance;
        AzFramework::SpawnAllEntitiesOptionalArgs options;
        options.m_preInsertionCallback = [pending, session = m_session](auto, AzFramework::SpawnableEntityContainerView entities)
        {
            const auto spawned = pending.lock();
            if (!spawned || entities.empty())
            {
                return;
            }
            for (AZ::Entity* entity : entities)
            {
                if (auto* record = entity->FindComponent<RecordComponent>())
                {
                    record->Bind(session, spawned->m_id);
                    spawned->m_entity = spawned->m_entity.IsValid() ? spawned->m_entity : entity->GetId();
                }
            }
            spawned->m_entity = spawned->m_entity.IsValid() ? spawned->m_entity : (*entities.begin())->GetId();
        };
        options.m_completionCallback = [pending, spawner = GetEntityId()](auto, auto)
        {
            if (const auto spawned = pending.lock())
            {
                SpawnerNotificationBus::Event(spawner, &SpawnerNotifications::OnSpawned, spawned->m_id, spawned->m_entity);
            }
        };
        AzFramework::SpawnableEntitiesInterface::Get()->SpawnAllEntities(instance->m_ticket, AZStd::move(options));
        return instance;
    }

    // A handler may do anything, even stop the session, so the map is finished with before any of them runs.
    void SpawnerComponent::DespawnUndrawn()
    {
        AZStd::vector<AZStd::shared_ptr<Instance>> gone;
        for (auto at = m_instances.begin(); at != m_instances.end();)
        {
            if (at->second->m_lastDrawn == m_frame)
            {
                ++at;
                continue;
            }
            gone.push_back(at->second);
            at = m_instances.erase(at);
        }
        const AZ::EntityId spawner = GetEntityId();
        for (const auto& instance : gone)
        {
            if (instance->m_entity.IsValid())
            {
                SpawnerNotificationBus::Event(spawner, &SpawnerNotifications::OnDespawned, instance->m_id, instance->m_entity);
            }
        }
    }

    void SpawnerComponent::OnRecordReplaced(AZ::u64 provisionalId, AZ::u64 id)
    {
        const auto found = m_instances.find(provisionalId);
        if (found != m_instances.end())
        {
            const AZStd::shared_ptr<Instance> instance = found->second;
            m_instances.erase(found);
            instance->m_id = id;
            m_instances[id] = instance;
        }
    }

    void SpawnerComponent::OnClosed()
    {
        m_types.clear();
        ++m_frame;
        DespawnUndrawn();
    }
} // namespace LibNetcode
