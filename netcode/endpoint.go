package netcode

import (
	"errors"
	"fmt"
	"time"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/steady"
	"github.com/libnetcode/libnetcode/internal/wire"
)

// endpoint is what a client and a server have in common: the time, the transports, and the counts of refused datagrams.
type endpoint struct {
	env        Environment
	transports transportSet
	now        time.Duration
	clock      steady.Clock
	refused    Refusals
	polling    bool // a poll has begun and has not run to its end
}

// beginPoll reports whether this is a new poll, and not the rest of one that was left early.
func (e *endpoint) beginPoll(now time.Duration) bool {
	e.now = e.clock.Next(e.now, now)
	if e.polling {
		return false
	}
	e.polling = true
	e.transports.beginReading()
	return true
}

func (e *endpoint) endPoll() {
	e.transports.flush()
	e.polling = false
}

// queue encrypts a packet for each of a connection's open paths, and queues it.
func (e *endpoint) queue(c *conn.Conn, kind wire.Type, body []byte) {
	e.transports.seal(c, 0, kind, body, e.now)
	if c.Paths[1].Open() {
		e.transports.seal(c, 1, kind, body, e.now)
	}
}

func (e *endpoint) sendDisconnects(c *conn.Conn) {
	for range disconnectPackets {
		e.queue(c, wire.TypeDisconnect, nil)
	}
	e.transports.flush()
}

// open decrypts a packet in place, or counts why it cannot.
func (e *endpoint) open(c *conn.Conn, packet *wire.Packet) ([]byte, bool) {
	body, err := c.Open(packet, e.now)
	if err != nil {
		e.refuse(err)
	}
	return body, err == nil
}

// refuse counts an error of [conn.Conn.Open].
func (e *endpoint) refuse(err error) {
	switch {
	case errors.Is(err, conn.ErrReplayed):
		e.refused.count(RefusedReplay)
	case errors.Is(err, conn.ErrTooFast):
		e.refused.count(RefusedTooFast)
	case errors.Is(err, conn.ErrWrongForm):
		e.refused.count(RefusedUnexpected)
	default:
		e.refused.count(RefusedForgery)
	}
}

// overdue reports whether more than timeout has passed since a moment. A timeout of 0 or less never passes.
func (e *endpoint) overdue(since, timeout time.Duration) bool {
	return timeout > 0 && e.now-since > timeout
}

func checkPayload(payload []byte) error {
	if len(payload) < 1 || len(payload) > MaxPayload {
		return fmt.Errorf("%w: %d bytes, not 1 to %d", ErrPayloadSize, len(payload), MaxPayload)
	}
	return nil
}

// loopbackSender is the sending half of a loopback connection.
type loopbackSender struct {
	deliver  Loopback
	sequence uint64
}

func (l *loopbackSender) send(payload []byte) error {
	if err := checkPayload(payload); err != nil {
		return err
	}
	l.sequence++
	l.deliver(payload, l.sequence-1)
	return nil
}
