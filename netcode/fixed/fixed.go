// Package fixed is fixed-point arithmetic that gives the same result on every platform, for lockstep games. The C header
// netcode_fixed.h gives the same results.
//
// No argument is an error: a result that does not fit becomes [Max] or its negative. Angles are in radians.
package fixed

import (
	"math"
	"math/bits"
)

// Number is a count of 2^-32, so it runs to about 2.1 billion either way in steps of 2.3e-10. Compare numbers with the
// usual operators.
type Number int64

// Some numbers.
const (
	One Number = 1 << 32
	Pi  Number = 13493037705
	Max Number = math.MaxInt64
)

func (n Number) magnitude() uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

// signed gives a magnitude its sign, and saturates.
func signed(magnitude uint64, isNegative bool) Number {
	n := Number(min(magnitude, uint64(Max)))
	if isNegative {
		return -n
	}
	return n
}

// FromInt converts an integer.
func FromInt(value int32) Number { return Number(value) * One }

// FromFloat returns the nearest number to a float, or 0 for NaN. Use it for constants and inputs, and not for the results of
// floating-point arithmetic, which can differ between peers.
func FromFloat(value float64) Number {
	if math.IsNaN(value) {
		return 0
	}
	steps := math.Round(math.Abs(value) * float64(One))
	return signed(uint64(min(steps, 1<<63)), value < 0)
}

// Floor returns the largest integer that is not above the number.
func (n Number) Floor() int32 { return int32(n >> 32) }

// Float converts the number for drawing.
func (n Number) Float() float64 { return float64(n) / float64(One) }

// Add returns a sum.
func (n Number) Add(other Number) Number {
	if other > 0 {
		return min(n, Max-other) + other
	}
	return max(n, -Max-other) + other
}

// Sub returns a difference.
func (n Number) Sub(other Number) Number {
	if other < 0 {
		return min(n, Max+other) - other
	}
	return max(n, -Max+other) - other
}

// Abs returns the number without its sign.
func (n Number) Abs() Number { return signed(n.magnitude(), false) }

// Mul returns a product. It rounds to the nearest step, and a half away from zero, so a game plays the same in either direction.
func (n Number) Mul(other Number) Number {
	isNegative := (n < 0) != (other < 0)
	high, low := bits.Mul64(n.magnitude(), other.magnitude())
	if high>>31 != 0 {
		return signed(math.MaxUint64, isNegative)
	}
	return signed((high<<32|low>>32)+low>>31&1, isNegative)
}

// Div returns a quotient, rounded as a product is. Dividing by 0 saturates, except that 0 / 0 is 0. The two may also both be
// plain integers: Number(1).Div(60) is a sixtieth.
func (n Number) Div(other Number) Number {
	isNegative := (n < 0) != (other < 0)
	dividend, divisor := n.magnitude(), other.magnitude()
	if dividend == 0 {
		return 0
	}
	if dividend>>31 >= divisor {
		return signed(math.MaxUint64, isNegative)
	}
	halves, _ := bits.Div64(dividend>>31, dividend<<33, divisor)
	return signed(halves/2+halves%2, isNegative)
}

// Sqrt returns the square root, rounded down. The root of a negative number is 0.
func (n Number) Sqrt() Number { return Number(root(uint64(max(n, 0)), 16)) }

// Length returns the length of a vector, even if its square would not fit. It is short by no more than a step and 3 parts in a
// billion. In two dimensions, z is 0.
func Length(x, y, z Number) Number {
	shift := bits.Len64((x.magnitude() | y.magnitude() | z.magnitude()) >> 31) // so that the squares add up in 64 bits
	var square uint64
	for _, component := range [...]Number{x, y, z} {
		scaled := component.magnitude() >> shift
		square += scaled * scaled
	}
	length := root(square, 0)
	if length > math.MaxUint64>>shift {
		return Max
	}
	return signed(length<<shift, false)
}

// root returns the square root of value * 4^shift, rounded down. Each round takes two bits, and finds one of the root.
func root(value uint64, shift int) (found uint64) {
	var remainder uint64
	for range 32 + shift {
		cost := found<<2 | 1 // what setting the root's next bit adds to its square
		remainder = remainder<<2 | value>>62
		value <<= 2
		found <<= 1
		if remainder >= cost {
			remainder -= cost
			found |= 1
		}
	}
	return found
}
