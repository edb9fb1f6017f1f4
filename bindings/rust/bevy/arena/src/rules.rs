//! The server's rules that a client predicts, as in `examples/arena/step.c`, for a player that never fires its rail gun.

use bevy::prelude::*;
use bevy_netcode::prelude::*;

use crate::arena::{Input, Match, Player, Rocket};

const EDGE: f32 = 62.0;
const SPEED: f32 = 12.0;
const GRIP: f32 = 0.15;
const ROCKET_SPEED: f32 = 25.0;
const ROCKET_COOLDOWN: i32 = 20; // ticks

pub fn plugin(app: &mut App) {
    app.add_systems(NetcodeTick, (fly_rockets, act).chain().run_if(match_is_on));
}

fn match_is_on(game: Option<Single<&Match>>) -> bool {
    game.is_some_and(|game| !game.over.get())
}

fn fly_rockets(time: Res<Time>, mut rockets: Query<(Entity, &mut Rocket), With<Simulated>>, mut commands: Commands) {
    for (entity, mut rocket) in &mut rockets {
        rocket.position = (Vec2::from(rocket.position) + Vec2::from(rocket.velocity) * time.delta_secs()).into();
        rocket.fuel -= 1;
        if rocket.fuel == 0 {
            commands.entity(entity).despawn();
        }
    }
}

fn act(
    netcode: Netcode,
    time: Res<Time>,
    mut players: Query<(&mut Player, &Owner), With<Simulated>>,
    mut commands: Commands,
) {
    for (mut player, &owner) in &mut players {
        let Some(input) = netcode.input::<Input>(owner.0) else { continue };
        let mut velocity = Vec2::from(player.velocity);
        velocity += GRIP * (SPEED * Vec2::from(input.move_) - velocity);
        let position = Vec2::from(player.position) + velocity * time.delta_secs();
        player.velocity = velocity.into();
        player.position = position.clamp(Vec2::splat(-EDGE), Vec2::splat(EDGE)).into();

        if player.cooldown > 0 {
            player.cooldown -= 1;
        } else if input.launch.get() {
            player.cooldown = ROCKET_COOLDOWN;
            let velocity = (ROCKET_SPEED * Vec2::from_angle(input.aim)).into();
            commands.spawn((Rocket { position: player.position, velocity, ..default() }, owner));
        }
    }
}
