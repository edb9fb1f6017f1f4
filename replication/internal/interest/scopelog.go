package interest

import (
	"math"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/ring"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Access is what a client may have of one record: [Held], above that a bit for each aspect that it may see, and [Predicted].
type Access uint64

const (
	// Held is set if the record is in scope.
	Held Access = 1
	// Predicted is set if the client predicts the record.
	Predicted Access = 1 << 63
)

// Sees reports whether the client may see the fields of an aspect, where 0 is the fields that have none.
func (a Access) Sees(aspect int) bool { return a&(1<<aspect) != 0 }

// ScopeLog is what one client was allowed in its last ticks, so that a clip of those ticks shows it no more than it could have seen.
type ScopeLog struct {
	// Until is the last tick that the log knows of.
	Until  store.Tick
	window store.Tick
	// now is by table slot, as an id with no generation.
	now     map[store.ID]slotAccess
	changes ring.Ring[scopeChange]
}

type slotAccess struct {
	id store.ID
	Access
}

type scopeChange struct {
	tick          store.Tick // the first with the new access
	slot          store.ID
	before, after slotAccess
}

// KeepLog makes the viewer keep a log of some number of ticks, from the next capture on.
func (v *Viewer) KeepLog(ticks int) {
	v.Log = &ScopeLog{Until: v.rules.world.Tick, window: store.Tick(ticks), now: map[store.ID]slotAccess{}}
}

// logChanges notes the access to some slots after a look.
//
// A look may follow several ticks, and cannot tell in which of them a change came. So access that has been lost counts as lost in
// the first, and access that has been gained as gained in the last.
func (v *Viewer) logChanges(ts *typeState, slots []int32) {
	log := v.Log
	tick := v.rules.world.Tick
	for _, slot := range slots {
		key := store.NewID(ts.Type.Index, int(slot), 0)
		var after slotAccess
		if v.Types[ts.Type.Index].Scope.Has(int(slot)) {
			after.id = ts.IDs[slot]
			for aspect := range 1 + len(v.rules.world.Schema.Aspects) {
				if v.MaySee(ts.Captured, int(slot), aspect) {
					after.Access |= 1 << aspect
				}
			}
			if ts.Type.Predicts && v.Predicts(ts.Type, after.id, v.Owns(ts.Captured, int(slot))) {
				after.Access |= Predicted
			}
		}

		meanwhile := log.now[key]
		if tick > log.Until+1 {
			switch {
			case meanwhile.id == after.id:
				meanwhile.Access &= after.Access
			case meanwhile.id != 0 && !v.rules.alive(meanwhile.id):
				meanwhile.Access &= Held | Predicted
			default:
				meanwhile = slotAccess{}
			}
			log.change(log.Until+1, key, meanwhile)
		}
		log.change(tick, key, after)
	}
}

func (l *ScopeLog) change(tick store.Tick, slot store.ID, after slotAccess) {
	if before := l.now[slot]; before != after {
		l.changes.Push(scopeChange{tick, slot, before, after})
		l.now = put(l.now, slot, after)
	}
}

// endLook drops the changes that have passed out of the window.
func (l *ScopeLog) endLook(tick store.Tick) {
	l.Until = tick
	for oldest := l.changes.Front(); oldest != nil && oldest.tick+l.window < tick; oldest = l.changes.Front() {
		l.changes.Drop(1)
	}
}

// EverHeld returns, by type, the table slots in which the client has held a record within the window. If the log is nil, so is the
// result.
func (l *ScopeLog) EverHeld(types []*schema.Type) (slots []bitset.Set) {
	if l == nil {
		return nil
	}
	for _, t := range types {
		slots = append(slots, bitset.New(t.Capacity))
	}
	for _, slot := range l.At(0).everHeld {
		slots[slot.Type()].Add(slot.Index())
	}
	return slots
}

// PastScope is a log's access at one tick. A nil one allows everything.
type PastScope struct {
	slots [][]slotAccess // by type and table slot
	later []scopeChange  // in order for each slot
	// everHeld is the slots that have a record at any tick from the first on, in order.
	everHeld []store.ID
}

// At returns the access at a tick within the window. If the log is nil, so is the result.
func (l *ScopeLog) At(tick store.Tick) *PastScope {
	if l == nil {
		return nil
	}
	p := &PastScope{}
	for slot, access := range l.now {
		p.set(slot, access)
		p.everHeld = append(p.everHeld, slot)
	}
	for position := l.changes.Tail(); position > l.changes.Head(); position-- {
		if change := l.changes.At(position - 1); change.tick > tick {
			p.set(change.slot, change.before)
			p.later = append(p.later, *change)
			p.everHeld = append(p.everHeld, change.slot)
		}
	}
	slices.Sort(p.everHeld)
	p.everHeld = slices.Compact(p.everHeld)
	slices.Reverse(p.later)
	return p
}

func (p *PastScope) set(slot store.ID, access slotAccess) {
	if missing := slot.Type() + 1 - len(p.slots); missing > 0 {
		p.slots = append(p.slots, make([][]slotAccess, missing)...)
	}
	ofType := &p.slots[slot.Type()]
	if missing := slot.Index() + 1 - len(*ofType); missing > 0 {
		*ofType = append(*ofType, make([]slotAccess, missing)...)
	}
	(*ofType)[slot.Index()] = access
}

// AdvanceTo moves on to a later tick.
func (p *PastScope) AdvanceTo(tick store.Tick) {
	if p == nil {
		return
	}
	kept := p.later[:0]
	for _, change := range p.later {
		if change.tick <= tick {
			p.set(change.slot, change.after)
		} else {
			kept = append(kept, change)
		}
	}
	p.later = kept
}

// Held yields the id of each record that the client held. The receiver must not be nil.
func (p *PastScope) Held(yield func(store.ID) bool) {
	for _, slot := range p.everHeld {
		if id := p.slots[slot.Type()][slot.Index()].id; id != 0 && !yield(id) {
			return
		}
	}
}

// Of returns the access to a record.
func (p *PastScope) Of(id store.ID) Access {
	if p == nil {
		return math.MaxUint64
	}
	if id.Type() < len(p.slots) && id.Index() < len(p.slots[id.Type()]) && p.slots[id.Type()][id.Index()].id == id {
		return p.slots[id.Type()][id.Index()].Access
	}
	return 0
}
