package snapshot

import (
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/placed"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/timeline"
)

// This file sends a record that is still as it was placed with the level. If the client has placed the same records, an update only
// has to say so, and one update says it of a run of consecutive records. All else is as for a whole update, so scope, baselines
// and the order of messages work as usual.

// maxPlacedInFrame limits the work that one small frame can ask of a client.
const maxPlacedInFrame = 8192

// placedState is what a sender knows of the placed records of one type.
type placedState struct {
	placed.Placement
	// agreed is whether the client has said that it has the same records. Until it has answered, their updates wait.
	agreed bool
}

// OfferPlaced says that a type has new placed records, and that the client is being asked whether it has them too.
func (s *Sender) OfferPlaced(recordType int, placement placed.Placement) {
	s.types[recordType].placed = placedState{Placement: placement}
}

// AnswerPlaced takes the client's answer. If its records differ, it is sent the server's like any others.
func (s *Sender) AnswerPlaced(recordType int, agreed bool) {
	state := &s.types[recordType].placed
	state.agreed = agreed
	if !agreed {
		*state = placedState{}
	}
}

// isAsPlaced reports whether a client that has the placed records could work out the first update of a group for itself.
func (p *groupState) isAsPlaced(t *sendState) bool {
	v := p.recordType
	if v.placed.Set == nil || t.sendFlags&(inScope|acked|clientPredicts) != inScope || (p.Group.MayBeAbsent() && t.is(visible)) {
		return false
	}
	slot := int(t.slot)
	// A record that has changed back, or has had an owner, needs its motion and its groups together.
	return v.IsUntouched(slot) && v.placed.Matches(v.IDs[slot], v.Keys[slot], v.Owners[slot], v.Row(slot))
}

// writePlacedRun writes one update for the leading candidates that are as placed, of which the first must be, and returns how many
// it covers. That is 0 if it does not fit.
func (s *Sender) writePlacedRun(d *frameBuilder, p *groupState, queue []candidate) (count int) {
	first := p.states[queue[0].at].slot
	group := int(queue[0].group)
	for count < len(queue) && d.placedCount+count < maxPlacedInFrame {
		c := queue[count]
		if int(c.group) != group || !p.pending.Has(int(c.at)) {
			break
		}
		t := &p.states[c.at]
		t.advanceBaseline(d.ackHorizon)
		if t.slot != first+int32(count) || !p.isAsPlaced(t) || s.mustWait(group, t) {
			break
		}
		count++
	}
	if count == 0 {
		return 0
	}
	start := d.Bits()
	d.write(&d.Writer, header{kind: kindPlaced, group: group, index: int(first)})
	d.Golomb(uint64(count-1), 0)
	if d.Bits() > d.room {
		d.Rewind(start)
		return 0
	}
	d.last.index += count - 1
	d.placedCount += count
	for _, c := range queue[:count] {
		p.states[c.at].noteSend(d.now)
		p.states[c.at].sendFlags |= clientMayHold
		p.pending.Remove(int(c.at))
	}
	d.run = s.runs.At(s.runs.Push(slotRun{int32(group), first, int32(d.last.index)}))
	s.meterType(p.Group.Type, d.Bits()-start)
	return count
}

// mirroredPlacement is the placed records of one type, once the server has said which ids they have.
type mirroredPlacement struct {
	placed.Placement
	// after is the server's last tick before that. A frame from that tick or earlier is about other records.
	after store.Tick
}

// AgreePlaced lets the server refer to some placed records, in its frames after a tick.
func (m *Mirror) AgreePlaced(placement placed.Placement, after store.Tick) {
	m.tables[placement.Type.Index].placed = mirroredPlacement{placement, after}
}

// applyPlacedRun reads the length of a run, and applies it. It reports whether the packet may be acknowledged.
func (m *Mirror) applyPlacedRun(r *bitio.Reader, h *headerCoder, p *receivedStates, table *mirroredTable) (stored bool) {
	first := h.last.index
	count := 1 + int(min(r.Golomb(0), maxPlacedInFrame))
	h.last.index += count - 1
	h.placedCount += count
	if h.placedCount > maxPlacedInFrame || h.last.index >= table.Type.Capacity {
		r.Fail()
	}
	_, hasFirst := table.placed.IndexAt(first)
	_, hasLast := table.placed.IndexAt(h.last.index)
	if r.Failed() || !hasFirst || !hasLast || m.tick <= table.placed.after {
		return m.tick <= table.levelEndedAt
	}
	for slot := first; slot < first+count; slot++ {
		index, _ := table.placed.IndexAt(slot)
		w := wholeUpdate{owner: store.OwnerServer, key: table.placed.Keys[index], span: absentSpan(m.tick)}
		w.ID = table.placed.ID(index)
		p.scratch.Set(p.group.Default)
		if !p.group.MayBeAbsent() {
			w.span = timeline.Span{Motion: store.Motion{Changed: m.tick}, Until: m.tick, Present: true}
			p.group.Quantise(p.scratch, table.Type.Trimmed(table.placed.Row(index), m.spareRow), nil)
		}
		m.applyWhole(&w, p, table, table.records.Add(slot))
	}
	return true
}
