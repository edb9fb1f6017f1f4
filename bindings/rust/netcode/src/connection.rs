//! The level of `netcode.h`: connections, and packets that may be lost or reordered.

mod client;
mod hooks;
mod server;

use std::ffi::c_int;
use std::fmt;
use std::ops::Deref;
use std::ptr::NonNull;

pub use client::{Client, ClientConfig, ClientState};
pub use hooks::{Loopback, Transport};
pub use server::{DisconnectReason, Server, ServerConfig, ServerEvent};

use crate::{Error, Result, sys};

pub const MAX_PACKET_SIZE: usize = sys::NETCODE_MAX_PACKET_SIZE as usize;

codes! {
    /// Why a datagram was dropped, or a connection refused.
    Refusal {
        Malformed = NETCODE_REFUSED_MALFORMED,
        UnknownSender = NETCODE_REFUSED_UNKNOWN_SENDER,
        Unexpected = NETCODE_REFUSED_UNEXPECTED,
        Replay = NETCODE_REFUSED_REPLAY,
        Forgery = NETCODE_REFUSED_FORGERY,
        Version = NETCODE_REFUSED_VERSION,
        ProtocolId = NETCODE_REFUSED_PROTOCOL_ID,
        Expired = NETCODE_REFUSED_EXPIRED,
        BeforeStart = NETCODE_REFUSED_BEFORE_START,
        WrongKey = NETCODE_REFUSED_WRONG_KEY,
        BadToken = NETCODE_REFUSED_BAD_TOKEN,
        WrongAddress = NETCODE_REFUSED_WRONG_ADDRESS,
        AddressConnected = NETCODE_REFUSED_ADDRESS_CONNECTED,
        ClientConnected = NETCODE_REFUSED_CLIENT_CONNECTED,
        AlreadyUsed = NETCODE_REFUSED_ALREADY_USED,
        HistoryFull = NETCODE_REFUSED_HISTORY_FULL,
        HandshakesFull = NETCODE_REFUSED_HANDSHAKES_FULL,
        Challenge = NETCODE_REFUSED_CHALLENGE,
        ServerFull = NETCODE_REFUSED_SERVER_FULL,
        TooFast = NETCODE_REFUSED_TOO_FAST,
        NotLocal = NETCODE_REFUSED_NOT_LOCAL,
        Flood = NETCODE_REFUSED_FLOOD,
    }
}

/// The bytes of a received packet. It cannot outlive the client or server that gave it:
///
/// ```compile_fail,E0505
/// fn keep(client: netcode::Client) -> usize {
///     let packet = client.packets().next().unwrap();
///     drop(client);
///     packet.len()
/// }
/// ```
pub struct Packet<'a> {
    data: NonNull<[u8]>,
    sequence: u64,
    source: Source<'a>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Client(&'a Client),
    Server(&'a Server, c_int),
}

impl<'a> Packet<'a> {
    pub fn sequence(&self) -> u64 {
        self.sequence
    }

    fn receive(source: Source<'a>) -> Option<Self> {
        let (mut bytes, mut sequence) = (0, 0);
        // SAFETY: the handle is live.
        let data = NonNull::new(unsafe {
            match source {
                Source::Client(client) => {
                    sys::netcode_client_receive_packet(client.as_raw(), &mut bytes, &mut sequence)
                }
                Source::Server(server, index) => {
                    sys::netcode_server_receive_packet(server.as_raw(), index, &mut bytes, &mut sequence)
                }
            }
        })?;
        Some(Self { data: NonNull::slice_from_raw_parts(data, bytes as usize), sequence, source })
    }
}

impl Deref for Packet<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: the bytes are ours until they are freed.
        unsafe { self.data.as_ref() }
    }
}

impl fmt::Debug for Packet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Packet").field("sequence", &self.sequence).field("bytes", &&**self).finish()
    }
}

impl Drop for Packet<'_> {
    fn drop(&mut self) {
        let data = self.data.as_ptr().cast();
        // SAFETY: it goes back once, to the live object that gave it.
        unsafe {
            match self.source {
                Source::Client(client) => sys::netcode_client_free_packet(client.as_raw(), data),
                Source::Server(server, _) => sys::netcode_server_free_packet(server.as_raw(), data),
            }
        }
    }
}

/// C would call the assert hook, and tell the caller nothing.
fn packet_size(packet: &[u8]) -> Result<c_int> {
    match packet.len() {
        size @ 1..=MAX_PACKET_SIZE => Ok(size as c_int),
        size => Err(Error::invalid(format!("a packet has 1 to {MAX_PACKET_SIZE} bytes, not {size}"))),
    }
}
