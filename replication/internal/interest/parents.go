package interest

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file is the part of the rules for records that are attached to others. A child's row is relative to its parent, so a client
// holds the child only if it holds every ancestor too. An ancestor is never revealed for the sake of a child, with one exception:
// a player who stands on a ship is near that ship, however far away its centre is.

// linkOf returns a record's attachment at the last capture, or nil if it had no parent.
func (r *Rules) linkOf(recordType, slot int) *hierarchy.Link {
	if links := r.types[recordType].links; links != nil && links[slot].Parent != 0 {
		return &links[slot]
	}
	return nil
}

// findBases lists the ancestors of the client's own records.
func (v *Viewer) findBases() {
	v.lastBases, v.bases = v.bases, v.lastBases[:0]
	for i := range v.Types {
		for j := 0; v.rules.types[i].links != nil && j < len(v.Types[i].Owned); j++ {
			link := v.rules.linkOf(i, int(v.Types[i].Owned[j]))
			for depth := 0; link != nil && depth < hierarchy.MaxDepth; depth++ {
				v.bases = append(v.bases, link.Parent)
				link = v.rules.linkOf(link.Parent.Type(), link.Parent.Index())
			}
		}
	}
	slices.Sort(v.bases)
	v.bases = slices.Compact(v.bases)
}

func (v *Viewer) isBase(id store.ID) bool {
	_, found := slices.BinarySearch(v.bases, id)
	return found
}

// appendBases appends the slots of a type's records that have become bases, or have stopped being bases. With all, it also
// appends those that still are.
func (v *Viewer) appendBases(slots []int32, recordType int, all bool) []int32 {
	if !all && slices.Equal(v.bases, v.lastBases) {
		return slots
	}
	for _, bases := range [...][]store.ID{v.bases, v.lastBases} {
		for _, id := range bases {
			if id.Type() == recordType {
				slots = append(slots, int32(id.Index()))
			}
		}
	}
	return slots
}

// admitsAncestors reports whether the rules have admitted each of a record's ancestors.
func (v *Viewer) admitsAncestors(recordType, slot int) bool {
	link := v.rules.linkOf(recordType, slot)
	for depth := 0; link != nil; depth++ {
		parent := link.Parent
		if depth == hierarchy.MaxDepth || parent.Type() >= v.knownTypes || !v.Types[parent.Type()].admitted.Has(parent.Index()) {
			return false
		}
		link = v.rules.linkOf(parent.Type(), parent.Index())
	}
	return true
}

// followParents works out the scope of an attachable type from what the rules have admitted, of all types. It adds the slots that
// have entered or left to a sorted list of changed slots, and returns the list.
func (v *Viewer) followParents(recordType int, changed []int32) []int32 {
	scope := &v.Types[recordType]
	known := len(changed)
	for _, slot := range changed {
		if !scope.admitted.Has(int(slot)) {
			scope.Scope.Remove(int(slot))
		}
	}
	for slot := range scope.admitted.All() {
		isIn := v.admitsAncestors(recordType, slot)
		if isIn != scope.Scope.Has(slot) {
			scope.Scope.Put(slot, isIn)
			changed = append(changed, int32(slot))
		}
	}
	return mergeSlots(changed, known)
}

// mergeSlots sorts a list of which only the first slots are known to be sorted, and removes any repeats.
func mergeSlots(slots []int32, sorted int) []int32 {
	if len(slots) == sorted {
		return slots
	}
	slices.Sort(slots)
	return slices.Compact(slots)
}

// admitsAncestorsOfTombstone is [Viewer.admitsAncestors] for a destroyed record's parent, which may have been destroyed with it.
// It applies the rules afresh, since the viewer has yet to look at the capture.
func (v *Viewer) admitsAncestorsOfTombstone(parent store.ID) bool {
	for depth := 0; parent != 0; depth++ {
		if depth == hierarchy.MaxDepth || parent.Type() >= v.knownTypes {
			return false
		}
		scope := &v.Types[parent.Type()]
		if parent.Index() >= v.rules.types[parent.Type()].Type.Capacity { // the game wrote it, and no capture has checked it
			return false
		}
		if dead := v.rules.world.TombstoneOf(parent); dead != nil {
			if !v.admitsTombstoneAlone(dead, scope.Scope.Has(parent.Index())) {
				return false
			}
			parent = dead.Parent
			continue
		}
		if !v.rules.alive(parent) || !v.admits(scope, &v.rules.types[parent.Type()], parent.Index()) {
			return false
		}
		link := v.rules.linkOf(parent.Type(), parent.Index())
		if link == nil {
			break
		}
		parent = link.Parent
	}
	return true
}

// ParentPose returns where the parent of the record in a slot was at the last capture, or nil if it had none.
func (v *Viewer) ParentPose(recordType, slot int) *hierarchy.Pose {
	if link := v.rules.linkOf(recordType, slot); link != nil {
		return &link.ParentPose
	}
	return nil
}
