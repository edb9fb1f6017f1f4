//! libnetcode in Bevy. `netcode gen --lang bevy` turns a schema into components and a plugin.
//!
//! - Each record is an entity, and its row is a component. Spawning and despawning create and destroy records.
//! - Systems in [`NetcodeTick`] run for each tick, on the server and on clients, and again in each rollback.
//! - [`Drawn`] and `Transform` have the interpolated state, and `ChildOf` follows attachment.
//! - Each of the session's [`events`] is triggered for observers.
//! - The [`Netcode`] system parameter is the [`netcode::Session`], for everything else.
//!
//! `docs/bevy.md` in the repository is the guide.

mod drawing;
pub mod events;
mod frame;
mod mirror;
mod plugin;
mod polling;
mod records;
mod session;
mod spawning;
mod stall;

pub use frame::{CurrentTick, NetcodeInput, NetcodeSystems, NetcodeTick, in_rollback};
pub use plugin::{ClientPlugin, Join, SchemaPlugin, ServerPlugin};
pub use records::{Drawn, Frozen, Mine, Owner, Placement, Present, Record, Records, Row, Simulated};
pub use session::{GameSchema, Netcode, NetcodeCommandsExt, NetcodeWorldExt, SessionState, is_server};
pub use spawning::AttachmentExt;
pub use stall::MaxStall;

/// What most games use, from this crate and from `netcode`.
pub mod prelude {
    pub use netcode::{Config, Mode, Peer, RecordId, SendOptions, To};

    pub use crate::events::*;
    pub use crate::{
        AttachmentExt, ClientPlugin, CurrentTick, Drawn, Frozen, Join, Mine, Netcode, NetcodeCommandsExt, NetcodeInput,
        NetcodeSystems, NetcodeTick, NetcodeWorldExt, Owner, Present, Record, Records, ServerPlugin, SessionState,
        Simulated, in_rollback, is_server,
    };
}
