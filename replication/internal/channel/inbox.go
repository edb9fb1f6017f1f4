package channel

import (
	"errors"
	"fmt"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/ring"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// Inbox is the receiving half of one channel. This file handles reliable messages, and unreliable.go the rest.
type Inbox struct {
	set     *Set
	Channel *schema.Channel
	Counts  Counts

	// arrivals has an entry for each reliable piece number, from the oldest that is not finished.
	arrivals ring.Ring[arrival]
	partials []partial      // unreliable messages that are being reassembled, oldest first
	keys     []receivingKey // nil until something arrives

	// These are sums of the costs of messages.
	unread         int    // reliable messages that have begun to arrive, and that the game has not read
	unreliableCost int    // the same for unreliable messages
	read           uint64 // every reliable message that the game has read, which is the credit that the peer is sent
}

// arrival is the entry for one reliable piece number. A message is assembled in the entry of its first piece.
type arrival struct {
	// These are set only for a message's first piece.
	message   Received
	after     uint64 // see piece.after
	successor uint64 // one more than the number of the complete message that is waiting for this one, or 0
	missing   int32  // how many of the message's pieces have yet to arrive

	seen bool // this piece has arrived
	// finished is whether the entry may be dropped. A first piece is finished once its message has been delivered,
	// and any other piece as soon as it arrives.
	finished bool
}

// receivingKey is the receiver's place in the order of one key.
type receivingKey struct {
	ordered uint64 // one more than the number of the last ordered message that was delivered
	newest  uint64 // the same for sequenced messages and updates

	// earlyUpdate is an update that has overtaken the ordered message that it follows. Only the newest is kept.
	earlyUpdate                         Received
	earlyUpdateAfter, earlyUpdateNumber uint64
}

// Received is a message that has arrived. Whoever takes it must call [Received.MarkRead] once and release its
// buffer. [Received.Finish] and [Received.Drop] each do both.
type Received struct {
	Message
	Inbox *Inbox
	cost  int32
}

// MarkRead frees the message's room in the queue. For a reliable message, the sender is then sent credit for it.
func (p *Received) MarkRead() {
	in := p.Inbox
	if !in.Channel.Mode.Reliable() || p.Update {
		in.unreliableCost -= int(p.cost)
		return
	}
	in.unread -= int(p.cost)
	in.read += uint64(p.cost)
	in.set.credits.due |= 1 << in.Channel.Index
}

// Drop disposes of a message that is not to be delivered.
func (p *Received) Drop() {
	p.Inbox.Counts.Dropped++
	p.Finish()
}

// Finish disposes of a message that has been dealt with.
func (p *Received) Finish() {
	p.MarkRead()
	p.Buffer.Release()
}

// receiveFrame reads a frame of pieces with consecutive numbers, and delivers the messages that become ready.
func (in *Inbox) receiveFrame(frame *bitio.Cursor, reliable bool) error {
	mode := in.Channel.Mode
	number := frame.Uvarint()
	kindAllowed := reliable == mode.Reliable() || mode == schema.OrderedWithUpdates
	if number >= 1<<52 || !kindAllowed {
		return errMalformed
	}
	if in.keys == nil {
		in.keys = make([]receivingKey, in.Channel.Keys)
	}
	for ; frame.Len() > 0; number++ {
		var p piece
		data, err := p.read(frame, in.set.schema, in.Channel)
		first := number - uint64(p.index)
		switch {
		case err != nil:
		case first > number: // the subtraction wrapped
			err = errMalformed
		case reliable:
			p.after ^= defaultAfter(mode, true, first)
			err = in.receiveReliable(number, &p, data)
		default:
			p.Update = mode.Reliable()
			err = in.receiveUnreliable(first, &p, data)
		}
		if err != nil {
			return fmt.Errorf("on the channel %s, %w", in.Channel.Name, err)
		}
	}
	return nil
}

// costOf returns the cost of the whole message that a piece belongs to.
func (in *Inbox) costOf(p *piece) int { return p.memorySize(in.set.schema, int(p.size)) + overhead }

// begin gives a message a piece's envelope, and a buffer that is yet to be filled. It works in place, since copying a struct
// that has just been written field by field stalls the processor.
func (in *Inbox) begin(message *Received, p *piece) {
	message.Buffer = in.set.pool.Get(int(p.size))
	message.Inbox = in
	message.cost = int32(in.costOf(p))
	message.Envelope = p.Envelope
}

// receiveReliable stores the reliable piece with a number. If that completes a message, the message is delivered,
// unless it must wait for an earlier one.
func (in *Inbox) receiveReliable(number uint64, p *piece, data []byte) error {
	arrivals := &in.arrivals
	first := number - uint64(p.index)
	if number >= arrivals.Head()+receiveWindow {
		return errors.New("a piece is too far ahead")
	}
	for arrivals.Tail() <= number {
		*arrivals.Extend() = arrival{}
	}
	if number < arrivals.Head() || arrivals.At(number).seen {
		return nil // a duplicate
	}

	entry := arrivals.At(first)
	switch {
	case first < arrivals.Head() || entry.finished || p.after > first:
		return errMalformed
	case entry.message.Buffer == nil:
		in.unread += in.costOf(p)
		if in.unread > in.Channel.QueueBytes+overhead+Reserve {
			return errors.New("more was sent than the queue allows")
		}
		in.begin(&entry.message, p)
		entry.after = p.after
		entry.missing = int32(p.count())
	case len(entry.message.Buffer.Data) != int(p.size):
		return errMalformed
	}
	this := arrivals.At(number)
	if this != entry && this.message.Buffer != nil {
		return errMalformed // it is also the start of another message
	}
	copy(p.dataIn(entry.message.Buffer.Data), data)
	this.seen = true
	this.finished = number != first
	entry.missing--
	if entry.missing > 0 {
		return nil
	}

	if entry.after > arrivals.Head() {
		predecessor := arrivals.At(entry.after - 1)
		if !predecessor.finished {
			predecessor.successor = first + 1
			return nil
		}
	}
	return in.deliverInOrder(first)
}

// deliverInOrder delivers a complete message that has nothing to wait for, and then the chain of messages that were
// waiting for it. For example, if messages 1 and 2 arrived while 0 was lost, the resend of 0 delivers 0, 1 and 2.
func (in *Inbox) deliverInOrder(number uint64) (err error) {
	for next := number + 1; next != 0 && err == nil; {
		entry := in.arrivals.At(next - 1)
		entry.finished = true
		key := &in.keys[entry.message.Key]
		if in.Channel.Mode.Sequenced() {
			err = in.deliverNewest(key, next-1, &entry.message)
		} else {
			key.ordered = next
			err = in.deliver(&entry.message)
			if updateErr := in.deliverEarlyUpdate(key); updateErr != nil {
				err = errors.Join(err, updateErr)
			}
		}
		next = entry.successor
	}
	for oldest := in.arrivals.Front(); oldest != nil && oldest.finished; oldest = in.arrivals.Front() {
		in.arrivals.Drop(1)
	}
	return err
}

// deliverNewest delivers a sequenced message or an update, or drops it if a later one under its key has been
// delivered.
func (in *Inbox) deliverNewest(key *receivingKey, number uint64, p *Received) error {
	if number < key.newest {
		p.Drop()
		return nil
	}
	key.newest = number + 1
	return in.deliver(p)
}

func (in *Inbox) deliver(p *Received) error {
	in.Counts.Messages++
	in.Counts.Bytes += uint64(len(p.Buffer.Data))
	return in.set.peer.Deliver(*p)
}
