package server

import (
	"net/netip"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/clock"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/message"
	"github.com/libnetcode/libnetcode/replication/internal/migration"
	"github.com/libnetcode/libnetcode/replication/internal/placed"
	"github.com/libnetcode/libnetcode/replication/internal/roster"
)

// This file starts a server from the checkpoint of an earlier host. Every player is in its slot at once, and owns what it owned. One
// whose connection has yet to come is *awaited*: its input is missing, and messages to it wait in its queues.

// lostGenerations is more ids than one table slot can have given out since the last checkpoint of a host that crashed.
const lostGenerations = 64

// followers is the old host's players who are still awaited.
type followers struct {
	count  int
	since  time.Duration
	caller migration.Caller
	// hasKey is whether the netcode server still accepts their tokens.
	hasKey bool
}

// TakeOver is in place of [Server.Start], for a server that was made with a candidate's netcode server. toServer is the local player's
// own end of its channels, in which its game may already have queued messages.
func (s *Server) TakeOver(p *migration.Promotion, toServer *message.Endpoint) {
	checkpoint := p.Checkpoint
	tick := max(1, checkpoint.Tick)
	s.transportTime = p.Now
	s.followers = followers{since: p.Now, caller: p.Caller, hasKey: true}
	s.state.Clock = clock.Start(s.state.Schema.TickRate, tick+1, s.state.Now)
	s.state.MaxClients = s.config.MaxClients
	s.state.Level = checkpoint.Level
	s.events.Push(event.Event{
		Kind: event.HostChanged, ClientIndex: p.Self.Slot, ClientID: p.Self.ID,
		Reason: p.Why.Reason, Code: p.Why.Code, Text: p.Why.Text, Tick: tick, Undelivered: p.Undelivered,
	})

	s.seatPlayers(p, toServer)
	s.loadCheckpoint(p)
	s.records.Capture(tick)
	s.records.Interest.Captured()
	s.resumeLevel(p)

	if oldHost := s.connected(checkpoint.HostSlot); oldHost != nil {
		s.removeAwaited(oldHost, p.Why)
	}
	s.succession.planNumber++ // each follower's plan is now out of date
	for _, next := range checkpoint.Successors {
		if named := s.connected(s.slotOfConnected(next.ClientID)); named != nil && !named.isLocal() {
			_ = s.addSuccessor(next) // the list is no longer than it was, and the keys come from a source that has just worked
		}
	}
	s.acceptCandidatesConnections(p)
}

func (s *Server) seatPlayers(promotion *migration.Promotion, toServer *message.Endpoint) {
	for _, kept := range slices.Concat(promotion.Checkpoint.Players, promotion.Checkpoint.Reserved) {
		s.roster.Reserve(kept.Slot, kept.ID)
		s.rejoins.FindOrAdd(kept.ID)
	}
	for _, entry := range promotion.Checkpoint.Players {
		if entry.ID == promotion.Self.ID {
			s.seatLocalPlayer(toServer)
			s.localPlayer().UserData = entry.UserData
		} else {
			revision := s.revision(entry.Revision).schema
			p := s.addPlayer(&roster.Player{ClientInfo: entry.ClientInfo}, revision, true)
			p.Ready = false
			p.isAwaited = true
			p.endpoint.LastCommand = entry.LastCommand
			s.followers.count++
			s.admission.players++
		}
		s.rejoins.Remove(s.rejoins.Find(entry.ID))
	}
	for _, kept := range promotion.Checkpoint.Reserved {
		s.rejoins.SetDeadline(s.rejoins.Find(kept.ID), s.transportTime+s.config.RejoinGrace)
	}
}

func (s *Server) loadCheckpoint(p *migration.Promotion) {
	saved := p.Checkpoint.World
	for i, set := range p.Checkpoint.Placed {
		s.state.Placed[i] = placed.Placement{Set: set}
	}
	if _, err := s.records.AddPlaced(saved.Tables); err != nil {
		s.log.Errorf("the old host's checkpoint lacks some placed records: %v", err)
	}
	s.reporter.IsMoving = true
	s.records.LoadTables(saved.Tables)
	s.reporter.IsMoving = false
	if p.Why.Reason != join.ReasonHostChanged {
		// Each earlier successor may have hosted from the same checkpoint, and players may come here with its ids.
		rank := slices.IndexFunc(p.Checkpoint.Successors, func(next migration.Successor) bool { return next.ClientID == p.Self.ID })
		s.records.SkipGenerations(lostGenerations * uint32(1+max(0, rank)))
	}
	s.restorePlayers(savedPlayersOf(saved))

	for _, write := range p.Writes {
		if s.state.Owns(s.state.ClientIndex, write.ID) {
			write.ApplyTo(s.state.Tables[write.ID.Type()].Row(write.ID.Index()))
		}
	}
}

