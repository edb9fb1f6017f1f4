use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_netcode::prelude::*;

use crate::peers::{CLIENT, Peers, SERVER};
use crate::voyage::{Board, Lamp, Raft, Sailor};

/// Returns a pair, a raft at (10, 0) that has made a quarter turn, and the client's sailor at (10, 2).
fn moored() -> (Peers, RecordId, RecordId) {
    let mut peers = Peers::pair();
    let raft = peers.spawn(Raft { position: [10.0, 0.0], angle: FRAC_PI_2 });
    let sailor = peers.spawn((Sailor { position: [10.0, 2.0], ..default() }, Owner(Peer::Client(0))));
    peers.run(2.0);
    (peers, raft, sailor)
}

fn board(peers: &mut Peers, raft: RecordId) {
    peers.call(CLIENT, |client| client.send_message(To::Server, &Board { raft }, default()));
}

fn parent(peers: &Peers, peer: usize, id: RecordId) -> Option<RecordId> {
    peers.get::<ChildOf>(peer, id).map(|it| peers[peer].get::<Record>(it.parent()).unwrap().id())
}

#[track_caller]
fn assert_drawn_at(peers: &Peers, id: RecordId, wanted: [f32; 3]) {
    for peer in [SERVER, CLIENT] {
        let got = peers.get::<GlobalTransform>(peer, id).unwrap().translation();
        assert!(got.abs_diff_eq(wanted.into(), 0.01), "peer {peer} has {got}, and not {wanted:?}");
    }
}

#[test]
fn a_predicted_command_boards_at_once_and_the_child_then_rides() {
    let (mut peers, raft, sailor) = moored();
    board(&mut peers, raft);
    peers.run(0.03);
    assert_eq!([CLIENT, SERVER].map(|peer| parent(&peers, peer, sailor)), [Some(raft), None]);
    peers.run(1.0);
    assert_drawn_at(&peers, sailor, [10.0, 2.0, 0.0]);

    peers.edit::<Raft>(SERVER, raft).position[0] = 20.0;
    peers.entity(CLIENT, raft).get_mut::<Transform>().unwrap().scale = Vec3::splat(4.0);
    peers.run(1.0);
    assert_drawn_at(&peers, sailor, [20.0, 2.0, 0.0]);

    let entity = peers.find(SERVER, sailor).unwrap();
    peers[SERVER].commands().entity(entity).detach();
    peers.run(1.5);
    assert_eq!([CLIENT, SERVER].map(|peer| parent(&peers, peer, sailor)), [None, None]);
    assert_drawn_at(&peers, sailor, [20.0, 2.0, 0.0]);
}

#[test]
fn child_of_sets_the_parent_and_leaves_the_row_relative() {
    let (mut peers, raft, sailor) = moored();
    let [on_raft, in_hand] = [raft, sailor].map(|id| ChildOf(peers.find(SERVER, id).unwrap()));
    let lamp = peers.spawn((Lamp { position: [1.0, 0.0, 3.0], ..default() }, in_hand));
    peers.run(1.5);
    assert_drawn_at(&peers, lamp, [11.0, 2.0, 3.0]);

    peers.entity(SERVER, sailor).insert(on_raft);
    peers.run(1.5);
    assert_eq!([lamp, sailor].map(|id| parent(&peers, CLIENT, id)), [Some(sailor), Some(raft)]);
    assert_drawn_at(&peers, lamp, [8.0, 11.0, 3.0]);

    peers.entity(SERVER, lamp).remove::<ChildOf>();
    peers.run(1.5);
    assert_drawn_at(&peers, lamp, [1.0, 0.0, 3.0]);
}

#[test]
fn the_schema_decides_what_becomes_of_a_despawned_parents_children() {
    let (mut peers, raft, sailor) = moored();
    board(&mut peers, raft);
    let on_raft = ChildOf(peers.find(SERVER, raft).unwrap());
    let lamp = peers.spawn((Lamp::default(), on_raft.clone()));
    let decoration = peers[SERVER].spawn(on_raft).id();
    peers.run(1.0);
    let entities = [SERVER, CLIENT].map(|peer| peers.find(peer, sailor));

    peers.edit::<Sailor>(SERVER, sailor).position[0] += 1.0; // a change that has yet to reach the row
    peers.entity(SERVER, raft).despawn();
    peers.run(1.5);
    assert_eq!([SERVER, CLIENT].map(|peer| peers.find(peer, sailor)), entities);
    assert_drawn_at(&peers, sailor, [10.0, 3.0, 0.0]);
    assert_eq!([SERVER, CLIENT].map(|peer| peers.find(peer, lamp)), [None, None]);
    assert!(peers[SERVER].get_entity(decoration).is_err());
}

#[test]
fn a_parent_that_is_not_a_record_moves_the_record_on_this_peer_alone() {
    let (mut peers, raft, _) = moored();
    let root = peers[CLIENT].spawn(Transform::from_scale(Vec3::splat(10.0))).id();
    peers.entity(CLIENT, raft).insert(ChildOf(root));
    peers.run(0.1);
    assert_eq!(peers.get::<GlobalTransform>(CLIENT, raft).unwrap().translation(), Vec3::X * 100.0);
}
