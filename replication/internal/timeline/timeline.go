// Package timeline keeps the recent past of a peer's records, and reads a record as it was at any time in that past.
//
// A client uses it for interpolation: it draws other players' records a little in the past, between two states that have
// arrived. A server uses it for lag compensation: it rewinds to the time that a player was drawing. Both read with the
// same code (read.go), which is why they agree on what the player saw.
//
// On a client it is also where the server's states wait for package predict, which compares them with its predictions.
//
// A time is a number of ticks, and the time T is the end of tick T. So at 10.5, a record that moves is half way between its
// states of ticks 10 and 11.
//
// The package knows nothing of packets or clocks. Its callers put states in, and say which time to read.
package timeline

import (
	"unsafe"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Timeline is the past of a set of tables, by table slot.
type Timeline struct {
	// MaxExtrapolation is how many ticks a moving record takes to ease to a halt, past its newest state.
	MaxExtrapolation float64

	tables []tableHistory // by type
	groups []groupHistory // by the group's index in the schema
	fades  *Fades         // nil except on a client
	window store.Tick     // how far before the present the timeline can be read

	// readJump is the tick of the last teleport in the states that [Timeline.Read] has just read.
	readJump store.Tick
	// These are scratch rows.
	blendRow, unpredictedRow []byte
}

// tableHistory is the past of one table, apart from its fields.
type tableHistory struct {
	*store.Table
	// identities has an [Identity] as each state, and is kept like the past of a group.
	identities groupHistory
	// needsRedraw is the slots whose drawn rows may still change. The rest are at rest, and cost nothing to draw.
	needsRedraw bitset.Set
	// drawnJumps is, by slot, the tick of the last teleport that has been drawn. A late state can bring one from before the drawn time.
	drawnJumps []store.Tick
}

// Identity says which record was in a table slot.
type Identity struct {
	ID    store.ID
	Key   uint64
	Owner int32
	// Generation is the last generation that the slot had given out, on a peer that gives out ids.
	Generation uint32
	// Live is false if the slot was empty.
	Live bool
}

// identityWords is the size of an [Identity] as a state: the id and the key take two words each, low first, and then come
// the owner and the generation. Live is the span's Present.
const identityWords = 6

// New returns an empty timeline that can be read as far back as a window of ticks before the present.
func New(s *schema.Schema, tables store.Tables, window int, memory *store.Memory) *Timeline {
	t := &Timeline{}
	widestRow := 0
	maxLag := 0
	for _, table := range tables {
		t.tables = append(t.tables, tableHistory{
			Table:       table,
			identities:  newGroupHistory(table.Slots(), identityWords, 0, memory),
			needsRedraw: bitset.New(table.Slots()),
		})
		widestRow = max(widestRow, table.Type.Size)
		maxLag = max(maxLag, table.Type.Lag)
	}
	for _, g := range s.Groups {
		t.groups = append(t.groups, newGroupHistory(tables[g.Type.Index].Slots(), g.Words, g.Bytes, memory))
	}
	t.window = store.Tick(window + maxLag + 1)
	t.blendRow = make([]byte, widestRow)
	t.unpredictedRow = make([]byte, widestRow)
	return t
}

// maxSamples limits one slot's samples, so that a hostile server cannot fill a client's memory. It allows for the window,
// and as much again for states that have arrived ahead of the drawn time.
func (t *Timeline) maxSamples() int32 { return 2*int32(t.window) + 64 }

// MaxBytes returns the memory for the past of one record that changes at every tick.
func (t *Timeline) MaxBytes(recordType *schema.Type) (bytes int64) {
	const poolSlack = 2 // a pool that has just grown may be half empty
	for _, g := range recordType.Groups {
		sampleBytes := int(unsafe.Sizeof(sample{})) + 4*g.Words + g.Bytes
		bytes += poolSlack * int64(t.window) * int64(sampleBytes)
	}
	return bytes
}

// PutState adds a state of one group. States may be put in any order.
func (t *Timeline) PutState(g *schema.Group, slot int, span Span, state codec.State) {
	if t.fades != nil && g.Interpolated != nil {
		t.fades.noteState(g, slot)
	}
	t.groups[g.Index].put(slot, span, state, t.maxSamples())
	t.MarkForRedraw(g.Type, slot)
}

// Extend says that a group kept its newest state through a later tick.
func (t *Timeline) Extend(g *schema.Group, slot int, until store.Tick) {
	history := &t.groups[g.Index]
	history.samples[history.slots[slot].newest].Until = until
}

// StateAt returns a group's newest state that is no later than a tick. The state is valid until another is put.
func (t *Timeline) StateAt(g *schema.Group, slot int, tick store.Tick) (state codec.State, span Span, found bool) {
	history := &t.groups[g.Index]
	id := history.find(slot, tick)
	return history.state(id), history.samples[id].Span, id != noSample
}

// PutIdentity says which record is in a slot from a tick on.
func (t *Timeline) PutIdentity(recordType *schema.Type, slot int, tick store.Tick, identity Identity) {
	words := [identityWords]uint32{
		uint32(identity.ID), uint32(identity.ID >> 32),
		uint32(identity.Key), uint32(identity.Key >> 32),
		uint32(identity.Owner),
		identity.Generation,
	}
	span := Span{Motion: store.Motion{Changed: tick}, Present: identity.Live}
	t.tables[recordType.Index].identities.put(slot, span, codec.State{Words: words[:]}, t.maxSamples())
	t.MarkForRedraw(recordType, slot)
}

// IdentityAt returns which record was in a slot at a time. It is zero if nothing is known of that time.
func (t *Timeline) IdentityAt(recordType *schema.Type, slot int, time float64) Identity {
	history := &t.tables[recordType.Index].identities
	id := history.find(slot, tickOf(time))
	words := history.state(id).Words
	return Identity{
		ID:         store.ID(words[0]) | store.ID(words[1])<<32,
		Key:        uint64(words[2]) | uint64(words[3])<<32,
		Owner:      int32(words[4]),
		Generation: words[5],
		Live:       history.samples[id].Present,
	}
}

// tickOf returns the last tick that has ended at a time.
func tickOf(time float64) store.Tick { return store.Tick(max(0, time)) }

// Clear forgets a slot's past.
func (t *Timeline) Clear(recordType *schema.Type, slot int) {
	t.tables[recordType.Index].identities.clear(slot)
	for _, g := range recordType.AllGroups {
		t.ClearGroup(g, slot)
	}
}

// ClearGroup forgets the past of one group of a slot.
func (t *Timeline) ClearGroup(g *schema.Group, slot int) {
	t.groups[g.Index].clear(slot)
	t.MarkForRedraw(g.Type, slot)
}

// OldestTick returns the earliest tick that can still be read, given the present one.
func (t *Timeline) OldestTick(now store.Tick) store.Tick { return now - min(now, t.window) }

// Expire forgets the states that have passed out of the window.
func (t *Timeline) Expire(now store.Tick) {
	oldest := t.OldestTick(now)
	for i := range t.tables {
		t.tables[i].identities.expire(oldest)
	}
	for i := range t.groups {
		t.groups[i].expire(oldest)
	}
}

// Restart keeps only the newest state of each record, as its state from a tick on. A new host's ticks may be earlier than the old
// one's, and the records must be drawn until its states arrive.
func (t *Timeline) Restart(tick store.Tick) {
	for i := range t.tables {
		table := &t.tables[i]
		for slot := range table.Used() {
			table.identities.restart(slot, tick)
			for _, g := range table.Type.AllGroups {
				t.groups[g.Index].restart(slot, tick)
			}
			table.needsRedraw.Add(slot)
		}
	}
	if t.fades != nil {
		t.fades.drawnAt = 0
	}
}

// StopFading is for a client that has become the server, whose own states are never late.
func (t *Timeline) StopFading() {
	t.fades = nil
	t.MaxExtrapolation = 0
}
