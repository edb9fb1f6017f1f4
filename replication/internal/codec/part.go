package codec

import (
	"math/bits"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
)

// This file writes the change in a field that moves smoothly, such as a position or a rotation, in the codes of codes.go.

const (
	partWords = 3
	// minMovingWidth is the narrowest element that is treated as moving smoothly.
	minMovingWidth = 5
)

// part is up to three words of a field, which are coded together. Most fields are one part, and a rotation's leaves out the
// index of its largest component. An exact rotation is two parts, and so are the low and the high words of wide elements.
type part struct {
	classCodes   *[classes]bitio.Prefix
	patternCodes *[1 << partWords][patternSets]bitio.Prefix
	// at, second and third are the places of its words in the group's state. It repeats its last for any that it lacks.
	at, second, third uint32
	words, width      uint8
	isRotation        bool // and not an exact one
	wraps             bool // it is an angle
}

func (f *Field) newPart(at, words, stride, width int) part {
	p := part{
		classCodes: &vectorCodes, patternCodes: &patternCodes[words-1], words: uint8(words), width: uint8(width),
		at: uint32(at), second: uint32(at + min(1, words-1)*stride), third: uint32(at + (words-1)*stride),
		isRotation: f.Kind == Quat && !f.exact, wraps: f.Kind == Angle,
	}
	if p.isRotation {
		p.classCodes = &rotationCodes
	}
	return p
}

// findParts divides a field that has its place in a group. It has no parts unless it moves smoothly.
func (f *Field) findParts() {
	width := f.width()
	f.parts = nil
	switch {
	case (f.Kind != Float && f.Kind != Angle && f.Kind != Quat) || width < minMovingWidth:
	case f.Kind == Quat && f.exact:
		f.parts = []part{f.newPart(f.at, 2, 1, width), f.newPart(f.at+2, 2, 1, width)}
	case f.Kind == Quat:
		f.parts = []part{f.newPart(f.at+1, partWords, 1, width)}
		f.scale = newQuatScale(f.High)
	case width > 32:
		f.parts = []part{f.newPart(f.at, f.Count, 2, 32), f.newPart(f.at+1, f.Count, 2, width-32)}
	default:
		f.parts = []part{f.newPart(f.at, f.Count, 1, width)}
	}
}

func (f *Field) moves() bool { return f.parts != nil }

// vector is a signed number for each word of a part, and 0 for each that it lacks.
type vector struct{ x, y, z int32 }

func (v vector) less(other vector) vector { return vector{v.x - other.x, v.y - other.y, v.z - other.z} }

// class returns the bits in the largest magnitude.
func (v vector) class() uint {
	return uint(bits.Len32(magnitude(v.x) | magnitude(v.y) | magnitude(v.z)))
}

// size returns the sum of the magnitudes.
func (v vector) size() uint64 {
	return uint64(magnitude(v.x)) + uint64(magnitude(v.y)) + uint64(magnitude(v.z))
}

// zeros returns a bit for each number that is 0.
func (v vector) zeros() uint {
	return uint((uint64(uint32(v.x))-1)>>63 | (uint64(uint32(v.y))-1)>>63<<1 | (uint64(uint32(v.z))-1)>>63<<2)
}

// in returns a part's words from a state. One that the part lacks is given as a copy of the last that it has.
func (p *part) in(state []uint32) vector {
	return vector{int32(state[p.at]), int32(state[p.second]), int32(state[p.third])}
}

// classCode returns the code for a part's class, given the class of the movement that is expected of it. Without a trend, that is
// taken to be half as wide as a word.
func (p *part) classCode(expected uint, trend *Trend) *bitio.Prefix {
	if trend.earlier == nil {
		expected = uint(p.width) / 2
	}
	return &p.classCodes[expected]
}

// patternCode returns the code for the pattern of a class above 0. still is the zeros of the expected movement.
func (p *part) patternCode(still, class uint) *bitio.Prefix {
	return &p.patternCodes[still%(1<<partWords)][patternSetOf[class]]
}

