// Code generated from the headers by bindings/generate. DO NOT EDIT.

#include "SessionForwarder.g.h"
#include "Convert.h"
#include "Game.h"

namespace LibNetcode
{
    int SessionForwarder::GetPort()
    {
        Game* game = RequireGame();
        if (!game)
        {
            return 0;
        }
        return netcode_session_port(game->Handle());
    }

    bool SessionForwarder::ChangeLevel(const AZStd::string& name)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_session_change_level(game->Handle(), TextOrNull(name)) != 0;
    }

    AZ::u64 SessionForwarder::GetLevel()
    {
        Game* game = RequireGame();
        if (!game)
        {
            return 0;
        }
        return netcode_session_level(game->Handle());
    }

    bool SessionForwarder::Ready(AZ::u64 level)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_session_ready(game->Handle(), level) != 0;
    }

    bool SessionForwarder::Connect(const Bytes& connectToken)
    {
        Game* game = RequireGame();
        if (!game || !IsEmptyOrOfSize(connectToken, NETCODE_CONNECT_TOKEN_BYTES, "connectToken"))
        {
            return false;
        }
        return netcode_session_connect(game->Handle(), DataOrNull(connectToken)) != 0;
    }

    bool SessionForwarder::ConnectInsecure(const AZStd::string& serverAddress, const AZStd::string& clientId)
    {
        Game* game = RequireGame();
        uint64_t cClientId{};
        if (!game || !ToC(clientId, cClientId))
        {
            return false;
        }
        return netcode_session_connect_insecure(game->Handle(), TextOrNull(serverAddress), cClientId) != 0;
    }

    Bytes SessionForwarder::Invite(const AZStd::string& clientId, const AZStd::string& address, const Bytes& userData)
    {
        Game* game = RequireGame();
        uint64_t cClientId{};
        uint8_t output[NETCODE_CONNECT_TOKEN_BYTES];
        if (!game || !ToC(clientId, cClientId) || !IsEmptyOrOfSize(userData, NETCODE_USER_DATA_BYTES, "userData"))
        {
            return {};
        }
        return netcode_session_invite(game->Handle(), cClientId, TextOrNull(address), DataOrNull(userData), output) ? Bytes(output, sizeof output) : Bytes();
    }

    bool SessionForwarder::Disconnect()
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_session_disconnect(game->Handle()) != 0;
    }

    bool SessionForwarder::Shutdown(int code, const AZStd::string& text, double seconds)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_session_shutdown(game->Handle(), code, TextOrNull(text), seconds) != 0;
    }

    bool SessionForwarder::Admit(const AZStd::string& requestId)
    {
        Game* game = RequireGame();
        uint64_t cRequestId{};
        if (!game || !ToC(requestId, cRequestId))
        {
            return false;
        }
        return netcode_session_admit(game->Handle(), cRequestId) != 0;
    }

    bool SessionForwarder::Reject(const AZStd::string& requestId, int code, const AZStd::string& text)
    {
        Game* game = RequireGame();
        uint64_t cRequestId{};
        if (!game || !ToC(requestId, cRequestId))
        {
            return false;
        }
        return netcode_session_reject(game->Handle(), cRequestId, code, TextOrNull(text)) != 0;
    }

    int SessionForwarder::GetClientIndex()
    {
        Game* game = RequireGame();
        if (!game)
        {
            return -1;
        }
        return netcode_session_client_index(game->Handle());
    }

    int SessionForwarder::GetMaxClients()
    {
        Game* game = RequireGame();
        if (!game)
        {
            return 0;
        }
        return netcode_session_max_clients(game->Handle());
    }

    ClientInfo SessionForwarder::GetClient(int clientIndex)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return {};
        }
        return FromPointer(netcode_session_client(game->Handle(), clientIndex));
    }

    bool SessionForwarder::Kick(int clientIndex, int code, const AZStd::string& text)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_session_kick(game->Handle(), clientIndex, code, TextOrNull(text)) != 0;
    }

    bool SessionForwarder::EndGrace(const AZStd::string& clientId)
    {
        Game* game = RequireGame();
        uint64_t cClientId{};
        if (!game || !ToC(clientId, cClientId))
        {
            return false;
        }
        return netcode_session_end_grace(game->Handle(), cClientId) != 0;
    }

    AZStd::string SessionForwarder::GetRecordKeptFor(AZ::u64 id)
    {
        Game* game = RequireGame();
        uint64_t output{};
        if (!game)
        {
            return {};
        }
        return netcode_record_kept_for(game->Handle(), id, &output) > 0 ? FromC(output) : AZStd::string();
    }

    bool SessionForwarder::AddKey(AZ::u32 keyId, const Bytes& key)
    {
        Game* game = RequireGame();
        if (!game || !IsEmptyOrOfSize(key, NETCODE_KEY_BYTES, "key"))
        {
            return false;
        }
        return netcode_session_add_key(game->Handle(), keyId, DataOrNull(key)) != 0;
    }

    bool SessionForwarder::RemoveKey(AZ::u32 keyId)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_session_remove_key(game->Handle(), keyId) != 0;
    }

    AZ::u64 SessionForwarder::CreateRecord(const AZStd::string& type, int owner)
    {
        Game* game = RequireGame();
        int cType{};
        if (!game || !game->FindRecordType(type, cType))
        {
            return 0;
        }
        return netcode_record_create(game->Handle(), cType, owner);
    }

    bool SessionForwarder::DestroyRecord(AZ::u64 id)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_record_destroy(game->Handle(), id) != 0;
    }

    bool SessionForwarder::SetRecordOwner(AZ::u64 id, int owner)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_record_set_owner(game->Handle(), id, owner) != 0;
    }

    int SessionForwarder::GetRecordSlot(AZ::u64 id)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return -1;
        }
        return netcode_record_slot(game->Handle(), id);
    }

    bool SessionForwarder::SetRecordPresent(AZ::u64 id, int optional, bool present)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_record_set_present(game->Handle(), id, optional, present) != 0;
    }

    bool SessionForwarder::SetRecordKey(AZ::u64 id, const AZStd::string& key)
    {
        Game* game = RequireGame();
        uint64_t cKey{};
        if (!game || !ToC(key, cKey))
        {
            return false;
        }
        return netcode_record_set_key(game->Handle(), id, cKey) != 0;
    }

    AZ::u64 SessionForwarder::FindRecord(const AZStd::string& key)
    {
        Game* game = RequireGame();
        uint64_t cKey{};
        if (!game || !ToC(key, cKey))
        {
            return 0;
        }
        return netcode_record_find(game->Handle(), cKey);
    }

    AZ::u64 SessionForwarder::GetRecordOwnedBy(const AZStd::string& recordType, int clientIndex)
    {
        Game* game = RequireGame();
        int cRecordType{};
        if (!game || !game->FindRecordType(recordType, cRecordType))
        {
            return 0;
        }
        return netcode_record_owned_by(game->Handle(), cRecordType, clientIndex);
    }

    bool SessionForwarder::SetRecordParent(AZ::u64 id, AZ::u64 parent)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_record_set_parent(game->Handle(), id, parent) != 0;
    }

    AZ::Transform SessionForwarder::GetRecordTransform(AZ::u64 id)
    {
        Game* game = RequireGame();
        netcode_transform_t output{};
        if (!game)
        {
            return AZ::Transform::CreateIdentity();
        }
        return netcode_record_transform(game->Handle(), id, &output) > 0 ? FromC(output) : AZ::Transform::CreateIdentity();
    }

    AZ::Transform SessionForwarder::GetRecordDrawnTransform(AZ::u64 id)
    {
        Game* game = RequireGame();
        netcode_transform_t output{};
        if (!game)
        {
            return AZ::Transform::CreateIdentity();
        }
        return netcode_record_drawn_transform(game->Handle(), id, &output) > 0 ? FromC(output) : AZ::Transform::CreateIdentity();
    }

    bool SessionForwarder::SetPlayerPrediction(int clientIndex, AZ::u64 id, int prediction)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_player_set_prediction(game->Handle(), clientIndex, id, prediction) != 0;
    }

    bool SessionForwarder::SaveEngineState(const Bytes& data)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_engine_state_save(game->Handle(), data.GetData(), data.GetSize()) != 0;
    }

    double SessionForwarder::GetDrawTime()
    {
        Game* game = RequireGame();
        if (!game)
        {
            return 0;
        }
        return netcode_session_draw_time(game->Handle());
    }

    bool SessionForwarder::TeleportRecord(AZ::u64 id)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_record_teleport(game->Handle(), id) != 0;
    }

    AZ::Transform SessionForwarder::RewindRecordTransform(int clientIndex, AZ::u64 id)
    {
        Game* game = RequireGame();
        netcode_transform_t output{};
        if (!game)
        {
            return AZ::Transform::CreateIdentity();
        }
        return netcode_record_rewind_transform(game->Handle(), clientIndex, id, &output) > 0 ? FromC(output) : AZ::Transform::CreateIdentity();
    }

    bool SessionForwarder::SetRecordRoom(AZ::u64 id, AZ::u32 room, bool in)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_record_set_room(game->Handle(), id, room, in) != 0;
    }

    bool SessionForwarder::SetPlayerRoom(int clientIndex, AZ::u32 room, bool in)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_player_set_room(game->Handle(), clientIndex, room, in) != 0;
    }

    bool SessionForwarder::SetPlayerViewpoint(int clientIndex, const AZ::Vector3& position)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_player_set_viewpoint(game->Handle(), clientIndex, ToDoubles(position).data()) != 0;
    }

    bool SessionForwarder::SetPlayerVisibility(int clientIndex, AZ::u64 id, int visibility)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_player_set_visibility(game->Handle(), clientIndex, id, visibility) != 0;
    }

    bool SessionForwarder::SetRecordPriority(AZ::u64 id, double priority)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_record_set_priority(game->Handle(), id, priority) != 0;
    }

    bool SessionForwarder::SetPlayerPriority(int clientIndex, AZ::u64 id, double priority)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_player_set_priority(game->Handle(), clientIndex, id, priority) != 0;
    }

    bool SessionForwarder::SetPlayerRole(int clientIndex, const AZStd::string& role, bool granted)
    {
        Game* game = RequireGame();
        int cRole{};
        if (!game || !game->FindRole(role, cRole))
        {
            return false;
        }
        return netcode_player_set_role(game->Handle(), clientIndex, cRole, granted) != 0;
    }

    bool SessionForwarder::SetPlayerRoleInRoom(int clientIndex, const AZStd::string& role, AZ::u32 room, bool granted)
    {
        Game* game = RequireGame();
        int cRole{};
        if (!game || !game->FindRole(role, cRole))
        {
            return false;
        }
        return netcode_player_set_role_in_room(game->Handle(), clientIndex, cRole, room, granted) != 0;
    }

    bool SessionForwarder::SetPlayerRoleOnRecord(int clientIndex, const AZStd::string& role, AZ::u64 id, bool granted)
    {
        Game* game = RequireGame();
        int cRole{};
        if (!game || !game->FindRole(role, cRole))
        {
            return false;
        }
        return netcode_player_set_role_on_record(game->Handle(), clientIndex, cRole, id, granted) != 0;
    }

    bool SessionForwarder::VetoRecord(AZ::u64 id)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_record_veto(game->Handle(), id) != 0;
    }

    bool SessionForwarder::RequestRecordAuthority(AZ::u64 id)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_record_request_authority(game->Handle(), id) != 0;
    }

    bool SessionForwarder::DenyRecordAuthority(AZ::u64 id, int clientIndex)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_record_deny_authority(game->Handle(), id, clientIndex) != 0;
    }

    bool SessionForwarder::ReleaseRecordAuthority(AZ::u64 id)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_record_release_authority(game->Handle(), id) != 0;
    }

    AZStd::string SessionForwarder::RequestRecordCreate(const AZStd::string& type)
    {
        Game* game = RequireGame();
        int cType{};
        if (!game || !game->FindRecordType(type, cType))
        {
            return "0";
        }
        return FromC(netcode_record_request_create(game->Handle(), cType));
    }

    bool SessionForwarder::RequestRecordDestroy(AZ::u64 id)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_record_request_destroy(game->Handle(), id) != 0;
    }

    Bytes SessionForwarder::Save()
    {
        Game* game = RequireGame();
        size_t output{};
        if (!game)
        {
            return {};
        }
        return ToBytes(netcode_session_save(game->Handle(), &output), output);
    }

    AZStd::string SessionForwarder::SaveFile(const AZStd::string& path)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return "0";
        }
        return FromC(netcode_session_save_file(game->Handle(), ResolvePath(path).c_str()));
    }

    AZStd::string SessionForwarder::SaveInBackground()
    {
        Game* game = RequireGame();
        if (!game)
        {
            return "0";
        }
        return FromC(netcode_session_save_in_background(game->Handle()));
    }

    bool SessionForwarder::Load(const Bytes& save)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_session_load(game->Handle(), save.GetData(), save.GetSize()) != 0;
    }

    bool SessionForwarder::BindRecord(AZ::u64 id, const AZStd::string& clientId)
    {
        Game* game = RequireGame();
        uint64_t cClientId{};
        if (!game || !ToC(clientId, cClientId))
        {
            return false;
        }
        return netcode_record_bind(game->Handle(), id, cClientId) != 0;
    }

    bool SessionForwarder::UnbindRecord(AZ::u64 id)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_record_unbind(game->Handle(), id) != 0;
    }

    AZStd::string SessionForwarder::GetRecordBoundTo(AZ::u64 id)
    {
        Game* game = RequireGame();
        uint64_t output{};
        if (!game)
        {
            return {};
        }
        return netcode_record_bound_to(game->Handle(), id, &output) > 0 ? FromC(output) : AZStd::string();
    }

    Bytes SessionForwarder::SavePlayer(const AZStd::string& clientId)
    {
        Game* game = RequireGame();
        uint64_t cClientId{};
        size_t output{};
        if (!game || !ToC(clientId, cClientId))
        {
            return {};
        }
        return ToBytes(netcode_player_save(game->Handle(), cClientId, &output), output);
    }

    bool SessionForwarder::MergePlayer(const AZStd::string& clientId, const Bytes& save)
    {
        Game* game = RequireGame();
        uint64_t cClientId{};
        if (!game || !ToC(clientId, cClientId))
        {
            return false;
        }
        return netcode_player_merge(game->Handle(), cClientId, save.GetData(), save.GetSize()) != 0;
    }

    bool SessionForwarder::ForgetPlayer(const AZStd::string& clientId)
    {
        Game* game = RequireGame();
        uint64_t cClientId{};
        if (!game || !ToC(clientId, cClientId))
        {
            return false;
        }
        return netcode_player_forget(game->Handle(), cClientId) != 0;
    }

    bool SessionForwarder::StartRecording(const AZStd::string& path)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_recording_start(game->Handle(), ResolvePath(path).c_str()) != 0;
    }

    bool SessionForwarder::StopRecording()
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_recording_stop(game->Handle()) != 0;
    }

    Bytes SessionForwarder::GetClip(int subject, int receiver, double seconds, int reveal)
    {
        Game* game = RequireGame();
        size_t output{};
        if (!game)
        {
            return {};
        }
        return ToBytes(netcode_session_clip(game->Handle(), subject, receiver, seconds, reveal, &output), output);
    }

    bool SessionForwarder::OpenPlayback(const Bytes& recording)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_playback_open(game->Handle(), recording.GetData(), recording.GetSize()) != 0;
    }

    bool SessionForwarder::OpenPlaybackFile(const AZStd::string& path)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_playback_open_file(game->Handle(), ResolvePath(path).c_str()) != 0;
    }

    bool SessionForwarder::SeekPlayback(double seconds)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_playback_seek(game->Handle(), seconds) != 0;
    }

    bool SessionForwarder::SetPlaybackSpeed(double speed)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_playback_set_speed(game->Handle(), speed) != 0;
    }

    PlaybackStatus SessionForwarder::GetPlaybackStatus()
    {
        Game* game = RequireGame();
        netcode_playback_status_t output{};
        if (!game)
        {
            return {};
        }
        return netcode_playback_status(game->Handle(), &output) > 0 ? FromC(output) : PlaybackStatus();
    }

    bool SessionForwarder::AddSuccessor(int clientIndex, const AZStd::string& address)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_session_add_successor(game->Handle(), clientIndex, TextOrNull(address)) != 0;
    }

    bool SessionForwarder::RemoveSuccessor(int clientIndex)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_session_remove_successor(game->Handle(), clientIndex) != 0;
    }

    int SessionForwarder::GetSuccessor(int clientIndex)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return -1;
        }
        return netcode_session_successor(game->Handle(), clientIndex);
    }

    int SessionForwarder::GetChannelSpace(int to, const AZStd::string& channel)
    {
        Game* game = RequireGame();
        int cChannel{};
        if (!game || !game->FindChannel(channel, cChannel))
        {
            return -1;
        }
        return netcode_channel_space(game->Handle(), to, cChannel);
    }

    AZStd::string SessionForwarder::OpenStreamFile(int to, const AZStd::string& name, const AZStd::string& path)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return "0";
        }
        return FromC(netcode_stream_open_file(game->Handle(), to, TextOrNull(name), ResolvePath(path).c_str()));
    }

    AZStd::string SessionForwarder::OpenStream(int to, const AZStd::string& name, AZ::s64 size)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return "0";
        }
        return FromC(netcode_stream_open(game->Handle(), to, TextOrNull(name), size));
    }

    AZ::s64 SessionForwarder::WriteStream(const AZStd::string& streamId, const Bytes& data)
    {
        Game* game = RequireGame();
        uint64_t cStreamId{};
        if (!game || !ToC(streamId, cStreamId))
        {
            return -1;
        }
        return netcode_stream_write(game->Handle(), cStreamId, data.GetData(), data.GetSize());
    }

    bool SessionForwarder::FinishStream(const AZStd::string& streamId)
    {
        Game* game = RequireGame();
        uint64_t cStreamId{};
        if (!game || !ToC(streamId, cStreamId))
        {
            return false;
        }
        return netcode_stream_finish(game->Handle(), cStreamId) != 0;
    }

    bool SessionForwarder::AcceptStreamFile(const AZStd::string& streamId, const AZStd::string& path, bool resume)
    {
        Game* game = RequireGame();
        uint64_t cStreamId{};
        if (!game || !ToC(streamId, cStreamId))
        {
            return false;
        }
        return netcode_stream_accept_file(game->Handle(), cStreamId, ResolvePath(path).c_str(), resume) != 0;
    }

    bool SessionForwarder::AcceptStream(const AZStd::string& streamId, const Bytes& held)
    {
        Game* game = RequireGame();
        uint64_t cStreamId{};
        if (!game || !ToC(streamId, cStreamId))
        {
            return false;
        }
        return netcode_stream_accept(game->Handle(), cStreamId, held.GetData(), held.GetSize()) != 0;
    }

    bool SessionForwarder::CancelStream(const AZStd::string& streamId)
    {
        Game* game = RequireGame();
        uint64_t cStreamId{};
        if (!game || !ToC(streamId, cStreamId))
        {
            return false;
        }
        return netcode_stream_cancel(game->Handle(), cStreamId) != 0;
    }

    AZ::s64 SessionForwarder::GetStreamProgress(const AZStd::string& streamId)
    {
        Game* game = RequireGame();
        uint64_t cStreamId{};
        if (!game || !ToC(streamId, cStreamId))
        {
            return -1;
        }
        return netcode_stream_progress(game->Handle(), cStreamId);
    }

    bool SessionForwarder::Feed(const AZStd::string& from, const Bytes& datagram)
    {
        Game* game = RequireGame();
        uint64_t cFrom{};
        if (!game || !ToC(from, cFrom))
        {
            return false;
        }
        return netcode_session_feed(game->Handle(), cFrom, datagram.GetData(), datagram.GetSize()) != 0;
    }

    bool SessionForwarder::SetConditions(const Conditions& conditions)
    {
        Game* game = RequireGame();
        netcode_conditions_t cConditions{};
        if (!game || !ToC(conditions, cConditions))
        {
            return false;
        }
        return netcode_session_set_conditions(game->Handle(), &cConditions) != 0;
    }

    AZStd::string SessionForwarder::OfferIce(const IceConfig& config)
    {
        Game* game = RequireGame();
        netcode_ice_config_t cConfig{};
        if (!game || !ToC(config, cConfig))
        {
            return "0";
        }
        return FromC(netcode_ice_offer(game->Handle(), &cConfig));
    }

    AZStd::string SessionForwarder::AnswerIce(const AZStd::string& offer, const IceConfig& config)
    {
        Game* game = RequireGame();
        netcode_ice_config_t cConfig{};
        if (!game || !ToC(config, cConfig))
        {
            return "0";
        }
        return FromC(netcode_ice_answer(game->Handle(), TextOrNull(offer), &cConfig));
    }

    bool SessionForwarder::AcceptIce(const AZStd::string& answer)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return false;
        }
        return netcode_ice_accept(game->Handle(), TextOrNull(answer)) != 0;
    }

    bool SessionForwarder::CloseIce(const AZStd::string& link)
    {
        Game* game = RequireGame();
        uint64_t cLink{};
        if (!game || !ToC(link, cLink))
        {
            return false;
        }
        return netcode_ice_close(game->Handle(), cLink) != 0;
    }

    ConnectionStats SessionForwarder::GetConnectionStats(int clientIndex)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return {};
        }
        return FromPointer(netcode_session_connection_stats(game->Handle(), clientIndex));
    }

    ChannelStats SessionForwarder::GetChannelStats(int clientIndex, const AZStd::string& channel)
    {
        Game* game = RequireGame();
        int cChannel{};
        if (!game || !game->FindChannel(channel, cChannel))
        {
            return {};
        }
        return FromPointer(netcode_channel_stats(game->Handle(), clientIndex, cChannel));
    }

    SessionStats SessionForwarder::GetStats()
    {
        Game* game = RequireGame();
        if (!game)
        {
            return {};
        }
        return FromPointer(netcode_session_stats(game->Handle()));
    }

    AZ::u64 SessionForwarder::GetRefusals(int reason)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return 0;
        }
        return netcode_session_refusals(game->Handle(), reason);
    }

    AZ::u64 SessionForwarder::GetEndings(int reason)
    {
        Game* game = RequireGame();
        if (!game)
        {
            return 0;
        }
        return netcode_session_endings(game->Handle(), reason);
    }
} // namespace LibNetcode
