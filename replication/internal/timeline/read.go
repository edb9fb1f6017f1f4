package timeline

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// This file reads a record at a time, which usually lies between two of its states.

// Read writes a record as it was at a time into a row, and leaves the row's local fields alone. It returns a bit for each
// optional group that the record had, and whether the record is at rest: with no new state, any later time reads the same.
func (t *Timeline) Read(recordType *schema.Type, slot int, time float64, row []byte) (optionals uint32, atRest bool) {
	atRest = true
	t.readJump = 0
	for _, g := range recordType.Groups {
		present, groupAtRest := t.readGroup(g, slot, time, row)
		atRest = atRest && groupAtRest
		if present && g.Optional != 0 {
			optionals |= 1 << (g.Optional - 1)
		}
	}
	return optionals, atRest
}

// ReadUnpredicted is [Timeline.Read] for a record that a client predicts, and may own. It writes only the interpolated
// fields that the client neither predicts nor writes as the owner.
func (t *Timeline) ReadUnpredicted(recordType *schema.Type, slot int, time float64, owned bool, row []byte) {
	for _, g := range recordType.Groups {
		setByClient := g.Predicted || (g.Writable && owned)
		if setByClient || g.Interpolated == nil || t.groups[g.Index].slots[slot].count == 0 {
			continue
		}
		t.readGroup(g, slot, time, t.unpredictedRow)
		for i := range g.Interpolated {
			field := &g.Interpolated[i]
			copy(field.In(row), field.In(t.unpredictedRow))
		}
	}
}

// JumpedBetween reports whether a record was teleported after one time, and up to another.
func (t *Timeline) JumpedBetween(recordType *schema.Type, slot int, after, upTo float64) bool {
	return slices.ContainsFunc(recordType.Groups, func(g *schema.Group) bool {
		_, span, _ := t.StateAt(g, slot, tickOf(upTo))
		return span.Jumped > tickOf(after)
	})
}

// readGroup is [Timeline.Read] for one group. A time before the first state reads as that state. If the group has no
// state, the row is left as it is.
func (t *Timeline) readGroup(g *schema.Group, slot int, time float64, row []byte) (present, atRest bool) {
	history := &t.groups[g.Index]
	id := history.find(slot, tickOf(time))
	if id == noSample {
		first := history.slots[slot].oldest
		if first == noSample {
			return false, true
		}
		g.Dequantise(row, history.state(first))
		return history.samples[first].Present, false
	}

	current := &history.samples[id]
	t.readJump = max(t.readJump, current.Jumped)
	g.Dequantise(row, history.state(id))
	isNewest := current.newer == noSample
	switch {
	case g.Interpolated == nil:
		return current.Present, isNewest
	case isNewest:
		return current.Present, t.extrapolate(g, current, time, row)
	}
	t.interpolate(g, current, time, row)
	return current.Present, false
}

// interpolate moves a row that holds a sample towards the next sample.
func (t *Timeline) interpolate(g *schema.Group, current *sample, time float64, row []byte) {
	history := &t.groups[g.Index]
	next := &history.samples[current.newer]
	start, continuous := next.movementFrom(current)
	if continuous && time > start {
		fraction := (time - start) / (float64(next.Changed) - start)
		g.Blend(row, history.state(current.newer), fraction, t.blendRow)
	}
}

// extrapolate carries a row that holds the newest sample on, because the next state is late. It reports whether the record is at
// rest: it is known to have stopped, has no speed to go by, or has gone as far as is allowed.
func (t *Timeline) extrapolate(g *schema.Group, newest *sample, time float64, row []byte) (atRest bool) {
	hasStopped := newest.Until != newest.Changed
	if hasStopped || newest.older == noSample || t.MaxExtrapolation <= 0 {
		return true
	}
	history := &t.groups[g.Index]
	start, continuous := newest.movementFrom(&history.samples[newest.older])
	if !continuous {
		return true
	}
	ticksLate := time - float64(newest.Changed)
	steady := max(minSteadyShare, float64(g.Every)/t.MaxExtrapolation) // with a profile, one lost update is that many ticks
	fraction := t.MaxExtrapolation * easeOff(min(1, ticksLate/t.MaxExtrapolation), steady) / (float64(newest.Changed) - start)
	g.Blend(row, history.state(newest.older), -fraction, t.blendRow) // negative, so away from the older sample
	return ticksLate >= t.MaxExtrapolation
}

// minSteadyShare is the share of its extrapolation for which any record keeps its speed, since a state is most often only a little
// late. The guess then gets worse with time.
const minSteadyShare = 0.2

// easeOff returns how far a record has gone after a share of its extrapolation, where 1 is that whole time at its last speed. It
// keeps that speed for the steady share, and then slows to a halt. With the minimum steady share, it goes 0.4 in all.
func easeOff(share, steady float64) float64 {
	if share <= steady {
		return share
	}
	left := (1 - share) / (1 - steady) // the speed is the cube of this
	return steady + (1-steady)*(1-left*left*left*left)/4
}

// movementFrom returns the time at which a record began to move from an earlier sample to this one. The movement is not
// continuous if the record was teleported in between, or lacked the group at either end.
//
// The start may be long after the earlier sample. If a door opens between ticks 99 and 100, having been shut since tick 5,
// it must not be drawn opening slowly from tick 5.
func (s *sample) movementFrom(earlier *sample) (start float64, continuous bool) {
	lastAtRest := max(float64(earlier.Until), float64(s.Woke)-1)
	start = min(lastAtRest, float64(s.Changed)-1)
	teleported := s.Jumped > earlier.Changed
	return start, s.Present && earlier.Present && !teleported
}
