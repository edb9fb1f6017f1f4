package snapshot

import (
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file turns a capture into pending updates. A change that the client may not see, or that the client wrote itself,
// makes nothing pending, so not even the timing of packets reveals it.

// markPending takes in one type's changes since a tick. affected is the sorted slots whose identity, scope or visible
// groups may have changed for this client.
func (s *Sender) markPending(v *typeState, affected []int32, since store.Tick) {
	for i := range v.groups {
		p := &v.groups[i]
		if len(affected) > 0 {
			s.addSendStates(p, affected)
			s.updateFlags(p, affected, since)
		}
		if len(p.Due) > 0 {
			p.markChanged(p.Changed, p.Due)
		}
		if v.Type.Predicts {
			s.markPredicted(p, v.clientType.AllGroups[i])
		}
	}
	if !v.Type.Freeze {
		return
	}
	// The client may have a frozen copy of a record that is out of scope, and must be told of its destruction.
	for at, t := range v.groups[0].among(v.Altered) {
		if !t.is(inScope) && v.Ended.Has(int(t.slot)) {
			s.beginRemoval(&v.groups[0], at)
		}
	}
}

// addSendStates gives a send state to each of some slots that is in scope and has none.
func (s *Sender) addSendStates(p *groupState, slots []int32) {
	entering := s.scratch.entering[:0]
	scope := s.viewer.Types[p.recordType.Type.Index].Scope
	at, found := 0, false
	for _, slot := range slots {
		if at, found = p.seek(at, slot); !found && scope.Has(int(slot)) {
			entering = append(entering, slot)
		}
	}
	s.scratch.entering = entering
	if len(entering) > 0 {
		isUnused := func(t *sendState) bool { return !t.is(inScope) && s.clientHasNothing(p, t) && !scope.Has(int(t.slot)) }
		p.insert(entering, interest.ScopeHeadroom(p.recordType.Type)+p.recordType.backlog.count, isUnused)
	}
}

// clientHasNothing reports whether the client is known to have nothing of a record that is out of scope.
func (s *Sender) clientHasNothing(p *groupState, t *sendState) bool {
	if !t.is(clientMayHold) {
		return true
	}
	keepsFrozenCopy := p.recordType.Type.Freeze && !t.is(recordDestroyed)
	return t.isAcked(s.ackHorizon()) && !keepsFrozenCopy
}

// updateFlags brings the flags of some slots in line with the interest rules. A group is restarted, and so sent whole, if
// its flags or its record's identity have changed, or if the server has overruled the client's write.
func (s *Sender) updateFlags(p *groupState, slots []int32, since store.Tick) {
	v := p.recordType
	scope := s.viewer.Types[p.recordType.Type.Index].Scope
	for at, t := range p.among(slots) {
		slot := int(t.slot)
		if !scope.Has(slot) {
			s.beginRemoval(p, at)
			continue
		}
		flags := s.flagsFor(p, slot)
		sameFlags := t.sendFlags&(inScope|visible|clientWrites|clientPredicts) == flags
		overruled := t.is(clientWrites) && t.is(visible) && p.OwnerWrites.Overruled.Has(slot)
		if sameFlags && !overruled && !v.Renewed.Has(slot) {
			continue
		}
		if !t.is(inScope) && s.clientHasNothing(p, t) { // the client has nothing left of the slot's last record
			t.sendFlags = 0
		}
		staysVisible := t.is(visible) && flags.is(visible) && !v.Ended.Has(slot)
		returns := !t.is(inScope) && v.groups[0].find(slot).is(clientMayHold)
		if p.Motions != nil && (returns || staysVisible && t.is(returned) && !t.isAcked(s.ackHorizon())) {
			flags |= returned
		}
		baseline := t.baseline
		t.sendFlags = flags | t.sendFlags&clientMayHold
		t.restart(uint32(s.tick))
		if staysVisible { // the client is drawing it, and must be told of any teleport that it has missed
			t.baseline = baseline
		}
		p.pending.Add(at)
		if p.Group.Part == 0 && t.is(clientPredicts) {
			s.noteCreation(v, slot, since)
		}
	}
}

// flagsFor returns the flags that the interest rules give one group of a record in scope.
func (s *Sender) flagsFor(p *groupState, slot int) sendFlags {
	v := p.recordType
	flags := inScope
	owned := s.viewer.Owns(v.Captured, slot)
	if v.clientType.Predicts && s.viewer.Predicts(v.Type, v.IDs[slot], owned) {
		flags |= clientPredicts
	}
	if p.Has(slot) && s.viewer.MaySee(v.Captured, slot, p.Group.Aspect) && (flags.is(clientPredicts) || !p.Group.IsExactCopy) {
		flags |= visible
	}
	if owned && p.OwnerWrites != nil {
		flags |= clientWrites
	}
	return flags
}

// beginRemoval makes a record's removal pending, unless the client has nothing of the record. Only a type's first group
// carries the removal, so the send states of the other groups are just emptied.
func (s *Sender) beginRemoval(p *groupState, at int) {
	t := &p.states[at]
	if p.Group.Part != 0 || !t.is(clientMayHold) || (!t.is(inScope) && s.clientHasNothing(p, t)) {
		*t = sendState{slot: t.slot}
		p.pending.Remove(at)
		return
	}
	t.sendFlags &= clientMayHold
	if p.recordType.Ended.Has(int(t.slot)) {
		t.sendFlags |= recordDestroyed
	}
	t.restart(uint32(s.tick))
	p.pending.Add(at)
}
