package replication_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

const monsterSchema = `
name: monsters
tick_rate: 50
input: {walk: {type: bool}}
profiles: {slow: {every: 25}}
aspects: {team: {roles: [teammate]}}
records:
  Monster:
    capacity: 64
    interest: {radius: 100}
    fields:
      place: {type: vec2, spatial: true}
      health: {type: int, default: 100, notify: true}
      score: {type: int, profile: slow}
      secret: {type: int, aspect: team}
      fuel: {type: int, predicted: true}
  Fan: {capacity: 1000, fields: {noise: {type: int}}}
channels:
  events: {mode: reliable_ordered}
  loose: {mode: reliable_unordered}
  effects: {mode: unreliable}
messages:
  Ordered: {channel: events, from: server, fields: {score: {type: int}}}
  Loose: {channel: loose, from: server, fields: {score: {type: int}}}
  Effect: {channel: effects, from: server, fields: {score: {type: int}}}
`

type monster struct {
	Place                       [2]float32
	Health, Score, Secret, Fuel int32
}

const (
	orderedMessage = iota
	looseMessage
	effectMessage
)

func (n *node) monster(id replication.RecordID) *monster {
	return replication.Row[monster](n.Session, id)
}

func (g *game) tell(messageType int, id replication.RecordID, score int32) {
	require.NoError(g.T, g.server.SendMessage(replication.ToAll, messageType, replication.BytesOf(&score), replication.SendOptions{Record: id}))
}

func monsterGame(t *testing.T, schema string, options ...option) (*game, *node) {
	g := newGame(t, 1, schema, options...)
	g.SetConditions(wan)
	client := g.join()
	require.NoError(t, g.server.SetPlayerViewpoint(client.ClientIndex(), &[3]float64{}))
	g.run(time.Second)
	return g, client
}

// story lists what a player was told of a record, in order.
func (n *node) story(id replication.RecordID) (told []string) {
	for _, event := range n.events {
		switch {
		case event.Record != id:
		case event.Kind == replication.EventRecordCreated:
			told = append(told, "created")
		case event.Kind == replication.EventFieldChanged:
			told = append(told, event.Text)
		case event.Kind == replication.EventMessage:
			told = append(told, "message")
		case event.Kind == replication.EventRecordLeftScope:
			told = append(told, "left")
		case event.Kind == replication.EventRecordDestroyed:
			last := replication.As[monster](event.Data)
			told = append(told, fmt.Sprintf("destroyed at %d", last.Health))
		}
	}
	return told
}

func (n *node) lastRow(t *testing.T, id replication.RecordID) monster {
	for _, event := range n.saw(replication.EventRecordDestroyed) {
		if event.Record == id {
			return *replication.As[monster](event.Data)
		}
	}
	require.FailNow(t, "the record was not destroyed")
	return monster{}
}

func TestAMessageIsNotHandledBeforeItsRecordsState(t *testing.T) {
	const goals = 100
	g, client := monsterGame(t, monsterSchema, budget(20_000))
	id := g.create(0, client.ClientIndex())
	for range 1000 {
		g.create(1, replication.OwnerServer)
	}
	g.SetConditions(rough)

	random, scored := rand.New(rand.NewPCG(1, 2)), int32(0)
	g.server.simulate = func(step replication.Step) {
		for slot := range replication.Rows[int32](g.server.Table(1)) {
			replication.Rows[int32](g.server.Table(1))[slot] = random.Int32()
		}
		if step.Tick%7 == 0 && scored < goals {
			scored++
			*g.server.monster(id) = monster{Health: scored, Score: scored, Fuel: scored}
			g.tell(int(scored%2), id, scored)
		}
	}
	handled, lastOrdered := 0, int32(0)
	client.handle = func(event *replication.Event) {
		if event.Kind != replication.EventMessage {
			return
		}
		handled++
		score, row := *replication.As[int32](event.Data), client.monster(id)
		require.GreaterOrEqual(t, min(row.Health, row.Score, row.Fuel), score)
		if event.MessageType == orderedMessage {
			require.Equal(t, lastOrdered+2, score)
			lastOrdered = score
		}
	}
	g.until("every message is handled", func() bool { return handled == goals })
}

func TestAMessageToARecordLosesNoTime(t *testing.T) {
	g, client := monsterGame(t, monsterSchema)
	id := g.create(0, replication.OwnerServer)
	g.server.simulate = func(replication.Step) { g.server.monster(id).Score++ }
	delay := func(record replication.RecordID) time.Duration {
		client.events = nil
		g.tell(orderedMessage, record, 0)
		return g.until("the message arrives", func() bool { return len(client.saw(replication.EventMessage)) > 0 })
	}
	whileNew := delay(id)
	g.run(time.Second)
	require.Equal(t, delay(0), delay(id))
	require.Equal(t, delay(0), whileNew)
}

