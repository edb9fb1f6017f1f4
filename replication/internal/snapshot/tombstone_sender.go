package snapshot

import (
	"encoding/binary"
	"maps"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/fragment"
	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file removes a record from a client when an ordinary "gone" update would lose something: a last state that the
// client may not have, or a message that is addressed to the record. The client is sent a tombstone instead, reliably,
// through package fragment. There are two kinds:
//
//   - A plain tombstone is only state: the groups that the client may lack, and then "gone". The client applies it on
//     arrival. The plain tombstones of one tick share a frame.
//   - An ordered tombstone must wait on the client, for the record's messages or for the previous tombstone in the same
//     table slot. The client stores it, and sends a receipt once the record has been removed. A record that has had a
//     message gets an ordered tombstone even if it only leaves the client's scope, or is replaced by a load.
//
// No other update of a slot is sent until the client has applied the slot's tombstones. order.go explains why none of
// this waiting can deadlock.

const (
	// maxTombstoneHeaderBytes is more than an ordered tombstone takes before its state, with a mark for every channel.
	maxTombstoneHeaderBytes = (schema.MaxChannels + 4) * (1 + binary.MaxVarintLen64)
	// batchBytes is the size at which a frame of plain tombstones is closed. Small frames pack well into packets.
	batchBytes = 256
	// A tombstone is chained if it is sent before the previous one in its slot has been applied. The client may have to
	// store all of a chained tombstone, so only this many, and this many bytes, may be without a receipt.
	maxChained      = 1024
	maxChainedBytes = 512 << 10
	// maxUnsentTombstones is how many tombstones may wait to be sent, beyond one for each table slot.
	maxUnsentTombstones = 16 << 10
	maxSpareBuffers     = 256
	// tombstoneWeight is the tombstones' share of a short budget, against 1 for ordinary state. It is high so that dead
	// records do not linger on the client, and finite so that a mass destruction does not stop everything else.
	tombstoneWeight = 8
)

// outgoingTombstones is the tombstones that one client has not yet applied.
type outgoingTombstones struct {
	unsent []unsentTombstone // ordered tombstones, oldest first
	// oldestUnsent indexes unsent by record. An id has several tombstones if it came back, by a load or into scope.
	oldestUnsent map[store.ID]unsentTombstone
	slots        map[groupSlot]slotTombstones // keyed by the first group of the type
	// addressed is the record in each slot that has had a message, which the client may still be holding back.
	addressed map[groupSlot]store.ID

	// awaitingReceipt has the fragment number of each ordered tombstone that has been sent and not confirmed. The value is
	// the tombstone's size if it is chained, and otherwise 0.
	awaitingReceipt       map[uint64]int
	chained, chainedBytes int

	// backlogged is whether the link failed to carry the tombstones of earlier ticks. The client is then given no new
	// records, since each would need a tombstone in turn.
	backlogged   bool
	spareBuffers [][]byte
}

// removal is the end of a record's life on one client.
type removal struct {
	id        store.ID
	tick      store.Tick // the first at which the client does not hold the record
	destroyed bool       // or else the record has left the client's scope
}

type unsentTombstone struct {
	removal
	// hasLastState is whether the client will have the record's last state once it has this tombstone.
	hasLastState bool
	turn         int    // how many tombstones of the same slot come first
	state        []byte // a state frame, or empty
}

// slotTombstones counts the tombstones of one table slot, until they have all been applied.
type slotTombstones struct {
	made, sent int
	lastSent   uint64 // one more than the fragment number of the last that was sent, or 0
	// endsAt is the tick of the last one. The client ignores any update of the slot that is not from a later tick.
	endsAt store.Tick
}

func newOutgoingTombstones() outgoingTombstones {
	return outgoingTombstones{
		oldestUnsent: map[store.ID]unsentTombstone{}, slots: map[groupSlot]slotTombstones{},
		addressed: map[groupSlot]store.ID{}, awaitingReceipt: map[uint64]int{},
	}
}

// tombstoneBatch is a frame of plain tombstones that is being written, in the large buffer.
type tombstoneBatch struct {
	bitio.Writer
	headerCoder
	tick store.Tick // 0 if no frame is open
}

// slotKey names a record's table slot.
func (s *Sender) slotKey(id store.ID) groupSlot { return s.types[id.Type()].slotKey(int32(id.Index())) }

func (v *typeState) slotKey(slot int32) groupSlot {
	return groupSlot{int32(v.clientType.Groups[0].Index), slot}
}

// makeTombstones makes a tombstone for each record that needs one, of those destroyed after the tick since. It must run
// before the send states follow the new capture, while they still say what the client held at since.
func (s *Sender) makeTombstones(since store.Tick) {
	all := &s.tombstones
	if len(all.slots) > 0 {
		maps.DeleteFunc(all.slots, func(_ groupSlot, slot slotTombstones) bool {
			return slot.made == slot.sent && s.lastSentIsApplied(slot) && s.tick > slot.endsAt
		})
	}
	all.backlogged = !s.fragments.HasRoom() || s.fragments.SmallBacklog() > fragment.PieceBytes
	needsOnlyHeld := len(all.addressed) == 0 && len(s.levelEnd.destroyed) == 0 && !s.messages.AddressesAny()
	for _, dead := range s.world.Tombstones() {
		if needsOnlyHeld && !s.viewer.Types[dead.ID.Type()].Scope.Has(dead.ID.Index()) { // which in a large world is most
			continue
		}
		if dead.Tick != s.scratch.tombstones.tick {
			s.closeBatch()
		}
		if dead.ID.Type() < len(s.types) && dead.Tick > since {
			s.makeTombstone(dead, since)
		}
	}
	s.closeBatch()
}

// holds reports whether the client had been sent a destroyed record by the tick since, and had it in scope.
func (s *Sender) holds(dead *store.Tombstone, since store.Tick) bool {
	t := s.types[dead.ID.Type()].groups[0].find(dead.ID.Index())
	return t != nil && dead.FirstCaptured <= since && t.is(inScope) && t.is(clientMayHold)
}

func (s *Sender) makeTombstone(dead *store.Tombstone, since store.Tick) {
	all := &s.tombstones
	v := &s.types[dead.ID.Type()]
	key := s.slotKey(dead.ID)
	held, isOfOldLevel := s.levelEnd.destroyed[dead.ID]
	if isOfOldLevel && !held {
		return
	}
	held = held || s.holds(dead, since)
	v.noteLife(dead, store.Tick(s.schema.TickRate))
	if earlier, found := all.addressed[key]; found && earlier != dead.ID { // a load replaced that record with this one
		s.queueTombstone(removal{earlier, dead.Tick, true}, nil, false)
	}
	hadMessages := all.addressed[key] == dead.ID
	hasParked := s.messages.Addressed(dead.ID).Parked > 0
	// An unreliable message does not justify a tombstone for a record that the link had no room to carry alive.
	if hasParked && !held && (all.backlogged || dead.FirstCaptured <= since) {
		hasParked = s.messages.HasParked(dead.ID, dead.Tick, channel.OnlyReliable)
	}
	if !held && !hadMessages && !hasParked {
		return
	}

	var groups []*schema.Group
	admitted := s.viewer.AdmitsTombstone(dead, held)
	if admitted {
		groups = s.unconfirmed(v, dead, held)
		s.noteTombstoneCreation(dead, since)
	}
	hasMessages := hadMessages || (hasParked && admitted)
	end := removal{dead.ID, dead.Tick, true}
	switch {
	case len(groups) == 0 && !hasMessages:
		return
	case hasMessages || s.awaitsTombstone(v, key.slot) || !s.fragments.HasRoom():
		s.queueTombstone(end, s.encodeLastState(dead, groups), admitted)
	default:
		s.addToBatch(dead, groups)
	}

	first := &v.groups[0]
	if at, found := first.seek(0, key.slot); found { // the tombstone removes whatever the client has in the slot
		first.states[at] = sendState{slot: key.slot}
		first.pending.Remove(at)
	}
}

// removeAddressed makes a tombstone with no state for each record that has had a message, and that the client is about to
// lose in some other way than by Destroy: it has left scope, or a load has replaced it.
func (s *Sender) removeAddressed(v *typeState, slots []int32) {
	if len(s.tombstones.addressed) == 0 {
		return
	}
	scope := s.viewer.Types[v.Type.Index].Scope
	for _, slot := range slots {
		id, found := s.tombstones.addressed[v.slotKey(slot)]
		destroyed := v.IDs[slot] != id || !v.Live.Has(int(slot))
		if found && (destroyed || !scope.Has(int(slot))) {
			s.queueTombstone(removal{id, s.tick, destroyed}, nil, false)
		}
	}
}

// unconfirmed lists the groups of which the client is not known to have the last state.
func (s *Sender) unconfirmed(v *typeState, dead *store.Tombstone, held bool) []*schema.Group {
	groups := s.scratch.groups[:0]
	for _, g := range v.clientType.AllGroups {
		identityChanged := g.Part == 0 && dead.Renewed
		if !held || identityChanged || !s.hasLastState(g, dead) {
			groups = append(groups, g)
		}
	}
	s.scratch.groups = groups
	return groups
}

// hasLastState reports whether the client is known to have the last state of one group of a destroyed record.
func (s *Sender) hasLastState(g *schema.Group, dead *store.Tombstone) bool {
	p := &s.groups[g.Index]
	t := p.find(dead.ID.Index())
	last := &dead.Groups[p.Group.Part]
	switch {
	case t == nil || !t.isAcked(s.ackHorizon()) || s.largeUpdateInFlight(g.Index, t.slot):
		return false
	case t.is(visible) != s.maySeeLastState(p, dead):
		return false
	case !t.is(visible):
		return true
	case t.is(clientWrites):
		return last.FromOwner
	}
	return last.Changed <= s.fullTick(t.baseline)
}

func (s *Sender) maySeeLastState(p *groupState, dead *store.Tombstone) bool {
	if p.Group.IsExactCopy && !s.predictsTombstone(dead) {
		return false
	}
	return dead.Groups[p.Group.Part].Present && s.viewer.MaySeeTombstone(dead, p.Group.Aspect)
}

// addToBatch writes a plain tombstone.
func (s *Sender) addToBatch(dead *store.Tombstone, groups []*schema.Group) {
	s.addStateToBatch(dead, groups)
	batch := &s.scratch.tombstones
	key := s.slotKey(dead.ID)
	batch.write(&batch.Writer, header{kind: kindGone, group: int(key.group), index: int(key.slot)})
	batch.Flag(true) // destroyed
	s.tombstones.slots[key] = slotTombstones{made: 1, sent: 1, lastSent: s.fragments.NextNumber() + 1}
	s.closeBatchIfFull()
}

func (s *Sender) addStateToBatch(dead *store.Tombstone, groups []*schema.Group) {
	batch := &s.scratch.tombstones
	if batch.tick == 0 {
		batch.tick = dead.Tick
		batch.headerCoder = newHeaderCoder(s.schema, 0)
		batch.Writer = batch.beginFrame(s.largeBuffer(), dead.Tick)
	}
	s.writeLastState(&batch.Writer, &batch.headerCoder, dead, groups)
}

func (s *Sender) closeBatchIfFull() {
	if s.scratch.tombstones.Bytes() >= batchBytes {
		s.closeBatch()
	}
}

func (s *Sender) closeBatch() {
	batch := &s.scratch.tombstones
	if batch.tick == 0 {
		return
	}
	batch.writeEnd(&batch.Writer)
	s.fragments.Push(link.KindState, s.scratch.large[:batch.Bytes()])
	batch.tick = 0
}

// encodeLastState returns a state frame with some groups of a destroyed record, in the large buffer.
func (s *Sender) encodeLastState(dead *store.Tombstone, groups []*schema.Group) []byte {
	if len(groups) == 0 {
		return nil
	}
	s.closeBatch() // which uses the same buffer
	h := newHeaderCoder(s.schema, 0)
	w := h.beginFrame(s.largeBuffer(), dead.Tick)
	s.writeLastState(&w, &h, dead, groups)
	h.writeEnd(&w)
	return s.scratch.large[:w.Bytes()]
}

func (s *Sender) writeLastState(w *bitio.Writer, h *headerCoder, dead *store.Tombstone, groups []*schema.Group) {
	for _, g := range groups {
		start := w.Bits()
		h.write(w, header{kind: kindWhole, group: g.Index, index: dead.ID.Index()})
		s.encodeLastWhole(w, g, dead)
		s.meterType(g.Type, w.Bits()-start)
	}
}

// encodeLastWhole is [Sender.encodeWhole] for a record that has been destroyed.
func (s *Sender) encodeLastWhole(w *bitio.Writer, g *schema.Group, dead *store.Tombstone) {
	p := &s.groups[g.Index]
	last := &dead.Groups[p.Group.Part]
	writeGeneration(w, dead.ID)
	if g.Type.Predicts {
		s.writeCreationKey(w, dead.Creation, dead.Tick, s.predictsTombstone(dead))
	}
	if g.Part == 0 {
		writeIdentity(w, dead.Owner, dead.Key)
	}
	if g.MayBeAbsent() && !w.Flag(s.maySeeLastState(p, dead)) {
		return
	}
	if g.Writable {
		w.Flag(false) // no epoch
	}
	g.WriteWhole(w, p.conversion.Narrow(last.State, &s.scratch.narrowed))
	if s.scratch.Meter != nil {
		s.meterWhole(g, last.State)
	}
	if hasParentField(g) && dead.Parent == 0 {
		writeParentPose(w, nil)
	} else if hasParentField(g) {
		writeParentPose(w, (*hierarchy.Pose)(dead.ParentPose))
	}
	if g.HasMotion {
		writeMotion(w, &last.Motion, s.lastMotionFloor(p, dead), dead.Tick)
	}
}

// lastMotionFloor returns the tick after which the client is told of a destroyed record's motion. That is a second ago, or earlier if
// the client is drawing an older state, and may have missed a teleport since.
func (s *Sender) lastMotionFloor(p *groupState, dead *store.Tombstone) store.Tick {
	floor := dead.Tick - min(dead.Tick, store.Tick(s.schema.TickRate))
	if t := p.find(dead.ID.Index()); t != nil && t.is(visible) {
		return min(floor, s.fullTick(t.baseline))
	}
	return floor
}
