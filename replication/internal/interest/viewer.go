package interest

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// maxNewExceptions is how many changed exceptions a viewer lists. Beyond that, its next look checks everything.
const maxNewExceptions = 1024

// Viewer is one client's rooms, roles, viewpoints and exceptions, and the scope that follows from them. [Viewer.Look]
// writes only to its own viewer, so workers may run it for several clients at once.
type Viewer struct {
	// Types is the scope, by record type.
	Types []TypeScope
	// Suspended is set while the client loads a level. Its scope then has only persistent records, and not even those
	// until it has entered its first level.
	Suspended    bool
	enteredLevel bool
	suspensions  uint32 // how many calls of [Rules.Suspend] there have been

	// Log is nil unless the server cuts clips.
	Log *ScopeLog

	Membership
	rules *Rules
	slot  int32 // the client's player slot
	// knownTypes is how many record types the client's revision has.
	knownTypes int
	// bases is the ancestors of the client's own records, in order. They count as near.
	bases, lastBases []store.ID
	// viewpoints are where distances are measured from: the one that the game has set, or else the positions of the
	// client's own records.
	viewpoints     []Position
	viewpointSet   bool
	lastViewpoints []Position
	near           pointSet // the viewpoints again
	// These are scratch, for prediction.
	centreList []Position
	centres    pointSet

	// These say what the next look must check.
	changed        bool       // everything
	scopeChanged   bool       // which records are in scope, and not what the client may do with them
	viewpointMoved bool       // every distance
	newExceptions  []store.ID // these records
}

// TypeScope is what a client may hold of one type.
type TypeScope struct {
	// Scope is the table slots whose records the client may hold.
	Scope bitset.Set
	// Owned lists the slots of the client's own records, in order, as of the last look.
	Owned        []int32
	ownedChanged bool // since that look, so Owned may be out of order, and have slots that are no longer the client's

	// capacity is the type's capacity in the client's revision. The client cannot hold a record in any later slot.
	capacity int
	// admitted is the slots that the rules admit, whatever their parents. It is Scope itself if the type has no parents.
	admitted            bitset.Set
	members             []int32    // admitted as an unordered list, kept only for a type with a radius
	watch               watchList  // also only for such a type
	nearEnoughToPredict bitset.Set // nil unless the type is predicted by distance
	exceptions          map[store.ID]Exception
}

// ScopeHeadroom is how much room to leave for a type's scope to grow, so that a player can wander without an allocation.
func ScopeHeadroom(t *schema.Type) int {
	if t.Radius == 0 {
		return 0
	}
	return min(t.Capacity, 512)
}

// AddViewer returns a viewer for the new client in a player slot, whose revision has some record types.
func (r *Rules) AddViewer(slot int, known []*schema.Type) *Viewer {
	v := &Viewer{rules: r, slot: int32(slot), knownTypes: len(known), Membership: Membership{Rooms: []Room{0}}, changed: true}
	for _, c := range r.world.Types {
		scope := TypeScope{Scope: bitset.New(c.Type.Capacity), members: make([]int32, 0, 2*ScopeHeadroom(c.Type))}
		scope.admitted = scope.Scope
		scope.capacity = c.Type.Capacity
		if c.Type.Index < len(known) {
			scope.capacity = known[c.Type.Index].Capacity
		}
		if c.Type.Attachable() {
			scope.admitted = bitset.New(c.Type.Capacity)
		}
		if c.Type.PredictionRadius > 0 {
			scope.nearEnoughToPredict = bitset.New(c.Type.Capacity)
		}
		v.Types = append(v.Types, scope)
	}
	r.viewers[slot] = v
	return v
}

// Suspend sets [Viewer.Suspended] at once, for a client that must load a level. It also cancels any [Resumed] change
// that is still queued from the level before.
func (r *Rules) Suspend(v *Viewer) {
	v.Suspended = true
	v.suspensions++
	v.scopeChanged = true
}

// RemoveViewer forgets a slot's viewer.
func (r *Rules) RemoveViewer(slot int) { r.viewers[slot] = nil }

func (v *Viewer) apply(change *Change) {
	switch change.Verb {
	case ClientRoom:
		v.Membership.apply(change)
		v.scopeChanged = true
		return
	case RoleEverywhere, RoleInRoom:
		v.Membership.apply(change)
	case Restored:
		v.restore(change.Grants)
	case Resumed:
		v.Suspended = v.Suspended && change.suspensions != v.suspensions
		v.scopeChanged = true
		return
	case Reloaded:
		v.dropExceptions()
	case Viewpoint:
		v.viewpointSet = change.On
		v.viewpointMoved = true
		v.viewpoints = append(v.viewpoints[:0], change.Position)
		v.near.set(v.viewpoints)
		return
	default:
		scope := &v.Types[change.Record.Type()]
		scope.exceptions = withException(scope.exceptions, change)
		if len(v.newExceptions) < maxNewExceptions {
			v.newExceptions = append(v.newExceptions, change.Record)
			return
		}
	}
	v.changed = true
}

// updateOwned puts the lists of the client's own records right.
func (v *Viewer) updateOwned() {
	for i, c := range v.rules.world.Types {
		if scope := &v.Types[i]; scope.ownedChanged {
			isLost := func(slot int32) bool { return !c.Live.Has(int(slot)) || !v.Owns(c, int(slot)) }
			scope.Owned = mergeSlots(slices.DeleteFunc(scope.Owned, isLost), 0)
			scope.ownedChanged = false
		}
	}
}

func (v *Viewer) dropExceptions() {
	for i := range v.Types {
		v.Types[i].exceptions = nil
		v.changed = true
	}
}
