package server

import (
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/control"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// ChangeLevel destroys the records that are not persistent, and starts a new level for every player.
func (s *Server) ChangeLevel(name string) {
	s.sendLastStates(func(id store.ID) bool { return !s.state.Schema.Types[id.Type()].Persistent }, false)
	level := &s.state.Level
	level.Number++
	level.StartsAfter = s.records.Store.Tick
	level.Name = name

	s.records.ResetLevel()
	s.state.ResetLevel()
	s.records.CreateSingletons()
	s.restartRelay()
	s.events.Discard(s.isFromOldLevel)
	for _, p := range s.players {
		if p != nil {
			s.startLevel(p)
		}
	}
}

// isAboutToLoadLevel reports whether the game has neither ended a tick of the present level nor created any of its records.
func (s *Server) isAboutToLoadLevel() bool {
	if s.records.Store.Tick != s.state.Level.StartsAfter {
		return false
	}
	for _, table := range s.state.Tables {
		if table.Type.Persistent || table.Type.Singleton {
			continue
		}
		for range table.All {
			return false
		}
	}
	return true
}

// isFromOldLevel reports whether an event that the game has not polled meant something only in a level that is over.
func (s *Server) isFromOldLevel(e *event.Event, envelope *channel.Envelope) bool {
	switch e.Kind {
	case event.Message, event.Bytes:
		return s.state.IsFromOldLevel(envelope)
	case event.ClientReady, event.ViewComplete:
		return e.Level != s.state.Level.Number
	}
	return false
}

// startLevel takes a player out of the level before. It is sent no record of the new level until it says that it is ready.
func (s *Server) startLevel(p *player) {
	p.Ready = false
	p.endpoint.ResetLevel()
	if s.state.Inputs != nil {
		p.Inputs.Restart(s.state.Level.Number)
		s.state.Inputs.Reset(p.slot)
	}
	c := p.conn
	if p.isLocal() {
		s.startLocalLevel()
		return
	}
	s.records.Interest.Suspend(p.Viewer)
	if p.isAwaited { // its welcome will have the level
		return
	}
	if s.replicatesState() {
		c.replicator.sender.EndLevel(s.state.Level.Number)
	}
	c.levelPending = true
	c.viewReported = false
	c.placedOffers = nil
	c.sendLevel()
}

func (s *Server) startLocalLevel() {
	s.reporter.Level(event.LevelStarted, s.state.ClientIndex)
	if !s.state.Level.Wait {
		s.Ready(s.state.Level.Number)
	}
}

// Ready says that the local player has loaded a level.
func (s *Server) Ready(level uint64) { s.markReady(s.localPlayer(), level) }

// markReady lets a player into a level, unless that level is over.
func (s *Server) markReady(p *player, level uint64) {
	if level != s.state.Level.Number || p.Ready {
		return
	}
	p.Ready = true
	s.events.Push(s.enterLevel(p.slot))
	if p.conn == nil {
		s.reporter.Level(event.ViewComplete, p.slot)
		return
	}
	s.records.Interest.Queue(&interest.Change{Verb: interest.Resumed, Viewer: p.Viewer})
}

// enterLevel notes that a player is in the present level, and returns its ClientReady event.
func (s *Server) enterLevel(slot int) event.Event {
	ready := s.reporter.LevelEvent(event.ClientReady, slot)
	ready.Rejoin = s.roster.NeedsNoSpawn(slot, s.state, s.records)
	s.roster.At(slot).EnteredLevel = s.state.Level.Number
	return ready
}

// sendLevel tells the client of a new level, and later that it has all of the level's records. Whatever the control channel has
// no room for goes in a later frame.
func (c *conn) sendLevel() {
	level := c.server.state.Level
	endpoint := c.player.endpoint
	if c.levelPending {
		err := endpoint.SendControl(control.Message{Kind: control.StartLevel, Level: level})
		c.levelPending = err != nil
	}
	if !c.levelPending {
		c.sendPlacedOffers()
	}
	if !c.viewReported && !c.levelPending && c.server.replicatesState() && c.replicator.sender.Complete() {
		err := endpoint.SendControl(control.Message{Kind: control.ViewComplete, LevelNumber: level.Number})
		c.viewReported = err == nil
	}
}
