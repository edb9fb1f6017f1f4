use bevy::prelude::*;
use bevy_netcode::prelude::*;
use netcode::ErrorKind;

use crate::peers::{CLIENT, Peers, SERVER};
use crate::voyage::{Add as Sum, AddResponse, Creak, Flag, Raft, Sailor, Weather};

#[test]
fn an_entity_is_spawned_changed_and_despawned_on_the_client() {
    let mut peers = Peers::pair();
    let created = peers.watch(CLIENT, |it: &RecordCreated| it.entity);
    let destroyed = peers.watch(CLIENT, |it: &RecordDestroyed<Raft>| (it.entity, it.last_row.position));
    let raft = peers.spawn(Raft { position: [1.0, 2.0], angle: 0.0 });
    peers.run(0.5);
    let entity = peers.find(CLIENT, raft).unwrap();
    assert_eq!(created.take(), [entity]);
    assert_eq!(peers.get::<Transform>(CLIENT, raft).unwrap().translation, Vec3::new(1.0, 2.0, 0.0));

    peers.edit::<Raft>(SERVER, raft).position[0] = 9.0;
    peers.entity(SERVER, raft).despawn();
    while peers.get::<Raft>(CLIENT, raft).is_some() {
        peers.run(0.01);
    }
    assert_eq!(destroyed.take(), [(entity, [9.0, 2.0])]);
    assert!(peers.get::<Drawn<Raft>>(CLIENT, raft).is_some(), "a client draws in the past");
    peers.run(0.5);
    assert!(peers[CLIENT].get_entity(entity).is_err());
}

#[test]
fn a_transform_is_interpolated_and_keeps_the_games_depth_and_scale() {
    let mut peers = Peers::pair();
    peers.apps[SERVER].add_systems(NetcodeTick, |mut raft: Single<&mut Raft>| raft.position[0] += 1.0);
    let raft = peers.spawn(Raft::default());
    peers.run(1.0);
    peers.entity(CLIENT, raft).insert(Transform::from_xyz(0.0, 0.0, 7.0).with_scale(Vec3::splat(2.0)));
    let mut frame = || {
        peers.run(0.01);
        *peers.get::<Transform>(CLIENT, raft).unwrap()
    };
    let (before, after) = (frame(), frame());
    let ticks_in_a_frame = 0.625;
    assert!((after.translation.x - before.translation.x - ticks_in_a_frame).abs() < 0.05, "{before:?} to {after:?}");
    assert_eq!((after.translation.z, after.scale), (7.0, Vec3::splat(2.0)));
}

#[test]
fn a_record_at_rest_is_not_marked_as_changed() {
    let mut peers = Peers::pair();
    let sailor = peers.spawn(Sailor::default());
    peers.run(1.0);
    let last_changes = |peers: &mut Peers| {
        let entity = peers.entity(CLIENT, sailor);
        let ticks = [
            entity.get_change_ticks::<Sailor>(),
            entity.get_change_ticks::<Drawn<Sailor>>(),
            entity.get_change_ticks::<Transform>(),
            entity.get_change_ticks::<Owner>(),
        ];
        ticks.map(|it| it.unwrap().changed)
    };
    let before = last_changes(&mut peers);
    peers.run(0.5);
    assert_eq!(last_changes(&mut peers), before);
}

#[test]
fn a_host_does_not_see_a_despawned_record_again() {
    let mut peers = Peers::new(Mode::ListenServer, 0);
    let raft = peers.spawn(Raft::default());
    peers.run(0.2);
    peers.entity(SERVER, raft).despawn();
    for _ in 0..10 {
        peers.run(0.01);
        assert_eq!(peers.all::<Drawn<Raft>>(SERVER), []);
    }
}

#[test]
fn the_sessions_own_calls_and_the_components_see_each_other() {
    let mut peers = Peers::pair();
    let sailor = peers.call(SERVER, |server| Ok(server.create::<Sailor>(Peer::Server)?.0));
    peers.edit::<Sailor>(SERVER, sailor).coins = 3;
    assert_eq!(peers.call(SERVER, |server| Ok(server.get::<Sailor>(sailor).unwrap().coins)), 3);
    peers.apps[SERVER].add_systems(Update, move |mut netcode: Netcode| -> Result {
        netcode.singleton_mut::<Weather>().unwrap().wind = 8;
        Ok(netcode.set_present(sailor, Sailor::OPTIONAL_HAT, true)?)
    });
    peers.run(0.5);
    for peer in [SERVER, CLIENT] {
        let weather = peers.all::<Weather>(peer)[0];
        assert_eq!(peers[peer].get::<Weather>(weather).unwrap().wind, 8);
        assert!(peers.get::<Present>(peer, sailor).unwrap().has(Sailor::OPTIONAL_HAT));
    }
}

