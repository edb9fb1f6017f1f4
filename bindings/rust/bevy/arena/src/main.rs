//! A Bevy client for the arena's C server. The arrow keys move, and the space bar launches a rocket.
//!
//! With `--bot` it plays by itself over a lossy network, and fails unless its entities end as the server's records.
//! `--headless` is that bot with no window.

use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::prelude::*;
use bevy_netcode::prelude::*;

mod arena {
    include!(concat!(env!("OUT_DIR"), "/arena.rs"));
}
mod bot;
#[path = "../../../arena/proof.rs"]
mod proof;
mod rules;
mod view;

const PROTOCOL_ID: u64 = 0x6172656e61;

fn main() -> AppExit {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let mut app = App::new();
    let address = match &arguments[..] {
        [address] => {
            app.add_plugins((DefaultPlugins, view::plugin)).add_systems(NetcodeInput, read_keys);
            address
        }
        [flag, address] if flag == "--bot" => {
            app.add_plugins((DefaultPlugins, view::plugin, bot::plugin));
            address
        }
        [flag, address] if flag == "--headless" => {
            let frames = ScheduleRunnerPlugin::run_loop(Duration::from_secs(1) / arena::TICK_RATE);
            app.add_plugins((MinimalPlugins.set(frames), bevy::log::LogPlugin::default(), bot::plugin));
            address
        }
        _ => {
            eprintln!("usage: bevy_arena [--bot | --headless] ADDRESS");
            return AppExit::error();
        }
    };
    let join = Join::Insecure { address: address.clone(), client_id: u64::from_ne_bytes(netcode::random_bytes()) };
    let client = ClientPlugin { config: Config { protocol_id: PROTOCOL_ID, ..default() }, join };
    app.add_plugins((arena::plugin, client, rules::plugin)).add_observer(enter_level).add_observer(quit).run()
}

fn enter_level(started: On<LevelStarted>, mut netcode: Netcode) -> Result {
    Ok(netcode.ready(started.level)?)
}

fn quit(disconnected: On<Disconnected>, mut exit: MessageWriter<AppExit>) {
    error!("disconnected: {}", disconnected.ending.text);
    exit.write(AppExit::error());
}

/// A rocket flies the way that the player last moved.
fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut aim: Local<f32>, mut netcode: Netcode) -> Result {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = Vec2::new(axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), axis(KeyCode::ArrowDown, KeyCode::ArrowUp));
    if way != Vec2::ZERO {
        *aim = way.to_angle();
    }
    let launch = keys.pressed(KeyCode::Space).into();
    Ok(netcode.set_input(&arena::Input { move_: way.normalize_or_zero().into(), aim: *aim, launch, ..default() })?)
}
