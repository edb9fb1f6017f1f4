package observer

import (
	"slices"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

const (
	// maxChangeBytes is how much of one report may go on records.
	maxChangeBytes = schema.MaxMessageBytes * 3 / 8
	// changeHeaderBytes is the maximum size of a change without its row.
	changeHeaderBytes = 48
)

// reportedRecords is what an observer has been told of each table slot.
type reportedRecords struct {
	player int              // the slot whose view they are, unless they are the observer's first view
	slots  [][]reportedSlot // by record type
	// The next report begins at this type and slot, so a world that is too large for one report is sent in turns.
	nextType, nextSlot int
}

// reportedSlot is the zero value for a slot that is empty or out of view.
type reportedSlot struct {
	id store.ID
	// fingerprint changes whenever anything that is reported of the record may have.
	fingerprint uint64
}

// Sight is what a view has of the world.
type Sight struct {
	// IsEmpty is set for a slot that has no player.
	IsEmpty bool
	// Viewer is nil for all the records.
	Viewer *interest.Viewer
}

// changes returns as many of the changes since the last call as fit some number of bytes.
func (r *reportedRecords) changes(captured *store.World, sight Sight, room int) (changes []observe.Change) {
	if r.slots == nil {
		for _, c := range captured.Types {
			r.slots = append(r.slots, make([]reportedSlot, c.Type.Capacity))
		}
	}
	if len(r.slots) == 0 {
		return nil
	}
	size := 0
	for range len(r.slots) + 1 { // the first type comes twice, since the walk may begin in its middle
		c := captured.Types[r.nextType]
		for ; r.nextSlot < c.Type.Capacity; r.nextSlot++ {
			if size > room {
				return changes
			}
			reported := &r.slots[r.nextType][r.nextSlot]
			current := describe(captured, c, r.nextSlot, sight, nil)
			if reported.id != 0 && reported.id != current.id {
				changes = append(changes, observe.Change{ID: uint64(reported.id)}) // with no row, it is a removal
				size += changeHeaderBytes
			}
			if current != *reported && current.id != 0 {
				change := observe.Change{Row: slices.Clone(c.Type.Default)}
				describe(captured, c, r.nextSlot, sight, &change)
				changes = append(changes, change)
				size += changeHeaderBytes + len(change.Row)
			}
			*reported = current
		}
		r.nextType = (r.nextType + 1) % len(r.slots)
		r.nextSlot = 0
	}
	return changes
}

// describe returns how a table slot looks in a view. It also fills in a change, unless that is nil.
func describe(captured *store.World, c *store.Captured, slot int, sight Sight, change *observe.Change) reportedSlot {
	const multiplier = 0x9e3779b97f4a7c15 // any large odd number would mix the fingerprint
	viewer := sight.Viewer
	if sight.IsEmpty || !c.Live.Has(slot) || (viewer != nil && !viewer.Types[c.Type.Index].Scope.Has(slot)) {
		return reportedSlot{}
	}
	fingerprint := c.Keys[slot]*multiplier + uint64(c.Owners[slot])
	var hidden uint64
	for _, g := range c.Type.Groups {
		history := captured.Histories[g.Index]
		fingerprint *= multiplier
		if viewer != nil && !viewer.MaySee(c, slot, g.Aspect) {
			hidden |= 1 << g.Aspect >> 1 // aspects count from 1
			continue
		}
		if !history.Has(slot) {
			continue
		}
		fingerprint += uint64(history.Versions[slot]) + 1
		if change != nil {
			g.Dequantise(change.Row, history.State(slot))
			change.Present |= 1 << g.Optional >> 1 // optional groups count from 1, and 0 sets no bit
		}
	}
	if change != nil {
		change.ID = uint64(c.IDs[slot])
		change.Owner = int(c.Owners[slot])
		change.Key = c.Keys[slot]
		change.Hidden = hidden
	}
	return reportedSlot{id: c.IDs[slot], fingerprint: fingerprint*multiplier + hidden}
}
