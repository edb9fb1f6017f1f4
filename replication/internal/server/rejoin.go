package server

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/roster"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file is what becomes of a player's records, rooms and roles when the player leaves, and when its client id returns:
//
//   - A record of a type that parks leaves the world, for as long as the player is away.
//   - A record that is bound to the player is held for as long.
//   - Any other is held for the grace period, if there is one. So is the player's slot.

// mayRejoin reports whether a player who leaves for a reason gets a grace period.
func (s *Server) mayRejoin(reason join.Reason) bool {
	return s.config.RejoinGrace > 0 && !isDismissal(reason)
}

func isDismissal(reason join.Reason) bool {
	return reason == join.ReasonKicked || reason == join.ReasonProtocolViolation
}

// keepForReturn deals with the records of a slot that is being freed, and keeps what the slot's client id may come back to.
func (s *Server) keepForReturn(slot int) {
	p := s.roster.At(slot)
	isKept := s.records.Park(p.ID) || p.HasGrace
	changesWorld := isKept
	var borrowed []store.ID
	for _, id := range s.records.OwnedBy(slot) {
		if !s.state.Owns(slot, id) { // it has gone with its parent
			continue
		}
		boundTo, isBound := s.records.BoundTo(id)
		changesWorld = changesWorld || isBound
		switch {
		case isBound && boundTo != p.ID:
			borrowed = append(borrowed, id)
		case isBound || p.HasGrace:
			s.records.HoldForRejoin(id, p.ID)
			isKept = true
		default:
			s.records.Orphan(id)
		}
	}
	for _, id := range borrowed {
		if boundTo, exists := s.records.BoundTo(id); exists { // it may have gone with its parent
			s.returnToPlayer(id, boundTo)
		}
	}
	if changesWorld {
		s.restartLockstep()
	}
	if !isKept && !s.records.HasParked(p.ID) {
		return
	}

	pending := s.rejoins.FindOrAdd(p.ID)
	pending.Progress = p.Progress
	pending.Grants = s.grantsOf(p)
	if p.WasDismissed {
		pending.Grants = &interest.Grants{Membership: interest.Membership{Rooms: pending.Grants.Rooms}}
	}
	if p.HasGrace {
		s.rejoins.SetDeadline(pending, p.GraceEnds)
	}
}

// returnToPlayer gives a record that was on loan back to the client id that it is bound to.
func (s *Server) returnToPlayer(id store.ID, clientID uint64) {
	slot := s.slotOfConnected(clientID)
	if slot >= 0 && canHold(s.TypesKnownTo(slot), id) {
		s.records.SetOwner(id, slot)
		return
	}
	s.records.HoldForRejoin(id, clientID)
	s.rejoins.FindOrAdd(clientID)
	if slot < 0 && s.state.Schema.Types[id.Type()].Parks {
		s.records.Park(clientID)
	}
}

// canHold reports whether some records are within the capacities of a client's revision, whose record types are given.
func canHold(known []*schema.Type, ids ...store.ID) bool {
	return !slices.ContainsFunc(ids, func(id store.ID) bool { return id.Type() < len(known) && id.Index() >= known[id.Type()].Capacity })
}

// refuseAsTooOld turns away a client whose revision has no room for a record of its own, which is kept until it has been updated.
func (c *conn) refuseAsTooOld() {
	why := join.Close{Reason: join.ReasonClientTooOld, Code: int32(c.server.state.Schema.Revision)}
	c.closeWithLog(why, "one of its records is beyond the capacity that its revision has")
}

// slotOfConnected returns the slot of a client id that has not left, or -1.
func (s *Server) slotOfConnected(clientID uint64) int {
	return slices.IndexFunc(s.players, func(p *player) bool { return p != nil && p.ID == clientID })
}

// completeRejoin gives a player who has just been admitted what its client id left behind. It reports whether there was anything.
// The tables must have room for its parked records.
func (s *Server) completeRejoin(p *player) (rejoined bool) {
	pending := s.rejoins.Find(p.ID)
	if pending == nil {
		return false
	}
	s.rejoins.Remove(pending)
	s.records.Unpark(p.ID, p.slot, s.TypesKnownTo(p.slot))
	for _, id := range s.records.AllHeldFor(p.ID) {
		s.records.SetOwner(id, p.slot)
	}
	s.grant(p.Player, &interest.Change{Verb: interest.Restored, Grants: pending.Grants})
	p.Progress = pending.Progress
	s.restartLockstep()
	return true
}

// giveUpOn ends a grace period whose player has not returned.
func (s *Server) giveUpOn(pending *roster.PendingRejoin) {
	s.events.Push(event.Event{Kind: event.GraceEnded, ClientIndex: store.OwnerServer, ClientID: pending.ClientID})
	s.stopWaiting(pending)
}

// stopWaiting frees an absent player's slot, and gives up its records, except those that are parked or bound.
func (s *Server) stopWaiting(pending *roster.PendingRejoin) {
	s.roster.Unreserve(pending.ClientID)
	isKept := s.records.HasParked(pending.ClientID)
	for _, id := range s.records.AllHeldFor(pending.ClientID) {
		if _, isBound := s.records.BoundTo(id); isBound {
			isKept = true
		} else if s.state.CheckExists(id) == nil { // it may have been destroyed with its parent
			s.records.Orphan(id)
		}
	}
	s.rejoins.SetDeadline(pending, roster.NoDeadline)
	if !isKept {
		s.rejoins.Remove(pending)
	}
	s.restartLockstep()
}

// EndGrace stops waiting for a client id, as if its time had run out.
func (s *Server) EndGrace(clientID uint64) error {
	if p := s.roster.At(s.roster.SlotOf(clientID)); p != nil && p.HasGrace { // it has left, and its slot is not yet free
		p.GraceEnds = s.transportTime
		return nil
	}
	pending := s.rejoins.Find(clientID)
	if pending == nil {
		return fmt.Errorf("%w: the server is not waiting for client %d", errs.ErrNoClient, clientID)
	}
	s.giveUpOn(pending)
	return nil
}

// HeldFor returns the client id for whose return a record is held, if it is.
func (s *Server) HeldFor(id store.ID) (clientID uint64, held bool) { return s.records.HeldFor(id) }

// replaceOlderConnection closes the connection of a client id that has connected again. It reports whether the new connection
// must wait, which it does until the game has polled the old one's leave.
func (s *Server) replaceOlderConnection(clientID uint64) (mustWait bool) {
	slot := s.roster.SlotOf(clientID)
	if slot < 0 || (s.config.RejoinGrace == 0 && !s.records.KeepsForPlayers() && s.players[slot] == nil) {
		return false
	}
	if older := s.players[slot]; older != nil && older.isAwaited {
		s.removeAwaited(older, join.Close{Reason: join.ReasonReplaced})
	} else if older != nil && older.conn != nil {
		older.conn.beginClose(cmp.Or(older.conn.pendingClose, join.Close{Reason: join.ReasonReplaced}))
	}
	return true
}
