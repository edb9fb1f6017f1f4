//go:build netcode_invariants

package hierarchy

import (
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// CheckInvariants requires each child to be found once among its parent's children, unless the game has written its parent since the
// last index.
func (t *Tree) CheckInvariants() {
	for _, table := range t.attachable {
		for slot, id := range table.All {
			parent := ParentIn(table.Type, table.Row(slot))
			indexed := &t.links[table.Type.Index][slot]
			if parent == 0 || ((indexed.Child != id || indexed.Parent != parent) && !t.added[attachment{id, parent}]) {
				continue
			}
			found := 0
			for next := t.firstChild[parent]; next != 0; next = t.children[next-1].next {
				if t.children[next-1].id == id {
					found++
				}
			}
			if found != 1 {
				table.Failf(slot, "is listed %d times among the children of %#x", found, parent)
			}
		}
	}
}

// CheckCaptured requires the last capture to have a sound tree, which the links describe: each ancestor exists, and none is too far up.
func (t *Tree) CheckCaptured(captured *store.World) {
	for _, table := range t.attachable {
		c := captured.Types[table.Type.Index]
		for slot := range c.Live.All() {
			parent := ParentIn(c.Type, c.Row(slot))
			if linked := t.links[c.Type.Index][slot].Parent; linked != parent {
				table.Failf(slot, "was captured with the parent %#x, and is linked to %#x", parent, linked)
			}
			for depth := 1; parent != 0; depth++ {
				above := captured.Types[parent.Type()]
				if depth > MaxDepth || !above.Live.Has(parent.Index()) || above.IDs[parent.Index()] != parent {
					table.Failf(slot, "was captured with the ancestor %#x at depth %d, which is missing or too far up", parent, depth)
				}
				parent = ParentIn(above.Type, above.Row(parent.Index()))
			}
		}
	}
}

// CheckInvariants requires the tables to mark the rows that have been detached, and no others.
func (o *Orphans) CheckInvariants() {
	marked, rowBytes := 0, 0
	for _, table := range o.tree.attachable {
		marked += table.Orphaned.Count()
	}
	for _, r := range o.detached {
		rowBytes += r.table.Type.Size
		if !r.table.Orphaned.Has(r.slot) {
			r.table.Failf(r.slot, "has been detached, and is not marked so")
		}
	}
	invariant.Equal("the number of orphans", marked, len(o.detached))
	invariant.Equal("the size of the orphans' true rows", len(o.trueRows), rowBytes)
}
