package congestion

import (
	"math"
	"time"
)

// Windows, in bytes. The window has three floors. Each lower one takes more evidence to reach.
const (
	datagram      = 1250.0 // a typical full packet
	initialWindow = 32 * datagram
	maxWindow     = 4000 * datagram
	// idleMinWindow is the floor while the game sends less than the window allows, and the floor for loss alone.
	idleMinWindow = 16 * datagram
	// smallWindow is the floor until a queue has lasted. Only a slow path needs less, down to minWindow.
	smallWindow = 4 * datagram
	minWindow   = 300.0
	// A queue has lasted once it has shown for both this long and this many rounds.
	lastingTime   = 400 * time.Millisecond
	lastingRounds = 2
)

// Delays.
const (
	// targetQueue is the queueing delay that the controller aims for. Half the jitter is added to it, up to
	// maxJitterMargin, or in a round with few samples the error of their mean, up to maxSamplingError.
	targetQueue      = 8 * time.Millisecond
	maxJitterMargin  = 30 * time.Millisecond
	maxSamplingError = 50 * time.Millisecond
	// stallMargin is how much longer than two round trips a round may be before it counts as stalled. It allows for
	// the wait for a frame at either end.
	stallMargin = 30 * time.Millisecond
	// maxPacketTime is the maximum time that is allowed for a slow path to carry one packet.
	maxPacketTime = 50 * time.Millisecond
	// maxInitialRTT is the longest first round trip that is believed without a test. On a slow path, the handshake
	// alone can build a queue.
	maxInitialRTT = 400 * time.Millisecond
	// minRTT replaces a round trip that is too short to measure between two frames.
	minRTT = 5 * time.Millisecond
)

// Growing the window.
const (
	// paceGain lets a window be sent in less than a round trip, so that the window is the limit and the pace is not.
	paceGain = 1.25
	// toleratedLoss is the share of bytes that may be lost and count as noise. Loss is averaged over about
	// lossSampleBytes.
	toleratedLoss   = 0.2
	lossSampleBytes = 400 * datagram
	// The window grows by a fraction in each round. That begins at minGrowth, and doubles up to maxGrowth while no
	// queue shows.
	minGrowth, maxGrowth = 0.01, 0.17
	// Growth stays at minGrowth while the rate is within nearCapacity of the rate at which a queue last showed,
	// because a queue shorter than a frame is hard to see.
	nearCapacity = 0.12
	// minIncrease is the bytes that are added to the smallest windows in each round, besides their growth.
	minIncrease = 80.0
	// A path that carries capacityJump times its last known capacity has changed, and growth may then reach
	// capacityJumpGrowth.
	capacityJump, capacityJumpGrowth = 1.5, 0.25
)

// Backing off.
const (
	// backoffRounds is the fewest rounds for which the window shrinks before the delay is put down to something else.
	backoffRounds = 4
	// A rate that has fallen to fallenRate of what it was should have shortened a queue of this connection's making.
	fallenRate = 0.8
	// Until the delay moves, a small window is shrunk no further than to backoffRate of the rate, or to trialRate if
	// the game was not being held back.
	trialRate   = 0.65
	backoffRate = 0.5
	// rateDecay is how much of a measured rate still counts one round later.
	rateDecay = 0.9
)

// Adaptive is a delay-based controller. The base RTT is the round trip with no queue, so anything above it is
// queueing delay. After each round:
//
//   - If the queueing delay is within the target, the window grows.
//   - Otherwise the window shrinks to what the path has just delivered in the base RTT plus the target.
//   - If sending less lowers the rate and leaves the delay as it was, the queue is not this connection's. The route
//     has changed, or another flow keeps a buffer full. The base RTT is then raised, so that the game is not starved.
//
// Loss counts only when it is heavy, so the random loss of Wi-Fi does not slow it.
type Adaptive struct {
	window   float64       // bytes
	growth   float64       // the fraction by which the window last grew
	loss     float64       // the smoothed share of bytes that are lost
	capacity float64       // bytes per second: the rate at which a queue last showed
	rtt      time.Duration // the last round's mean
	baseRTT  time.Duration // the round trip with no queue of this connection's making
	// provenBaseRTT is the same, but it rises only when sending less has failed to shorten the round trip.
	provenBaseRTT time.Duration
	// serialisation is added to the target on a path that takes a while to carry a packet, even with no queue.
	serialisation time.Duration

	queueRun  queueRun
	delayStep delayStep
	// last is the previous round.
	last struct {
		rate   float64
		length time.Duration
	}
	backoff backoff
}

// queueRun is the present run of rounds with a queue that may be of this connection's making.
type queueRun struct {
	rounds int
	length time.Duration
	// rate is about the highest rate that the path has carried in spite of the queue.
	rate float64
}

