package interest

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file applies the rules to a destroyed record's tombstone, so that the record's last state goes only to the
// clients that would have been sent that state had the record lived. It mirrors [Viewer.admits] and
// [Viewer.MaySee], so change them together.

// NoteTombstone gives a tombstone its place in the world, and the rooms that its record was in at the last capture.
func (r *Rules) NoteTombstone(tombstone *store.Tombstone, lastRow []byte, parentPose *hierarchy.Pose) {
	t := r.types[tombstone.ID.Type()].Type
	tombstone.Parent = hierarchy.ParentIn(t, lastRow)
	if t.Spatial != nil {
		var position Position
		position.read(t.Spatial, lastRow)
		tombstone.Position = position
	}
	if tombstone.Parent != 0 {
		tombstone.Position = parentPose.Place(tombstone.Position)
		*tombstone.ParentPose = store.TombstonePose(*parentPose)
	}

	tombstone.Rooms = tombstone.Rooms[:0]
	rooms, listed := r.types[tombstone.ID.Type()].roomsOf[tombstone.ID.Index()]
	if !listed || tombstone.FirstCaptured == store.MaxTick {
		tombstone.Rooms = append(tombstone.Rooms, 0)
		return
	}
	for _, name := range rooms {
		tombstone.Rooms = append(tombstone.Rooms, uint32(name))
	}
}

// applyToTombstone applies a queued change to a record that was destroyed before the change could be captured.
func (r *Rules) applyToTombstone(change *Change) {
	tombstone := r.world.TombstoneOf(change.Record)
	switch {
	case tombstone == nil:
	case change.Viewer != nil:
		scope := &change.Viewer.Types[tombstone.ID.Type()]
		scope.exceptions = withException(scope.exceptions, change)
	case change.Verb == RecordRoomsCleared:
		tombstone.Rooms = tombstone.Rooms[:0]
	case change.Verb == RecordRoom:
		tombstone.Rooms = slices.DeleteFunc(tombstone.Rooms, func(name uint32) bool { return Room(name) == change.Room })
		if change.On {
			tombstone.Rooms = append(tombstone.Rooms, uint32(change.Room))
		}
	}
}

// AdmitsTombstone reports whether a destroyed record, in its last state, would be in the client's scope. held is
// whether the client held the record. Call it before the next [Viewer.Look], which forgets the record's exceptions.
func (v *Viewer) AdmitsTombstone(tombstone *store.Tombstone, held bool) bool {
	return v.admitsTombstoneAlone(tombstone, held) && v.admitsAncestorsOfTombstone(tombstone.Parent)
}

func (v *Viewer) admitsTombstoneAlone(tombstone *store.Tombstone, held bool) bool {
	t := v.rules.types[tombstone.ID.Type()].Type
	visibility := v.Types[t.Index].exceptions[tombstone.ID].Visibility
	radius := t.Radius
	if held {
		radius = t.ExitRadius
	}
	switch {
	case tombstone.ID.Index() >= v.Types[t.Index].capacity:
		return false
	case v.Suspended && !held && (!t.Persistent || !v.enteredLevel): // a record that it held may be of the level that has just ended
		return false
	case t.Singleton || v.OwnsTombstone(tombstone):
		return true
	case visibility != 0:
		return visibility > 0
	case radius > 0 && !v.near.anyWithin((*Position)(&tombstone.Position), radius) && !v.isBase(tombstone.ID):
		return false
	}
	return slices.ContainsFunc(tombstone.Rooms, func(name uint32) bool { return v.isInRoom(Room(name)) })
}

// OwnsTombstone reports whether a destroyed record was the client's own.
func (v *Viewer) OwnsTombstone(tombstone *store.Tombstone) bool { return tombstone.Owner == v.slot }

// MaySeeTombstone is [Viewer.MaySee] for a destroyed record.
func (v *Viewer) MaySeeTombstone(tombstone *store.Tombstone, aspect int) bool {
	if aspect == 0 {
		return true
	}
	roles := v.Roles | v.Types[tombstone.ID.Type()].exceptions[tombstone.ID].Roles
	if v.OwnsTombstone(tombstone) {
		roles |= ownerRole
	}
	for _, name := range tombstone.Rooms {
		roles |= v.RoomRoles[Room(name)]
	}
	return roles&v.rules.world.Schema.Aspects[aspect-1] != 0
}
