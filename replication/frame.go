package replication

import "time"

// Receive begins a frame: it reads the network, applies updates and notices timeouts.
//
// The time counts from any fixed moment, and play goes on if the clock steps. A step back counts as no time. A sudden gap of over
// a second skips ticks, and counts as a quarter of a second towards timeouts.
func (s *Session) Receive(now time.Duration) {
	s.transportMu.Lock()
	defer s.transportMu.Unlock()
	gap := s.frames.Next(now)
	s.state.Now += gap.Elapsed
	silence := gap.Elapsed
	if s.keptAlive { // what peers sent during the stall may have overflowed the socket's buffer
		silence = min(silence, time.Second)
		s.keptAlive = false
	}
	s.events.ReleasePolled()
	s.role.Receive(gap, silence)
	s.becomeHostIfElected()
}

// Poll takes the next event.
func (s *Session) Poll() (event Event, ok bool) {
	next := s.events.Peek(0)
	if next == nil {
		return Event{}, false
	}
	event = Event(*next)
	s.popEvent()
	return event, true
}

// popEvent removes the next event, and tells the role that the game has read it.
func (s *Session) popEvent() {
	s.role.Polled(s.events.Peek(0))
	s.events.Pop()
}

// Step is one tick for the game to simulate.
type Step struct {
	Tick Tick
	// Seconds is the length of every tick.
	Seconds float64
	// Skipped is how many ticks before this one were dropped, because the game stalled for longer than
	// a quarter of a second.
	Skipped uint64
	// Replay is set in a rollback: the client has run this tick before, and is running it again from a corrected state. The
	// game should step its records as usual, and leave out sounds, effects and messages.
	Replay bool
	// RolledBackTo is 0, except in the first tick after the rows have been put back. It is then the tick to whose end they went. A
	// game with a physics engine puts that back too: see [Session.EngineState] and [Session.Corrected]. If there was no later tick to
	// run again, this comes with a new tick.
	RolledBackTo Tick
}

// Tick ends the step that the game was in, captures its state, and begins the next step if one is due. Call it until it returns
// false, which is when it brings the drawn state up to date.
//
// Rows that change outside that loop belong to the next tick. A client has ticks only while it is admitted.
func (s *Session) Tick() (step Step, due bool) {
	s.transportMu.Lock() // a client may have to leave its server
	defer s.transportMu.Unlock()
	if s.recorders.all == nil {
		step = Step(s.role.NextTick())
	} else {
		step = Step(s.nextRecordedTick())
	}
	s.state.Running = step.Tick
	if step.Tick == 0 {
		s.role.Draw()
		if s.recorders.file != nil {
			s.recorders.file.NoteDrawn()
		}
		return Step{}, false
	}
	step.Seconds = 1 / float64(s.state.Schema.TickRate)
	return step, true
}

// Send ends a frame: it encodes, encrypts and sends for every peer.
func (s *Session) Send() {
	s.transportMu.Lock()
	defer s.transportMu.Unlock()
	s.role.Send()
	clear(s.recipients) // or it would keep the memory of those who leave
	s.invariants.endFrame(s)
}

// KeepAlive holds the session's connections through a stall, such as loading a level. Call it about once a second, from any
// goroutine, whatever the session's own goroutine is doing. It sends each peer one packet, and does nothing else.
func (s *Session) KeepAlive() {
	if !s.transportMu.TryLock() { // the session is in a frame, so it has not stalled
		return
	}
	defer s.transportMu.Unlock()
	s.keptAlive = true
	s.role.KeepAlive()
}
