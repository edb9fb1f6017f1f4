package replication

import (
	"fmt"
	"io"
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/client"
	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/recording"
	"github.com/libnetcode/libnetcode/replication/internal/replay"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// MaxClipHistory is the longest that [Config.ClipHistory] can be.
const MaxClipHistory = time.Minute

// recorders is a session's recording and its history for clips. Either may be nil.
type recorders struct {
	file *replay.Recorder
	// out is set until the game stops the recording, even if that has ended by itself.
	out     *writerSink
	history *replay.History
	// all is those that are not nil.
	all []*replay.Recorder
	// wasRollback is whether the running tick is one that is being run again.
	wasRollback bool
}

// writerSink passes a recording to a writer, until that fails.
type writerSink struct {
	io.Writer
	err      error
	isLogged bool
}

func (s *writerSink) Add(data []byte, _ bool) {
	if s.err == nil {
		_, s.err = s.Write(data)
	}
}

// StartRecording records the game from the next tick on, for [ModePlayback]. A server records every record, with its private fields,
// and each message that it sends. A client records what it draws, and each message that it gets. Requests and streams are left out.
//
// The session writes four times a second, during its frames. So a recording that is cut off loses no more than that.
//
// Except in lockstep, a client's recording ends if the client becomes the host. To record as the host, stop it and start another.
func (s *Session) StartRecording(w io.Writer) error {
	switch {
	case s.isClosed():
		return ErrClosed
	case s.config.Mode == ModePlayback:
		return errs.PlaybackCannot("be recorded")
	case s.recorders.out != nil:
		return fmt.Errorf("%w: the session is already being recorded", ErrWrongMode)
	}
	out := &writerSink{Writer: w}
	file := replay.NewRecorder(s.state, recording.NewWriter(s.state.Schema, s.schema.text, out))
	if out.err == nil {
		s.recorders.file, s.recorders.out = file, out
		s.listRecorders()
	}
	return out.err
}

// StopRecording writes the rest of the recording, and returns the writer's first error, if it has had one. [Session.Close] stops a
// recording too. Neither closes the writer.
func (s *Session) StopRecording() error {
	r := &s.recorders
	if r.out == nil {
		return fmt.Errorf("%w: the session is not being recorded", ErrWrongMode)
	}
	s.finishRecording()
	err := r.out.err
	r.out = nil
	return err
}

func (s *Session) finishRecording() {
	if s.recorders.file != nil {
		s.recorders.file.Finish()
		s.recorders.file = nil
		s.listRecorders()
	}
}

// endClientsRecording is for a client that is becoming the host. A game may let players share what they have recorded, so that must
// not gain what only a server sees. In lockstep nothing is hidden.
func (s *Session) endClientsRecording() {
	if s.recorders.file != nil && !s.state.Schema.Lockstep {
		s.finishRecording()
		s.log.Warn("the recording ends here, since this client has become the host, whose recording would show what the game hides")
	}
}

// ClipReveal is a set of what a clip may show beyond what its receiver was allowed to hold at the time.
type ClipReveal = replay.Reveal

// The things that can be revealed. A local player holds everything, so with that as the subject the last two reveal everything.
const (
	// RevealOwned is the subject's own records, such as a sniper who was out of the victim's range.
	RevealOwned ClipReveal = replay.RevealOwned
	// RevealScope is every record that the subject held.
	RevealScope ClipReveal = replay.RevealScope
	// RevealPrivate is the private fields that the subject could see of the clip's records, and the messages that it alone was sent.
	RevealPrivate ClipReveal = replay.RevealPrivate
)

// Clip returns a recording of a server's last moments as one player saw them, to be sent to another as a kill-cam. It is as long as
// the config's ClipHistory allows. It has only the records, fields and messages that both players were allowed at the time, and
// whatever is revealed.
func (s *Session) Clip(subject, receiver int, length time.Duration, reveal ClipReveal) ([]byte, error) {
	srv, err := s.asServer("cut clips")
	switch {
	case err != nil:
		return nil, err
	case s.recorders.history == nil:
		return nil, fmt.Errorf("%w: the config's clip history is 0", ErrWrongMode)
	case length <= 0 || reveal&^(RevealOwned|RevealScope|RevealPrivate) != 0:
		return nil, errs.Invalid("a clip needs a length above 0, and may reveal only what has a constant")
	}
	from, err := srv.Viewpoint(subject)
	if err != nil {
		return nil, err
	}
	to, err := srv.Viewpoint(receiver)
	if err != nil {
		return nil, err
	}
	return s.recorders.history.Clip(from, to, uint64(s.state.TicksIn(min(length, MaxClipHistory))), reveal)
}

// clipTicks returns how many ticks a server keeps for clips. That is more than the config's, since a subject draws in the past.
func (c *Config) clipTicks(s *Schema) int {
	if c.ClipHistory == 0 {
		return 0
	}
	return int((c.ClipHistory+c.MaxRewind)/s.compiled.Step()) + 1
}

// startHistory is for a session that has just become a server.
func (s *Session) startHistory() {
	if _, isServer := s.server(); isServer && s.config.ClipHistory > 0 {
		s.recorders.history = replay.NewHistory(s.state, s.config.clipTicks(s.schema))
		s.listRecorders()
	}
}

func (s *Session) listRecorders() {
	r := &s.recorders
	r.all = nil
	if r.file != nil {
		r.all = append(r.all, r.file)
	}
	if r.history != nil {
		r.all = append(r.all, r.history.Recorder)
	}
	s.events.Watch = nil
	if r.all != nil {
		s.events.Watch = s.recordEvent
	}
}

// recordEvent records a removal, or a message that a client has had from its server.
func (s *Session) recordEvent(e *event.Event) {
	var newest Tick
	c, isClient := s.role.(*client.Client)
	if isClient {
		newest = c.NewestServerTick()
	}
	isFromServer := isClient && e.ClientIndex == OwnerServer && e.Request == 0
	for _, r := range s.recorders.all {
		switch {
		case (e.Kind == event.RecordDestroyed || e.Kind == event.RecordLeftScope) && !e.Rejoin:
			r.Removal(e, newest)
		case (e.Kind == event.Message || e.Kind == event.Bytes) && isFromServer:
			r.Message(&recording.Message{
				Type: e.MessageType, Channel: e.Channel, Key: e.Key, Record: e.Record, Update: e.Update, To: -1, Except: -1, Data: e.Data,
			}, newest)
		}
	}
}

// recordSent records a message that a server has sent. It passes the error on, if there is one.
func (s *Session) recordSent(err error, to Recipients, messageType, channel int, data []byte, options *SendOptions) error {
	if err != nil || to == ToServer || s.recorders.all == nil {
		return err
	}
	m := &recording.Message{
		Type: messageType, Channel: channel, Key: options.Key, Record: options.Record, Update: options.Update, To: int(to), Except: -1, Data: data,
	}
	if except, isBroadcast := to.broadcast(); isBroadcast {
		m.To, m.Except = -1, except
	}
	for _, r := range s.recorders.all {
		r.Message(m, 0)
	}
	return nil
}

// nextRecordedTick is the role's NextTick, and records the tick that it ends.
func (s *Session) nextRecordedTick() world.Step {
	r := &s.recorders
	ended := s.state.Running
	if ended != 0 && s.state.IsMirror && !r.wasRollback { // a rollback may be about to put the rows back
		r.file.RecordView(ended)
	}
	step := s.role.NextTick()
	r.wasRollback = step.Replay
	for _, recorder := range r.all {
		if ended != 0 && !s.state.IsMirror {
			recorder.RecordTables(ended, s.role.Captured())
		}
	}
	if r.file != nil && r.out.err != nil && !r.out.isLogged {
		r.out.isLogged = true
		s.log.Errorf("the recording ends here, since it cannot be written: %v", r.out.err)
	}
	return step
}
