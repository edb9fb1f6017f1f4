//go:build netcode_invariants

package replica

import "github.com/libnetcode/libnetcode/replication/internal/link"

// CheckInvariants checks the mirror and the predictions. The link is nil unless the client is admitted.
func (p *Predicted) CheckInvariants(l *link.Link) {
	p.mirror.CheckInvariants(l)
	p.predictor.CheckInvariants()
	p.orphans.CheckInvariants()
}

// CheckInvariants checks the client's own captures.
func (l *Lockstep) CheckInvariants(*link.Link) {
	l.records.Store.CheckInvariants()
	l.state.Tree.CheckInvariants()
}
