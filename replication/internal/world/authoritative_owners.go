package world

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// OwnerOf returns the owner of a record that exists.
func (a *Authoritative) OwnerOf(id store.ID) int {
	return int(a.state.Tables[id.Type()].Owners[id.Index()])
}

// SetOwner gives a record to an owner. The record is no longer held for a player who may return.
func (a *Authoritative) SetOwner(id store.ID, owner int) {
	a.holdings.heldForRejoin.remove(id)
	if owner != a.OwnerOf(id) {
		a.Store.SetOwner(id, owner)
		a.noteOwner(id, owner)
		a.reporter.Record(event.OwnerChanged, id, owner, 0)
	}
}

// Orphan does what the schema says with a record whose owner has gone for good: it destroys the record, or gives it to the server.
func (a *Authoritative) Orphan(id store.ID) {
	if a.state.Schema.Types[id.Type()].DiesWithOwner {
		a.Destroy(id)
		return
	}
	a.SetOwner(id, store.OwnerServer)
}

// OrphanAll calls [Authoritative.Orphan] for each record of an owner.
func (a *Authoritative) OrphanAll(owner int) {
	a.EachRecord(func(id store.ID) {
		if a.OwnerOf(id) == owner {
			a.Orphan(id)
		}
	})
}

// HoldForRejoin gives a record to the server, until a client id returns or the record gets another owner.
func (a *Authoritative) HoldForRejoin(id store.ID, clientID uint64) {
	a.SetOwner(id, store.OwnerServer)
	a.holdings.heldForRejoin.set(id, clientID)
}

// HeldFor returns the client id for whose return a record is held, if it is.
func (a *Authoritative) HeldFor(id store.ID) (clientID uint64, held bool) {
	clientID, held = a.holdings.heldForRejoin.clientOf[id]
	return clientID, held
}

// AllHeldFor returns the records that are held for a client id, in order.
func (a *Authoritative) AllHeldFor(clientID uint64) []store.ID {
	return inTableOrder(a.holdings.heldForRejoin.appendOf(nil, clientID))
}

// Bind makes a record belong to a client id for good, whoever owns it.
func (a *Authoritative) Bind(id store.ID, clientID uint64) { a.holdings.bound.set(id, clientID) }

// Unbind undoes [Authoritative.Bind].
func (a *Authoritative) Unbind(id store.ID) { a.holdings.bound.remove(id) }

// BoundTo returns the client id that a record is bound to, if it is.
func (a *Authoritative) BoundTo(id store.ID) (clientID uint64, bound bool) {
	clientID, bound = a.holdings.bound.clientOf[id]
	return clientID, bound
}

// KeepsForPlayers reports whether any record could be kept for a player who leaves with no grace period.
func (a *Authoritative) KeepsForPlayers() bool {
	return len(a.holdings.bound.clientOf) > 0 || slices.ContainsFunc(a.state.Schema.Types, func(t *schema.Type) bool { return t.Parks })
}

// KeepsFor reports whether a client id has a record that parks or is bound.
func (a *Authoritative) KeepsFor(clientID uint64) bool {
	return slices.ContainsFunc(a.recordsOf(clientID), func(id store.ID) bool {
		_, isBound := a.BoundTo(id)
		return isBound || a.state.Schema.Types[id.Type()].Parks
	})
}

// CreateForClient makes a record that a player has asked for. It returns 0 if the player's quota or the table is full.
func (a *Authoritative) CreateForClient(t *schema.Type, slot int, clientID uint64) store.ID {
	if a.quotaUsed[quota{clientID, t.Index}] >= t.Quota {
		return 0
	}
	id := a.Create(t.Index, slot)
	if id != 0 {
		a.chargeQuota(id, clientID)
	}
	return id
}
