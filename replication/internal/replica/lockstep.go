package replica

import (
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/control"
	"github.com/libnetcode/libnetcode/replication/internal/input"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/lockstep"
	"github.com/libnetcode/libnetcode/replication/internal/relay"
	"github.com/libnetcode/libnetcode/replication/internal/ring"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// In one frame, a client in lockstep runs as much of the game as the frame took, up to maxFrame, and catchUp more.
const (
	catchUp  = 250 * time.Millisecond
	maxFrame = time.Second
)

// Lockstep is the replica of a client that runs the whole game. It runs the ticks that the server has run, with the inputs
// that the server had, and checks each against the server's hash. When it joins, and whenever a hash differs, it waits for a
// world state from the server and goes on from there.
type Lockstep struct {
	state    *world.State
	clocks   *Clocks
	reporter *world.Reporter
	records  *world.Authoritative
	editor   world.Editor

	digest         store.Digest // scratch
	skipHashChecks bool

	lockstepConnection
}

// lockstepConnection is the part of a [Lockstep] that lasts for one connection.
type lockstepConnection struct {
	server      Server
	relay       relay.Receiver
	worldStates relay.WorldStateReceiver
	upcoming    ring.Ring[relay.Message] // the ticks that have arrived and have yet to run

	// inputs and serverHash are those of the running tick, and previousPlayers is who was in the tick before.
	inputs          *input.TickInputs
	serverHash      uint64
	previousPlayers []input.PlayerStatus
	ticksThisFrame  int
	lastCheck       hashCheck

	// awaited is the earliest tick from whose world state the game can go on, or 0 if it needs none.
	awaited  store.Tick
	desynced bool // it is waiting because a hash differed
	hasLevel bool // it has had a world state of the present level
}

func newLockstep(state *world.State, clocks *Clocks, reporter *world.Reporter, memory *store.Memory) *Lockstep {
	l := &Lockstep{state: state, clocks: clocks, reporter: reporter}
	l.records = world.NewAuthoritative(state, reporter, l, memory)
	l.editor = world.NewEditor(l.records, l)
	return l
}

// NextTick implements [Replica].
func (l *Lockstep) NextTick() (world.Step, error) {
	l.sendDueInputs()
	if l.state.Running != 0 {
		l.endTick()
	}
	for l.resume() && l.upcoming.Len() > 0 {
		next := *l.upcoming.Front()
		if next.HasMarks() {
			if !next.PassMarks(l.server) {
				break
			}
			l.upcoming.Drop(1)
			continue
		}
		isNew := next.Tick > l.records.Store.Tick // otherwise a world state has taken the game past it
		canRun := isNew && !next.IsRestart()
		if canRun && !l.isDue(next.Tick) {
			break
		}
		l.upcoming.Drop(1)
		if err := l.decode(&next); err != nil {
			return world.Step{}, err
		}
		if canRun {
			return l.beginTick(), nil
		}
		if isNew { // the server has left out some ticks, and is sending the world as it was after this one
			l.awaited = next.Tick
		}
	}
	l.ticksThisFrame = 0
	return world.Step{}, nil
}

// sendDueInputs sends the player's inputs by the client's own clock, which is a round trip ahead of the ticks that it runs.
func (l *Lockstep) sendDueInputs() {
	for {
		if tick, _ := l.clocks.nextTick(); tick == 0 {
			return
		}
	}
}

// isDue reports whether the drawn time has reached a tick, and this frame has time left to run it.
func (l *Lockstep) isDue(tick store.Tick) bool {
	maxTicks := max(2, l.state.TicksIn(catchUp+min(l.clocks.frameLength, maxFrame)))
	return float64(tick) < l.clocks.lag.Time+1 && l.ticksThisFrame < maxTicks
}

func (l *Lockstep) decode(m *relay.Message) error {
	if l.inputs == nil {
		l.inputs = input.NewTickInputs(l.state.Schema.Input, l.state.MaxClients)
	}
	l.previousPlayers = append(l.previousPlayers[:0], l.inputs.Players...)
	l.serverHash = m.Hash
	return m.Decode(l.inputs)
}

// beginTick starts the decoded tick as the server did, which first dealt with the records of the players who had left.
func (l *Lockstep) beginTick() world.Step {
	for slot, previous := range l.previousPlayers {
		if previous.Serial != 0 && previous.Serial != l.inputs.Players[slot].Serial {
			l.records.OrphanAll(slot)
		}
	}
	tick := l.inputs.Tick
	l.ticksThisFrame++
	l.state.Inputs.ApplyAll(l.inputs, tick)
	return world.Step{Tick: tick, Skipped: uint64(tick - l.records.Store.Tick - 1)}
}

// endTick captures the running tick, and asks for the server's world if the hashes differ.
func (l *Lockstep) endTick() {
	tick := l.state.Running
	l.records.Capture(tick)
	l.records.Store.ClearChanges()
	if l.skipHashChecks {
		return
	}
	l.state.Counts.HashChecks++
	l.lastCheck = hashCheck{tick: tick, hash: l.serverHash}
	if lockstep.Hash(l.records.Store, &l.digest) != l.serverHash {
		l.awaited = tick
		l.desynced = true
		_ = l.server.SendControl(control.Message{Kind: control.RequestWorldState, Tick: tick}) // nothing else fills the channel
	}
}

// RelayedInputs implements [Replica].
func (l *Lockstep) RelayedInputs(received channel.Received) error {
	m, err := l.relay.Read(l.state.Schema, received)
	if err != nil {
		return err
	}
	if !m.HasMarks() {
		l.clocks.lag.NoteTick(m.Tick)
	}
	l.upcoming.Push(m)
	return nil
}

// Frame implements [Replica]. A client in lockstep is sent no frames about records.
func (*Lockstep) Frame(kind link.Kind, _ []byte) (stored bool, err error) {
	return false, join.UnexpectedFrame(kind)
}

// Draw implements [Replica].
func (l *Lockstep) Draw() { l.records.Draw(l.clocks.lag.Time) }

// Connect implements [Replica].
func (l *Lockstep) Connect(_ *link.Link, server Server) { l.server = server }

// ResetLevel implements [Replica]. The ticks of the old level that have yet to run are passed over.
func (l *Lockstep) ResetLevel() {
	l.records.ResetLevel()
	l.state.Running = 0
	l.awaited = l.state.Level.StartsAfter + 1
	l.desynced = false
	l.hasLevel = false
}

// Reset implements [Replica].
func (l *Lockstep) Reset() {
	l.records.EachRecord(l.records.DestroyAlone)
	l.records.Store.Tick = 0
	l.lockstepConnection = lockstepConnection{}
}

// ChangeHost implements [Replica]. The game goes on from the new host's first world state.
func (l *Lockstep) ChangeHost() {
	l.records.Store.Tick = 0
	l.lockstepConnection = lockstepConnection{awaited: l.state.Level.StartsAfter + 1}
}

// ViewComplete implements [Replica]. A world state leaves no record of an earlier host's.
func (*Lockstep) ViewComplete() {}

// Captured implements [Replica].
func (l *Lockstep) Captured() *store.World { return l.records.Store }

// HasState implements [Replica]. A message's stamp is the tick in which the server sent it.
func (l *Lockstep) HasState(_ *schema.Channel, e channel.Envelope) channel.Readiness {
	table, _ := l.state.Tables.Find(e.Record)
	switch {
	case l.records.Store.Tick < store.Tick(e.Stamp):
		return channel.Waiting
	case table != nil:
		return channel.Ready
	case l.awaited != 0: // a wrong step may have lost the record, and the world state will tell
		return channel.Waiting
	}
	return channel.Unwanted // its whole life was in ticks that a world state has passed over
}

// LastHashCheck implements [Replica].
func (l *Lockstep) LastHashCheck() (store.Tick, uint64) { return l.lastCheck.tick, l.lastCheck.hash }

// SkipHashChecks implements [Replica].
func (l *Lockstep) SkipHashChecks() { l.skipHashChecks = true }
