// Package server is the session that has authority over the world: a dedicated server, a listen server or a standalone game.
//
// It has a conn for each network connection, and a player for each occupied player slot. A conn gets a player once it has been
// admitted. The local player of a listen server or a standalone game is a player with no conn.
//
// frame.go has the steps of a game's frame, in order. The conn files take a connection from its handshake to its end, and
// control.go handles the players' control messages. The other files each have one feature, such as levels or saves. Host
// migration is in successors.go, handover.go and cutoff.go for the old host, and in takeover.go for the new one.
package server

import (
	"time"

	"github.com/libnetcode/libnetcode/internal/sessionhook"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication/internal/clock"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/faultlog"
	"github.com/libnetcode/libnetcode/replication/internal/input"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/message"
	"github.com/libnetcode/libnetcode/replication/internal/migration"
	"github.com/libnetcode/libnetcode/replication/internal/observer"
	"github.com/libnetcode/libnetcode/replication/internal/roster"
	"github.com/libnetcode/libnetcode/replication/internal/securelink"
	"github.com/libnetcode/libnetcode/replication/internal/snapshot"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// Config is the part of the session's config that a server needs. replication.Config documents each field.
type Config struct {
	Netcode     netcode.ServerConfig
	AcceptOnly  netcode.Version
	ObserverKey netcode.Key
	Link        securelink.Options
	Workers     store.Workers // or nil
	// SchemaText is for observers.
	SchemaText []byte

	MaxClients     int
	HasNetwork     bool
	HasLocalPlayer bool
	LocalClientID  uint64
	Build          uint64

	InputDelay                             int
	MaxRewind                              time.Duration
	Timeout, AdmissionTimeout, RejoinGrace time.Duration
	WaitForReady, CheckHashes              bool
	AllowInsecureJoins                     bool
	Timeouts                               migration.Timeouts
	// ClipTicks is how far back a clip can reach.
	ClipTicks int

	// Adopted is the netcode server of a client that is taking over as the host, or nil.
	Adopted *netcode.Server
}

// Server is a session in the mode of a server.
type Server struct {
	config   Config // without its keys
	state    *world.State
	events   *event.Queue
	reporter *world.Reporter
	messages *message.Shared
	log      *faultlog.Log

	// The world.
	records     *world.Authoritative
	editor      world.Editor
	ownerWrites [][]ownerWrite // by record type and table slot
	hash        uint64         // of the last capture, in lockstep
	digest      store.Digest   // scratch
	saveMark    saveMark

	// The players.
	roster    *roster.Roster
	players   []*player // by slot; nil unless the roster's player is connected
	rejoins   roster.Rejoins
	toServer  *message.Endpoint      // the local player's own end of its channels, or nil
	revisions map[int]*revisionState // by the first of each run of revisions that are alike
	// needsFirstTicks is set if a player may have yet to be given its firstTick.
	needsFirstTicks bool

	// The network.
	transport *netcode.Server
	hooks     sessionhook.Server
	keys      privateKeys
	// transportTime is the time that timeouts and grace periods go by. It leaves out stalls through which the game called KeepAlive.
	transportTime time.Duration
	conns         []*conn // in order of arrival
	connsByIndex  []*conn // by the transport's own slots
	sendPool      *sendPool
	load          snapshot.Load       // of the send that is under way
	sharedAges    snapshot.SharedAges // likewise
	// lastStatesWork is how much more of that work this frame may do.
	lastStatesWork snapshot.Work
	inputScratch   codec.State
	// noCaptureSoon is set during a send if the game has left out its ticks, as in a pause, or is closing the session. A
	// message to a record then leaves without waiting for that record's next capture.
	noCaptureSoon bool
	isGamePaused  bool // it left out its ticks in the last frame

	succession succession
	followers  followers

	admission   admission
	observation observation
}

// New puts a server together, and touches none of its memory. [Server.Start] starts the game. New wipes the config's keys.
func New(config *Config, state *world.State, events *event.Queue, messages *message.Shared, memory *store.Memory) (*Server, error) {
	defer config.wipeKeys()
	s := &Server{
		state: state, events: events, messages: messages, log: config.Link.Log, transportTime: state.Now,
		roster: roster.New(config.MaxClients), players: make([]*player, config.MaxClients), revisions: map[int]*revisionState{},
		ownerWrites: make([][]ownerWrite, len(state.Tables)), saveMark: newSaveMark(config.Netcode.Environment.Machine),
	}
	s.config = *config
	s.config.wipeKeys()
	s.reporter = world.NewReporter(state, events, s.roster.ClientIDOf)
	s.records = world.NewAuthoritative(state, s.reporter, s, memory)
	s.editor = world.NewEditor(s.records, s)
	if err := s.listen(config); err != nil {
		return nil, err
	}
	s.records.Interest = interest.NewRules(s.records.Store, state.Tree, config.MaxClients, memory)
	s.sendPool = newSendPool(config.Workers, s.hooks, s.records)
	s.records.Store.SetWorkers(s.sendPool.parallel)
	if state.Inputs == nil {
		state.Inputs = input.NewCurrent(state.Schema, config.MaxClients, memory)
	}
	return s, nil
}

func (c *Config) wipeKeys() {
	c.Netcode.PrivateKey = netcode.Key{}
	c.ObserverKey = netcode.Key{}
}

// listen starts the netcode server.
func (s *Server) listen(config *Config) (err error) {
	transport := config.Adopted
	if transport == nil {
		if config.AllowInsecureJoins {
			config.Netcode.Addresses = withInsecureAddress(&config.Netcode)
		}
		if transport, err = netcode.NewServer(&config.Netcode, s.state.Now); err != nil {
			return err
		}
	}
	s.transport = transport
	s.hooks = transport.ForSession(s, config.RejoinGrace > 0)
	if err := transport.AcceptOnly(config.AcceptOnly); err != nil {
		return err
	}
	if config.AllowInsecureJoins {
		s.log.Warn("insecure joins are on: anyone can join under any client id, and read the traffic")
	}
	if err := s.keys.install(transport, config); err != nil {
		return err
	}
	if config.HasNetwork && config.Adopted == nil {
		// The spare connections are for observers, and for clients that are being told why they must go.
		spare := config.MaxClients/4 + 8 + observer.Max
		if err := transport.Start(min(config.MaxClients+spare, netcode.MaxClients)); err != nil {
			return err
		}
	}
	s.connsByIndex = make([]*conn, transport.MaxClients())
	return nil
}

// Start begins the first level, once the session is known to have its memory.
func (s *Server) Start() {
	s.state.Clock = clock.Start(s.state.Schema.TickRate, 1, s.state.Now)
	s.state.MaxClients = s.config.MaxClients
	s.state.Level = join.Level{Number: 1, Wait: s.config.WaitForReady}
	if s.config.HasLocalPlayer {
		s.addLocalPlayer()
	}
	s.records.CreateSingletons()
}

// Captured returns the records as they were captured.
func (s *Server) Captured() *store.World { return s.records.Store }

// Refusals returns the counts of refused datagrams and tokens.
func (s *Server) Refusals() netcode.Refusals { return *s.transport.Refusals() }
