package link

import "time"

const (
	// pingInterval keeps the round trip measured on an idle link.
	pingInterval = 250 * time.Millisecond
	// minUsefulRoom is the smallest payload for which a packet is begun, so that a small budget is not used up on
	// headers.
	minUsefulRoom = 256
	// maxPiggybackAckBytes is the largest ack frame that shares a packet with other frames.
	maxPiggybackAckBytes = 32
	// maxPadding is how many bytes may be added to make a packet full when another follows it. A kernel can take a
	// burst of equal-sized datagrams in one piece (segmentation offload).
	maxPadding = 16
	// weightScale keeps the division by a weight precise.
	weightScale = 1 << 10
)

// PacketWriter takes finished packets, and must copy what it keeps.
type PacketWriter interface {
	WritePacket(path int, payload []byte)
}

// sourceState is a source and its place in the scheduler, which is strict priority and then weighted fair queueing.
type sourceState struct {
	source           Source
	priority, weight int
	served           uint64        // bytes sent, divided by weight; the lowest in a priority goes next
	waitingSince     time.Duration // when its bit in Link.waiting was set
	saved            float64       // bytes of the budget that are set aside for it while it is starved
}

// Add gives a link one more source, up to a maximum of 63. A higher priority goes first, and sources of one
// priority share what is left in proportion to their weights. Sources for which nothing is left share a tenth of
// the budget.
//
// A priority above 0 is urgent: see [Link.Duplicates].
func (l *Link) Add(source Source, priority, weight int) {
	if priority <= 0 {
		l.notUrgent |= 1 << len(l.sources)
	}
	l.sources = append(l.sources, sourceState{source: source, priority: priority, weight: weight})
}

// AddTimely is like [Link.Add], for a source of small frames that are useless if they come late, such as inputs.
// Its frames do not wait for the allowance and the window to recover from another source's large packet.
func (l *Link) AddTimely(source Source, priority int) {
	l.timely |= 1 << len(l.sources)
	l.Add(source, priority, 1)
}

// Mute permanently stops every source except the control source. A connection that is closing uses it.
func (l *Link) Mute() { l.muted = true }

// Send writes packets to out: whatever is pending and within the budget, and any ack, ping or MTU probe that is
// due. Call it once in each frame of the game. p is scratch memory.
func (l *Link) Send(now time.Duration, p *Packet, out PacketWriter) {
	p.link = l
	p.acks = l.received.appendFrame(p.ackBuffer[:0], now)
	l.noteLongFrame(now)
	l.prepare(l.Path, now, p, out)
	if l.Standby != nil {
		l.prepare(l.Standby, now, p, out)
		l.choosePath(now)
	}
	l.dropResolved(now)

	l.sendMTUProbe(now, p, out)
	l.sendOnActivePath(now, p, out)
	if l.Duplicates && l.Standby != nil {
		l.sendPending(l.Path, true, now, p, out)
		// Urgent frames spill onto the standby only if the window stopped them. The budget is shared by both paths.
		if !l.Path.windowOpen(urgentReserve) {
			l.sendPending(l.Standby, true, now, p, out)
		}
	}
	sentAcks := l.finish(l.Path, now, p, out)
	if l.Standby != nil {
		standbySentAcks := l.finish(l.Standby, now, p, out)
		sentAcks = sentAcks || standbySentAcks
	}
	if sentAcks {
		l.received.markSent()
	}
}

// prepare brings a path's losses, congestion controller and allowance up to date. It also sends the acks, if they
// are too large to share a packet.
func (l *Link) prepare(path *Path, now time.Duration, p *Packet, out PacketWriter) {
	l.detectLosses(path, now)
	path.endRound(now)
	earned := path.refill(now)
	if path == l.Path && l.starved != 0 {
		l.saveForStarved(earned)
	}
	path.sentAcks = false
	if len(p.acks) > maxPiggybackAckBytes {
		l.sendAcks(path, now, p, out)
	}
}

