//! The level of `netcode_session.h`: a session's life and its frame. Each other job has a module of its own.

mod batch;
mod config;
mod event;
mod ice;
mod ids;
mod joining;
mod messages;
mod migration;
mod play;
mod prediction;
mod records;
mod replays;
mod saves;
mod scope;
mod stats;
mod streams;
mod table;
mod transforms;
mod transport;
mod untyped;

use std::ptr::NonNull;

pub use batch::{BatchError, Outgoing};
pub use config::{Config, Congestion, Memory, Mode, Multipath};
pub use event::{Ending, Event, Reason, ReceivedMessage, ReceivedResponse, WrittenRow};
pub use ice::{IceConfig, IceEvent, IceFailure, IceLink};
pub use ids::{Peer, RecordId, RequestId, StreamId, To};
pub use joining::ClientInfo;
pub use messages::SendOptions;
pub use migration::SuccessorStatus;
pub use play::{Hit, Ray};
pub use prediction::Prediction;
pub use replays::{PlaybackStatus, Reveal};
pub use saves::SaveOutcome;
pub use scope::Visibility;
pub use stats::{ChannelStats, ConnectionStats, SessionStats};
pub use streams::StreamResult;
pub use table::{Drawn, Entry};
pub use transforms::Transform;
pub use transport::{KeepAlive, MAX_DATAGRAM_BYTES};

use crate::convert::{c_text, zeroed};
use crate::error::{check, check_pointer};
use crate::{Record, Result, Schema, sys};
use event::LastPolled;

/// One peer's part in a game. Dropping it disconnects at once.
///
/// Each frame is [`receive`](Self::receive), [`poll`](Self::poll) and [`tick`](Self::tick) in loops, and
/// [`send`](Self::send). Rows and events borrow the session, so none is left when a call could change it:
///
/// ```compile_fail,E0502
/// fn stale<T: netcode::Record>(session: &mut netcode::Session, id: netcode::RecordId) -> T {
///     let row = session.get::<T>(id).unwrap();
///     session.destroy(id).unwrap();
///     *row
/// }
/// ```
///
/// ```compile_fail,E0499
/// fn stale(session: &mut netcode::Session) {
///     let event = session.poll();
///     session.receive(0.0);
///     println!("{event:?}");
/// }
/// ```
///
/// ```compile_fail,E0499
/// fn stale(session: &mut netcode::Session) {
///     let command = session.poll();
///     session.tick();
///     println!("{command:?}");
/// }
/// ```
///
/// ```compile_fail,E0277
/// fn share(session: &netcode::Session) {
///     std::thread::scope(|scope| drop(scope.spawn(|| session.port())));
/// }
/// ```
#[derive(Debug)]
pub struct Session {
    raw: NonNull<sys::netcode_session_t>,
    /// The hash of its schema.
    schema: u64,
    host_transport: bool,
    ice: bool,
    last_polled: LastPolled,
}

// SAFETY: a session belongs to one thread at a time, which may be any.
unsafe impl Send for Session {}

/// One fixed step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tick {
    /// Counts from 1.
    pub number: u64,
    pub seconds: f64,
    /// How many ticks before this one were dropped after a stall.
    pub skipped: u64,
    /// A rollback is running this tick again from a corrected state, so leave out sounds, effects and messages.
    pub replay: bool,
    /// In the first tick after a rollback has put the rows back: the tick to whose end they went. A game with a physics
    /// engine puts that back too.
    pub rolled_back_to: Option<u64>,
    /// How many records [`Session::corrected`] lists.
    pub corrected: usize,
}

impl Session {
    /// Starts a session. A server listens at once, and its first tick is due at this time.
    pub fn new(schema: &Schema, config: &Config<'_>, time: f64) -> Result<Self> {
        // SAFETY: the schema is live, and the config is copied.
        let raw = config.with_raw(|config| unsafe { sys::netcode_session_create(schema.as_raw(), config, time) });
        Ok(Self {
            raw: check_pointer(raw)?,
            schema: schema.hash(),
            host_transport: config.host_transport,
            ice: config.ice,
            last_polled: LastPolled::default(),
        })
    }

