//! The session's events, for observers. Each is as the [`netcode::Event`] of the same name describes it.
//!
//! The entities are up to date when an event is triggered. An event about a record targets the record's entity, so it
//! can be observed there too. Its `entity` is `Entity::PLACEHOLDER` if the record has none, as when it has already gone.

use bevy::prelude::*;
use netcode::{Channel, ClientInfo, IceEvent, Peer, Reason, RecordId, Request, RequestId, StreamId, StreamResult};

use crate::Row;

/// Declares structs that derive a trait, and whose fields are all public.
macro_rules! events {
    ($derive:ident: $($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive($derive, Clone, Debug)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }
    )*};
}

/// How a connection ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    pub reason: Reason,
    /// The code that the game gave.
    pub code: i32,
    /// The text that the game gave, if any, and otherwise the reason in words.
    pub text: String,
    /// How many of this peer's reliable messages are not known to have arrived.
    pub undelivered: usize,
    /// The server is keeping the player's records for a rejoin.
    pub rejoin: bool,
}

impl From<netcode::Ending<'_>> for Ending {
    fn from(netcode::Ending { reason, code, text, undelivered, rejoin, .. }: netcode::Ending<'_>) -> Self {
        Self { reason, code, text: text.into(), undelivered, rejoin }
    }
}

events! {
    Event:

    /// The session has refused a command: a start, a spawn, a despawn, a new `Owner`, an attachment or `with_session`.
    CommandFailed { error: netcode::Error }

    /// On a server: a player has taken a slot.
    ClientJoined { client_index: usize, client_id: u64, rejoin: bool }
    ClientLeft { client_index: usize, client_id: u64, ending: Ending }
    /// This peer's player has been admitted.
    Connected { client_index: usize, rejoin: bool }
    /// A client's connection has ended, or could not be made.
    Disconnected { ending: Ending }
    /// Answer with `admit` or `reject`.
    JoinRequested { request: RequestId, client: ClientInfo }
    /// A server's last client has gone, after `shutdown`, or a host has been cut off for too long.
    ShutDown { reason: Reason }
    /// A client id has not returned in time, and its records have been given up.
    GraceEnded { client_id: u64 }
    /// An ICE link's state has changed.
    IceChanged { change: IceEvent }

    /// Ticks have stopped, because the host has gone or is silent.
    HostLost { client_index: Option<usize>, client_id: u64 }
    /// The same host is in touch again.
    HostReturned {}
    /// The game goes on after the tick, and the player in the slot is the host. Every record keeps its entity.
    HostChanged { client_index: usize, client_id: u64, tick: u64, ending: Ending }

    /// The answer to `save_file` or `save_in_background`. The save is empty if it went to a file.
    SaveFinished { request: RequestId, save: netcode::Result<Vec<u8>> }
    PlaybackEnded {}

    /// Answer with `ready`, if the server has `wait_for_ready`.
    LevelStarted { level: u64, name: String }
    /// On a server: a player has entered the level. Spawn its character, unless `owned_by` finds one.
    ClientReady { client_index: usize, client_id: u64, level: u64, rejoin: bool }
    /// A player has every record that was in its scope when it entered the level.
    ViewComplete { level: u64 }
    /// Events about records were dropped. The entities are still right.
    RecordsOverflowed {}
    /// There is no record if the quota or the table was full.
    CreateAnswered { request: RequestId, id: Option<RecordId> }
    /// A client's records did not match the server's hash, and have been corrected.
    Desync { peer: Peer, tick: u64, id: Option<RecordId>, field: Option<usize> }

    ReceivedBytes { from: Peer, channel: Channel, key: usize, update: bool, record: Option<RecordId>, data: Vec<u8> }
    RequestFailed { request: RequestId, peer: Peer, reason: Reason }

    /// Answer with `accept_stream`, `accept_stream_file` or `cancel_stream`. Never make a path from the name.
    StreamOffered { stream: StreamId, from: Peer, name: String, size: Option<u64> }
    /// The receiver already has the stream up to the offset.
    StreamAccepted { stream: StreamId, offset: u64 }
    StreamData { stream: StreamId, offset: u64, data: Vec<u8> }
    StreamEnded { stream: StreamId, peer: Peer, result: StreamResult }
}

events! {
    EntityEvent:

    /// This peer now holds a record. Unlike `Add`, it reports only the net result of a rollback.
    RecordCreated {
        entity: Entity,
        id: RecordId,
        owner: Peer,
        /// After a load, that of the owner that was saved.
        client_id: u64,
        /// The record only returns: with its player, at a change of host, or in a seek. Leave out a spawn's effects.
        rejoin: bool,
    }
    /// A frozen record is in scope again.
    RecordReturned { entity: Entity, id: RecordId }
    /// A record that this client predicted now has the server's id. It keeps its entity.
    RecordReplaced { entity: Entity, provisional: RecordId, id: RecordId }
    OwnerChanged { entity: Entity, id: RecordId, owner: Peer }
    /// A field that has `notify` in the schema has changed. The index is one of the row's `FIELD_` constants.
    FieldChanged { entity: Entity, id: RecordId, field: usize, name: String }
    /// Answer by inserting an `Owner`, or with `deny_authority`.
    AuthorityRequested { entity: Entity, id: RecordId, client_index: usize }
    AuthorityDenied { entity: Entity, id: RecordId }
    /// The server has refused a message or a write that arrived after it took the record from this player.
    RefusedAsLate { entity: Entity, id: RecordId, message_type: Option<usize> }
    /// The cause of a rollback. There is no field if the record was wrongly destroyed.
    Mispredicted { entity: Entity, id: RecordId, tick: u64, field: Option<usize>, late: bool }
}

/// A record has been destroyed. Its entity stays for as long as it is drawn.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct RecordDestroyed<T: Row> {
    pub entity: Entity,
    pub id: RecordId,
    pub owner: Peer,
    pub last_row: T,
    /// The record only goes: with its player, at a change of host, or in a seek. Leave out a death's effects.
    pub rejoin: bool,
}

/// A record still exists, but this client gets no more updates of it.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct RecordLeftScope<T: Row> {
    pub entity: Entity,
    pub id: RecordId,
    pub last_row: T,
}

/// On a server: an owner has written to its record. The game may still correct the component, or call `veto`.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct RecordWritten<T: Row> {
    pub entity: Entity,
    pub id: RecordId,
    pub owner: Peer,
    pub before: T,
}

/// A typed message. A command comes just before its tick's [`NetcodeTick`](crate::NetcodeTick). The client that sends a
/// predicted command gets it then too, and again in each rollback over that tick.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Received<T: netcode::Message + Send + Sync> {
    pub message: T,
    pub from: Peer,
    /// What to pass to `respond`, if it is a request.
    pub request: Option<RequestId>,
    /// The record that it is addressed to, and that record's entity.
    pub record: Option<RecordId>,
    pub entity: Entity,
    pub key: usize,
    pub update: bool,
    /// For a command: the tick that it was sent for, and whether it missed it.
    pub tick: u64,
    pub late: bool,
}

/// The response to a request of type `T`.
#[derive(Event)]
#[non_exhaustive]
pub struct Answered<T: Request<Response: Send + Sync>> {
    pub response: T::Response,
    pub from: Peer,
    pub request: RequestId,
}
