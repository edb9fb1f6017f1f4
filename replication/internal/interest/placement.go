package interest

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Placement is one record's rooms and priority, as a save holds them. Placements may share their list of rooms.
type Placement struct {
	Rooms    []Room
	Priority float32
}

// DefaultPlacement is a new record's.
var DefaultPlacement = Placement{Rooms: []Room{0}, Priority: 1}

// HasDefaultPlacement reports whether the rooms and the priority are a new record's.
func (p *Placement) HasDefaultPlacement() bool {
	return p.Priority == 1 && len(p.Rooms) == 1 && p.Rooms[0] == 0
}

func (p *Placement) apply(change *Change) {
	switch change.Verb {
	case RecordRoomsCleared:
		p.Rooms = nil
	case RecordRoom:
		p.Rooms = withRoom(slices.Clone(p.Rooms), change.Room, change.On)
	default:
		p.Priority = change.Priority
	}
}

// PlacementOf returns a record's placement as the next capture will have it.
func (r *Rules) PlacementOf(id store.ID) Placement {
	p := DefaultPlacement
	ts := &r.types[id.Type()]
	if r.alive(id) {
		p.Rooms = slices.Clone(ts.roomsAt(id.Index()))
		if ts.priorities != nil {
			p.Priority = ts.priorities[id.Index()]
		}
	}
	for _, i := range r.changesQueuedFor(id) {
		p.apply(&r.queued[i])
	}
	return p
}

// changesQueuedFor returns the indexes of the queued changes to a record's placement.
func (r *Rules) changesQueuedFor(id store.ID) []int {
	if r.queuedFor == nil {
		r.queuedFor = map[store.ID][]int{}
	}
	for ; r.numIndexed < len(r.queued); r.numIndexed++ {
		if change := &r.queued[r.numIndexed]; change.Viewer == nil {
			r.queuedFor[change.Record] = append(r.queuedFor[change.Record], r.numIndexed)
		}
	}
	return r.queuedFor[id]
}

// Place replaces a record's rooms and priority at the next capture.
func (r *Rules) Place(id store.ID, p Placement) {
	r.Queue(&Change{Verb: RecordRoomsCleared, Record: id})
	for _, name := range p.Rooms {
		r.Queue(&Change{Verb: RecordRoom, Record: id, Room: name, On: true})
	}
	r.Queue(&Change{Verb: RecordPriority, Record: id, Priority: p.Priority})
}

// Placements is a copy of every record's placement. Making it only copies memory, and it is sorted out when it is first read.
type Placements struct {
	types  []typePlacements
	queued []Change
	byID   map[store.ID]Placement // those that are not the default
}

// typePlacements is empty for a type whose records all have the default.
type typePlacements struct {
	ids        []store.ID
	live       bitset.Set
	priorities []float32
	// rooms has, for each record that is not in room 0 alone, its slot, its number of rooms, and then those.
	rooms []Room
}

// Placements copies every record's placement as the next capture will have it.
func (r *Rules) Placements() *Placements {
	p := &Placements{types: make([]typePlacements, len(r.types)), queued: slices.Clone(r.queued)}
	for i := range r.types {
		ts := &r.types[i]
		if ts.priorities == nil && len(ts.roomsOf) == 0 {
			continue
		}
		copied := typePlacements{ids: slices.Clone(ts.IDs), live: slices.Clone(ts.Live), priorities: slices.Clone(ts.priorities)}
		copied.rooms = make([]Room, 0, 3*len(ts.roomsOf))
		for slot, rooms := range ts.roomsOf {
			copied.rooms = append(append(copied.rooms, Room(slot), Room(len(rooms))), rooms...)
		}
		p.types[i] = copied
	}
	return p
}

// Of returns a record's placement.
func (p *Placements) Of(id store.ID) Placement {
	if p.byID == nil {
		p.index()
	}
	if placement, found := p.byID[id]; found {
		return placement
	}
	return DefaultPlacement
}

func (p *Placements) index() {
	p.byID = map[store.ID]Placement{}
	for _, t := range p.types {
		for slot, priority := range t.priorities {
			if t.live.Has(slot) && priority != 1 {
				p.byID[t.ids[slot]] = Placement{Rooms: DefaultPlacement.Rooms, Priority: priority}
			}
		}
		for rest := t.rooms; len(rest) > 0; rest = rest[2+rest[1]:] {
			if slot := int(rest[0]); t.live.Has(slot) {
				p.byID[t.ids[slot]] = Placement{Rooms: rest[2:][:rest[1]], Priority: p.Of(t.ids[slot]).Priority}
			}
		}
	}
	for i := range p.queued {
		if change := &p.queued[i]; change.Viewer == nil {
			placement := p.Of(change.Record)
			placement.apply(change)
			p.byID[change.Record] = placement
		}
	}
}
