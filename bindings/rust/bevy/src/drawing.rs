//! Copies the session's drawn state to [`Drawn`] and `Transform`, and despawns the records that are done with.

use bevy::math::{DQuat, DVec3};
use bevy::prelude::*;
use netcode::{RecordId, sys};

use crate::mirror::{self, Mirror};
use crate::plugin::for_each_type;
use crate::session::session;
use crate::{Drawn, Netcode, Owner, Placement, Record, Records, Row};

const MAX_DEPTH: usize = sys::NETCODE_MAX_ATTACHMENT_DEPTH as usize;

/// Where a record is to be drawn in the world.
#[derive(Clone, Copy)]
struct Pose {
    translation: Vec3,
    rotation: Quat,
    placement: Placement,
}

impl Pose {
    fn new(transform: netcode::Transform, placement: Placement) -> Self {
        let translation = DVec3::from_array(transform.position).as_vec3();
        Self { translation, rotation: DQuat::from_array(transform.rotation).as_quat(), placement }
    }

    fn relative_to(self, parent: Transform) -> Self {
        let unturn = parent.rotation.inverse();
        let translation = unturn * (self.translation - parent.translation) / parent.scale;
        Self { translation, rotation: unturn * self.rotation, ..self }
    }

    fn write_to(self, mut transform: Mut<'_, Transform>) {
        let Placement { has_z, has_rotation } = self.placement;
        transform.set_if_neq(Transform {
            translation: if has_z { self.translation } else { self.translation.with_z(transform.translation.z) },
            rotation: if has_rotation { self.rotation } else { transform.rotation },
            scale: transform.scale,
        });
    }
}

/// The records whose `Transform` must wait until their parents have theirs.
#[derive(Resource, Default)]
pub(crate) struct Attached(Vec<(Entity, Pose)>);

pub(crate) fn draw(world: &mut World) {
    for_each_type(world, |record_type, world| (record_type.draw)(world));
    mirror::run(world, place_attached);
}

pub(crate) fn draw_type<T: Row>(world: &mut World) {
    mirror::run(world, draw_rows::<T>);
    if T::PLACEMENT.is_some() {
        mirror::run(world, place::<T>);
    }
}

fn draw_rows<T: Row>(
    netcode: Netcode,
    mut commands: Commands,
    mut records: ResMut<Records>,
    mut entities: Query<(Entity, &Record, &Mirror<T>, Option<&mut Drawn<T>>)>,
) {
    let mut shown = 0;
    for (entity, &Record(id), mirror, component) in &mut entities {
        let is_held = mirror.0.is_some();
        let drawn = netcode.drawn::<T>(id).filter(|_| is_held || records.entity(id) == Some(entity));
        match (drawn, component) {
            (Some(&row), Some(mut component)) => {
                component.set_if_neq(Drawn(row));
                shown += 1;
            }
            (None, _) if !is_held => commands.entity(entity).try_despawn(),
            (None, Some(_)) => _ = commands.entity(entity).try_remove::<Drawn<T>>(),
            _ => {}
        }
    }

    records.despawned.retain(|&id| !id.is::<T>() || netcode.drawn::<T>(id).is_some());
    if shown < netcode.drawn_records::<T>().count() {
        for drawn in netcode.drawn_records::<T>() {
            let (id, owner) = (drawn.id, Owner(drawn.owner));
            let is_due = match records.entity(id) {
                Some(entity) => entities.get(entity).is_ok_and(|(.., component)| component.is_none()),
                None => !records.despawned.contains(&id),
            };
            if is_due {
                commands.queue(move |world: &mut World| show::<T>(world, id, owner));
            }
        }
    }
}

/// The record may have no entity, if it was created and destroyed between two frames.
fn show<T: Row>(world: &mut World, id: RecordId, owner: Owner) {
    let Some(row) = session(world).and_then(|session| session.drawn::<T>(id).copied()) else { return };
    let entity = mirror::entity_for::<T>(world, id);
    world.commands().entity(entity).try_insert_if_new(owner).try_insert(Drawn(row));
    world.flush();
}

fn place<T: Row>(
    netcode: Netcode,
    records: Res<Records>,
    mut buffer: Local<Vec<netcode::Transform>>,
    mut attached: ResMut<Attached>,
    mut entities: Query<(&mut Transform, Has<ChildOf>)>,
    not_yet_drawn: Query<&Record, (With<T>, Without<Drawn<T>>)>,
) {
    let (Some(placement), Ok(drawn)) = (T::PLACEMENT, netcode.drawn_transforms::<T>(&mut buffer)) else { return };
    // A game may spawn a record together with its model, which must not show at the origin meanwhile.
    let held = not_yet_drawn.iter().filter(|record| netcode.get::<T>(record.id()).is_some());
    let newest = held.filter_map(|&Record(id)| Some((id, netcode.transform(id).ok()?)));
    for (id, transform) in drawn.chain(newest) {
        let Some(entity) = records.entity(id) else { continue };
        match entities.get_mut(entity) {
            Ok((component, false)) => Pose::new(transform, placement).write_to(component),
            Ok((_, true)) => attached.0.push((entity, Pose::new(transform, placement))),
            Err(_) => {}
        }
    }
}

/// Gives each child the `Transform` that puts it at its pose, whatever the game has done to its ancestors' scales.
fn place_attached(
    mut attached: ResMut<Attached>,
    hierarchy: Query<&ChildOf>,
    mut transforms: Query<&mut Transform, With<Record>>,
    records: Query<(), With<Record>>,
) {
    // An ancestor that is not a record moves the whole world, and is left out.
    let ancestors = |entity| hierarchy.iter_ancestors(entity).take_while(|&it| records.contains(it)).take(MAX_DEPTH);
    attached.0.sort_unstable_by_key(|&(entity, _)| ancestors(entity).count());
    for (entity, pose) in attached.0.drain(..) {
        let chain = ancestors(entity).filter_map(|ancestor| transforms.get(ancestor).ok());
        let local = pose.relative_to(chain.fold(Transform::IDENTITY, |inner, &outer| outer * inner));
        // A parent of no size hides its children, and has no inverse.
        if local.translation.is_finite()
            && let Ok(component) = transforms.get_mut(entity)
        {
            local.write_to(component);
        }
    }
}
