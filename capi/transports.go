package main

// #include "shared.h"
import "C"

import (
	"net/netip"
	"unsafe"

	"github.com/libnetcode/libnetcode/internal/capihook"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/udp"
)

type cDatagram = C.struct_lnc_datagram

// sharedSocket is a UDP socket on which C can send too.
type sharedSocket struct {
	*udp.Socket
	hook capihook.Socket
	peer *peer
}

// letCSend wraps a transport if it is a socket on a system where C can send, which is Linux.
func (p *peer) letCSend(transport netcode.Transport) netcode.Transport {
	socket, _ := transport.(*udp.Socket)
	if hooked, ok := transport.(interface{ ForCAPI() capihook.Socket }); ok {
		return &sharedSocket{Socket: socket, hook: hooked.ForCAPI(), peer: p}
	}
	return transport
}

// leaveForC makes the peer's sockets leave a lone datagram in C's memory, for lnc_datagram_send. It is for a command that
// sends only once, so that nothing overtakes the datagram. nil ends it.
func (p *peer) leaveForC(left *cDatagram) { p.left = left }

func (s *sharedSocket) Send(batch []netcode.Datagram) {
	left := s.peer.left
	if left == nil || len(batch) != 1 {
		s.Socket.Send(batch)
		return
	}
	descriptor, size := s.hook.Destination(batch[0].Address, (*[len(left.address)]byte)(unsafe.Pointer(&left.address)))
	left.socket = C.int(descriptor)
	left.address_size = C.uint32_t(size)
	left.size = C.uint32_t(copy(bytesAt(&left.data[0], len(left.data)), batch[0].Data))
}

// override is the transport for override_send_and_receive, with which the application carries the datagrams. It reads
// the inbox that C has filled, and queues each datagram that it sends for C to pass to the send override.
type override struct {
	sharedPeer *C.struct_lnc_peer
	address    netip.AddrPort
	batch      [1]netcode.Datagram
	buffer     [C.LNC_MAX_DATAGRAM]byte
}

func (o *override) Address() netip.AddrPort { return o.address }

func (o *override) Reaches(netip.AddrPort) bool { return true }

// Receive copies one datagram at a time, because a callback may refill the inbox in the middle of a poll.
func (o *override) Receive() (batch []netcode.Datagram, more bool) {
	header, data := take(&o.sharedPeer.inbox)
	if header == nil {
		return nil, false
	}
	size := copy(o.buffer[:], data)
	o.batch[0] = netcode.Datagram{Address: addressFromC(&header.address), Data: o.buffer[:size]}
	if header.kind == C.LNC_ENTRY_HOST_DATAGRAM {
		o.batch[0].Address = netcode.HandleAddress(uint64(header.sequence))
	}
	return o.batch[:], true
}

func (o *override) Send(batch []netcode.Datagram) {
	for _, datagram := range batch {
		push(&o.sharedPeer.pending, &entry{kind: C.LNC_ENTRY_DATAGRAM, address: addressToC(datagram.Address)}, datagram.Data)
	}
}

// hostTransport is the transport behind netcode_session_feed and netcode_session_drain. The application names each peer
// by a handle, which package netcode carries as an address.
type hostTransport struct {
	override
	outbox *buffer
}

func (h *hostTransport) Reaches(address netip.AddrPort) bool {
	_, isHandle := netcode.HandleOf(address)
	return isHandle
}

func (h *hostTransport) Send(batch []netcode.Datagram) {
	for _, datagram := range batch {
		to, _ := netcode.HandleOf(datagram.Address)
		if h.outbox.tail-h.outbox.head < C.LNC_OUTBOX_LIMIT {
			push(h.outbox, &entry{kind: C.LNC_ENTRY_HOST_DATAGRAM, sequence: C.uint64_t(to)}, datagram.Data)
		}
	}
}
