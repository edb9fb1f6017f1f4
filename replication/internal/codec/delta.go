package codec

import (
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
)

// maxFlagWidth is the widest word for which one bit says all: if it differs from the baseline, it has only one
// other value.
const maxFlagWidth = 1

// Changes tells which fields have changed since a baseline. A version counts a group's changes, and wraps.
//
// A delta's fields are chosen by version and not by value. So a field that went from A to B and back to A is still
// sent, which puts right a receiver that got B.
type Changes struct {
	Stamps            []uint32 // the version in which each field last changed
	Baseline, Current uint32
}

// has reports whether a field changed after the baseline. It compares ages, so that wrapping does no harm.
func (c *Changes) has(field int) bool { return c.Current-c.Stamps[field] < c.Current-c.Baseline }

// WriteDelta writes the fields that have changed since a baseline, as differences. At worst that takes three times
// as many bits as the whole state. Unless tally is nil, the bits of each field's value are added to it.
//
// In a small group, a field that the trend expects to move is always written, and so needs no bit to say so.
func (g *Group) WriteDelta(w *bitio.Writer, state *State, baseline []uint32, trend *Trend, changes *Changes, tally *Tally) {
	mask := fieldMask{fields: len(g.Fields)}
	for i := range g.Fields {
		f := &g.Fields[i]
		hasChanged := changes.has(i)
		var expected vector
		if f.moves() && (hasChanged || mask.hasFlags()) {
			expected = trend.movement(f, &f.parts[0], baseline)
		}
		isImplied := expected != vector{} && mask.hasFlags()
		if !isImplied && !mask.write(w, i, hasChanged) {
			continue
		}
		start := w.Bits()
		switch {
		case f.moves():
			f.parts[0].write(w, f, state.Words, baseline, trend, expected)
			if len(f.parts) > 1 {
				second := &f.parts[1]
				second.write(w, f, state.Words, baseline, trend, trend.movement(f, second, baseline))
			}
		case f.blob():
			f.writeBlob(w, *state)
		default:
			for at := f.at; at < f.at+f.words; at++ {
				writeDifference(w, state.Words[at]-baseline[at], uint(g.widths[at]))
			}
		}
		if tally != nil {
			tally.add(f, w.Bits()-start)
		}
	}
	mask.finish(w)
}

// ReadDelta applies what WriteDelta wrote to a state that holds the baseline. Without a trend, how many bits it reads does not
// depend on the values in the state, so it can also be used to skip an update.
func (g *Group) ReadDelta(r *bitio.Reader, state State, trend *Trend) {
	mask := fieldMask{fields: len(g.Fields)}
	if !mask.hasFlags() {
		for i := mask.read(r); i >= 0; i = mask.read(r) {
			g.readField(r, &g.Fields[i], &state, trend, false)
		}
		return
	}
	for i := range g.Fields {
		g.readField(r, &g.Fields[i], &state, trend, true)
	}
}

// readField reads one field of a delta. With hasFlag, it first finds out whether the field is there.
func (g *Group) readField(r *bitio.Reader, f *Field, state *State, trend *Trend, hasFlag bool) {
	var expected vector
	if f.moves() {
		expected = trend.movement(f, &f.parts[0], state.Words)
	}
	switch {
	case hasFlag && expected == vector{} && !r.Flag():
	case f.moves():
		f.parts[0].read(r, f, state.Words, trend, expected)
		if len(f.parts) > 1 {
			second := &f.parts[1]
			second.read(r, f, state.Words, trend, trend.movement(f, second, state.Words))
		}
	case f.blob():
		f.readBlob(r, *state)
	default:
		for at := f.at; at < f.at+f.words; at++ {
			width := uint(g.widths[at])
			state.Words[at] = (state.Words[at] + readDifference(r, width)) & (1<<width - 1)
		}
	}
}

// signedDifference reads a difference modulo 2^width as the signed number nearest to 0. In 8 bits, 255 is -1.
func signedDifference(difference uint32, width uint) int32 {
	unusedBits := (32 - width) & 31
	return int32(difference<<unusedBits) >> unusedBits
}

// writeDifference writes the change in a word that does not move smoothly. A bit says whether there is any. The differences
// -1, 1, -2 and so on then follow as 0, 1, 2, so that a small one of either sign has a short code.
func writeDifference(w *bitio.Writer, difference uint32, width uint) {
	signed := signedDifference(difference, width)
	if w.Flag(signed != 0) && width > maxFlagWidth {
		w.Golomb(uint64(uint32(signed<<1^signed>>31))-1, width/3)
	}
}

func readDifference(r *bitio.Reader, width uint) uint32 {
	switch {
	case !r.Flag():
		return 0
	case width <= maxFlagWidth:
		return 1
	}
	zigzag := uint32(r.Golomb(width/3)) + 1
	return zigzag>>1 ^ -(zigzag & 1)
}
