package link

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"github.com/libnetcode/libnetcode/internal/wire"
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
)

// Kind is the type of a frame.
type Kind uint8

// The kinds of frame, which docs/wire-format.md describes. The link itself handles the first two.
const (
	kindAck Kind = iota
	kindPing
	KindJoin
	KindWelcome
	KindClose
	KindState
	KindReliable
	KindUnreliable
	KindCredit
	KindWrite
	KindInput
	KindTiming
	KindTickReport
	KindCheck
	KindFragment
	// KindTombstone and KindLevelEnd travel only inside fragments.
	KindTombstone
	KindLevelEnd
	KindReceipt
	KindMigration
)

const (
	// Revision is the version of the wire format, for everything after the hello. Both peers must have the same.
	Revision = 2
	// helloPrefix and the revision that follows it never change, so any two releases can tell that they differ.
	helloPrefix = "\x00lnc"
	helloBytes  = len(helloPrefix) + 2

	// A packet's header is a varint. It is headerAcksOnly for a packet that has only acks, and is not itself
	// acknowledged. Otherwise it is headerNumbered plus the packet's number.
	headerAcksOnly = 1
	headerNumbered = 2

	// A frame's header is 16 bits: the kind, above frameSizeBits bits for the size of the body.
	frameHeaderBytes = 2
	frameSizeBits    = 11
	// numberBytes is the longest header of a packet, since no number reaches 2^56.
	numberBytes = 8

	// MaxFrameBytes is the largest body of a frame that every path carries. A source must be able to make progress
	// in frames of this size.
	MaxFrameBytes = BasePayload - numberBytes - frameHeaderBytes
)

// Why a packet cannot be read.
var (
	ErrNotASession = errors.New("the peer speaks the netcode protocol, but is not a session")
	ErrRevision    = errors.New("the peer has another wire revision")
	errMalformed   = errors.New("a packet is malformed")
)

// Packet is a packet being built. A source writes a frame into [Packet.Body], checks its size against
// [Packet.Room], and then calls [Packet.Commit]. A Packet is large, so each worker reuses one for all of its links.
type Packet struct {
	link   *Link
	source int // the index of the source that is writing
	path   *Path
	// urgent is a copy of the frames that are also to be sent on the standby path.
	urgent       []byte
	urgentBuffer [2 << 10]byte
	size, limit  int
	acks         []byte // the body of the ack frame for this call of Send
	hasAcks      bool   // the packet includes that frame
	ackBuffer    [maxAckBytes]byte
	// buffer lets a source write well past the limit before it finds that something does not fit.
	buffer [8 << 10]byte
}

// Detach lets go of the link that the packet was last used for, which may be about to close.
func (p *Packet) Detach() { p.link, p.path = nil, nil }

// Room returns the maximum size of the next frame's body. It may be negative.
func (p *Packet) Room() int { return p.limit - p.size - frameHeaderBytes }

// Body returns the memory for the next frame's body, of which several KiB beyond Room may be overwritten.
func (p *Packet) Body() []byte { return p.buffer[p.size+frameHeaderBytes:] }

// Commit adds the frame that was written in Body. The tag is any value by which the source can recognise the frame.
// It is passed back to [Source.Acked] or [Source.Lost].
func (p *Packet) Commit(kind Kind, size int, tag uint64) {
	from := p.size
	p.add(kind, size)
	if p.link.Duplicates {
		urgent := p.link.notUrgent&(1<<p.source) == 0
		idempotent := kind == KindInput || kind == KindReliable // receiving one twice does no harm
		if urgent && idempotent {
			p.urgent = append(p.urgent, p.buffer[from:p.size]...)
		}
	}
	p.link.tags.Push(frameTag{source: p.source, value: tag})
}

// add writes the header of a frame whose body is already in place.
func (p *Packet) add(kind Kind, size int) {
	binary.LittleEndian.PutUint16(p.buffer[p.size:], uint16(kind)<<frameSizeBits|uint16(size))
	p.size += frameHeaderBytes + size
}

func (p *Packet) pad() {
	clear(p.buffer[p.size:p.limit])
	p.size = p.limit
}

// begin starts a packet of up to limit bytes: the hello until it is acknowledged, the header, and the acks if they
// are due.
func (p *Packet) begin(path *Path, header uint64, limit int) {
	start := p.buffer[:0]
	if !p.link.helloAcked {
		start = append(start, helloPrefix...)
		start = binary.LittleEndian.AppendUint16(start, Revision)
		start = append(start, p.link.Offer...)
		if p.link.Offer == nil {
			start = binary.LittleEndian.AppendUint32(start, 0)
		}
	}
	p.path = path
	p.size = len(binary.AppendUvarint(start, header))
	p.limit = limit
	acksDue := len(p.acks) > 0 && !path.sentAcks
	isMTUProbe := limit > path.MaxPayload // likely to be lost, and so no place for acks
	canPiggyback := len(p.acks) <= maxPiggybackAckBytes && !isMTUProbe
	p.hasAcks = acksDue && (canPiggyback || header == headerAcksOnly)
	if p.hasAcks {
		p.add(kindAck, copy(p.Body(), p.acks))
	}
}

// Receive reads a packet that came on a path, and passes its frames to a sink.
func (l *Link) Receive(packet []byte, path int, now time.Duration, sink Sink) error {
	l.Counts.PacketsReceived++
	l.Counts.BytesReceived += uint64(len(packet) + l.Path.InboundOverhead)
	packet, err := l.readHello(packet, sink)
	if err != nil {
		return err
	}
	in := bitio.NewCursor(packet)
	header := in.Uvarint()
	if header < headerAcksOnly || header >= 1<<62 {
		return errMalformed
	}

	allStored := true
	hadAcks := false
	for in.Len() > 0 {
		frame := in.Uint16()
		if frame == 0 { // the rest is padding
			break
		}
		kind := Kind(frame >> frameSizeBits)
		body := in.Bytes(uint64(frame) % (1 << frameSizeBits))
		stored := true
		switch {
		case in.Failed() || (header == headerAcksOnly && kind != kindAck) || (kind == kindAck && hadAcks):
			err = errMalformed
		case kind == kindAck:
			hadAcks = true
			err = l.readAcks(body, now)
		case kind != kindPing:
			stored, err = sink.Frame(kind, body)
		}
		if err != nil {
			return err
		}
		allStored = allStored && stored
	}
	if allStored && header >= headerNumbered {
		l.received.add(header-headerNumbered, now)
		l.pathAt(path).owesAcks = true
	}
	return nil
}

func hasHello(packet []byte) bool {
	return len(packet) >= helloBytes && string(packet[:len(helloPrefix)]) == helloPrefix
}

// readHello checks the hello, if the packet has one, and returns what follows it. The peer's first packet must have
// one.
func (l *Link) readHello(packet []byte, sink Sink) (rest []byte, err error) {
	if !hasHello(packet) {
		if !l.helloReceived {
			return nil, ErrNotASession
		}
		return packet, nil
	}
	if peerRevision := binary.LittleEndian.Uint16(packet[len(helloPrefix):]); peerRevision != Revision {
		return nil, fmt.Errorf("%w: %d, where this library has %d", ErrRevision, peerRevision, Revision)
	}
	offer := wire.OfferIn(packet[helloBytes:])
	switch {
	case offer == nil:
		err = errMalformed
	case !l.helloReceived:
		l.helloReceived = true
		err = sink.Hello(offer)
	}
	return packet[helloBytes+len(offer):], err
}
