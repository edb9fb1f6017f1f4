package relay

import (
	"math"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/control"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// Client is the server's endpoint for one client.
type Client interface {
	Outbox(*schema.Channel) *channel.Outbox
	SendControl(control.Message) error
}

// Sender relays inputs to one client and, in lockstep, sends it world states.
type Sender struct {
	state       *world.State
	captured    *store.World
	broadcaster *Broadcaster
	client      Client
	// These are the client's relay channel and its control channel.
	inputsOut, controlOut *channel.Outbox
	channels              *channel.Set // all of them

	// players is the player slots whose inputs the client gets in this tick, and playersBefore those of the last.
	players, playersBefore bitset.Set
	// hasPreviousTick is whether the client was sent the last tick's inputs, and so can be sent a delta.
	hasPreviousTick bool
	transfer        worldStateTransfer
	backlog         backlog
	// marks is scratch memory, and sentMarks the last that were sent. See marks.go.
	marks, sentMarks []channel.Mark
}

// NewSender returns the sender for a client that has the broadcaster's revision, which is peerSchema.
func NewSender(broadcaster *Broadcaster, captured *store.World, client Client, channels *channel.Set, peerSchema *schema.Schema) *Sender {
	slots := len(broadcaster.players.Players)
	return &Sender{
		state: broadcaster.state, captured: captured, broadcaster: broadcaster, client: client, channels: channels,
		inputsOut: client.Outbox(peerSchema.Relay()), controlOut: client.Outbox(peerSchema.Control()),
		players: bitset.New(slots), playersBefore: bitset.New(slots),
	}
}

// SendTick queues the inputs of the tick that has just been captured, with the world's hash. The viewer is the client's.
func (s *Sender) SendTick(hash uint64, viewer *interest.Viewer) {
	s.broadcaster.advance(s.captured.Tick, hash)
	s.choosePlayers(viewer)
	if s.hasPreviousTick && s.state.Schema.Lockstep {
		s.hasPreviousTick = s.sendMarks()
	}
	if !s.hasPreviousTick || !s.sendDelta() {
		s.start()
	}
}

func (s *Sender) choosePlayers(viewer *interest.Viewer) {
	s.players, s.playersBefore = s.playersBefore, s.players
	if !s.state.Schema.Lockstep {
		viewer.VisiblePlayers(s.players)
		return
	}
	for word := range s.players {
		s.players[word] = math.MaxUint64
	}
}

// sendDelta reports whether the queue had room.
func (s *Sender) sendDelta() bool {
	delta := s.broadcaster.deltaFor(s.players, s.playersBefore)
	defer delta.Buffer.Release()
	if !s.inputsOut.Fits(&delta) {
		return false
	}
	s.inputsOut.Send(&delta)
	return true
}

// start begins again with a client that is new, or that has fallen a whole queue behind. It waits until half the queue is free.
func (s *Sender) start() {
	first := s.broadcaster.firstFor(s.players)
	defer first.Buffer.Release()
	s.hasPreviousTick = s.inputsOut.Fits(&first) && s.inputsOut.Room() > s.inputsOut.Channel.QueueBytes/2
	if !s.hasPreviousTick {
		return
	}
	first.Request = flagNoBaseline
	s.inputsOut.Send(&first)
	if s.state.Schema.Lockstep {
		s.beginWorldState(s.captured.Tick)
	}
}

// Restart makes the next tick go with no baseline and, in lockstep, with the whole world.
func (s *Sender) Restart() { s.hasPreviousTick = false }
