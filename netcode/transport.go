package netcode

import (
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/wire"
)

// Datagram is some bytes, and the address that they came from or go to.
type Datagram struct {
	Address netip.AddrPort
	Data    []byte
}

// Transport moves batches of datagrams and never blocks. It may lose, repeat or reorder them. Whoever
// opens a transport closes it. It must carry datagrams of 1,232 bytes.
//
// A transport may have these optional methods, which sessions use:
//
//	// SendsConcurrently reports whether calls of Send may overlap.
//	SendsConcurrently() bool
//	// ForbidFragments makes the transport drop a datagram that is too large for the path, instead
//	// of fragmenting it. It returns the largest size that is worth probing, or 0 for no probing.
//	ForbidFragments() int
//	// Simulated reports whether the transport is simulated, and so unfit for production.
//	Simulated() bool
//
// A server also uses a transport's [FloodFilter], if it has one.
//
// Clients and servers look for these optional methods on the transport, and on any transport that it wraps:
//
//	// LookUp is as in [Environment].
//	LookUp(host string, done func([]netip.Addr, error))
//	// Owns reports whether an IP address is one of this machine's.
//	Owns(ip netip.Addr) bool
//	// Unwrap returns the transport that this one passes its datagrams to.
//	Unwrap() Transport
type Transport interface {
	// Address returns the local address.
	Address() netip.AddrPort
	// Reaches reports whether datagrams can be sent to an address of this kind.
	Reaches(address netip.AddrPort) bool
	// Receive returns datagrams that have arrived, and whether more may be waiting. The caller may
	// overwrite their data, which is valid until the next Receive.
	Receive() (batch []Datagram, more bool)
	// Send sends a batch, and keeps none of its memory.
	Send(batch []Datagram)
}

// addressOwner is implemented by a transport on a real network.
type addressOwner interface{ Owns(ip netip.Addr) bool }

// findInterface returns the first transport that implements T, following Unwrap from the given transport.
func findInterface[T any](transport Transport) (T, bool) {
	found, ok := transport.(T)
	if wrapper, wraps := transport.(interface{ Unwrap() Transport }); wraps && !ok {
		return findInterface[T](wrapper.Unwrap())
	}
	return found, ok
}

const (
	// readLimit bounds the datagrams read from one transport in one poll, so that a flood cannot make
	// the poll endless.
	readLimit = 4 * MaxClients
	// sendBatch is how many datagrams are collected before they are sent anyway.
	sendBatch = 64
)

// transportSet presents a client's or server's transports as one stream of incoming datagrams and one queue of outgoing
// datagrams.
type transportSet struct {
	all []Transport

	reading   int        // the transport that read is on
	unread    []Datagram // what is left of its last batch
	readsLeft int        // how many more datagrams it may give in this poll; 0 once it is drained

	writing int // the transport that queued is for
	queued  []Datagram
	arena   []byte // the data of queued
}

func newTransportSet(transports []Transport) (transportSet, error) {
	if slices.Contains(transports, nil) {
		return transportSet{}, errors.New("a transport is nil")
	}
	return transportSet{all: slices.Clone(transports)}, nil
}

// routeTo picks the first transport that reaches an address.
func (s *transportSet) routeTo(address netip.AddrPort) (conn.Route, bool) {
	index := slices.IndexFunc(s.all, func(t Transport) bool { return t.Reaches(address) })
	return conn.Route{Transport: index, Address: address}, index >= 0
}

// routeToAnyForm is like routeTo. If no transport reaches an address such as ::ffff:10.0.0.1, it tries 10.0.0.1
// instead.
func (s *transportSet) routeToAnyForm(address netip.AddrPort) (conn.Route, bool) {
	route, ok := s.routeTo(address)
	if !ok && address.Addr().Is4In6() {
		return s.routeTo(canonical(address))
	}
	return route, ok
}

// routeToServer is like routeToAnyForm. On a real network it also replaces 0.0.0.0 or :: with loopback, because that is
// the address that a server on every interface prints.
func (s *transportSet) routeToServer(address netip.AddrPort) (conn.Route, bool) {
	route, ok := s.routeToAnyForm(address)
	if !ok || !route.Address.Addr().IsUnspecified() {
		return route, ok
	}
	if _, isReal := findInterface[addressOwner](s.all[route.Transport]); isReal {
		loopback := netip.IPv6Loopback()
		if route.Address.Addr().Is4() {
			loopback = loopback4
		}
		route.Address = netip.AddrPortFrom(loopback, address.Port())
	}
	return route, true
}

// beginReading starts a poll.
func (s *transportSet) beginReading() { s.reading, s.readsLeft = 0, readLimit }

// read returns the next datagram of this poll.
func (s *transportSet) read() (from conn.Route, data []byte, ok bool) {
	for len(s.unread) == 0 {
		if s.readsLeft <= 0 {
			s.reading++
			s.readsLeft = readLimit
		}
		if s.reading >= len(s.all) {
			return conn.Route{}, nil, false
		}
		var more bool
		s.unread, more = s.all[s.reading].Receive()
		s.readsLeft -= max(1, len(s.unread))
		if !more {
			s.readsLeft = 0
		}
	}
	datagram := &s.unread[0]
	s.unread = s.unread[1:]
	return conn.Route{Transport: s.reading, Address: datagram.Address}, datagram.Data, true
}

// buffer returns empty memory in which to build a datagram for queue.
func (s *transportSet) buffer(to conn.Route) []byte {
	if to.Transport != s.writing || len(s.queued) == sendBatch {
		s.flush()
		s.writing = to.Transport
	}
	s.arena = slices.Grow(s.arena, wire.MaxProbed)
	return s.arena[len(s.arena):]
}

// queue queues a datagram, which must have been built in the memory that buffer last returned.
func (s *transportSet) queue(to conn.Route, datagram []byte) {
	s.arena = s.arena[:len(s.arena)+len(datagram)]
	s.queued = append(s.queued, Datagram{Address: to.Address, Data: datagram})
}

// seal encrypts and queues a connection's next packet, after the answer to its offer of extensions if that is due.
func (s *transportSet) seal(c *conn.Conn, path int, kind wire.Type, body []byte, now time.Duration) {
	to := c.Paths[path].Route
	if c.AnswerIsDue(now) {
		s.queue(to, c.Answer(s.buffer(to), now))
	}
	s.queue(to, c.Seal(s.buffer(to), path, kind, body, now))
}

func (s *transportSet) flush() {
	if len(s.queued) > 0 {
		s.all[s.writing].Send(s.queued)
		s.queued = s.queued[:0]
		s.arena = s.arena[:0]
	}
}
