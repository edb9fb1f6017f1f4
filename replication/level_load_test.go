package replication_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

// A server sends only once before its own long load, so it cannot leave any client's turn for a later frame.
func TestOneSendBeforeALongLoadStartsTheLevelForEveryClient(t *testing.T) {
	for _, size := range []struct{ clients, rocks int }{{40, 300}, {1, 9000}} {
		t.Run(fmt.Sprintf("%d clients and %d records", size.clients, size.rocks), func(t *testing.T) {
			g := newGame(t, 1, massSchema, slots(size.clients), budget(100*megabit))
			g.dialAll(size.clients)
			g.createBodies(size.rocks)
			g.until("all hold the level", func() bool { return g.clients[size.clients-1].countOf(massRock) == size.rocks })
			g.run(200 * time.Millisecond)

			started := 0
			for _, client := range g.clients {
				client.levels = true
				client.handle = func(e *replication.Event) {
					if e.Kind == replication.EventLevelStarted {
						started++
					}
				}
			}
			g.server.Receive(g.Now)
			require.NoError(t, g.server.ChangeLevel("next"))
			g.server.Send()
			g.server.frozen = true
			g.run(200 * time.Millisecond)
			require.Equal(t, size.clients, started)

			g.server.frozen = false
			g.createBodies(30)
			g.run(500 * time.Millisecond)
			g.requireConverged()
		})
	}
}
