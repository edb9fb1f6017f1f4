package soak

import (
	"cmp"
	"fmt"
	"time"

	"github.com/libnetcode/libnetcode/replication"
	"github.com/libnetcode/libnetcode/replication/internal/snapshot"
)

// crowd is a game of many players and many moving records, which the server spreads over frames and encodes once for all.
type crowd struct {
	lobby
	motion
	crowdSize
	moverInterest
	hasPriorities bool // which decide the order in which a large view is sent

	tick     replication.Tick // the server's last
	ticksRun []float64        // which leaves out those that a stall has skipped
	movers   map[replication.RecordID]*lifetime
	moving   []*lifetime // and perhaps some that have ended
	// hiddenSlots has the last mover in each table slot that has been hidden.
	hiddenSlots []*lifetime
	views       map[*stay]*crowdView
	news        int32 // how many broadcasts have been sent
	// isCalm is whether the network has been sound for long enough that each client has a state on both sides of its drawn time.
	isCalm bool
}

type crowdSize struct {
	players, records int
	// active is about how many of the records move.
	active float64
	// interest is the share of its games in which the movers have a radius. The model of that costs most in the largest.
	interest float64
}

var crowdSizes = []crowdSize{
	{2, 12, 12, 0.1}, {3, 12, 12, 1}, {4, 150, 100, 0.6}, {2, 1300, 1200, 0.5}, {30, 300, 10, 0.5}, {2, 9000, 20, 0.4}, {16, 4500, 5, 0.15},
}

// lifetime is a mover's route, and when it exists.
type lifetime struct {
	route
	id         replication.RecordID
	level      uint64
	born, died replication.Tick // the first tick that has it, and the first that does not, or 0
	isOfLevel  bool             // whether it was created as its level began
	isHidden   bool             // whether it is out of everyone's room
}

// crowdView is what has become of one connection.
type crowdView struct {
	// checked is, by slot, the state that was last compared with the model.
	checked []moment
	viewed  uint64  // the last level whose view is complete
	owed    []int32 // the broadcasts that have yet to arrive
	screen
	scope
}

func playCrowd(tr *trial) {
	// The sizes take turns, so that a few seeds have them all.
	c := &crowd{crowdSize: crowdSizes[tr.seed%uint64(len(crowdSizes))], movers: map[replication.RecordID]*lifetime{}, views: map[*stay]*crowdView{}}
	c.motion = newMotion(tr.Rand, c.active/float64(c.records))
	c.moverInterest, c.hiddenSlots = newMoverInterest(tr.Rand, &c.motion, tr.uses("interest", serverNumber, c.interest)), make([]*lifetime, c.records+8)
	every := pick(tr, 2, 3, 6, 10)
	if tr.uses("profile", serverNumber, 0.4) {
		c.lag = float64(every - 1)
	}
	tr.setting = fmt.Sprintf(`name: crowd
tick_rate: %d
input: {seen: {type: double}}
channels: {news: {mode: reliable_ordered}}
profiles: {slow: {every: %d}}
records:
%s  Beacon: {singleton: true, fields: {time: {type: double, interpolated: true}}}
`, pick(tr, 20, 30, 60), every, c.schemaOfMover(c.records+8, c.moverInterest))
	schema, err := replication.ParseSchema("crowd.yaml", []byte(tr.setting))
	tr.must(err)
	c.lobby = lobby{trial: tr, rules: c, schema: schema}
	c.open(replication.Config{SendBytesPerSecond: pick(tr, 0, 2<<20), CheckHashes: c.records < 1000 && tr.chance(0.5)}, c.players)
	c.hasPriorities = tr.uses("priorities", serverNumber, 0.5)
	c.populate()

	rounds := 1
	if c.isSmall() {
		rounds = 4
	}
	for range rounds {
		if c.beginRound() {
			c.playRound(c.span(4*time.Second, 10*time.Second))
			c.watchInCalm()
		}
	}
	if c.players*c.records > 50_000 && c.beginRound() { // so many last states take several frames
		c.changeLevel()
		c.playRound(time.Second)
	}
}

// isSmall reports whether every change fits in every tick's packet.
func (c *crowd) isSmall() bool { return c.records < 20 }

