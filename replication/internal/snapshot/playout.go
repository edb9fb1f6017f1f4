package snapshot

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/clock"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/fragment"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/ring"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

const (
	// maxWait is the longest that a write waits for its turn, whatever time it claims.
	maxWait = 500 * time.Millisecond
	// silenceLimit is how long a record that its owner was moving counts as moving, with no further write.
	silenceLimit = 250 * time.Millisecond
	maxSamples   = 64 // for one bundle of one record
	keptQueues   = 64 // for one bundle
)

// Playout is a server's end of one client's writes.
//
// A write with no interpolated field is applied as it arrives. The others go through a jitter buffer: the server follows
// the owner's clock at a delay that is just long enough for the next write to have nearly always come. At each tick the
// row gets the value that the owner's row had at that time, so the record moves as evenly as it did for the owner.
type Playout struct {
	world        *store.World
	clientSchema *schema.AtRevision
	owner        int
	apply        func(write *store.Write, owner int)

	fragments fragment.Receiver
	bundles   map[int]*writtenBundle // by the index of the first group, in the client's schema
	queues    []*writeQueue          // in the order in which they began
	queueOf   map[writeKey]*writeQueue
	lag       clock.WriteLag
	arrivals  arrivals
	due       store.Tick // the last tick that has been played
	write     store.Write
	// These are scratch memory.
	rows              [2][]byte
	written, narrowed codec.State
}

// arrivals is what the writes since the last tick that was played say about the delay. It is judged as they arrive, and not from
// the queues, since a record that has had no write may have stopped, or have changed hands.
type arrivals struct {
	// newest is the time of the latest write that moved a record, or 0 if none did.
	newest instant
	// awaited is the earliest time after which a moving record had no write when that tick was played, or 0.
	awaited instant
}

// writtenBundle is a bundle as the client's revision has it.
type writtenBundle struct {
	groups       []*schema.Group // the server's
	clientGroups []*schema.Group
	timed        bool
	scratch      []codec.State
	spare        []*writeQueue
}

type writeKey struct {
	bundle *writtenBundle
	id     store.ID
}

// writeQueue is the jitter buffer for one bundle of one record, with its writes in order. Once it has begun, the first
// sample is the one that was played last, which is kept to interpolate from.
type writeQueue struct {
	writeKey
	samples  ring.Ring[sample]
	begun    bool
	playedAt store.Tick
}

// sample is one write that waits in a [writeQueue].
type sample struct {
	timing
	epoch, arrived store.Tick
	number         uint64
	states         []codec.State
}

// NewPlayout returns the server's end for the client in a slot. It calls apply with each write that changes a row.
func NewPlayout(world *store.World, clientSchema *schema.AtRevision, owner int, buffers *pool.Pool, apply func(*store.Write, int)) *Playout {
	return &Playout{
		world: world, clientSchema: clientSchema, owner: owner, apply: apply, due: world.Tick,
		fragments: fragment.Receiver{MaxBytes: largestFrame(clientSchema.Schema, isWritable), Pool: buffers},
	}
}

// Fragment reads one piece of a large write frame.
func (p *Playout) Fragment(piece []byte) error { return p.fragments.Frame(piece, p) }

// Reassembled implements [fragment.Sink].
func (p *Playout) Reassembled(kind link.Kind, _ uint64, body []byte) error {
	if kind != link.KindWrite {
		return errors.New("it sent fragments of something that is not a write")
	}
	return p.Frame(body)
}

// Frame reads a write frame.
func (p *Playout) Frame(body []byte) error {
	in := bitio.NewCursor(body)
	number := in.Uvarint()
	r := bitio.NewReader(in.Rest())
	times := newTimingCoder(p.clientSchema.Schema)
	for r.Flag() || r.Failed() {
		b := p.bundle(int(r.Read(bitio.Width(len(p.clientSchema.Groups) - 1))))
		if r.Failed() || b == nil {
			return errors.New("it wrote something that owners may not write")
		}
		t := b.clientGroups[0].Type
		slot := int(r.Read(bitio.Width(t.Capacity - 1)))
		id := readID(&r, t, slot)
		epoch := store.Tick(r.Golomb(epochOrder))
		var when timing
		if b.timed {
			when = times.read(&r)
		}
		for i := 0; i < len(b.groups) && slot < t.Capacity; i++ {
			p.readState(&r, b, i, slot)
		}
		if r.Failed() || slot >= t.Capacity {
			return errors.New("a write is malformed")
		}

		p.write = store.Write{ID: id, Epoch: epoch, Number: number, Groups: b.groups, States: b.scratch}
		switch {
		case !p.world.Accept(&p.write, p.owner):
		case b.timed:
			p.enqueue(b, when)
		default:
			p.applyWrite()
		}
	}
	return nil
}

