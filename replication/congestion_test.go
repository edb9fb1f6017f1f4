package replication_test

import (
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// These run in virtual time, so their figures are the same on every machine. Run them with -v to see those.

const megabit = 125_000

var bottleneck = simnet.Conditions{Latency: 50 * time.Millisecond, BytesPerSecond: 10 * megabit, Queue: 500 * time.Millisecond}

// download is an endless stream to a client, beside 100 records that move at every tick.
type download struct {
	*game
	received int
	sentAt   map[replication.Tick]time.Duration
}

func (d *download) Write(data []byte) (int, error) {
	d.received += len(data)
	return len(data), nil
}

func newDownload(t *testing.T, conditions simnet.Conditions, step time.Duration, options ...option) *download {
	d := &download{game: newGame(t, 1, bodySchema, append([]option{budget(100 * megabit)}, options...)...), sentAt: map[replication.Tick]time.Duration{}}
	d.step = step
	d.SetConditions(conditions)
	d.join()
	ids := d.createBodies(100)
	d.server.simulate = func(step replication.Step) {
		d.sentAt[step.Tick] = d.Now
		for _, id := range ids {
			d.server.body(id).Position[0] = float32(step.Tick % 500)
		}
	}
	d.run(time.Second)
	return d
}

func (d *download) begin() {
	_, err := d.server.OpenStream(0, "", replication.StreamSizeUnknown, io.Reader(rand.NewChaCha8([32]byte{})))
	require.NoError(d.T, err)
	require.NoError(d.T, d.clients[0].AcceptStream(d.await(d.clients[0], replication.EventStreamOffered).Stream, nil, d))
}

// measure returns the stream's bytes per second, and the 99th percentile of the time from a tick until
// the client shows that tick or a later one.
func (d *download) measure(span time.Duration) (rate float64, delay time.Duration) {
	var delays []time.Duration
	before, ticks := d.received, d.clients[0].Table(0).Ticks[:100]
	shown := slices.Min(ticks)
	for end := d.Now + span; d.Now < end; {
		now := d.Now
		for d.frame(); shown < slices.Min(ticks); shown++ {
			delays = append(delays, now-d.sentAt[shown+1])
		}
	}
	slices.Sort(delays)
	return float64(d.received-before) / span.Seconds(), delays[len(delays)*99/100]
}

var frameRates = map[string]time.Duration{"50 frames": frameTime, "60 frames": time.Second / 60, "500 frames": 2 * time.Millisecond}

func TestAStreamFillsALinkWithoutDelayingState(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates minutes of a download")
	}
	for name, step := range frameRates {
		for loss, least := range map[float64]float64{0: 0.85, 0.05: 0.70} {
			conditions := bottleneck
			conditions.Loss = loss
			d := newDownload(t, conditions, step)
			_, alone := d.measure(30 * time.Second)
			d.begin()
			rate, beside := d.measure(30 * time.Second)
			t.Logf("%s, %.0f%% loss: %.1f%% of the link, and state is %v later", name, 100*loss, rate/megabit*10, (beside - alone).Round(time.Millisecond))
			require.Greater(t, rate/(10*megabit), least)
			require.Less(t, beside-alone, 40*time.Millisecond)
		}
	}
}

func TestAStreamFollowsALinkDownAndUpAgain(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates a long download at each frame rate")
	}
	for name, step := range frameRates {
		d := newDownload(t, bottleneck, step)
		_, alone := d.measure(5 * time.Second)
		d.begin()
		d.run(10 * time.Second)
		for _, megabits := range []int{1, 10} {
			conditions := bottleneck
			conditions.BytesPerSecond = megabits * megabit
			d.SetConditions(conditions)
			d.run(3 * time.Second)
			sent := d.server.tap.Bytes
			_, beside := d.measure(2 * time.Second)
			used := float64(d.server.tap.Bytes-sent) / 2 / float64(conditions.BytesPerSecond)
			t.Logf("%s, 3 s after going to %d Mbit/s: %.0f%% of it is used, and state is %v later", name, megabits, 100*used, (beside - alone).Round(time.Millisecond))
			require.InDelta(t, 0.95, used, 0.1)
			require.Less(t, beside-alone, 40*time.Millisecond)
			d.run(5 * time.Second)
		}
	}
}

