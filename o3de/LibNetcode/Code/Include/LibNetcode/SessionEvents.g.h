// Code generated from the headers by bindings/generate. DO NOT EDIT.
#pragma once

#include <AzCore/Component/ComponentBus.h>
#include <LibNetcode/Structs.g.h>

namespace LibNetcode
{
    //! The notifications of SessionNotificationBus that each pass on one kind of event. They take it by value, so that a
    //! script may keep it.
    class SessionEvents : public AZ::ComponentBus
    {
    public:
        //! On a server: a player has taken the slot client_index. For each slot, joins and leaves alternate, and neither is
        //! ever lost.
        virtual void OnClientJoined([[maybe_unused]] Event event) {}

        //! On a server: a player has left. The slot is not reused until this event has been polled. At the next receive, the
        //! records that the player still owns pass to the server, are parked or are destroyed, as on_owner_leave says.
        virtual void OnClientLeft([[maybe_unused]] Event event) {}

        //! This peer's player has been admitted, on a client or as a server's local player.
        virtual void OnConnected([[maybe_unused]] Event event) {}

        //! On a client: the connection has ended, or could not be made. The client's tables are already empty.
        virtual void OnDisconnected([[maybe_unused]] Event event) {}

        //! This peer now holds a record, whichever peer created it. Events are queued, so a record may be gone by the time
        //! that any event about it is polled. Check netcode_record_data for NULL.
        virtual void OnRecordCreated([[maybe_unused]] Event event) {}

        //! A record that this peer held has been destroyed, whichever peer destroyed it. The data is the record's last row,
        //! which the table no longer has. For example, if the server sets health to 0 and destroys the record in the same
        //! tick, the data has a health of 0. When a client predicts the destruction, the event waits for the server.
        virtual void OnRecordDestroyed([[maybe_unused]] Event event) {}

        //! Events about records were dropped, because 65,536 were unread. The tables are still correct, so read them to catch
        //! up.
        virtual void OnRecordsOverflowed([[maybe_unused]] Event event) {}

        //! A typed message has arrived, and the data is the struct of its message_type. If request_id is not 0, answer with
        //! netcode_request_respond.
        //!
        //! A command comes as its tick begins, so poll inside the tick loop too. The client that sends a predicted command
        //! also gets it then, with its own client_index, and again in each rollback over that tick.
        virtual void OnMessage([[maybe_unused]] Event event) {}

        //! Raw bytes have arrived on a channel, and are the data.
        virtual void OnBytes([[maybe_unused]] Event event) {}

        //! The request with this request_id has been answered. The data is the struct of the response.
        virtual void OnResponse([[maybe_unused]] Event event) {}

        //! The request with this request_id will get no response. The reason is TIMED_OUT, or the reason why the connection
        //! ended.
        virtual void OnRequestFailed([[maybe_unused]] Event event) {}

        //! A peer offers a stream, and the data is the stream's name. Accept or cancel the stream.
        virtual void OnStreamOffered([[maybe_unused]] Event event) {}

        //! On the sender: the offer was accepted. offset is the number of bytes that the receiver already has.
        virtual void OnStreamAccepted([[maybe_unused]] Event event) {}

        //! The data is the stream's bytes from offset on. A stream that goes to a file has no such events.
        virtual void OnStreamData([[maybe_unused]] Event event) {}

        //! The last event of each stream, at both ends. result says how the stream ended, and the data says so in words.
        virtual void OnStreamEnded([[maybe_unused]] Event event) {}

        //! On a server with an admission_timeout: a client asks to join, and the data is its netcode_client_info_t. Pass the
        //! request_id to netcode_session_admit or netcode_session_reject.
        virtual void OnJoinRequested([[maybe_unused]] Event event) {}

        //! On a server: the last client has gone after netcode_session_shutdown, so the session can be destroyed. The
        //! reason is HOST_CHANGED if a successor has taken over. It also comes unasked, with HOST_LOST, to a host that has
        //! been cut off for so long that a successor may have.
        virtual void OnShutDown([[maybe_unused]] Event event) {}

