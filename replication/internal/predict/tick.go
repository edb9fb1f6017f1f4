package predict

import (
	"cmp"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Begin starts a tick, whether it is new or part of a rollback. If ticks were skipped, the rows are saved for each of
// them as they are, since nothing has changed.
func (p *Predictor) Begin(tick store.Tick) {
	outOfReach := tick - min(tick, p.maxRollback+1) // no rollback goes back this far
	for skipped := max(p.newestTick, outOfReach) + 1; skipped < tick; skipped++ {
		for _, r := range p.records {
			last, _ := r.savedAt(p.rowsTick)
			r.now.corrected = last.corrected // the game's engine has not stepped since, so it lacks that correction here too
			r.save(skipped)
		}
		p.rowsTick = skipped
	}
	for i := range p.types {
		p.types[i].creations.Restart()
	}
	p.overtaken = slices.DeleteFunc(p.overtaken, func(c store.Creation) bool { return c.Tick <= p.newestTick })
	p.runningTick = tick
}

// End saves the rows as the prediction for the running tick. It does nothing if no tick is running.
func (p *Predictor) End() {
	tick := p.runningTick
	p.runningTick = 0
	if tick == 0 {
		return
	}
	for _, r := range p.records {
		if r.now.status == alive {
			p.correctInvalidValues(r, tick)
		}
		if p.rollingBack {
			p.applyServerState(r, tick)
			if before, _ := r.savedAt(tick); before.teleported != r.now.teleported { // the correction has made a teleport, or undone one
				r.cut()
			}
		}
		r.save(tick)
	}
	p.rowsTick = tick
	p.newestTick = max(p.newestTick, tick)
}

// correctInvalidValues does to a row what the server's capture will do, such as clamping a number to its range.
// Otherwise the two sides would go on from different values.
func (p *Predictor) correctInvalidValues(r *predictedRecord, tick store.Tick) {
	previous, previousRow := r.savedAt(tick - 1)
	if previous.status != alive {
		previousRow = r.Type.Default
	}
	row := r.Type.Trimmed(r.row(), p.scratchRow)
	for _, g := range r.Type.Groups {
		if !g.Predicted {
			continue
		}
		exact := cmp.Or(g.ExactCopy, g)
		exact.Snap(row, previousRow, &p.scratchState)
		if !g.MayBeAbsent() {
			continue
		}
		// A group that the record lacks, or that this client may not see, stays at its defaults.
		_, span, found := p.timeline.StateAt(g, r.slot, store.MaxTick)
		if found && !span.Present {
			g.Dequantise(row, g.Default)
		}
	}
	r.copyPredictedFields(row)
}
