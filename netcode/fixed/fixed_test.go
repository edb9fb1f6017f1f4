package fixed_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/fixed"
)

// eachPair passes on pairs of the awkward numbers, and then of random numbers of every size.
func eachPair(visit func(a, b fixed.Number)) {
	awkward := []fixed.Number{0, 1, -1, fixed.One / 2, fixed.One, -fixed.One, fixed.Pi, 1 << 62, fixed.Max, -fixed.Max, math.MinInt64}
	for _, a := range awkward {
		for _, b := range awkward {
			visit(a, b)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		visit(fixed.Number(random.Uint64())>>random.IntN(64), fixed.Number(random.Uint64())>>random.IntN(64))
	}
}

func exact(n fixed.Number) *big.Rat { return big.NewRat(int64(n), int64(fixed.One)) }

// nearest rounds a half away from zero, and saturates.
func nearest(value *big.Rat) fixed.Number {
	steps := new(big.Rat).Abs(value)
	steps.Mul(steps, big.NewRat(int64(fixed.One), 1)).Add(steps, big.NewRat(1, 2))
	magnitude := fixed.Max
	if whole := new(big.Int).Quo(steps.Num(), steps.Denom()); whole.IsInt64() {
		magnitude = fixed.Number(whole.Int64())
	}
	return magnitude * fixed.Number(value.Sign())
}

func TestArithmeticIsCorrectlyRounded(t *testing.T) {
	eachPair(func(a, b fixed.Number) {
		require.Equal(t, nearest(new(big.Rat).Add(exact(a), exact(b))), a.Add(b), "%d + %d", a, b)
		require.Equal(t, nearest(new(big.Rat).Sub(exact(a), exact(b))), a.Sub(b), "%d - %d", a, b)
		require.Equal(t, nearest(new(big.Rat).Mul(exact(a), exact(b))), a.Mul(b), "%d * %d", a, b)
		require.Equal(t, nearest(new(big.Rat).SetFloat64(a.Float()/3)), fixed.FromFloat(a.Float()/3), a)
		if b != 0 {
			require.Equal(t, nearest(new(big.Rat).Quo(exact(a), exact(b))), a.Div(b), "%d / %d", a, b)
		}
		scaled := new(big.Int).Lsh(big.NewInt(int64(a.Abs())), 32)
		require.Equal(t, fixed.Number(scaled.Sqrt(scaled).Int64()), a.Abs().Sqrt(), a)
	})
}

func TestNoArgumentIsAnError(t *testing.T) {
	got := []fixed.Number{fixed.One.Div(0), (-fixed.One).Div(0), fixed.Number(0).Div(0), (-fixed.One).Sqrt(), fixed.Atan2(0, 0)}
	require.Equal(t, []fixed.Number{fixed.Max, -fixed.Max, 0, 0, 0}, got)
	require.Equal(t, []fixed.Number{0, -fixed.Max}, []fixed.Number{fixed.FromFloat(math.NaN()), fixed.FromFloat(math.Inf(-1))})
	require.Equal(t, []int32{-1, 7}, []int32{fixed.Number(-1).Floor(), fixed.FromInt(7).Floor()})
}

func TestTrigonometryAndLengthsAreAsCloseAsTheyClaim(t *testing.T) {
	step := fixed.Number(1).Float()
	eachPair(func(a, b fixed.Number) {
		angle := a &^ 0x7ff // which a float holds exactly
		require.InDelta(t, math.Sin(angle.Float()), angle.Sin().Float(), step, angle)
		require.InDelta(t, math.Cos(angle.Float()), angle.Cos().Float(), step, angle)
		require.InDelta(t, math.Atan2(a.Float(), b.Float()), fixed.Atan2(a, b).Float(), step, "%d, %d", a, b)

		length := min(math.Hypot(math.Hypot(a.Float(), b.Float()), b.Float()), fixed.Max.Float())
		require.InDelta(t, length, fixed.Length(a, b, b).Float(), step+3e-9*length, "%d, %d", a, b)
	})
	require.Equal(t, []fixed.Number{fixed.One, -fixed.One, fixed.Pi}, []fixed.Number{(fixed.Pi / 2).Sin(), fixed.Pi.Cos(), fixed.Atan2(0, -1)})
	require.Equal(t, fixed.FromInt(500_000), fixed.Length(fixed.FromInt(300_000), 0, fixed.FromInt(-400_000)))
}
