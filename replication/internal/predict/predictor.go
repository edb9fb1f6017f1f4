package predict

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/command"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/snapshot"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/timeline"
)

// Predictor stands between a client's mirror and its game. It holds the predicted records, and knows which tick they are at.
type Predictor struct {
	// Self is the client's player slot.
	Self int

	tables      store.Tables
	timeline    *timeline.Timeline // has the server's states
	listener    Listener
	maxRollback store.Tick

	records []*predictedRecord // oldest first
	types   []typeState
	// overtaken is the records that the server created and destroyed before this client ran the ticks that create them.
	overtaken []store.Creation

	newestTick  store.Tick // the newest tick that has ended; a rollback does not lower it
	runningTick store.Tick // the tick between Begin and End, or 0
	rowsTick    store.Tick // the tick whose end the rows hold, which is before newestTick during a rollback
	rollingBack bool

	// reportedTick is the tick of the newest tick report. The client knows of every creation up to it.
	reportedTick store.Tick
	// missedInputTick is the last tick that the server ran without this client's input.
	missedInputTick store.Tick
	// isInOutage is whether that is the newest report's own tick, and reconciledAt the newest tick at the last comparison.
	isInOutage   bool
	reconciledAt store.Tick

	// resting is the checksum in that report, until it has been used.
	resting  snapshot.RestingSum
	commands *command.Queue

	// rolledBackTo and corrected are what the game has yet to be told of a rollback.
	rolledBackTo store.Tick
	corrected    []store.ID

	scratchRow   []byte
	scratchState codec.State
}

// typeState is what the predictor keeps for one record type. It is zero for a type that is not predicted.
type typeState struct {
	bySlot      []*predictedRecord // nil where the table slot is not predicted
	pool        []*predictedRecord // not in use, and kept so that a steady game allocates nothing
	provisional []provisionalIndex
	creations   store.CreationCounter
}

// New returns a predictor that rolls back by at most maxRollback ticks.
func New(tables store.Tables, past *timeline.Timeline, commands *command.Queue, maxRollback int, listener Listener) *Predictor {
	p := &Predictor{
		tables:      tables,
		timeline:    past,
		commands:    commands,
		listener:    listener,
		maxRollback: store.Tick(maxRollback),
		types:       make([]typeState, len(tables)),
	}
	widestRow := 0
	for i, table := range tables {
		if !table.Type.Predicts {
			continue
		}
		spareSlots := table.Slots() - table.Type.Capacity
		p.types[i].bySlot = make([]*predictedRecord, table.Slots())
		p.types[i].provisional = make([]provisionalIndex, spareSlots)
		widestRow = max(widestRow, table.Type.Size)
	}
	p.scratchRow = make([]byte, widestRow)
	return p
}

// Last returns the newest tick that has ended.
func (p *Predictor) Last() store.Tick { return p.newestTick }

// EndLevel drops the provisional records. Call it after the mirror has removed the server's records of the level.
func (p *Predictor) EndLevel() {
	p.overtaken = p.overtaken[:0]
	for i := len(p.records) - 1; i >= 0; i-- {
		if !p.records[i].claimed {
			p.discard(p.records[i])
		}
	}
}

// Clear makes the predictor ready for another server. Call it after the mirror has removed every record.
func (p *Predictor) Clear() {
	p.EndLevel()
	p.newestTick = 0
	p.rowsTick = 0
	p.runningTick = 0
	p.rollingBack = false
	p.reportedTick = 0
	p.missedInputTick = 0
	p.isInOutage = false
	p.reconciledAt = 0
	p.resting = 0
	p.rolledBackTo = 0
}

// Teleport keeps a predicted record from being drawn between its places at the last tick and at the running one.
func (p *Predictor) Teleport(id store.ID, slot int) {
	if r := p.recordAt(id.Type(), slot); r != nil {
		r.now.teleported = true
		r.teleportedAt = max(r.teleportedAt, p.runningTick, p.rowsTick)
		r.teleportedSinceDraw = r.teleportedSinceDraw || !p.rollingBack
	}
}

// recordAt returns the predicted record in a table slot, or nil.
func (p *Predictor) recordAt(recordType, slot int) *predictedRecord {
	if bySlot := p.types[recordType].bySlot; bySlot != nil {
		return bySlot[slot]
	}
	return nil
}

// add starts to predict a table slot.
func (p *Predictor) add(table *store.Table, slot int, id store.ID) *predictedRecord {
	t := &p.types[table.Type.Index]
	if len(t.pool) == 0 {
		savedTicks := int(p.maxRollback) + 1 // the ticks to run again, and the one to start from
		t.pool = append(t.pool, newPredictedRecord(table, savedTicks))
	}
	r := t.pool[len(t.pool)-1]
	t.pool = t.pool[:len(t.pool)-1]
	r.reset(slot, id)
	t.bySlot[slot] = r
	p.records = append(p.records, r)
	table.Predicted.Add(slot)
	return r
}

// remove stops predicting a record.
func (p *Predictor) remove(r *predictedRecord) {
	p.freeProvisionalID(r)
	p.types[r.Type.Index].bySlot[r.slot] = nil
	position := slices.Index(p.records, r)
	p.records = slices.Delete(p.records, position, position+1)
	r.Predicted.Remove(r.slot)
	r.Simulated[r.slot] = 0
	p.timeline.MarkForRedraw(r.Type, r.slot)
	p.types[r.Type.Index].pool = append(p.types[r.Type.Index].pool, r)
}

// startPredicting takes on one of the server's records, which the game already knows. The next [Predictor.Reconcile]
// brings it up to the present with a rollback.
func (p *Predictor) startPredicting(table *store.Table, slot int, id store.ID) {
	r := p.add(table, slot, id)
	r.serverID = id
	r.claimed = true
	r.announced = true
	r.needsFade = table.Drawn.IDs[slot] == id
	copy(r.fadeFrom, table.DrawnRow(slot))
	r.firstJump = p.timeline.LastJump(table.Type, slot)
	if r.needsFade {
		r.firstJump = p.timeline.DrawnJump(table.Type, slot)
	}
}

// stopPredicting gives a record's row back to the server's newest state, as when the record passes to another owner.
func (p *Predictor) stopPredicting(r *predictedRecord) {
	for _, g := range r.Type.Groups {
		state, span, found := p.timeline.StateAt(g, r.slot, store.MaxTick)
		if r.isNewTeleport(r.confirmed[g.Part].tick, span.Jumped) {
			r.teleportedAt = max(r.teleportedAt, span.Jumped)
		}
		if found && g.Predicted {
			g.Dequantise(r.row(), state)
		}
		if g.ExactCopy != nil {
			p.forgetExactCopy(g.ExactCopy, r.slot)
		}
	}
	r.setStatus(alive)
	p.announce(r)
	p.remove(r)
	p.timeline.NoteEndOfPrediction(r.Type, r.slot, p.newestTick, r.teleportedAt)
}

// forgetExactCopy drops a copy that gets no more updates, and would be stale if the client predicted the record again. It keeps
// one that has overtaken the order to stop, since the server has by then ordered prediction again, and may not repeat the copy.
func (p *Predictor) forgetExactCopy(exact *schema.Group, slot int) {
	_, stop, _ := p.timeline.StateAt(exact.Type.Groups[0], slot, store.MaxTick)
	_, copied, _ := p.timeline.StateAt(exact, slot, store.MaxTick)
	if copied.Until <= stop.Until {
		p.timeline.ClearGroup(exact, slot)
	}
}
