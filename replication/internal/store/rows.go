package store

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
)

// This file captures what the game has written to rows, in two steps. Quantising a row writes only to that row's own memory, so
// workers share out a busy table. Reporting the changes to the watcher comes afterwards, on one goroutine and in order of slot.

const (
	// blockRows is how many rows a worker takes at a time. Their bits fill whole words of each set of slots, so no two workers
	// write to the same word.
	blockRows = 512
	// minSharedRows is how many rows must have changed in a table's last capture for the next to be worth waking the workers.
	minSharedRows = 1024
)

// rowBatch is some rows whose slots are in one word of a set. They are quantised one field at a time, which keeps the loops short.
type rowBatch struct {
	first   int    // a slot
	members uint64 // bit i is for the row i slots after that
	size    int    // of a row
	// rows and shadows begin at the first slot. shadows is nil for a new record.
	rows, shadows []byte
}

// differingIn returns the members in which a field differs from the shadow.
func (b *rowBatch) differingIn(f *codec.Field) (differing uint64) {
	if b.shadows == nil {
		return b.members
	}
	size := f.Size()
	for i := range bitset.Members(0, b.members) {
		at := i*b.size + f.Offset
		if !isSame(b.rows[at:at+size], b.shadows[at:at+size]) {
			differing |= 1 << (i & 63)
		}
	}
	return differing
}

// isSame is [bytes.Equal] for a field's value. Most are too short to be worth a call.
func isSame(a, b []byte) bool {
	for len(a) >= 4 && len(a) <= 16 {
		if [4]byte(a) != [4]byte(b) {
			return false
		}
		a, b = a[4:], b[4:]
	}
	return len(a) == 0 || bytes.Equal(a, b)
}

// rowScratch is one worker's memory.
type rowScratch struct {
	row, shadow []byte // without the unused items of their lists
	faults      faultTally
}

// sharedCapture is the state with which workers quantise a table.
type sharedCapture struct {
	workers Workers
	scratch []rowScratch            // by worker
	table   *Captured               // the one that is being quantised
	job     func(worker, index int) // made once, so that a capture allocates nothing
}

// SetWorkers has later captures share their work out.
func (w *World) SetWorkers(workers Workers) {
	shared := &w.shared
	shared.workers = workers
	shared.scratch = make([]rowScratch, workers.Count())
	for i := range shared.scratch {
		shared.scratch[i] = rowScratch{row: slices.Clone(w.trimmed), shadow: slices.Clone(w.trimmed)}
	}
	shared.job = func(worker, block int) {
		c := shared.table
		w.quantiseRows(c, block*blockRows, min((block+1)*blockRows, c.table.used), &shared.scratch[worker])
	}
}

// captureTable captures all the rows of a type that have changed.
func (w *World) captureTable(c *Captured) {
	if c.lastDiffering < minSharedRows {
		w.captureRows(c, 0, c.table.used)
		return
	}
	w.shared.table = c
	w.shared.workers.For((c.table.used+blockRows-1)/blockRows, w.shared.job)
	for i := range w.shared.scratch {
		w.faults.take(&w.shared.scratch[i].faults)
	}
	w.reportRows(c, 0, c.table.used)
}

// captureRows captures the rows that have changed, in the slots from one up to just below another.
func (w *World) captureRows(c *Captured, from, to int) {
	scratch := &w.shared.scratch[0]
	w.quantiseRows(c, from, to, scratch)
	w.faults.take(&scratch.faults)
	w.reportRows(c, from, to)
}

// captureRow captures one row, whether or not it has changed.
func (w *World) captureRow(c *Captured, slot int, isNew bool) {
	scratch := &w.shared.scratch[0]
	w.quantiseRow(c, slot, isNew, scratch)
	w.faults.take(&scratch.faults)
	w.reportRow(c, slot, isNew)
	c.settle(slot / 64)
}

// quantiseRows quantises the rows that differ from their shadows, up to 64 at a time.
func (w *World) quantiseRows(c *Captured, from, to int, scratch *rowScratch) {
	for first := from; first < to; first = first/64*64 + 64 {
		differing := c.findDiffering(first, min(first/64*64+64, to))
		switch {
		case differing == 0:
		case c.Type.HasLists():
			for i := range bitset.Members(0, differing) {
				w.quantiseRow(c, first+i, false, scratch)
			}
		default:
			size := c.Type.Size
			w.quantise(c, &rowBatch{first, differing, size, c.table.Rows[first*size:], c.shadow[first*size:]}, scratch)
		}
	}
}

