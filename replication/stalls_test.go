package replication_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

// These are about events that touch many records or clients at once. The server spreads such work over frames, and must lose nothing
// by that. "make bench" has the times.

const massSchema = `
name: mass
tick_rate: 50
aspects: {secrets: {roles: [spy]}}
channels: {events: {mode: reliable_ordered}}
messages:
  Poke: {channel: events, from: server, fields: {value: {type: int}}}
records:
  Rock: {capacity: 20000, fields: {value: {type: int}}}
  Chest: {capacity: 8, fields: {value: {type: int}, code: {type: int, aspect: secrets}}}
  Pet: {capacity: 8, on_owner_leave: park, fields: {friend: {type: ref}}}
`

const (
	massRock = iota
	massChest
	massPet
)

type (
	massValue struct{ Value int32 }
	massCodes struct{ Value, Code int32 }
	massLink  struct{ Friend replication.RecordID }
)

func (n *node) countOf(recordType int) (count int) {
	for _, id := range n.Table(recordType).IDs {
		count += int(min(id, 1))
	}
	return count
}

// dialAll starts some clients in one frame, and waits until all are admitted. It returns the most that were in any one frame.
func (g *game) dialAll(count int) (most int) {
	for range count {
		g.dial()
	}
	joined := 0
	g.until("everyone is admitted", func() bool {
		now := len(g.server.saw(replication.EventClientJoined))
		most, joined = max(most, now-joined), now
		return !slices.ContainsFunc(g.clients, func(n *node) bool { return n.ClientIndex() < 0 })
	})
	return most
}

func TestALargeViewComesOverSeveralFramesEvenInAPause(t *testing.T) {
	g := newGame(t, 1, massSchema, budget(100*megabit), func(c *replication.Config) { c.Congestion = replication.CongestionFixed })
	client := g.join()
	g.createBodies(20_000)
	g.until("some arrive", func() bool { return client.countOf(massRock) > 0 })
	require.Less(t, client.countOf(massRock), 10_000)

	g.server.frozen = true
	for range 3 {
		g.server.Receive(g.Now)
		g.server.Send()
		g.frame()
	}
	g.frame()
	g.requireConverged()
}

func TestWhatMattersMostInALargeViewComesFirst(t *testing.T) {
	g := newGame(t, 1, massSchema, budget(20_000))
	client := g.join()
	ids := g.createBodies(20_000)
	owned := ids[19_999]
	urgent := ids[19_000]
	poked := ids[18_000]
	require.NoError(t, g.server.SetOwner(owned, 0))
	require.NoError(t, g.server.SetPriority(owned, 100))
	require.NoError(t, g.server.SetPriority(urgent, 50))
	require.NoError(t, g.server.SendMessage(0, 0, make([]byte, 4), about(poked)))
	g.run(200 * time.Millisecond)

	require.Less(t, client.countOf(massRock), 8000)
	require.True(t, client.holds(owned))
	require.True(t, client.holds(urgent))
	require.Len(t, client.saw(replication.EventMessage), 1)
}

func TestALargeViewThatChangesOnItsWayIsCompleteWhenItSaysSo(t *testing.T) {
	g := newGame(t, 1, massSchema)
	g.SetConditions(rough)
	ids := g.createBodies(20_000)
	g.server.simulate = func(step replication.Step) {
		i := int(step.Tick*7919) % len(ids)
		require.NoError(t, g.server.Destroy(ids[i]))
		ids[i] = g.create(massRock, replication.OwnerServer)
		require.NoError(t, g.server.SetRoom(ids[(i+1)%len(ids)], 0, false))
		require.NoError(t, g.server.SetRoom(ids[(i+len(ids)-7918)%len(ids)], 0, true))
	}
	first := slices.Clone(ids)
	client := g.dial()
	client.levels = true
	client.handle = func(e *replication.Event) {
		if e.Kind == replication.EventViewComplete {
			client.events = append(client.events, *e)
		}
	}
	g.await(client, replication.EventViewComplete)
	ticks := int(g.Now / g.step)
	require.Greater(t, client.countOf(massRock), len(first)-2*ticks)

	g.server.simulate = nil
	for _, id := range ids {
		require.NoError(t, g.server.SetRoom(id, 0, true))
	}
	g.run(2 * time.Second)
	g.requireConverged()
}

