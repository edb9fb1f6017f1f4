// Code generated from the headers by bindings/generate. DO NOT EDIT.
#pragma once

#include <AzCore/Component/ComponentBus.h>
#include <AzCore/Math/Transform.h>
#include <LibNetcode/Structs.g.h>

namespace LibNetcode
{
    //! The requests of SessionRequestBus that each call one C function, whose comment each has.
    class SessionCalls : public AZ::ComponentBus
    {
    public:
        //! netcode_session_port
        //! Returns the port that the config's first address was bound to, or 0 if there is no socket.
        virtual int GetPort() = 0;

        //! netcode_session_change_level
        //! Starts a new level on a server. It destroys every record that is not persistent, and drops all inputs, commands
        //! and history. Connections, channels and streams stay open.
        //!
        //! Each player gets LEVEL_STARTED with the name, and the server then gets CLIENT_READY for each player. The name is
        //! UTF-8 of up to NETCODE_MAX_LEVEL_NAME bytes, or NULL.
        virtual bool ChangeLevel(const AZStd::string& name) = 0;

        //! netcode_session_level
        //! Returns the number of the current level, counting from 1, or 0 on a client that is not admitted.
        virtual AZ::u64 GetLevel() = 0;

        //! netcode_session_ready
        //! Tells the server that this peer's player has loaded a level. Pass the level of the LEVEL_STARTED event. A server
        //! with wait_for_ready sends no records of the level before this call. It does nothing if the server has moved on to
        //! another level.
        virtual bool Ready(AZ::u64 level) = 0;

        //! netcode_session_connect
        //! Makes a client leave any server, and start to join the server in a connect token of NETCODE_CONNECT_TOKEN_BYTES.
        //! It does not wait: keep running frames until CONNECTED or DISCONNECTED. A malformed token fails at once, as
        //! INVALID_TOKEN.
        virtual bool Connect(const Bytes& connectToken) = 0;

        //! netcode_session_connect_insecure
        //! Joins without a token, for development. The server's config must have allow_insecure_joins. If the address has a
        //! name, that is looked up while frames run. A failed look-up ends in DISCONNECTED with NO_ANSWER, and the event's
        //! data says why.
        virtual bool ConnectInsecure(const AZStd::string& serverAddress, const AZStd::string& clientId) = 0;

        //! netcode_session_invite
        //! Makes a connect token for this server, so that a game with no backend can pass it to a player through a lobby. It
        //! writes NETCODE_CONNECT_TOKEN_BYTES to connect_token. The token expires after five minutes.
        //!
        //! address is where the client can reach the server, and the client looks up any name in it. NULL means the server's
        //! own addresses and its host_handle. user_data is NETCODE_USER_DATA_BYTES, or NULL. The call fails if the private
        //! key is all zeros.
        virtual Bytes Invite(const AZStd::string& clientId, const AZStd::string& address, const Bytes& userData) = 0;

        //! netcode_session_disconnect
        //! Makes a client leave its server at once, or stop joining. It does not wait for pending messages.
        virtual bool Disconnect() = 0;

        //! netcode_session_shutdown
        //! Closes a session's connections gracefully. Pending reliable messages, and streams that have been sent in full, get
        //! up to the given seconds to arrive. Each peer is then told the code and the text, which are the game's own.
        //!
        //! Keep running frames until a client gets DISCONNECTED, or a server gets SHUT_DOWN. A server admits nobody after
        //! this call, and one that has a successor hands the game over to it. A second call, with 0 seconds, gives that up, and
        //! the successor goes on from its last copy of the world.
        //!
        //! Here and below, text is UTF-8 of up to NETCODE_MAX_REASON_TEXT bytes, or NULL.
        virtual bool Shutdown(int code, const AZStd::string& text, double seconds) = 0;

        //! netcode_session_admit
        //! Answer a JOIN_REQUESTED event, in this frame or a later one. Both fail if the client has gone. A rejected client
        //! is told NETCODE_REASON_REJECTED with the code and the text.
        virtual bool Admit(const AZStd::string& requestId) = 0;

        //! netcode_session_reject
        //! Answer a JOIN_REQUESTED event, in this frame or a later one. Both fail if the client has gone. A rejected client
        //! is told NETCODE_REASON_REJECTED with the code and the text.
        virtual bool Reject(const AZStd::string& requestId, int code, const AZStd::string& text) = 0;

