package store

import (
	"math"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// OwnerWrites is what each record's owner believes of a group that it writes. The server and the owner each keep one.
//
// The server overrules the owner when it gives the record away, or captures a value that the owner did not write. The
// tick of that capture is an epoch. The owner is sent the group only when it has a new epoch, so no write is echoed.
// Each write names the newest epoch that the owner knew of, and counts only for the fields that have not been overruled
// since. So no late write can undo a correction or a handover.
//
// For example, the server sets paint at tick 50 while a write from epoch 10 is on its way. That write's position is
// applied, and its paint is ignored.
type OwnerWrites struct {
	// Epochs is each slot's newest epoch, in any field.
	Epochs []Tick
	// Numbers is the frame that last carried each slot's write.
	Numbers []uint64
	// Overruled is the slots that have a new epoch since the last [World.ClearChanges].
	Overruled bitset.Set
	// Fields is the group's declared fields, each of which is overruled as a whole.
	Fields []OwnedField

	group       *schema.Group
	fieldEpochs []Tick // by slot, then as in Fields
	words       []uint32
	bytes       []byte
}

// OwnedField is the part of a declared field that is in one group.
type OwnedField struct {
	Index  int // among the type's declared fields
	Leaves []codec.Field
}

// NewOwnerWrites returns the state of a group in which nobody owns anything.
func NewOwnerWrites(g *schema.Group, capacity int, memory *Memory) *OwnerWrites {
	var fields []OwnedField
	for first, end := 0, 0; first < len(g.Fields); first = end {
		for end < len(g.Fields) && g.Fields[end].Parent == g.Fields[first].Parent {
			end++
		}
		fields = append(fields, OwnedField{g.Fields[first].Parent, g.Fields[first:end]})
	}
	return &OwnerWrites{
		Epochs:      Array[Tick](memory, capacity),
		Numbers:     Array[uint64](memory, capacity),
		Overruled:   bitset.New(capacity),
		Fields:      fields,
		group:       g,
		fieldEpochs: Array[Tick](memory, capacity*len(fields)),
		words:       Array[uint32](memory, capacity*g.Words),
		bytes:       Array[byte](memory, capacity*g.Bytes),
	}
}

// FieldEpochs returns the epoch in which each of a slot's [OwnerWrites.Fields] was last overruled.
func (c *OwnerWrites) FieldEpochs(slot int) []Tick {
	return c.fieldEpochs[slot*len(c.Fields):][:len(c.Fields)]
}

// Bundled reports whether the group shares its epochs with other groups.
func (c *OwnerWrites) Bundled() bool { return len(c.group.Bundle) > 1 }

// Equal reports whether the field has the same value in two states of its group.
func (f *OwnedField) Equal(a, b codec.State) bool {
	for i := range f.Leaves {
		if !f.Leaves[i].Equal(a, b) {
			return false
		}
	}
	return true
}

// State returns the state that a slot's owner believes the group to have.
func (c *OwnerWrites) State(slot int) codec.State {
	words := c.group.Words
	bytes := c.group.Bytes
	return codec.State{Words: c.words[slot*words:][:words], Bytes: c.bytes[slot*bytes:][:bytes]}
}

// writeTiming is what a server knows of the timing of an owner's writes to one group of one record.
type writeTiming struct {
	// finished is the number of the owner's newest frame whose write has been applied, or has been found not to count.
	finished uint64
	// due is the tick that the write in the row belongs to. A write is applied once in a frame, before its ticks, so if
	// the frame runs ticks 10 and 11 then the capture of tick 10 sees a write that is due at 11.
	due Tick
	// expected is the last tick through which the record counts as moving even if no write comes.
	expected Tick
}

// overruleAll starts a new epoch for every field of a group, when its record has a new owner or the group has been added
// or removed.
func (w *World) overruleAll(g *schema.Group, slot int) {
	for _, part := range g.Bundle {
		writes := w.Histories[part.Index].OwnerWrites
		writes.Numbers[slot] = 0
		writes.State(slot).Set(w.Histories[part.Index].State(slot))
		for _, f := range writes.Fields {
			w.overruleField(part, slot, f.Index)
		}
	}
}

// overruleChanged starts a new epoch for each field of a group whose captured value is not the one that the owner wrote.
func (w *World) overruleChanged(h *History, slot int) {
	for i := range h.OwnerWrites.Fields {
		if f := &h.OwnerWrites.Fields[i]; !f.Equal(h.OwnerWrites.State(slot), h.State(slot)) {
			w.overruleField(h.Group, slot, f.Index)
			w.overruleTransform(h, slot, f.Index)
		}
	}
	h.OwnerWrites.State(slot).Set(h.State(slot))
}

// overruleField starts a new epoch for one declared field, which may be spread over the groups of a bundle.
func (w *World) overruleField(g *schema.Group, slot, field int) {
	for _, part := range g.Bundle {
		h := w.Histories[part.Index]
		h.OwnerWrites.Epochs[slot] = w.Tick
		h.OwnerWrites.Overruled.Add(slot)
		for i, f := range h.OwnerWrites.Fields {
			if f.Index == field {
				h.OwnerWrites.FieldEpochs(slot)[i] = w.Tick
			}
		}
		if g.Type.Fields[field].Interpolated {
			h.writes[slot].due = 0
			h.writes[slot].expected = 0
		}
	}
}

// Write is what an owner has sent of one bundle of one record.
type Write struct {
	ID     ID
	Epoch  Tick   // the newest that the owner knew of
	Number uint64 // of the frame that carried it
	// Groups and States are the bundle, as far as the client's revision has it.
	Groups []*schema.Group
	States []codec.State
}

// Owns reports whether a record exists, and is a client's both now and as captured.
func (w *World) Owns(owner int, id ID) bool {
	c := w.Types[id.Type()]
	slot := id.Index()
	return c.table.IDs[slot] == id && int(c.table.Owners[slot]) == owner && !c.ownerSet.Has(slot)
}

// Accept reports whether a write that has just arrived is from the record's owner, is newer than its last, and has a
// field that has not been overruled since the write's epoch.
func (w *World) Accept(write *Write, owner int) bool {
	writes := w.Histories[write.Groups[0].Index].OwnerWrites
	slot := write.ID.Index()
	switch {
	case !w.Owns(owner, write.ID):
		return false
	case write.Epoch > writes.Epochs[slot] || write.Epoch < w.oldestFieldEpoch(write):
		w.FinishWrite(write, owner)
		return false
	case write.Number <= writes.Numbers[slot]:
		return false
	}
	writes.Numbers[slot] = write.Number
	return true
}

func (w *World) oldestFieldEpoch(write *Write) Tick {
	oldest := MaxTick
	for _, g := range write.Groups {
		oldest = min(oldest, slices.Min(w.Histories[g.Index].OwnerWrites.FieldEpochs(write.ID.Index())))
	}
	return oldest
}

// Allows works out which fields of an accepted write still count, and reports whether any does. A field does not count if
// it has been overruled since the write's epoch, or if the game has changed it, so that the next capture will overrule it.
//
// [World.Changes], [World.Moves] and [World.Apply] use the result, so call this just before them.
func (w *World) Allows(write *Write, owner int) bool {
	w.ignored = w.ignored[:0]
	if !w.Owns(owner, write.ID) {
		return false
	}
	c := w.Types[write.ID.Type()]
	slot := write.ID.Index()
	row := c.Type.Trimmed(c.table.Row(slot), w.trimmed)
	fields := 0
	for _, g := range write.Groups {
		if !c.hasNow(g, slot) {
			return false
		}
		writes := w.Histories[g.Index].OwnerWrites
		inRow := g.Borrow(&w.state)
		g.Quantise(inRow, row, nil)
		fields += len(writes.Fields)
		for i, epoch := range writes.FieldEpochs(slot) {
			if f := &writes.Fields[i]; epoch > write.Epoch || !f.Equal(inRow, writes.State(slot)) {
				w.ignored = append(w.ignored, f.Index)
			}
		}
		if c.Type.Attachable() && g == c.Type.Transform.Group {
			w.ignoreTransformAsOne(writes)
		}
	}
	return len(w.ignored) < fields
}

// counts reports whether a leaf of the write that was last allowed is to be applied.
func (w *World) counts(leaf *codec.Field) bool { return !slices.Contains(w.ignored, leaf.Parent) }

// Changes reports whether an allowed write differs from what its owner last wrote, in a field that counts.
func (w *World) Changes(write *Write) bool {
	for i, g := range write.Groups {
		last := w.Histories[g.Index].OwnerWrites.State(write.ID.Index())
		for j := range g.Fields {
			if f := &g.Fields[j]; !f.Equal(last, write.States[i]) && w.counts(f) {
				return true
			}
		}
	}
	return false
}

// Moves reports whether an allowed write has an interpolated field that counts.
func (w *World) Moves(write *Write) bool {
	for _, g := range write.Groups {
		for i := range g.Interpolated {
			if w.counts(&g.Interpolated[i].Field) {
				return true
			}
		}
	}
	return false
}

// Apply puts the fields that an allowed write changes in its row. An infinity becomes 0, which then overrules the owner.
func (w *World) Apply(write *Write) {
	c := w.Types[write.ID.Type()]
	slot := write.ID.Index()
	row := c.table.Row(slot)
	for i, g := range write.Groups {
		last := w.Histories[g.Index].OwnerWrites.State(slot)
		for j := range g.Fields {
			f := &g.Fields[j]
			if w.counts(f) && (!f.Equal(last, write.States[i]) || c.Type.HasLists()) {
				f.Dequantise(row, write.States[i])
			}
		}
	}
	// Remember the values as the capture will see them, so that it does not take them for the game's.
	trimmed := c.Type.Trimmed(row, w.trimmed)
	for _, g := range write.Groups {
		last := w.Histories[g.Index].OwnerWrites.State(slot)
		for j := range g.Fields {
			if f := &g.Fields[j]; w.counts(f) {
				f.Quantise(&last, trimmed)
				zeroInfinities(f, row)
			}
		}
	}
	c.touched.Add(slot)
}

func zeroInfinities(f *codec.Field, row []byte) {
	for element := 0; f.Kind == codec.Float && element < f.Count; element++ {
		if math.IsInf(codec.FloatAt(f.In(row), f.Unit, element), 0) {
			codec.PutFloat(f.In(row), f.Unit, element, 0)
		}
	}
}

// TimeWrite says which tick the write in a row belongs to, and through which tick more writes are expected.
func (w *World) TimeWrite(write *Write, due, expected Tick) {
	for _, g := range write.Groups {
		timing := &w.Histories[g.Index].writes[write.ID.Index()]
		timing.due = due
		timing.expected = expected
	}
}

// FinishWrite notes that a write has been dealt with, whether or not it counted. Messages that wait for it may then be handled.
func (w *World) FinishWrite(write *Write, owner int) {
	if !w.Owns(owner, write.ID) {
		return
	}
	for _, g := range write.Groups {
		timing := &w.Histories[g.Index].writes[write.ID.Index()]
		timing.finished = max(timing.finished, write.Number)
	}
}

// AwaitsWrite reports whether the server has yet to deal with a write to a group from the frame with some number, or from
// a later frame. It is false for a group that owners do not write, or that the record lacks.
func (w *World) AwaitsWrite(g *schema.Group, id ID, number uint64) bool {
	slot := id.Index()
	if !g.Writable || !w.Types[id.Type()].hasNow(g, slot) {
		return false
	}
	return w.Histories[g.Index].writes[slot].finished < number
}
