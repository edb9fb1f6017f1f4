package interest

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestATreeOfPointsMeasuresAsEachPointWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, coordinate := range map[string]func() float64{
		"spread out":          func() float64 { return 1000 * random.Float64() },
		"in a few places":     func() float64 { return float64(10 * random.IntN(2)) },
		"at every scale":      func() float64 { return math.Ldexp(1, random.IntN(200)-100) },
		"some infinitely far": func() float64 { return 100 / float64(random.IntN(9)-4) },
	} {
		draw := func() Position { return Position{coordinate(), coordinate(), coordinate()} }
		for _, count := range []int{0, 1, leafPoints + 1, 500} {
			var points []Position
			for range count {
				points = append(points, draw())
			}
			var set pointSet
			set.set(points)
			for range 200 {
				p := draw()
				p[0] += float64(10 * random.IntN(3))
				radius := float64(10 * random.IntN(12))
				nearest := nearestOf(points, &p, math.Inf(1))
				require.Equal(t, min(nearest, radius*radius), set.nearest(&p, radius*radius), name)
				require.Equal(t, nearest <= radius*radius, set.anyWithin(&p, radius), name)
			}
		}
	}
}

func TestPointsInOnePlaceAreMeasuredOnce(t *testing.T) {
	var set pointSet
	set.set(make([]Position, 50_000))
	require.Equal(t, []box{{end: 1}}, set.boxes)
}
