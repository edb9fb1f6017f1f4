package store

import (
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// Table is the records of one type that a peer holds. The game reads its arrays in place, so they never move. They are all
// indexed by table slot, except for SlotOf.
//
// On a server a record's slot is its id's index. On a client that mirrors a server it is any free slot, since provisional
// records and records that are still being drawn need slots too.
type Table struct {
	Type    *schema.Type
	Rows    []byte
	IDs     []ID   // 0 while the slot is free, or its record is still arriving
	Ticks   []Tick // of the row's newest state
	Owners  []int32
	Keys    []uint64
	Present []uint32 // a bit for each optional group that the record has
	Frozen  []uint8  // 1 for a record that has left a client's scope, and is kept as it last was
	SlotOf  []uint32 // by an id's index; an entry is valid only if that slot has that id
	// Simulated is 1 for the records that this peer's game is to step.
	Simulated []uint8
	// Predicted is the slots whose predicted fields hold this client's prediction, and not the server's state.
	Predicted bitset.Set
	// Teleported is the slots that this frame is the first to draw after a teleport.
	Teleported bitset.Set
	// ToPredict is the slots whose records the server has told this client to predict.
	ToPredict bitset.Set
	// Orphaned is the slots whose rows are detached for now, because this client lacks their parents.
	Orphaned bitset.Set
	// Drawn is the table as it is to be drawn. On a peer that has no timeline, it shares the arrays above.
	Drawn Drawn

	slots      int
	taken      bitset.Set // the slots that are not free
	retired    bitset.Set // the taken slots whose record has gone, and is still being drawn in the past
	lowestFree int        // no slot below this is free
	used       int        // no slot from this on has ever been taken
}

// Drawn is a table as it is to be drawn: interpolated, and so usually a little in the past.
type Drawn struct {
	Rows    []byte
	IDs     []ID
	Owners  []int32
	Present []uint32
	SlotOf  []uint32
}

func newTable(t *schema.Type, slots int, m *Memory) *Table {
	table := &Table{
		Type:       t,
		Rows:       Array[byte](m, slots*t.Size),
		IDs:        Array[ID](m, slots),
		Ticks:      Array[Tick](m, slots),
		Owners:     Array[int32](m, slots),
		SlotOf:     Array[uint32](m, slots),
		Keys:       Array[uint64](m, slots),
		Present:    Array[uint32](m, slots),
		Frozen:     Array[uint8](m, slots),
		Simulated:  Array[uint8](m, slots),
		Predicted:  bitset.New(slots),
		Teleported: bitset.New(slots),
		ToPredict:  bitset.New(slots),
		Orphaned:   bitset.New(slots),
		slots:      slots,
		taken:      bitset.New(slots),
		retired:    bitset.New(slots),
	}
	table.Drawn = Drawn{Rows: table.Rows, IDs: table.IDs, Owners: table.Owners, Present: table.Present, SlotOf: table.SlotOf}
	return table
}

// Slots returns the length of the arrays.
func (t *Table) Slots() int { return t.slots }

// Used returns how many of the first slots have ever had a record.
func (t *Table) Used() int { return t.used }

// DrawnRow returns a slot's row as it is to be drawn.
func (t *Table) DrawnRow(slot int) []byte { return t.Drawn.Rows[slot*t.Type.Size:][:t.Type.Size] }

// DrawnSlot finds a record that is being drawn. Two records with one index may be drawn at once, an old one in the past and
// its predicted successor in the present, so there are two places to look.
func (t *Table) DrawnSlot(id ID) (slot int, drawn bool) {
	if id == 0 || id.Index() >= t.slots {
		return 0, false
	}
	if slot = int(t.SlotOf[id.Index()]); t.Drawn.IDs[slot] != id {
		slot = int(t.Drawn.SlotOf[id.Index()])
	}
	return slot, t.Drawn.IDs[slot] == id
}

// Row returns a slot's row.
func (t *Table) Row(slot int) []byte {
	end := (slot + 1) * t.Type.Size
	return t.Rows[end-t.Type.Size : end : end]
}

// Slot finds a record of this table's type.
func (t *Table) Slot(id ID) (slot int, held bool) {
	if id == 0 || id.Index() >= len(t.SlotOf) {
		return 0, false
	}
	slot = int(t.SlotOf[id.Index()])
	return slot, t.IDs[slot] == id
}

// Take returns the lowest free slot, or else a retired one, with the default row. It has no id until [Table.Show].
func (t *Table) Take() (slot int, ok bool) {
	if slot, ok = t.takeBelow(t.slots); ok {
		return slot, true
	}
	for slot := range t.retired.All() {
		invariant.Reach(invariant.RetiredSlotTaken)
		t.retired.Remove(slot)
		t.takeAt(slot)
		return slot, true
	}
	return 0, false
}

// takeBelow takes the lowest free slot, if that is below a limit.
func (t *Table) takeBelow(limit int) (slot int, ok bool) {
	slot = t.taken.FirstAbsent(t.lowestFree)
	t.lowestFree = slot
	if slot >= limit {
		return 0, false
	}
	t.takeAt(slot)
	return slot, true
}

func (t *Table) takeAt(slot int) {
	t.taken.Add(slot)
	t.used = max(t.used, slot+1)
	copy(t.Row(slot), t.Type.Default)
	t.Ticks[slot] = 0
	t.Keys[slot] = 0
	t.Present[slot] = 0
	t.Frozen[slot] = 0
}

// All yields the slot and id of each record. The loop's body may free the one that it is given.
func (t *Table) All(yield func(int, ID) bool) {
	for slot, id := range t.IDs[:t.used] {
		if id != 0 && !yield(slot, id) {
			return
		}
	}
}

// Show makes a taken slot visible as a record.
func (t *Table) Show(slot int, id ID) {
	t.IDs[slot] = id
	t.SlotOf[id.Index()] = uint32(slot)
}

// Free gives a slot back.
func (t *Table) Free(slot int) {
	t.IDs[slot] = 0
	t.Simulated[slot] = 0
	t.taken.Remove(slot)
	t.retired.Remove(slot)
	t.lowestFree = min(t.lowestFree, slot)
}

// Reserve ends a slot's record, but does not give the slot back until [Table.Free].
func (t *Table) Reserve(slot int) {
	t.IDs[slot] = 0
	t.Simulated[slot] = 0
}

// Retire ends a slot's record, and keeps the slot so that the record's past can still be drawn. [Table.Take] reuses a retired
// slot only when none is free.
func (t *Table) Retire(slot int) {
	t.IDs[slot] = 0
	t.retired.Add(slot)
}

// Reset makes a client's table, which holds no record, as a server's is at the start.
func (t *Table) Reset() {
	for _, set := range [...]bitset.Set{t.taken, t.retired, t.Predicted, t.Teleported, t.ToPredict, t.Orphaned} {
		clear(set)
	}
	clear(t.Frozen[:t.used])
	t.lowestFree = 0
	t.used = 0
}

// Retired reports whether a slot is kept only to be drawn.
func (t *Table) Retired(slot int) bool { return t.retired.Has(slot) }

// Tables is one table for each type of a schema.
type Tables []*Table

// NewTables returns empty tables. Those that mirror a server's may have spare slots beyond the type's capacity, for
// provisional records and for records that have gone but are still being drawn.
func NewTables(s *schema.Schema, mirroring bool, m *Memory) (tables Tables) {
	const minSpare, maxSpare = 32, 4096
	for _, t := range s.Types {
		slots := t.Capacity
		if mirroring && s.Timed && !t.Singleton {
			slots += max(minSpare, min(t.Capacity/4, maxSpare))
		}
		tables = append(tables, newTable(t, slots, m))
	}
	return tables
}

// Find returns a record's table and slot, or a nil table if the record is not held.
func (tables Tables) Find(id ID) (*Table, int) {
	recordType := uint64(id) >> (IndexBits + GenerationBits)
	if recordType >= uint64(len(tables)) {
		return nil, 0
	}
	slot, held := tables[recordType].Slot(id)
	if !held {
		return nil, 0
	}
	return tables[recordType], slot
}

// FindDrawn is like [Tables.Find], for a record that is being drawn.
func (tables Tables) FindDrawn(id ID) (*Table, int) {
	if uint64(id)>>(IndexBits+GenerationBits) >= uint64(len(tables)) {
		return nil, 0
	}
	slot, drawn := tables[id.Type()].DrawnSlot(id)
	if !drawn {
		return nil, 0
	}
	return tables[id.Type()], slot
}
