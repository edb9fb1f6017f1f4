package world

import (
	"maps"

	"github.com/libnetcode/libnetcode/replication/internal/save"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// holdings is what ties records to client ids, apart from the present owner in a player slot.
type holdings struct {
	// heldForRejoin is the records that the server owns until a player returns.
	heldForRejoin ties
	// bound is the records that belong to a player for good, whoever owns them now.
	bound ties
	// creators is the records that count against a player's quota.
	creators map[store.ID]uint64
}

func newHoldings() holdings {
	return holdings{heldForRejoin: newTies(), bound: newTies(), creators: map[store.ID]uint64{}}
}

func (h *holdings) clone() holdings {
	return holdings{
		heldForRejoin: ties{clientOf: maps.Clone(h.heldForRejoin.clientOf)}, bound: ties{clientOf: maps.Clone(h.bound.clientOf)},
		creators: maps.Clone(h.creators),
	}
}

// describe fills in the client ids of a saved record that no connected player owns.
func (h *holdings) describe(record *save.Record) {
	record.OwnerID, record.Owned = h.heldForRejoin.clientOf[record.ID]
	record.BoundTo, record.Bound = h.bound.clientOf[record.ID]
	record.CreatorID, record.Requested = h.creators[record.ID]
}
