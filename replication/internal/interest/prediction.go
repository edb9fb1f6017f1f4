package interest

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file decides which of the records in its scope a client predicts. The first of these rules that applies decides:
//
//   - The game may switch prediction on or off for one record and one client. That is an exception.
//   - A client predicts its own records, and all those of a type that is predicted by everyone.
//   - If the type has a radius for prediction, a client predicts the records that are that near to a viewpoint. The schema
//     may measure from the predicted records of another type instead, so that a client predicts whoever pushes its crates.

// Predicts reports whether the client is to predict a record in its scope, given whether it owns the record. The type must have
// predicted fields.
func (v *Viewer) Predicts(t *schema.Type, id store.ID, owned bool) bool {
	scope := &v.Types[t.Index]
	if choice := scope.exceptions[id].Prediction; choice != 0 {
		return choice > 0
	}
	return owned || t.PredictedByAll || (scope.nearEnoughToPredict != nil && scope.nearEnoughToPredict.Has(id.Index()))
}

// PredictsOnlyItsOwn reports whether the client cannot be predicting any record of a type but those that it owns.
func (v *Viewer) PredictsOnlyItsOwn(c *store.Captured) bool {
	scope := &v.Types[c.Type.Index]
	return !c.Type.PredictedByAll && scope.nearEnoughToPredict == nil && len(scope.exceptions) == 0
}

// VisiblePlayers fills a set with the slots of the players whose inputs the client may have: its own player, and the owners of the
// records in its scope. If the schema predicts, only the types that it predicts count. So a row of a scoreboard, which everyone holds,
// does not give away the moves of a player whose character is hidden.
//
// The scope is as of the last look, so a record that is new since then, or has a new owner, does not count.
func (v *Viewer) VisiblePlayers(players bitset.Set) {
	clear(players)
	players.Add(int(v.slot))
	types := v.rules.world.Types
	anyPredicted := slices.ContainsFunc(types, func(c *store.Captured) bool { return c.Type.Predicts })
	for i, c := range types {
		if anyPredicted && !c.Type.Predicts {
			continue
		}
		for w, held := range v.Types[i].Scope {
			for slot := range bitset.Members(w, held&c.Live[w]&^c.Renewed[w]) {
				if owner := c.Owners[slot]; owner >= 0 {
					players.Add(int(owner))
				}
			}
		}
	}
}

// measureForPrediction finds the records in scope that have crossed their type's radius for prediction. It adds them to a sorted list
// of changed slots, and returns the list.
func (v *Viewer) measureForPrediction(scope *TypeScope, ts *typeState, changed []int32) []int32 {
	known := len(changed)
	for _, slot := range changed {
		if !scope.Scope.Has(int(slot)) || ts.Ended.Has(int(slot)) {
			scope.nearEnoughToPredict.Remove(int(slot))
		}
	}
	centres := v.predictionCentres(ts.Type)
	for slot := range scope.Scope.All() {
		wasNear := scope.nearEnoughToPredict.Has(slot)
		radius := ts.Type.PredictionRadius
		if wasNear {
			radius = ts.Type.PredictionExitRadius
		}
		var position Position
		position.readCaptured(ts, slot)
		if centres.anyWithin(&position, radius) != wasNear {
			scope.nearEnoughToPredict.Put(slot, !wasNear)
			changed = append(changed, int32(slot))
		}
	}
	return mergeSlots(changed, known)
}

// predictionCentres returns the points from which a type's radius for prediction is measured.
func (v *Viewer) predictionCentres(t *schema.Type) *pointSet {
	if t.PredictedNear == nil {
		return &v.near
	}
	v.centreList = v.centreList[:0]
	near := &v.rules.types[t.PredictedNear.Index]
	for slot := range v.Types[near.Type.Index].Scope.All() {
		if v.Predicts(near.Type, near.IDs[slot], v.Owns(near.Captured, slot)) {
			var centre Position
			centre.readCaptured(near, slot)
			v.centreList = append(v.centreList, centre)
		}
	}
	v.centres.set(v.centreList)
	return &v.centres
}