        //! netcode_session_client_index
        //! Returns the slot of this peer's own player, or -1 on a dedicated server or a client that is not admitted.
        virtual int GetClientIndex() = 0;

        //! netcode_session_max_clients
        //! Returns the server's number of player slots. A client knows this only while it is admitted.
        virtual int GetMaxClients() = 0;

        //! netcode_session_client
        //! On a server: describes the player in a slot, or returns NULL. The player can be read from its join until the first
        //! receive after its CLIENT_LEFT was polled.
        virtual ClientInfo GetClient(int clientIndex) = 0;

        //! netcode_session_kick
        //! Removes a remote player from a server. The player is told NETCODE_REASON_KICKED with the code and the text. The
        //! server accepts nothing more from the player, but events that are already queued stay. Reliable messages to the
        //! player get two seconds to arrive, and then the server gets CLIENT_LEFT.
        virtual bool Kick(int clientIndex, int code, const AZStd::string& text) = 0;

        //! netcode_session_end_grace
        //! Makes a server stop waiting for a player who has left, or who is in a loaded save, as if rejoin_grace had run out.
        virtual bool EndGrace(const AZStd::string& clientId) = 0;

        //! netcode_record_kept_for
        //! Asks whether a server is keeping a record for a player who may rejoin. If so, it writes the player's client id and
        //! returns 1. Otherwise it returns 0, or -1 on failure.
        virtual AZStd::string GetRecordKeptFor(AZ::u64 id) = 0;

        //! netcode_session_add_key
        //! Rotate a server's private keys, as netcode_server_add_key and netcode_server_remove_key do. key_id must be below
        //! 2^32 - 2. An observer key and allow_insecure_joins each use one of the NETCODE_MAX_KEYS places. A new host uses
        //! one more, and the id 2^32 - 3, for the few seconds until its players have followed it.
        virtual bool AddKey(AZ::u32 keyId, const Bytes& key) = 0;

        //! netcode_session_remove_key
        //! Rotate a server's private keys, as netcode_server_add_key and netcode_server_remove_key do. key_id must be below
        //! 2^32 - 2. An observer key and allow_insecure_joins each use one of the NETCODE_MAX_KEYS places. A new host uses
        //! one more, and the id 2^32 - 3, for the few seconds until its players have followed it.
        virtual bool RemoveKey(AZ::u32 keyId) = 0;

        //! netcode_record_create
        //! Creates a record on a server, and returns its id. An id is the same on every peer, is never 0, and is below 2^53,
        //! so a double can hold it. owner is a player slot or NETCODE_OWNER_SERVER. The fields start at their defaults, with
        //! no optional group present. It fails as TABLE_FULL if the type is at its capacity.
        //!
        //! Inside a tick, a client can create a record of a type that it predicts, such as its own bullet. That record has a
        //! provisional id. If the server creates the same type for the same owner in the same tick, the client gets
        //! RECORD_REPLACED with the real id. Otherwise the provisional record is destroyed.
        //!
        //! In lockstep, a client's ticks can do to records all that a server's can.
        virtual AZ::u64 CreateRecord(const AZStd::string& type, int owner) = 0;

        //! netcode_record_destroy
        //! Destroys a record on a server. Another record can be created in its place at once, and clients still get its last
        //! state. Inside a tick, a client can destroy a record that it predicts. That record comes back if the server does
        //! not destroy it too.
        virtual bool DestroyRecord(AZ::u64 id) = 0;

        //! netcode_record_set_owner
        //! On a server: gives a record to a player slot or to NETCODE_OWNER_SERVER. Writes from the previous owner that are
        //! still on their way are ignored.
        virtual bool SetRecordOwner(AZ::u64 id, int owner) = 0;

        //! netcode_record_slot
        //! Returns a record's table slot on this peer, or -1 if this peer does not hold the record.
        virtual int GetRecordSlot(AZ::u64 id) = 0;

        //! netcode_record_set_present
        //! On a server: adds an optional group of fields to a record, or removes the group if present is 0. Groups are
        //! numbered from 0, in the order in which the schema first names them. Removing a group resets its fields to their
        //! defaults.
        virtual bool SetRecordPresent(AZ::u64 id, int optional, bool present) = 0;

