package clock_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication/internal/clock"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

const (
	rate = 20
	step = time.Second / rate
)

// dueTicks takes every tick that is due, as a game does in one frame.
func dueTicks(c *clock.Clock, now time.Duration) (ticks []store.Tick, skipped uint64) {
	for {
		tick, skippedNow, due := c.Next(now)
		if !due {
			return ticks, skipped
		}
		ticks = append(ticks, tick)
		skipped += skippedNow
	}
}

func TestEachTickIsGivenOutOnceWhenItIsDue(t *testing.T) {
	c := clock.Start(rate, 100, 0)
	ticks, _ := dueTicks(&c, 0)
	require.Equal(t, []store.Tick{100}, ticks)
	ticks, _ = dueTicks(&c, step/2)
	require.Empty(t, ticks)
	ticks, skipped := dueTicks(&c, 3*step)
	require.Equal(t, []store.Tick{101, 102, 103}, ticks)
	require.Zero(t, skipped)
}

func TestOnlyAQuarterOfASecondIsMadeUpAfterAStall(t *testing.T) {
	c := clock.Start(rate, 1, 0)
	require.True(t, c.Stalled(10*time.Second))
	ticks, skipped := dueTicks(&c, 10*time.Second)
	require.Equal(t, []store.Tick{196, 197, 198, 199, 200, 201}, ticks)
	require.EqualValues(t, 195, skipped)
}

func TestOneLeapIsExcusedButARepeatedOneIsNot(t *testing.T) {
	frames := clock.StartFrames(0)
	require.Equal(t, clock.Gap{Elapsed: time.Second}, frames.Next(time.Second))
	excused := clock.Gap{Elapsed: 250 * time.Millisecond, Excused: 9750 * time.Millisecond, Leap: true}
	require.Equal(t, excused, frames.Next(11*time.Second))
	require.Equal(t, clock.Gap{Elapsed: 2 * time.Second, Leap: true}, frames.Next(13*time.Second))
}

func TestTheLeadFollowsReportsAndIgnoresOneOutlier(t *testing.T) {
	const offset = 1000
	c := clock.Start(rate, 1, 0)
	var lead clock.Lead
	for frame := 1; frame <= 100; frame++ {
		now := time.Duration(frame) * step
		stamp := float64(frame)
		if frame == 80 {
			lead.Report(offset+50, now)
		} else {
			lead.Report(offset, now)
		}
		lead.Steer(&c, stamp, 0, now, step)
		if frame > 60 {
			// The margin is one frame for an input to be sent, and one more in case its packet is lost.
			require.InDelta(t, stamp+offset+2, c.Position(now), 0.1, "frame %d", frame)
		}
	}
}

func TestAClockWithNoReportsStopsAfterFiveSeconds(t *testing.T) {
	c := clock.Start(rate, 1, 0)
	var lead clock.Lead
	lead.Report(1000, 0)
	lead.Steer(&c, 0, 0, 0, step)
	require.Equal(t, c.Latest(0)+5*rate, c.Latest(time.Minute))
}

func TestTheDrawnTimeStaysJustBehindTheTicksThatHaveArrived(t *testing.T) {
	for _, burst := range []int{1, 4} { // the ticks arrive this many at a time
		var lag clock.Lag
		previous := 0.0
		for frame := 0; frame < 200; frame++ {
			if frame%burst == 0 {
				lag.NoteTick(store.Tick(1000 + frame))
			}
			lag.Steer(float64(frame), rate, time.Duration(frame)*step, step)
			require.GreaterOrEqual(t, lag.Time, previous)
			previous = lag.Time
			if frame > 100 {
				require.InDelta(t, 1000+frame-(burst-1), lag.Time, 0.01, "bursts of %d", burst)
			}
		}
	}
}

// An owner's clock runs up to 15% slow while it gives up a lead that it no longer needs.
func TestThePlayedTimeStaysBehindAnOwnerWhoseClockSlows(t *testing.T) {
	for _, speed := range []float64{0.96, 0.85} {
		var lag clock.WriteLag
		owner := 1000.0
		for tick := store.Tick(1); tick < 5*rate; tick++ {
			owner += speed
			newest := math.Floor(owner)
			lag.Note(float64(tick)-newest, rate, time.Duration(tick)*step)
			if tick == 1 {
				lag.Restart(tick, rate)
			} else {
				lag.Steer(tick, rate, step)
			}
			if tick > 2*rate { // nothing warns of the first tick that it misses
				require.LessOrEqual(t, lag.Time, newest, "tick %d, at a speed of %v", tick, speed)
				require.Greater(t, lag.Time, newest-4)
			}
		}
	}
}

func TestThePlayedTimeCatchesUpOnceJitterEnds(t *testing.T) {
	var lag clock.WriteLag
	for tick := store.Tick(1); tick <= 20*rate; tick++ {
		needed := 3.0
		if tick < 5*rate {
			needed += float64(tick % 5)
		}
		lag.Note(needed, rate, time.Duration(tick)*step)
		lag.Steer(tick, rate, step)
	}
	require.InDelta(t, 20*rate-3, lag.Time, 0.01)
}
