package replica

import (
	"fmt"

	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file is what a client that mirrors a server does with records that are attached to others.

// SetParent implements [world.Editor]. The server's own state replaces the result, unless the server does the same.
func (p *Predicted) SetParent(id, parent store.ID) error {
	s := p.state
	table, slot := s.Tables.Find(id)
	if table == nil {
		return errs.NotHeld(uint64(id))
	}
	if table.Type.Attachable() {
		transform := table.Type.Transform
		writesParent := transform.OwnerSetsParent && s.Owns(s.ClientIndex, id)
		if !writesParent && (s.Running == 0 || !p.predictsTransform(table, slot)) {
			return fmt.Errorf("%w: a client can attach a record only in a tick in which it predicts the position, or if it writes the parent", errs.ErrWrongMode)
		}
		if writesParent && s.Tables.IsProvisional(parent) {
			return errs.Provisional(uint64(parent))
		}
	}
	return s.Tree.SetParent(table, slot, parent)
}

func (p *Predicted) predictsTransform(table *store.Table, slot int) bool {
	return table.Predicted.Has(slot) && table.Type.Transform.Group.Predicted
}

// releaseChildren does to the predicted children of a record what the server will, just before the record's predicted destruction.
// Its other children become orphans.
func (p *Predicted) releaseChildren(id store.ID, depth int) {
	p.state.Tree.EachChild(id, func(table *store.Table, slot int) {
		switch {
		case table.Predicted.Has(slot) && table.Type.Transform.DiesWithParent && depth < hierarchy.MaxDepth:
			p.releaseChildren(table.IDs[slot], depth+1)
			p.predictor.Destroy(table.Type.Index, slot)
		case p.predictsTransform(table, slot):
			p.state.Tree.Drop(table, slot)
		}
	})
}

// BeginReceive implements [Replica].
func (p *Predicted) BeginReceive() {
	p.orphans.Reattach()
	p.mirror.ShowChildren()
}

// EndReceive implements [Replica].
func (p *Predicted) EndReceive() {
	if p.state.Schema.Attaches {
		p.orphans.Detach()
	}
}
