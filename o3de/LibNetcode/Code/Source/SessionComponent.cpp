// Starting and stopping a session.
#include "SessionComponent.h"

#include "Convert.h"
#include "Errors.h"

#include <AzCore/Serialization/EditContext.h>

namespace LibNetcode
{
    void SessionComponent::Reflect(AZ::ReflectContext* context)
    {
        auto* serialize = azrtti_cast<AZ::SerializeContext*>(context);
        if (!serialize)
        {
            return;
        }
        serialize->Class<SessionComponent, AZ::Component>()
            ->Field("SchemaFile", &SessionComponent::m_schemaFile)
            ->Field("MaxStall", &SessionComponent::m_maxStall)
            ->Field("Config", &SessionComponent::m_config);
        if (AZ::EditContext* edit = serialize->GetEditContext())
        {
            edit->Class<SessionComponent>("Netcode Session", "Runs a server, a client or playback, for as long as its entity is active.")
                ->ClassElement(AZ::Edit::ClassElements::EditorData, "")
                ->Attribute(AZ::Edit::Attributes::Category, "libnetcode")
                ->Attribute(AZ::Edit::Attributes::AppearsInAddComponentMenu, AZ_CRC_CE("Game"))
                ->Attribute(AZ::Edit::Attributes::AutoExpand, true)
                ->DataElement(
                    AZ::Edit::UIHandlers::Default, &SessionComponent::m_schemaFile, "Schema file",
                    "The game's .netcode file. @products@ stands for the project's folder.")
                ->DataElement(
                    AZ::Edit::UIHandlers::Default, &SessionComponent::m_maxStall, "Max stall",
                    "The seconds for which connections are kept alive while no frames run, as in a level load.")
                ->DataElement(
                    AZ::Edit::UIHandlers::Default, &SessionComponent::m_config, "Config",
                    "The session's settings, which each start reads.");
        }
    }

    void SessionComponent::GetProvidedServices(AZ::ComponentDescriptor::DependencyArrayType& provided)
    {
        provided.push_back(AZ_CRC_CE("NetcodeSessionService"));
    }

    void SessionComponent::GetIncompatibleServices(AZ::ComponentDescriptor::DependencyArrayType& incompatible)
    {
        GetProvidedServices(incompatible);
    }

    void SessionComponent::Activate()
    {
        Serve(GetEntityId());
    }

    void SessionComponent::Serve(AZ::EntityId address)
    {
        m_address = address;
        SessionRequestBus::Handler::BusConnect(address);
        GameRequestBus::Handler::BusConnect(address);
        m_begin.BusConnect();
        m_end.BusConnect();
    }

    void SessionComponent::Deactivate()
    {
        // This comes first, so that no handler of OnStopped can start another session.
        SessionRequestBus::Handler::BusDisconnect();
        Stop();
        GameRequestBus::Handler::BusDisconnect();
        m_begin.BusDisconnect();
        m_end.BusDisconnect();
    }

    SessionComponent::FramePart::FramePart(int order, void (Game::*part)())
        : m_order(order)
        , m_part(part)
    {
    }

    void SessionComponent::FramePart::OnTick([[maybe_unused]] float deltaTime, [[maybe_unused]] AZ::ScriptTimePoint time)
    {
        if (const AZStd::shared_ptr<Game> game = m_game.lock())
        {
            (game.get()->*m_part)();
        }
    }

    int SessionComponent::FramePart::GetTickOrder()
    {
        return m_order;
    }

    Game* SessionComponent::GetGame()
    {
        return m_game.get();
    }

    Game* SessionComponent::RequireGame()
    {
        ForgetFailure();
        if (!m_game)
        {
            Fail("no session is running");
        }
        return m_game.get();
    }

    void SessionComponent::SetSchemaFile(const AZStd::string& path)
    {
        m_schemaFile = path;
    }

    Config SessionComponent::GetConfig()
    {
        return m_config;
    }

    void SessionComponent::SetConfig(const Config& config)
    {
        m_config = config;
    }

    bool SessionComponent::Start(int mode, const AZStd::string& address, const AZStd::function<bool()>& prepare)
    {
        Stop();
        if (m_game)
        {
            return Fail("a handler of OnStopped has started another session");
        }
        netcode_session_config_t config;
        if (!ToC(m_config, config))
        {
            return false;
        }
        const bool listens = mode == NETCODE_SESSION_DEDICATED_SERVER || mode == NETCODE_SESSION_LISTEN_SERVER;
        config.mode = mode;
        config.address = TextOrNull(address);
        if (listens && m_config.m_privateKey.GetSize() == 0)
        {
            netcode_random_bytes(config.private_key, sizeof config.private_key);
        }

        m_game = Game::Open(m_address, m_schemaFile, config, m_maxStall);
        if (m_game && prepare && !prepare())
        {
            m_game.reset();
        }
        m_begin.m_game = m_game;
        m_end.m_game = m_game;
        return m_game != nullptr;
    }

    bool SessionComponent::StartStandalone()
    {
        return Start(NETCODE_SESSION_STANDALONE, {});
    }

    bool SessionComponent::StartServer(const AZStd::string& address)
    {
        return Start(NETCODE_SESSION_DEDICATED_SERVER, address);
    }

    bool SessionComponent::StartHost(const AZStd::string& address)
    {
        return Start(NETCODE_SESSION_LISTEN_SERVER, address);
    }

    bool SessionComponent::StartClient(const Bytes& connectToken)
    {
        return Start(NETCODE_SESSION_CLIENT, {}, [&] { return Connect(connectToken); });
    }

    bool SessionComponent::StartClientInsecure(const AZStd::string& serverAddress)
    {
        const auto join = [&]
        {
            uint64_t id = 0;
            return ToC(m_config.m_localClientId, id) && ConnectInsecure(serverAddress, FromC(id != 0 ? id : netcode::random<uint64_t>()));
        };
        return Start(NETCODE_SESSION_CLIENT, {}, join);
    }

    bool SessionComponent::StartIdleClient(const AZStd::string& bindAddress)
    {
        return Start(NETCODE_SESSION_CLIENT, bindAddress);
    }

    bool SessionComponent::StartPlayback(const Bytes& recording)
    {
        return Start(NETCODE_SESSION_PLAYBACK, {}, [&] { return OpenPlayback(recording); });
    }

    bool SessionComponent::StartPlaybackFile(const AZStd::string& path)
    {
        return Start(NETCODE_SESSION_PLAYBACK, {}, [&] { return OpenPlaybackFile(path); });
    }

    void SessionComponent::Stop()
    {
        if (const AZStd::shared_ptr<Game> game = AZStd::exchange(m_game, nullptr))
        {
            m_begin.m_game.reset();
            m_end.m_game.reset();
            game->Close();
        }
    }

    bool SessionComponent::IsRunning()
    {
        return m_game != nullptr;
    }

    bool SessionComponent::IsServer()
    {
        return m_game && m_game->IsServer();
    }

    int SessionComponent::GetMode()
    {
        return m_game ? netcode_session_mode(m_game->Handle()) : -1;
    }

    AZStd::string SessionComponent::GetErrorText()
    {
        return GetFailureText();
    }

    int SessionComponent::GetErrorCode()
    {
        return GetFailureCode();
    }

    netcode::Session* SessionComponent::GetSession()
    {
        return m_game ? m_game->GetSession() : nullptr;
    }
} // namespace LibNetcode
