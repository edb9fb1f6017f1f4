//! The rules that every peer of the tests runs.

use bevy::prelude::*;
use bevy_netcode::prelude::*;

use crate::voyage::{Board, Earn, Flare, Input, Sailor};

/// What the player is pressing.
#[derive(Resource, Default)]
pub struct Controls(pub Input);

pub fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .add_systems(NetcodeInput, press)
        .add_systems(NetcodeTick, (burn, act).chain())
        .add_observer(board)
        .add_observer(earn);
}

fn press(mut controls: ResMut<Controls>, mut netcode: Netcode) -> Result {
    netcode.set_input(&controls.0)?;
    controls.0.fire = false.into();
    Ok(())
}

fn burn(mut flares: Query<(Entity, &mut Flare), With<Simulated>>, mut commands: Commands) {
    for (entity, mut flare) in &mut flares {
        flare.fuel -= 1;
        if flare.fuel == 0 {
            commands.entity(entity).despawn();
        }
    }
}

fn act(
    netcode: Netcode,
    time: Res<Time>,
    mut sailors: Query<(&mut Sailor, &Owner), With<Simulated>>,
    mut commands: Commands,
) {
    for (mut sailor, &owner) in &mut sailors {
        let Some(input) = netcode.input::<Input>(owner.0) else { continue };
        sailor.position[0] += input.push * time.delta_secs();
        if input.fire.get() {
            commands.spawn((Flare::default(), owner));
        }
    }
}

fn board(
    board: On<Received<Board>>,
    records: Res<Records>,
    sailors: Query<(Entity, &Owner), With<Sailor>>,
    mut commands: Commands,
) {
    let sailor = sailors.iter().find(|(_, owner)| owner.0 == board.from);
    if let (Some((sailor, _)), Some(raft)) = (sailor, records.entity(board.message.raft)) {
        commands.entity(sailor).attach_to(raft);
    }
}

fn earn(earn: On<Received<Earn>>, mut sailors: Query<(&mut Sailor, &Owner)>) {
    for (mut sailor, _) in sailors.iter_mut().filter(|(_, owner)| owner.0 == earn.from) {
        sailor.coins += earn.message.coins;
    }
}
