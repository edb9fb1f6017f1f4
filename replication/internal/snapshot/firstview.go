package snapshot

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// firstView is the records that were in a client's scope when it became ready for a level, and that have yet to reach it.
// Later records do not count, or the view of a busy world would never be complete.
type firstView struct {
	taken       bool
	takenAt     store.Tick
	undelivered []bitset.Set // the table slots, by type; nil once there are none
}

// update is called after each look at a capture.
func (f *firstView) update(s *Sender) {
	switch {
	case f.taken:
		f.dropGone(s)
	case !s.viewer.Suspended:
		f.taken = true
		f.takenAt = s.tick
		for i := range s.types {
			f.undelivered = append(f.undelivered, slices.Clone(s.viewer.Types[i].Scope))
		}
	}
	if !f.dropDelivered(s) {
		f.undelivered = nil
	}
}

// dropGone forgets the records that have been destroyed, or have left the scope.
func (f *firstView) dropGone(s *Sender) {
	for i, slots := range f.undelivered {
		v := &s.types[i]
		for w, inScope := range s.viewer.Types[i].Scope {
			slots[w] &= inScope &^ v.Ended[w]
		}
	}
}

// dropDelivered forgets the records that have arrived, and reports whether any may be left. So that its cost does not follow the size
// of the view, it gives up after some number of records, and much sooner if those are still on their way.
func (f *firstView) dropDelivered(s *Sender) (anyLeft bool) {
	const missCost = 64 // in records that have arrived
	horizon := s.ackHorizon()
	checksLeft := 4 * s.entryLimit
	for i, slots := range f.undelivered {
		v := &s.types[i]
		first := &v.groups[0]
		at := 0
		for w, word := range slots {
			anyLeft = anyLeft || word&v.backlog.word(w) != 0
			for slot := range bitset.Members(w, word&^v.backlog.word(w)) {
				if checksLeft <= 0 {
					return true
				}
				checksLeft--
				var found bool
				at, found = first.seek(at, int32(slot))
				isAcked := found && first.states[at].is(inScope) && first.states[at].isAcked(horizon)
				if isAcked && ((len(v.groups) == 1 && len(s.largeUpdates) == 0) || s.Delivered(v.IDs[slot])) {
					slots.Remove(slot)
				} else {
					anyLeft = true
					checksLeft -= missCost
				}
			}
		}
	}
	return anyLeft
}

// IsStarting reports whether the client's first view of the level began within the last half second.
func (s *Sender) IsStarting() bool {
	return s.firstView.taken && s.tick-s.firstView.takenAt < store.Tick(s.schema.TickRate/2)
}

// Complete reports whether the client has had its first full view of the level.
func (s *Sender) Complete() bool { return s.firstView.taken && s.firstView.undelivered == nil }