// readState reads one group of a write to a table slot into the bundle's scratch, in the server's form.
func (p *Playout) readState(r *bitio.Reader, b *writtenBundle, index, slot int) {
	g := b.clientGroups[index]
	conversion := p.clientSchema.Conversions[g.Index]
	if conversion == nil {
		g.ReadWhole(r, b.scratch[index])
		return
	}
	written := g.Borrow(&p.written)
	g.ReadWhole(r, written)
	conversion.Widen(b.scratch[index], written, p.world.Histories[b.groups[index].Index].OwnerWrites.State(slot), &p.narrowed)
}

// bundle returns the writable bundle that begins with a group of the client's schema, or nil if none does.
func (p *Playout) bundle(index int) *writtenBundle {
	if b := p.bundles[index]; b != nil || index >= len(p.clientSchema.Groups) {
		return b
	}
	first := p.clientSchema.Groups[index]
	if !first.Writable || first.Bundle[0] != first {
		return nil
	}
	b := &writtenBundle{clientGroups: first.Bundle, timed: isTimed(first.Bundle)}
	for _, g := range first.Bundle {
		b.groups = append(b.groups, p.clientSchema.Sources[g.Index])
	}
	b.scratch = b.newStates()
	if p.bundles == nil {
		p.bundles = map[int]*writtenBundle{}
		p.queueOf = map[writeKey]*writeQueue{}
	}
	p.bundles[index] = b
	return b
}

func (b *writtenBundle) newStates() (states []codec.State) {
	for _, g := range b.groups {
		states = append(states, g.NewState())
	}
	return states
}

// applyWrite applies p.write, unless the server has overruled it since it arrived. It reports whether the write was
// allowed, and whether it changed the row.
func (p *Playout) applyWrite() (allowed, changed bool) {
	allowed = p.world.Allows(&p.write, p.owner)
	changed = allowed && p.world.Changes(&p.write)
	if changed {
		p.apply(&p.write, p.owner)
	}
	p.world.FinishWrite(&p.write, p.owner)
	return allowed, changed
}

func (p *Playout) enqueue(b *writtenBundle, when timing) {
	q := p.queueFor(writeKey{b, p.write.ID})
	p.noteArrival(q, &when)
	if q.samples.Len() < maxSamples { // or else the newest is replaced
		q.samples.Extend()
	}
	s := q.samples.At(q.samples.Tail() - 1)
	if s.states == nil {
		s.states = b.newStates()
	}
	for i := range s.states {
		s.states[i].Set(p.write.States[i])
	}
	*s = sample{timing: when, epoch: p.write.Epoch, arrived: p.due, number: p.write.Number, states: s.states}
}

func (p *Playout) noteArrival(q *writeQueue, when *timing) {
	a := &p.arrivals
	if q.samples.Len() > 0 {
		previous := q.samples.At(q.samples.Tail() - 1)
		if when.at <= previous.at { // a repeat, or word that the record rests
			return
		}
		if previous.arrived < p.due && when.flowsFrom(&previous.timing) {
			a.awaited = min(cmp.Or(a.awaited, previous.at), previous.at)
		}
	}
	a.newest = max(a.newest, when.at, 1)
}

func (p *Playout) queueFor(key writeKey) *writeQueue {
	if q := p.queueOf[key]; q != nil {
		return q
	}
	var q *writeQueue
	if last := len(key.bundle.spare) - 1; last >= 0 {
		q = key.bundle.spare[last]
		key.bundle.spare = key.bundle.spare[:last]
	} else {
		q = &writeQueue{}
	}
	q.writeKey = key
	q.begun = false
	p.queueOf[key] = q
	p.queues = append(p.queues, q)
	return q
}

// Play applies the writes that are due by a tick, which is the last that the server will run in this frame.
func (p *Playout) Play(due store.Tick, now time.Duration) {
	if due <= p.due {
		return
	}
	played := p.due
	p.due = due
	if len(p.queues) > 0 {
		p.steer(played, now)
		p.playAll(p.lag.Time * instantsInTick)
	}
}

// steer moves the played time on, from that of an earlier tick.
func (p *Playout) steer(played store.Tick, now time.Duration) {
	rate := p.clientSchema.TickRate
	if a := p.arrivals; a.newest != 0 {
		needed := float64(p.due) - a.newest.ticks()
		if a.awaited != 0 {
			needed = max(needed, float64(played)-a.awaited.ticks())
		}
		p.lag.Note(needed, rate, now)
		p.arrivals = arrivals{}
	}
	if slices.ContainsFunc(p.queues, func(q *writeQueue) bool { return q.begun }) {
		p.lag.Steer(p.due, rate, time.Duration(min(p.due-played, p.ticksIn(maxWait)))*p.clientSchema.Step())
	} else {
		p.lag.Restart(p.due, rate)
	}
}

