package soak

import (
	"math"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// This file holds what the crowd's players draw, and what the server rewinds for them, to docs/drawing.md. The beacon's one field is
// the tick, so its value anywhere is the moment that is being shown.

const hitRadius = 2

// screen is what a client drew in its last frame.
type screen struct {
	seen    float64 // the drawn time
	beacon  float64
	drawnAt time.Duration // by its own clock
	level   uint64
	// guessedAt is when the drawn time was last past the newest state, so that movers were extrapolated.
	guessedAt time.Duration
	// mostBehind is the furthest that the beacon has been from the drawn time since they last agreed.
	mostBehind float64
}

// watchInCalm plays on once the faults are over, until drawing and rewinding must be exact.
func (c *crowd) watchInCalm() {
	if !c.isSmall() {
		return
	}
	for _, n := range c.clients {
		c.run(max(0, n.due-c.Now, c.server.due-c.Now)) // a stall may outlast the faults
	}
	c.settle()
	c.run(calmAfter)
	c.isCalm = true
	c.run(2 * time.Second)
	c.isCalm = false
}

const calmAfter = 12 * time.Second

func (c *crowd) checkScreen(n *node, last *screen) {
	drawn := n.session.Drawn(n.session.Singleton(beaconType))
	now := screen{seen: n.session.DrawTime(), drawnAt: n.clockAt(c.Now), level: levelOf(n.session)}
	if drawn != nil {
		now.beacon = *replication.As[float64](drawn)
	}
	now.guessedAt = last.guessedAt
	if now.seen > float64(n.session.Table(beaconType).Ticks[0]) {
		now.guessedAt = c.Now
	}
	if now.level == last.level && now.seen < last.seen {
		c.failf("player %d's drawn time has gone back from %v to %v", n.number, last.seen, now.seen)
	}
	if now.level == last.level && last.beacon != 0 {
		c.checkFade(n, last, &now)
	}
	// An update that just misses a frame leaves the client with one that is older by a frame of the server's.
	if c.isCalm && math.Abs(now.beacon-now.seen) > max(1.5, float64(c.server.period)/float64(c.server.tick)) {
		c.failf("on a sound network, player %d draws %v at the drawn time %v", n.number, now.beacon, now.seen)
	}
	if c.isCalm && c.Now > now.guessedAt+time.Second { // even then an update is sometimes late
		c.checkPace(n, last, &now)
		c.checkDrawnMovers(n, now.seen-c.lag)
	}
	*last = now
}

// fadedIn returns the most that a correction fades in a frame, as a share of what is left.
func fadedIn(frame time.Duration) float64 {
	const correctionTime, leftAfterIt = 200 * time.Millisecond, 0.05
	return 1 - math.Pow(leftAfterIt, 1.02*float64(max(0, frame))/float64(correctionTime))
}

// checkFade requires a picture that has fallen behind, while updates were late, to catch up gradually.
func (c *crowd) checkFade(n *node, last, now *screen) {
	faded := fadedIn(now.drawnAt - last.drawnAt)
	behind := math.Abs(now.seen - last.beacon)
	if math.Abs(last.seen-last.beacon) > 0.001 {
		now.mostBehind = max(last.mostBehind, behind)
	}
	behind += now.mostBehind / 50 // a fade aims a little past its end, so that it gets there
	if math.Abs(now.beacon-last.beacon) > now.seen-last.seen+faded*behind+0.1 {
		c.failf("player %d's picture has jumped from %+v to %+v", n.number, *last, *now)
	}
	if last.seen-last.beacon > 1 && now.beacon-last.beacon > now.seen-last.seen {
		c.counts["frames of catching up"]++
	}
}

// checkPace requires a frame to move the picture on by about as long as it took.
func (c *crowd) checkPace(n *node, last, now *screen) {
	elapsed := float64(now.drawnAt-last.drawnAt) / float64(n.tick)
	if pace := (now.beacon - last.beacon) / elapsed; math.Abs(pace-1) > 0.55 {
		c.failf("player %d's picture has moved at %.2f times its speed, from %+v to %+v", n.number, pace, *last, *now)
	}
	c.counts["frames of smooth motion"]++
}

// checkDrawnMovers requires each mover that is going straight to be drawn where it was at its type's drawn time.
func (c *crowd) checkDrawnMovers(n *node, seen float64) {
	const longestGap = 5 // ticks between two states, from the slowest server
	table := n.session.Table(moverType)
	for slot, id := range table.Drawn.IDs {
		l := c.movers[id]
		if l == nil || !l.isStraight(seen, longestGap+c.lag) || !c.hasHadToHold(c.viewOf(n.stay), id, seen-float64(c.schema.TickRate())) {
			continue
		}
		got, want := replication.DrawnRows[mover](table)[slot].Position, l.positionAt(seen)
		if !isNear(got[:], want[:], c.blendError(l)) {
			c.failf("at %v, player %d draws %s at %v, and not %v: %+v", seen, n.number, name(id), got, want, l.route)
		}
		c.counts["drawn movers checked"+when(c.lag > 0, " with a profile")]++
	}
}

// blendError returns how far a position between two states may be from the truth.
func (c *crowd) blendError(l *lifetime) float64 {
	return c.position.precision + math.Ldexp(c.position.limit, -20) + l.topSpeed()/50
}

// checkRewinds requires a player's view to be one moment of the recent past, and in a calm the one that the player saw.
func (c *crowd) checkRewinds() {
	s, slot := c.server.session, c.IntN(len(c.seats))
	fields, missing := s.Input(slot)
	var at float64
	if c.seats[slot] == nil || fields == nil {
		return
	}
	existed, err := s.Rewind(slot, s.Singleton(beaconType), replication.BytesOf(&at))
	c.must(err)
	if !existed {
		return
	}
	if oldest, _ := c.ticksAround(float64(c.tick) - float64(c.schema.TickRate())/2); at < oldest || at > float64(c.tick+1) {
		c.failf("tick %d is rewound to %v for slot %d", c.tick+1, at, slot)
	}
	if seen := *replication.As[float64](fields); c.isCalm && !missing && float64(c.tick+1)-seen < c.surestRewind(slot) {
		if math.Abs(at-seen) > 0.02 {
			c.failf("in tick %d, slot %d saw %v, and is rewound to %v", c.tick+1, slot, seen, at)
		}
		c.counts["rewinds to what was seen"]++
	}
	if from, to := c.ticksAround(at); c.lag > 0 && to > min(from+1, float64(c.tick)) {
		return // the beacon tells the time only between the states of two ticks in a row
	}
	if l := c.movers[pick(c, s.Table(moverType).IDs...)]; l != nil && float64(l.born) <= at-c.lag {
		c.checkRewoundMover(slot, l, at-c.lag)
	}
}

// ticksAround returns the last tick that the server has run by some time, or 0, and the next.
func (c *crowd) ticksAround(at float64) (from, to float64) {
	next, _ := slices.BinarySearch(c.ticksRun, math.Floor(at)+1)
	to = float64(c.tick + 1)
	if next < len(c.ticksRun) {
		to = c.ticksRun[next]
	}
	if next == 0 {
		return 0, to
	}
	return c.ticksRun[next-1], to
}

// surestRewind returns a view delay, in ticks, that the server must grant.
func (c *crowd) surestRewind(slot int) float64 {
	stats, err := c.server.session.ConnectionStats(slot)
	c.must(err)
	return float64(min(stats.RTT+200*time.Millisecond, 500*time.Millisecond))/float64(c.server.tick) - 1
}

func (c *crowd) checkRewoundMover(slot int, l *lifetime, at float64) {
	var row mover
	existed, err := c.server.session.Rewind(slot, l.id, replication.BytesOf(&row))
	c.must(err)
	from, to := c.ticksAround(at)
	if to > from+1 { // in ticks that a stall has skipped, it may be moving or at rest
		return
	}
	want, after := l.positionAt(from), l.positionAt(to)
	part := at - from
	for i := range want {
		want[i] += float32(part) * (after[i] - want[i])
	}
	if !existed || !isNear(row.Position[:], want[:], c.blendError(l)) {
		c.failf("rewound to %v in tick %d, %s is at %v, and not %v: %+v", at, c.tick+1, name(l.id), row.Position, want, *l)
	}
	c.counts["rewound movers checked"+when(c.lag > 0, " with a profile")]++
	if c.isCalm {
		c.checkShot(slot, l.id, row.Position)
	}
}

// checkShot fires down through a place, and requires the mover that is there to be hit, unless it is the player's own or out of its scope.
func (c *crowd) checkShot(slot int, id replication.RecordID, at [3]float32) {
	view, secondAgo := c.viewOf(c.seats[slot]), c.tick-replication.Tick(c.schema.TickRate())
	isOwn := int(c.server.session.Table(moverType).Owners[id.Index()]) == slot
	mustMiss := isOwn || !c.mightHold(view, id, secondAgo, c.tick)
	if !mustMiss && !c.hasHadToHold(view, id, float64(secondAgo)) {
		return
	}
	origin := [3]float64{float64(at[0]), float64(at[1]), float64(at[2]) + 2*hitRadius}
	hits := make([]replication.Hit, c.records)
	count, err := c.server.session.Raycast(slot, &replication.Ray{Origin: origin, Direction: [3]float64{2: -1}, Length: 2 * hitRadius, RecordType: moverType}, hits)
	c.must(err)
	found := slices.IndexFunc(hits[:count], func(hit replication.Hit) bool { return hit.Record == id })
	if (found < 0) != mustMiss || (found >= 0 && math.Abs(hits[found].Distance-hitRadius) >= 0.01) {
		c.failf("slot %d's shot at %s, at %v, has hit %+v, and whether it must miss is %v", slot, name(id), at, hits[:count], mustMiss)
	}
	c.counts["shots checked"+when(mustMiss, " that must miss")]++
}
