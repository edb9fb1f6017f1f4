package soak

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// lockstep is a game whose peers are sent only inputs, and must each work out the same world from them.
type lockstep struct {
	lobby
	design
	// served is how the server's game found each of its ticks.
	served    map[replication.Tick]turn
	lastTick  replication.Tick
	lastWorld turn // as that tick left it
	armies    map[*stay]*army
	saved     []byte
	// reloads counts the levels and loads, each of which replaces the clients' worlds.
	reloads int
	// keepsPlayers is whether the server may keep records for an absent player. Any coming or going may then replace the worlds too.
	keepsPlayers bool

	sendsMessages bool
	dispatched    map[replication.Tick]*dispatch
	lastDispatch  uint64
}

// turn is all that a tick's step depends on.
type turn struct {
	level   uint64
	reloads int
	world   uint32 // a checksum
	tally   int32
	inputs  [mostPlayers]order
}

// order is a slot's input. A free slot has the zero value.
type order struct {
	Number           int32
	isTaken, isFresh bool
}

// army is what has become of one connection.
type army struct {
	lastTick replication.Tick
	// given is how many orders the player has given, which are numbered from 1, and obeyed the last that the server's game has had.
	given, obeyed int32
	willMiscount  bool // in its next tick
	// mayDesync is set from when its game miscounts until the library says so.
	mayDesync bool
	// isRepaired is set from then until its next tick, which may follow a later world than the one that it got wrong.
	isRepaired bool

	known        map[replication.RecordID]bool // by its events
	owed         []dispatch
	lastDispatch uint64
}

const tallyType = 0

// mostUnits is the most records of a type that the step creates, so that there is room for parked ones to return.
const mostUnits = 40

func playLockstep(tr *trial) {
	g := &lockstep{served: map[replication.Tick]turn{}, armies: map[*stay]*army{}, dispatched: map[replication.Tick]*dispatch{}}
	g.attaches, g.sendsMessages = tr.uses("attachment", serverNumber, 0.6), tr.uses("messages", serverNumber, 0.7)
	parks, migrates := tr.uses("parking", serverNumber, 0.3), tr.uses("migration", serverNumber, 0.5)
	players := 1 + tr.IntN(mostPlayers)
	g.text = fmt.Sprintf("name: lockstep\ntick_rate: %d\nlockstep: true\ninput: {number: {type: int}}\n%s", pick(tr, 10, 30, 60), namedTypes)
	g.text += "channels: {orders: {mode: reliable_ordered}}\nrecords:\n  Tally: {singleton: true, fields: {sum: {type: int}}}\n"
	g.kinds = []*kind{{classes: []class{{}}}}
	for range 1 + tr.IntN(3) {
		g.addUnits(tr, parks)
	}
	tr.setting = g.text
	g.compile(tr)
	g.lobby = lobby{trial: tr, rules: g, schema: g.design.schema, isOnOneNetwork: migrates}
	g.open(replication.Config{SendBytesPerSecond: pick(tr, 0, 50_000)}, players)
	g.keepsPlayers = g.server.config.RejoinGrace > 0 || parks
	for range 3 {
		if !g.beginRound() {
			continue
		}
		g.playRound(g.span(5*time.Second, 20*time.Second))
		if migrates {
			g.changeHost(g.chance(0.5), func() { g.armyOf(pick(g, g.clients...).stay).willMiscount = true })
		}
	}
}

func (d *design) addUnits(tr *trial, parks bool) {
	k := &kind{}
	var fields []string
	for i := range 1 + tr.IntN(6) {
		c := class{optional: pick(tr, "", "", "A", "B")}
		fields = append(fields, fmt.Sprintf("f%d: {type: %s%s%v}", i, pick(tr, scalars...), pick(tr, "", "", "", ", count: 2", ", list: 3"), c))
		k.classes = append(k.classes, c)
	}
	keys := pick(tr, "", "", ", on_owner_leave: destroy") + when(tr.chance(0.3), ", persistent: true")
	capacity := pick(tr, 1, 8, 40)
	if parks && tr.chance(0.7) {
		keys, capacity = ", on_owner_leave: park", 2*mostUnits
	}
	if d.attaches {
		fields = append(fields, "at: {type: "+placeType+"}", "turn: {type: "+turnType+"}", "base: {type: ref}")
		k.classes = append(k.classes, class{}, class{}, class{})
		keys += ", transform: {position: at, rotation: turn, parent: base, on_parent_destroyed: " + pick(tr, "drop", "destroy") + "}"
	}
	d.text += fmt.Sprintf("  T%d: {capacity: %d%s, fields: {%s}}\n", len(d.kinds), capacity, keys, strings.Join(fields, ", "))
	d.kinds = append(d.kinds, k)
}

func (g *lockstep) armyOf(s *stay) *army {
	if g.armies[s] == nil {
		g.armies[s] = &army{known: map[replication.RecordID]bool{}}
	}
	return g.armies[s]
}

