use std::time::Duration;

use bevy::prelude::*;
use bevy_netcode::MaxStall;
use bevy_netcode::prelude::*;
use netcode::{ErrorKind, Reason};

use crate::game::Controls;
use crate::peers::{CLIENT, FRAME, Peers, SERVER, app};
use crate::voyage::{Flag, Raft, Sailor, Weather};

#[test]
fn a_client_takes_over_as_the_host_and_every_record_keeps_its_entity() {
    const FOLLOWER: usize = 2;
    let mut peers = Peers::new(Mode::ListenServer, 2);
    let blow = |mut weather: Single<&mut Weather>| weather.wind = 9;
    peers.apps[CLIENT].add_systems(NetcodeTick, blow.run_if(is_server));
    let changes = peers.watch(FOLLOWER, |it: &HostChanged| (it.client_index, it.ending.reason));
    let raft = peers.spawn(Raft::default());
    let on_raft = ChildOf(peers.find(SERVER, raft).unwrap());
    let sailor = peers.spawn((Sailor { coins: 7, ..default() }, Owner(Peer::Client(FOLLOWER)), on_raft));
    peers.call(SERVER, |host| host.add_successor(CLIENT, None));
    peers.run(1.0);
    let entities =
        |peers: &Peers| [CLIENT, FOLLOWER].map(|peer| [raft, sailor].map(|id| peers.find(peer, id).unwrap()));
    let before = entities(&peers);
    assert!(peers.get::<Simulated>(CLIENT, raft).is_none());

    peers.call(SERVER, |host| host.shutdown(0, "", 1.0));
    peers.run(3.0);
    peers[FOLLOWER].resource_mut::<Controls>().0.push = 1.0;
    peers.run(1.0);
    assert_eq!((changes.take(), entities(&peers)), (vec![(CLIENT, Reason::HostChanged)], before));
    assert_eq!(peers[CLIENT].resource::<SessionState>().mode, Mode::ListenServer);
    assert!(peers.get::<Simulated>(CLIENT, raft).is_some());
    let row = peers.get::<Sailor>(CLIENT, sailor).unwrap();
    assert!(row.coins == 7 && row.base == raft && row.position[0] > 0.5, "{row:?}");
    let weather = peers.all::<Weather>(FOLLOWER)[0];
    assert_eq!(peers[FOLLOWER].get::<Weather>(weather).unwrap().wind, 9);
}

#[test]
fn a_recording_plays_and_seeks_as_entities() {
    let path = std::env::temp_dir().join(format!("bevy_netcode-{}.recording", std::process::id()));
    let mut peers = Peers::pair();
    peers.call(SERVER, |server| server.start_recording(&path));
    peers.run(1.0);
    let raft = peers.spawn(Raft { position: [3.0, 4.0], angle: 0.0 });
    peers.run(1.0);
    peers.call(SERVER, |server| server.stop_recording());
    let recording = std::fs::read(&path).unwrap();
    std::fs::remove_file(path).unwrap();

    let ended = peers.watch(CLIENT, |_: &PlaybackEnded| ());
    let mut commands = peers[CLIENT].commands();
    commands.start_session(Config { mode: Mode::Playback, ..default() });
    commands.with_session(move |session| session.play(&recording));
    peers.run(0.5);
    assert_eq!(peers.find(CLIENT, raft), None);
    peers.run(2.0);
    assert_eq!(peers.get::<Transform>(CLIENT, raft).unwrap().translation, Vec3::new(3.0, 4.0, 0.0));
    assert_eq!((ended.take().len(), peers.all::<Simulated>(CLIENT)), (1, vec![]));
    peers.call(CLIENT, |session| session.seek(0.2));
    peers.run(0.1);
    assert_eq!(peers.find(CLIENT, raft), None);
}

#[test]
fn a_save_has_the_components_and_a_load_replaces_them() {
    let mut peers = Peers::pair();
    let flag = peers.spawn(Flag::default());
    peers.edit::<Flag>(SERVER, flag).paint = 3;
    let save = peers.call(SERVER, |server| server.save().map(Vec::from));
    peers.edit::<Flag>(SERVER, flag).paint = 4;
    peers.call(SERVER, |server| server.load(&save));
    peers.run(0.5);
    for peer in [SERVER, CLIENT] {
        let flags = peers.all::<Flag>(peer);
        assert_eq!(Vec::from_iter(flags.iter().map(|&it| peers[peer].get(it))), [Some(&Flag { paint: 3 })]);
    }
}