// sendOnActivePath sends all that the path in use has room for. Then it sends what may go beyond the usual limits:
// the frames of timely sources, and those of starved ones.
func (l *Link) sendOnActivePath(now time.Duration, p *Packet, out PacketWriter) {
	path := l.Path
	windowWasOpen := path.windowOpen(0)
	l.wrote = 0
	sentAll := l.sendPending(path, false, now, p, out)
	backlog := !sentAll && l.nextSource(0) > 0
	if backlog {
		path.noteBacklog()
	}
	timelyPending := backlog && l.nextSource(^l.timely) > 0
	if timelyPending && path.allowance > 0 && path.windowOpen(path.datagram()) {
		l.sendPacket(path, minUsefulRoom, ^l.timely, now, p, out)
	}
	l.updateStarved(backlog, now)
	if windowWasOpen && l.starved != 0 {
		l.sendSaved(now, p, out)
	}
}

// sendPending sends packets while a path has room and a source is pending. With onlyUrgent, it leaves out the other
// sources, and may go beyond the window by urgentReserve.
// It reports whether it found that nothing is left.
func (l *Link) sendPending(path *Path, onlyUrgent bool, now time.Duration, p *Packet, out PacketWriter) (sentAll bool) {
	excluded := uint64(0)
	reserve := 0
	if onlyUrgent {
		excluded = l.notUrgent
		reserve = urgentReserve
	}
	for {
		room := path.room(reserve)
		if room < minUsefulRoom {
			return false
		}
		controlPending := !onlyUrgent && l.sources[0].source.Pending()
		if !controlPending && l.nextSource(excluded) == 0 {
			return true
		}
		preferred := path.preferredPayload()
		if preferred < room && l.sendPacket(path, preferred, excluded, now, p, out) {
			continue
		}
		if !l.sendPacket(path, room, excluded, now, p, out) {
			return false // another packet would only repeat the control frame
		}
	}
}

// sendPacket sends one packet of up to room bytes, if any frame fits in it. It reports whether a source other than
// the control source wrote a frame. excluded is a mask of the sources to leave out.
func (l *Link) sendPacket(path *Path, room int, excluded uint64, now time.Duration, p *Packet, out PacketWriter) (useful bool) {
	p.urgent = p.urgentBuffer[:0]
	if l.Duplicates && l.Standby != nil && l.nextSource(l.notUrgent|excluded) > 0 { // the copy of an urgent frame must fit the standby
		room = min(room, l.Standby.fullPayload())
	}
	firstTag := l.tags.Tail()
	useful = l.compose(path, p, room, excluded)
	// If no frame fitted beside the acks, try without them. The acks then follow in a packet of their own.
	empty := !useful && l.tags.Tail() == firstTag
	acksInTheWay := empty && p.hasAcks && room >= path.search.base
	if acksInTheWay {
		acks := p.acks
		p.acks = nil
		useful = l.compose(path, p, room, excluded)
		p.acks = acks
	}
	if l.tags.Tail() == firstTag {
		return false
	}
	if isFull := p.limit == path.fullPayload() && 2*p.size > p.limit; isFull && l.nextSource(excluded) > 0 {
		path.search.wanted = true
		if p.limit-p.size <= maxPadding {
			p.pad()
		}
	}
	l.emitNumbered(firstTag, now, p, out)
	if path == l.Path {
		l.copyUrgent(now, p, out)
	}
	if acksInTheWay {
		l.emitAcks(path, now, p, out)
	}
	return useful
}

// compose builds a numbered packet, and reports whether a source other than the control source wrote in it.
func (l *Link) compose(path *Path, p *Packet, limit int, excluded uint64) bool {
	l.beginNumbered(path, p, limit)
	before := p.size
	l.fill(p, excluded)
	return p.size > before
}

// finish sends a ping if one is due, and then any acks that are still owed. It reports whether acks have been sent
// on the path in this call of Send.
func (l *Link) finish(path *Path, now time.Duration, p *Packet, out PacketWriter) (sentAcks bool) {
	interval := pingInterval
	if path == l.Path && (l.awaitedPackets > 0 || path.search.probing) {
		interval = path.ackRequestInterval()
	} else if l.Standby != nil {
		interval = standbyPingInterval
	}
	if now-path.ackRequestedAt >= interval {
		firstTag := l.beginNumbered(path, p, path.search.base)
		p.add(kindPing, 0)
		l.emitNumbered(firstTag, now, p, out)
	}
	l.sendAcks(path, now, p, out)
	return path.sentAcks
}

