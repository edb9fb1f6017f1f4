package link

import (
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/congestion"
)

const (
	// MinRate is the smallest budget, in bytes per second, that leaves room for more than acks and pings.
	MinRate = 4000
	// minPace is the pace, in bytes per second, below which the congestion controller cannot slow a path.
	minPace = 1500
	// minAckRequestInterval is how often a numbered packet is sent while a source waits for an ack. A loss is detected
	// only when a later packet is acknowledged, so there must be a later packet. The interval never backs off.
	minAckRequestInterval = 50 * time.Millisecond
	// maxAckRequestInterval is that interval on the slowest paths. It is short enough that the connection needs no
	// keep-alive in between.
	maxAckRequestInterval = 80 * time.Millisecond
	// ackRequestBytes sets the interval between those two: it is the time that the path takes to carry this many
	// bytes. That leaves most of a slow path to the game.
	ackRequestBytes = 400
	// slowPathPace is the pace below which an ack in every frame of the game would take a large share of the path.
	slowPathPace = 32_000
	// maxBurstTime limits the burst that follows a long gap between two sends, to this much time's worth of the
	// budget.
	maxBurstTime = 100 * time.Millisecond
	// longFrame is the longest ordinary gap between two frames, unless a tick is longer.
	longFrame = 35 * time.Millisecond
	// stallRTT is a round trip so long that one end has probably stalled. Such a sample says nothing about the path.
	stallRTT = 5 * time.Second
	// stallIgnoreTime is how long such samples are ignored. Those caused by a stall all come at once. If they keep
	// coming, the cause is a deep queue, and they count.
	stallIgnoreTime = time.Second
	// maxRoundLength ends a round early when a deep queue stretches the round trip, so that the controller learns of
	// the queue while it is still growing.
	maxRoundLength = 400 * time.Millisecond
	// lossWeight is how much one packet moves the loss estimate.
	lossWeight = 1.0 / 128
)

// Limits are what a path may carry.
type Limits struct {
	// MaxPayload is the largest payload that is known to pass. MTU discovery may raise it as far as Ceiling.
	MaxPayload, Ceiling int
	// Overhead is the bytes that the layers below add to each payload, which count against the budget. InboundOverhead
	// is the same for the peer's packets.
	Overhead, InboundOverhead int
	// Rate is the budget, in bytes per second.
	Rate int
	// Step is the length of a tick. A tick's share of the budget may leave at once.
	Step time.Duration
}

// Path is one route to the peer: its measurements, and how much may be sent along it now.
//
// Two things limit sending. The allowance is a token bucket that fills at the path's pace, and the congestion
// window limits the bytes in flight.
type Path struct {
	Limits
	// Index is the connection's number for the path, 0 or 1.
	Index int
	// RTT and Jitter are the smoothed round trip and its mean deviation, as in RFC 9002. Both are 0
	// until the first ack.
	RTT, Jitter time.Duration
	// Loss is the recent share of packets that were lost on the way out.
	Loss float64

	controller congestion.Controller
	round      congestion.Round // what has been measured since roundStart
	roundStart time.Duration
	roundOver  bool // a packet that was sent in the round has been acknowledged, or the round is too long

	latestRTT        time.Duration
	minRTT           time.Duration
	measured         bool // there has been an RTT sample
	suspectingStall  bool // every sample since stallSuspectedAt has been long enough for a stall
	stallSuspectedAt time.Duration

	inFlight   int     // bytes that are neither acknowledged nor lost
	allowance  float64 // bytes that may be sent now; acks and pings may take it below 0
	refilledAt time.Duration

	sentAt         time.Duration // when the last packet was sent
	ackRequestedAt time.Duration // when the last numbered packet was sent
	ackedEnd       uint64        // one more than the number of the newest acknowledged packet
	ackedSentAt    time.Duration // when that packet was sent
	lossCheckedEnd uint64        // each of the path's packets before this number is acknowledged or lost
	healthySince   time.Duration // since when the path has worked as the standby

	owesAcks bool // a numbered packet has arrived on the path since acks were last sent on it
	sentAcks bool // acks have been sent on the path in this call of Send
	search   mtuSearch
}

// NewPath returns a path on which one datagram may be sent at once.
func NewPath(index int, limits Limits, controller congestion.Controller, now time.Duration) *Path {
	return &Path{
		Index: index, Limits: limits, controller: controller, allowance: float64(limits.datagram()), search: newMTUSearch(&limits),
		roundStart: now, refilledAt: now, sentAt: now, ackRequestedAt: now, ackedSentAt: now, healthySince: now,
	}
}

// datagram returns what a packet of MaxPayload bytes costs the budget.
func (l *Limits) datagram() int { return l.MaxPayload + l.Overhead }

