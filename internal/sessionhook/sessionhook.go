// Package sessionhook declares what a session needs from a netcode server or client beyond their public API. Package
// netcode implements it, and hands it out through methods named ForSession. Programs outside this module cannot import
// these types, so those methods are not part of the public API.
package sessionhook

import (
	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/wire"
)

// Server is a session's access to its netcode server.
type Server interface {
	// Conn returns the connection in a slot, or nil.
	Conn(index int) *conn.Conn
	// Extend answers a client's offer of extensions, and agrees to those that are allowed.
	Extend(index int, offer []byte, allowed wire.Features) error
	// NewPayloadSenders returns senders that may run in parallel. No two may send to the same client, and nothing else may
	// use the server while they run.
	NewPayloadSenders(count int) []PayloadSender
	// Created returns when the server was created, in Unix nanoseconds.
	Created() uint64
	// KeepAlive sends each client a packet that only shows that the server is still there.
	KeepAlive()
}

// Admission lets a session refuse connections for which the netcode server has a slot. The two counts differ because
// a session also has a local player, observers, and connections that are closing.
type Admission interface {
	// IsFull reports whether to deny a client whose token is under the given key. The client then tries the next server
	// in its token.
	IsFull(clientID uint64, key uint32) bool
	// IsClientIDTaken reports whether a player who has no connection is using the client id.
	IsClientIDTaken(clientID uint64) bool
	// IgnoresClientID reports whether client ids under the key identify nobody, so that any number may share an id.
	IgnoresClientID(key uint32) bool
}

// PayloadSender encrypts and sends payloads for one goroutine.
type PayloadSender interface {
	// Queue takes a payload for a connected client. The path must be open, and the payload must fit it.
	Queue(index, path int, payload []byte)
	// Flush sends what has been queued.
	Flush()
}

// Client is a session's access to its netcode client.
type Client interface {
	// Conn returns the connection, or nil.
	Conn() *conn.Conn
	// Offer returns the bytes that a connected client sends in its first payload to ask for some extensions.
	Offer(features wire.Features) []byte
	// Queue takes a payload. The path must be open, and the payload must fit it.
	Queue(path int, payload []byte)
	// KeepAlive sends the server a packet that only shows that the client is still there, if it is connected.
	KeepAlive()
	// Divert passes each datagram that is not from the client's server to a function, which must copy what it keeps. With nil, such
	// datagrams are refused as usual.
	Divert(take func(from conn.Route, datagram []byte))
	// Drop ends the connection and wipes its keys, without telling the server.
	Drop()
	// Hurry makes the client repeat its handshake packets more often, for a game that is waiting to go on.
	Hurry()
}

// Bot is what the load-testing bots of "netcode bots" ask of a client's session.
type Bot struct {
	// SkipLockstepChecks makes a client in lockstep ignore the server's hashes. A bot simulates nothing, so it would
	// otherwise fail every check and keep asking for the whole world.
	SkipLockstepChecks bool
}