func (g *lockstep) handle(n *node, e *replication.Event) {
	if e.Kind == replication.EventHostChanged {
		g.followNewHost(n, e)
	}
	if n.stay == nil || n.isServer() {
		return
	}
	a := g.armyOf(n.stay)
	switch e.Kind {
	case replication.EventDesync:
		if !a.mayDesync {
			g.failf("player %d is told of a desync in tick %d, at %s %s", n.number, e.Tick, name(e.Record), e.Text)
		}
		a.mayDesync, a.isRepaired = false, true
		g.counts["desyncs reported"]++
	case replication.EventRecordCreated, replication.EventRecordDestroyed:
		if a.known[e.Record] == (e.Kind == replication.EventRecordCreated) {
			g.failf("player %d has had an event of kind %d out of turn, for %s", n.number, e.Kind, name(e.Record))
		}
		a.known[e.Record] = e.Kind == replication.EventRecordCreated
		g.checkDestruction(n, e.Record)
	case replication.EventBytes:
		g.receiveDispatch(n, e)
	}
}

// followNewHost requires a successor to go on from the old host's world, and after a handover from its last.
func (g *lockstep) followNewHost(n *node, e *replication.Event) {
	a := g.armyOf(n.stay)
	a.lastTick, a.obeyed = 0, 0
	if !n.isServer() {
		return
	}
	got, want := g.turnOf(n.session), g.served[e.Tick+1]
	if e.Tick == g.lastTick {
		want = g.lastWorld
	}
	hadPlayer := g.formerHost.stay != nil // whose records change as it leaves
	isHandover := e.Reason == replication.ReasonHostChanged
	if got.tally != want.tally || (got.world != want.world && !hadPlayer) || e.Tick > g.lastTick || (isHandover && e.Tick != g.lastTick) {
		g.failf("after tick %d, player %d hosts %+v from tick %d, and not %+v: %v", g.lastTick, n.number, got, e.Tick, want, e.Reason)
	}
	g.keepsPlayers = true
	g.counts["hosts in lockstep that "+map[bool]string{true: "handed over", false: "were lost"}[isHandover]]++
}

func (g *lockstep) play(n *node) {
	if n.isServer() {
		g.changeWholeGame()
	}
	if n.stay != nil {
		a := g.armyOf(n.stay)
		a.given++
		g.must(n.session.SetInput(replication.BytesOf(&a.given)))
	}
	before := g.lastTick
	for step, ok := n.session.Tick(); ok; step, ok = n.session.Tick() {
		n.poll()
		found := g.turnOf(n.session)
		if n.isServer() {
			g.serveTurn(step.Tick, found)
			g.dispatch(step.Tick)
		} else {
			g.checkTurn(n, step, found)
		}
		g.step(n.session, step.Tick, &found)
		if !n.isServer() && (n.befalls("miscount", 20*time.Second) || g.armyOf(n.stay).willMiscount) {
			g.armyOf(n.stay).willMiscount = false
			*replication.Row[int32](n.session, n.session.Singleton(tallyType)) ^= 1
			g.armyOf(n.stay).mayDesync = true
		}
	}
	if g.lastTick != before && !g.injectingFaults {
		g.lastWorld = g.turnOf(n.session)
	}
}

func (g *lockstep) changeWholeGame() {
	var err error
	switch s := g.server; {
	case s.befalls("save", 10*time.Second):
		g.saved, err = s.session.Save()
	case g.saved != nil && s.befalls("load", 20*time.Second):
		err, g.keepsPlayers = s.session.Load(g.saved), true
		g.reloads++
	case s.befalls("level", 30*time.Second):
		err = s.session.ChangeLevel("next")
		g.reloads++
	}
	g.must(err)
}

// turnOf reads a peer's world and inputs, as a tick begins.
func (g *lockstep) turnOf(s *replication.Session) turn {
	t := turn{level: levelOf(s), tally: *replication.Row[int32](s, s.Singleton(tallyType))}
	for slot := range s.MaxClients() {
		if fields, missing := s.Input(slot); fields != nil {
			t.inputs[slot] = order{*replication.As[int32](fields), true, !missing}
		}
	}
	var values []byte
	for recordType, k := range g.kinds {
		table := s.Table(recordType)
		for slot, id := range table.IDs {
			if id == 0 {
				continue
			}
			header := [...]uint64{uint64(id), uint64(table.Owners[slot]), table.Keys[slot], uint64(table.Present[slot])}
			values = k.appendValues(append(values, replication.BytesOf(&header)...), s.Data(id), table.Present[slot])
		}
	}
	t.world = crc32.ChecksumIEEE(values)
	return t
}

