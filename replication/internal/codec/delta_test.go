package codec

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
)

func everyKindOfNumber() []Field {
	quat, vector := NewQuat(10), NewFloat(3, 8, -1, 1, 0.001)
	return []Field{
		NewBool(), NewInt(4, 0, 100), NewRef(), NewAngle(0, 360, 5), NewAngle(0, 360, 16),
		NewQuat(2), NewQuat(5), quat, NewQuat(24), quat.Exact(),
		NewFloat(2, 4, 0, 1, 1), NewFloat(2, 4, 0, 31, 1), NewFloat(3, 4, 0, 31, 1), NewFloat(3, 4, -512, 512, 0.01),
		NewFloat(3, 8, 0, 1<<32-1, 1), NewFloat(2, 8, 0, 1<<33-1, 1), NewExactFloat(1, 4), NewExactFloat(3, 8), vector.Exact(),
	}
}

func groupOf(fields ...Field) *Group {
	g := &Group{}
	for _, f := range fields {
		g.Add(f)
	}
	return g
}

// roundTrip returns the delta to some words, having checked that it gives them back.
func roundTrip(t require.TestingT, g *Group, words, baseline []uint32, trend Trend) (delta []byte, bits int) {
	changes := Changes{Stamps: make([]uint32, len(g.Fields)), Current: 1}
	for i := range g.Fields {
		if !g.Fields[i].Equal(State{Words: words}, State{Words: baseline}) {
			changes.Stamps[i] = 1
		}
	}
	buffer := make([]byte, 3*g.Bits/8+1+bitio.Slack)
	w := bitio.NewWriter(buffer)
	g.WriteDelta(&w, &State{Words: words}, baseline, &trend, &changes, nil)
	require.LessOrEqual(t, w.Bits(), 3*g.Bits)

	r, got := bitio.NewReader(buffer[:w.Bytes()]), State{Words: slices.Clone(baseline)}
	g.ReadDelta(&r, got, &trend)
	require.False(t, r.Failed())
	require.True(t, r.AtEnd())
	require.Equal(t, words, got.Words)
	return buffer[:w.Bytes()], w.Bits()
}

// The sum covers every code and all the arithmetic, so it shows that a platform agrees with the others. If it has to change, so has
// the wire format.
func TestADeltaOfAnySizeGivesTheStateBackInTheSameBitsEverywhere(t *testing.T) {
	fields := everyKindOfNumber()
	groups := []*Group{groupOf(fields...), groupOf(fields[:maxFlaggedFields]...)}
	for _, f := range fields {
		groups = append(groups, groupOf(f))
	}
	random, sum := rand.New(rand.NewPCG(1, 2)), crc32.NewIEEE()
	for _, g := range groups {
		// stepFrom moves about half of the words, each by a difference of any number of bits.
		stepFrom := func(words []uint32) (next []uint32) {
			for at, word := range words {
				step := int32(random.Uint32()) >> (32 - g.widths[at] + uint8(random.IntN(int(g.widths[at]))))
				next = append(next, (word+uint32(step)*random.Uint32N(2))&(1<<g.widths[at]-1))
			}
			return next
		}
		baseline := make([]uint32, g.Words)
		for round := range 1500 {
			earlier, trend := baseline, Trend{}
			baseline = stepFrom(earlier)
			if round%4 != 0 {
				trend = NewTrend(earlier, 1+random.Uint64N(8), 1+random.Uint64N(30))
			}
			words := slices.Clone(baseline)
			if round%3 == 0 { // it keeps moving, so that the trend is often the better guess
				trend = NewTrend(earlier, 1, 1)
				for at := range words {
					words[at] = (2*baseline[at] - earlier[at]) & (1<<g.widths[at] - 1)
				}
			}
			delta, _ := roundTrip(t, g, stepFrom(words), baseline, trend)
			_, _ = sum.Write(delta)
		}
	}
	require.Equal(t, uint32(0x17825656), sum.Sum32())
}

func TestASteadySpinAboutAnyAxisIsForeseenToWithinItsRounding(t *testing.T) {
	const age, gap, rounds = 6, 3, 500
	random := rand.New(rand.NewPCG(1, 2))
	for _, bits := range []int{9, 16} {
		g, total := groupOf(NewQuat(bits)), 0
		for range rounds {
			// A steady spin takes a quaternion round a great circle, here through two that are at right angles.
			var from [4]float64
			for i := range from {
				from[i] = random.NormFloat64()
			}
			towards := [4]float64{-from[1], from[0], -from[3], from[2]}
			radiansPerTick := random.Float64() * 12 / 60
			at := func(tick float64) []uint32 {
				sin, cos := math.Sincos(tick * radiansPerTick / 2)
				row, state := make([]byte, 16), g.NewState()
				for i := range from {
					PutFloat(row, 4, i, from[i]*cos+towards[i]*sin)
				}
				g.Quantise(state, row, nil)
				return state.Words
			}
			_, spent := roundTrip(t, g, at(gap+age), at(gap), NewTrend(at(0), gap, age))
			total += spent
		}
		require.Less(t, total/rounds, 15, "%d bits", bits)
	}
}

func TestAnAxisThatIsStillCostsLessThanABit(t *testing.T) {
	flat, upright := groupOf(NewFloat(2, 4, 0, 1000, 0.01)), groupOf(NewFloat(3, 4, 0, 1000, 0.01))
	random, extra := rand.New(rand.NewPCG(1, 2)), 0
	for range 1000 {
		x, z := 5050+random.Uint32N(20), 5030+random.Uint32N(20)
		_, two := roundTrip(t, flat, []uint32{x, z}, []uint32{5020, 5010}, NewTrend([]uint32{5000, 4995}, 3, 6))
		_, three := roundTrip(t, upright, []uint32{x, 7, z}, []uint32{5020, 7, 5010}, NewTrend([]uint32{5000, 7, 4995}, 3, 6))
		extra += three - two
	}
	require.Less(t, extra, 1000)
}

// Whatever the baseline, the trend and the bits are, each word stays within its width, and the result can be sent on.
func FuzzDeltas(f *testing.F) {
	fields := everyKindOfNumber()
	groups := []*Group{groupOf(fields...), groupOf(fields[3:]...)}
	random := rand.NewChaCha8([32]byte{})
	for i := range 40 {
		states, delta := make([]byte, 8*groups[0].Words), make([]byte, 400)
		_, _ = random.Read(states)
		_, _ = random.Read(delta)
		f.Add(uint8(i), uint8(i%7), uint32(1)<<(i%32), states, delta)
	}
	f.Fuzz(func(t *testing.T, which, gap uint8, age uint32, states, delta []byte) {
		g := groups[int(which)%len(groups)]
		states = append(slices.Clone(states), make([]byte, 8*g.Words)...)
		baseline, earlier := make([]uint32, g.Words), make([]uint32, g.Words)
		for at, width := range g.widths {
			baseline[at] = binary.LittleEndian.Uint32(states[8*at:]) & (1<<width - 1)
			earlier[at] = binary.LittleEndian.Uint32(states[8*at+4:]) & (1<<width - 1)
		}
		var trend Trend
		if gap != 0 {
			trend = NewTrend(earlier, uint64(gap), uint64(age))
		}
		r, got := bitio.NewReader(delta), State{Words: slices.Clone(baseline)}
		g.ReadDelta(&r, got, &trend)
		for at, width := range g.widths {
			require.Zero(t, uint64(got.Words[at])>>width)
		}
		roundTrip(t, g, got.Words, baseline, trend)
	})
}