// backoff is the present run of rounds with about the same queueing delay, during which the window is shrunk to see
// whether that delay moves.
type backoff struct {
	rounds int
	length time.Duration

	// These are from its start.
	rtt    time.Duration
	rate   float64
	window float64
	// trial is whether the game was sending less than it might, so that the queue is most likely another flow's.
	trial bool
}

// NewAdaptive returns a controller that knows nothing of its path.
func NewAdaptive() *Adaptive {
	return &Adaptive{
		window:        initialWindow,
		growth:        maxGrowth,
		rtt:           100 * time.Millisecond,
		baseRTT:       math.MaxInt64,
		provenBaseRTT: maxInitialRTT,
	}
}

// Window implements [Controller].
func (a *Adaptive) Window() int { return int(a.window) }

// Pace implements [Controller].
func (a *Adaptive) Pace() int { return int(paceGain * a.window / a.rtt.Seconds()) }

// Observe implements [Controller].
func (a *Adaptive) Observe(round *Round) {
	a.rtt = max(round.rtt(), minRTT)
	a.baseRTT = min(a.baseRTT, a.rtt)
	a.provenBaseRTT = min(a.provenBaseRTT, a.rtt)
	target := targetQueue + jitterMargin(round)
	deep := a.delayStep.deepQueueSuspected(round, a.rtt-a.provenBaseRTT-target)
	if deep {
		a.baseRTT = a.provenBaseRTT
	}

	resolved := float64(round.Delivered + round.Lost)
	roundLoss := float64(round.Lost) / max(resolved, 1)
	lossWeight := min(resolved/lossSampleBytes, 1)
	a.loss += (roundLoss - a.loss) * lossWeight
	// Bytes that were lost count as carried, up to the tolerated share.
	carried := min(resolved, float64(round.Delivered)/(1-toleratedLoss))
	rate := carried / round.Length.Seconds()

	// One round of a slow path may have only a packet or two, so the cause of a queue is judged by two rounds.
	twoRoundBytes := rate*round.Length.Seconds() + a.last.rate*a.last.length.Seconds()
	twoRoundRate := twoRoundBytes / (round.Length + a.last.length).Seconds()
	a.last.rate = rate
	a.last.length = round.Length

	a.serialisation = min(a.serialisation, packetTime(rate))
	target += a.serialisation
	if a.queueDelay() <= target {
		a.endBackoff(rate, target)
		a.grow(round, rate, target)
		return
	}

	// A stalled round went by in waiting for acks that were lost, so its rate is not the path's.
	stalled := round.Limited && round.Length > 2*a.rtt+stallMargin
	if stalled {
		a.last.length = 0
		return
	}
	mayBeOurs := round.Limited || deep
	a.noteQueue(round, twoRoundRate, mayBeOurs)
	a.noteBackoff(round, twoRoundRate, target, deep && !round.Limited)
	a.shrink(round, rate, target)
	a.updateBaseRTT(twoRoundRate, mayBeOurs)
	if round.Limited {
		a.capacity = rate
	}
}

// jitterMargin returns how much of a round's delay may be chance. A small window gives only a few samples, and the base RTT is the
// luckiest of their means. Without a wider margin most rounds would then seem to have a queue, which would keep the window small.
func jitterMargin(round *Round) time.Duration {
	samplingError := time.Duration(2 * float64(round.Jitter) / math.Sqrt(float64(round.samples)))
	return max(min(round.Jitter/2, maxJitterMargin), min(samplingError, maxSamplingError))
}

// queueDelay returns how much of the last round trip was time in a queue.
func (a *Adaptive) queueDelay() time.Duration { return a.rtt - a.baseRTT }

// packetTime returns how long a path of some rate takes to carry one full packet, up to maxPacketTime.
func packetTime(rate float64) time.Duration {
	seconds := datagram / max(rate, 1)
	return min(time.Duration(seconds*float64(time.Second)), maxPacketTime)
}

// endBackoff handles a round that showed no queue. If the delay was no more than one packet's time, and the rate had to
// fall to remove it, then it was no queue but the time to send the packets. It is allowed for from now on.
func (a *Adaptive) endBackoff(rate float64, target time.Duration) {
	b := &a.backoff
	rateFell := b.rounds > 1 && rate < fallenRate*b.rate
	delay := b.rtt - a.baseRTT
	if rateFell && delay <= target+packetTime(b.rate) {
		a.serialisation = min(delay, packetTime(b.rate))
	}
	a.backoff = backoff{}
	a.queueRun = queueRun{}
}

