package udp

import (
	"errors"
	"net/netip"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

// handle is a Winsock socket.
type handle struct {
	socket syscall.Handle
	flows  *flows // nil unless its packets are marked
}

// What package syscall lacks. golang.org/x/sys/windows has most of it, but links a table of every function that it knows.
const (
	winsock22 = 0x0202
	fionbio   = 0x8004667e
	// ipv6TrafficClass is IPV6_TCLASS.
	ipv6TrafficClass = 39
	// dontFragment is both IP_DONTFRAGMENT and IPV6_DONTFRAG.
	dontFragment = 14
	// noHandleInherit is WSA_FLAG_NO_HANDLE_INHERIT.
	noHandleInherit = 0x80

	wsaEMsgSize  = syscall.Errno(10040)
	wsaENetReset = syscall.Errno(10052)
)

// Package syscall uses this DLL itself, and so looks for it in the system's folder alone.
var wsaSocket = syscall.NewLazyDLL("ws2_32.dll").NewProc("WSASocketW")

var startWinsock = sync.OnceValue(func() error { return syscall.WSAStartup(winsock22, new(syscall.WSAData)) })

func newHandle(ipv4 bool, options Options) (handle, error) {
	if err := startWinsock(); err != nil {
		return handle{}, err
	}
	family := syscall.AF_INET6
	level := syscall.IPPROTO_IPV6
	trafficClass := ipv6TrafficClass
	if ipv4 {
		family = syscall.AF_INET
		level = syscall.IPPROTO_IP
		trafficClass = syscall.IP_TOS
	}
	created, _, errno := syscall.SyscallN(wsaSocket.Addr(), uintptr(family), syscall.SOCK_DGRAM, syscall.IPPROTO_UDP, 0, 0, noHandleInherit)
	s := syscall.Handle(created)
	if s == syscall.InvalidHandle {
		return handle{}, errno
	}
	h := handle{socket: s}

	growBuffer(func(bytes int) error { return syscall.SetsockoptInt(s, syscall.SOL_SOCKET, syscall.SO_RCVBUF, bytes) })
	growBuffer(func(bytes int) error { return syscall.SetsockoptInt(s, syscall.SOL_SOCKET, syscall.SO_SNDBUF, bytes) })
	// Neither of these is needed to work: a reset is also skipped when it is read, and the tag is only a hint.
	_ = h.control(syscall.SIO_UDP_CONNRESET, 0)
	if options.Tagged {
		_ = syscall.SetsockoptInt(s, level, trafficClass, expeditedForwarding) // Wine honours this, and has no qWAVE
		h.flows = newFlows(loadQWave(), s)
	}
	err := h.control(fionbio, 1)
	if err == nil && !ipv4 {
		err = syscall.SetsockoptInt(s, level, syscall.IPV6_V6ONLY, 1)
	}
	if err != nil {
		return handle{}, errors.Join(err, h.close())
	}
	return h, nil
}

func (h handle) forbidFragments(ipv4 bool) bool {
	level := syscall.IPPROTO_IPV6
	if ipv4 {
		level = syscall.IPPROTO_IP
	}
	return syscall.SetsockoptInt(h.socket, level, dontFragment, 1) == nil
}

func (h handle) control(code, value uint32) error {
	var returned uint32
	return syscall.WSAIoctl(h.socket, code, (*byte)(unsafe.Pointer(&value)), 4, nil, 0, &returned, nil, 0)
}

func (h handle) bind(address netip.AddrPort) (port uint16, err error) {
	if err := syscall.Bind(h.socket, toSockaddr(address)); err != nil {
		return 0, err
	}
	bound, err := syscall.Getsockname(h.socket)
	return fromSockaddr(bound).Port(), err
}

func (h handle) close() error {
	if h.flows != nil {
		h.flows.close()
	}
	return syscall.Closesocket(h.socket)
}

func (h handle) receiveFrom(buffer []byte) (int, netip.AddrPort, error) {
	var size, flags uint32
	var sender syscall.RawSockaddrAny
	senderBytes := int32(unsafe.Sizeof(sender))
	if err := syscall.WSARecvFrom(h.socket, toWSABuf(buffer), 1, &size, &flags, &sender, &senderBytes, nil, nil); err != nil {
		return 0, netip.AddrPort{}, err
	}
	from, err := sender.Sockaddr()
	return int(size), fromSockaddr(from), err
}

func (h handle) sendTo(data []byte, to netip.AddrPort) {
	if h.flows != nil {
		h.flows.beforeSend(to, time.Now())
	}
	var sent uint32
	_ = syscall.WSASendto(h.socket, toWSABuf(data), 1, &sent, 0, toSockaddr(to), nil, nil)
}

func toWSABuf(data []byte) *syscall.WSABuf {
	return &syscall.WSABuf{Len: uint32(len(data)), Buf: unsafe.SliceData(data)}
}

// passingError reports whether a failed read leaves more to read: it met an oversized datagram, or
// reported what became of an earlier send.
func passingError(err error) bool {
	return errors.Is(err, wsaEMsgSize) || errors.Is(err, syscall.WSAECONNRESET) || errors.Is(err, wsaENetReset)
}

func toSockaddr(address netip.AddrPort) syscall.Sockaddr {
	if address.Addr().Is4() {
		return &syscall.SockaddrInet4{Addr: address.Addr().As4(), Port: int(address.Port())}
	}
	return &syscall.SockaddrInet6{Addr: address.Addr().As16(), Port: int(address.Port()), ZoneId: scopeOf(address.Addr())}
}

func fromSockaddr(address syscall.Sockaddr) netip.AddrPort {
	switch a := address.(type) {
	case *syscall.SockaddrInet4:
		return netip.AddrPortFrom(netip.AddrFrom4(a.Addr), uint16(a.Port))
	case *syscall.SockaddrInet6:
		return netip.AddrPortFrom(ipv6In(a.Addr, a.ZoneId), uint16(a.Port))
	}
	return netip.AddrPort{}
}
