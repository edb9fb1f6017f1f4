//! A server and its clients, each an app.

use std::ops::{Index, IndexMut};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_netcode::prelude::*;
use netcode::{Conditions, Session, Simulator};

use crate::{game, voyage};

pub const SERVER: usize = 0;
pub const CLIENT: usize = 1;

/// Frames are not a whole number of ticks, so that drawing has to interpolate.
pub const FRAME: Duration = Duration::from_micros(12_500);

pub fn app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, voyage::plugin, game::plugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    app
}

pub struct Peers {
    pub apps: Vec<App>,
    simulator: Simulator,
}

impl Peers {
    /// Returns a dedicated server, and a client in slot 0.
    pub fn pair() -> Self {
        Self::new(Mode::DedicatedServer, 1)
    }

    /// Every round trip is 100 ms.
    pub fn new(mode: Mode, clients: usize) -> Self {
        let mut peers =
            Self { apps: Vec::from_iter((0..=clients).map(|_| app())), simulator: Simulator::new(1).unwrap() };
        peers.set_loss(0.0);
        for (i, app) in peers.apps.iter_mut().enumerate() {
            let config = Config {
                mode: if i == SERVER { mode } else { Mode::Client },
                address: "127.0.0.1:0".parse().ok(),
                simulator: Some(&peers.simulator),
                private_key: netcode::random_bytes(),
                ..default()
            };
            app.world_mut().start_session(&config).unwrap();
        }
        for client in 1..=clients {
            let token = peers.call(SERVER, |server| server.invite(client as u64, None, None));
            peers.call(client, |client| client.connect(&token));
            peers.run(1.0);
        }
        peers
    }

    pub fn set_loss(&self, loss: f64) {
        self.simulator.set_conditions(Conditions { latency: 0.05, loss, ..default() }).unwrap();
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME.as_secs_f64()).ceil() as usize {
            self.apps.iter_mut().for_each(App::update);
        }
    }

    #[track_caller]
    pub fn call<R>(&mut self, peer: usize, call: impl FnOnce(&mut Session) -> netcode::Result<R>) -> R {
        self[peer].with_session(call).unwrap().unwrap()
    }

    /// Spawns a record on the server.
    pub fn spawn(&mut self, bundle: impl Bundle) -> RecordId {
        let entity = self[SERVER].spawn(bundle).id();
        self[SERVER].get::<Record>(entity).unwrap().id()
    }

    pub fn find(&self, peer: usize, id: RecordId) -> Option<Entity> {
        self[peer].resource::<Records>().entity(id)
    }

    #[track_caller]
    pub fn entity(&mut self, peer: usize, id: RecordId) -> EntityWorldMut<'_> {
        let entity = self.find(peer, id).unwrap();
        self[peer].entity_mut(entity)
    }

    #[track_caller]
    pub fn get<C: Component>(&self, peer: usize, id: RecordId) -> Option<&C> {
        self[peer].get(self.find(peer, id).unwrap())
    }

    #[track_caller]
    pub fn edit<C: bevy_netcode::Row>(&mut self, peer: usize, id: RecordId) -> Mut<'_, C> {
        self.entity(peer, id).into_mut().unwrap()
    }

    pub fn all<C: Component>(&mut self, peer: usize) -> Vec<Entity> {
        self[peer].query_filtered::<Entity, With<C>>().iter(&self[peer]).collect()
    }

    /// Keeps what a function makes of each later event of a type.
    pub fn watch<E: Event, R: Send + 'static>(&mut self, peer: usize, note: fn(&E) -> R) -> Seen<R> {
        let seen = Arc::<Mutex<Vec<R>>>::default();
        let kept = seen.clone();
        self[peer].add_observer(move |event: On<E>| kept.lock().unwrap().push(note(&event)));
        Seen(seen)
    }
}

pub struct Seen<R>(Arc<Mutex<Vec<R>>>);

impl<R> Seen<R> {
    pub fn take(&self) -> Vec<R> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl Index<usize> for Peers {
    type Output = World;

    fn index(&self, peer: usize) -> &World {
        self.apps[peer].world()
    }
}

impl IndexMut<usize> for Peers {
    fn index_mut(&mut self, peer: usize) -> &mut World {
        self.apps[peer].world_mut()
    }
}