func TestAShortLivedRecordIsSeenInOrderByEveryPlayer(t *testing.T) {
	const monsters = 150
	for name, test := range map[string]struct {
		conditions simnet.Conditions
		capacity   int
	}{"clean": {wan, 64}, "rough": {rough, 64}, "one slot": {rough, 1}} {
		t.Run(name, func(t *testing.T) {
			schema := strings.Replace(monsterSchema, "capacity: 64", fmt.Sprint("capacity: ", test.capacity), 1)
			g, client := monsterGame(t, schema, mode(replication.ModeListenServer))
			g.SetConditions(test.conditions)

			var ids []replication.RecordID
			var id replication.RecordID
			age := 0
			g.server.simulate = func(replication.Step) {
				// A monster lives for 0 to 4 ticks, and the next is created in the tick that destroys it.
				for ; len(ids) < monsters; age, id = 0, 0 {
					if id == 0 {
						id = g.create(0, replication.OwnerServer)
					}
					if age < len(ids)%5 {
						age++
						return
					}
					g.server.monster(id).Health = 0
					g.tell(len(ids)%2, id, 0)
					require.NoError(t, g.server.Destroy(id))
					ids = append(ids, id)
				}
			}
			g.run(20 * time.Second)

			require.Len(t, ids, monsters)
			for i, id := range ids {
				whole := []string{"created", "health", "message", "destroyed at 0"}
				brief := []string{"created", "message", "destroyed at 0"} // it was never seen in good health
				if i%5 == 0 {
					whole = brief
				}
				require.Equal(t, whole, g.server.story(id), "the local player, of monster %d", i)
				if test.conditions == wan {
					require.Equal(t, whole, client.story(id), "monster %d", i)
				} else {
					require.Contains(t, [][]string{whole, brief}, client.story(id), "monster %d", i)
				}
			}
		})
	}
}

func TestAnUnreliableMessageToAShortLivedRecordArrivesOnACleanLink(t *testing.T) {
	g, client := monsterGame(t, monsterSchema)
	id := g.create(0, replication.OwnerServer)
	g.frame()
	g.tell(effectMessage, id, 0)
	require.NoError(t, g.server.Destroy(id))
	g.run(time.Second)
	require.Equal(t, []string{"created", "message", "destroyed at 100"}, client.story(id))
}

func TestAMessageComesBeforeItsRecordLeavesScope(t *testing.T) {
	g, client := monsterGame(t, monsterSchema)
	for round := range 30 {
		id := g.create(0, replication.OwnerServer)
		g.SetConditions(wan)
		g.run(time.Second)
		g.SetConditions(rough)
		g.tell(orderedMessage, id, 0)
		g.run(time.Duration(round%3) * frameTime)
		require.NoError(t, g.server.SetRoom(id, 0, false))
		g.run(2 * time.Second)
		require.Equal(t, []string{"created", "message", "left"}, client.story(id), "round %d", round)
	}
}

func TestTheLastStateIsSeenBeforeTheDestruction(t *testing.T) {
	g, client := monsterGame(t, monsterSchema)
	g.SetConditions(rough)
	for round := range int32(40) {
		owner := []int{replication.OwnerServer, client.ClientIndex()}[round%2]
		id := g.create(0, owner)
		g.until("the monster arrives", func() bool { return client.monster(id) != nil })
		last := monster{Place: [2]float32{1, 2}, Score: round, Fuel: round + 1}
		*g.server.monster(id) = last
		g.run(time.Duration(round%3) * frameTime)
		require.NoError(t, g.server.Destroy(id))
		g.until("the monster goes", func() bool { return client.monster(id) == nil })
		require.Equal(t, []string{"created", "health", "destroyed at 0"}, client.story(id))
		require.Equal(t, last, client.lastRow(t, id))
	}
}

func TestTheLastStateGoesOnlyToThoseWhoMayHoldIt(t *testing.T) {
	const teammate = 1
	for name, test := range map[string]struct {
		last func(g *game, id replication.RecordID) error
		want monster
	}{
		"nothing changes": {func(*game, replication.RecordID) error { return nil }, monster{Health: 1, Secret: 7}},
		"the role is revoked": {
			func(g *game, id replication.RecordID) error {
				return g.server.SetPlayerRoleOnRecord(0, teammate, id, false)
			},
			monster{Health: 1},
		},
		"it changes room": {func(g *game, id replication.RecordID) error { return g.server.SetRoom(id, 0, false) }, monster{Health: 100}},
		"it is excluded": {
			func(g *game, id replication.RecordID) error {
				return g.server.SetPlayerVisibility(0, id, replication.VisibilityExcluded)
			},
			monster{Health: 100},
		},
		"it goes far away": {
			func(g *game, id replication.RecordID) error {
				g.server.monster(id).Place[0] = 500
				return nil
			},
			monster{Health: 100},
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, client := monsterGame(t, monsterSchema)
			id := g.create(0, replication.OwnerServer)
			require.NoError(t, g.server.SetPlayerRoleOnRecord(0, teammate, id, true))
			g.run(time.Second)
			*g.server.monster(id) = monster{Health: 1, Secret: 7}
			require.NoError(t, test.last(g, id))
			require.NoError(t, g.server.Destroy(id))
			g.run(time.Second)
			require.Equal(t, test.want, client.lastRow(t, id))
		})
	}
}

