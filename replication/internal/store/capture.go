package store

import (
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/ring"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// Captured is the records of one type as they were at the last capture. Its arrays are by slot, and on a peer that has a
// [World] a record's slot is its id's index.
type Captured struct {
	Type   *schema.Type
	IDs    []ID // a free slot keeps the id of its last record
	Owners []int32
	Keys   []uint64
	Live   bitset.Set // the slots that have a record

	// These five say what has changed since the last [World.ClearChanges].

	// Renewed is the slots with a new record, owner or key.
	Renewed bitset.Set
	// Ended is the slots that have lost a record. Such a slot may have gained another since.
	Ended bitset.Set
	// Rewritten is the slots whose row has been captured anew, even if it has changed by too little to be sent.
	Rewritten bitset.Set
	// HasChanges is whether anything at all has changed. If not, the type can be skipped.
	HasChanges bool
	// Altered lists the slots that have changed in more than their fields. [World.Prepare] fills it in.
	Altered []int32

	// Generations is the last generation that each slot has given out. It is always current, and does not wait for a capture.
	Generations []uint32

	table         *Table
	histories     []*History // by the group's part
	writable      []*History // those of the groups that owners write
	notifies      bool       // whether any field asks for events
	shadow        []byte     // the rows as they were captured
	differing     bitset.Set // the slots whose rows the capture under way has quantised, and has yet to report
	lastDiffering int        // how many of those the last capture had
	altered       bitset.Set // Altered, as a set
	firstCaptured []Tick     // the first capture that had each slot's record
	addressed     bitset.Set // the slots to whose record a message has been addressed
	compareAll    bool       // the next capture compares the whole of a static table
	nextStatic    int        // the slot from which a static table is next compared

	creations       []Creation // nil unless the type is predicted
	creationCounter CreationCounter

	// touched is the slots that the next capture must look at even if their rows are unchanged. The sets after it are
	// parts of it, and say why.
	touched         bitset.Set
	identityChanged bitset.Set // the record, its owner, its key or the slot's generation may be new
	restored        bitset.Set // the record was loaded, so it is new even if its id is the same
	teleported      bitset.Set
	ownerSet        bitset.Set // the record is new, or has been given to an owner

	quarantine      ring.Ring[quarantinedSlot] // oldest first
	spareTombstones []*Tombstone
}

// hasNow reports whether a slot's record has a group in the table, which may be ahead of the last capture.
func (c *Captured) hasNow(g *schema.Group, slot int) bool {
	return g.Optional == 0 || c.table.Present[slot]&(1<<(g.Optional-1)) != 0
}

// Row returns a slot's row as it was captured.
func (c *Captured) Row(slot int) []byte { return c.shadow[slot*c.Type.Size:][:c.Type.Size] }

// IsUntouched reports whether a slot's record has kept its state, its owner and its key since its first capture.
func (c *Captured) IsUntouched(slot int) bool { return c.table.Ticks[slot] == c.firstCaptured[slot] }

// Alter makes the senders check again what each client may hold of a slot.
func (c *Captured) Alter(slot int) {
	c.altered.Add(slot)
	c.HasChanges = true
}

// Capture takes what is now in the tables as the state of a tick.
func (w *World) Capture(tick Tick) {
	w.previousTick = w.Tick
	w.Tick = tick
	w.captureTombstones()
	for _, c := range w.Types {
		for slot := range c.touched.All() {
			w.captureTouched(c, slot)
		}
		if c.Type.Static {
			w.captureStatic(c)
			continue
		}
		w.captureTable(c)
		for _, h := range c.histories {
			stopped := w.findStopped(h)
			released := h.releaseDelayed(w.previousTick, tick)
			c.HasChanges = c.HasChanges || stopped || released
		}
	}
}

// captureTouched captures a slot that a command has changed, as opposed to a write to its row.
func (w *World) captureTouched(c *Captured, slot int) {
	isNew := c.identityChanged.Has(slot) && w.captureIdentity(c, slot)
	jumped := isNew || c.teleported.Has(slot)
	ownerSet := c.ownerSet.Has(slot)
	c.touched.Remove(slot)
	c.teleported.Remove(slot)
	c.ownerSet.Remove(slot)
	c.HasChanges = true
	if c.table.IDs[slot] == 0 {
		return
	}

	for _, h := range c.histories {
		if jumped && h.Motions != nil {
			h.Motions[slot].Jumped = w.Tick
		}
		if ownerSet && h.writes != nil {
			h.writes[slot] = writeTiming{}
		}
	}
	w.captureRow(c, slot, isNew)
	for _, h := range c.histories {
		addedOrRemoved := h.Has(slot) != c.hasNow(h.Group, slot)
		if addedOrRemoved {
			h.Present.Put(slot, !h.Has(slot))
			w.noteStateChange(h, slot)
			c.Alter(slot)
		}
		if h.OwnerWrites != nil && (ownerSet || addedOrRemoved) {
			w.overruleAll(h.Group, slot)
		}
	}
}

// captureIdentity captures a slot's id, owner and key, and reports whether the slot has gained or lost a record.
func (w *World) captureIdentity(c *Captured, slot int) (replaced bool) {
	id := c.table.IDs[slot]
	formerOwner := int(c.Owners[slot])
	replaced = id != c.IDs[slot] || !c.Live.Has(slot) || c.restored.Has(slot)
	if replaced && c.Live.Has(slot) {
		c.Ended.Add(slot)
	}
	if replaced {
		c.firstCaptured[slot] = w.Tick
	}
	c.Live.Put(slot, id != 0)
	if id != 0 {
		c.IDs[slot] = id
		c.Owners[slot] = c.table.Owners[slot]
		c.Keys[slot] = c.table.Keys[slot]
		c.table.Ticks[slot] = w.Tick
		c.Renewed.Add(slot)
	}
	c.identityChanged.Remove(slot)
	c.restored.Remove(slot)
	c.Alter(slot)
	w.watcher.IdentityChanged(c, slot, formerOwner, replaced)
	return replaced
}

// SetCapturedState overwrites a captured record's state and its row. A client in lockstep uses it to take the server's
// state bit for bit, which quantising the row again might not give.
func (w *World) SetCapturedState(g *schema.Group, slot int, state codec.State) {
	c := w.Types[g.Type.Index]
	h := w.Histories[g.Index]
	h.State(slot).Set(state)
	g.Dequantise(c.table.Row(slot), state)
	g.Dequantise(c.Row(slot), state)
	w.noteStateChange(h, slot)
}

// Prepare lists what has changed, for the senders.
func (w *World) Prepare() {
	for _, c := range w.Types {
		if !c.HasChanges {
			continue
		}
		c.Altered = c.altered.Append(c.Altered[:0])
		for _, h := range c.histories {
			h.Due = h.Changed.Append(h.Due[:0])
		}
	}
}

// ClearChanges forgets what has changed, once every sender has seen it.
func (w *World) ClearChanges() {
	w.clearedTick = w.Tick
	if w.capturedTombstones > 0 {
		w.DropTombstones(func(t *Tombstone) bool { return t.Tick != 0 })
	}
	for _, c := range w.Types {
		if !c.HasChanges {
			continue
		}
		c.HasChanges = false
		c.Altered = c.Altered[:0]
		clear(c.altered)
		clear(c.Renewed)
		clear(c.Ended)
		clear(c.Rewritten)
		for _, h := range c.histories {
			h.Due = h.Due[:0]
			clear(h.Changed)
			if h.OwnerWrites != nil {
				clear(h.OwnerWrites.Overruled)
			}
		}
	}
}
