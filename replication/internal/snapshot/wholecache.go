package snapshot

import (
	"github.com/libnetcode/libnetcode/internal/prefetch"
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file shares whole updates between a worker's clients, as deltacache.go does deltas. When many clients enter a level together,
// nearly all their updates are whole.

const (
	// minClientsToShare is the fewest clients for which a worker keeps a cache.
	minClientsToShare = 32
	maxCachedWholes   = 1 << 14
	cachedWholeBytes  = 72
	// maxCachedGroupBits leaves room for the longest generation, owner and key, and for the flags.
	maxCachedGroupBits = 8*cachedWholeBytes - 160
)

// wholeCache has a power of two of entries, or none.
type wholeCache []cachedWhole

// cachedWhole is what [Sender.encodeWholeState] wrote of one group of one record, at a tick.
type cachedWhole struct {
	tick  store.Tick
	key   uint32
	bits  uint32
	bytes [cachedWholeBytes + bitio.Slack]byte
}

// prepare gives the cache its memory once the server has enough clients.
func (c *wholeCache) prepare(world *store.World, load Load) {
	if *c != nil || load.Clients < minClientsToShare || len(world.Histories) == 0 {
		return
	}
	last := world.Histories[len(world.Histories)-1]
	size := 1
	for size < min(last.Before+last.Group.Type.Capacity, maxCachedWholes) {
		size *= 2
	}
	*c = make(wholeCache, size)
}

func (c wholeCache) at(key uint32) *cachedWhole { return &c[int(key)&(len(c)-1)] }

// prefetchWhole starts to load the entry of an update that is a little further on in a queue. The cache is too large to stay near the
// processor, and each client reads it in an order of its own.
func (s *Sender) prefetchWhole(queue []candidate) {
	const ahead = 6
	if cache := s.scratch.wholes; cache != nil && len(queue) > ahead {
		p := &s.groups[queue[ahead].group]
		prefetch.Object(cache.at(uint32(p.Before) + uint32(p.states[queue[ahead].at].slot)))
	}
}

// shareWholeState is [Sender.encodeWholeState] by way of the cache, for an update that is the same for most clients.
func (s *Sender) shareWholeState(w *bitio.Writer, clientGroup *schema.Group, t *sendState) {
	p := &s.groups[clientGroup.Index]
	cache := s.scratch.wholes
	hasSameLayout := p.conversion == nil && p.recordType.clientType.Predicts == p.recordType.Type.Predicts
	isUsual := t.sendFlags&(visible|clientWrites|clientPredicts) == visible
	if cache == nil || !hasSameLayout || !isUsual || p.Group.Bits > maxCachedGroupBits {
		s.encodeWholeState(w, clientGroup, t)
		return
	}
	key := uint32(p.Before) + uint32(t.slot)
	entry := cache.at(key)
	if entry.tick != s.tick || entry.key != key {
		into := bitio.NewWriter(entry.bytes[:])
		s.encodeWholeState(&into, clientGroup, t)
		entry.tick, entry.key = s.tick, key
		entry.bits = uint32(into.Bits())
	}
	w.Copy(entry.bytes[:], uint(entry.bits))
}

// prefersWhole reports whether to send a group whole in place of a delta from some baseline.
//
// For its first few ticks, a client has too short a history for the baseline that others share. Its deltas must then be encoded for
// it alone, which takes several times as long as copying a whole update. That matters only when many clients start together.
func (s *Sender) prefersWhole(p *groupState, b baselineRef, sharedAge uint32) bool {
	return s.isInRush && p.Group.Bits <= maxCachedGroupBits && b != p.usualBaseline(sharedAge)
}
