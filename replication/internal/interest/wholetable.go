package interest

import (
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
)

// This file applies the rules to every record of a type with no radius, 64 table slots at a time. That is for a client that joins or
// changes its rooms, and for a capture in which many records have come or gone. It mirrors [Viewer.admits], so change them together.

// wordsPerRoom is about how many words of a set can be worked on in the time that it takes to look up one room.
const wordsPerRoom = 4

// needsWholeTable reports whether it is quicker to apply the rules to the whole of a table than to the candidates.
func (v *Viewer) needsWholeTable(ts *typeState) bool {
	return ts.grid == nil && (v.changed || v.scopeChanged || len(ts.Altered) > len(ts.Live)+wordsPerRoom*len(v.Rooms))
}

// updateWholeTable brings a type's admitted slots up to date. It fills in the changes as [Viewer.Look] reports them.
func (v *Viewer) updateWholeTable(scratch *Scratch, scope *TypeScope, ts *typeState, changes *Changes) {
	scratch.entered[ts.Type.Index] = scratch.entered[ts.Type.Index].Emptied(len(ts.Live))
	admitted := scratch.entered[ts.Type.Index]
	v.addAdmitted(admitted, scope, ts)

	// listed is the slots that are listed if they are in scope.
	scratch.found = scratch.found.Emptied(len(ts.Live))
	listed := scratch.found
	for _, id := range v.newExceptions {
		if id.Type() == ts.Type.Index {
			listed.Add(id.Index())
		}
	}
	listsEntries := ts.links != nil || ts.Type.Predicts || v.Log != nil
	changes.Slots = changes.Slots[:0]
	for w, now := range admitted {
		before := scope.admitted[w]
		stayed, entered := before&now, now&^before
		switch {
		case v.changed:
		case len(ts.Altered) > 0:
			stayed &= listed[w] | ts.altered[w]
		default:
			stayed &= listed[w]
		}
		word := stayed | before&^now
		if listsEntries {
			word |= entered
		} else if entered != 0 {
			changes.Entered = admitted
		}
		for slot := range bitset.Members(w, word) {
			changes.Slots = append(changes.Slots, int32(slot))
		}
		scope.admitted[w] = now
		admitted[w] = entered
	}
}

// addAdmitted adds to an empty set the slots that the rules admit.
func (v *Viewer) addAdmitted(set bitset.Set, scope *TypeScope, ts *typeState) {
	if v.isShutOut(ts) {
		return
	}
	for _, name := range v.Rooms {
		ts.addMembers(set, name)
	}
	for id, exception := range scope.exceptions {
		if exception.Visibility != 0 && v.rules.alive(id) {
			set.Put(id.Index(), exception.Visibility > 0)
		}
	}
	for _, slot := range scope.Owned {
		set.Add(int(slot))
	}
	if ts.Type.Singleton {
		set.Add(0)
	}
	for w := range set {
		set[w] &= ts.Live[w]
	}
	if scope.capacity < ts.Type.Capacity {
		set.RemoveRange(scope.capacity, ts.Type.Capacity-1)
	}
}
