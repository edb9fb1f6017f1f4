package invariant

import "sync/atomic"

// Path is a rare path through the library that cannot be seen from outside. The simulator reports how often each has been reached.
type Path int

// The paths, which pathNames describes.
const (
	DeltaAsTrend Path = iota
	DeltaFromTrend
	DeltaFromBaseline
	DeltaLarge
	DeltaNewLargest
	BaselineTooOld
	BaselineMissing
	BaselineOfRemoved
	BacklogByWeight
	LastStatesSpread
	TombstoneChained
	TombstoneDropped
	TickWrapped
	GenerationWrapped
	QuarantineCutShort
	RetiredSlotTaken
	WatchListFull
	PathFailedOver
	MessageSuperseded
	UpdateEarly
	PartialDropped
	StateBeyondRollback
	CreationMoved
	OrphanDetached
	pathCount
)

var pathNames = [pathCount]string{
	DeltaAsTrend:        "deltas that were just as their trend expected",
	DeltaFromTrend:      "deltas from a trend",
	DeltaFromBaseline:   "deltas that were shorter from the baseline than from the trend",
	DeltaLarge:          "deltas too large for the table of shapes",
	DeltaNewLargest:     "deltas of a rotation with a new largest component",
	BaselineTooOld:      "groups sent whole because their baseline was too old",
	BaselineMissing:     "frames so late that a baseline had gone",
	BaselineOfRemoved:   "deltas skipped with the baseline of a removed record",
	BacklogByWeight:     "turns of a backlog that went by weight",
	LastStatesSpread:    "levels whose last states were spread over frames",
	TombstoneChained:    "tombstones sent before the last of their slot was applied",
	TombstoneDropped:    "tombstones dropped at the end of a level",
	TickWrapped:         "senders whose ticks wrapped at 32 bits",
	GenerationWrapped:   "generations that wrapped",
	QuarantineCutShort:  "slots reused before the end of their quarantine",
	RetiredSlotTaken:    "slots taken from a record that was still being drawn",
	WatchListFull:       "watch lists that overflowed",
	PathFailedOver:      "links that failed over to their standby",
	MessageSuperseded:   "messages superseded before they were sent",
	UpdateEarly:         "updates that overtook their ordered message",
	PartialDropped:      "unreliable messages dropped with pieces missing",
	StateBeyondRollback: "states that came too late for a rollback to reach",
	CreationMoved:       "predicted creations that a rollback moved to another tick",
	OrphanDetached:      "children detached for want of their parent",
}

func (p Path) String() string { return pathNames[p] }

var reached [pathCount]atomic.Int64

// Reach counts a path.
func Reach(path Path) { ReachIf(true, path) }

// ReachIf counts a path if a condition holds. The condition must have no effects, so that a build without the tag can leave it out.
func ReachIf(condition bool, path Path) {
	if Enabled && condition {
		reached[path].Add(1)
	}
}

// Reached returns how often this process has reached each path.
func Reached() map[Path]int64 {
	counts := map[Path]int64{}
	for path := range pathCount {
		counts[path] = reached[path].Load()
	}
	return counts
}
