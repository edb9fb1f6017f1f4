package server

import (
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication/internal/join"
)

// A connection ends in up to three steps. drain waits for the player's reliable messages to arrive. beginClose takes the player
// out of the game and sends the close message. finishClose disconnects, once that is acknowledged or has timed out.

// drain closes the connection once its reliable messages have arrived, or after a wait.
func (c *conn) drain(why join.Close, wait time.Duration) {
	deadline := c.server.state.Now + wait
	switch {
	case c.stage == stageDraining:
		c.deadline = min(c.deadline, deadline)
		if why.Reason == join.ReasonKicked {
			c.pendingClose = why
		}
	case c.stage == stagePlaying && !c.isDrained(why):
		c.stage = stageDraining
		c.deadline = deadline
		c.pendingClose = why
		c.player.endpoint.BeginClose()
	default:
		c.beginClose(why)
	}
}

// isDrained reports whether a close has nothing to wait for. A message from the player may be waiting for a write that is still on
// its way, but no more writes are taken after a kick.
func (c *conn) isDrained(why join.Close) bool {
	e := c.player.endpoint
	return e.Drained() && (why.Reason == join.ReasonKicked || !e.HoldsMessages())
}

// isKicked reports whether the game has kicked the player. A kick stays a kick, however the connection then ends.
func (c *conn) isKicked() bool { return c.pendingClose.Reason == join.ReasonKicked }

// refuse is [conn.closeWithLog] for a reason that has no code or text.
func (c *conn) refuse(reason join.Reason, detail string) {
	c.closeWithLog(join.Close{Reason: reason}, detail)
}

// closeWithLog closes the connection for a reason that an operator should know of.
func (c *conn) closeWithLog(why join.Close, detail string) {
	if c.stage >= stageClosing {
		return
	}
	s := c.server
	if suffix, allowed := s.admission.closes[why.Reason].log.Allow(s.state.Now); allowed {
		who := "client"
		if c.isObserver {
			who = "observer"
		}
		s.log.Errorf("dismissed %s %d at %v: %v (%s)%s", who, c.info.ID, c.info.Address, why.Reason, detail, suffix)
	}
	c.beginClose(why)
}

// receiveClose takes the client's own close message.
func (c *conn) receiveClose(body []byte) error {
	why, err := join.ParseClose(body)
	if err != nil {
		return err
	}
	why.Reason = join.ReasonLeft // a client may choose its code and text, but no other reason
	if c.isKicked() {
		why = c.pendingClose
	}
	c.beginClose(why)
	c.deadline = c.server.state.Now
	return nil
}

// transportClosed ends a connection that the netcode server has already ended.
func (c *conn) transportClosed(reason netcode.DisconnectReason) {
	why := join.Close{Reason: join.ReasonReplaced}
	switch {
	case c.isKicked():
		why = c.pendingClose
	case reason == netcode.DisconnectTimedOut:
		why.Reason = join.ReasonTimedOut
		if c.isPlayer() {
			c.server.noteTimeout(c.player.silence())
		}
	case reason == netcode.DisconnectByClient:
		why.Reason = join.ReasonLeft
	}
	c.beginClose(why)
	c.finishClose()
}

// beginClose ends the connection's part in the game at once, and starts to tell the client why.
func (c *conn) beginClose(why join.Close) {
	s := c.server
	if c.isPlayer() && why.Reason == join.ReasonKicked {
		s.noteKick(c.player)
	}
	if c.stage >= stageClosing {
		return
	}
	if c.isPlayer() {
		keepsItsWrites := why.Reason != join.ReasonKicked && why.Reason != join.ReasonProtocolViolation
		switch {
		case !s.replicatesState():
		case keepsItsWrites:
			c.replicator.writes.Flush()
		default: // the messages that have been acknowledged are about to be handled, and must follow the writes before them
			c.replicator.writes.FlushAwaited(c.player.endpoint.HoldsMessageTo)
		}
		s.removePlayer(c.player, why)
	}
	s.admission.count(c, -1)
	if c.stage == stageObserving {
		s.removeObserver(c)
	}
	if !c.isObserver {
		s.admission.closes[why.Reason].count++
	}
	c.stage = stageClosing
	c.deadline = s.state.Now + join.CloseTimeout
	c.link.Mute()
	c.joinFrames.SendClose(why)
}

func (c *conn) finishClose() {
	c.server.transport.Disconnect(c.index)
	c.server.connsByIndex[c.index] = nil
	c.stage = stageGone
}
