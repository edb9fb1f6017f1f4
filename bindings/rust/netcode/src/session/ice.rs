//! Links between a client and a host through their routers. The game carries two texts through its own lobby:
//!
//! 1. The client calls `ice_offer`, gets the offer from `poll_ice`, and sends it to the host.
//! 2. The host passes the offer to `ice_answer`, polls the answer, and sends that back with an invitation.
//! 3. The client passes the answer to `ice_accept`. Once the link is open, it connects with the invitation.

use crate::convert::{array_text, c_text, zeroed};
use crate::error::{check, check_id};
use crate::{Result, Session, sys};

/// The settings of one link. The default finds only routes that need no STUN or TURN server.
#[derive(Clone, Copy, Default)]
pub struct IceConfig<'a> {
    /// The seconds to wait at each stage. 0 means 30.
    pub timeout: f32,
    /// Up to four URLs, such as `stun:example.com`. No other server is contacted.
    pub servers: &'a [&'a str],
    /// The credentials for the TURN servers.
    pub username: &'a str,
    pub password: &'a str,
    /// Uses only a TURN relay, which hides this machine's addresses from the peer.
    pub relay_only: bool,
    /// For tests: uses only this machine's loopback addresses.
    pub loopback: bool,
}

impl IceConfig<'_> {
    /// Lends the C struct, whose strings last only as long as the call that starts a link.
    fn start(&self, call: impl FnOnce(&sys::netcode_ice_config_t) -> u64) -> Result<IceLink> {
        let servers = c_text(self.servers.join(" "))?;
        let (username, password) = (c_text(self.username)?, c_text(self.password)?);
        let raw = sys::netcode_ice_config_t {
            size: size_of::<sys::netcode_ice_config_t>() as u32,
            timeout: self.timeout,
            servers: servers.as_ptr(),
            username: username.as_ptr(),
            password: password.as_ptr(),
            relay_only: self.relay_only.into(),
            loopback: self.loopback.into(),
        };
        check_id(call(&raw)).map(IceLink)
    }
}

/// One link. On a host, its number is also the client's `host_handle`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IceLink(pub u64);

codes! {
    /// Why a link has gone.
    IceFailure {
        None = NETCODE_ICE_FAILURE_NONE,
        /// No network is up, or a `relay_only` link got no relay.
        NoAddress = NETCODE_ICE_FAILURE_NO_ADDRESS,
        NoAnswer = NETCODE_ICE_FAILURE_NO_ANSWER,
        NoRoute = NETCODE_ICE_FAILURE_NO_ROUTE,
        /// The link was open, and the peer stopped answering.
        Lost = NETCODE_ICE_FAILURE_LOST,
    }
}

/// A change in the state of a link. Each link reports `Text` and then `Open`, and may fail at any point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IceEvent {
    /// The offer or the answer. It contains the link's password, so send it only to the peer.
    Text {
        link: IceLink,
        text: String,
    },
    /// A relayed link goes through either side's TURN server.
    Open {
        link: IceLink,
        relayed: bool,
    },
    Failed {
        link: IceLink,
        failure: IceFailure,
        text: String,
    },
    /// This client can follow one of its host's successors.
    SuccessorLinked {
        client_id: u64,
    },
    /// It cannot, and the library tries again.
    SuccessorUnreachable {
        client_id: u64,
        text: String,
    },
}

impl IceEvent {
    /// Gives `None` for a type that a later library has added.
    fn from_raw(raw: &sys::netcode_ice_event_t) -> Option<Self> {
        let (link, client_id, text) = (IceLink(raw.link), raw.client_id, array_text(&raw.text));
        Some(match raw.type_ {
            sys::NETCODE_ICE_EVENT_TEXT => Self::Text { link, text },
            sys::NETCODE_ICE_EVENT_DIRECT => Self::Open { link, relayed: false },
            sys::NETCODE_ICE_EVENT_RELAYED => Self::Open { link, relayed: true },
            sys::NETCODE_ICE_EVENT_FAILED => Self::Failed { link, failure: IceFailure::from_raw(raw.failure), text },
            sys::NETCODE_ICE_EVENT_SUCCESSOR_LINKED => Self::SuccessorLinked { client_id },
            sys::NETCODE_ICE_EVENT_SUCCESSOR_UNREACHABLE => Self::SuccessorUnreachable { client_id, text },
            _ => return None,
        })
    }
}

impl Session {
    /// On a client whose config sets `ice`: starts a link to a host, replacing any earlier link.
    pub fn ice_offer(&mut self, config: &IceConfig<'_>) -> Result<IceLink> {
        config.start(|config| call!(self.netcode_ice_offer(config)))
    }

    /// On a server whose config sets `ice`: starts a link to the client that made an offer.
    pub fn ice_answer(&mut self, offer: &str, config: &IceConfig<'_>) -> Result<IceLink> {
        let offer = c_text(offer)?;
        config.start(|config| call!(self.netcode_ice_answer(offer.as_ptr(), config)))
    }

    /// On a client: takes the host's answer to the last offer. After a bad answer, the link waits for another.
    pub fn ice_accept(&mut self, answer: &str) -> Result<()> {
        check(call!(self.netcode_ice_accept(c_text(answer)?.as_ptr())))
    }

    /// Takes the next event of any link. Call it in a loop, in each frame.
    pub fn poll_ice(&mut self) -> Option<IceEvent> {
        let mut raw = zeroed();
        while self.ice && call!(self.netcode_ice_poll(&mut raw)) != 0 {
            if let Some(event) = IceEvent::from_raw(&raw) {
                return Some(event);
            }
        }
        None
    }

    /// Closes a link once its queued datagrams have been sent. The peer is not told.
    pub fn ice_close(&mut self, link: IceLink) -> Result<()> {
        check(call!(self.netcode_ice_close(link.0)))
    }
}
