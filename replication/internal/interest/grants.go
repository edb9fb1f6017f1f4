package interest

import (
	"maps"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Grants is everything that the game has set for one player, as plain data. It takes the place of a [Viewer] while
// the player is local, away or in a save.
type Grants struct {
	Membership
	// Viewpoint is nil unless the game has set one.
	Viewpoint  *Position
	Exceptions map[store.ID]Exception

	sweepAt int // the number of exceptions at which those of destroyed records are next removed
}

// Membership is a player's rooms, and the roles that it has everywhere or in a room. A set of roles has a bit for
// each.
type Membership struct {
	Rooms     []Room // in order
	Roles     uint32
	RoomRoles map[Room]uint32
}

// Exception is what the game has set on one record for one player. The zero value changes nothing.
type Exception struct {
	Visibility int8 // 1 includes the record, and -1 excludes it
	Prediction int8 // 1 makes the client predict the record, and -1 keeps it from doing so
	Roles      uint32
	Priority   float32 // a factor, or 0 for none
}

// NewGrants returns what a new player has.
func NewGrants() *Grants { return &Grants{Membership: Membership{Rooms: []Room{0}}} }

// Plain reports whether the grants are a new player's.
func (g *Grants) Plain() bool {
	return slices.Equal(g.Rooms, []Room{0}) && g.Roles == 0 && len(g.RoomRoles) == 0 && g.Viewpoint == nil && len(g.Exceptions) == 0
}

// Clone returns a copy that can be changed on its own.
func (g *Grants) Clone() *Grants {
	return &Grants{Membership: g.clone(), Viewpoint: g.Viewpoint, Exceptions: maps.Clone(g.Exceptions)}
}

// Apply makes a change at once.
func (g *Grants) Apply(change *Change) {
	switch change.Verb {
	case ClientRoom, RoleEverywhere, RoleInRoom:
		g.apply(change)
	case ClientPriority, Visibility, Prediction, RoleOnRecord:
		g.Exceptions = withException(g.Exceptions, change)
	case Viewpoint:
		g.Viewpoint = nil
		if change.On {
			g.Viewpoint = new(change.Position)
		}
	case Reloaded:
		g.Exceptions = nil
	case Restored:
		*g = *change.Grants.Clone()
	}
}

// Sweep removes the exceptions of destroyed records. It does so only when the number of exceptions has doubled, so
// its cost is constant for each one added.
func (g *Grants) Sweep(tables store.Tables) {
	const minToSweep = 64
	if len(g.Exceptions) < max(minToSweep, g.sweepAt) {
		return
	}
	maps.DeleteFunc(g.Exceptions, func(id store.ID, _ Exception) bool {
		table, _ := tables.Find(id)
		return table == nil
	})
	g.sweepAt = 2 * len(g.Exceptions)
}

// GrantsOf returns a viewer's grants as the next capture will have them.
func (r *Rules) GrantsOf(v *Viewer) *Grants {
	g := &Grants{Membership: v.clone(), Exceptions: map[store.ID]Exception{}}
	if v.viewpointSet {
		g.Viewpoint = new(v.viewpoints[0])
	}
	for i := range v.Types {
		maps.Copy(g.Exceptions, v.Types[i].exceptions)
	}
	for i := range r.queued {
		if r.queued[i].Viewer == v {
			g.Apply(&r.queued[i])
		}
	}
	return g
}

// restore replaces the viewer's rooms, roles, viewpoint and exceptions.
func (v *Viewer) restore(g *Grants) {
	v.Membership = g.clone()
	v.viewpointSet = g.Viewpoint != nil
	v.viewpointMoved = true
	if v.viewpointSet {
		v.viewpoints = append(v.viewpoints[:0], *g.Viewpoint)
		v.near.set(v.viewpoints)
	}
	v.dropExceptions()
	for id, exception := range g.Exceptions {
		scope := &v.Types[id.Type()]
		if scope.exceptions == nil {
			scope.exceptions = map[store.ID]Exception{}
		}
		scope.exceptions[id] = exception
	}
}

func (m *Membership) clone() Membership {
	return Membership{Rooms: slices.Clone(m.Rooms), Roles: m.Roles, RoomRoles: maps.Clone(m.RoomRoles)}
}

func (m *Membership) apply(change *Change) {
	switch change.Verb {
	case ClientRoom:
		m.Rooms = withRoom(m.Rooms, change.Room, change.On)
	case RoleEverywhere:
		m.Roles = withRole(m.Roles, change)
	default:
		roles := withRole(m.RoomRoles[change.Room], change)
		m.RoomRoles = put(m.RoomRoles, change.Room, roles)
	}
}

func withRole(roles uint32, change *Change) uint32 {
	if change.On {
		return roles | 1<<change.Role
	}
	return roles &^ (1 << change.Role)
}

func withException(exceptions map[store.ID]Exception, change *Change) map[store.ID]Exception {
	exception := exceptions[change.Record]
	switch change.Verb {
	case Visibility:
		exception.Visibility = change.Visibility
	case Prediction:
		exception.Prediction = change.Prediction
	case RoleOnRecord:
		exception.Roles = withRole(exception.Roles, change)
	default:
		exception.Priority = change.Priority
	}
	return put(exceptions, change.Record, exception)
}

// put sets a value in a map that may be nil, and returns the map. A zero value removes the key.
func put[K, V comparable](entries map[K]V, key K, value V) map[K]V {
	var zero V
	switch {
	case value == zero:
		delete(entries, key)
	case entries == nil:
		entries = map[K]V{key: value}
	default:
		entries[key] = value
	}
	return entries
}