        //! netcode_record_set_key
        //! On a server: gives a record a number of the game's choosing, such as the id of an object placed in the level.
        //! netcode_record_find then finds the record on any peer. 0 means no key. It fails if another record has the key.
        virtual bool SetRecordKey(AZ::u64 id, const AZStd::string& key) = 0;

        //! netcode_record_find
        //! Returns the id of the record that has a key, or 0 if this peer holds no such record.
        virtual AZ::u64 FindRecord(const AZStd::string& key) = 0;

        //! netcode_record_owned_by
        //! Returns the id of a record of this type that a player owns, or 0 if this peer holds none. Call it before spawning
        //! a player, who may already have a character from a rejoin, a save or an earlier level. The server has no player
        //! slot, so a client_index of -1 gives 0.
        virtual AZ::u64 GetRecordOwnedBy(const AZStd::string& recordType, int clientIndex) = 0;

        //! netcode_record_set_parent
        //! Attaches a record to another, or detaches it if parent is 0, and keeps it where it is in the world. It rewrites
        //! the fields of the record's transform. The parent's type needs a transform too. It fails as INVALID_ARGUMENT if it
        //! would make a cycle, nest too deeply, or put the position outside its range.
        //!
        //! A client can call it inside a tick for a record whose position it predicts, and at any time for its own record if
        //! the parent field has "write: owner".
        virtual bool SetRecordParent(AZ::u64 id, AZ::u64 parent) = 0;

        //! netcode_record_transform
        //! Writes where a record is, according to its row and those of its ancestors. It fails as NO_RECORD if this peer does
        //! not hold the record.
        virtual AZ::Transform GetRecordTransform(AZ::u64 id) = 0;

        //! netcode_record_drawn_transform
        //! Writes where a record is to be drawn in this frame. A child is on its parent, wherever that is drawn, and a change
        //! of parent is smoothed over the config's correction_time. It fails as NO_RECORD if the record is not being drawn.
        virtual AZ::Transform GetRecordDrawnTransform(AZ::u64 id) = 0;

        //! netcode_player_set_prediction
        //! On a server: switches one client's prediction of one record on or off, whatever the schema says. The record's type
        //! needs predicted fields. The table's "simulated" follows on that client, and the record is drawn moving smoothly
        //! between the present and the past.
        virtual bool SetPlayerPrediction(int clientIndex, AZ::u64 id, int prediction) = 0;

        //! netcode_engine_state_save
        //! Inside a tick: keeps a copy of some bytes, such as a physics engine's state at the end of that tick, for as long
        //! as a rollback can return there. It does nothing on a peer that never rolls back, so a server can call it too.
        virtual bool SaveEngineState(const Bytes& data) = 0;

        //! netcode_session_draw_time
        //! Returns the time at which records that are not predicted are drawn, in ticks. For example, 7.5 is halfway from the
        //! end of tick 7 to the end of tick 8. It is 0 if the tables have no separate drawn arrays.
        virtual double GetDrawTime() = 0;

        //! netcode_record_teleport
        //! Marks a jump, such as a respawn, so that the record is not interpolated from its last state to its next. A client
        //! calls it too, for a record that it predicts or whose interpolated fields it writes.
        virtual bool TeleportRecord(AZ::u64 id) = 0;

        //! netcode_record_rewind_transform
        //! Like netcode_record_rewind, for where the player saw a record in the world. Each ancestor is rewound too. So a
        //! player on a raft that it does not predict saw itself somewhere other than it is now, and its rays start there.
        virtual AZ::Transform RewindRecordTransform(int clientIndex, AZ::u64 id) = 0;

        //! netcode_record_set_room
        //! Put a record or a player in a room, or take it out if in is 0. A client holds a record only if they share a room.
        //! Any number is a room, and every record and player starts in room 0.
        virtual bool SetRecordRoom(AZ::u64 id, AZ::u32 room, bool in) = 0;

        //! netcode_player_set_room
        //! Put a record or a player in a room, or take it out if in is 0. A client holds a record only if they share a room.
        //! Any number is a room, and every record and player starts in room 0.
        virtual bool SetPlayerRoom(int clientIndex, AZ::u32 room, bool in) = 0;

        //! netcode_player_set_viewpoint
        //! Sets the point from which a client's interest radius is measured. position is three doubles, and the last is 0 in
        //! a two-dimensional world. NULL restores the default, which measures from each spatial record that the player owns.
        virtual bool SetPlayerViewpoint(int clientIndex, const AZ::Vector3& position) = 0;

