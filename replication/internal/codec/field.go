// Package codec converts between the three forms of a value. It gives the same results on every machine, and knows
// nothing of records, ticks or peers.
//
//   - A row is the game's own struct, with ordinary floats and integers.
//   - A [State] is the row quantised: each number as an unsigned integer of as few bits as its range and precision
//     need. For example, a float from -10 to 10 with a precision of 0.01 has 2,001 values, and takes 11 bits.
//   - On the wire, a state is bits. It is sent whole, or as a delta from a baseline that the receiver already has.
//
// A [Field] quantises one value, and a [Group] encodes the fields that travel together. A field that moves smoothly is sent as its
// difference from what trend.go expects, in the codes of codes.go. The package also interpolates between values, in blend.go.
package codec

import (
	"math"
	"math/bits"
)

// Kind is how a field lies in a row and is quantised.
type Kind uint8

// The kinds.
const (
	Bool  Kind = iota + 1
	Int        // a signed integer from Low to High
	Float      // Count floats or doubles on a grid, or exact if Precision is 0
	Quat       // four floats, sent as the smallest three
	Ref        // a record's id
	Text       // UTF-8, ended by a zero byte
	Angle      // a float that wraps from Max to Min, in High steps
	Flags      // the bits of a 32-bit integer that are set in High
	Bytes      // a 32-bit length, and then the bytes
)

const (
	// refBits is the width of a record's id.
	refBits = 53
	// maxWords is the maximum number of 32-bit words in one field's state. Three doubles take that many.
	maxWords = 6
)

// Field is one scalar or vector of a row. Changes are tracked for each field, and a delta has either all of a field
// or none of it.
type Field struct {
	Name string
	// Parent is the index of the field in the schema that this is all or part of. A struct or an array there is
	// several fields here.
	Parent int
	Kind   Kind
	Offset int // in the row, in bytes
	// The field is Count elements of Unit bytes.
	Count, Unit int

	// Low and High bound an Int, or a Float in steps of Precision. A Quat's components run from -High to High.
	Low, High           int64
	Min, Max, Precision float64

	exact bool   // it travels bit for bit, whatever its precision
	at    int    // where it begins in its group's State: in Bytes for a blob, and otherwise in Words
	words int    // how many it has in the State
	parts []part // nil unless it moves smoothly
	scale quatScale
}

// NewBool returns a field of one byte.
func NewBool() Field { return Field{Kind: Bool, Count: 1, Unit: 1} }

// NewInt returns an integer field of 4 or 8 bytes.
func NewInt(unit int, low, high int64) Field {
	return Field{Kind: Int, Count: 1, Unit: unit, Low: low, High: high}
}

// NewExactFloat returns a field of floats that travel bit for bit.
func NewExactFloat(count, unit int) Field { return Field{Kind: Float, Count: count, Unit: unit} }

// NewFloat returns a field of floats that travel as multiples of precision. Anchoring the grid at zero
// keeps zero exact, whatever the range.
func NewFloat(count, unit int, minValue, maxValue, precision float64) Field {
	f := NewExactFloat(count, unit)
	f.Min = minValue
	f.Max = maxValue
	f.Precision = precision
	f.Low = f.steps(minValue)
	f.High = f.steps(maxValue)
	return f
}

// NewQuat returns a rotation with a number of bits for each of three components. One value of those bits is left
// unused, so that zero is exact.
func NewQuat(bits int) Field { return Field{Kind: Quat, Count: 4, Unit: 4, High: 1<<(bits-1) - 1} }

// NewRef returns a field that holds a record's id.
func NewRef() Field { return Field{Kind: Ref, Count: 1, Unit: 8} }

// NewText returns a field for up to maxBytes of text.
func NewText(maxBytes int) Field { return Field{Kind: Text, Count: maxBytes + 1, Unit: 1} }

// NewAngle returns a float that wraps from maxValue round to minValue, in a number of bits.
func NewAngle(minValue, maxValue float64, bits int) Field {
	return Field{Kind: Angle, Count: 1, Unit: 4, Min: minValue, Max: maxValue, High: 1 << bits}
}

// NewFlags returns a field of count flags.
func NewFlags(count int) Field { return Field{Kind: Flags, Count: 1, Unit: 4, High: 1<<count - 1} }

// NewBytes returns a field for up to maxBytes of any data.
func NewBytes(maxBytes int) Field { return Field{Kind: Bytes, Count: lengthBytes + maxBytes, Unit: 1} }

// lengthBytes is the size of the length that begins a Bytes field.
const lengthBytes = 4

// blob reports whether the field is Text or Bytes, whose state is bytes and not words.
func (f *Field) blob() bool { return f.Kind == Text || f.Kind == Bytes }

// Capacity returns the maximum number of bytes that a Text or Bytes field holds.
func (f *Field) Capacity() int {
	if f.Kind == Text {
		return f.Count - 1
	}
	return f.Count - lengthBytes
}

// Size returns the field's bytes in a row.
func (f *Field) Size() int { return f.Count * f.Unit }

// In returns the field's part of a row.
func (f *Field) In(row []byte) []byte { return row[f.Offset : f.Offset+f.Size()] }

// steps returns a value as a whole number of steps of the field's precision.
func (f *Field) steps(value float64) int64 { return int64(math.RoundToEven(value / f.Precision)) }

// width returns the bits of one quantised element.
func (f *Field) width() int {
	switch {
	case f.exact:
		return 8 * f.Unit
	case f.Kind == Bool:
		return 1
	case f.Kind == Ref:
		return refBits
	case f.Kind == Angle:
		return bits.Len64(uint64(f.High - 1))
	case f.Kind == Quat:
		return bits.Len64(uint64(2 * f.High))
	case f.Kind == Float && f.Precision == 0:
		return 8 * f.Unit
	}
	return bits.Len64(uint64(f.High - f.Low))
}

// widths returns the bits of each word of the field's state. An element of more than 32 takes two words.
func (f *Field) widths() (widths []uint8) {
	width := uint8(f.width())
	switch {
	case f.blob():
		return nil
	case f.Kind == Quat && !f.exact:
		return []uint8{2, width, width, width}
	}
	for range f.Count {
		widths = append(widths, min(width, 32))
		if width > 32 {
			widths = append(widths, width-32)
		}
	}
	return widths
}

// Bits returns the maximum number of bits that the field takes when it is sent whole.
func (f *Field) Bits() (total int) {
	if f.blob() {
		return bits.Len(uint(f.Capacity())) + 8*f.Capacity()
	}
	for _, width := range f.widths() {
		total += int(width)
	}
	return total
}
