package replica

import (
	"fmt"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/snapshot"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// This file is between the game and the predictor: the game's changes to records go down, and events come up.

// Editor implements [Replica].
func (p *Predicted) Editor() world.Editor { return p }

// Create implements [world.Editor]. The record is provisional until the server creates the same.
func (p *Predicted) Create(recordType, owner int) (store.ID, error) {
	s := p.state
	t := s.Schema.Types[recordType]
	isValidOwner := owner >= store.OwnerServer && owner < s.MaxClients
	wouldPredict := owner == s.ClientIndex || ((t.PredictedByAll || t.PredictionRadius > 0) && isValidOwner)
	switch {
	case !t.Predicts || s.Running == 0:
		return 0, fmt.Errorf("%w: a client cannot create records, except in a tick and of a type that it predicts", errs.ErrWrongMode)
	case t.Singleton:
		return 0, errs.Singleton(t.Name)
	case !wouldPredict:
		return 0, fmt.Errorf("%w: this client would not predict a %s whose owner is %d", errs.ErrNotAllowed, t.Name, owner)
	}
	id := p.predictor.Create(recordType, owner)
	if id == 0 {
		return 0, fmt.Errorf("%w: every spare slot of %s has a record that the server has yet to confirm", errs.ErrTableFull, t.Name)
	}
	return id, nil
}

// Destroy implements [world.Editor]. The record comes back if the server does not destroy it too.
func (p *Predicted) Destroy(id store.ID) error {
	table, slot := p.state.Tables.Find(id)
	if table != nil && table.Type.Singleton {
		return errs.Singleton(table.Type.Name)
	}
	if table != nil && p.state.Running != 0 && table.Predicted.Has(slot) {
		p.releaseChildren(id, 0)
		p.predictor.Destroy(id.Type(), slot)
		return nil
	}
	return fmt.Errorf("%w: a client cannot destroy records, except in a tick and those that it predicts", errs.ErrWrongMode)
}

// Teleport implements [world.Editor].
func (p *Predicted) Teleport(id store.ID) {
	table, slot := p.state.Tables.Find(id)
	p.predictor.Teleport(id, slot)
	p.mirror.Writer.Teleport(table, slot)
}

// SetOwner implements [world.Editor].
func (*Predicted) SetOwner(store.ID, int) error { return errs.ClientCannot("give records away") }

// SetKey implements [world.Editor].
func (*Predicted) SetKey(store.ID, uint64) error { return errs.ClientCannot("set keys") }

// SetPresent implements [world.Editor].
func (*Predicted) SetPresent(store.ID, int, bool) error {
	return errs.ClientCannot("add or remove optional groups")
}

var eventKinds = [...]event.Kind{
	snapshot.Created:      event.RecordCreated,
	snapshot.Destroyed:    event.RecordDestroyed,
	snapshot.LeftScope:    event.RecordLeftScope,
	snapshot.Returned:     event.RecordReturned,
	snapshot.OwnerChanged: event.OwnerChanged,
	snapshot.FieldChanged: event.FieldChanged,
}

// Report implements [predict.Listener].
func (p *Predicted) Report(change snapshot.RecordChange, id store.ID, owner, field int, row []byte) {
	if change == snapshot.WriteRefused {
		p.reporter.WriteRefused(id)
		return
	}
	if change == snapshot.Destroyed || change == snapshot.LeftScope {
		p.reporter.Removal(eventKinds[change], id, owner, p.state.Pool.Copy(row))
		return
	}
	p.reporter.Record(eventKinds[change], id, owner, field)
}

// Replaced implements [predict.Listener].
func (p *Predicted) Replaced(provisional, id store.ID, owner int) {
	p.reporter.Replaced(provisional, id, owner)
}

// Mispredicted implements [predict.Listener].
func (p *Predicted) Mispredicted(tick store.Tick, id store.ID, field int, inputMissed bool) {
	s := p.state
	s.Counts.Corrections++
	if len(s.Unreported) < cap(s.Unreported) {
		s.Unreported = append(s.Unreported, observe.Correction{Tick: uint64(tick), Record: uint64(id), Field: field, InputMissed: inputMissed})
	}
	p.reporter.Mismatch(event.Mispredicted, tick, id, field, inputMissed)
}
