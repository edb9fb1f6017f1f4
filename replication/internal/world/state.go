// Package world is the game's records and time, as one peer has them.
//
// [State] is the data that every peer has. [Authoritative] creates, destroys and captures records, on a peer that runs the
// whole game: a server, or a client in lockstep. [Editor] is the changes that a game can ask for, and [Reporter] tells the
// game of changes.
package world

import (
	"math"
	"time"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/clock"
	"github.com/libnetcode/libnetcode/replication/internal/command"
	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/input"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/placed"
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/predict"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/timeline"
)

// MaxHistory is the longest past that a peer keeps of its records.
const MaxHistory = 2 * time.Second

// State is one peer's records, inputs and time. It is data only: it knows nothing of connections, events or the config.
type State struct {
	Schema *schema.Schema
	Tables store.Tables
	Keys   store.Keys
	// Tree is the attachments among the records.
	Tree *hierarchy.Tree
	// IsMirror is whether the tables hold a client's copies of records, in table slots of that client's choosing.
	IsMirror bool
	// Timeline is the recent states of each record. It is nil unless the peer draws or rewinds.
	Timeline *timeline.Timeline
	// Inputs is nil unless the schema has an input.
	Inputs *input.Current
	// Commands is the predicted commands that a client has sent. It is empty on a server.
	Commands command.Queue
	Level    join.Level
	// Placed is, by type, the records that the game has placed for that level. On a client they have no ids.
	Placed []placed.Placement

	// Now is the time at which the game's present frame began.
	Now   time.Duration
	Clock clock.Clock
	// Running is the tick that the game is simulating, or 0 between ticks.
	Running store.Tick
	// Corrected is the predicted records that the server's state has changed just before that tick.
	Corrected []store.ID
	// Unreported is the corrections that a client has yet to report. It has no room unless its server has asked for them.
	Unreported []observe.Correction
	// EngineStates is nil unless the peer rolls back.
	EngineStates *predict.EngineStates
	// DrawTime is the time of the drawn arrays, in ticks.
	DrawTime float64
	drawing  drawing
	// Restarts counts the times that the ticks have begun afresh. Ticks from either side of one cannot be compared.
	Restarts uint64

	// ClientIndex is the slot of this peer's own player, or -1. A client has these three only while it is admitted.
	ClientIndex int
	ClientID    uint64
	MaxClients  int

	// Pool has the buffers of messages and of events' data.
	Pool   pool.Pool
	Faults store.Faults
	Counts Counts
}

// Counts is a session's totals of prediction and hashes. replication.Stats documents them.
type Counts struct {
	Corrections, RollbackTicks uint64
	HashChecks, Desyncs        uint64
}

// Step is one tick for the game to simulate. It has the fields of replication.Step, and its Tick is 0 if none is due.
type Step struct {
	Tick         store.Tick
	Seconds      float64
	Skipped      uint64
	Replay       bool
	RolledBackTo store.Tick
}

// Options says how much of the past a [State] must keep.
type Options struct {
	IsClient bool
	// HasPlayer is false for a dedicated server, which draws nothing.
	HasPlayer                                   bool
	MaxRewind, MaxExtrapolation, CorrectionTime time.Duration
}

// NewState returns a world with empty tables.
func NewState(s *schema.Schema, options Options, memory *store.Memory, now time.Duration) *State {
	state := &State{Schema: s, IsMirror: options.IsClient && !s.Lockstep, Now: now, ClientIndex: -1}
	state.Placed = make([]placed.Placement, len(s.Types))
	state.Tables = store.NewTables(s, state.IsMirror, memory)
	state.Tree = hierarchy.NewTree(state.Tables, memory)
	state.drawing.correctionTime = options.CorrectionTime
	if s.Timed && (options.HasPlayer || s.Input != nil) {
		state.startTimeline(options, memory)
	}
	return state
}

