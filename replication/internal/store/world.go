package store

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// World has authority over a set of tables: it gives out ids, and captures what the game writes. A server has one, and so
// does a client in lockstep.
//
// The game may write a row at any time, so senders read only what was captured, which is constant between captures.
type World struct {
	Schema *schema.Schema
	// Tick is the last tick that was captured.
	Tick  Tick
	Types []*Captured
	// Histories are by the group's index in the schema.
	Histories []*History

	previousTick Tick // of the capture before the last
	clearedTick  Tick // of the last capture that every sender has seen
	keys         *Keys
	faults       *Faults
	watcher      Watcher

	tombstones         []*Tombstone // in order of destruction, so those that have been captured come first
	capturedTombstones int
	tombstonesByID     map[ID]*Tombstone

	// The rest is scratch memory.
	trimmed  []byte // a row
	shared   sharedCapture
	state    codec.State
	notified []int // the declared fields of one row that the watcher has been told of
	ignored  []int // the declared fields that do not count in the owner's write that is being applied
}

// Watcher is told what a capture finds.
type Watcher interface {
	// IdentityChanged is a slot that has lost or gained a record, in which case replaced is set, or whose record has a
	// new owner or key.
	IdentityChanged(c *Captured, slot int, formerOwner int, replaced bool)
	// GroupChanged is a new state, or an optional group that has been added or removed. It is called only if the schema
	// needs a timeline.
	GroupChanged(h *History, slot int)
	// FieldChanged is a change to a declared field that asks for events.
	FieldChanged(id ID, owner, field int)
}

// NewWorld takes charge of empty tables.
func NewWorld(s *schema.Schema, tables Tables, memory *Memory, keys *Keys, faults *Faults, watcher Watcher) *World {
	w := &World{Schema: s, keys: keys, faults: faults, watcher: watcher, tombstonesByID: map[ID]*Tombstone{}}
	widest := 0
	slots := 0
	for _, table := range tables {
		c := newCaptured(table, memory)
		for _, g := range table.Type.AllGroups {
			h := newHistory(g, s.Depth(), memory)
			h.Before = slots
			slots += table.Type.Capacity
			c.add(h)
		}
		w.Types = append(w.Types, c)
		w.Histories = append(w.Histories, c.histories...)
		widest = max(widest, table.Type.Size)
	}
	w.trimmed = make([]byte, widest)
	w.SetWorkers(OneWorker{})
	return w
}

func newCaptured(table *Table, memory *Memory) *Captured {
	capacity := table.Type.Capacity
	c := &Captured{
		Type:            table.Type,
		IDs:             Array[ID](memory, capacity),
		Owners:          Array[int32](memory, capacity),
		Keys:            Array[uint64](memory, capacity),
		Live:            bitset.New(capacity),
		Renewed:         bitset.New(capacity),
		Ended:           bitset.New(capacity),
		Rewritten:       bitset.New(capacity),
		differing:       bitset.New(capacity),
		table:           table,
		shadow:          Array[byte](memory, len(table.Rows)),
		firstCaptured:   Array[Tick](memory, capacity),
		Generations:     Array[uint32](memory, capacity),
		altered:         bitset.New(capacity),
		addressed:       bitset.New(capacity),
		touched:         bitset.New(capacity),
		identityChanged: bitset.New(capacity),
		restored:        bitset.New(capacity),
		teleported:      bitset.New(capacity),
		ownerSet:        bitset.New(capacity),
	}
	if table.Type.Predicts {
		c.creations = Array[Creation](memory, capacity)
	}
	return c
}

func (c *Captured) add(h *History) {
	c.histories = append(c.histories, h)
	c.notifies = c.notifies || len(h.Group.Notified) > 0
	if h.OwnerWrites != nil {
		c.writable = append(c.writable, h)
	}
}

func (c *Captured) noteIdentityChange(slot int) {
	c.touched.Add(slot)
	c.identityChanged.Add(slot)
}

// Create makes a record with the default row, unless its table is full.
func (w *World) Create(recordType, owner int) (ID, bool) {
	return w.CreateBelow(recordType, owner, w.Types[recordType].Type.Capacity)
}

