// Code generated from the headers by bindings/generate. DO NOT EDIT.
#pragma once

#include <LibNetcode/SessionBus.h>

namespace LibNetcode
{
    class Game;

    //! Answers each of the SessionCalls with its C function.
    class SessionForwarder : public SessionRequestBus::Handler
    {
    public:
        int GetPort() override;
        bool ChangeLevel(const AZStd::string& name) override;
        AZ::u64 GetLevel() override;
        bool Ready(AZ::u64 level) override;
        bool Connect(const Bytes& connectToken) override;
        bool ConnectInsecure(const AZStd::string& serverAddress, const AZStd::string& clientId) override;
        Bytes Invite(const AZStd::string& clientId, const AZStd::string& address, const Bytes& userData) override;
        bool Disconnect() override;
        bool Shutdown(int code, const AZStd::string& text, double seconds) override;
        bool Admit(const AZStd::string& requestId) override;
        bool Reject(const AZStd::string& requestId, int code, const AZStd::string& text) override;
        int GetClientIndex() override;
        int GetMaxClients() override;
        ClientInfo GetClient(int clientIndex) override;
        bool Kick(int clientIndex, int code, const AZStd::string& text) override;
        bool EndGrace(const AZStd::string& clientId) override;
        AZStd::string GetRecordKeptFor(AZ::u64 id) override;
        bool AddKey(AZ::u32 keyId, const Bytes& key) override;
        bool RemoveKey(AZ::u32 keyId) override;
        AZ::u64 CreateRecord(const AZStd::string& type, int owner) override;
        bool DestroyRecord(AZ::u64 id) override;
        bool SetRecordOwner(AZ::u64 id, int owner) override;
        int GetRecordSlot(AZ::u64 id) override;
        bool SetRecordPresent(AZ::u64 id, int optional, bool present) override;
        bool SetRecordKey(AZ::u64 id, const AZStd::string& key) override;
        AZ::u64 FindRecord(const AZStd::string& key) override;
        AZ::u64 GetRecordOwnedBy(const AZStd::string& recordType, int clientIndex) override;
        bool SetRecordParent(AZ::u64 id, AZ::u64 parent) override;
        AZ::Transform GetRecordTransform(AZ::u64 id) override;
        AZ::Transform GetRecordDrawnTransform(AZ::u64 id) override;
        bool SetPlayerPrediction(int clientIndex, AZ::u64 id, int prediction) override;
        bool SaveEngineState(const Bytes& data) override;
        double GetDrawTime() override;
        bool TeleportRecord(AZ::u64 id) override;
        AZ::Transform RewindRecordTransform(int clientIndex, AZ::u64 id) override;
        bool SetRecordRoom(AZ::u64 id, AZ::u32 room, bool in) override;
        bool SetPlayerRoom(int clientIndex, AZ::u32 room, bool in) override;
        bool SetPlayerViewpoint(int clientIndex, const AZ::Vector3& position) override;
        bool SetPlayerVisibility(int clientIndex, AZ::u64 id, int visibility) override;
        bool SetRecordPriority(AZ::u64 id, double priority) override;
        bool SetPlayerPriority(int clientIndex, AZ::u64 id, double priority) override;
        bool SetPlayerRole(int clientIndex, const AZStd::string& role, bool granted) override;
        bool SetPlayerRoleInRoom(int clientIndex, const AZStd::string& role, AZ::u32 room, bool granted) override;
        bool SetPlayerRoleOnRecord(int clientIndex, const AZStd::string& role, AZ::u64 id, bool granted) override;
        bool VetoRecord(AZ::u64 id) override;
        bool RequestRecordAuthority(AZ::u64 id) override;
        bool DenyRecordAuthority(AZ::u64 id, int clientIndex) override;
        bool ReleaseRecordAuthority(AZ::u64 id) override;
        AZStd::string RequestRecordCreate(const AZStd::string& type) override;
        bool RequestRecordDestroy(AZ::u64 id) override;
        Bytes Save() override;
        AZStd::string SaveFile(const AZStd::string& path) override;
        AZStd::string SaveInBackground() override;
        bool Load(const Bytes& save) override;
        bool BindRecord(AZ::u64 id, const AZStd::string& clientId) override;
        bool UnbindRecord(AZ::u64 id) override;
        AZStd::string GetRecordBoundTo(AZ::u64 id) override;
        Bytes SavePlayer(const AZStd::string& clientId) override;
        bool MergePlayer(const AZStd::string& clientId, const Bytes& save) override;
        bool ForgetPlayer(const AZStd::string& clientId) override;
        bool StartRecording(const AZStd::string& path) override;
        bool StopRecording() override;
        Bytes GetClip(int subject, int receiver, double seconds, int reveal) override;
        bool OpenPlayback(const Bytes& recording) override;
        bool OpenPlaybackFile(const AZStd::string& path) override;
        bool SeekPlayback(double seconds) override;
        bool SetPlaybackSpeed(double speed) override;
        PlaybackStatus GetPlaybackStatus() override;
        bool AddSuccessor(int clientIndex, const AZStd::string& address) override;
        bool RemoveSuccessor(int clientIndex) override;
        int GetSuccessor(int clientIndex) override;
        int GetChannelSpace(int to, const AZStd::string& channel) override;
        AZStd::string OpenStreamFile(int to, const AZStd::string& name, const AZStd::string& path) override;
        AZStd::string OpenStream(int to, const AZStd::string& name, AZ::s64 size) override;
        AZ::s64 WriteStream(const AZStd::string& streamId, const Bytes& data) override;
        bool FinishStream(const AZStd::string& streamId) override;
        bool AcceptStreamFile(const AZStd::string& streamId, const AZStd::string& path, bool resume) override;
        bool AcceptStream(const AZStd::string& streamId, const Bytes& held) override;
        bool CancelStream(const AZStd::string& streamId) override;
        AZ::s64 GetStreamProgress(const AZStd::string& streamId) override;
        bool Feed(const AZStd::string& from, const Bytes& datagram) override;
        bool SetConditions(const Conditions& conditions) override;
        AZStd::string OfferIce(const IceConfig& config) override;
        AZStd::string AnswerIce(const AZStd::string& offer, const IceConfig& config) override;
        bool AcceptIce(const AZStd::string& answer) override;
        bool CloseIce(const AZStd::string& link) override;
        ConnectionStats GetConnectionStats(int clientIndex) override;
        ChannelStats GetChannelStats(int clientIndex, const AZStd::string& channel) override;
        SessionStats GetStats() override;
        AZ::u64 GetRefusals(int reason) override;
        AZ::u64 GetEndings(int reason) override;

    protected:
        //! Returns the running game. If there is none, it reports that and returns null.
        virtual Game* RequireGame() = 0;
    };
} // namespace LibNetcode
