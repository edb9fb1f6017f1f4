package replication_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

const crowdSchema = `
name: crowd
tick_rate: 50
input: {push: {type: int}}
records: {Dot: {capacity: 2000, fields: {x: {type: float, interpolated: true}}}}
channels:
  first: {mode: reliable_ordered, priority: 5}
  beside: {mode: reliable_ordered}
  last: {mode: reliable_ordered, priority: -5}
`

// moveDots creates records that all change at every tick.
func (g *game) moveDots(count int) {
	g.createBodies(count)
	g.server.simulate = func(replication.Step) {
		dots := replication.Rows[float32](g.server.Table(0))
		for i := range count {
			dots[i] += 0.37 * float32(i+1)
		}
	}
}

// shakeDots creates records that get 23 random bits at every tick. No coding can send one in under 172 bytes a second.
func (g *game) shakeDots(count int) {
	g.createBodies(count)
	random := rand.New(rand.NewPCG(1, 1))
	g.server.simulate = func(replication.Step) {
		dots := replication.Rows[float32](g.server.Table(0))
		for i := range count {
			dots[i] = 1 + random.Float32()
		}
	}
}

// byteCount is a sink that counts what is written to it.
type byteCount int

func (c *byteCount) Write(data []byte) (int, error) {
	*c += byteCount(len(data))
	return len(data), nil
}

// endlessStream starts a stream from one node to another, and returns the count of what has arrived.
func (g *game) endlessStream(from, to *node) *byteCount {
	recipient := replication.ToServer
	if from == g.server {
		recipient = 0
	}
	_, err := from.OpenStream(recipient, "", replication.StreamSizeUnknown, io.Reader(rand.NewChaCha8([32]byte{})))
	require.NoError(g.T, err)
	arrived := new(byteCount)
	require.NoError(g.T, to.AcceptStream(g.await(to, replication.EventStreamOffered).Stream, nil, arrived))
	return arrived
}

// watchLink runs the game, and returns a node's mean round trip and how many bytes it sent in a second.
func (g *game) watchLink(n *node, span time.Duration) (rtt time.Duration, rate float64) {
	before, frames := n.tap.Bytes, span/g.step
	for range frames {
		g.frame()
		rtt += n.link().RTT
	}
	require.Positive(g.T, n.link().RTT, "it is still connected")
	return rtt / frames, float64(n.tap.Bytes-before) / span.Seconds()
}

func TestASlowLinkWithADeepBufferIsUsedWithoutAStandingQueue(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates long games on slow links")
	}
	for rate, mostRTT := range map[int]time.Duration{2500: 500 * ms, 4000: 350 * ms, 8000: 220 * ms, 32_000: 160 * ms} {
		for _, load := range []string{"a few records", "many records", "a download", "an upload", "a link that slows"} {
			t.Run(fmt.Sprintf("%d/%s", rate, load), func(t *testing.T) {
				g := newGame(t, 1, crowdSchema)
				slow := simnet.Conditions{Latency: 30 * ms, BytesPerSecond: rate, Queue: 8 * time.Second}
				g.SetConditions(slow)
				if load == "a link that slows" {
					g.SetConditions(simnet.Conditions{Latency: 30 * ms})
				}
				client, sender := g.join(), g.server
				switch load {
				case "a few records": // which are only a little too much for the link
					g.shakeDots(rate / 170)
				case "a download":
					g.endlessStream(g.server, client)
				case "an upload":
					g.endlessStream(client, g.server)
					sender = client
				default:
					g.shakeDots(400)
					g.run(5 * time.Second)
					g.SetConditions(slow)
				}
				g.run(30 * time.Second)
				rtt, sent := g.watchLink(sender, 30*time.Second)
				t.Logf("the round trip is %v, and %.0f%% of the link is used", rtt.Round(ms), 100*sent/float64(rate))
				require.Less(t, rtt, mostRTT)
				require.Greater(t, sent, 0.65*float64(rate))
			})
		}
	}
}

