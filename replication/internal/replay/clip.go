package replay

import (
	"cmp"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/recording"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// Reveal is what a clip may show beyond what its receiver was allowed to hold. replication.ClipReveal documents the values.
type Reveal int

// The things that can be revealed.
const (
	RevealOwned Reveal = 1 << iota
	RevealScope
	RevealPrivate
)

// Viewpoint is what a clip needs to know of its subject or its receiver.
type Viewpoint struct {
	Slot int
	// JoinedIn is the tick in which the player got that slot. That tick's messages may be from before it did.
	JoinedIn store.Tick
	// Log is nil for a player who holds everything.
	Log *interest.ScopeLog
	// Delay is how many ticks in the past the player draws the records that are not its own.
	Delay uint64
}

// Clip returns a recording of up to so many of the last ticks, as one player saw them, for another.
func (h *History) Clip(subject, receiver Viewpoint, ticks uint64, reveal Reveal) ([]byte, error) {
	past, err := h.open()
	if err != nil {
		return nil, err
	}
	lastTick, end := h.writer.Last()
	first := max(past.Start, end-min(end, h.Ticks))
	for _, v := range [...]Viewpoint{subject, receiver} {
		if v.Log != nil { // who may see what is not known of the ticks that have yet to be sent
			end = min(end, past.End-min(past.End, uint64(lastTick-min(lastTick, v.Log.Until))))
		}
	}
	end = max(end, first)
	delay := min(subject.Delay, end-first)
	start := max(first+delay, end-min(end, ticks))

	c := &clipper{state: h.state, subject: subject, receiver: receiver, reveal: reveal}
	c.writer = recording.NewWriter(h.state.Schema, nil, c)
	own, ownErr := c.newView(past, start)
	others, othersErr := own, ownErr
	if delay > 0 {
		others, othersErr = c.newView(past, start-delay)
	}
	err = cmp.Or(ownErr, othersErr)
	for position := start; position <= end && err == nil; position++ {
		err = cmp.Or(others.advanceTo(position-delay, c), own.advanceTo(position, nil))
		c.writeTick(own, others)
	}
	c.writer.Finish()
	return c.data, err
}

// clipper is the state of one call of [History.Clip].
type clipper struct {
	state             *world.State
	subject, receiver Viewpoint
	reveal            Reveal

	writer   *recording.Writer
	data     []byte
	messages []recording.Message // of the tick that is being written
	row      []byte              // scratch
}

// view is the world at one tick, and what the two players could then hold.
type view struct {
	*recording.Decoder
	subject, receiver *interest.PastScope
}

func (c *clipper) newView(past *recording.Recording, position uint64) (*view, error) {
	decoder, err := recording.NewDecoder(past, c.state.Schema)
	if err == nil {
		decoder.Only = c.subject.Log.EverHeld(c.state.Schema.Types)
		err = decoder.Seek(position)
	}
	if err != nil {
		return nil, err
	}
	return &view{decoder, c.subject.Log.At(decoder.Tick()), c.receiver.Log.At(decoder.Tick())}, nil
}

func (v *view) advanceTo(position uint64, visitor recording.Visitor) error {
	err := v.AdvanceTo(position, visitor)
	v.subject.AdvanceTo(v.Tick())
	v.receiver.AdvanceTo(v.Tick())
	return err
}

// held yields the records that the subject held, which in a large world are few.
func (v *view) held(yield func(*recording.Record) bool) {
	if v.subject == nil {
		v.All(yield)
		return
	}
	for id := range v.subject.Held {
		if r := v.Find(id); r != nil && !yield(r) {
			return
		}
	}
}

// writeTick writes the records that the subject moves from one view, and all else from an earlier one.
func (c *clipper) writeTick(own, others *view) {
	scene := others.Scene
	scene.Slot = c.subject.Slot
	c.writer.SetScene(scene)
	for r := range own.held {
		if c.isInPresent(own, r) {
			c.put(own, r)
		}
	}
	for r := range others.held {
		_, isTaken := c.writer.At(r.ID)
		hasEnded := c.isInPresent(others, r) && own.Find(r.ID) == nil
		if !isTaken && !hasEnded {
			c.put(others, r)
		}
	}

	for i := range c.messages {
		if m := &c.messages[i]; c.shows(m, others.Tick()) {
			m.To, m.Except = -1, -1
			c.writer.Message(m)
		}
	}
	c.messages = c.messages[:0]
	c.writer.Sweep(func(id store.ID) { c.writer.Remove(id, own.Find(id) != nil) })
	c.writer.EndTick(own.Tick())
}

// isInPresent reports whether the subject draws a record with no delay, because it moves the record itself.
func (c *clipper) isInPresent(v *view, r *recording.Record) bool {
	t := c.state.Schema.Types[r.ID.Type()]
	writes := r.Owner == c.subject.Slot && slices.ContainsFunc(t.Groups, func(g *schema.Group) bool { return g.Writable })
	return writes || v.subject.Of(r.ID)&interest.Predicted != 0
}

// access returns what the clip may have of a record. A child is left out unless its parent is there to place it.
func (c *clipper) access(v *view, r *recording.Record, depth int) interest.Access {
	seen := v.subject.Of(r.ID)
	access := seen & v.receiver.Of(r.ID)
	if c.reveal&RevealScope != 0 || (c.reveal&RevealOwned != 0 && r.Owner == c.subject.Slot) {
		access |= seen & interest.Held
	}
	if access == 0 {
		return 0
	}
	if c.reveal&RevealPrivate != 0 {
		access = seen
	}

	if id := hierarchy.ParentIn(c.state.Schema.Types[r.ID.Type()], r.Row); id != 0 {
		if parent := v.Find(id); parent == nil || depth > hierarchy.MaxDepth || c.access(v, parent, depth+1) == 0 {
			return 0
		}
	}
	return access
}

func (c *clipper) put(v *view, r *recording.Record) {
	access := c.access(v, r, 0)
	if access == 0 {
		return
	}
	t := c.state.Schema.Types[r.ID.Type()]
	shown := *r
	c.row = append(c.row[:0], r.Row...)
	shown.Row = c.row
	shown.Present = 0
	for i := range t.Fields {
		if field := &t.Fields[i]; access.Sees(field.Aspect) {
			shown.Present |= r.Present & (1 << field.Optional >> 1) // optional groups count from 1, and 0 sets no bit
		} else {
			copy(field.In(c.row), field.In(t.Default))
		}
	}
	c.writer.Put(&shown)
}

// shows reports whether the clip may have a message: the subject got it, and so did the receiver unless private things are revealed.
func (c *clipper) shows(m *recording.Message, tick store.Tick) bool {
	got := func(v *Viewpoint) bool {
		return tick > v.JoinedIn && m.Except != v.Slot && (m.To < 0 || m.To == v.Slot)
	}
	if m.Record != 0 {
		if known, _ := c.writer.At(m.Record); known == nil || known.ID != m.Record {
			return false
		}
	}
	return got(&c.subject) && (got(&c.receiver) || c.reveal&RevealPrivate != 0)
}

// Add implements [recording.Sink].
func (c *clipper) Add(data []byte, _ bool) { c.data = append(c.data, data...) }

// Message implements [recording.Visitor].
func (c *clipper) Message(m *recording.Message) {
	copied := *m
	copied.Data = slices.Clone(m.Data)
	c.messages = append(c.messages, copied)
}

// Put, Remove and SceneChanged implement [recording.Visitor]. A clip has only the state at the end of each tick, since only that was
// ever judged by the rules of access.
func (*clipper) Put(*recording.Record) {}
func (*clipper) Remove(store.ID, bool) {}
func (*clipper) SceneChanged()         {}
