package channel

import (
	"encoding/binary"

	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/ring"
)

// countBits is how many low bits of a frame's tag count its reliable pieces. The bits above are the first piece's
// number. A frame whose loss needs no resend has the tag 0.
const countBits = 11

// A channel that is eager, or that echoes, repeats at most so much.
const (
	// Some channels repeat their last pieces without waiting to learn of a loss, which saves a round trip. See
	// [schema.Channel.Eager] and [schema.Channel.Echoes]. These limit what is repeated.
	maxRepeatPieces = 3
	maxRepeatBytes  = 256
)

// transmitter is the part of an outbox that writes packets and handles acks and losses.
type transmitter struct {
	nextIndex int32  // the index of the next piece of the first waiting message
	after     uint64 // that message's piece.after, which is fixed when its first piece is sent

	flight         ring.Ring[sentPiece] // reliable pieces by number, from the oldest that is unacknowledged
	resend         ring.Ring[uint64]    // the numbers of lost pieces
	nextUnreliable uint64               // the number of the next unreliable piece
	sentUnreliable ring.Ring[queued]    // messages whose buffers the next sweep releases

	flightTailAtSweep uint64
	echo              bool // the last frame sent new pieces, and this one is to repeat them
}

// sentPiece is a reliable piece that is kept in case it must be sent again.
type sentPiece struct {
	piece
	buffer *pool.Buffer // the whole message; it is released when the last piece leaves the flight
	cost   int32
	acked  bool
}

// frame is a frame being built: a run of pieces, numbered from first up to just below next.
type frame struct {
	body        []byte
	room        int
	first, next uint64
	reliable    bool
}

func (o *Outbox) beginFrame(p *link.Packet, first uint64, reliable bool) frame {
	body := p.Body()[:0]
	body = append(body, byte(o.Channel.Index))
	body = binary.AppendUvarint(body, first)
	return frame{body: body, room: p.Room(), first: first, next: first, reliable: reliable}
}

// add appends a piece to a frame, if it fits.
func (o *Outbox) add(f *frame, p *piece, message *pool.Buffer) (fits bool) {
	if len(f.body)+p.length() > f.room {
		return false
	}
	messageNumber := f.next - uint64(p.index)
	longer := p.append(f.body, message.Data, defaultAfter(o.Channel.Mode, f.reliable, messageNumber))
	if len(longer) > f.room {
		return false
	}
	f.body = longer
	f.next++
	return true
}

// addSent appends the frame's next piece from those in flight, if it fits.
func (o *Outbox) addSent(f *frame) (fits bool) {
	sent := o.flight.At(f.next)
	return o.add(f, &sent.piece, sent.buffer)
}

// commit adds the frame to a packet, unless the frame is empty.
func (f *frame) commit(p *link.Packet) (wrote bool) {
	count := f.next - f.first
	switch {
	case count == 0:
		return false
	case f.reliable:
		p.Commit(link.KindReliable, len(f.body), f.first<<countBits|count)
	default:
		p.Commit(link.KindUnreliable, len(f.body), 0)
	}
	return true
}

// next returns the waiting message whose turn it is, unless too many pieces are in flight.
func (o *Outbox) next() *queued {
	if q := o.waiting.Front(); q != nil && (o.flight.Len() < sendWindow || !o.reliable(&q.Envelope)) {
		return q
	}
	return nil
}

// Pending implements [link.Source].
func (o *Outbox) Pending() bool {
	return o.held > 0 && (o.resend.Len() > 0 || o.echo || o.next() != nil)
}

// Write implements [link.Source]. Lost pieces go first, then any repeats, and then new pieces.
func (o *Outbox) Write(p *link.Packet) {
	for o.resend.Len() > 0 {
		f := o.beginFrame(p, *o.resend.Front(), true)
		for o.resend.Len() > 0 && *o.resend.Front() == f.next && o.addSent(&f) {
			o.resend.Drop(1)
		}
		if !f.commit(p) {
			return
		}
	}
	if o.echo || (o.Channel.Eager && o.next() != nil) {
		o.repeat(p)
	}
	for o.next() != nil && o.writeNew(p) {
		continue
	}
}

// repeat writes the last few unacknowledged pieces again, as far as they leave room for the next new message. The
// frame has no tag, so only the loss of the originals causes a resend.
func (o *Outbox) repeat(p *link.Packet) {
	count := min(o.flight.Len(), maxRepeatPieces)
	f := o.beginFrame(p, o.flight.Tail()-uint64(count), true)
	o.echo = false
	if o.next() != nil {
		const headerBytes = 64 // of the new message's frame and piece
		f.room -= len(o.next().Buffer.Data) + headerBytes
	}
	f.room = min(maxRepeatBytes, f.room)
	for f.next < o.flight.Tail() && o.addSent(&f) {
		continue
	}
	if f.next > f.first {
		p.Commit(link.KindReliable, len(f.body), 0)
	}
}

// writeNew writes one frame of pieces that have not been sent before. A frame's pieces are all reliable or all
// unreliable.
func (o *Outbox) writeNew(p *link.Packet) (wrote bool) {
	reliable := o.reliable(&o.next().Envelope)
	first := o.nextUnreliable
	if reliable {
		first = o.flight.Tail()
	}
	f := o.beginFrame(p, first, reliable)
	for q := o.next(); q != nil && o.reliable(&q.Envelope) == reliable; q = o.next() {
		key := &o.keys[q.Key]
		if o.nextIndex == 0 {
			o.after = key.after
		}
		next := piece{Envelope: q.Envelope, after: o.after, index: o.nextIndex, size: int32(len(q.Buffer.Data))}
		if !o.add(&f, &next, q.Buffer) {
			break
		}
		if next.index == 0 && reliable && o.Channel.Mode.Ordered() {
			key.after = f.next
		}
		o.advance(q, &next, reliable)
	}
	return f.commit(p)
}

// advance notes that a piece of the first waiting message has been written.
func (o *Outbox) advance(q *queued, p *piece, reliable bool) {
	if reliable {
		o.flight.Push(sentPiece{piece: *p, buffer: q.Buffer, cost: int32(q.cost)})
	} else {
		o.nextUnreliable++
	}
	o.nextIndex++
	if !p.last() {
		return
	}
	o.countAddressed(q.Record, Addressed{Queued: -1})
	if reliable {
		o.countAddressed(q.Record, Addressed{InFlight: 1})
	} else {
		o.sentUnreliable.Push(*q)
	}
	o.endWait()
	o.nextIndex = 0
}

// Acked implements [link.Source].
func (o *Outbox) Acked(tag uint64) {
	if tag != 0 && o.credited >= o.ackedCost {
		o.progressAt = o.set.now
	}
	first, count := piecesOf(tag)
	for i := range count {
		o.flight.At(first + i).acked = true
	}
	for oldest := o.flight.Front(); oldest != nil && oldest.acked; oldest = o.flight.Front() {
		if oldest.last() {
			o.ackedCost += uint64(oldest.cost)
			o.countAddressed(oldest.Record, Addressed{InFlight: -1})
			o.free(oldest.buffer, int(oldest.cost), true)
		}
		o.flight.Drop(1)
	}
}

// Lost implements [link.Source].
func (o *Outbox) Lost(tag uint64) {
	first, count := piecesOf(tag)
	for i := range count {
		o.resend.Push(first + i)
	}
}

// piecesOf returns the run of reliable pieces that a frame's tag names.
func piecesOf(tag uint64) (first, count uint64) { return tag >> countBits, tag % (1 << countBits) }
