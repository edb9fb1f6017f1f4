package soak

import (
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// This file holds inputs to docs/input.md: how frames become ticks, and what a server makes of an input that is missing.

// sampling is the model of the inputs that a player's frames have set.
type sampling struct {
	level  uint64
	latest control
	// hasDucked is whether the button has been down in any frame since the last tick.
	hasDucked bool
	// taken is the input that each tick of the level should have.
	taken map[replication.Tick]control
}

func (s *sampling) enter(level uint64) {
	if s.level != level || s.taken == nil {
		*s = sampling{level: level, taken: map[replication.Tick]control{}}
	}
}

// sampleInput sets a frame's input. All is at rest unless faults are being injected.
func (p *player) sampleInput() {
	in := control{}
	if p.injectingFaults {
		in = control{Push: int32(p.IntN(7) - 3), Fire: int32(p.IntN(10) / 9), Duck: p.chance(0.2)}
	}
	p.setInput(in)
	s := &p.visit.running.sampling
	s.enter(p.level())
	s.latest = in
	s.hasDucked = s.hasDucked || in.Duck
}

// checkOwnInput requires a tick to have the last input that was set before it was taken, and any tap since the tick before.
func (p *player) checkOwnInput(step replication.Step) {
	r, s := &p.visit.running, &p.visit.running.sampling
	s.enter(p.level())
	if !step.Replay {
		in := s.latest
		if s.hasDucked && !in.Duck {
			in.Duck = true
			p.counts["taps between ticks"]++
		}
		s.taken[step.Tick+replication.Tick(p.config.InputDelay)] = in
		s.hasDucked = false
	}
	fields, missing := p.session.Input(p.visit.slot)
	if missing {
		return
	}
	r.inputs[step.Tick] = withoutEvent(fields)
	if want, isTaken := s.taken[step.Tick]; isTaken && want != withoutEvent(fields) {
		p.failf("player %d's frames made %+v its input for tick %d, which has %+v", p.index, want, step.Tick, withoutEvent(fields))
	}
}

// servedInput is the last of a player's inputs that the server had on time.
type servedInput struct {
	control
	tick  replication.Tick
	level uint64
}

// checkInputs requires each input of a tick that is beginning to be the player's own, or else the guess that the manual gives.
func (s *server) checkInputs(tick replication.Tick) {
	for slot, v := range s.seats {
		fields, missing := s.session.Input(slot)
		if v == nil || fields == nil {
			continue
		}
		got := withoutEvent(fields)
		if missing {
			s.checkGuess(v, tick, got)
			continue
		}
		if given, ran := v.running.inputs[tick]; ran && given != got {
			s.failf("player %d's input for tick %d was %v, and the server has %x", v.player.index, tick, given, fields)
		}
		v.running.served = servedInput{got, tick, s.level()}
		s.counts["inputs checked"]++
	}
}

// checkGuess requires a silent player's last input to be repeated for a quarter of a second, and then to lapse.
func (s *server) checkGuess(v *visit, tick replication.Tick, guess control) {
	const repeatLimit = 250 * time.Millisecond
	last, want := v.running.served, control{}
	repeats := replication.Tick((repeatLimit + s.tick/2) / s.tick)
	switch {
	case last.level != s.level() || last.control == control{}:
	case tick-last.tick <= repeats:
		want = last.control
		s.counts["inputs repeated"]++
	default:
		s.counts["inputs lapsed"]++
	}
	if guess != want {
		s.failf("player %d's last input was %+v, and the server guesses %+v for tick %d", v.player.index, last, guess, tick)
	}
}

// lackOfTicks says if a player's ticks have stopped, or its inputs are not reaching the server's.
func (p *player) lackOfTicks() string {
	r, second := &p.visit.running, replication.Tick(p.design.schema.TickRate())
	if p.Now-r.ranAt > time.Second {
		return "runs no ticks"
	}
	return when(p.design.inputs && r.served.tick+second < p.visit.truth.tick, "gives no input in time")
}
