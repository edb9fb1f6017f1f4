package codec

import (
	"math/bits"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
)

// This file is the symbols in which up to three differences are written, and their codes.
//
// The *class* is the number of bits in the largest magnitude. The *pattern* says how each difference compares with that: it is
// zero, as long, one bit shorter, two bits shorter, or shorter still. For example, the differences 37, 0 and -9 are of class 6,
// and their pattern is "as long, zero, two shorter". Raw bits then give each sign, and what those leave open of each magnitude.
//
// The codes are fixed. Which of them is used depends only on how the record itself was moving, so one encoding serves every
// client, and says nothing of any other record.

const (
	classes = 33
	// A class's symbol is twice the class. It is one more if the differences are from the baseline, and not from the trend.
	// newLargest comes before the class of a rotation whose largest component is no longer the baseline's.
	newLargest = 2 * classes

	// A pattern has a digit in base 5 for each word, with the first word's lowest. The digit is 0 for a difference of zero, and
	// otherwise one more than the bits by which it is shorter than the class, up to muchShorter.
	muchShorter = 4
	digits      = muchShorter + 1
	maxPatterns = 61
	// Classes 1 and 2 have patterns of their own, since they leave no room to be much shorter.
	patternSets = 3
)

// shape is how one difference is written within a class. Its low byte is how many raw bits it has, the next is its digit of the
// pattern, and above those are the raw bits.
type shape uint64

func (s shape) width() uint  { return uint(uint8(s)) }
func (s shape) digit() uint8 { return uint8(s >> 8) }
func (s shape) raw() uint64  { return uint64(s >> 16) }

// shapeOf returns the shape of a difference. The raw bits are its sign and then its magnitude, whose top bit is left out
// wherever the digit says where that is.
func shapeOf(difference int32, class uint) shape {
	if difference == 0 {
		return 0
	}
	size := magnitude(difference)
	digit := min(class-uint(bits.Len32(size))+1, muchShorter)
	width := rawWidth(class, digit)
	raw := (uint64(size)<<1 | uint64(uint32(difference)>>31)) & (1<<width - 1)
	return shape(raw<<16 | uint64(digit)<<8 | uint64(width))
}

// maxSmallClass is the largest class whose shapes are looked up, which is quicker than working them out.
const maxSmallClass = 9

// smallShapeAt returns the place of a difference in smallShapes. Each class takes twice the room of the one before.
func smallShapeAt(difference int32, class uint) uint32 {
	return (3<<(class%32) + uint32(difference)) % uint32(len(smallShapes))
}

var (
	// vectorCodes and rotationCodes are for a class, by the class of the movement that the trend expects.
	vectorCodes, rotationCodes [classes]bitio.Prefix
	// patternCodes is by the number of words less one, by a bit for each word that is expected to stay still, and by class.
	patternCodes [partWords][1 << partWords][patternSets]bitio.Prefix

	// Only a pattern that has a 1 can occur. Those are the symbols, in order, so the patterns of fewer words come first.
	symbolOf     [digits * digits * digits]uint8
	patternOf    [maxPatterns][partWords]uint8
	patternSetOf [classes]uint8
	smallShapes  [4 << maxSmallClass]uint32
)

func init() {
	for class := range uint(classes) {
		buildClassCode(&vectorCodes[class], int(class), false)
		buildClassCode(&rotationCodes[class], int(class), true)
		patternSetOf[class] = uint8(min(max(class, 1), patternSets) - 1)
	}
	for class := uint(1); class <= maxSmallClass; class++ {
		for difference := int32(1) - 1<<class; difference < 1<<class; difference++ {
			smallShapes[smallShapeAt(difference, class)] = uint32(shapeOf(difference, class))
		}
	}
	symbols, possible := 0, uint8(1)
	for words := 1; words <= partWords; words++ {
		for number := possible; number < possible*digits; number++ {
			pattern := [partWords]uint8{number % digits, number / digits % digits, number / (digits * digits)}
			if pattern[0] == 1 || pattern[1] == 1 || pattern[2] == 1 {
				symbolOf[number] = uint8(symbols)
				patternOf[symbols] = pattern
				symbols++
			}
		}
		possible *= digits
		for still := range 1 << partWords {
			for set := range patternSets {
				buildPatternCode(&patternCodes[words-1][still][set], patternOf[:symbols], words, still%(1<<words), set+1)
			}
		}
	}
}