// CreateBelow is [World.Create] for a record that must be in one of the first so many slots.
//
// If the type's capacity has grown, it prefers a slot that the oldest clients can hold.
func (w *World) CreateBelow(recordType, owner, limit int) (ID, bool) {
	c := w.Types[recordType]
	for capacity := range c.Type.CapacitiesSince(w.Schema.MinRevision) {
		if capacity < limit && slices.Contains(c.table.IDs[:capacity], 0) {
			limit = capacity
		}
	}
	slot, ok := c.table.takeBelow(limit)
	for !ok && c.quarantine.Len() > 0 { // better to reuse a slot early than to fail
		invariant.Reach(invariant.QuarantineCutShort)
		c.freeOldest()
		slot, ok = c.table.takeBelow(limit)
	}
	if !ok {
		return 0, false
	}
	c.Generations[slot] = NextGeneration(c.Generations[slot])
	id := NewID(recordType, slot, c.Generations[slot])
	invariant.ReachIf(id.Generation() < c.IDs[slot].Generation(), invariant.GenerationWrapped)
	c.show(id, owner)
	return id, true
}

// Restore makes a record with a given id, as when a save is loaded, and returns its row. The id's slot must be free, and
// the server is the owner.
func (w *World) Restore(id ID) []byte {
	c := w.Types[id.Type()]
	c.table.takeAt(id.Index())
	c.show(id, OwnerServer)
	c.restored.Add(id.Index())
	return c.table.Row(id.Index())
}

func (c *Captured) show(id ID, owner int) {
	c.table.Show(id.Index(), id)
	c.table.Owners[id.Index()] = int32(owner)
	c.table.Simulated[id.Index()] = 1
	c.ownerSet.Add(id.Index())
	c.addressed.Remove(id.Index())
	c.noteIdentityChange(id.Index())
}

// ReserveID returns an id that no record will be given, for a record that is in no table. Different numbers spread the ids over the slots.
func (w *World) ReserveID(recordType, number int) ID {
	c := w.Types[recordType]
	slot := number % c.Type.Capacity
	w.SetGeneration(recordType, slot, NextGeneration(c.Generations[slot]))
	return NewID(recordType, slot, c.Generations[slot])
}

// CanRestore reports whether a record that has been out of the tables can have its id back.
func (w *World) CanRestore(id ID) bool {
	c := w.Types[id.Type()]
	return id.Index() < c.Type.Capacity && c.table.IDs[id.Index()] == 0 && w.TombstoneOf(id) == nil
}

// SetGeneration sets the last generation that a slot has given out.
func (w *World) SetGeneration(recordType, slot int, generation uint32) {
	if c := w.Types[recordType]; c.Generations[slot] != generation {
		c.Generations[slot] = generation
		c.noteIdentityChange(slot)
	}
}

// The methods below must be given a record that exists.

// NoteAddressed notes that a message has been addressed to a record. The record will then have a tombstone however soon it
// is destroyed. The next capture compares its row even if the type is static, since the message must follow that state.
func (w *World) NoteAddressed(id ID) {
	w.Types[id.Type()].addressed.Add(id.Index())
	w.CompareStaticRow(id)
}

// NoteMoved notes that a record has moved with its parent or has a new one, which may change who holds it.
func (w *World) NoteMoved(id ID, hasNewParent bool) {
	c := w.Types[id.Type()]
	c.HasChanges = true
	if hasNewParent {
		c.Alter(id.Index())
		w.CompareStaticRow(id)
	}
}

// Destroy frees a record at once. Any change to its row since the last capture is lost: see [World.DestroyWithTombstone].
func (w *World) Destroy(id ID) {
	w.SetKey(id, 0)
	w.Types[id.Type()].table.Free(id.Index())
}

// SetOwner gives a record to a client or to the server.
func (w *World) SetOwner(id ID, owner int) {
	c := w.Types[id.Type()]
	c.table.Owners[id.Index()] = int32(owner)
	c.ownerSet.Add(id.Index())
	c.noteIdentityChange(id.Index())
}

// SetKey changes a record's key.
func (w *World) SetKey(id ID, key uint64) {
	c := w.Types[id.Type()]
	w.keys.Move(id, c.table.Keys[id.Index()], key)
	c.table.Keys[id.Index()] = key
	c.noteIdentityChange(id.Index())
}

// SetPresent adds or removes an optional group. Removing it puts its fields back to their defaults.
func (w *World) SetPresent(id ID, optional int, present bool) {
	c := w.Types[id.Type()]
	slot := id.Index()
	c.touched.Add(slot)
	if present {
		c.table.Present[slot] |= 1 << optional
		return
	}
	c.table.Present[slot] &^= 1 << optional
	for _, f := range c.Type.Fields {
		if f.Optional == optional+1 {
			copy(c.table.Row(slot)[f.Offset:], f.Type.Default)
		}
	}
}
