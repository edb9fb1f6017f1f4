//! The players who can take over as the host.

use crate::convert::{c_text, int, or_null};
use crate::error::{check, check_count};
use crate::{Result, Session};

codes! {
    /// How far a player is from being able to take over as the host.
    SuccessorStatus {
        None = NETCODE_SUCCESSOR_NONE,
        /// It lacks a whole copy of the world, or the players have yet to hear of it.
        Copying = NETCODE_SUCCESSOR_COPYING,
        Ready = NETCODE_SUCCESSOR_READY,
    }
}

impl Session {
    /// Lets a remote player take over as the host, after any that are already named. It is sent the whole world,
    /// private fields included. With no address, the other players look for it where this host sees it.
    pub fn add_successor(&mut self, client_index: usize, address: Option<&str>) -> Result<()> {
        let address = address.map(c_text).transpose()?;
        check(call!(self.netcode_session_add_successor(int(client_index), or_null(&address))))
    }

    pub fn remove_successor(&mut self, client_index: usize) -> Result<()> {
        check(call!(self.netcode_session_remove_successor(int(client_index))))
    }

    pub fn successor(&self, client_index: usize) -> Result<SuccessorStatus> {
        let status = call!(self.netcode_session_successor(int(client_index)));
        check_count(status).and(Ok(SuccessorStatus::from_raw(status)))
    }
}
