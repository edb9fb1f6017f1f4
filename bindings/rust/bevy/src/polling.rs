//! Turns the session's events into Bevy's.

use bevy::ecs::event::Event as BevyEvent;
use bevy::ecs::world::CommandQueue;
use bevy::prelude::{Entity, World};
use netcode::{Event, Peer, Reason, ReceivedMessage, ReceivedResponse, RecordId, Request, Session, WrittenRow};

use crate::events::*;
use crate::plugin::Types;
use crate::session::session;
use crate::{Records, Row, mirror, spawning};

/// Brings the entities up to date and triggers each waiting event, until the observers have caused no more.
pub(crate) fn trigger_events(world: &mut World) {
    let types = world.resource::<Types>().clone();
    while let Some(session) = session(world) {
        // A pull must know of each confirmed record first, or it would give the new id a new entity.
        let (mut queue, mut confirmed) = (CommandQueue::default(), Vec::new());
        while poll(session, &types, &mut queue, &mut confirmed) {}
        while let Some(change) = session.poll_ice() {
            trigger(&mut queue, IceChanged { change });
        }
        for (provisional, id) in confirmed {
            spawning::confirm(world, provisional, id);
        }
        mirror::pull(world);
        if queue.is_empty() {
            return;
        }
        queue.apply(world);
        mirror::push(world);
    }
}

fn trigger(queue: &mut CommandQueue, event: impl BevyEvent<Trigger<'static>: Default>) {
    queue.push(move |world: &mut World| world.trigger(event));
}

/// Queues an event that is made once the record has its entity.
fn trigger_on<E: BevyEvent<Trigger<'static>: Default>>(
    queue: &mut CommandQueue,
    id: RecordId,
    event: impl FnOnce(Entity) -> E + Send + 'static,
) {
    queue.push(move |world: &mut World| {
        let entity = world.resource::<Records>().entity(id).unwrap_or(Entity::PLACEHOLDER);
        world.trigger(event(entity));
    });
}

/// Queues the next event, and returns whether there was one.
fn poll(
    session: &mut Session,
    types: &Types,
    queue: &mut CommandQueue,
    confirmed: &mut Vec<(RecordId, RecordId)>,
) -> bool {
    let Some(event) = session.poll() else { return false };
    let row_events = |id| types.of(id).expect("the plugin has each record type of its schema").events;
    match event {
        Event::ClientJoined { client_index, client_id, rejoin } => {
            trigger(queue, ClientJoined { client_index, client_id, rejoin });
        }
        Event::ClientLeft { client_index, client_id, ending } => {
            trigger(queue, ClientLeft { client_index, client_id, ending: ending.into() });
        }
        Event::Connected { client_index, rejoin } => trigger(queue, Connected { client_index, rejoin }),
        Event::Disconnected(ending) => trigger(queue, Disconnected { ending: ending.into() }),
        Event::JoinRequested { request, client } => trigger(queue, JoinRequested { request, client }),
        Event::ShutDown => trigger(queue, ShutDown { reason: session.shut_down_reason().unwrap_or(Reason::None) }),
        Event::GraceEnded { client_id } => trigger(queue, GraceEnded { client_id }),

        Event::HostLost { client_index, client_id } => trigger(queue, HostLost { client_index, client_id }),
        Event::HostReturned => trigger(queue, HostReturned {}),
        Event::HostChanged { client_index, client_id, tick, ending } => {
            trigger(queue, HostChanged { client_index, client_id, tick, ending: ending.into() });
        }

        Event::SaveFinished { request, outcome } => {
            trigger(queue, SaveFinished { request, save: outcome.get().map(Vec::from) });
        }
        Event::PlaybackEnded => trigger(queue, PlaybackEnded {}),

        Event::LevelStarted { level, name } => trigger(queue, LevelStarted { level, name: name.into() }),
        Event::ClientReady { client_index, client_id, level, rejoin } => {
            trigger(queue, ClientReady { client_index, client_id, level, rejoin });
        }
        Event::ViewComplete { level } => trigger(queue, ViewComplete { level }),

        Event::RecordCreated { id, owner, client_id } => {
            let rejoin = session.is_rejoin(id);
            trigger_on(queue, id, move |entity| RecordCreated { entity, id, owner, client_id, rejoin });
        }
        Event::RecordDestroyed { id, owner } => (row_events(id).destroyed)(queue, session, id, owner),
        Event::RecordsOverflowed => trigger(queue, RecordsOverflowed {}),
        Event::RecordLeftScope { id } => (row_events(id).left_scope)(queue, session, id),
        Event::RecordReturned { id } => trigger_on(queue, id, move |entity| RecordReturned { entity, id }),
        Event::RecordReplaced { provisional, id } => {
            confirmed.push((provisional, id));
            trigger_on(queue, id, move |entity| RecordReplaced { entity, provisional, id });
        }
        Event::OwnerChanged { id, owner } => trigger_on(queue, id, move |entity| OwnerChanged { entity, id, owner }),
        Event::FieldChanged { id, field, name } => {
            let name = name.to_owned();
            trigger_on(queue, id, move |entity| FieldChanged { entity, id, field, name });
        }
        Event::RecordWritten { id, owner, before } => (row_events(id).written)(queue, id, owner, before),
        Event::AuthorityRequested { id, client_index } => {
            trigger_on(queue, id, move |entity| AuthorityRequested { entity, id, client_index });
        }
        Event::AuthorityDenied { id } => trigger_on(queue, id, move |entity| AuthorityDenied { entity, id }),
        Event::RefusedAsLate { id, message_type } => {
            trigger_on(queue, id, move |entity| RefusedAsLate { entity, id, message_type });
        }
        Event::CreateAnswered { request, id } => trigger(queue, CreateAnswered { request, id }),
        Event::Mispredicted { tick, id, field, late } => {
            trigger_on(queue, id, move |entity| Mispredicted { entity, id, tick, field, late });
        }
        Event::Desync { peer, tick, id, field } => trigger(queue, Desync { peer, tick, id, field }),

        Event::Message(message) => (types.messages[message.message_type()].received)(queue, &message),
        Event::Bytes { from, channel, key, update, record, data } => {
            trigger(queue, ReceivedBytes { from, channel, key, update, record, data: data.into() });
        }
        Event::Response(response) => {
            if let Some(answered) = types.messages[response.message_type()].answered {
                answered(queue, &response);
            }
        }
        Event::RequestFailed { request, peer, reason } => trigger(queue, RequestFailed { request, peer, reason }),

        Event::StreamOffered { stream, from, name, size } => {
            trigger(queue, StreamOffered { stream, from, name: name.into(), size });
        }
        Event::StreamAccepted { stream, offset } => trigger(queue, StreamAccepted { stream, offset }),
        Event::StreamData { stream, offset, data } => trigger(queue, StreamData { stream, offset, data: data.into() }),
        Event::StreamEnded { stream, peer, result } => trigger(queue, StreamEnded { stream, peer, result }),
        _ => {}
    }
    true
}

