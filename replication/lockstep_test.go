package replication_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

func TestHashesFindAFieldThatAClientHasChanged(t *testing.T) {
	s := newShooter(t, 1, shooterSchema, mobile, func(c *replication.Config) { c.CheckHashes = true })
	s.launch(weave)
	s.addPlayer()
	s.wander(true)
	hashes, wander := map[replication.Tick]uint64{}, s.drawn
	s.drawn = func() {
		wander()
		tick, hash := s.server.Hash(0)
		hashes[tick] = hash
	}
	before := s.client.Stats().HashChecks
	s.play(1000 * inputTick)
	require.Greater(t, s.client.Stats().HashChecks-before, uint64(500))
	tick, hash := s.client.Hash(0)
	require.Equal(t, hashes[tick], hash)
	require.Zero(t, s.client.Stats().Desyncs+s.clients[1].Stats().Desyncs)

	replication.Row[runner](s.client.Session, s.runners[1]).Health = 3
	s.play(time.Second)
	desyncs := s.client.saw(replication.EventDesync)
	require.Len(t, desyncs, 1)
	require.Equal(t, []any{s.runners[1], 4, "health"}, []any{desyncs[0].Record, desyncs[0].Field, desyncs[0].Text})
	require.InDelta(t, int(tick), int(desyncs[0].Tick), 10)
	require.EqualValues(t, 100, replication.Row[runner](s.client.Session, s.runners[1]).Health)
}

const armySchema = `
name: army
tick_rate: 50
lockstep: true
input:
  order: {type: int, min: 0, max: 1000}
records:
  Unit:
    capacity: 3000
    on_owner_leave: destroy
    fields:
      place: {type: vec2, min: -1000, max: 1000, precision: 0.01, interpolated: true}
      turn: {type: quat, bits: 6}
      age: {type: int}
      badge: {type: int, optional: Veteran}
`

type soldier struct {
	Place      [2]float32
	Turn       [4]float32
	Age, Badge int32
}

// army is a game in lockstep, which keeps each peer's world as of each tenth tick.
type army struct {
	*game
	worlds map[*node]map[replication.Tick]map[replication.RecordID]record
}

func newArmy(t *testing.T, units int) *army {
	a := &army{newGame(t, 1, armySchema, slots(4)), map[*node]map[replication.Tick]map[replication.RecordID]record{}}
	a.SetConditions(mobile)
	for i := range units {
		replication.Row[soldier](a.server.Session, a.create(0, replication.OwnerServer)).Place[0] = float32(i) / 7
	}
	a.enlist(a.server)
	return a
}

func (a *army) enlist(n *node) *node {
	a.worlds[n] = map[replication.Tick]map[replication.RecordID]record{}
	n.simulate = func(step replication.Step) {
		if step.Tick%10 == 0 {
			a.worlds[n][step.Tick] = n.world()
		}
		if n != a.server {
			require.NoError(a.T, n.SetInput(replication.BytesOf(new(int32(step.Tick*7%1000)))))
		}
		a.march(n)
	}
	return n
}

func (a *army) march(n *node) {
	table := n.Table(0)
	for slot, id := range table.IDs {
		fields, _ := n.Input(int(table.Owners[slot]))
		u := &replication.Rows[soldier](table)[slot]
		if id != 0 && fields != nil {
			sine, cosine := math.Sincos(float64(*replication.As[int32](fields)))
			u.Place[0] += float32(sine)
			u.Turn = [4]float32{float32(sine), float32(sine), u.Turn[0], float32(cosine)}
			require.NoError(a.T, n.SetPresent(id, 0, u.Age > 20))
			u.Age++
			if u.Age == 50 {
				require.NoError(a.T, n.Destroy(id))
			}
		}
	}
	for slot := range n.MaxClients() {
		if fields, missing := n.Input(slot); fields != nil && !missing && *replication.As[int32](fields)%10 == 0 {
			_, err := n.Create(0, slot)
			require.NoError(a.T, err)
		}
	}
}