// grow sets the window after a round that showed no queue. Heavy loss shrinks the window. Otherwise it grows, but
// only if it held something back.
func (a *Adaptive) grow(round *Round, rate float64, target time.Duration) {
	switch {
	case a.loss > toleratedLoss && a.window >= idleMinWindow:
		a.window = max(a.window*(1-a.loss)/(1-toleratedLoss), idleMinWindow)
		a.growth = 0
		a.loss = toleratedLoss // the excess has been dealt with, and must not shrink the window again in every round
	case round.Limited:
		limit := maxGrowth
		if a.capacity > 0 && rate > capacityJump*a.capacity {
			limit = capacityJumpGrowth
		}
		a.growth = max(minGrowth, min(2*a.growth, limit))
		queueForming := a.queueDelay() > target/2
		atCapacity := math.Abs(rate-a.capacity) < nearCapacity*a.capacity
		if queueForming || atCapacity {
			a.growth = minGrowth
		}
		increase := min(max(a.window/32, minIncrease), datagram/2)
		a.window = min(a.window*(1+a.growth)+increase, maxWindow)
	}
}

// noteQueue counts a round with a queue towards [Adaptive.queueLasts].
func (a *Adaptive) noteQueue(round *Round, rate float64, mayBeOurs bool) {
	if !mayBeOurs {
		a.queueRun = queueRun{}
		return
	}
	if a.queueRun.rounds > 1 { // the first rounds may have begun before the path slowed
		a.queueRun.rate = max(rate, a.queueRun.rate*rateDecay)
	}
	a.queueRun.rounds++
	a.queueRun.length += round.Length
}

func (a *Adaptive) queueLasts() bool {
	return a.queueRun.rounds >= lastingRounds && a.queueRun.length >= lastingTime
}

// noteBackoff counts a round with a queue. A new backoff begins whenever the delay moves.
func (a *Adaptive) noteBackoff(round *Round, rate float64, target time.Duration, trial bool) {
	b := &a.backoff
	delayMoved := (a.rtt - b.rtt).Abs() > target+a.rtt/16
	if b.rounds == 0 || delayMoved {
		queueIsNew := a.queueRun.rounds <= lastingRounds
		*b = backoff{rtt: a.rtt, rate: rate, window: a.window, trial: trial && queueIsNew}
	}
	b.rounds++
	// The rate is over two rounds. Both now lie within the backoff, and sending less has yet to take effect.
	if b.rounds == 2 {
		b.rate = rate
	}
	b.length += round.Length
}

// shrink sets the window after a round that showed a queue, to the size that would bring the queue back to the target.
func (a *Adaptive) shrink(round *Round, rate float64, target time.Duration) {
	targetRTT := (a.baseRTT + target).Seconds()
	fitting := rate * targetRTT
	if a.queueDelay() < 3*target { // one round's rate is too noisy for so small a correction
		fitting = a.window * targetRTT / a.rtt.Seconds()
	}

	floor := max(a.window/4, smallWindow)
	beyondJitter := a.queueDelay() > target+round.Jitter // a small window gives too few samples to average jitter out
	alreadySmall := round.Limited && a.window < smallWindow
	b := &a.backoff
	switch {
	case a.queueLasts() && b.trial:
		floor = trialRate * b.rate * b.rtt.Seconds()
	case beyondJitter && (a.queueLasts() || alreadySmall):
		// Random loss lowers the rate without shortening any queue, so count the bytes sent and not those delivered.
		sentRate := float64(round.Delivered+round.Lost) / round.Length.Seconds()
		// One backoff need not go far to show whose the queue is.
		recentRate := max(a.queueRun.rate, min(b.rate, rate))
		backoffWindow := backoffRate * recentRate * min(b.rtt, a.rtt).Seconds()
		needed := max(sentRate*targetRTT, backoffWindow)
		floor = max(a.window/4, min(needed, smallWindow))
	case !round.Limited: // little was delivered only because little was offered
		floor = max(floor, idleMinWindow)
	}
	a.window = min(a.window, max(fitting, floor, minWindow))
	a.growth = 0
}

// updateBaseRTT raises the base RTT when a backoff shows that the queue is not this connection's. Sending less
// shortens a connection's own queue and leaves the delivery rate alone. With another flow's queue, or a longer route,
// it is the reverse: the rate falls and the delay stays.
func (a *Adaptive) updateBaseRTT(rate float64, mayBeOurs bool) {
	b := &a.backoff
	// The time counts as well as the rounds, since the link cuts a round short in a deep queue.
	if b.rounds < backoffRounds || b.length < (backoffRounds-1)*b.rtt {
		return
	}
	sentLess := rate < fallenRate*b.rate || a.window == minWindow
	if mayBeOurs && !sentLess {
		if b.rounds >= 2*backoffRounds { // the window has stopped shrinking, and has shown nothing either way
			a.window = max(a.window*fallenRate, minWindow)
		}
		return
	}
	a.baseRTT = a.rtt
	if mayBeOurs { // sending less gained nothing, so undo the backoff
		a.provenBaseRTT = a.rtt
		carriedWindow := min(a.queueRun.rate*a.rtt.Seconds(), smallWindow)
		a.window = max(a.window, b.window, carriedWindow)
	}
	*b = backoff{}
}
