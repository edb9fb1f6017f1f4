package codec

import "github.com/libnetcode/libnetcode/replication/internal/bitio"

// This file writes the change in a field that moves smoothly, such as a position or a rotation, in the codes of codes.go.

const (
	partWords = 3
	// minMovingWidth is the narrowest element that is treated as moving smoothly.
	minMovingWidth = 5
)

// part is up to three words of a field, which are coded together. Most fields are one part, and a rotation's leaves out the
// index of its largest component. An exact rotation is two parts, and so are the low and the high words of wide elements.
type part struct {
	at                   int32 // its first word in the group's state
	words, stride, width uint8
}

// findParts divides a field that has its place in a group. It has no parts unless it moves smoothly.
func (f *Field) findParts() {
	at := int32(f.at)
	count := uint8(f.Count)
	width := uint8(f.width())
	f.parts = [2]part{}
	switch {
	case (f.Kind != Float && f.Kind != Angle && f.Kind != Quat) || width < minMovingWidth:
	case f.hasLargest():
		f.parts[0] = part{at + 1, partWords, 1, width}
		f.scale = newQuatScale(f.High)
	case f.Kind == Quat:
		f.parts = [2]part{{at, 2, 1, width}, {at + 2, 2, 1, width}}
	case width > 32:
		f.parts = [2]part{{at, count, 2, 32}, {at + 1, count, 2, width - 32}}
	default:
		f.parts[0] = part{at, count, 1, width}
	}
}

func (f *Field) moves() bool { return f.parts[0].words != 0 }

// vector is a signed number for each word of a part, and 0 for each that it lacks.
type vector struct{ x, y, z int32 }

// difference returns how a part's words in one state differ from those in another.
func (p *part) difference(to, from []uint32) (v vector) {
	at, width := int(p.at), uint(p.width)
	v.x = signedDifference(to[at]-from[at], width)
	if p.words > 1 {
		at += int(p.stride)
		v.y = signedDifference(to[at]-from[at], width)
	}
	if p.words > 2 {
		at += int(p.stride)
		v.z = signedDifference(to[at]-from[at], width)
	}
	return v
}

// less returns v less another vector, modulo a width.
func (v vector) less(other vector, width uint) vector {
	return vector{signedDifference(uint32(v.x-other.x), width), signedDifference(uint32(v.y-other.y), width), signedDifference(uint32(v.z-other.z), width)}
}

// classCode returns the code for a part's class, given the movement that is expected of it. Without a trend, that is taken to be
// half as wide as a word.
func (p *part) classCode(f *Field, expected vector, trend *Trend) *bitio.Prefix {
	class := lengthOf(withSign(expected.x) | withSign(expected.y) | withSign(expected.z))
	if trend.earlier == nil {
		class = uint(p.width) / 2
	}
	if f.hasLargest() {
		return &rotationCodes[class]
	}
	return &vectorCodes[class]
}

// patternCode returns the code for the pattern of a class above 0.
func (p *part) patternCode(expected vector, class uint) *bitio.Prefix {
	isZero := func(x int32) uint64 { return (uint64(uint32(x)) - 1) >> 63 }
	still := (isZero(expected.x) | isZero(expected.y)<<1 | isZero(expected.z)<<2) & (1<<(p.words&7) - 1)
	return &patternCodes[p.words-1][still][min(class, patternSets)-1]
}

// write writes a part as its differences from either the baseline or the trend, whichever are smaller. expected is what
// [Trend.movement] returned for it.
func (p *part) write(w *bitio.Writer, f *Field, words, baseline []uint32, trend *Trend, expected vector) {
	classCode := p.classCode(f, expected, trend)
	moved := p.difference(words, baseline)
	if largest := words[f.at]; f.hasLargest() && largest != baseline[f.at] {
		code := classCode.Code(newLargest).Then(uint64(largest), 2)
		w.Write(code.Value(), code.Width())
		var from vector
		from, expected = trend.withLargest(f, baseline, largest)
		moved = vectorAt(words[p.at:]).less(from, uint(p.width))
	}

	surprise := moved.less(expected, uint(p.width))
	x := withSign(surprise.x)
	y := withSign(surprise.y)
	z := withSign(surprise.z)
	stillX := withSign(moved.x)
	stillY := withSign(moved.y)
	stillZ := withSign(moved.z)
	fromBaseline := (stillX + stillY + stillZ - (x + y + z)) >> 63
	x ^= (x ^ stillX) & -fromBaseline // which is chosen is hard to foresee, so there is no branch
	y ^= (y ^ stillY) & -fromBaseline
	z ^= (z ^ stillZ) & -fromBaseline

	class := lengthOf(x | y | z)
	code := classCode.Code(2*class + uint(fromBaseline))
	if class == 0 {
		w.Write(code.Value(), code.Width())
		return
	}
	within := &shapes[class]
	a := within[lengthOf(x)]
	b := within[lengthOf(y)]
	c := within[lengthOf(z)]
	pattern := p.patternCode(expected, class).Code(uint(symbolOf[a.digit+digits*b.digit+digits*digits*c.digit]))
	code = code.Then(pattern.Value(), pattern.Width())
	x &= 1<<(a.width&63) - 1
	y &= 1<<(b.width&63) - 1
	z &= 1<<(c.width&63) - 1
	if code.Width()+partWords*class <= bitio.MaxWidth { // one long write is faster than several short ones
		code = code.Then(x, uint(a.width)).Then(y, uint(b.width)).Then(z, uint(c.width))
		w.Write(code.Value(), code.Width())
		return
	}
	w.Write(code.Value(), code.Width())
	w.Write(x, uint(a.width))
	w.Write(y, uint(b.width))
	w.Write(z, uint(c.width))
}

// read applies what [part.write] wrote to words that hold the baseline.
func (p *part) read(r *bitio.Reader, f *Field, words []uint32, trend *Trend, expected vector) {
	classCode := p.classCode(f, expected, trend)
	symbol := r.Symbol(classCode)
	if symbol == newLargest && f.hasLargest() {
		largest := uint32(r.Read(2))
		var from vector
		from, expected = trend.withLargest(f, words, largest)
		*(*[4]uint32)(words[f.at:]) = [4]uint32{largest, uint32(from.x), uint32(from.y), uint32(from.z)}
		symbol = r.Symbol(classCode)
	}
	if symbol == newLargest {
		r.Fail()
		symbol = 0
	}
	var moved [partWords]int32
	if symbol%2 == 0 {
		moved = [partWords]int32{expected.x, expected.y, expected.z}
	}
	if class := symbol / 2; class != 0 {
		for i, digit := range &patternOf[r.Symbol(p.patternCode(expected, class))] {
			moved[i] += readRaw(r, class, uint(digit))
		}
	}
	for i, step := range moved[:p.words] {
		at := int(p.at) + i*int(p.stride)
		words[at] = (words[at] + uint32(step)) & (1<<p.width - 1)
	}
}

// vectorAt returns the first three of some words.
func vectorAt(words []uint32) vector {
	return vector{int32(words[0]), int32(words[1]), int32(words[2])}
}