#[test]
fn the_end_of_a_session_despawns_its_records_at_both_ends() {
    let mut peers = Peers::pair();
    let endings = peers.watch(CLIENT, |it: &Disconnected| it.ending.reason);
    peers.spawn(Raft::default());
    peers.run(0.5);
    peers.apps[SERVER].add_systems(NetcodeTick, |mut commands: Commands| commands.end_session());
    peers.run(0.5);
    assert_eq!(endings.take(), [Reason::ServerClosed]);
    assert_eq!([SERVER, CLIENT].map(|peer| peers.all::<Record>(peer)), [[]; 2]);
    assert!(!peers[SERVER].contains_resource::<SessionState>());
}

#[test]
fn a_session_that_cannot_start_is_reported() {
    let mut peers = Peers::pair();
    let failures = peers.watch(CLIENT, |it: &CommandFailed| it.error.kind());
    peers[CLIENT].commands().start_session(Config { mode: Mode::DedicatedServer, ..default() });
    peers.run(0.1);
    assert_eq!(failures.take(), [ErrorKind::InvalidArgument]);
}

#[test]
fn the_plugins_start_a_server_and_a_client_that_meet() {
    let simulator = Some(&*Box::leak(Box::new(netcode::Simulator::new(1).unwrap())));
    let config = |address: &str| Config { address: address.parse().ok(), simulator, ..default() };
    let [mut server, mut client] = [app(), app()];
    let open = Config { mode: Mode::ListenServer, allow_insecure_joins: true, ..config("127.0.0.1:4000") };
    server.add_plugins(ServerPlugin { config: open });
    server.add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Flag { paint: 2 }));
    let join = Join::Insecure { address: "127.0.0.1:4000".into(), client_id: 7 };
    client.add_plugins(ClientPlugin { config: config("127.0.0.1:5000"), join });
    for _ in 0..80 {
        server.update();
        client.update();
    }
    assert_eq!(client.world().resource::<SessionState>().client_index, Some(1));
    assert_eq!(client.world_mut().query::<&Flag>().single(client.world()).unwrap().paint, 2);
}

#[test]
fn a_blocked_app_stays_connected_for_up_to_its_max_stall() {
    // The thread runs in real time, so this does too, over loopback.
    let run = |apps: &mut [App], frames| {
        for _ in 0..frames {
            apps.iter_mut().for_each(App::update);
            std::thread::sleep(FRAME);
        }
    };
    let config = |mode| Config { mode, address: "127.0.0.1:0".parse().ok(), ..default() };
    let mut apps = [app(), app(), app()];
    let server = Config { private_key: netcode::random_bytes(), timeout: 2.0, ..config(Mode::DedicatedServer) };
    apps[SERVER].world_mut().start_session(&server).unwrap();
    apps[2].insert_resource(MaxStall(Duration::from_millis(300)));
    for id in [1, 2] {
        let token = apps[SERVER].world_mut().with_session(|it| it.invite(id as u64, None, None)).unwrap().unwrap();
        apps[id].world_mut().start_session(&config(Mode::Client)).unwrap();
        apps[id].world_mut().with_session(|it| it.connect(&token)).unwrap().unwrap();
    }
    let slots = |apps: &[App; 3]| [1, 2].map(|id| apps[id].world().resource::<SessionState>().client_index.is_some());
    run(&mut apps, 60);
    assert_eq!(slots(&apps), [true, true]);

    apps[SERVER].add_observer(|left: On<ClientLeft>, mut commands: Commands| _ = commands.spawn(Left(left.client_id)));
    run(&mut apps[..1], 280);
    let world = apps[SERVER].world_mut();
    assert_eq!(Vec::from_iter(world.query::<&Left>().iter(world).map(|left| left.0)), [2]);
}

#[derive(Component)]
struct Left(u64);

#[test]
fn a_schema_with_awkward_names_has_a_working_plugin() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, crate::awkward::plugin, ServerPlugin { config: Config::default() }));
    app.update();
    assert!(app.world_mut().query::<&Record>().iter(app.world()).next().is_some(), "its singleton is an entity");
}
