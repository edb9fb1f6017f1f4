package soak

import (
	"fmt"
	"math/rand/v2"

	"github.com/libnetcode/libnetcode/replication"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
)

// This file works out, from docs/access.md and by measuring every distance, which movers each of the crowd's players may and must hold.

// moverInterest is the movers' interest. A radius of 0 is none.
type moverInterest struct {
	radius, hysteresis float64
	freezes            bool
}

func newMoverInterest(random *rand.Rand, m *motion, isUsed bool) moverInterest {
	s := moverInterest{m.position.limit * pick(random, 0.25, 0.5, 1), pick(random, 0, 0.1, 0.25), random.IntN(2) == 0}
	if !isUsed {
		return moverInterest{}
	}
	return s
}

func (s moverInterest) String() string {
	return when(s.radius > 0, fmt.Sprintf("    interest: {radius: %v, hysteresis: %v}\n", s.radius, s.hysteresis)+when(s.freezes, "    on_exit: freeze\n"))
}

// scope is what one connection may and must hold. The two differ only for a mover that is within a rounding of its radius.
type scope struct {
	readyAt replication.Tick // the first tick for which it is ready in this level, or 0
	camera  *route           // nil if its viewpoints are its own movers
	slots   []sighting       // by the server's table slot
	// spells is, for each mover, the times for which it might be held.
	spells map[replication.RecordID][]spell
}

type sighting struct {
	id  replication.RecordID
	may bool
	// mustSince is the tick since which it has had to be held, or 0.
	mustSince replication.Tick
}

// spell is from one tick until another, which is 0 while it lasts.
type spell struct{ from, until replication.Tick }

// beginSight gives a player who is ready a camera, or an army, or neither.
func (c *crowd) beginSight(slot int) {
	view, s := c.viewOf(c.seats[slot]), c.server.session
	view.readyAt, view.camera = c.tick+1, nil
	if c.radius == 0 {
		return
	}
	c.must(s.SetPlayerViewpoint(slot, nil))
	if c.chance(0.5) {
		view.camera = new(c.routeOf(-c.Int32()))
		view.camera.gait = pick(c, steady, stopAndGo, accelerating, erratic)
		return
	}
	for range pick(c, 0, 1, 1, 3, 30) {
		if id := pick(c, s.Table(moverType).IDs...); id != 0 {
			c.must(s.SetOwner(id, slot))
		}
	}
}

// moveCameras runs in each tick. It also takes a mover out of everyone's room now and then, or puts one back.
func (c *crowd) moveCameras() {
	s := c.server.session
	for slot, seat := range c.seats {
		if seat != nil && c.viewOf(seat).camera != nil {
			c.must(s.SetPlayerViewpoint(slot, new(widened(c.viewOf(seat).camera.positionAt(float64(c.tick))))))
		}
	}
	if l := c.movers[pick(c, s.Table(moverType).IDs...)]; l != nil && c.radius > 0 && c.server.befalls("hiding", c.server.tick*20) {
		l.isHidden = !l.isHidden
		c.must(s.SetRoom(l.id, 0, !l.isHidden))
		c.hiddenSlots[l.id.Index()] = l
	}
}

func widened(p [3]float32) [3]float64 { return [3]float64{float64(p[0]), float64(p[1]), float64(p[2])} }

