package interest

import (
	"math"
	"slices"

	"github.com/libnetcode/libnetcode/internal/prefetch"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
)

// This file spares a client with one viewpoint most searches of the grid, as a neighbour list does in a simulation of particles.
//
// A search lists the records that are within a margin of entering or leaving the scope. No other record can do either until it and
// the viewpoint have together travelled as far as the margin. Until then, a look checks only the list, and of that only the records
// that may have used up their own distance. The scope is exactly what a search at every look would give.
//
// Distances in this file are in margins.

const (
	// marginsPerRadius sets the margin. A wider one makes searches rarer, and the list longer.
	marginsPerRadius = 16
	// longestStep is the furthest that a record moves in one capture and still counts as travelling. Beyond that it has *leapt*,
	// and each client checks it at once. Otherwise one teleport would end every list.
	longestStep = 1.0 / 8
	// maxLeaps is how many leaps are cheaper to check than a search is.
	maxLeaps = 256
	// roundingError is more than the error in any distance that is compared.
	roundingError = 1.0 / 1024
	// minWatchRoom is how many records a list has room for at least.
	minWatchRoom = 128
)

// movement is how a type's records have moved in the grid's last update.
type movement struct {
	updates uint64 // how many there have been
	margin  float64
	step    float64 // the furthest that any record travelled
	// leaps is the slots that leapt, or changed in more than their fields. It stops at one more than maxLeaps.
	leaps []int32
	// renewsLists is set each time that the steps add up to half a margin, which leaves the other half for a viewpoint. Clients
	// then search together, so that the grid needs no sorting in between.
	renewsLists  bool
	sinceRenewal float64
}

func (m *movement) noteLeap(slot int32) {
	if len(m.leaps) <= maxLeaps {
		m.leaps = append(m.leaps, slot)
	}
}

func (m *movement) noteStep(step float64) {
	m.updates++
	m.step = step
	m.sinceRenewal += step
	m.renewsLists = m.sinceRenewal >= 0.5
	if m.renewsLists {
		m.sinceRenewal = 0
	}
}

// watchList is the records of one type that may soon enter or leave one client's scope. The zero value is out of date.
type watchList struct {
	isValid bool
	updates uint64   // of the grid, at the last look
	from    Position // the viewpoint at the last look
	// travelled is the most by which any record's distance has changed since the search, apart from leaps.
	travelled float64
	records   []watched
}

type watched struct {
	slot int32
	// due is the least that [watchList.travelled] can be when the record crosses its radius.
	due float32
}

// add has the next look check a record. Call it when one enters or leaves the scope, since its radius is then the other one.
func (w *watchList) add(slot int32) {
	if len(w.records) == cap(w.records) {
		invariant.ReachIf(w.isValid, invariant.WatchListFull)
		w.isValid = false
		return
	}
	w.records = append(w.records, watched{slot: slot})
}

// appendCrossed appends the records that have come within the radius of a client's only viewpoint, or gone beyond the exit radius.
func (w *watchList) appendCrossed(slots []int32, v *Viewer, scope *TypeScope, ts *typeState) []int32 {
	g := ts.grid
	hasMoved := w.updates != g.updates
	if v.changed || v.scopeChanged || g.updates-w.updates > 1 || (hasMoved && g.renewsLists) {
		w.isValid = false
	}
	w.updates = g.updates
	w.travelled += math.Sqrt(w.from.squaredDistance(&v.viewpoints[0])) / g.margin
	w.from = v.viewpoints[0]
	if hasMoved && len(g.leaps) > maxLeaps {
		w.isValid = false
		return v.appendNearEdge(slots, scope, ts, 0)
	}
	if hasMoved {
		w.travelled += g.step
		for _, slot := range g.leaps {
			if gap, _ := w.measure(slot, scope, g); gap < 1 {
				w.add(slot)
			}
		}
	}
	if hasMarginLeft := w.travelled < 1-roundingError; !hasMarginLeft || !w.isValid {
		known := len(slots)
		slots = v.appendNearEdge(slots, scope, ts, g.margin)
		w.renew(slots[known:])
		slots = slots[:known]
	}

	travelled := float32(w.travelled)
	for _, record := range w.records {
		if record.due <= travelled {
			prefetch.Object(&g.positions[record.slot])
		}
	}
	for i := range w.records {
		if record := &w.records[i]; record.due <= travelled {
			gap, hasCrossed := w.measure(record.slot, scope, g)
			record.due = float32(w.travelled + gap - roundingError)
			if hasCrossed {
				slots = append(slots, record.slot)
			}
		}
	}
	return slots
}

// renew replaces the list with the result of a search.
func (w *watchList) renew(slots []int32) {
	w.records = w.records[:0]
	if cap(w.records) <= len(slots)+len(slots)/4 {
		w.records = slices.Grow(w.records, max(minWatchRoom, 3*len(slots)))
	}
	for _, slot := range slots {
		w.records = append(w.records, watched{slot: slot})
	}
	w.isValid = true
	w.travelled = 0
}

// measure returns how far a record is from crossing its radius, or 0 if it has.
func (w *watchList) measure(slot int32, scope *TypeScope, g *grid) (gap float64, hasCrossed bool) {
	isHeld := scope.admitted.Has(int(slot))
	radius := g.t.Radius
	if isHeld {
		radius = g.t.ExitRadius
	}
	squared := w.from.squaredDistance(&g.positions[slot])
	isNear := squared <= radius*radius
	if isNear != isHeld || math.IsNaN(squared) {
		return 0, isNear != isHeld
	}
	return math.Abs(math.Sqrt(squared)-radius) / g.margin, false
}

// appendNearEdge searches for the records that have crossed their radius, or are within a margin of doing so.
func (v *Viewer) appendNearEdge(slots []int32, scope *TypeScope, ts *typeState, margin float64) []int32 {
	g := ts.grid
	entry := g.t.Radius + margin
	exit := g.t.ExitRadius - margin
	s := search{from: v.viewpoints[0], rooms: filterOf(v.Rooms), held: scope.admitted, crossed: slots}
	s.reach = [2]float64{entry * entry, exit * exit}
	g.search(&s)
	if s.heldSeen == len(scope.members) {
		return s.crossed
	}
	return v.appendFarMembers(s.crossed, scope, ts)
}
