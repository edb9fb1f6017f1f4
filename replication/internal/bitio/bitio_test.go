package bitio

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestWhatIsWrittenIsRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Uint64Max(1<<55-1), 1, 20).Draw(t, "values")
		k := rapid.UintMax(16).Draw(t, "k")
		buffer := make([]byte, 1024)
		w := NewWriter(buffer)
		for _, value := range values {
			start := w.Bits()
			w.Write(1<<20-1, 20)
			w.Rewind(start)
			w.Golomb(value, k)
			w.Write(value%8, 3)
		}
		r := NewReader(buffer[:w.Bytes()])
		for _, value := range values {
			require.Equal(t, value, r.Golomb(k))
			require.Equal(t, value%8, r.Read(3))
		}
		require.False(t, r.Failed())
		r.Read(8)
		require.True(t, r.Failed())
	})
}

func TestACodeThatNeverEndsFails(t *testing.T) {
	r := NewReader(make([]byte, 64))
	require.Zero(t, r.Golomb(0))
	require.True(t, r.Failed())
}

func TestCodesGiveTheSameBitsAsWritingEachValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.OneOf(rapid.Uint64Max(1030), rapid.Uint64Max(1<<24)), 0, 20).Draw(t, "values")
		k, start := rapid.UintMax(15).Draw(t, "k"), rapid.UintMax(15).Draw(t, "start")
		slow, fast := NewWriter(make([]byte, 256)), NewWriter(bytes.Repeat([]byte{0xff}, 256))
		slow.Write(1<<start-1, start)
		fast.Rewind(int(start))

		codes := []Code{0}
		for _, value := range values {
			slow.Golomb(value, k)
			slow.Write(5, 3)
			codes = append(codes, NewCode(GolombCode(value, k)).Then(5, 3))
		}
		fast.WriteAll(codes)
		require.Equal(t, slow.Bits(), fast.Bits())
		require.Equal(t, slow.buffer[:slow.Bytes()], fast.buffer[:fast.Bytes()])
	})
}