// beginNumbered starts a numbered packet, and lets the control source write first. It returns the position of the
// packet's first tag.
func (l *Link) beginNumbered(path *Path, p *Packet, limit int) (firstTag uint64) {
	firstTag = l.tags.Tail()
	p.begin(path, headerNumbered+l.sent.Tail(), limit)
	p.source = 0
	l.sources[0].source.Write(p)
	return firstTag
}

// fill offers the rest of a packet to each pending source in turn, except those in the mask offered.
//
// If a source's next frame does not fit, the sources after it get no turn either, unless it can have a full packet
// straight after this one. Otherwise small frames would take the allowance as fast as it came, and a large frame
// would never leave.
func (l *Link) fill(p *Packet, offered uint64) {
	var previous *sourceState
	for {
		p.source = l.nextSource(offered)
		if p.source == 0 {
			return
		}
		chosen := &l.sources[p.source]
		before := p.size
		chosen.source.Write(p)
		if p.size > before {
			l.wrote |= 1 << p.source
		} else if chosen.source.Pending() && (previous == nil || !p.path.fullPacketFollows(p.limit)) {
			return
		}
		if previous == nil || previous.priority != chosen.priority {
			l.catchUpIdleSources(chosen)
		}
		chosen.served += uint64((p.size - before) * weightScale / chosen.weight)
		previous = chosen
		offered |= 1 << p.source
	}
}

// catchUpIdleSources raises the served count of each source of the chosen one's priority to at least the chosen
// one's. Otherwise a source that had been idle for a minute would take the whole budget until it had caught up.
func (l *Link) catchUpIdleSources(chosen *sourceState) {
	for i := range l.sources {
		if other := &l.sources[i]; other.priority == chosen.priority {
			other.served = max(other.served, chosen.served)
		}
	}
}

// nextSource returns the index of the pending source that goes next, leaving out those in a mask. It returns 0 if
// there is none, and never considers the control source.
func (l *Link) nextSource(excluded uint64) (best int) {
	for i := 1; i < len(l.sources) && !l.muted; i++ {
		candidate := &l.sources[i]
		current := &l.sources[best]
		better := best == 0 || candidate.priority > current.priority ||
			(candidate.priority == current.priority && candidate.served < current.served)
		if better && excluded&(1<<i) == 0 && candidate.source.Pending() {
			best = i
		}
	}
	return best
}

// sendAcks sends the acks in a packet of their own, if they are owed and no other packet has carried them. While the
// allowance is low, small acks wait for up to ackRequestInterval for a packet to share.
func (l *Link) sendAcks(path *Path, now time.Duration, p *Packet, out PacketWriter) {
	if !path.owesAcks || len(p.acks) == 0 {
		return
	}
	canWait := l.Path.lowOnAllowance() && len(p.acks) <= maxPiggybackAckBytes
	if canWait && now-path.sentAt < path.ackRequestInterval() {
		return
	}
	l.emitAcks(path, now, p, out)
}

func (l *Link) emitAcks(path *Path, now time.Duration, p *Packet, out PacketWriter) {
	p.begin(path, headerAcksOnly, path.MaxPayload)
	l.emit(now, p, out)
}

func (l *Link) emitNumbered(firstTag uint64, now time.Duration, p *Packet, out PacketWriter) {
	l.recordSent(firstTag, p, now)
	l.emit(now, p, out)
}

// emit charges a finished packet to the budget, and writes it out.
func (l *Link) emit(now time.Duration, p *Packet, out PacketWriter) {
	path := p.path
	bytes := p.size + p.path.Overhead
	if p.hasAcks {
		path.sentAcks = true
		path.owesAcks = false
	}
	path.allowance -= float64(bytes)
	if path != l.Path { // there is one budget for both
		l.Path.allowance -= float64(bytes)
	}
	l.Counts.PacketsSent++
	l.Counts.BytesSent += uint64(bytes)
	path.sentAt = now
	out.WritePacket(path.Index, p.buffer[:p.size])
}
