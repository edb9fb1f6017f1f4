//! Game networking: a safe wrapper of libnetcode, whose C headers are the full reference.
//!
//! - A [`Session`] replicates the world that a [`Schema`] describes. `netcode gen --lang rust` writes its types.
//! - A [`Client`] and a [`Server`] are the level below: connect tokens, and encrypted packets.
//!
//! Each of the three can move to another thread, but cannot be shared with one. Times are in seconds.
//!
//! ```
//! use netcode::{Config, Event, Schema, Session};
//!
//! let schema = Schema::new("{name: solo, tick_rate: 60}")?;
//! let mut session = Session::new(&schema, &Config::default(), netcode::time())?;
//!
//! session.receive(netcode::time());
//! while let Some(event) = session.poll() {
//!     if let Event::LevelStarted { level, .. } = event {
//!         session.ready(level)?;
//!     }
//! }
//! while let Some(tick) = session.tick() {
//!     println!("tick {}", tick.number);
//! }
//! session.send();
//! # Ok::<(), netcode::Error>(())
//! ```

#[macro_use]
mod convert;

mod codec;
mod connection;
mod error;
mod field;
mod library;
mod reflection;
mod schema;
mod session;
mod simulator;
mod token;

pub use codec::Codec;
pub use connection::*;
pub use error::{Error, ErrorKind, Result};
pub use field::{Bool, List, Text};
pub use library::*;
/// The C API, for use with each object's `as_raw`.
pub use netcode_sys as sys;
pub use reflection::{Kind, StructInfo, StructKind, TransformPart, Value, ValueInfo};
pub use schema::*;
pub use session::*;
pub use simulator::{Conditions, Simulator};
pub use token::*;