func (c *crowd) viewOf(s *stay) *crowdView {
	if c.views[s] == nil {
		c.views[s] = &crowdView{checked: make([]moment, len(s.client.session.Table(moverType).IDs))}
	}
	return c.views[s]
}

func (c *crowd) populate() {
	for range c.records {
		c.create().isOfLevel = true
	}
}

func (c *crowd) create() *lifetime {
	s := c.server.session
	id, err := s.Create(moverType, replication.OwnerServer)
	c.must(err)
	l := &lifetime{route: c.routeOf(int32(len(c.movers))), id: id, level: levelOf(s), born: c.tick + 1}
	*replication.Row[mover](s, id) = l.at(0)
	if c.hasPriorities {
		c.must(s.SetPriority(id, pick(c, 0.5, 1, 1, 4)))
	}
	c.movers[id] = l
	if l.gait != still {
		c.moving = append(c.moving, l)
	}
	return l
}

func (c *crowd) changeLevel() {
	for _, l := range c.movers {
		l.died = cmp.Or(l.died, c.tick+1)
	}
	c.must(c.server.session.ChangeLevel("next"))
	c.moving = nil
	for _, view := range c.views {
		view.readyAt = 0
	}
	c.populate()
}

func (c *crowd) play(n *node) {
	if n.isServer() {
		c.serve()
		return
	}
	view := c.viewOf(n.stay)
	n.must(n.session.SetInput(replication.BytesOf(&view.seen)))
	for _, ok := n.session.Tick(); ok; _, ok = n.session.Tick() {
		n.poll()
	}
	c.checkRows(n, view)
	c.checkScreen(n, &view.screen)
}

func (c *crowd) serve() {
	s := c.server.session
	if c.server.befalls("level", 10*time.Second) {
		c.changeLevel()
	}
	before := c.tick
	for step, ok := s.Tick(); ok; step, ok = s.Tick() {
		c.tick = step.Tick - 1
		c.checkRewinds()
		if id := pick(c, s.Table(moverType).IDs...); id != 0 && c.injectingFaults && c.chance(0.1) {
			c.must(s.Destroy(id))
			c.movers[id].died = step.Tick
			c.create()
		}
		c.tick, c.ticksRun = step.Tick, append(c.ticksRun, float64(step.Tick))
		*replication.Row[float64](s, s.Singleton(beaconType)) = float64(step.Tick)
		for _, l := range c.moving {
			if l.died == 0 {
				*replication.Row[mover](s, l.id) = l.at(float64(step.Tick))
			}
		}
		c.moveCameras()
	}
	if c.injectingFaults && c.chance(0.1) {
		c.broadcast()
		c.checkRowCodec()
	}
	c.countSpreadWork()
	if c.radius > 0 && c.tick != before {
		c.followScopes()
		c.afterSend = c.checkScopes
	}
}

// broadcast sends a number to everyone, or to all but one.
func (c *crowd) broadcast() {
	c.news++
	except := pick(c, replication.OwnerServer, c.IntN(len(c.seats)))
	c.must(c.server.session.SendBytes(replication.ToAllBut(except), 0, replication.BytesOf(&c.news), replication.SendOptions{}))
	for slot, s := range c.seats {
		if s != nil && slot != except {
			c.viewOf(s).owed = append(c.viewOf(s).owed, c.news)
		}
	}
}

// countSpreadWork notes what the server has put off until a later frame, which the API does not show.
func (c *crowd) countSpreadWork() {
	for _, conn := range hidden(c.server.session, "role", "conns").Seq2() {
		if !privateField(conn, "heldPayloads").IsNil() {
			c.counts["joins put off for a frame"]++
		}
	}
	for slot, s := range c.seats {
		if p := hidden(c.server.session, "role", "players").Index(slot); s != nil && !p.IsNil() {
			if privateField(p, "conn", "replicator", "sender").Interface().(*snapshot.Sender).HasBacklog() {
				c.counts["views put off for a frame"]++
			}
		}
	}
}

func (c *crowd) handle(n *node, e *replication.Event) {
	switch e.Kind {
	case replication.EventBytes:
		view, news := c.viewOf(n.stay), *replication.As[int32](e.Data)
		if len(view.owed) == 0 || view.owed[0] != news {
			c.failf("player %d has had broadcast %d, and was owed %d", n.number, news, view.owed)
		}
		view.owed = view.owed[1:]
		c.counts["broadcasts"]++
	case replication.EventClientReady:
		c.beginSight(e.ClientIndex)
	case replication.EventViewComplete:
		c.viewOf(n.stay).viewed = e.Level
		c.checkFirstView(n, e.Level)
	case replication.EventDesync:
		c.failf("player %d failed the hash of tick %d, at %s %s", n.number, e.Tick, name(e.Record), e.Text)
	}
}

