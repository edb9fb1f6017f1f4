//go:build !netcode_invariants

package replication

// invariants does nothing without the tag. See package invariant.
type invariants struct{}

func (*invariants) endFrame(*Session) {}
