package server

import (
	"fmt"
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/command"
	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/input"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/message"
	"github.com/libnetcode/libnetcode/replication/internal/rewind"
	"github.com/libnetcode/libnetcode/replication/internal/roster"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/securelink"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// player is a connected player: its entry in the roster, with the means to reach it.
type player struct {
	*roster.Player
	server    *Server
	slot      int
	endpoint  *message.Endpoint // the server's end of the player's channels
	conn      *conn             // nil for the local player, and for one who is awaited
	isAwaited bool              // see takeover.go
	joinedAt  time.Duration     // in the transport's time
	// firstTick is the first tick to end since it joined, or 0. Only a server that cuts clips sets it.
	firstTick store.Tick
}

func (p *player) isLocal() bool { return p.conn == nil && !p.isAwaited }

// hasReplicator reports whether the player is sent the state of records. The local player is not, and nor is anyone in lockstep.
func (p *player) hasReplicator() bool { return p.conn != nil && p.server.replicatesState() }

// addPlayer gives a player a slot and tells the game, or returns nil if no slot is free.
func (s *Server) addPlayer(entry *roster.Player, peerSchema *schema.AtRevision, isRemote bool) *player {
	slot := s.roster.Add(entry)
	if slot < 0 {
		return nil
	}
	p := &player{Player: entry, server: s, slot: slot, joinedAt: s.transportTime}
	peer := message.Peer{Slot: slot, ClientID: p.ID, Serial: s.roster.Serial(slot), Schema: peerSchema}
	if s.state.Inputs != nil {
		p.Inputs = input.NewBuffer(peerSchema.Body(s.state.Schema.Input), s.state.Schema.TickRate, s.state.Level.Number)
		peer.InputWindow = p.Inputs.Window()
		s.state.Inputs.Reset(slot)
	}
	if isRemote {
		peer.Commands = &command.Log{}
		peer.RemoveTooSlow = p.removeTooSlow
		p.Viewer = s.records.Interest.AddViewer(slot, peerSchema.Types)
		s.records.Interest.Suspend(p.Viewer)
		if s.config.ClipTicks > 0 {
			p.Viewer.KeepLog(s.config.ClipTicks)
		}
	}
	p.endpoint = message.NewEndpoint(s.messages, peer, p)
	s.players[slot] = p
	s.needsFirstTicks = s.config.ClipTicks > 0
	s.events.Push(event.Event{Kind: event.ClientJoined, ClientIndex: slot, ClientID: p.ID, Rejoin: s.rejoins.Find(p.ID) != nil})
	return p
}

func (p *player) removeTooSlow(full *schema.Channel) {
	if p.isAwaited {
		p.server.removeAwaited(p, join.Close{Reason: join.ReasonTooSlow})
	} else if p.conn != nil {
		p.conn.refuse(join.ReasonTooSlow, "on the channel "+full.Name)
	}
}

// removePlayer takes a remote player out of the game, and tells the game. The player keeps its slot and its records until
// the game has polled that event.
func (s *Server) removePlayer(p *player, why join.Close) {
	left := p.endpoint.Close(why)
	left.Kind = event.ClientLeft
	p.HasGrace = s.mayRejoin(why.Reason)
	p.GraceEnds = s.transportTime + s.config.RejoinGrace
	p.WasDismissed = isDismissal(why.Reason)
	if p.HasGrace {
		s.roster.Reserve(p.slot, p.ID)
	}
	left.Rejoin = p.HasGrace || s.records.KeepsFor(p.ID)
	if left.Rejoin && p.Ready {
		p.HadCharacter = s.roster.HasCharacter(p.slot, s.state, s.records)
	}

	s.removeSuccessor(p.ID)
	p.Connected = false
	s.players[p.slot] = nil
	s.records.Interest.RemoveViewer(p.slot)
	s.events.Push(left)
}

// freeSlot deals with the records of a player whose leave the game has polled.
func (s *Server) freeSlot(slot int) {
	s.keepForReturn(slot)
	if s.state.Inputs != nil {
		s.state.Inputs.Status[slot] = input.StatusNone
	}
	if s.state.Schema.Lockstep {
		s.roster.KeepFreeForATick(slot)
	}
}

// Player returns the roster's entry for a slot, or nil.
func (s *Server) Player(slot int) *roster.Player { return s.roster.At(slot) }

// connected returns the player in a slot, or nil if there is none or it has left.
func (s *Server) connected(slot int) *player {
	if slot < 0 || slot >= len(s.players) {
		return nil
	}
	return s.players[slot]
}

func (s *Server) remote(slot int) (*conn, error) {
	if p := s.connected(slot); p != nil && p.conn != nil {
		return p.conn, nil
	}
	return nil, errNoRemoteClient(slot)
}

func errNoRemoteClient(slot int) error {
	return fmt.Errorf("%w: slot %d has no remote client", errs.ErrNoClient, slot)
}

// Endpoint returns the way to send messages to a player, or from the local player to the server.
func (s *Server) Endpoint(to int) (*message.Endpoint, error) {
	if to == store.OwnerServer {
		if !s.config.HasLocalPlayer {
			return nil, fmt.Errorf("%w: a dedicated server has no player to send to the server", errs.ErrWrongMode)
		}
		return s.toServer, nil
	}
	if p := s.connected(to); p != nil && !p.endpoint.IsClosing() {
		return p.endpoint, nil
	}
	return nil, fmt.Errorf("%w: slot %d is free, or its client is leaving", errs.ErrNoClient, to)
}

// AppendEndpoints adds the endpoint of every player who is not leaving, except the one in a slot.
func (s *Server) AppendEndpoints(endpoints []*message.Endpoint, except int) []*message.Endpoint {
	for slot, p := range s.players {
		if p != nil && !p.endpoint.IsClosing() && slot != except {
			endpoints = append(endpoints, p.endpoint)
		}
	}
	return endpoints
}

// Connection returns a player's connection. The local player has an endpoint and no link, and so has one who is awaited.
func (s *Server) Connection(slot int) (*securelink.Link, *message.Endpoint, error) {
	if p := s.connected(slot); p != nil && p.conn == nil {
		return nil, p.endpoint, nil
	}
	c, err := s.remote(slot)
	if err != nil {
		return nil, nil, err
	}
	return c.link, c.player.endpoint, nil
}

// View returns the world as a player saw it.
func (s *Server) View(slot int) (rewind.View, error) {
	seen := rewind.Player{Slot: slot, MaxRewind: s.config.MaxRewind, IsClient: slot != s.state.ClientIndex, Schema: s.state.Schema}
	if p := s.connected(slot); p != nil && p.conn != nil {
		path := p.conn.link.Path
		seen.MaxRewind = min(seen.MaxRewind, rewind.MaxViewDelay(path.RTT, path.Jitter))
		seen.Schema = p.conn.revision.schema.Schema
		seen.Viewer = p.Viewer
	}
	return rewind.NewView(s.state, seen)
}

// Hash returns the last hash that a client has been sent of what it should hold, and its tick.
func (s *Server) Hash(slot int) (store.Tick, uint64) {
	if s.state.Schema.Lockstep {
		return s.records.Store.Tick, s.hash
	}
	if p := s.connected(slot); p != nil && p.hasReplicator() {
		checks := &p.conn.replicator.hashChecks
		return checks.Tick, checks.Hash
	}
	return 0, 0
}
