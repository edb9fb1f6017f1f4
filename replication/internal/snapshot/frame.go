package snapshot

import (
	"encoding/binary"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file is the layout of a state frame: a tick, and then a list of updates, each with a header. docs/wire-format.md
// has the bits.

// updateKind is what an update contains.
type updateKind uint8

const (
	kindDelta  updateKind = iota // the group's changes since a baseline
	kindWhole                    // the record's generation and owner, and the group's state
	kindGone                     // the record no longer exists for this client
	kindPlaced                   // a run of records are as they were placed with the level
	kindEnd                      // there are no more updates in the frame. This kind is never written
)

// The orders of Golomb codes.
const (
	kindOrder = 1
	ageOrder  = 2
)

// header comes before an update's state, and says which group of which record it is for.
type header struct {
	kind        updateKind
	group       int
	index       int
	baselineRef // only for a delta
}

// headerCoder codes each header of a frame against the one before. The usual update is of the same kind and group, with the
// same baseline, at a slightly higher index. Its header is just the distance between the indexes, and any other begins with the
// distance 0. [updateBatch.addHeaders] writes usual headers too.
type headerCoder struct {
	schema *schema.Schema
	gaps   gapCode
	last   header
	// placedCount is how many records the frame has said to be as they were placed.
	placedCount int
}

func newHeaderCoder(s *schema.Schema, gaps gapCode) headerCoder {
	return headerCoder{schema: s, gaps: gaps, last: header{kind: kindEnd, index: -1}}
}

// isAtStart reports whether the next header is the first, which cannot be a usual one and so leaves out the distance 0.
func (h *headerCoder) isAtStart() bool { return h.last.kind == kindEnd }

// beginFrame writes the start of a frame, and returns a writer that carries on from there.
func (h *headerCoder) beginFrame(body []byte, tick store.Tick) bitio.Writer {
	w := bitio.NewWriter(body)
	w.Rewind(8 * binary.PutUvarint(body, uint64(tick)))
	w.Write(uint64(h.gaps), gapCodeBits)
	return w
}

func (h *headerCoder) write(w *bitio.Writer, next header) {
	laterInGroup := next.group == h.last.group && next.index > h.last.index
	if next.kind != kindDelta {
		next.baselineRef = h.last.baselineRef
	}
	if !laterInGroup || next.kind != h.last.kind || next.baselineRef != h.last.baselineRef {
		if !h.isAtStart() {
			h.gaps.write(w, 0)
		}
		w.Golomb(uint64(next.kind), kindOrder)
		if next.kind == kindDelta {
			h.writeBaseline(w, next.baselineRef)
		}
		w.Flag(laterInGroup)
	}
	if laterInGroup {
		h.gaps.write(w, next.index-h.last.index)
	} else {
		w.Write(uint64(next.group), bitio.Width(len(h.schema.Groups)-1))
		w.Write(uint64(next.index), bitio.Width(h.schema.Groups[next.group].Type.Capacity-1))
	}
	h.last = next
}

func (h *headerCoder) writeBaseline(w *bitio.Writer, b baselineRef) {
	if w.Flag(b.age != h.last.age) {
		w.Golomb(uint64(b.age), ageOrder)
	}
	if w.Flag(b.gap != usualGap(b.age)) {
		w.Golomb(uint64(b.gap), 0)
	}
}

func (h *headerCoder) readBaseline(r *bitio.Reader) baselineRef {
	b := baselineRef{age: h.last.age}
	if r.Flag() {
		b.age = uint32(r.Golomb(ageOrder))
	}
	b.gap = min(usualGap(b.age), maxGap)
	if r.Flag() {
		b.gap = uint32(min(r.Golomb(0), maxGap))
	}
	return b
}

// writeEnd clears the rest of the last byte. Every header has a set bit, so that marks the end.
func (h *headerCoder) writeEnd(w *bitio.Writer) { w.Write(0, 0) }

// read returns the next header, whose group and index are within the schema. At the end of the frame, or if the frame is
// malformed, the header's kind is kindEnd.
func (h *headerCoder) read(r *bitio.Reader) header {
	if r.AtEnd() {
		return header{kind: kindEnd}
	}
	next := h.last
	groups := h.schema.Groups
	distance := uint64(0)
	if !h.isAtStart() {
		distance = h.gaps.read(r)
	}
	if distance == 0 {
		next.kind = updateKind(min(r.Golomb(kindOrder), uint64(kindEnd)))
		if next.kind == kindDelta {
			next.baselineRef = h.readBaseline(r)
		}
		if r.Flag() {
			distance = max(h.gaps.read(r), 1)
		} else {
			next.group = int(r.Read(bitio.Width(len(groups) - 1)))
		}
	}
	if distance != 0 {
		next.index += int(min(distance, schema.MaxCapacity+1))
	} else if next.group < len(groups) {
		next.index = int(r.Read(bitio.Width(groups[next.group].Type.Capacity - 1)))
	}
	if r.Failed() || next.kind == kindEnd || next.group >= len(groups) || next.index >= groups[next.group].Type.Capacity {
		r.Fail()
		return header{kind: kindEnd}
	}
	h.last = next
	return next
}

func writeGeneration(w *bitio.Writer, id store.ID) { w.Golomb(uint64(id.Generation()-1), 0) }

// readID reads a generation, and joins it to a type and an index.
func readID(r *bitio.Reader, t *schema.Type, index int) store.ID {
	generation := r.Golomb(0) + 1
	if generation >= 1<<store.GenerationBits {
		r.Fail()
	}
	return store.NewID(t.Index, index, uint32(generation))
}