        //! netcode_player_set_visibility
        //! Includes a record in one client's scope or excludes it, whatever the rooms and the distance. BY_INTEREST removes
        //! the exception. A client always holds the singletons, and its own records unless they are attached to one that it
        //! does not hold.
        virtual bool SetPlayerVisibility(int clientIndex, AZ::u64 id, int visibility) = 0;

        //! netcode_record_set_priority
        //! Multiply a record's priority by 0.01 to 100. When the budget cannot carry every change, records with a higher
        //! priority are updated more often. The first function applies to every client, and the second adds another factor
        //! for one client.
        virtual bool SetRecordPriority(AZ::u64 id, double priority) = 0;

        //! netcode_player_set_priority
        //! Multiply a record's priority by 0.01 to 100. When the budget cannot carry every change, records with a higher
        //! priority are updated more often. The first function applies to every client, and the second adds another factor
        //! for one client.
        virtual bool SetPlayerPriority(int clientIndex, AZ::u64 id, double priority) = 0;

        //! netcode_player_set_role
        //! Grant a player a role, which lets it see the fields of that role's aspects, or revoke the grant if granted is 0. A
        //! grant covers every record, the records in one room, or one record. Grants are independent: revoking a role in a
        //! room leaves a grant on one record in place. The role "owner" comes only from owning a record.
        virtual bool SetPlayerRole(int clientIndex, const AZStd::string& role, bool granted) = 0;

        //! netcode_player_set_role_in_room
        //! Grant a player a role, which lets it see the fields of that role's aspects, or revoke the grant if granted is 0. A
        //! grant covers every record, the records in one room, or one record. Grants are independent: revoking a role in a
        //! room leaves a grant on one record in place. The role "owner" comes only from owning a record.
        virtual bool SetPlayerRoleInRoom(int clientIndex, const AZStd::string& role, AZ::u32 room, bool granted) = 0;

        //! netcode_player_set_role_on_record
        //! Grant a player a role, which lets it see the fields of that role's aspects, or revoke the grant if granted is 0. A
        //! grant covers every record, the records in one room, or one record. Grants are independent: revoking a role in a
        //! room leaves a grant on one record in place. The role "owner" comes only from owning a record.
        virtual bool SetPlayerRoleOnRecord(int clientIndex, const AZStd::string& role, AZ::u64 id, bool granted) = 0;

        //! netcode_record_veto
        //! Undoes the write that a RECORD_WRITTEN event reported: the fields that the owner writes get back the values in
        //! that event's data. The owner's copy is then corrected, as it is after any change that the server makes to those
        //! fields.
        virtual bool VetoRecord(AZ::u64 id) = 0;

        //! netcode_record_request_authority
        //! Asks the server to make this peer's player the owner of a record whose type is "delegable". The server's game gets
        //! AUTHORITY_REQUESTED. If it calls netcode_record_set_owner, the player gets OWNER_CHANGED.
        virtual bool RequestRecordAuthority(AZ::u64 id) = 0;

        //! netcode_record_deny_authority
        //! On a server: refuses an AUTHORITY_REQUESTED. The player gets AUTHORITY_DENIED.
        virtual bool DenyRecordAuthority(AZ::u64 id, int clientIndex) = 0;

        //! netcode_record_release_authority
        //! Gives a delegable record that this peer's player owns back to the server. The player's earlier writes and reliable
        //! messages to the record arrive first. So a player can set a ball's velocity and release the ball in one frame.
        virtual bool ReleaseRecordAuthority(AZ::u64 id) = 0;

        //! netcode_record_request_create
        //! Asks the server to create a record that this peer's player will own. The type must have a client_quota. Returns
        //! the request_id of the CREATE_ANSWERED event that follows.
        virtual AZStd::string RequestRecordCreate(const AZStd::string& type) = 0;

        //! netcode_record_request_destroy
        //! Asks the server to destroy a record that this peer's player owns. The type must have a client_quota.
        virtual bool RequestRecordDestroy(AZ::u64 id) = 0;

        //! netcode_session_save
        //! Saves a server's world. Returns the save, and writes its size to bytes. The memory belongs to the library, and is
        //! valid until the next call that returns a save or a clip, or until the session is destroyed.
        //!
        //! A client that has been a successor saves its last copy of the host's world, even after DISCONNECTED.
        virtual Bytes Save() = 0;