// write writes a part as its differences from either the baseline or the trend, whichever are smaller. expected is what
// [Trend.movement] returned for it.
func (p *part) write(w *bitio.Writer, f *Field, words, baseline []uint32, trend *Trend, expected vector) {
	classCode := p.classCode(expected.class(), trend)
	from := p.in(baseline)
	if p.isRotation && words[f.at] != baseline[f.at] {
		code := classCode.Code(newLargest).Then(uint64(words[f.at]), 2)
		w.Write(code.Value(), code.Width())
		from, expected = trend.withLargest(f, baseline, words[f.at])
	}
	moved := p.in(words).less(from)
	v := moved.less(expected)
	if p.words < partWords {
		moved, v = p.tidy(moved), p.tidy(v)
	}
	fromBaseline := (moved.size() - v.size()) >> 63
	choice := -int32(fromBaseline) // which is smaller is hard to foresee, so there is no branch
	v = vector{v.x ^ (v.x^moved.x)&choice, v.y ^ (v.y^moved.y)&choice, v.z ^ (v.z^moved.z)&choice}

	class := v.class()
	code := classCode.Code(2*class + uint(fromBaseline))
	if class == 0 {
		w.Write(code.Value(), code.Width())
		return
	}
	patternCode := p.patternCode(expected.zeros(), class)
	if class > maxSmallClass {
		w.Write(code.Value(), code.Width())
		writeLarge(w, patternCode, v, class)
		return
	}
	a := shape(smallShapes[smallShapeAt(v.x, class)])
	b := shape(smallShapes[smallShapeAt(v.y, class)])
	c := shape(smallShapes[smallShapeAt(v.z, class)])
	pattern := patternCode.Code(patternSymbol(a, b, c))
	raw := a.raw() | (b.raw()|c.raw()<<(b.width()&63))<<(a.width()&63)
	rest := pattern.Then(raw, a.width()+b.width()+c.width())
	if code.Width()+rest.Width() > bitio.MaxWidth {
		w.Write(code.Value(), code.Width())
		code = 0
	}
	code = code.Then(rest.Value(), rest.Width()) // one long write is faster than several short ones
	w.Write(code.Value(), code.Width())
}

// tidy zeroes the numbers that a part has no word for, and takes an angle's the shorter way round.
func (p *part) tidy(v vector) vector {
	if p.wraps {
		v.x = signedDifference(uint32(v.x), uint(p.width))
	}
	if p.words < 2 {
		v.y = 0
	}
	if p.words < 3 {
		v.z = 0
	}
	return v
}

func writeLarge(w *bitio.Writer, patternCode *bitio.Prefix, v vector, class uint) {
	shapes := [partWords]shape{shapeOf(v.x, class), shapeOf(v.y, class), shapeOf(v.z, class)}
	pattern := patternCode.Code(patternSymbol(shapes[0], shapes[1], shapes[2]))
	w.Write(pattern.Value(), pattern.Width())
	for _, s := range shapes {
		w.Write(s.raw(), s.width())
	}
}

// read applies what [part.write] wrote to words that hold the baseline.
func (p *part) read(r *bitio.Reader, f *Field, words []uint32, trend *Trend, expected vector) {
	classCode := p.classCode(expected.class(), trend)
	symbol := r.Symbol(classCode)
	if symbol == newLargest && p.isRotation {
		invariant.Reach(invariant.DeltaNewLargest)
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
	invariant.ReachIf(symbol == 0 && expected != vector{}, invariant.DeltaAsTrend)
	invariant.ReachIf(symbol > 0 && symbol%2 == 0 && expected != vector{}, invariant.DeltaFromTrend)
	invariant.ReachIf(symbol%2 == 1, invariant.DeltaFromBaseline)
	invariant.ReachIf(symbol/2 > maxSmallClass, invariant.DeltaLarge)
	var moved [partWords]int32
	if symbol%2 == 0 {
		moved = [partWords]int32{expected.x, expected.y, expected.z}
	}
	if class := symbol / 2; class != 0 {
		for i, digit := range &patternOf[r.Symbol(p.patternCode(expected.zeros(), class))] {
			moved[i] += readRaw(r, class, uint(digit))
		}
	}
	places := [partWords]uint32{p.at, p.second, p.third}
	for i, at := range places[:p.words] {
		words[at] = (words[at] + uint32(moved[i])) & (1<<p.width - 1)
	}
}
