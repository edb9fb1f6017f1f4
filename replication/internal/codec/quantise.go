package codec

import (
	"bytes"
	"encoding/binary"
	"math"
	"unicode/utf8"
)

// Fault says how a value had to be corrected to fit its field.
type Fault uint8

// The faults. A field with several elements reports the highest.
const (
	NoFault Fault = iota
	OutOfRange
	NotANumber
)

// Every product in this file is converted explicitly before it is added to. That forbids a fused
// multiply-add, whose rounding would make arm64 and amd64 disagree.

var native = binary.NativeEndian

// FloatAt returns element i of a value whose elements are floats or doubles.
func FloatAt(value []byte, unit, i int) float64 {
	if unit == 8 {
		return math.Float64frombits(native.Uint64(value[8*i:]))
	}
	return float64(math.Float32frombits(native.Uint32(value[4*i:])))
}

// PutFloat undoes [FloatAt].
func PutFloat(value []byte, unit, i int, x float64) {
	if unit == 8 {
		native.PutUint64(value[8*i:], math.Float64bits(x))
	} else {
		native.PutUint32(value[4*i:], math.Float32bits(float32(x)))
	}
}

// IntIn returns a signed integer of 1, 4 or 8 bytes.
func IntIn(value []byte) int64 {
	switch len(value) {
	case 1:
		return int64(value[0])
	case 4:
		return int64(int32(native.Uint32(value)))
	}
	return int64(native.Uint64(value))
}

// PutInt undoes [IntIn].
func PutInt(value []byte, x int64) {
	switch len(value) {
	case 1:
		value[0] = byte(x)
	case 4:
		native.PutUint32(value, uint32(x))
	default:
		native.PutUint64(value, uint64(x))
	}
}

// Quantise brings the field's part of a state up to date with a row, and reports whether that changed it.
func (f *Field) Quantise(state *State, row []byte) (changed bool, fault Fault) {
	value := f.In(row)
	switch {
	case f.blob():
		return f.quantiseBlob(f.blobIn(*state), value)
	case f.exact:
		return f.quantiseExact(state.Words[f.at:][:f.words], value)
	case f.Kind == Float && f.Unit == 4 && f.words == f.Count && f.Precision != 0 && max(-f.Low, f.High) < maxRounded:
		return f.quantiseVector(state.Words[f.at:][:f.Count], value)
	case f.Kind == Quat:
		return f.quantiseQuat((*[4]uint32)(state.Words[f.at:]), (*[16]byte)(value))
	}

	// Each element writes two words. If it needs only one, the next element overwrites the second.
	var updated [maxWords + 1]uint32
	stride := f.words / f.Count
	for i := range f.Count {
		wide, elementFault := f.quantiseElement(value, i)
		updated[i*stride] = uint32(wide)
		updated[i*stride+1] = uint32(wide >> 32)
		fault = max(fault, elementFault)
	}
	for i, word := range updated[:f.words] {
		changed = changed || state.Words[f.at+i] != word
		state.Words[f.at+i] = word
	}
	return changed, fault
}

// maxRounded is the limit of [round].
const maxRounded = 1 << 50

// round returns the integer nearest to a number, or the even one of two. It is quicker than [math.RoundToEven]: a double as large as
// the sum has no fraction, and its low bits are the integer.
func round(x float64) int64 {
	const shift = 3 << 51
	return int64(math.Float64bits(x+shift) - math.Float64bits(shift))
}

// quantiseVector is the fast path for 32-bit floats with a range, which are most of what changes in a game.
func (f *Field) quantiseVector(words []uint32, value []byte) (changed bool, fault Fault) {
	var differences uint32
	for i := range words {
		x := FloatAt(value, 4, i)
		steps := uint64(round(x/f.Precision) - f.Low)
		if !(x >= f.Min && x <= f.Max) { // written this way round to catch NaN too
			var elementFault Fault
			steps, elementFault = f.quantiseFloat(x)
			fault = max(fault, elementFault)
		}
		differences |= words[i] ^ uint32(steps)
		words[i] = uint32(steps)
	}
	return differences != 0, fault
}