        //! netcode_session_save_file
        //! Saves a server's world to a file without stalling the game. The call only copies the tables, and another thread does
        //! the rest. The file at the path is replaced only by a complete save, and saves finish in order.
        //!
        //! Returns the request_id of the SAVE_FINISHED event that follows. It fails as QUEUE_FULL while four saves are
        //! unfinished. netcode_session_destroy waits for those, and logs any failure.
        virtual AZStd::string SaveFile(const AZStd::string& path) = 0;

        //! netcode_session_save_in_background
        //! Is like netcode_session_save_file, but the save is the data of the event, for the game to store where it likes.
        virtual AZStd::string SaveInBackground() = 0;

        //! netcode_session_load
        //! Replaces all of a server's records with those in a save. If the level has placed records, place them first.
        //!
        //! Each saved player gets back its records, rooms and roles: at once if its client id is connected, and otherwise
        //! when it joins, unless a rejoin_grace has run out by then. Each RECORD_CREATED event has the client_id of the saved
        //! owner, if there was one.
        //!
        //! The schema may have changed since the save, but a load that would drop or change stored data is refused unless the
        //! schema allows that. A damaged or refused save fails as INVALID_SAVE, and the world is unchanged.
        virtual bool Load(const Bytes& save) = 0;

        //! netcode_record_bind
        //! Makes a record belong to a client id for good, whoever owns it at the moment. It does not change the owner.
        //!
        //! If that player leaves while it owns the record, the server keeps the record until the player returns, however long
        //! that takes. If another player leaves with it, it goes back to its own.
        virtual bool BindRecord(AZ::u64 id, const AZStd::string& clientId) = 0;

        //! netcode_record_unbind
        //! Makes a record belong to a client id for good, whoever owns it at the moment. It does not change the owner.
        //!
        //! If that player leaves while it owns the record, the server keeps the record until the player returns, however long
        //! that takes. If another player leaves with it, it goes back to its own.
        virtual bool UnbindRecord(AZ::u64 id) = 0;

        //! netcode_record_bound_to
        //! If a record is bound, writes the client id and returns 1. Otherwise it returns 0, or -1 on failure.
        virtual AZStd::string GetRecordBoundTo(AZ::u64 id) = 0;

        //! netcode_player_save
        //! Saves one client id's records, whether or not that player is here. They are those that are parked with it or bound
        //! to it, those that it owns unless their type is delegable and does not park, and the children of all of those. It
        //! fails as NO_RECORD if there are none. The result is as for netcode_session_save.
        virtual Bytes SavePlayer(const AZStd::string& clientId) = 0;

        //! netcode_player_merge
        //! Adds the records of a netcode_player_save to a running world, as a client id's. They enter at once if the player is
        //! here, and are otherwise parked until it joins.
        //!
        //! The records get new ids, and their refs to each other follow. A ref to any other record is kept if that is a
        //! singleton, or has a key that is in this world too, and otherwise becomes 0. A merge that cannot be whole fails as
        //! TABLE_FULL or INVALID_SAVE, and the world is unchanged.
        virtual bool MergePlayer(const AZStd::string& clientId, const Bytes& save) = 0;

        //! netcode_player_forget
        //! Destroys all that netcode_player_save would save, and ends any wait for the client id. It is for a player who has
        //! moved to another server.
        virtual bool ForgetPlayer(const AZStd::string& clientId) = 0;

        //! netcode_recording_start
        //! Records the game to a new file, from the next tick on. It fails as FILE if the file exists. A server records every
        //! record, with its private fields, and each message that it sends. A client records what it draws, without the
        //! fading of corrections, and each message that it gets. Requests and streams are left out. A crash loses at most a
        //! quarter of a second.
        //!
        //! Except in lockstep, a client's recording ends if the client becomes the host, so that it never has what was hidden
        //! from that player. To record as the host, stop it and start another.
        virtual bool StartRecording(const AZStd::string& path) = 0;

        //! netcode_recording_stop
        //! Finishes the recording, as destroying the session also does. It fails as FILE if any write has failed.
        virtual bool StopRecording() = 0;

        //! netcode_session_clip
        //! On a server with a clip_history: returns a recording of the last seconds as the player in the slot subject saw them,
        //! to be sent to the player in the slot receiver as a kill-cam. It has only the records, fields and messages that both
        //! were allowed at the time, and what reveal adds, which is 0 or some NETCODE_REVEAL bits. The result is as for
        //! netcode_session_save.
        virtual Bytes GetClip(int subject, int receiver, double seconds, int reveal) = 0;

