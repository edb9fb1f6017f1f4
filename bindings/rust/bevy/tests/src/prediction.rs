use bevy::prelude::*;
use bevy_netcode::prelude::*;

use crate::game::Controls;
use crate::peers::{CLIENT, Peers, SERVER};
use crate::voyage::{Earn, Flare, Sailor};

#[derive(Resource, Default)]
struct TicksRunAgain(usize);

fn sailing() -> (Peers, RecordId) {
    let mut peers = Peers::pair();
    let count = |mut ticks: ResMut<TicksRunAgain>| ticks.0 += 1;
    peers.apps[CLIENT].init_resource::<TicksRunAgain>().add_systems(NetcodeTick, count.run_if(in_rollback));
    let sailor = peers.spawn((Sailor::default(), Owner(Peer::Client(0))));
    peers.run(2.0);
    ticks_run_again(&mut peers);
    (peers, sailor)
}

fn ticks_run_again(peers: &mut Peers) -> usize {
    std::mem::take(&mut peers[CLIENT].resource_mut::<TicksRunAgain>().0)
}

fn rows(peers: &Peers, sailor: RecordId) -> [Sailor; 2] {
    [CLIENT, SERVER].map(|peer| *peers.get(peer, sailor).unwrap())
}

#[test]
fn one_schedule_predicts_the_server_exactly() {
    let (mut peers, sailor) = sailing();
    peers[CLIENT].resource_mut::<Controls>().0.push = 1.0;
    peers.run(0.04);
    let [predicted, real] = rows(&peers, sailor);
    assert!(predicted.position[0] > 0.0 && real.position[0] == 0.0);
    peers.run(0.96);
    peers[CLIENT].resource_mut::<Controls>().0.push = 0.0;
    peers.run(0.5);
    let [predicted, real] = rows(&peers, sailor);
    assert_eq!((predicted, ticks_run_again(&mut peers)), (real, 0));
    assert!((real.position[0] - 1.0).abs() < 0.05, "a second at one unit a second gave {real:?}");
}

#[test]
fn rollbacks_under_loss_end_in_the_servers_state_and_count_each_command_once() {
    let (mut peers, sailor) = sailing();
    peers.set_loss(0.3);
    for round in 0..20 {
        let mut controls = peers[CLIENT].resource_mut::<Controls>();
        controls.0.push = [1.0, -0.5, 0.0][round % 3];
        controls.0.fire = true.into();
        peers.call(CLIENT, |client| client.send_message(To::Server, &Earn { coins: 1 }, default()));
        peers.edit::<Sailor>(SERVER, sailor).position[1] += 1.0;
        peers.run(0.2);
    }
    peers[CLIENT].resource_mut::<Controls>().0.push = 0.0;
    peers.run(3.0);
    let [predicted, real] = rows(&peers, sailor);
    assert_eq!((predicted, real.coins, real.position[1]), (real, 20, 20.0));
    assert!(ticks_run_again(&mut peers) > 20);
    assert_eq!(peers.all::<Record>(CLIENT).len(), 2, "only the sailor and the weather are left");
}

#[test]
fn a_predicted_spawn_keeps_its_entity_through_a_rollback_and_its_confirmation() {
    let (mut peers, sailor) = sailing();
    let replaced = peers.watch(CLIENT, |it: &RecordReplaced| (it.entity, it.id));
    peers.edit::<Sailor>(SERVER, sailor).coins = 1; // the client learns of this after it has fired
    peers[CLIENT].resource_mut::<Controls>().0.fire = true.into();
    peers.run(0.03);
    let flares = peers.all::<Flare>(CLIENT);
    assert_eq!((flares.len(), peers.all::<Flare>(SERVER).len()), (1, 0));

    for _ in 0..40 {
        peers.run(0.01);
        assert_eq!(peers.all::<Flare>(CLIENT), flares);
        assert_eq!(peers.all::<Drawn<Flare>>(CLIENT), flares);
    }
    assert!(ticks_run_again(&mut peers) > 0);
    let on_server = peers.all::<Flare>(SERVER)[0];
    assert_eq!(replaced.take(), [(flares[0], peers[SERVER].get::<Record>(on_server).unwrap().id())]);
    peers.run(1.0);
    assert!(peers[CLIENT].get_entity(flares[0]).is_err());
}

#[test]
fn a_spawn_that_the_server_does_not_make_is_despawned() {
    let (mut peers, _) = sailing();
    let spawn = |mut commands: Commands| _ = commands.spawn((Flare::default(), Owner(Peer::Client(0))));
    peers.apps[CLIENT].add_systems(NetcodeTick, spawn.run_if(run_once));
    peers.run(0.03);
    let flare = peers.all::<Flare>(CLIENT)[0];
    peers.run(0.4);
    assert!(peers[CLIENT].get_entity(flare).is_err());
}
