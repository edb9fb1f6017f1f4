// Package replica is a client's copy of the world, and the ticks that the client's game runs on it. There are two kinds:
//
//   - [Predicted] mirrors the records that the server sends, predicts some of them, and rolls back when it was wrong.
//   - [Lockstep] is sent only inputs, and runs the whole game as the server did.
//
// Both use [Clocks], which keeps the client's ticks in step with the server's and sends the player's input for each.
//
// To follow an input from the game to a rollback, read [Predicted.NextTick].
package replica

import (
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/control"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/placed"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/snapshot"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// Replica is what a client needs of its copy of the world. An error means that the server has broken the protocol.
type Replica interface {
	// Connect starts a connection, once the state has the client's slot.
	Connect(l *link.Link, server Server)
	// CanStartLevel reports whether the tombstones of the levels before a level have all arrived.
	CanStartLevel(level uint64) bool
	// ResetLevel drops the records of the level before the state's.
	ResetLevel()
	// AgreePlaced lets the server refer to some placed records, in its frames after a tick.
	AgreePlaced(placement placed.Placement, after store.Tick)
	// Reset drops every record, when the connection ends.
	Reset()

	// ChangeHost forgets the last server and keeps the records, until the new one has sent its own. ViewComplete says that it has.
	ChangeHost()
	ViewComplete()
	// Captured returns the records as they were captured, or nil if the replica only mirrors the server's.
	Captured() *store.World

	// BeginReceive and EndReceive come before and after a frame's packets.
	BeginReceive()
	EndReceive()
	// Frame takes a frame about records, as [link.Sink] does.
	Frame(kind link.Kind, body []byte) (stored bool, err error)
	// ApplyTombstones removes the records that were waiting only for their messages.
	ApplyTombstones() error
	// RelayedInputs takes over a message with the players' inputs for a tick.
	RelayedInputs(received channel.Received) error
	// WorldStatePiece takes part of a whole world that the server is sending.
	WorldStatePiece(piece control.Message) error

	// NextTick ends the running tick, if there is one, and begins the next that is due.
	NextTick() (world.Step, error)
	// Draw fills the drawn arrays, after a frame's last tick.
	Draw()
	// Editor returns the changes that the game may make to records.
	Editor() world.Editor

	// PrepareSend finds what the game has written to the records that its player owns.
	PrepareSend()
	// StopWriting does so for the last time, when the client starts to leave.
	StopWriting()
	// WritesDelivered reports whether the server has all of those writes.
	WritesDelivered() bool

	// UnsentWrites returns what the game has written since.
	UnsentWrites() []snapshot.FieldWrite
	// GiveUp notes that the game has released a record, or asked to destroy it.
	GiveUp(record store.ID)
	// Stamp returns what a reliable message to a record must carry, so that the server handles it after the writes so far.
	Stamp(record store.ID) uint64
	// HasState says whether the replica has the state that a message from the server is stamped with.
	HasState(c *schema.Channel, e channel.Envelope) channel.Readiness

	// LastHashCheck returns the last of the server's hashes that could be checked. The tick is 0 if there has been none.
	LastHashCheck() (store.Tick, uint64)
	// SkipHashChecks stops a replica in lockstep from checking hashes. It is for a bot, which simulates nothing.
	SkipHashChecks()
}

// Server is the client's endpoint for the server.
type Server interface {
	snapshot.Messages
	SendControl(control.Message) error
	// FlushInOrder delivers the held messages to a record, and those that are ahead of them.
	FlushInOrder(record store.ID)
}

// Options is the part of the session's config that a replica needs.
type Options struct {
	MaxRollback time.Duration
}

// New returns the kind of replica that the state's schema calls for.
func New(state *world.State, clocks *Clocks, reporter *world.Reporter, options Options, memory *store.Memory) Replica {
	if state.Schema.Lockstep {
		return newLockstep(state, clocks, reporter, memory)
	}
	return newPredicted(state, clocks, reporter, options, memory)
}

// hashCheck is the server's hash of a tick.
type hashCheck struct {
	tick store.Tick
	hash uint64
}

func reportDesync(state *world.State, reporter *world.Reporter, tick store.Tick, id store.ID, field int) {
	state.Counts.Desyncs++
	reporter.Mismatch(event.Desync, tick, id, field, false)
}
