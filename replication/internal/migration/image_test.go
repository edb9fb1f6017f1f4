package migration

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// anyImage has few keys and few values, so that two images have much in common.
var anyImage = rapid.Custom(func(t *rapid.T) *Image {
	piece := rapid.SliceOfN(rapid.ByteRange(0, 1), 18, 20)
	pieces := rapid.MapOf(rapid.Uint64Range(0, 12), piece).Draw(t, "pieces")
	image := &Image{}
	for _, key := range slices.Sorted(maps.Keys(pieces)) {
		image.add(key, pieces[key])
	}
	return image
})

func TestADifferenceTurnsOneImageIntoTheOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		old, wanted := anyImage.Draw(t, "old"), anyImage.Draw(t, "new")
		before := string(old.data)
		made, err := old.Apply(difference(wanted, old))
		require.NoError(t, err)
		require.Equal(t, wanted.keys, made.keys)
		require.Equal(t, wanted.ends, made.ends)
		require.Equal(t, string(wanted.data), string(made.data))
		require.Equal(t, before, string(old.data), "an image never changes")
		require.Len(t, difference(wanted, made), 1)
	})
}

func TestADifferenceThatIsCutShortIsRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		old := anyImage.Draw(t, "old")
		steps := difference(anyImage.Draw(t, "new"), old)
		_, err := old.Apply(steps[:rapid.IntRange(0, len(steps)-1).Draw(t, "length")])
		require.ErrorIs(t, err, errMalformed)
	})
}

func difference(image, old *Image) (data []byte) {
	image.Difference(old, nil, func(result []byte) { data = result })
	return data
}