// Flush applies the newest of the writes that are waiting, for a client that is leaving.
func (p *Playout) Flush() { p.playAll(math.Inf(1)) }

// FlushAwaited is [Playout.Flush] for only some records, for a client that has been dismissed.
func (p *Playout) FlushAwaited(isAwaited func(store.ID) bool) {
	for _, q := range p.queues {
		if isAwaited(q.id) {
			p.play(q, math.Inf(1))
		}
	}
}

func (p *Playout) ticksIn(span time.Duration) store.Tick {
	return store.Tick(span/p.clientSchema.Step()) + 1
}

func (p *Playout) playAll(ownerTime float64) {
	p.queues = slices.DeleteFunc(p.queues, func(q *writeQueue) bool {
		p.play(q, ownerTime)
		allPlayed := q.begun && q.next() == nil
		isFinished := allPlayed && (q.samples.Front().resting || p.due > q.playedAt+p.ticksIn(silenceLimit))
		if isFinished {
			p.recycleQueue(q)
		}
		return isFinished
	})
}

func (p *Playout) recycleQueue(q *writeQueue) {
	delete(p.queueOf, q.writeKey)
	q.samples.Drop(q.samples.Len())
	if len(q.bundle.spare) < keptQueues {
		q.bundle.spare = append(q.bundle.spare, q)
	}
}

// next returns the first sample that has yet to be played, or nil.
func (q *writeQueue) next() *sample {
	if !q.begun {
		return q.samples.Front()
	}
	if q.samples.Len() < 2 {
		return nil
	}
	return q.samples.At(q.samples.Head() + 1)
}

// advance moves past the samples up to a time on the owner's clock, and past any that arrived before the tick overdue. It
// reports whether there were any, and whether the record was teleported among them.
func (q *writeQueue) advance(ownerTime float64, overdue store.Tick) (advanced, jumped bool) {
	for next := q.next(); next != nil && (float64(next.at) <= ownerTime || next.arrived < overdue); next = q.next() {
		if q.begun {
			jumped = jumped || next.jumped > q.samples.Front().at
			q.samples.Drop(1)
		} else {
			jumped = next.jumped != 0 && next.jumped >= next.started
		}
		q.begun = true
		advanced = true
	}
	return advanced, jumped
}

// play writes one record's row as it was at a time on the owner's clock.
func (p *Playout) play(q *writeQueue, ownerTime float64) {
	advanced, jumped := q.advance(ownerTime, p.due-min(p.due, p.ticksIn(maxWait)))
	if !q.begun {
		return
	}
	last := q.samples.Front()
	next := q.next()
	isContinuous := next != nil && next.flowsFrom(&last.timing)
	between := isContinuous && ownerTime > float64(last.at)
	if !advanced && !between {
		return
	}

	q.playedAt = p.due
	p.write = store.Write{ID: q.id, Epoch: last.epoch, Number: last.number, Groups: q.bundle.groups, States: last.states}
	if between {
		p.write.States = p.blend(q.bundle, last, next, (ownerTime-float64(last.at))/float64(next.at-last.at))
	}
	allowed, changed := p.applyWrite()
	if !allowed || !p.world.Moves(&p.write) {
		return
	}
	if jumped {
		p.world.Teleport(q.id)
	}

	var due, expected store.Tick
	if changed {
		due = p.due
	}
	// A single write is not yet a movement. Others would extrapolate it if the write that says it is resting were late.
	if isContinuous || (next == nil && !last.resting && last.started < last.at) {
		expected = p.due + p.ticksIn(silenceLimit)
	}
	p.world.TimeWrite(&p.write, due, expected)
}

// blend interpolates between two samples, at a share from 0 to 1. The result is in the bundle's scratch.
func (p *Playout) blend(b *writtenBundle, from, to *sample, share float64) []codec.State {
	size := b.groups[0].Type.Size
	for i := range p.rows {
		p.rows[i] = slices.Grow(p.rows[i][:0], size)[:size]
	}
	for i, g := range b.groups {
		g.Dequantise(p.rows[0], from.states[i])
		g.Blend(p.rows[0], to.states[i], share, p.rows[1])
		b.scratch[i].Set(from.states[i])
		for j := range g.Interpolated {
			if f := &g.Interpolated[j]; !f.Equal(from.states[i], to.states[i]) {
				f.Quantise(&b.scratch[i], p.rows[0])
			}
		}
	}
	return b.scratch
}
