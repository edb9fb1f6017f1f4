// Package message is the game's messages, requests and streams between a server and its players.
//
// An [Endpoint] is one end of one player's channels. It checks what arrives against the schema, and turns it into events. A
// [Sender] queues a message at one endpoint or many. Package channel does the delivery itself: order, resending and flow control.
package message

import (
	"errors"
	"fmt"

	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/command"
	"github.com/libnetcode/libnetcode/replication/internal/control"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/stream"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// localBytesPerSecond stands in for the speed of the local player's connection, which has no limit.
const localBytesPerSecond = 32 << 20

// Shared is what all the endpoints of one session have in common.
type Shared struct {
	Codec   Codec
	Streams Streams
	state   *world.State
	events  *event.Queue
	// lastCreateRequest numbers the requests to create records, across connections.
	lastCreateRequest event.RequestID
}

// NewShared returns the common part of a session's endpoints.
func NewShared(state *world.State, events *event.Queue) *Shared {
	return &Shared{Codec: Codec{pool: &state.Pool, faults: &state.Faults}, state: state, events: events}
}

// Peer describes the other end of an endpoint.
type Peer struct {
	// Slot is the peer's player slot, or [store.OwnerServer] if the peer is the server.
	Slot     int
	ClientID uint64
	// Serial differs between this connection and the earlier ones with the same slot.
	Serial uint32
	// Schema is the schema as both ends know it, which is the older of their two revisions.
	Schema *schema.AtRevision
	// InputWindow is, for a player, how many ticks ahead the server accepts its inputs, and so its commands.
	InputWindow store.Tick
	// Commands is told of each of the peer's predicted commands that is handled. It is nil unless the peer is a remote client.
	Commands *command.Log
	// RemoveTooSlow disconnects a client whose full queue is holding up a message for everyone. It is nil unless the peer is
	// a remote client.
	RemoveTooSlow func(*schema.Channel)
}

// Handler is the part of an endpoint's work that depends on which end it is. A method that is given a received message
// takes it over, and an error means that the peer has broken the protocol.
type Handler interface {
	// Control acts on a control message.
	Control(control.Message, channel.Received) error
	// RelayedInputs takes a message from the server with the players' inputs for a tick.
	RelayedInputs(channel.Received) error

	// The rest keep messages in order with the records that they are addressed to. See endpoint_ordering.go.

	// NoteQueued and CanSend are those of [channel.Peer], and say when a message may leave.
	NoteQueued(record store.ID) channel.WhenQueued
	CanSend(c *schema.Channel, e channel.Envelope, posted channel.WhenQueued) (channel.Readiness, uint64)
	// HasState says whether this end has the state that a message from the peer is stamped with.
	HasState(c *schema.Channel, e channel.Envelope) channel.Readiness
	// CanStartLevel says whether a client may act on the message that starts a level.
	CanStartLevel(level uint64) bool
}

// Endpoint is one end of the channels between a server and a player. The local player has two, with no link between them.
type Endpoint struct {
	Peer     Peer
	Channels *channel.Set
	// LastCommand is, on a server, the latest tick that any command which it has handled was sent for.
	LastCommand store.Tick
	// SentCommands, unless it is nil, keeps each command that a client sends.
	SentCommands *SentCommands

	state    *world.State
	events   *event.Queue
	shared   *Shared
	handler  Handler
	exchange *stream.Exchange
	requests pendingRequests
	commands commandQueue
	held     heldMessages
	skipped  int  // how many reliable messages did not fit its queues
	closing  bool // it takes no new message
}

// NewEndpoint returns an endpoint with empty channels.
func NewEndpoint(shared *Shared, peer Peer, handler Handler) *Endpoint {
	e := &Endpoint{Peer: peer, state: shared.state, events: shared.events, shared: shared, handler: handler}
	e.Channels = channel.NewSet(peer.Schema.Schema, &e.state.Pool, e, e.state.Now)
	streams := peer.Schema.Streams()
	mayReceive := streams.Direction.Allows(e.isOnServer())
	e.exchange = stream.NewExchange(e.Outbox(streams), &e.state.Pool, e, mayReceive)
	return e
}

// isOnServer reports whether this is the server's end, so that its peer is a player.
func (e *Endpoint) isOnServer() bool { return e.Peer.Slot != store.OwnerServer }

// HasChannel reports whether the peer's revision has one of the game's channels.
func (e *Endpoint) HasChannel(index int) bool { return index < len(e.Peer.Schema.Declared()) }

// Outbox returns the sending side of a channel of the peer's schema.
func (e *Endpoint) Outbox(c *schema.Channel) *channel.Outbox { return &e.Channels.Out[c.Index] }

// QueuedBytes returns how much has been sent on all channels, and not yet read by the peer's game.
func (e *Endpoint) QueuedBytes() (bytes int) {
	for i := range e.Channels.Out {
		bytes += e.Channels.Out[i].Queued()
	}
	return bytes
}

// Update does a frame's work: it frees what has been delivered, times out requests and moves streams on.
func (e *Endpoint) Update(bytesPerSecond int) {
	e.Channels.Sweep(e.state.Now)
	e.expireRequests()
	e.exchange.Commit()
	if !e.closing {
		e.exchange.Pump(bytesPerSecond)
	}
}

// UpdateLocal does a frame's work for the local player's two endpoints, and passes their messages to each other.
//
// This session checked each message when it was sent, so an error means a bug in the library.
func UpdateLocal(player, server *Endpoint) error {
	player.Update(localBytesPerSecond)
	server.Update(localBytesPerSecond)
	heldErr := server.ReleaseHeld()
	toServerErr := player.Channels.DeliverTo(server.Channels)
	toPlayerErr := server.Channels.DeliverTo(player.Channels)
	return errors.Join(heldErr, toServerErr, toPlayerErr)
}

// BeginClose makes the endpoint refuse new messages from the game. Those that are queued are still sent.
func (e *Endpoint) BeginClose() { e.closing = true }

// SetHandler is for the endpoint of a client that has become the host.
func (e *Endpoint) SetHandler(handler Handler) { e.handler = handler }

// HasWaiting reports whether any message has arrived, and is waiting for its tick or for the state of its record.
func (e *Endpoint) HasWaiting() bool { return len(e.held.messages)+len(e.commands.waiting) > 0 }

// IsClosing reports whether the endpoint refuses new messages.
func (e *Endpoint) IsClosing() bool { return e.closing }

// Drained reports whether a graceful close has nothing left to wait for.
func (e *Endpoint) Drained() bool { return e.Channels.Drained() && !e.exchange.Awaiting() }

// Close delivers the messages that were waiting, and fails the requests and streams. It returns the event for the end of the
// connection, whose kind the caller fills in.
func (e *Endpoint) Close(why join.Close) event.Event {
	e.closing = true
	e.releaseAllHeld()
	e.ReleaseCommands(store.MaxTick)
	e.failRequests(why.Reason)
	e.exchange.Interrupt()

	ended := e.NewEvent(0)
	ended.Reason = why.Reason
	ended.Code = why.Code
	ended.Text = why.Text
	ended.Undelivered = e.Channels.Unacknowledged() + e.skipped
	return ended
}

// NewEvent returns an event that names the peer.
func (e *Endpoint) NewEvent(kind event.Kind) event.Event {
	return event.Event{Kind: kind, ClientIndex: e.Peer.Slot, ClientID: e.Peer.ClientID}
}

// forSlot returns the end of an error's sentence, which names the peer if it is a player.
func (e *Endpoint) forSlot() string {
	if !e.isOnServer() {
		return ""
	}
	return fmt.Sprintf(", for slot %d", e.Peer.Slot)
}
