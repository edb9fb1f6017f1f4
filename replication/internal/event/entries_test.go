package event

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication/internal/channel"
)

func TestEventsKeepTheirOrderAsTheQueueGrowsAndWraps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var q Queue
	var wanted []int
	for round := range 300 {
		for i := range random.IntN(3 * blockEntries) {
			q.Push(Event{Key: 1000*round + i})
			wanted = append(wanted, 1000*round+i)
		}
		if round%10 == 0 {
			q.Discard(func(e *Event, _ *channel.Envelope) bool { return e.Key%3 == 0 })
			wanted = slices.DeleteFunc(wanted, func(key int) bool { return key%3 == 0 })
		}
		for range min(len(wanted), random.IntN(3*blockEntries)) {
			require.Equal(t, wanted[0], q.Peek(0).Key)
			wanted = wanted[1:]
			q.Pop()
		}
		require.Equal(t, len(wanted), q.Len())
	}
}
