package predict

import (
	"bytes"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/snapshot"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/timeline"
)

// never stands for the tick of a rollback that is not needed, or of a misprediction that did not happen. It is later than
// any real tick, so it drops out of a search for the earliest.
const never = store.MaxTick

// misprediction is a predicted value that differs from the server's.
type misprediction struct {
	tick        store.Tick
	lastCorrect store.Tick // the last tick at which the record is known to have been right
	id          store.ID
	field       int // -1 if the record was wrongly destroyed
}

// Reconcile compares the server's new states with what was predicted for their ticks. If any differs, it puts the rows
// back, and [Predictor.NextRollbackTick] then returns the ticks to run again. Call it between ticks.
func (p *Predictor) Reconcile() {
	if p.rollingBack || p.newestTick == 0 || p.isAwaitingEndOfOutage() {
		return
	}
	p.reconciledAt = p.newestTick
	p.confirmResting()
	rollbackTo := p.rescheduleCommands()
	earliest := misprediction{tick: never}
	for _, r := range p.records {
		for _, g := range r.Type.Groups {
			if !g.Predicted || !r.arrived() {
				continue
			}
			groupRollbackTo, wrong := p.compare(r, g)
			rollbackTo = min(rollbackTo, groupRollbackTo)
			if wrong.tick < earliest.tick {
				earliest = wrong
			}
		}
	}
	if earliest.id != 0 {
		inputMissed := p.missedInputTick > earliest.lastCorrect
		p.listener.Mispredicted(earliest.tick, earliest.id, earliest.field, inputMissed)
	}
	if rollbackTo == never {
		p.finishCreations()
	} else {
		p.beginRollback(rollbackTo)
	}
}

// isAwaitingEndOfOutage reports whether the server is missing this client's inputs. Each tick that it goes on missing them would be
// wrong again, so one correction at the end replaces them all. A long outage has one in each half of the longest rollback. A record
// that has just begun to be predicted cannot wait to catch up.
func (p *Predictor) isAwaitingEndOfOutage() bool {
	isNew := func(r *predictedRecord) bool {
		return r.arrived() && !slices.ContainsFunc(r.confirmed, func(c confirmedTick) bool { return c.tick != 0 })
	}
	return p.isInOutage && p.newestTick < p.reconciledAt+p.maxRollback/2 && !slices.ContainsFunc(p.records, isNew)
}

// confirmResting extends the states of the groups that the newest tick report shows to be at rest. See snapshot/resting.go.
func (p *Predictor) confirmResting() {
	if p.resting == 0 {
		return
	}
	var sum snapshot.RestingSum
	p.eachGroupWithNoUpdate(func(r *predictedRecord, g *schema.Group) { sum.Add(r.id, g) })
	if sum == p.resting { // if not, the rest of the tick's packets may yet come
		p.eachGroupWithNoUpdate(func(r *predictedRecord, g *schema.Group) { p.timeline.Extend(g, r.slot, p.reportedTick) })
		p.resting = 0
	}
}

// eachGroupWithNoUpdate visits the predicted groups whose newest state is older than the newest tick report.
func (p *Predictor) eachGroupWithNoUpdate(visit func(*predictedRecord, *schema.Group)) {
	for _, r := range p.records {
		for _, g := range r.Type.AllGroups {
			if !g.IsCompared() || !r.arrived() {
				continue
			}
			if _, span, _ := p.timeline.StateAt(g, r.slot, store.MaxTick); span.Present && span.Until < p.reportedTick {
				visit(r, g)
			}
		}
	}
}

// rescheduleCommands moves the predicted commands that the server has not handled in their ticks, and returns the tick to roll
// back to so that each runs once.
func (p *Predictor) rescheduleCommands() (rollbackTo store.Tick) {
	moved := p.commands.Reschedule(p.reportedTick)
	p.commands.Expire(p.oldestReachable())
	if moved > p.newestTick {
		return never
	}
	p.missedInputTick = max(p.missedInputTick, moved)
	return max(moved-1, p.oldestReachable(), 1)
}

