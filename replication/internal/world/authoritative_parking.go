package world

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/save"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file takes a player's records out of the world while that player is away, which is called parking them. A parked record is
// kept as a save has it, and takes no table slot.

// parked is the records that are out of the world. Snapshots share its slices and rows, so those are replaced and never changed.
type parked struct {
	byPlayer map[uint64][]save.Record
	keys     map[uint64]uint64 // the client id of each record's key, which no other record may take meanwhile
}

func newParked() parked {
	return parked{byPlayer: map[uint64][]save.Record{}, keys: map[uint64]uint64{}}
}

func (p *parked) add(record save.Record) {
	p.byPlayer[record.ParkedWith] = append(p.byPlayer[record.ParkedWith], record)
	if record.Key != 0 {
		p.keys[record.Key] = record.ParkedWith
	}
}

func (p *parked) take(clientID uint64) []save.Record {
	records := p.byPlayer[clientID]
	delete(p.byPlayer, clientID)
	for i := range records {
		delete(p.keys, records[i].Key)
	}
	return records
}

// keepOnly drops the records that a function does not pick.
func (p *parked) keepOnly(picks func(store.ID) bool) {
	for _, clientID := range slices.Sorted(maps.Keys(p.byPlayer)) {
		for _, record := range p.take(clientID) {
			if picks(record.ID) {
				p.add(record)
			}
		}
	}
}

// checkKeyIsFree returns an error if a record has a key, in the world or parked.
func (a *Authoritative) checkKeyIsFree(key uint64) error {
	if holder := a.state.Keys.Find(key); holder != 0 {
		return errs.Invalid("record %d already has the key %d", holder, key)
	}
	if clientID, isParked := a.parked.keys[key]; isParked {
		return errs.Invalid("a record that is parked with client %d has the key %d", clientID, key)
	}
	return nil
}

// HasParked reports whether any record is parked with a client id.
func (a *Authoritative) HasParked(clientID uint64) bool { return len(a.parked.byPlayer[clientID]) > 0 }

// ParkedPlayers returns how many client ids have parked records.
func (a *Authoritative) ParkedPlayers() int { return len(a.parked.byPlayer) }

// PlayerOf returns the client id that a record is bound to, or else that owns it or that it is held for.
func (a *Authoritative) PlayerOf(id store.ID) (clientID uint64, found bool) {
	if clientID, found = a.BoundTo(id); found {
		return clientID, true
	}
	if owner := a.OwnerOf(id); owner != store.OwnerServer {
		return a.reporter.clientIDOf(owner), true
	}
	return a.HeldFor(id)
}

// family is some records of one player, with their descendants.
type family struct {
	ids []store.ID // in the order in which they were found
	has map[store.ID]bool
}

// gather returns the records of a client id that a function picks. Their descendants go with them, except for another player's.
func (a *Authoritative) gather(clientID uint64, picks func(t *schema.Type, isBound bool) bool) *family {
	f := &family{has: map[store.ID]bool{}}
	add := func(id store.ID) {
		if !f.has[id] {
			f.has[id] = true
			f.ids = append(f.ids, id)
		}
	}
	for _, id := range a.recordsOf(clientID) {
		t := a.state.Schema.Types[id.Type()]
		if _, isBound := a.BoundTo(id); !t.Singleton && picks(t, isBound) {
			add(id)
		}
	}
	if len(f.ids) > 0 && !a.batch.hasFreshTree {
		a.batch.hasFreshTree = a.batch.isOpen
		a.refreshTree()
	}
	f.ids = slices.DeleteFunc(f.ids, func(id store.ID) bool { return a.state.CheckExists(id) != nil }) // it died with its parent
	for i := 0; i < len(f.ids); i++ {
		a.state.Tree.EachChild(f.ids[i], func(table *store.Table, slot int) {
			if player, found := a.PlayerOf(table.IDs[slot]); !found || player == clientID {
				add(table.IDs[slot])
			}
		})
	}
	return f
}

// copyFamily returns some records as they are to be parked with a client id.
func (a *Authoritative) copyFamily(f *family, clientID uint64) (records []save.Record) {
	for _, id := range f.ids {
		table, slot := a.state.Tables.Find(id)
		record := save.Record{
			ID: id, Key: table.Keys[slot], Present: table.Present[slot], Placement: a.Interest.PlacementOf(id),
			Row: slices.Clone(table.Row(slot)), ParkedWith: clientID,
		}
		a.holdings.describe(&record)
		if owner := a.OwnerOf(id); owner != store.OwnerServer { // a record that is on loan comes back to its own player
			record.OwnerID = clientID
			record.Owned = true
		}
		if parent := hierarchy.ParentIn(table.Type, record.Row); parent != 0 && !f.has[parent] {
			record.ParentPose = new(a.state.Tree.ParentPose(table, slot))
		}
		records = append(records, record)
	}
	return records
}

// destroyFamily destroys some records, children first. Any other record that is attached to one is dropped where it is.
func (a *Authoritative) destroyFamily(f *family) {
	var destroy func(table *store.Table, slot int)
	destroy = func(table *store.Table, slot int) {
		id := table.IDs[slot]
		if !f.has[id] {
			a.state.Tree.Drop(table, slot)
			return
		}
		delete(f.has, id)
		a.state.Tree.EachChild(id, destroy)
		a.DestroyAlone(id)
	}
	for _, id := range f.ids {
		if f.has[id] {
			destroy(a.state.Tables.Find(id))
		}
	}
}

