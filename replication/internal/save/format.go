// Package save writes a world to bytes, and reads it back under the same schema or a later one. docs/file-formats.md
// specifies the format.
//
// A save describes itself. It names its types, fields and enum values, and holds values unquantised, as the game
// wrote them. So it depends on neither the layout of rows nor the wire format. A load matches each saved name to
// the present schema, and refuses to drop or change a value unless the schema says that it may.
package save

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

const (
	magic = "LNCWORLD"
	// Version is the version of the format that is written. Every earlier version must still be readable.
	Version     = 3
	headerBytes = len(magic) + 4
)

// class is how a value is stored. These numbers are in users' files, so they must not change.
type class uint8

const (
	classBool class = iota + 1
	classInt
	classFloats
	classRotation
	classRef
	classText
	classBytes
	classEnum
	classFlags
)

var classNames = [...]string{"unknown", "a bool", "an integer", "floats", "a rotation", "a ref", "text", "bytes", "an enum", "flags"}

// column describes one leaf of a record type, as a save lists it before that type's records.
type column struct {
	path   string
	class  class
	count  int      // of floats; for a ref, 1 if it is the parent of its type's transform
	values []string // of an enum or flags
	// A save of version 1 has none of the following.
	optional  int     // one more than the index of its optional group, or 0
	low, high int64   // of an integer
	min, max  float64 // of floats, and infinite if they have no range
}

var classes = map[codec.Kind]class{
	codec.Bool: classBool, codec.Int: classInt, codec.Float: classFloats, codec.Angle: classFloats, codec.Quat: classRotation,
	codec.Ref: classRef, codec.Text: classText, codec.Bytes: classBytes, codec.Flags: classFlags,
}

// columnOf returns the column for one of a type's leaves.
func columnOf(t *schema.Type, leaf int) column {
	f := &t.Leaves[leaf]
	c := column{
		path:     f.Name,
		class:    classes[f.Kind],
		values:   t.LeafTypes[leaf].Values,
		optional: t.Fields[f.Parent].Optional,
		low:      f.Low,
		high:     f.High,
		min:      math.Inf(-1),
		max:      math.Inf(1),
	}
	switch {
	case c.class == classInt && c.values != nil:
		c.class = classEnum
	case c.class == classFloats || c.class == classRotation:
		c.count = f.Count
	case t.Attachable() && f == t.Transform.Parent:
		c.count = 1
	}
	if f.Kind == codec.Float && f.Precision != 0 {
		c.min = f.Min
		c.max = f.Max
	}
	return c
}

// World is all that a save holds.
type World struct {
	Version int
	// Tables is indexed by the schema's record types.
	Tables []Table
	// Players is in order of id.
	Players []Player
	// HostMark identifies the host that saved, if its local player has no client id, so that another host does not
	// take that player's records for its own. It is empty for any other server.
	HostMark string

	// IsOfOnePlayer marks a save of one player's records, which are all parked. OutsideRefs is then the other records that they
	// refer to, as far as those have keys.
	IsOfOnePlayer bool
	OutsideRefs   []OutsideRef
}

// OutsideRef is a record that is not in a save, and that another world may have under the same key.
type OutsideRef struct {
	ID  store.ID
	Key uint64
}

// Player is what a server knew of one client id.
type Player struct {
	ID     uint64
	Grants *interest.Grants
	// Spawned is the record types that the game created for the player when the player entered a level.
	Spawned []int
}

// Record is one record of a save.
type Record struct {
	ID      store.ID
	Key     uint64
	Present uint32 // a bit for each optional group that the record has
	// Owned is whether a client owned it, and OwnerID that client's id.
	Owned   bool
	OwnerID uint64
	// Requested is whether a client asked for the record to be created. It then counts against the quota of CreatorID.
	Requested bool
	CreatorID uint64
	// Bound is whether it belongs to the client id BoundTo for good.
	Bound   bool
	BoundTo uint64
	interest.Placement
	Row []byte

	// A parked record has the client id with which it left the world. If its parent stayed, ParentPose is where that was.
	ParkedWith uint64
	ParentPose *hierarchy.Pose
}

// CompareID compares a record's id with another, for a search.
func CompareID(record Record, id store.ID) int { return cmp.Compare(record.ID, id) }

// Placed stands for the records that came with the level and have not changed. The save does not have those.
type Placed struct {
	// Count and KeysHash say which records were placed, and First and Generation which ids they were given.
	Count      int
	KeysHash   uint64
	First      int
	Generation uint32
	// Changed is the keys, in order, of those that have been destroyed or are in the save.
	Changed []uint64
}

// Table is the records of one type, and the last generation that each of its slots has given out.
type Table struct {
	Generations []uint32
	// Records and Parked are each in order of id.
	Records, Parked []Record
	// Placed is nil unless records of the type came with the level.
	Placed *Placed
}

func appendText(data []byte, text string) []byte {
	data = binary.AppendUvarint(data, uint64(len(text)))
	return append(data, text...)
}

func appendNames(data []byte, names []string) []byte {
	data = binary.AppendUvarint(data, uint64(len(names)))
	for _, name := range names {
		data = appendText(data, name)
	}
	return data
}

func appendNumbers(data []byte, numbers ...uint64) []byte {
	for _, number := range numbers {
		data = binary.AppendUvarint(data, number)
	}
	return data
}

func appendDoubles(data []byte, numbers ...float64) []byte {
	for _, number := range numbers {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(number))
	}
	return data
}

// These flags say what follows in a saved record.
const (
	hasOwner = 1 << iota
	hasCreator
	isBound
	hasParkedWith // which is left out if it is 0
	hasParentPose
)
