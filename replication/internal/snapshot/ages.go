package snapshot

import "math/bits"

// This file divides a server's clients among a few ages of baseline, so that clients with similar round trips share one encoding
// of each change.

const (
	maxSharedAges = 3
	// maxSharedAge is the oldest. With its usual gap, it just fits in the deepest history.
	maxSharedAge = 46
	// lagWindow is for how many ticks, at least, a client's longest wait for an ack is remembered.
	lagWindow = 16
)

// ackLag is how young a baseline one client has lately been able to use. It stands still while nothing is in flight, so it tells
// other clients of this one's round trip, and not of what this one is being sent.
type ackLag struct {
	// current is the oldest that was needed in this window, and previous in the one before.
	current, previous uint32
	ticks             uint32
}

func (l *ackLag) note(age uint32) {
	if l.ticks == lagWindow {
		*l = ackLag{previous: l.current}
	}
	l.ticks++
	l.current = max(l.current, age)
}

// AgeCensus counts the clients that need each age of baseline. The zero value has none.
type AgeCensus [maxSharedAge + 1]int32

// Add counts a client, before a send.
func (c *AgeCensus) Add(s *Sender) {
	if oldest := s.frames.Front(); oldest != nil && s.tick != s.world.Tick {
		s.lag.note(uint32(s.world.Tick-oldest.tick) + 1)
	}
	age := max(s.lag.current, s.lag.previous)
	if age <= maxSharedAge && age+usualGap(age) < uint32(s.schema.Depth()-1) {
		c[max(age, 1)]++
	}
}

// SharedAges is the ages that the clients are divided among, youngest first and followed by zeros.
type SharedAges [maxSharedAges]uint32

// Choose picks the ages to share.
//
// Each costs the server one more encoding of every change, and an age that is older than a client needs costs that client
// bytes. So after the oldest, an age is added only if it makes the average client's baseline an eighth younger. For example,
// clients that are spread evenly from 2 to 11 ticks get the ages 6 and 11.
func (c *AgeCensus) Choose() (ages SharedAges) {
	total, oldest := 0, 0
	for age, clients := range c {
		total += int(clients)
		if clients > 0 {
			oldest = age
		}
	}
	chosen := uint64(1) << oldest // a bit for each age
	for range maxSharedAges - 1 {
		best, bestGain := 0, 0
		for age := 1; age < oldest; age++ {
			if gain := c.gainOf(age, chosen); gain > bestGain {
				best, bestGain = age, gain
			}
		}
		if bestGain < total*gainUnit/8 {
			break
		}
		chosen |= 1 << best
	}
	for i := 0; chosen != 0; i++ {
		ages[i] = uint32(bits.TrailingZeros64(chosen))
		chosen &= chosen - 1
	}
	return ages
}

// gainUnit is the gain of one client whose baseline would have no age at all.
const gainUnit = 1 << 10

// gainOf adds up the shares by which clients' baselines would be younger, if an age were added to those that are chosen.
func (c *AgeCensus) gainOf(age int, chosen uint64) int {
	present := age + bits.TrailingZeros64(chosen>>age)
	clients := 0
	for younger := age; younger > 0 && chosen>>younger&1 == 0; younger-- {
		clients += int(c[younger])
	}
	return clients * gainUnit * (present - age) / present
}

// atLeast returns the age of baseline for a client that can use some age and no younger. That is the youngest of the shared ages
// that it can use, or else its own.
func (a *SharedAges) atLeast(youngest uint32) uint32 {
	for _, age := range a {
		if age >= youngest {
			return age
		}
	}
	return youngest
}

// placeOf returns the place of a baseline among the shared ages, or -1 if it is not one of theirs.
func (a *SharedAges) placeOf(b baselineRef) int {
	for place, age := range a {
		if age == b.age && (b.gap == 0 || b.gap == usualGap(age)) {
			return place
		}
	}
	return -1
}
