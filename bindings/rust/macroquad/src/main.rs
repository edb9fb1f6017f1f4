//! A macroquad client for the arena's C server. The arrow keys move, and a click launches a rocket at the pointer.
//!
//! With `--bot` it plays by itself over a lossy network, and fails unless it ends with the server's records.

use std::error::Error;

use macroquad::prelude::*;
use netcode::{Config, Event, Mode, Session};

mod arena {
    include!(concat!(env!("OUT_DIR"), "/arena.rs"));
}
mod bot;
#[path = "../../arena/proof.rs"]
mod proof;
mod rules;
mod view;

use arena::{Input, Player};

const PROTOCOL_ID: u64 = 0x6172656e61;

#[macroquad::main("Arena")]
async fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let outcome = match &arguments[..] {
        [address] => play(address, false).await,
        [flag, address] if flag == "--bot" => play(address, true).await,
        _ => Err("usage: macroquad_arena [--bot] ADDRESS".into()),
    };
    if let Err(error) = outcome {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

async fn play(address: &str, is_bot: bool) -> Result<(), Box<dyn Error>> {
    let config = Config { mode: Mode::Client, protocol_id: PROTOCOL_ID, ..Config::default() };
    let mut session = Session::new(&arena::schema()?, &config, netcode::time())?;
    session.connect_insecure_to(address, u64::from_ne_bytes(netcode::random_bytes()))?;
    prevent_quit(); // so that the session is dropped, and tells the server
    if is_bot {
        session.set_conditions(proof::lossy())?;
    }

    while !is_quit_requested() {
        let input = if is_bot { bot::think(&session) } else { read_controls(&session) };
        run_frame(&mut session, input.unwrap_or_default())?;
        view::draw(&session);
        if is_bot && bot::has_servers_world(&session)? {
            break;
        }
        next_frame().await;
    }
    Ok(())
}

fn run_frame(session: &mut Session, input: Input) -> Result<(), Box<dyn Error>> {
    session.receive(netcode::time());
    while let Some(event) = session.poll() {
        match event {
            Event::LevelStarted { level, .. } => session.ready(level)?,
            Event::Disconnected(ending) => return Err(ending.text.into()),
            _ => {}
        }
    }
    session.set_input(&input)?;
    while let Some(tick) = session.tick() {
        rules::step(session, tick.seconds as f32)?;
    }
    session.send();
    Ok(())
}

fn my_position(session: &Session) -> Option<Vec2> {
    let me = session.owned_by::<Player>(session.client_index()?)?;
    Some(session.drawn::<Player>(me)?.position.into())
}

fn read_controls(session: &Session) -> Option<Input> {
    let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
    let way = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Down, KeyCode::Up));
    let target = view::camera().screen_to_world(mouse_position().into()) - my_position(session)?;
    let launch = is_mouse_button_down(MouseButton::Left).into();
    Some(Input { move_: way.normalize_or_zero().into(), aim: target.to_angle(), launch, ..Input::default() })
}