func (a *army) requireAgreement(client *node, from replication.Tick, least int) {
	compared := 0
	for tick, world := range a.worlds[client] {
		if tick > from {
			require.Equal(a.T, a.worlds[a.server][tick], world, "tick %d", tick)
			compared++
		}
	}
	require.GreaterOrEqual(a.T, compared, least)
}

func TestLockstepNeedsOnlyInputs(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates long games")
	}
	a := newArmy(t, 2500)
	early, leaver := a.enlist(a.join()), a.enlist(a.join())
	a.run(5 * time.Second)
	require.NoError(t, leaver.Disconnect())
	late := a.enlist(a.join())
	a.run(3 * time.Second)
	a.server.frozen = true
	a.run(time.Second)
	a.server.frozen, late.frozen = false, true
	a.run(3 * time.Second)
	late.frozen = false
	a.run(2 * time.Second)

	before, _ := early.ConnectionStats(0)
	a.run(5 * time.Second)
	after, _ := early.ConnectionStats(0)
	require.Less(t, (after.BytesReceived-before.BytesReceived)/(5*50), uint64(160), "bytes for a tick, with every header")
	for _, client := range []*node{early, late} {
		a.requireAgreement(client, 0, 55)
		require.Zero(t, client.Stats().Desyncs)
		require.Greater(t, client.Stats().HashChecks, uint64(550))
		tick, _ := a.server.Hash(0)
		require.InDelta(t, float64(tick)-6, client.DrawTime(), 4)
	}
	require.Empty(t, leaver.world())
	_, err := early.Create(0, 0)
	require.ErrorContains(t, err, "only in a tick")
}

func TestADesyncInLockstepIsNamedAndPutRight(t *testing.T) {
	a := newArmy(t, 10)
	client := a.enlist(a.join())
	a.run(2 * time.Second)
	victim := a.server.Table(0).IDs[4]
	rules := client.simulate
	wrongAt := replication.Tick(0)
	client.simulate = func(step replication.Step) {
		rules(step)
		replication.Row[soldier](client.Session, victim).Age++
		client.simulate, wrongAt = rules, step.Tick
	}
	a.run(3 * time.Second)
	desyncs := client.saw(replication.EventDesync)
	require.Len(t, desyncs, 1)
	require.Equal(t, []any{wrongAt, victim, "age"}, []any{desyncs[0].Tick, desyncs[0].Record, desyncs[0].Text})
	require.EqualValues(t, 1, a.server.Stats().Desyncs)
	a.requireAgreement(client, wrongAt, 12)

	// A load is no desync.
	save, err := a.server.Save()
	require.NoError(t, err)
	a.run(2 * time.Second)
	require.NoError(t, a.server.Load(save))
	a.run(3 * time.Second)
	require.Len(t, client.saw(replication.EventDesync), 1)
	a.requireAgreement(client, wrongAt, 34)
}

func TestASlotInLockstepIsFreeForATickBetweenTwoPlayers(t *testing.T) {
	g := newGame(t, 1, armySchema, slots(1))
	first, free := g.join(), 0
	g.server.simulate = func(replication.Step) {
		if fields, _ := g.server.Input(0); fields == nil {
			free++
		}
	}
	g.server.deaf = true
	require.NoError(t, first.Disconnect())
	second := g.dial()
	g.run(time.Second)
	g.server.deaf = false
	g.run(time.Second)
	require.Equal(t, []int{0, 1}, []int{second.ClientIndex(), free})
}

const minefieldSchema = `
name: mines
tick_rate: 50
lockstep: true
input: {walk: {type: bool}}
records: {Mine: {capacity: 1, fields: {fuse: {type: int}}}}
channels: {events: {mode: reliable_ordered}}
messages: {Explode: {channel: events, from: server, fields: {power: {type: int}}}}
`

