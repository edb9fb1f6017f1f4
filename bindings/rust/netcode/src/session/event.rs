//! What a session tells the game.

use std::slice;

use crate::convert::{index, utf8_prefix};
use crate::schema::assert_schema;
use crate::{
    Channel, ClientInfo, Message, Peer, Plain, Record, RecordId, Request, RequestId, SaveOutcome, StreamId,
    StreamResult, sys,
};

codes! {
    /// Why a connection ended, or a join was refused.
    Reason {
        None = NETCODE_REASON_NONE,
        Left = NETCODE_REASON_LEFT,
        Kicked = NETCODE_REASON_KICKED,
        ServerClosed = NETCODE_REASON_SERVER_CLOSED,
        TimedOut = NETCODE_REASON_TIMED_OUT,
        /// There is no server, or it refused the token.
        NoAnswer = NETCODE_REASON_NO_ANSWER,
        TokenExpired = NETCODE_REASON_TOKEN_EXPIRED,
        ServerFull = NETCODE_REASON_SERVER_FULL,
        SchemaMismatch = NETCODE_REASON_SCHEMA_MISMATCH,
        LibraryMismatch = NETCODE_REASON_LIBRARY_MISMATCH,
        JoinTimedOut = NETCODE_REASON_JOIN_TIMED_OUT,
        ProtocolViolation = NETCODE_REASON_PROTOCOL_VIOLATION,
        Rejected = NETCODE_REASON_REJECTED,
        TooSlow = NETCODE_REASON_TOO_SLOW,
        ClientTooOld = NETCODE_REASON_CLIENT_TOO_OLD,
        ClientTooNew = NETCODE_REASON_CLIENT_TOO_NEW,
        Replaced = NETCODE_REASON_REPLACED,
        /// The host has handed the game over to a successor.
        HostChanged = NETCODE_REASON_HOST_CHANGED,
        /// The host crashed or was cut off.
        HostLost = NETCODE_REASON_HOST_LOST,
    }
}

/// How a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending<'a> {
    pub reason: Reason,
    /// The code that the game gave.
    pub code: i32,
    /// The text that the game gave, if any, and otherwise the reason in words.
    pub text: &'a str,
    /// How many of this peer's reliable messages are not known to have arrived.
    pub undelivered: usize,
    /// The server is keeping the player's records for a rejoin.
    pub rejoin: bool,
}

