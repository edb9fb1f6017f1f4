package link

import (
	"errors"
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
)

// maxUnresolved is the maximum number of sent packets that are remembered. Beyond it, the oldest counts as lost.
const maxUnresolved = 4096

var errBadAck = errors.New("an ack is malformed, or is for a packet that was never sent")

// sentPacket is what is remembered of a numbered packet, until it is resolved: either acknowledged or declared lost.
type sentPacket struct {
	at time.Duration // when it was sent
	// overrunAfter is the [Path.frameOverrun] of the frame that followed it, if it was the last packet before that.
	overrunAfter time.Duration
	firstTag     uint64 // the position in Link.tags of its first frame's tag
	tags         uint16 // how many tags it has
	bytes        uint16 // with the path's overhead
	resolved     bool
	mtuProbe     bool
	path         uint8
}

// frameTag says which source to tell what became of a frame, and the value by which that source knows the frame.
type frameTag struct {
	source int
	value  uint64
}

// recordSent remembers a numbered packet that is about to leave. Its frames' tags are those from firstTag on.
func (l *Link) recordSent(firstTag uint64, p *Packet, now time.Duration) {
	packet := sentPacket{
		at:       now,
		firstTag: firstTag,
		tags:     uint16(l.tags.Tail() - firstTag),
		bytes:    uint16(p.size + p.path.Overhead),
		mtuProbe: p.size > p.path.MaxPayload,
		path:     uint8(p.path.Index),
	}
	l.sent.Push(packet)
	p.path.inFlight += int(packet.bytes)
	p.path.ackRequestedAt = now
	if packet.tags > 0 {
		l.awaitedPackets++
	}
}

// noteLongFrame is called before a send, and marks the last packet of the send before if a long frame has passed since.
func (l *Link) noteLongFrame(now time.Duration) {
	if overrun := l.Path.frameOverrun(now); overrun > 0 && l.sent.Len() > 0 {
		if last := l.sent.At(l.sent.Tail() - 1); last.at == l.Path.refilledAt {
			last.overrunAfter = overrun
		}
	}
}

// readAcks reads an ack frame, as [ackRanges.appendFrame] wrote it, and resolves each packet that it names.
func (l *Link) readAcks(body []byte, now time.Duration) error {
	in := bitio.NewCursor(body)
	delay := in.Uvarint()
	last := in.Uvarint()
	if last >= l.sent.Tail() {
		return errBadAck
	}
	l.helloAcked = true
	if l.sent.Holds(last) {
		ackDelay := time.Duration(min(delay, 1<<32)) * ackDelayUnit
		l.measureRTT(last, ackDelay, now)
	}

	for {
		length := in.Uvarint()
		if in.Failed() || length > last {
			return errBadAck
		}
		first := last - length
		for number := max(first, l.sent.Head()); number <= last; number++ {
			// The slower of two paths never has the largest number, so it gets its samples here.
			l.measureRTT(number, 0, now)
			l.resolve(l.sent.At(number), true, now)
		}
		if in.Len() == 0 {
			return nil
		}
		gap := in.Uvarint()
		if gap >= first {
			return errBadAck
		}
		last = first - gap - 1
	}
}

// measureRTT takes a round-trip sample from an acknowledged packet, if no newer packet on its path has been
// acknowledged.
func (l *Link) measureRTT(number uint64, ackDelay, now time.Duration) {
	packet := l.sent.At(number)
	path := l.pathAt(int(packet.path))
	if number >= path.ackedEnd && !packet.resolved {
		path.updateRTT(packet, ackDelay, now)
		path.ackedEnd = number + 1
		path.ackedSentAt = packet.at
	}
}

// detectLosses declares a packet lost if it is overdue and a later packet on the same path has been acknowledged.
// For example, an ack of packet 7 makes packet 6 lost once that is older than lossDelay, but proves nothing about 8.
// There is no timeout for silence alone, so a sudden rise in delay causes no resends.
func (l *Link) detectLosses(path *Path, now time.Duration) {
	path.lossCheckedEnd = max(path.lossCheckedEnd, l.sent.Head())
	for ; path.lossCheckedEnd < path.ackedEnd; path.lossCheckedEnd++ {
		packet := l.sent.At(path.lossCheckedEnd)
		if int(packet.path) != path.Index || packet.resolved {
			continue
		}
		if now-packet.at <= path.lossDelay() {
			return
		}
		l.resolve(packet, false, now)
	}
}

// dropResolved forgets the oldest sent packets, as far as they are resolved. It also gives up on a packet that has
// timed out on the standby, and on any beyond maxUnresolved.
func (l *Link) dropResolved(now time.Duration) {
	for oldest := l.sent.Front(); oldest != nil; oldest = l.sent.Front() {
		timedOut := int(oldest.path) != l.Path.Index && now-oldest.at > standbyAckTimeout
		if !oldest.resolved && !timedOut && l.sent.Len() <= maxUnresolved {
			return
		}
		l.resolve(oldest, false, now)
		l.tags.Drop(int(oldest.tags))
		l.sent.Drop(1)
	}
}

// resolve marks a packet as acknowledged or lost, and tells the source of each of its frames. Only the first call
// for a packet has any effect, so an ack that comes after a declared loss is ignored.
func (l *Link) resolve(packet *sentPacket, acked bool, now time.Duration) {
	if packet.resolved {
		return
	}
	packet.resolved = true
	path := l.pathAt(int(packet.path))
	path.updateMTU(packet, acked, now)
	if packet.mtuProbe && !acked { // a lost MTU probe is no sign of congestion
		path.inFlight -= int(packet.bytes)
	} else {
		path.resolve(int(packet.bytes), acked)
		if !acked {
			l.Counts.PacketsLost++
		}
	}
	if packet.tags > 0 {
		l.awaitedPackets--
	}
	for i := range uint64(packet.tags) {
		tag := l.tags.At(packet.firstTag + i)
		source := l.sources[tag.source].source
		if acked {
			source.Acked(tag.value)
		} else {
			source.Lost(tag.value)
		}
	}
}
