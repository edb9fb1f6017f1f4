package snapshot

import (
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/fragment"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// This file sends the groups that must arrive together, by putting their updates in one frame. If that frame is larger
// than a packet it goes in fragments, and those groups are not sent again until it has arrived.

const (
	// maxBacklog is how many fragments may wait for the budget before large updates are put off, so that they do not
	// go stale in the queue.
	maxBacklog = 32
	// headerBytes is more than an update takes apart from its fields, and more than a frame takes apart from its updates.
	headerBytes = 128
	// maxFrameBytes is the size of the pool's largest buffer.
	maxFrameBytes = 2 << 20
)

// groupSlot names one group of one record.
type groupSlot struct{ group, slot int32 }

// largestFrame returns an upper bound on the size of a frame that has the chosen groups of one record.
func largestFrame(s *schema.Schema, isChosen func(*schema.Group) bool) (largest int) {
	for _, t := range s.Types {
		bytes := 0
		for _, g := range t.AllGroups {
			if isChosen(g) {
				bytes += headerBytes + max(g.Bits, min(3*g.Bits, codec.MaxGroupBits))/8
			}
		}
		largest = max(largest, bytes)
	}
	return min(largest+headerBytes+max(maxTombstoneHeaderBytes, batchBytes), maxFrameBytes)
}

func anyGroup(*schema.Group) bool { return true }

// largeBuffer returns memory for any one frame of a record's groups.
func (s *Sender) largeBuffer() []byte {
	if len(s.scratch.large) < s.largestFrame+spareBytes {
		s.scratch.large = make([]byte, s.largestFrame+spareBytes)
	}
	return s.scratch.large
}

// groupsToSendWith lists the groups that must share a frame with an update of one group, including that group.
//
// Usually that is the group's bundle. When a record is new to its owner or has changed hands, its first group also takes
// along the groups that owners write. A client that had only the new owner would write to a row that is about to be
// overwritten, or draw the row from a stale state.
func (s *Sender) groupsToSendWith(group int, t *sendState, h ackHorizon) []*schema.Group {
	g := s.schema.Groups[group]
	p := &s.groups[group]
	if g.Part != 0 || t.isAcked(h) {
		return g.Bundle
	}
	groups := s.scratch.groups[:0]
	groups = append(groups, g.Bundle...)
	for _, writable := range p.recordType.writable {
		other := s.groups[writable.Index].find(int(t.slot))
		if (other.is(clientWrites) || t.is(clientMayHold)) && !other.isAcked(h) {
			groups = append(groups, writable)
		}
	}
	s.scratch.groups = groups
	return groups
}

// writeTogether writes the updates of several groups of a record, or queues them as fragments, or puts them off to a
// later tick. It reports false if they are to wait for the next packet.
func (s *Sender) writeTogether(d *frameBuilder, groups []*schema.Group, slot int32) (done bool) {
	for _, g := range groups {
		if s.largeUpdateInFlight(g.Index, slot) {
			s.hasDeferred = true
			return true
		}
	}
	// Encode the groups in a frame of their own first, to learn whether they fit in any packet.
	alone := frameBuilder{headerCoder: newHeaderCoder(s.schema, d.gaps), ackHorizon: d.ackHorizon, sharedAge: d.sharedAge}
	alone.Writer = alone.beginFrame(s.largeBuffer(), s.tick)
	s.encodeAll(&alone, groups, slot)
	alone.writeEnd(&alone.Writer)
	if alone.Bytes() > fragment.PieceBytes {
		s.sendAsFragments(s.scratch.large[:alone.Bytes()], groups, slot)
		return true
	}

	start := d.Bits()
	s.encodeAll(d, groups, slot)
	if d.Bits() > d.room {
		d.Rewind(start)
		return false
	}
	for _, g := range groups {
		s.markSent(g, slot)
		d.run = s.runs.At(s.runs.Push(slotRun{int32(g.Index), slot, slot}))
	}
	s.meterBundle(groups[0].Type, d.Bits()-start)
	return true
}

func (s *Sender) encodeAll(d *frameBuilder, groups []*schema.Group, slot int32) {
	d.isBundle = true
	s.scratch.bundled = s.scratch.bundled[:0]
	for _, g := range groups {
		t := s.groups[g.Index].find(int(slot))
		s.encode(d, g.Index, t, t.advanceBaseline(d.ackHorizon))
		if s.scratch.Meter != nil {
			s.scratch.bundled = append(s.scratch.bundled, d.last)
		}
	}
	d.isBundle = false
}

func (s *Sender) markSent(g *schema.Group, slot int32) {
	p := &s.groups[g.Index]
	at, _ := p.seek(0, slot)
	p.states[at].noteSend(uint32(s.tick))
	p.states[at].sendFlags |= clientMayHold
	p.pending.Remove(at)
}

// sendAsFragments queues a large frame if there is room, and otherwise puts it off. Its updates count as sent at once.
// That is safe because those groups are not sent again until the frame has arrived.
func (s *Sender) sendAsFragments(frame []byte, groups []*schema.Group, slot int32) {
	if !s.fragments.HasRoom() || s.fragments.Backlog() >= maxBacklog {
		s.hasDeferred = true
		return
	}
	if s.largeUpdates == nil {
		s.largeUpdates = map[groupSlot]uint64{}
	}
	number := s.fragments.Push(link.KindState, frame)
	for _, g := range groups {
		s.markSent(g, slot)
		s.largeUpdates[groupSlot{int32(g.Index), slot}] = number
	}
	s.meterBundle(groups[0].Type, 8*len(frame))
}

func (s *Sender) largeUpdateInFlight(group int, slot int32) bool {
	if len(s.largeUpdates) == 0 {
		return false
	}
	_, found := s.largeUpdates[groupSlot{int32(group), slot}]
	return found
}

func (s *Sender) forgetDeliveredLargeUpdates() {
	if len(s.largeUpdates) == 0 { // even a loop over no entries draws a random number
		return
	}
	for key, number := range s.largeUpdates {
		if s.fragments.Delivered(number) {
			delete(s.largeUpdates, key)
		}
	}
}

// largeSource is the link source for the pieces of the frames that are larger than a packet.
type largeSource struct{ *fragment.Sender }

// Pending implements [link.Source].
func (l largeSource) Pending() bool { return l.Backlog() > 0 }

// Write implements [link.Source].
func (l largeSource) Write(packet *link.Packet) { l.WriteLarge(packet) }
