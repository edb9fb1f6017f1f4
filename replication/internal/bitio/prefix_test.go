package bitio

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestAPrefixCodeGivesItsSymbolsBackWithinABitOfTheirEntropy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weights := rapid.SliceOfN(rapid.Uint32Range(1, 2900), 1, MaxSymbols).Draw(t, "weights")
		var p Prefix
		p.Build(weights)

		buffer := make([]byte, 3*MaxSymbols+Slack)
		w := NewWriter(buffer)
		var total, spent, entropy float64
		for symbol, weight := range weights {
			code := p.Code(uint(symbol))
			w.Write(code.Value(), code.Width())
			total += float64(weight)
			spent += float64(weight) * float64(code.Width())
		}
		r := NewReader(buffer[:w.Bytes()])
		for symbol, weight := range weights {
			require.EqualValues(t, symbol, r.Symbol(&p))
			entropy += float64(weight) * math.Log2(total/float64(weight))
		}
		require.False(t, r.Failed())
		require.True(t, r.AtEnd())
		require.Less(t, spent, entropy+total)
	})
}