// oldestReachable returns the oldest tick to which a rollback can go.
func (p *Predictor) oldestReachable() store.Tick {
	return p.newestTick - min(p.newestTick, p.maxRollback)
}

// newestComparable returns the newest tick whose state can be compared with its prediction. While there are predicted commands, that
// needs the tick's report, which says which of them the state includes.
func (p *Predictor) newestComparable() store.Tick {
	if p.commands.Len() > 0 {
		return min(p.newestTick, p.reportedTick)
	}
	return p.newestTick
}

// compare checks one group against the server's newest state, unless it has been checked against that already. It returns
// the tick to roll back to, and the misprediction that is the cause. A record that has just started to be predicted
// needs a rollback to catch up with the present, and that is no misprediction.
func (p *Predictor) compare(r *predictedRecord, g *schema.Group) (rollbackTo store.Tick, wrong misprediction) {
	none := misprediction{tick: never}
	source, state, span, found := p.serverState(g, r.slot, p.newestComparable())
	if r.now.status == dead && !p.seesPredictedGroup(r) { // no update will come to say that the record has lived
		span.Until = p.reportedTick
	}
	tick := min(span.Until, p.newestComparable())
	previous := r.confirmed[g.Part].tick
	// The record has been drawn from a later state, and a teleport may lie between the two.
	isOvertaken := max(tick, span.Jumped) < r.firstJump
	if !found || tick <= previous || isOvertaken {
		return never, none
	}
	applyAt := max(tick, p.oldestReachable())
	invariant.ReachIf(applyAt > tick, invariant.StateBeyondRollback)
	r.confirmed[g.Part] = confirmedTick{tick: tick, applyAt: applyAt}

	firstUnchecked := max(previous+1, r.creation.Tick)
	wrong = misprediction{tick: tick, lastCorrect: firstUnchecked - 1, id: r.id, field: -1}
	predicted, predictedRow := r.savedAt(applyAt)
	isTeleported := r.isNewTeleport(previous, span.Jumped)
	if isTeleported {
		r.teleportedAt = max(r.teleportedAt, span.Jumped)
	}
	switch predicted.status {
	case unknown:
		r.now.teleported = r.now.teleported || isTeleported
		return applyAt, none
	case dead:
		return applyAt, wrong
	}

	serverRow := p.scratchRow
	source.Dequantise(serverRow, state)
	for i := range g.Fields {
		leaf := &g.Fields[i]
		if leaf.Within(predictedRow, serverRow, r.Type.Fields[leaf.Parent].Tolerance) {
			continue
		}
		r.now.teleported = r.now.teleported || isTeleported || r.predictedTeleport(wrong.lastCorrect, applyAt)
		wrong.field = leaf.Parent
		return applyAt, wrong
	}
	return never, none
}

// isNewTeleport reports whether the last jump in one of the server's states is a teleport since the state that was last compared, or
// drawn if none has been. A record's creation is marked as a jump too, and is no teleport.
func (r *predictedRecord) isNewTeleport(compared, jumped store.Tick) bool {
	return jumped > max(compared, r.creation.Tick, r.firstJump)
}

// seesPredictedGroup reports whether a record has a predicted group that this client may see.
func (p *Predictor) seesPredictedGroup(r *predictedRecord) bool {
	for _, g := range r.Type.Groups {
		if _, span, _ := p.timeline.StateAt(g, r.slot, store.MaxTick); g.Predicted && span.Present {
			return true
		}
	}
	return false
}

// serverState returns the server's newest exact state of a group up to a tick. The source is the group that can decode
// the state: either the group itself or its exact copy.
func (p *Predictor) serverState(g *schema.Group, slot int, tick store.Tick) (source *schema.Group, state codec.State, span timeline.Span, found bool) {
	if g.ExactCopy != nil {
		state, span, found = p.timeline.StateAt(g.ExactCopy, slot, tick)
		if span.Present {
			_, rounded, _ := p.timeline.StateAt(g, slot, tick)
			span.Jumped = max(span.Jumped, rounded.Jumped) // the copy has no teleport from before it was first sent
			return g.ExactCopy, state, span, found
		}
	}
	// A rounded state is of no use. But a group that is absent has its defaults, which need no exact copy.
	state, span, found = p.timeline.StateAt(g, slot, tick)
	isRounded := g.ExactCopy != nil && span.Present
	return g, state, span, found && !isRounded
}

