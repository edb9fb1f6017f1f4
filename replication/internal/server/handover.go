package server

import (
	"cmp"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/migration"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file passes the game to a successor when the host shuts down, with nothing lost:
//
//  1. Each client stops its ticks, and says when all its inputs, writes and messages have arrived. The host runs on until its game
//     has dealt with them all.
//  2. The host stops its ticks, and sends the last checkpoint. It waits for that and for its own last messages to arrive.
//  3. It closes every connection, and names the successor in the close message.

const (
	// handoverStepTimeout is the longest wait at each step, unless the game gives the second step more.
	handoverStepTimeout = 2 * time.Second
	// handoverSilence is how long a client may be silent and still be waited for.
	handoverSilence = 500 * time.Millisecond
)

type handoverStage int

const (
	handoverNone handoverStage = iota
	handoverPreparing
	handoverFinishing
	handoverDone
)

type handover struct {
	stage    handoverStage
	deadline time.Duration
	// why and wait are the game's arguments to the shutdown.
	why  join.Close
	wait time.Duration
	// settledAfter is the last tick before the game had polled all that the clients sent, or 0 if it has yet to.
	settledAfter store.Tick
}

func (s *Server) beginHandover(why join.Close, wait time.Duration) {
	s.succession.handover = handover{stage: handoverPreparing, deadline: s.state.Now + handoverStepTimeout, why: why, wait: wait}
	for _, c := range s.conns {
		if c.stage == stagePlaying {
			c.migrationSender().Send(migration.KindPrepare, nil)
		} else {
			c.drain(why, wait)
		}
	}
}

// noteReadyForHandover takes a client's word that the server has all that it has sent.
func (c *conn) noteReadyForHandover(lastInput store.Tick) {
	c.isReadyForHandover = true
	c.lastInput = lastInput
	if c.player.Inputs != nil {
		c.player.Inputs.StopWaiting()
	}
	if c.server.replicatesState() {
		c.replicator.writes.Flush()
	}
}

// advanceHandover comes at the start of a frame, when the game has dealt with the last frame's events.
func (s *Server) advanceHandover() {
	h := &s.succession.handover
	isLate := s.state.Now >= h.deadline
	switch {
	case h.stage == handoverPreparing && (isLate || s.hasSettled()):
		h.stage = handoverFinishing
		h.deadline = s.state.Now + max(h.wait, handoverStepTimeout)
		s.sendLastCheckpoint(true)
		for _, c := range s.conns {
			if c.isPlayer() {
				c.player.endpoint.BeginClose()
			}
		}
	case h.stage == handoverFinishing && (isLate || !s.isWaitingForAny((*conn).lacksLastMessages)):
		s.closeAll(s.nameHeir())
	}
}

// isWaitingForAny reports whether a function holds for any player who is still in touch.
func (s *Server) isWaitingForAny(lacks func(*conn) bool) bool {
	return slices.ContainsFunc(s.conns, func(c *conn) bool {
		return c.stage == stagePlaying && c.player.silence() < handoverSilence && lacks(c)
	})
}

// hasSettled reports whether the game has polled all that the clients have sent, and has run a tick since. A game that has paused
// its ticks need not run one.
func (s *Server) hasSettled() bool {
	h := &s.succession.handover
	tick := s.records.Store.Tick
	isBusy := func(c *conn) bool {
		needsTicks := c.lastInput > tick || c.player.endpoint.HasWaiting() || c.player.Inputs.HasLatePresses()
		return !c.isReadyForHandover || (needsTicks && !s.isGamePaused)
	}
	if s.isWaitingForAny(isBusy) || (h.settledAfter == 0 && s.events.HasAny(event.Message, event.Bytes, event.RecordWritten)) {
		return false
	}
	h.settledAfter = cmp.Or(h.settledAfter, tick)
	return tick > h.settledAfter || s.isGamePaused
}

func (c *conn) lacksLastMessages() bool {
	all := &c.server.succession
	successor := all.find(c.info.ID)
	isPlanToCome := c.planNumber != all.planNumber || (successor != nil && !successor.isReady)
	return isPlanToCome || !c.player.endpoint.Channels.Drained() || !c.migrationSender().IsDrained()
}

// nameHeir returns the close message that sends the clients to the first successor that has the last checkpoint. If none has, they
// choose as they would after a crash.
func (s *Server) nameHeir() join.Close {
	why := s.succession.handover.why
	for rank, next := range s.succession.heirs() {
		if c := s.connOf(next.ClientID); c.migrationSender().IsDrained() && c.player.silence() < handoverSilence {
			return join.Close{Reason: join.ReasonHostChanged, Code: why.Code, Text: why.Text, Successor: uint8(rank)}
		}
		why.Reason = join.ReasonHostLost
	}
	return why
}