// followScopes brings each model up to the frame's last tick, which is the one that the server sends.
func (c *crowd) followScopes() {
	table := c.server.session.Table(moverType)
	rows := replication.Rows[mover](table)
	for slot, seat := range c.seats {
		if seat == nil || c.viewOf(seat).readyAt == 0 {
			continue
		}
		view := &c.viewOf(seat).scope
		if view.slots == nil {
			view.slots, view.spells = make([]sighting, len(table.IDs)), map[replication.RecordID][]spell{}
		}
		var viewpoints [][3]float64
		for i := 0; view.camera == nil && i < len(table.IDs); i++ {
			if table.IDs[i] != 0 && int(table.Owners[i]) == slot {
				viewpoints = append(viewpoints, widened(rows[i].Position))
			}
		}
		if view.camera != nil {
			viewpoints = append(viewpoints, widened(view.camera.positionAt(float64(c.tick))))
		}
		for i, id := range table.IDs {
			nearest := squaredDistance(&rows[i].Position, viewpoints)
			if hidden := c.hiddenSlots[i]; id == 0 || (hidden != nil && hidden.id == id && hidden.isHidden) {
				nearest = farAway
			}
			if id != 0 && int(table.Owners[i]) == slot {
				nearest = -1
			}
			c.follow(view, &view.slots[i], id, nearest)
		}
		if len(viewpoints) > 1 {
			c.counts["scopes of an army"]++
		}
	}
}

const farAway = 1e30

func squaredDistance(p *[3]float32, viewpoints [][3]float64) float64 {
	nearest := farAway
	for i := range viewpoints {
		x, y := float64(p[0])-viewpoints[i][0], float64(p[1])-viewpoints[i][1]
		z := float64(p[2]) - viewpoints[i][2]
		if squared := x*x + y*y + z*z; squared < nearest {
			nearest = squared
		}
	}
	return nearest
}

// follow applies the radius to a mover at a squared distance, or the wider one if the mover is in scope.
func (c *crowd) follow(view *scope, s *sighting, id replication.RecordID, nearest float64) {
	if s.id != id {
		*s = sighting{id: id}
	}
	rounding := 2*c.position.precision + c.radius/1e5
	mayReach, mustReach := c.radius+rounding, c.radius-rounding
	if s.may {
		mayReach += c.radius * c.hysteresis
	}
	if s.mustSince != 0 {
		mustReach += c.radius * c.hysteresis
	}
	may, must := nearest <= mayReach*mayReach, nearest <= mustReach*mustReach
	switch {
	case may && !s.may:
		view.spells[id] = append(view.spells[id], spell{from: c.tick})
	case s.may && !may:
		view.spells[id][len(view.spells[id])-1].until = c.tick
		c.counts["movers that left a scope"]++
	}
	s.may = may
	if !must {
		s.mustSince = 0
	} else if s.mustSince == 0 {
		s.mustSince = c.tick
	}
}

// checkScopes holds the server's own scopes to the models, since a client shows a wrong one only if that lasts.
func (c *crowd) checkScopes() {
	for slot, seat := range c.seats {
		if seat == nil || c.viewOf(seat).readyAt == 0 {
			continue
		}
		player := hidden(c.server.session, "role", "players").Index(slot)
		actual := privateField(player, "conn", "replicator", "sender", "viewer").Interface().(*interest.Viewer).Types[moverType].Scope
		for i, s := range c.viewOf(seat).slots {
			if isIn := actual.Has(i); (isIn && !s.may) || (!isIn && s.mustSince != 0) {
				c.failf("at tick %d, whether player %d's scope has %s is %v, and the model has %+v", c.tick, seat.client.number, name(s.id), isIn, s)
			}
		}
		c.counts["scopes checked"]++
	}
}

// mightHold reports whether a player might hold a mover at any time between two ticks.
func (c *crowd) mightHold(view *crowdView, id replication.RecordID, from, to replication.Tick) bool {
	for _, s := range view.spells[id] {
		if s.from <= to && (s.until == 0 || s.until > from) {
			return true
		}
	}
	return c.radius == 0
}

// hasHadToHold reports whether a player has had to hold a mover ever since a tick.
func (c *crowd) hasHadToHold(view *crowdView, id replication.RecordID, since float64) bool {
	if c.radius == 0 || view.slots == nil {
		return c.radius == 0
	}
	s := view.slots[id.Index()]
	return s.id == id && s.mustSince != 0 && float64(s.mustSince) <= since
}
