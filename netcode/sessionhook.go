package netcode

import (
	"sync"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/sessionhook"
	"github.com/libnetcode/libnetcode/internal/wire"
)

// This file implements package sessionhook. extension.go has the methods that deal with extensions.

type (
	sessionServer struct{ *Server }
	sessionClient struct{ *Client }
)

// ForSession is for package replication, and is not part of the public API. It makes the server consult admission, as
// well as its own slot count, before it accepts a connection.
//
// If reconnects is true, a client id that is already connected may connect again with a new token. Both connections stay
// open until the session closes one. If they come from the same address, the server closes the old one when the new
// handshake completes.
func (s *Server) ForSession(admission sessionhook.Admission, reconnects bool) sessionhook.Server {
	s.acceptor.admission = admission
	s.acceptor.reconnects = reconnects
	return sessionServer{s}
}

// ForSession is for package replication, and is not part of the public API.
func (c *Client) ForSession() sessionhook.Client { return sessionClient{c} }

func (s sessionServer) Conn(index int) *conn.Conn { return s.slots.all[index].conn }

func (s sessionServer) Created() uint64 { return s.acceptor.freshness.created }

func (s sessionServer) KeepAlive() {
	for index := range s.slots.all {
		if s.slots.all[index].conn != nil {
			s.queueKeepAlive(index)
		}
	}
	s.transports.flush()
}

func (s sessionServer) NewPayloadSenders(count int) (senders []sessionhook.PayloadSender) {
	var shared []Transport
	for _, transport := range s.transports.all {
		concurrent, _ := transport.(concurrentSender)
		shared = append(shared, &lockedTransport{Transport: transport, concurrent: concurrent})
	}
	for range count {
		senders = append(senders, &payloadSender{s.Server, transportSet{all: shared}})
	}
	return senders
}

// payloadSender has its own send queue, so that several can encrypt and send in parallel.
type payloadSender struct {
	server     *Server
	transports transportSet
}

func (p *payloadSender) Queue(index, path int, payload []byte) {
	p.server.queuePayload(&p.transports, &p.server.slots.all[index], path, payload)
}

func (p *payloadSender) Flush() { p.transports.flush() }

// lockedTransport lets several goroutines send on one transport.
type lockedTransport struct {
	Transport
	concurrent concurrentSender // or nil; a type assertion in Send could allocate, when the runtime fills its cache
	mu         sync.Mutex
}

type concurrentSender interface{ SendsConcurrently() bool }

func (t *lockedTransport) Send(batch []Datagram) {
	if t.concurrent == nil || !t.concurrent.SendsConcurrently() {
		t.mu.Lock()
		defer t.mu.Unlock()
	}
	t.Transport.Send(batch)
}

func (c sessionClient) Conn() *conn.Conn { return c.conn }

func (c sessionClient) Queue(path int, payload []byte) {
	c.transports.seal(c.conn, path, wire.TypePayload, payload, c.now)
}

func (c sessionClient) KeepAlive() {
	if c.state == StateConnected && c.conn != nil {
		c.queue(c.conn, wire.TypeKeepAlive, clientKeepAlive)
		c.transports.flush()
	}
}

func (c sessionClient) Divert(take func(from conn.Route, datagram []byte)) { c.divert = take }

func (c sessionClient) Hurry() { c.isInHurry = true }

func (c sessionClient) Drop() {
	if c.state > StateDisconnected {
		c.end(StateDisconnected)
	}
}