// beginRollback puts every predicted record back to the end of a tick.
func (p *Predictor) beginRollback(tick store.Tick) {
	p.rollingBack = true
	p.rowsTick = tick
	p.rolledBackTo = tick
	for _, r := range p.records {
		r.prepareFade()
		saved, savedRow := r.savedAt(tick)
		if p.isRejected(r) {
			saved.status = unknown
		}
		r.now.teleported = saved.teleported
		r.now.corrected = saved.corrected
		if saved.status == alive {
			r.copyPredictedFields(savedRow)
		}
		r.setStatus(saved.status)
		p.applyServerState(r, tick)
		r.save(tick)
	}
}

// applyServerState overwrites each group whose newest server state belongs at the end of a tick. Groups may have states
// of different ticks, so this runs after every tick of a rollback.
//
// A state that has yet to be compared is left alone, unless the rollback has not created its record again. The server has that
// record, so it must not vanish while its first state waits for a report on commands.
func (p *Predictor) applyServerState(r *predictedRecord, tick store.Tick) {
	isMissing := r.arrived() && !r.visible() && r.now.status == unknown
	for part, confirmed := range r.confirmed {
		g := r.Type.Groups[part]
		if confirmed.tick == 0 && isMissing && g.Predicted {
			confirmed = confirmedTick{tick: tick, applyAt: tick}
		}
		if confirmed.tick == 0 || confirmed.applyAt != tick {
			continue
		}
		source, state, _, found := p.serverState(g, r.slot, confirmed.tick)
		if found {
			copy(p.scratchRow, r.row())
			source.Dequantise(r.row(), state)
			r.now.corrected = r.now.corrected || r.now.status != alive || !bytes.HasPrefix(p.scratchRow, r.row())
			r.setStatus(alive)
		}
	}
}

// TakeCorrections returns what a rollback has done to the rows since the game's last tick: the tick to whose end they have gone
// back, or 0, and the records that the server's state has changed. The list is valid until the next call.
func (p *Predictor) TakeCorrections() (rolledBackTo store.Tick, corrected []store.ID) {
	rolledBackTo, p.rolledBackTo = p.rolledBackTo, 0
	p.corrected = p.corrected[:0]
	for _, r := range p.records {
		if saved, _ := r.savedAt(p.rowsTick); saved.corrected && r.visible() {
			p.corrected = append(p.corrected, r.id)
		}
	}
	return rolledBackTo, p.corrected
}

// RowsTick returns the tick whose end the rows hold.
func (p *Predictor) RowsTick() store.Tick { return p.rowsTick }

// NextRollbackTick returns the next tick to run again. Once there is none, it ends the rollback and reports false.
func (p *Predictor) NextRollbackTick() (store.Tick, bool) {
	if !p.rollingBack {
		return 0, false
	}
	if p.rowsTick < p.newestTick {
		return p.rowsTick + 1, true
	}
	p.rollingBack = false
	for _, r := range p.records {
		r.beginFade(r.row())
	}
	p.finishCreations()
	return 0, false
}

// RollingBack reports whether a rollback is under way, so that the rows are behind the newest tick.
func (p *Predictor) RollingBack() bool { return p.rollingBack }

// Reflects reports whether a record's row takes account of the server's state of a tick, given that the state has arrived.
// A predicted row does not until that state has been compared, and any rollback has finished.
func (p *Predictor) Reflects(id store.ID, tick store.Tick) bool {
	slot := int(p.tables[id.Type()].SlotOf[id.Index()])
	r := p.recordAt(id.Type(), slot)
	if r == nil || r.id != id || p.newestTick == 0 {
		return true
	}
	for _, g := range r.Type.Groups {
		if g.Predicted && r.confirmed[g.Part].tick < tick {
			return false
		}
	}
	return !p.rollingBack
}