func TestClientsThatConnectAtOnceAreAdmittedInTurns(t *testing.T) {
	g := newGame(t, 1, bodySchema, slots(100))
	g.SetConditions(wan)
	require.LessOrEqual(t, g.dialAll(100), 12)
	require.Less(t, g.Now, time.Second)
}

func TestAFullServerChangesLevelInTurnsWithEachLastState(t *testing.T) {
	g := newGame(t, 1, massSchema, slots(100))
	g.dialAll(100)
	rocks := g.createBodies(20)
	chest := g.create(massChest, replication.OwnerServer)
	g.run(200 * time.Millisecond)

	for _, id := range rocks {
		replication.Row[massValue](g.server.Session, id).Value = 7
	}
	*replication.Row[massCodes](g.server.Session, chest) = massCodes{Value: 7, Code: 1234}
	require.NoError(t, g.server.ChangeLevel("next"))
	startedAt := map[time.Duration]bool{}
	lastStates := 0
	for slot, client := range g.clients {
		require.NoError(t, g.server.SetPlayerRole(slot, 1, true)) // which is for the new level, and must reveal nothing of the old
		client.levels = true
		client.handle = func(e *replication.Event) {
			switch e.Kind {
			case replication.EventLevelStarted:
				startedAt[g.Now] = true
			case replication.EventRecordDestroyed:
				require.Equal(t, []byte{7, 0, 0, 0, 0, 0, 0, 0}[:len(e.Data)], e.Data)
				lastStates++
			}
		}
	}
	g.createBodies(30)
	g.run(500 * time.Millisecond)
	require.Equal(t, 100*21, lastStates)
	require.Greater(t, len(startedAt), 1)
	g.requireConverged()
}

func TestPlayersWhoReturnInOneFrameKeepTheirRefsToEachOther(t *testing.T) {
	g := newGame(t, 1, massSchema)
	g.dialAll(2)
	pets := []replication.RecordID{g.create(massPet, 0), g.create(massPet, 1)}
	for i, id := range pets {
		replication.Row[massLink](g.server.Session, id).Friend = pets[1-i]
	}
	for _, client := range g.clients {
		require.NoError(t, client.Disconnect())
	}
	g.run(2 * time.Second)
	require.Zero(t, g.server.countOf(massPet))
	g.create(massPet, replication.OwnerServer) // these take the table slots, so the pets need new ids
	g.create(massPet, replication.OwnerServer)

	for i, client := range g.clients {
		require.NoError(t, client.Connect(g.token(uint64(i+1))))
	}
	g.run(time.Second)
	for slot := range 2 {
		pet := g.server.OwnedBy(massPet, slot)
		require.NotContains(t, pets, pet)
		require.Equal(t, g.server.OwnedBy(massPet, 1-slot), replication.Row[massLink](g.server.Session, pet).Friend)
	}
}

func TestACheckpointThatTakesSeveralFramesIsOfOneTick(t *testing.T) {
	g := newGame(t, 1, massSchema, budget(100*megabit))
	client := g.join()
	client.handle = func(*replication.Event) {}
	rocks := g.createBodies(6000)
	g.server.simulate = func(step replication.Step) {
		for i := 0; i < len(rocks); i += 100 {
			replication.Row[massValue](g.server.Session, rocks[i]).Value = int32(step.Tick)
		}
	}
	require.NoError(t, g.server.AddSuccessor(0, ""))
	g.until("it is ready", func() bool { return g.server.Successor(0) == replication.SuccessorReady })
	g.run(500 * time.Millisecond)

	last := replication.Row[massValue](g.server.Session, rocks[0]).Value
	g.server.frozen = true
	g.until("it is the host", func() bool { return client.Mode() != replication.ModeClient })
	require.Equal(t, len(rocks), client.countOf(massRock))
	tick := replication.Row[massValue](client.Session, rocks[0]).Value
	require.InDelta(t, last, tick, 12)
	for i := 0; i < len(rocks); i += 100 {
		require.Equal(t, tick, replication.Row[massValue](client.Session, rocks[i]).Value)
	}
}
