package predict

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file draws predicted records. A correction moves the row at once, since the simulation must be right. To hide the
// jump, the record is drawn with an offset that starts as the size of the jump, and shrinks in each frame.

// prepareFade remembers a row before a rollback. If the server has teleported the record, the jump is meant to be seen.
func (r *predictedRecord) prepareFade() {
	switch {
	case r.now.teleported:
		r.cut()
	case r.now.status == alive || (!r.needsFade && r.visible() && r.Drawn.IDs[r.slot] == r.id): // the latter has yet to catch up
		r.needsFade = true
		copy(r.fadeFrom, r.row())
	}
}

// cut draws a record where its row is, with nothing left to fade.
func (r *predictedRecord) cut() {
	r.teleportedSinceDraw = true
	r.needsFade = false
	clear(r.offsets)
}

// predictedTeleport reports whether the game has teleported the record after one tick, and up to another.
func (r *predictedRecord) predictedTeleport(after, upTo store.Tick) bool {
	return slices.ContainsFunc(r.saved, func(s tickStatus) bool { return s.teleported && s.tick > after && s.tick <= upTo })
}

// rebaseOffsets is called before a frame is drawn. An offset is relative to one parent, so it is dropped if the record now has another,
// and the drawn transform fades in its place. If the record had another only during a correction, the offset is measured again.
func (r *predictedRecord) rebaseOffsets() {
	drawn := r.DrawnRow(r.slot)
	measuresAgain := r.correctedOnOtherParent && r.Drawn.IDs[r.slot] == r.id && !r.teleportedSinceDraw
	for field, offset := range r.fadedFields {
		if measuresAgain || !field.CanInterpolate(drawn, r.row()) {
			*offset = field.Offset(r.row(), drawn)
		}
	}
	r.correctedOnOtherParent = false
}

// beginFade adds the way from a row back to the remembered one to the offsets, so that the drawn record does not move.
func (r *predictedRecord) beginFade(row []byte) {
	if r.needsFade && r.now.status == alive {
		for field, offset := range r.fadedFields {
			if drawn := r.DrawnRow(r.slot); !field.CanInterpolate(drawn, row) || !field.CanInterpolate(drawn, r.fadeFrom) {
				r.correctedOnOtherParent = true
			}
			jump := field.Offset(row, r.fadeFrom)
			for i := range jump {
				offset[i] += jump[i]
			}
		}
	}
	r.needsFade = false
}

// Draw writes the drawn rows of the predicted records. Call it after the timeline has drawn the other records.
//
// clockPosition is the client's own time, and drawTime the earlier time at which the timeline draws, both in ticks.
// remaining is the fraction of each offset that is left after this frame.
func (p *Predictor) Draw(clockPosition, drawTime, remaining float64) {
	// Records are drawn one tick behind the clock, so that there are two predictions to interpolate between. At 20.25, a
	// record is a quarter of the way from tick 19 to tick 20.
	progress := max(0, min(clockPosition-float64(p.newestTick), 1))
	for _, r := range p.records {
		r.rebaseOffsets()
		r.Drawn.IDs[r.slot] = r.IDs[r.slot]
		if r.visible() {
			p.drawUnpredictedFields(r, drawTime)
			p.drawPredictedFields(r, progress, remaining)
		}
		r.Teleported.Put(r.slot, r.teleportedSinceDraw)
		r.teleportedSinceDraw = false
	}
}

// drawUnpredictedFields copies the row, and then draws the fields that are only interpolated as any other record's are.
func (p *Predictor) drawUnpredictedFields(r *predictedRecord, drawTime float64) {
	p.timeline.HideEarlier(r.Type, r.slot)
	r.Drawn.Owners[r.slot] = r.Owners[r.slot]
	r.Drawn.Present[r.slot] = r.Present[r.slot]
	drawn := r.DrawnRow(r.slot)
	copy(drawn, r.row())
	if r.arrived() {
		p.timeline.ReadUnpredicted(r.Type, r.slot, drawTime-float64(r.Type.Lag), r.owner() == p.Self, drawn)
	}
}

func (p *Predictor) drawPredictedFields(r *predictedRecord, progress, remaining float64) {
	drawn := r.DrawnRow(r.slot)
	newest, _ := r.savedAt(p.newestTick)
	previous, previousRow := r.savedAt(p.newestTick - 1)
	// If the server's state is of the newest tick, then the row before it has not been corrected.
	continuous := previous.status == alive && !newest.teleported && !newest.corrected
	for field, offset := range r.fadedFields {
		if continuous && field.CanInterpolate(drawn, previousRow) {
			field.Blend(drawn, previousRow, 1-progress)
		}
		*offset = offset.Faded(remaining)
		field.Move(drawn, *offset)
	}
}
