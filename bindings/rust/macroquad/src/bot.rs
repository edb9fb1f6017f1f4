//! Runs for the nearest coin, launching rockets, and checks the records against the server's.

use macroquad::math::Vec2;
use netcode::{Peer, Record, Session};

use crate::arena::{Coin, Input};
use crate::my_position;
use crate::proof::{Table, Tables};

pub fn think(session: &Session) -> Option<Input> {
    let here = my_position(session)?;
    let ways = session.drawn_records::<Coin>().map(|coin| Vec2::from(coin.position) - here);
    let way = ways.min_by(|a, b| a.length().total_cmp(&b.length()))?.normalize_or_zero();
    Some(Input { move_: way.into(), aim: way.to_angle(), launch: true.into(), ..Input::default() })
}

fn table<T: Record>(session: &Session) -> Table<T> {
    session.records::<T>().map(|entry| (entry.id, (entry.owner, *entry.row))).collect()
}

pub fn has_servers_world(session: &Session) -> std::io::Result<bool> {
    let (Some(me), Some(connection)) = (session.client_index(), session.connection_stats(Peer::Server)) else {
        return Ok(false);
    };
    let ours =
        Tables { matches: table(session), players: table(session), rockets: table(session), coins: table(session) };
    let Some(records) = ours.agreed(me)? else { return Ok(false) };
    let (lost, rollbacks) = (connection.packets_lost, session.stats().corrections);
    println!(
        "macroquad: all {records} records are as on the server, after {lost} lost packets and {rollbacks} rollbacks"
    );
    Ok(true)
}
