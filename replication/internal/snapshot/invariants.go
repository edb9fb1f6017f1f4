//go:build netcode_invariants

package snapshot

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// CheckInvariants requires a sender's send states to agree with its client's scope, and all that the client lacks to be on its way.
func (s *Sender) CheckInvariants(l *link.Link) {
	hasLooked := s.tick == s.world.Tick
	s.viewer.CheckInvariants(hasLooked)
	pending := 0
	for i := range s.groups {
		p := &s.groups[i]
		p.checkOrder()
		pending += p.pending.Count()
		if hasLooked && s.viewer.IsSettled() {
			s.checkSendStates(p)
		}
	}
	if pending > s.pending && !s.hasDeferred {
		invariant.Failf("%d updates are pending, and the sender has counted %d", pending, s.pending)
	}
	s.checkFrames(l.InFlight(s))
	s.fragments.CheckInvariants(l.InFlight(largeSource{&s.fragments}, tombstoneSource{&s.fragments, s}))
	s.checkTombstones()
}

func (l *sendStates) checkOrder() {
	for at := 1; at < len(l.states); at++ {
		if l.states[at-1].slot >= l.states[at].slot {
			invariant.Failf("the send state of slot %d follows that of slot %d", l.states[at].slot, l.states[at-1].slot)
		}
	}
	for at := range l.pending.All() {
		if at >= len(l.states) {
			invariant.Failf("position %d is pending, of %d send states", at, len(l.states))
		}
	}
}

func (s *Sender) checkSendStates(p *groupState) {
	v := p.recordType
	scope := s.viewer.Types[v.Type.Index].Scope
	inScopeCount := 0
	for at := range p.states {
		t := p.states[at] // a copy, since asking about acks moves the baseline on
		if wrong := s.faultOf(p, &t, p.pending.Has(at)); wrong != "" {
			invariant.Failf("at tick %d, the send state of group %d of slot %d of %s %s: %+v", s.tick, p.Group.Part, t.slot, v.Type.Name, wrong, t)
		}
		if t.is(inScope) {
			inScopeCount++
		}
	}
	for w, word := range v.backlog.slots {
		invariant.Equal("a backlog's slots that are out of scope", 0, word&^scope[w])
	}
	invariant.Equal("the size of a backlog", v.backlog.count, v.backlog.slots.Count())
	invariant.Equal("the number of records in scope, by their send states", inScopeCount+v.backlog.count, scope.Count())
}

// faultOf returns what is wrong with a send state, or nothing.
func (s *Sender) faultOf(p *groupState, t *sendState, isPending bool) string {
	slot := int(t.slot)
	isLastSendLost := t.sent&1 == 0
	switch {
	case t.is(inScope) != (s.viewer.Types[p.Group.Type.Index].Scope.Has(slot) && !p.recordType.backlog.has(slot)):
		return "disagrees with the scope"
	case t.is(inScope) && t.sendFlags&(inScope|visible|clientWrites|clientPredicts) != s.flagsFor(p, slot):
		return "disagrees with what the client may see, write or predict"
	case isPending || !t.is(inScope|clientMayHold):
	case isLastSendLost:
		return "has been lost, and will not be sent again"
	case t.takesChanges() && s.fullTick(t.lastSent) < p.ChangedAt(slot) && !p.IsDelayed(slot):
		return "has changed, and will not be sent"
	}
	return ""
}

// checkFrames requires the link to have each state frame whose fate the sender awaits.
func (s *Sender) checkFrames(inFlight []uint64) {
	var awaited []uint64
	nextRun := s.runs.Head()
	for tag := s.frames.Head(); tag < s.frames.Tail(); tag++ {
		frame := s.frames.At(tag)
		invariant.Equal("the first run of a state frame", frame.first, nextRun)
		nextRun += uint64(frame.count)
		if !frame.resolved {
			awaited = append(awaited, tag)
		}
	}
	invariant.Equal("the end of a sender's runs", s.runs.Tail(), nextRun)
	if !slices.Equal(awaited, inFlight) {
		invariant.Failf("a sender awaits the frames %v, and its link has %v", awaited, inFlight)
	}
}

