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
// themselves if they fit, or else their offset in [deltaCache.long].
type encodedDelta uint64

const (
	lengthBits = 14
	shortBits  = 64 - lengthBits
	// noDelta means that the world no longer has the baseline, or that the delta is too long for a packet.
	noDelta encodedDelta = 1<<lengthBits - 1
)

func (d encodedDelta) length() uint { return uint(d % (1 << lengthBits)) }
func (d encodedDelta) bits() uint64 { return uint64(d >> lengthBits) }

// deltaCache holds the encoded deltas of one tick, for one worker. A delta depends only on its record and its baseline, so
// all the clients that are equally far behind share one encoding.
type deltaCache struct {
	tick store.Tick
	ages SharedAges
	// generation is in the top bits of each key, so increasing it empties the cache without touching the table.
	generation uint64
	table      []cacheEntry
	long       []byte

	usage [16]deltaUsage
	// usageCount is how many elements of usage are in use.
	usageCount int

	narrowed [3]codec.State // scratch: a state, its baseline and the state before that
	tallies  [][]uint64     // bits encoded, by group and field; nil unless there is a [Meter]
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

// deltaUsage is how many deltas of one group and baseline have been sent in this tick.
type deltaUsage struct {
	source groupSource
	baselineRef
	count     int
	wasShared bool // whether its age was one of that tick's shared ages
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
	groups := 1
	for _, g := range s.Groups {
		groups += g.Type.Capacity
	}
	return 1 << min(bits.Len(uint(regionsPerGroup*groups)), 20)
}

// TableBytes returns the size of the delta cache's table in each [Scratch].
func TableBytes(s *schema.Schema) int { return cacheEntriesFor(s) * int(unsafe.Sizeof(cacheEntry{})) }

// begin makes the cache ready for the world's last capture. For each baseline that was widely used in the previous tick,
// it encodes all the changed records at once. That reads the history in order, which is faster than encoding them as
// clients ask for them.
func (d *deltaCache) begin(world *store.World, ages SharedAges) {
	d.ages = ages
	if d.table == nil {
		d.table = make([]cacheEntry, cacheEntriesFor(world.Schema))
		d.long = make([]byte, 0, longBytes+spareBytes)
	}
	if d.tick == world.Tick {
		return
	}
	d.tick = world.Tick
	d.invalidate()
	for _, usage := range d.usage[:d.usageCount] {
		isStillShared := ages.placeOf(usage.baselineRef) >= 0
		if 2*usage.count > len(usage.source.Due) && (isStillShared || !usage.wasShared) {
			d.encodeDue(&usage.source, usage.baselineRef)
		}
	}
	d.usageCount = 0
}

// encodeDue caches the deltas of a group's changed records, until half the room for long deltas is used.
func (d *deltaCache) encodeDue(h *groupSource, b baselineRef) {
	s := d.region(h, b)
	for i := 0; i < len(h.Due) && len(d.long) <= longBytes/2; i++ {
		slot := h.Due[i]
		*s.at(slot) = cacheEntry{s.keyOf(slot), d.encode(h, int(slot), b)}
	}
}

// noteUsage notes that some deltas of one group and baseline have been sent.
func (d *deltaCache) noteUsage(h *groupSource, b baselineRef, count int) {
	for i := range d.usage[:d.usageCount] {
		if usage := &d.usage[i]; usage.source == *h && usage.baselineRef == b {
			usage.count += count
			return
		}
	}
	if count > 1 && d.usageCount < len(d.usage) {
		d.usage[d.usageCount] = deltaUsage{*h, b, count, d.ages.placeOf(b) >= 0}
		d.usageCount++
	}
}

// invalidate empties the cache.
func (d *deltaCache) invalidate() {
	d.generation += 1 << generationShift
	d.long = d.long[:0]
	if d.generation == 0 {
		d.generation = 1 << generationShift
		clear(d.table)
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
	if len(d.long) > longBytes {
		d.invalidate()
	}
	if b.age > maxCachedAge || !h.isShared() {
		return d.encode(h, int(slot), b)
	}
	s := d.region(h, b)
	m := s.at(slot)
	if m.key != s.keyOf(slot) {
		*m = cacheEntry{s.keyOf(slot), d.encode(h, int(slot), b)}
	}
	return m.encodedDelta
}

func (d *deltaCache) write(w *bitio.Writer, code encodedDelta) {
	if code.length() <= shortBits {
		w.Write(code.bits(), code.length())
	} else {
		w.Copy(d.long[code.bits():cap(d.long)], code.length())
	}
}