#[test]
fn a_refused_command_is_reported_and_undone() {
    let mut peers = Peers::pair();
    let [on_server, on_client] = [SERVER, CLIENT].map(|peer| peers.watch(peer, |it: &CommandFailed| it.error.kind()));
    let flag = peers.spawn(Flag { paint: 4 });
    peers[SERVER].commands().spawn(Flag::default());
    peers.run(0.5);
    assert_eq!((on_server.take(), peers.all::<Flag>(SERVER).len()), (vec![ErrorKind::TableFull], 1));

    peers.entity(CLIENT, flag).insert(Owner(Peer::Client(0)));
    peers.run(0.01);
    assert_eq!(peers.get(CLIENT, flag), Some(&Owner(Peer::Server)));
    peers.entity(CLIENT, flag).despawn();
    peers.run(0.01);
    assert_eq!(peers.get(CLIENT, flag), Some(&Flag { paint: 4 }));
    assert_eq!(on_client.take(), [ErrorKind::WrongMode; 2]);
}

#[test]
fn a_full_table_has_room_after_a_despawn_in_the_same_system() {
    let mut peers = Peers::pair();
    let old = peers.spawn(Flag { paint: 1 });
    let entity = peers.find(SERVER, old).unwrap();
    let mut commands = peers[SERVER].commands();
    commands.entity(entity).despawn();
    commands.spawn(Flag { paint: 2 });
    peers.run(0.5);
    let flags = peers.all::<Flag>(CLIENT);
    assert_eq!(Vec::from_iter(flags.iter().map(|&it| peers[CLIENT].get(it))), [Some(&Flag { paint: 2 })]);
}

#[test]
fn a_client_gains_authority_and_its_writes_can_be_vetoed() {
    let mut peers = Peers::pair();
    peers[SERVER].add_observer(|asked: On<AuthorityRequested>, mut commands: Commands| {
        commands.entity(asked.entity).insert(Owner(Peer::Client(asked.client_index)));
    });
    peers[SERVER].add_observer(|write: On<RecordWritten<Flag>>, flags: Query<&Flag>, mut netcode: Netcode| -> Result {
        if flags.get(write.entity)?.paint < write.before.paint {
            netcode.veto(write.id)?;
        }
        Ok(())
    });
    let flag = peers.spawn(Flag::default());
    peers.run(0.5);
    peers.call(CLIENT, |client| client.request_authority(flag));
    peers.run(0.5);
    assert!(peers.get::<Mine>(CLIENT, flag).is_some() && peers.get::<Mine>(SERVER, flag).is_none());
    for paint in [5, 2] {
        peers.edit::<Flag>(CLIENT, flag).paint = paint;
        peers.run(1.0);
        assert_eq!([SERVER, CLIENT].map(|peer| peers.get(peer, flag)), [Some(&Flag { paint: 5 }); 2]);
    }
}

#[test]
fn a_message_reaches_its_records_observer_and_a_request_is_answered() {
    let mut peers = Peers::pair();
    let raft = peers.spawn(Raft::default());
    peers.run(0.5);
    peers.entity(CLIENT, raft).observe(|creak: On<Received<Creak>>, mut commands: Commands| {
        commands.entity(creak.entity).insert(Name::new("creaky"));
    });
    peers[SERVER].add_observer(|asked: On<Received<Sum>>, mut netcode: Netcode| -> Result {
        let sum = asked.message.terms.iter().sum();
        Ok(netcode.respond::<Sum>(asked.request.unwrap(), &AddResponse { sum })?)
    });
    let answers = peers.watch(CLIENT, |it: &Answered<Sum>| (it.request, it.response.sum));
    peers.call(SERVER, |server| server.send_message(To::All, &Creak, SendOptions { record: Some(raft), ..default() }));
    let request = peers.call(CLIENT, |client| client.send_request(Peer::Server, &Sum { terms: [2, 3] }, default()));
    peers.run(0.5);
    assert_eq!(peers.get(CLIENT, raft), Some(&Name::new("creaky")));
    assert_eq!(answers.take(), [(request, 5)]);
}

#[test]
fn a_record_that_leaves_scope_is_despawned() {
    let mut peers = Peers::pair();
    let left = peers.watch(CLIENT, |it: &RecordLeftScope<Flag>| it.last_row);
    let flag = peers.spawn(Flag { paint: 6 });
    peers.run(0.5);
    peers.call(SERVER, |server| server.set_room(flag, 0, false));
    peers.run(0.5);
    assert_eq!((left.take(), peers.find(CLIENT, flag)), (vec![Flag { paint: 6 }], None));
}