func (s *Sender) checkTombstones() {
	all := &s.tombstones
	turns := map[groupSlot]int{}
	oldest := map[store.ID]int{}
	for _, t := range all.unsent {
		key := s.slotKey(t.id)
		invariant.Equal("a tombstone's turn in its slot", t.turn, all.slots[key].sent+turns[key])
		turns[key]++
		if _, found := oldest[t.id]; !found {
			oldest[t.id] = t.turn
			invariant.Equal("a record's oldest unsent tombstone", all.oldestUnsent[t.id].removal, t.removal)
		}
	}
	invariant.Equal("the number of records with unsent tombstones", len(all.oldestUnsent), len(oldest))
	for key, slot := range all.slots {
		invariant.Equal("the number of a slot's unsent tombstones", slot.made-slot.sent, turns[key])
	}
	chained, chainedBytes := 0, 0
	for _, size := range all.awaitingReceipt {
		chained += min(size, 1)
		chainedBytes += size
	}
	invariant.Equal("the number of chained tombstones", all.chained, chained)
	invariant.Equal("the bytes of chained tombstones", all.chainedBytes, chainedBytes)
}

// CheckInvariants requires a mirror's records to agree with the tables. The link is nil unless the client is admitted.
func (m *Mirror) CheckInvariants(l *link.Link) {
	keyOf := map[store.ID]uint64{}
	for i := range m.tables {
		m.tables[i].checkRecords(keyOf)
	}
	m.keys.CheckInvariants(keyOf)
	if l == nil {
		return
	}
	m.fragments.CheckInvariants()
	m.Writer.checkInvariants(l)
	stateBytes := 0
	for _, t := range m.tombstones.waiting {
		if t.state != nil {
			t.state.CheckHeld("a tombstone")
			stateBytes += len(t.state.Data)
		}
	}
	invariant.Equal("the bytes of waiting tombstones", m.tombstones.stateBytes, stateBytes)
	invariant.Equal("the number of waiting tombstones", len(m.tombstones.isWaiting), len(m.tombstones.waiting))
}

// checkRecords also adds the keys of the records that the game knows of to a map.
func (t *mirroredTable) checkRecords(keyOf map[store.ID]uint64) {
	isMirrored := bitset.New(t.Slots())
	for r := range t.records.All {
		if r.id == 0 {
			continue
		}
		slot := int(r.slot)
		switch {
		case isMirrored.Has(slot) || !t.Taken().Has(slot) || t.Retired(slot):
			t.Failf(slot, "mirrors %#x, and has been or could be given to another record", r.id)
		case !t.Predicted.Has(slot) && (t.IDs[slot] == r.id) != r.shown:
			t.Failf(slot, "mirrors %#x, which is shown: %t", r.id, r.shown)
		case !r.shown && r.missingGroups == 0:
			t.Failf(slot, "has all of %#x, and will never show it", r.id)
		}
		t.checkStates(r)
		isMirrored.Add(slot)
		if r.shown && t.Keys[slot] != 0 {
			keyOf[r.id] = t.Keys[slot]
		}
	}
	for slot := range t.Taken().All() {
		if !isMirrored.Has(slot) && !t.Retired(slot) && !t.Predicted.Has(slot) {
			t.Failf(slot, "mirrors nothing, and will never be freed")
		}
	}
}

func (t *mirroredTable) checkStates(r *mirroredRecord) {
	slot := int(r.slot)
	missing := int32(0)
	for i := range t.received {
		p := &t.received[i]
		count := p.counts[slot]
		if count == 0 {
			missing++
		}
		for n := max(0, count-p.depth) + 1; n < count; n++ {
			if p.ticks[p.entry(slot, n-1)] >= p.ticks[p.entry(slot, n)] {
				t.Failf(slot, "has the states of group %d out of order", i)
			}
		}
	}
	if r.awaitsParent {
		missing++
	}
	if missing != r.missingGroups {
		t.Failf(slot, "awaits %d groups of %#x, and lacks %d", r.missingGroups, r.id, missing)
	}
}

func (w *Writer) checkInvariants(l *link.Link) {
	inFlight := l.InFlight(w)
	pieces := slices.DeleteFunc(slices.Clone(inFlight), func(tag uint64) bool { return tag&wholeFrame != 0 })
	invariant.Equal("the number of write frames in flight", w.framesInFlight, len(inFlight)-len(pieces))
	w.fragments.CheckInvariants(pieces)
	for _, b := range w.bundles {
		for slot := range b.pending.All() {
			if !b.owned.Has(slot) {
				b.table.Failf(slot, "has a write to send, and is not this client's to write")
			}
		}
	}
}
