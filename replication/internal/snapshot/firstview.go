package snapshot

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
)

// firstView is the records that were in a client's scope when it became ready for a level, and that have yet to reach it.
// Later records do not count, or the view of a busy world would never be complete.
type firstView struct {
	taken       bool
	undelivered []bitset.Set // the table slots, by type; nil once there are none
}

// update is called after each look at a capture.
func (f *firstView) update(s *Sender) {
	switch {
	case f.taken:
		f.dropGone(s)
	case !s.viewer.Suspended:
		f.taken = true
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
	checksLeft := 4 * s.entryLimit
	for i, slots := range f.undelivered {
		v := &s.types[i]
		for w, word := range slots {
			anyLeft = anyLeft || word&v.backlog.word(w) != 0
			for slot := range bitset.Members(w, word&^v.backlog.word(w)) {
				if checksLeft <= 0 {
					return true
				}
				checksLeft--
				if s.Delivered(v.IDs[slot]) {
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

// Complete reports whether the client has had its first full view of the level.
func (s *Sender) Complete() bool { return s.firstView.taken && s.firstView.undelivered == nil }
