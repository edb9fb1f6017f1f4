package timeline

import (
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file fills each table's drawn arrays, which are what the game renders.

// AllocateDrawn gives each table drawn arrays of its own, for [Timeline.Draw] to fill. Until then, a table's drawn arrays
// are its ordinary ones.
func (t *Timeline) AllocateDrawn(memory *store.Memory) {
	for i := range t.tables {
		table := t.tables[i].Table
		slots := table.Slots()
		t.tables[i].drawnJumps = store.Array[store.Tick](memory, slots)
		table.Drawn = store.Drawn{
			Rows:    store.Array[byte](memory, len(table.Rows)),
			IDs:     store.Array[store.ID](memory, slots),
			Owners:  store.Array[int32](memory, slots),
			Present: store.Array[uint32](memory, slots),
			SlotOf:  store.Array[uint32](memory, slots),
		}
	}
}

// MarkForRedraw makes the next [Timeline.Draw] write a slot's drawn row, even if the record is at rest.
func (t *Timeline) MarkForRedraw(recordType *schema.Type, slot int) {
	t.tables[recordType.Index].needsRedraw.Add(slot)
}

// Draw brings the drawn arrays to a time, which must be no earlier than at the last call. It leaves out predicted records,
// which the predictor draws. A client with a mirror passes its player slot, and any other peer [store.OwnerServer].
func (t *Timeline) Draw(time float64, client int) {
	for i := range t.tables {
		table := &t.tables[i]
		clear(table.Teleported)
		typeTime := time
		if client != store.OwnerServer { // a type that is sent less often is drawn further in the past
			typeTime -= float64(table.Type.Lag)
		}
		for slot := range table.needsRedraw.All() {
			if table.Predicted.Has(slot) || t.drawSlot(table, slot, typeTime) {
				table.needsRedraw.Remove(slot)
			}
		}
		table.drawOwnFields(client)
	}
}

// drawSlot draws one slot, and reports whether it will look the same at any later time. It frees a retired slot once the
// drawn time has passed the end of its record.
func (t *Timeline) drawSlot(table *tableHistory, slot int, time float64) (atRest bool) {
	identity := t.IdentityAt(table.Type, slot, time)
	isNewestIdentity := table.identities.find(slot, tickOf(time)) == table.identities.slots[slot].newest
	drawn := &table.Drawn
	if !identity.Live {
		drawn.IDs[slot] = 0
		if isNewestIdentity && table.Retired(slot) {
			table.Free(slot)
		}
		return isNewestIdentity
	}
	drawn.IDs[slot] = identity.ID
	drawn.Owners[slot] = identity.Owner
	drawn.SlotOf[identity.ID.Index()] = uint32(slot)
	drawn.Present[slot], atRest = t.Read(table.Type, slot, time, table.DrawnRow(slot))
	if t.readJump > table.drawnJumps[slot] {
		table.Teleported.Add(slot)
	}
	table.drawnJumps[slot] = t.readJump
	return atRest && isNewestIdentity
}

// DrawnJump returns the tick of the last teleport that the timeline has drawn of a record. Its creation counts as one.
func (t *Timeline) DrawnJump(recordType *schema.Type, slot int) store.Tick {
	return t.tables[recordType.Index].drawnJumps[slot]
}

// LastJump returns the tick of the last teleport in a record's newest states. Its creation counts as one.
func (t *Timeline) LastJump(recordType *schema.Type, slot int) (jumped store.Tick) {
	for _, g := range recordType.Groups {
		_, span, _ := t.StateAt(g, slot, store.MaxTick)
		jumped = max(jumped, span.Jumped)
	}
	return jumped
}

// HasTeleportedSince reports whether a record has been teleported since its drawn row, or since its state of some tick.
func (t *Timeline) HasTeleportedSince(table *store.Table, slot int, from store.Tick) bool {
	return !table.Predicted.Has(slot) && t.LastJump(table.Type, slot) > min(from, t.DrawnJump(table.Type, slot))
}

// drawOwnFields draws the fields that this peer itself writes as they are now, with no delay. Those are the local fields,
// and the ones that a client writes as a record's owner.
func (h *tableHistory) drawOwnFields(client int) {
	for i := range h.Type.Fields {
		field := &h.Type.Fields[i]
		clientWrites := field.Writable && client != store.OwnerServer
		if !field.Local && !clientWrites {
			continue
		}
		for slot, id := range h.All {
			isDrawn := h.Drawn.IDs[slot] == id
			if isDrawn && (field.Local || int(h.Owners[slot]) == client) {
				copy(field.In(h.DrawnRow(slot)), field.In(h.Row(slot)))
			}
		}
	}
}

// HideEarlier keeps a predicted record from being drawn twice. If the record has left the client's scope and come back in
// a new slot, the timeline may still be drawing its past in the old slot. This drops that past.
func (t *Timeline) HideEarlier(recordType *schema.Type, slot int) {
	drawn := &t.tables[recordType.Index].Drawn
	id := drawn.IDs[slot]
	oldSlot := int(drawn.SlotOf[id.Index()])
	if oldSlot != slot && drawn.IDs[oldSlot] == id {
		t.Clear(recordType, oldSlot)
		drawn.IDs[oldSlot] = 0
	}
}

// Forget drops the past of a table that holds no record, as at the end of a level, so that nothing of it is drawn any more.
// Each slot keeps its last generation, which is part of the world state in lockstep.
func (t *Timeline) Forget(recordType *schema.Type) {
	table := &t.tables[recordType.Index]
	for slot := range table.Slots() {
		used := table.Retired(slot) || table.identities.slots[slot].count > 0 || table.Drawn.IDs[slot] != 0
		if !used {
			continue
		}
		generation := t.IdentityAt(recordType, slot, float64(store.MaxTick)).Generation
		t.Clear(recordType, slot)
		if generation != 0 {
			t.PutIdentity(recordType, slot, 0, Identity{Generation: generation})
		}
		t.drawSlot(table, slot, 0)
	}
}
