// Package udp is the transport for real networks. It uses raw non-blocking sockets, not the net
// package, so that it needs no poller thread. On Linux it moves a batch in one system call, and a burst to one
// peer as one buffer.
package udp

import (
	"errors"
	"fmt"
	"net/netip"

	"github.com/libnetcode/libnetcode/netcode"
)

const (
	// datagramBytes is more than any valid datagram, so one that is cut short is still refused for its size.
	datagramBytes = 1536
	// A socket reads minBatch datagrams at a time, and more once it proves busy: a quiet one stays small.
	minBatch = 4
	maxBatch = 64

	socketBufferBytes = 4 << 20
	// expeditedForwarding is DSCP 46, as the whole TOS byte.
	expeditedForwarding = 46 << 2
)

// ErrBind is wrapped by the error for an address that is in use or is not this machine's.
var ErrBind = errors.New("cannot bind")

// Options adjust a socket. The zero value suits most uses.
type Options struct {
	// Tagged marks outgoing packets for low latency (DSCP 46), which Wi-Fi routers may honour.
	// On Windows the mark is DSCP 40, and needs the qWAVE service.
	Tagged bool
}

// Socket is a [netcode.Transport] for one address family. Only one goroutine at a time may use it, but
// calls of Send may overlap each other.
type Socket struct {
	handle  handle
	closed  bool
	address netip.AddrPort
	buffers []byte
	batch   []netcode.Datagram
	batcher batcher
}

// Open binds a socket. Port 0 picks a free port. An IPv6 socket does not take IPv4 traffic, so open
// one of each to serve both.
func Open(address netip.AddrPort, options Options) (*Socket, error) {
	if !address.IsValid() {
		return nil, errors.New("cannot open a UDP socket: the address is not set")
	}
	address = netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
	h, err := newHandle(address.Addr().Is4(), options)
	if err != nil {
		return nil, fmt.Errorf("cannot open a UDP socket for %v: %w", address, err)
	}
	port, err := h.bind(address)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%w %v: %w", ErrBind, address, err), h.close())
	}
	s := &Socket{handle: h, address: netip.AddrPortFrom(address.Addr(), port)}
	s.resize(minBatch)
	return s, nil
}

// Wildcard returns the address on which a server listens: every interface of the same family, and the
// same port.
func Wildcard(address netip.AddrPort) netip.AddrPort {
	if address.Addr().Unmap().Is4() {
		return netip.AddrPortFrom(netip.IPv4Unspecified(), address.Port())
	}
	return netip.AddrPortFrom(netip.IPv6Unspecified(), address.Port())
}

// Address returns the bound address, with the real port.
func (s *Socket) Address() netip.AddrPort { return s.address }

// Reaches reports whether an address is of the socket's family, and is not from [netcode.HandleAddress].
func (s *Socket) Reaches(address netip.AddrPort) bool {
	_, isHandle := netcode.HandleOf(address)
	return !isHandle && !address.Addr().Is4In6() && address.Addr().BitLen() == s.address.Addr().BitLen()
}

// Owns reports whether an IP address is one of this machine's, by whether a socket can be bound to it.
//
// Some systems let a socket be bound to any address, as Linux does with ip_nonlocal_bind. There, only loopback counts.
func (*Socket) Owns(ip netip.Addr) bool {
	nobodys := netip.MustParseAddr("2001:db8::dead") // these two are reserved for documentation
	if ip.Is4() {
		nobodys = netip.MustParseAddr("203.0.113.253")
	}
	return !ip.IsMulticast() && canBind(ip) && (ip.IsLoopback() || !canBind(nobodys))
}

func canBind(ip netip.Addr) bool {
	h, err := newHandle(ip.Is4(), Options{})
	if err != nil {
		return false
	}
	_, err = h.bind(netip.AddrPortFrom(ip, 0))
	return errors.Join(err, h.close()) == nil
}

// Receive implements [netcode.Transport].
func (s *Socket) Receive() (batch []netcode.Datagram, more bool) {
	if s.closed {
		return nil, false
	}
	count, more := s.receive()
	batch = s.batch[:count]
	if count == len(s.batch) && count < maxBatch {
		s.resize(4 * count)
	}
	return batch, more
}

// Send implements [netcode.Transport]. A datagram that the system does not take is lost, as it might
// be anywhere on the network.
func (s *Socket) Send(batch []netcode.Datagram) {
	if !s.closed {
		s.send(batch)
	}
}

// SendsConcurrently reports true; see [netcode.Transport].
func (s *Socket) SendsConcurrently() bool { return true }

// ForbidFragments returns the largest datagram that fits Ethernet, or 0 if the system may still fragment datagrams.
func (s *Socket) ForbidFragments() int {
	const (
		ethernet = 1500
		udp      = 8
		ip4      = 20
		ip6      = 40
	)
	ipv4 := s.address.Addr().Is4()
	switch {
	case s.closed || !s.handle.forbidFragments(ipv4):
		return 0
	case ipv4:
		return ethernet - ip4 - udp
	}
	return ethernet - ip6 - udp
}

// Close releases the port. A closed socket sends and receives nothing.
func (s *Socket) Close() error {
	if s.closed {
		return nil
	}
	s.closed = true
	return s.handle.close()
}

func (s *Socket) resize(count int) {
	s.buffers = make([]byte, count*datagramBytes)
	s.batch = make([]netcode.Datagram, count)
	s.batcher.prepare(s)
}

func (s *Socket) buffer(i int) []byte {
	return s.buffers[i*datagramBytes : (i+1)*datagramBytes : (i+1)*datagramBytes]
}

// growBuffer asks for a large socket buffer, and halves the size each time that the system refuses.
func growBuffer(set func(bytes int) error) {
	for bytes := socketBufferBytes; bytes >= 64<<10 && set(bytes) != nil; bytes /= 2 {
		continue
	}
}
