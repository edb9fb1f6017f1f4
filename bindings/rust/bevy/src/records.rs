//! The components of a record's entity.

use bevy::ecs::component::Mutable;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use netcode::{Peer, RecordId};

/// A record type's row, as a component. Generated code implements it.
///
/// An entity has the component while this peer holds the record. A change to it is a write to the row.
pub trait Row: netcode::Record + Component<Mutability = Mutable> + PartialEq {
    /// A type with a `transform` in the schema has one.
    const PLACEMENT: Option<Placement> = None;

    /// Returns the field that is the transform's `parent`, if there is one.
    fn parent_field(&mut self) -> Option<&mut RecordId> {
        None
    }
}

/// Which parts of `Transform` a record type sets, besides x and y. The rest are the game's, as the scale always is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub has_z: bool,
    pub has_rotation: bool,
}

/// Marks the entity of a record. The entity lasts for as long as this peer holds the record or draws it.
#[derive(Component, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct Record(pub(crate) RecordId);

impl Record {
    /// Returns the id, which is the same on every peer. A provisional record's changes when the server confirms it.
    pub fn id(&self) -> RecordId {
        self.0
    }
}

/// A record's row as it is to be drawn in this frame. An entity has it only while it is to be shown.
#[derive(Component, Debug, Deref, PartialEq)]
pub struct Drawn<T: Row>(pub(crate) T);

/// Who owns a record. Spawn it together with the row or, on a server, insert it later to give the record away.
#[derive(Component, Clone, Copy, Debug, Deref, PartialEq, Eq)]
#[component(immutable)]
pub struct Owner(pub Peer);

impl Default for Owner {
    fn default() -> Self {
        Self(Peer::Server)
    }
}

/// Marks a record that this peer's own player owns.
#[derive(Component, Debug, Default)]
pub struct Mine;

/// Marks a record that this peer is to step in [`NetcodeTick`](crate::NetcodeTick): on a server each record, and on a
/// client those that it predicts.
#[derive(Component, Debug, Default)]
pub struct Simulated;

/// Marks a record that has left this client's scope, and is not kept up to date.
#[derive(Component, Debug, Default)]
pub struct Frozen;

/// The optional groups that a record has. A server changes them with [`netcode::Session::set_present`].
#[derive(Component, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct Present(pub(crate) u32);

impl Present {
    /// Takes one of the row's `OPTIONAL_` constants.
    pub fn has(&self, optional: usize) -> bool {
        optional < u32::BITS as usize && self.0 >> optional & 1 != 0
    }
}

/// Finds the entity of a record, such as the one that a `ref` field names.
#[derive(Resource, Debug, Default)]
pub struct Records {
    pub(crate) entities: HashMap<RecordId, Entity>,
    /// Records whose entities have been despawned. They get no new one for the ticks in which they are still drawn.
    pub(crate) despawned: HashSet<RecordId>,
}

impl Records {
    pub fn entity(&self, id: RecordId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }
}
