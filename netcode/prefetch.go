package netcode

import (
	"unsafe"

	"github.com/libnetcode/libnetcode/internal/prefetch"
)

// By the time that a server comes back to a client, the kernel's work has pushed that client's memory out of the
// processor's cache. Waiting for it costs more than encrypting a small packet does. So while a server handles one packet,
// it prefetches for the next few. A slot points to a connection, which points to its keys, so each is fetched one packet
// before the next is.

// prefetchSenders is called for each datagram, with those that follow it in its batch.
func (s *slots) prefetchSenders(following []Datagram) {
	if len(following) < 4 || s.taken <= prefetch.FewClients || following[0].Address == following[3].Address {
		return
	}
	prefetch.Object(s.hintFor(following[3].Address))
	s.prefetch(int(*s.hintFor(following[0].Address)), int(*s.hintFor(following[1].Address)), int(*s.hintFor(following[2].Address)))
}

// prefetchRecipients is called for each payload that is sent. Games send to their clients in order.
func (s *slots) prefetchRecipients(index int) {
	if s.taken > prefetch.FewClients && index+3 < len(s.all) {
		s.prefetch(index+1, index+2, index+3)
	}
}

// prefetch is given the slots of the next three packets.
func (s *slots) prefetch(first, second, third int) {
	const used = unsafe.Offsetof(slot{}.keepAlive)
	prefetch.Object((*[used]byte)(unsafe.Pointer(&s.all[third])))
	s.all[second].conn.Prefetch()
	s.all[first].conn.PrefetchKeys()
}