/// An event, as its `NETCODE_EVENT` describes it. A record may be gone by the time that any event of its is polled.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a box would give events a `Drop`, which would keep the session borrowed")]
pub enum Event<'a> {
    ClientJoined {
        client_index: usize,
        client_id: u64,
        rejoin: bool,
    },
    ClientLeft {
        client_index: usize,
        client_id: u64,
        ending: Ending<'a>,
    },
    /// This peer's player has been admitted.
    Connected {
        client_index: usize,
        rejoin: bool,
    },
    /// A client's connection has ended, or could not be made.
    Disconnected(Ending<'a>),
    /// Answer with `admit` or `reject`.
    JoinRequested {
        request: RequestId,
        client: ClientInfo,
    },
    /// A server's last client has gone, after `shutdown`. It also comes unasked to a host that has been cut off:
    /// see [`Session::shut_down_reason`](crate::Session::shut_down_reason).
    ShutDown,
    /// A client id has not returned in time, and its records have been given up.
    GraceEnded {
        client_id: u64,
    },

    /// Ticks have stopped, because the host has gone or is silent. A client gets this for each successor that it tries.
    /// A host gets it, with its own player if it has one, while it is so cut off that it may be being replaced.
    HostLost {
        client_index: Option<usize>,
        client_id: u64,
    },
    /// The same host is in touch again.
    HostReturned,
    /// The game goes on after the tick, and the player in the slot is the host. If that is this peer's player, the
    /// session is now a listen server.
    HostChanged {
        client_index: usize,
        client_id: u64,
        tick: u64,
        /// How the connection to the old host ended. The reason is `HostChanged` if nothing was lost.
        ending: Ending<'a>,
    },

    /// The answer to `save_file` or `save_in_background`.
    SaveFinished {
        request: RequestId,
        outcome: SaveOutcome<'a>,
    },
    PlaybackEnded,

    /// Answer with `ready`.
    LevelStarted {
        level: u64,
        name: &'a str,
    },
    ClientReady {
        client_index: usize,
        client_id: u64,
        level: u64,
        rejoin: bool,
    },
    /// A player has every record that was in its scope when it entered the level.
    ViewComplete {
        level: u64,
    },

    /// After a load, the client id is that of the owner that was saved.
    /// [`Session::is_rejoin`](crate::Session::is_rejoin) tells a return from a spawn.
    RecordCreated {
        id: RecordId,
        owner: Peer,
        client_id: u64,
    },
    /// [`Session::last_row`](crate::Session::last_row) gives the record's last state, and
    /// [`Session::is_rejoin`](crate::Session::is_rejoin) tells a departure from a death.
    RecordDestroyed {
        id: RecordId,
        owner: Peer,
    },
    /// Record events were dropped. The tables are right: read them now.
    RecordsOverflowed,
    /// [`Session::last_row`](crate::Session::last_row) gives the last state that this client had.
    RecordLeftScope {
        id: RecordId,
    },
    RecordReturned {
        id: RecordId,
    },
    /// A record that this client predicted now has the server's id.
    RecordReplaced {
        provisional: RecordId,
        id: RecordId,
    },
    OwnerChanged {
        id: RecordId,
        owner: Peer,
    },
    /// A field that has `notify` in the schema has changed.
    FieldChanged {
        id: RecordId,
        field: usize,
        name: &'a str,
    },
    /// An owner has written to a row, which the server may correct or `veto`.
    RecordWritten {
        id: RecordId,
        owner: Peer,
        before: WrittenRow<'a>,
    },
    /// Answer with `set_owner` or `deny_authority`.
    AuthorityRequested {
        id: RecordId,
        client_index: usize,
    },
    AuthorityDenied {
        id: RecordId,
    },
    /// The server has refused something that arrived after it took the record from this player: a reliable message
    /// of some type, or a write if there is no type. In C this is `AUTHORITY_DENIED` with `late` set.
    RefusedAsLate {
        id: RecordId,
        message_type: Option<usize>,
    },
    /// There is no record if the quota or the table was full.
    CreateAnswered {
        request: RequestId,
        id: Option<RecordId>,
    },
    /// The cause of a rollback. There is no field if the record was wrongly destroyed.
    Mispredicted {
        tick: u64,
        id: RecordId,
        field: Option<usize>,
        late: bool,
    },
    /// A client's records did not match the server's hash, and have been corrected.
    Desync {
        peer: Peer,
        tick: u64,
        id: Option<RecordId>,
        field: Option<usize>,
    },

    Message(ReceivedMessage<'a>),
    Bytes {
        from: Peer,
        channel: Channel,
        key: usize,
        update: bool,
        record: Option<RecordId>,
        data: &'a [u8],
    },
    Response(ReceivedResponse<'a>),
    RequestFailed {
        request: RequestId,
        peer: Peer,
        reason: Reason,
    },

    /// Answer with `accept_stream`, `accept_stream_file` or `cancel_stream`. Never make a path from the name.
    StreamOffered {
        stream: StreamId,
        from: Peer,
        name: &'a str,
        size: Option<u64>,
    },
    /// The receiver already has the stream up to the offset.
    StreamAccepted {
        stream: StreamId,
        offset: u64,
    },
    StreamData {
        stream: StreamId,
        offset: u64,
        data: &'a [u8],
    },
    StreamEnded {
        stream: StreamId,
        peer: Peer,
        result: StreamResult,
    },
}

/// The bytes of one of a schema's structs.
#[derive(Clone, Copy, Debug)]
struct Payload<'a> {
    schema: u64,
    index: i32,
    data: &'a [u8],
}

impl Payload<'_> {
    #[track_caller]
    fn read<T: Plain>(&self, schema: u64, index: i32) -> Option<T> {
        assert_schema::<T>(schema, self.schema);
        let fits = index == self.index && size_of::<T>() == self.data.len();
        // SAFETY: there are enough bytes, and any are a `T`.
        fits.then(|| unsafe { self.data.as_ptr().cast::<T>().read_unaligned() })
    }
}

/// A typed message.
#[derive(Clone, Copy, Debug)]
pub struct ReceivedMessage<'a> {
    pub from: Peer,
    /// What to pass to `respond`, if it is a request.
    pub request: Option<RequestId>,
    /// The record that it is addressed to.
    pub record: Option<RecordId>,
    pub channel: Channel,
    pub key: usize,
    pub update: bool,
    /// For a command: the tick that it was sent for, and whether it missed it.
    pub tick: u64,
    pub late: bool,
    payload: Payload<'a>,
}

impl<'a> ReceivedMessage<'a> {
    /// Returns the index of its type in the schema.
    pub fn message_type(&self) -> usize {
        self.payload.index as usize
    }

    /// Returns its struct, for [`ValueInfo::read`](crate::ValueInfo::read).
    pub fn fields(&self) -> &'a [u8] {
        self.payload.data
    }

    /// Returns a copy of its fields, if it is of that type.
    #[track_caller]
    pub fn get<T: Message>(&self) -> Option<T> {
        self.payload.read(T::SCHEMA, T::INDEX)
    }
}

