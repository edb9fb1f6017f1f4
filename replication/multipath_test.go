package replication_test

import (
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

const ms = time.Millisecond

var near, far = simnet.Conditions{Latency: 20 * ms}, simnet.Conditions{Latency: 80 * ms}

// twoPaths is a game whose client has a near path and a far one.
type twoPaths struct {
	*game
	client *node
	paths  [2]*simnet.Impaired
}

// timely advances a transport's faults with the game's clock.
type timely struct {
	*simnet.Impaired
	g *game
}

func (t timely) Receive() ([]netcode.Datagram, bool) {
	t.Advance(t.g.Now)
	return t.Impaired.Receive()
}

// newTwoPaths also returns the second path's tap. The options are for both ends.
func newTwoPaths(t *testing.T, mode replication.Multipath, first, second simnet.Conditions, options ...option) (*twoPaths, *simtest.Tap) {
	g := &twoPaths{game: newGame(t, 1, roamSchema, options...)}
	tap := g.Open("10.8.0.1:5")
	g.clientOptions = append(slices.Clone(options), func(c *replication.Config) {
		g.paths = [2]*simnet.Impaired{simnet.Impair(c.Transports[0], 1), simnet.Impair(tap, 2)}
		c.Multipath = mode
		c.Transports = []netcode.Transport{timely{g.paths[0], g.game}, timely{g.paths[1], g.game}}
		require.NoError(t, g.paths[0].SetConditions(first))
		require.NoError(t, g.paths[1].SetConditions(second))
	})
	g.client = g.join()
	return g, tap
}

func (g *twoPaths) setLoss(path int, loss float64) {
	require.NoError(g.T, g.paths[path].SetConditions(simnet.Conditions{Latency: []time.Duration{near.Latency, far.Latency}[path], Loss: loss}))
}

func TestWithDuplicationCuttingEitherPathLosesNoInput(t *testing.T) {
	for mode, loses := range map[replication.Multipath]bool{replication.MultipathDuplicate: false, replication.MultipathFailover: true} {
		g, _ := newTwoPaths(t, mode, near, far)
		g.play(g.client)
		// A file on its way up keeps the path in use full.
		_, err := g.client.OpenStream(replication.ToServer, "", replication.StreamSizeUnknown, io.Reader(rand.NewChaCha8([32]byte{})))
		require.NoError(t, err)
		require.NoError(t, g.server.AcceptStream(g.await(g.server, replication.EventStreamOffered).Stream, nil, io.Discard))
		g.run(3 * time.Second)

		missed := g.server.link().MissedInputs
		for _, cut := range []int{1, 0, 1, 0} {
			g.setLoss(cut, 1)
			g.run(5 * time.Second)
			require.Equal(t, []any{1 - cut, 1 - cut, time.Duration(0)}, []any{g.client.link().Path, g.server.link().Path, g.client.link().StandbyRTT})
			g.setLoss(cut, 0)
			g.run(5 * time.Second)
			require.Zero(t, g.client.link().Path+g.server.link().Path, "the first is preferred")
		}
		require.Equal(t, loses, g.server.link().MissedInputs > missed, mode)
	}
}

func TestEachPathHasItsOwnFiguresAndNothingArrivesTwice(t *testing.T) {
	g, _ := newTwoPaths(t, replication.MultipathDuplicate, near, far)
	g.setLoss(1, 0.1)
	c := g.chatter()
	c.talk(20 * time.Second)
	for _, stats := range []replication.ConnectionStats{g.client.link(), g.server.link()} {
		require.InDelta(t, 50*time.Millisecond, stats.RTT, float64(20*time.Millisecond))
		require.Greater(t, stats.StandbyRTT, stats.RTT+50*time.Millisecond)
		require.InDelta(t, 0.1, stats.StandbyLoss, 0.06)
		require.Equal(t, []any{0.0, uint64(0), byDefault | replication.ExtensionMultipath}, []any{stats.Loss, stats.Migrations, stats.Extensions})
	}
	for round := range 20 {
		g.setLoss(round%2, []float64{1, 0.3, 0}[round%3])
		c.talk(700 * time.Millisecond)
	}
	g.setLoss(0, 0)
	g.setLoss(1, 0)
	c.requireAllHeard()

	g.server.handle = nil
	require.NoError(t, g.client.SendBytes(replication.ToServer, 1, []byte{1}, plain))
	g.run(time.Second)
	require.Len(t, g.server.saw(replication.EventBytes), 1)
}

func TestMultipathNeedsTwoAddressesOfOneFamily(t *testing.T) {
	g := newGame(t, 1, bodySchema)
	_, err := replication.NewSession(g.schema, &replication.Config{
		Mode: replication.ModeClient, Multipath: replication.MultipathFailover, Transports: []netcode.Transport{g.Open("10.8.0.1:5"), g.Open("[fd00::1]:5")},
	}, 0)
	require.ErrorContains(t, err, "two local addresses")
}

// flood keeps a node's urgent reliable channel full.
func (g *game) flood(n *node, to replication.Recipients, span time.Duration) {
	for end := g.Now + span; g.Now < end; g.frame() {
		for n.SendBytes(to, 0, make([]byte, 1000), plain) == nil {
			continue
		}
	}
}

func TestCuttingTheStandbyLosesNoInputBehindUrgentMessages(t *testing.T) {
	g, _ := newTwoPaths(t, replication.MultipathDuplicate, simnet.Conditions{Latency: 20 * ms}, simnet.Conditions{Latency: 40 * ms})
	g.play(g.client)
	g.server.handle = func(*replication.Event) {}
	g.flood(g.client, replication.ToServer, 30*time.Second)
	missed := g.server.link().MissedInputs
	g.setLoss(1, 1)
	g.flood(g.client, replication.ToServer, 5*time.Second)
	require.Zero(t, int(g.server.link().MissedInputs-missed))
}

func TestAFullPacketIsCopied(t *testing.T) {
	g, second := newTwoPaths(t, replication.MultipathDuplicate, simnet.Conditions{Latency: 20 * ms}, simnet.Conditions{Latency: 20 * ms}, budget(1_000_000))
	g.play(g.client)
	g.server.handle = func(*replication.Event) {}
	talk := func(count int, span time.Duration) (bytes int) {
		for end := g.Now + span; g.Now < end; g.frame() {
			for range count {
				require.NoError(t, g.client.SendBytes(replication.ToServer, 0, make([]byte, 100), plain))
				bytes += 100
			}
		}
		return bytes
	}
	talk(20, 2*time.Second)
	require.Equal(t, 1440, g.client.link().MaxPayload)
	before := second.Bytes
	said := talk(12, 2*time.Second)
	t.Log("said", said, "and the second path carried", second.Bytes-before)
	require.Greater(t, second.Bytes-before, said)
	missed := g.server.link().MissedInputs
	g.setLoss(0, 1)
	talk(12, 2*time.Second)
	require.Zero(t, int(g.server.link().MissedInputs-missed))
}

func TestAFasterStandbyDoesNotMakeReplaysOfTheFirstPath(t *testing.T) {
	g, _ := newTwoPaths(t, replication.MultipathFailover, simnet.Conditions{Latency: 120 * ms}, simnet.Conditions{Latency: 10 * ms}, budget(4_000_000),
		func(c *replication.Config) { c.Congestion = replication.CongestionFixed })
	_, err := g.server.OpenStream(0, "", replication.StreamSizeUnknown, io.Reader(rand.NewChaCha8([32]byte{})))
	require.NoError(t, err)
	require.NoError(t, g.client.AcceptStream(g.await(g.client, replication.EventStreamOffered).Stream, nil, io.Discard))
	g.run(20 * time.Second)
	t.Logf("%+v", g.server.link())
	require.Zero(t, int(g.server.link().PacketsLost), "neither path loses anything")
}

func TestANewcomerCanHaveTheAddressOfADeadPath(t *testing.T) {
	for _, grace := range []time.Duration{0, time.Minute} {
		g, _ := newTwoPaths(t, replication.MultipathFailover, simnet.Conditions{Latency: 20 * ms}, simnet.Conditions{Latency: 40 * ms},
			func(c *replication.Config) { c.RejoinGrace = grace })
		home := g.playerAddress()
		require.NoError(t, g.client.tap.Close()) // it has left the Wi-Fi, and the router gives its port to another
		g.setLoss(0, 1)
		g.run(time.Minute)
		require.Equal(t, 1, g.server.link().Path)
		other := g.newNode(g.schema, replication.ModeClient, home, nil)
		g.clients = append(g.clients, other)
		require.NoError(t, other.Connect(g.token(2)))
		g.run(20 * time.Second)
		require.Equal(t, []int{0, 1}, []int{g.client.ClientIndex(), other.ClientIndex()}, "%v", other.events)
	}
}

func TestANarrowFirstPathIsNotGivenUpForItsOwnQueue(t *testing.T) {
	narrow := simnet.Conditions{Latency: 20 * ms, BytesPerSecond: 10_000, Queue: 2 * time.Second}
	g, _ := newTwoPaths(t, replication.MultipathFailover, narrow, far)
	g.endlessStream(g.client, g.server)
	g.run(10 * time.Second)
	for range 20 * time.Second / g.step {
		g.frame()
		require.Zero(t, g.client.link().Path)
	}
	require.Less(t, g.client.link().RTT, 300*ms)
}
