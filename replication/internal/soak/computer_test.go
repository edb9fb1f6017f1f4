package soak

import "time"

// computer is the clock and the frame rate of one peer.
type computer struct {
	number      int // a player's index, or serverNumber
	origin      time.Duration
	drift       float64
	tick        time.Duration
	period, due time.Duration
}

// serverNumber is the server's place in a script, where a player has its index.
const serverNumber = -1

// newComputer returns one whose clock may be about to pass the limit of some integer, and may be up to 1% fast or slow.
func (tr *trial) newComputer(number, tickRate int) computer {
	wrap := pick(tr, 0, 1<<31*time.Millisecond, 1<<32*time.Millisecond, 1<<32*time.Microsecond, 1<<53, 1<<31*time.Second)
	c := computer{
		number: number, tick: time.Second / time.Duration(tickRate),
		origin: wrap - pick(tr, 0, tr.span(0, time.Minute)), drift: pick(tr, 0, 1e-4, 1e-2) * (2*tr.Float64() - 1),
	}
	c.period = pick(tr, c.tick*2/3, c.tick, c.tick, c.tick*2)
	return c
}

func (c *computer) clockAt(now time.Duration) time.Duration {
	return c.origin + now + time.Duration(c.drift*float64(now))
}

// suffers reports true about once in so long at a fault rate of 1, if it is asked in each frame.
func (c *computer) suffers(tr *trial, name string, mean time.Duration) bool {
	return tr.injectingFaults && tr.happens(name, c.number, tr.faultRate*float64(c.period)/float64(mean))
}

// beginFrame moves the time on to the computer's frame, and decides when its next will be.
func (c *computer) beginFrame(tr *trial) {
	tr.Advance(c.due - tr.Now)
	tr.beginFrame(c.number)
	c.due += c.period + tr.span(0, c.period/8)
	switch {
	case c.suffers(tr, "stall", 40*time.Second):
		c.due += tr.span(0, pick(tr, 300*time.Millisecond, 2*time.Second, 8*time.Second))
	case c.suffers(tr, "clock-step", 120*time.Second):
		c.origin += pick[time.Duration](tr, -1, 1) * tr.span(0, pick(tr, 100*time.Millisecond, 3*time.Second, time.Hour))
	case c.suffers(tr, "frame-rate", 60*time.Second):
		c.period = tr.span(c.tick/2, pick(tr, c.tick, 3*c.tick))
	}
}
