package conn

import (
	"time"

	"github.com/libnetcode/libnetcode/internal/wire"
)

const (
	// RenewalInterval is how often a client moves on to new keys, and its server follows.
	RenewalInterval = time.Minute
	// minEpoch is the minimum time between two renewals, which limits the work that a client can cause.
	minEpoch = time.Second
)

// extension holds the keys of an extended connection. The keys are renewed regularly. Each set lasts for one epoch, and
// a packet carries the low bit of its epoch.
//
// One bit is enough because neither side is ever more than one epoch ahead. The client starts sending in epoch N+1 only
// after it has received a packet of epoch N. The server starts only after it has received a packet of epoch N+1.
type extension struct {
	send                    wire.Cipher
	previous, current, next wire.Cipher // for receiving
	sendEpoch, receiveEpoch uint64
	firstSequence           uint64 // of the first packet received in the current epoch
	renewedAt               time.Duration

	isServer bool
	// answer is the server's reply to the client's offer. The server repeats it until a packet under the new keys shows
	// that it has arrived, and it is then nil.
	answer     []byte
	answeredAt time.Duration
	signal     [wire.SignalBytes]byte // scratch
	ids        *wire.IDs              // a pointer, so that a server does not prefetch what it seldom reads
}

// Extend moves a connection to the keys of a finished exchange.
func (c *Conn) Extend(agreed *wire.Exchange, isServer bool, now time.Duration) {
	x := &extension{isServer: isServer, renewedAt: now, answeredAt: -1}
	c.Features = agreed.Features
	c.extension = x
	x.ids = &agreed.IDs
	if isServer {
		x.current, x.send = agreed.Ciphers(&c.receive, &c.send)
		x.answer = agreed.Answer
	} else {
		x.send, x.current = agreed.Ciphers(&c.send, &c.receive)
		x.send.IDs = x.ids
		c.wipeHandshakeKeys()
	}
	x.next.Rekey(&x.current)
	x.previous.Rekey(&x.current) // only allocates the cipher; it is unused until the first renewal
}

// HasID reports whether a packet has one of the connection's ids.
func (c *Conn) HasID(packet *wire.Packet) bool {
	return c.extension != nil && c.extension.ids.Match(packet)
}

// AnswerIsDue reports whether a server must send its answer to the client's offer before its next packet. Until the
// answer is known to have arrived, it is sent once in each frame that sends anything.
func (c *Conn) AnswerIsDue(now time.Duration) bool {
	return c.extension != nil && c.extension.answer != nil && now > c.extension.answeredAt
}

// Answer appends the packet with the server's answer to dst. It uses the handshake's keys, since the client has no others yet.
func (c *Conn) Answer(dst []byte, now time.Duration) []byte {
	c.extension.answeredAt = now
	return c.send.Seal(dst, wire.TypeAnswer, c.next(now), c.extension.answer)
}

// Signal appends a packet that carries a [wire.Signal] to dst. The connection must be extended.
func (c *Conn) Signal(dst []byte, path int, signal wire.Signal, cookie wire.Cookie, now time.Duration) []byte {
	x := c.extension
	return x.send.Seal(dst, x.kind(path)|wire.FlagSignal, c.next(now), append(append(x.signal[:0], byte(signal)), cookie[:]...))
}

// Renew moves a client on to its next keys, if it is time.
func (c *Conn) Renew(now time.Duration) {
	if x := c.extension; x != nil && x.sendEpoch == x.receiveEpoch && now-x.renewedAt >= RenewalInterval {
		x.renew(now)
	}
}

func (x *extension) renew(now time.Duration) {
	x.send.Rekey(&x.send)
	x.sendEpoch++
	x.renewedAt = now
}

func (x *extension) kind(path int) wire.Type {
	return wire.TypeExtended | wire.Type(x.sendEpoch)&wire.FlagPhase | wire.Type(path)*wire.FlagPath
}

// open decrypts a packet with the keys of its epoch. The first packet that opens under the next epoch's keys makes that
// epoch current.
func (x *extension) open(packet *wire.Packet, now time.Duration) (body []byte, ok bool) {
	switch {
	case (packet.Type^wire.Type(x.receiveEpoch))&wire.FlagPhase == 0:
		return x.current.Open(packet)
	case packet.Sequence < x.firstSequence:
		return x.previous.Open(packet)
	case x.isServer && now-x.renewedAt < minEpoch, !x.isServer && x.sendEpoch == x.receiveEpoch:
		return nil, false
	}
	if body, ok = x.next.Open(packet); ok {
		oldest := x.previous
		x.previous = x.current
		x.current = x.next
		x.next = oldest
		x.next.Rekey(&x.current)
		x.receiveEpoch++
		x.firstSequence = packet.Sequence
		if x.isServer {
			x.renew(now)
		} else { // the server has only just renewed, and would refuse another renewal within minEpoch
			x.renewedAt = max(x.renewedAt, now+2*minEpoch-RenewalInterval)
		}
	}
	return body, ok
}

func (x *extension) wipe() {
	for _, cipher := range []*wire.Cipher{&x.send, &x.previous, &x.current, &x.next} {
		cipher.Wipe()
	}
	*x.ids = wire.IDs{}
}
