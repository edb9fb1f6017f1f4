//! A session's config, with its checks for hazards and its memory estimate.

use std::net::SocketAddr;

use crate::convert::{c_address, int, or_null, zeroed};
use crate::error::{check, check_count};
use crate::{Key, Result, Schema, Simulator, Text, Wire, sys};

codes! {
    /// Who plays, and who listens.
    Mode {
        /// One local player, and no network.
        Standalone = NETCODE_SESSION_STANDALONE,
        DedicatedServer = NETCODE_SESSION_DEDICATED_SERVER,
        /// Remote players, and a local one who starts in slot 0.
        ListenServer = NETCODE_SESSION_LISTEN_SERVER,
        Client = NETCODE_SESSION_CLIENT,
        /// Plays a recording, and has no network.
        Playback = NETCODE_SESSION_PLAYBACK,
    }
}

codes! {
    /// What decides how much of the budget a path can carry.
    Congestion {
        Adaptive = NETCODE_CONGESTION_ADAPTIVE,
        Fixed = NETCODE_CONGESTION_FIXED,
    }
}

codes! {
    /// How a client uses `address` and `address2`, which must be of one family.
    Multipath {
        Off = NETCODE_MULTIPATH_OFF,
        /// The second path is used while the first does not work.
        Failover = NETCODE_MULTIPATH_FAILOVER,
        /// Also, inputs and reliable messages of a priority above 0 go on both.
        Duplicate = NETCODE_MULTIPATH_DUPLICATE,
    }
}

/// An estimate of the maximum memory that a session needs, in bytes.
pub type Memory = sys::netcode_memory_t;

/// The default is a standalone game. Times are in seconds, and `netcode_session_config_t` has each field's limits.
#[derive(Clone)]
pub struct Config<'a> {
    pub mode: Mode,
    /// On a server, the address that its tokens contain. On a client, the address to bind, or any.
    pub address: Option<SocketAddr>,
    /// A second address, to use IPv4 and IPv6 at once.
    pub address2: Option<SocketAddr>,
    /// Takes the place of sockets.
    pub simulator: Option<&'a Simulator>,
    /// The number by which clients reach a server on the application's transport, such as its Steam id.
    pub host_handle: u64,
    /// Turns on [`feed`](crate::Session::feed) and [`drain`](crate::Session::drain).
    pub host_transport: bool,
    /// Also plays over ICE links, which begin with [`ice_offer`](crate::Session::ice_offer).
    pub ice: bool,
    pub congestion: Congestion,
    /// The `sys::NETCODE_EXTENSION_` bits that the session neither offers nor agrees to.
    pub disabled_extensions: i32,
    pub multipath: Multipath,
    /// The budget: the maximum rate of sending to each peer, counting every header.
    pub send_bytes_per_second: usize,
    pub max_clients: usize,
    pub protocol_id: u64,
    pub private_key: Key,
    /// The key for the tokens of read-only observers, such as `netcode inspect`. All zeros admits none.
    pub observer_key: Key,
    /// The `expire_seconds` of the backend's tokens.
    pub max_connect_token_lifetime: i32,
    pub accept_only: Wire,
    pub local_client_id: u64,
    /// Above 0, the server holds each joining client for up to this long, until the game answers its `JoinRequested`.
    pub admission_timeout: f32,
    /// Lets anyone join under any id. It is for development only.
    pub allow_insecure_joins: bool,
    /// How long a connection from an invitation or an insecure join lasts without a packet. 0 means 10.
    pub timeout: f32,
    /// How long a client may read nothing from a full queue. 0 means 1.
    pub stall_timeout: f32,
    /// The ticks between an input and its effect.
    pub input_delay: usize,
    /// Limits how far a client rolls back after a misprediction. Keep it above the round trip. 0 means 0.5.
    pub max_rollback: f32,
    /// How long a correction takes to fade from the drawn state. 0 means 0.2.
    pub correction_time: f32,
    /// How long a moving record is drawn onwards while its updates are late. 0 means 0.1.
    pub max_extrapolation: f32,
    /// The maximum view delay that lag compensation allows a player. 0 means 0.5.
    pub max_rewind: f32,
    /// Has each client check a hash of all that it holds, at each tick.
    pub check_hashes: bool,
    /// Sends a client no records of a level until it is [`ready`](crate::Session::ready).
    pub wait_for_ready: bool,
    /// How long a server keeps the slot, records, roles and rooms of a player who may rejoin.
    pub rejoin_grace: f32,
    /// A client's own number for its version of the game.
    pub build: u64,
    /// Makes creation fail on any of the [`hazards`](Self::hazards).
    pub production: bool,
    /// How many threads share a server's sending. 0 means 1.
    pub threads: usize,
    /// How long a host that has a successor may be silent before its clients look for a new one. 0 means 2.5.
    pub host_timeout: f32,
    /// How long those clients then try each successor. 0 means 3.
    pub successor_timeout: f32,
    /// How much of the past a server keeps for [`clip`](crate::Session::clip).
    pub clip_history: f32,
}

