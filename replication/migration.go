package replication

import (
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication/internal/client"
	"github.com/libnetcode/libnetcode/replication/internal/migration"
	"github.com/libnetcode/libnetcode/replication/internal/server"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// Limits and defaults of host migration.
const (
	MaxSuccessors           = migration.MaxSuccessors
	DefaultHostTimeout      = 2500 * time.Millisecond
	DefaultSuccessorTimeout = 3 * time.Second
)

// AddSuccessor names a remote player who can take over as the host, after any that are already named. That player is sent the whole
// world several times a second, private fields included. It needs the host's revision of the schema.
//
// The address is where the other players can reach it. If that is empty, it is where this host does.
func (s *Session) AddSuccessor(client int, address string) error {
	srv, err := s.asServer("name successors")
	if err != nil {
		return err
	}
	return srv.AddSuccessor(client, address)
}

// RemoveSuccessor undoes [Session.AddSuccessor]. A player who leaves is removed anyway.
func (s *Session) RemoveSuccessor(client int) error {
	srv, err := s.asServer("name successors")
	if err != nil {
		return err
	}
	return srv.RemoveSuccessor(client)
}

// SuccessorStatus is how far a player is from being able to take over.
type SuccessorStatus int

// The statuses.
const (
	SuccessorNone SuccessorStatus = iota
	// SuccessorCopying is a successor that has yet to get its first whole copy of the world, or of whom the players have yet to be told.
	SuccessorCopying
	SuccessorReady
)

// Successor says, on a server, whether the player in a slot is a successor.
func (s *Session) Successor(client int) SuccessorStatus {
	srv, isServer := s.server()
	if !isServer {
		return SuccessorNone
	}
	switch isNamed, isReady := srv.SuccessorStatus(client); {
	case isReady:
		return SuccessorReady
	case isNamed:
		return SuccessorCopying
	}
	return SuccessorNone
}

// elections implements [client.Elections].
type elections struct {
	state *world.State
	env   *netcode.Environment
}

func (e elections) Stand(image *migration.Image, key []byte, transports []netcode.Transport, now time.Duration) (*migration.Candidate, error) {
	checkpoint, err := image.Checkpoint(e.state.Schema, &e.state.Faults)
	if err != nil {
		return nil, err
	}
	return migration.NewCandidate(checkpoint, e.state.ClientID, key, transports, e.env, now)
}

func (elections) Poll(candidate *migration.Candidate, now time.Duration) bool {
	return candidate.Poll(now)
}

func (elections) Withdraw(candidate *migration.Candidate) { candidate.Server.Close() }

// becomeHostIfElected turns a client that is to take over into a listen server, with the same tables and events.
func (s *Session) becomeHostIfElected() {
	c, isClient := s.role.(*client.Client)
	if !canServe || !isClient {
		return
	}
	promotion := c.Promotion()
	if promotion == nil {
		return
	}

	config := s.config.asHost(promotion)
	serverConfig := config.serverConfig(s.schema, s.log)
	serverConfig.Adopted = promotion.Server
	var srv *server.Server
	var err error
	serverConfig.Netcode.PrivateKey, err = migration.NewKey(&config.Environment)
	if err == nil {
		srv, err = server.New(serverConfig, s.state, s.events, s.messages, s.memory)
	}
	if s.memory.Short() {
		err = ErrOutOfMemory
	}
	if err != nil {
		c.Withdraw(err)
		return
	}

	c.DropOldHost()
	s.endClientsRecording()
	toServer := c.StepAside(promotion)
	s.config = config
	s.role = srv
	s.startHistory()
	srv.TakeOver(promotion, toServer)
}

// asHost returns a client's config as it is once the client hosts. The rules of the game come from the old host, and the rest is the
// client's own.
func (c *Config) asHost(promotion *migration.Promotion) *Config {
	old := promotion.Checkpoint
	config := *c
	config.Mode = ModeListenServer
	config.LocalClientID = promotion.Self.ID
	config.ProtocolID = old.ProtocolID
	config.MaxClients = old.MaxClients
	config.Timeout = old.Timeout
	config.AdmissionTimeout = old.AdmissionTimeout
	config.RejoinGrace = old.RejoinGrace
	config.WaitForReady = old.Level.Wait
	config.HostTimeout = old.Host
	config.SuccessorTimeout = old.Successor
	config.AllowInsecureJoins = c.AllowInsecureJoins && !c.Production
	return &config
}
