package replication_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

// At 12 clients a frame, the last of these would wait for longer than a client does. So would 3,000 at 20 frames a second.
func TestNoClientTimesOutWhileItAwaitsItsTurnToJoin(t *testing.T) {
	const count = 360
	g := newGame(t, 1, bodySchema, slots(count))
	g.step = 500 * time.Millisecond
	for range count {
		g.dial()
	}
	g.run(20 * time.Second)
	admitted := 0
	for _, client := range g.clients {
		if client.ClientIndex() >= 0 && len(client.saw(replication.EventDisconnected)) == 0 {
			admitted++
		}
	}
	require.Equal(t, count, admitted)
}
