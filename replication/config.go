package replication

import (
	"cmp"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/libnetcode/libnetcode/internal/capihook"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/securelink"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// Mode is the part that a session plays.
type Mode int

// The modes.
const (
	// ModeStandalone is a game with one local player, in slot 0, and no network.
	ModeStandalone Mode = iota
	// ModeDedicatedServer has only remote players.
	ModeDedicatedServer
	// ModeListenServer has a local player, and remote ones. The local player has slot 0, unless it has taken over from another host.
	ModeListenServer
	// ModeClient joins a server.
	ModeClient
	// ModePlayback plays a recording, and has no network.
	ModePlayback
)

// Congestion is a way to decide how much of the budget a path can carry.
type Congestion int

// The congestion controllers.
const (
	// CongestionAdaptive follows delay and the delivery rate, and is not slowed by random loss.
	CongestionAdaptive Congestion = iota
	// CongestionFixed sends at the budget, whatever the network does.
	CongestionFixed
)

// Defaults, and the least budget.
const (
	DefaultMaxClients         = 64
	DefaultSendBytesPerSecond = 256_000
	MinSendBytesPerSecond     = securelink.MinBytesPerSecond
)

// Config describes a session. The zero value is a standalone game.
type Config struct {
	Mode Mode
	// Transports are the sockets. A server listens on all of them, and a client uses the first that reaches its server.
	// The caller closes them, after the session.
	Transports []netcode.Transport
	// SendBytesPerSecond is the most that goes to one peer, counting every header down to IP's.
	// 0 means [DefaultSendBytesPerSecond].
	SendBytesPerSecond int
	Congestion         Congestion
	// DisabledExtensions are not offered or agreed to.
	DisabledExtensions Extensions
	// Multipath makes a client use two of its transports at once.
	Multipath Multipath

	// InputDelay is how many ticks pass between a player's input and its effect, up to [MaxInputDelay]. A client's ticks run
	// that much less far ahead of the server's, so its rollbacks are shorter.
	InputDelay int

	// MaxRollback limits how far a client rolls back after a misprediction. A server state that is older than the limit is
	// applied at the oldest tick within it. Keep the limit above the round trip, or every update of a moving record causes a
	// correction. The default is 500 ms, and the maximum is 1 s.
	MaxRollback time.Duration
	// CorrectionTime is how long a correction takes to fade to a twentieth of its size in the drawn state. The default is
	// 200 ms. If it is negative, corrections are drawn at once.
	CorrectionTime time.Duration
	// MaxExtrapolation is how long a moving record takes to ease to a halt along its path while its updates are late. The default
	// is 100 ms. If it is negative, the record stops at its last state.
	MaxExtrapolation time.Duration
	// MaxRewind limits how far in the past [Session.Rewind] and [Session.Raycast] can look. The default is 500 ms, and the
	// maximum is 2 s.
	MaxRewind time.Duration
	// ClipHistory is how much of the past a server keeps for [Session.Clip], up to [MaxClipHistory]. At 0 it keeps none.
	ClipHistory time.Duration
	// CheckHashes makes a server send each client a hash of all that it should hold, at each tick. It is for finding
	// bugs, and takes time for each record held. Lockstep has hashes without it.
	CheckHashes bool

	// MaxClients is a server's number of slots, up to [netcode.MaxClients]. 0 means [DefaultMaxClients].
	MaxClients int
	// These are as in [netcode.ServerConfig]. A client needs only ProtocolID, and only for insecure joins.
	ProtocolID       uint64
	PrivateKey       netcode.Key
	Addresses        []netip.AddrPort
	MaxTokenLifetime time.Duration
	// AcceptOnly makes a server refuse tokens of any other version. 0 accepts both.
	AcceptOnly netcode.Version
	// ObserverKey, unless it is all zeros, admits up to four read-only connections whose tokens are sealed under it, such
	// as that of "netcode inspect". They take no slot, and see everything.
	ObserverKey netcode.Key
	// LocalClientID is the client id of the local player, by which a save knows it. If players can host each other's saves,
	// give each the id that it has as a client.
	LocalClientID uint64
	// Timeout is the silence that ends a connection made by an invitation or an insecure join, whose token
	// the session mints. 0 means [netcode.DefaultTimeout]. If it is negative, they never time out.
	Timeout time.Duration
	// AdmissionTimeout, if it is above 0, makes a server hold each joiner for up to so long, until the game
	// answers its [EventJoinRequested].
	AdmissionTimeout time.Duration
	// StallTimeout is how long a client may read nothing from a full queue before a reliable message for many
	// goes on without it. 0 means a second.
	StallTimeout time.Duration
	// WaitForReady makes a server send a client no records of a level until its game has called [Session.Ready].
	WaitForReady bool
	// RejoinGrace is how long a server keeps the slot, records, roles and rooms of a client id that has gone, for its
	// return. Above 0, it also lets a new connection replace that id's old one. At 0, the owners in a loaded save are
	// waited for with no limit.
	RejoinGrace time.Duration
	// HostTimeout is how long a host that has a successor may be silent before its clients look for the next.
	// SuccessorTimeout is how long they then try each successor. Only the host's settings count, and 0 means the default.
	HostTimeout, SuccessorTimeout time.Duration
	// Build is a client's own number for its version of the game, which the server's game sees in [ClientInfo].
	Build uint64
	// Production makes a session refuse all that [Config.Hazards] lists, when it is created and later.
	Production bool
	// AllowInsecureJoins lets anyone join under any id with [Session.ConnectInsecure]. It is for development.
	AllowInsecureJoins bool

	Environment netcode.Environment
	// Workers share out a server's capturing, encoding, encrypting and sending. Nil does it all on the caller's goroutine.
	Workers Workers

	capi capihook.SessionConfig
}

// Workers is a parallel for-loop that the application supplies, such as that of package parallel. Each client gets the same bytes
// with it as without.
type Workers interface {
	// Count returns the number of workers, which must not change.
	Count() int
	// For calls job once for each index below n, and returns when all have. Calls that overlap must have
	// different workers, each below Count.
	For(n int, job func(worker, index int))
}

func (c *Config) workerCount() int {
	if c.Workers == nil {
		return 1
	}
	return c.Workers.Count()
}

// withDefaults checks the config, and returns a copy with its defaults filled in.
func (c *Config) withDefaults(s *Schema) (*Config, error) {
	if s == nil || s.compiled == nil || c == nil {
		return nil, errs.Invalid("a session needs a schema and a config")
	}
	full := *c
	full.MaxClients = cmp.Or(c.MaxClients, DefaultMaxClients)
	full.Timeout = cmp.Or(c.Timeout, netcode.DefaultTimeout)
	full.StallTimeout = cmp.Or(c.StallTimeout, time.Second)
	full.MaxRollback = cmp.Or(c.MaxRollback, time.Second/2)
	full.CorrectionTime = cmp.Or(c.CorrectionTime, time.Second/5)
	full.MaxExtrapolation = cmp.Or(c.MaxExtrapolation, time.Second/10)
	full.MaxRewind = cmp.Or(c.MaxRewind, time.Second/2)
	full.HostTimeout = cmp.Or(c.HostTimeout, DefaultHostTimeout)
	full.SuccessorTimeout = cmp.Or(c.SuccessorTimeout, DefaultSuccessorTimeout)
	full.SendBytesPerSecond = cmp.Or(c.SendBytesPerSecond, DefaultSendBytesPerSecond)

	switch {
	case c.Mode < ModeStandalone || c.Mode > ModePlayback:
		return nil, errs.Invalid("there is no session mode %d", c.Mode)
	case full.MaxClients < 1 || full.MaxClients > netcode.MaxClients:
		return nil, errs.Invalid("a server has 1 to %d slots, not %d", netcode.MaxClients, c.MaxClients)
	case full.SendBytesPerSecond < MinSendBytesPerSecond:
		return nil, errs.Invalid("the budget must be at least %d bytes per second, not %d", MinSendBytesPerSecond, c.SendBytesPerSecond)
	case c.Congestion != CongestionAdaptive && c.Congestion != CongestionFixed:
		return nil, errs.Invalid("there is no congestion controller %d", c.Congestion)
	case c.DisabledExtensions&^allExtensions != 0:
		return nil, errs.Invalid("there is no extension %#x", uint32(c.DisabledExtensions&^allExtensions))
	case c.Multipath < MultipathOff || c.Multipath > MultipathDuplicate:
		return nil, errs.Invalid("there is no multipath mode %d", c.Multipath)
	case c.InputDelay < 0 || c.InputDelay > MaxInputDelay:
		return nil, errs.Invalid("the input delay is 0 to %d ticks, not %d", MaxInputDelay, c.InputDelay)
	case c.MaxRollback < 0 || c.MaxRollback > time.Second:
		return nil, errs.Invalid("the longest rollback is up to a second, not %v", c.MaxRollback)
	case c.MaxRewind < 0 || c.MaxRewind > world.MaxHistory:
		return nil, errs.Invalid("the longest rewind is up to %v, not %v", world.MaxHistory, c.MaxRewind)
	case c.RejoinGrace < 0:
		return nil, errs.Invalid("the grace for rejoining cannot be negative")
	case min(full.HostTimeout, full.SuccessorTimeout) < time.Second/2 || max(full.HostTimeout, full.SuccessorTimeout) > time.Hour:
		return nil, errs.Invalid("the timeouts of the host and of a successor are from half a second to an hour")
	case c.StallTimeout < 0:
		return nil, errs.Invalid("the stall timeout cannot be negative")
	case c.workerCount() < 1:
		return nil, errs.Invalid("there must be at least one worker")
	case c.ClipHistory < 0 || c.ClipHistory > MaxClipHistory:
		return nil, errs.Invalid("the history for clips is up to %v, not %v", MaxClipHistory, c.ClipHistory)
	case !c.hasNetwork():
		full.MaxClients = 1
		full.Transports = nil
		full.Addresses = nil
	}
	return &full, nil
}

func (c *Config) hasNetwork() bool { return c.Mode != ModeStandalone && c.Mode != ModePlayback }

func (c *Config) wipeKeys() {
	c.PrivateKey = netcode.Key{}
	c.ObserverKey = netcode.Key{}
}

func (c *Config) checkNetwork() error {
	switch {
	case c.hasNetwork() && len(c.Transports) == 0:
		return errs.Invalid("a server or client needs a transport")
	case c.Mode == ModeClient && c.Multipath != MultipathOff && (!hasPair(c.Transports) || c.DisabledExtensions&ExtensionMultipath != 0):
		return errs.Invalid("multipath needs two local addresses of one family, and its extension")
	case c.Production && len(c.Hazards()) > 0:
		return fmt.Errorf("%w: %s", ErrUnsafe, strings.Join(c.Hazards(), "; "))
	}
	return nil
}
