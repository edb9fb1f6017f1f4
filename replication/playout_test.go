package replication_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// requireEvenTicks plays on, and requires the cart to keep its speed in every frame in which the server ticks.
func (c *cartGame) requireEvenTicks(t *testing.T, span time.Duration) {
	t.Helper()
	var seconds float64
	var speeds []float64
	c.server.simulate = func(step replication.Step) { seconds += step.Seconds }
	last := c.row(c.server).X
	c.after = func(n *node) {
		if n == c.server && seconds > 0 {
			x := c.row(c.server).X
			speeds = append(speeds, float64(x-last)/seconds/cartSpeed)
			last, seconds = x, 0
		}
	}
	c.play(span)
	require.NotEmpty(t, speeds)
	for frame, speed := range speeds {
		require.InDelta(t, 1, speed, 0.25, "frame %d", frame)
	}
}

func TestNoWriteIsLateOnASteadyLink(t *testing.T) {
	for _, fps := range []struct{ owner, server float64 }{{45, 50}, {60, 47}, {144, 41}, {37, 11}} {
		c := newCartGame(t, simnet.Conditions{Latency: 30 * time.Millisecond, Jitter: 25 * time.Millisecond})
		c.fps[c.owner], c.fps[c.server] = fps.owner, fps.server
		c.drive(c.owner)
		c.play(3 * time.Second)
		c.requireEvenTicks(t, 10*time.Second)
		behind := float64(c.row(c.owner).X-c.row(c.server).X) / cartSpeed
		require.Less(t, behind, 0.15+1/fps.server, "seconds, at %+v", fps)
	}
}

func TestARecordMovedInTicksIsNotHurriedByOneMovedInFrames(t *testing.T) {
	c := newCartGame(t, wan)
	c.fps[c.owner] = 144
	other := c.create(0, c.owner.ClientIndex())
	c.play(time.Second)
	c.before = func(n *node) {
		if n == c.owner {
			replication.Row[cart](n.Session, other).Aim++
		}
	}
	c.drive(c.owner)
	c.play(3 * time.Second)
	c.requireEvenTicks(t, 5*time.Second)
}

func TestAKickedOwnersMessageStillFollowsItsWrite(t *testing.T) {
	handled := 0
	for wait := time.Duration(0); wait < 200*time.Millisecond; wait += 20 * time.Millisecond {
		c := newCartGame(t, simnet.Conditions{Latency: 20 * time.Millisecond, Jitter: 80 * time.Millisecond})
		c.drive(c.owner)
		c.play(2 * time.Second)
		c.SetConditions(simnet.Conditions{Latency: 20 * time.Millisecond}) // the buffer stays deep for a while
		c.play(200 * time.Millisecond)
		c.owner.simulate = nil
		written := c.row(c.owner).X
		require.NoError(t, c.owner.SendBytes(replication.ToServer, 0, nil, replication.SendOptions{Record: c.id}))
		c.server.handle = func(e *replication.Event) {
			if e.Kind == replication.EventBytes {
				handled++
				require.InDelta(t, written, c.row(c.server).X, 0.001, "kicked after %v", wait)
			}
		}
		c.play(wait)
		require.NoError(t, c.server.Kick(c.owner.ClientIndex(), 0, ""))
		c.play(100 * time.Millisecond)
	}
	require.Greater(t, handled, 5)
}

func TestAShutdownWaitsForTheWriteBeforeAMessageThatHasArrived(t *testing.T) {
	const signs = `
name: signs
tick_rate: 50
records: {Sign: {capacity: 1, fields: {dots: {type: double, count: 600, write: owner}}}}
channels: {orders: {mode: reliable_ordered}}
`
	type sign [600]float64 // several packets, so that the message can arrive without it
	handled := 0
	for seed := range uint64(10) {
		g := newGame(t, seed, signs)
		owner := g.join()
		id := g.create(0, owner.ClientIndex())
		g.run(time.Second)
		g.SetConditions(simnet.Conditions{Latency: 40 * time.Millisecond, Loss: 0.2})
		written := replication.Row[sign](owner.Session, id)
		for i := range written {
			written[i] = float64(i) + 0.1
		}
		require.NoError(t, owner.SendBytes(replication.ToServer, 0, nil, replication.SendOptions{Record: id}))
		g.server.handle = func(e *replication.Event) {
			if e.Kind == replication.EventBytes {
				handled++
				require.Equal(t, 0.1, replication.Row[sign](g.server.Session, id)[0], "seed %d", seed)
			}
		}
		g.run(100 * time.Millisecond)
		require.NoError(t, g.server.Shutdown(0, "", 5*time.Second))
		g.run(5 * time.Second)
	}
	require.GreaterOrEqual(t, handled, 5)
}
