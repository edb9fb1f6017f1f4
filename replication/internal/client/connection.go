package client

import (
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication/internal/control"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/message"
	"github.com/libnetcode/libnetcode/replication/internal/migration"
	"github.com/libnetcode/libnetcode/replication/internal/securelink"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// connection is the state that lasts from a connect until its Disconnected event. The zero value is no connection.
//
// A connection goes through the netcode handshake, which gives it a link. It then sends a join request, and the server's welcome
// admits it, which gives it an endpoint. To leave gracefully it waits for its messages to arrive, and then sends a close message.
type connection struct {
	open       bool
	link       *securelink.Link
	joinFrames join.Sender
	endpoint   *message.Endpoint
	// deadline is for the server to acknowledge the join request, or else for the present step of leaving.
	deadline time.Duration

	// pendingReady is a level for which the game is ready, until the control channel has room to say so.
	pendingReady uint64
	placedOffers []control.Placed // that have yet to be answered
	corrections  correctionReports

	serverClose join.Close // the server's close message, once it has come
	localClose  join.Close // this client's, once it has begun to leave
	closeSent   bool

	migration                       migration.Receiver
	checkpoint                      *migration.Image // the last that has come on this connection, which the next builds on
	isHandingOver, hasReportedReady bool
}

// reasonsByState is why a connection ended, if the server sent no close message.
var reasonsByState = map[netcode.ClientState]join.Reason{
	netcode.StateDisconnected:     join.ReasonServerClosed,
	netcode.StateTimedOut:         join.ReasonTimedOut,
	netcode.StateRequestTimedOut:  join.ReasonNoAnswer,
	netcode.StateResponseTimedOut: join.ReasonNoAnswer,
	netcode.StateTokenExpired:     join.ReasonTokenExpired,
	netcode.StateDenied:           join.ReasonServerFull,
}

func (c *Client) isAdmitted() bool { return c.conn.endpoint != nil }

// Connect leaves any server, and starts to join the one that a token names.
func (c *Client) Connect(token []byte) error {
	if _, err := netcode.ParseToken(token, nil); err != nil {
		return err // before leaving, so that a bad token costs nothing
	}
	c.Disconnect()
	c.checkpoint = nil
	err := c.transport.Connect(token)
	c.conn.open = err == nil
	c.justConnected = true
	return err
}

// Disconnect leaves at once, or gives up on joining.
func (c *Client) Disconnect() { c.finishClose(join.Close{Reason: join.ReasonLeft}) }

// Shutdown leaves once the reliable messages and the owner's writes have arrived, or after a wait.
func (c *Client) Shutdown(code int32, text string, wait time.Duration) error {
	why := join.Close{Reason: join.ReasonLeft, Code: code, Text: text}
	switch {
	case !c.isAdmitted() || c.succession.search != nil:
		c.finishClose(why)
	case !c.isLeaving():
		c.replica.StopWriting()
		c.conn.localClose = why
		c.conn.deadline = c.state.Now + wait
		c.conn.endpoint.BeginClose()
		c.advance()
	}
	return nil
}

// transportChanged acts on a new state of the netcode client.
func (c *Client) transportChanged(state netcode.ClientState) {
	switch {
	case state == netcode.StateConnected:
		c.requestJoin()
	case c.conn.closeSent:
		c.finishClose(c.conn.localClose)
	case state <= netcode.StateDisconnected:
		why := join.Close{Reason: reasonsByState[state]}
		if err := c.transport.LookUpError(); err != nil && state == netcode.StateRequestTimedOut {
			why.Text = err.Error()
		}
		if state == netcode.StateDisconnected && len(c.succession.plan.Heirs) > 0 { // the host has closed with no shutdown
			why.Reason = join.ReasonHostLost
		}
		c.connectionEnded(why)
	}
}

func (c *Client) requestJoin() {
	s := c.state.Schema
	c.conn.link = securelink.New(c.hooks.Conn(), c.config.Link, &c.conn.joinFrames, c.state.Now)
	c.conn.link.Offer = c.hooks.Offer(c.config.Link.Features)
	c.conn.deadline = c.state.Now + join.Timeout + join.CloseTimeout
	c.conn.joinFrames.SendRequest(join.Request{
		Revision: s.Revision, Hash: s.Hash, Contract: c.schema.Contract, Build: c.config.Build, Timed: s.Timed,
		CanHost: c.config.Elections != nil, LoadedLevel: c.loadedLevel,
	})
}

func (c *Client) receiveWelcome(body []byte) error {
	welcome, err := join.ParseWelcome(body, netcode.MaxClients)
	if err != nil || c.isAdmitted() { // the server repeats its welcome until it is acknowledged
		return err
	}
	if c.succession.search != nil {
		c.resumeWithNewHost(&welcome)
		return nil
	}

	if c.state.Inputs != nil {
		c.state.Inputs.Sampler.DropPresses()
	}
	c.startPlaying(&welcome, c.newEndpoint())
	c.events.Push(event.Event{Kind: event.Connected, ClientIndex: welcome.Slot, ClientID: welcome.ClientID, Rejoin: welcome.Rejoined})

	c.state.Level = welcome.Level
	c.replica.ResetLevel()
	c.reporter.Level(event.LevelStarted, welcome.Slot)
	return nil
}

func (c *Client) newEndpoint() *message.Endpoint {
	c.admissions++
	return message.NewEndpoint(c.messages, message.Peer{Slot: store.OwnerServer, Serial: c.admissions, Schema: c.schema}, c)
}

// startPlaying joins the client's parts to the connection that a server has just welcomed.
func (c *Client) startPlaying(welcome *join.Welcome, endpoint *message.Endpoint) {
	c.state.ClientIndex = welcome.Slot
	c.state.ClientID = welcome.ClientID
	c.state.MaxClients = welcome.MaxClients
	c.conn.endpoint = endpoint
	endpoint.Channels.Attach(c.conn.link.Link)
	c.replica.Connect(c.conn.link.Link, endpoint)
	c.clocks.Start(welcome, c.conn.link.Link)
}

// advance does a frame's work for the connection, and moves it on if it is ready or has run out of time.
func (c *Client) advance() {
	conn := &c.conn
	if conn.link == nil {
		return
	}
	conn.link.SyncPaths(c.state.Now)
	if c.isAdmitted() && !conn.closeSent {
		conn.endpoint.Update(conn.link.Path.Pace())
		c.sendPendingReady()
		c.reportReadyForHandover()
		if conn.corrections.isWanted {
			c.reportCorrections()
		}
	}

	late := c.state.Now >= conn.deadline
	switch {
	case !c.isAdmitted() && !conn.joinFrames.Acknowledged() && late:
		c.connectionEnded(join.Close{Reason: join.ReasonJoinTimedOut})
	case conn.closeSent && (late || conn.joinFrames.Acknowledged()):
		c.finishClose(conn.localClose)
	case c.isLeaving() && !conn.closeSent && (late || c.isDrained()):
		conn.closeSent = true
		conn.deadline = c.state.Now + join.CloseTimeout
		conn.link.Mute()
		conn.joinFrames.SendClose(conn.localClose)
	}
}

// isDrained reports whether a graceful leave has nothing left to wait for.
func (c *Client) isDrained() bool { return c.conn.endpoint.Drained() && c.replica.WritesDelivered() }

// abandon leaves a server that has broken the protocol.
func (c *Client) abandon(err error) {
	c.log.Errorf("left the server: %v", err)
	c.finishClose(join.Close{Reason: join.ReasonFor(err)})
}

// finishClose ends the connection, or the attempt at one, drops the world and tells the game.
func (c *Client) finishClose(why join.Close) {
	if !c.conn.open {
		return
	}
	c.transport.Disconnect()
	ended := event.Event{Reason: why.Reason, Code: why.Code, Text: why.Text}
	if c.isAdmitted() {
		ended = c.conn.endpoint.Close(why)
	}
	if next := c.succession.next; next != nil {
		ended.Undelivered += next.Close(why).Undelivered
	}
	if found := c.succession.search; found != nil {
		ended.Undelivered += found.undelivered
	}
	c.endTurn()
	c.succession.commands.Expire(store.MaxTick)
	c.succession = succession{}
	c.replica.Reset()
	ended.Kind = event.Disconnected
	ended.ClientIndex = c.state.ClientIndex
	ended.ClientID = c.state.ClientID
	c.events.Push(ended)

	c.clocks.Reset()
	c.state.Reset()
	c.conn = connection{}
	c.loadedLevel = 0
}
