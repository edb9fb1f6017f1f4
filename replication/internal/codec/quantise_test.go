package codec

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRoundingAgreesWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		half := float64(random.Int64N(4*maxRounded)>>random.IntN(53)-random.Int64N(3)) / 4
		for _, x := range []float64{half, -half, math.Nextafter(half, 0), math.Nextafter(half, math.Inf(1))} {
			require.Equal(t, int64(math.RoundToEven(x)), round(x), "%v", x)
		}
	}
}
