//! The names of things in a session.

use std::ffi::c_int;

use crate::convert::{index, int};
use crate::{Record, sys};

/// A record, on every peer. It is also a schema's `ref`, in which [`NONE`](Self::NONE) is no record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct RecordId(pub u64);

impl RecordId {
    pub const NONE: Self = Self(0);

    /// Returns whether it is of a type, whether or not the record exists.
    pub fn is<T: Record>(self) -> bool {
        self.record_type() == index(T::INDEX)
    }

    /// Returns the index of its type in the schema, whether or not the record exists.
    pub fn record_type(self) -> Option<usize> {
        // SAFETY: it takes no pointers.
        index(unsafe { sys::netcode_record_type(self.0) })
    }

    pub(super) fn unless_none(id: u64) -> Option<Self> {
        (id != 0).then_some(Self(id))
    }
}

/// Matches an answer with what was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RequestId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StreamId(pub u64);

/// An owner, a sender, or the other end of a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Peer {
    Server,
    /// The player in a slot.
    Client(usize),
}

impl Peer {
    pub(super) fn from_raw(raw: c_int) -> Self {
        index(raw).map_or(Self::Server, Self::Client)
    }

    pub(super) fn to_raw(self) -> c_int {
        To::from(self).to_raw()
    }
}

/// Who a message is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum To {
    Server,
    Client(usize),
    /// Every player, including a local one.
    All,
    AllBut(usize),
}

impl From<Peer> for To {
    fn from(peer: Peer) -> Self {
        match peer {
            Peer::Server => Self::Server,
            Peer::Client(index) => Self::Client(index),
        }
    }
}

impl To {
    pub(super) fn to_raw(self) -> c_int {
        match self {
            Self::Server => sys::NETCODE_TO_SERVER,
            Self::Client(index) => int(index),
            Self::All => sys::NETCODE_TO_ALL,
            // SAFETY: it takes no pointers.
            Self::AllBut(index) => unsafe { sys::netcode_to_all_but(int(index)) },
        }
    }
}
