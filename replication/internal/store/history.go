package store

import (
	"github.com/libnetcode/libnetcode/internal/prefetch"
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// History is the recent states of one group, for every record of a type. Senders encode deltas from them.
//
// Each slot has a ring of states, indexed by version. A version counts changes and not ticks, so a record at rest costs
// nothing, and the baseline that a client has for it stays in the ring for ever.
type History struct {
	Group *schema.Group
	// Before is the total of the slots in all earlier groups. Adding a slot gives an index that is unique in the world.
	Before int
	// Changed is the slots with a version that has become due for sending since the last [World.ClearChanges].
	Changed bitset.Set
	// Due lists the same slots. [World.Prepare] fills it in.
	Due []int32
	// Present is the slots whose record has the group. It is nil unless the group is optional.
	Present bitset.Set
	// OwnerWrites is nil unless owners write the group.
	OwnerWrites *OwnerWrites
	// Motions is by slot, and is nil unless the group has interpolated fields.
	Motions []Motion
	// Versions is each slot's newest version. Versions wrap round.
	Versions []uint32
	// Depth is the size of the ring, a power of two. The next version is built in place, so one fewer can be read.
	Depth uint32

	unreported bitset.Set    // the slots with a version that the capture under way has yet to report
	delayed    bitset.Set    // the slots that have changed, and wait for their profile's next send
	moving     bitset.Set    // the slots that have changed, and have not been seen to stop
	writes     []writeTiming // by slot; nil unless owners write the group

	fieldVersions []uint32 // by slot and then field: the version in which the field last changed
	entries       []uint32 // by version and then slot, so that records which change in step are neighbours in memory
	bytes         []byte   // by slot: the newest text and bytes, which are sent whole and so need no past
}

func newHistory(g *schema.Group, depth int, memory *Memory) *History {
	capacity := g.Type.Capacity
	h := &History{
		Group:         g,
		Depth:         uint32(depth),
		Changed:       bitset.New(capacity),
		unreported:    bitset.New(capacity),
		Versions:      Array[uint32](memory, capacity),
		fieldVersions: Array[uint32](memory, capacity*len(g.Fields)),
		entries:       Array[uint32](memory, depth*capacity*(tickWords+g.Words)),
		bytes:         Array[byte](memory, capacity*g.Bytes),
	}
	if g.Every != 0 {
		h.delayed = bitset.New(capacity)
	}
	if g.Optional != 0 {
		h.Present = bitset.New(capacity)
	}
	if g.HasMotion {
		h.Motions = Array[Motion](memory, capacity)
		h.moving = bitset.New(capacity)
	}
	if g.Writable {
		h.OwnerWrites = NewOwnerWrites(g, capacity, memory)
		h.writes = Array[writeTiming](memory, capacity)
	}
	return h
}

// An entry is one version of one slot: two words for the tick at which it was captured, and then the state's words.
const tickWords = 2

func (h *History) indexOf(slot int, version uint32) int {
	return int(version&(h.Depth-1))*len(h.Versions) + slot
}

func (h *History) entry(slot int, version uint32) []uint32 {
	size := tickWords + h.Group.Words
	return h.entries[h.indexOf(slot, version)*size:][:size]
}

func tickOf(entry []uint32) Tick { return Tick(entry[0]) | Tick(entry[1])<<32 }

// At returns the version that a slot had at a tick, and its words. They are nil if the ring no longer has that version.
func (h *History) At(slot int, tick Tick) (version uint32, words []uint32) {
	newest := h.Versions[slot]
	// A record that has changed at every tick since is as many versions on as ticks, so try that before searching.
	if back := tickOf(h.entry(slot, newest)) - tick; back < Tick(h.Depth-1) {
		if entry := h.entry(slot, newest-uint32(back)); tickOf(entry) == tick {
			return newest - uint32(back), entry[tickWords:]
		}
	}
	for back := range h.Depth - 1 {
		if entry := h.entry(slot, newest-back); tickOf(entry) <= tick {
			return newest - back, entry[tickWords:]
		}
	}
	return 0, nil
}

// Prefetch starts to load the states that some slots had a number of versions ago. The slots must be in order.
func (h *History) Prefetch(slots []int32, back uint32) {
	size := tickWords + h.Group.Words
	var start, end int // a run of neighbouring entries
	for _, slot := range slots {
		at := h.indexOf(int(slot), h.Versions[slot]-back)
		if at != end {
			prefetch.Slice(h.entries[start*size : end*size])
			start = at
		}
		end = at + 1
	}
	prefetch.Slice(h.entries[start*size : end*size])
}

// ChangedAt returns the tick at which a slot's newest state was captured.
func (h *History) ChangedAt(slot int) Tick { return tickOf(h.entry(slot, h.Versions[slot])) }

// State returns a slot's newest state.
func (h *History) State(slot int) codec.State {
	return codec.State{Words: h.Words(slot), Bytes: h.Bytes(slot)}
}

// Words returns the numbers of a slot's newest state. A hot loop should set a state's two slices one by one, because
// copying the whole struct stalls the processor.
func (h *History) Words(slot int) []uint32 { return h.entry(slot, h.Versions[slot])[tickWords:] }

// Bytes returns the text and bytes of a slot's newest state.
func (h *History) Bytes(slot int) []byte { return h.bytes[slot*h.Group.Bytes : (slot+1)*h.Group.Bytes] }

// Has reports whether a slot's record has the group.
func (h *History) Has(slot int) bool { return h.Present == nil || h.Present.Has(slot) }

// Stamps returns the version in which each of a slot's fields last changed.
func (h *History) Stamps(slot int) []uint32 {
	fields := len(h.Group.Fields)
	return h.fieldVersions[slot*fields : (slot+1)*fields]
}

// capture quantises the fields in which some rows differ from their shadows, and returns the members of the batch that have a new
// version. It makes one only if the quantised state differs, so a change that is below a field's precision is not sent.
func (h *History) capture(batch *rowBatch, tick Tick, faults *faultTally) (changed uint64) {
	g := h.Group
	size := tickWords + g.Words
	versions := h.Versions[batch.first:]
	var next [64]int // where each member's next entry begins
	for i := range bitset.Members(0, batch.members) {
		newest := h.indexOf(batch.first+i, versions[i]) * size
		next[i] = h.indexOf(batch.first+i, versions[i]+1) * size
		copy(h.entries[next[i]:][:size], h.entries[newest:][:size])
	}

	var state codec.State
	for field := range g.Fields {
		f := &g.Fields[field]
		for i := range bitset.Members(0, batch.differingIn(f)) {
			state.Words = h.entries[next[i]+tickWords:]
			if g.Bytes > 0 {
				state.Bytes = h.Bytes(batch.first + i)
			}
			differs, fault := f.Quantise(&state, batch.rows[i*batch.size:])
			if differs {
				h.fieldVersions[(batch.first+i)*len(g.Fields)+field] = versions[i] + 1
				changed |= 1 << i
			}
			if fault != codec.NoFault && !g.IsExactCopy { // the group that it copies has the same fault
				faults.add(g.Type.Name, f, fault)
			}
		}
	}

	for i := range bitset.Members(0, changed) {
		h.entries[next[i]] = uint32(tick)
		h.entries[next[i]+1] = uint32(tick >> 32)
		versions[i]++
	}
	h.toSend()[batch.first/64] |= changed << (batch.first % 64)
	return changed
}

// toSend returns the set in which to put a slot to have it sent, at once or at its profile's next send.
func (h *History) toSend() bitset.Set {
	if h.delayed != nil {
		return h.delayed
	}
	return h.Changed
}

// changedNow reports whether the newest version changed any part of a declared field.
func (h *History) changedNow(slot, field int) bool {
	for i, version := range h.Stamps(slot) {
		if version == h.Versions[slot] && h.Group.Fields[i].Parent == field {
			return true
		}
	}
	return false
}

// releaseDelayed marks the delayed slots whose turn has come since the previous capture, and reports whether there were any.
//
// Each slot has its own phase, which spreads the records across the ticks. With a profile of every 4 ticks, slot 0 is sent
// at ticks 4, 8 and 12, and slot 1 at ticks 3, 7 and 11.
func (h *History) releaseDelayed(previous, tick Tick) (released bool) {
	every := Tick(h.Group.Every)
	for slot := range h.delayed.All() {
		phase := Tick(slot)
		if (tick+phase)/every != (previous+phase)/every {
			h.delayed.Remove(slot)
			h.Changed.Add(slot)
			released = true
		}
	}
	return released
}