    /// Reads the network, applies updates and notices timeouts.
    pub fn receive(&mut self, time: f64) {
        call!(self.netcode_session_receive(time))
    }

    /// Takes the next event. The session is free again once the event's borrowed parts have been used.
    ///
    /// A command comes as its tick begins, so poll inside the loop over ticks too. The client that sends a predicted
    /// command also gets it then, and again in each rollback over that tick.
    pub fn poll(&mut self) -> Option<Event<'_>> {
        let mut raw = zeroed();
        while call!(self.netcode_session_poll(&mut raw)) != 0 {
            // SAFETY: the library has just given this event.
            unsafe { self.last_polled.note(&raw) };
            // SAFETY: the payload lasts until the next receive, which the borrow of `self` rules out.
            if let Some(event) = unsafe { Event::from_raw(&raw, self.schema) } {
                return Some(event);
            }
        }
        None
    }

    /// Returns a copy of the last row of a record that was destroyed or has left scope, if the record is of that type.
    ///
    /// Call it while handling the record's [`Event::RecordDestroyed`] or [`Event::RecordLeftScope`]. The session keeps
    /// the row only until the next such event is polled.
    #[track_caller]
    pub fn last_row<T: Record>(&self, id: RecordId) -> Option<T> {
        self.last_polled.row(id, self.schema)
    }

    /// Returns whether a record only comes or goes: with its player, at a change of host, or in a seek. Leave out the
    /// effects of a spawn or a death for such a record.
    ///
    /// Call it while handling the record's [`Event::RecordCreated`] or [`Event::RecordDestroyed`].
    pub fn is_rejoin(&self, id: RecordId) -> bool {
        self.last_polled.rejoin == Some(id)
    }

    /// Returns the reason of the [`Event::ShutDown`], once that has been polled. It is `HostChanged` if a successor has
    /// taken over, and `HostLost` if this host was cut off for so long that one may have.
    pub fn shut_down_reason(&self) -> Option<Reason> {
        self.last_polled.shut_down_reason
    }

    /// Ends the tick that the game was in, and begins the next if one is due. Call it until it returns `None`.
    pub fn tick(&mut self) -> Option<Tick> {
        let mut raw = zeroed();
        let due = call!(self.netcode_session_tick(&mut raw)) != 0;
        due.then_some(Tick {
            number: raw.number,
            seconds: raw.seconds,
            skipped: raw.skipped,
            replay: raw.replay != 0,
            rolled_back_to: (raw.rolled_back_to != 0).then_some(raw.rolled_back_to),
            corrected: raw.corrected as usize,
        })
    }

    /// Encodes, encrypts and sends for every peer. A client must call it too.
    pub fn send(&mut self) {
        call!(self.netcode_session_send())
    }

    /// Resets a server's world, while its connections stay up.
    pub fn change_level(&mut self, name: &str) -> Result<()> {
        check(call!(self.netcode_session_change_level(c_text(name)?.as_ptr())))
    }

    /// Returns the number of the present level, from 1. A client that is not admitted has 0.
    pub fn level(&self) -> u64 {
        call!(self.netcode_session_level())
    }

    /// Tells the server that this peer's player has loaded the level of an [`Event::LevelStarted`].
    pub fn ready(&mut self, level: u64) -> Result<()> {
        check(call!(self.netcode_session_ready(level)))
    }

    /// Do not keep the answer: a client that takes over as the host becomes a listen server.
    pub fn mode(&self) -> Mode {
        Mode::from_raw(call!(self.netcode_session_mode()))
    }

    /// Returns whether this peer runs the world now.
    pub fn is_server(&self) -> bool {
        !matches!(self.mode(), Mode::Client | Mode::Playback)
    }

    /// Returns the port that the first address was bound to, or 0.
    pub fn port(&self) -> u16 {
        call!(self.netcode_session_port())
    }

    pub fn as_raw(&self) -> *mut sys::netcode_session_t {
        self.raw.as_ptr()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        call!(self.netcode_session_destroy())
    }
}
