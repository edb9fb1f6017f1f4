package channel

import "github.com/libnetcode/libnetcode/replication/internal/store"

// This file counts the messages that are addressed to each record. The snapshot sender uses the counts so that a
// record's removal does not overtake a message to that record.

// Addressed counts the game's messages to one record that are not known to have arrived.
type Addressed struct {
	// Parked messages wait for the record to be sent, Queued messages wait for room in a packet, and InFlight messages
	// wait for an ack.
	Parked, Queued, InFlight int32
}

// Mark is a position in a channel's reliable pieces. A receiver has reached it once every piece numbered below
// Pieces has been delivered.
type Mark struct {
	Channel int
	Pieces  uint64
}

// countAddressed adds a change to a record's counts. Messages on the library's own channels are not counted.
func (o *Outbox) countAddressed(record store.ID, change Addressed) {
	if record == 0 || o.Channel.Index >= len(o.set.schema.Declared()) {
		return
	}
	counts := o.set.addressed[record]
	counts.Parked += change.Parked
	counts.Queued += change.Queued
	counts.InFlight += change.InFlight
	if counts == (Addressed{}) {
		delete(o.set.addressed, record)
		return
	}
	if o.set.addressed == nil {
		o.set.addressed = map[store.ID]Addressed{}
	}
	o.set.addressed[record] = counts
}

// Addressed returns the count for a record.
func (s *Set) Addressed(record store.ID) Addressed { return s.addressed[record] }

// AddressesAny reports whether any record has a count.
func (s *Set) AddressesAny() bool { return len(s.addressed) > 0 }

// Awaited yields each record for which a message is parked, in no order.
func (s *Set) Awaited(yield func(store.ID) bool) {
	for record, counts := range s.addressed {
		if counts.Parked > 0 && !yield(record) {
			return
		}
	}
}

// MessageFilter chooses the messages that [Set.HasParked] looks for.
type MessageFilter bool

// The filters.
const (
	AnyMessage   MessageFilter = false
	OnlyReliable MessageFilter = true
)

// HasParked reports whether a message to a record is parked that was sent before a tick was captured.
func (s *Set) HasParked(record store.ID, before store.Tick, filter MessageFilter) bool {
	for i := range s.schema.Declared() {
		out := &s.Out[i]
		for position := out.parked.Head(); position < out.parked.Tail(); position++ {
			q := out.parked.At(position)
			if q.Record == record && q.posted.Tick < before && (filter == AnyMessage || out.reliable(&q.Envelope)) {
				return true
			}
		}
	}
	return false
}

// ReleaseWaiting asks the [Peer] again about each parked message, and queues those that may now leave. It may run
// on a worker.
func (s *Set) ReleaseWaiting() {
	for i := 0; s.parked > 0 && i < len(s.Out); i++ {
		s.Out[i].unpark()
	}
}

// AppendMarks appends a mark for each channel that has a message to the record in flight. The mark is just after
// the last such message.
func (s *Set) AppendMarks(marks []Mark, record store.ID) []Mark {
	for i := 0; s.addressed[record].InFlight > 0 && i < len(s.schema.Declared()); i++ {
		flight := &s.Out[i].flight
		for end := flight.Tail(); end > flight.Head(); end-- {
			if flight.At(end-1).Record == record {
				marks = append(marks, Mark{i, end})
				break
			}
		}
	}
	return marks
}

// Reached reports whether every message up to a peer's mark has been delivered.
func (s *Set) Reached(mark Mark) bool { return s.In[mark.Channel].arrivals.Head() >= mark.Pieces }