// resumeLevel tells the game which players are in the level already. None of them needs spawning.
func (s *Server) resumeLevel(promotion *migration.Promotion) {
	isSameLevel := promotion.Level == s.state.Level.Number
	for _, entry := range promotion.Checkpoint.Players {
		p := s.players[entry.Slot]
		if !entry.Ready || entry.Slot == promotion.Checkpoint.HostSlot {
			continue
		}
		p.EnteredLevel = s.state.Level.Number
		p.HadCharacter = false
		if p.isAwaited || isSameLevel {
			p.Ready = true
			s.events.Push(s.enterLevel(p.slot))
		}
	}
	if !isSameLevel {
		s.startLocalLevel()
	} else if promotion.HasLoadedLevel {
		s.Ready(s.state.Level.Number)
	}
}

func (s *Server) acceptCandidatesConnections(p *migration.Promotion) {
	for index, request := range p.Requests {
		if s.transport.Client(index).Connected {
			s.accept(index)
		}
		if request != nil {
			s.connsByIndex[index].receivePayload(request)
			s.connsByIndex[index].advance()
		}
	}
}

// awaited returns the awaited player with a client id, or nil.
func (s *Server) awaited(clientID uint64) *player {
	if p := s.connected(s.slotOfConnected(clientID)); p != nil && p.isAwaited {
		return p
	}
	return nil
}

// follow gives a connection the awaited player whose token it has.
func (c *conn) follow() {
	s := c.server
	p := s.awaited(c.info.ID)
	if p == nil || p.Revision != c.info.Revision {
		c.refuse(join.ReasonServerFull, "it has come from the old host too late")
		return
	}
	s.stopAwaiting(p)
	p.Address = c.info.Address
	wasReady := p.Ready
	hasLoadedLevel := !s.state.Level.Wait || c.loadedLevel == s.state.Level.Number
	p.Ready = wasReady && hasLoadedLevel
	c.startPlaying(p, true)
	if p.Ready {
		s.records.Interest.Queue(&interest.Change{Verb: interest.Resumed, Viewer: p.Viewer})
	} else if hasLoadedLevel {
		s.markReady(p, s.state.Level.Number)
	}
}

func (s *Server) stopAwaiting(p *player) {
	p.isAwaited = false
	s.followers.count--
	s.admission.players--
}

func (s *Server) removeAwaited(p *player, why join.Close) {
	s.stopAwaiting(p)
	s.removePlayer(p, why)
}

// dismissFollowers removes every player who is still awaited.
func (s *Server) dismissFollowers(why join.Close) {
	for _, p := range s.players {
		if p != nil && p.isAwaited {
			s.removeAwaited(p, why)
		}
	}
}

// updateFollowers does a frame's work for the awaited players, and drops the key of their tokens once there are none.
func (s *Server) updateFollowers() {
	f := &s.followers
	if !f.hasKey {
		return
	}
	if f.count == 0 {
		f.hasKey = false
		_ = s.transport.RemoveKey(migration.KeyID) // the game may have removed it
		return
	}

	var addresses []netip.AddrPort
	isLate := s.transportTime-f.since >= max(s.config.Timeout, s.config.Timeouts.Host+s.config.Timeouts.Successor)
	for _, p := range s.players {
		if p != nil && p.isAwaited {
			p.endpoint.Update(0)
			addresses = append(addresses, p.Address)
		}
		if p != nil && p.isAwaited && isLate {
			s.noteTimeout(p.silence())
		}
	}
	if isLate {
		s.dismissFollowers(join.Close{Reason: join.ReasonTimedOut})
	}
	f.caller.Call(slices.Values(addresses), s.transportTime)
}
