package snapshot

import (
	"math"
	"math/bits"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file spreads the work over several frames when many records enter a client's scope at once, as at a join or in a new level.
//
// A record with a send state costs memory, and is ranked in every frame until it has been sent. The link can carry only a few hundred
// in a frame. So the rest wait in a backlog, at one bit each, and are taken from it in order of weight as the link carries the others.
// The work is counted and not timed, so a game in virtual time repeats exactly.

const (
	// entriesPerFrame is how many records may be given send states in one frame, for all of a server's clients together.
	entriesPerFrame = 64 << 10
	// One client's share of those is at least about what the default budget can carry in a tick, and at most what the client can apply
	// without a stall of its own.
	minEntries = 256
	maxEntries = 8192
)

// Load is how many clients share a server's frame.
type Load struct {
	Clients int
	// WithBacklog is how many of them [Sender.HasBacklog] is true for.
	WithBacklog int
	// Starting is how many of them [Sender.IsStarting] is true for.
	Starting int
}

// entryLimit returns one client's share of entriesPerFrame. Any client may come to need one in this frame, but those that have a
// backlog are known to.
func (l Load) entryLimit(hasBacklog bool) int {
	sharers := l.Clients
	if hasBacklog {
		sharers = l.WithBacklog
	}
	return min(max(entriesPerFrame/max(1, sharers), minEntries), maxEntries)
}

// backlog is the records of one type that are in a client's scope, and that the sender has yet to offer to the link. The zero value is
// empty.
type backlog struct {
	slots bitset.Set // nil if there are none
	count int
	since store.Tick // when the last of them entered
	// isMixed is whether they entered at different ticks. Every other turn then ignores their weights, so that none starves.
	isMixed bool
	turns   int
	next    int // the word of slots at which the next turn begins
}

func (b *backlog) has(slot int) bool { return b.slots != nil && b.slots.Has(slot) }

func (b *backlog) word(w int) uint64 {
	if b.slots == nil {
		return 0
	}
	return b.slots[w]
}

func (b *backlog) recount() {
	b.count = b.slots.Count()
	if b.count == 0 {
		*b = backlog{}
	}
}

// entryScratch is the working memory of this file.
type entryScratch struct {
	entered, urgent bitset.Set
	slots           []int32
	buckets         []uint8
}

// HasBacklog reports whether any record is waiting in a backlog.
func (s *Sender) HasBacklog() bool {
	for i := range s.types {
		if s.types[i].backlog.count > 0 {
			return true
		}
	}
	return false
}

// holdBackEntries puts the records that have entered the scope in the type's backlog, unless they are few. It returns the slots, in
// order, whose send states are to follow the changes now.
func (s *Sender) holdBackEntries(v *typeState, changes *interest.Changes) []int32 {
	b := &v.backlog
	if b.count == 0 && changes.Entered == nil && len(changes.Slots) <= s.entriesLeft {
		s.entriesLeft -= len(changes.Slots)
		return changes.Slots
	}

	scope := s.viewer.Types[v.Type.Index].Scope
	for w := range b.slots {
		b.slots[w] &= scope[w]
	}
	// entered becomes the entries that may wait, and urgent all else that has changed.
	scratch := &s.scratch.entries
	scratch.entered = scratch.entered.Emptied(len(scope))
	scratch.urgent = scratch.urgent.Emptied(len(scope))
	entered, urgent := scratch.entered, scratch.urgent
	copy(entered, changes.Entered)
	hasStates := len(v.groups[0].states) > 0
	for _, slot := range changes.Slots {
		switch {
		case scope.Has(int(slot)) && s.mayWait(v, int(slot)):
			entered.Add(int(slot))
		case hasStates || scope.Has(int(slot)):
			urgent.Add(int(slot))
		}
	}
	s.findUrgent(v, entered, urgent)

	count := 0
	for w := range entered {
		entered[w] &^= urgent[w] | b.word(w)
		count += bits.OnesCount64(entered[w])
	}
	if count <= s.entriesLeft {
		s.entriesLeft -= count
		for w := range entered {
			urgent[w] |= entered[w]
		}
	} else {
		b.add(entered, s.tick)
	}
	for w := range b.slots {
		b.slots[w] &^= urgent[w]
	}
	b.recount()
	changes.Slots = urgent.Append(changes.Slots[:0])
	return changes.Slots
}

// mayWait reports whether the client can do without a record for a while. It cannot if it owns or predicts the record.
func (s *Sender) mayWait(v *typeState, slot int) bool {
	isNeeded := s.viewer.Owns(v.Captured, slot) || (v.clientType.Predicts && s.viewer.Predicts(v.Type, v.IDs[slot], false))
	return !isNeeded
}

// findUrgent adds to a set those of some entries that the client owns, or for whose slots it has been sent something. The order of a
// removal and of what follows it in a slot depends on their ticks, so neither can be put off.
func (s *Sender) findUrgent(v *typeState, entered, urgent bitset.Set) {
	for _, slot := range s.viewer.Types[v.Type.Index].Owned {
		if entered.Has(int(slot)) {
			urgent.Add(int(slot))
		}
	}
	p := &v.groups[0]
	s.scratch.entering = s.scratch.entering[:0]
	if len(p.states) > 0 {
		s.scratch.entering = entered.Append(s.scratch.entering)
	}
	for _, t := range p.among(s.scratch.entering) {
		if t.is(inScope) || !s.clientHasNothing(p, t) {
			urgent.Add(int(t.slot))
		}
	}
}

func (b *backlog) add(slots bitset.Set, tick store.Tick) {
	b.isMixed = b.slots != nil
	b.since = tick
	if b.slots == nil {
		b.slots = make(bitset.Set, len(slots))
	}
	for w, word := range slots {
		b.slots[w] |= word
	}
}

// takeFromBacklogs makes the next records pending, beginning with the types of the highest priority. It reports whether there were
// any backlogs.
func (s *Sender) takeFromBacklogs() bool {
	if !s.HasBacklog() {
		return false
	}
	for done := math.Inf(1); done > math.Inf(-1); {
		highest := math.Inf(-1)
		for i := range s.types {
			v := &s.types[i]
			if v.backlog.count > 0 && v.Type.Priority == done {
				s.takeFromBacklog(v)
			} else if v.backlog.count > 0 && v.Type.Priority < done {
				highest = max(highest, v.Type.Priority)
			}
		}
		done = highest
	}
	return true
}

// takeFromBacklog makes some of one type's waiting records pending: those that a message needs, and then as many as will replace the ones
// that have been sent.
func (s *Sender) takeFromBacklog(v *typeState) {
	b := &v.backlog
	scratch := &s.scratch.entries
	scratch.urgent = scratch.urgent.Emptied(len(b.slots))
	chosen := scratch.urgent
	for id := range s.messages.Awaited {
		if id.Type() == v.Type.Index && b.has(id.Index()) {
			chosen.Add(id.Index())
		}
	}
	if room := min(s.entriesLeft, s.entryLimit-v.groups[0].countUnsent()); room >= min(b.count, s.entryLimit/8) {
		s.entriesLeft -= min(room, b.count)
		s.choose(v, chosen, room)
	}

	for w := range chosen {
		b.slots[w] &^= chosen[w]
	}
	since := b.since
	b.recount()
	scratch.slots = chosen.Append(scratch.slots[:0])
	for i := 0; i < len(v.groups) && len(scratch.slots) > 0; i++ {
		p := &v.groups[i]
		s.addSendStates(p, scratch.slots)
		s.updateFlags(p, scratch.slots, s.tick)
		for _, t := range p.among(scratch.slots) {
			t.waitingSince = uint16(max(since, s.tick-min(s.tick, math.MaxInt16)))
		}
	}
}

// countUnsent returns how many records are pending that have never been sent.
func (p *groupState) countUnsent() (count int) {
	for at := range p.pending.All() {
		if !p.states[at].is(clientMayHold) {
			count++
		}
	}
	return count
}

// choose adds to a set up to some number of a backlog's slots, those of the greatest weight.
func (s *Sender) choose(v *typeState, chosen bitset.Set, count int) {
	b := &v.backlog
	b.turns++
	if count >= b.count || s.viewer.WeighsAlike(v.Type.Index) || (b.isMixed && b.turns%2 == 0) {
		b.chooseInTurn(chosen, count)
		return
	}

	invariant.Reach(invariant.BacklogByWeight)
	var counts [math.MaxUint8 + 1]int
	buckets := s.scratch.entries.buckets[:0]
	for slot := range b.slots.All() {
		bucket := bucketOf(s.viewer.Weight(v.Captured, slot))
		buckets = append(buckets, bucket)
		counts[bucket]++
	}
	s.scratch.entries.buckets = buckets
	last := uint8(0) // the bucket of which only count slots are chosen
	for ; count > counts[last]; last++ {
		count -= counts[last]
	}
	for slot := range b.slots.All() {
		if buckets[0] == last {
			count--
		}
		if buckets[0] < last || (buckets[0] == last && count >= 0) {
			chosen.Add(slot)
		}
		buckets = buckets[1:]
	}
}

// chooseInTurn adds to a set up to some number of slots, going round the table from where the last turn ended.
func (b *backlog) chooseInTurn(chosen bitset.Set, count int) {
	for range b.slots {
		for slot := range bitset.Members(b.next, b.slots[b.next]) {
			if count == 0 {
				return
			}
			chosen.Add(slot)
			count--
		}
		b.next = (b.next + 1) % len(b.slots)
	}
}
