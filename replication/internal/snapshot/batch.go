package snapshot

import (
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
)

// This file is the fast path of [Sender.writeSome]. In a busy world, consecutive records usually have the same send
// history, and so can have the same baseline. Their deltas are copied from the cache into the packet in batches of up to 32.
//
// What is written must not depend on what is cached, since that varies with the number of workers.

const batchSize = 32

// updateBatch is the working memory for one batch. Each step is a separate loop over the batch, so that the processor can
// wait for many cache entries to load at once.
type updateBatch struct {
	slots   [batchSize]int32
	entries [batchSize]cacheEntry
	codes   [batchSize]bitio.Code
}

// writeBatch writes as many updates from the front of a queue as are like the one that has just been written, whose baseline
// must be made of sends. It is given that update's send state from before and after the send, and returns how many it wrote.
func (s *Sender) writeBatch(d *frameBuilder, p *groupState, queue []candidate, before, after *sendState) (count int) {
	batch := &s.scratch.batch
	// A record that could have the shared baseline must not follow one that could not.
	mask := baselineMask(before, d.now, d.last.baselineRef) | baselineMask(before, d.now, p.usualBaseline(d.sharedAge))
	// The batches start small, since the part of one that lies past the end of the run is wasted work.
	for limit := 1; ; limit = min(8*limit, batchSize) {
		size := batch.match(p.states, queue[count:min(count+limit, len(queue))], before, mask)
		size = s.writeMatched(d, p, size)
		count += size
		if size < limit {
			break
		}
	}
	if count > 0 {
		p.markBatchSent(queue[:count], after, d.now-before.lastSent)
	}
	return count
}

// baselineMask returns the bits of a send state's sent that stand for its newest acknowledged send, and for the two that a
// delta has built on. Any send state with the same last send and those bits can have the same baseline.
func baselineMask(t *sendState, now uint32, b baselineRef) uint64 {
	builtOn := t.lastSent - (now - b.age)
	return 1<<(t.lastSent-t.baseline) | 1<<builtOn | 1<<(builtOn+b.gap)
}

// writeMatched writes the deltas of the batch's slots, as far as they fit, and returns how many.
func (s *Sender) writeMatched(d *frameBuilder, p *groupState, count int) (written int) {
	batch := &s.scratch.batch
	deltas := &s.scratch.deltas
	region := deltas.region(&p.groupSource, d.last.baselineRef)
	batch.fetch(count, region)
	for ; ; written++ {
		end := batch.addHeaders(written, count, d, region)
		d.WriteAll(batch.codes[written:end])
		written = end
		if written == count {
			return count
		}
		slot := batch.slots[written]
		code := deltas.get(&p.groupSource, slot, d.last.baselineRef)
		gap := d.gaps.encode(uint32(int(slot) - d.last.index))
		if code == noDelta || d.Bits()+int(gap.Width()+code.length()) > d.room {
			return written
		}
		d.Write(gap.Value(), gap.Width())
		deltas.write(&d.Writer, code)
		d.last.index = int(slot)
	}
}

// match collects the slots of the leading candidates whose send states match a model's, and returns how many there are.
func (a *updateBatch) match(states []sendState, queue []candidate, model *sendState, mask uint64) int {
	sent := model.sent
	lastSent := model.lastSent
	flags := model.sendFlags
	for i, c := range queue {
		if !c.follows {
			return i
		}
		t := &states[c.at]
		if (t.sent^sent)&mask != 0 || t.lastSent != lastSent || t.sendFlags != flags {
			return i
		}
		a.slots[i] = t.slot
	}
	return len(queue)
}

// fetch copies the cache entries of the batch's slots.
func (a *updateBatch) fetch(count int, from cacheRegion) {
	for i, slot := range a.slots[:count] {
		a.entries[i] = *from.at(slot)
	}
}

// addHeaders joins each delta in a range to its header. It stops at one that is not in the cache, is long or far from the one
// before, or does not fit, and returns where it stopped. The frame's last header becomes that of the last delta before that.
func (a *updateBatch) addHeaders(first, end int, d *frameBuilder, from cacheRegion) int {
	gaps := &shortGaps[d.gaps]
	previous := int32(d.last.index)
	room := d.room - d.Bits()
	for i := first; i < end; i++ {
		slot, m := a.slots[i], a.entries[i]
		distance := uint32(slot - previous)
		header := bitio.Code(gaps[distance%uint32(len(gaps))])
		width := header.Width() + m.length()
		room -= int(width)
		if m.key != from.keyOf(slot) || m.length() > shortBits || width > bitio.MaxWidth || room < 0 || distance >= uint32(len(gaps)) {
			end = i
			break
		}
		a.codes[i] = header.Then(m.bits(), m.length())
		previous = slot
	}
	d.last.index = int(previous)
	return end
}

// markBatchSent does what [sendState.noteSend] would for each update in a run, by copying from a state that has just been
// sent. elapsed is the ticks since their previous send.
func (l *sendStates) markBatchSent(run []candidate, sent *sendState, elapsed uint32) {
	states := l.states
	lastSent := sent.lastSent
	baseline := sent.baseline
	sendsSinceBaseline := sent.sendsSinceBaseline
	for _, c := range run {
		t := &states[c.at]
		t.sent = t.sent<<elapsed | 1
		t.lastSent = lastSent
		t.baseline = baseline
		t.sendsSinceBaseline = sendsSinceBaseline
		t.waitingSince = 0
	}
	l.pending.RemoveRange(int(run[0].at), int(run[len(run)-1].at)) // the run is consecutive, so nothing else in this range is pending
}
