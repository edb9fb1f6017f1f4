package snapshot

import (
	"math"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file decides which pending updates go first, when the budget may not carry them all.

// predictedWeight puts the records that a client predicts ahead of nearly all others.
const predictedWeight = 64

// ranking is the order in which one client's pending updates are to be sent.
type ranking struct {
	ranked bool
	queue  []candidate // what is left to send, most urgent first

	found, sorted []candidate
}

// candidate is one pending update.
type candidate struct {
	at     int32 // a position in the group's send states
	group  uint16
	bucket uint8
	// follows is whether the previous candidate in the queue is also the previous pending update of the same group.
	follows bool
}

// bucketOf turns an urgency into a bucket, with four buckets for each doubling and the most urgent lowest. It reads the
// exponent and the top two mantissa bits of the float. An update that keeps missing out within its bucket ages into the
// next bucket, so nothing starves.
func bucketOf(urgency float32) uint8 {
	const mantissaBits, minUrgency = 23, 1.0 / (1 << 20) // below the product of three minimum priorities
	aboveMin := math.Float32bits(max(urgency, minUrgency)) - math.Float32bits(minUrgency)
	quarterDoublings := aboveMin >> (mantissaBits - 2)
	return math.MaxUint8 - uint8(min(quarterDoublings, math.MaxUint8))
}

// rank sorts the pending updates by urgency. The updates in one bucket stay in order of slot, which keeps their headers
// short.
//
// If about as many updates all fitted last time, these probably will too. Then the urgencies are not worked out, and only
// the records that the client predicts are moved to the front.
func (s *Sender) rank() {
	r := &s.scratch.ranking
	needsSort := false
	allWillFit := s.pending <= s.lastFullSend+s.lastFullSend/4
	r.found = r.found[:0]
	s.lastFullSend = 0
	for group := range s.groups {
		p := &s.groups[group]
		first := len(r.found)
		r.found = appendCandidates(slices.Grow(r.found, p.pending.Count()), group, p.pending)
		found := r.found[first:]
		if len(found) == 0 {
			continue
		}
		found[0].follows = false
		if !allWillFit || p.recordType.clientType.Predicts {
			s.assignBuckets(p, found, allWillFit)
			needsSort = true
		}
	}
	r.ranked = true
	r.queue = r.found
	if needsSort {
		r.sort()
	}
}

// appendCandidates appends a candidate for each of one group's pending positions. The list must have room for them.
func appendCandidates(list []candidate, group int, pending bitset.Set) []candidate {
	known := len(list)
	added := list[known:cap(list)]
	count := 0
	for at := range pending.All() {
		added[count] = candidate{at: int32(at), group: uint16(group), bucket: 1, follows: true}
		count++
	}
	return list[:known+count]
}

// assignBuckets gives a bucket to each candidate of one group.
func (s *Sender) assignBuckets(p *groupState, found []candidate, allWillFit bool) {
	for i := range found {
		c := &found[i]
		t := &p.states[found[i].at]
		switch {
		case !allWillFit:
			c.bucket = bucketOf(s.urgency(p, t))
		case t.is(clientPredicts):
			c.bucket = 0
		}
		c.follows = i > 0 && found[i-1].bucket == c.bucket
	}
}

// shortLife says that records of a type have lately been destroyed soon after their creation, as projectiles are.
//
// On a link that cannot carry them all, sending the longest waiting first would give the client only records that are about
// to die. So a new record of such a type is ranked by the life that it probably has left, and the newest goes first. A
// record that outlives the estimate is ranked by its wait again, so it does not starve.
type shortLife struct {
	ticks uint16     // how long the last such record lived
	until store.Tick // when the usual order returns
}

// maxShortLifeSeconds is the longest life that counts as short.
const maxShortLifeSeconds = 2

// noteLife is called for each record that is destroyed.
func (v *typeState) noteLife(dead *store.Tombstone, tickRate store.Tick) {
	if dead.FirstCaptured < dead.Tick && dead.Tick-dead.FirstCaptured <= maxShortLifeSeconds*tickRate {
		v.shortLife = shortLife{ticks: uint16(dead.Tick - dead.FirstCaptured), until: dead.Tick + tickRate}
	}
}

// urgency is an update's weight times how long it has waited.
func (s *Sender) urgency(p *groupState, t *sendState) float32 {
	if t.waitingSince == 0 {
		t.waitingSince = uint16(s.tick)
	}
	waited := uint16(s.tick) - t.waitingSince
	if life := p.recordType.shortLife; s.tick < life.until && waited < life.ticks && !t.is(clientMayHold) {
		waited = life.ticks - waited
	}
	urgency := s.viewer.Weight(p.recordType.Captured, int(t.slot)) * (float32(waited) + 1)
	if t.is(clientPredicts) {
		return predictedWeight * urgency
	}
	return urgency
}

// sort puts the queue in order of bucket, with a counting sort, which is stable.
func (r *ranking) sort() {
	var counts [math.MaxUint8 + 1]int32
	for _, c := range r.found {
		counts[c.bucket]++
	}
	start := int32(0)
	for bucket, count := range counts {
		counts[bucket] = start
		start += count
	}
	r.sorted = slices.Grow(r.sorted[:0], len(r.found))[:len(r.found)]
	for _, c := range r.found {
		r.sorted[counts[c.bucket]] = c
		counts[c.bucket]++
	}
	r.queue = r.sorted
}
