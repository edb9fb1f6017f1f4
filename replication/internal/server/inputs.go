package server

import (
	"github.com/libnetcode/libnetcode/replication/internal/input"
	"github.com/libnetcode/libnetcode/replication/internal/lockstep"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// applyInputs gives the game every player's input and commands for a tick.
func (s *Server) applyInputs(tick store.Tick) {
	inputs := s.state.Inputs
	inputs.Tick = tick
	if s.config.HasLocalPlayer {
		inputTick := tick + store.Tick(s.config.InputDelay)
		sample := inputs.Sampler.Take(input.ViewDelayOf(inputTick, s.state.DrawTime))
		inputs.Own.Put(inputTick, sample)
	}
	for slot, occupant := range s.roster.Players {
		if occupant == nil {
			continue
		}
		outcome := inputs.Apply(slot, occupant.Inputs, tick)
		p := s.players[slot]
		if p == nil { // it has left
			continue
		}
		if p.hasReplicator() && outcome != input.OnTime {
			p.conn.replicator.tickReports.Missed = tick // the client has predicted this tick from another input
		}
		if p.conn != nil && outcome == input.Missing {
			p.MissedInputs++
		}
		p.endpoint.ReleaseCommands(tick)
	}
}

// relayInputs sends the clients the inputs of the tick that has just been captured, if the schema says to.
func (s *Server) relayInputs() {
	if !s.state.Schema.RelayInputs {
		return
	}
	if s.state.Schema.Lockstep {
		s.hash = lockstep.Hash(s.records.Store, &s.digest)
	}
	for _, c := range s.conns {
		if c.stage == stagePlaying && c.player.Ready {
			c.relay.SendTick(s.hash, c.player.Viewer)
		}
	}
}

// restartRelay is for when the clients are to miss some ticks' inputs.
func (s *Server) restartRelay() {
	if !s.state.Schema.RelayInputs {
		return
	}
	for _, c := range s.conns {
		if c.isPlayer() {
			c.relay.Restart()
		}
	}
}

// restartLockstep sends each client in lockstep the whole world, after a change that it could not work out from the inputs.
func (s *Server) restartLockstep() {
	if s.state.Schema.Lockstep {
		s.restartRelay()
	}
}