fn defaults() -> sys::netcode_session_config_t {
    let mut raw = zeroed();
    // SAFETY: the size is the struct's own.
    unsafe { sys::netcode_session_config_init(&mut raw, size_of::<sys::netcode_session_config_t>()) };
    raw
}

/// Converts each field but the addresses and the simulator in both directions, by the rule of its group.
macro_rules! conversions {
    (same: $($same:ident)*; flags: $($flag:ident)*; counts: $($count:ident)*; codes: $($code:ident)*;) => {
        impl Default for Config<'_> {
            fn default() -> Self {
                let raw = defaults();
                Self {
                    address: None,
                    address2: None,
                    simulator: None,
                    mode: Mode::from_raw(raw.mode),
                    congestion: Congestion::from_raw(raw.congestion),
                    multipath: Multipath::from_raw(raw.multipath),
                    accept_only: Wire::from_raw(raw.accept_only),
                    $($same: raw.$same,)*
                    $($flag: raw.$flag != 0,)*
                    $($count: raw.$count as usize,)*
                }
            }
        }

        impl Config<'_> {
            /// Lends the C struct, whose strings last only as long as the call.
            pub(super) fn with_raw<T>(&self, call: impl FnOnce(&sys::netcode_session_config_t) -> T) -> T {
                let (address, address2) = (self.address.map(c_address), self.address2.map(c_address));
                let mut raw = defaults();
                (raw.address, raw.address2) = (or_null(&address), or_null(&address2));
                raw.network_simulator = Simulator::or_null(self.simulator);
                $(raw.$same = self.$same;)*
                $(raw.$flag = self.$flag.into();)*
                $(raw.$count = int(self.$count);)*
                $(raw.$code = self.$code as i32;)*
                call(&raw)
            }
        }
    };
}

conversions! {
    same: host_handle protocol_id private_key max_connect_token_lifetime local_client_id admission_timeout timeout
        stall_timeout max_rollback correction_time max_extrapolation max_rewind rejoin_grace build observer_key
        disabled_extensions host_timeout successor_timeout clip_history;
    flags: host_transport ice allow_insecure_joins check_hashes wait_for_ready production;
    counts: send_bytes_per_second max_clients input_delay threads;
    codes: mode congestion multipath accept_only;
}

impl Config<'_> {
    /// Describes each thing about the config that is unsafe in a game that has shipped.
    pub fn hazards(&self) -> Result<Vec<String>> {
        let mut text = Text::<4095>::default();
        let (buffer, room) = ((&raw mut text).cast(), size_of_val(&text));
        // SAFETY: the buffer has so much room, and any bytes are a text.
        check_count(self.with_raw(|config| unsafe { sys::netcode_session_config_hazards(config, buffer, room) }))?;
        Ok(text.lines().map(String::from).collect())
    }

    /// Works out what a session would need.
    pub fn memory(&self, schema: &Schema) -> Result<Memory> {
        let mut memory = zeroed();
        // SAFETY: the schema is live.
        self.with_raw(|raw| check(unsafe { sys::netcode_session_config_memory(schema.as_raw(), raw, &mut memory) }))?;
        Ok(memory)
    }
}
