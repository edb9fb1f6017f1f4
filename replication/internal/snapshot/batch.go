package snapshot

import (
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
)

// This file is the fast path of [Sender.writeSome]. In a busy world, consecutive records usually have the same send
// history, and so can have the same baseline. Their shared deltas are copied into the packet in batches.
//
// What is written must not depend on what is shared or cached, since that varies with the number of workers.

const batchSize = 64

// updateBatch is the working memory for a run of updates that are like the one before it. Each step is a separate short loop, so
// that the processor can wait for many deltas to load at once.
type updateBatch struct {
	// model is that update's send state from before its send, and mask is the bits of its sent that another's must match.
	model  sendState
	mask   uint64
	slots  [batchSize]int32
	deltas [batchSize]encodedDelta // 0 if it is not shared
	codes  [batchSize]bitio.Code
}

// writeBatch writes as many updates from the front of a queue as are like the one that has just been written, whose baseline
// must be made of sends. It is given that update's send state from before and after the send, and returns how many it wrote.
func (s *Sender) writeBatch(d *frameBuilder, p *groupState, queue []candidate, before, after *sendState) (count int) {
	batch := &s.scratch.batch
	batch.model = *before
	// A record that is new to the client may lack the shared baseline. Those that have it must not follow that one.
	batch.mask = baselineMask(before, d.now, d.last.baselineRef) | baselineMask(before, d.now, p.usualBaseline(d.sharedAge))
	column := s.scratch.deltas.shared.column(&p.groupSource, d.last.baselineRef)
	for {
		s.scratch.NextClient.Step()
		size := batch.match(p.states, queue[count:min(count+batchSize, len(queue))], column)
		size = s.writeMatched(d, p, size)
		count += size
		if size < batchSize {
			break
		}
	}
	if count > 0 {
		s.scratch.NextClient.Step()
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

// match collects the slots and the shared deltas of the leading candidates whose send states match the model's, and returns how
// many there are.
func (a *updateBatch) match(states []sendState, queue []candidate, column []encodedDelta) int {
	for i := range queue {
		if !queue[i].follows {
			return i
		}
		t := &states[queue[i].at]
		if (t.sent^a.model.sent)&a.mask != 0 || t.lastSent != a.model.lastSent || t.sendFlags != a.model.sendFlags {
			return i
		}
		var delta encodedDelta
		if slot := uint(t.slot); slot < uint(len(column)) {
			delta = column[slot]
		}
		a.slots[uint(i)%batchSize] = t.slot
		a.deltas[uint(i)%batchSize] = delta
	}
	return len(queue)
}

// writeMatched writes the deltas of the batch's slots, as far as they fit, and returns how many.
func (s *Sender) writeMatched(d *frameBuilder, p *groupState, count int) (written int) {
	batch := &s.scratch.batch
	deltas := &s.scratch.deltas
	for ; ; written++ {
		s.scratch.NextClient.Step()
		end := batch.addHeaders(written, count, d)
		s.scratch.NextClient.Step()
		d.WriteAll(batch.codes[written:end])
		written = end
		if written == count {
			return count
		}
		slot, code := batch.slots[written], batch.deltas[written]
		if code == 0 {
			code = deltas.get(&p.groupSource, slot, d.last.baselineRef)
		}
		gap := d.gaps.encode(uint32(int(slot) - d.last.index))
		if code == noDelta || d.Bits()+int(gap.Width()+code.length()) > d.room {
			return written
		}
		d.Write(gap.Value(), gap.Width())
		deltas.write(&d.Writer, code)
		d.last.index = int(slot)
	}
}

// addHeaders joins each delta in a range to its header. It stops at one that is not shared, is long or does not fit, and
// returns where it stopped. The frame's last header becomes that of the last delta before that.
func (a *updateBatch) addHeaders(first, end int, d *frameBuilder) (stop int) {
	gaps := &shortGaps[d.gaps]
	previous := int32(d.last.index)
	room := d.room - d.Bits()
	for stop = first; stop < end; stop++ {
		i := uint(stop) % batchSize
		slot, delta := a.slots[i], a.deltas[i]
		distance := uint32(slot - previous)
		if isShort := delta.length()-1 < shortBits; !isShort {
			break
		}
		header := bitio.Code(gaps[distance%uint32(len(gaps))])
		if distance >= uint32(len(gaps)) { // as is common in a large world
			header = d.gaps.encode(distance)
		}
		code := header.Then(delta.bits(), delta.length())
		room -= int(code.Width())
		if code.Width() > bitio.MaxWidth || room < 0 {
			break
		}
		a.codes[i] = code
		previous = slot
	}
	d.last.index = int(previous)
	return stop
}

// markBatchSent does what [sendState.noteSend] would for each update in a run, by copying from a state that has just been
// sent. elapsed is the ticks since their previous send.
func (l *sendStates) markBatchSent(run []candidate, sent *sendState, elapsed uint32) {
	states := l.states
	shift := uint64(1) << elapsed // multiplying needs no check for a long shift
	lastSent := sent.lastSent
	baseline := sent.baseline
	sendsSinceBaseline := sent.sendsSinceBaseline
	for i := range run {
		t := &states[run[i].at]
		t.sent = t.sent*shift | 1
		t.lastSent = lastSent
		t.baseline = baseline
		t.sendsSinceBaseline = sendsSinceBaseline
		t.waitingSince = 0
	}
	l.pending.RemoveRange(int(run[0].at), int(run[len(run)-1].at)) // the run is consecutive, so nothing else in this range is pending
}
