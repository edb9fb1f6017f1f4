package server

import (
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/snapshot"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// sendLastStates gives each client the last state of the records that a change of level or a load is about to remove. For a
// load, it does the same for those that have been destroyed since the last send.
//
// It leaves out a record or a client for which the game has just changed who may see what, since that change is not yet in force.
func (s *Server) sendLastStates(isEnding func(store.ID) bool, isLoad bool) {
	if !s.NeedsTombstones() {
		return
	}
	unsettledRecords, unsettledViewers := s.records.Interest.Unsettled()
	last := make(snapshot.LastStates, len(s.state.Tables))
	for i, captured := range s.records.Store.Types {
		slots := s.slotsInAnyScope(captured)
		for len(slots) > 0 && slots[len(slots)-1] == 0 {
			slots = slots[:len(slots)-1]
		}
		last[i].Reserve(64 * len(slots))
		for slot := range slots.All() {
			id := captured.IDs[slot]
			if unsettledRecords[id] || !isEnding(id) {
				continue
			}
			if s.state.CheckExists(id) == nil {
				last[i].Add(s.records.LastState(id))
			} else if dead := s.records.Store.TombstoneOf(id); dead != nil && isLoad {
				last[i].Add(s.records.Store.CopyForNextTick(dead))
			}
			s.lastStatesWork -= snapshot.TombstoneWork
		}
	}

	scratch := &s.sendPool.workers[0].scratch
	for _, c := range s.conns {
		switch {
		case !c.isPlayer():
		case !isLoad && unsettledViewers[c.player.Viewer]: // it still takes its turn to start the next level
			c.replicator.sender.BeginLastStates(scratch, nil, &s.lastStatesWork)
		case !isLoad:
			c.replicator.sender.BeginLastStates(scratch, last, &s.lastStatesWork)
		case !unsettledViewers[c.player.Viewer]:
			c.replicator.sender.SendLastStates(scratch, last)
		}
	}
}

// slotsInAnyScope returns the slots of a table whose records some client may hold.
func (s *Server) slotsInAnyScope(captured *store.Captured) bitset.Set {
	slots := bitset.New(captured.Type.Capacity)
	for _, c := range s.conns {
		if c.isPlayer() {
			for w, word := range c.player.Viewer.Types[captured.Type.Index].Scope {
				slots[w] |= word
			}
		}
	}
	return slots
}

// continueLastStates sends the last states that earlier frames have had no time for, a client at a time.
func (s *Server) continueLastStates() {
	for _, c := range s.conns {
		if c.isPlayer() && s.replicatesState() {
			c.replicator.sender.ContinueLastStates(&s.sendPool.workers[0].scratch, &s.lastStatesWork)
		}
	}
	s.lastStatesWork = snapshot.WorkPerFrame
}
