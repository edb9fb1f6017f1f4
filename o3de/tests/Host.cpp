// host MODULE PRODUCTS USER SCRIPT [ARGUMENT]: the least of an engine that can load the gem and run a Lua script. The application,
// entities, transforms, spawning, file aliases and Lua are the engine's own. The clock is this file's, and so is the game's entity
// context.
#include "RecordTransformComponent.h"
#include "SessionComponent.h"
#include "SpawnerComponent.h"

#include <AzCore/Asset/AssetManager.h>
#include <AzCore/Component/ComponentApplication.h>
#include <AzCore/Debug/TraceMessageBus.h>
#include <AzCore/RTTI/BehaviorContext.h>
#include <AzCore/Script/ScriptContext.h>
#include <AzCore/Time/TimeSystem.h>
#include <AzCore/Utils/Utils.h>
#include <AzFramework/Components/TransformComponent.h>
#include <AzFramework/Entity/BehaviorEntity.h>
#include <AzFramework/Entity/GameEntityContextBus.h>
#include <AzFramework/IO/LocalFileIO.h>
#include <AzFramework/Spawnable/SpawnableEntitiesManager.h>

#include <cstdio>
#include <cstdlib>

namespace
{
    //! A clock that moves only when the script says so, unless it is told to follow real time.
    class Clock : public AZ::TimeSystem
    {
    public:
        AZ::TimeUs GetRealElapsedTimeUs() const override
        {
            return AZ::SecondsToTimeUs(m_isReal ? netcode_time() : m_seconds);
        }

        double m_seconds = 0;
        bool m_isReal = false;
    };

    class Entities : public AzFramework::GameEntityContextRequestBus::Handler
    {
    public:
        void AddGameEntity(AZ::Entity* entity) override
        {
            m_all[entity->GetId()].reset(entity);
            entity->Init();
            entity->Activate();
        }

        void DestroyGameEntity(const AZ::EntityId& id) override
        {
            const auto entity = AZStd::move(m_all[id]);
            m_all.erase(id);
        }

        // clang-format off
        AzFramework::EntityContextId GetGameEntityContextId() override { std::abort(); }
        AzFramework::EntityContext* GetGameEntityContextInstance() override { std::abort(); }
        AZ::Entity* CreateGameEntity(const char*) override { std::abort(); }
        AzFramework::BehaviorEntity CreateGameEntityForBehaviorContext(const char*) override { std::abort(); }
        void DestroyGameEntityAndDescendants(const AZ::EntityId&) override { std::abort(); }
        void ActivateGameEntity(const AZ::EntityId&) override { std::abort(); }
        void DeactivateGameEntity(const AZ::EntityId&) override { std::abort(); }
        bool LoadFromStream(AZ::IO::GenericStream&, bool) override { std::abort(); }
        void ResetGameContext() override { std::abort(); }
        AZStd::string GetEntityName(const AZ::EntityId&) override { std::abort(); }
        // clang-format on

        AZStd::unordered_map<AZ::EntityId, AZStd::unique_ptr<AZ::Entity>> m_all;
    };

    class Log : public AZ::Debug::TraceMessageBus::Handler
    {
    public:
        // The application's own life cycle complains that there is no settings registry to list its events.
        bool OnPreWarning(const char*, const char* file, int, const char*, const char* message) override
        {
            if (!AZStd::string_view(file).ends_with("ComponentApplicationLifecycle.cpp"))
            {
                m_text += AZStd::string(message) + "\n";
            }
            return true;
        }

        bool OnPreError(const char* window, const char* file, int line, const char* function, const char* message) override
        {
            return OnPreWarning(window, file, line, function, message);
        }

        bool OnPreAssert(const char* file, int line, const char*, const char* message) override
        {
            std::fprintf(stderr, "%s:%d: %s\n", file, line, message);
            std::abort();
        }

        AZStd::string m_text;
    };

    //! The class whose functions the script calls, as Host.
    struct Functions
    {
        AZ_TYPE_INFO(Functions, "{7C2D95E0-B83A-4F61-A04C-D1E6F5873B2E}");
    };

    struct Host : AZ::TickBus::Handler
    {
        static inline Host* s_host;

        explicit Host(Log& log)
            : m_log(log)
        {
        }

        Clock m_clock;
        Entities m_entities;
        Log& m_log;
        AzFramework::SpawnableEntitiesManager m_spawning;
        AZStd::string m_argument;

        // The engine spawns at this place in its frame.
        int GetTickOrder() override
        {
            return AZ::TICK_GAME;
        }

        void OnTick(float, AZ::ScriptTimePoint) override
        {
            using Priority = AzFramework::SpawnableEntitiesManager::CommandQueuePriority;
            m_spawning.ProcessQueue(Priority::High | Priority::Regular);
        }

        static void Frame()
        {
            s_host->m_clock.m_seconds += 1.0 / 60;
            AZ::TickBus::Broadcast(&AZ::TickEvents::OnTick, 1.0f / 60, AZ::ScriptTimePoint());
        }

        static void UseRealTime()
        {
            s_host->m_clock.m_isReal = true;
        }

        static void Sleep(double seconds)
        {
            netcode_sleep(seconds);
        }

        static AZStd::string GetArgument()
        {
            return s_host->m_argument;
        }

        static AZStd::string TakeLog()
        {
            return AZStd::exchange(s_host->m_log.m_text, {});
        }

        // The module makes the gem's components, so this program has only their layouts.
        template<class Component>
        static Component& Add(AZ::Entity& entity)
        {
            return *static_cast<Component*>(entity.CreateComponent(azrtti_typeid<Component>()));
        }

