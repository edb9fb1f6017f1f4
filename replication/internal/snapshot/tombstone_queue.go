package snapshot

import (
	"encoding/binary"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/fragment"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// This file sends the ordered tombstones that tombstone_sender.go has made, each when its turn comes, and takes the client's receipts.

// queueTombstone makes an ordered tombstone, with a copy of a state frame.
func (s *Sender) queueTombstone(end removal, state []byte, hasLastState bool) {
	all := &s.tombstones
	var buffer []byte
	if last := len(all.spareBuffers) - 1; last >= 0 {
		buffer = all.spareBuffers[last]
		all.spareBuffers = all.spareBuffers[:last]
	}
	key := s.slotKey(end.id)
	slot := all.slots[key]
	t := unsentTombstone{removal: end, hasLastState: hasLastState, turn: slot.made, state: append(buffer, state...)}
	slot.made++
	slot.endsAt = end.tick
	all.slots[key] = slot
	all.unsent = append(all.unsent, t)
	if _, found := all.oldestUnsent[end.id]; !found {
		all.oldestUnsent[end.id] = t
	}
	delete(all.addressed, key)
}

// awaitsTombstone reports whether the client may not have applied the tombstone of an earlier record in a slot.
func (s *Sender) awaitsTombstone(v *typeState, slot int32) bool {
	return len(s.tombstones.slots) > 0 && s.tombstones.slots[v.slotKey(slot)].made > 0
}

func (s *Sender) lastSentIsApplied(slot slotTombstones) bool {
	if slot.lastSent == 0 {
		return true
	}
	_, awaitingReceipt := s.tombstones.awaitingReceipt[slot.lastSent-1]
	return !awaitingReceipt && s.fragments.Delivered(slot.lastSent-1)
}

// tombstoneAction is what can be done with an unsent tombstone now.
type tombstoneAction int

const (
	keepTombstone tombstoneAction = iota
	sendTombstone
	dropTombstone // its level is over, and the change of level must not wait for it
)

func (s *Sender) actionFor(t *unsentTombstone) tombstoneAction {
	all := &s.tombstones
	slot := all.slots[s.slotKey(t.id)]
	if slot.sent != t.turn {
		return keepTombstone
	}
	chainIsFull := all.chained >= maxChained || all.chainedBytes >= maxChainedBytes
	needsReceipt := chainIsFull && !s.lastSentIsApplied(slot)
	messages := s.messages.Addressed(t.id)
	needsMessages := messages.Queued > 0 || (messages.Parked > 0 && s.messages.HasParked(t.id, t.tick, channel.AnyMessage))
	switch {
	case !needsReceipt && !needsMessages && s.fragments.HasRoom():
		return sendTombstone
	case s.endsWithLevel(t) && (needsReceipt || s.levelEnd.paused):
		return dropTombstone
	}
	return keepTombstone
}

// tombstonesMustWait is a quick test of whether [Sender.actionFor] would keep every tombstone.
func (s *Sender) tombstonesMustWait() bool {
	return !s.fragments.HasRoom() && s.levelEnd.nextLevel == 0
}

// sendTombstones passes on, as fragments, the ordered tombstones that need wait no longer.
func (s *Sender) sendTombstones() {
	all := &s.tombstones
	if s.tombstonesMustWait() {
		return
	}
	kept := all.unsent[:0]
	for i := range all.unsent {
		t := &all.unsent[i]
		action := s.actionFor(t)
		if action == keepTombstone {
			kept = append(kept, *t)
			continue
		}
		key := s.slotKey(t.id)
		slot := all.slots[key]
		if action == sendTombstone {
			slot.lastSent = s.pushTombstone(t, slot) + 1
		}
		invariant.ReachIf(action == dropTombstone, invariant.TombstoneDropped)
		slot.sent++
		all.slots[key] = slot
		delete(all.oldestUnsent, t.id)
		if len(all.spareBuffers) < maxSpareBuffers {
			all.spareBuffers = append(all.spareBuffers, t.state[:0])
		}
	}
	if len(kept) == len(all.unsent) {
		return
	}
	clear(all.unsent[len(kept):])
	all.unsent = kept
	for _, t := range slices.Backward(kept) {
		all.oldestUnsent[t.id] = t
	}
}

// pushTombstone encodes an ordered tombstone, and returns its fragment number. [Mirror.receiveTombstone] reads it.
func (s *Sender) pushTombstone(t *unsentTombstone, slot slotTombstones) uint64 {
	all := &s.tombstones
	var previous, destroyed uint64
	if !s.lastSentIsApplied(slot) {
		previous = slot.lastSent
	}
	if t.destroyed {
		destroyed = 1
	}
	s.scratch.marks = s.messages.AppendMarks(s.scratch.marks[:0], t.id)
	body := s.largeBuffer()[:0]
	for _, value := range [...]uint64{previous, uint64(t.id), uint64(t.tick)<<1 | destroyed, uint64(len(s.scratch.marks))} {
		body = binary.AppendUvarint(body, value)
	}
	for _, mark := range s.scratch.marks {
		body = binary.AppendUvarint(append(body, byte(mark.Channel)), mark.Pieces)
	}
	body = append(body, t.state...)

	number := s.fragments.Push(link.KindTombstone, body)
	all.awaitingReceipt[number] = 0
	if previous != 0 {
		all.awaitingReceipt[number] = len(body)
		invariant.Reach(invariant.TombstoneChained)
		all.chained++
		all.chainedBytes += len(body)
	}
	return number
}

// Receipt reads a frame in which the client says that it has applied an ordered tombstone. A receipt may come twice.
func (s *Sender) Receipt(body []byte) error {
	all := &s.tombstones
	in := bitio.NewCursor(body)
	number := in.Uvarint()
	if in.Failed() || number >= s.fragments.NextNumber() {
		return errBadReceipt
	}
	if size := all.awaitingReceipt[number]; size > 0 {
		all.chained--
		all.chainedBytes -= size
	}
	delete(all.awaitingReceipt, number)
	return nil
}

// Overwhelmed reports whether the client has fallen so far behind with its tombstones that it must be disconnected.
func (s *Sender) Overwhelmed() bool {
	unsent := len(s.tombstones.unsent)
	return unsent > maxUnsentTombstones && unsent > maxUnsentTombstones+totalSlots(s.schema)
}

func totalSlots(s *schema.Schema) (slots int) {
	for _, t := range s.Types {
		slots += t.Capacity
	}
	return slots
}

// tombstoneSource is the link source for the fragments of one piece, which are tombstones and level-end frames.
type tombstoneSource struct {
	*fragment.Sender // for Acked and Lost
	sender           *Sender
}

// Pending implements [link.Source].
func (t tombstoneSource) Pending() bool {
	s := t.sender
	if s.fragments.SmallBacklog() > 0 || s.canMarkLevelEnd() {
		return true
	}
	for i := 0; i < len(s.tombstones.unsent) && !s.tombstonesMustWait(); i++ {
		if s.actionFor(&s.tombstones.unsent[i]) != keepTombstone {
			return true
		}
	}
	return false
}

// Write implements [link.Source].
func (t tombstoneSource) Write(packet *link.Packet) {
	t.sender.sendTombstones()
	t.sender.markLevelEnd()
	t.sender.fragments.WriteSmall(packet)
}
