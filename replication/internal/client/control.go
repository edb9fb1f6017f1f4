package client

import (
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/control"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file implements [message.Handler].

// Control acts on one of the server's control messages.
func (c *Client) Control(m control.Message, received channel.Received) error {
	switch m.Kind {
	case control.StartLevel:
		if m.Level.Number <= c.state.Level.Number {
			return control.ErrMalformed
		}
		c.changeLevel(m.Level)
		c.reportLevel(event.LevelStarted, &received)
	case control.ViewComplete:
		c.replica.ViewComplete()
		c.reportLevel(event.ViewComplete, &received)
	case control.WorldStatePiece:
		defer received.Finish()
		return c.replica.WorldStatePiece(m)
	case control.OfferPlaced:
		defer received.Finish()
		return c.receivePlacedOffer(&m.Placed)
	case control.WatchCorrections:
		received.Finish()
		c.watchCorrections(m.Wanted)
	default:
		return control.ErrMalformed
	}
	return nil
}

func (c *Client) reportLevel(kind event.Kind, received *channel.Received) {
	e := c.reporter.LevelEvent(kind, c.state.ClientIndex)
	c.events.PushMessage(&e, received)
}

// changeLevel drops the records and inputs of the level before.
func (c *Client) changeLevel(level join.Level) {
	c.state.Level = level
	c.replica.ResetLevel()
	c.state.ResetLevel()
	c.conn.placedOffers = nil
	if inputs := c.state.Inputs; inputs != nil {
		inputs.Own.Restart(level.Number)
		inputs.ResetOccupied(len(inputs.Status))
	}
	if !level.Wait {
		c.conn.pendingReady = level.Number
	}
}

// Ready tells the server that the game has loaded a level, unless that level is over.
func (c *Client) Ready(level uint64) {
	if level == c.state.Level.Number {
		c.loadedLevel = level
		c.conn.pendingReady = level
		c.sendPendingReady()
	}
}

func (c *Client) sendPendingReady() {
	if c.conn.pendingReady == 0 || !c.isAdmitted() {
		return
	}
	if err := c.conn.endpoint.SendControl(control.Message{Kind: control.Ready, LevelNumber: c.conn.pendingReady}); err == nil {
		c.conn.pendingReady = 0
	}
}

// RelayedInputs passes the players' inputs for a tick on to the replica.
func (c *Client) RelayedInputs(received channel.Received) error {
	return c.replica.RelayedInputs(received)
}

// NoteQueued has nothing to note, since the server holds every record that a client can address.
func (*Client) NoteQueued(store.ID) channel.WhenQueued { return channel.WhenQueued{} }

// CanSend stamps a reliable message to a record with the owner's writes so far. A control message that gives the record
// up also waits until the game's messages to that record have arrived.
func (c *Client) CanSend(ch *schema.Channel, e channel.Envelope, _ channel.WhenQueued) (channel.Readiness, uint64) {
	if !ch.Mode.Reliable() || e.Update {
		return channel.Ready, 0
	}
	givesUpRecord := control.GivesUpRecord(c.schema.Schema, ch, &e)
	if givesUpRecord {
		c.replica.GiveUp(e.Record)
	}
	if givesUpRecord && c.conn.endpoint.Channels.Addressed(e.Record) != (channel.Addressed{}) {
		return channel.Waiting, 0
	}
	return channel.Ready, c.replica.Stamp(e.Record)
}

// CanStartLevel asks the replica whether the last states of the old level's records have arrived.
func (c *Client) CanStartLevel(level uint64) bool { return c.replica.CanStartLevel(level) }

// HasState asks the replica whether it has the state that a message is stamped with.
func (c *Client) HasState(ch *schema.Channel, e channel.Envelope) channel.Readiness {
	return c.replica.HasState(ch, e)
}