/// The functions that queue the events which carry a row, for one record type.
#[derive(Clone, Copy)]
pub(crate) struct RowEvents {
    destroyed: fn(&mut CommandQueue, &Session, RecordId, Peer),
    left_scope: fn(&mut CommandQueue, &Session, RecordId),
    written: fn(&mut CommandQueue, RecordId, Peer, WrittenRow<'_>),
}

impl RowEvents {
    pub fn of<T: Row>() -> Self {
        Self { destroyed: destroyed::<T>, left_scope: left_scope::<T>, written: written::<T> }
    }
}

fn destroyed<T: Row>(queue: &mut CommandQueue, session: &Session, id: RecordId, owner: Peer) {
    let Some(last_row) = session.last_row::<T>(id) else { return };
    let rejoin = session.is_rejoin(id);
    trigger_on(queue, id, move |entity| RecordDestroyed { entity, id, owner, last_row, rejoin });
}

fn left_scope<T: Row>(queue: &mut CommandQueue, session: &Session, id: RecordId) {
    let Some(last_row) = session.last_row::<T>(id) else { return };
    trigger_on(queue, id, move |entity| RecordLeftScope { entity, id, last_row });
}

fn written<T: Row>(queue: &mut CommandQueue, id: RecordId, owner: Peer, before: WrittenRow<'_>) {
    let Some(before) = before.get::<T>() else { return };
    trigger_on(queue, id, move |entity| RecordWritten { entity, id, owner, before });
}

pub(crate) fn received<T: netcode::Message + Send + Sync>(queue: &mut CommandQueue, received: &ReceivedMessage<'_>) {
    let Some(message) = received.get::<T>() else { return };
    let &ReceivedMessage { from, request, record, key, update, tick, late, .. } = received;
    let event = move |entity| Received { message, from, request, record, entity, key, update, tick, late };
    trigger_on(queue, record.unwrap_or_default(), event);
}

pub(crate) fn answered<T: Request<Response: Send + Sync>>(queue: &mut CommandQueue, received: &ReceivedResponse<'_>) {
    let Some(response) = received.get::<T>() else { return };
    trigger(queue, Answered::<T> { response, from: received.from, request: received.request });
}
