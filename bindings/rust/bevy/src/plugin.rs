//! The plugins, and the table of what to do for each of a schema's types.

use std::sync::Arc;

use bevy::ecs::world::CommandQueue;
use bevy::prelude::*;
use netcode::{Config, ConnectToken, LogLevel, Mode, ReceivedMessage, ReceivedResponse, RecordId, Schema};

use crate::polling::{self, RowEvents};
use crate::session::session;
use crate::{Drawn, GameSchema, MaxStall, NetcodeWorldExt, Owner, Records, Row, drawing, frame, mirror, spawning};

/// The generic functions of this crate, for one record type.
#[derive(Clone, Copy)]
pub(crate) struct RecordType {
    build: fn(&mut App),
    pub push: fn(&mut World),
    pub pull: fn(&mut World),
    pub refresh: fn(&mut World, RecordId),
    pub draw: fn(&mut World),
    pub events: RowEvents,
}

#[derive(Clone, Copy)]
pub(crate) struct MessageType {
    pub received: fn(&mut CommandQueue, &ReceivedMessage<'_>),
    pub answered: Option<fn(&mut CommandQueue, &ReceivedResponse<'_>)>,
}

/// Each type of the schema, by its index. It is cheap to clone, which frees the world for the calls.
#[derive(Resource, Clone)]
pub(crate) struct Types {
    pub records: Arc<[RecordType]>,
    pub messages: Arc<[MessageType]>,
}

impl Types {
    pub fn of(&self, id: RecordId) -> Option<RecordType> {
        self.records.get(id.record_type()?).copied()
    }
}

/// Calls a function for each record type.
pub(crate) fn for_each_type(world: &mut World, call: impl Fn(&RecordType, &mut World)) {
    let types = world.resource::<Types>().records.clone();
    types.iter().for_each(|record_type| call(record_type, world));
}

/// Runs the sessions of one schema. The `plugin` of a generated module adds it, with each type in the schema's order.
pub struct SchemaPlugin {
    schema: fn() -> netcode::Result<Schema>,
    records: Vec<RecordType>,
    messages: Vec<MessageType>,
}

impl SchemaPlugin {
    pub fn new(schema: fn() -> netcode::Result<Schema>) -> Self {
        Self { schema, records: Vec::new(), messages: Vec::new() }
    }

    pub fn record<T: Row>(mut self) -> Self {
        assert_eq!(T::INDEX as usize, self.records.len(), "record types must be added in the schema's order");
        self.records.push(RecordType {
            build: build_record_type::<T>,
            push: mirror::push_type::<T>,
            pull: mirror::pull_type::<T>,
            refresh: mirror::refresh::<T>,
            draw: drawing::draw_type::<T>,
            events: RowEvents::of::<T>(),
        });
        self
    }

    pub fn message<T: netcode::Message + Send + Sync>(self) -> Self {
        self.add_message::<T>(None)
    }

    pub fn request<T: netcode::Request<Response: Send + Sync> + Send + Sync>(self) -> Self {
        self.add_message::<T>(Some(polling::answered::<T>))
    }

    fn add_message<T: netcode::Message + Send + Sync>(
        mut self,
        answered: Option<fn(&mut CommandQueue, &ReceivedResponse<'_>)>,
    ) -> Self {
        assert_eq!(T::INDEX as usize, self.messages.len(), "message types must be added in the schema's order");
        self.messages.push(MessageType { received: polling::received::<T>, answered });
        self
    }
}

impl Plugin for SchemaPlugin {
    fn build(&self, app: &mut App) {
        netcode::set_log_function(log);
        netcode::set_log_level(LogLevel::Error);
        let schema = (self.schema)().unwrap_or_else(|error| panic!("the schema does not compile: {error}"));
        app.insert_resource(GameSchema(schema))
            .insert_resource(Types { records: self.records[..].into(), messages: self.messages[..].into() })
            .init_resource::<Records>()
            .init_resource::<MaxStall>()
            .init_resource::<drawing::Attached>()
            .add_plugins((frame::plugin, spawning::plugin));
        self.records.iter().for_each(|record_type| (record_type.build)(app));
    }
}

fn build_record_type<T: Row>(app: &mut App) {
    app.register_required_components::<T, Owner>();
    if T::PLACEMENT.is_some() {
        app.register_required_components::<T, Transform>().register_required_components::<Drawn<T>, Transform>();
    }
    app.add_observer(spawning::create_on_add::<T>).add_observer(spawning::destroy_on_remove::<T>);
}

fn log(level: LogLevel, line: &str) {
    match level {
        LogLevel::Error => warn!(target: "netcode", "{line}"),
        LogLevel::Info => info!(target: "netcode", "{line}"),
        _ => debug!(target: "netcode", "{line}"),
    }
}

/// Starts a server before `Startup`. A game with a menu calls
/// [`start_session`](crate::NetcodeCommandsExt::start_session) instead.
pub struct ServerPlugin {
    /// Its mode is that of a dedicated server, a listen server or a standalone game.
    pub config: Config<'static>,
}

impl Plugin for ServerPlugin {
    fn build(&self, app: &mut App) {
        let config = self.config.clone();
        app.add_systems(PreStartup, move |world: &mut World| -> Result { Ok(world.start_session(&config)?) });
    }
}

/// How a client finds its server.
#[derive(Clone)]
pub enum Join {
    /// With a token from the game's backend, or a host's invitation.
    Token(Box<ConnectToken>),
    /// For development: by an address as a player types it. The server needs `allow_insecure_joins`.
    Insecure { address: String, client_id: u64 },
}

/// Starts a client before `Startup`, and has it join. The outcome is [`Connected`](crate::events::Connected) or
/// [`Disconnected`](crate::events::Disconnected).
pub struct ClientPlugin {
    /// Its mode is ignored.
    pub config: Config<'static>,
    pub join: Join,
}

impl Plugin for ClientPlugin {
    fn build(&self, app: &mut App) {
        let (config, join) = (Config { mode: Mode::Client, ..self.config.clone() }, self.join.clone());
        app.add_systems(PreStartup, move |world: &mut World| -> Result {
            world.start_session(&config)?;
            let client = session(world).ok_or("the session was ended as it started")?;
            Ok(match &join {
                Join::Token(token) => client.connect(token),
                Join::Insecure { address, client_id } => client.connect_insecure_to(address, *client_id),
            }?)
        });
    }
}
