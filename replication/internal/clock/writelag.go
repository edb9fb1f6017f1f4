package clock

import (
	"math"
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/store"
)

const (
	// The delays that an owner's writes needed are remembered for writePeriods periods of writePeriod each. The limit of
	// maxJitter counts from the smallest of the last recentWritePeriods, so that a lasting rise in latency is soon followed.
	writePeriods       = 16
	recentWritePeriods = 4
	writePeriod        = 250 * time.Millisecond

	// An error in the delay is corrected at the speed that would remove it in this time, from gentleSlew to briskSlew. Too short a
	// delay makes a record stall, whereas too long a one does no visible harm.
	growTime   = 125 * time.Millisecond
	shrinkTime = 2 * time.Second
	// briskSlew keeps up with an owner's clock while [Lead] steers it.
	briskSlew = maxSlew + gentleSlew
	// spareDelay is how much more than it needs a buffer keeps from one movement to the next.
	spareDelay = 60 * time.Millisecond
)

// WriteLag chooses the moment of an owner's past at which the server plays that owner's writes.
//
// It does for the server what [Lag] does for a client, but more cautiously. A client hides a late state by extrapolating. The server
// may not, so a late write is a stall that every player sees. All times and delays are in ticks.
type WriteLag struct {
	// Time is the played time, on the owner's clock. It never goes back while a record is moving.
	Time float64

	delay, target float64 // the server's tick less the played time
	history       [writePeriods]writeDelays
	period        int64 // the number of the newest period in history
}

// writeDelays is the range of the delays that were needed in one period, if any write came in it.
type writeDelays struct {
	delayRange
	isSet bool
}

// Note takes the delay that the writes of one frame needed in order to be in time. rate is the tick rate.
func (l *WriteLag) Note(needed float64, rate int, now time.Duration) {
	l.record(needed, int64(now/writePeriod))

	smallest, recentSmallest := needed, needed
	worst, secondWorst := math.Inf(-1), math.Inf(-1)
	for age, period := range l.history {
		if !period.isSet {
			continue
		}
		smallest = min(smallest, period.low)
		if age < recentWritePeriods {
			recentSmallest = smallest
		}
		secondWorst = max(secondWorst, min(worst, period.high))
		worst = max(worst, period.high)
	}
	if !math.IsInf(secondWorst, -1) { // one late packet adds no more than a tick
		worst = min(worst, secondWorst+1)
	}
	// The worst so far is seldom the worst possible. On all but a perfectly steady link, some write will miss one more tick.
	jitter := worst - smallest
	margin := max(min(jitter, 1), jitter/4)
	l.target = min(worst+margin, recentSmallest+maxJitter.Seconds()*float64(rate)+1)
}

// record adds a delay to the history, whose first entry is the newest period.
func (l *WriteLag) record(delay float64, period int64) {
	if period != l.period {
		passed := min(uint64(period-l.period), writePeriods)
		copy(l.history[passed:], l.history[:])
		clear(l.history[:passed])
		l.period = period
	}
	current := &l.history[0]
	if !current.isSet {
		*current = writeDelays{delayRange{low: delay, high: delay}, true}
	}
	current.low = min(current.low, delay)
	current.high = max(current.high, delay)
}

// Restart sets the played time for a tick at which none of the owner's records is moving yet, so that a jump cannot be seen.
func (l *WriteLag) Restart(tick store.Tick, rate int) {
	if l.Time == 0 {
		l.delay = l.target
	}
	l.delay = min(max(l.delay, l.target), l.target+spareDelay.Seconds()*float64(rate))
	l.Time = float64(tick) - l.delay
}

// Steer advances the played time to a tick of the server's. elapsed is the time since the last.
func (l *WriteLag) Steer(tick store.Tick, rate int, elapsed time.Duration) {
	ticks := func(span time.Duration) float64 { return span.Seconds() * float64(rate) }
	correction := l.target - l.delay
	distance := math.Abs(correction)
	if distance <= ticks(jumpBeyond)+1 {
		within := shrinkTime
		if correction > 0 {
			within = growTime
		}
		slew := min(max(distance/ticks(within), gentleSlew), briskSlew)
		distance = min(distance, slew*ticks(elapsed))
	}
	l.delay += math.Copysign(distance, correction)
	l.Time = max(l.Time, float64(tick)-l.delay)
}
