package prefetch

import (
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAListCoversEachLineOfAnObjectOnce(t *testing.T) {
	memory := make([]byte, 10_000)
	for _, object := range [][]byte{memory[1:2], memory[63:65], memory[5:4100], memory} {
		var l List
		AddSlice(&l, object)
		start := uintptr(unsafe.Pointer(&object[0]))
		next := start &^ (lineBytes - 1)
		for _, s := range l.spans[:l.count] {
			require.Equal(t, next, s.start())
			next += s.lines() * lineBytes
		}
		assert.Less(t, next-(start+uintptr(len(object))), uintptr(lineBytes))
	}
}

func TestAQueueTakesAStepForEveryFewLines(t *testing.T) {
	var l List
	AddSlice(&l, make([]byte, 1<<20))
	var q Queue
	q.Add(&l)
	steps := uint32(0)
	for ; q.next < q.count; steps++ {
		q.Step()
	}
	assert.Less(t, l.lines, uint32(maxLines+lineBytes))
	assert.Equal(t, (l.lines+linesPerStep-1)/linesPerStep, steps)
}
