package interest

import (
	"maps"
	"slices"
)

// CopyForTombstones returns a viewer that judges tombstones as this one does now, whatever the game changes later. It serves no other
// purpose, and cannot judge the tombstone of a record that had a parent.
func (v *Viewer) CopyForTombstones() *Viewer {
	copied := &Viewer{
		Membership: v.clone(), rules: v.rules, slot: v.slot, bases: slices.Clone(v.bases), Types: make([]TypeScope, len(v.Types)),
	}
	copied.near.set(v.near.points)
	for i := range v.Types {
		scope := &v.Types[i]
		copied.Types[i] = TypeScope{
			capacity: scope.capacity, exceptions: maps.Clone(scope.exceptions), nearEnoughToPredict: slices.Clone(scope.nearEnoughToPredict),
		}
	}
	return copied
}
