// Package interest decides each client's scope: which records the client may hold, and which of their aspects. It
// also gives each record a weight for that client, by which updates are ranked. It knows nothing of what has been
// sent.
//
// The first of these rules that applies decides whether a record is in scope:
//
//   - A client that is loading a level holds only persistent records, and none before its first level.
//   - A singleton, or a record that the client owns, is in scope.
//   - The game may include or exclude one record for one client. That is an exception.
//   - Otherwise the record must share a room with the client and, if its type has a radius, be near a viewpoint.
//
// A record that is attached to another is in scope only if its parent is too (parents.go). prediction.go decides which of the
// records in scope the client predicts.
//
// [Rules] holds what is common to all clients, and each client has a [Viewer]. The game's changes are queued until
// the next capture, as changes to its rows are. Otherwise a new record's rooms could be applied to the older record
// that was last captured in the same slot.
package interest

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Rules holds the rooms and priorities that the game has given to a world's records, and the grids that find
// records by position.
type Rules struct {
	world   *store.World
	types   []typeState
	viewers []*Viewer // by player slot; nil for a free slot and for a local player
	queued  []Change  // for the next capture
	// queuedFor has the indexes in queued of each record's changes, for the first numIndexed of those. It is made only when needed.
	queuedFor  map[store.ID][]int
	numIndexed int
}

// typeState is the part of the rules for the records of one type.
type typeState struct {
	*store.Captured
	altered    bitset.Set         // Altered as a set, unless that is empty
	roomZero   bitset.Set         // the slots in room 0, which usually has most of them
	rooms      map[Room]roomSlots // the slots in each other room
	roomsOf    map[int][]Room     // by slot; a record with no entry is in room 0 alone
	priorities []float32          // nil until one is set
	grid       *grid              // nil unless the type has a radius
	links      []hierarchy.Link   // nil unless its records can have a parent
}

// Verb is what a Change does.
type Verb uint8

// The verbs, each with the fields of a [Change] that it uses. Those from ClientRoom on are about one client, and use
// Viewer too.
const (
	RecordRoom         Verb = iota // puts Record in Room, or takes it out, as On says
	RecordRoomsCleared             // takes Record out of every room
	RecordPriority                 // sets Record's Priority for all clients
	ClientRoom                     // puts the client in Room, or takes it out, as On says
	ClientPriority                 // sets Record's Priority for the client
	Visibility                     // sets Record's Visibility for the client
	Prediction                     // sets Record's Prediction for the client
	RoleEverywhere                 // grants or revokes Role on every record, as On says
	RoleInRoom                     // the same, on the records in Room
	RoleOnRecord                   // the same, on Record
	Viewpoint                      // sets the viewpoint to Position if On, or else back to the client's own records
	Resumed                        // undoes [Rules.Suspend]
	Reloaded                       // drops all of the client's exceptions
	Restored                       // replaces all of the client's grants with Grants
)

// Change is one of the game's commands. Its verb says which fields it uses.
type Change struct {
	Verb       Verb
	On         bool
	Visibility int8 // 1 includes, -1 excludes, and 0 does neither
	Prediction int8 // 1 switches it on, -1 off, and 0 leaves it to the schema
	Room       Room
	Role       int
	Priority   float32
	Record     store.ID
	Viewer     *Viewer
	Position   Position
	Grants     *Grants

	suspensions uint32 // the viewer's, when a Resumed change was queued
}

// NewRules returns rules under which everyone shares one room.
func NewRules(world *store.World, tree *hierarchy.Tree, maxClients int, memory *store.Memory) *Rules {
	r := &Rules{world: world, types: make([]typeState, len(world.Types)), viewers: make([]*Viewer, maxClients)}
	for i, c := range world.Types {
		r.types[i] = typeState{
			Captured: c,
			links:    tree.Links(i),
			altered:  bitset.New(c.Type.Capacity),
			roomZero: bitset.New(c.Type.Capacity),
			rooms:    map[Room]roomSlots{},
			roomsOf:  map[int][]Room{},
		}
		if c.Type.Radius > 0 {
			r.types[i].grid = newGrid(c.Type, memory)
		}
	}
	return r
}

