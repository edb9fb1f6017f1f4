package timeline

import (
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Fades hides the jumps in the rows that a client's timeline draws. A record would jump in three cases:
//
//   - A late state shows that the record was drawn in the wrong place. For example, a car was drawn rolling on through a gap in
//     its updates, and had in fact stopped.
//   - The client gains or loses a record that owners move. It draws its own writes as they are now, and others' in the past.
//   - The client stops predicting the record, which likewise goes from the present to the past.
//
// Instead the record is drawn with an offset, which starts as the size of the jump and shrinks in each frame.
type Fades struct {
	timeline *Timeline
	groups   []groupFades // by the group's index in the schema; zero for a group with no interpolated field
	drawnAt  float64      // the drawn time of the last frame
}

// groupFades is the fades of one group, by table slot.
type groupFades struct {
	*schema.Group
	table  *store.Table
	owned  bitset.Set // the records whose group this client wrote when they were last drawn
	jumped bitset.Set // the records that are to jump in the next frame
	fading bitset.Set
	slots  []slotFade
	// offsets has one for each of a slot's interpolated fields.
	offsets []codec.Vector
}

type slotFade struct {
	id store.ID
	// since is the tick of the state from which the record fades. A teleport after that is meant to be seen.
	since store.Tick
	left  float64 // the fraction of the offsets that remains
	// ticks is how long an even fade takes, or 0 for one that starts fast, as a correction does.
	ticks float64
}

// fadedOut is the fraction at which a fade ends, which is after twice the correction time.
const fadedOut = 0.05 * 0.05

// StartFading makes a client's timeline note its jumps. The client then draws with [Fades.Draw].
func (t *Timeline) StartFading(memory *store.Memory) *Fades {
	t.fades = &Fades{timeline: t, groups: make([]groupFades, len(t.groups))}
	for i := range t.tables {
		table := t.tables[i].Table
		slots := table.Slots()
		for _, g := range table.Type.Groups {
			if g.Interpolated == nil {
				continue
			}
			t.fades.groups[g.Index] = groupFades{
				Group: g, table: table, owned: bitset.New(slots), jumped: bitset.New(slots), fading: bitset.New(slots),
				slots: store.Array[slotFade](memory, slots), offsets: store.Array[codec.Vector](memory, slots*len(g.Interpolated)),
			}
		}
	}
	return t.fades
}

// timeOf returns the time at which a type was last drawn.
func (f *Fades) timeOf(t *schema.Type) float64 { return f.drawnAt - float64(t.Lag) }

// noteState is called before a state is added. If the drawn time has passed the newest state, what was drawn was a guess.
func (f *Fades) noteState(g *schema.Group, slot int) {
	history := &f.timeline.groups[g.Index]
	newest := history.slots[slot].newest
	changed := history.samples[newest].Changed
	if group := &f.groups[g.Index]; newest != noSample && float64(changed) < f.timeOf(g.Type) && !group.owned.Has(slot) {
		group.noteJump(slot, changed)
	}
}

func (g *groupFades) noteJump(slot int, since store.Tick) {
	if !g.jumped.Has(slot) {
		g.jumped.Add(slot)
		g.slots[slot] = slotFade{id: g.table.Drawn.IDs[slot], since: since}
	}
}

// NoteEndOfPrediction is for a record that the timeline draws from now on, in place of the predictor, which had reached a tick.
//
// The record has to fall back from that tick to the drawn time. It takes twice as long as the gap, so that it is drawn at half its
// speed meanwhile, and never backwards. But it is cut, if its last teleport is one that the drawn time has yet to reach.
func (t *Timeline) NoteEndOfPrediction(recordType *schema.Type, slot int, reached, teleportedAt store.Tick) {
	if t.fades == nil {
		return
	}
	drawnJump := &t.tables[recordType.Index].drawnJumps[slot]
	*drawnJump = 0
	for _, g := range recordType.Groups {
		_, span, _ := t.StateAt(g, slot, tickOf(t.fades.timeOf(recordType)))
		if g.Predicted && g.Interpolated != nil && teleportedAt <= span.Changed {
			*drawnJump = t.LastJump(recordType, slot)
			group := &t.fades.groups[g.Index]
			group.noteJump(slot, store.MaxTick)
			group.slots[slot].ticks = 2 * (float64(reached) - t.fades.timeOf(recordType))
		}
	}
}

// Draw is [Timeline.Draw] with the offsets. remaining is the fraction of each offset that is left after this frame.
func (f *Fades) Draw(time float64, client int, remaining float64) {
	for i := range f.groups {
		g := &f.groups[i]
		if g.Group == nil {
			continue
		}
		if g.Writable {
			f.findHandovers(g, client)
		}
		for slot := range g.jumped.All() {
			g.jumped.Remove(slot)
			f.begin(g, slot)
		}
	}
	f.timeline.Draw(time, client)
	elapsed := max(0, time-f.drawnAt)
	f.drawnAt = time
	for i := range f.groups {
		for slot := range f.groups[i].fading.All() {
			f.fade(&f.groups[i], slot, remaining, elapsed)
		}
	}
}

func (f *Fades) findHandovers(g *groupFades, client int) {
	for slot := range g.table.All {
		owned := int(g.table.Owners[slot]) == client
		if owned != g.owned.Has(slot) {
			g.noteJump(slot, tickOf(f.drawnAt))
			g.owned.Put(slot, owned)
		}
	}
}

// begin sets a record's offsets: from where the last frame would have drawn it, had it known all that this one does, to where
// the last frame did draw it.
func (f *Fades) begin(g *groupFades, slot int) {
	fade := &g.slots[slot]
	_, newest, found := f.timeline.StateAt(g.Group, slot, store.MaxTick)
	g.fading.Remove(slot)
	if fade.id == 0 || !found || !newest.Present || newest.Jumped > fade.since {
		return
	}
	fade.since = max(tickOf(f.drawnAt), newest.Jumped)
	fade.left = 1

	drawn := g.table.DrawnRow(slot)
	actual := g.table.Row(slot)
	if !g.owned.Has(slot) {
		actual = f.timeline.unpredictedRow
		f.timeline.readGroup(g.Group, slot, f.timeOf(g.Type), actual)
	}
	offsets := g.offsetsOf(slot)
	for i := range g.Interpolated {
		offsets[i] = g.Interpolated[i].Offset(actual, drawn)
		if offsets[i] != (codec.Vector{}) {
			g.fading.Add(slot)
		}
	}
}

func (g *groupFades) offsetsOf(slot int) []codec.Vector {
	return g.offsets[slot*len(g.Interpolated):][:len(g.Interpolated)]
}

// fade shrinks a record's offsets, and adds them to its drawn row.
func (f *Fades) fade(g *groupFades, slot int, remaining, elapsedTicks float64) {
	_, span, _ := f.timeline.StateAt(g.Group, slot, tickOf(f.timeOf(g.Type)))
	fade := &g.slots[slot]
	if fade.ticks > 0 && remaining > 0 {
		fade.left -= elapsedTicks / fade.ticks
	} else {
		fade.left *= remaining
	}
	if fade.left <= fadedOut || g.table.Drawn.IDs[slot] != fade.id || g.table.Predicted.Has(slot) || span.Jumped > fade.since {
		g.fading.Remove(slot)
		return
	}
	for i, offset := range g.offsetsOf(slot) {
		g.Interpolated[i].Move(g.table.DrawnRow(slot), offset.Scaled((fade.left-fadedOut)/(1-fadedOut)))
	}
	f.timeline.MarkForRedraw(g.Type, slot) // so that the next frame starts from a row with no offset
}
