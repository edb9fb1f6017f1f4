package bitpack_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/bitpack"
)

func written(t *testing.T, write func(*bitpack.Writer)) []byte {
	w := bitpack.NewWriter([]byte("a buffer that has not been cleared, and is long enough"))
	write(w)
	data, err := w.Written()
	require.NoError(t, err)
	return data
}

func TestTheBitsAreAsDocumented(t *testing.T) {
	data := written(t, func(w *bitpack.Writer) {
		w.WriteBool(true)
		w.WriteInt(5, 5, 5)
		w.WriteInt(-3, -5, 2)
		w.Align()
		w.WriteVarint(300)
		w.WriteSignedVarint(-2)
		w.WriteString("hi", 255)
		w.WriteQuantised(0.014, -10, 10, 100)
	})
	require.Equal(t, []byte{0b010_1, 0xac, 0x02, 3, 2, 'h', 'i', 1001 % 256, 1001 / 256}, data)

	for size := range len(data) + 1 {
		r := bitpack.NewReader(data[:size])
		got := []any{r.ReadBool(), r.ReadInt(5, 5), r.ReadInt(-5, 2)}
		r.Align()
		got = append(got, r.ReadVarint(), r.ReadSignedVarint(), r.ReadString(255), r.ReadQuantised(-10, 10, 100))
		if size < len(data) {
			require.ErrorIs(t, r.Err(), bitpack.ErrPastEnd)
			continue
		}
		require.NoError(t, r.Err())
		require.Equal(t, []any{true, int64(5), int64(-3), uint64(300), int64(-2), "hi", float32(0.01)}, got)
	}
}

func TestAQuantisedFloatIsWithinHalfAStepAndThenStaysTheSame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		steps := 1 + random.IntN(1000)
		roundTrip := func(value float32) float32 {
			data := written(t, func(w *bitpack.Writer) { w.WriteQuantised(value, -99.9, 99.9, steps) })
			return bitpack.NewReader(data).ReadQuantised(-99.9, 99.9, steps)
		}
		value := 199.8 * (random.Float32() - 0.5)
		got := roundTrip(value)
		require.InDelta(t, value, got, 0.5/float64(steps)+4e-6) // which is half the gap between floats near 100
		require.Equal(t, got, roundTrip(got))
		require.Equal(t, float32(int(value)), roundTrip(float32(int(value))))
	}
}

func TestARotationOfTenBitsIsRightToThreeTenthsOfADegree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 50000 {
		// The error is worst where the components are of one size.
		var quat [4]float32
		for j := range quat {
			quat[j] = float32(0.5+float64(i%3)*0.1*(random.Float64()-0.5)+0.003*random.Float64()) * float32(1-2*random.IntN(2))
		}
		if i%2 == 0 {
			quat[random.IntN(4)] *= 2 * random.Float32()
		}
		data := written(t, func(w *bitpack.Writer) { w.WriteQuat(quat, 10) })
		require.Len(t, data, 4)
		got := bitpack.NewReader(data).ReadQuat(10)
		dot := func(a, b [4]float32) (sum float64) {
			for j := range a {
				sum += float64(a[j]) * float64(b[j])
			}
			return sum
		}
		require.InDelta(t, 1, dot(got, got), 1e-6)
		cosine := math.Abs(dot(quat, got)) / math.Sqrt(dot(quat, quat)*dot(got, got))
		require.Less(t, 2*math.Acos(min(cosine, 1))*180/math.Pi, 0.3)
	}
}
