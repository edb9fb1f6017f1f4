package event

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// MaxRecordEvents is the maximum number of record events that wait to be polled.
const MaxRecordEvents = 1 << 16

// Queue is the events that the game has not polled. The zero value is empty.
//
// Only record events are ever dropped. The other kinds are bounded by what causes them: a player slot is not reused until
// its leave has been polled, and a message keeps its place in its channel's queue until its event has been.
type Queue struct {
	// Watch, unless it is nil, is shown each event that has data as it is added, even one that is then dropped.
	Watch func(*Event)

	entries      entries
	compact      []compactEvent // from firstCompact on, the events that follow the entries
	firstCompact int
	recordEvents int  // how many of the events are record events
	overflowed   bool // one of the entries is RecordsOverflowed
	// polled is the data of the events that the game has polled in this frame, which it may still be reading.
	polled  []*pool.Buffer
	watched Event // scratch, so that no event need be on the heap
	peeked  entry // scratch, for a compact event
}

type entry struct {
	Event
	// received is the message that the event came from. For any other event it has at most the buffer of the event's data.
	received      channel.Received
	isRecordEvent bool
}

// Push adds an event that has no data.
func (q *Queue) Push(e Event) { *q.extend() = entry{Event: e} }

// PushMessage adds the event for a message, and takes over the message. Its sender gets the room back when the event is polled.
func (q *Queue) PushMessage(e *Event, received *channel.Received) {
	next := q.extend() // filled in place, since events are large and most are messages
	next.Event = *e
	next.received = *received
	next.isRecordEvent = false
	if q.Watch != nil {
		q.Watch(&next.Event)
	}
}

// PushWithData adds an event, and takes over the buffer that holds its data.
func (q *Queue) PushWithData(e *Event, data *pool.Buffer) {
	q.PushMessage(e, &channel.Received{Message: channel.Message{Buffer: data}})
}

// PushRecordEvent adds an event that may be dropped, and takes over the buffer of its data, which may be nil. Once
// [MaxRecordEvents] are waiting, one [RecordsOverflowed] replaces all further record events until it has been polled.
func (q *Queue) PushRecordEvent(e Event, data *pool.Buffer) {
	if q.Watch != nil && data != nil {
		q.watched = e
		q.Watch(&q.watched)
	}
	if !q.overflowed && q.recordEvents < MaxRecordEvents {
		q.recordEvents++
		if !q.pushCompact(&e, data) {
			*q.extend() = entry{Event: e, received: channel.Received{Message: channel.Message{Buffer: data}}, isRecordEvent: true}
		}
		return
	}
	if !q.overflowed {
		q.overflowed = true
		q.Push(Event{Kind: RecordsOverflowed, ClientIndex: store.OwnerServer})
	}
	if data != nil {
		data.Release()
	}
}

// Discard removes the events that a function picks, given each with the envelope of its message. It must pick no record event.
func (q *Queue) Discard(unwanted func(*Event, *channel.Envelope) bool) {
	kept := 0
	for i := range q.entries.count {
		next := q.entries.at(i)
		if unwanted(&next.Event, &next.received.Envelope) {
			if next.received.Inbox != nil {
				next.received.Drop()
			}
			*next = entry{}
			continue
		}
		if kept < i {
			*q.entries.at(kept), *next = *next, entry{}
		}
		kept++
	}
	q.entries.count = kept
}

// Len returns how many events are waiting.
func (q *Queue) Len() int { return q.entries.count + len(q.compact) - q.firstCompact }

// HasAny reports whether an event of any of some kinds is waiting.
func (q *Queue) HasAny(kinds ...Kind) bool {
	for i := range q.Len() {
		if slices.Contains(kinds, q.Peek(i).Kind) {
			return true
		}
	}
	return false
}

// Peek returns the event at an index, counting from the oldest, or nil. A record event must not be changed, and is valid only until the
// queue's next call.
func (q *Queue) Peek(index int) *Event {
	if index < 0 || index >= q.Len() {
		return nil
	}
	if index >= q.entries.count {
		q.compact[q.firstCompact+index-q.entries.count].expand(&q.peeked)
		return &q.peeked.Event
	}
	return &q.entries.at(index).Event
}

// Pop removes the oldest event, which the game has read. Its data stays valid until [Queue.ReleasePolled].
func (q *Queue) Pop() {
	if q.entries.count == 0 {
		q.expandOldest()
	}
	oldest := q.entries.at(0)
	q.entries.dropOldest()
	if oldest.received.Inbox != nil {
		oldest.received.MarkRead()
	}
	if oldest.received.Buffer != nil {
		q.polled = append(q.polled, oldest.received.Buffer)
	}
	if oldest.isRecordEvent {
		q.recordEvents--
	}
	if oldest.Kind == RecordsOverflowed {
		q.overflowed = false
	}
	// The ring keeps the entry, and these pointers would keep a whole connection from being collected.
	oldest.received.Inbox = nil
	oldest.received.Buffer = nil
	oldest.Data = nil
}

// ReleasePolled frees the data of the events that have been polled.
func (q *Queue) ReleasePolled() {
	for _, buffer := range q.polled {
		buffer.Release()
	}
	q.polled = q.polled[:0]
}
