//go:build netcode_invariants

package store

import (
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
)

// CheckInvariants requires a table's slots to agree with its records. So must its drawn slots, if they have just been drawn.
func (t *Table) CheckInvariants(hasDrawn bool) {
	for slot, id := range t.IDs {
		found, isFound := t.Slot(id)
		drawnAt, isDrawn := t.DrawnSlot(t.Drawn.IDs[slot])
		var wrong string
		switch {
		case id != 0 && (!isFound || found != slot || id.Type() != t.Type.Index):
			wrong = "has a record that is not found there"
		case id != 0 && (!t.taken.Has(slot) || t.Retired(slot) || slot >= t.used):
			wrong = "has a record, and could be given to another"
		case !t.taken.Has(slot) && (slot < t.lowestFree || t.Retired(slot)):
			wrong = "is free, and would not be found so"
		case id == 0 && t.Simulated[slot] != 0:
			wrong = "is simulated, and has no record"
		case hasDrawn && t.Drawn.IDs[slot] != 0 && (!isDrawn || drawnAt != slot):
			wrong = "draws a record that is not found there"
		default:
			continue
		}
		t.Failf(slot, wrong)
	}
}

// Failf is [invariant.Failf] for what is wrong with a slot.
func (t *Table) Failf(slot int, wrong string, args ...any) {
	invariant.Failf("slot %d of the table of %s, with the id %#x, "+wrong, append([]any{slot, t.Type.Name, t.IDs[slot]}, args...)...)
}

// Taken returns the slots that are not free. It is only to be read.
func (t *Table) Taken() bitset.Set { return t.taken }

// CheckInvariants requires the keys to be those of some records and no others.
func (k *Keys) CheckInvariants(keyOf map[ID]uint64) {
	for key, id := range k.first {
		invariant.Equal("the key of a record", key, keyOf[id])
	}
	for _, other := range k.others {
		invariant.Equal("a key that two records have", other.key, keyOf[other.id])
	}
	invariant.Equal("the number of records with a key", len(k.first)+len(k.others), len(keyOf))
}

// CheckInvariants requires the last capture to agree with the tables, wherever the game has given no command since.
func (w *World) CheckInvariants() {
	keyOf := map[ID]uint64{}
	for _, c := range w.Types {
		c.checkSlots()
		for slot, id := range c.table.All {
			if key := c.table.Keys[slot]; key != 0 {
				keyOf[id] = key
			}
		}
		invariant.Equal("the number of rows that a capture has yet to report", 0, c.differing.Count())
		for _, h := range c.histories {
			w.checkHistory(c, h)
		}
	}
	w.keys.CheckInvariants(keyOf)
	w.checkTombstones()
}

func (c *Captured) checkSlots() {
	t := c.table
	quarantined := bitset.New(t.slots)
	for position := c.quarantine.Head(); position < c.quarantine.Tail(); position++ {
		quarantined.Add(c.quarantine.At(position).slot)
	}
	for slot, id := range t.IDs[:c.Type.Capacity] {
		switch {
		case id != 0 && id.Index() != slot:
			t.Failf(slot, "is not the slot that the id names")
		case id == 0 && t.taken.Has(slot) && !quarantined.Has(slot):
			t.Failf(slot, "has no record, and will never be freed")
		case id != 0 && LaterGeneration(c.Generations[slot], id.Generation()) != c.Generations[slot]:
			t.Failf(slot, "is ahead of the slot's generation %d, so the id could be given out again", c.Generations[slot])
		case c.identityChanged.Has(slot) && !c.touched.Has(slot):
			t.Failf(slot, "has changed, and will not be captured")
		case c.identityChanged.Has(slot):
		case c.Live.Has(slot) != (id != 0):
			t.Failf(slot, "has gained or lost a record that will not be captured")
		case id != 0 && (c.IDs[slot] != id || c.Owners[slot] != t.Owners[slot] || c.Keys[slot] != t.Keys[slot]):
			t.Failf(slot, "has an id, an owner or a key that will not be captured")
		}
	}
}

// checkHistory requires each record's newest state to be what its captured row gives.
func (w *World) checkHistory(c *Captured, h *History) {
	invariant.Equal("the number of versions that a capture has yet to report", 0, h.unreported.Count())
	state, row := h.Group.NewState(), make([]byte, c.Type.Size)
	for slot := range c.Live.All() {
		state.Set(h.State(slot))
		switch {
		case !w.Schema.Lockstep && h.ChangedAt(slot) > w.Tick: // in lockstep, a client goes back to a new world state
			c.table.Failf(slot, "has a state of tick %d, and the last capture is of tick %d", h.ChangedAt(slot), w.Tick)
		case !c.touched.Has(slot) && h.Has(slot) != c.hasNow(h.Group, slot):
			c.table.Failf(slot, "has gained or lost group %d, which will not be captured", h.Group.Part)
		case !w.Schema.Lockstep && h.Group.Quantise(state, c.Type.Trimmed(c.Row(slot), row), nil): // see [World.SetCapturedState]
			c.table.Failf(slot, "has a state of group %d that is not that of its captured row", h.Group.Part)
		}
	}
}

// IsDelayed reports whether a slot has a change that is waiting for its profile's next send.
func (h *History) IsDelayed(slot int) bool { return h.delayed != nil && h.delayed.Has(slot) }

func (w *World) checkTombstones() {
	isKept := map[*Tombstone]bool{}
	for i, t := range w.tombstones {
		if isKept[t] || (t.Tick != 0) != (i < w.capturedTombstones) {
			invariant.Failf("the tombstone of %#x is listed twice, or out of order", t.ID)
		}
		isKept[t] = true
	}
	for id, t := range w.tombstonesByID {
		if t.ID != id || !isKept[t] {
			invariant.Failf("the id %#x finds a tombstone that is not its own", id)
		}
	}
	for _, c := range w.Types {
		for _, t := range c.spareTombstones {
			if isKept[t] {
				invariant.Failf("a spare tombstone of %s is in use, or is spare twice", c.Type.Name)
			}
			isKept[t] = true
		}
	}
}
