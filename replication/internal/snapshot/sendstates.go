package snapshot

import (
	"iter"
	"slices"
	"sort"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
)

// sendStates is one client's send states for one group, sorted by table slot. They are in one dense array, so a tick reads
// them in one sweep, and the memory follows the client's scope and not the table's capacity.
//
// A *position* is an index into that array. Positions change only in [sendStates.insert].
type sendStates struct {
	states []sendState
	// pending is the positions of the groups that need to be sent.
	pending bitset.Set
}

// seek returns the position where a slot's state is, or would be inserted. The search starts at from, which must not be
// past it.
func (l *sendStates) seek(from int, slot int32) (at int, found bool) {
	if from == len(l.states) || l.states[from].slot > slot {
		return from, false
	}
	last := min(from+int(slot-l.states[from].slot), len(l.states)-1) // where it is if no slot between is missing
	if l.states[last].slot == slot {
		return last, true
	}
	at = from + sort.Search(last+1-from, func(i int) bool { return l.states[from+i].slot >= slot })
	return at, at <= last && l.states[at].slot == slot
}

// find returns a slot's state, or nil.
func (l *sendStates) find(slot int) *sendState {
	if at, found := l.seek(0, int32(slot)); found {
		return &l.states[at]
	}
	return nil
}

// among yields the position and state of each of some sorted slots. It skips the slots that have no state.
func (l *sendStates) among(slots []int32) iter.Seq2[int, *sendState] {
	return func(yield func(int, *sendState) bool) {
		at, found := 0, false
		for _, slot := range slots {
			if at, found = l.seek(at, slot); found && !yield(at, &l.states[at]) {
				return
			}
		}
	}
}

// insert adds empty states for some new, sorted slots.
//
// It is also when unused states are dropped, since the array has to be shifted anyway. Usually only the states after the
// first new slot are checked, but all are before the array would grow. If it does grow, it leaves room for at least spare
// more.
func (l *sendStates) insert(slots []int32, spare int, isUnused func(*sendState) bool) {
	kept, _ := l.seek(0, slots[0])
	isFull := len(l.states)+len(slots) > cap(l.states)
	if isFull {
		kept = 0
	}
	for at := kept; at < len(l.states); at++ {
		if !isUnused(&l.states[at]) {
			l.move(kept, at)
			kept++
		}
	}
	size := kept + len(slots)
	for at := size; at < len(l.states); at++ {
		l.pending.Remove(at)
	}
	if isFull && size+size/8 > cap(l.states) { // or the next insertion would sweep it all again
		l.states = append(make([]sendState, 0, size+max(size/2, spare)), l.states...)
		l.pending = append(bitset.New(cap(l.states))[:0], l.pending...)
		l.pending = l.pending[:cap(l.pending)]
	}
	l.states = l.states[:size]

	// Merge from the end, so that each old state moves once.
	for i, slot := range slices.Backward(slots) {
		for ; kept > 0 && l.states[kept-1].slot > slot; kept-- {
			l.move(kept+i, kept-1)
		}
		l.states[kept+i] = sendState{slot: slot}
		l.pending.Remove(kept + i)
	}
}

func (l *sendStates) move(to, from int) {
	l.states[to] = l.states[from]
	l.pending.Put(to, l.pending.Has(from))
}

// markChanged marks as pending the slots that have changed, which are given both as a set and as a sorted list. It skips a
// group that the client may not see, or writes itself.
func (l *sendStates) markChanged(set bitset.Set, list []int32) {
	const seekCost = 4 // in states that could be swept instead
	switch {
	case len(l.states) == 0:
	case len(list) < len(l.states) && l.hasNoGaps():
		l.markListed(list)
	case len(list)*seekCost < len(l.states):
		for at, t := range l.among(list) {
			if t.takesChanges() {
				l.pending.Add(at)
			}
		}
	default:
		l.markMembers(set)
	}
}

// takesChanges reports whether the client may see the group, and does not write it.
func (t *sendState) takesChanges() bool { return t.sendFlags&(visible|clientWrites) == visible }

// hasNoGaps reports whether the states are of consecutive slots, as they are when the client holds a whole table.
func (l *sendStates) hasNoGaps() bool {
	return int(l.states[len(l.states)-1].slot-l.states[0].slot) == len(l.states)-1
}

// markListed marks some sorted slots, among states that have no gaps.
func (l *sendStates) markListed(slots []int32) {
	states := l.states
	first := states[0].slot
	var w uint
	var word uint64 // of pending, which is quicker to build in a register
	for _, slot := range slots {
		at := uint(slot - first)
		if at >= uint(len(states)) || !states[at].takesChanges() {
			continue
		}
		if at/64 != w {
			l.pending[w] |= word
			w, word = at/64, 0
		}
		word |= 1 << (at % 64)
	}
	l.pending[w] |= word
}

// markMembers visits every state, and builds each word of pending at once.
func (l *sendStates) markMembers(set bitset.Set) {
	for first := 0; first < len(l.states); first += 64 {
		var word uint64
		states := l.states[first:min(first+64, len(l.states))]
		for i := len(states) - 1; i >= 0; i-- {
			word <<= 1
			if t := &states[i]; t.takesChanges() {
				word |= set.Bit(int(t.slot))
			}
		}
		l.pending[first/64] |= word
	}
}
