package world

import (
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Authoritative creates, destroys and captures records, and reports each change. Its methods do not check their
// arguments: a game's calls come through an [Editor].
type Authoritative struct {
	// Store has the records as they were captured at the end of each tick.
	Store *store.World
	// Interest says which clients may hold each record. It is nil on a client.
	Interest *interest.Rules

	state    *State
	reporter *Reporter
	listener Listener

	owned     []ownedList // by player slot
	holdings  holdings
	quotaUsed map[quota]int
	parked    parked
	batch     batch
	// beingDestroyed is the records whose children are being destroyed, outermost first.
	beingDestroyed []store.ID
}

// Listener is told of the creation and destruction of records, as each happens.
type Listener interface {
	RecordCreated(id store.ID, owner int)
	// TypesKnownTo returns the record types of an owner's revision, or nil if the owner is not a connected player.
	TypesKnownTo(owner int) []*schema.Type
	// NeedsTombstones reports whether any client may have to be sent the last state of a record that is destroyed now.
	NeedsTombstones() bool
	// RecordDestroyed comes just before the game's event, so that the messages to the record can be delivered first.
	RecordDestroyed(id store.ID)
}

// NewAuthoritative takes charge of a state's tables, which must be empty.
func NewAuthoritative(state *State, reporter *Reporter, listener Listener, memory *store.Memory) *Authoritative {
	a := &Authoritative{state: state, reporter: reporter, listener: listener, holdings: newHoldings(), quotaUsed: map[quota]int{}, parked: newParked()}
	a.Store = store.NewWorld(state.Schema, state.Tables, memory, &state.Keys, &state.Faults, captureWatcher{a})
	return a
}

// Create makes a record, or returns 0 if its table is full.
func (a *Authoritative) Create(recordType, owner int) store.ID {
	id, created := a.Store.CreateBelow(recordType, owner, a.capacityFor(owner, recordType))
	if created {
		a.noteOwner(id, owner)
		a.reporter.Record(event.RecordCreated, id, owner, 0)
		a.listener.RecordCreated(id, owner)
	}
	return id
}

// capacityFor returns how many of a table's slots an owner can hold. A client of an older revision may have fewer than the server.
func (a *Authoritative) capacityFor(owner, recordType int) int {
	return CapacityFor(a.listener.TypesKnownTo(owner), a.state.Schema.Types[recordType])
}

// CreateSingletons makes each singleton that does not exist.
func (a *Authoritative) CreateSingletons() {
	for _, t := range a.state.Schema.Types {
		if t.Singleton {
			a.Create(t.Index, store.OwnerServer)
		}
	}
}

// Destroy removes a record, after destroying or dropping its children. Each player gets its last state, and the messages to it,
// first.
func (a *Authoritative) Destroy(id store.ID) {
	if a.state.Schema.Attaches {
		a.releaseChildren(id)
	}
	a.DestroyAlone(id)
}

// DestroyAlone is [Authoritative.Destroy] for a caller that deals with the record's children itself.
func (a *Authoritative) DestroyAlone(id store.ID) {
	owner := a.OwnerOf(id)
	lastRow := a.copyRow(id)
	parentPose := a.state.Tree.ParentPose(a.state.Tables[id.Type()], id.Index())
	if tombstone := a.Store.DestroyWithTombstone(id, a.listener.NeedsTombstones()); tombstone != nil {
		a.Interest.NoteTombstone(tombstone, lastRow.Data, &parentPose)
		if table, _ := a.state.Tables.Find(tombstone.Parent); table != nil {
			a.Store.NoteAddressed(tombstone.Parent) // the parent decides who is sent this tombstone, even if it is destroyed next
		}
	}
	a.listener.RecordDestroyed(id)
	a.reportDestroyed(id, owner, lastRow)
}

// discard removes a record whose whole world is ending, at a change of level or a load. It leaves no tombstone.
func (a *Authoritative) discard(id store.ID) {
	owner := a.OwnerOf(id)
	lastRow := a.copyRow(id)
	a.Store.DestroyWithTombstone(id, false)
	a.reportDestroyed(id, owner, lastRow)
}

// RemoveFromView is [Authoritative.DestroyAlone] for playback, of a record that has only left the recorded player's scope.
func (a *Authoritative) RemoveFromView(id store.ID) {
	a.reporter.Removal(event.RecordLeftScope, id, a.OwnerOf(id), a.copyRow(id))
	a.Store.Destroy(id)
}

// LastState returns a tombstone for a record that is about to be discarded. The world does not keep it.
func (a *Authoritative) LastState(id store.ID) *store.Tombstone {
	tombstone := a.Store.LastState(id)
	table := a.state.Tables[id.Type()]
	parentPose := a.state.Tree.ParentPose(table, id.Index())
	a.Interest.NoteTombstone(tombstone, table.Row(id.Index()), &parentPose)
	return tombstone
}

func (a *Authoritative) copyRow(id store.ID) *pool.Buffer {
	return a.state.Pool.Copy(a.state.Tables[id.Type()].Row(id.Index()))
}

func (a *Authoritative) reportDestroyed(id store.ID, owner int, lastRow *pool.Buffer) {
	a.reporter.Removal(event.RecordDestroyed, id, owner, lastRow)
	a.releaseQuota(id)
	a.holdings.heldForRejoin.remove(id)
	a.holdings.bound.remove(id)
}

// EachRecord calls a function for every record. The function may destroy the record that it is given.
func (a *Authoritative) EachRecord(visit func(store.ID)) {
	for _, table := range a.state.Tables {
		for _, id := range table.All {
			visit(id)
		}
	}
}

// ResetLevel destroys the records that are not persistent. The rest begin the next level with no past.
func (a *Authoritative) ResetLevel() {
	isPersistent := func(id store.ID) bool { return a.state.Schema.Types[id.Type()].Persistent }
	a.dropFromEndingLevel()
	a.parked.keepOnly(isPersistent)
	a.EachRecord(func(id store.ID) {
		if !isPersistent(id) {
			a.discard(id)
			return
		}
		a.Store.Teleport(id)
	})
}