func TestAStreamCopesWithOtherPaths(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates minutes of a download")
	}
	for name, c := range map[string]struct {
		change func(*simnet.Conditions)
		least  float64
	}{
		"a longer route":  {func(c *simnet.Conditions) { c.Latency = 150 * time.Millisecond }, 0.8},
		"a shorter route": {func(c *simnet.Conditions) { c.Latency = time.Millisecond }, 0.8},
		"jitter":          {func(c *simnet.Conditions) { c.Jitter = 30 * time.Millisecond }, 0.7},
		"15% loss":        {func(c *simnet.Conditions) { c.Loss, c.LossBurst = 0.15, 3 }, 0.6},
		"a shallow queue": {func(c *simnet.Conditions) { c.Queue = 15 * time.Millisecond }, 0.6},
	} {
		d := newDownload(t, bottleneck, time.Second/60)
		d.begin()
		d.run(3 * time.Second)
		conditions := bottleneck
		c.change(&conditions)
		d.SetConditions(conditions)
		d.run(10 * time.Second)
		before, _ := d.server.ConnectionStats(0)
		rate, delay := d.measure(10 * time.Second)
		after, _ := d.server.ConnectionStats(0)
		loss := float64(after.PacketsLost-before.PacketsLost) / float64(after.PacketsSent-before.PacketsSent)
		t.Logf("%s: %.1f%% of the link, state takes %v, and %.0f%% is lost", name, rate/megabit*10, delay.Round(time.Millisecond), 100*loss)
		require.Greater(t, rate/(10*megabit), c.least, name)
		require.Less(t, loss, 0.35, name)
	}
}

func TestTheFixedControllerSendsAtTheBudgetRegardless(t *testing.T) {
	d := newDownload(t, bottleneck, frameTime, budget(12*megabit), func(c *replication.Config) { c.Congestion = replication.CongestionFixed })
	d.begin()
	d.run(time.Second)
	sent := d.server.tap.Bytes
	d.run(5 * time.Second)
	require.InEpsilon(t, 5*12*megabit, d.server.tap.Bytes-sent, 0.02)
}

// A frame may send a tenth of a second's budget, so frames of 250 ms on average can use about two fifths of it.
func TestLongUnevenFramesAreNotTakenForAQueue(t *testing.T) {
	const rate, span = 256_000, 15 * time.Second
	for name, c := range map[string]struct{ server, client, inStep bool }{
		"the server's":  {server: true},
		"the client's":  {client: true},
		"both":          {server: true, client: true},
		"both, in step": {server: true, client: true, inStep: true},
	} {
		d := newDownload(t, wan, 10*time.Millisecond, budget(rate))
		d.server.simulate = nil
		d.begin()
		random := rand.New(rand.NewPCG(1, 1))
		waits := func(until *time.Duration) bool {
			if d.Now < *until {
				return true
			}
			*until = d.Now + time.Duration(50+random.IntN(400))*time.Millisecond
			return false
		}
		var serverDue, clientDue time.Duration
		for end := d.Now + span; d.Now < end; d.frame() {
			d.server.frozen = c.server && waits(&serverDue)
			d.clients[0].frozen = c.client && waits(&clientDue)
			if c.inStep {
				d.clients[0].frozen = d.server.frozen
			}
		}
		used := float64(d.received) / span.Seconds() / rate
		t.Logf("%s: %.0f%% of the budget", name, 100*used)
		require.Greater(t, used, 0.25, name)
	}
}

// A small window gives two or three round trips to average, and each depends on where in the two ends' frames it fell.
func TestAWindowGrowsAgainAfterASlowSpellAtLowFrameRates(t *testing.T) {
	const rate = 256_000
	for _, clientFrame := range []time.Duration{50 * ms, 100 * ms} {
		d := newDownload(t, simnet.Conditions{Latency: 45 * ms, BytesPerSecond: 8000}, 2*ms, budget(rate))
		d.server.simulate = nil
		d.begin()
		random := rand.New(rand.NewPCG(1, 1))
		var serverDue, clientDue time.Duration
		waits := func(due *time.Duration, frame time.Duration) bool {
			if d.Now < *due {
				return true
			}
			*due = d.Now + frame + time.Duration(random.Int64N(int64(frame/8)))
			return false
		}
		play := func(span time.Duration) (used float64) {
			before := d.received
			for end := d.Now + span; d.Now < end; d.frame() {
				d.server.frozen = waits(&serverDue, 32*ms)
				d.clients[0].frozen = waits(&clientDue, clientFrame)
			}
			return float64(d.received-before) / span.Seconds() / rate
		}
		play(10 * time.Second)
		d.SetConditions(simnet.Conditions{Latency: 45 * ms})
		play(5 * time.Second)
		require.Greater(t, play(15*time.Second), 0.55, "with frames of %v", clientFrame)
	}
}
