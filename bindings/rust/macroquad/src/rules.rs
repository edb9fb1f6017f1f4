//! The server's rules that a client predicts, as in `examples/arena/step.c`, for a player that never fires its rail gun.

use macroquad::math::Vec2;
use netcode::{Peer, RecordId, Result, Session};

use crate::arena::{Input, Match, Player, Rocket};

const EDGE: f32 = 62.0;
const SPEED: f32 = 12.0;
const GRIP: f32 = 0.15;
const ROCKET_SPEED: f32 = 25.0;
const ROCKET_COOLDOWN: i32 = 20; // ticks

pub fn step(session: &mut Session, seconds: f32) -> Result<()> {
    if session.singleton::<Match>().is_none_or(|game| game.over.get()) {
        return Ok(());
    }
    session.for_each_simulated::<Rocket>(|session, id, _| fly(session, id, seconds))?;
    session.for_each_simulated::<Player>(|session, id, owner| act(session, id, owner, seconds))
}

fn fly(session: &mut Session, id: RecordId, seconds: f32) -> Result<()> {
    let Some(rocket) = session.get_mut::<Rocket>(id) else { return Ok(()) };
    rocket.position = (Vec2::from(rocket.position) + Vec2::from(rocket.velocity) * seconds).into();
    rocket.fuel -= 1;
    if rocket.fuel == 0 { session.destroy(id) } else { Ok(()) }
}

fn act(session: &mut Session, id: RecordId, owner: Peer, seconds: f32) -> Result<()> {
    let (Some(input), Some(player)) = (session.input::<Input>(owner), session.get_mut::<Player>(id)) else {
        return Ok(());
    };
    let mut velocity = Vec2::from(player.velocity);
    velocity += GRIP * (SPEED * Vec2::from(input.move_) - velocity);
    let position = (Vec2::from(player.position) + velocity * seconds).clamp(Vec2::splat(-EDGE), Vec2::splat(EDGE));
    player.velocity = velocity.into();
    player.position = position.into();

    if player.cooldown > 0 {
        player.cooldown -= 1;
    } else if input.launch.get() {
        player.cooldown = ROCKET_COOLDOWN;
        let (_, rocket) = session.create::<Rocket>(owner)?;
        rocket.position = position.into();
        rocket.velocity = (ROCKET_SPEED * Vec2::from_angle(input.aim)).into();
    }
    Ok(())
}
