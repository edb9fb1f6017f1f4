package soak

import (
	"reflect"
	"slices"

	"github.com/libnetcode/libnetcode/replication"
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file checks a session's own bookkeeping, which can be wrong for a long time before a player notices.

// checkInvariants is for the end of a frame. It looks at one frame in many, since a fault of this kind lasts.
func (tr *trial) checkInvariants(s *replication.Session) {
	if !tr.chance(0.01) {
		return
	}
	for _, table := range hidden(s, "state", "Tables").Interface().(store.Tables) {
		tr.checkTable(table)
	}
	tr.checkPool(hidden(s, "state", "Pool", "spare"))
	tr.counts["sessions whose invariants were checked"]++
}

func (tr *trial) checkTable(t *store.Table) {
	taken := privateField(reflect.ValueOf(t), "taken").Interface().(bitset.Set)
	lowestFree := int(privateField(reflect.ValueOf(t), "lowestFree").Int())
	for slot, id := range t.IDs {
		found, isFound := t.Slot(id)
		drawnAt, isDrawn := t.DrawnSlot(t.Drawn.IDs[slot])
		var wrong string
		switch {
		case id != 0 && (!isFound || found != slot):
			wrong = "has a record that is not found there"
		case id != 0 && (!taken.Has(slot) || t.Retired(slot) || slot >= t.Used()):
			wrong = "has a record, and could be given to another"
		case !taken.Has(slot) && (slot < lowestFree || t.Retired(slot)):
			wrong = "is free, and would not be found so"
		case id == 0 && t.Simulated[slot] != 0:
			wrong = "is simulated, and has no record"
		case t.Drawn.IDs[slot] != 0 && (!isDrawn || drawnAt != slot):
			wrong = "draws a record that is not found there"
		default:
			continue
		}
		tr.failf("slot %d of the table of %s, with %s, %s", slot, t.Type.Name, name(id), wrong)
	}
}

// checkPool requires each spare buffer to have been released exactly as often as it was held.
func (tr *trial) checkPool(classes reflect.Value) {
	var spare []uintptr
	for _, class := range classes.Seq2() {
		for _, buffer := range class.Seq2() {
			if holders := privateField(buffer, "holders").Int(); holders != 0 {
				tr.failf("a spare buffer has %d holders", holders)
			}
			spare = append(spare, buffer.Pointer())
		}
	}
	slices.Sort(spare)
	if len(slices.Compact(spare)) < len(spare) {
		tr.failf("a buffer is spare twice")
	}
}
