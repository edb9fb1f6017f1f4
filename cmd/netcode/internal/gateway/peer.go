package gateway

import (
	"context"
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/libnetcode/libnetcode/internal/wire"
)

// maxDatagram has room for the protocol's largest. Anything larger is a probe of the path, and should fail: SCTP would
// carry it in pieces, and lose it with any one of them.
const maxDatagram = 1280

// closeReason is why a peer ended.
type closeReason string

const (
	closed       closeReason = "closed"
	idle         closeReason = "idle"
	extraChannel closeReason = "extra_channel"
	fellBack     closeReason = "fell_back" // UDP did not get through, and the browser has opened a WebSocket instead
)

// The values of the metrics' label "transport".
const (
	overWebRTC    = "webrtc"
	overWebSocket = "websocket"
)

// transport is the way to one browser: a [dataChannel] or a [webSocket].
type transport interface {
	// isBacklogged reports whether a datagram that was sent now would wait too long to be of use.
	isBacklogged() bool
	send(datagram []byte) error
	// close reports nothing, since the browser may have gone already.
	close()
}

// receiver is what a transport reports to.
type receiver interface {
	opened(transport string)
	toServer(datagram []byte)
	end(why closeReason)
}

// peer joins one browser to a UDP socket of its own, by whose port the server tells it from others.
type peer struct {
	idle           time.Duration
	packets, bytes *rate.Limiter
	metrics        *metrics
	local          bool // the browser is on this machine

	socket *net.UDPConn
	ended  chan closeReason

	born time.Time
	// These are when each side last spoke, as a time since born.
	browserHeard, serverHeard atomic.Int64
}

func newPeer(l limits, m *metrics, server netip.AddrPort, local bool) (*peer, error) {
	// A connected socket hears only from that server.
	socket, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(server))
	if err != nil {
		return nil, err
	}
	return &peer{
		idle: l.idle, metrics: m, local: local, socket: socket, ended: make(chan closeReason, 1), born: time.Now(),
		packets: rate.NewLimiter(rate.Limit(l.packetsPerSecond), l.packetsPerSecond),
		bytes:   rate.NewLimiter(rate.Limit(l.bytesPerSecond), l.bytesPerSecond),
	}, nil
}

// run forwards until the peer or the context ends.
func (p *peer) run(ctx context.Context, browser transport) closeReason {
	go p.toBrowser(browser)
	for {
		// Both sides must send, or junk that no server answers could hold a peer slot for ever.
		left := time.Duration(min(p.browserHeard.Load(), p.serverHeard.Load())) + p.idle - time.Since(p.born)
		if left <= 0 {
			return idle
		}
		select {
		case <-time.After(left):
		case why := <-p.ended:
			return why
		case <-ctx.Done():
			return closed
		}
	}
}

func (p *peer) opened(transport string) { p.metrics.connections.WithLabelValues(transport).Inc() }

func (p *peer) toServer(datagram []byte) {
	now := time.Now()
	p.browserHeard.Store(int64(now.Sub(p.born)))
	switch {
	case len(datagram) > maxDatagram:
		p.metrics.tooLarge.Inc()
	case !p.packets.AllowN(now, 1) || !p.bytes.AllowN(now, len(datagram)):
		p.metrics.tooFast.Inc()
	case !p.local && isUnderZeroKey(datagram):
		p.metrics.zeroKey.Inc()
	default:
		if _, err := p.socket.Write(datagram); err == nil {
			p.metrics.toServer.count(datagram)
		}
	}
}

// isUnderZeroKey reports whether a datagram is a connection request whose token is sealed under a key of zeros. A
// server with that key admits only its own machine, and would take the gateway's browsers for that.
func isUnderZeroKey(datagram []byte) bool {
	if !wire.IsRequest(datagram) {
		return false
	}
	var request wire.Request
	return request.Parse(datagram) == nil && request.Open(&wire.Private{}, &wire.Key{}) == nil
}

func (p *peer) toBrowser(browser transport) {
	buffer := make([]byte, maxDatagram+1)
	for {
		size, err := p.socket.Read(buffer)
		switch {
		case isTruncated(err):
			size = len(buffer)
		case isPassing(err): // it reports an earlier datagram that was refused, and the server may yet start
			continue
		case err != nil:
			return
		}
		p.serverHeard.Store(int64(time.Since(p.born)))
		switch {
		case size > maxDatagram:
			p.metrics.tooLarge.Inc()
		case browser.isBacklogged():
			p.metrics.backlogged.Inc()
		case browser.send(buffer[:size]) == nil:
			p.metrics.toBrowser.count(buffer[:size])
		}
	}
}

// end keeps the first reason that it is given.
func (p *peer) end(why closeReason) {
	select {
	case p.ended <- why:
	default:
	}
}

func (p *peer) close() { _ = p.socket.Close() } // it has nothing to flush
