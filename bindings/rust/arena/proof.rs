//! Compares a client's records with those of the arena's server, for the checks of the engines' demos.
//! `examples/arena/play` has the server write them to the file that `ARENA_WORLD` names, as the match ends.

use std::collections::BTreeMap;

use netcode::{Peer, Record, RecordId};

use crate::arena::{Coin, Match, Player, Rocket};

/// The network of a checked client: 100 ms there and back, with a tenth of the datagrams lost each way.
pub fn lossy() -> netcode::Conditions {
    netcode::Conditions { latency: 0.05, jitter: 0.01, loss: 0.1, duplicate: 0.02, reorder: 0.02, ..Default::default() }
}

pub type Table<T> = BTreeMap<RecordId, (Peer, T)>;

pub struct Tables {
    pub matches: Table<Match>,
    pub players: Table<Player>,
    pub rockets: Table<Rocket>,
    pub coins: Table<Coin>,
}

impl Tables {
    /// Returns the number of records once the match is over and all are the server's, as a player may see them.
    pub fn agreed(&self, client_index: usize) -> std::io::Result<Option<usize>> {
        if !self.matches.values().any(|(_, game)| game.over.get()) {
            return Ok(None);
        }
        let file = std::fs::read(std::env::var("ARENA_WORLD").map_err(std::io::Error::other)?)?;
        let same_player = |ours: &Player, theirs: &Player| {
            let ammo = if theirs.team.0 as usize == client_index % 2 { theirs.ammo } else { 0 };
            is_rounded(ours.position, theirs.position, 0.002)
                && is_rounded(ours.velocity, theirs.velocity, 0.002)
                && *ours == Player { position: ours.position, velocity: ours.velocity, ammo, ..*theirs }
        };
        let same_coin =
            |ours: &Coin, theirs: &Coin| is_rounded(ours.position, theirs.position, 0.01) && ours.value == theirs.value;
        let agrees = same_table(&self.matches, &file, Match::eq)
            && same_table(&self.players, &file, same_player)
            && same_table(&self.rockets, &file, Rocket::eq)
            && same_table(&self.coins, &file, same_coin);
        Ok(agrees.then_some(self.matches.len() + self.players.len() + self.rockets.len() + self.coins.len()))
    }
}

/// A value travels rounded to the schema's precision, and a float adds an error of its own.
fn is_rounded(ours: [f32; 2], theirs: [f32; 2], precision: f32) -> bool {
    ours.iter().zip(theirs).all(|(a, b)| (a - b).abs() <= 0.51 * precision)
}

/// The `struct proof` of arena.h. A player's row is the largest.
#[repr(C)]
struct Proof {
    id: RecordId,
    owner: i32,
    row: [u8; size_of::<Player>()],
}

fn same_table<T: Record>(ours: &Table<T>, file: &[u8], is_same: impl Fn(&T, &T) -> bool) -> bool {
    // SAFETY: each chunk has the size of a proof, and any bytes are one.
    let proofs =
        file.chunks_exact(size_of::<Proof>()).map(|it| unsafe { it.as_ptr().cast::<Proof>().read_unaligned() });
    let theirs = Vec::from_iter(proofs.filter(|proof| proof.id.is::<T>()));
    let is_held = |proof: &Proof| {
        // SAFETY: the slice has the size of a row, and any bytes are one.
        let row = unsafe { proof.row[..size_of::<T>()].as_ptr().cast::<T>().read_unaligned() };
        let owner = usize::try_from(proof.owner).map_or(Peer::Server, Peer::Client);
        ours.get(&proof.id).is_some_and(|held| held.0 == owner && is_same(&held.1, &row))
    };
    ours.len() == theirs.len() && theirs.iter().all(is_held)
}