        //! netcode_playback_open
        //! Make a session of the mode PLAYBACK start a recording or a clip from its beginning, in place of any other. The bytes
        //! are copied. Run the usual frame: the tables, events and drawn rows follow the recording, and no record is simulated.
        //!
        //! The recording may be of another revision of the schema. One that is cut short plays up to the damage. One that
        //! cannot be played fails as INVALID_RECORDING.
        virtual bool OpenPlayback(const Bytes& recording) = 0;

        //! netcode_playback_open_file
        //! Make a session of the mode PLAYBACK start a recording or a clip from its beginning, in place of any other. The bytes
        //! are copied. Run the usual frame: the tables, events and drawn rows follow the recording, and no record is simulated.
        //!
        //! The recording may be of another revision of the schema. One that is cut short plays up to the damage. One that
        //! cannot be played fails as INVALID_RECORDING.
        virtual bool OpenPlaybackFile(const AZStd::string& path) = 0;

        //! netcode_playback_seek
        //! Goes to a time from the start of the recording, or to its nearer end. The game gets an event for each record that
        //! differs, and none of the messages in between.
        virtual bool SeekPlayback(double seconds) = 0;

        //! netcode_playback_set_speed
        //! Sets how many times faster than real time the recording plays. At 0 it is paused.
        virtual bool SetPlaybackSpeed(double speed) = 0;

        //! netcode_playback_status
        virtual PlaybackStatus GetPlaybackStatus() = 0;

        //! netcode_session_add_successor
        //! On a server: names a remote player who can take over as the host, after any that are already named. That player is
        //! sent the whole world several times a second, private fields included. It needs the host's revision of the schema.
        //!
        //! address is where the other players can reach it. NULL means where this host does, or its host_handle.
        virtual bool AddSuccessor(int clientIndex, const AZStd::string& address) = 0;

        //! netcode_session_remove_successor
        //! Undoes that. A player who leaves is removed anyway. To end the game for everyone, remove every successor first.
        virtual bool RemoveSuccessor(int clientIndex) = 0;

        //! netcode_session_successor
        //! On a server: returns the NETCODE_SUCCESSOR status of the player in a slot, or -1 on failure.
        virtual int GetSuccessor(int clientIndex) = 0;

        //! netcode_channel_space
        //! Returns how many more bytes a channel's queue can take now, or -1. For many recipients, it returns the smallest of
        //! their figures.
        virtual int GetChannelSpace(int to, const AZStd::string& channel) = 0;

        //! netcode_stream_open_file
        //! Offers a file to one peer, which gets STREAM_OFFERED with the name, a UTF-8 label. The offer waits until the peer
        //! answers or the sender cancels. The session then reads the file as the connection has room. Returns the stream's
        //! id, which is valid until STREAM_ENDED.
        //!
        //! Up to 16 streams can be open to each peer. The call fails as QUEUE_FULL while the peer has too many stream events
        //! unread. The stream ends as FAILED if the file is rewritten before all of it has been read.
        virtual AZStd::string OpenStreamFile(int to, const AZStd::string& name, const AZStd::string& path) = 0;

        //! netcode_stream_open
        //! Offers a stream whose bytes the game supplies with netcode_stream_write. size is in bytes, or is
        //! NETCODE_STREAM_SIZE_UNKNOWN. Otherwise it is like netcode_stream_open_file.
        virtual AZStd::string OpenStream(int to, const AZStd::string& name, AZ::s64 size) = 0;

        //! netcode_stream_write
        //! Gives a stream its next bytes. Returns how many the stream took, or -1. Write the rest in a later frame. A stream
        //! takes none until it is accepted.
        //!
        //! Always start from the first byte, even when resuming. The part that the receiver already has is hashed, but not
        //! sent.
        virtual AZ::s64 WriteStream(const AZStd::string& streamId, const Bytes& data) = 0;

        //! netcode_stream_finish
        //! Ends a stream of unknown size after its last write. A stream of known size finishes by itself.
        virtual bool FinishStream(const AZStd::string& streamId) = 0;

