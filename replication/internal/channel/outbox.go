package channel

import (
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/ring"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// How long an unreliable message may wait for the budget before it is dropped. A sequenced message or an update is
// dropped sooner, since it only delays the newer one that replaces it.
const (
	unreliableLifetime = time.Second
	sequencedLifetime  = 200 * time.Millisecond
)

// Outbox is the sending half of one channel. A message goes through these stages:
//
//   - parked, if it is addressed to a record that the peer has not yet been sent;
//   - waiting for room in a packet;
//   - in flight, piece by piece, until it is acknowledged. Only reliable messages have this stage.
//
// transmit.go has the part that writes packets and handles acks.
type Outbox struct {
	// The first fields are kept together, because they are all that a frame reads of an idle outbox.

	// held is the cost of the messages that are still in memory here. unreliableCost is the unreliable part of that.
	held, unreliableCost int
	// charged is the total cost of all the reliable messages ever queued. credited is how much of that the peer's game
	// has read.
	charged, credited uint64
	// progressAt is when the peer last made progress: it had nothing to read, it read something, or it acknowledged a
	// piece while it had read all that had arrived.
	progressAt time.Duration
	set        *Set

	Channel *schema.Channel
	Counts  Counts

	parked  ring.Ring[queued]
	waiting ring.Ring[queued]
	unsent  int          // the cost of the waiting messages
	keys    []sendingKey // nil until something is sent
	transmitter

	// Unacknowledged is how many reliable messages are not known to have arrived.
	Unacknowledged int
	ackedCost      uint64 // the total cost of the reliable messages that have been acknowledged
}

// Counts are one direction's totals. Bytes are those of the messages alone.
type Counts struct {
	Messages, Bytes, Dropped uint64
}

// queued is a message that is parked or waiting.
type queued struct {
	Message
	cost   int
	at     time.Duration // when it was queued
	posted WhenQueued
}

// sendingKey is the sender's place in the order of one key.
type sendingKey struct {
	after  uint64 // the value of piece.after for the key's next message
	newest uint64 // one more than the position in Outbox.waiting of the key's last message
	parked bool   // one of the key's messages is parked, so those after it must be parked too
}

func (o *Outbox) reliable(e *Envelope) bool { return o.Channel.Mode.Reliable() && !e.Update }

// Queued returns the cost of the messages that take up the queue: reliable ones that the peer's game has not read,
// and any that are still in memory here.
func (o *Outbox) Queued() int { return max(int(o.charged-o.credited)+o.unreliableCost, o.held) }

// Room returns how many bytes the queue can take. It is negative if it cannot take even an empty message.
func (o *Outbox) Room() int { return o.Channel.QueueBytes - o.Queued() }

// Fits reports whether the queue has room for a message.
func (o *Outbox) Fits(m *Message) bool {
	return m.memorySize(o.set.schema, len(m.Buffer.Data)) <= o.Room()
}

// Stalled returns how long the peer has made no progress with the reliable messages.
func (o *Outbox) Stalled() time.Duration { return o.set.now - o.progressAt }

// Unsent returns the cost of the messages that are waiting for room in a packet.
func (o *Outbox) Unsent() int { return o.unsent }

// endWait takes the first message out of the waiting queue.
func (o *Outbox) endWait() {
	o.unsent -= o.waiting.Front().cost
	o.waiting.Drop(1)
}

// Send queues a message, and takes its own hold on the buffer. The caller must have checked that it [Outbox.Fits].
func (o *Outbox) Send(m *Message) {
	if o.keys == nil {
		o.keys = make([]sendingKey, o.Channel.Keys)
	}
	cost := m.memorySize(o.set.schema, len(m.Buffer.Data)) + overhead
	q := queued{Message: *m, cost: cost, at: o.set.now}
	q.Buffer.Hold()
	if m.Record != 0 {
		q.posted = o.set.peer.NoteQueued(m.Record)
	}
	o.Counts.Messages++
	o.Counts.Bytes += uint64(len(m.Buffer.Data))
	o.held += q.cost
	if o.reliable(&m.Envelope) {
		o.charged += uint64(q.cost)
		o.Unacknowledged++
	} else {
		o.unreliableCost += q.cost
	}
	o.route(&q)
}

// SendFirst is [Outbox.Send] for messages that go ahead of those already queued, of which nothing may have been sent. It leaves out
// any that do not fit.
func (o *Outbox) SendFirst(messages []Message) {
	var later []queued
	for ; o.waiting.Len() > 0; o.endWait() {
		later = append(later, *o.waiting.Front())
		o.countAddressed(o.waiting.Front().Record, Addressed{Queued: -1})
	}
	for ; o.parked.Len() > 0; o.parked.Drop(1) {
		later = append(later, *o.parked.Front())
		o.countAddressed(o.parked.Front().Record, Addressed{Parked: -1})
		o.set.parked--
	}
	clear(o.keys)
	for i := 0; i < len(messages) && o.Fits(&messages[i]); i++ {
		o.Send(&messages[i])
	}
	for i := range later {
		o.route(&later[i])
	}
}

// EachUnsent passes a function the envelope of each message that is parked or waiting. It may change the Request.
func (o *Outbox) EachUnsent(visit func(*Envelope)) {
	for _, queue := range [...]*ring.Ring[queued]{&o.waiting, &o.parked} {
		for position := queue.Head(); position < queue.Tail(); position++ {
			visit(&queue.At(position).Envelope)
		}
	}
}

// route parks a message, drops it or adds it to the waiting queue. If the channel keeps an order, a message that
// follows a parked one under the same key is parked too.
func (o *Outbox) route(q *queued) {
	key := &o.keys[q.Key]
	mode := o.Channel.Mode
	delivery := Ready
	if key.parked {
		delivery = Waiting
	} else if q.Record != 0 {
		delivery, q.Stamp = o.set.peer.CanSend(o.Channel, q.Envelope, q.posted)
	}

	switch delivery {
	case Unwanted:
		o.drop(q)
	case Waiting:
		key.parked = mode.Ordered() || mode.Sequenced()
		o.parked.Push(*q)
		o.set.parked++
		o.countAddressed(q.Record, Addressed{Parked: 1})
	default:
		o.enqueue(q, key)
	}
}

// enqueue adds a message to the waiting queue. On a reliable_sequenced channel, it takes the place of the key's
// previous message instead, if no piece of that has been sent.
func (o *Outbox) enqueue(q *queued, key *sendingKey) {
	o.countAddressed(q.Record, Addressed{Queued: 1})
	o.unsent += q.cost
	firstUnsent := o.waiting.Head()
	if o.nextIndex > 0 {
		firstUnsent++
	}
	if o.Channel.Mode != schema.ReliableSequenced || key.newest <= firstUnsent {
		key.newest = o.waiting.Push(*q) + 1
		return
	}
	invariant.Reach(invariant.MessageSuperseded)
	superseded := o.waiting.At(key.newest - 1)
	o.countAddressed(superseded.Record, Addressed{Queued: -1})
	o.unsent -= superseded.cost
	o.drop(superseded)
	*superseded = *q
}

// unpark routes each parked message again, in order.
func (o *Outbox) unpark() {
	for position := o.parked.Head(); position < o.parked.Tail(); position++ {
		o.keys[o.parked.At(position).Key].parked = false
	}
	for range o.parked.Len() {
		q := *o.parked.Front()
		o.parked.Drop(1)
		o.set.parked--
		o.countAddressed(q.Record, Addressed{Parked: -1})
		if o.stale(&q) {
			o.drop(&q)
		} else {
			o.route(&q)
		}
	}
}

// drop forgets a message of which nothing has been sent. Its buffer is released at the next sweep.
func (o *Outbox) drop(q *queued) {
	o.Counts.Dropped++
	if o.reliable(&q.Envelope) {
		o.charged -= uint64(q.cost)
	}
	o.set.dropped = append(o.set.dropped, q.Buffer)
	o.refund(q.cost, o.reliable(&q.Envelope))
}

// free releases the buffer of a message that has been sent, or acknowledged if it is reliable.
func (o *Outbox) free(buffer *pool.Buffer, cost int, reliable bool) {
	buffer.Release()
	o.refund(cost, reliable)
}

// refund takes a message that is no longer in memory here out of the totals.
func (o *Outbox) refund(cost int, reliable bool) {
	o.held -= cost
	if reliable {
		o.Unacknowledged--
	} else {
		o.unreliableCost -= cost
	}
}

// sweep does the upkeep that uses the buffer pool. A worker that writes packets may not touch the pool, so it
// leaves that work for here.
func (o *Outbox) sweep() {
	if o.held > 0 {
		o.sweepMessages()
	}
	if o.credited == o.charged {
		o.progressAt = o.set.now
	}
}

// sweepMessages frees the unreliable messages that have been sent, and drops those that have waited too long.
func (o *Outbox) sweepMessages() {
	hasNewPieces := o.flight.Len() > 0 && o.flight.Tail() > o.flightTailAtSweep
	o.echo = o.Channel.Echoes && hasNewPieces
	o.flightTailAtSweep = o.flight.Tail()
	for q := o.sentUnreliable.Front(); q != nil; q = o.sentUnreliable.Front() {
		o.free(q.Buffer, q.cost, false)
		o.sentUnreliable.Drop(1)
	}
	for q := o.waiting.Front(); q != nil && o.nextIndex == 0 && o.stale(q); q = o.waiting.Front() {
		o.countAddressed(q.Record, Addressed{Queued: -1})
		o.drop(q)
		o.endWait()
	}
}

// stale reports whether a message is unreliable, and has waited too long to be worth sending.
func (o *Outbox) stale(q *queued) bool {
	lifetime := unreliableLifetime
	if o.Channel.Mode != schema.Unreliable {
		lifetime = sequencedLifetime
	}
	return !o.reliable(&q.Envelope) && o.set.now-q.at > lifetime
}
