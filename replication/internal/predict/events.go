package predict

import (
	"github.com/libnetcode/libnetcode/replication/internal/snapshot"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file turns the mirror's changes and the game's own predictions into one series of events. The game hears of each
// record once, whether the client or the server was first to create it, and whatever a rollback does in between.

// Listener is told of records as the game is to know them.
type Listener interface {
	// Report is a change to a record. The row is valid only during the call.
	Report(change snapshot.RecordChange, id store.ID, owner, field int, row []byte)
	// Replaced is a record whose provisional id has given way to the server's.
	Replaced(provisional, id store.ID, owner int)
	// Mispredicted is the cause of a rollback. The field is -1 if the record was wrongly destroyed.
	Mispredicted(tick store.Tick, id store.ID, field int, inputMissed bool)
}

// Report implements [snapshot.Listener]. It passes on the changes that the game has not foreseen, and starts or stops
// predicting a record as it arrives or freezes, and when the server says to.
func (p *Predictor) Report(change snapshot.RecordChange, id store.ID, slot, field int) {
	table := p.tables[id.Type()]
	r := p.recordAt(id.Type(), slot)
	owner := int(table.Owners[slot])
	frozen := table.Frozen[slot] != 0
	removed := change == snapshot.Destroyed || change == snapshot.Abandoned || (change == snapshot.LeftScope && !frozen)
	shouldPredict := table.ToPredict.Has(slot) && !frozen

	switch {
	case change == snapshot.WriteRefused:
		p.listener.Report(change, id, owner, field, table.Row(slot))
		return
	case change == snapshot.AboutToGo:
		p.announceBeforeRemoval(r)
		return
	case r != nil && removed:
		p.reportRemoval(change, r)
		return
	case change == snapshot.Abandoned: // the game never heard of it
		return
	case r != nil && change == snapshot.Created:
		p.takeServerID(r)
	case r != nil && change == snapshot.LeftScope: // the game must first have the record, even if it has predicted its destruction
		p.stopPredicting(r)
		p.listener.Report(change, id, owner, field, table.Row(slot))
		return
	case change == snapshot.PredictionChanged: // the game has no event for that
	case r == nil || r.announced:
		p.listener.Report(change, id, owner, field, table.Row(slot))
	}

	switch {
	case r == nil && shouldPredict && !removed:
		p.startPredicting(table, slot, id)
	case r != nil && !shouldPredict:
		p.stopPredicting(r)
	}
}

// IsAnnounced implements [snapshot.Listener]. The id may be any number.
func (p *Predictor) IsAnnounced(id store.ID) bool {
	if uint64(id.Type()) >= uint64(len(p.tables)) {
		return false
	}
	slot, _ := p.tables[id.Type()].Slot(id)
	r := p.recordAt(id.Type(), slot)
	return r != nil && r.id == id && r.announced
}

// reportRemoval ends a predicted record that the server has removed.
func (p *Predictor) reportRemoval(change snapshot.RecordChange, r *predictedRecord) {
	p.remove(r)
	if change == snapshot.Abandoned { // the game may know it by its provisional id
		change = snapshot.Destroyed
	}
	if r.announced {
		p.report(change, r)
	}
}

// announce tells the game of a record that it has created, or that has come back after the game destroyed it.
//
// A predicted destruction is not reported until the server confirms it, because the server's messages to the record and
// its last state come first. If the server keeps the record instead, the game gets Destroyed and Created together.
func (p *Predictor) announce(r *predictedRecord) {
	if r.silent {
		return
	}
	if r.destroyed && r.now.status == alive {
		p.report(snapshot.Destroyed, r)
		r.announced = false
		r.destroyed = false
	}
	hasExisted := r.visible() || r.now.status == dead
	if hasExisted && !r.announced {
		p.report(snapshot.Created, r)
		r.announced = true
	}
	r.destroyed = r.destroyed || r.now.status == dead
}

// announceBeforeRemoval makes sure that the game knows of a record before it gets the record's last messages. With a
// long input delay, the server may destroy a record before this client has run the tick that creates it.
func (p *Predictor) announceBeforeRemoval(r *predictedRecord) {
	if r == nil || r.announced {
		return
	}
	p.report(snapshot.Created, r)
	r.announced = true
	if r.creation.Tick > p.newestTick {
		p.overtaken = append(p.overtaken, store.Creation{CreationKey: r.creation, ID: r.serverID})
	}
}

func (p *Predictor) report(change snapshot.RecordChange, r *predictedRecord) {
	p.listener.Report(change, r.id, r.owner(), 0, r.row())
}
