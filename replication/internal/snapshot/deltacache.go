package snapshot

import (
	"math/bits"
	"unsafe"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

const (
	// regionsPerGroup is how many deltas of one group of a record can be cached: one for each shared age, and one for any
	// other baseline.
	regionsPerGroup = maxSharedAges + 1
	// maxCachedAge is the age of the oldest baseline whose deltas are cached.
	maxCachedAge = 255
)

// encodedDelta is the bits of an update after its header. The low lengthBits are the length. The rest are the bits
// themselves if they fit, or else their offset in [SharedDeltas.long].
type encodedDelta uint64

const (
	lengthBits = 14
	shortBits  = 64 - lengthBits
	// noDelta means that the world no longer has the baseline, or that the delta is too long for a packet.
	noDelta encodedDelta = 1<<lengthBits - 1
)

func (d encodedDelta) length() uint { return uint(d % (1 << lengthBits)) }
func (d encodedDelta) bits() uint64 { return uint64(d >> lengthBits) }

// deltaCache holds the deltas of one tick that one worker has encoded, because [SharedDeltas] lacked them. A delta depends only on its
// record and its baseline, so all the clients that are equally far behind share one encoding.
type deltaCache struct {
	tick store.Tick
	ages SharedAges
	// generation is in the top bits of each key, so increasing it empties the cache without touching the table.
	generation uint64
	table      []cacheEntry
	shared     *SharedDeltas
	// long is the start of [SharedDeltas.long], up to the end of this worker's deltas. Those begin at longStart, and the ones that
	// only it reads at ownLongStart.
	long                    []byte
	longStart, ownLongStart int
	usage                   []groupUsage // by the server's group

	narrowed [3]codec.State // scratch: a state, its baseline and the state before that
}

// groupSource is a group's history, as the clients of one revision are to be sent it.
type groupSource struct {
	*store.History
	conversion *schema.Conversion // nil if they have the group as the server has
}

// clientGroup returns the group as those clients have it.
func (s *groupSource) clientGroup() *schema.Group {
	if s.conversion != nil {
		return s.conversion.Client
	}
	return s.Group
}

// isShared reports whether the cache's keys have room for the source's deltas.
func (s *groupSource) isShared() bool {
	return s.conversion == nil || s.conversion.Index < 1<<groupKeyBits
}

type cacheEntry struct {
	key uint64
	encodedDelta
}

const (
	generationShift = 48
	groupKeyBits    = 14
	// longBytes is the room for long deltas, and spareBytes is enough for any one.
	longBytes  = 256 << 10
	spareBytes = 4 * codec.MaxGroupBits / 8
)

// cacheEntriesFor returns the size of the cache's table: a power of two, with room for every group's regions up to a
// limit.
func cacheEntriesFor(s *schema.Schema) int {
	return 1 << min(bits.Len(uint(regionsPerGroup*(1+slotsOfGroups(s)))), 20)
}

// DeltaBytes returns the most memory that a server with some number of workers needs for encoded deltas.
func DeltaBytes(s *schema.Schema, workers int) int {
	table := cacheEntriesFor(s) * int(unsafe.Sizeof(cacheEntry{}))
	columns := maxColumns * slotsOfGroups(s) * int(unsafe.Sizeof(noDelta))
	return columns + workers*(table+sharedLongBytes(s))
}

// noteUsage notes that some deltas of one group and baseline have been sent.
func (d *deltaCache) noteUsage(h *groupSource, b baselineRef, count int) {
	if count > 1 {
		d.usage[h.Group.Index].add(deltaKind{h.conversion, b}, count)
	}
}

// invalidate empties the cache.
func (d *deltaCache) invalidate() {
	d.generation += 1 << generationShift
	d.long = d.long[:d.ownLongStart]
	if d.generation == 0 {
		d.generation = 1 << generationShift
		clear(d.table)
	}
}

// makeRoom empties the cache if it may lack room for one more long delta.
func (d *deltaCache) makeRoom() {
	if len(d.long)-d.ownLongStart > longBytes {
		d.invalidate()
	}
}

// cacheRegion is the part of the table for one group and baseline, indexed by slot. In a huge world the regions wrap round
// and overlap, so each entry has a key to check.
type cacheRegion struct {
	*deltaCache
	start, key uint64
}

func (d *deltaCache) region(h *groupSource, b baselineRef) cacheRegion {
	group := h.Group.Index
	if h.conversion != nil {
		group = h.conversion.Index
	}
	regionKey := uint64(b.age)<<20 | uint64(b.gap)<<groupKeyBits | uint64(group)
	regionIndex := d.ages.placeOf(b) + 1
	start := h.Before*regionsPerGroup + regionIndex*len(h.Versions)
	if h.conversion != nil { // away from the group's own regions, which newer clients are using
		start += len(d.table)/2 + group
	}
	return cacheRegion{deltaCache: d, start: uint64(start), key: d.generation | regionKey<<store.IndexBits}
}

func (s cacheRegion) at(slot int32) *cacheEntry {
	return &s.table[(s.start+uint64(slot))&uint64(len(s.table)-1)]
}

func (s cacheRegion) keyOf(slot int32) uint64 { return s.key | uint64(slot) }

// get returns the delta of one group of a record, and encodes it if it is not cached.
func (d *deltaCache) get(h *groupSource, slot int32, b baselineRef) encodedDelta {
	if column := d.shared.column(h, b); column != nil && column[slot] != 0 {
		return column[slot]
	}
	d.makeRoom()
	if b.age > maxCachedAge || !h.isShared() {
		return d.encode(h, int(slot), b, nil)
	}
	s := d.region(h, b)
	m := s.at(slot)
	if m.key != s.keyOf(slot) {
		*m = cacheEntry{s.keyOf(slot), d.encode(h, int(slot), b, nil)}
	}
	return m.encodedDelta
}

func (d *deltaCache) write(w *bitio.Writer, code encodedDelta) {
	if code.length() <= shortBits {
		w.Write(code.bits(), code.length())
	} else {
		w.Copy(d.shared.long[code.bits():], code.length())
	}
}
