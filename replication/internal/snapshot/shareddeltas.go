package snapshot

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file encodes each tick's most wanted deltas once for all workers, before the sends begin. That also reads the history in
// order, which is faster than encoding deltas as clients ask for them.

const (
	// maxColumns is for how many baselines a group's deltas can be shared.
	maxColumns = 4
	// slotsPerJob is how many changed records a worker takes at a time, and slotsPerStep how many it encodes while the states of
	// the next are loading.
	slotsPerJob, slotsPerStep = 256, 32
	// longBytesPerSlot is the room for long shared deltas, for each table slot of each group, up to maxSharedLongBytes.
	longBytesPerSlot, maxSharedLongBytes = 32, 4 << 20
)

// SharedDeltas is the deltas of one tick that every sender may read. It has the changed records of each group, for each baseline that
// was widely used in the tick before.
//
// After each [store.World.Prepare], call [SharedDeltas.Plan], and then [SharedDeltas.Encode] for each job, on any workers.
type SharedDeltas struct {
	world  *store.World
	tick   store.Tick
	ages   SharedAges    // of that tick
	caches []*deltaCache // by worker
	groups []sharedGroup // by the server's group
	jobs   []encodingJob
	// long has a part for each worker, which holds first the long deltas that it has shared, and then those in its own cache.
	long []byte
}

type sharedGroup struct {
	columns []deltaColumn
	// deltas is the memory of the columns, and filled the slots at which any of them is not 0. Both are nil until they are needed.
	deltas []encodedDelta
	filled bitset.Set
}

// deltaColumn is one group's deltas from one baseline, by slot. It has 0 for a record that has not changed.
type deltaColumn struct {
	deltaKind
	deltas []encodedDelta
}

// deltaKind is all that a delta of a given record and group depends on.
type deltaKind struct {
	conversion *schema.Conversion
	baselineRef
}

type encodingJob struct {
	history *store.History
	slots   []int32
}

// groupUsage counts the deltas of a group that have been sent in this tick, for the first few kinds.
type groupUsage [2 * maxColumns]struct {
	deltaKind
	count int
}

func (u *groupUsage) add(kind deltaKind, count int) {
	least := &u[0]
	for i := range u {
		if u[i].deltaKind == kind {
			u[i].count += count
			return
		}
		if u[i].count < least.count {
			least = &u[i]
		}
	}
	if count > least.count {
		least.deltaKind, least.count = kind, count
	}
}

// sharedLongBytes returns one worker's room for the long deltas that it shares.
func sharedLongBytes(s *schema.Schema) int {
	return min(longBytesPerSlot*slotsOfGroups(s), maxSharedLongBytes)
}

func slotsOfGroups(s *schema.Schema) (slots int) {
	for _, g := range s.Groups {
		slots += g.Type.Capacity
	}
	return slots
}

// NewSharedDeltas returns the shared deltas of a world, and lets each worker's scratch read them.
func NewSharedDeltas(world *store.World, workers []*Scratch) *SharedDeltas {
	s := &SharedDeltas{world: world, groups: make([]sharedGroup, len(world.Histories))}
	for _, scratch := range workers {
		scratch.deltas.shared = s
		s.caches = append(s.caches, &scratch.deltas)
	}
	return s
}

// allocate is put off until there is a record to send.
func (s *SharedDeltas) allocate() {
	part := sharedLongBytes(s.world.Schema) + longBytes + 2*spareBytes
	s.long = make([]byte, part*len(s.caches))
	for worker, d := range s.caches {
		d.table = make([]cacheEntry, cacheEntriesFor(s.world.Schema))
		d.usage = make([]groupUsage, len(s.groups))
		d.longStart = worker * part
		d.long = s.long[: d.longStart : d.longStart+part]
	}
}

// Plan empties every cache if there has been a capture, and chooses the deltas to share. It returns the number of jobs.
func (s *SharedDeltas) Plan(ages SharedAges) (jobs int) {
	switch {
	case s.long == nil && slices.ContainsFunc(s.world.Types, func(c *store.Captured) bool { return c.Live.Count() > 0 }):
		s.allocate()
	case s.long == nil || s.tick == s.world.Tick:
		return 0
	}
	s.tick = s.world.Tick
	for _, d := range s.caches {
		d.tick, d.ages = s.tick, ages
		d.ownLongStart = d.longStart
		d.invalidate()
	}
	s.jobs = s.jobs[:0]
	for group, h := range s.world.Histories {
		g := &s.groups[group]
		g.choose(h, s.takeUsage(group, &ages))
		for first := 0; len(g.columns) > 0 && first < len(h.Due); first += slotsPerJob {
			s.jobs = append(s.jobs, encodingJob{h, h.Due[first:min(first+slotsPerJob, len(h.Due))]})
		}
	}
	s.ages = ages
	return len(s.jobs)
}