        //! On a client: a record still exists, but the client gets no more updates of it. The row is removed, or is frozen if
        //! its type has "on_exit: freeze". The data is the last row that the client had.
        virtual void OnRecordLeftScope([[maybe_unused]] Event event) {}

        //! On a client: a frozen record is in scope again, and its row is being updated.
        virtual void OnRecordReturned([[maybe_unused]] Event event) {}

        //! A record has a new owner, which is client_index.
        virtual void OnOwnerChanged([[maybe_unused]] Event event) {}

        //! A field that has "notify" in the schema has changed. The data is the field's name.
        virtual void OnFieldChanged([[maybe_unused]] Event event) {}

        //! On a server: an owner has written to its record. The table has the new values, and the data is the row from before
        //! the write. No other client sees the write until the tick is captured, so the game can still correct the row or
        //! call netcode_record_veto.
        virtual void OnRecordWritten([[maybe_unused]] Event event) {}

        //! On a server: the player in client_index asks to own a record. See netcode_record_request_authority.
        virtual void OnAuthorityRequested([[maybe_unused]] Event event) {}

        //! The server has refused this player's request to own a record. If late is 1, it has instead refused something that
        //! arrived after it took the record from this player: a reliable message of message_type, or a write if that is -1.
        virtual void OnAuthorityDenied([[maybe_unused]] Event event) {}

        //! Answers the netcode_record_request_create that returned this request_id. record_id is the new record, which may
        //! arrive a little later, or 0 if the quota or the table was full.
        virtual void OnCreateAnswered([[maybe_unused]] Event event) {}

        //! On a client: the server has confirmed a provisional record. Its id changes from provisional_id to record_id, and
        //! its row stays at the same address.
        virtual void OnRecordReplaced([[maybe_unused]] Event event) {}

        //! On a client: the cause of a rollback. tick, record_id and field say where the prediction differed from the
        //! server's state. field is -1 if the client wrongly destroyed the record. late is 1 if the server was missing one of
        //! this client's inputs.
        virtual void OnMispredicted([[maybe_unused]] Event event) {}

        //! A client's records did not match the server's hash of a tick, and have been corrected. record_id and field give
        //! the first difference, as far as it is known.
        virtual void OnDesync([[maybe_unused]] Event event) {}

        //! Tells a player which level to load, when it joins and at each change of level. The data is the level's name. The
        //! records of the previous level are already gone. Once the level is loaded, call netcode_session_ready.
        virtual void OnLevelStarted([[maybe_unused]] Event event) {}

        //! On a server: a player has entered the current level, or loading a save has left the player with no character.
        //! Spawn a character unless netcode_record_owned_by finds one.
        virtual void OnClientReady([[maybe_unused]] Event event) {}

        //! This peer's player has every record that was in its scope when it entered the level. Lift the loading screen now.
        virtual void OnViewComplete([[maybe_unused]] Event event) {}

        //! On a server: client_id has not rejoined within rejoin_grace. Its records have passed to the server or been
        //! destroyed, as their on_owner_leave says.
        virtual void OnGraceEnded([[maybe_unused]] Event event) {}

        //! Ticks have stopped, because the host has gone or is silent. A client gets this for each successor that it tries,
        //! who is in client_index and client_id. A host gets it while it is so cut off that it may be being replaced.
        virtual void OnHostLost([[maybe_unused]] Event event) {}

        //! The same host is in touch again, and the game goes on.
        virtual void OnHostReturned([[maybe_unused]] Event event) {}

        //! The game goes on after tick, and the player in client_index is the host. If that is this peer's player, the session
        //! is now a listen server, and its records have their old ids but may be in other table slots, so fetch rows again.
        //! The reason is HOST_CHANGED, with the old host's code and text, if nothing was lost. Otherwise it is HOST_LOST.
        virtual void OnHostChanged([[maybe_unused]] Event event) {}

        //! Playback has reached the end of its recording.
        virtual void OnPlaybackEnded([[maybe_unused]] Event event) {}

