package snapshot

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file handles a change of level. Both ends drop every record that is not persistent, with no update for each. The
// sender offers none of the new level's records until the client has dropped the old ones.
//
// A record that was destroyed just before the change must still show its last state. So the sender follows the old level's
// tombstones with a level-end frame, and the client puts off the change until that frame and all before it have arrived.

// levelEnd is a level-end frame that has yet to be sent.
type levelEnd struct {
	nextLevel uint64     // 0 if there is no frame to send
	lastTick  store.Tick // of the level that has ended
	// destroyed is the old level's destroyed records whose tombstones have yet to be made. The value is whether the client
	// held the record, and so is to get a tombstone.
	destroyed map[store.ID]bool
	// paused is set if the server has stopped running ticks, so that a tombstone which needs a capture would never leave.
	paused bool
	// past is nil unless there are last states that have yet to be sent.
	past *pastLevel
}

// EndLevel forgets that the client held any record that is not persistent. It is given the new level's number.
func (s *Sender) EndLevel(nextLevel uint64) {
	destroyed := map[store.ID]bool{}
	for _, dead := range s.world.AllTombstones() {
		isNew := dead.Tick == 0 || dead.Tick > s.tick
		if isNew && dead.ID.Type() < len(s.types) && !s.types[dead.ID.Type()].Type.Persistent {
			destroyed[dead.ID] = s.holds(dead, s.tick) || s.levelEnd.destroyed[dead.ID]
		}
	}
	s.levelEnd = levelEnd{nextLevel: nextLevel, lastTick: s.world.Tick, destroyed: destroyed, past: s.levelEnd.past}
	s.levelEnd.past.keepStates(s)

	maps.DeleteFunc(s.tombstones.addressed, func(_ groupSlot, id store.ID) bool {
		return !s.types[id.Type()].Type.Persistent && !destroyed[id]
	})
	for i := range s.groups {
		if p := &s.groups[i]; !p.recordType.Type.Persistent {
			p.dropAll()
		}
	}
	for i := range s.types {
		s.types[i].placed = placedState{}
		if !s.types[i].Type.Persistent {
			s.types[i].backlog = backlog{}
		}
	}
	s.recountPending()
	s.firstView = firstView{}
	s.Creations.Drop(s.Creations.Len())
}

// noteCapture is called once the tombstones up to a tick have been made.
func (e *levelEnd) noteCapture(tick store.Tick) {
	if tick > e.lastTick {
		e.destroyed = nil
	}
}

// NotePause tells the sender that no capture is coming soon, so that a change of level does not wait for one.
func (s *Sender) NotePause() {
	s.levelEnd.paused = true
	for id := range s.levelEnd.destroyed {
		s.levelEnd.destroyed[id] = false
		if key := s.slotKey(id); s.tombstones.addressed[key] == id {
			delete(s.tombstones.addressed, key)
		}
	}
}

func (s *Sender) endsWithLevel(t *unsentTombstone) bool {
	return s.levelEnd.nextLevel != 0 && !s.types[t.id.Type()].Type.Persistent
}

func (s *Sender) canMarkLevelEnd() bool {
	if s.levelEnd.nextLevel == 0 || s.levelEnd.past != nil || !s.fragments.HasRoom() {
		return false
	}
	for _, needsTombstone := range s.levelEnd.destroyed {
		if needsTombstone {
			return false
		}
	}
	return !slices.ContainsFunc(s.tombstones.unsent, func(t unsentTombstone) bool { return s.endsWithLevel(&t) })
}

// markLevelEnd queues the level-end frame, once all the old level's tombstones have been queued.
func (s *Sender) markLevelEnd() {
	if s.canMarkLevelEnd() {
		s.fragments.Push(link.KindLevelEnd, binary.AppendUvarint(s.largeBuffer()[:0], s.levelEnd.nextLevel))
		s.levelEnd.nextLevel = 0
	}
}

// levelEndFrame is the newest level-end frame that a mirror has received.
type levelEndFrame struct {
	nextLevel uint64
	number    uint64 // of its fragment
}

func (m *Mirror) receiveLevelEnd(number uint64, body []byte) error {
	in := bitio.NewCursor(body)
	nextLevel := in.Uvarint()
	if in.Failed() {
		return errMalformed
	}
	if nextLevel > m.levelEnd.nextLevel {
		m.levelEnd = levelEndFrame{nextLevel, number}
	}
	return nil
}

// CanStartLevel reports whether all the tombstones of the levels before a level have arrived.
func (m *Mirror) CanStartLevel(level uint64) bool {
	return m.levelEnd.nextLevel >= level && m.fragments.ArrivedUpTo(m.levelEnd.number)
}

// EndLevel removes every record that is not persistent, and ignores what is yet to arrive of them up to a tick.
func (m *Mirror) EndLevel(lastTick store.Tick) {
	_ = m.applyTombstones(true) // a malformed last state only spoils a record that is being removed
	for i := range m.tables {
		if table := &m.tables[i]; !table.Type.Persistent {
			m.clearTable(table)
			table.levelEndedAt = lastTick
			table.placed = mirroredPlacement{}
		}
	}
}
