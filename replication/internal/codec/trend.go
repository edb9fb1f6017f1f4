package codec

import "math"

// This file works out what a field's value is expected to be, so that a delta need only say how it differs from that. Both
// ends must expect the same to the bit. So the arithmetic is on integers, apart from square roots, which IEEE 754 fixes exactly.

// Trend is how a group was moving when it reached a baseline. A field may be sent as its difference from the
// extrapolated value, which is smaller than its difference from the baseline if it has kept moving. For example, a
// position that was 100 at tick 8 and 110 at the baseline, tick 10, is expected to be 125 at tick 13. If it is 126,
// the difference to send is 1 and not 16. A rotation is expected to keep turning about the same axis at the same rate.
//
// The zero value is no trend, and expects the baseline.
type Trend struct {
	earlier []uint32 // the words of a state from before the baseline
	ratio   int64    // age over gap, with ratioBits bits of fraction
}

const (
	ratioBits = 16
	// unitBits is the fraction of a [quaternion]'s components.
	unitBits = 28
	// toUnitBits and toStepsBits are the fractions of the factors in a [quatScale].
	toUnitBits  = 30
	toStepsBits = 8
	// straightWithin times the steps in a component is the square of the longest movement of a rotation that counts as straight.
	straightWithin = 4
)

// NewTrend returns a trend from the words of a state that is gap ticks older than the baseline, for an update that
// is age ticks newer than the baseline.
func NewTrend(earlier []uint32, gap, age uint64) Trend {
	return Trend{earlier, int64(age << ratioBits / gap)}
}

// movement returns how far each word of a part is expected to have moved from the baseline. The bits of an exact float are
// extrapolated as if they were an integer, which is right while its exponent stays the same.
//
// A rotation's words move along a curve. If it turns so little that the curve is within about a step of a straight line, it is
// treated as straight, which is quicker.
func (t *Trend) movement(f *Field, p *part, baseline []uint32) vector {
	if t.earlier == nil {
		return vector{}
	}
	past := p.in(baseline).less(p.in(t.earlier))
	if p.words < partWords {
		past = p.tidy(past)
	}
	ahead := func(moved int32) int32 { return int32((int64(moved)*t.ratio + 1<<(ratioBits-1)) >> ratioBits) } // to the nearest
	v := vector{ahead(past.x), ahead(past.y), ahead(past.z)}
	if !p.isRotation {
		return v
	}
	square := func(a, b int32) int64 { return int64(a+b) * int64(a+b) }
	largest := baseline[f.at]
	if largest == t.earlier[f.at] && square(past.x, v.x)+square(past.y, v.y)+square(past.z, v.z) <= straightWithin*f.High {
		return v
	}
	var q quaternion
	f.unpack(&q, baseline)
	t.turn(f, &q)
	return f.pack(&q, largest).less(p.in(baseline))
}

// withLargest is for a rotation whose largest component has changed. It returns the words that the baseline would have with that
// one as its largest, and the movement that is expected of them.
func (t *Trend) withLargest(f *Field, baseline []uint32, largest uint32) (from, movement vector) {
	var q quaternion
	f.unpack(&q, baseline)
	from = f.pack(&q, largest)
	if t.earlier == nil {
		return from, vector{}
	}
	t.turn(f, &q)
	return from, f.pack(&q, largest).less(from)
}

// quaternion is a rotation in fixed point.
type quaternion [4]int64

// quatScale converts between the steps of a rotation's words and a [quaternion].
type quatScale struct{ toUnit, toSteps int64 }

func newQuatScale(high int64) quatScale {
	stepsInOne := math.Sqrt2 * float64(high)
	return quatScale{toUnit: int64((1 << (unitBits + toUnitBits)) / stepsInOne), toSteps: int64(stepsInOne * (1 << toStepsBits))}
}

// unpack rebuilds all four components of a rotation from a state's words.
func (f *Field) unpack(q *quaternion, state []uint32) {
	words := (*[4]uint32)(state[f.at:])
	a := (int64(words[1]) - f.High) * f.scale.toUnit >> toUnitBits
	b := (int64(words[2]) - f.High) * f.scale.toUnit >> toUnitBits
	c := (int64(words[3]) - f.High) * f.scale.toUnit >> toUnitBits
	largest := words[0]
	q[largest%4] = int64(math.Sqrt(float64(max(0, 1<<(2*unitBits)-a*a-b*b-c*c))))
	q[(largest+1)%4] = a
	q[(largest+2)%4] = b
	q[(largest+3)%4] = c
}

// pack returns the last three words of a rotation, given the first.
func (f *Field) pack(q *quaternion, largest uint32) vector {
	const shift = unitBits + toStepsBits
	toSteps := f.scale.toSteps * (q[largest%4]>>63 | 1)
	offset := f.High<<shift + 1<<(shift-1)
	word := func(i uint32) int32 { return int32((q[(largest+i)%4]*toSteps + offset) >> shift) }
	return vector{word(1), word(2), word(3)}
}

// turn carries the baseline's rotation q on along the trend. With e as the earlier rotation, θ as the angle between the two
// quaternions and r as the ratio, that gives (q sin((1 + r)θ) - e sin(rθ)) / sin θ.
func (t *Trend) turn(f *Field, q *quaternion) {
	var before quaternion
	f.unpack(&before, t.earlier)
	dot := (q[0]*before[0] + q[1]*before[1] + q[2]*before[2] + q[3]*before[3]) >> unitBits
	sign := dot>>63 | 1 // a quaternion and its negative are one rotation, and the nearer is meant
	versine := 1<<unitBits - dot*sign
	ahead := sineRatio(1<<ratioBits+t.ratio, versine)
	behind := sineRatio(t.ratio, versine) * sign
	for i := range q {
		q[i] = (q[i]*ahead - before[i]*behind) >> unitBits
	}
}

// sineRatio returns sin(tθ) / sin θ, given 1 - cos θ. It takes the first terms of the series in that, whose term i is the one
// before times (i² - t²)(1 - cos θ) / (i(2i + 1)). The result is exact for a whole t up to 4.
func sineRatio(t, versine int64) int64 {
	const one = 1 << unitBits
	scaled := (t * t >> ratioBits) * versine >> ratioBits
	sum := one + (9*versine-scaled)/21
	sum = one + (4*versine-scaled)/10*sum>>unitBits
	sum = one + (versine-scaled)/3*sum>>unitBits
	return t * sum >> ratioBits
}
