package snapshot

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file records when an owner wrote to interpolated fields, by the owner's own clock, so that the server can play the
// writes back at the same pace.

// instant is a time in 64ths of a tick.
type instant uint64

const (
	instantsInTick = 64
	// These are orders of Golomb codes.
	instantOrder = 20
	spanOrder    = 8
)

func instantOf(ticks float64) instant { return instant(max(0, ticks) * instantsInTick) }

func (i instant) ticks() float64 { return float64(i) / instantsInTick }

// isTimed reports whether the writes of a bundle carry a [timing].
func isTimed(bundle []*schema.Group) bool {
	return slices.ContainsFunc(bundle, func(g *schema.Group) bool { return g.HasMotion })
}

// timing says when one write happened, and what came before it. A server that has only some of the writes can then tell a
// record that rested from one whose writes were lost.
type timing struct {
	// at is when the fields took their values.
	at instant
	// started is the time of the first write since the last rest or teleport, and jumped that of the last teleport. On the
	// server each is 0 if it was over a second before the write.
	started, jumped instant
	// resting is whether the fields have since kept their values for a whole tick.
	resting bool
}

// flowsFrom reports whether the record moved smoothly to this write from an earlier one.
func (t *timing) flowsFrom(earlier *timing) bool { return !earlier.resting && t.started <= earlier.at }

// ownerMotion is the timing of the newest write to a slot, on its owner's side.
type ownerMotion struct {
	timing
	lastTick   store.Tick // the last tick in which the game changed the fields
	teleported bool       // whether the game has teleported the record since the last capture
}

// move notes that the game has changed the fields. lastTick is the last tick that the game has run.
func (m *ownerMotion) move(now instant, inTick bool, lastTick store.Tick) {
	switch {
	case inTick:
		m.lastTick = lastTick
	case m.lastTick == lastTick && lastTick != 0:
		// The game moves the record in its ticks, and between them changes something else, such as its aim. If that
		// took the frame's time, the record would seem to stand still between ticks.
		now = m.at
	}
	if m.resting || m.teleported {
		now = max(now, m.at+1)
		m.started = now
	}
	if m.teleported {
		m.jumped = now
	}
	m.at = max(m.at, now)
	m.resting = false
	m.teleported = false
}

// stop marks the record as resting if it has not moved for a tick, and reports whether that is new.
func (m *ownerMotion) stop(now instant) bool {
	if m.resting || now < m.at+instantsInTick {
		return false
	}
	m.resting = true
	return true
}

// timingCoder codes the timings of one frame, most of which have the same time.
type timingCoder struct {
	last   instant
	recent instant // a start or a teleport that is older than this is not sent
}

func newTimingCoder(s *schema.Schema) timingCoder {
	return timingCoder{recent: instantOf(float64(s.TickRate))}
}

func (c *timingCoder) write(w *bitio.Writer, t *timing) {
	if w.Flag(t.at != c.last) {
		w.Golomb(uint64(t.at), instantOrder)
	}
	c.last = t.at
	w.Flag(t.resting)
	for _, event := range [...]instant{t.started, t.jumped} {
		if w.Flag(event != 0 && t.at-event <= c.recent) {
			w.Golomb(uint64(t.at-event), spanOrder)
		}
	}
}

func (c *timingCoder) read(r *bitio.Reader) (t timing) {
	if r.Flag() {
		c.last = instant(r.Golomb(instantOrder))
	}
	t.at = c.last
	t.resting = r.Flag()
	for _, event := range [...]*instant{&t.started, &t.jumped} {
		if r.Flag() {
			*event = t.at - min(instant(r.Golomb(spanOrder)), t.at)
		}
	}
	return t
}
