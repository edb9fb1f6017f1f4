use bevy::prelude::*;
use bevy_netcode::prelude::*;

mod walk {
    include!(concat!(env!("OUT_DIR"), "/walk.rs"));
}
use walk::{Input, Player};

const SPEED: f32 = 300.0;

fn main() -> AppExit {
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, walk::plugin));
    if let Some(address) = std::env::args().nth(1) {
        let join = Join::Insecure { address, client_id: u64::from_ne_bytes(netcode::random_bytes()) };
        app.add_plugins(ClientPlugin { config: Config::default(), join });
    } else {
        let address = "127.0.0.1:40000".parse().ok();
        let config =
            Config { mode: Mode::ListenServer, address, max_clients: 8, allow_insecure_joins: true, ..default() };
        app.add_plugins(ServerPlugin { config });
    }
    app.add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Camera2d))
        .add_systems(NetcodeInput, read_keys)
        .add_systems(NetcodeTick, walk_players)
        .add_observer(spawn_player)
        .add_observer(show_player)
        .add_observer(quit)
        .run()
}

fn spawn_player(ready: On<ClientReady>, netcode: Netcode, mut commands: Commands) {
    if netcode.owned_by::<Player>(ready.client_index).is_none() {
        let position = [60.0 * ready.client_index as f32, 0.0];
        commands.spawn((Player { position }, Owner(Peer::Client(ready.client_index))));
    }
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut netcode: Netcode) -> Result {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let direction = [axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), axis(KeyCode::ArrowDown, KeyCode::ArrowUp)];
    Ok(netcode.set_input(&Input { direction })?)
}

fn walk_players(netcode: Netcode, time: Res<Time>, mut players: Query<(&mut Player, &Owner), With<Simulated>>) {
    for (mut player, owner) in &mut players {
        let Some(input) = netcode.input::<Input>(owner.0) else { continue };
        let step = Vec2::from(input.direction).clamp_length_max(1.0) * SPEED * time.delta_secs();
        player.position = (Vec2::from(player.position) + step).into();
    }
}

fn show_player(add: On<Add, Drawn<Player>>, mine: Query<(), With<Mine>>, mut commands: Commands) {
    let color = if mine.contains(add.entity) { Color::srgb(0.3, 0.8, 0.4) } else { Color::srgb(0.9, 0.5, 0.2) };
    commands.entity(add.entity).insert(Sprite::from_color(color, Vec2::splat(40.0)));
}

fn quit(disconnected: On<Disconnected>, mut exit: MessageWriter<AppExit>) {
    error!("disconnected: {}", disconnected.ending.text);
    exit.write(AppExit::error());
}
