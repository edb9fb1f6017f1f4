// Package replication keeps a game's world the same on a server and its clients. A [Schema] describes
// the world as tables of plain structs. The server's game writes those rows directly, and a [Session]
// finds what changed and sends it to each client within a byte budget, which it shares with messages
// and streams.
//
// Every session runs the same frame:
//
//	session.Receive(now)
//	for event, ok := session.Poll(); ok; event, ok = session.Poll() { ... }
//	for step, ok := session.Tick(); ok; step, ok = session.Tick() { ... }
//	session.Send()
//
// Like package netcode, on which it is built, it opens no socket, reads no clock and starts no goroutine.
// A session belongs to one goroutine at a time.
//
// This package has the public types and checks their arguments. The work is done in internal/server and internal/client,
// and docs/architecture.md describes the packages beneath those.
package replication

import (
	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Tick numbers a fixed step of the game, from 1.
type Tick = store.Tick

// RecordID names a record, alike on every peer. It is never 0, and is below 2^53. Its Type method gives
// the index of the record's type.
type RecordID = store.ID

// OwnerServer is the owner of a record that no client owns.
const OwnerServer = store.OwnerServer

// Errors that callers may want to tell apart with [errors.Is]. They come wrapped in a sentence that gives the details.
var (
	ErrInvalidArgument  = errs.ErrInvalidArgument
	ErrWrongMode        = errs.ErrWrongMode
	ErrClosed           = errs.ErrClosed
	ErrOutOfMemory      = errs.ErrOutOfMemory
	ErrTableFull        = errs.ErrTableFull
	ErrNoRecord         = errs.ErrNoRecord
	ErrNoClient         = errs.ErrNoClient
	ErrNotAllowed       = errs.ErrNotAllowed
	ErrTooLarge         = errs.ErrTooLarge
	ErrQueueFull        = errs.ErrQueueFull
	ErrInvalidSave      = errs.ErrInvalidSave
	ErrInvalidRecording = errs.ErrInvalidRecording
	ErrUnsafe           = errs.ErrUnsafe
	ErrNoStream         = errs.ErrNoStream
	ErrMalformed        = errs.ErrMalformed
)