// checkFirstView requires a client whose view is complete to hold all that its level began with, and still has.
func (c *crowd) checkFirstView(n *node, level uint64) {
	for _, id := range c.server.session.Table(moverType).IDs {
		l := c.movers[id]
		if l == nil || !l.isOfLevel || l.level != level || levelOf(n.session) != level {
			continue
		}
		if view := c.viewOf(n.stay); c.hasHadToHold(view, id, float64(view.readyAt)) && n.session.Data(id) == nil {
			c.failf("player %d's view is complete without %s", n.number, name(id))
		}
	}
	c.counts["first views checked"+when(level > 1, " in a later level")]++
}

// checkRows requires each row that has come to be the model's for its tick, to the precision.
func (c *crowd) checkRows(n *node, view *crowdView) {
	table := n.session.Table(moverType)
	rows := replication.Rows[mover](table)
	for slot, id := range table.IDs {
		now, before := moment{table.Ticks[slot], id}, &view.checked[slot]
		if id == 0 || now == *before {
			continue
		}
		l := c.movers[id]
		if l == nil || l.level != levelOf(n.session) || now.tick < l.born || now.tick > cmp.Or(l.died, c.tick) || (id == before.id && now.tick < before.tick) {
			c.failf("in level %d, player %d holds %s as of tick %d, after %+v: %+v", levelOf(n.session), n.number, name(id), now.tick, *before, l)
		}
		if !c.mightHold(view, id, now.tick, now.tick) {
			c.failf("player %d holds %s as of tick %d, and might only in %+v", n.number, name(id), now.tick, view.spells[id])
		}
		*before = now
		tick := min(now.tick, l.died-1) // a record's last state comes with the tick that lacks it
		want := l.at(float64(tick))
		if field := c.wrongField(&rows[slot], &want); field != "" && !c.isOlderGroup(&rows[slot], l, tick) {
			c.failf("player %d's %s of tick %d has the wrong %s: %+v, and not %+v", n.number, name(id), now.tick, field, rows[slot], want)
		}
		c.counts["rows checked"]++
	}
}

// isOlderGroup reports whether a row has a mover's fields from before a tick, and may. With a profile, they travel apart from the
// record's id and owner, and a row has the tick of whichever group is newer.
func (c *crowd) isOlderGroup(row *mover, l *lifetime, tick replication.Tick) bool {
	for earlier := tick - 1; c.lag > 0 && earlier >= l.born; earlier-- {
		if c.wrongField(row, new(l.at(float64(earlier)))) == "" {
			return true
		}
	}
	return false
}

func (c *crowd) lack(n *node) string {
	view, table := c.viewOf(n.stay), n.session.Table(moverType)
	lately := c.tick - min(c.tick, replication.Tick(3*c.schema.TickRate()))
	isLive := make([]bool, len(table.IDs))
	for slot, id := range table.IDs {
		if id == 0 {
			continue
		}
		isLive[id.Index()] = table.Frozen[slot] == 0
		switch l := c.movers[id]; {
		case l.died != 0:
			return "holds " + name(id) + ", which does not exist"
		case table.Frozen[slot] != 0:
			c.counts["frozen movers"]++
		case !c.mightHold(view, id, lately, c.tick):
			return "holds " + name(id) + ", which is out of its scope"
		case l.mustBeChanging() && table.Ticks[slot] < lately:
			return fmt.Sprintf("has had no news of %s since tick %d", name(id), table.Ticks[slot])
		}
	}
	for slot, id := range c.server.session.Table(moverType).IDs {
		if id != 0 && !isLive[slot] && c.hasHadToHold(view, id, float64(lately)) {
			return "lacks " + name(id)
		}
	}
	return cmp.Or(
		when(view.viewed != levelOf(c.server.session), "has not been told that its view is complete"),
		when(len(view.owed) > 0, fmt.Sprint("is owed the broadcasts ", view.owed)))
}
