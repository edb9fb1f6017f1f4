// Package capihook declares what the C layer (capi and bindings/web/core) needs from the Go packages beyond their
// public API. Those packages implement it, and hand it out through methods named ForCAPI. Programs outside this module
// cannot import these types, so those methods are not part of the public API.
//
// The interfaces take their event type as a parameter, because this package is below those that declare the events.
package capihook

import (
	"net/netip"
	"time"
)

// Server is the C layer's access to a netcode server.
type Server[Event any] interface {
	// Inject handles a datagram as if a transport had received it, and may overwrite its data. It returns the event that
	// the datagram caused, if any.
	Inject(from netip.AddrPort, data []byte) (Event, bool)
	// NextSequence returns the sequence of the next packet to a client, or 0 if the client is not connected.
	NextSequence(index int) uint64
	// SetMinTokenLifetime makes the server admit tokens as short as this straight after Start, for a program whose
	// config may not say how long its tokens last. An earlier run's tokens of a longer lifetime are then refused only if
	// this library minted them. Call it before Start. A lifetime of 0 or less changes nothing.
	SetMinTokenLifetime(lifetime time.Duration)
}

// Client is the C layer's access to a netcode client.
type Client[Event any] interface {
	// Inject is like [Server.Inject].
	Inject(from netip.AddrPort, data []byte) (Event, bool)
	// NextSequence returns the sequence of the client's next packet.
	NextSequence() uint64
}

// Socket is the C layer's access to a UDP socket on Linux, so that C can send a datagram itself.
type Socket interface {
	// Destination returns the socket's file descriptor, and writes an address as the kernel's struct of the returned size.
	// The memory must be aligned to 4 bytes.
	Destination(to netip.AddrPort, sockaddr *[28]byte) (descriptor, size int)
}

// Session is the C layer's access to a replication session. The C layer copies events into C memory ahead of the game's
// polling, and tells the session later how many of them the game has read.
type Session[Event any] interface {
	// Peek returns the unread event at an index, or nil. Index 0 is the event that Poll would return. The event stays
	// unread, and the pointer is valid until the session's next command.
	Peek(index int) *Event
	// Skip marks up to count events as read, as that many calls of Poll would.
	Skip(count int)
	// Push adds an event of the C layer's own.
	Push(Event)
	// Allowance says which messages of a kind are sure to be accepted, until the session's next command that is not such a
	// message. The index is of a message type if typed is set, and otherwise of a channel. A message of that kind must have
	// been accepted, with no record, and the session must have had no command since but other messages.
	Allowance(to int, typed bool, index int) Allowance
}

// Allowance describes messages that a session is sure to accept. The zero value allows none.
type Allowance struct {
	// MinBytes and MaxBytes bound the size of each message.
	MinBytes, MaxBytes int
	// Room is what the messages may cost in all. Each costs its size and Overhead.
	Room, Overhead int
}

// SessionConfig is the C layer's part of a session's config.
type SessionConfig struct {
	// Allocate supplies the memory of the tables and their history, so that C can keep pointers to it. The memory must be
	// zeroed, aligned to 8 bytes, and valid until the session is closed. Allocate returns nil if it has none. A nil
	// Allocate means Go's heap.
	Allocate func(bytes int) []byte
}