func TestInLockstepAMessageComesBeforeTheWorldStateThatRemovesItsRecord(t *testing.T) {
	g := newGame(t, 1, minefieldSchema)
	client := g.join()
	empty, err := g.server.Save()
	require.NoError(t, err)
	id := g.create(0, replication.OwnerServer)
	mined, err := g.server.Save()
	require.NoError(t, err)
	g.SetConditions(simnet.Conditions{Latency: 40 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.3})
	for round := range 30 {
		require.NoError(t, g.server.Load(mined))
		g.until("the mine arrives", func() bool { return client.Data(id) != nil })
		g.frame()
		client.events = nil
		g.tell(0, id, 0)
		g.run(time.Duration(round%3) * frameTime)
		require.NoError(t, g.server.Load(empty))
		g.until("the mine goes", func() bool { return client.Data(id) == nil })
		g.frame()
		require.Len(t, client.events, 2, "round %d", round)
		require.Equal(t, replication.EventMessage, client.events[0].Kind, "round %d", round)
	}
}

func TestInLockstepAClientGetsNoMessageToARecordThatItNeverHad(t *testing.T) {
	for _, ending := range []string{"it goes on", "it leaves"} {
		g := newGame(t, 1, minefieldSchema)
		g.SetConditions(wan)
		client := g.join()
		empty, err := g.server.Save()
		require.NoError(t, err)
		id := g.create(0, replication.OwnerServer)
		mined, err := g.server.Save()
		require.NoError(t, err)
		require.NoError(t, g.server.Load(empty))
		g.run(time.Second)

		client.events, client.frozen = nil, true
		require.NoError(t, g.server.Load(mined))
		g.run(2 * frameTime)
		g.tell(0, id, 0)
		g.run(2 * frameTime)
		require.NoError(t, g.server.Load(empty))
		g.run(10 * frameTime)
		client.frozen = false
		if ending == "it leaves" {
			client.Receive(g.Now)
			require.NoError(t, client.Disconnect())
		}
		g.run(time.Second)
		require.Empty(t, client.saw(replication.EventRecordCreated), ending)
		require.Empty(t, client.saw(replication.EventMessage), ending)
	}
}

func TestInLockstepAMessageComesBeforeItsRecordIsDestroyed(t *testing.T) {
	for _, channelMode := range []string{"reliable_ordered", "reliable_unordered", "reliable_sequenced"} {
		t.Run(channelMode, func(t *testing.T) {
			g := newGame(t, 1, `
name: mines
tick_rate: 50
lockstep: true
input: {walk: {type: bool}}
records:
  Score: {singleton: true, fields: {points: {type: int}}}
  Mine: {capacity: 64, fields: {fuse: {type: int}}}
channels: {events: {mode: `+channelMode+`, max_bytes: 3000, queue_bytes: 12000}}
`)
			g.SetConditions(wan)
			client := g.join()
			g.run(time.Second)
			sent := 0
			for _, n := range []*node{g.server, client} {
				n.simulate = func(step replication.Step) {
					if step.Tick < 100 || step.Tick > 1100 || step.Tick%25 != 0 {
						return
					}
					id, err := n.Create(1, replication.OwnerServer)
					require.NoError(t, err)
					if n == g.server { // the first message is held for the tick, and the queue is sometimes too full for either
						_ = n.SendBytes(replication.ToAll, 0, nil, replication.SendOptions{Record: n.Singleton(0)})
						if n.SendBytes(replication.ToAll, 0, make([]byte, sent%3*1400), replication.SendOptions{Record: id}) == nil {
							sent++
						}
					}
					require.NoError(t, n.Destroy(id))
				}
			}
			g.SetConditions(simnet.Conditions{Latency: 40 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.3})
			g.run(30 * time.Second)

			alive := map[replication.RecordID]bool{}
			handled := 0
			for _, event := range client.events {
				switch {
				case event.Record.Type() != 1:
				case event.Kind == replication.EventBytes:
					require.True(t, alive[event.Record], "message %d", handled)
					handled++
				default:
					alive[event.Record] = event.Kind == replication.EventRecordCreated
				}
			}
			require.Len(t, alive, 41, "every tick has run")
			require.Greater(t, handled, 30)
			if channelMode != "reliable_sequenced" {
				require.Equal(t, sent, handled)
			}
			require.Zero(t, client.Stats().Desyncs)
		})
	}
}

