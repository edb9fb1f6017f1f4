package snapshot

import (
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file keeps a record's state and the reliable messages that are addressed to it in order.
//
// A message that is sent during tick T is parked until T has been captured. It then leaves with the stamp T, and every
// group of its record is sent at T or later, changed or not. The client holds the message until it has all of those groups.
// Usually they share a packet, so the message loses no time.
//
// # Why the waiting always ends
//
// Call the time from a record's arrival on a client to its removal a life. An id has several lives if it leaves scope and
// returns, or if a load brings it back. The lives in one table slot do not overlap, and each message belongs to the life
// in which it was sent. These are all the waits:
//
//   - A message waits for earlier messages on its ordered channel, and for its own life's state or tombstone.
//   - A life's state and tombstone wait for the removal of the earlier lives in the slot.
//   - A removal waits for the messages of its own life, and for no message of a later life with the same id.
//
// Take the oldest message that has not been delivered. No earlier message blocks it. The earlier lives in its slot ended
// before it was sent, so their messages are older and have been delivered, and nothing blocks their removal. Its state or
// tombstone therefore arrives, and it is delivered. By induction so is every message, and then every removal follows.
//
// The sender also waits for acks: for the congestion window, for room in the fragment window, and before it builds on a
// large update. That adds no cycle, because the client never refuses a frame for being early. A refusal would leave the
// whole packet unacknowledged, and the frames in it could be sent together again for ever. The window for chained
// tombstones adds none either: when it is full, a tombstone waits only for the earlier lives in its own slot.

// messageWait is how many ticks of waiting a record is credited with when a message needs it.
const messageWait = 64

// NoteQueued is called when the game addresses a message to a record. The result goes to [Sender.CanSend].
func (s *Sender) NoteQueued(id store.ID) channel.WhenQueued {
	s.world.NoteAddressed(id)
	held := s.Delivered(id)
	if held {
		s.noteAddressed(id)
	}
	return channel.WhenQueued{Tick: s.world.Tick, Held: held}
}

// noteAddressed ensures that the record's removal, however it comes, is kept in order with its messages.
func (s *Sender) noteAddressed(id store.ID) { s.tombstones.addressed[s.slotKey(id)] = id }

// CanSend says whether a message to a record can leave, and gives its stamp. A reliable message waits for the next
// capture, unless hurry says that none is coming.
func (s *Sender) CanSend(id store.ID, posted channel.WhenQueued, reliable, hurry bool) (channel.Readiness, uint64) {
	if id.Type() >= len(s.types) {
		return channel.Unwanted, 0
	}
	v := &s.types[id.Type()]
	slot := id.Index()
	tombstone, hasTombstone := s.tombstones.oldestUnsent[id]
	switch {
	case posted.Held && (!reliable || hurry):
		return channel.Ready, 0
	case s.tick <= posted.Tick:
		return channel.Waiting, 0
	case hasTombstone && posted.Tick >= tombstone.tick: // the message is for a later life, and must not delay the tombstone
		return channel.Waiting, 0
	case hasTombstone && tombstone.hasLastState:
		return channel.Ready, uint64(tombstone.tick)
	case !hasTombstone && v.backlog.has(slot) && v.IDs[slot] == id: // the next send takes it from there
		return channel.Waiting, 0
	case hasTombstone || !v.isInScope(slot) || v.IDs[slot] != id:
		if posted.Held { // no newer state will come, and the record's removal waits for the message
			return channel.Ready, 0
		}
		return channel.Unwanted, 0
	case reliable:
		s.noteAddressed(id)
		s.resendRecord(v, slot)
		return channel.Ready, uint64(s.tick)
	case s.Delivered(id):
		s.noteAddressed(id)
		return channel.Ready, 0
	}
	return channel.Waiting, 0
}

// resendRecord makes every group of a record pending and urgent.
func (s *Sender) resendRecord(v *typeState, slot int) {
	for i := range v.groups {
		p := &v.groups[i]
		at, _ := p.seek(0, int32(slot))
		t := &p.states[at]
		t.sendFlags |= clientMayHold // so that the client is told of the record's end, even if that comes first
		if t.waitingSince == 0 || uint16(s.tick)-t.waitingSince < messageWait {
			t.waitingSince = uint16(s.tick) - messageWait
		}
		if !p.pending.Has(at) {
			p.pending.Add(at)
			s.pending++
		}
	}
}

// mustWait reports whether a pending update would overtake a tombstone or a large update, or would give the client a new
// record while it has yet to be told of the end of others.
func (s *Sender) mustWait(group int, t *sendState) bool {
	v := s.groups[group].recordType
	switch {
	case !t.is(inScope):
		return s.awaitsTombstone(v, t.slot)
	case s.largeUpdateInFlight(group, t.slot):
		return true
	case t.is(acked):
		return false
	case !v.placed.agreed && s.groups[group].isAsPlaced(t):
		return true
	}
	return s.awaitsTombstone(v, t.slot) || (s.tombstones.backlogged && !t.is(clientMayHold|clientPredicts))
}

// Messages is a client's incoming messages, as far as its mirror must keep in order with them.
type Messages interface {
	// Reached reports whether every message up to a mark has arrived.
	Reached(mark channel.Mark) bool
	// Flush disposes of the held messages to a record that is about to be removed, and reports whether none is left. They
	// are delivered if the record is live, and otherwise dropped. A message with a stamp after the removal's tick is for
	// a later life of the same id, and is left alone.
	Flush(id store.ID, removedAt store.Tick, isLive bool) bool
}

// HasState says whether the mirror has every group of a record from a tick or later, is still waiting for that, or has
// removed the record since that tick.
func (m *Mirror) HasState(id store.ID, tick store.Tick) channel.Readiness {
	table := &m.tables[id.Type()]
	if id.Index() >= table.Type.Capacity {
		return channel.Unwanted
	}
	record := table.records.Add(id.Index())
	switch {
	case record.id == id && record.missingGroups == 0:
	case record.goneAt > tick || (record.id != id && record.newestTick > tick):
		return channel.Unwanted
	default:
		return channel.Waiting
	}
	for i := range table.received {
		p := &table.received[i]
		if p.ticks[p.newest(int(record.slot))] < tick {
			return channel.Waiting
		}
	}
	return channel.Ready
}
