package snapshot

import (
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/timeline"
)

// This file is how a mirrored record arrives, changes owner, is frozen and is removed.

// chooseSlot finds a table slot for a new record. There is always one, though it may have to be taken from a removed
// record that is still being drawn.
func (m *Mirror) chooseSlot(table *mirroredTable, b store.Creation) int {
	slot, kept := m.listener.Claim(b)
	if !kept {
		slot, _ = table.Take()
	}
	if m.timeline != nil {
		m.timeline.Clear(table.Type, slot)
	}
	return slot
}

// putIdentity records in the timeline who owns a record from a tick on, and whether the record exists.
func (m *Mirror) putIdentity(table *mirroredTable, record *mirroredRecord, tick store.Tick, live bool) {
	if m.timeline != nil {
		m.timeline.PutIdentity(table.Type, int(record.slot), tick, timeline.Identity{ID: record.id, Owner: table.Owners[record.slot], Live: live})
	}
}

// updateIdentity applies the owner and key of a whole update, and whether this client is to predict the record.
func (m *Mirror) updateIdentity(table *mirroredTable, record *mirroredRecord, w *wholeUpdate) {
	shown := record.shown
	newOwner := table.Owners[record.slot] != w.owner
	if shown {
		m.keys.Move(record.id, table.Keys[record.slot], w.key)
	}
	if shown && newOwner && int(table.Owners[record.slot]) == m.playerSlot {
		table.undoWrites(int(record.slot))
	}
	table.Owners[record.slot] = w.owner
	table.Keys[record.slot] = w.key
	wasPredicted := table.ToPredict.Has(int(record.slot))
	table.ToPredict.Put(int(record.slot), w.isPredicted)
	if shown && newOwner {
		m.putIdentity(table, record, m.tick, true)
		m.reportChange(OwnerChanged, record, 0)
	}
	if shown && record.missingGroups == 0 && wasPredicted != w.isPredicted {
		m.report(PredictionChanged, record, 0)
	}
}

// undoWrites restores the server's state in the groups that this client may no longer write. The game may have written to
// them before it was told of the change of owner.
func (t *mirroredTable) undoWrites(slot int) {
	for i := range t.received {
		if p := &t.received[i]; p.writer != nil && !p.writer.isOwned(slot) && p.counts[slot] > 0 {
			p.group.Dequantise(t.Row(slot), p.state(slot, p.newest(slot)))
		}
	}
}

// showRecord tells the game of a record whose groups have all arrived.
func (m *Mirror) showRecord(table *mirroredTable, record *mirroredRecord) {
	m.putIdentity(table, record, record.newestTick, true)
	if record.shown {
		change := PredictionChanged // which is all that can be new of a record that has been kept through a change of host
		if table.Frozen[record.slot] != 0 {
			change = Returned
		}
		table.Frozen[record.slot] = 0
		m.report(change, record, 0)
		m.takeFrozenChanges(table, record, true)
		return
	}
	record.shown = true
	table.Show(int(record.slot), record.id)
	m.keys.Move(record.id, 0, table.Keys[record.slot])
	m.report(Created, record, 0)
}

// setPresent notes whether a record has a group. One of the schema's optional groups may travel as several groups, and is
// present if any of those is.
func (t *mirroredTable) setPresent(p *receivedStates, slot int, present bool) {
	p.present.Put(slot, present)
	if p.group.Optional == 0 {
		return
	}
	t.Present[slot] = 0
	for i := range t.received {
		if other := &t.received[i]; other.group.Optional != 0 && other.present.Has(slot) {
			t.Present[slot] |= 1 << (other.group.Optional - 1)
		}
	}
}

