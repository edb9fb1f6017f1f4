package bitpack

import "math"

// The limits of a quantised float: its stepsPerUnit, and how many steps from zero its range may reach.
const (
	MaxStepsPerUnit = 1 << 24
	MaxSteps        = math.MaxInt32
)

// The limits of the bits in each component of a quaternion.
const (
	MinQuatBits = 4
	MaxQuatBits = 16
)

// isFinite is false for NaN and the infinities. Those are out of every range, so that a peer cannot put one into a game.
func isFinite(value float64) bool { return math.Abs(value) <= math.MaxFloat64 }

// WriteFloat32 writes a finite float exactly.
func (w *Writer) WriteFloat32(value float32) {
	w.inRange(isFinite(float64(value)))
	w.WriteBits(uint64(math.Float32bits(value)), 32)
}

// ReadFloat32 returns 0 on failure.
func (r *Reader) ReadFloat32() float32 {
	if value := math.Float32frombits(uint32(r.ReadBits(32))); r.inRange(isFinite(float64(value))) {
		return value
	}
	return 0
}

// WriteFloat64 writes a finite float exactly.
func (w *Writer) WriteFloat64(value float64) {
	w.inRange(isFinite(value))
	w.WriteBits(math.Float64bits(value), 64)
}

// ReadFloat64 returns 0 on failure.
func (r *Reader) ReadFloat64() float64 {
	if value := math.Float64frombits(r.ReadBits(64)); r.inRange(isFinite(value)) {
		return value
	}
	return 0
}

// steps returns a float as the nearest whole number of steps. The product has at most 48 significant bits, so it is exact.
func (c *cursor) steps(value float32, stepsPerUnit int) int64 {
	steps := float64(value) * float64(stepsPerUnit)
	if !c.inRange(stepsPerUnit >= 1 && stepsPerUnit <= MaxStepsPerUnit && math.Abs(steps) <= MaxSteps) {
		return 0
	}
	return int64(math.Round(steps))
}

// WriteQuantised writes a float from low to high, rounded to the nearest of stepsPerUnit steps in each unit. With 100 steps,
// -10 to 10 has 2,001 values and takes 11 bits. Zero and the other whole numbers stay exact.
func (w *Writer) WriteQuantised(value, low, high float32, stepsPerUnit int) {
	w.WriteInt(w.steps(value, stepsPerUnit), w.steps(low, stepsPerUnit), w.steps(high, stepsPerUnit))
}

// ReadQuantised returns low on failure.
func (r *Reader) ReadQuantised(low, high float32, stepsPerUnit int) float32 {
	steps := r.ReadInt(r.steps(low, stepsPerUnit), r.steps(high, stepsPerUnit))
	value := float32(float64(steps) / float64(stepsPerUnit))
	switch { // a bound need not be on a step
	case r.err != nil || value < low:
		return low
	case value > high:
		return high
	}
	return value
}

// WriteVector writes the components of a vector as quantised floats with one range.
func (w *Writer) WriteVector(vector []float32, low, high float32, stepsPerUnit int) {
	for _, component := range vector {
		w.WriteQuantised(component, low, high, stepsPerUnit)
	}
}

// ReadVector fills a vector.
func (r *Reader) ReadVector(vector []float32, low, high float32, stepsPerUnit int) {
	for i := range vector {
		vector[i] = r.ReadQuantised(low, high, stepsPerUnit)
	}
}

// A unit quaternion's largest component follows from the others, so only its index is sent. q and -q are the same rotation,
// so that component can be made positive. The others then lie within 1/√2 of zero.
//
// The arithmetic is on integers: each component is a count of 2^-24.
const (
	quatOne = 1 << 24
	rootTwo = 92682 // in 65,536ths
)

// quatLimit returns the highest value that a component of some bits has on the wire. One value is unused, so that 0 is exact.
func (c *cursor) quatLimit(bits int) int64 {
	if !c.inRange(bits >= MinQuatBits && bits <= MaxQuatBits) {
		return 1
	}
	return 1<<(bits-1) - 1
}

// nearest divides by a positive number, and rounds a half away from zero.
func nearest(dividend, divisor int64) int64 {
	if dividend < 0 {
		return (dividend - divisor/2) / divisor
	}
	return (dividend + divisor/2) / divisor
}

// root returns a square root, rounded down. It is exact below 2^52, which is beyond any rotation that is accepted.
func root(square uint64) int64 { return int64(math.Sqrt(float64(square))) }

// WriteQuat writes a rotation, in the order x, y, z, w, in 2 + 3 * bits bits. With bits at 10, it is right to 0.3 degrees.
// Its length must be from 0.5 to 2, and is made 1.
func (w *Writer) WriteQuat(quat [4]float32, bits int) {
	limit := w.quatLimit(bits)
	var q [4]int64
	var square uint64
	largest := 0
	for i := range q {
		q[i] = w.steps(quat[i], quatOne)
		square += uint64(q[i] * q[i])
		if q[i]*q[i] > q[largest]*q[largest] {
			largest = i
		}
	}
	length := root(square)
	if !w.inRange(length >= quatOne/2 && length <= 2*quatOne) {
		return
	}

	scale := limit * rootTwo
	if q[largest] < 0 {
		scale = -scale
	}
	w.WriteBits(uint64(largest), 2)
	for i := 1; i < 4; i++ {
		w.WriteInt(nearest(q[(largest+i)%4]*scale, length<<16), -limit, limit)
	}
}

// ReadQuat returns a quaternion of length 1, which on failure is no rotation.
func (r *Reader) ReadQuat(bits int) (quat [4]float32) {
	limit := r.quatLimit(bits)
	largest := int(r.ReadBits(2))
	rest := int64(quatOne * quatOne) // becomes the square of the largest component
	for i := 1; i < 4; i++ {
		component := nearest(r.ReadInt(-limit, limit)*quatOne<<16, limit*rootTwo)
		quat[(largest+i)%4] = float32(component) / quatOne
		rest -= component * component
	}
	if !r.inRange(rest >= 0) {
		return [4]float32{3: 1}
	}
	quat[largest] = float32(root(uint64(rest))) / quatOne
	return quat
}