func (s *State) startTimeline(options Options, memory *store.Memory) {
	history := options.MaxRewind
	if s.Schema.Lockstep && !options.IsClient { // a client that desyncs asks for the world as it was at that tick
		history = MaxHistory
	}
	s.Timeline = timeline.New(s.Schema, s.Tables, s.TicksIn(history), memory)
	if options.HasPlayer {
		s.Timeline.AllocateDrawn(memory)
	}
	if options.HasPlayer && s.Schema.Attaches {
		s.drawing.poses = hierarchy.NewDrawn(s.Tree, s.Timeline.HasTeleportedSince, memory)
	}
	if s.IsMirror {
		s.Timeline.MaxExtrapolation = max(0, options.MaxExtrapolation.Seconds()*float64(s.Schema.TickRate))
	}
}

// TicksIn returns a span of time as a number of ticks, and at least one.
func (s *State) TicksIn(span time.Duration) int {
	return max(1, int(math.Round(span.Seconds()*float64(s.Schema.TickRate))))
}

// Draws reports whether the peer has a player for whom records are interpolated.
func (s *State) Draws() bool { return s.Timeline != nil && s.ClientIndex >= 0 }

// Owns reports whether this peer holds a record, and the record has the given owner.
func (s *State) Owns(owner int, id store.ID) bool {
	table, slot := s.Tables.Find(id)
	return table != nil && int(table.Owners[slot]) == owner
}

// FirstOwnedBy returns the owner's record of a type that has the lowest index, or 0 if it has none.
func (s *State) FirstOwnedBy(recordType, owner int) store.ID {
	table := s.Tables[recordType]
	var lowest store.ID
	for slot, id := range table.All {
		if int(table.Owners[slot]) == owner && (lowest == 0 || id.Index() < lowest.Index()) {
			lowest = id
		}
	}
	return lowest
}

// LevelTag returns the byte that marks a message as belonging to the present level. It is never 0, which marks a message
// that outlasts its level.
func (s *State) LevelTag() uint8 { return uint8(s.Level.Number%math.MaxUint8) + 1 }

// IsFromOldLevel reports whether a message belongs to a level that is over.
func (s *State) IsFromOldLevel(e *channel.Envelope) bool {
	return e.Level != 0 && e.Level != s.LevelTag()
}

// ResetLevel drops the past of the records that end with a level, and the input and commands that the player was giving.
func (s *State) ResetLevel() {
	for _, t := range s.Schema.Types {
		if s.Timeline != nil && !t.Persistent {
			s.Timeline.Forget(t)
		}
	}
	if s.Inputs != nil {
		s.Inputs.Sampler.Reset()
	}
	s.Commands.Clear()
	clear(s.Placed)
}

// Reset drops all that a client knew of a server, once its records are gone.
func (s *State) Reset() {
	s.drawing.poses.Restart()
	if s.Timeline != nil {
		for _, t := range s.Schema.Types {
			s.Timeline.Forget(t)
		}
	}
	if s.Inputs != nil {
		clear(s.Inputs.Status)
	}
	s.Commands.Clear()
	s.Corrected = nil
	s.Unreported = nil
	s.Level = join.Level{}
	s.Clock = clock.Clock{}
	s.Running = 0
	s.DrawTime = 0
	s.Restarts++
	s.ClientIndex = -1
	s.ClientID = 0
	s.MaxClients = 0
}

// RestartTime drops the ticks so far and what depends on them, and keeps the records. The next tick may be an earlier one, as it is after
// a change of host or a seek.
func (s *State) RestartTime() {
	if s.Timeline != nil {
		s.Timeline.Restart(0)
	}
	if s.Inputs != nil {
		s.Inputs.Sampler.RestartTotals()
	}
	s.Commands.Clear()
	s.Corrected = nil
	s.DrawTime = 0
	s.Restarts++
	s.drawing.poses.Restart()
}

// StopMirroring makes the state of a client, which has been reset, fit for a server.
func (s *State) StopMirroring() {
	s.RestartTime()
	s.IsMirror = false
	s.EngineStates = nil
	for _, table := range s.Tables {
		table.Reset()
	}
	if s.Timeline != nil {
		s.Timeline.StopFading()
	}
}
