package server

import (
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/input"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/migration"
	"github.com/libnetcode/libnetcode/replication/internal/observer"
	"github.com/libnetcode/libnetcode/replication/internal/relay"
	"github.com/libnetcode/libnetcode/replication/internal/securelink"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// stage is how far a connection has come. It only moves forward.
type stage int

const (
	stageJoining   stage = iota // its join request has yet to arrive
	stageHeld                   // the game has yet to admit or reject it
	stageWaiting                // it is waiting for a free slot
	stageObserving              // it is an observer, which never has a slot
	stagePlaying
	stageDraining // it is still a player, until its reliable messages have arrived
	stageClosing  // its close message is on its way
	stageGone
)

// conn is the server's side of one network connection.
type conn struct {
	server     *Server
	index      int // the transport's slot, which is not the player's
	info       event.ClientInfo
	link       *securelink.Link
	joinFrames join.Sender
	stage      stage
	deadline   time.Duration // of the stage, unless it is playing or observing

	// heldPayloads is what it has sent while its hello has waited to be read. See hellos.go.
	heldPayloads [][]byte
	hasHadTurn   bool

	// These come from its join request.
	revision    *revisionState
	canHost     bool
	loadedLevel uint64
	keepsTime   bool // it steers its clocks by the server's tick reports

	request      event.RequestID // in stageHeld
	pendingClose join.Close      // in stageDraining

	isObserver bool
	observer   *observer.Observer // from stageObserving on

	// The rest are set from stagePlaying on. The schema decides which of the three parts a player has.
	player     *player
	inputs     input.Receiver // if the schema has an input
	relay      *relay.Sender  // if it relays inputs
	replicator *replicator    // unless it is in lockstep
	// levelPending is whether it has yet to be told of the level, and viewReported whether it has been told that it has all of it.
	levelPending, viewReported bool
	// reportsCorrections is whether it was last told to, and corrections how many it has reported.
	reportsCorrections bool
	corrections        uint64
	placedOffers       []placedOffer // that it has yet to answer
	lastOffer          uint64
	admittedAfter      store.Tick

	// The rest are for host migration. A follower has come from an earlier host.
	isFollower         bool
	migration          *migration.Sender // nil until there is something to send
	planNumber         int
	checkpoint         *migration.Image // the last that it was sent, if it is no longer a successor
	lastHeard          time.Duration
	isReadyForHandover bool
	lastInput          store.Tick

	footprint footprint
}

// accept takes in a connection whose handshake is done.
func (s *Server) accept(index int) {
	client := s.transport.Client(index)
	c := &conn{
		server: s, index: index, deadline: s.state.Now + join.Timeout, isObserver: client.Key == observerKeyID,
		info: event.ClientInfo{ID: client.ID, Address: client.Address, UserData: client.UserData},
	}
	c.isFollower = s.config.Adopted != nil && client.Key == migration.KeyID // its handshake may have outlasted the key
	c.lastHeard = s.transportTime
	options := s.config.Link
	if c.isObserver {
		options.BytesPerSecond = observer.BytesPerSecond
	}
	c.link = securelink.New(s.hooks.Conn(index), options, &c.joinFrames, s.state.Now)

	// A client id has at most one connection that is still joining.
	for _, older := range s.conns {
		if older.info.ID == c.info.ID && older.stage < stageObserving && !older.isObserver && !c.isObserver {
			older.beginClose(join.Close{Reason: join.ReasonReplaced})
		}
	}
	s.connsByIndex[index] = c
	s.conns = append(s.conns, c)
	s.admission.count(c, 1)
}

// isPlayer reports whether the connection has a player slot.
func (c *conn) isPlayer() bool { return c.stage == stagePlaying || c.stage == stageDraining }

// advance does a frame's work for the connection, and moves it to its next stage if it is ready or has run out of time.
func (c *conn) advance() {
	now := c.server.state.Now
	c.link.SyncPaths(now)
	c.info.Address = c.link.Address()
	if c.isPlayer() {
		c.updatePlayer()
	}
	if c.isPlayer() && c.server.replicatesState() && c.replicator.sender.Overwhelmed() {
		c.refuse(join.ReasonTooSlow, "it has fallen too far behind with the records that have been destroyed")
	}

	late := now >= c.deadline
	switch c.stage {
	case stageJoining:
		if late {
			c.refuse(join.ReasonJoinTimedOut, "it may be a plain netcode client")
		}
	case stageHeld:
		if late {
			c.refuse(join.ReasonJoinTimedOut, "the game neither admitted nor rejected it")
		}
	case stageWaiting:
		admitted := c.admit()
		if !admitted && late {
			c.refuse(join.ReasonServerFull, "a slot's leave has not been polled")
		}
	case stageObserving:
		c.updateObserver()
	case stageDraining:
		if late || c.isDrained(c.pendingClose) {
			c.beginClose(c.pendingClose)
		}
	case stageClosing:
		if late || c.joinFrames.Acknowledged() {
			c.finishClose()
		}
	}
}

func (c *conn) updatePlayer() {
	p := c.player
	p.Address = c.info.Address
	p.endpoint.Update(c.link.Path.Pace())
	c.sendLevel()
	if c.reportsCorrections != c.server.observation.wantsCorrections {
		c.toggleCorrections()
	}
	if c.server.state.Schema.RelayInputs {
		c.relay.SendWorldState()
		if c.relay.IsTooSlow(c.link.Counts.PacketsReceived, p.Ready) {
			c.refuse(join.ReasonTooSlow, "it has stayed over 5 s behind with the game's ticks; its machine or its link cannot keep up")
			return
		}
	}
	if c.server.replicatesState() {
		c.playWrites()
	}
}

// playWrites applies the client's writes that are due in this frame, and then the messages that were waiting for them.
func (c *conn) playWrites() {
	state := c.server.state
	c.replicator.writes.Play(state.Clock.Latest(state.Now), state.Now)
	if err := c.player.endpoint.ReleaseHeld(); err != nil {
		c.refuse(join.ReasonProtocolViolation, err.Error())
	}
}

// send builds and queues the connection's packets. It may run on any worker, so it only reads what connections share.
func (c *conn) send(w *sendWorker) {
	if c.isPlayer() && c.server.replicatesState() {
		c.replicator.prepareSend(&w.scratch, c.server.load, c.server.sharedAges, c.server.noCaptureSoon)
		// Until its first capture, the sender cannot tell which records a follower's waiting messages may go to.
		if !c.isFollower || c.server.records.Store.Tick > c.admittedAfter {
			c.player.endpoint.Channels.ReleaseWaiting()
		}
	}
	w.conn = c
	c.link.Send(c.server.state.Now, &w.packet, w)
}
