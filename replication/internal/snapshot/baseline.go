package snapshot

import (
	"math/bits"

	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file chooses the states that a delta builds on.
//
// A delta names a tick, and the client takes the newest state that it has from that tick or before. That is the right one if the
// group was sent at that tick, or had not changed since an earlier send. So records that change now and then can name the same
// tick as those that change all the time, which keeps their headers short and lets clients share their encodings.

// maxGap is the largest gap of a [baselineRef].
const maxGap = 63

// baselineRef names what a delta builds on. The baseline is the state of age ticks ago. If gap is not 0, the state of gap ticks
// before that gives a trend, and the delta is from where that trend leads.
type baselineRef struct{ age, gap uint32 }

// usualGap is the gap that goes with a baseline's age, if no send was lost. Over a shorter span rounding would swamp the
// trend, and over a longer one the trend would be out of date.
func usualGap(age uint32) uint32 { return age/3 + 1 }

// usualBaseline returns the baseline of an age with its usual gap, or with as much of that as the client's states cover.
func (p *groupState) usualBaseline(age uint32) baselineRef {
	if !p.Group.Trends || age >= p.Depth-2 {
		return baselineRef{age: age}
	}
	return baselineRef{age: age, gap: min(usualGap(age), p.Depth-2-age)}
}

// deliveries is the sends of one group of one record that are known to have arrived.
type deliveries struct {
	// age is how many ticks ago the newest was. Bit n of ticks is set if there was one n ticks before that.
	age   uint32
	ticks uint64
}

// deliveriesOf takes a send state that has a baseline, and what [sendState.advanceBaseline] returned for it.
func deliveriesOf(t *sendState, acknowledged uint64, now uint32) deliveries {
	return deliveries{now - t.baseline, acknowledged | 1}
}

// hasSendsAt reports whether both of the ticks that a baseline names are those of sends.
func (d deliveries) hasSendsAt(b baselineRef) bool {
	from := d.ticks >> (b.age - d.age) // 0 if the difference has wrapped
	return from&(from>>b.gap)&1 != 0
}

// reaches reports whether any of the sends is of some age or older. It is a quick test that reads nothing of the record's history.
func (d deliveries) reaches(age uint32) bool { return age < d.age || d.ticks>>(age-d.age) != 0 }

// newest returns the youngest baseline that is made of sends alone.
func (d deliveries) newest(p *groupState) baselineRef {
	b := p.usualBaseline(d.age)
	if b.gap == 0 {
		return b
	}
	reachable := d.ticks & (1<<(p.Depth-1-d.age) - 1)
	if further := reachable >> b.gap; further != 0 {
		b.gap += uint32(bits.TrailingZeros64(further))
	} else {
		b.gap = uint32(bits.Len64(reachable)) - 1
	}
	return b
}

// clientHas reports whether the client is known to have the state that a slot had some ticks ago.
func (p *groupState) clientHas(slot int, d deliveries, now store.Tick, age uint32) bool {
	sendAge := d.age
	if age >= d.age {
		older := d.ticks >> (age - d.age)
		if older == 0 {
			return false
		}
		sendAge = age + uint32(bits.TrailingZeros64(older))
	}
	if sendAge == age {
		return true
	}
	wanted, _ := p.At(slot, now-store.Tick(age))
	sent, words := p.At(slot, now-store.Tick(sendAge))
	return words != nil && sent == wanted
}

// canBuildOn reports whether a delta may have a baseline whose ticks need not be those of sends.
//
// The group must have changed since. Otherwise the client would take the baseline's tick for that of its last change: see
// [writeMotion].
func (p *groupState) canBuildOn(slot int, d deliveries, now store.Tick, b baselineRef) bool {
	return b.age+b.gap < p.Depth-1 && d.reaches(b.age+b.gap) && p.ChangedAt(slot)+store.Tick(b.age) > now &&
		p.clientHas(slot, d, now, b.age) && (b.gap == 0 || p.clientHas(slot, d, now, b.age+b.gap))
}

// chooseBaseline picks the baseline of a delta, if there is one that the client is sure to have. It prefers the age that the
// client shares with others.
//
// After a loss, most records need a slightly older one. Those that could use either follow the update before them, to save a
// header.
func (s *Sender) chooseBaseline(frame *frameBuilder, p *groupState, t *sendState, acknowledged uint64) (b baselineRef, found bool) {
	const nearEnough = 3 // ticks
	if t.sendFlags&(visible|clientWrites|acked) != visible|acked {
		return b, false
	}
	d := deliveriesOf(t, acknowledged, frame.now)
	shared := p.usualBaseline(frame.sharedAge)
	previous := frame.last.baselineRef
	isPreviousNear := previous.age-shared.age <= nearEnough && (previous.gap == 0) == (shared.gap == 0)
	switch {
	case d.hasSendsAt(shared) && shared.age < p.Depth-1:
		return shared, true
	case frame.isBundle: // its groups are drawn as one, and may have moved without changing
	case isPreviousNear && previous != shared && p.canBuildOn(int(t.slot), d, s.tick, previous):
		return previous, true
	case p.canBuildOn(int(t.slot), d, s.tick, shared):
		return shared, true
	}
	invariant.ReachIf(uint32(t.sendsSinceBaseline) >= p.Depth, invariant.BaselineTooOld)
	return d.newest(p), uint32(t.sendsSinceBaseline) < p.Depth // the client keeps only so many states
}
