// Package replay records a running game. A [Recorder] follows one peer's world, and a [History] keeps a server's last seconds, from
// which it cuts clips. Package recording is the format, and package playback plays it.
package replay

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/recording"
	"github.com/libnetcode/libnetcode/replication/internal/ring"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// Recorder writes what one peer has of the game, tick by tick.
//
// A peer that runs the whole game records its tables. A client that mirrors a server records what it draws: its own records as it
// predicts them, and the rest a little in the past. Messages and removals arrive ahead of that time, so they wait for it.
type Recorder struct {
	writer *recording.Writer
	state  *world.State

	// drawnLag is how many ticks the drawn time was behind the client's own, and time the last time that was recorded.
	drawnLag, time float64
	waiting        ring.Ring[waitingEvent]
	row            []byte // scratch
}

// waitingEvent is a message or a removal.
type waitingEvent struct {
	// due is a time in the ticks that followed so many restarts.
	due      float64
	restarts uint64
	message  *recording.Message // nil for a removal
	// record is the one that is removed, or that the message is addressed to, as it was at the time.
	record    recording.Record
	leftScope bool
}

// NewRecorder returns a recorder that begins with the next tick to end.
func NewRecorder(state *world.State, writer *recording.Writer) *Recorder {
	return &Recorder{writer: writer, state: state}
}

// isDelayed reports whether the peer draws from a timeline that is behind its tables.
func (r *Recorder) isDelayed() bool { return r.state.IsMirror && r.state.Timeline != nil }

func (r *Recorder) noteScene() {
	s := r.state
	r.writer.SetScene(recording.Scene{Level: s.Level.Number, LevelName: s.Level.Name, Slot: s.ClientIndex, MaxClients: s.MaxClients})
}

func recordIn(table *store.Table, slot int) recording.Record {
	return recording.Record{ID: table.IDs[slot], Owner: int(table.Owners[slot]), Key: table.Keys[slot], Present: table.Present[slot], Row: table.Row(slot)}
}

// isRecordable is false for a provisional record, which has no id that playback could give it.
func (r *Recorder) isRecordable(id store.ID) bool {
	return id != 0 && !r.state.Tables.IsProvisional(id)
}

// Message records a message. newest is the latest tick that a client has had from its server.
func (r *Recorder) Message(m *recording.Message, newest store.Tick) {
	e := waitingEvent{message: m}
	if table, slot := r.state.Tables.Find(m.Record); table != nil {
		e.record = recordIn(table, slot)
	}
	r.add(&e, newest)
}

// Removal records the event of a record's destruction, or of its leaving scope.
func (r *Recorder) Removal(e *event.Event, newest store.Tick) {
	if table, slot := r.state.Tables.Find(e.Record); !r.isRecordable(e.Record) || (table != nil && table.Frozen[slot] != 0 && e.Kind == event.RecordLeftScope) {
		return
	}
	last := recording.Record{ID: e.Record, Owner: e.ClientIndex, Row: e.Data}
	r.add(&waitingEvent{record: last, leftScope: e.Kind == event.RecordLeftScope}, newest)
}

func (r *Recorder) add(e *waitingEvent, newest store.Tick) {
	if !r.isDelayed() {
		r.releaseAll()
		r.write(e)
		return
	}
	e.due, e.restarts = float64(newest), r.state.Restarts
	if e.record.ID != 0 {
		e.due += float64(r.state.Schema.Types[e.record.ID.Type()].Lag)
	}
	e.record.Row = slices.Clone(e.record.Row)
	if e.message != nil {
		copied := *e.message
		copied.Data = slices.Clone(copied.Data)
		e.message = &copied
	}
	r.waiting.Push(*e)
}

func (r *Recorder) write(e *waitingEvent) {
	var known *recording.Record
	if e.record.ID != 0 {
		known, _ = r.writer.At(e.record.ID)
	}
	isKnown := known != nil && known.ID == e.record.ID
	if e.message != nil {
		r.noteScene()
		if r.isRecordable(e.record.ID) && (!isKnown || !r.isDelayed()) {
			r.writer.Put(&e.record)
		}
		r.writer.Message(e.message)
		return
	}

	if isKnown {
		e.record.Key, e.record.Present = known.Key, known.Present
	}
	if isKnown || !r.isDelayed() { // otherwise it was never drawn, or its destruction was predicted
		r.writer.Put(&e.record)
		r.writer.Remove(e.record.ID, e.leftScope)
	}
}

