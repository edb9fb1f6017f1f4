//go:build netcode_invariants

package event

import "github.com/libnetcode/libnetcode/replication/internal/invariant"

// CheckInvariants requires the events to have their data, and the count of record events to be right.
func (q *Queue) CheckInvariants() {
	recordEvents := len(q.compact) - q.firstCompact
	overflowed := false
	for i := range q.entries.count {
		e := q.entries.at(i)
		e.received.Buffer.CheckHeld("an event")
		overflowed = overflowed || e.Kind == RecordsOverflowed
		if e.isRecordEvent {
			recordEvents++
		}
	}
	for _, buffer := range q.polled {
		buffer.CheckHeld("an event that has just been polled")
	}
	invariant.Equal("the number of record events", q.recordEvents, recordEvents)
	invariant.Equal("the overflow of record events", q.overflowed, overflowed)
}
