// Package clock decides which tick it is. It never reads the system's clock: the time is always passed in.
//
//   - [Clock] turns time into ticks at a fixed rate.
//   - [Frames] measures the time between the game's frames, and notices stalls.
//   - [Lead] keeps a client's ticks ahead of the server's, so that its inputs arrive in time.
//   - [Lag] keeps a client's drawn time behind the server's, so that there are two states to interpolate between.
//   - [WriteLag] keeps the server behind an owner's writes, for the same reason.
package clock

import (
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/store"
)

const (
	// maxCatchUp is the maximum lost time that is made up by running extra ticks. The rest is skipped, so that a game
	// which has stalled does not stall again on the ticks that it owes.
	maxCatchUp = 250 * time.Millisecond
	// roundingSlack makes each tick due slightly early. A caller that advances its time by a rounded step, such as
	// 16.666666 ms at 60 ticks a second, then gets exactly one tick for each step.
	roundingSlack = 20 * time.Microsecond
)

// Clock gives out each tick once, when it is due. The zero value is stopped.
type Clock struct {
	rate  uint64 // ticks per second
	start time.Duration
	first store.Tick // due at start
	next  store.Tick // the first that has not been given out
	// last is the latest tick that may be given out for now, or 0 for no limit. [Lead.Steer] sets it.
	last store.Tick
}

// Start returns a clock whose first tick is due now.
func Start(rate int, first store.Tick, now time.Duration) Clock {
	return Clock{rate: uint64(rate), start: now, first: first, next: first}
}

// Next returns the next tick if it is due, and how many were skipped to reach it.
func (c *Clock) Next(now time.Duration) (tick store.Tick, skipped uint64, due bool) {
	latest := c.Latest(now)
	if latest == 0 || c.next > latest {
		return 0, 0, false
	}
	owed := uint64(latest - c.next)
	maxOwed := c.catchUpTicks()
	if owed > maxOwed {
		skipped = owed - maxOwed
	}
	tick = c.next + store.Tick(skipped)
	c.next = tick + 1
	return tick, skipped, true
}

// Latest returns the last tick that is due, whether or not it has been given out, or 0 if none is.
func (c *Clock) Latest(now time.Duration) store.Tick {
	running := now - c.start + roundingSlack
	if c.rate == 0 || running < 0 {
		return 0
	}
	latest := c.first + store.Tick(c.ticksIn(running))
	if c.last != 0 {
		latest = min(latest, c.last)
	}
	return latest
}

// Skip moves the clock forward by a span that the caller's time leaves out, such as a [Gap]'s excused time. A
// negative span moves it back.
func (c *Clock) Skip(span time.Duration) { c.start -= span }

// AdvanceTo jumps to a tick that is known to have passed, if the clock is further behind it than jitter explains.
func (c *Clock) AdvanceTo(tick store.Tick, now time.Duration) {
	behind := float64(tick) - c.Position(now)
	if behind > float64(c.catchUpTicks()) {
		c.first = tick
		c.start = now
	}
}

// Upcoming returns the first tick that has not been given out.
func (c *Clock) Upcoming() store.Tick { return c.next }

// Stalled reports whether so many ticks are owed that some will be skipped.
func (c *Clock) Stalled(now time.Duration) bool {
	owed := c.Position(now) - float64(c.next)
	return owed > float64(c.catchUpTicks())+1
}

// Position returns the time in ticks, with a fraction. Tick 7 is due once the position reaches 7.0.
func (c *Clock) Position(now time.Duration) float64 {
	return float64(c.first) + (now-c.start).Seconds()*float64(c.rate)
}

// catchUpTicks returns maxCatchUp in ticks, and at least 1.
func (c *Clock) catchUpTicks() uint64 { return max(1, c.ticksIn(maxCatchUp)) }

// ticksIn returns the number of whole ticks in a span. Whole seconds are taken apart so that no product overflows.
func (c *Clock) ticksIn(span time.Duration) uint64 {
	seconds := uint64(span / time.Second)
	nanoseconds := uint64(span % time.Second)
	return seconds*c.rate + nanoseconds*c.rate/uint64(time.Second)
}
