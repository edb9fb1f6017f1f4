package interest

import (
	"maps"
	"math"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file updates a client's scope after a capture, which is called a look. [Viewer.admits] and [Viewer.MaySee]
// apply the rules to one record. A look first lists the candidates, for which the answers may have changed, and
// applies the rules only to those. So its cost follows the client's scope and not the size of the world.

// nearWeight is how many times more a record weighs at a viewpoint than at the edge of its radius.
const nearWeight = 4

// ownerRole is the bit of the built-in role, which a client has on its own records.
const ownerRole = 1

// Scratch is the memory for one look at a time. The zero value is ready.
type Scratch struct {
	changes []Changes    // by type
	entered []bitset.Set // by type
	found   bitset.Set
}

// Changes is what a look has found of one type.
type Changes struct {
	// Slots is the table slots, in order, that have entered or left the scope. It also has the slots in scope that may have changed
	// in more than their fields, such as in their owner or the client's roles on them.
	Slots []int32
	// Entered is usually nil. Otherwise it has more slots that have entered, of a type that is not predicted.
	Entered bitset.Set
}

// Look brings the scope up to date with a new capture. It calls report once for each type, which may overwrite the changes.
func (v *Viewer) Look(scratch *Scratch, report func(recordType int, changes *Changes)) {
	v.updateOwned()
	v.findViewpoints()
	v.findBases()
	v.enteredLevel = v.enteredLevel || !v.Suspended
	if len(scratch.changes) < len(v.Types) {
		scratch.changes = make([]Changes, len(v.Types))
		scratch.entered = make([]bitset.Set, len(v.Types))
	}

	anyChanged := false
	for i := range v.Types {
		changes := &scratch.changes[i]
		v.updateType(scratch, &v.Types[i], &v.rules.types[i], changes)
		anyChanged = anyChanged || len(changes.Slots) > 0 || changes.Entered != nil
	}
	for i := range v.Types {
		scope := &v.Types[i]
		ts := &v.rules.types[i]
		changes := &scratch.changes[i]
		if ts.links != nil && anyChanged {
			changes.Slots = v.followParents(i, changes.Slots)
		}
		if scope.nearEnoughToPredict != nil {
			changes.Slots = v.measureForPrediction(scope, ts, changes.Slots)
		}
		if v.Log != nil {
			v.logChanges(ts, changes.Slots)
		}
		report(i, changes)
	}
	if v.Log != nil {
		v.Log.endLook(v.rules.world.Tick)
	}
	v.changed = false
	v.scopeChanged = false
	v.viewpointMoved = false
	v.newExceptions = v.newExceptions[:0]
}

// updateType brings the slots that the rules admit of one type up to date.
func (v *Viewer) updateType(scratch *Scratch, scope *TypeScope, ts *typeState, changes *Changes) {
	if v.changed || len(ts.Altered) > 0 {
		maps.DeleteFunc(scope.exceptions, func(id store.ID, _ Exception) bool { return !v.rules.alive(id) })
	}
	changes.Entered = nil
	if v.needsWholeTable(ts) {
		v.updateWholeTable(scratch, scope, ts, changes)
		return
	}
	candidates := v.appendCandidates(changes.Slots[:0], scratch, scope, ts)
	changes.Slots = v.updateScope(mergeSlots(candidates, 0), scope, ts)
}

// findViewpoints takes the positions of the client's own records as its viewpoints, unless the game has set one.
func (v *Viewer) findViewpoints() {
	if v.viewpointSet {
		return
	}
	v.lastViewpoints, v.viewpoints = v.viewpoints, v.lastViewpoints[:0]
	for i, c := range v.rules.world.Types {
		for j := 0; c.Type.Spatial != nil && j < len(v.Types[i].Owned); j++ {
			var p Position
			p.readCaptured(&v.rules.types[i], int(v.Types[i].Owned[j]))
			v.viewpoints = append(v.viewpoints, p)
		}
	}
	v.viewpointMoved = v.viewpointMoved || !slices.Equal(v.lastViewpoints, v.viewpoints)
	if v.viewpointMoved {
		v.near.set(v.viewpoints)
	}
}

// appendCandidates appends the slots that may have entered or left the scope, in any order and with repeats.
func (v *Viewer) appendCandidates(slots []int32, scratch *Scratch, scope *TypeScope, ts *typeState) []int32 {
	for _, id := range v.newExceptions {
		if id.Type() == ts.Type.Index {
			slots = append(slots, int32(id.Index()))
		}
	}
	if ts.grid == nil {
		return append(slots, ts.Altered...)
	}

	if v.isShutOut(ts) {
		if len(scope.members) > 0 {
			slots = scope.admitted.Append(slots)
		}
		return slots
	}

	// The search finds the records that matter because they are near. These are the others.
	checksAll := v.changed || v.scopeChanged
	manyAltered := len(ts.Altered) > len(scope.members)+len(scope.Owned)
	slots = v.appendBases(slots, ts.Type.Index, checksAll || manyAltered)
	switch {
	case checksAll:
		slots = append(append(slots, scope.members...), scope.Owned...)
		for id := range scope.exceptions {
			slots = append(slots, int32(id.Index()))
		}
		if ts.Type.Singleton {
			slots = append(slots, 0)
		}
	case manyAltered:
		slots = ts.appendAltered(ts.appendAltered(slots, scope.members), scope.Owned)
	default:
		for _, slot := range ts.Altered {
			if scope.admitted.Has(int(slot)) || ts.Owners[slot] == v.slot || v.isBase(ts.IDs[slot]) {
				slots = append(slots, slot)
			}
		}
	}
	if checksAll || v.viewpointMoved || ts.HasChanges {
		slots = v.appendCrossed(slots, scratch, scope, ts)
	}
	return slots
}

// appendAltered appends those of some slots that the capture has altered. It must have altered some slot.
func (ts *typeState) appendAltered(slots, among []int32) []int32 {
	for _, slot := range among {
		if ts.altered.Has(int(slot)) {
			slots = append(slots, slot)
		}
	}
	return slots
}

// appendCrossed appends the slots of the records that have come within the radius, or gone beyond the exit radius.
func (v *Viewer) appendCrossed(slots []int32, scratch *Scratch, scope *TypeScope, ts *typeState) []int32 {
	g := ts.grid
	if len(v.viewpoints) == 1 {
		return scope.watch.appendCrossed(slots, v, scope, ts)
	}
	scope.watch.isValid = false
	s := search{rooms: filterOf(v.Rooms), held: scope.admitted, crossed: slots}
	s.reach[0] = g.t.Radius * g.t.Radius
	v.searchAroundEach(&s, scratch, ts)
	return v.appendFarMembers(s.crossed, scope, ts)
}

// appendFarMembers appends the held records that are beyond the exit radius. A search cannot find those outside the cells that it visits.
func (v *Viewer) appendFarMembers(slots []int32, scope *TypeScope, ts *typeState) []int32 {
	for _, slot := range scope.members {
		if !v.Owns(ts.Captured, int(slot)) && !v.near.anyWithin(&ts.grid.positions[slot], ts.Type.ExitRadius) {
			slots = append(slots, slot)
		}
	}
	return slots
}

// searchAroundEach finds the records that are not held, and are within the radius of any of the viewpoints.
//
// Viewpoints that are close together visit the same records again and again. Once that has cost as much as it would to measure from
// each record to the viewpoints, it does that instead.
func (v *Viewer) searchAroundEach(s *search, scratch *Scratch, ts *typeState) {
	const searchCost, measureCost = 64, 16 // in visits to a record

	s.reach[1] = math.Inf(1) // a record that is far from one viewpoint may be near another
	scratch.found = append(scratch.found[:0], s.held...)
	s.held = scratch.found
	maxVisits := measureCost*ts.Live.Count() - searchCost*len(v.viewpoints)
	for i := 0; i < len(v.viewpoints) && s.visited < maxVisits; i++ {
		known := len(s.crossed)
		s.from = v.viewpoints[i]
		ts.grid.search(s)
		for _, slot := range s.crossed[known:] { // so that the next viewpoint does not list it again
			s.held.Add(int(slot))
		}
	}
	if s.visited < maxVisits {
		return
	}
	for w, live := range ts.Live {
		for slot := range bitset.Members(w, live&^s.held[w]) {
			if ts.grid.rooms[slot]&s.rooms != 0 && v.near.anyWithin(&ts.grid.positions[slot], ts.Type.Radius) {
				s.crossed = append(s.crossed, int32(slot))
			}
		}
	}
}

// isShutOut reports whether the client may hold no record of a type, because it is loading a level.
func (v *Viewer) isShutOut(ts *typeState) bool {
	return v.Suspended && (!ts.Type.Persistent || !v.enteredLevel)
}

// updateScope applies the rules to some slots. It returns those that are in scope or have just left, in the same
// memory.
func (v *Viewer) updateScope(slots []int32, scope *TypeScope, ts *typeState) []int32 {
	anyLeft := false
	slots = slices.DeleteFunc(slots, func(slot int32) bool {
		wasIn := scope.admitted.Has(int(slot))
		isIn := v.admits(scope, ts, int(slot))
		scope.admitted.Put(int(slot), isIn)
		if isIn && !wasIn && ts.grid != nil {
			scope.members = append(scope.members, slot)
		}
		if isIn != wasIn && ts.grid != nil {
			scope.watch.add(slot)
		}
		anyLeft = anyLeft || (wasIn && !isIn)
		return !wasIn && !isIn
	})
	if anyLeft {
		scope.members = slices.DeleteFunc(scope.members, func(slot int32) bool { return !scope.admitted.Has(int(slot)) })
	}
	return slots
}

// admits reports whether the record in a slot belongs in the client's scope. The package comment lists the rules.
func (v *Viewer) admits(scope *TypeScope, ts *typeState, slot int) bool {
	visibility := scope.exceptions[ts.IDs[slot]].Visibility
	radius := ts.Type.Radius
	if scope.admitted.Has(slot) && !ts.Ended.Has(slot) {
		radius = ts.Type.ExitRadius
	}
	switch {
	case !ts.Live.Has(slot) || slot >= scope.capacity || v.isShutOut(ts):
		return false
	case ts.Type.Singleton || v.Owns(ts.Captured, slot):
		return true
	case visibility != 0:
		return visibility > 0
	case ts.grid != nil && !v.near.anyWithin(&ts.grid.positions[slot], radius) && !v.isBase(ts.IDs[slot]):
		return false
	}
	return v.sharesRoom(ts, slot)
}

// Owns reports whether a record is the client's own.
func (v *Viewer) Owns(c *store.Captured, slot int) bool { return c.Owners[slot] == v.slot }

// MaySee reports whether the client has a role on a record that lets it see an aspect. Aspects count from 1, and 0
// means fields with no aspect, which everyone may see.
func (v *Viewer) MaySee(c *store.Captured, slot, aspect int) bool {
	if aspect == 0 {
		return true
	}
	roles := v.Roles | v.Types[c.Type.Index].exceptions[c.IDs[slot]].Roles
	if v.Owns(c, slot) {
		roles |= ownerRole
	}
	roles |= v.rolesFromRooms(&v.rules.types[c.Type.Index], slot)
	return roles&v.rules.world.Schema.Aspects[aspect-1] != 0
}

// WeighsAlike reports whether every record of a type has the same weight for this client.
func (v *Viewer) WeighsAlike(recordType int) bool {
	ts := &v.rules.types[recordType]
	return ts.priorities == nil && ts.grid == nil && len(v.Types[recordType].exceptions) == 0
}

// Weight returns a record's priority for this client: the product of the priorities of its type, of the record and
// of the client's exception, and a factor for how near it is.
func (v *Viewer) Weight(c *store.Captured, slot int) float32 {
	weight := c.Type.Priority
	ts := &v.rules.types[c.Type.Index]
	if ts.priorities != nil {
		weight *= float64(ts.priorities[slot])
	}
	if e := v.Types[c.Type.Index].exceptions[c.IDs[slot]]; e.Priority != 0 {
		weight *= float64(e.Priority)
	}
	if ts.grid != nil {
		nearest := 0.0
		if v.viewpointSet || !v.Owns(c, slot) { // or else the record is a viewpoint
			nearest = v.near.nearest(&ts.grid.positions[slot], c.Type.Radius*c.Type.Radius)
		}
		farness := math.Sqrt(nearest) / c.Type.Radius // from 0 at a viewpoint to 1 at the radius
		weight *= nearWeight - float64((nearWeight-1)*farness)
	}
	return float32(weight)
}