/// The answer to a request.
#[derive(Clone, Copy, Debug)]
pub struct ReceivedResponse<'a> {
    pub from: Peer,
    pub request: RequestId,
    payload: Payload<'a>,
}

impl<'a> ReceivedResponse<'a> {
    /// Returns the index of the request's type in the schema.
    pub fn message_type(&self) -> usize {
        self.payload.index as usize
    }

    /// Returns its struct, for [`ValueInfo::read`](crate::ValueInfo::read).
    pub fn fields(&self) -> &'a [u8] {
        self.payload.data
    }

    /// Returns a copy of its fields, if the request was of that type.
    #[track_caller]
    pub fn get<T: Request>(&self) -> Option<T::Response> {
        self.payload.read(T::SCHEMA, T::INDEX)
    }
}

/// A row as it was before its owner wrote to it.
#[derive(Clone, Copy, Debug)]
pub struct WrittenRow<'a>(Payload<'a>);

impl WrittenRow<'_> {
    /// Returns a copy, if the record is of that type.
    #[track_caller]
    pub fn get<T: Record>(&self) -> Option<T> {
        self.0.read(T::SCHEMA, T::INDEX)
    }
}

/// What the session keeps of the events that were polled last.
#[derive(Debug, Default)]
pub(super) struct LastPolled {
    /// The record of the last `RecordDestroyed` or `RecordLeftScope`, and its row. The buffer is reused.
    removed: Option<RecordId>,
    record_type: i32,
    row: Vec<u8>,
    /// The record of the last `RecordCreated` or `RecordDestroyed`, if that had `rejoin` set.
    pub(super) rejoin: Option<RecordId>,
    pub(super) shut_down_reason: Option<Reason>,
}

impl LastPolled {
    /// # Safety
    ///
    /// The event must be one that the library gave, with a payload that is still valid.
    pub(super) unsafe fn note(&mut self, raw: &sys::netcode_event_t) {
        if matches!(raw.type_, sys::NETCODE_EVENT_RECORD_DESTROYED | sys::NETCODE_EVENT_RECORD_LEFT_SCOPE) {
            self.removed = Some(RecordId(raw.record_id));
            self.record_type = raw.record_type;
            self.row.clear();
            // SAFETY: the payload is never null.
            self.row.extend_from_slice(unsafe { slice::from_raw_parts(raw.data.cast(), raw.bytes as usize) });
        }
        if matches!(raw.type_, sys::NETCODE_EVENT_RECORD_CREATED | sys::NETCODE_EVENT_RECORD_DESTROYED) {
            self.rejoin = (raw.rejoin != 0).then_some(RecordId(raw.record_id));
        }
        if raw.type_ == sys::NETCODE_EVENT_SHUT_DOWN {
            self.shut_down_reason = Some(Reason::from_raw(raw.reason));
        }
    }

    #[track_caller]
    pub(super) fn row<T: Record>(&self, id: RecordId, schema: u64) -> Option<T> {
        let row = Payload { schema, index: self.record_type, data: &self.row }.read(T::SCHEMA, T::INDEX);
        row.filter(|_| self.removed == Some(id))
    }
}

