package snapshot

import (
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file writes the ranked updates into state frames.

// frameBuilder is a state frame that is being written.
type frameBuilder struct {
	bitio.Writer
	headerCoder
	ackHorizon
	room int      // in bits
	run  *slotRun // the last run in the frame
	// sharedAge is the age of baseline that the client shares with others.
	sharedAge uint32
	// isBundle is set while several groups of a record are being written together.
	isBundle bool
}

// Write implements [link.Source]. It stops at the first update that does not fit, which is then first in the next packet.
func (s *Sender) Write(packet *link.Packet) {
	scratch := s.scratch
	firstRun := s.runs.Tail()
	if !scratch.ranked {
		scratch.NextClient.Step()
		s.rank()
	}
	scratch.NextClient.Step()
	d := frameBuilder{headerCoder: newHeaderCoder(s.schema, s.chooseGapCode(scratch.queue)), ackHorizon: s.ackHorizon(), room: 8 * packet.Room()}
	d.ticksInFlight = max(d.ticksInFlight, 1) // this frame is in flight too, and a bundle may look at a send state that is in it
	d.sharedAge = s.sharedAges.atLeast(d.ticksInFlight)
	d.Writer = d.beginFrame(packet.Body(), s.tick)
	rest := scratch.queue
	for len(rest) > 0 {
		scratch.NextClient.Step()
		count := s.writeSome(&d, rest)
		if count == 0 {
			break
		}
		rest = rest[count:]
		if d.last.kind == kindWhole {
			s.prefetchWhole(rest)
		}
	}
	scratch.queue = rest
	s.pending = len(rest)
	if len(rest) == 0 {
		s.lastFullSend = len(scratch.found)
	}
	if d.run == nil {
		return
	}
	d.writeEnd(&d.Writer)
	note := s.frames.Push(sentFrame{tick: s.tick, first: firstRun, count: int(s.runs.Tail() - firstRun)})
	packet.Commit(link.KindState, d.Bytes(), note)
}

// writeSome writes the first update in a queue, and then any that can follow it by the fast path. It returns how many it
// has dealt with, or 0 if the first does not fit. An update that is put off until a later tick counts as dealt with.
func (s *Sender) writeSome(d *frameBuilder, queue []candidate) (count int) {
	c := queue[0]
	p := &s.groups[queue[0].group]
	t := &p.states[c.at]
	acknowledged := t.advanceBaseline(d.ackHorizon)
	if !p.pending.Has(int(c.at)) { // it has gone with its bundle
		return 1
	}
	if s.mustWait(int(c.group), t) {
		s.hasDeferred = true
		return 1
	}
	if p.isAsPlaced(t) {
		return s.writePlacedRun(d, p, queue)
	}
	if p.mayNeedOthers && t.is(inScope) {
		if groups := s.groupsToSendWith(int(c.group), t, d.ackHorizon); len(groups) > 1 || groups[0].IsLarge() {
			if s.writeTogether(d, groups, t.slot) {
				return 1
			}
			return 0
		}
	}
	start := d.Bits()
	s.encode(d, int(c.group), t, acknowledged)
	if d.Bits() > d.room {
		d.Rewind(start)
		return 0
	}
	beforeSend := *t
	t.noteSend(d.now)
	if t.is(inScope) {
		t.sendFlags |= clientMayHold
	}
	p.pending.Remove(int(c.at))
	extendsRun := c.follows && d.run != nil && d.run.group == int32(c.group) && d.run.last <= t.slot
	if !extendsRun {
		d.run = s.runs.At(s.runs.Push(slotRun{group: int32(c.group), first: t.slot}))
	}
	count = 1
	mayBeLarge := p.mayNeedOthers && len(s.largeUpdates) > 0
	b := d.last.baselineRef
	isFromSends := d.last.kind == kindDelta && acknowledged != 0 && deliveriesOf(t, acknowledged, d.now).hasSendsAt(b)
	if isFromSends && b.age <= maxCachedAge && !mayBeLarge && p.isShared() {
		count += s.writeBatch(d, p, queue[1:], &beforeSend, t)
		s.scratch.deltas.noteUsage(&p.groupSource, b, count)
	}
	d.run.last = int32(d.last.index)
	if s.scratch.Meter != nil {
		s.meterRun(d.last, queue[:count], d.Bits()-start)
	}
	return count
}

// encode writes one update: a delta if there is a usable baseline, and otherwise the whole group or the record's removal.
func (s *Sender) encode(d *frameBuilder, group int, t *sendState, acknowledged uint64) {
	p := &s.groups[group]
	w := &d.Writer
	h := &d.headerCoder
	next := header{kind: kindDelta, group: group, index: int(t.slot)}
	if b, found := s.chooseBaseline(d, p, t, acknowledged); found && !s.prefersWhole(p, b, d.sharedAge) {
		t.sendFlags &^= returned
		next.baselineRef = b
		if code := s.scratch.deltas.get(&p.groupSource, t.slot, next.baselineRef); code != noDelta {
			h.write(w, next)
			s.scratch.deltas.write(w, code)
			return
		}
	}
	next.kind = kindGone
	if t.is(inScope) {
		next.kind = kindWhole
	}
	h.write(w, next)
	if t.is(inScope) {
		s.encodeWhole(w, s.schema.Groups[group], t)
	} else if !w.Flag(t.is(recordDestroyed)) {
		writeGeneration(w, p.recordType.IDs[t.slot])
	}
}

// encodeWhole writes a group with no baseline. [Mirror.readWhole] reads it.
func (s *Sender) encodeWhole(w *bitio.Writer, clientGroup *schema.Group, t *sendState) {
	p := &s.groups[clientGroup.Index]
	slot := int(t.slot)
	s.shareWholeState(w, clientGroup, t)
	if p.Group.MayBeAbsent() && !t.is(visible) {
		return
	}
	if hasParentField(clientGroup) {
		writeParentPose(w, s.viewer.ParentPose(p.Group.Type.Index, slot))
	}
	if p.Motions != nil {
		motion, floor := p.Motions[slot], s.fullTick(t.baseline)
		if t.is(returned) && !t.is(acked) { // the client may not be told how it moved while it was away, so the return is a cut
			motion.Jumped = max(motion.Jumped, floor+1)
		}
		writeMotion(w, &motion, floor, s.tick)
	}
}

// encodeWholeState writes the start of a whole update, as far as the end of the group's state.
func (s *Sender) encodeWholeState(w *bitio.Writer, clientGroup *schema.Group, t *sendState) {
	p := &s.groups[clientGroup.Index]
	slot := int(t.slot)
	writeGeneration(w, p.recordType.IDs[slot])
	if p.recordType.clientType.Predicts {
		s.writeLiveCreationKey(w, p.recordType, t)
	}
	if p.Group.Part == 0 {
		writeIdentity(w, p.recordType.Owners[slot], p.recordType.Keys[slot])
	}
	if p.Group.MayBeAbsent() && !w.Flag(t.is(visible)) {
		return
	}
	if p.OwnerWrites != nil && w.Flag(t.is(clientWrites)) {
		writeEpochs(w, p.OwnerWrites, clientGroup, slot, s.tick)
	}
	clientGroup.WriteWhole(w, p.conversion.Narrow(p.State(slot), &s.scratch.narrowed))
}

func writeIdentity(w *bitio.Writer, owner int32, key uint64) {
	w.Golomb(uint64(owner-store.OwnerServer), 0)
	if w.Flag(key != 0) {
		w.Write(key%(1<<32), 32)
		w.Write(key>>32, 32)
	}
}
