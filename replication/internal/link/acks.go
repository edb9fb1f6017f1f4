package link

import (
	"encoding/binary"
	"slices"
	"time"
)

const (
	maxAckRanges = 96
	maxAckBytes  = 224
	// ackRepeats is how many times each range is sent, since acks are not themselves acknowledged. If every copy is
	// lost, the peer treats the packets in that range as lost.
	ackRepeats   = 8
	ackDelayUnit = 100 * time.Microsecond
)

// ackRange is a run of consecutive packet numbers that have arrived.
type ackRange struct {
	first, last uint64
	repeats     int // how many more times to send it
}

// ackRanges is the packets that have arrived lately, and are still to be acknowledged.
type ackRanges struct {
	ranges    []ackRange    // in order, with gaps between them
	largestAt time.Duration // when the packet with the largest number arrived
}

// add records a packet's arrival, and merges the ranges on either side if it joins them. For example, adding 5 to
// 1-4 and 6-7 gives 1-7.
func (r *ackRanges) add(number uint64, now time.Duration) {
	i := len(r.ranges) // becomes the first range that begins above number
	for i > 0 && r.ranges[i-1].first > number {
		i--
	}
	if i == len(r.ranges) {
		r.largestAt = now
	}

	// joined replaces ranges[from:to].
	joined := ackRange{first: number, last: number, repeats: ackRepeats}
	from := i
	to := i
	if i > 0 && r.ranges[i-1].last+1 >= number {
		from--
		joined.first = r.ranges[from].first
		joined.last = max(number, r.ranges[from].last)
	}
	if i < len(r.ranges) && r.ranges[i].first == number+1 {
		joined.last = r.ranges[i].last
		to++
	}
	// slices.Replace would add several KB to the library.
	if from == to {
		r.ranges = append(r.ranges, joined)
		copy(r.ranges[from+1:], r.ranges[from:])
	} else {
		r.ranges = slices.Delete(r.ranges, from+1, to)
	}
	r.ranges[from] = joined
	if len(r.ranges) > maxAckRanges {
		r.ranges = slices.Delete(r.ranges, 0, 1)
	}
}

// appendFrame appends the body of an ack frame, with as many ranges as fit, newest first. With no range it appends
// nothing.
func (r *ackRanges) appendFrame(body []byte, now time.Duration) []byte {
	for i, s := range slices.Backward(r.ranges) {
		if len(body)+2*binary.MaxVarintLen64 > maxAckBytes {
			break
		}
		if i == len(r.ranges)-1 {
			ackDelay := now - r.largestAt
			body = binary.AppendUvarint(body, uint64(ackDelay/ackDelayUnit))
			body = binary.AppendUvarint(body, s.last)
		} else {
			missing := r.ranges[i+1].first - s.last - 1
			body = binary.AppendUvarint(body, missing)
		}
		body = binary.AppendUvarint(body, s.last-s.first)
	}
	return body
}

// markSent counts one sending of every range, and drops those that have been sent ackRepeats times.
func (r *ackRanges) markSent() {
	for i := range r.ranges {
		r.ranges[i].repeats--
	}
	r.ranges = slices.DeleteFunc(r.ranges, func(s ackRange) bool { return s.repeats == 0 })
}
