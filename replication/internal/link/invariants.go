//go:build netcode_invariants

package link

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/invariant"
)

// CheckInvariants requires the link's totals to agree with its packets in flight.
func (l *Link) CheckInvariants() {
	var inFlight [2]int
	awaited := 0
	nextTag := l.tags.Head()
	for number := l.sent.Head(); number < l.sent.Tail(); number++ {
		packet := l.sent.At(number)
		invariant.Equal("the first tag of a packet", packet.firstTag, nextTag)
		nextTag += uint64(packet.tags)
		if packet.resolved {
			continue
		}
		if number < l.pathAt(int(packet.path)).lossCheckedEnd {
			invariant.Failf("packet %d is in flight, and will never be found lost", number)
		}
		inFlight[packet.path] += int(packet.bytes)
		if packet.tags > 0 {
			awaited++
		}
	}
	invariant.Equal("the end of a link's tags", l.tags.Tail(), nextTag)
	invariant.Equal("the number of awaited packets", l.awaitedPackets, awaited)
	invariant.Equal("the bytes in flight", l.Path.inFlight, inFlight[l.Path.Index])
	if l.Standby != nil {
		invariant.Equal("the bytes in flight on the standby", l.Standby.inFlight, inFlight[l.Standby.Index])
	}
	for i, r := range l.received.ranges {
		if r.first > r.last || r.repeats <= 0 || (i > 0 && l.received.ranges[i-1].last+1 >= r.first) {
			invariant.Failf("the ranges to acknowledge are out of order, or spent: %v", l.received.ranges)
		}
	}
}

// InFlight returns the tag of each of some sources' frames that is neither acknowledged nor lost. A link may be nil, as the local
// player's is.
func (l *Link) InFlight(sources ...Source) (tags []uint64) {
	if l == nil {
		return nil
	}
	for number := l.sent.Head(); number < l.sent.Tail(); number++ {
		packet := l.sent.At(number)
		for i := uint64(0); !packet.resolved && i < uint64(packet.tags); i++ {
			if tag := l.tags.At(packet.firstTag + i); slices.Contains(sources, l.sources[tag.source].source) {
				tags = append(tags, tag.value)
			}
		}
	}
	return tags
}
