package snapshot

import (
	"slices"

	"github.com/libnetcode/libnetcode/internal/prefetch"
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/fragment"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/ring"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Sender is the link source that keeps one client's mirror up to date. It only reads the world, and writes its own state
// and its scratch, so the senders of different clients may run at once.
type Sender struct {
	// Creations is the new records that the client predicts, until a tick report has told the client of them.
	Creations ring.Ring[store.Creation]
	// Resting is the predicted groups that had no need of an update at the last capture.
	Resting RestingSum

	world     *store.World
	viewer    *interest.Viewer
	schema    *schema.Schema // the client's revision, whose indexes are those of types and groups
	firstView firstView
	tick      store.Tick // of the last capture that the sender has taken in
	// starvedAt is the last tick at which an update of a predicted record was found to be waiting for the budget, or 0.
	starvedAt store.Tick
	types     []typeState  // by type
	groups    []groupState // by group
	pending   int          // how many updates are waiting to be sent
	// lastFullSend is how many updates the last send had, if they all fitted in the budget, and otherwise 0.
	lastFullSend int
	// hasDeferred is whether an update has been put off until a later tick, and so is not counted in pending.
	hasDeferred bool

	// entryLimit is how many records may be given send states in one frame, and entriesLeft how many more may in this one.
	entryLimit, entriesLeft int
	// isInRush is whether the client is one of many that have just started a level, and its link has room to spare.
	isInRush bool

	scratch    *Scratch
	frames     ring.Ring[sentFrame]
	runs       ring.Ring[slotRun]
	lag        ackLag
	sharedAges SharedAges // of the send that is under way

	messages     *channel.Set // to the same client
	fragments    fragment.Sender
	largestFrame int
	largeUpdates map[groupSlot]uint64 // the fragment number of each large update that may not have arrived
	tombstones   outgoingTombstones
	levelEnd     levelEnd
}

// Scratch is the working memory of one worker, which serves one client at a time. The zero value is ready.
type Scratch struct {
	// Meter counts what the worker sends, unless it is nil.
	Meter *Meter
	// NextClient is the memory of the client that comes next. A send loads some of it at each of its steps.
	NextClient prefetch.Queue

	scope    interest.Scratch
	entering []int32
	entries  entryScratch
	ranking
	deltas   deltaCache
	wholes   wholeCache
	batch    updateBatch
	hash     worldHash
	narrowed codec.State

	groups     []*schema.Group
	bundled    []header // of the last bundle that was encoded, if there is a meter
	marks      []channel.Mark
	tombstones tombstoneBatch
	large      []byte // a frame that may be larger than a packet
}

// typeState is what a sender keeps for one record type.
type typeState struct {
	*store.Captured
	clientType *schema.Type
	groups     []groupState
	// writable is the groups that owners write, in the client's schema.
	writable  []*schema.Group
	shortLife shortLife
	placed    placedState
	backlog   backlog
}

// groupState is what a sender keeps for one group of a type. It has a send state for each record in scope. A type's first
// group also has one for each record whose removal the client may not have had.
type groupState struct {
	groupSource
	sendStates
	recordType *typeState
	// mayNeedOthers is whether an update of this group may have to share a frame with updates of other groups.
	mayNeedOthers bool
}

// NewSender returns a sender for a client that holds nothing. It starts with the next capture, because in the last one
// this client's player slot may still be the owner of an earlier player's records.
func NewSender(world *store.World, viewer *interest.Viewer, clientSchema *schema.AtRevision, messages *channel.Set) *Sender {
	s := &Sender{
		world: world, viewer: viewer, schema: clientSchema.Schema, tick: world.Tick,
		types: make([]typeState, len(clientSchema.Types)), groups: make([]groupState, len(clientSchema.Groups)),
		messages: messages, largestFrame: largestFrame(clientSchema.Schema, anyGroup), tombstones: newOutgoingTombstones(),
	}
	for i, t := range clientSchema.Types {
		first := t.Groups[0].Index
		v := &s.types[i]
		*v = typeState{Captured: world.Types[i], clientType: t, groups: s.groups[first : first+len(t.AllGroups)]}
		v.writable = slices.DeleteFunc(slices.Clone(t.Groups), func(g *schema.Group) bool { return !g.Writable })
		for j, g := range t.AllGroups {
			mayNeedOthers := len(g.Bundle) > 1 || g.IsLarge() || (j == 0 && len(v.writable) > 0)
			source := groupSource{History: world.Histories[clientSchema.Sources[g.Index].Index], conversion: clientSchema.Conversions[g.Index]}
			v.groups[j] = groupState{groupSource: source, recordType: v, mayNeedOthers: mayNeedOthers}
		}
	}
	return s
}

// Attach makes the sender a source of a link.
func (s *Sender) Attach(l *link.Link) {
	l.Add(s, 0, 1)
	l.Add(largeSource{&s.fragments}, 0, 1)
	l.Add(tombstoneSource{&s.fragments, s}, 0, tombstoneWeight)
}

// Prepare takes in the captures since it was last called, and lends the sender a worker's scratch. Call it before each
// send on the link, and before [store.World.ClearChanges].
func (s *Sender) Prepare(scratch *Scratch, load Load, ages SharedAges) {
	s.scratch = scratch
	scratch.ranked = false
	scratch.wholes.prepare(s.world, load)
	s.isInRush = load.Starting >= minClientsToShare && s.IsStarting() && s.lastFullSend > 0 && !s.HasBacklog()
	s.sharedAges = ages
	s.entryLimit = load.entryLimit(s.HasBacklog())
	s.entriesLeft = s.entryLimit
	since := s.tick
	s.tick = s.world.Tick
	invariant.ReachIf(s.tick>>32 != since>>32 && since != 0, invariant.TickWrapped)
	if s.tick != since {
		s.takeInCaptures(since)
	}
	if s.takeFromBacklogs() || s.tick != since {
		s.recountPending()
	}
	if s.tick != since {
		s.firstView.update(s)
	}
}

func (s *Sender) takeInCaptures(since store.Tick) {
	s.hasDeferred = false
	s.Resting = 0
	s.forgetDeliveredLargeUpdates()
	s.makeTombstones(since)
	s.scratch.NextClient.Step()
	s.levelEnd.noteCapture(s.tick)
	s.viewer.Look(&s.scratch.scope, func(recordType int, changes *interest.Changes) {
		if recordType < len(s.types) {
			v := &s.types[recordType]
			s.removeAddressed(v, changes.Slots)
			s.scratch.NextClient.Step()
			s.markPending(v, s.holdBackEntries(v, changes), since)
		}
	})
}

// fullTick returns the recent tick that has the given low 32 bits.
func (s *Sender) fullTick(low uint32) store.Tick { return s.tick - store.Tick(uint32(s.tick)-low) }

func (s *Sender) recountPending() {
	s.pending = 0
	for i := range s.groups {
		s.pending += s.groups[i].pending.Count()
	}
}

// Withholds reports whether a record is out of the client's scope, according to a capture after the tick since.
func (s *Sender) Withholds(id store.ID, since store.Tick) bool {
	if id.Type() >= len(s.types) {
		return true
	}
	v := &s.types[id.Type()]
	return s.tick > since && !v.isInScope(id.Index()) && !v.backlog.has(id.Index())
}

func (v *typeState) isInScope(slot int) bool {
	t := v.groups[0].find(slot)
	return t != nil && t.is(inScope)
}

// Delivered reports whether the client is known to have received every group of a record.
func (s *Sender) Delivered(id store.ID) bool {
	if id.Type() >= len(s.types) {
		return false
	}
	v := &s.types[id.Type()]
	slot := id.Index()
	if !v.isInScope(slot) || v.IDs[slot] != id || v.Renewed.Has(slot) {
		return false
	}
	for i := range v.groups {
		if !v.groups[i].find(slot).isAcked(s.ackHorizon()) || s.largeUpdateInFlight(v.clientType.AllGroups[i].Index, int32(slot)) {
			return false
		}
	}
	return true
}

// Pending implements [link.Source].
func (s *Sender) Pending() bool { return s.pending > 0 }