// buildClassCode makes the code for the class of a difference, where a movement of some class was expected.
//
// What is knocked about differs from its trend by nearly as much as it moves. What moves smoothly differs by far less, so every
// lower class has a fair weight. A higher one is rare, except for what was hardly moving. The baseline is the better guess for
// what has stopped or turned back, which happens to a rotation more often than to a position.
func buildClassCode(code *bitio.Prefix, expected int, isRotation bool) {
	const slow, stopped = 4, 16
	below := [...]uint32{160, 192, 192, 160, 128, 96, 64}
	above := [...]uint32{64, 16, 4, 2, 1}
	eighthsFromBaseline := uint32(2)
	if isRotation {
		eighthsFromBaseline = 6
	}

	var weights [newLargest + 1]uint32
	total := uint32(0)
	for class := range classes {
		var fromTrend, fromBaseline uint32
		if class <= expected {
			fromTrend = below[min(expected-class, len(below)-1)]
			fromBaseline = below[1] >> (expected - class)
		} else {
			excess := (class - expected - 1) * (slow + min(expected, slow)) / (2 * slow)
			fromTrend = above[min(excess, len(above)-1)]
			fromBaseline = fromTrend
		}
		weights[2*class] = fromTrend
		weights[2*class+1] = max(1, fromBaseline*eighthsFromBaseline/8)
		if expected == 0 { // the two are the same
			weights[2*class+1] = 1
		}
		total += weights[2*class] + weights[2*class+1]
	}
	if expected == 0 { // the field is written only if it has changed
		weights[0] = 8
	} else {
		weights[1] += stopped
	}
	weights[newLargest] = 1
	if isRotation {
		weights[newLargest] = total / 16
	}
	code.Build(weights[:])
}

// buildPatternCode makes the code for the patterns of a class. still has a bit for each word that is expected not to move. If
// others are, that word probably never does, like the height of something on a floor.
func buildPatternCode(code *bitio.Prefix, patterns [][partWords]uint8, words, still, class int) {
	var weights [maxPatterns]uint32
	for symbol, pattern := range patterns {
		weight := uint32(1)
		for word, digit := range pattern[:words] {
			byDigit := [digits]uint32{2, 4, 4, 3, 3}
			if still>>word&1 != 0 && still != 1<<words-1 {
				byDigit[0] = 64
			}
			if class < patternSets { // whatever would be shorter than one bit is zero
				byDigit[0] += byDigit[class+1] + 2
				clear(byDigit[class+1:])
			}
			weight *= byDigit[digit]
		}
		weights[symbol] = max(weight, 1)
	}
	code.Build(weights[:len(patterns)])
}

func patternSymbol(a, b, c shape) uint {
	return uint(symbolOf[a.digit()+digits*b.digit()+digits*digits*c.digit()])
}

// magnitude has no branch, since a sign is hard to foresee.
func magnitude(x int32) uint32 { return uint32((x ^ x>>31) - x>>31) }

// rawWidth returns the raw bits of a difference whose digit is above 0. Only a hostile peer sends a digit above its class.
func rawWidth(class, digit uint) uint { return class - min(digit-1, 2, class) }

// readRaw reads the raw bits of one difference, and returns it.
func readRaw(r *bitio.Reader, class, digit uint) int32 {
	if digit == 0 {
		return 0
	}
	width := rawWidth(class, digit)
	signed := r.Read(width)
	if digit < muchShorter {
		signed |= 1 << width
	}
	sign := -int32(signed % 2)
	return int32(signed/2) ^ sign - sign
}
