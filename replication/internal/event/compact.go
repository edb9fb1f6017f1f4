package event

import (
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// A change of level or a load makes two events for each record. As full entries, those would take megabytes, and the page faults would
// stall the frame. So the newest events of a long queue are kept in a compact form, for as long as they are all of that sort.

// minFullEntries is how long the queue must be for an event to be kept compact.
const minFullEntries = 4 * blockEntries

// compactEvent is the creation or destruction of a record.
type compactEvent struct {
	record      store.ID
	clientID    uint64
	lastRow     *pool.Buffer // nil for a creation
	clientIndex int32
	destroyed   bool
	rejoin      bool
}

// pushCompact adds a record event in the compact form, if it has one and the queue is long. It reports whether it did.
func (q *Queue) pushCompact(e *Event, data *pool.Buffer) bool {
	if (e.Kind != RecordCreated && e.Kind != RecordDestroyed) || e.Field != 0 || q.Len() < minFullEntries {
		return false
	}
	if len(q.compact) == cap(q.compact) {
		waiting := q.compact[q.firstCompact:]
		q.compact = make([]compactEvent, len(waiting), max(2*len(waiting), cap(q.compact), minFullEntries))
		copy(q.compact, waiting)
		q.firstCompact = 0
	}
	q.compact = append(q.compact, compactEvent{
		record: e.Record, clientID: e.ClientID, lastRow: data, clientIndex: int32(e.ClientIndex),
		destroyed: e.Kind == RecordDestroyed, rejoin: e.Rejoin,
	})
	return true
}

// expand writes the event as a full entry. It is kept out of its callers, for the library's size.
//
//go:noinline
func (c *compactEvent) expand(into *entry) {
	*into = entry{isRecordEvent: true}
	into.Kind = RecordCreated
	if c.destroyed {
		into.Kind = RecordDestroyed
	}
	into.Record = c.record
	into.ClientID, into.ClientIndex = c.clientID, int(c.clientIndex)
	into.Rejoin = c.rejoin
	if c.lastRow != nil {
		into.received.Buffer = c.lastRow
		into.Data = c.lastRow.Data
	}
}

// expandOldest makes the oldest compact event the newest full entry.
func (q *Queue) expandOldest() {
	oldest := &q.compact[q.firstCompact]
	oldest.expand(q.entries.extend())
	oldest.lastRow = nil
	q.firstCompact++
	if q.firstCompact == len(q.compact) {
		q.compact, q.firstCompact = q.compact[:0], 0
	}
}

// extend adds a full entry after all the events, and returns it to be filled in.
func (q *Queue) extend() *entry {
	for len(q.compact) > 0 {
		q.expandOldest()
	}
	return q.entries.extend()
}