// findDiffering returns a bit for each record that differs from its shadow, among slots in one word of a set. Bit 0 is for the first.
func (c *Captured) findDiffering(from, to int) (differing uint64) {
	size := c.Type.Size
	rows, shadows := c.table.Rows[from*size:to*size], c.shadow[from*size:to*size]
	if bytes.Equal(rows, shadows) { // as most of a large table is, and one long comparison is much faster than many short ones
		return 0
	}
	for i := range to - from {
		if !bytes.Equal(rows[i*size:][:size], shadows[i*size:][:size]) {
			differing |= 1 << (i & 63)
		}
	}
	return differing & (c.Live[from/64] >> (from % 64))
}

// quantiseRow quantises one row. A new record has no shadow to be compared with.
func (w *World) quantiseRow(c *Captured, slot int, isNew bool, scratch *rowScratch) {
	batch := rowBatch{first: slot, members: 1, size: c.Type.Size, rows: c.Type.Trimmed(c.table.Row(slot), scratch.row)}
	if !isNew {
		batch.shadows = c.Type.Trimmed(c.Row(slot), scratch.shadow)
	}
	w.quantise(c, &batch, scratch)
}

// quantise adds a version to each group in which a row of a batch has changed, and updates the shadows.
func (w *World) quantise(c *Captured, batch *rowBatch, scratch *rowScratch) {
	word, shift := batch.first/64, batch.first%64
	var anyChanged uint64
	for _, h := range c.histories {
		changed := h.capture(batch, w.Tick, &scratch.faults)
		anyChanged |= changed
		h.unreported[word] |= changed << shift
		simulatedByClients := h.Group.Predicted || w.Schema.Lockstep
		if simulatedByClients && h.Group.ExactCopy == nil {
			// The state is exact, so this only corrects invalid values. Clients will go on from the corrected ones.
			for slot := range bitset.Members(word, batch.members<<shift) {
				h.Group.Dequantise(c.table.Row(slot), h.State(slot))
			}
		}
	}
	for slot := range bitset.Members(word, anyChanged<<shift) {
		c.table.Ticks[slot] = w.Tick
	}
	c.differing[word] |= batch.members << shift

	// The rows in between equal their shadows, or are free.
	from := (batch.first + bits.TrailingZeros64(batch.members)) * batch.size
	to := (batch.first + bits.Len64(batch.members)) * batch.size
	copy(c.shadow[from:to], c.table.Rows[from:to])
}

// reportRows reports the rows that have been quantised, in the slots from one up to just below another.
func (w *World) reportRows(c *Captured, from, to int) {
	hasReports := w.Schema.Timed || c.Type.Static || c.notifies || len(c.writable) > 0
	c.lastDiffering = 0
	for word := from / 64; word*64 < to; word++ {
		if c.differing[word] == 0 {
			continue
		}
		c.lastDiffering += bits.OnesCount64(c.differing[word])
		if hasReports {
			for slot := range bitset.Members(word, c.differing[word]) {
				w.reportRow(c, slot, false)
			}
		}
		c.settle(word)
	}
}

// reportRow tells the watcher and the owner of a row's new versions.
func (w *World) reportRow(c *Captured, slot int, isNew bool) {
	w.notified = w.notified[:0]
	for _, h := range c.histories {
		changed := h.unreported.Has(slot)
		if changed && !isNew && c.Type.Static {
			w.faults.noteStaticWrite(c.Type.Name)
		}
		if (changed || isNew) && w.Schema.Timed {
			w.noteStateChange(h, slot)
		}
		for _, field := range h.Group.Notified {
			if changed && !isNew && h.changedNow(slot, field) {
				w.notify(c.IDs[slot], int(c.Owners[slot]), field)
			}
		}
	}
	// A value that the owner did not write must have come from the server's game, and is sent to the owner.
	for _, h := range c.writable {
		if h.OwnerWrites.State(slot).Equal(h.State(slot)) {
			continue
		}
		w.overruleChanged(h, slot)
		if c.Owners[slot] != OwnerServer {
			c.Alter(slot)
		}
	}
}

// notify tells the watcher of a changed field, once for a row even if the field is in several groups.
func (w *World) notify(id ID, owner, field int) {
	if !slices.Contains(w.notified, field) {
		w.notified = append(w.notified, field)
		w.watcher.FieldChanged(id, owner, field)
	}
}

// settle ends the capture of the 64 slots in one word of the sets, once they have been reported.
func (c *Captured) settle(word int) {
	c.Rewritten[word] |= c.differing[word]
	c.differing[word] = 0
	for _, h := range c.histories {
		c.HasChanges = c.HasChanges || h.unreported[word] != 0
		h.unreported[word] = 0
	}
}
