//! Turns the game's spawns, despawns and attachments into calls to the session.

use bevy::ecs::relationship::RelationshipTarget;
use bevy::prelude::*;
use netcode::{Peer, RecordId};

use crate::mirror::{self, Mirror};
use crate::plugin::Types;
use crate::session::{report, session};
use crate::{Netcode, NetcodeWorldExt, Owner, Record, Records, Row};

/// The records that the running tick of a rollback has created again.
#[derive(Resource, Default)]
struct Respawned(Vec<Respawn>);

struct Respawn {
    id: RecordId,
    original: Entity,
    duplicate: Entity,
    /// Despawns the duplicate, without destroying the record.
    discard: fn(&mut World, Entity),
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Respawned>().add_observer(forget_on_remove).add_observer(spare_attached_records);
}

pub(crate) fn create_on_add<T: Row>(add: On<Add, T>, mirrored: Query<(), With<Mirror<T>>>, mut commands: Commands) {
    let entity = add.entity;
    if !mirrored.contains(entity) {
        commands.queue(move |world: &mut World| create::<T>(world, entity));
    }
}

/// Creates the record of an entity that the game has spawned. If that is refused, the entity is despawned.
fn create<T: Row>(world: &mut World, entity: Entity) {
    let Some(mut row) = world.get::<T>(entity).copied() else { return };
    if world.get::<Record>(entity).is_some() {
        error!("{entity} is a record already, and cannot also be a {}", std::any::type_name::<T>());
        world.entity_mut(entity).remove::<T>();
        return;
    }
    let owner = world.get::<Owner>(entity).map_or(Peer::Server, |owner| owner.0);
    if let Some(field) = row.parent_field()
        && let Some(parent) = world.get::<ChildOf>(entity).and_then(|it| world.get::<Record>(it.parent()))
    {
        *field = parent.id();
    }
    let Some(session) = session(world) else {
        warn!("{entity} is not replicated: its {} was spawned with no session", std::any::type_name::<T>());
        return;
    };
    let id = match session.create::<T>(owner) {
        Ok((id, in_table)) => {
            *in_table = row;
            id
        }
        Err(error) => {
            world.despawn(entity);
            return report(world, Err(error));
        }
    };
    if let Some(original) = world.resource_mut::<Records>().entities.insert(id, entity) {
        world.resource_mut::<Respawned>().0.push(Respawn { id, original, duplicate: entity, discard: discard::<T> });
    }
    world.entity_mut(entity).insert((Record(id), Mirror::<T>(None)));
    mirror::refresh::<T>(world, id);
}

/// Gives each record that a rollback has created again back to its original entity, which has whatever the game has
/// added to it since. It waits for the end of the tick, so that the step can go on using the entity that it spawned.
pub(crate) fn merge_respawned(world: &mut World) {
    while let Some(Respawn { id, original, duplicate, discard }) = world.resource_mut::<Respawned>().0.pop() {
        if world.get::<Record>(original).is_some()
            && world.resource::<Records>().entity(id) == Some(duplicate)
            && let Some(record_type) = world.resource::<Types>().of(id)
        {
            world.resource_mut::<Records>().entities.insert(id, original);
            discard(world, duplicate);
            (record_type.refresh)(world, id);
        }
    }
}

fn discard<T: Row>(world: &mut World, entity: Entity) {
    world.entity_mut(entity).insert(Mirror::<T>(None));
    world.despawn(entity);
}

/// Moves a provisional record's entity to the id that the server has given it.
pub(crate) fn confirm(world: &mut World, provisional: RecordId, id: RecordId) {
    let mut records = world.resource_mut::<Records>();
    if records.entity(id).is_none()
        && let Some(entity) = records.entities.remove(&provisional)
    {
        records.entities.insert(id, entity);
        world.entity_mut(entity).insert(Record(id));
    }
}

/// If the destruction is refused, the next pull gives the record its row, or an entity, again.
pub(crate) fn destroy_on_remove<T: Row>(
    remove: On<Remove, T>,
    mut netcode: Netcode,
    mut commands: Commands,
    mut entities: Query<(&Record, &T, &mut Mirror<T>)>,
    attached: Query<&ChildOf, With<Record>>,
) {
    let Ok((&Record(id), row, mut mirror)) = entities.get_mut(remove.entity) else { return };
    let Some(mut agreed) = mirror.0.take() else { return };
    mirror::write_row(&mut netcode, id, row, &mut agreed); // clients get the last state
    let has_children = T::PLACEMENT.is_some() && attached.iter().any(|child| child.parent() == remove.entity);
    commands.queue(move |world: &mut World| {
        // Only the destruction of a parent changes other rows.
        let destroy = |session: &mut netcode::Session| session.get::<T>(id).copied().map(|_| session.destroy(id));
        let result = if has_children { world.with_session(destroy) } else { session(world).map(destroy) };
        report(world, result.flatten().unwrap_or(Ok(())));
    });
}

fn forget_on_remove(remove: On<Remove, Record>, entities: Query<&Record>, mut records: ResMut<Records>) {
    if let Ok(&Record(id)) = entities.get(remove.entity)
        && records.entity(id) == Some(remove.entity)
    {
        records.entities.remove(&id);
        records.despawned.insert(id);
    }
}

/// Stops Bevy from despawning the records that are attached to one, since `on_parent_destroyed` decides their fate.
fn spare_attached_records(
    despawn: On<Despawn, Record>,
    mut parents: Query<&mut Children>,
    records: Query<(), With<Record>>,
    mut commands: Commands,
) {
    let Ok(mut children) = parents.get_mut(despawn.entity) else { return };
    for child in children.collection_mut_risky().extract_if(.., |child| records.contains(*child)) {
        commands.entity(child).queue_silenced(|mut child: EntityWorldMut| {
            child.remove_parent_in_place();
        });
    }
}

/// Attachment that keeps a record where it is in the world, by rewriting its row. Inserting or removing `ChildOf`
/// changes only the parent field. A failure triggers [`CommandFailed`](crate::events::CommandFailed).
pub trait AttachmentExt {
    fn attach_to(&mut self, parent: Entity) -> &mut Self;
    fn detach(&mut self) -> &mut Self;
}

impl AttachmentExt for EntityCommands<'_> {
    fn attach_to(&mut self, parent: Entity) -> &mut Self {
        let child = self.id();
        self.commands().queue(move |world: &mut World| set_parent(world, child, Some(parent)));
        self
    }

    fn detach(&mut self) -> &mut Self {
        let child = self.id();
        self.commands().queue(move |world: &mut World| set_parent(world, child, None));
        self
    }
}

fn set_parent(world: &mut World, child: Entity, parent: Option<Entity>) {
    let id_of = |entity| world.get::<Record>(entity).map(Record::id).ok_or(entity);
    match id_of(child).and_then(|child| Ok((child, parent.map(id_of).transpose()?))) {
        Ok((child, parent)) => {
            let result = world.with_session(|session| session.set_parent(child, parent));
            report(world, result.unwrap_or(Ok(())));
        }
        Err(entity) => warn!("the parent of {child} is unchanged, because {entity} is not a record"),
    }
}