func (f *Field) quantiseElement(value []byte, i int) (uint64, Fault) {
	switch f.Kind {
	case Float:
		return f.quantiseFloat(FloatAt(value, f.Unit, i))
	case Angle:
		return f.quantiseAngle(FloatAt(value, f.Unit, i))
	case Bool:
		return uint64(min(value[0], 1)), NoFault
	case Int:
		x := IntIn(value)
		clamped := max(f.Low, min(x, f.High))
		return uint64(clamped - f.Low), faultIf(clamped != x)
	case Flags:
		x := uint64(native.Uint32(value))
		return x & uint64(f.High), faultIf(x > uint64(f.High))
	}
	if id := native.Uint64(value); id < 1<<refBits {
		return id, NoFault
	}
	return 0, OutOfRange
}

func faultIf(outOfRange bool) Fault {
	if outOfRange {
		return OutOfRange
	}
	return NoFault
}

// Dequantise writes the field's part of a state into a row. Whatever the state holds, the value is valid.
func (f *Field) Dequantise(row []byte, state State) {
	value := f.In(row)
	if f.blob() {
		copy(value, f.blobIn(state))
		return
	}

	words := state.Words[f.at : f.at+f.words]
	if f.exact {
		f.dequantiseExact(value, words)
		return
	}
	switch f.Kind {
	case Int:
		aboveLow := min(join(words), uint64(f.High-f.Low))
		PutInt(value, f.Low+int64(aboveLow))
	case Float:
		stride := f.words / f.Count
		for i := range f.Count {
			steps := join(words[i*stride:][:stride])
			PutFloat(value, f.Unit, i, f.dequantiseFloat(steps))
		}
	case Angle:
		turns := float64(words[0]) / float64(f.High)
		PutFloat(value, f.Unit, 0, f.Min+float64((f.Max-f.Min)*turns))
	case Quat:
		f.dequantiseQuat(value, words)
	default:
		PutInt(value, int64(join(words)))
	}
}

// Snap replaces the field's value in a row with the value that a peer would receive. Unless always is set, it does
// so only if the value has a fault.
func (f *Field) Snap(row []byte, always bool) Fault {
	var g Group
	g.Add(*f)
	state := g.NewState()
	_, fault := g.Fields[0].Quantise(&state, row)
	if always || fault != NoFault {
		g.Dequantise(row, state)
	}
	return fault
}

// join returns an element of one word or two, low word first.
func join(words []uint32) uint64 {
	if len(words) == 1 {
		return uint64(words[0])
	}
	return uint64(words[0]) | uint64(words[1])<<32
}

func (f *Field) quantiseFloat(x float64) (steps uint64, fault Fault) {
	x, fault = f.clamp(x)
	switch {
	case f.Precision != 0:
		return uint64(f.steps(x) - f.Low), fault
	case f.Unit == 8:
		return math.Float64bits(x), fault
	}
	return uint64(math.Float32bits(float32(x))), fault
}

// clamp returns the nearest valid value to an element of a Float.
func (f *Field) clamp(x float64) (valid float64, fault Fault) {
	if math.IsNaN(x) {
		x, fault = 0, NotANumber
	}
	if f.Precision == 0 || (x >= f.Min && x <= f.Max) {
		return x, fault
	}
	bound := max(f.Min, min(x, f.Max))
	if f.Unit == 8 || float32(x) != float32(bound) { // the float nearest to a bound may lie just outside it
		fault = max(fault, OutOfRange)
	}
	return bound, fault
}

func (f *Field) dequantiseFloat(steps uint64) float64 {
	x := math.Float64frombits(steps)
	switch {
	case f.Precision != 0:
		return max(f.Min, min(float64(f.Low+int64(steps))*f.Precision, f.Max))
	case f.Unit == 4:
		x = float64(math.Float32frombits(uint32(steps)))
	}
	if math.IsNaN(x) {
		return 0
	}
	return x
}

func (f *Field) quantiseAngle(x float64) (steps uint64, fault Fault) {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		x, fault = 0, NotANumber
	}
	turns := math.Mod(x-f.Min, f.Max-f.Min) / (f.Max - f.Min)
	rounded := int64(math.RoundToEven(turns * float64(f.High)))
	return uint64(rounded & (f.High - 1)), fault
}

