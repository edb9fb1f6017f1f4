package replication_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
	"github.com/libnetcode/libnetcode/replication/parallel"
)

// A table with over a thousand changing rows is captured by all the workers, and its deltas are encoded by all of them.
func TestWorkersCaptureABusyTableAsOneDoes(t *testing.T) {
	schema := strings.NewReplacer(
		"capacity: 2000", "capacity: 2000\n    interest: {radius: 150}",
		"precision: 0.125", "precision: 0.125, spatial: true",
		"max: 100", "max: 100, notify: true",
	).Replace(bodySchema)
	type outcome struct {
		sent    map[string][][]byte
		events  []replication.Event
		clamped uint64
	}
	play := func(workers replication.Workers) outcome {
		g := newGame(t, 1, schema, budget(1_000_000), func(c *replication.Config) { c.Workers = workers })
		g.SetConditions(wan)
		for owner := range 5 {
			g.join()
			g.create(0, owner)
		}
		ids := g.createBodies(1900)
		g.server.simulate = func(step replication.Step) {
			for i, id := range ids {
				tick := int(step.Tick)
				row := g.server.body(id)
				*row = body{Position: [3]float32{float32(i%400-tick) / 2, float32(tick * i % 7)}, Health: int32((i + tick/20) % 103)}
				if i%5 == 0 { // so that its deltas are too long to be kept in their columns
					noise := float32(tick * tick * i % 181)
					*row = body{Position: [3]float32{noise - 90, 90 - noise, noise / 2}, Health: int32(noise) % 100}
				}
			}
		}
		g.server.tap.Recording = true
		g.run(2 * time.Second)
		result := outcome{sent: map[string][][]byte{}, events: g.server.events, clamped: g.server.Stats().Clamped}
		for _, datagram := range g.server.tap.Sent {
			result.sent[datagram.Address.String()] = append(result.sent[datagram.Address.String()], datagram.Data)
		}
		return result
	}

	alone := play(nil)
	require.Len(t, alone.sent, 5)
	require.Positive(t, alone.clamped)
	require.Equal(t, replication.EventFieldChanged, alone.events[len(alone.events)-1].Kind)
	pool := parallel.New(3)
	defer pool.Close()
	require.Equal(t, alone, play(pool))
}
