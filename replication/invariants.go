//go:build netcode_invariants

package replication

import "github.com/libnetcode/libnetcode/replication/internal/invariant"

// invariants checks a session's own bookkeeping. See package invariant.
type invariants struct {
	frames int // since the last check
}

func (i *invariants) endFrame(s *Session) {
	i.frames++
	if i.frames < invariant.Interval {
		return
	}
	i.frames = 0
	for _, table := range s.state.Tables {
		table.CheckInvariants()
	}
	s.state.Pool.CheckInvariants()
	s.events.CheckInvariants()
	if role, hasChecks := s.role.(interface{ CheckInvariants() }); hasChecks {
		role.CheckInvariants()
	}
}
