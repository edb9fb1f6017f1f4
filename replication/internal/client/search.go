package client

import (
	"errors"
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/migration"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file finds a new host. Each successor has a turn, in which it listens and the other clients try to connect to it.
//
// The search begins when the host has been silent for a while, so the trouble may be this client's own. It keeps its old connection
// until a successor answers, and goes on as before if the old host is heard again.

// search is a client's progress through the successors of its plan.
type search struct {
	// why is how the old host went. Its reason is HostChanged only in the turn of the successor that the host named.
	why         join.Close
	undelivered int
	heirs       []migration.Heir

	rank       int // of the successor whose turn it is; it is len(heirs) once all have had theirs
	turnEnds   time.Duration
	transports migration.SharedTransports
	// In the turn of another, the client has a dialler until that has connected. In its own, it has a candidate.
	dialler   *netcode.Client
	candidate *migration.Candidate
	isElected bool
}

func (s *search) heir() *migration.Heir { return &s.heirs[s.rank] }

// Elections is how a client that can host runs as a candidate. It is passed in, so that a build with no server links none.
type Elections interface {
	Stand(image *migration.Image, key []byte, transports []netcode.Transport, now time.Duration) (*migration.Candidate, error)
	Poll(candidate *migration.Candidate, now time.Duration) (hasMajority bool)
	Withdraw(candidate *migration.Candidate)
}

// silence returns how long it has been since anything came from the server. The client must be connected.
func (c *Client) silence() time.Duration { return c.transportTime - c.hooks.Conn().LastReceived }

// connectionEnded is for a connection that the server has closed, or that has failed. The game goes on if there is a successor to try.
func (c *Client) connectionEnded(why join.Close) {
	found := c.succession.search
	isHostGone := why.Reason == join.ReasonHostChanged || why.Reason == join.ReasonHostLost || why.Reason == join.ReasonTimedOut
	switch {
	case found != nil && !c.isAdmitted(): // a successor has not admitted this client after all
		c.dropConnection(why)
		c.beginTurn(found.rank + 1)
	case !isHostGone || !c.isAdmitted() || c.isLeaving() || len(c.succession.plan.Heirs) == 0:
		c.finishClose(why)
	case why.Reason == join.ReasonHostChanged:
		c.endTurn()
		c.succession.search = &search{why: why, heirs: c.succession.plan.Heirs}
		c.transport.Disconnect()
		c.dropConnection(why)
		c.beginTurn(int(why.Successor))
	case found == nil:
		c.succession.search = &search{why: join.Close{Reason: join.ReasonHostLost}, heirs: c.succession.plan.Heirs}
		c.dropConnection(c.succession.search.why)
		c.beginTurn(0)
	default:
		c.dropConnection(found.why)
	}
}

// dropConnection ends the connection during a search, and keeps the world. It tells the server nothing, since an old host that took
// this client to have left would not know that it was being replaced.
func (c *Client) dropConnection(why join.Close) {
	c.hooks.Drop()
	if c.isAdmitted() {
		c.succession.search.undelivered = c.conn.endpoint.Close(why).Undelivered
	}
	c.conn = connection{open: true}
	c.watchCorrections(false)
	c.openNextEndpoint()
}

// advanceSearch starts, continues or ends the search, once a frame's packets have been read.
func (c *Client) advanceSearch() {
	plan := &c.succession.plan
	found := c.succession.search
	isSilent := c.conn.link != nil && c.silence() >= plan.Host
	switch {
	case found == nil && isSilent && c.isAdmitted() && len(plan.Heirs) > 0 && !c.isLeaving():
		c.succession.search = &search{why: join.Close{Reason: join.ReasonHostLost}, heirs: plan.Heirs}
		c.beginTurn(0)
	case found == nil:
		return
	case c.isAdmitted() && !isSilent:
		c.endTurn()
		c.succession.search = nil
		c.events.Push(event.Event{Kind: event.HostReturned, ClientIndex: store.OwnerServer})
	case !c.isAdmitted() && isSilent: // the successor has gone too
		c.connectionEnded(join.Close{Reason: join.ReasonTimedOut})
	}
	if c.succession.search != nil {
		c.continueTurn()
	}
}

func (c *Client) continueTurn() {
	found := c.succession.search
	switch {
	case found.candidate != nil:
		hasMajority := c.config.Elections.Poll(found.candidate, c.transportTime)
		found.isElected = hasMajority || found.why.Reason == join.ReasonHostChanged
	case found.dialler != nil:
		c.dial()
	}

	// While the old host may still come back, nothing is gained by giving up on the last successor.
	isLastHope := found.rank >= len(found.heirs)-1 && c.isAdmitted()
	isAwaitingWelcome := c.conn.link != nil && !c.isAdmitted()
	if c.transportTime >= found.turnEnds && !isLastHope && !isAwaitingWelcome && !found.isElected {
		c.beginTurn(found.rank + 1)
	}
}

// beginTurn moves on to a successor, and ends the game if there is none left.
func (c *Client) beginTurn(rank int) {
	found := c.succession.search
	c.endTurn()
	if found.turnEnds != 0 {
		found.why = join.Close{Reason: join.ReasonHostLost}
	}
	found.rank = min(rank, len(found.heirs))
	if found.rank == len(found.heirs) {
		if !c.isAdmitted() {
			c.finishClose(join.Close{Reason: join.ReasonHostLost})
		}
		return
	}

	heir := found.heir()
	found.turnEnds = c.transportTime + c.succession.plan.Successor
	found.transports = migration.Share(c.config.Transports)
	c.hooks.Divert(found.transports.Divert)
	c.events.Push(event.Event{Kind: event.HostLost, ClientIndex: heir.Slot, ClientID: heir.ClientID, Reason: found.why.Reason})

	var err error
	switch {
	case heir.ClientID != c.state.ClientID:
		found.dialler, err = newTransport(found.transports.Transports(), &c.config.Environment, c.transportTime)
	case c.config.Elections == nil || c.checkpoint == nil:
		err = errors.New("it has no checkpoint, or no server")
	default:
		found.candidate, err = c.config.Elections.Stand(c.checkpoint, heir.Secret, found.transports.Transports(), c.transportTime)
	}
	if err != nil {
		c.Withdraw(err)
	}
}

// endTurn stops listening or dialling, if the client is doing either.
func (c *Client) endTurn() {
	found := c.succession.search
	if found == nil {
		return
	}
	if found.candidate != nil {
		c.config.Elections.Withdraw(found.candidate)
	}
	if found.dialler != nil {
		found.dialler.Disconnect()
	}
	found.candidate = nil
	found.dialler = nil
	found.isElected = false
	c.hooks.Divert(nil)
}

// dial goes on with the handshake with a successor. When that is done, the client gives up the old host and asks to join.
func (c *Client) dial() {
	found := c.succession.search
	dialler := found.dialler
	for range dialler.Poll(c.transportTime) {
		continue
	}
	if state := dialler.State(); state == netcode.StateDisconnected || state == netcode.StateInvalidToken {
		dialler.ForSession().Hurry()
		// This fails while no transport reaches the successor, as when an ICE link to it is still being made.
		if dialler.Connect(found.heir().Token()) == nil {
			c.dial()
		}
		return
	}
	if dialler.State() != netcode.StateConnected {
		return
	}

	c.dropConnection(found.why)
	found.dialler = nil
	found.transports.TakeOver()
	if linker := migration.FindLinker(c.config.Transports); linker != nil {
		linker.Follow(found.heir().ClientID)
	}
	c.transport = dialler
	c.hooks = dialler.ForSession()
	c.requestJoin()
}
