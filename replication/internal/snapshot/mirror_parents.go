package snapshot

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file holds back a new record until its parent has arrived, which may be in a later packet. The parent counts as one more
// missing group, so the record's messages wait too. If the parent never comes, the server has detached or removed the record, and
// that update ends the wait.

// awaitsParent reports whether the record in a slot names a parent that the game does not know yet.
//
// A parent that the game has destroyed by prediction is known. Waiting for it could last for ever: if it is at rest, only the checksum
// of resting.go brings it back, and the server counts the child in that.
func (m *Mirror) awaitsParent(table *mirroredTable, slot int) bool {
	parent := hierarchy.ParentIn(table.Type, table.Row(slot))
	if parent == 0 {
		return false
	}
	parentTable, _ := m.gameTables.Find(parent)
	return parentTable == nil && !m.listener.IsAnnounced(parent)
}

// showUnlessAwaitingParent is for a record whose groups have all arrived. One that the game knows already does not wait.
func (m *Mirror) showUnlessAwaitingParent(table *mirroredTable, record *mirroredRecord) {
	slot := int(record.slot)
	if record.shown || table.Predicted.Has(slot) || !m.awaitsParent(table, slot) {
		m.showRecord(table, record)
		return
	}
	record.missingGroups = 1
	record.awaitsParent = true
	m.awaitingParents = append(m.awaitingParents, record.id)
}

// ShowChildren shows the records whose parents have come. Each may be the parent of another. Call it in each frame, since a
// predicted tick can reveal a parent when no more packets are due.
func (m *Mirror) ShowChildren() {
	for waiting := -1; waiting != len(m.awaitingParents); {
		waiting = len(m.awaitingParents)
		m.awaitingParents = slices.DeleteFunc(m.awaitingParents, func(id store.ID) bool {
			table := &m.tables[id.Type()]
			record := table.records.Add(id.Index())
			if record.id == id && record.awaitsParent && !m.awaitsParent(table, int(record.slot)) {
				m.stopAwaitingParent(table, record)
			}
			return record.id != id || !record.awaitsParent
		})
	}
}

// stopAwaitingSuccessor shows the records whose parent is the next in a removed record's table slot. That parent waits for the
// removal, which waits for the removed record's messages, and those may be behind a message to the child.
func (m *Mirror) stopAwaitingSuccessor(removed store.ID) {
	for _, id := range m.awaitingParents {
		table := &m.tables[id.Type()]
		record := table.records.Add(id.Index())
		if record.id != id || !record.awaitsParent {
			continue
		}
		parent := hierarchy.ParentIn(table.Type, table.Row(int(record.slot)))
		if parent.Type() == removed.Type() && parent.Index() == removed.Index() {
			m.stopAwaitingParent(table, record)
		}
	}
	m.ShowChildren()
}

func (m *Mirror) stopAwaitingParent(table *mirroredTable, record *mirroredRecord) {
	record.awaitsParent = false
	record.missingGroups = 0
	m.showRecord(table, record)
}
