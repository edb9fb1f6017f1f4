package world

import (
	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// releaseChildren destroys or drops a record's children, as the schema says, just before the record is destroyed.
func (a *Authoritative) releaseChildren(id store.ID) {
	tree := a.state.Tree
	table := a.state.Tables[id.Type()]
	tree.NoteDestroyed(table, id.Index())
	a.beingDestroyed = append(a.beingDestroyed, id)
	tree.EachChild(id, func(table *store.Table, slot int) {
		// The game may have written a cycle since the last capture, which must not be followed for ever.
		isCycle := len(a.beingDestroyed) > hierarchy.MaxDepth || table.IDs[slot] == a.beingDestroyed[0]
		if table.Type.Transform.DiesWithParent && !isCycle {
			a.Destroy(table.IDs[slot])
		} else {
			tree.Drop(table, slot)
		}
	})
	a.beingDestroyed = a.beingDestroyed[:len(a.beingDestroyed)-1]
}

// dropFromEndingLevel detaches each persistent record whose parent ends with the level.
func (a *Authoritative) dropFromEndingLevel() {
	for _, table := range a.state.Tables {
		if !table.Type.Persistent {
			continue
		}
		for slot := range table.All {
			parentTable, _ := a.state.Tables.Find(hierarchy.ParentIn(table.Type, table.Row(slot)))
			if parentTable != nil && !parentTable.Type.Persistent {
				a.state.Tree.Drop(table, slot)
			}
		}
	}
}

// ParentRefused implements [hierarchy.Repairer].
func (a *Authoritative) ParentRefused(id store.ID, why error) {
	t := a.state.Schema.Types[id.Type()]
	a.state.Faults.NoteRefusedParent(t.Name, t.Transform.Parent, why)
}

// refreshTree checks the parents that the game has written straight into rows, and brings the lists of children up to date.
func (a *Authoritative) refreshTree() {
	if a.state.Schema.Attaches {
		a.state.Tree.Repair(a.Store, a)
		a.state.Tree.ListChildren()
	}
}
