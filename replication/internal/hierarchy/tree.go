// Package hierarchy attaches records to each other, such as a crate to a raft, and works out where each is in the world.
//
// The rows are the only truth: a record's parent is a ref field, and while that is set, the record's position and rotation are
// relative to the parent. So attachments are sent, predicted, rewound and saved as any other field is.
//
//   - A [Tree] reads and changes the attachments in a peer's tables.
//   - repair.go deals with a parent that a game has written straight into a row, and that cannot be right.
//   - [Orphans] keeps a client from holding a child whose parent has not arrived, or has gone first.
//   - [Drawn] places the drawn rows in the world, and hides the jump when a record changes its parent.
package hierarchy

import (
	"fmt"

	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// MaxDepth is how many ancestors a record may have.
const MaxDepth = 8

// Tree is the attachments among one peer's records.
type Tree struct {
	tables     store.Tables
	attachable []*store.Table // those whose records can have a parent
	links      [][]Link       // by type and table slot; nil for a type that is not attachable

	// firstChild and children are a linked list of children for each parent. An entry may be out of date, since the game can
	// write a row at any time, so each is checked against the child's row.
	firstChild map[store.ID]int32 // one more than an index in children
	children   []childEntry
	// added is the entries that have been made since the last [Tree.Index], so that none is made twice.
	added map[attachment]bool

	// destroyed is where each record was that has been destroyed since the last [Tree.Repair].
	destroyed map[store.ID]Pose
}

// Link is one record's attachment, as of the last [Tree.Index].
type Link struct {
	Child, Parent store.ID
	// ParentPose is where the parent was in the world. It means nothing if there is no parent.
	ParentPose Pose
}

type attachment struct{ child, parent store.ID }

type childEntry struct {
	id   store.ID
	next int32 // as in firstChild
}

// NewTree returns the tree of some empty tables.
func NewTree(tables store.Tables, memory *store.Memory) *Tree {
	t := &Tree{
		tables: tables, links: make([][]Link, len(tables)),
		firstChild: map[store.ID]int32{}, added: map[attachment]bool{}, destroyed: map[store.ID]Pose{},
	}
	for i, table := range tables {
		if table.Type.Attachable() {
			t.attachable = append(t.attachable, table)
			t.links[i] = store.Array[Link](memory, table.Slots())
		}
	}
	return t
}

// Links returns a type's links by table slot, or nil if its records cannot have a parent.
func (t *Tree) Links(recordType int) []Link { return t.links[recordType] }

// Index brings the links and the lists of children up to date with the rows. A peer that captures passes its world, which is told
// of each record that has a new parent, or that has moved with its parent.
func (t *Tree) Index(captured *store.World) {
	t.forgetChildren()
	for _, table := range t.attachable {
		for slot, id := range table.IDs[:table.Used()] {
			link := &t.links[table.Type.Index][slot]
			if id == 0 && captured != nil { // a parked record may come back with its id and its parent, and must then be listed again
				link.Child = 0
			}
			if id == 0 {
				continue
			}
			current := Link{Child: id, Parent: ParentIn(table.Type, table.Row(slot))}
			if current.Parent == 0 && link.Parent == 0 {
				link.Child = id
				continue
			}
			if current.Parent != 0 {
				t.addChild(current.Parent, id)
				current.ParentPose = t.ParentPose(table, slot)
			}
			if captured != nil && current != *link {
				captured.NoteMoved(id, current.Parent != link.Parent)
			}
			*link = current
		}
	}
}

// ListChildren brings only the lists of children up to date. It is for between captures, when the links must go on describing the
// captured rows, since the interest rules read the two together.
func (t *Tree) ListChildren() {
	for _, table := range t.attachable {
		for slot := range table.All {
			t.list(table, slot)
		}
	}
}

// list adds the record in a slot to its parent's children, unless it is there.
func (t *Tree) list(table *store.Table, slot int) {
	current := attachment{table.IDs[slot], ParentIn(table.Type, table.Row(slot))}
	link := &t.links[table.Type.Index][slot]
	if current.parent != 0 && current != (attachment{link.Child, link.Parent}) && !t.added[current] {
		t.added[current] = true
		t.addChild(current.parent, current.child)
	}
}

func (t *Tree) forgetChildren() {
	clear(t.firstChild)
	clear(t.added)
	t.children = t.children[:0]
}

func (t *Tree) addChild(parent, child store.ID) {
	t.children = append(t.children, childEntry{id: child, next: t.firstChild[parent]})
	t.firstChild[parent] = int32(len(t.children))
}

// EachChild calls a function with the table and the slot of each of a record's children. The function may detach or destroy the
// child.
func (t *Tree) EachChild(parent store.ID, visit func(table *store.Table, slot int)) {
	for next := t.firstChild[parent]; next != 0; next = t.children[next-1].next {
		table, slot := t.tables.Find(t.children[next-1].id)
		if table != nil && ParentIn(table.Type, table.Row(slot)) == parent {
			visit(table, slot)
		}
	}
}

// WorldPose returns where the record in a slot is in the world. Its type must have a transform.
func (t *Tree) WorldPose(table *store.Table, slot int) Pose {
	return t.worldPose(table, slot, MaxDepth)
}

// ParentPose returns where the parent of the record in a slot is in the world, or [Origin] if it has none.
func (t *Tree) ParentPose(table *store.Table, slot int) Pose {
	return t.parentPose(table, slot, MaxDepth)
}

func (t *Tree) worldPose(table *store.Table, slot, depthLeft int) Pose {
	pose := PoseIn(table.Type.Transform, table.Row(slot))
	if ParentIn(table.Type, table.Row(slot)) == 0 {
		return pose
	}
	parentPose := t.parentPose(table, slot, depthLeft)
	return parentPose.Compose(pose)
}

// parentPose falls back on where a parent was last seen. A row can name a parent that has gone in the ticks of a rollback, and
// until the next [Tree.Repair].
func (t *Tree) parentPose(table *store.Table, slot, depthLeft int) Pose {
	parent := ParentIn(table.Type, table.Row(slot))
	if parent == 0 || depthLeft == 0 {
		return Origin
	}
	if parentTable, parentSlot := t.find(parent); parentTable != nil {
		return t.worldPose(parentTable, parentSlot, depthLeft-1)
	}
	if pose, wasDestroyed := t.destroyed[parent]; wasDestroyed {
		return pose
	}
	if link := &t.links[table.Type.Index][slot]; link.Parent == parent {
		return link.ParentPose
	}
	if parentTable, parentSlot := t.findHidden(parent); parentTable != nil {
		return t.worldPose(parentTable, parentSlot, depthLeft-1)
	}
	return Origin
}

// ExpectParent says where the parent is of a record that is arriving in a client's table slot, in case the parent does not arrive.
func (t *Tree) ExpectParent(table *store.Table, slot int, parentPose Pose) {
	t.links[table.Type.Index][slot] = Link{Parent: ParentIn(table.Type, table.Row(slot)), ParentPose: parentPose}
}

// Detach rewrites a row that is in no table so that it has no parent, given where its parent was.
func Detach(t *schema.Type, row []byte, parentPose *Pose) {
	putPose(t.Transform, row, 0, parentPose.Compose(PoseIn(t.Transform, row)))
}

// findHidden is like find, for a record that a client has predicted to be destroyed. The server can still give that a new child.
func (t *Tree) findHidden(id store.ID) (*store.Table, int) {
	if id.Type() >= len(t.tables) || id.Index() >= t.tables[id.Type()].Slots() {
		return nil, 0
	}
	table := t.tables[id.Type()]
	slot := int(table.SlotOf[id.Index()])
	if table.Type.Transform == nil || table.IDs[slot] != 0 || !table.Predicted.Has(slot) {
		return nil, 0
	}
	return table, slot
}

// find is [store.Tables.Find] for a record that has a transform.
func (t *Tree) find(id store.ID) (*store.Table, int) {
	table, slot := t.tables.Find(id)
	if table == nil || table.Type.Transform == nil {
		return nil, 0
	}
	return table, slot
}

// SetParent attaches the record in a slot to a parent, or detaches it if that is 0, and keeps it where it is in the world.
func (t *Tree) SetParent(table *store.Table, slot int, parent store.ID) error {
	id := table.IDs[slot]
	if !table.Type.Attachable() {
		return fmt.Errorf("%w: %s has no transform with a parent", errs.ErrNotAllowed, table.Type.Name)
	}
	if parent == ParentIn(table.Type, table.Row(slot)) {
		return nil
	}
	pose := t.WorldPose(table, slot)
	if parent != 0 {
		if err := t.checkParent(id, parent); err != nil {
			return err
		}
		parentPose := t.WorldPose(t.find(parent))
		pose = parentPose.Relative(pose)
	}
	if err := checkRange(table.Type, pose); err != nil {
		return err
	}
	putPose(table.Type.Transform, table.Row(slot), parent, pose)
	t.list(table, slot)
	return nil
}

// Drop detaches the record in a slot where it is. Unlike [Tree.SetParent], it cannot fail.
func (t *Tree) Drop(table *store.Table, slot int) {
	putPose(table.Type.Transform, table.Row(slot), 0, t.WorldPose(table, slot))
}

// checkParent returns why a record cannot be attached to a parent, or nil.
func (t *Tree) checkParent(id, parent store.ID) error {
	table, _ := t.tables.Find(parent)
	switch {
	case table == nil:
		return fmt.Errorf("%w: this peer does not hold the parent %d", errs.ErrNoRecord, parent)
	case table.Type.Transform == nil:
		return fmt.Errorf("%w: the parent is a %s, which has no transform", errs.ErrNotAllowed, table.Type.Name)
	case table.Type.Transform.Position.Count > t.tables[id.Type()].Type.Transform.Position.Count:
		return fmt.Errorf("%w: the parent is a %s, which has more dimensions than its child", errs.ErrNotAllowed, table.Type.Name)
	}

	depth := 0
	for ancestor := parent; ancestor != 0 && depth <= MaxDepth; ancestor = t.parentOf(ancestor) {
		if ancestor == id {
			return errs.Invalid("attaching %d to %d would make a cycle, in which a record is its own ancestor", id, parent)
		}
		depth++
	}
	if depth > MaxDepth || t.hasDescendantBelow(id, MaxDepth-depth) {
		return errs.Invalid("attaching %d to %d would nest records more than %d deep", id, parent, MaxDepth)
	}
	return nil
}

func (t *Tree) parentOf(id store.ID) store.ID {
	table, slot := t.tables.Find(id)
	if table == nil {
		return 0
	}
	return ParentIn(table.Type, table.Row(slot))
}

// hasDescendantBelow reports whether a record has a descendant that is more than some levels beneath it.
func (t *Tree) hasDescendantBelow(id store.ID, levels int) (found bool) {
	t.EachChild(id, func(table *store.Table, slot int) {
		found = found || levels == 0 || t.hasDescendantBelow(table.IDs[slot], levels-1)
	})
	return found
}

// checkRange returns an error if a type's position cannot hold a pose, which would move the record.
func checkRange(t *schema.Type, pose Pose) error {
	f := t.Transform.Position
	for _, x := range pose.Position[:f.Count] {
		if f.Precision != 0 && (x < f.Min-f.Precision || x > f.Max+f.Precision) {
			return errs.Invalid("%s.%s would need the value %v, and its range is %v to %v", t.Name, f.Name, x, f.Min, f.Max)
		}
	}
	return nil
}
