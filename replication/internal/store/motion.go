package store

import "github.com/libnetcode/libnetcode/replication/internal/schema"

// Motion says when a group with interpolated fields last moved. It travels with each update, so that a client which has
// only some of the states can tell a record that was at rest from one whose updates were lost.
//
// For a door that is shut until tick 99 and swings open during ticks 100 to 110, Woke is 100 and Changed is 110.
type Motion struct {
	// Changed is the tick of the newest state.
	Changed Tick
	// Woke is the first tick of the unbroken run of changes that led to that state.
	Woke Tick
	// Jumped is the last tick at which the record was teleported or created. Nothing is interpolated across it.
	Jumped Tick
}

// noteStateChange updates the motion of a group that has a new state, and tells the watcher. The groups of a bundle are
// drawn as one, so they all count as having moved.
func (w *World) noteStateChange(changed *History, slot int) {
	for _, g := range changed.Group.Bundle {
		h := w.Histories[g.Index]
		if h.Motions != nil {
			h.noteMovement(slot, w.Tick)
		}
		// An owner's write is applied before a frame's first tick, but belongs to its last. See [writeTiming].
		forLaterTick := h.writes != nil && h.writes[slot].due > w.Tick
		affected := h == changed || h.Motions != nil
		if w.Schema.Timed && affected && !g.IsExactCopy && !forLaterTick {
			w.watcher.GroupChanged(h, slot)
		}
	}
}

func (h *History) noteMovement(slot int, tick Tick) {
	m := &h.Motions[slot]
	if !h.moving.Has(slot) {
		m.Woke = tick
	}
	m.Changed = tick
	h.moving.Add(slot)
}

// findStopped has each record that has just come to rest sent once more, so that clients stop extrapolating it. It reports
// whether it marked any slot. A record that its owner is moving has not come to rest just because a write is late.
func (w *World) findStopped(h *History) (marked bool) {
	for slot := range h.moving.All() {
		switch {
		case h.Motions[slot].Changed == w.Tick:
			continue
		case h.writes != nil && h.writes[slot].due >= w.Tick: // an earlier tick of this frame has captured the write
			w.noteStateChange(h, slot)
		case h.writes != nil && h.writes[slot].expected >= w.Tick:
			continue
		default:
			h.moving.Remove(slot)
		}
		h.toSend().Add(slot)
		marked = true
	}
	return marked
}

// JumpedNow reports whether the last capture found a record to be new or teleported, if it has anything to interpolate.
func (w *World) JumpedNow(t *schema.Type, slot int) bool {
	for _, h := range w.Types[t.Index].histories {
		if h.Motions != nil {
			return h.Motions[slot].Jumped == w.Tick
		}
	}
	return false
}

// Teleport keeps peers from interpolating between a record's last state and its next. The record must exist.
func (w *World) Teleport(id ID) {
	c := w.Types[id.Type()]
	c.touched.Add(id.Index())
	c.teleported.Add(id.Index())
}
