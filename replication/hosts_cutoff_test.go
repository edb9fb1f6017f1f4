package replication_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// These are the tests that a cut in the network leaves one host.

func TestNewPlayersDoNotRestartAHostThatHasBeenReplaced(t *testing.T) {
	c := newHostedColony(t, 1, 2, 1)
	c.SetConditions(simnet.Conditions{})
	heal := c.cutOff(c.host)
	c.awaitHost(c.peers...)
	heal()
	stoppedAt := c.host.ticksAsHost
	for id := range uint64(3) {
		require.NoError(t, c.newClient(c.schema).Connect(c.token(50+id)))
	}
	require.Equal(t, replication.ReasonHostLost, c.await(c.server, replication.EventShutDown).Reason)
	require.Len(t, c.server.saw(replication.EventClientJoined), 6)
	require.Equal(t, stoppedAt, c.host.ticksAsHost)
}

func TestAHostThatHasStalledGivesWayToItsOnlyGuest(t *testing.T) {
	for stall, isReplaced := range map[time.Duration]bool{2200 * time.Millisecond: false, 3 * time.Second: true} {
		c := newHostedColony(t, 1, 1, 1)
		c.host.frozen = true
		c.run(stall)
		c.host.frozen = false
		c.run(15 * time.Second)
		require.Equal(t, isReplaced, c.peers[0].isHost())
		require.Equal(t, isReplaced, len(c.server.saw(replication.EventShutDown)) == 1)

		c.crash(c.peers[0])
		c.run(15 * time.Second)
		require.Equal(t, isReplaced, c.Now-c.host.lastTickAt > time.Second, "a host that was not replaced outlasts its guest")
	}
}

func TestAHostThatKicksSilentPlayersStillCountsThem(t *testing.T) {
	c := newHostedColony(t, 1, 2, 1)
	heal := c.cutOff(c.host)
	c.run(time.Second)
	for _, p := range c.peers {
		require.NoError(t, c.server.Kick(p.ClientIndex(), 0, ""))
	}
	c.awaitHost(c.peers...)
	stoppedAt := c.host.ticksAsHost
	heal()
	require.Equal(t, replication.ReasonHostLost, c.await(c.server, replication.EventShutDown).Reason)
	require.Equal(t, stoppedAt, c.host.ticksAsHost)
}

func TestAHostThatIsOnlyCutOffStopsBeforeItsSuccessorStarts(t *testing.T) {
	c := newHostedColony(t, 1, 3, 1)
	heal := c.cutOff(c.host)
	c.until("there is a new host", c.peers[0].isHost)
	ticks := c.host.ticksAsHost
	require.Less(t, c.host.lastTickAt, c.Now-500*time.Millisecond)
	require.Len(t, c.host.saw(replication.EventHostLost), 1)

	c.awaitHost(c.peers...)
	heal()
	require.Equal(t, replication.ReasonHostLost, c.await(c.server, replication.EventShutDown).Reason)
	require.Equal(t, ticks, c.host.ticksAsHost)
	require.Len(t, c.peers[2].held(settlerType), 3)
}

func TestAHostThatIsCutOffCannotGoOnByDismissingItsSuccessor(t *testing.T) {
	for _, kicks := range []bool{false, true} {
		c := newHostedColony(t, 1, 3, 1)
		c.cutOff(c.host)
		c.await(c.server, replication.EventHostLost)
		ticks := c.host.ticksAsHost
		if kicks {
			require.NoError(t, c.server.Kick(1, 0, "idle"))
		} else {
			require.NoError(t, c.server.RemoveSuccessor(1))
		}
		require.Equal(t, replication.ReasonHostLost, c.await(c.server, replication.EventShutDown).Reason)
		require.Equal(t, ticks, c.host.ticksAsHost)
		c.awaitHost(c.peers...)
	}
}

func TestAPlayerWhoIsCutOffAloneNeverBecomesAHost(t *testing.T) {
	for index := range 2 { // the successor, and then another
		c := newHostedColony(t, 1, 3, 1)
		p := c.peers[index]
		heal := c.cutOff(p)
		c.run(7 * time.Second)
		heal()
		c.run(2 * time.Second)
		require.Len(t, p.saw(replication.EventHostLost), 1)
		require.Len(t, p.saw(replication.EventHostReturned), 1)
		require.Equal(t, c.Now-frameTime, p.lastTickAt)

		c.cutOff(p)
		require.Equal(t, replication.ReasonHostLost, c.await(p.node, replication.EventDisconnected).Reason)
		require.Empty(t, c.hosts())
		require.Less(t, c.host.longestPause, 2*frameTime)
	}
}

func TestEveryoneGoesOnWithTheSameHostAfterAnOutage(t *testing.T) {
	c := newHostedColony(t, 1, 3, 1)
	c.SetConditions(simnet.Conditions{Loss: 1})
	c.run(4 * time.Second)
	c.SetConditions(simnet.Conditions{Latency: 50 * time.Millisecond})
	c.run(3 * time.Second)
	require.Empty(t, c.hosts())
	for _, p := range append(c.peers, c.host) {
		require.Len(t, p.saw(replication.EventHostReturned), 1)
		require.Greater(t, p.lastTickAt, c.Now-3*frameTime)
	}
}

func TestASuccessorIsReadyOnlyOnceThePlayersKnowOfIt(t *testing.T) {
	for _, deaf := range []int{0, 1} {
		c := newHostedColony(t, 1, 2, 0)
		heir := c.peers[0]
		require.NoError(t, c.server.AddSuccessor(heir.ClientIndex(), ""))
		c.run(100 * time.Millisecond) // the checkpoint has arrived, and the host has yet to hear so
		c.peers[deaf].tap.Deaf = true
		c.run(300 * time.Millisecond)
		require.Equal(t, replication.SuccessorCopying, c.server.Successor(heir.ClientIndex()))

		c.peers[deaf].tap.Deaf = false
		c.until("it is ready", func() bool { return c.server.Successor(heir.ClientIndex()) == replication.SuccessorReady })
		c.crash(c.host)
		c.awaitHost(c.peers...)
	}
}

func TestTwoSuccessorsToOneHostGiveOutDifferentIDs(t *testing.T) {
	c := newHostedColony(t, 1, 5, 2)
	first, second := c.peers[0], c.peers[1]
	heal := c.cutOff(second) // so that it has only the first host's checkpoint
	c.crash(c.host)
	c.awaitHost(first)
	earlier := must(first.Create(houseType, replication.OwnerServer))
	c.run(500 * time.Millisecond)
	require.NotNil(t, c.peers[2].Data(earlier))

	c.crash(first)
	heal()
	c.awaitHost(second)
	require.NotEqual(t, earlier, must(second.Create(houseType, replication.OwnerServer)))
}