impl<'a> Event<'a> {
    /// Gives `None` for a type that a later library has added.
    ///
    /// # Safety
    ///
    /// The event must be one that the library gave, with a payload that lasts for `'a`.
    pub(super) unsafe fn from_raw(raw: &sys::netcode_event_t, schema: u64) -> Option<Self> {
        // SAFETY: the payload is never null.
        let data: &'a [u8] = unsafe { slice::from_raw_parts(raw.data.cast(), raw.bytes as usize) };
        let &sys::netcode_event_t { client_id, level, tick, .. } = raw;
        let (client_index, peer) = (raw.client_index as usize, Peer::from_raw(raw.client_index));
        let (id, record, field) = (RecordId(raw.record_id), RecordId::unless_none(raw.record_id), index(raw.field));
        let (request, stream, offset) = (RequestId(raw.request_id), StreamId(raw.stream_id), raw.offset as u64);
        let (channel, key) = (Channel(raw.channel), raw.key as usize);
        let (rejoin, late, update) = (raw.rejoin != 0, raw.late != 0, raw.update != 0);
        let payload = |index| Payload { schema, index, data };
        let (text, reason) = (|| utf8_prefix(data), || Reason::from_raw(raw.reason));
        let ending =
            || Ending { reason: reason(), code: raw.code, text: text(), undelivered: raw.undelivered as usize, rejoin };

        Some(match raw.type_ {
            sys::NETCODE_EVENT_CLIENT_JOINED => Self::ClientJoined { client_index, client_id, rejoin },
            sys::NETCODE_EVENT_CLIENT_LEFT => Self::ClientLeft { client_index, client_id, ending: ending() },
            sys::NETCODE_EVENT_CONNECTED => Self::Connected { client_index, rejoin },
            sys::NETCODE_EVENT_DISCONNECTED => Self::Disconnected(ending()),
            sys::NETCODE_EVENT_JOIN_REQUESTED => {
                // SAFETY: this event's payload is that struct, and is aligned for it.
                Self::JoinRequested { request, client: ClientInfo::from_raw(unsafe { &*raw.data.cast() }) }
            }
            sys::NETCODE_EVENT_SHUT_DOWN => Self::ShutDown,
            sys::NETCODE_EVENT_GRACE_ENDED => Self::GraceEnded { client_id },

            sys::NETCODE_EVENT_HOST_LOST => Self::HostLost { client_index: index(raw.client_index), client_id },
            sys::NETCODE_EVENT_HOST_RETURNED => Self::HostReturned,
            sys::NETCODE_EVENT_HOST_CHANGED => Self::HostChanged { client_index, client_id, tick, ending: ending() },

            sys::NETCODE_EVENT_SAVE_FINISHED => {
                Self::SaveFinished { request, outcome: SaveOutcome::new(raw.code, data) }
            }
            sys::NETCODE_EVENT_PLAYBACK_ENDED => Self::PlaybackEnded,

            sys::NETCODE_EVENT_LEVEL_STARTED => Self::LevelStarted { level, name: text() },
            sys::NETCODE_EVENT_CLIENT_READY => Self::ClientReady { client_index, client_id, level, rejoin },
            sys::NETCODE_EVENT_VIEW_COMPLETE => Self::ViewComplete { level },

            sys::NETCODE_EVENT_RECORD_CREATED => Self::RecordCreated { id, owner: peer, client_id },
            sys::NETCODE_EVENT_RECORD_DESTROYED => Self::RecordDestroyed { id, owner: peer },
            sys::NETCODE_EVENT_RECORDS_OVERFLOWED => Self::RecordsOverflowed,
            sys::NETCODE_EVENT_RECORD_LEFT_SCOPE => Self::RecordLeftScope { id },
            sys::NETCODE_EVENT_RECORD_RETURNED => Self::RecordReturned { id },
            sys::NETCODE_EVENT_RECORD_REPLACED => {
                Self::RecordReplaced { provisional: RecordId(raw.provisional_id), id }
            }
            sys::NETCODE_EVENT_OWNER_CHANGED => Self::OwnerChanged { id, owner: peer },
            sys::NETCODE_EVENT_FIELD_CHANGED => Self::FieldChanged { id, field: field?, name: text() },
            sys::NETCODE_EVENT_RECORD_WRITTEN => {
                Self::RecordWritten { id, owner: peer, before: WrittenRow(payload(raw.record_type)) }
            }
            sys::NETCODE_EVENT_AUTHORITY_REQUESTED => Self::AuthorityRequested { id, client_index },
            sys::NETCODE_EVENT_AUTHORITY_DENIED if late => {
                Self::RefusedAsLate { id, message_type: usize::try_from(raw.message_type).ok() }
            }
            sys::NETCODE_EVENT_AUTHORITY_DENIED => Self::AuthorityDenied { id },
            sys::NETCODE_EVENT_CREATE_ANSWERED => Self::CreateAnswered { request, id: record },
            sys::NETCODE_EVENT_MISPREDICTED => Self::Mispredicted { tick, id, field, late },
            sys::NETCODE_EVENT_DESYNC => Self::Desync { peer, tick, id: record, field },

            sys::NETCODE_EVENT_MESSAGE => {
                let (request, payload) = ((request.0 != 0).then_some(request), payload(raw.message_type));
                Self::Message(ReceivedMessage {
                    from: peer,
                    request,
                    record,
                    channel,
                    key,
                    update,
                    tick,
                    late,
                    payload,
                })
            }
            sys::NETCODE_EVENT_BYTES => Self::Bytes { from: peer, channel, key, update, record, data },
            sys::NETCODE_EVENT_RESPONSE => {
                Self::Response(ReceivedResponse { from: peer, request, payload: payload(raw.message_type) })
            }
            sys::NETCODE_EVENT_REQUEST_FAILED => Self::RequestFailed { request, peer, reason: reason() },

            sys::NETCODE_EVENT_STREAM_OFFERED => {
                Self::StreamOffered { stream, from: peer, name: text(), size: raw.size.try_into().ok() }
            }
            sys::NETCODE_EVENT_STREAM_ACCEPTED => Self::StreamAccepted { stream, offset },
            sys::NETCODE_EVENT_STREAM_DATA => Self::StreamData { stream, offset, data },
            sys::NETCODE_EVENT_STREAM_ENDED => {
                Self::StreamEnded { stream, peer, result: StreamResult::from_raw(raw.result) }
            }
            _ => return None,
        })
    }
}
