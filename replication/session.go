package replication

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/libnetcode/libnetcode/internal/sessionhook"
	"github.com/libnetcode/libnetcode/internal/stderr"
	"github.com/libnetcode/libnetcode/replication/internal/client"
	"github.com/libnetcode/libnetcode/replication/internal/clock"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/faultlog"
	"github.com/libnetcode/libnetcode/replication/internal/message"
	"github.com/libnetcode/libnetcode/replication/internal/playback"
	"github.com/libnetcode/libnetcode/replication/internal/rewind"
	"github.com/libnetcode/libnetcode/replication/internal/server"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// Session is one peer of a game: a server, a client, a standalone game or the playback of a recording.
type Session struct {
	schema *Schema
	config *Config // with its defaults, and without its keys
	state  *world.State
	events *event.Queue

	// role runs the frame. It is a server, a client or, after Close, a role that does nothing.
	role   role
	log    *faultlog.Log
	memory *store.Memory

	messages *message.Shared
	sender   *message.Sender

	// transportMu is held by whatever may use the transports, since [Session.KeepAlive] can come from another goroutine.
	transportMu sync.Mutex
	keptAlive   bool // since the last Receive
	frames      clock.Frames

	recorders  recorders
	invariants invariants

	// These are scratch memory.
	recipients    []*message.Endpoint
	rewindScratch rewind.Scratch
}

// NewSession starts a session. A server listens at once, and its first tick is due now.
func NewSession(s *Schema, config *Config, now time.Duration) (*Session, error) {
	config, err := config.withDefaults(s)
	if err != nil {
		return nil, err
	}
	defer config.wipeKeys()
	if config.Environment.Log == nil && config.Environment.Report == nil {
		config.Environment.Report = stderr.Report
	}
	if err := config.checkNetwork(); err != nil {
		return nil, err
	}

	memory := store.NewMemory(config.capi.Allocate)
	session, err := assemble(s, config, memory, max(now, 0))
	if err != nil {
		return nil, err
	}
	if memory.Short() {
		return nil, fmt.Errorf("%w for the tables and history of the schema %q", ErrOutOfMemory, s.Name())
	}
	session.frames = clock.StartFrames(now)
	session.startHistory()
	session.role.Start()
	return session, nil
}

// assemble puts together the parts of a session. They ask for their memory, and touch none of it.
func assemble(s *Schema, config *Config, memory *store.Memory, now time.Duration) (session *Session, err error) {
	log := faultlog.New(&config.Environment)
	state := world.NewState(s.compiled, config.worldOptions(), memory, now)
	state.Faults.Log = log.Fault
	session = &Session{schema: s, config: config, log: log, memory: memory}
	session.setState(state)

	session.role, err = session.newRole()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalidArgument, err)
	}
	return session, nil
}

func (s *Session) newRole() (role, error) {
	if s.config.Mode == ModePlayback {
		return playback.New(s.state, s.events, s.log, s.memory), nil
	}
	if s.config.Mode == ModeClient {
		config := s.config.clientConfig(s.schema, s.log)
		if canServe {
			config.Elections = elections{s.state, &s.config.Environment}
		}
		return client.New(config, s.state, s.events, s.messages, s.memory)
	}
	if !canServe {
		return nil, errors.New("a build with the tag netcode_client_only can only be a client, or play recordings")
	}
	return server.New(s.config.serverConfig(s.schema, s.log), s.state, s.events, s.messages, s.memory)
}

// setState gives the session a world, with no events and no messages.
func (s *Session) setState(state *world.State) {
	s.state = state
	s.events = &event.Queue{}
	s.messages = message.NewShared(state, s.events)
	s.sender = message.NewSender(s.messages, s.config.StallTimeout, s.config.InputDelay)
	s.recipients = nil
}

// Close disconnects every peer at once, and wipes the keys. [Session.Shutdown] is the gentler way. Afterwards the frame does
// nothing, no record is held, and commands fail with [ErrClosed].
func (s *Session) Close() {
	s.transportMu.Lock()
	defer s.transportMu.Unlock()
	if s.recorders.file != nil {
		_ = s.StopRecording() // a game that needs the error stops it first
	}
	s.recorders = recorders{}
	s.role.Close()
	s.messages.Streams.InterruptAll()

	s.role = closedRole{}
	s.config = &Config{Mode: s.config.Mode}
	s.setState(&world.State{Schema: s.state.Schema, ClientIndex: -1})
}

// Mode returns the part that the session plays. A client that takes over as the host becomes a listen server.
func (s *Session) Mode() Mode { return s.config.Mode }

// ClientIndex returns the slot of this peer's own player, or -1 if it has none or is not yet admitted.
func (s *Session) ClientIndex() int { return s.state.ClientIndex }

// MaxClients returns the server's number of slots, which a client knows only while it is admitted.
func (s *Session) MaxClients() int { return s.state.MaxClients }

// ForBot is for this module's load-testing bots, and is not part of the public API.
func (s *Session) ForBot(bot sessionhook.Bot) {
	if c, isClient := s.role.(*client.Client); isClient && bot.SkipLockstepChecks {
		c.SkipHashChecks()
	}
}
