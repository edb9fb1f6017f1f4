package link

import (
	"encoding/binary"
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/invariant"
)

// This file chooses between two paths, such as Wi-Fi and mobile data. Each end chooses for what it sends. Both
// paths are pinged, and a packet is acknowledged on the path that it came by, so each path can be measured even
// when the other is cut.

const (
	standbyPingInterval = 100 * time.Millisecond
	// failoverGap is how far the acks of the path in use may fall behind the standby's before the standby takes over.
	failoverGap = 250 * time.Millisecond
	// failbackTime is how long path 0, which is preferred, must work again before the link goes back to it.
	failbackTime = 3 * time.Second
	// standbyAckTimeout is how long a packet on the standby may go unacknowledged before it counts as lost.
	standbyAckTimeout = 2 * time.Second
	// urgentReserve is how many bytes of urgent frames may be sent beyond a full congestion window. A window fills up
	// just when its path is cut or takes over, which is when inputs must still get through.
	urgentReserve = 8 << 10
)

// pathAt returns the path with an index. If there is no such path, it returns the path in use.
func (l *Link) pathAt(index int) *Path {
	if l.Standby != nil && l.Standby.Index == index {
		return l.Standby
	}
	return l.Path
}

// SetPath opens the second path, or replaces a path whose address has changed. Packets in flight to the old address
// are reported lost, so that their sources send again.
func (l *Link) SetPath(path *Path, now time.Duration) {
	old := l.pathAt(path.Index)
	if old.Index != path.Index {
		l.Standby = path
		return
	}
	l.declareAllLost(old, now)
	// The old measurements are the best guess until an ack comes.
	path.RTT = old.RTT
	path.Jitter = old.Jitter
	path.Loss = old.Loss
	*old = *path
}

// declareAllLost reports every packet in flight on a path as lost.
func (l *Link) declareAllLost(path *Path, now time.Duration) {
	for number := l.sent.Head(); number < l.sent.Tail(); number++ {
		if packet := l.sent.At(number); int(packet.path) == path.Index {
			l.resolve(packet, false, now)
		}
	}
}

// lags reports whether a path has stopped working: the other path has had a much more recent packet acknowledged.
// A path is allowed to be behind by as much as its round trip is longer. That includes the latest round trip, since the smoothed
// one trails a queue that is growing. A narrow path would otherwise be given up before its controller had learnt of it, every time.
func (p *Path) lags(other *Path) bool {
	behind := other.ackedSentAt - p.ackedSentAt
	allowed := failoverGap + max(0, max(p.RTT, p.latestRTT)-other.RTT)
	return other.measured && behind > allowed
}

// StandbyWorks reports whether the standby could take over.
func (l *Link) StandbyWorks() bool {
	return l.Standby != nil && l.Standby.measured && !l.Standby.lags(l.Path)
}

// choosePath swaps the two paths if the one in use has stopped working, or if path 0 has recovered.
func (l *Link) choosePath(now time.Duration) {
	if !l.StandbyWorks() {
		l.Standby.healthySince = now
	}
	switch {
	case l.Path.lags(l.Standby):
		invariant.Reach(invariant.PathFailedOver)
		l.declareAllLost(l.Path, now)
	case l.Standby.Index != 0 || now-l.Standby.healthySince < failbackTime:
		return
	}
	l.Path, l.Standby = l.Standby, l.Path
	l.Standby.healthySince = now
}

// copyUrgent sends the urgent frames of the last packet again, on the standby. The copies have no tags, so their
// sources are told only what became of the originals.
func (l *Link) copyUrgent(now time.Duration, p *Packet, out PacketWriter) {
	if len(p.urgent) == 0 || l.Standby == nil || l.Standby.room(urgentReserve) < len(p.urgent) {
		return
	}
	acks := p.acks
	if len(p.urgent)+binary.MaxVarintLen64+frameHeaderBytes+len(acks) > l.Standby.MaxPayload {
		p.acks = nil // they go in a packet of their own
	}
	firstTag := l.beginNumbered(l.Standby, p, l.Standby.MaxPayload)
	p.acks = acks
	if p.size+len(p.urgent) <= p.limit {
		p.size += copy(p.buffer[p.size:], p.urgent)
	}
	l.emitNumbered(firstTag, now, p, out)
}
