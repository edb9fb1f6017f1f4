package store

import (
	"cmp"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
)

// maxSpareTombstones is how many unused tombstones a type keeps, so that steady destruction allocates nothing.
const maxSpareTombstones = 1024

// Tombstone is the last state of a destroyed record. If the game sets a monster's health to 0 and destroys it in one tick,
// no capture ever sees that 0, and the slot may have a new record by then. So the state is kept here, until every sender
// has seen it.
type Tombstone struct {
	ID    ID
	Owner int32
	Key   uint64
	// FirstCaptured is the first capture that had the record, or [MaxTick] if none did.
	FirstCaptured Tick
	// Tick is the first capture that lacks the record. It is 0 until that capture.
	Tick Tick
	// Renewed is whether the record, its owner or its key was new since the last [World.ClearChanges].
	Renewed bool
	// Creation is how the record was made, if its type is predicted and a tick made it. Otherwise it is zero.
	Creation CreationKey
	Groups   []TombstoneGroup // by the group's part
	// These are the rooms that the record was in, its parent and where that was, and where its spatial field was in the world.
	// Package interest fills them in.
	Rooms      []uint32
	Parent     ID
	ParentPose *TombstonePose // nil unless the type can have a parent
	Position   [3]float64
}

// TombstonePose is where the parent of a destroyed record was in the world.
type TombstonePose struct {
	Position [3]float64
	Rotation [4]float64
}

// TombstoneGroup is one group of a [Tombstone].
type TombstoneGroup struct {
	State   codec.State
	Present bool
	// Changed is the tick at which the group took its state.
	Changed Tick
	Motion  Motion
	// FromOwner is whether the owner wrote the state, and so need not be sent it.
	FromOwner bool
}

// quarantinedSlot is the slot of a record that has a tombstone. A client is not sent a new record until it has the
// tombstone of the last one in the same slot. So that new records seldom wait, such a slot is left unused for a second, as
// long as the table has any other.
type quarantinedSlot struct {
	slot int
	tick Tick // the last capture before the record was destroyed
}

// uncaptured stands in for the tick of the next capture, which is not known when a tombstone is made.
const uncaptured = MaxTick

// DestroyWithTombstone destroys a record, after reporting any last change to a field that asks for events.
//
// If keep is set and some client may know of the record, it returns the record's tombstone. That is also in
// [World.Tombstones] from the next capture on.
func (w *World) DestroyWithTombstone(id ID, keep bool) *Tombstone {
	c := w.Types[id.Type()]
	slot := id.Index()
	wasCaptured := c.Live.Has(slot) && c.IDs[slot] == id
	keep = keep && (wasCaptured || c.addressed.Has(slot))
	if !keep && !c.notifies {
		w.Destroy(id)
		return nil
	}
	t := w.takeTombstone(c, slot, true)
	w.SetKey(id, 0)
	if !keep {
		c.recycle(t)
		c.table.Free(slot)
		return nil
	}
	c.table.Reserve(slot)
	c.quarantine.Push(quarantinedSlot{slot: slot, tick: w.Tick})
	w.tombstones = append(w.tombstones, t)
	w.tombstonesByID[id] = t
	return t
}

// LastState returns what a record's tombstone would be if the record were destroyed now, as of the tick after the last capture. The
// world does not keep it.
func (w *World) LastState(id ID) *Tombstone {
	t := w.takeTombstone(w.Types[id.Type()], id.Index(), false)
	t.setTick(w.Tick + 1)
	return t
}

// CopyForNextTick returns a tombstone that the world keeps, as [World.LastState] would have made it.
func (w *World) CopyForNextTick(t *Tombstone) *Tombstone {
	copied := *t
	copied.Groups = slices.Clone(t.Groups)
	copied.setTick(cmp.Or(t.Tick, w.Tick+1))
	return &copied
}

// setTick gives a tombstone the tick of the first capture that lacks its record.
func (t *Tombstone) setTick(tick Tick) {
	t.Tick = tick
	for i := range t.Groups {
		m := &t.Groups[i].Motion
		m.Changed = min(m.Changed, tick) // which replaces uncaptured, and leaves any real tick
		m.Woke = min(m.Woke, tick)
		m.Jumped = min(m.Jumped, tick)
	}
}

