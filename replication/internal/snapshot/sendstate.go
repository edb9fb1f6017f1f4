package snapshot

import (
	"math"
	"math/bits"
)

// sendState records when one group of one record was sent to one client, so that the sender can choose a baseline that the
// client has.
//
// Each send sets a bit in sent, and a lost packet clears that bit. Acks do not update send states, because that would cost
// a write for every record in the packet. Instead, once every packet up to tick T is acknowledged or lost, the bits still
// set up to T were delivered.
//
// For example, a group is sent at ticks 10, 11 and 12, so sent is 0b111. Tick 11's packet is lost, which leaves 0b101. If
// only tick 12's packet is still in flight, the baseline is tick 10.
//
// Ticks are stored as their low 32 bits.
type sendState struct {
	sent     uint64 // bit n is a send n ticks before lastSent
	slot     int32
	lastSent uint32
	// baseline is the newest send that is known to have arrived. Until one has since the restart, it is only the tick after which
	// the client is told of the group's motion: see [writeMotion].
	baseline uint32
	// waitingSince is the tick at which the pending update was first ranked, or 0.
	waitingSince uint16
	// sendsSinceBaseline is an upper bound. The client keeps only so many states, so later sends may push out the baseline.
	sendsSinceBaseline uint8
	sendFlags
}

// sendFlags is what a client may have of one group of one record, and what it is known to have.
type sendFlags uint8

const (
	inScope        sendFlags = 1 << iota // the record is in the client's scope
	visible                              // and the client may have this group's fields
	clientWrites                         // the client owns the record, and writes the group
	clientPredicts                       // the client predicts the record
	acked                                // a send since the restart is known to have arrived
	// baselineInFlight is for a round trip of over 64 ticks. The first send would be shifted out of sent before its ack
	// came, so baseline remembers that send instead.
	baselineInFlight
	// clientMayHold means that the client may have something in the slot, if only a frozen copy. A removal looks for this
	// flag in the type's first group.
	clientMayHold
	// recordDestroyed means that a removal is for the record's destruction, and not for its leaving scope.
	recordDestroyed
	// returned means that the record has come back into scope, and the client may have missed its removal. It lasts until the first
	// delta. It has the bit of recordDestroyed, which only a record that is out of scope needs.
	returned = recordDestroyed
)

// is reports whether any of some flags is set.
func (s sendFlags) is(flag sendFlags) bool { return s&flag != 0 }

// ackHorizon divides the ticks whose frames may be in flight from the older ticks, whose frames are all acknowledged or lost.
type ackHorizon struct {
	now           uint32
	ticksInFlight uint32 // counting back from now, and including it
}

// restart drops the baseline and forgets every send, so that the group is next sent whole.
func (t *sendState) restart(now uint32) {
	t.sent = 0
	t.baseline = now - 1
	t.sendFlags &^= acked | baselineInFlight
}

// advanceBaseline moves the baseline on to the newest send that has arrived. In the result, bit n is set if a send arrived
// from n ticks before the baseline. The result is 0 if none of the sends in sent is known to have arrived.
func (t *sendState) advanceBaseline(h ackHorizon) (acknowledged uint64) {
	ticksSinceSend := h.now - t.lastSent
	bitsInFlight := h.ticksInFlight - min(h.ticksInFlight, ticksSinceSend)
	acknowledged = t.sent >> bitsInFlight
	if acknowledged != 0 {
		lostOrSkipped := uint32(bits.TrailingZeros64(acknowledged))
		t.baseline = t.lastSent - bitsInFlight - lostOrSkipped
		t.sendsSinceBaseline = uint8(bitsInFlight + lostOrSkipped)
		t.sendFlags |= acked
		acknowledged >>= lostOrSkipped & 63 // the mask saves the compiler's check for a long shift
	}
	return acknowledged
}

// isAcked reports whether any send since the restart is known to have arrived.
func (t *sendState) isAcked(h ackHorizon) bool {
	t.advanceBaseline(h)
	if t.is(baselineInFlight) && h.now-t.baseline >= h.ticksInFlight {
		t.sendFlags |= acked
	}
	return t.is(acked)
}

// noteSend records a send at a tick.
func (t *sendState) noteSend(now uint32) {
	elapsed := now - t.lastSent
	usedBits := uint32(bits.Len64(t.sent))
	if !t.is(acked|baselineInFlight) && usedBits != 0 && usedBits+elapsed > 64 { // the oldest send is about to be shifted out
		t.baseline = t.lastSent - usedBits + 1
		t.sendsSinceBaseline = math.MaxUint8
		t.sendFlags |= baselineInFlight
	}
	t.sent = t.sent<<elapsed | 1
	t.lastSent = now
	t.sendsSinceBaseline = min(t.sendsSinceBaseline, math.MaxUint8-1) + 1
	t.waitingSince = 0
}

// noteLoss forgets any send at a tick. It reports whether that was the newest send, so that the group must be sent again.
func (t *sendState) noteLoss(tick uint32) (wasNewest bool) {
	if t.baseline == tick && !t.is(acked) {
		t.sendFlags &^= baselineInFlight
	}
	bit := t.sent & (1 << (t.lastSent - tick))
	t.sent &^= bit
	return bit == 1
}
