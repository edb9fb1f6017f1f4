//! The session's frame, within Bevy's.

use std::time::Duration;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use netcode::{Mode, Session, Tick};

use crate::session::{note_frame, session};
use crate::{SessionState, drawing, mirror, polling, spawning};

/// The schedule in which to call [`set_input`](Session::set_input). It runs once in each frame, after Bevy has read the
/// devices and before the ticks, unless the session is a dedicated server or plays a recording.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct NetcodeInput;

/// The schedule of the game's step. It runs for each tick, and again for each tick of a rollback. In it, `Time` is
/// the tick's, as it is in `FixedUpdate`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct NetcodeTick;

/// The plugin's own systems, for ordering.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum NetcodeSystems {
    /// In `PreUpdate`: reads the network, updates the entities and triggers the events.
    Receive,
    /// In `RunFixedMainLoop`: runs [`NetcodeInput`] and each [`NetcodeTick`], and then updates what is drawn.
    Tick,
    /// In `PostUpdate`: sends.
    Send,
}

/// The running tick, or else the last one. The resource exists once the session has run a tick.
#[derive(Resource, Clone, Copy, Debug, Deref)]
pub struct CurrentTick(Tick);

/// A run condition: the running tick has run before, so leave out sounds, effects and messages.
pub fn in_rollback(tick: Option<Res<CurrentTick>>) -> bool {
    tick.is_some_and(|tick| tick.replay)
}

pub(crate) fn plugin(app: &mut App) {
    let in_session = resource_exists::<SessionState>;
    app.init_schedule(NetcodeInput)
        .init_schedule(NetcodeTick)
        .configure_sets(RunFixedMainLoop, NetcodeSystems::Tick.in_set(RunFixedMainLoopSystems::FixedMainLoop))
        .add_systems(PreUpdate, receive.run_if(in_session).in_set(NetcodeSystems::Receive))
        .add_systems(RunFixedMainLoop, run_ticks.run_if(in_session).in_set(NetcodeSystems::Tick))
        .add_systems(PostUpdate, send.run_if(in_session).in_set(NetcodeSystems::Send));
}

fn receive(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed_secs_f64();
    advance(world, |session| session.receive(now));
    polling::trigger_events(world);
}

fn run_ticks(world: &mut World) {
    if !matches!(world.resource::<SessionState>().mode, Mode::DedicatedServer | Mode::Playback) {
        world.run_schedule(NetcodeInput);
    }
    let frame_time = *world.resource::<Time>();
    while let Some(tick) = advance(world, Session::tick).flatten() {
        *world.resource_mut::<Time>() = time_of(&tick);
        world.insert_resource(CurrentTick(tick));
        polling::trigger_events(world); // which include this tick's commands
        world.run_schedule(NetcodeTick);
    }
    *world.resource_mut::<Time>() = frame_time;
    if let Some(mut tick) = world.get_resource_mut::<CurrentTick>() {
        tick.0.replay = false;
    }
    polling::trigger_events(world);
    drawing::draw(world);
}

fn send(world: &mut World) {
    advance(world, Session::send);
    note_frame(world);
}

/// Gives the session the game's changes, and makes a call after which the entities are out of date.
fn advance<R>(world: &mut World, call: impl FnOnce(&mut Session) -> R) -> Option<R> {
    mirror::push(world);
    spawning::merge_respawned(world);
    session(world).map(call)
}

fn time_of(tick: &Tick) -> Time {
    let mut time = Time::default();
    time.advance_to(Duration::from_secs_f64(tick.seconds * (tick.number - 1) as f64));
    time.advance_by(Duration::from_secs_f64(tick.seconds));
    time
}
