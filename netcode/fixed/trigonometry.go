package fixed

import "math/bits"

// fine is a count of 2^-62 that is less than 4. The series are summed in it, so that their rounding errors do not reach a [Number].
type fine uint64

const (
	fineOne fine = 1 << 62
	finePi  fine = 0xc90fdaa22168c235
)

func (f fine) times(other fine) fine {
	high, low := bits.Mul64(uint64(f), uint64(other))
	return fine(high<<2 | low>>62)
}

func (f fine) rounded(isNegative bool) Number { return signed(uint64(f>>29+1)>>1, isNegative) }

// phase is a count of 2^-64 turns, which wraps as an angle does.
type phase uint64

const (
	radian         = 0x28be60db9391054a // 2^64 / 2π
	radianFraction = 0x7f09d5f4         // the first 32 bits of its fraction, which matter only for a very large angle
	quarterTurn    = 1 << 62
)

// phaseOf returns the size of an angle.
func phaseOf(angle Number) phase {
	high, low := bits.Mul64(angle.magnitude(), radian)
	return phase(high<<32|low>>32) + phase((angle.magnitude()>>32)*radianFraction>>32)
}

// sine folds the phase into the first quarter turn, and sums the Taylor series from the last term back.
func (p phase) sine() Number {
	quadrant, part := p/quarterTurn, fine(p%quarterTurn)
	if quadrant%2 == 1 {
		part = fineOne - part
	}
	x := part.times(finePi / 2)
	square := x.times(x)
	sum := fineOne
	for n := fine(15); n > 1; n -= 2 {
		sum = fineOne - square.times(sum)/(n*(n-1))
	}
	return x.times(sum).rounded(quadrant >= 2)
}

// Sin returns the sine, to within one step.
func (n Number) Sin() Number {
	sine := phaseOf(n).sine()
	if n < 0 {
		return -sine
	}
	return sine
}

// Cos returns the cosine, to within one step.
func (n Number) Cos() Number { return (phaseOf(n) + quarterTurn).sine() }

// arcTangent sums the Taylor series for a ratio of up to a half.
func arcTangent(opposite, adjacent uint64) fine {
	ratio, _ := bits.Div64(opposite>>2, opposite<<62, adjacent)
	x := fine(ratio)
	square := x.times(x)
	var sum fine
	for n := 33; n > 0; n -= 2 {
		sum = fineOne/fine(n) - square.times(sum)
	}
	return x.times(sum)
}

// Atan2 returns the angle of a vector from the x axis, from -π to π and to within one step. It is 0 if both are 0.
func Atan2(y, x Number) Number {
	rise, run := y.magnitude(), x.magnitude()
	lesser, greater := min(rise, run), max(rise, run)
	if greater == 0 {
		return 0
	}
	if greater>>62 != 0 { // so that their sum fits
		lesser /= 2
		greater /= 2
	}

	var angle fine
	if 2*lesser <= greater {
		angle = arcTangent(lesser, greater)
	} else { // the series is slow near the diagonal, so this measures back from there
		angle = finePi/4 - arcTangent(greater-lesser, greater+lesser)
	}
	if rise > run {
		angle = finePi/2 - angle
	}
	if x < 0 {
		angle = finePi - angle
	}
	return angle.rounded(y < 0)
}
