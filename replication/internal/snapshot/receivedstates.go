package snapshot

import (
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// receivedStates is the newest states that have arrived for one group of each record. The server may use any of them as a
// baseline. Each slot has a ring of depth states in order of tick. The rings are side by side, so memory is touched only
// for the slots in use.
type receivedStates struct {
	group *schema.Group
	// depth is a power of two.
	depth   int
	counts  []int // by slot: how many states are stored; it stays below 2*depth
	ticks   []store.Tick
	words   []uint32
	bytes   []byte // by slot: the text and bytes fields of the newest state
	scratch codec.State
	present bitset.Set   // the slots whose newest update has the group
	writer  *groupWriter // nil unless owners write the group

	// The last few rings, from firstRemoved on, are copies of those of records that have been removed. A late frame may still
	// have a delta for one of those, and cannot be read past it without the baseline.
	firstRemoved   int
	removedIndexes []int32 // the server's index of each
	removals       int     // how many there have been. Each overwrites the oldest copy
}

// maxRemoved is how many removed records' states are kept for one group.
const maxRemoved = 64

func newReceivedStates(g *schema.Group, capacity, depth int, memory *store.Memory) receivedStates {
	removed := 0
	if g.Trends {
		removed = min(capacity, maxRemoved)
	}
	rings := capacity + removed
	return receivedStates{
		group: g, depth: depth, counts: store.Array[int](memory, rings), ticks: store.Array[store.Tick](memory, rings*depth),
		words: store.Array[uint32](memory, rings*depth*g.Words), bytes: store.Array[byte](memory, rings*g.Bytes), scratch: g.NewState(),
		present: bitset.New(capacity), firstRemoved: capacity, removedIndexes: make([]int32, removed),
	}
}

// entry returns the index in ticks of a slot's nth state.
func (p *receivedStates) entry(slot, n int) int { return slot*p.depth + n&(p.depth-1) }

func (p *receivedStates) state(slot, entry int) codec.State {
	words := p.group.Words
	bytes := p.group.Bytes
	return codec.State{Words: p.words[entry*words : (entry+1)*words], Bytes: p.bytes[slot*bytes : (slot+1)*bytes]}
}

// newest returns the entry of a slot's newest state. The slot must have a state.
func (p *receivedStates) newest(slot int) int { return p.entry(slot, p.counts[slot]-1) }

// search returns how many of a slot's states are no later than a tick, and whether there is a state of exactly that tick.
func (p *receivedStates) search(slot int, tick store.Tick) (n int, found bool) {
	count := p.counts[slot]
	for n = count; n > max(0, count-p.depth); n-- {
		if at := p.ticks[p.entry(slot, n-1)]; at <= tick {
			return n, at == tick
		}
	}
	return n, false
}

// loadBaseline puts the baseline of a delta in scratch, and reports whether every state that the delta builds on was
// found. The state at a tick is the newest from that tick or before: see baseline.go.
//
// Text and bytes fields are kept only for the newest state. That is enough: a field that the delta leaves out has not
// changed since the baseline, and the newest state is no older than the baseline.
func (p *receivedStates) loadBaseline(slot int, tick store.Tick, b baselineRef) (trend codec.Trend, found bool) {
	tick -= min(store.Tick(b.age), tick)
	dropped := max(0, p.counts[slot]-p.depth)
	n, _ := p.search(slot, tick)
	p.scratch.Set(p.state(slot, p.entry(slot, n-1)))
	if b.gap != 0 {
		n, _ = p.search(slot, tick-min(store.Tick(b.gap), tick))
	}
	return b.trend(p.state(slot, p.entry(slot, n-1)).Words), n > dropped
}

// loadRemovedBaseline is [receivedStates.loadBaseline] for a record that has been removed from an index. Of the records that have
// had that index, it is the last that had arrived by the baseline's tick.
func (p *receivedStates) loadRemovedBaseline(index int, tick store.Tick, b baselineRef) (trend codec.Trend, found bool) {
	for back := 1; back <= min(p.removals, len(p.removedIndexes)); back++ {
		place := (p.removals - back) % len(p.removedIndexes)
		if int(p.removedIndexes[place]) != index {
			continue
		}
		trend, found = p.loadBaseline(p.firstRemoved+place, tick, b)
		if found || p.counts[p.firstRemoved+place] >= p.depth { // a full ring may have dropped the baseline
			break
		}
	}
	return trend, found
}

// keepRemoved copies the states of a slot whose record is being removed from an index.
func (p *receivedStates) keepRemoved(slot, index int) {
	if len(p.removedIndexes) == 0 || p.counts[slot] == 0 {
		return
	}
	place := p.removals % len(p.removedIndexes)
	p.removals++
	p.removedIndexes[place] = int32(index)
	p.counts[p.firstRemoved+place] = p.counts[slot]
	used := min(p.counts[slot], p.depth)
	from, to := p.entry(slot, 0), p.entry(p.firstRemoved+place, 0)
	copy(p.ticks[to:], p.ticks[from:from+used])
	copy(p.words[to*p.group.Words:], p.words[from*p.group.Words:(from+used)*p.group.Words])
}

// forgetRemoved drops the copies, whose ticks mean nothing to a new sender.
func (p *receivedStates) forgetRemoved() { p.removals = 0 }

// store inserts the state in scratch, and reports whether it is the slot's newest. A state that is older than a full ring
// is dropped. The sender has counted the later sends, and will not use it as a baseline.
func (p *receivedStates) store(slot int, tick store.Tick) (newest bool) {
	count := p.counts[slot]
	n, found := p.search(slot, tick)
	if found || count-n == p.depth {
		return false
	}
	for later := count; later > n; later-- {
		to := p.entry(slot, later)
		from := p.entry(slot, later-1)
		p.ticks[to] = p.ticks[from]
		copy(p.state(slot, to).Words, p.state(slot, from).Words)
	}
	entry := p.entry(slot, n)
	p.ticks[entry] = tick
	copy(p.state(slot, entry).Words, p.scratch.Words)
	if n == count {
		copy(p.state(slot, entry).Bytes, p.scratch.Bytes)
	}
	p.counts[slot]++
	if p.counts[slot] == 2*p.depth {
		p.counts[slot] = p.depth
	}
	return n == count
}

// forget drops a slot's states, and this client's right to write the slot.
func (p *receivedStates) forget(slot int) {
	p.counts[slot] = 0
	if p.writer != nil {
		p.writer.adopt(slot, 0, 0, p.scratch)
	}
}