        static AZ::Entity* NewRecordEntity(int movedBy)
        {
            auto* entity = aznew AZ::Entity("Record");
            entity->CreateComponent<AzFramework::TransformComponent>();
            Add<LibNetcode::RecordComponent>(*entity);
            Add<LibNetcode::RecordTransformComponent>(*entity).m_movedBy =
                static_cast<LibNetcode::RecordTransformComponent::Mover>(movedBy);
            return entity;
        }

        //! Makes an entity with a session and a spawner. As the editor makes them, each prefab has a root above the record's entity.
        static AZ::EntityId NewSession(const AZStd::string& recordTypes, int movedBy)
        {
            auto* entity = aznew AZ::Entity("Session");
            auto& spawner = Add<LibNetcode::SpawnerComponent>(*entity);
            Add<LibNetcode::SessionComponent>(*entity);
            const auto addPrefab = [&](AZStd::string_view type)
            {
                auto* prefab = aznew AzFramework::Spawnable(AZ::Uuid::CreateRandom(), AZ::Data::AssetData::AssetStatus::Ready);
                prefab->Acquire(); // for good, since no asset handler could release it
                auto* root = aznew AZ::Entity("Root");
                root->CreateComponent<AzFramework::TransformComponent>();
                prefab->GetEntities().emplace_back(root);
                prefab->GetEntities().emplace_back(NewRecordEntity(movedBy));
                spawner.m_prefabs.push_back({ type, { prefab, AZ::Data::AssetLoadBehavior::PreLoad } });
            };
            AZ::StringFunc::TokenizeVisitor(recordTypes, addPrefab, " ");
            s_host->m_entities.AddGameEntity(entity);
            return entity->GetId();
        }

        //! Makes an entity of a level, which finds its record by a key.
        static AZ::EntityId NewKeyed(AZ::EntityId session, const AZStd::string& key)
        {
            AZ::Entity* entity = NewRecordEntity(0);
            entity->FindComponent<LibNetcode::RecordComponent>()->m_session = session;
            entity->FindComponent<LibNetcode::RecordComponent>()->m_key = key;
            s_host->m_entities.AddGameEntity(entity);
            return entity->GetId();
        }

        //! Makes a copy of a session's component through the serialiser, which is all that a prefab would keep of it.
        static AZ::EntityId CloneSession(AZ::EntityId original)
        {
            AZ::Component* session = s_host->m_entities.m_all[original]->FindComponent(azrtti_typeid<LibNetcode::SessionComponent>());
            auto* entity = aznew AZ::Entity("Copy");
            entity->AddComponent(AZ::Interface<AZ::ComponentApplicationRequests>::Get()->GetSerializeContext()->CloneObject(session));
            s_host->m_entities.AddGameEntity(entity);
            return entity->GetId();
        }

        static void Destroy(AZ::EntityId entity)
        {
            s_host->m_entities.DestroyGameEntity(entity);
        }

        static int CountEntities()
        {
            return static_cast<int>(s_host->m_entities.m_all.size());
        }
    };
} // namespace

int main(int argc, char** argv)
{
    AZ::Debug::Trace trace;
    Log log;
    log.BusConnect();
    AZ::IO::LocalFileIO files;
    files.SetAlias("@products@", argv[2]);
    files.SetAlias("@user@", argv[3]);
    AZ::IO::FileIOBase::SetInstance(&files);

    AZ::ComponentApplication application;
    AZ::ComponentApplication::Descriptor descriptor;
    descriptor.m_modules.emplace_back().m_dynamicLibraryPath = argv[1];
    AZ::ComponentApplication::StartupParameters startup;
    startup.m_loadSettingsRegistry = false;
    startup.m_createEditContext = true;
    AZ::Entity* system = application.Create(descriptor, startup);
    application.RegisterComponentDescriptor(AzFramework::TransformComponent::CreateDescriptor());
    system->Init();
    system->Activate();

    auto* enginesClock = static_cast<AZ::TimeSystem*>(AZ::Interface<AZ::ITime>::Get());
    enginesClock->BusDisconnect();
    AZ::Interface<AZ::ITime>::Unregister(enginesClock);
    Host host(log);
    Host::s_host = &host;
    host.m_argument = argc > 5 ? argv[5] : "";
    host.BusConnect();
    host.m_entities.BusConnect();
    AzFramework::SpawnableEntitiesInterface::Register(&host.m_spawning);

    AZ::BehaviorContext& behavior = *application.GetBehaviorContext();
    behavior.Class<Functions>("Host")
        ->Method("Frame", &Host::Frame)
        ->Method("UseRealTime", &Host::UseRealTime)
        ->Method("Sleep", &Host::Sleep)
        ->Method("GetArgument", &Host::GetArgument)
        ->Method("TakeLog", &Host::TakeLog)
        ->Method("NewSession", &Host::NewSession)
        ->Method("NewKeyed", &Host::NewKeyed)
        ->Method("CloneSession", &Host::CloneSession)
        ->Method("Destroy", &Host::Destroy)
        ->Method("CountEntities", &Host::CountEntities);

    AZ::ScriptContext lua;
    lua.BindTo(&behavior);
    const bool hasPassed = lua.Execute(AZStd::string::format("dofile([[%s]])", argv[4]).c_str());
    std::printf("%s", host.m_log.m_text.c_str());
    std::fflush(stdout);
    std::_Exit(hasPassed && host.m_log.m_text.empty() ? 0 : 1);
}