func (r *Recorder) releaseNext() {
	e := *r.waiting.Front()
	*r.waiting.Front() = waitingEvent{}
	r.waiting.Drop(1)
	r.write(&e)
}

func (r *Recorder) releaseAll() {
	for r.waiting.Len() > 0 {
		r.releaseNext()
	}
}

// end removes a record that is no longer there. Its last state and its messages go first, if they are waiting.
func (r *Recorder) end(id store.ID) {
	for position := r.waiting.Head(); position != r.waiting.Tail(); position++ {
		if e := r.waiting.At(position); e.message == nil && e.record.ID == id {
			for r.waiting.Head() <= position {
				r.releaseNext()
			}
			break
		}
	}
	r.writer.Remove(id, false)
}

// RecordTables records the end of a tick on a peer that draws its tables as they are, or from its own captures. captured is nil for a
// client that only mirrors.
func (r *Recorder) RecordTables(tick store.Tick, captured *store.World) {
	r.releaseAll()
	r.writer.ForgetPuts() // a message's record may since have gone with no event, as when it is parked
	r.noteScene()
	for _, table := range r.state.Tables {
		for slot := range table.All {
			record := recordIn(table, slot)
			known, _ := r.writer.At(record.ID)
			record.Teleported = captured != nil && known != nil && known.ID == record.ID && captured.JumpedNow(table.Type, slot)
			r.writer.Put(&record)
		}
	}
	r.writer.Sweep(r.end)
	r.writer.EndTick(tick)
}

// NoteDrawn is called when a client has drawn a frame.
func (r *Recorder) NoteDrawn() {
	if r.state.DrawTime != 0 {
		r.drawnLag = r.state.Clock.Position(r.state.Now) - r.state.DrawTime
	}
}

// RecordView records the end of a tick that a client with a mirror has just run for the first time.
func (r *Recorder) RecordView(tick store.Tick) {
	if !r.isDelayed() {
		r.RecordTables(tick, nil)
		return
	}
	before := r.time
	r.time = max(r.state.DrawTime, float64(tick)-r.drawnLag)
	if r.drawnLag == 0 || r.state.DrawTime == 0 {
		r.time = r.state.DrawTime
	}
	for r.waiting.Len() > 0 && r.waiting.Front().restarts != r.state.Restarts { // it is from an earlier server
		r.releaseNext()
	}
	r.writer.ForgetPuts()

	r.noteScene()
	for _, table := range r.state.Tables {
		r.row = slices.Grow(r.row[:0], table.Type.Size)[:table.Type.Size]
		for slot := range table.Used() {
			r.putAsDrawn(table, slot, before)
		}
	}
	for r.waiting.Len() > 0 && r.waiting.Front().due <= r.time {
		r.releaseNext()
	}
	r.writer.Sweep(r.end)
	r.writer.EndTick(tick)
}

// putAsDrawn records a table slot as the client draws it. before is the last time that was recorded.
func (r *Recorder) putAsDrawn(table *store.Table, slot int, before float64) {
	t := table.Type
	past := r.state.Timeline
	time := r.time - float64(t.Lag)
	record := recordIn(table, slot)
	isOwn := record.ID != 0 && record.Owner == r.state.ClientIndex
	record.Row = r.row
	copy(r.row, table.Row(slot))

	if table.Predicted.Has(slot) {
		past.ReadUnpredicted(t, slot, time, isOwn, r.row)
		record.Teleported = table.Teleported.Has(slot)
	} else {
		identity := past.IdentityAt(t, slot, time)
		newest := int(table.SlotOf[identity.ID.Index()])
		hasPredictedSuccessor := table.Predicted.Has(newest) && table.IDs[newest] != 0 && table.IDs[newest].Index() == identity.ID.Index()
		if !identity.Live || hasPredictedSuccessor {
			return
		}
		record.ID, record.Owner = identity.ID, int(identity.Owner)
		record.Present, _ = past.Read(t, slot, time, r.row)
		record.Teleported = past.JumpedBetween(t, slot, before-float64(t.Lag), time)
		for i := range t.Fields {
			if field := &t.Fields[i]; field.Writable && isOwn {
				copy(field.In(r.row), field.In(table.Row(slot)))
			}
		}
	}

	if !r.isRecordable(record.ID) {
		return
	}
	if known, _ := r.writer.At(record.ID); known != nil && known.ID != record.ID {
		r.end(known.ID)
	}
	r.writer.Put(&record)
}

// Finish writes all that is waiting, and flushes.
func (r *Recorder) Finish() {
	r.releaseAll()
	r.writer.Finish()
}
