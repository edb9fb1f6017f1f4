//go:build netcode_invariants

package predict

import "github.com/libnetcode/libnetcode/replication/internal/invariant"

// CheckInvariants requires the predicted records to agree with the tables, and each to have the history that a rollback needs.
func (p *Predictor) CheckInvariants() {
	predicted, provisional := 0, 0
	for i, table := range p.tables {
		predicted += table.Predicted.Count()
		for _, index := range p.types[i].provisional {
			if index.inUse {
				provisional++
			}
		}
	}
	invariant.Equal("the number of predicted slots", predicted, len(p.records))
	for _, r := range p.records {
		p.checkRecord(r)
		p.checkHistory(r)
		if r.id.Index() >= r.Type.Capacity {
			provisional--
		}
	}
	invariant.Equal("the number of provisional ids that no record has", 0, provisional)
	if !p.rollingBack {
		invariant.Equal("the tick of the predicted rows", p.rowsTick, p.newestTick)
	}
}

func (p *Predictor) checkRecord(r *predictedRecord) {
	switch {
	case p.recordAt(r.Type.Index, r.slot) != r || !r.Predicted.Has(r.slot):
		r.Failf(r.slot, "has a prediction that is not found there")
	case !r.Taken().Has(r.slot) || r.Retired(r.slot):
		r.Failf(r.slot, "is predicted, and could be given to another record")
	case r.visible() && r.IDs[r.slot] != r.id:
		r.Failf(r.slot, "is predicted as %#x", r.id)
	case (r.Simulated[r.slot] != 0) != (r.now.status == alive):
		r.Failf(r.slot, "has the status %d, and is simulated: %d", r.now.status, r.Simulated[r.slot])
	case r.claimed && r.serverID == 0:
		r.Failf(r.slot, "has been claimed by no record")
	}
}

// checkHistory requires a row for each tick from the oldest that has one within a rollback's reach.
func (p *Predictor) checkHistory(r *predictedRecord) {
	hasBegun := false
	for tick := max(1, p.oldestReachable()); tick <= p.newestTick && !p.rollingBack; tick++ {
		saved, _ := r.savedAt(tick)
		if hasBegun && saved.tick != tick {
			r.Failf(r.slot, "has no prediction for tick %d, and the newest is %d", tick, p.newestTick)
		}
		hasBegun = saved.tick == tick
	}
	for _, confirmed := range r.confirmed {
		if confirmed.tick > confirmed.applyAt || confirmed.applyAt > p.newestTick {
			r.Failf(r.slot, "has a state of tick %d to apply at %d, and the newest is %d", confirmed.tick, confirmed.applyAt, p.newestTick)
		}
	}
}
