//go:build netcode_invariants

package replication

import "github.com/libnetcode/libnetcode/replication/internal/invariant"

// invariants checks a session's own bookkeeping. See package invariant.
type invariants struct {
	frames   int     // since the last check
	drawTime float64 // in the last frame
}

func (i *invariants) endFrame(s *Session) {
	// A game that only receives, as on a loading screen, leaves the drawn tables as they were for records that have since gone.
	hasDrawn := s.state.DrawTime != i.drawTime
	i.drawTime = s.state.DrawTime
	i.frames++
	if i.frames < invariant.Interval {
		return
	}
	i.frames = 0
	for _, table := range s.state.Tables {
		table.CheckInvariants(hasDrawn)
	}
	s.state.Pool.CheckInvariants()
	s.events.CheckInvariants()
	if role, hasChecks := s.role.(interface{ CheckInvariants() }); hasChecks {
		role.CheckInvariants()
	}
}
