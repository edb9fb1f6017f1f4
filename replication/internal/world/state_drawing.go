package world

import (
	"math"
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// drawing is what a peer keeps between one drawn frame and the next.
type drawing struct {
	correctionTime time.Duration
	lastFrameAt    time.Duration
	// poses is nil unless the peer has drawn arrays, and the schema attaches records.
	poses *hierarchy.Drawn
}

// FadeRemaining returns the fraction of a correction that is still drawn after this frame.
func (s *State) FadeRemaining() float64 {
	const timeConstants = 3 // in which an exponential decay falls to a twentieth
	if s.drawing.correctionTime <= 0 {
		return 0
	}
	return math.Exp(-timeConstants * float64(s.Now-s.drawing.lastFrameAt) / float64(s.drawing.correctionTime))
}

// FinishDrawing places the drawn rows in the world. Call it once they have all been written for a frame.
func (s *State) FinishDrawing() {
	if s.drawing.poses != nil {
		s.drawing.poses.Update(s.FadeRemaining())
	}
	s.drawing.lastFrameAt = s.Now
}

// DrawnPose returns where the record in a drawn slot is to be drawn. Its type must have a transform.
func (s *State) DrawnPose(table *store.Table, slot int) hierarchy.Pose {
	switch {
	case s.drawing.poses != nil:
		return s.drawing.poses.Pose(table, slot)
	case table.Type.Attachable(): // the drawn arrays are the table's own
		return s.Tree.WorldPose(table, slot)
	}
	return hierarchy.PoseIn(table.Type.Transform, table.DrawnRow(slot))
}
