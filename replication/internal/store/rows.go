package store

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
)

// This file captures what the game has written to rows, in two steps. Quantising a row writes only to that row's own memory, so
// workers share out a busy table. Reporting the changes to the watcher comes afterwards, on one goroutine and in order of slot.

const (
	// chunkRows is how many rows are compared with their shadow at once. Most chunks of a large table are
	// at rest, and one long comparison is much faster than many short ones.
	chunkRows = 8
	// blockRows is how many rows a worker takes at a time. Their bits fill whole words of each set of slots, so no two workers
	// write to the same word.
	blockRows = 512
	// minSharedRows is how many rows must have changed in a table's last capture for the next to be worth waking the workers.
	minSharedRows = 1024
)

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

func (w *World) quantiseRows(c *Captured, from, to int, scratch *rowScratch) {
	stride := c.Type.Size
	for first := from; first < to; first += chunkRows {
		end := min(first+chunkRows, to)
		if bytes.Equal(c.table.Rows[first*stride:end*stride], c.shadow[first*stride:end*stride]) {
			continue
		}
		for slot := first; slot < end; slot++ {
			if c.Live.Has(slot) && !bytes.Equal(c.table.Row(slot), c.Row(slot)) {
				w.quantiseRow(c, slot, false, scratch)
			}
		}
	}
}

// quantiseRow adds a version to each group in which a row has changed. A new record has no shadow to be compared with.
func (w *World) quantiseRow(c *Captured, slot int, isNew bool, scratch *rowScratch) {
	written := c.table.Row(slot)
	captured := c.Row(slot)
	row := c.Type.Trimmed(written, scratch.row)
	shadow := []byte(nil)
	if !isNew {
		shadow = c.Type.Trimmed(captured, scratch.shadow)
	}
	for _, h := range c.histories {
		if h.capture(slot, row, shadow, w.Tick, &scratch.faults) {
			c.table.Ticks[slot] = w.Tick
			h.unreported.Add(slot)
		}
		simulatedByClients := h.Group.Predicted || w.Schema.Lockstep
		if simulatedByClients && h.Group.ExactCopy == nil {
			// The state is exact, so this only corrects invalid values. Clients will go on from the corrected ones.
			h.Group.Dequantise(written, h.State(slot))
		}
	}
	copy(captured, written)
	c.differing.Add(slot)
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
