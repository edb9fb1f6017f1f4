//! Keeps each record's components equal to its row. A *push* copies the game's changes to the session's tables, and a
//! *pull* copies the session's changes to the entities. Each finds them by comparing with the state that the two last
//! agreed on, so a push must come before any call that changes rows, and a pull after it.

use bevy::prelude::*;
use netcode::{Entry, Peer, RecordId, Session};

use crate::events::CommandFailed;
use crate::plugin::{Types, for_each_type};
use crate::session::session;
use crate::{Frozen, Mine, Netcode, Owner, Present, Record, Records, Row, SessionState, Simulated};

/// The state that an entity and its record last agreed on. There is none while this peer does not hold the record.
#[derive(Component)]
pub(crate) struct Mirror<T: Row>(pub Option<Agreed<T>>);

pub(crate) struct Agreed<T> {
    pub row: T,
    status: Status,
    /// The record whose entity is in `ChildOf`.
    parent: RecordId,
}

/// All that the components other than the row show.
#[derive(Clone, Copy, PartialEq)]
struct Status {
    owner: Peer,
    present: u32,
    is_mine: bool,
    is_simulated: bool,
    is_frozen: bool,
}

impl Status {
    fn of<R>(entry: &Entry<R>, local_player: Option<usize>) -> Self {
        Self {
            owner: entry.owner,
            present: entry.present,
            is_mine: local_player.map(Peer::Client) == Some(entry.owner),
            is_simulated: entry.simulated,
            is_frozen: entry.frozen,
        }
    }
}

fn parent_of<T: Row>(mut row: T) -> Option<RecordId> {
    row.parent_field().copied()
}

/// Runs a system that takes [`Netcode`], unless there is no session.
pub(crate) fn run<M>(world: &mut World, system: impl IntoSystem<(), (), M> + 'static) {
    if session(world).is_some() {
        world.run_system_cached(system).expect("the plugin's own systems can run whenever there is a session");
    }
}

pub(crate) fn push(world: &mut World) {
    for_each_type(world, |record_type, world| (record_type.push)(world));
}

pub(crate) fn pull(world: &mut World) {
    let Some(state) = session(world).map(|session| SessionState::of(session)) else { return };
    world.resource_mut::<SessionState>().set_if_neq(state);
    for_each_type(world, |record_type, world| (record_type.pull)(world));
}

pub(crate) fn push_type<T: Row>(world: &mut World) {
    run(world, write_rows::<T>);
}

pub(crate) fn pull_type<T: Row>(world: &mut World) {
    run(world, read_rows::<T>);
}

fn write_rows<T: Row>(
    mut netcode: Netcode,
    mut commands: Commands,
    records: Res<Records>,
    mut entities: Query<(&Record, &mut T, &Owner, Option<&ChildOf>, &mut Mirror<T>)>,
    parents: Query<&Record>,
) {
    for (&Record(id), mut row, &Owner(owner), child_of, mut mirror) in &mut entities {
        let Some(agreed) = &mut mirror.bypass_change_detection().0 else { continue };

        let parent = child_of.and_then(|it| parents.get(it.parent()).ok()).map_or(RecordId::NONE, Record::id);
        if parent != agreed.parent && parent_of(*row).is_some() {
            // A child loses `ChildOf` when its parent is despawned, and the schema says what then becomes of it.
            let is_orphan = parent == RecordId::NONE && records.entity(agreed.parent).is_none();
            if !is_orphan && let Some(field) = row.parent_field() {
                *field = parent;
            }
            agreed.parent = parent;
        }
        write_row(&mut netcode, id, &*row, agreed);
        if owner != agreed.status.owner {
            agreed.status.owner = owner; // so that the next pull puts a refused change right
            if let Err(error) = netcode.set_owner(id, owner) {
                commands.trigger(CommandFailed { error });
            }
            commands.queue(move |world: &mut World| refresh::<T>(world, id));
        }
    }
}

pub(crate) fn write_row<T: Row>(session: &mut Session, id: RecordId, row: &T, agreed: &mut Agreed<T>) {
    if *row != agreed.row
        && let Some(in_table) = session.get_mut::<T>(id)
    {
        *in_table = *row;
        agreed.row = *row;
    }
}

