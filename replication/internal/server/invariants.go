//go:build netcode_invariants

package server

import (
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// CheckInvariants checks the world, the players and the connections.
func (s *Server) CheckInvariants() {
	s.records.Store.CheckInvariants()
	s.records.Interest.CheckInvariants()
	s.state.Tree.CheckInvariants()
	s.state.Tree.CheckCaptured(s.records.Store)
	s.roster.CheckInvariants()
	s.rejoins.CheckInvariants()
	s.checkOwners()
	var counted admission
	for _, c := range s.conns {
		c.checkInvariants()
		if c.stage < stageClosing {
			counted.count(c, 1)
		}
	}
	for slot, p := range s.players {
		entry := s.roster.At(slot)
		if (p != nil) != (entry != nil && entry.Connected) || (p != nil && (p.Player != entry || p.slot != slot)) {
			invariant.Failf("the player in slot %d is not the roster's", slot)
		}
		if p != nil {
			p.checkInvariants()
		}
		if p != nil && p.conn == nil {
			counted.players++
		}
	}
	invariant.Equal("the number of players", s.admission.players, counted.players)
	invariant.Equal("the number of observers", s.admission.observers, counted.observers)
}

// checkOwners requires each owner to be a player, or else the next player in that slot would be given the record.
func (s *Server) checkOwners() {
	for _, table := range s.state.Tables {
		for slot := range table.All {
			if owner := int(table.Owners[slot]); owner != store.OwnerServer && s.roster.At(owner) == nil {
				table.Failf(slot, "belongs to the free player slot %d", owner)
			}
		}
	}
}

func (c *conn) checkInvariants() {
	s := c.server
	c.link.CheckInvariants()
	switch {
	case (s.connsByIndex[c.index] == c) == (c.stage == stageGone):
		invariant.Failf("the transport's slot %d disagrees with its connection, at stage %d", c.index, c.stage)
	case c.isPlayer() && (s.players[c.player.slot] != c.player || c.player.conn != c):
		invariant.Failf("the connection of client %d is playing, and is not its player's", c.info.ID)
	}
}

func (p *player) checkInvariants() {
	if p.conn == nil {
		p.endpoint.Channels.CheckInvariants(nil)
		return
	}
	if !p.conn.isPlayer() {
		invariant.Failf("the player in slot %d has a connection at stage %d", p.slot, p.conn.stage)
	}
	p.endpoint.Channels.CheckInvariants(p.conn.link.Link)
	if p.hasReplicator() {
		p.conn.replicator.sender.CheckInvariants(p.conn.link.Link)
	} else {
		p.Viewer.CheckInvariants(false)
	}
}