// quantiseQuat uses the "smallest three" encoding. A unit quaternion's largest component follows from the other
// three, so only its index is sent. q and -q are the same rotation, so it can always be made positive. The other
// three then lie within ±1/√2.
func (f *Field) quantiseQuat(words *[4]uint32, value *[16]byte) (changed bool, fault Fault) {
	x, y := native.Uint32(value[0:]), native.Uint32(value[4:])
	z, w := native.Uint32(value[8:]), native.Uint32(value[12:])
	q := [4]float64{widen(x), widen(y), widen(z), widen(w)}
	norm := float64(q[0]*q[0]) + float64(q[1]*q[1]) + float64(q[2]*q[2]) + float64(q[3]*q[3])
	// This finds the largest component without a branch. A float's bits, less the sign, sort as its magnitude does.
	// Below them go two bits for 3 less the index, so that the first component wins a tie.
	largest := 3 - max(uint64(x<<1)<<2|3, uint64(y<<1)<<2|2, uint64(z<<1)<<2|1, uint64(w<<1)<<2)%4
	if isRotation := norm > 0 && norm <= math.MaxFloat64; !isRotation {
		fault = quatFault(norm)
		q = [4]float64{3: 1}
		largest = 3
		norm = 1
	}

	scale := math.Copysign(math.Sqrt2*float64(f.High), q[largest%4]) / math.Sqrt(norm)
	first := uint32(round(float64(q[(largest+1)%4]*scale)) + f.High)
	second := uint32(round(float64(q[(largest+2)%4]*scale)) + f.High)
	third := uint32(round(float64(q[(largest+3)%4]*scale)) + f.High)
	differences := (words[0] ^ uint32(largest)) | (words[1] ^ first) | (words[2] ^ second) | (words[3] ^ third)
	words[0], words[1] = uint32(largest), first
	words[2], words[3] = second, third
	return differences != 0, fault
}

// widen returns the float that has some bits.
func widen(bits uint32) float64 { return float64(math.Float32frombits(bits)) }

// quatFault says what is wrong with a rotation, given its squared length.
func quatFault(norm float64) Fault {
	if math.IsNaN(norm) {
		return NotANumber
	}
	return faultIf(norm == 0 || math.IsInf(norm, 1))
}

func (f *Field) dequantiseQuat(value []byte, words []uint32) {
	largest := int(words[0])
	rest := 1.0 // becomes the square of the largest component
	for i := 1; i < 4; i++ {
		x := float64(int64(words[i])-f.High) / (math.Sqrt2 * float64(f.High))
		PutFloat(value, 4, (largest+i)%4, x)
		rest -= float64(x * x)
	}
	PutFloat(value, 4, largest, math.Sqrt(max(0, rest)))
}

// kept returns a blob's part of a state, which is laid out as in a row and padded with zeros.
func (f *Field) blobIn(state State) []byte { return state.Bytes[f.at : f.at+f.Count] }

// Content returns the bytes that a Text or Bytes value holds, and whether it claims more than fit.
func (f *Field) Content(value []byte) (content []byte, cut bool) {
	length := bytes.IndexByte(value, 0)
	if f.Kind == Bytes {
		length = int(int32(native.Uint32(value)))
		value = value[lengthBytes:]
	}
	if length < 0 || length > f.Capacity() {
		return value[:f.Capacity()], true
	}
	return value[:length], false
}

// MakeContent empties a Text or Bytes value, and returns the place to write length bytes of new content.
func (f *Field) MakeContent(value []byte, length int) []byte {
	clear(value)
	if f.Kind == Text {
		return value[:length]
	}
	native.PutUint32(value, uint32(length))
	return value[lengthBytes:][:length]
}

func (f *Field) quantiseBlob(blobIn, value []byte) (changed bool, fault Fault) {
	var buffer [lengthBytes + MaxBlob]byte
	content, cut := f.Content(value)
	updated := buffer[:len(blobIn)]
	copied := f.MakeContent(updated, len(content))
	copy(copied, content)
	repaired := f.Kind == Text && !repairText(copied)
	changed = !bytes.Equal(blobIn, updated)
	copy(blobIn, updated)
	return changed, faultIf(cut || repaired)
}

// repairText makes text valid UTF-8 in place, and reports whether it already was. A character that is
// cut off at the end is zeroed, and any other bad byte becomes a question mark.
func repairText(text []byte) (valid bool) {
	if utf8.Valid(text) {
		return true
	}
	for len(text) > 0 {
		if !utf8.FullRune(text) {
			clear(text)
			break
		}
		character, size := utf8.DecodeRune(text)
		if character == utf8.RuneError && size == 1 {
			text[0] = '?'
		}
		text = text[size:]
	}
	return false
}