// takeTombstone captures one slot into a tombstone, and leaves the histories as they are.
func (w *World) takeTombstone(c *Captured, slot int, notify bool) *Tombstone {
	t := c.newTombstone()
	table := c.table
	t.ID = table.IDs[slot]
	t.Owner = table.Owners[slot]
	t.Key = table.Keys[slot]
	t.Tick = 0
	t.Renewed = c.identityChanged.Has(slot) || c.Renewed.Has(slot)
	t.Creation = CreationKey{}
	if c.creations != nil && c.creations[slot].ID == t.ID {
		t.Creation = c.creations[slot].CreationKey
	}
	t.FirstCaptured = MaxTick
	wasCaptured := c.Live.Has(slot) && c.IDs[slot] == t.ID && !c.restored.Has(slot)
	if wasCaptured {
		t.FirstCaptured = c.firstCaptured[slot]
	}

	row := c.Type.Trimmed(table.Row(slot), w.trimmed)
	w.notified = w.notified[:0]
	for part, h := range c.histories {
		g := &t.Groups[part]
		g.State.Set(h.State(slot))
		g.Present = c.hasNow(h.Group, slot)
		g.Changed = h.ChangedAt(slot)
		for i := range h.Group.Fields {
			f := &h.Group.Fields[i]
			changed, _ := f.Quantise(&g.State, row)
			if changed {
				g.Changed = uncaptured
			}
			if notify && changed && wasCaptured && slices.Contains(h.Group.Notified, f.Parent) {
				w.notify(t.ID, int(t.Owner), f.Parent)
			}
		}
		writes := h.OwnerWrites
		g.FromOwner = writes != nil && writes.State(slot).Equal(g.State) && writes.Epochs[slot] <= w.clearedTick
		if h.Motions != nil {
			jumped := !wasCaptured || c.teleported.Has(slot)
			g.Motion = h.lastMotion(slot, g.Changed == uncaptured, jumped)
		}
	}
	return t
}

// lastMotion returns a slot's motion as the next capture would leave it.
func (h *History) lastMotion(slot int, changed, jumped bool) Motion {
	m := h.Motions[slot]
	if changed && !h.moving.Has(slot) {
		m.Woke = uncaptured
	}
	if changed {
		m.Changed = uncaptured
	}
	if jumped {
		m.Jumped = uncaptured
	}
	return m
}

func (c *Captured) newTombstone() *Tombstone {
	if len(c.spareTombstones) == 0 {
		c.addSpareTombstones()
	}
	last := len(c.spareTombstones) - 1
	t := c.spareTombstones[last]
	c.spareTombstones = c.spareTombstones[:last]
	return t
}

// addSpareTombstones allocates several at once, since a change of level needs one for each record.
func (c *Captured) addSpareTombstones() {
	const maxCount, maxRowBytes = 32, 4096
	parts := len(c.histories)
	count := max(1, min(maxCount, maxRowBytes/c.Type.Size))
	tombstones := make([]Tombstone, count)
	rooms := make([]uint32, count)
	groups := make([]TombstoneGroup, count*parts)
	for part, h := range c.histories {
		g := h.Group
		words, bytes := make([]uint32, count*g.Words), make([]byte, count*g.Bytes)
		for i := range count {
			groups[i*parts+part].State = codec.State{Words: words[i*g.Words:][:g.Words:g.Words], Bytes: bytes[i*g.Bytes:][:g.Bytes:g.Bytes]}
		}
	}
	if c.Type.Attachable() {
		poses := make([]TombstonePose, count)
		for i := range poses {
			tombstones[i].ParentPose = &poses[i]
		}
	}
	for i := count - 1; i >= 0; i-- {
		t := &tombstones[i]
		t.Groups = groups[i*parts:][:parts:parts]
		t.Rooms = rooms[i:][:0:1]
		c.spareTombstones = append(c.spareTombstones, t)
	}
}

func (c *Captured) recycle(t *Tombstone) {
	if len(c.spareTombstones) < maxSpareTombstones {
		c.spareTombstones = append(c.spareTombstones, t)
	}
}

// captureTombstones gives the new tombstones their tick, and frees the slots whose quarantine is over.
func (w *World) captureTombstones() {
	for _, t := range w.tombstones[w.capturedTombstones:] {
		t.setTick(w.Tick)
	}
	w.capturedTombstones = len(w.tombstones)
	for _, c := range w.Types {
		for c.quarantine.Len() > 0 && c.quarantine.Front().tick+Tick(w.Schema.TickRate) < w.Tick {
			c.freeOldest()
		}
	}
}

// freeOldest ends the oldest quarantine.
func (c *Captured) freeOldest() {
	slot := c.quarantine.Front().slot
	c.quarantine.Drop(1)
	if c.table.IDs[slot] == 0 { // a load may have put a record there
		c.table.Free(slot)
	}
}

// Tombstones returns the records that have been destroyed by the captures since the last [World.ClearChanges], in order.
func (w *World) Tombstones() []*Tombstone { return w.tombstones[:w.capturedTombstones] }

// AllTombstones is [World.Tombstones] followed by the records that have been destroyed since the last capture.
func (w *World) AllTombstones() []*Tombstone { return w.tombstones }

// TombstoneOf returns a record's tombstone, captured or not, or nil if the world keeps none.
func (w *World) TombstoneOf(id ID) *Tombstone { return w.tombstonesByID[id] }

// DropTombstones forgets the tombstones that a function picks.
func (w *World) DropTombstones(unwanted func(*Tombstone) bool) {
	w.capturedTombstones = 0
	w.tombstones = slices.DeleteFunc(w.tombstones, func(t *Tombstone) bool {
		if !unwanted(t) {
			if t.Tick != 0 {
				w.capturedTombstones++
			}
			return false
		}
		if w.tombstonesByID[t.ID] == t {
			delete(w.tombstonesByID, t.ID)
		}
		w.Types[t.ID.Type()].recycle(t)
		return true
	})
}
