package timeline

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Span says when a group had a state.
type Span struct {
	// Motion has the tick at which the group took the state, which is Changed, and how the group moved before that.
	store.Motion
	// Until is the last tick through which the group is known to have kept the state.
	Until store.Tick
	// Present is false if the record lacked the group, or this peer was not allowed to see it.
	Present bool
}

// sampleID is the index of a sample in its [groupHistory].
type sampleID int32

// noSample is a sample that is never used. Its span and its state stay zero, so it can be read like any other.
const noSample sampleID = 0

// sample is one state of one table slot, and a node in that slot's list.
type sample struct {
	Span
	older, newer sampleID
}

// slotHistory is the ends of one slot's list of samples, which is in order of time.
type slotHistory struct {
	oldest, newest sampleID
	count          int32
}

// groupHistory is the past of one group, for every slot of a table.
//
// The slots share one pool of samples, so memory depends on how much is changing and not on the table's capacity. A record
// at rest has one sample. Lists are linked because packets may arrive out of order, and a state then goes in the middle.
type groupHistory struct {
	slots     []slotHistory
	expirable bitset.Set // the slots with more than one sample; the newest never expires

	samples []sample
	free    sampleID // the first of the unused samples, which are linked by newer

	// The samples' states lie in these two arrays, by sample.
	words                          []uint32
	bytes                          []byte
	wordsPerSample, bytesPerSample int
}

func newGroupHistory(slots, words, bytes int, memory *store.Memory) groupHistory {
	h := groupHistory{
		slots:          store.Array[slotHistory](memory, slots),
		expirable:      bitset.New(slots),
		wordsPerSample: words,
		bytesPerSample: bytes,
	}
	h.allocate() // noSample
	return h
}

// state returns a sample's state. It is valid until the next sample is allocated.
func (h *groupHistory) state(id sampleID) codec.State {
	return codec.State{
		Words: h.words[int(id)*h.wordsPerSample:][:h.wordsPerSample],
		Bytes: h.bytes[int(id)*h.bytesPerSample:][:h.bytesPerSample],
	}
}

func (h *groupHistory) allocate() sampleID {
	if id := h.free; id != noSample {
		h.free = h.samples[id].newer
		return id
	}
	h.samples = append(h.samples, sample{})
	count := len(h.samples)
	h.words = slices.Grow(h.words, h.wordsPerSample)[:count*h.wordsPerSample]
	h.bytes = slices.Grow(h.bytes, h.bytesPerSample)[:count*h.bytesPerSample]
	return sampleID(count - 1)
}

// find returns a slot's newest sample that is no later than a tick, or noSample.
func (h *groupHistory) find(slot int, tick store.Tick) sampleID {
	id := h.slots[slot].newest
	for id != noSample && h.samples[id].Changed > tick {
		id = h.samples[id].older
	}
	return id
}

// put adds a state to a slot, and drops the oldest if the slot then has more than maxSamples. If the slot already has a
// sample that began at the same tick, the two are merged: this is how a client learns that a record has stayed at rest.
func (h *groupHistory) put(slot int, span Span, state codec.State, maxSamples int32) {
	older := h.find(slot, span.Changed)
	// An update leaves out a teleport that its baseline has. It lies before that earlier state, and not between the two.
	span.Jumped = max(span.Jumped, min(h.samples[older].Jumped, h.samples[older].Changed))
	if known := &h.samples[older]; older != noSample && known.Changed == span.Changed {
		known.Until = max(known.Until, span.Until)
		known.Woke = max(known.Woke, span.Woke)
		known.Jumped = max(known.Jumped, span.Jumped)
		known.Present = span.Present
		h.state(older).Set(state)
		return
	}

	list := &h.slots[slot]
	added := h.insertAfter(list, older, span)
	h.state(added).Set(state)
	if list.count > maxSamples {
		h.dropOldest(slot)
	}
	h.expirable.Put(slot, list.count > 1)
}

// insertAfter links a new sample into a list, after an older one or, with noSample, at the start.
func (h *groupHistory) insertAfter(list *slotHistory, older sampleID, span Span) sampleID {
	added := h.allocate()
	var newer sampleID
	if older == noSample {
		newer = list.oldest
		list.oldest = added
	} else {
		newer = h.samples[older].newer
		h.samples[older].newer = added
	}
	if newer == noSample {
		list.newest = added
	} else {
		h.samples[newer].older = added
	}
	h.samples[added] = sample{Span: span, older: older, newer: newer}
	list.count++
	return added
}

func (h *groupHistory) dropOldest(slot int) {
	list := &h.slots[slot]
	dropped := list.oldest
	list.oldest = h.samples[dropped].newer
	list.count--
	if list.oldest == noSample {
		list.newest = noSample
	} else {
		h.samples[list.oldest].older = noSample
	}
	h.samples[dropped].newer = h.free
	h.free = dropped
	h.expirable.Put(slot, list.count > 1)
}

// expire drops the samples that are not needed for reading at a tick or later. With samples at 3, 7 and 12, expiring at
// 10 drops only the first, since the state at 10 is the one from 7.
func (h *groupHistory) expire(tick store.Tick) {
	for slot := range h.expirable.All() {
		list := &h.slots[slot]
		for list.count > 1 {
			second := h.samples[list.oldest].newer
			if h.samples[second].Changed > tick {
				break
			}
			h.dropOldest(slot)
		}
	}
}

func (h *groupHistory) clear(slot int) {
	for h.slots[slot].count > 0 {
		h.dropOldest(slot)
	}
}

// restart drops all but a slot's newest sample, and gives that a tick.
func (h *groupHistory) restart(slot int, tick store.Tick) {
	for h.slots[slot].count > 1 {
		h.dropOldest(slot)
	}
	if id := h.slots[slot].newest; id != noSample {
		h.samples[id].Span = Span{Motion: store.Motion{Changed: tick}, Until: tick, Present: h.samples[id].Present}
	}
}