// Queue keeps a change for the next capture.
//
// A game may erase a secret from a static row and then let a client see that row. So the capture first compares the static
// rows that the change could reveal.
func (r *Rules) Queue(change *Change) {
	r.queued = append(r.queued, *change)
	if change.Verb == Resumed {
		r.queued[len(r.queued)-1].suspensions = change.Viewer.suspensions
	}
	switch {
	case change.Record != 0:
		r.world.CompareStaticRow(change.Record)
	case change.Verb != Viewpoint: // which a game may set in every tick
		r.world.CompareStaticTables()
	}
}

// IdentityChanged is called during a capture, for each table slot whose record or owner has changed. It updates the
// owners' lists, and gives a new record the default room and priority.
func (r *Rules) IdentityChanged(c *store.Captured, slot, formerOwner int, isNewRecord bool) {
	if formerOwner >= 0 && r.viewers[formerOwner] != nil {
		r.viewers[formerOwner].Types[c.Type.Index].ownedChanged = true
	}
	if owner := c.Owners[slot]; c.Live.Has(slot) && owner >= 0 && r.viewers[owner] != nil {
		scope := &r.viewers[owner].Types[c.Type.Index]
		scope.Owned = append(scope.Owned, int32(slot))
		scope.ownedChanged = true
		if len(scope.Owned) > 2*c.Type.Capacity { // a viewer in lockstep never looks
			r.viewers[owner].updateOwned()
		}
	}
	ts := &r.types[c.Type.Index]
	if isNewRecord {
		for _, name := range ts.roomsOf[slot] {
			ts.setInRoom(slot, name, false)
		}
		delete(ts.roomsOf, slot)
		ts.roomZero.Add(slot)
		ts.roomsChanged(slot)
		if ts.priorities != nil {
			ts.priorities[slot] = 1
		}
	}
}

// Captured applies the queued changes. Call it after each capture.
func (r *Rules) Captured() {
	for i := range r.queued {
		change := &r.queued[i]
		switch {
		case change.Record != 0 && !r.alive(change.Record):
			r.applyToTombstone(change)
		case change.Viewer != nil:
			change.Viewer.apply(change)
		default:
			r.types[change.Record.Type()].apply(change)
		}
	}
	clear(r.queued)
	r.queued = r.queued[:0]
	r.queuedFor = nil
	r.numIndexed = 0
}

// Prepare rebuilds the grid of each type that has changed. Call it after a capture, and before any [Viewer.Look].
func (r *Rules) Prepare() {
	for i, c := range r.world.Types {
		if g := r.types[i].grid; g != nil && c.HasChanges {
			g.rebuild(&r.types[i])
		}
		if len(c.Altered) > 0 {
			clear(r.types[i].altered)
		}
		for _, slot := range c.Altered {
			r.types[i].altered.Add(int(slot))
		}
	}
}

// Unsettled returns the records and the viewers for which a queued change may alter who sees what.
func (r *Rules) Unsettled() (records map[store.ID]bool, viewers map[*Viewer]bool) {
	records, viewers = map[store.ID]bool{}, map[*Viewer]bool{}
	for i := range r.queued {
		switch change := &r.queued[i]; {
		case change.Record != 0:
			records[change.Record] = true
		case change.Verb != Viewpoint && change.Verb != Resumed:
			viewers[change.Viewer] = true
		}
	}
	return records, viewers
}

// alive reports whether a record existed at the last capture.
func (r *Rules) alive(id store.ID) bool {
	c := r.world.Types[id.Type()]
	return c.Live.Has(id.Index()) && c.IDs[id.Index()] == id
}

func (ts *typeState) apply(change *Change) {
	slot := change.Record.Index()
	switch change.Verb {
	case RecordRoomsCleared:
		ts.clearRooms(slot)
		ts.roomsChanged(slot)
	case RecordRoom:
		ts.setInRoom(slot, change.Room, change.On)
		ts.roomsOf[slot] = withRoom(ts.roomsAt(slot), change.Room, change.On)
		ts.roomsChanged(slot)
	default:
		if ts.priorities == nil {
			ts.priorities = slices.Repeat([]float32{1}, ts.Type.Capacity)
		}
		ts.priorities[slot] = change.Priority
	}
}
