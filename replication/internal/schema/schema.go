// Package schema compiles a schema's YAML text into what the rest of the library works from: the layout of each
// row, the groups in which fields travel, and the channels and messages. A compiled schema never changes, so any
// number of sessions may share one.
//
// A record's fields are seen at three levels:
//
//   - A [Field] is what the schema declares. It may be a struct, an array or a list.
//   - A leaf is one scalar or vector within a field, such as "items[2].weight". It is a codec.Field.
//   - A [Group] is the leaves that travel together, with one baseline.
//
// Start reading at [Parse]. revision.go and contract.go let a server play with clients that have an older revision.
package schema

import (
	"math/bits"
	"slices"
	"time"
)

// Limits. A record's id has room for this many types and this capacity.
const (
	MaxTypes     = 1024
	MaxCapacity  = 1_000_000
	MaxTickRate  = 1000
	MaxRowBytes  = 64 << 10
	MaxRoles     = 32
	MaxOptionals = 32
	MaxRevision  = 1_000_000
	// MaxLeaves is the maximum number of leaves in all of a schema's structs, counting each element of an array.
	MaxLeaves = 1 << 17
	// MaxMemory bounds the tables and history of one session.
	MaxMemory = 1 << 30
)

// Schema is the contract between a server and its clients.
type Schema struct {
	Name     string
	TickRate int
	// Revision counts the game's patches, and a server admits clients from MinRevision up to it.
	Revision, MinRevision int
	Types                 []*Type
	// Groups are those of every type, in order.
	Groups []*Group
	// predictedSince is the first revision that has a predicted field, or neverPredicted.
	predictedSince int
	// Channels are those that were declared, and then the library's own three: [Schema.Relay], [Schema.Control] and
	// [Schema.Streams].
	Channels []*Channel
	Messages []*Message
	// Named are the enums, flags and structs, each after those that it uses.
	Named []*DataType
	// Input is what a player does in one tick, or nil if the schema has no input.
	Input *Body
	// RelayInputs is whether clients get the other players' inputs. Lockstep is whether clients get only inputs and
	// no state, so that each peer simulates the whole world.
	RelayInputs, Lockstep bool
	// Timed is whether the game asks for anything that needs the recent past: drawing, prediction or rewinding.
	Timed bool
	// Attaches is whether any type's records can have a parent.
	Attaches bool
	// Roles names the roles that a client can have on a record. The first is "owner".
	Roles []string
	// Aspects has, for each aspect, the roles that may see its fields, with a bit for each role.
	Aspects     []uint32
	AspectNames []string
	// RoleNames has the former names of each of Roles.
	RoleNames []Names
	// Removed is the record types and roles that a load may drop.
	Removed []string
	// Dimensions is how many dimensions the spatial fields have, or 0 if there are none.
	Dimensions int
	// Hash covers all that the schema means, and nothing of how it was written.
	Hash uint64

	additionRevisions []int // the revisions in which anything was added, in order
}

// Step returns the length of a tick.
func (s *Schema) Step() time.Duration { return time.Second / time.Duration(s.TickRate) }

// Depth returns how many past states of a group can serve as baselines: a power of two that covers
// about half a second of changes at every tick.
func (s *Schema) Depth() int {
	aboveHalfSecond := 1 << bits.Len(uint(s.TickRate/2))
	return max(16, min(aboveHalfSecond, 64))
}

// TypeIndex returns the index of the type with a name, or -1.
func (s *Schema) TypeIndex(name string) int {
	return slices.IndexFunc(s.Types, func(t *Type) bool { return t.Name == name })
}
