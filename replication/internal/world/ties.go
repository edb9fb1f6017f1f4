package world

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file finds one player's records without a pass over the world, which would make all the players' leaving quadratic.

// ties gives some records a client id each.
type ties struct {
	clientOf map[store.ID]uint64
	byClient map[uint64]map[store.ID]bool // nil in a snapshot
}

func newTies() ties {
	return ties{clientOf: map[store.ID]uint64{}, byClient: map[uint64]map[store.ID]bool{}}
}

func (t *ties) set(id store.ID, clientID uint64) {
	t.remove(id)
	t.clientOf[id] = clientID
	if t.byClient[clientID] == nil {
		t.byClient[clientID] = map[store.ID]bool{}
	}
	t.byClient[clientID][id] = true
}

func (t *ties) remove(id store.ID) {
	clientID, found := t.clientOf[id]
	if !found {
		return
	}
	delete(t.clientOf, id)
	delete(t.byClient[clientID], id)
	if len(t.byClient[clientID]) == 0 {
		delete(t.byClient, clientID)
	}
}

// appendOf appends a client id's records, in no order.
func (t *ties) appendOf(ids []store.ID, clientID uint64) []store.ID {
	for id := range t.byClient[clientID] {
		ids = append(ids, id)
	}
	return ids
}

// ownedList has each record that a player slot owns. It may also have repeats, and records that the slot has since lost.
type ownedList struct {
	ids    []store.ID
	tidyAt int // the length at which those are next removed, so that their cost is constant for each record
}

// noteOwner is called on a server whenever a record gets an owner.
func (a *Authoritative) noteOwner(id store.ID, owner int) {
	if owner == store.OwnerServer || a.Interest == nil {
		return
	}
	for len(a.owned) <= owner {
		a.owned = append(a.owned, ownedList{})
	}
	list := &a.owned[owner]
	if len(list.ids) >= list.tidyAt {
		list.tidyAt = 2*len(a.OwnedBy(owner)) + 1
	}
	list.ids = append(list.ids, id)
}

// OwnedBy returns the records of a server's player slot, in the order of the tables. The list is valid until a record gets an owner.
func (a *Authoritative) OwnedBy(slot int) []store.ID {
	if slot < 0 || slot >= len(a.owned) {
		return nil
	}
	list := &a.owned[slot]
	list.ids = inTableOrder(slices.DeleteFunc(list.ids, func(id store.ID) bool { return !a.state.Owns(slot, id) }))
	return list.ids
}

// OwnsAny reports whether a server's player slot owns a record of a type.
func (a *Authoritative) OwnsAny(slot, recordType int) bool {
	return slices.ContainsFunc(a.OwnedBy(slot), func(id store.ID) bool { return id.Type() == recordType })
}

// recordsOf returns each record for which [Authoritative.PlayerOf] gives a client id, in the order of the tables.
func (a *Authoritative) recordsOf(clientID uint64) []store.ID {
	ids := a.holdings.bound.appendOf(a.holdings.heldForRejoin.appendOf(nil, clientID), clientID)
	for slot := range a.owned {
		if a.reporter.clientIDOf(slot) == clientID {
			ids = append(ids, a.OwnedBy(slot)...)
		}
	}
	return slices.DeleteFunc(inTableOrder(ids), func(id store.ID) bool {
		player, found := a.PlayerOf(id)
		return !found || player != clientID
	})
}

// inTableOrder sorts some ids, which is by type and then by slot, and removes any repeats.
func inTableOrder(ids []store.ID) []store.ID {
	slices.Sort(ids)
	return slices.Compact(ids)
}
