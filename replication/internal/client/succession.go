package client

import (
	"cmp"
	"time"

	"github.com/libnetcode/libnetcode/internal/sessionhook"
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/control"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/message"
	"github.com/libnetcode/libnetcode/replication/internal/migration"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file is what a client keeps in case its host goes, and its part in a handover. search.go finds the new host.

// succession lasts from a connect until the Disconnected event, through any changes of host.
type succession struct {
	plan migration.Plan
	// linked is the plan as a transport that makes links sees it. That transport watches it, and closes the links once it is zero.
	linked sessionhook.Succession
	// next takes the game's messages while there is no host to send them to.
	next   *message.Endpoint
	search *search // nil unless the client is looking for a new host
	// commands is those that a new host may lack.
	commands message.SentCommands
}

const (
	// maxUnheardPlay is how long a client that has successors runs ticks without hearing its host. A crash undoes those ticks.
	maxUnheardPlay = 400 * time.Millisecond
	// commandLifetime is how long a command is kept after the host has run its tick. That is longer than a checkpoint takes to arrive.
	commandLifetime = 2 * time.Second
)

// keepCommands is a frame's work for the commands that a new host may lack.
func (c *Client) keepCommands() {
	if c.isAdmitted() && len(c.succession.plan.Heirs) > 0 {
		newest := c.NewestServerTick()
		c.succession.commands.Expire(newest - min(newest, store.Tick(c.state.TicksIn(commandLifetime))))
		c.conn.endpoint.SentCommands = &c.succession.commands
	} else if c.isAdmitted() {
		c.succession.commands.Expire(store.MaxTick)
	}
}

// receiveMigration takes a piece of the host's messages about migration.
func (c *Client) receiveMigration(piece []byte) (err error) {
	conn := &c.conn
	err = conn.migration.Frame(piece)
	for kind, body, found := conn.migration.Next(); found && err == nil; kind, body, found = conn.migration.Next() {
		switch kind {
		case migration.KindPlan:
			err = c.receivePlan(body)
		case migration.KindCheckpoint:
			conn.checkpoint, err = cmp.Or(conn.checkpoint, &migration.Image{}).Apply(body)
			if err == nil {
				c.checkpoint = conn.checkpoint
			}
		case migration.KindPrepare:
			c.prepareForHandover()
		default:
			err = join.UnexpectedFrame(link.KindMigration)
		}
	}
	return err
}

func (c *Client) receivePlan(body []byte) (err error) {
	s := &c.succession
	s.plan, err = migration.ParsePlan(body)
	if linker := migration.FindLinker(c.config.Transports); linker != nil {
		s.linked = s.plan.Succession(c.state.ClientID, c.state.MaxClients)
		linker.Watch(&s.linked)
	}
	return err
}

// LastCheckpoint returns the last checkpoint that the client has had as a successor since it last connected, or nil.
func (c *Client) LastCheckpoint() *migration.Image { return c.checkpoint }

// prepareForHandover stops sending the host anything new.
func (c *Client) prepareForHandover() {
	if c.conn.endpoint.IsClosing() {
		return
	}
	c.conn.isHandingOver = true
	c.replica.StopWriting()
	c.conn.endpoint.BeginClose()
	c.openNextEndpoint()
}

func (c *Client) openNextEndpoint() {
	if c.succession.next == nil {
		c.succession.next = c.newEndpoint()
		c.succession.next.SetHandler(betweenHosts{c})
	}
}

// betweenHosts is the [message.Handler] of an endpoint that has no host yet. A message to a record gets its stamp once there is one.
type betweenHosts struct{ *Client }

func (betweenHosts) CanSend(*schema.Channel, channel.Envelope, channel.WhenQueued) (channel.Readiness, uint64) {
	return channel.Waiting, 0
}

// reportReadyForHandover tells a host that is handing over, once it has all that this client has sent.
func (c *Client) reportReadyForHandover() {
	conn := &c.conn
	if !conn.isHandingOver || conn.hasReportedReady {
		return
	}
	lastInput, isDelivered := c.clocks.LastInput()
	if isDelivered && conn.endpoint.Channels.Drained() && c.replica.WritesDelivered() {
		conn.hasReportedReady = conn.endpoint.SendControl(control.Message{Kind: control.ReadyForHandover, Tick: lastInput}) == nil
	}
}

// isBetweenHosts reports whether the ticks of a client that has been admitted have stopped, for what may be a change of host.
func (c *Client) isBetweenHosts() bool {
	return c.conn.isHandingOver || c.succession.search != nil || (len(c.succession.plan.Heirs) > 0 && c.silence() >= maxUnheardPlay)
}

// isLeaving reports whether the game has asked to leave.
func (c *Client) isLeaving() bool { return c.conn.localClose.Reason != join.ReasonNone }

// resumeWithNewHost takes the welcome of a successor. The client keeps its records, and the level if that is the same.
func (c *Client) resumeWithNewHost(welcome *join.Welcome) {
	found := c.succession.search
	heir := found.heir()
	c.succession.plan.Heirs = c.succession.plan.Heirs[found.rank+1:] // which serve until the new host has sent a plan
	c.succession.search = nil

	c.replica.ChangeHost()
	c.clocks.Reset()
	c.state.RestartTime()
	c.succession.next.SendAgain(&c.succession.commands, welcome.LastCommand, welcome.Tick+1)
	c.succession.next.SetHandler(c)
	c.startPlaying(welcome, c.succession.next)
	c.succession.next = nil
	c.events.Push(event.Event{
		Kind: event.HostChanged, ClientIndex: heir.Slot, ClientID: heir.ClientID,
		Reason: found.why.Reason, Code: found.why.Code, Text: found.why.Text, Tick: welcome.Tick, Undelivered: found.undelivered,
	})

	if welcome.Level != c.state.Level { // two hosts may each have given the next number to a level of their own
		c.loadedLevel = 0
		c.changeLevel(welcome.Level)
		c.reporter.Level(event.LevelStarted, welcome.Slot)
	} else if c.loadedLevel == welcome.Level.Number {
		c.conn.pendingReady = c.loadedLevel // in case the game became ready after the join request had gone
	}
}

// Promotion returns what a server needs, if this client is to become the host now. Follow it with [Client.DropOldHost] and
// [Client.StepAside], or with [Client.Withdraw].
func (c *Client) Promotion() *migration.Promotion {
	found := c.succession.search
	if found == nil || !found.isElected {
		return nil
	}
	return &migration.Promotion{Candidate: found.candidate, Now: c.transportTime}
}

// DropOldHost ends the connection, which gives the game any messages that were waiting for the state of their records.
func (c *Client) DropOldHost() { c.dropConnection(c.succession.search.why) }

// StepAside empties the client's world for a server to take over, and completes a promotion. It returns the endpoint with the
// messages that the game has sent meanwhile. The client cannot be used afterwards.
func (c *Client) StepAside(p *migration.Promotion) (toServer *message.Endpoint) {
	found := c.succession.search
	found.transports.TakeOver()
	if linker := migration.FindLinker(c.config.Transports); linker != nil {
		linker.Serve(p.Checkpoint.MaxClients)
	}
	p.Why = found.why
	p.Undelivered = found.undelivered
	p.Level = c.state.Level.Number
	p.HasLoadedLevel = c.loadedLevel == p.Level || !c.state.Level.Wait
	if p.Why.Reason == join.ReasonHostChanged {
		p.Writes = c.replica.UnsentWrites()
	}

	c.succession.next.SendAgain(&c.succession.commands, p.Self.LastCommand, p.Checkpoint.Tick+1)

	c.reporter.IsMoving = true
	c.replica.Reset()
	c.state.Reset()
	c.state.StopMirroring()
	return c.succession.next
}

// Withdraw ends a candidacy whose server could not be made.
func (c *Client) Withdraw(cause error) {
	c.log.Errorf("this client cannot become the host: %v", cause)
	c.beginTurn(c.succession.search.rank + 1)
}
