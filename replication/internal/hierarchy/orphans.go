package hierarchy

import (
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Orphans keeps a client's game from seeing a child whose parent the client does not hold.
//
// A child and its parent may travel in different packets. So a raft's removal can arrive before the update that drops its crate,
// and an update can put a crate on a raft that has yet to arrive. Until the missing packet comes, the game sees the crate with no
// parent, where it last was in the world. The row gets its true values back while packets are being applied.
type Orphans struct {
	tree      *Tree
	lastPoses [][]Pose // by type and table slot: where the record was last seen in the world
	detached  []orphan
	trueRows  []byte // of those, one after another
}

type orphan struct {
	table *store.Table
	slot  int
	id    store.ID
}

// NewOrphans returns the orphans of a client's tree.
func NewOrphans(tree *Tree, memory *store.Memory) *Orphans {
	o := &Orphans{tree: tree, lastPoses: make([][]Pose, len(tree.tables))}
	for _, table := range tree.attachable {
		o.lastPoses[table.Type.Index] = store.Array[Pose](memory, table.Slots())
	}
	return o
}

// Detach finds the records whose parents are missing, and detaches them. It also indexes the tree.
func (o *Orphans) Detach() {
	o.Reattach()
	for _, table := range o.tree.attachable {
		for slot, id := range table.All {
			lastPose := &o.lastPoses[table.Type.Index][slot]
			isNew := o.tree.links[table.Type.Index][slot].Child != id
			isOrphan := o.isOrphan(id)
			if !isOrphan || isNew {
				*lastPose = o.tree.WorldPose(table, slot)
			}
			if isOrphan {
				o.detached = append(o.detached, orphan{table: table, slot: slot, id: id})
				o.trueRows = append(o.trueRows, table.Row(slot)...)
			}
		}
	}
	o.tree.Index(nil)
	for _, r := range o.detached {
		putPose(r.table.Type.Transform, r.table.Row(r.slot), 0, o.lastPoses[r.id.Type()][r.slot])
		r.table.Orphaned.Add(r.slot)
		invariant.Reach(invariant.OrphanDetached)
	}
}

// isOrphan reports whether any of a record's ancestors is missing. Rows from different ticks can also form a cycle.
func (o *Orphans) isOrphan(id store.ID) bool {
	for range MaxDepth + 1 {
		id = o.tree.parentOf(id)
		if id == 0 {
			return false
		}
		if table, _ := o.tree.find(id); table == nil {
			return true
		}
	}
	return true
}

// Reattach gives the detached rows their true values back. It leaves a predicted transform, from which the game has stepped on.
// A rollback puts that right.
func (o *Orphans) Reattach() {
	rows := o.trueRows
	for _, r := range o.detached {
		transform := r.table.Type.Transform
		isPredicted := r.table.Predicted.Has(r.slot)
		isHidden := isPredicted && r.table.IDs[r.slot] == 0 // by a predicted destruction, which may be undone
		if (r.table.IDs[r.slot] == r.id || isHidden) && (!isPredicted || !transform.Group.Predicted) {
			copyPose(transform, r.table.Row(r.slot), rows)
		}
		r.table.Orphaned.Remove(r.slot)
		rows = rows[r.table.Type.Size:]
	}
	o.detached = o.detached[:0]
	o.trueRows = o.trueRows[:0]
}