// updateRTT takes a round-trip sample from an acknowledged packet. ackDelay is how long the peer held the ack back.
func (p *Path) updateRTT(packet *sentPacket, ackDelay, now time.Duration) {
	sample := now - packet.at - ackDelay
	if p.measured && sample > max(stallRTT, 2*p.RTT) {
		if !p.suspectingStall {
			p.suspectingStall = true
			p.stallSuspectedAt = now
		}
		if now-p.stallSuspectedAt < stallIgnoreTime {
			return
		}
	} else {
		p.suspectingStall = false
	}

	p.latestRTT = max(0, sample)
	if !p.measured || p.latestRTT < p.minRTT {
		p.minRTT = p.latestRTT
	}
	// Packets are read once in a frame, so a long frame delays them with no queue on the path, and sending less would not help. The ack
	// may have waited here through all of the last frame. The packet may have waited at the peer until this end sent a newer one.
	p.round.AddSample(max(p.minRTT, p.latestRTT-p.frameOverrun(now)-packet.overrunAfter))
	roundTooLong := now-p.roundStart > max(maxRoundLength, 2*p.minRTT)
	if packet.at >= p.roundStart || roundTooLong {
		p.roundOver = true
	}

	if !p.measured {
		p.RTT = p.latestRTT
		p.Jitter = p.latestRTT / 2
		p.measured = true
		return
	}
	deviation := (p.RTT - p.latestRTT).Abs()
	p.Jitter += (deviation - p.Jitter) / 4
	p.RTT += (p.latestRTT - p.RTT) / 8
}

// frameOverrun returns by how much the time since the last send is longer than an ordinary frame.
func (p *Path) frameOverrun(now time.Duration) time.Duration {
	return max(0, now-p.refilledAt-max(p.Step, longFrame))
}

// lossDelay is how old an unacknowledged packet must be to count as lost, once a later packet has been
// acknowledged. A younger one may only have been reordered.
func (p *Path) lossDelay() time.Duration {
	return max(p.RTT, p.latestRTT)*9/8 + 2*p.Jitter + time.Millisecond
}

// resolve accounts for a packet that is no longer in flight, because it was acknowledged or lost.
func (p *Path) resolve(bytes int, acked bool) {
	p.inFlight -= bytes
	p.Loss *= 1 - lossWeight
	if acked {
		p.round.Delivered += bytes
	} else {
		p.round.Lost += bytes
		p.Loss += lossWeight
	}
}

// endRound gives the controller the round's measurements if the round is over, and starts the next.
func (p *Path) endRound(now time.Duration) {
	if p.roundOver && now > p.roundStart {
		p.round.Length = now - p.roundStart
		p.round.Jitter = p.Jitter
		p.controller.Observe(&p.round)
		p.round = congestion.Round{}
		p.roundStart = now
		p.roundOver = false
	}
}

// noteBacklog records that something pending could not be sent. The round counts as limited by the controller,
// unless the budget was the tighter limit.
func (p *Path) noteBacklog() {
	if p.round.Limited {
		return
	}
	p.round.Limited = !p.windowOpen(0) || p.Pace() < p.Rate
}

// Pace returns the present sending rate in bytes per second: the budget, or the controller's pace if that is lower.
func (p *Path) Pace() int { return max(minPace, min(p.controller.Pace(), p.Rate)) }

// Slow reports whether the pace is so low that a packet in every frame would take a large share of it.
func (p *Path) Slow() bool { return p.Pace() < slowPathPace }

// lowOnAllowance reports whether the path has nothing to spare for packets that only acknowledge.
func (p *Path) lowOnAllowance() bool { return p.Slow() && int(p.allowance) < p.datagram() }

// ackRequestInterval returns the longest gap between numbered packets while a source waits for an ack.
func (p *Path) ackRequestInterval() time.Duration {
	interval := ackRequestBytes * time.Second / time.Duration(p.Pace())
	return max(minAckRequestInterval, min(interval, maxAckRequestInterval))
}

// refill adds to the allowance for the time that has passed, up to one burst. It returns the bytes that the time
// earned.
func (p *Path) refill(now time.Duration) (earned float64) {
	elapsed := now - p.refilledAt
	rate := float64(p.Pace())
	burstTime := max(p.Step, min(elapsed, maxBurstTime))
	burst := float64(p.datagram()) + rate*burstTime.Seconds()
	earned = min(rate*elapsed.Seconds(), burst)
	p.allowance = min(p.allowance+earned, burst)
	p.refilledAt = now
	return earned
}

// windowOpen reports whether the congestion window has room, if it is widened by reserve bytes.
func (p *Path) windowOpen(reserve int) bool { return p.inFlight-reserve < p.controller.Window() }

// room returns the largest payload that may be sent now. It is 0 while the congestion window, widened by reserve
// bytes, is full. That also bounds what a silent peer costs.
func (p *Path) room(reserve int) int {
	if !p.windowOpen(reserve) {
		return 0
	}
	return min(int(p.allowance)-p.Overhead, p.fullPayload())
}

// fullPacketFollows reports whether a full packet could be sent straight after one with the given payload.
func (p *Path) fullPacketFollows(payload int) bool {
	cost := payload + p.Overhead
	roomAfter := int(p.allowance) - cost - p.Overhead
	return p.windowOpen(-cost) && roomAfter >= p.fullPayload()
}

// preferredPayload returns the packet size to try first. On a slow path one full packet is a long queue by itself,
// so full packets are kept for the frames that need them.
func (p *Path) preferredPayload() int { return max(minUsefulRoom, p.controller.Window()/3) }