/// Copies each changed row in place, and leaves any other change to [`refresh`].
fn read_rows<T: Row>(
    netcode: Netcode,
    mut commands: Commands,
    records: Res<Records>,
    mut entities: Query<(&Record, &mut T, &mut Mirror<T>)>,
) {
    let local_player = netcode.client_index();
    let mut queue_refresh = |id| commands.queue(move |world: &mut World| refresh::<T>(world, id));
    let mut mirrored = 0;
    for (&Record(id), mut row, mut mirror) in &mut entities {
        let Some(agreed) = &mut mirror.bypass_change_detection().0 else { continue };
        let Some(entry) = netcode.entry::<T>(id) else {
            queue_refresh(id);
            continue;
        };
        mirrored += 1;
        if *entry.row != agreed.row {
            agreed.row = *entry.row;
            *row = *entry.row;
        }
        let has_new_parent = parent_of(agreed.row).is_some_and(|parent| parent != agreed.parent);
        if has_new_parent || Status::of(&entry, local_player) != agreed.status {
            queue_refresh(id);
        }
    }
    if mirrored < netcode.records::<T>().count() {
        let is_mirrored = |entity| entities.get(entity).is_ok_and(|(.., mirror)| mirror.0.is_some());
        let ids = netcode.records::<T>().map(|entry| entry.id);
        ids.filter(|&id| !records.entity(id).is_some_and(is_mirrored)).for_each(queue_refresh);
    }
}

/// Makes one record's entity match the session, spawning it if need be.
pub(crate) fn refresh<T: Row>(world: &mut World, id: RecordId) {
    let Some(session) = session(world) else { return };
    let held = session.entry::<T>(id).map(|entry| (*entry.row, Status::of(&entry, session.client_index())));
    let Some((row, status)) = held else {
        if let Some(entity) = world.resource::<Records>().entity(id) {
            world.commands().entity(entity).try_insert(Mirror::<T>(None)).try_remove::<(T, Simulated, Frozen)>();
        }
        return world.flush();
    };

    let entity = entity_for::<T>(world, id);
    let parent = parent_of(row).map_or(RecordId::NONE, |parent| follow_parent(world, entity, parent));
    // An observer may have changed the component since the last push, and that change has yet to reach the row.
    let agreed_row = world.get::<Mirror<T>>(entity).and_then(|mirror| Some(mirror.0.as_ref()?.row));
    let component = world.get::<T>(entity).copied().filter(|_| agreed_row == Some(row)).unwrap_or(row);

    // Commands, since an observer of any of these components may despawn the entity. The row goes last, so that its
    // observers find the rest.
    let mut commands = world.commands();
    let mut entity = commands.entity(entity);
    mark::<Mine>(&mut entity, status.is_mine);
    mark::<Simulated>(&mut entity, status.is_simulated);
    mark::<Frozen>(&mut entity, status.is_frozen);
    entity.try_insert((
        Mirror(Some(Agreed { row, status, parent })),
        Owner(status.owner),
        Present(status.present),
        component,
    ));
    world.flush();
}

/// Returns a record's entity, or a new one that has no row yet.
pub(crate) fn entity_for<T: Row>(world: &mut World, id: RecordId) -> Entity {
    if let Some(entity) = world.resource::<Records>().entity(id) {
        return entity;
    }
    let entity = world.spawn(Mirror::<T>(None)).id();
    world.resource_mut::<Records>().entities.insert(id, entity);
    world.entity_mut(entity).insert(Record(id));
    entity
}

fn mark<M: Component + Default>(entity: &mut EntityCommands<'_>, is_marked: bool) {
    if is_marked {
        entity.try_insert_if_new(M::default());
    } else {
        entity.try_remove::<M>();
    }
}

/// Makes `ChildOf` follow a row's parent field, and returns the record that it then names. A parent that is not a
/// record, such as the root of a scene, is the game's own, and stays until the record is attached.
fn follow_parent(world: &mut World, child: Entity, parent: RecordId) -> RecordId {
    if world.resource::<Records>().entity(parent).is_none()
        && let Some(parent_type) = world.resource::<Types>().of(parent)
    {
        (parent_type.refresh)(world, parent);
    }
    let wanted = world.resource::<Records>().entity(parent).filter(|&entity| entity != child);
    let current = world.get::<ChildOf>(child).map(ChildOf::parent).filter(|&it| world.get::<Record>(it).is_some());
    if wanted != current {
        let mut commands = world.commands();
        match wanted {
            Some(entity) => commands.entity(child).try_insert(ChildOf(entity)),
            None => commands.entity(child).try_remove::<ChildOf>(),
        };
    }
    wanted.map_or(RecordId::NONE, |_| parent)
}
