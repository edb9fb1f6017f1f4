package interest

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
)

// This file keeps the rooms of records and of clients. Each list of rooms is in order.

// Room names a room. Every record and client starts in room 0.
type Room uint32

// roomSlots is a sparse bit set of slots: only the words that are not 0, by index. So its size follows the number
// of its members.
type roomSlots map[int]uint64

// roomsChanged makes every viewer check a record again, and updates the record's filter in the grid.
func (ts *typeState) roomsChanged(slot int) {
	ts.Alter(slot)
	if ts.grid != nil {
		ts.grid.rooms[slot] = filterOf(ts.roomsAt(slot))
	}
}

// roomsAt returns the rooms of the record in a slot.
func (ts *typeState) roomsAt(slot int) []Room {
	if rooms, listed := ts.roomsOf[slot]; listed {
		return rooms
	}
	return []Room{0}
}

func (ts *typeState) clearRooms(slot int) {
	for _, name := range ts.roomsAt(slot) {
		ts.setInRoom(slot, name, false)
	}
	ts.roomsOf[slot] = nil
}

// setInRoom adds a slot to a room's set or removes it. An empty room takes no memory.
func (ts *typeState) setInRoom(slot int, name Room, in bool) {
	r := ts.rooms[name]
	w := slot / 64
	bit := uint64(1) << (slot % 64)
	switch {
	case name == 0:
		ts.roomZero.Put(slot, in)
	case in && r == nil:
		ts.rooms[name] = roomSlots{w: bit}
	case in:
		r[w] |= bit
	case r[w]&^bit != 0:
		r[w] &^= bit
	default:
		delete(r, w)
		if len(r) == 0 {
			delete(ts.rooms, name)
		}
	}
}

func (ts *typeState) inRoom(slot int, name Room) bool {
	if name == 0 {
		return ts.roomZero.Has(slot)
	}
	return ts.rooms[name][slot/64]&(1<<(slot%64)) != 0
}

// addMembers adds a room's slots to a set. Some may be free.
func (ts *typeState) addMembers(set bitset.Set, name Room) {
	for w := 0; name == 0 && w < len(set); w++ {
		set[w] |= ts.roomZero[w]
	}
	for w, word := range ts.rooms[name] {
		set[w] |= word
	}
}

// sharesRoom reports whether the record in a slot is in any of the client's rooms. It goes through the shorter of their two lists.
func (v *Viewer) sharesRoom(ts *typeState, slot int) bool {
	if len(v.Rooms) > 1 {
		if rooms := ts.roomsAt(slot); len(rooms) < len(v.Rooms) {
			return slices.ContainsFunc(rooms, v.isInRoom)
		}
	}
	return slices.ContainsFunc(v.Rooms, func(name Room) bool { return ts.inRoom(slot, name) })
}

func (v *Viewer) isInRoom(name Room) bool {
	_, found := slices.BinarySearch(v.Rooms, name)
	return found
}

// rolesFromRooms returns the roles that the client has in the rooms of the record in a slot.
func (v *Viewer) rolesFromRooms(ts *typeState, slot int) (roles uint32) {
	if len(v.RoomRoles) == 0 {
		return 0
	}
	if rooms := ts.roomsAt(slot); len(rooms) <= len(v.RoomRoles) {
		for _, name := range rooms {
			roles |= v.RoomRoles[name]
		}
		return roles
	}
	for name, granted := range v.RoomRoles {
		if ts.inRoom(slot, name) {
			roles |= granted
		}
	}
	return roles
}

// withRoom adds a room to a list or removes it, in place.
func withRoom(rooms []Room, name Room, in bool) []Room {
	at, found := slices.BinarySearch(rooms, name)
	switch {
	case in && !found:
		rooms = append(rooms, 0)
		copy(rooms[at+1:], rooms[at:])
		rooms[at] = name
	case found && !in:
		rooms = append(rooms[:at], rooms[at+1:]...)
	}
	return rooms
}
