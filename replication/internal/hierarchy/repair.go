package hierarchy

import (
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// A game may write a parent straight into a row, and so may an owner. This file checks those parents before each capture, on a
// peer that runs the whole game. So every state that is captured has a sound tree.

// Repairer acts on what [Tree.Repair] finds.
type Repairer interface {
	// Destroy removes a record whose parent has been destroyed, as its schema says.
	Destroy(id store.ID)
	// ParentRefused is told of a record whose parent could not be right, after the write has been undone.
	ParentRefused(id store.ID, why error)
}

// NoteDestroyed remembers where the record in a slot is, just before it is destroyed. [Tree.EachChild] does not know the
// children that were attached by a write since the last capture, so the next [Tree.Repair] deals with those.
func (t *Tree) NoteDestroyed(table *store.Table, slot int) {
	if len(t.attachable) > 0 && table.Type.Transform != nil {
		t.destroyed[table.IDs[slot]] = t.WorldPose(table, slot)
	}
}

// Repair checks each parent that has changed or has gone since the last capture.
func (t *Tree) Repair(captured *store.World, repairer Repairer) {
	for known := -1; known < len(t.destroyed); { // a record that is destroyed here may have such children too
		known = len(t.destroyed)
		for _, table := range t.attachable {
			for slot := range table.All {
				t.repair(table, slot, captured, repairer)
			}
		}
	}
	clear(t.destroyed)
}

func (t *Tree) repair(table *store.Table, slot int, captured *store.World, repairer Repairer) {
	id := table.IDs[slot]
	row := table.Row(slot)
	transform := table.Type.Transform
	parent := ParentIn(table.Type, row)
	if parent == 0 {
		return
	}
	link := &t.links[table.Type.Index][slot]
	if parentTable, _ := t.find(parent); parentTable != nil && link.Child == id && link.Parent == parent {
		return
	}

	parentPose, wasDestroyed := t.destroyed[parent]
	switch {
	case wasDestroyed && transform.DiesWithParent:
		repairer.Destroy(id)
	case wasDestroyed:
		Detach(table.Type, row, &parentPose)
	default:
		if err := t.checkParent(id, parent); err != nil {
			t.undoWrite(table, slot, captured.Types[table.Type.Index].Row(slot))
			repairer.ParentRefused(id, err)
		}
	}
}

// undoWrite puts a record back where it was at the last capture, with the parent that it had then if that is still possible.
func (t *Tree) undoWrite(table *store.Table, slot int, capturedRow []byte) {
	row := table.Row(slot)
	transform := table.Type.Transform
	link := &t.links[table.Type.Index][slot]
	if link.Child != table.IDs[slot] { // the record is new
		codec.PutInt(transform.Parent.In(row), 0)
		return
	}
	copyPose(transform, row, capturedRow)
	if link.Parent != 0 && t.checkParent(link.Child, link.Parent) != nil {
		Detach(table.Type, row, &link.ParentPose)
	}
}

// Reload follows a load, which may bring back a destroyed id, or give a record another parent. The next [Tree.Repair] checks every
// parent afresh.
func (t *Tree) Reload() {
	clear(t.destroyed)
	for _, links := range t.links {
		for slot := range links {
			links[slot].Child = 0 // the rest still describes the captured row
		}
	}
	t.forgetChildren()
	t.ListChildren()
}