// takeUsage adds up the workers' usage of a group, and resets it. Clients that had a shared age are expected to take the nearest
// of the new ones.
func (s *SharedDeltas) takeUsage(group int, ages *SharedAges) (total groupUsage) {
	for _, d := range s.caches {
		for i := range d.usage[group] {
			usage := &d.usage[group][i]
			if usage.count == 0 {
				continue
			}
			kind := usage.deltaKind
			if s.ages.placeOf(kind.baselineRef) >= 0 {
				kind.age = ages.nearest(kind.age)
				kind.gap = min(kind.gap, 1) * usualGap(kind.age)
			}
			total.add(kind, usage.count)
			usage.count = 0
		}
	}
	return total
}

// nearest returns the shared age that is nearest to an age, or that age itself if none is shared.
func (a *SharedAges) nearest(age uint32) uint32 {
	best, least := age, uint32(maxSharedAge)
	for _, shared := range a {
		if apart := max(shared, age) - min(shared, age); shared != 0 && apart <= least {
			best, least = shared, apart
		}
	}
	return best
}

// choose gives a column to each kind of delta of which there have been more than half as many as there are changed records.
func (g *sharedGroup) choose(h *store.History, usage groupUsage) {
	capacity := len(h.Versions)
	before := len(g.columns)
	g.columns = g.columns[:0]
	for i := range usage {
		if len(h.Due) == 0 || 2*usage[i].count <= len(h.Due) || len(g.columns) == maxColumns {
			continue
		}
		if g.deltas == nil {
			g.columns = make([]deltaColumn, 0, maxColumns)
			g.deltas = make([]encodedDelta, maxColumns*capacity)
			g.filled = bitset.New(capacity)
		}
		g.columns = append(g.columns, deltaColumn{usage[i].deltaKind, g.deltas[len(g.columns)*capacity:][:capacity]})
	}

	// Erase the last tick's deltas, apart from those that are about to be overwritten.
	for i, column := range g.columns[:before] {
		for w, stale := range g.filled {
			if i < len(g.columns) {
				stale &^= h.Changed[w]
			}
			for slot := range bitset.Members(w, stale) {
				column.deltas[slot] = 0
			}
		}
	}
	if len(g.columns) > 0 {
		copy(g.filled, h.Changed)
	}
}

// Encode does one of the jobs that [SharedDeltas.Plan] has counted.
func (s *SharedDeltas) Encode(worker, job int) {
	d := s.caches[worker]
	h, rest := s.jobs[job].history, s.jobs[job].slots
	columns := s.groups[h.Group.Index].columns
	longEnd := cap(d.long) - longBytes - 2*spareBytes
	prefetchStates(h, rest, columns)
	for len(rest) > 0 {
		slots := rest[:min(slotsPerStep, len(rest))]
		rest = rest[len(slots):]
		prefetchStates(h, rest, columns)
		for _, column := range columns {
			source := groupSource{h, column.conversion}
			for _, slot := range slots {
				column.deltas[slot] = 0
				if len(d.long) < longEnd {
					column.deltas[slot] = d.encode(&source, int(slot), column.baselineRef, nil)
				}
			}
		}
	}
	// Other workers read a little past the end of a long delta, so this one must not write there during the sends.
	d.ownLongStart = min(len(d.long)+bitio.Slack, longEnd+spareBytes)
	d.long = d.long[:d.ownLongStart]
}

// prefetchStates starts to load the states that the deltas of the next step will probably need.
func prefetchStates(h *store.History, slots []int32, columns []deltaColumn) {
	slots = slots[:min(slotsPerStep, len(slots))]
	h.Prefetch(slots, 0)
	for _, column := range columns {
		h.Prefetch(slots, column.age)
		h.Prefetch(slots, column.age+column.gap)
	}
}

// column returns the deltas of one group and baseline, or nil if they are not shared.
func (s *SharedDeltas) column(h *groupSource, b baselineRef) []encodedDelta {
	columns := s.groups[h.Group.Index].columns
	for i := range columns {
		if columns[i].deltaKind == (deltaKind{h.conversion, b}) {
			return columns[i].deltas
		}
	}
	return nil
}
