// Package conn encrypts and decrypts the packets of one connection. It holds the connection's keys, sequence, replay
// window and network paths. It knows nothing of slots or handshakes, and does no I/O. Sealing (encrypting) a packet
// touches only its Conn, so different connections may seal in parallel.
package conn

import (
	"errors"
	"time"

	"github.com/libnetcode/libnetcode/internal/antireplay"
	"github.com/libnetcode/libnetcode/internal/wire"
)

// SendInterval is how often an idle peer sends a keep-alive, and how often a client repeats a handshake packet.
const SendInterval = 100 * time.Millisecond

// Why a packet does not open.
var (
	ErrReplayed  = errors.New("the packet has arrived before, or is too old to tell")
	ErrForged    = errors.New("the packet fails authentication")
	ErrTooFast   = errors.New("the peer has exceeded its inbound rate limit")
	ErrWrongForm = errors.New("the connection does not use packets of that form now")
)

// Conn is one end of a connection.
type Conn struct {
	LastSent, LastReceived time.Duration
	// LastPath is the path of the last packet that opened.
	LastPath int
	// Sequence is that of the next packet. Lowering it would repeat a nonce.
	Sequence uint64
	// KeyID names the private key that admitted the peer. It is used on servers only.
	KeyID uint32
	// InboundLimit limits the rate at which the peer's packets are decrypted.
	InboundLimit InboundLimit
	// Features is 0 until the connection is extended.
	Features wire.Features

	// send and receive have the handshake's keys. On an extended connection they are wiped once the peer is known to
	// have the new keys.
	send, receive wire.Cipher
	windows       [2]antireplay.Window // one for each path, so that a fast path cannot make a slow path's packets look too old
	extension     *extension

	// Paths[0] is the path that the handshake used. Paths[1] is open only with [wire.Multipath]. They come last because
	// most packets use only the first route; see [Conn.Prefetch].
	Paths [2]Path
}

// Accept returns a server's end of a connection.
func Accept(secrets *wire.Secrets, route Route, now time.Duration) *Conn {
	c := newConn(route, now)
	c.receive, c.send = secrets.Ciphers()
	return c
}

// Dial returns a client's end of a connection.
func Dial(secrets *wire.Secrets, route Route, now time.Duration) *Conn {
	c := newConn(route, now)
	c.send, c.receive = secrets.Ciphers()
	return c
}

func newConn(route Route, now time.Duration) *Conn {
	return &Conn{Paths: [2]Path{{Route: route}}, LastSent: now, LastReceived: now}
}

// Seal appends the connection's next packet to dst. kind is always a standard packet type. On an extended connection,
// Seal writes the extended equivalent.
func (c *Conn) Seal(dst []byte, path int, kind wire.Type, body []byte, now time.Duration) []byte {
	x := c.extension
	switch {
	case x == nil:
		return c.send.Seal(dst, kind, c.next(now), body)
	case kind == wire.TypePayload:
		return x.send.Seal(dst, x.kind(path), c.next(now), body)
	case kind == wire.TypeDisconnect:
		return c.Signal(dst, path, wire.SignalDisconnect, wire.Cookie{}, now)
	}
	return c.Signal(dst, path, wire.SignalKeepAlive, wire.Cookie{}, now)
}

func (c *Conn) next(now time.Duration) uint64 {
	c.LastSent = now
	c.Sequence++
	return c.Sequence - 1
}

// SealAt appends a packet of the handshake, whose sequence comes from the server's own counter. That
// counter stays above 2^63, where no connection's sequence reaches.
func (c *Conn) SealAt(dst []byte, kind wire.Type, sequence uint64, body []byte) []byte {
	return c.send.Seal(dst, kind, sequence, body)
}

// Open checks a packet against the replay window, then decrypts it in place.
func (c *Conn) Open(packet *wire.Packet, now time.Duration) (body []byte, err error) {
	sequenced := packet.Type.Sequenced()
	x := c.extension
	ok := false
	extended := packet.Type >= wire.TypeExtended
	switch {
	case sequenced && !c.windows[packet.Path()].Fresh(packet.Sequence):
		return nil, ErrReplayed
	case !c.InboundLimit.allows(now):
		return nil, ErrTooFast
	case extended && x != nil:
		if body, ok = x.open(packet, now); ok && x.answer != nil {
			c.wipeHandshakeKeys()
		}
	case !extended && (x == nil || x.answer != nil):
		body, ok = c.receive.Open(packet)
	default:
		return nil, ErrWrongForm
	}
	if !ok {
		return nil, ErrForged
	}
	if sequenced { // a packet that could be a replay does not show that the peer is alive
		c.windows[packet.Path()].Mark(packet.Sequence)
		c.InboundLimit.charge(len(body))
		c.LastReceived = now
		c.LastPath = packet.Path()
	}
	return body, nil
}

// Idle reports whether it is time to send something, so that the peer does not time out.
func (c *Conn) Idle(now time.Duration) bool { return now-c.LastSent >= SendInterval }

func (c *Conn) wipeHandshakeKeys() {
	c.send.Wipe()
	c.receive.Wipe()
	if c.extension != nil {
		c.extension.answer = nil
	}
}

// Wipe zeroes the keys. The connection cannot be used again.
func (c *Conn) Wipe() {
	c.wipeHandshakeKeys()
	if c.extension != nil {
		c.extension.wipe()
	}
}
