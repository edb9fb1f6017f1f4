package server

import (
	"cmp"
	"math"

	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/replay"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// noteFirstTicks is called when a tick has been captured.
func (s *Server) noteFirstTicks() {
	s.needsFirstTicks = false
	for _, p := range s.players {
		if p != nil && p.firstTick == 0 {
			p.firstTick = s.records.Store.Tick
		}
	}
}

// Viewpoint returns what a clip needs to know of a player.
func (s *Server) Viewpoint(slot int) (replay.Viewpoint, error) {
	p := s.connected(slot)
	if p == nil {
		return replay.Viewpoint{}, errs.EmptySlot(slot)
	}
	v := replay.Viewpoint{Slot: slot, JoinedIn: cmp.Or(p.firstTick, store.MaxTick)}
	if p.isLocal() || !s.replicatesState() {
		return v, nil
	}
	v.Log = p.Viewer.Log
	if s.state.Inputs != nil {
		v.Delay = uint64(min(math.Round(s.state.Inputs.ViewDelays[slot].Ticks()), float64(s.state.TicksIn(s.config.MaxRewind))))
	}
	return v, nil
}
