package channel

import (
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
)

const (
	// maxPartials is how many unreliable messages of one channel are reassembled at once.
	maxPartials = 16
	// partialLifetime is how long a partial message waits for its next piece.
	partialLifetime = 3 * time.Second
)

// partial is an unreliable message of which some pieces have arrived.
type partial struct {
	message     Received
	number      uint64
	missing     int
	lastPieceAt time.Duration
	seen        [(maxPieces + 63) / 64]uint64
}

// receiveUnreliable stores a piece of the unreliable message with a number, and delivers the message if it is
// complete.
func (in *Inbox) receiveUnreliable(number uint64, p *piece, data []byte) error {
	at := slices.IndexFunc(in.partials, func(other partial) bool { return other.number == number })
	if at < 0 {
		if !in.makeRoom(p) {
			if p.index == 0 { // count the message once
				in.Counts.Dropped++
			}
			return nil
		}
		var message Received
		in.begin(&message, p)
		in.unreliableCost += int(message.cost)
		if p.count() == 1 {
			copy(message.Buffer.Data, data)
			return in.deliverUnreliable(number, p.after, &message)
		}
		at = len(in.partials)
		in.partials = append(in.partials, partial{message: message, number: number, missing: p.count()})
	}

	assembly := &in.partials[at]
	seen := bitset.Set(assembly.seen[:])
	if len(assembly.message.Buffer.Data) != int(p.size) || seen.Has(int(p.index)) {
		return errMalformed // unreliable pieces are sent once, and the layer below removes duplicates
	}
	seen.Add(int(p.index))
	copy(p.dataIn(assembly.message.Buffer.Data), data)
	assembly.missing--
	assembly.lastPieceAt = in.set.now
	if assembly.missing > 0 {
		return nil
	}
	message := assembly.message
	in.partials = slices.Delete(in.partials, at, at+1)
	return in.deliverUnreliable(number, p.after, &message)
}

// makeRoom drops the oldest partial messages until the message of a new piece fits, and reports whether it does.
func (in *Inbox) makeRoom(p *piece) bool {
	fits := func() bool { return in.unreliableCost+in.costOf(p) <= in.Channel.QueueBytes+overhead }
	for len(in.partials) > 0 {
		tooMany := len(in.partials) == maxPartials && p.count() > 1
		if fits() && !tooMany {
			break
		}
		in.dropOldestPartial()
	}
	return fits()
}

func (in *Inbox) dropOldestPartial() {
	invariant.Reach(invariant.PartialDropped)
	in.partials[0].message.Drop()
	in.partials = slices.Delete(in.partials, 0, 1)
}

// sweep drops the partial messages that have waited too long for a piece.
func (in *Inbox) sweep() {
	for len(in.partials) > 0 && in.set.now-in.partials[0].lastPieceAt > partialLifetime {
		in.dropOldestPartial()
	}
}

// deliverUnreliable delivers a complete unreliable message, if the channel's mode allows.
//
// An update belongs between two ordered messages. Suppose that the sender sent A, an update, and then B. If the
// update arrives before A, it is kept until A has been delivered. If it arrives after B, it is dropped.
func (in *Inbox) deliverUnreliable(number, after uint64, p *Received) error {
	key := &in.keys[p.Key]
	switch {
	case !p.Update && !in.Channel.Mode.Sequenced():
		return in.deliver(p)
	case !p.Update || after == key.ordered:
		return in.deliverNewest(key, number, p)
	case after < key.ordered: // a later ordered message has been delivered
		p.Drop()
	case key.earlyUpdate.Buffer != nil && number < key.earlyUpdateNumber: // a newer update is already waiting
		p.Drop()
	default:
		if key.earlyUpdate.Buffer != nil {
			key.earlyUpdate.Drop()
		}
		invariant.Reach(invariant.UpdateEarly)
		key.earlyUpdate = *p
		key.earlyUpdateAfter = after
		key.earlyUpdateNumber = number
	}
	return nil
}

// deliverEarlyUpdate delivers the update that was waiting for the ordered message just delivered, if any was.
func (in *Inbox) deliverEarlyUpdate(key *receivingKey) error {
	if key.earlyUpdate.Buffer == nil || key.earlyUpdateAfter > key.ordered {
		return nil
	}
	update := key.earlyUpdate
	key.earlyUpdate = Received{}
	return in.deliverUnreliable(key.earlyUpdateNumber, key.earlyUpdateAfter, &update)
}