const convoySchema = `
name: convoy
tick_rate: 50
lockstep: true
input: {order: {type: bool}}
records:
  Cart: {capacity: 40, transform: {position: position, rotation: angle, parent: base}, fields: &piece {
    position: {type: vec2, min: -4000, max: 4000, precision: 0.001, interpolated: true}, angle: {type: angle, interpolated: true}, base: {type: ref}}}
  Lamp: {capacity: 40, transform: {position: position, rotation: angle, parent: base, on_parent_destroyed: destroy}, fields: *piece}
`

// convoy is a game in lockstep in which each tick moves, attaches and destroys records, as its number decides.
type convoy struct {
	army
	attached, lampsLost int // on the server
}

func newConvoy(t *testing.T) *convoy {
	c := &convoy{army: army{newGame(t, 1, convoySchema), map[*node]map[replication.Tick]map[replication.RecordID]record{}}}
	c.SetConditions(mobile)
	c.enlist(c.server)
	return c
}

func (c *convoy) enlist(n *node) *node {
	c.worlds[n] = map[replication.Tick]map[replication.RecordID]record{}
	n.simulate = func(step replication.Step) {
		if step.Tick%10 == 0 {
			c.worlds[n][step.Tick] = n.world()
		}
		c.travel(n, rand.New(rand.NewPCG(uint64(step.Tick), 1)))
	}
	return n
}

func (c *convoy) travel(n *node, random *rand.Rand) {
	created, err := n.Create(random.IntN(2), replication.OwnerServer)
	require.NoError(c.T, err)
	ids := append(n.held(0), n.held(1)...)
	some := func() replication.RecordID { return ids[random.IntN(len(ids))] }
	n.piece(created).Position = [2]float32{random.Float32(), random.Float32()}
	n.piece(some()).Angle += 0.3
	n.piece(some()).Base = some() // which may be a cycle
	attached := n.SetParent(some(), some()) == nil
	lamps := len(n.held(1))
	victim := some()
	if len(ids) > 25 {
		require.NoError(c.T, n.Destroy(victim))
	}
	if n == c.server && attached {
		c.attached++
	}
	if n == c.server && victim.Type() == 0 {
		c.lampsLost += lamps - len(n.held(1))
	}
}

func TestAttachmentsInLockstepAreTheSameForAJoiner(t *testing.T) {
	c := newConvoy(t)
	early := c.enlist(c.join())
	c.run(5 * time.Second)
	late := c.enlist(c.join())
	c.run(5 * time.Second)
	for _, client := range []*node{early, late} {
		c.requireAgreement(client, 0, 20)
		require.Zero(t, client.Stats().Desyncs)
	}
	require.Greater(t, c.attached, 200)
	require.Greater(t, c.lampsLost, 20, "they went with their parents")
}

func TestAWrongParentInLockstepIsNamedAndPutRight(t *testing.T) {
	c := newConvoy(t)
	client := c.enlist(c.join())
	c.run(2 * time.Second)
	rules := client.simulate
	wrongAt := replication.Tick(0)
	client.simulate = func(step replication.Step) {
		rules(step)
		for _, id := range client.held(0) {
			require.NoError(t, client.SetParent(id, 0))
		}
		client.simulate, wrongAt = rules, step.Tick
	}
	c.run(4 * time.Second)
	desyncs := client.saw(replication.EventDesync)
	require.Len(t, desyncs, 1)
	require.Equal(t, wrongAt, desyncs[0].Tick)
	require.Contains(t, []string{"position", "angle", "base"}, desyncs[0].Text)
	c.requireAgreement(client, wrongAt, 15)
}