        //! The save with this request_id is done. If code is 0, the file has been written, or the data is the save. Otherwise
        //! code is a NETCODE_ERROR, and the data says what went wrong.
        virtual void OnSaveFinished([[maybe_unused]] Event event) {}

        //! Calls the notification for an event's type.
        void Dispatch(const Event& event)
        {
            switch (event.m_type)
            {
            case NETCODE_EVENT_CLIENT_JOINED:
                return OnClientJoined(event);
            case NETCODE_EVENT_CLIENT_LEFT:
                return OnClientLeft(event);
            case NETCODE_EVENT_CONNECTED:
                return OnConnected(event);
            case NETCODE_EVENT_DISCONNECTED:
                return OnDisconnected(event);
            case NETCODE_EVENT_RECORD_CREATED:
                return OnRecordCreated(event);
            case NETCODE_EVENT_RECORD_DESTROYED:
                return OnRecordDestroyed(event);
            case NETCODE_EVENT_RECORDS_OVERFLOWED:
                return OnRecordsOverflowed(event);
            case NETCODE_EVENT_MESSAGE:
                return OnMessage(event);
            case NETCODE_EVENT_BYTES:
                return OnBytes(event);
            case NETCODE_EVENT_RESPONSE:
                return OnResponse(event);
            case NETCODE_EVENT_REQUEST_FAILED:
                return OnRequestFailed(event);
            case NETCODE_EVENT_STREAM_OFFERED:
                return OnStreamOffered(event);
            case NETCODE_EVENT_STREAM_ACCEPTED:
                return OnStreamAccepted(event);
            case NETCODE_EVENT_STREAM_DATA:
                return OnStreamData(event);
            case NETCODE_EVENT_STREAM_ENDED:
                return OnStreamEnded(event);
            case NETCODE_EVENT_JOIN_REQUESTED:
                return OnJoinRequested(event);
            case NETCODE_EVENT_SHUT_DOWN:
                return OnShutDown(event);
            case NETCODE_EVENT_RECORD_LEFT_SCOPE:
                return OnRecordLeftScope(event);
            case NETCODE_EVENT_RECORD_RETURNED:
                return OnRecordReturned(event);
            case NETCODE_EVENT_OWNER_CHANGED:
                return OnOwnerChanged(event);
            case NETCODE_EVENT_FIELD_CHANGED:
                return OnFieldChanged(event);
            case NETCODE_EVENT_RECORD_WRITTEN:
                return OnRecordWritten(event);
            case NETCODE_EVENT_AUTHORITY_REQUESTED:
                return OnAuthorityRequested(event);
            case NETCODE_EVENT_AUTHORITY_DENIED:
                return OnAuthorityDenied(event);
            case NETCODE_EVENT_CREATE_ANSWERED:
                return OnCreateAnswered(event);
            case NETCODE_EVENT_RECORD_REPLACED:
                return OnRecordReplaced(event);
            case NETCODE_EVENT_MISPREDICTED:
                return OnMispredicted(event);
            case NETCODE_EVENT_DESYNC:
                return OnDesync(event);
            case NETCODE_EVENT_LEVEL_STARTED:
                return OnLevelStarted(event);
            case NETCODE_EVENT_CLIENT_READY:
                return OnClientReady(event);
            case NETCODE_EVENT_VIEW_COMPLETE:
                return OnViewComplete(event);
            case NETCODE_EVENT_GRACE_ENDED:
                return OnGraceEnded(event);
            case NETCODE_EVENT_HOST_LOST:
                return OnHostLost(event);
            case NETCODE_EVENT_HOST_RETURNED:
                return OnHostReturned(event);
            case NETCODE_EVENT_HOST_CHANGED:
                return OnHostChanged(event);
            case NETCODE_EVENT_PLAYBACK_ENDED:
                return OnPlaybackEnded(event);
            case NETCODE_EVENT_SAVE_FINISHED:
                return OnSaveFinished(event);
            }
        }
    };
} // namespace LibNetcode
