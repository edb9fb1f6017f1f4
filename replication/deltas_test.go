package replication_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

const tumblerSchema = `
name: test
tick_rate: 50
records:
  Tumbler:
    capacity: 200
    fields:
      position: {type: vec3, min: -512, max: 512, precision: 0.0078125}
      rotation: {type: quat, bits: 10}
`

type tumbler struct {
	Position [3]float32
	Rotation [4]float32
}

// tumblerAt returns where something is after some steps along a straight line, on which it spins steadily.
func tumblerAt(index, steps int) tumbler {
	sin, cos := math.Sincos(float64(steps) * (0.01 + float64(index)/2000))
	along := float32(steps) / 128
	return tumbler{
		Position: [3]float32{along * float32(index%7), along * 3, -along * float32(index%5)},
		Rotation: [4]float32{float32(sin * 0.6), 0, float32(sin * 0.8), float32(cos)},
	}
}

func (n *node) tumbler(id replication.RecordID) *tumbler {
	return replication.Row[tumbler](n.Session, id)
}

func TestRecordsThatStopAndStartAreAlwaysAsTheServerHadThem(t *testing.T) {
	for seed := range uint64(4) {
		g := newGame(t, seed, tumblerSchema)
		g.join()
		g.join()
		g.SetConditions([]simnet.Conditions{wan, rough}[min(seed, 1)])
		ids, random := g.createBodies(40), rand.New(rand.NewPCG(seed, 1))
		steps, restUntil := make([]int, len(ids)), make([]uint64, len(ids))
		history := map[uint64][]int{}
		g.server.simulate = func(step replication.Step) {
			tick := uint64(step.Tick)
			for i, id := range ids {
				if random.IntN(20) == 0 { // for a tick, or for longer than the baselines last
					restUntil[i] = tick + 1<<random.IntN(7)
				}
				if tick >= restUntil[i] {
					steps[i]++
				}
				*g.server.tumbler(id) = tumblerAt(i, steps[i])
			}
			history[tick] = append(history[tick], steps...)
		}
		compared := 0
		for range 400 {
			g.frame()
			for _, client := range g.clients {
				table := client.Table(0)
				for slot, id := range table.IDs {
					if id == 0 {
						continue
					}
					i := slices.Index(ids, id)
					want, got := tumblerAt(i, history[uint64(table.Ticks[slot])][i]), client.tumbler(id)
					dot := 0.0
					for k, component := range want.Rotation {
						dot += float64(component * got.Rotation[k])
					}
					if want.Position != got.Position || math.Abs(dot) < 1-4e-6 {
						require.Equal(t, want, *got, "seed %d", seed)
					}
					compared++
				}
			}
		}
		require.Greater(t, compared, 25_000)
	}
}

func TestSteadyMotionAndSpinCostUnderThreeBytesAnUpdate(t *testing.T) {
	const records, ticks = 200, 100
	g := newGame(t, 1, tumblerSchema)
	g.SetConditions(wan)
	client, ids := g.join(), g.createBodies(records)
	g.server.simulate = func(step replication.Step) {
		for i, id := range ids {
			*g.server.tumbler(id) = tumblerAt(i, int(step.Tick))
		}
	}
	g.run(2 * time.Second)
	before := received(client)
	g.run(ticks * frameTime)
	require.Less(t, received(client).BytesReceived-before.BytesReceived, uint64(3*records*ticks))
}

func received(client *node) replication.ConnectionStats {
	stats, _ := client.ConnectionStats(0)
	return stats
}

// A packet that is overtaken may have deltas for records that have since been destroyed, and whose slots have been reused.
func TestAnOvertakenPacketIsReadPastItsDestroyedRecords(t *testing.T) {
	lost := func(churn bool) uint64 {
		g := newGame(t, 1, tumblerSchema)
		g.SetConditions(simnet.Conditions{Latency: 40 * time.Millisecond, Jitter: 40 * time.Millisecond, Reorder: 0.3})
		g.join()
		ids := g.createBodies(60)
		g.server.simulate = func(step replication.Step) {
			if churn {
				i := int(step.Tick) % len(ids)
				require.NoError(t, g.server.Destroy(ids[i]))
				ids[i] = g.create(0, replication.OwnerServer)
			}
			for i, id := range ids {
				*g.server.tumbler(id) = tumblerAt(i, int(step.Tick))
			}
		}
		g.run(10 * time.Second)
		stats, err := g.server.ConnectionStats(0)
		require.NoError(t, err)
		return stats.PacketsLost
	}
	require.LessOrEqual(t, lost(true), lost(false)+10)
}