// Park takes out of the world each record of a client id whose type parks, with its descendants. It reports whether there were any.
func (a *Authoritative) Park(clientID uint64) bool {
	f := a.gather(clientID, func(t *schema.Type, _ bool) bool { return t.Parks })
	records := a.copyFamily(f, clientID)
	a.reporter.IsMoving = true
	a.destroyFamily(f)
	a.reporter.IsMoving = false
	for _, record := range records {
		a.parked.add(record)
	}
	return len(records) > 0
}

// CheckRoomToUnpark returns an error unless the tables have room for a client id's parked records. known is the record types of
// that client's revision.
func (a *Authoritative) CheckRoomToUnpark(clientID uint64, known []*schema.Type) error {
	return a.checkRoom(a.parked.byPlayer[clientID], known)
}

func (a *Authoritative) checkRoom(records []save.Record, known []*schema.Type) error {
	needed := make([]int, len(a.state.Tables))
	for i := range records {
		needed[records[i].ID.Type()]++
	}
	for recordType, count := range needed {
		table := a.state.Tables[recordType]
		capacity := CapacityFor(known, table.Type)
		free := 0
		for slot := 0; slot < capacity && free < count; slot++ {
			if table.IDs[slot] == 0 {
				free++
			}
		}
		if free < count {
			return fmt.Errorf("%w: the player has %d records of %s, and there is room for %d", errs.ErrTableFull, count, table.Type.Name, free)
		}
	}
	return nil
}

// CapacityFor returns how many of a table's slots a client can hold, given the record types of its revision.
func CapacityFor(known []*schema.Type, t *schema.Type) int {
	if t.Index < len(known) {
		return known[t.Index].Capacity
	}
	return t.Capacity
}

// Unpark brings back the records of the player in a slot, for which there must be room. It reports whether there were any.
//
// A record gets its old id unless another has taken its table slot. If it gets a new id, so does every ref to it.
func (a *Authoritative) Unpark(clientID uint64, slot int, known []*schema.Type) bool {
	records := a.parked.take(clientID)
	ids := a.claimIDs(records, known)
	a.reporter.IsMoving = true
	for i, id := range ids {
		record := &records[i]
		a.fill(id, record)
		if record.Owned {
			a.Store.SetOwner(id, slot)
			a.noteOwner(id, slot)
		}
		a.reporter.Record(event.RecordCreated, id, a.OwnerOf(id), 0)
	}
	a.reporter.IsMoving = false

	for i, id := range ids {
		t := a.state.Schema.Types[id.Type()]
		row := a.state.Tables[id.Type()].Row(id.Index())
		copy(row, refsOf(t).rewritten(row, a.batch.newID))
		if parent := hierarchy.ParentIn(t, row); parent != 0 && records[i].ParentPose != nil && a.state.CheckExists(parent) != nil {
			hierarchy.Detach(t, row, records[i].ParentPose)
		}
	}
	if len(ids) > 0 {
		a.batch.hasUnparked = true
		a.batch.hasFreshTree = false
	}
	if !a.batch.isOpen {
		a.EndBatch()
	}
	return len(ids) > 0
}

// claimIDs makes an empty record for each parked one. The batch gets the new id of each that could not keep its own.
func (a *Authoritative) claimIDs(records []save.Record, known []*schema.Type) (ids []store.ID) {
	capacityOf := func(id store.ID) int { return CapacityFor(known, a.state.Schema.Types[id.Type()]) }
	ids = make([]store.ID, len(records))
	if a.batch.renamed == nil {
		a.batch.renamed = map[store.ID]store.ID{}
	}
	for i := range records {
		if id := records[i].ID; id.Index() < capacityOf(id) && a.Store.CanRestore(id) {
			a.Store.Restore(id)
			ids[i] = id
		}
	}
	for i := range records {
		id := records[i].ID
		if ids[i] == 0 {
			ids[i], _ = a.Store.CreateBelow(id.Type(), store.OwnerServer, capacityOf(id))
			a.batch.renamed[id] = ids[i]
		}
	}
	return ids
}

// batch lets many players leave or return in one frame, and share the passes over the whole world that each would need.
type batch struct {
	isOpen       bool
	hasFreshTree bool
	hasUnparked  bool
	renamed      map[store.ID]store.ID // the new id of each record that has come back under one
}

func (b *batch) newID(id store.ID) store.ID { return cmp.Or(b.renamed[id], id) }

// BeginBatch begins some calls of [Authoritative.Park], or some of [Authoritative.Unpark], between which the game does not run.
func (a *Authoritative) BeginBatch() { a.batch.isOpen = true }

// EndBatch ends those calls.
func (a *Authoritative) EndBatch() {
	if a.batch.hasUnparked {
		a.renameRefs()
		a.refreshTree()
	}
	a.batch = batch{}
}

// renameRefs gives the batch's new ids to every ref, in the world and in the parked records.
func (a *Authoritative) renameRefs() {
	if len(a.batch.renamed) == 0 {
		return
	}
	replace := a.batch.newID
	var refsByType []refs
	for _, table := range a.state.Tables {
		leaves := refsOf(table.Type)
		refsByType = append(refsByType, leaves)
		for slot := 0; leaves != nil && slot < table.Used(); slot++ {
			copy(table.Row(slot), leaves.rewritten(table.Row(slot), replace))
		}
	}
	for clientID, records := range a.parked.byPlayer {
		for i := range records {
			if row := refsByType[records[i].ID.Type()].rewritten(records[i].Row, replace); row != nil {
				records = slices.Clone(records)
				records[i].Row = row
				a.parked.byPlayer[clientID] = records
			}
		}
	}
}
