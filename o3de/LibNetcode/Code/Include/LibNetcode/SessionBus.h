// The buses of a session. Their address is the entity that has the Netcode Session component. AZ::SystemEntityId always has one,
// which outlasts every level.
#pragma once

#include <LibNetcode/SessionCalls.g.h>
#include <LibNetcode/SessionEvents.g.h>

namespace LibNetcode
{
    //! A request that fails returns false, 0, -1 or something empty, and logs why. Record types, messages, channels and roles go by
    //! their names in the schema. Keys, and every id but a record's, are text, in decimal or in hexadecimal after 0x.
    class SessionRequests : public SessionCalls
    {
    public:
        //! The settings, which each start reads. The schema's path may begin with an alias, such as @products@.
        virtual void SetSchemaFile(const AZStd::string& path) = 0;
        virtual Config GetConfig() = 0;
        virtual void SetConfig(const Config& config) = 0;

        //! Each start stops the session before it. A standalone game has a local player and no network.
        virtual bool StartStandalone() = 0;
        //! Start a dedicated server, or one with a local player. The address is the one in its tokens, such as "203.0.113.7:40000".
        //! It may be empty with a host transport or ICE. With no private key in the config, the server makes its own.
        virtual bool StartServer(const AZStd::string& address) = 0;
        virtual bool StartHost(const AZStd::string& address) = 0;
        //! Joins by a token, from a backend or from Invite. The outcome is OnConnected or OnDisconnected.
        virtual bool StartClient(const Bytes& connectToken) = 0;
        //! Joins a server that allows insecure joins, as the config's local client id or else as a random one.
        virtual bool StartClientInsecure(const AZStd::string& serverAddress) = 0;
        //! Starts a client that waits to be told to connect, as ICE needs. The address to bind may be empty.
        virtual bool StartIdleClient(const AZStd::string& bindAddress) = 0;
        virtual bool StartPlayback(const Bytes& recording) = 0;
        virtual bool StartPlaybackFile(const AZStd::string& path) = 0;

        //! Ends the session at once. To let messages arrive or a successor take over first, call Shutdown, and Stop in OnShutDown.
        virtual void Stop() = 0;

        virtual bool IsRunning() = 0;
        //! Whether it is running as anything but a client or playback. It becomes true on a client that takes over as the host.
        virtual bool IsServer() = 0;
        //! Returns the NETCODE_SESSION mode, or -1 if it is not running.
        virtual int GetMode() = 0;

        //! Why the request that was just made has failed, in words and as a NETCODE_ERROR.
        virtual AZStd::string GetErrorText() = 0;
        virtual int GetErrorCode() = 0;

        //! Returns the whole C++ API, or null. Do not keep it.
        virtual netcode::Session* GetSession() = 0;

        //! Return the ids of a type's records: those that this peer holds, steps in the running tick, or draws in this frame.
        virtual AZStd::vector<AZ::u64> GetRecords(const AZStd::string& type) = 0;
        virtual AZStd::vector<AZ::u64> GetSimulatedRecords(const AZStd::string& type) = 0;
        virtual AZStd::vector<AZ::u64> GetDrawnRecords(const AZStd::string& type) = 0;
        //! Returns the predicted records that the server's state has changed, just before the running tick.
        virtual AZStd::vector<AZ::u64> GetCorrectedRecords() = 0;
        //! Returns a singleton's id, or 0 until a client has it.
        virtual AZ::u64 GetSingleton(const AZStd::string& type) = 0;

        //! Return a record's fields: the newest, as they are drawn, or a copy of them as a player saw them for the running tick.
        virtual Fields GetFields(AZ::u64 id) = 0;
        virtual Fields GetDrawnFields(AZ::u64 id) = 0;
        virtual Fields RewindRecord(int clientIndex, AZ::u64 id) = 0;

        //! These read a record's columns in its table. One that is not held has no owner, key or groups.
        virtual AZStd::string GetRecordType(AZ::u64 id) = 0;
        virtual int GetRecordOwner(AZ::u64 id) = 0;
        virtual AZStd::string GetRecordKey(AZ::u64 id) = 0;
        virtual AZ::u64 GetRecordTick(AZ::u64 id) = 0;
        virtual bool IsRecordSimulated(AZ::u64 id) = 0;
        virtual bool IsRecordFrozen(AZ::u64 id) = 0;
        virtual bool IsGroupPresent(AZ::u64 id, int optional) = 0;

