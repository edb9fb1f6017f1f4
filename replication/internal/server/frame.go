package server

import (
	"math"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication/internal/clock"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// This file is the steps of a game's frame, in the order in which they run.

// Receive reads the network and moves every connection on. silence is how much of the gap since the last frame counts towards
// timeouts.
func (s *Server) Receive(gap clock.Gap, silence time.Duration) {
	s.state.Clock.Skip(gap.Excused)
	s.records.BeginBatch()
	s.roster.BeginFrame(s.freeSlot)
	s.records.EndBatch()
	s.rejoins.Expire(s.transportTime, s.giveUpOn)

	s.advanceHandover()
	s.transportTime += silence
	s.readHeldPayloads()
	for e := range s.transport.Poll(s.transportTime) {
		switch e.Kind {
		case netcode.EventConnected:
			s.accept(e.ClientIndex)
		case netcode.EventPayload:
			s.connsByIndex[e.ClientIndex].receivePayload(e.Payload)
		case netcode.EventDisconnected:
			s.connsByIndex[e.ClientIndex].transportClosed(s.transport.Client(e.ClientIndex).Reason)
		}
	}
	s.records.BeginBatch()
	for i, c := range s.conns {
		prefetchAdvance(s.conns[i:])
		c.advance()
	}
	s.records.EndBatch()
	s.updateFollowers()
	s.watchForCutOff(gap)
	s.conns = slices.DeleteFunc(s.conns, func(c *conn) bool { return c.stage == stageGone })

	if s.config.HasLocalPlayer {
		s.updateLocalPlayer()
	}
	s.reportShutdown()
}

// Polled notes that the game has read an event.
func (s *Server) Polled(e *event.Event) {
	switch e.Kind {
	case event.ClientLeft:
		s.roster.NoteLeavePolled(e.ClientIndex)
	case event.ClientReady:
		s.roster.NoteReadyPolled(e.ClientIndex)
	case event.JoinRequested:
		s.admission.unpolledRequests--
	case event.RecordWritten:
		s.noteWritePolled(e.Record)
	}
}

// NextTick captures the running tick, if there is one, and begins the next that is due.
func (s *Server) NextTick() world.Step {
	if s.state.Running != 0 {
		s.records.Capture(s.state.Running)
		s.records.Interest.Captured()
		s.relayInputs()
		s.roster.EndTick()
		if s.needsFirstTicks {
			s.noteFirstTicks()
		}
	}
	if s.succession.isCutOff || s.succession.handover.stage >= handoverFinishing {
		return world.Step{}
	}
	tick, skipped, due := s.state.Clock.Next(s.state.Now)
	if due && s.state.Inputs != nil {
		s.applyInputs(tick)
	}
	return world.Step{Tick: tick, Skipped: skipped}
}

// Draw fills the drawn arrays for the local player, after the frame's last tick. It draws one tick behind the clock, so that
// there is a captured state on each side.
func (s *Server) Draw() {
	if s.state.Draws() {
		s.records.Draw(s.state.Clock.Position(s.state.Now) - 1)
	}
}

// Send encodes, encrypts and sends the packets of every connection.
func (s *Server) Send() {
	s.isGamePaused = s.state.Clock.Latest(s.state.Now) >= s.state.Clock.Upcoming()
	s.updateSuccessors()
	s.send(s.isGamePaused)
}

func (s *Server) send(noCaptureSoon bool) {
	s.records.Store.Prepare()
	s.transport.Flush()
	s.noCaptureSoon = noCaptureSoon
	s.load = s.countLoad()
	s.sharedAges = s.chooseSharedAges()
	if s.isAboutToLoadLevel() { // there may be no other frame for a long time, and the clients are to load meanwhile
		s.lastStatesWork = math.MaxInt
	}
	s.continueLastStates()
	s.sendPool.prepare(s.sharedAges, len(s.conns) > 0 && s.replicatesState())
	s.sendPool.send(s.conns)
	s.noCaptureSoon = false
	s.records.Store.ClearChanges()
}

// KeepAlive sends each client one packet, in place of a frame.
func (s *Server) KeepAlive() {
	s.succession.wasKeptAlive = true
	s.hooks.KeepAlive()
}

// Close sends once more, so that each close message and a last checkpoint get one chance, and disconnects every client.
func (s *Server) Close() {
	if s.succession.sendsCheckpoints() {
		s.sendLastCheckpoint(false)
	}
	s.updateSuccessors()
	for _, c := range s.conns {
		if c.stage == stageDraining {
			c.beginClose(c.pendingClose)
		}
	}
	s.send(true)
	s.transport.Close()
}
