package predict

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/snapshot"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file is the records that the client's game creates and destroys. For example, when the player fires at tick 20:
//
//  1. The game calls Create, and gets a provisional id. The record's creation key is (tick 20, this player, first).
//  2. The server's game creates its own bullet at tick 20, which has the same key.
//  3. The key and the server's id arrive, in a tick report or with the record's state. matchCreation pairs the two records.
//  4. The mirror calls Claim, and puts the server's bullet in the provisional record's slot, so the row does not move.
//  5. Once all of the bullet has arrived, takeServerID tells the game of the new id.
//
// If the tick report for tick 20 has no such creation, the server did not fire, and the provisional record is discarded.

// provisionalIndex is one of the indexes that provisional ids use. They lie past the type's capacity, so a provisional
// id can never equal one of the server's.
type provisionalIndex struct {
	generation uint32 // of the last id with this index
	inUse      bool
}

// firstProvisionalGeneration is far from a server's first generations, in case a newer server has a larger capacity.
const firstProvisionalGeneration = 1 << (store.GenerationBits - 1)

// Create makes a record in the running tick, and returns 0 if too many are waiting for the server. In a rollback it
// returns the record that the tick made the first time.
func (p *Predictor) Create(recordType, owner int) store.ID {
	key := p.types[recordType].creations.Next(p.runningTick, owner)
	r := p.findReusable(recordType, key)
	if r == nil {
		r = p.addProvisional(p.tables[recordType], owner)
	}
	if r == nil {
		return 0
	}
	invariant.ReachIf(r.creation.Tick != 0 && r.creation.Tick != key.Tick, invariant.CreationMoved)
	r.creation = key
	for _, gone := range p.overtaken {
		if gone.CreationKey == key && gone.ID.Type() == recordType {
			r.silent = true
		}
	}
	if r.claimed { // the fields that are not predicted already have the server's state
		r.copyPredictedFields(r.Type.Default)
	} else {
		copy(r.row(), r.Type.Default)
	}
	r.setStatus(alive)
	if !p.rollingBack {
		p.announce(r)
	}
	return r.id
}

// findReusable returns the record that is waiting for a creation with some key, or nil.
//
// If none has that key, a rollback takes the owner's oldest unmatched record that it has yet to create again. So when a
// corrected cooldown moves a shot from tick 20 to tick 21, the game keeps the same record and nothing flickers.
func (p *Predictor) findReusable(recordType int, key store.CreationKey) (oldest *predictedRecord) {
	for _, r := range p.records {
		awaitsCreation := r.now.status == unknown && r.creation.Tick != 0
		if !awaitsCreation || r.Type.Index != recordType || r.creation.Owner != key.Owner {
			continue
		}
		if r.creation == key {
			return r
		}
		if p.rollingBack && r.serverID == 0 && oldest == nil {
			oldest = r
		}
	}
	return oldest
}

// addProvisional returns a new record with a provisional id, or nil if all such ids are in use.
func (p *Predictor) addProvisional(table *store.Table, owner int) *predictedRecord {
	indexes := p.types[table.Type.Index].provisional
	for i := range indexes {
		index := &indexes[i]
		if index.inUse {
			continue
		}
		index.inUse = true
		index.generation = max(firstProvisionalGeneration, store.NextGeneration(index.generation))
		slot, _ := table.Take() // cannot fail: the table has a slot for every index, provisional or not
		table.Owners[slot] = int32(owner)
		p.timeline.Clear(table.Type, slot)
		return p.add(table, slot, store.NewID(table.Type.Index, table.Type.Capacity+i, index.generation))
	}
	return nil
}

func (p *Predictor) freeProvisionalID(r *predictedRecord) {
	if i := r.id.Index() - r.Type.Capacity; i >= 0 {
		p.types[r.Type.Index].provisional[i].inUse = false
	}
}

// Destroy hides a record from the running tick on, unless the server turns out to keep it. This client must predict
// the record.
func (p *Predictor) Destroy(recordType, slot int) {
	r := p.recordAt(recordType, slot)
	r.setStatus(dead)
	if !p.rollingBack {
		p.announce(r)
	}
}

// matchCreation pairs one of the server's creations with the provisional record that has the same key. If none has, it
// takes the newest with an earlier tick, because an input that reaches the server late makes a late creation.
//
// If the client has yet to run the creation's tick, a hidden record is set aside for the game to create then.
func (p *Predictor) matchCreation(created store.Creation) {
	if slices.Contains(p.overtaken, created) {
		return
	}
	var match *predictedRecord
	for _, r := range p.records {
		if r.serverID == created.ID {
			return
		}
		isCandidate := r.serverID == 0 && !r.silent && r.Type.Index == created.ID.Type() && r.creation.Owner == created.Owner
		isEarlier := r.creation.Tick < created.Tick
		isNewest := match == nil || match.creation.Tick < r.creation.Tick
		if isCandidate && (r.creation == created.CreationKey || (isEarlier && isNewest)) {
			match = r
		}
	}
	table := p.tables[created.ID.Type()]
	isInFuture := p.newestTick != 0 && created.Tick > p.newestTick
	if match == nil && isInFuture && table.Type.Predicts {
		match = p.addProvisional(table, int(created.Owner))
	}
	if match != nil {
		match.serverID = created.ID
		match.creation = created.CreationKey
	}
}

// Claim implements [snapshot.Listener].
func (p *Predictor) Claim(created store.Creation) (slot int, kept bool) {
	if created.Tick != 0 {
		p.matchCreation(created)
	}
	for _, r := range p.records {
		if r.serverID == created.ID && !r.claimed {
			r.claimed = true
			return r.slot, true
		}
	}
	return 0, false
}

// takeServerID replaces a record's provisional id, now that all of the server's record has arrived.
func (p *Predictor) takeServerID(r *predictedRecord) {
	p.freeProvisionalID(r)
	if r.announced {
		p.listener.Replaced(r.id, r.serverID, r.owner())
	}
	for _, other := range p.records {
		other.replaceReferences(r.id, r.serverID)
	}
	r.id = r.serverID
	r.setStatus(r.now.status) // the mirror has just shown the record, which may have to stay hidden
}

// isRejected reports whether no record of the server's will ever take over a provisional one.
func (p *Predictor) isRejected(r *predictedRecord) bool {
	if r.claimed {
		return false
	}
	if r.serverID == 0 { // the server has reported on the tick, and made no such record
		return r.creation.Tick <= p.reportedTick
	}
	_, inAnotherSlot := r.Slot(r.serverID)
	overdue := r.creation.Tick+2*p.maxRollback < p.reportedTick
	return inAnotherSlot || overdue
}

// finishCreations runs when the rows are at the newest tick. It discards each provisional record that the server has
// rejected or that a rollback did not create again, and tells the game what has changed of the rest.
func (p *Predictor) finishCreations() {
	for i := len(p.records) - 1; i >= 0; i-- {
		r := p.records[i]
		notRecreated := r.serverID == 0 && r.now.status == unknown
		if p.isRejected(r) || notRecreated {
			p.discard(r)
		} else {
			p.announce(r)
		}
	}
}

// discard destroys a provisional record for good.
func (p *Predictor) discard(r *predictedRecord) {
	r.setStatus(dead)
	p.reportRemoval(snapshot.Destroyed, r)
	r.Free(r.slot)
}
