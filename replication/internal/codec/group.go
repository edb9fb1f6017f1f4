package codec

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
)

const (
	// MaxBlob is the maximum number of bytes in a Text or Bytes field.
	MaxBlob = 1024
	// MaxGroupBits is the maximum size of a group when it is sent whole, so that it fits one packet.
	MaxGroupBits = 8 * 1088
	// maxFlaggedFields is the largest group that has a bit for each field: see [fieldMask]. In a group of any size,
	// saying which fields follow costs at most maskBits for each field.
	maxFlaggedFields = 16
	maskBits         = 3
)

// State is the quantised value of one group of one record. Numbers are in Words, and past copies of those are kept
// as baselines. Text and bytes fields, called blobs, are in Bytes. A blob is always sent whole, so it needs no
// baseline.
type State struct {
	Words []uint32
	Bytes []byte
}

// Equal compares two states of one group.
func (s State) Equal(other State) bool {
	return slices.Equal(s.Words, other.Words) && bytes.Equal(s.Bytes, other.Bytes)
}

// Set copies another state of the same group.
func (s State) Set(from State) {
	copy(s.Words, from.Words)
	copy(s.Bytes, from.Bytes)
}

// Group is fields that travel together. The zero value has none.
type Group struct {
	Fields []Field
	// Words and Bytes are the size of its state.
	Words, Bytes int
	// Bits is its maximum size when it is sent whole.
	Bits int
	// Trends is whether any field can be sent against a [Trend].
	Trends bool
	// Default is the state of a blank row. A whole update leaves out the fields that equal it.
	Default   State
	widths    []uint8 // the bits of each word
	denseBits int     // its size in the dense form; see dense.go
}

// GroupBits returns the maximum number of bits that the field adds to a group.
func (f *Field) GroupBits() int { return f.Bits() + maskBits }

// Add appends a field.
func (g *Group) Add(f Field) {
	widths := f.widths()
	f.at = g.Words
	f.words = len(widths)
	if f.blob() {
		f.at = g.Bytes
		g.Bytes += f.Count
	}
	f.findParts()
	g.Fields = append(g.Fields, f)
	g.widths = append(g.widths, widths...)
	g.Trends = g.Trends || f.moves()
	g.denseBits += f.denseBits()
	g.Words = len(g.widths)
	g.Bits += f.GroupBits()
}

// NewState allocates a state for the group.
func (g *Group) NewState() State { return State{make([]uint32, g.Words), make([]byte, g.Bytes)} }

// Borrow returns a state for the group that uses scratch's memory, which it enlarges if it must.
func (g *Group) Borrow(scratch *State) State {
	scratch.Words = slices.Grow(scratch.Words, g.Words)
	scratch.Bytes = slices.Grow(scratch.Bytes, g.Bytes)
	return State{scratch.Words[:g.Words], scratch.Bytes[:g.Bytes]}
}

// Dequantise writes a state into a row.
func (g *Group) Dequantise(row []byte, state State) {
	for i := range g.Fields {
		g.Fields[i].Dequantise(row, state)
	}
}

// Quantise brings a state up to date with a row, and reports whether that changed it. It passes each fault
// to note, unless that is nil.
func (g *Group) Quantise(state State, row []byte, note func(*Field, Fault)) (changed bool) {
	for i := range g.Fields {
		differs, fault := g.Fields[i].Quantise(&state, row)
		changed = changed || differs
		if fault != NoFault && note != nil {
			note(&g.Fields[i], fault)
		}
	}
	return changed
}

// Snap rounds each field of a row that differs from an earlier row, to the value that a peer would receive.
func (g *Group) Snap(row, earlier []byte, scratch *State) {
	state := g.Borrow(scratch)
	for i := range g.Fields {
		if f := &g.Fields[i]; !bytes.Equal(f.In(row), f.In(earlier)) {
			f.Quantise(&state, row)
			f.Dequantise(row, state)
		}
	}
}

// SetDefault takes the default state from a blank row, once all the fields have been added.
func (g *Group) SetDefault(row []byte) {
	g.Default = g.NewState()
	g.Quantise(g.Default, row, nil)
}

// Equal compares the field in two states.
func (f *Field) Equal(a, b State) bool {
	if f.blob() {
		return bytes.Equal(f.blobIn(a), f.blobIn(b))
	}
	return slices.Equal(a.Words[f.at:f.at+f.words], b.Words[f.at:f.at+f.words])
}

// Copy sets the field's part of a state from another state of the same group.
func (f *Field) Copy(to, from State) {
	if f.blob() {
		copy(f.blobIn(to), f.blobIn(from))
		return
	}
	copy(to.Words[f.at:f.at+f.words], from.Words[f.at:])
}

// SameForm reports whether two fields of one kind give a value the same state.
func (f *Field) SameForm(other *Field) bool {
	return f.Count == other.Count && f.Low == other.Low && f.High == other.High && f.Min == other.Min && f.Max == other.Max && f.exact == other.exact
}

// CopyFrom sets the field's part of a state from a field of the same form in another group.
func (f *Field) CopyFrom(to State, other *Field, from State) {
	if f.blob() {
		copy(f.blobIn(to), other.blobIn(from))
		return
	}
	copy(to.Words[f.at:f.at+f.words], from.Words[other.at:])
}

// WriteWhole writes a state that needs no baseline: the fields that differ from their defaults, each at its full
// width.
func (g *Group) WriteWhole(w *bitio.Writer, state State) {
	mask := fieldMask{fields: len(g.Fields)}
	for i := range g.Fields {
		f := &g.Fields[i]
		if !mask.write(w, i, !f.Equal(state, g.Default)) {
			continue
		}
		if f.blob() {
			f.writeBlob(w, state)
			continue
		}
		for at := f.at; at < f.at+f.words; at++ {
			w.Write(uint64(state.Words[at]), uint(g.widths[at]))
		}
	}
	mask.finish(w)
}

// ReadWhole reads what WriteWhole wrote.
func (g *Group) ReadWhole(r *bitio.Reader, state State) {
	state.Set(g.Default)
	mask := fieldMask{fields: len(g.Fields)}
	for i := mask.read(r); i >= 0; i = mask.read(r) {
		f := &g.Fields[i]
		if f.blob() {
			f.readBlob(r, state)
			continue
		}
		for at := f.at; at < f.at+f.words; at++ {
			state.Words[at] = uint32(r.Read(uint(g.widths[at])))
		}
	}
}

func (f *Field) writeBlob(w *bitio.Writer, state State) {
	content, _ := f.Content(f.blobIn(state))
	w.Write(uint64(len(content)), bitio.Width(f.Capacity()))
	for _, b := range content {
		w.Write(uint64(b), 8)
	}
}

func (f *Field) readBlob(r *bitio.Reader, state State) {
	length := int(r.Read(bitio.Width(f.Capacity())))
	if length > f.Capacity() {
		r.Fail()
		return
	}
	content := f.MakeContent(f.blobIn(state), length)
	for i := range content {
		content[i] = byte(r.Read(8))
	}
	if f.Kind == Text && (!utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0) {
		r.Fail()
	}
}
