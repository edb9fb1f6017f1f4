//! Starting, ending and reaching the app's session.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use netcode::{Config, Mode, Result, Schema, Session};

use crate::events::CommandFailed;
use crate::stall::StallGuard;
use crate::{CurrentTick, MaxStall, Record, Records, mirror};

/// The schema of the app's sessions.
#[derive(Resource, Debug, Deref)]
pub struct GameSchema(pub(crate) Schema);

#[derive(Resource)]
pub(crate) struct SessionCell {
    /// It comes first, so that its thread ends before the session is dropped.
    stall_guard: Option<StallGuard>,
    session: Session,
}

// SAFETY: only this module sees the session, and only through exclusive access to the resource.
unsafe impl Sync for SessionCell {}

/// The app's [`Session`], as a system parameter. A system that has it is skipped while there is no session.
///
/// Changes to components reach the session's rows at the end of each tick and of each frame. For a call that must see
/// them sooner, such as a save, use [`NetcodeCommandsExt::with_session`]. The plugin makes the frame's own calls:
/// `receive`, `poll`, `poll_ice`, `tick` and `send`.
#[derive(SystemParam)]
pub struct Netcode<'w> {
    cell: If<ResMut<'w, SessionCell>>,
    /// Stops a system from sharing the session with other threads.
    not_sync: PhantomData<Cell<()>>,
}

impl Deref for Netcode<'_> {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.cell.0.session
    }
}

impl DerefMut for Netcode<'_> {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.cell.0.session
    }
}

/// Returns the session as it is, without bringing rows or components up to date.
pub(crate) fn session(world: &mut World) -> Option<&mut Session> {
    world.get_resource_mut::<SessionCell>().map(|cell| &mut cell.into_inner().session)
}

/// Notes that the app is still running frames.
pub(crate) fn note_frame(world: &World) {
    if let Some(guard) = world.get_resource::<SessionCell>().and_then(|cell| cell.stall_guard.as_ref()) {
        guard.note_frame();
    }
}

/// This peer's part in the game. The resource exists while there is a session.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SessionState {
    /// A client that takes over as the host becomes a listen server.
    pub mode: Mode,
    /// The slot of this peer's own player, once it is admitted.
    pub client_index: Option<usize>,
}

impl SessionState {
    pub(crate) fn of(session: &Session) -> Self {
        Self { mode: session.mode(), client_index: session.client_index() }
    }
}

/// A run condition: this peer runs the world now. It becomes true on a client that takes over as the host.
pub fn is_server(state: Option<Res<SessionState>>) -> bool {
    state.is_some_and(|state| !matches!(state.mode, Mode::Client | Mode::Playback))
}

/// The session's life, for exclusive systems and tests.
pub trait NetcodeWorldExt {
    /// Ends any session, and starts one of any mode.
    fn start_session(&mut self, config: &Config<'_>) -> Result<()>;

    /// Disconnects at once, and despawns every record's entity.
    fn end_session(&mut self);

    /// Calls a function with the session, if there is one. The rows have every change to a component so far, and
    /// afterwards the entities have every change that the function made.
    fn with_session<R>(&mut self, call: impl FnOnce(&mut Session) -> R) -> Option<R>;
}

impl NetcodeWorldExt for World {
    fn start_session(&mut self, config: &Config<'_>) -> Result<()> {
        self.end_session();
        let schema = self.get_resource::<GameSchema>().expect("add the plugin of the schema's generated module first");
        let session = Session::new(schema, config, self.resource::<Time<Real>>().elapsed_secs_f64())?;
        self.insert_resource(SessionState::of(&session));
        let stall_guard = StallGuard::start(&session, config, *self.resource::<MaxStall>());
        self.insert_resource(SessionCell { stall_guard, session });
        mirror::pull(self);
        Ok(())
    }

    fn end_session(&mut self) {
        mirror::push(self);
        self.remove_resource::<SessionCell>();
        self.remove_resource::<SessionState>();
        self.remove_resource::<CurrentTick>();
        for entity in Vec::from_iter(self.query_filtered::<Entity, With<Record>>().iter(self)) {
            self.commands().entity(entity).try_despawn();
        }
        self.flush();
        self.insert_resource(Records::default());
    }

    fn with_session<R>(&mut self, call: impl FnOnce(&mut Session) -> R) -> Option<R> {
        mirror::push(self);
        let result = session(self).map(call);
        mirror::pull(self);
        result
    }
}

/// [`NetcodeWorldExt`] as commands. A failure triggers [`CommandFailed`].
pub trait NetcodeCommandsExt {
    fn start_session(&mut self, config: Config<'static>);
    fn end_session(&mut self);
    fn with_session(&mut self, call: impl FnOnce(&mut Session) -> Result<()> + Send + 'static);
}

impl NetcodeCommandsExt for Commands<'_, '_> {
    fn start_session(&mut self, config: Config<'static>) {
        self.queue(move |world: &mut World| {
            let result = world.start_session(&config);
            report(world, result);
        });
    }

    fn end_session(&mut self) {
        self.queue(|world: &mut World| world.end_session());
    }

    fn with_session(&mut self, call: impl FnOnce(&mut Session) -> Result<()> + Send + 'static) {
        self.queue(move |world: &mut World| match world.with_session(call) {
            Some(result) => report(world, result),
            None => warn!("with_session did nothing, because there is no session"),
        });
    }
}

/// Tells the game of a failure. The library has already logged it.
pub(crate) fn report(world: &mut World, result: Result<()>) {
    if let Err(error) = result {
        world.trigger(CommandFailed { error });
    }
}
