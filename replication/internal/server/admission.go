package server

import (
	"fmt"
	"time"

	"github.com/libnetcode/libnetcode/internal/throttle"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/migration"
	"github.com/libnetcode/libnetcode/replication/internal/observer"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file decides who may connect, and has the game's commands that admit and remove players.

// admission counts connections as they come and go.
type admission struct {
	// players counts the local player, and each connection that is a player or may become one.
	players, observers int

	lastRequest      event.RequestID // of the last JoinRequested event
	unpolledRequests int
	hellos           int // that this frame has read

	shuttingDown, shutDown bool
	closes                 [join.ReasonCount]struct {
		count uint64
		log   throttle.Line
	}
}

// count adds a connection to its total, or with -1 takes it away.
func (a *admission) count(c *conn, change int) {
	if c.isObserver {
		a.observers += change
	} else {
		a.players += change
	}
}

// IsFull implements [sessionhook.Admission].
func (s *Server) IsFull(clientID uint64, key uint32) bool {
	if s.admission.shuttingDown {
		return true
	}
	if netcode.KeyID(key) == observerKeyID {
		return s.admission.observers >= observer.Max
	}
	if netcode.KeyID(key) == migration.KeyID && s.followers.hasKey {
		return s.awaited(clientID) == nil
	}
	if s.roster.IsReservedFor(clientID) || s.awaited(clientID) != nil {
		return false
	}

	taken := s.admission.players + len(s.roster.Reserved())
	for _, c := range s.conns {
		switch {
		case c.stage >= stageClosing || c.isObserver:
		case c.info.ID == clientID && s.config.RejoinGrace > 0: // it replaces itself
			return false
		case s.roster.IsReservedFor(c.info.ID): // it has been counted twice
			taken--
		}
	}
	return taken >= s.state.MaxClients
}

// IsClientIDTaken implements [sessionhook.Admission].
func (s *Server) IsClientIDTaken(clientID uint64) bool {
	return s.config.HasLocalPlayer && clientID == s.config.LocalClientID
}

// IgnoresClientID implements [sessionhook.Admission].
func (*Server) IgnoresClientID(key uint32) bool { return netcode.KeyID(key) == observerKeyID }

// Admit lets in the connection of a JoinRequested event.
func (s *Server) Admit(request event.RequestID) error {
	c, err := s.heldConn(request)
	if err != nil {
		return err
	}
	c.stage = stageWaiting
	c.deadline = s.state.Now + join.Timeout
	return nil
}

// Reject turns away the connection of a JoinRequested event.
func (s *Server) Reject(request event.RequestID, code int32, text string) error {
	c, err := s.heldConn(request)
	if err != nil {
		return err
	}
	c.beginClose(join.Close{Reason: join.ReasonRejected, Code: code, Text: text})
	return nil
}

func (s *Server) heldConn(request event.RequestID) (*conn, error) {
	for _, c := range s.conns {
		if c.stage == stageHeld && c.request == request {
			return c, nil
		}
	}
	return nil, fmt.Errorf("%w: the joiner of request %d has gone, or has been answered", errs.ErrNoClient, request)
}

// Kick removes a remote player, once the reliable messages to it have arrived.
func (s *Server) Kick(slot int, code int32, text string) error {
	why := join.Close{Reason: join.ReasonKicked, Code: code, Text: text}
	if p := s.connected(slot); p != nil && p.isAwaited {
		s.removeAwaited(p, why)
		return nil
	}
	c, err := s.remote(slot)
	if err != nil {
		return err
	}
	c.drain(why, join.CloseTimeout)
	return nil
}

// Shutdown removes every client once its reliable messages have arrived, or after a wait, and admits nobody again. If there is a
// successor, the clients go on with that.
func (s *Server) Shutdown(code int32, text string, wait time.Duration) error {
	why := join.Close{Reason: join.ReasonServerClosed, Code: code, Text: text}
	wasShuttingDown := s.admission.shuttingDown
	s.admission.shuttingDown = true
	switch {
	case s.succession.handover.stage == handoverDone:
	case s.succession.handover.stage != handoverNone && wait == 0: // the game cannot wait for the handover after all
		s.closeAll(join.Close{Reason: join.ReasonHostLost})
	case s.succession.handover.stage != handoverNone:
	case len(s.succession.successors) > 0 && !wasShuttingDown:
		s.beginHandover(why, wait)
	default:
		s.dismissFollowers(why)
		for _, c := range s.conns {
			c.drain(why, wait)
		}
	}
	return nil
}

// reportShutdown tells the game when the last connection has gone after a shutdown.
func (s *Server) reportShutdown() {
	if s.admission.shuttingDown && !s.admission.shutDown && len(s.conns) == 0 {
		s.admission.shutDown = true
		s.events.Push(event.Event{Kind: event.ShutDown, ClientIndex: store.OwnerServer, Reason: s.succession.outcome})
	}
}

// CloseCount returns how many connections have ended for a reason, apart from those of observers.
func (s *Server) CloseCount(reason join.Reason) uint64 { return s.admission.closes[reason].count }