// serveTurn requires each player's orders to come in the order in which they were given.
func (g *lockstep) serveTurn(tick replication.Tick, found turn) {
	found.reloads = g.reloads
	g.served[tick], g.lastTick = found, tick
	for slot, s := range g.seats {
		if in := found.inputs[slot]; s != nil && in.isFresh && in.Number != 0 {
			a := g.armyOf(s)
			if in.Number < a.obeyed || in.Number > a.given {
				g.failf("in tick %d, the server has order %d of player %d, after %d of %d", tick, in.Number, s.client.number, a.obeyed, a.given)
			}
			a.obeyed = in.Number
		}
	}
}

// checkTurn requires a client to run each of the server's ticks once, from the same world and with the same inputs. So it must
// stop after a tick that it has got wrong. It may skip ticks only when its world is replaced.
func (g *lockstep) checkTurn(n *node, step replication.Step, found turn) {
	a := g.armyOf(n.stay)
	want, before := g.served[step.Tick], g.served[a.lastTick]
	found.reloads = want.reloads
	if found != want {
		g.failf("player %d begins tick %d with %+v, and the server did with %+v", n.number, step.Tick, found, want)
	}
	skips := step.Tick != a.lastTick+1+replication.Tick(step.Skipped)
	isReplaced := a.lastTick == 0 || a.isRepaired || want.reloads != before.reloads || (skips && g.keepsPlayers)
	if step.Replay || step.Tick <= a.lastTick || (skips && !isReplaced) {
		g.failf("after tick %d, player %d is given %+v", a.lastTick, n.number, step)
	}
	if a.mayDesync && !isReplaced {
		g.failf("player %d has gone on from a wrong world to tick %d, and has not been told", n.number, step.Tick)
	}
	a.lastTick = step.Tick
	g.expectDispatch(a, step.Tick)
	a.mayDesync, a.isRepaired = false, false
	g.counts["turns checked"]++
	if isReplaced {
		g.counts["worlds fetched"]++
	}
}

// step is the game's own, on every peer. All that it does comes from the turn.
func (g *lockstep) step(s *replication.Session, tick replication.Tick, t *turn) {
	orders, owners := uint64(0), []int{replication.OwnerServer}
	for slot, in := range t.inputs {
		orders = mix(orders, uint64(in.Number))
		if in.isTaken {
			owners = append(owners, slot)
		}
	}
	random := rand.New(rand.NewPCG(uint64(tick), orders))
	*replication.Row[int32](s, s.Singleton(tallyType)) += random.Int32N(3)
	for range random.IntN(4) {
		recordType := 1 + random.IntN(len(g.kinds)-1)
		k, table := g.kinds[recordType], s.Table(recordType)
		id := pick(random, table.IDs...)
		if id == 0 && len(table.IDs)-countOf(table.IDs, 0) >= mostUnits {
			continue
		}
		var err error
		switch roll := random.IntN(20); {
		case id == 0:
			_, err = s.Create(recordType, pick(random, owners...))
		case roll < 2:
			err = s.Destroy(id)
		case roll < 4:
			err = s.SetOwner(id, pick(random, owners...))
		case roll < 5:
			err = s.SetKey(id, random.Uint64())
		case roll > 15 && g.attaches:
			g.attach(s, id, pick(random, s.Table(1+random.IntN(len(g.kinds)-1)).IDs...))
		case roll < 8 && len(k.Optionals) > 0:
			err = s.SetPresent(id, random.IntN(len(k.Optionals)), roll > 5)
		default:
			if p := pick(random, k.parts...); len(p.leaves) > 0 && table.Present[slices.Index(table.IDs, id)]&p.presence == p.presence {
				setLeaf(random, &p.leaves[random.IntN(len(p.leaves))], s.Data(id))
				copy(s.Data(id), k.trimmed(s.Data(id)))
			}
		}
		g.must(err)
	}
}

func countOf(ids []replication.RecordID, wanted replication.RecordID) (count int) {
	for _, id := range ids {
		if id == wanted {
			count++
		}
	}
	return count
}

// attach counts a refusal in the tally, so that every peer must have the same answer.
func (g *lockstep) attach(s *replication.Session, id, parent replication.RecordID) {
	if !g.allow(s.SetParent(id, parent), replication.ErrInvalidArgument) {
		*replication.Row[int32](s, s.Singleton(tallyType))++
	} else if parent != 0 {
		g.counts["attachments in lockstep"]++
	}
}

func (g *lockstep) lack(n *node) string {
	a, second := g.armyOf(n.stay), replication.Tick(g.lobby.schema.TickRate())
	return cmp.Or(
		g.lackOfMessages(a),
		when(a.lastTick+second < g.lastTick || a.mayDesync, fmt.Sprintf("is at tick %d of %d", a.lastTick, g.lastTick)),
		when(a.obeyed+2*int32(second) < a.given, fmt.Sprintf("has given %d orders, and the server has had %d", a.given, a.obeyed)))
}
