//go:build netcode_invariants

package interest

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
)

// CheckInvariants requires the two indexes of rooms to agree, and each grid to have its records where they were captured.
func (r *Rules) CheckInvariants() {
	for i := range r.types {
		ts := &r.types[i]
		ts.checkRooms()
		if ts.grid == nil || ts.HasChanges {
			continue
		}
		for slot := range ts.Live.All() {
			var position Position
			position.readCaptured(ts, slot)
			// A move that is too small to be sent reaches the grid with the type's next change.
			kept, step := &ts.grid.positions[slot], ts.Type.Spatial.Precision
			if !ts.Rewritten.Has(slot) || kept.squaredDistance(&position) > float64(len(position))*step*step {
				invariant.Equal("a record's position in the grid", *kept, position)
			}
			invariant.Equal("a record's rooms in the grid", ts.grid.rooms[slot], filterOf(ts.roomsAt(slot)))
		}
	}
}

func (ts *typeState) checkRooms() {
	for slot := range ts.Live.All() {
		rooms := ts.roomsAt(slot)
		isIndexed := !slices.ContainsFunc(rooms, func(name Room) bool { return !ts.inRoom(slot, name) })
		if !isIndexed || !slices.IsSorted(rooms) || ts.roomZero.Has(slot) != slices.Contains(rooms, 0) {
			invariant.Failf("slot %d of %s has the rooms %v, and those rooms disagree", slot, ts.Type.Name, rooms)
		}
	}
	for name, slots := range ts.rooms {
		for w, word := range slots {
			for slot := range bitset.Members(w, word) {
				if !slices.Contains(ts.roomsAt(slot), name) {
					invariant.Failf("room %d has slot %d of %s, which has left it", name, slot, ts.Type.Name)
				}
			}
		}
	}
}

// IsSettled reports whether nothing about the viewer itself has changed since its last look.
func (v *Viewer) IsSettled() bool {
	return !v.changed && !v.scopeChanged && !v.viewpointMoved && len(v.newExceptions) == 0
}

// CheckInvariants requires the scope to be what the rules give for every record, though a look applies them only to some. hasLooked
// is whether the viewer has looked at the last capture.
func (v *Viewer) CheckInvariants(hasLooked bool) {
	for i := range v.Types {
		scope, ts := &v.Types[i], &v.rules.types[i]
		if len(scope.Owned) > 2*ts.Type.Capacity {
			invariant.Failf("player %d has a list of %d records of %s that it owns", v.slot, len(scope.Owned), ts.Type.Name)
		}
		if ts.grid != nil && !slices.Equal(slices.Sorted(slices.Values(scope.members)), scope.admitted.Append(nil)) {
			invariant.Failf("the scope of player %d differs from its list of %s", v.slot, ts.Type.Name)
		}
		if hasLooked && v.IsSettled() {
			v.checkScope(scope, ts)
		}
	}
}

func (v *Viewer) checkScope(scope *TypeScope, ts *typeState) {
	var owned []int32
	for w, live := range ts.Live {
		for slot := range bitset.Members(w, live|scope.admitted[w]|scope.Scope[w]) {
			isAdmitted := v.admits(scope, ts, slot)
			isInScope := isAdmitted && v.admitsAncestors(ts.Type.Index, slot)
			if scope.admitted.Has(slot) != isAdmitted || scope.Scope.Has(slot) != isInScope {
				invariant.Failf("for player %d, slot %d of %s is admitted: %t, and in scope: %t, where the rules say %t and %t",
					v.slot, slot, ts.Type.Name, scope.admitted.Has(slot), scope.Scope.Has(slot), isAdmitted, isInScope)
			}
			if ts.Live.Has(slot) && v.Owns(ts.Captured, slot) {
				owned = append(owned, int32(slot))
			}
		}
	}
	if !slices.Equal(scope.Owned, owned) {
		invariant.Failf("player %d is listed with the slots %v of %s, and owns %v", v.slot, scope.Owned, ts.Type.Name, owned)
	}
}
