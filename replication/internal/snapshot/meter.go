package snapshot

import (
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// maxCountedDeltas limits a meter's memory. In a larger world, some deltas are measured more than once.
const maxCountedDeltas = 1 << 16

// Meter counts exactly the bits of the updates that one worker sends, by record type and by field.
//
// Senders copy deltas that are already encoded, and do not know where each field ends. So the meter counts the copies of each
// delta, and after the send encodes it once more to measure its fields.
type Meter struct {
	// Types is the whole updates, by type. Fields is their values alone, by each declared field of each type in turn.
	Types, Fields []uint64

	firstFields []int // by type: its place in Fields
	// deltas is laid out as the table of a [deltaCache] is, and counted has the places that are in use.
	deltas  []countedDelta
	counted []int32
}

type countedDelta struct {
	groupSource
	baselineRef
	slot   int32
	copies uint32
}

// NewMeter returns a meter that has counted nothing. It counts while it is a worker's [Scratch.Meter].
func NewMeter(s *schema.Schema) *Meter {
	m := &Meter{Types: make([]uint64, len(s.Types)), deltas: make([]countedDelta, min(cacheEntriesFor(s), maxCountedDeltas))}
	fields := 0
	for _, t := range s.Types {
		m.firstFields = append(m.firstFields, fields)
		fields += len(t.Fields)
	}
	m.Fields = make([]uint64, fields)
	return m
}

func (m *Meter) tally(g *schema.Group, copies uint32) codec.Tally {
	return codec.Tally{Bits: m.Fields[m.firstFields[g.Type.Index]:], Copies: uint64(copies)}
}

// meterUpdate counts the fields of an update that has been sent.
func (s *Sender) meterUpdate(h header) {
	p := &s.groups[h.group]
	if h.kind == kindDelta {
		s.scratch.countDelta(&p.groupSource, int32(h.index), h.baselineRef)
	} else if h.kind == kindWhole && (!p.Group.MayBeAbsent() || p.find(h.index).is(visible)) {
		s.meterWhole(s.schema.Groups[h.group], p.State(h.index))
	}
}

// meterWhole counts the fields of a whole update, given the state as the server has it.
func (s *Sender) meterWhole(g *schema.Group, state codec.State) {
	tally := s.scratch.Meter.tally(g, 1)
	tally.AddWhole(&g.Group, s.groups[g.Index].conversion.Narrow(state, &s.scratch.narrowed))
}

// meterRun counts updates of one group that differ only in their records. last is the header of the last.
func (s *Sender) meterRun(last header, run []candidate, bits int) {
	p := &s.groups[last.group]
	s.meterType(p.Group.Type, bits)
	for _, c := range run {
		last.index = int(p.states[c.at].slot)
		s.meterUpdate(last)
	}
}

// meterBundle counts the updates that [Sender.encodeAll] last wrote, if there is a meter.
func (s *Sender) meterBundle(t *schema.Type, bits int) {
	s.meterType(t, bits)
	for _, h := range s.scratch.bundled {
		s.meterUpdate(h)
	}
}

// meterType counts the bits of some updates, if there is a meter.
func (s *Sender) meterType(t *schema.Type, bits int) {
	if m := s.scratch.Meter; m != nil {
		m.Types[t.Index] += uint64(bits)
	}
}

func (s *Scratch) countDelta(source *groupSource, slot int32, b baselineRef) {
	m := s.Meter
	place := int32(s.deltas.region(source, b).start+uint64(slot)) & int32(len(m.deltas)-1)
	delta := &m.deltas[place]
	switch {
	case delta.copies == 0:
		m.counted = append(m.counted, place)
	case delta.groupSource == *source && delta.baselineRef == b && delta.slot == slot:
		delta.copies++
		return
	default:
		s.measure(delta)
	}
	*delta = countedDelta{*source, b, slot, 1}
}

func (s *Scratch) measure(delta *countedDelta) {
	tally := s.Meter.tally(delta.Group, delta.copies)
	s.deltas.makeRoom()
	s.deltas.encode(&delta.groupSource, int(delta.slot), delta.baselineRef, &tally)
	delta.copies = 0
}

// MeasureDeltas brings the meter's fields up to date. Call it after each send, before the world changes.
func (s *Scratch) MeasureDeltas() {
	m := s.Meter
	for _, place := range m.counted {
		s.measure(&m.deltas[place])
	}
	m.counted = m.counted[:0]
}