        //! Returns the first row of a record that comes with the level, to fill in. PlaceRecords then gives the session all of them.
        virtual Fields AddPlacedRecord(const AZStd::string& type, const AZStd::string& key) = 0;
        virtual bool PlaceRecords() = 0;

        //! Return fields that start at the schema's defaults.
        virtual Fields NewInput() = 0;
        virtual Fields NewMessage(const AZStd::string& messageType) = 0;
        virtual Fields NewResponse(const AZStd::string& messageType) = 0;
        virtual Fields NewRow(const AZStd::string& type) = 0;

        //! Write any fields as the schema packs them, and read them back. They go whole if the baseline is a new Fields, which has
        //! none. Decode returns how many bytes it took, or -1.
        virtual Bytes Encode(const Fields& fields, const Fields& baseline) = 0;
        virtual int Decode(const Fields& fields, const Fields& baseline, const Bytes& data) = 0;

        //! Sets the input of this peer's player. Call it in OnBeforeTicks.
        virtual bool SetInput(const Fields& input) = 0;
        //! Return a player's input for the running tick, and whether it has failed to arrive.
        virtual Fields GetInput(int clientIndex) = 0;
        virtual bool IsInputMissing(int clientIndex) = 0;

        //! Each sends to a player slot, NETCODE_TO_SERVER, NETCODE_TO_ALL or what GetAllBut returns. A command is a message too.
        virtual bool Send(int to, const Fields& message) = 0;
        virtual bool SendWithOptions(int to, const Fields& message, const SendOptions& options) = 0;
        virtual bool SendBytes(int to, const AZStd::string& channel, const Bytes& data) = 0;
        virtual bool SendBytesWithOptions(int to, const AZStd::string& channel, const Bytes& data, const SendOptions& options) = 0;
        virtual AZStd::string SendRequest(int to, const Fields& message, const SendOptions& options) = 0;
        virtual bool Respond(const AZStd::string& requestId, const Fields& response) = 0;
        virtual int GetAllBut(int clientIndex) = 0;
        //! Returns the index by which events name a channel, or -1.
        virtual int FindChannel(const AZStd::string& channel) = 0;

        //! Casts a ray through the world as a player saw it, and returns the hits, nearest first. An empty type means any.
        virtual AZStd::vector<Hit> Raycast(
            int clientIndex, const AZStd::string& type, const AZ::Vector3& origin, const AZ::Vector3& direction, double length) = 0;

        //! Undoes SetPlayerViewpoint.
        virtual bool ClearPlayerViewpoint(int clientIndex) = 0;
        //! Returns what SaveEngineState kept for a tick, such as a rollback's.
        virtual Bytes LoadEngineState(AZ::u64 tick) = 0;
        //! Return the last tick whose hash was sent or checked, and that hash.
        virtual AZ::u64 GetHashedTick(int clientIndex) = 0;
        virtual AZStd::string GetHash(int clientIndex) = 0;
    };

    using SessionRequestBus = AZ::EBus<SessionRequests>;

    //! A handler may make any request, even a start or a stop.
    class SessionNotifications : public SessionEvents
    {
    public:
        //! Set the player's input here. It comes once a frame, before any ticks, while this peer has a player.
        virtual void OnBeforeTicks()
        {
        }

        //! The rows have gone back to the end of the tick's RolledBackTo, so put back any state that is kept outside them.
        virtual void OnRolledBack([[maybe_unused]] Tick tick)
        {
        }

        //! Step the game here. It comes for each fixed step that is due, or that a rollback runs again, after that tick's commands.
        virtual void OnSessionTick([[maybe_unused]] Tick tick)
        {
        }

        //! With a host transport: carry this datagram to the peer that has that handle, which passes it to Feed.
        virtual void OnDatagram([[maybe_unused]] const AZStd::string& to, [[maybe_unused]] Bytes datagram)
        {
        }

        virtual void OnIceEvent([[maybe_unused]] IceEvent event)
        {
        }

        //! The session has ended, and its records are gone.
        virtual void OnStopped()
        {
        }
    };

    using SessionNotificationBus = AZ::EBus<SessionNotifications>;
} // namespace LibNetcode