func TestAnUploadOnASlowLinkLeavesInputsOnTime(t *testing.T) {
	g := newGame(t, 1, crowdSchema)
	g.SetConditions(simnet.Conditions{Latency: 30 * ms, BytesPerSecond: 16_000, Queue: 2 * time.Second})
	arrived := g.endlessStream(g.join(), g.server)
	g.run(15 * time.Second)
	missed, before := g.server.link().MissedInputs, *arrived
	g.run(30 * time.Second)
	require.Less(t, g.server.link().MissedInputs-missed, uint64(30), "of 1,500")
	require.Greater(t, int(*arrived-before), 30*8000)
}

func TestAGameGetsItsRateBackAfterASlowSpellOrALongerRoute(t *testing.T) {
	for name, c := range map[string]struct{ during, after simnet.Conditions }{
		"a slow spell":    {simnet.Conditions{Latency: 30 * ms, BytesPerSecond: 4000, Queue: 2 * time.Second}, simnet.Conditions{Latency: 30 * ms}},
		"a longer route":  {simnet.Conditions{Latency: 30 * ms}, simnet.Conditions{Latency: 150 * ms}},
		"a satellite hop": {simnet.Conditions{Latency: 350 * ms}, simnet.Conditions{Latency: 350 * ms}},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, 1, crowdSchema)
			g.SetConditions(c.during)
			client := g.join()
			g.moveDots(100)
			g.run(15 * time.Second)
			g.SetConditions(c.after)
			g.run(6 * time.Second)
			missed := g.server.link().MissedInputs
			for range 500 {
				g.frame()
				ticks := client.Table(0).Ticks
				require.Equal(t, ticks[0], ticks[99], "every record is sent at every tick")
			}
			require.Equal(t, missed, g.server.link().MissedInputs)
		})
	}
}

func TestNoChannelStarvesBehindRecordsOrAnotherChannel(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates long games on full links")
	}
	for _, rate := range []int{replication.MinSendBytesPerSecond, 12_000, 100_000} {
		for channel := range 3 {
			t.Run(fmt.Sprintf("%d/channel %d", rate, channel), func(t *testing.T) {
				g := newGame(t, 1, crowdSchema, budget(rate))
				g.SetConditions(wan)
				client := g.join()
				g.moveDots(2000)
				g.run(time.Second)
				for number := range 3 {
					require.NoError(t, g.server.SendBytes(0, channel, payload(number, 2000), plain))
				}
				before := g.server.tap.Bytes
				took := g.until("the messages arrive", func() bool { return len(client.numbers(channel)) == 3 })
				require.Less(t, took.Seconds(), 0.3+12*7000/float64(rate))
				require.Less(t, float64(g.server.tap.Bytes-before), float64(rate)*took.Seconds()+3000, "the budget holds")
			})
		}
	}
}

func TestRecordsDoNotStarveBehindAChannel(t *testing.T) {
	g := newGame(t, 1, crowdSchema, budget(20_000))
	client := g.join()
	client.handle = func(*replication.Event) {}
	g.flood(g.server, 0, time.Second)
	g.createBodies(100)
	g.flood(g.server, 0, 3*time.Second)
	g.requireConverged()
}

func TestAStreamDoesNotStarveBehindDuplicatedInputs(t *testing.T) {
	for _, rate := range []int{replication.MinSendBytesPerSecond, 8000, 12_000} {
		for _, upload := range []bool{true, false} {
			g, _ := newTwoPaths(t, replication.MultipathDuplicate, near, far, budget(rate))
			g.play(g.client)
			from, to := g.server, g.client
			if upload {
				from, to = to, from
			}
			arrived := g.endlessStream(from, to)
			g.run(3 * time.Minute)
			require.Greater(t, int(*arrived)/180, rate/16, "at %d bytes a second, and upload is %v", rate, upload)
		}
	}
}
