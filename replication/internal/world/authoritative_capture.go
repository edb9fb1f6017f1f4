package world

import (
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/timeline"
)

// Capture ends a tick: it finds the rows that the game has changed, and stores their new states.
func (a *Authoritative) Capture(tick store.Tick) {
	if a.state.Schema.Attaches {
		a.state.Tree.Repair(a.Store, a)
		a.state.Tree.Index(a.Store)
	}
	a.Store.Capture(tick)
	if a.state.Timeline != nil {
		a.state.Timeline.Expire(tick)
	}
}

// Draw fills the drawn arrays for a time in ticks. The drawn time never goes back, nor past the last capture.
func (a *Authoritative) Draw(time float64) {
	a.state.DrawTime = max(a.state.DrawTime, min(time, float64(a.Store.Tick)))
	a.state.Timeline.Draw(a.state.DrawTime, store.OwnerServer)
	a.state.FinishDrawing()
}

// captureWatcher passes what a capture finds on to the interest rules, the timeline and the game.
type captureWatcher struct{ *Authoritative }

// IdentityChanged implements [store.Watcher].
func (w captureWatcher) IdentityChanged(c *store.Captured, slot, formerOwner int, fresh bool) {
	if w.Interest != nil {
		w.Interest.IdentityChanged(c, slot, formerOwner, fresh)
	}
	if w.state.Timeline != nil {
		identity := timeline.Identity{
			ID: c.IDs[slot], Key: c.Keys[slot], Owner: c.Owners[slot], Generation: c.Generations[slot], Live: c.Live.Has(slot),
		}
		w.state.Timeline.PutIdentity(c.Type, slot, w.Store.Tick, identity)
	}
}

// GroupChanged implements [store.Watcher].
func (w captureWatcher) GroupChanged(history *store.History, slot int) {
	if w.state.Timeline == nil {
		return
	}
	tick := w.Store.Tick
	span := timeline.Span{Motion: store.Motion{Changed: tick}, Until: tick, Present: history.Has(slot)}
	if history.Motions != nil {
		span.Motion = history.Motions[slot]
	}
	w.state.Timeline.PutState(history.Group, slot, span, history.State(slot))
}

// FieldChanged implements [store.Watcher].
func (w captureWatcher) FieldChanged(id store.ID, owner, field int) {
	w.reporter.Record(event.FieldChanged, id, owner, field)
}