// freeze keeps the row of a record that has left scope. The fields with an aspect go back to their defaults, because the
// client would not be told if it lost the role that lets it see them.
func (m *Mirror) freeze(table *mirroredTable, record *mirroredRecord) {
	slot := int(record.slot)
	for i := range table.received {
		p := &table.received[i]
		p.keepRemoved(slot, record.id.Index())
		p.forget(slot)
		if p.group.Aspect != 0 {
			p.group.Dequantise(table.Row(slot), p.group.Default)
			table.setPresent(p, slot, false)
		}
		m.stopMotion(p.group, slot)
	}
	if int(table.Owners[slot]) == m.playerSlot { // it has lost the record, or cannot act on it while its parent is hidden
		table.Owners[slot] = store.OwnerServer
		m.report(OwnerChanged, record, 0)
	}
	record.missingGroups = int32(len(table.received))
	if table.Frozen[slot] == 0 {
		table.Frozen[slot] = 1
		m.report(LeftScope, record, 0)
	}
}

// stopMotion stops a frozen group from being extrapolated. A group with an aspect becomes absent instead.
func (m *Mirror) stopMotion(g *schema.Group, slot int) {
	if m.timeline == nil {
		return
	}
	state, span, found := m.timeline.StateAt(g, slot, m.tick)
	if g.Aspect != 0 {
		m.timeline.PutState(g, slot, absentSpan(m.tick), g.Default)
	} else if found {
		span.Until = m.tick
		m.timeline.PutState(g, slot, span, state)
	}
}

func (m *Mirror) remove(table *mirroredTable, record *mirroredRecord, change RecordChange) {
	if record.id == 0 {
		return
	}
	slot := int(record.slot)
	isStillDrawn := m.timeline != nil && record.shown && !table.Predicted.Has(slot)
	if record.shown {
		m.keys.Move(record.id, table.Keys[slot], 0)
	} else {
		change = Abandoned
	}
	if table.Predicted.Has(slot) {
		table.showServerState(slot)
	}
	m.report(change, record, 0)
	m.takeFrozenChanges(table, record, false)
	for i := range table.received {
		table.received[i].keepRemoved(slot, record.id.Index())
		table.received[i].forget(slot)
		table.received[i].present.Remove(slot)
	}
	if isStillDrawn {
		m.putIdentity(table, record, m.tick, false)
		table.Retire(slot)
	} else {
		table.Free(slot)
		if m.timeline != nil {
			m.timeline.Clear(table.Type, slot)
		}
	}
	record.id = 0
	record.shown = false
	record.awaitsParent = false
	record.isFromOldHost = false
}

// showServerState replaces the predicted fields of a row with the server's newest state.
func (t *mirroredTable) showServerState(slot int) {
	for i := range t.received {
		p := &t.received[i]
		if p.group.Predicted && p.counts[slot] > 0 && (!p.group.IsExactCopy || p.present.Has(slot)) {
			p.group.Dequantise(t.Row(slot), p.state(slot, p.newest(slot)))
		}
	}
}

// frozenChange is a change of owner or of a field that the game has yet to be told of.
type frozenChange struct {
	id     store.ID
	change RecordChange
	field  int
}

// reportChange reports a change to a record that the game knows of. A frozen record returns only when all its groups have
// arrived, and its changes are kept until then.
func (m *Mirror) reportChange(change RecordChange, record *mirroredRecord, field int) {
	if record.missingGroups > 0 {
		m.whileFrozen[frozenChange{record.id, change, field}] = true
		return
	}
	m.report(change, record, field)
}

// takeFrozenChanges forgets the changes that were kept for a record, and reports them if the record has returned.
func (m *Mirror) takeFrozenChanges(table *mirroredTable, record *mirroredRecord, returned bool) {
	if len(m.whileFrozen) == 0 {
		return
	}
	take := func(change RecordChange, field int) {
		key := frozenChange{record.id, change, field}
		if m.whileFrozen[key] && returned {
			m.report(change, record, field)
		}
		delete(m.whileFrozen, key)
	}
	take(OwnerChanged, 0)
	for field := range table.Type.Fields {
		take(FieldChanged, field)
	}
}

func (m *Mirror) report(change RecordChange, record *mirroredRecord, field int) {
	m.listener.Report(change, record.id, int(record.slot), field)
}
