// Package playback is the session that plays a recording. It has no network. It writes each recorded tick into the tables and captures
// it, as a server's game would, so the game gets its events and drawn rows in the usual way.
package playback

import (
	"fmt"
	"math"
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/clock"
	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/faultlog"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/recording"
	"github.com/libnetcode/libnetcode/replication/internal/ring"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// MaxSpeed is the fastest that a recording plays, as a multiple of real time.
const MaxSpeed = 64

// Player is a session in the mode of playback.
type Player struct {
	state    *world.State
	events   *event.Queue
	reporter *world.Reporter
	records  *world.Authoritative
	log      *faultlog.Log

	recording *recording.Recording // nil until one is opened
	decoder   *recording.Decoder
	// position is the time that is drawn. The tables are at the next whole position, so that there is a state on each side.
	position float64
	end      uint64 // the last position that can be read
	speed    float64
	hasEnded bool

	// dueTicks is the ticks that this frame has played, and the game has yet to be given.
	dueTicks     ring.Ring[store.Tick]
	messageBytes int // in this frame
}

// Status is where playback is. replication.PlaybackStatus documents it.
type Status struct {
	Position, Duration time.Duration
	Speed              float64
	IsCut              bool
}

// New returns a player with no recording.
func New(state *world.State, events *event.Queue, log *faultlog.Log, memory *store.Memory) *Player {
	p := &Player{state: state, events: events, log: log, speed: 1}
	p.reporter = world.NewReporter(state, events, func(int) uint64 { return 0 })
	p.records = world.NewAuthoritative(state, p.reporter, p, memory)
	return p
}

// Open starts to play a recording from its first tick, in place of any other. If it refuses the recording, it changes nothing.
func (p *Player) Open(opened *recording.Recording) error {
	decoder, err := recording.NewDecoder(opened, p.state.Schema)
	if err == nil {
		err = decoder.Begin(nil)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errs.ErrInvalidRecording, err)
	}

	p.reporter.IsMoving = true
	p.records.EachRecord(p.records.DestroyAlone)
	p.state.Level = join.Level{}
	p.recording = opened
	p.decoder = decoder
	p.end = opened.End
	p.messageBytes = 0
	_ = decoder.Begin(p) // which has been read before, but a jump alone would leave out the tick's messages
	p.jump(join.Level{})
	return nil
}

var errNothingOpen = fmt.Errorf("%w: no recording is open", errs.ErrWrongMode)

// Seek goes to a time from the start of the recording, or to its nearer end.
func (p *Player) Seek(to time.Duration) error {
	if p.recording == nil {
		return errNothingOpen
	}
	ticks := math.Round(max(0, to.Seconds()) * float64(p.recording.TickRate))
	if err := p.decoder.Seek(min(p.recording.Start+uint64(ticks), p.end)); err != nil {
		_ = p.decoder.Seek(uint64(math.Ceil(p.position))) // which has been read before
		return fmt.Errorf("%w: %w", errs.ErrInvalidRecording, err)
	}
	p.jump(p.state.Level)
	return nil
}

// jump makes the tables what the decoder has. A record that is in both stays where it is. levelBefore is the last level whose view was complete.
func (p *Player) jump(levelBefore join.Level) {
	p.reporter.IsMoving = true
	p.records.EachRecord(func(id store.ID) {
		if p.decoder.Find(id) == nil {
			p.records.DestroyAlone(id)
		}
	})
	p.SceneChanged()
	for r := range p.decoder.All {
		p.Put(r)
	}
	p.reporter.IsMoving = false

	p.position = float64(p.decoder.Position())
	p.hasEnded = false
	p.dueTicks.Drop(p.dueTicks.Len())
	p.capture(true)
	if p.state.Level != levelBefore {
		p.reporter.Level(event.ViewComplete, p.state.ClientIndex)
	}
}

// capture ends the decoder's tick. After a jump in time, nothing is drawn from the ticks before.
func (p *Player) capture(hasJumped bool) {
	tick := p.decoder.Tick()
	hasJumped = hasJumped || tick != p.records.Store.Tick+1
	if hasJumped {
		p.state.RestartTime()
		p.records.EachRecord(p.records.Store.Teleport)
	}
	p.records.Capture(tick)
	if hasJumped && p.state.Timeline != nil {
		p.state.Timeline.Restart(tick) // so that a record which has not changed is drawn moving on from here too
	}
	p.records.Store.ClearChanges()
	p.dueTicks.Push(tick)
}

// SetSpeed sets how many times faster than real time the recording plays. At 0 it is paused.
func (p *Player) SetSpeed(speed float64) error {
	if !(speed >= 0 && speed <= MaxSpeed) {
		return errs.Invalid("the speed of playback is from 0 to %d, not %v", MaxSpeed, speed)
	}
	p.speed = speed
	return nil
}

// Status returns where playback is.
func (p *Player) Status() Status {
	status := Status{Speed: p.speed}
	if r := p.recording; r != nil {
		secondsIn := func(position float64) time.Duration {
			return time.Duration(min((position-float64(r.Start))/float64(r.TickRate), math.MaxInt32) * float64(time.Second))
		}
		status.Position = secondsIn(p.position)
		status.Duration = secondsIn(float64(p.end))
		status.IsCut = r.IsCut || p.end < r.End
	}
	return status
}

// Receive plays the ticks that have become due.
func (p *Player) Receive(gap clock.Gap, _ time.Duration) {
	const roundingSlack = 1e-6 // so that frames of one tick each play one tick each
	if p.recording == nil {
		return
	}
	p.dueTicks.Drop(max(0, p.dueTicks.Len()-1)) // a game need not ask for its ticks
	p.messageBytes = 0
	p.position = min(p.position+min(gap.Elapsed, time.Second).Seconds()*p.speed*float64(p.recording.TickRate), float64(p.end))

	for next := p.decoder.Position() + 1; next <= p.end && float64(next-1)+roundingSlack < p.position; next++ {
		levelBefore := p.state.Level
		if err := p.decoder.AdvanceTo(next, p); err != nil {
			p.stopAtDamage(next-1, err)
			break
		}
		p.capture(false)
		if p.state.Level != levelBefore {
			p.reporter.Level(event.ViewComplete, p.state.ClientIndex)
		}
	}
	if p.position+roundingSlack >= float64(p.end) && !p.hasEnded {
		p.hasEnded = true
		p.events.Push(event.Event{Kind: event.PlaybackEnded, ClientIndex: store.OwnerServer, Tick: p.decoder.Tick()})
	}
}

func (p *Player) stopAtDamage(lastGood uint64, cause error) {
	p.log.Errorf("the rest of the recording cannot be played: %v", cause)
	p.end = lastGood
	_ = p.decoder.Seek(lastGood) // which has been read before
	p.jump(p.state.Level)
}

// NextTick gives the game each tick that this frame has played. There is nothing for it to step.
func (p *Player) NextTick() world.Step {
	if p.dueTicks.Len() == 0 {
		return world.Step{}
	}
	defer p.dueTicks.Drop(1)
	return world.Step{Tick: *p.dueTicks.Front()}
}

// Draw fills the drawn arrays.
func (p *Player) Draw() {
	if p.recording != nil && p.state.Timeline != nil {
		p.records.Draw(float64(p.decoder.Tick()) - (float64(p.decoder.Position()) - p.position))
	}
}