func TestAMessageDoesNotRevealARecordThatIsOutOfScope(t *testing.T) {
	g, client := monsterGame(t, monsterSchema)
	id := g.create(0, replication.OwnerServer)
	require.NoError(t, g.server.SetRoom(id, 0, false))
	g.tell(orderedMessage, id, 0)
	require.NoError(t, g.server.Destroy(id))
	g.tell(orderedMessage, 0, 0)
	g.run(time.Second)
	require.Empty(t, client.story(id))
	require.Len(t, client.saw(replication.EventMessage), 1)
}

func TestInLockstepAMessageWaitsForTheTickThatSentIt(t *testing.T) {
	g := newGame(t, 1, `
name: counters
tick_rate: 50
lockstep: true
input: {walk: {type: bool}}
records: {Counter: {singleton: true, fields: {ticks: {type: int}}}}
channels: {events: {mode: reliable_ordered}}
messages: {Count: {channel: events, from: server, fields: {ticks: {type: int}}}}
`)
	g.SetConditions(rough)
	client := g.join()
	id := g.server.Singleton(0)
	client.simulate = func(replication.Step) { *replication.Row[int32](client.Session, id)++ }
	g.server.simulate = func(replication.Step) {
		*replication.Row[int32](g.server.Session, id)++
		g.tell(0, id, *replication.Row[int32](g.server.Session, id))
	}
	handled := 0
	client.handle = func(event *replication.Event) {
		if event.Kind == replication.EventMessage {
			handled++
			require.GreaterOrEqual(t, *replication.Row[int32](client.Session, id), *replication.As[int32](event.Data))
		}
	}
	g.until("many messages are handled", func() bool { return handled > 200 })
}

func TestAnIDIsNeverDrawnTwice(t *testing.T) {
	g := newGame(t, 1, `
name: drawn
tick_rate: 50
input: {walk: {type: bool}}
records:
  Ball: {capacity: 8, fields: {x: {type: float, interpolated: true, predicted: true}}}
`)
	g.SetConditions(rough)
	client := g.join()
	ids := g.createBodies(4)
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		// A ball that has left is drawn for a while yet, and may meanwhile come back as the player's own, which is drawn at once.
		require.NoError(t, g.server.SetRoom(ids[random.IntN(len(ids))], 0, random.IntN(2) == 0))
		require.NoError(t, g.server.SetOwner(ids[random.IntN(len(ids))], replication.OwnerServer+random.IntN(2)))
		g.frame()
		drawn := map[replication.RecordID]bool{}
		for _, id := range client.Table(0).Drawn.IDs {
			require.False(t, drawn[id])
			drawn[id] = id != 0
		}
	}
}

func TestAWriteToAStaticRowReachesClientsAndIsLogged(t *testing.T) {
	const props = 20_000
	g := newGame(t, 1, `{name: props, tick_rate: 50, records: {Prop: {capacity: 20000, static: true, fields: {n: {type: int}}}}}`)
	client := g.join()
	ids := g.createBodies(props)
	g.run(5 * time.Second)
	require.Empty(t, g.Logged("static"))

	for _, id := range []replication.RecordID{ids[0], ids[props-1]} {
		*replication.Row[int32](g.server.Session, id) = 7
	}
	g.run(time.Second + 100*time.Millisecond)
	require.Equal(t, int32(7), *replication.Row[int32](client.Session, ids[props-1]))
	g.requireConverged()
	require.Len(t, g.Logged("Prop is static, but one of its rows has changed"), 1)
}

func TestAMessageToARecordLeavesAServerThatRunsNoTicks(t *testing.T) {
	g, client := monsterGame(t, monsterSchema)
	id := g.create(0, replication.OwnerServer)
	g.run(time.Second)
	g.server.frozen = true
	g.tell(orderedMessage, id, 0)
	for range 10 {
		g.server.Receive(g.Now)
		g.server.Send()
		g.frame()
	}
	require.Equal(t, []string{"created", "message"}, client.story(id))

	g.server.frozen = false
	g.frame()
	g.tell(orderedMessage, id, 0)
	g.server.Close()
	g.run(time.Second)
	require.Len(t, client.saw(replication.EventMessage), 2)
}
