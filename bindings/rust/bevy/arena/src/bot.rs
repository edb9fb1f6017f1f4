//! Runs for the nearest coin over a lossy network, launching rockets, and exits once the entities are the server's.

use bevy::prelude::*;
use bevy_netcode::Row;
use bevy_netcode::prelude::*;

use crate::arena::{Coin, Input, Match, Player, Rocket};
use crate::proof::{self, Table, Tables};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, add_faults).add_systems(NetcodeInput, think).add_systems(Last, check);
}

fn add_faults(mut netcode: Netcode) -> Result {
    Ok(netcode.set_conditions(proof::lossy())?)
}

fn think(me: Single<&Player, With<Mine>>, coins: Query<&Drawn<Coin>>, mut netcode: Netcode) -> Result {
    let ways = coins.iter().map(|coin| Vec2::from(coin.position) - Vec2::from(me.position));
    let way = ways.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default().normalize_or_zero();
    Ok(netcode.set_input(&Input { move_: way.into(), aim: way.to_angle(), launch: true.into(), ..default() })?)
}

type Rows<'w, 's, T> = Query<'w, 's, (&'static Record, &'static Owner, &'static T)>;

fn table<T: Row>(rows: Rows<T>) -> Table<T> {
    rows.iter().map(|(record, owner, row)| (record.id(), (owner.0, *row))).collect()
}

fn check(
    netcode: Netcode,
    (matches, players, rockets, coins): (Rows<Match>, Rows<Player>, Rows<Rocket>, Rows<Coin>),
    entities: Query<(), With<Record>>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let (Some(me), Some(connection)) = (netcode.client_index(), netcode.connection_stats(Peer::Server)) else {
        return Ok(());
    };
    let ours =
        Tables { matches: table(matches), players: table(players), rockets: table(rockets), coins: table(coins) };
    if ours.agreed(me)? == Some(entities.count()) {
        let (records, lost, rollbacks) = (entities.count(), connection.packets_lost, netcode.stats().corrections);
        println!(
            "Bevy: all {records} entities are as on the server, after {lost} lost packets and {rollbacks} rollbacks"
        );
        exit.write(AppExit::Success);
    }
    Ok(())
}
