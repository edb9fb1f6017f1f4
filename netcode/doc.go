// Package netcode makes secure client and server connections over datagrams, with Glenn Fiedler's
// netcode protocol in versions 1.03 and 1.02. A backend mints a [Token], a [Client] presents it, and a
// [Server] that shares the backend's key admits the client. Both can then send unreliable payloads.
//
// The package opens no socket and starts no goroutine. Datagrams move through a [Transport], the time
// is an argument, and the wall clock and randomness come from an [Environment]. Times count from any
// fixed moment. If the application's clock is set back, the step counts as no time, and time continues from there.
//
// Only one goroutine at a time may use a client or a server.
package netcode

import (
	"errors"

	"github.com/libnetcode/libnetcode/internal/wire"
)

// LibraryVersion is the version of this library.
const LibraryVersion = "0.2.0"

// Sizes and limits.
const (
	// MaxPayload is the maximum size of a payload, in bytes.
	MaxPayload = wire.MaxPayload
	// MaxClients is the maximum number of slots on a server.
	MaxClients = 4096
	// MaxStandardClients is the maximum number of slots that other implementations' clients accept.
	MaxStandardClients = 256
	// TokenBytes is the size of a connect token.
	TokenBytes = wire.TokenBytes
	// MaxTokenAddresses is the maximum number of servers in one token.
	MaxTokenAddresses = wire.MaxAddresses
)

// disconnectPackets is how many copies of a disconnect are sent, since none is acknowledged.
const disconnectPackets = 10

// Key is the private key that a backend shares with its servers, and never with a client.
type Key = [wire.KeyBytes]byte

// UserData is what a backend tells a server about a client, inside the client's token.
type UserData = [wire.UserDataBytes]byte

// Version is a version of the wire protocol. It prints as "1.03".
type Version = wire.Version

// The versions of the wire protocol. 1.02 can repeat a key and nonce, so use it only while migrating.
const (
	Version102 Version = wire.V102
	Version103 Version = wire.V103
)

// Errors that callers may want to tell apart. Returned errors wrap them with details, so use [errors.Is].
var (
	ErrInvalidToken = errors.New("invalid connect token")
	ErrNotConnected = errors.New("not connected")
	ErrPayloadSize  = errors.New("wrong payload size")
)

// EventKind says what a [ServerEvent] or [ClientEvent] reports.
type EventKind int

// The kinds of event.
const (
	// EventPayload is a payload from the peer.
	EventPayload EventKind = iota + 1
	// EventConnected is a client that has taken a slot on a server.
	EventConnected
	// EventDisconnected is a client that has timed out or left a server.
	EventDisconnected
	// EventStateChanged is a change in [Client.State].
	EventStateChanged
)

// Loopback receives the payloads of a connection within one process, which uses no transport. The payload is valid only
// during the call, so copy it to keep it.
type Loopback func(payload []byte, sequence uint64)
