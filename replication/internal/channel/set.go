package channel

import (
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Readiness says whether a message that is addressed to a record can go ahead.
type Readiness int

// The values of [Readiness].
const (
	Ready    Readiness = iota // it can
	Waiting                   // it must wait for the record's state
	Unwanted                  // the peer will never hold the record, so the message is dropped
)

// WhenQueued is what was true of a record when a message to it was queued.
type WhenQueued struct {
	Tick store.Tick // the last tick that had been captured
	Held bool       // the peer was known to hold the record
}

// Peer is what a [Set] needs from its session: somewhere to deliver messages, and what the other end knows of
// records.
type Peer interface {
	// Deliver takes a message that has arrived. An error means that its sender has broken the schema's rules.
	Deliver(p Received) error
	// NoteQueued is called once when a message to a record is queued. Its result is passed to CanSend.
	NoteQueued(record store.ID) WhenQueued
	// CanSend is asked whether that message can leave, and asked again for as long as it answers [Waiting].
	// With [Ready] it also gives the message's [Envelope.Stamp].
	CanSend(c *schema.Channel, e Envelope, posted WhenQueued) (delivery Readiness, stamp uint64)
}

// Set is one end of all the channels of a connection.
type Set struct {
	// Out and In are indexed by channel.
	Out []Outbox
	In  []Inbox

	schema  *schema.Schema
	pool    *pool.Pool
	peer    Peer
	now     time.Duration
	credits credits
	// addressed counts the game's messages that are still here, by the record that they are addressed to.
	addressed map[store.ID]Addressed
	parked    int // how many messages are parked, in all channels
	// dropped is the buffers to release at the next sweep. A worker may drop a message, but may not touch the pool.
	dropped []*pool.Buffer
}

// NewSet returns channels that are empty.
func NewSet(s *schema.Schema, memory *pool.Pool, peer Peer, now time.Duration) *Set {
	set := &Set{
		Out:    make([]Outbox, len(s.Channels)),
		In:     make([]Inbox, len(s.Channels)),
		schema: s,
		pool:   memory,
		peer:   peer,
		now:    now,
	}
	set.credits.set = set
	for i, c := range s.Channels {
		set.Out[i] = Outbox{set: set, Channel: c, progressAt: now}
		set.In[i] = Inbox{set: set, Channel: c}
	}
	return set
}

// Attach adds each channel to a link as a source. Credits go ahead of every channel.
func (s *Set) Attach(l *link.Link) {
	l.Add(&s.credits, schema.MaxPriority+1, 1)
	for i, c := range s.schema.Channels {
		l.Add(&s.Out[i], c.Priority, c.Weight)
	}
}

// Sweep sets the time, and frees the messages that have been sent or have expired. Call it once in each frame, and
// never on a worker.
func (s *Set) Sweep(now time.Duration) {
	s.now = now
	for i := range s.Out {
		s.Out[i].sweep()
		s.In[i].sweep()
	}
	for _, buffer := range s.dropped {
		buffer.Release()
	}
	clear(s.dropped)
	s.dropped = s.dropped[:0]
}

// Unacknowledged returns how many of the game's reliable messages are not known to have arrived.
func (s *Set) Unacknowledged() (count int) {
	for i := range s.schema.Declared() {
		count += s.Out[i].Unacknowledged
	}
	return count
}

// Drained reports whether every reliable message has arrived, the library's own included.
func (s *Set) Drained() bool {
	return !slices.ContainsFunc(s.schema.Channels, func(c *schema.Channel) bool { return s.Out[c.Index].Unacknowledged > 0 })
}

// Carries reports whether frames of a kind are for [Set.Frame].
func Carries(kind link.Kind) bool {
	return kind == link.KindReliable || kind == link.KindUnreliable || kind == link.KindCredit
}

// Frame reads a frame of pieces or credits. An error means that the peer has broken the protocol or the schema's
// rules.
func (s *Set) Frame(kind link.Kind, body []byte) error {
	in := bitio.NewCursor(body)
	if kind == link.KindCredit {
		return s.credits.read(&in)
	}
	index := in.Uvarint()
	if index >= uint64(len(s.In)) {
		return errMalformed
	}
	return s.In[index].receiveFrame(&in, kind == link.KindReliable)
}

// DeliverTo gives the waiting messages straight to the other end, with no link between. It connects a server to its
// local player.
func (s *Set) DeliverTo(other *Set) error { return s.deliverLocally(other, len(s.Out)) }

// DeliverDeclaredTo is [Set.DeliverTo] for the game's own channels alone.
func (s *Set) DeliverDeclaredTo(other *Set) error {
	return s.deliverLocally(other, len(s.schema.Declared()))
}

// deliverLocally moves the waiting messages of the first few channels to another set's inboxes. The buffers are
// shared, not copied.
func (s *Set) deliverLocally(other *Set, channels int) (err error) {
	for i := range channels {
		out := &s.Out[i]
		in := &other.In[i]
		out.credited = in.read
		for range out.waiting.Len() {
			q := *out.waiting.Front()
			out.endWait()
			out.countAddressed(q.Record, Addressed{Queued: -1})
			reliable := out.reliable(&q.Envelope)
			message := Received{Message: q.Message, Inbox: in, cost: int32(q.cost)}
			message.Buffer.Hold()
			out.free(q.Buffer, q.cost, reliable)
			if reliable {
				in.unread += q.cost
			} else {
				in.unreliableCost += q.cost
			}
			if !reliable && in.unreliableCost > in.Channel.QueueBytes+overhead {
				message.Drop()
				continue
			}
			err = errors.Join(err, in.deliver(&message))
		}
	}
	return err
}

// credits is the link source that tells the peer how much of each channel the game has read. It sends running
// totals, so a later frame makes up for a lost one.
type credits struct {
	set *Set
	due uint64 // a bit for each channel whose total the peer has yet to be told
}

// Pending implements [link.Source].
func (c *credits) Pending() bool { return c.due != 0 }

// Write implements [link.Source].
func (c *credits) Write(p *link.Packet) {
	body := p.Body()[:0]
	for index := range bitset.Members(0, c.due) {
		body = append(body, byte(index))
		body = binary.AppendUvarint(body, c.set.In[index].read)
	}
	if len(body) <= p.Room() {
		p.Commit(link.KindCredit, len(body), c.due)
		c.due = 0
	}
}

// Acked implements [link.Source].
func (c *credits) Acked(uint64) {}

// Lost implements [link.Source].
func (c *credits) Lost(channels uint64) { c.due |= channels }

// read takes the peer's credit frame, which frees room in this end's outboxes.
func (c *credits) read(in *bitio.Cursor) error {
	for in.Len() > 0 {
		index := in.Uvarint()
		read := in.Uvarint()
		if in.Failed() || index >= uint64(len(c.set.Out)) || read > c.set.Out[index].charged {
			return errors.New("a credit is malformed, or is for more than was sent")
		}
		if out := &c.set.Out[index]; read > out.credited {
			out.credited = read
			out.progressAt = c.set.now
		}
	}
	return nil
}
