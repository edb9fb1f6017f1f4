package snapshot

import (
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/ring"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file gives a client the last state of each record that a change of level or a load is about to remove, if it holds the record and
// may lack that state.
//
// Unlike a destruction, this does not wait for the next capture. The game may load a level for a long time before that, and a load
// replaces the rules that say who may see these records.
//
// If the level is ending, only the state is sent, and the client removes all of the level's records at once as the next one starts.
// That work may be spread over several frames, since the next level waits for it.

// Work is an amount of that work, in records that are found to need nothing.
type Work int

const (
	// WorkPerFrame is how much a server does in one frame, for all its clients.
	WorkPerFrame Work = 1 << 21
	// TombstoneWork is for making a record's tombstone and replacing the record, and sendWork for sending one client its last state.
	TombstoneWork Work = 256
	sendWork      Work = 64
)

// startWork is the least that a client with some number of send states is charged. Its start of the next level is likely to cost in
// proportion, so this makes a full server's clients start in turns.
func startWork(states int) Work {
	return max(WorkPerFrame/64, Work(min(states, minEntries))*WorkPerFrame/(12*minEntries))
}

// LastStates is the tombstones of the records that are about to be removed, by type. All senders share it.
type LastStates []LastStatesOfType

// LastStatesOfType is a part of [LastStates]. The zero value has no tombstones.
type LastStatesOfType struct {
	tombstones []*store.Tombstone // by slot
	// changed has, by slot, a tick from which a client that has every group needs nothing more.
	changed  []store.Tick
	children []int32 // the slots whose records had a parent
}

// Reserve makes room for the tombstones of the slots below some number.
func (l *LastStatesOfType) Reserve(slots int) {
	l.tombstones = make([]*store.Tombstone, 0, slots)
	l.changed = make([]store.Tick, 0, slots)
}

// Add adds the tombstone of a later slot than any before.
func (l *LastStatesOfType) Add(dead *store.Tombstone) {
	changed := store.Tick(0)
	for i := range dead.Groups {
		changed = max(changed, dead.Groups[i].Changed)
	}
	if dead.Renewed {
		changed = store.MaxTick
	}
	for len(l.tombstones) < dead.ID.Index() {
		l.tombstones = append(l.tombstones, nil)
		l.changed = append(l.changed, 0)
	}
	l.tombstones = append(l.tombstones, dead)
	l.changed = append(l.changed, changed)
	if dead.Parent != 0 {
		l.children = append(l.children, int32(dead.ID.Index()))
	}
}

// pastLevel is a sender as it was at the end of a level, for as long as it has last states to send.
type pastLevel struct {
	viewer *interest.Viewer
	tick   store.Tick
	frames ring.Ring[sentFrame] // only the oldest, which gives the horizon of acks
	groups []sendStates         // by group; nil until [Sender.EndLevel] has moved them here

	last      LastStates
	startWork Work
	// The next record to consider is of this type, and at this position in its send states.
	recordType, next int
}

// SendLastStates sends, at once, the last states of the records that a load removes.
func (s *Sender) SendLastStates(scratch *Scratch, last LastStates) {
	s.scratch = scratch
	for i := range s.types {
		for at := range s.types[i].groups[0].states {
			s.sendLastState(&s.types[i], &last[i], at, false)
		}
	}
	s.closeBatch()
}

// BeginLastStates is for a level that is ending. It sends the last states if there is enough work left, and otherwise leaves them to
// [Sender.ContinueLastStates]. Call [Sender.EndLevel] next.
func (s *Sender) BeginLastStates(scratch *Scratch, last LastStates, workLeft *Work) {
	if s.levelEnd.past != nil { // the client has yet to begin the level that is ending
		return
	}
	s.scratch = scratch
	last = last[:min(len(last), len(s.types))]
	states := 0
	for i := range last {
		states += min(len(s.types[i].groups[0].states), len(last[i].tombstones))
	}
	work := max(startWork(states), sendWork*Work(states))
	isNow := work <= *workLeft
	for i := range last {
		v := &s.types[i]
		for at := 0; isNow && at < len(v.groups[0].states); at++ {
			s.sendLastState(v, &last[i], at, true)
		}
		// Only the world as it is now can say whether the client may see a child's ancestors.
		for at := range v.groups[0].among(last[i].children) {
			if !isNow {
				s.sendLastState(v, &last[i], at, true)
			}
		}
	}
	s.closeBatch()
	if isNow {
		*workLeft -= work
		return
	}
	invariant.Reach(invariant.LastStatesSpread)
	s.levelEnd.past = &pastLevel{viewer: s.viewer.CopyForTombstones(), tick: s.tick, last: last, startWork: startWork(states)}
	if oldest := s.frames.Front(); oldest != nil {
		s.levelEnd.past.frames.Push(*oldest)
	}
}

// keepStates moves the send states of the level's records to the past level, if that is waiting for them.
func (past *pastLevel) keepStates(s *Sender) {
	if past == nil || past.groups != nil {
		return
	}
	past.groups = make([]sendStates, len(s.groups))
	for i := range s.groups {
		if p := &s.groups[i]; !p.recordType.Type.Persistent {
			past.groups[i], p.sendStates = p.sendStates, sendStates{}
		}
	}
}

// ContinueLastStates sends as many of a past level's last states as some work allows, and takes that from it.
func (s *Sender) ContinueLastStates(scratch *Scratch, workLeft *Work) {
	past := s.levelEnd.past
	if past == nil || *workLeft <= 0 {
		return
	}
	s.scratch = scratch
	past.swap(s)
	work := Work(0)
	for past.recordType < len(past.last) && work < *workLeft && s.fragments.HasRoom() {
		v := &s.types[past.recordType]
		last := &past.last[past.recordType]
		states := v.groups[0].states
		if past.next == len(states) {
			past.recordType++
			past.next = 0
			continue
		}
		work++
		if dead := last.unknownTo(s, v, &states[past.next]); dead != nil && dead.Parent == 0 {
			s.sendTombstoneState(v, dead, true)
			work += sendWork
		}
		past.next++
	}
	s.closeBatch()
	past.swap(s)
	if past.recordType == len(past.last) {
		past.giveBackMemory(s)
		s.levelEnd.past = nil
		work = max(work, past.startWork)
	}
	*workLeft -= work
}

// swap exchanges the sender's present state with its past one.
func (past *pastLevel) swap(s *Sender) {
	s.viewer, past.viewer = past.viewer, s.viewer
	s.tick, past.tick = past.tick, s.tick
	s.frames, past.frames = past.frames, s.frames
	for i := range s.groups {
		s.groups[i].sendStates, past.groups[i] = past.groups[i], s.groups[i].sendStates
	}
}

// giveBackMemory lets the next level use the memory of this one's send states.
func (past *pastLevel) giveBackMemory(s *Sender) {
	for i, old := range past.groups {
		if p := &s.groups[i]; cap(p.states) == 0 {
			p.sendStates = old
			p.dropAll()
		}
	}
}

func (l *sendStates) dropAll() {
	l.states = l.states[:0]
	clear(l.pending)
}

// sendLastState sends the last state of the record at a position in a type's send states, if the client needs it.
func (s *Sender) sendLastState(v *typeState, last *LastStatesOfType, at int, levelIsEnding bool) {
	if dead := last.unknownTo(s, v, &v.groups[0].states[at]); dead != nil {
		s.sendTombstoneState(v, dead, levelIsEnding)
	}
}

// unknownTo returns the tombstone of the record with some send state of a type's first group. It returns nil if there is none, or if
// a quick test shows that the client has no need of it.
func (l *LastStatesOfType) unknownTo(s *Sender, v *typeState, first *sendState) *store.Tombstone {
	if int(first.slot) >= len(l.tombstones) || !first.is(inScope) {
		return nil
	}
	for i := range v.groups {
		p := &v.groups[i]
		t := first
		if i > 0 {
			t = p.find(int(first.slot))
		}
		isPlain := t != nil && t.sendFlags&(visible|clientWrites) == visible && !p.Group.MayBeAbsent() && len(s.largeUpdates) == 0
		if !isPlain || !t.isAcked(s.ackHorizon()) || s.fullTick(t.baseline) < l.changed[t.slot] {
			return l.tombstones[first.slot]
		}
	}
	return nil
}

func (s *Sender) sendTombstoneState(v *typeState, dead *store.Tombstone, levelIsEnding bool) {
	if !s.holds(dead, s.tick) || s.messages.Addressed(dead.ID).Parked > 0 {
		return
	}
	groups := s.unconfirmed(v, dead, true)
	switch {
	case len(groups) == 0 || !s.viewer.AdmitsTombstone(dead, true):
	case levelIsEnding && s.fragments.HasRoom() && !s.awaitsTombstone(v, int32(dead.ID.Index())):
		s.addStateToBatch(dead, groups)
		s.closeBatchIfFull()
	default:
		s.queueTombstone(removal{dead.ID, dead.Tick, true}, s.encodeLastState(dead, groups), true)
	}
}