        //! netcode_stream_accept_file
        //! Accepts an offered stream into a file. Choose the path yourself: the stream's name comes from the peer, so never
        //! make a path from it. The call fails while another stream is being received into the same path.
        //!
        //! The bytes go to PATH.netcode-partial, which replaces the file at the path only when the stream is COMPLETE. After
        //! an unfinished stream the partial file stays, unless its bytes are wrong.
        //!
        //! If resume is not 0, the bytes in the partial file are not sent again. If there is no partial file, the file at the
        //! path is taken as the start of the stream.
        virtual bool AcceptStreamFile(const AZStd::string& streamId, const AZStd::string& path, bool resume) = 0;

        //! netcode_stream_accept
        //! Accepts an offered stream, whose bytes then arrive as STREAM_DATA events. To resume, pass the bytes that you
        //! already have from the start of the stream, which are copied. Otherwise pass NULL and 0.
        virtual bool AcceptStream(const AZStd::string& streamId, const Bytes& held) = 0;

        //! netcode_stream_cancel
        //! Cancels a stream from either end, or refuses an offer. A sender cannot cancel once it has sent every byte.
        virtual bool CancelStream(const AZStd::string& streamId) = 0;

        //! netcode_stream_progress
        //! Returns how many of a stream's bytes have been transferred, or -1. A sender's count includes bytes that are still
        //! on their way.
        virtual AZ::s64 GetStreamProgress(const AZStd::string& streamId) = 0;

        //! netcode_session_feed
        //! With host_transport: gives the session a datagram that the application has received. The session reads it at the
        //! next receive. from is the application's handle for the sender, which on a client must be the server's host_handle.
        //!
        //! It fails if 4 MiB are already waiting. Each datagram counts as its size rounded up to a multiple of 8, plus 40
        //! bytes.
        virtual bool Feed(const AZStd::string& from, const Bytes& datagram) = 0;

        //! netcode_session_set_conditions
        //! For testing: adds latency, loss and other faults to all of a session's transports, in each direction. NULL or
        //! zeros turn the faults off. Delays are accurate to the nearest frame.
        virtual bool SetConditions(const Conditions& conditions) = 0;

        //! netcode_ice_offer
        //! On a client: starts a link to a host, replacing any earlier link, and returns the link's id. The offer follows as
        //! an ICE_EVENT_TEXT.
        virtual AZStd::string OfferIce(const IceConfig& config) = 0;

        //! netcode_ice_answer
        //! On a server: starts a link to the client that made an offer, and returns the link's id. That id is also the
        //! client's host_handle once it joins. The answer follows as an ICE_EVENT_TEXT.
        //!
        //! It fails as INVALID_ARGUMENT if the offer is malformed, and as QUEUE_FULL if the server already has two links for
        //! each player slot.
        virtual AZStd::string AnswerIce(const AZStd::string& offer, const IceConfig& config) = 0;

        //! netcode_ice_accept
        //! On a client: takes the host's answer to the last offer. If the answer is bad, the link goes on waiting for
        //! another.
        virtual bool AcceptIce(const AZStd::string& answer) = 0;

        //! netcode_ice_close
        //! Closes a link once its queued datagrams have been sent. The link has no more events, and the peer is not told. It
        //! fails as NOT_CONNECTED if the link is already gone. A link stays open when a connection over it ends, and closes
        //! when its session is destroyed.
        virtual bool CloseIce(const AZStd::string& link) = 0;

        //! netcode_session_connection_stats
        //! On a server: describes the connection to a player. On a client: describes the connection to the server, and
        //! ignores client_index. A local player has no round trip, loss or packets. Returns NULL if there is no such
        //! connection.
        virtual ConnectionStats GetConnectionStats(int clientIndex) = 0;

        //! netcode_channel_stats
        //! Describes one channel of a connection as it is now. The next call overwrites the result. It fails if there is no
        //! such connection or channel.
        virtual ChannelStats GetChannelStats(int clientIndex, const AZStd::string& channel) = 0;

        //! netcode_session_stats
        //! Returns the session's totals.
        virtual SessionStats GetStats() = 0;

        //! netcode_session_refusals
        //! Returns how many datagrams the session has refused for a NETCODE_REFUSED reason. See netcode_server_refusals.
        virtual AZ::u64 GetRefusals(int reason) = 0;

        //! netcode_session_endings
        //! Returns how many of a server's connections have ended for a NETCODE_REASON, before or after admission.
        virtual AZ::u64 GetEndings(int reason) = 0;
    };
} // namespace LibNetcode
