#pragma once

#include "Game.h"
#include "SessionForwarder.g.h"

#include <AzCore/Component/Component.h>
#include <AzCore/Component/TickBus.h>

namespace LibNetcode
{
    //! Runs a session, and answers SessionRequestBus for its entity. It receives and ticks just after the engine has read its
    //! input, and sends at the end of the frame. Deactivating it stops the session.
    class SessionComponent
        : public AZ::Component
        , public SessionForwarder
        , private GameRequestBus::Handler
    {
    public:
        AZ_COMPONENT(SessionComponent, "{3F0A9B52-6C1D-4E87-A3B4-7D25E8C90F31}");

        static void Reflect(AZ::ReflectContext* context);
        static void GetProvidedServices(AZ::ComponentDescriptor::DependencyArrayType& provided);
        static void GetIncompatibleServices(AZ::ComponentDescriptor::DependencyArrayType& incompatible);

        void Activate() override;
        void Deactivate() override;

        //! Does what Activate does, for a component that is on no entity.
        void Serve(AZ::EntityId address);

        // SessionRequestBus, in SessionComponent.cpp
        void SetSchemaFile(const AZStd::string& path) override;
        Config GetConfig() override;
        void SetConfig(const Config& config) override;
        bool StartStandalone() override;
        bool StartServer(const AZStd::string& address) override;
        bool StartHost(const AZStd::string& address) override;
        bool StartClient(const Bytes& connectToken) override;
        bool StartClientInsecure(const AZStd::string& serverAddress) override;
        bool StartIdleClient(const AZStd::string& bindAddress) override;
        bool StartPlayback(const Bytes& recording) override;
        bool StartPlaybackFile(const AZStd::string& path) override;
        void Stop() override;
        bool IsRunning() override;
        bool IsServer() override;
        int GetMode() override;
        AZStd::string GetErrorText() override;
        int GetErrorCode() override;
        netcode::Session* GetSession() override;

        // SessionRequestBus, in SessionRecords.cpp
        AZStd::vector<AZ::u64> GetRecords(const AZStd::string& type) override;
        AZStd::vector<AZ::u64> GetSimulatedRecords(const AZStd::string& type) override;
        AZStd::vector<AZ::u64> GetDrawnRecords(const AZStd::string& type) override;
        AZStd::vector<AZ::u64> GetCorrectedRecords() override;
        AZ::u64 GetSingleton(const AZStd::string& type) override;
        Fields GetFields(AZ::u64 id) override;
        Fields GetDrawnFields(AZ::u64 id) override;
        Fields RewindRecord(int clientIndex, AZ::u64 id) override;
        AZStd::string GetRecordType(AZ::u64 id) override;
        int GetRecordOwner(AZ::u64 id) override;
        AZStd::string GetRecordKey(AZ::u64 id) override;
        AZ::u64 GetRecordTick(AZ::u64 id) override;
        bool IsRecordSimulated(AZ::u64 id) override;
        bool IsRecordFrozen(AZ::u64 id) override;
        bool IsGroupPresent(AZ::u64 id, int optional) override;
        Fields AddPlacedRecord(const AZStd::string& type, const AZStd::string& key) override;
        bool PlaceRecords() override;
        AZStd::vector<Hit> Raycast(
            int clientIndex, const AZStd::string& type, const AZ::Vector3& origin, const AZ::Vector3& direction, double length) override;
        bool ClearPlayerViewpoint(int clientIndex) override;
        Bytes LoadEngineState(AZ::u64 tick) override;
        AZ::u64 GetHashedTick(int clientIndex) override;
        AZStd::string GetHash(int clientIndex) override;

        // SessionRequestBus, in SessionMessages.cpp
        Fields NewInput() override;
        Fields NewMessage(const AZStd::string& messageType) override;
        Fields NewResponse(const AZStd::string& messageType) override;
        Fields NewRow(const AZStd::string& type) override;
        Bytes Encode(const Fields& fields, const Fields& baseline) override;
        int Decode(const Fields& fields, const Fields& baseline, const Bytes& data) override;
        bool SetInput(const Fields& input) override;
        Fields GetInput(int clientIndex) override;
        bool IsInputMissing(int clientIndex) override;
        bool Send(int to, const Fields& message) override;
        bool SendWithOptions(int to, const Fields& message, const SendOptions& options) override;
        bool SendBytes(int to, const AZStd::string& channel, const Bytes& data) override;
        bool SendBytesWithOptions(int to, const AZStd::string& channel, const Bytes& data, const SendOptions& options) override;
        AZStd::string SendRequest(int to, const Fields& message, const SendOptions& options) override;
        bool Respond(const AZStd::string& requestId, const Fields& response) override;
        int GetAllBut(int clientIndex) override;
        int FindChannel(const AZStd::string& channel) override;

    private:
        //! Runs one part of the game's frame, at its own place in the engine's.
        class FramePart : public AZ::TickBus::Handler
        {
        public:
            FramePart(int order, void (Game::*part)());

            void OnTick(float deltaTime, AZ::ScriptTimePoint time) override;
            int GetTickOrder() override;

            AZStd::weak_ptr<Game> m_game;

        private:
            int m_order;
            void (Game::*m_part)();
        };

        Game* GetGame() override;
        Game* RequireGame() override;

        //! Starts a session, and then has prepare finish the start. If that fails, there is no session.
        bool Start(int mode, const AZStd::string& address, const AZStd::function<bool()>& prepare = {});

        const netcode_table_t* FindTable(const AZStd::string& type);
        const netcode_table_t* FindRow(AZ::u64 id, int& slot);

        AZStd::string m_schemaFile = "@products@/game.netcode";
        Config m_config;
        float m_maxStall = 120;

        AZ::EntityId m_address;
        AZStd::shared_ptr<Game> m_game;
        FramePart m_begin{ AZ::TICK_INPUT + 1, &Game::BeginFrame };
        FramePart m_end{ AZ::TICK_LAST, &Game::EndFrame };
    };
} // namespace LibNetcode
