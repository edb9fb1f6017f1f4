package hierarchy

import (
	"math"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Drawn is where each record is to be drawn in the world.
//
// A child is drawn on its parent, wherever that is drawn. So a predicted player stands on a raft that is drawn in the past, and
// an item stays in a predicted hand. When the item is thrown, it goes from the hand's time to its own, and would jump. Instead it is
// drawn with an offset, which starts as the size of that jump and shrinks in each frame.
type Drawn struct {
	tree    *Tree
	records [][]drawnRecord // by type and table slot; nil for a type that is not attachable
	// hasTeleportedSince reports whether a record has been teleported since its drawn row, or since a tick.
	hasTeleportedSince func(table *store.Table, slot int, tick store.Tick) bool

	frame     uint64
	remaining float64 // the fraction of each offset that is left after this frame
	// isRestarting is whether the next frame does not follow from the last.
	isRestarting bool
}

// drawnRecord is how one record was last drawn.
type drawnRecord struct {
	frame uint64
	id    store.ID
	base  base
	// parentTick is the tick of the parent's row, if the base is its newest.
	parentTick store.Tick
	local      Pose // in the drawn row
	world      Pose
	// The offsets are in the world. That of the rotation is an axis whose length is the angle.
	positionOffset, rotationOffset codec.Vector
}

// base is what a drawn row is relative to.
type base struct {
	parent store.ID
	source parentSource
}

// parentSource is where a parent's pose comes from. A child can be drawn a little before its parent is, or a little after.
type parentSource uint8

const (
	fromNowhere parentSource = iota
	fromDrawnRow
	fromNewestRow
)

// anyRotation measures and moves rotations.
var anyRotation = codec.Field{Kind: codec.Quat}

// NewDrawn returns the drawn poses of a peer that has drawn arrays.
func NewDrawn(tree *Tree, hasTeleportedSince func(*store.Table, int, store.Tick) bool, memory *store.Memory) *Drawn {
	d := &Drawn{tree: tree, records: make([][]drawnRecord, len(tree.tables)), hasTeleportedSince: hasTeleportedSince}
	for _, table := range tree.attachable {
		d.records[table.Type.Index] = store.Array[drawnRecord](memory, table.Slots())
	}
	return d
}

// Restart makes the next [Drawn.Update] fade nothing, as after a seek in a recording. The receiver may be nil.
func (d *Drawn) Restart() {
	if d != nil {
		d.isRestarting = true
	}
}

// Update places the records, once a frame's drawn rows have been written. remaining is the fraction of each offset that is left
// after this frame.
func (d *Drawn) Update(remaining float64) {
	d.frame++
	if d.isRestarting {
		d.frame++ // so that no record was drawn in the frame before
		d.isRestarting = false
	}
	d.remaining = remaining
	for _, table := range d.tree.attachable {
		for slot, id := range table.Drawn.IDs[:table.Used()] {
			if id != 0 {
				d.Pose(table, slot)
			}
		}
	}
}

// Pose returns where the record in a drawn slot is drawn. Its type must have a transform.
func (d *Drawn) Pose(table *store.Table, slot int) Pose {
	if !table.Type.Attachable() {
		return PoseIn(table.Type.Transform, table.DrawnRow(slot))
	}
	r := &d.records[table.Type.Index][slot]
	if r.frame != d.frame {
		d.place(r, table, slot)
	}
	return r.world
}

func (d *Drawn) place(r *drawnRecord, table *store.Table, slot int) {
	// A provisional record keeps its slot when it gets the server's id.
	isSameRecord := r.id == table.Drawn.IDs[slot] || r.id.Index() >= table.Type.Capacity
	wasDrawn := r.frame+1 == d.frame && r.id != 0 && isSameRecord
	r.frame = d.frame // first, so that a cycle among the drawn rows ends here
	r.id = table.Drawn.IDs[slot]

	row := table.DrawnRow(slot)
	local := PoseIn(table.Type.Transform, row)
	current, parentPose := d.baseOf(ParentIn(table.Type, row))
	world := parentPose.Compose(local)
	parentIsMissing := current.parent != 0 && current.source == fromNowhere
	if parentIsMissing && !wasDrawn {
		world = d.tree.WorldPose(table, slot)
	}
	switch {
	case !wasDrawn || !parentIsMissing && (r.hasOffset() || current != r.base) && table.Teleported.Has(slot):
		r.positionOffset = codec.Vector{}
		r.rotationOffset = codec.Vector{}
	case parentIsMissing: // it waits where it is
		r.base = current
		return
	case current != r.base && !d.crossesTeleport(r, current):
		r.beginFade(d.withoutTheChange(r), world)
	}
	lastPosition := r.world.Position
	r.base = current
	if current.source == fromNewestRow {
		parentTable, parentSlot := d.tree.find(current.parent)
		r.parentTick = parentTable.Ticks[parentSlot]
	}
	r.local = local
	r.world = world
	if r.hasOffset() {
		r.fade(d.remaining, lastPosition)
	}
}

// baseOf finds a parent, which may be 0.
func (d *Drawn) baseOf(parent store.ID) (base, Pose) {
	if table, slot := d.tree.tables.FindDrawn(parent); table != nil && table.Type.Transform != nil {
		return base{parent, fromDrawnRow}, d.Pose(table, slot)
	}
	if table, slot := d.tree.find(parent); table != nil {
		return base{parent, fromNewestRow}, d.tree.WorldPose(table, slot)
	}
	return base{parent, fromNowhere}, Origin
}

// crossesTeleport reports whether a record's parent has just begun to be drawn, and a teleport may lie between its drawn row and the one
// on which the record was last drawn.
func (d *Drawn) crossesTeleport(r *drawnRecord, to base) bool {
	if r.base != (base{to.parent, fromNewestRow}) || to.source != fromDrawnRow {
		return false
	}
	table, slot := d.tree.tables.FindDrawn(to.parent)
	return d.hasTeleportedSince(table, slot, r.parentTick)
}

// withoutTheChange returns where a record would be drawn in this frame if it had kept its base, so that a rider goes on moving
// with the raft in the frame in which it steps off.
func (d *Drawn) withoutTheChange(r *drawnRecord) Pose {
	earlier, parentPose := d.baseOf(r.base.parent)
	if earlier != r.base || earlier.source == fromNowhere {
		return r.world
	}
	return r.withOffset(parentPose.Compose(r.local))
}

func (r *drawnRecord) hasOffset() bool {
	return r.positionOffset != codec.Vector{} || r.rotationOffset != codec.Vector{}
}

// beginFade sets the offsets that draw a record at one pose although it is at another.
func (r *drawnRecord) beginFade(drawn, actual Pose) {
	for axis := range drawn.Position {
		r.positionOffset[axis] = drawn.Position[axis] - actual.Position[axis]
	}
	r.rotationOffset = anyRotation.Between(actual.Rotation, drawn.Rotation)
}

// remainingWithoutReversing returns the fraction of the position's offset to keep. An item that is thrown from a predicted hand is
// drawn ahead of itself, and the usual fade would pull it back faster than it flies. So the fade takes only half of its advance
// in each frame, but lasts at most four times as long.
func (r *drawnRecord) remainingWithoutReversing(remaining float64, lastPosition [3]float64) float64 {
	var advance, squaredLength float64
	for axis, x := range r.withOffset(r.world).Position {
		advance += (x - lastPosition[axis]) * r.positionOffset[axis]
		squaredLength += r.positionOffset[axis] * r.positionOffset[axis]
	}
	if r.base.parent != 0 || advance <= 0 {
		return remaining
	}
	return max(remaining, min(1-advance/squaredLength/2, math.Sqrt(math.Sqrt(remaining))))
}

// fade shrinks the offsets, and adds them to the record's pose. lastPosition is where the last frame drew the record.
func (r *drawnRecord) fade(remaining float64, lastPosition [3]float64) {
	r.positionOffset = r.positionOffset.Faded(r.remainingWithoutReversing(remaining, lastPosition))
	r.rotationOffset = r.rotationOffset.Faded(remaining)
	r.world = r.withOffset(r.world)
}

func (r *drawnRecord) withOffset(pose Pose) Pose {
	for axis := range pose.Position {
		pose.Position[axis] += r.positionOffset[axis]
	}
	pose.Rotation = r.rotationOffset.Turn().Times(pose.Rotation)
	return pose
}
