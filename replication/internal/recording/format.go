// Package recording is the format of a replay, which docs/file-formats.md specifies. A [Writer] makes one, [Open] checks one, and a
// [Decoder] reads its ticks.
//
// A recording describes itself. It names its record types, messages, fields and enum values, and says how each number is rounded.
// So it depends on neither the layout of rows nor the wire format, and a decoder matches each name to the present schema.
//
// A *position* counts ticks from the start of the recording. Unlike the game's own tick, it never goes back.
package recording

import (
	"encoding/binary"
	"hash/crc64"

	"github.com/libnetcode/libnetcode/replication/internal/store"
)

const (
	magic = "LNCWATCH"
	// Version is the version of the format that is written.
	Version = 2

	fileHeaderBytes = len(magic) + 4
	// A chunk is its kind, the size of its body in 32 bits and its position in 64, then the body, then a CRC-64 of all that.
	chunkHeaderBytes = 1 + 4 + 8
	checksumBytes    = 8

	maxPosition = 1 << 48
)

// The kinds of chunk. These values and those below are in users' files, so they must not change.
const (
	chunkDescription = 'D' // the names and columns; it comes first
	chunkSchema      = 'S' // the schema's text, for tools
	chunkTicks       = 'T' // entries, each with the changes of one tick; its position is the last entry's
	chunkKeyframe    = 'K' // one entry that makes the whole state from nothing, for seeking
	chunkNote        = 'N' // bytes that only their writer understands
	chunkEnd         = 'E' // empty; it comes last, unless the recording was never finished
)

// An entry is a list of operations.
const (
	opEnd = iota
	opChange
	opCreate
	opDestroy
	opLeaveScope
	opMessage
	opBytes
	opScene
	opBits = 3
)

// Record is one record at one moment.
type Record struct {
	ID      store.ID
	Owner   int
	Key     uint64
	Present uint32
	Row     []byte
	// Teleported is whether it has jumped to this state.
	Teleported bool
}

// Message is a typed message or some raw bytes.
type Message struct {
	// Type is -1 for raw bytes.
	Type, Channel, Key int
	Record             store.ID
	Update             bool
	// To is the one player slot that it was sent to, and Except the one that was left out. Each is otherwise -1.
	To, Except int
	Data       []byte
}

// Scene is what a recording has apart from its records.
type Scene struct {
	Level     uint64
	LevelName string
	// Slot is that of the player whose view it is, or -1.
	Slot, MaxClients int
}

var checksumTable = crc64.MakeTable(crc64.ECMA)

func appendChunk(data []byte, kind byte, position uint64, body []byte) []byte {
	start := len(data)
	data = binary.LittleEndian.AppendUint32(append(data, kind), uint32(len(body)))
	data = append(binary.LittleEndian.AppendUint64(data, position), body...)
	return binary.LittleEndian.AppendUint64(data, crc64.Checksum(data[start:], checksumTable))
}

type chunk struct {
	kind     byte
	position uint64
	body     []byte
}

// chunkAt returns the chunk at the start of some bytes, whose checksum has been checked, and the bytes after it.
func chunkAt(data []byte) (c chunk, rest []byte) {
	end := chunkHeaderBytes + int(binary.LittleEndian.Uint32(data[1:]))
	return chunk{data[0], binary.LittleEndian.Uint64(data[5:]), data[chunkHeaderBytes:end]}, data[end+checksumBytes:]
}

// isWholeChunk reports whether some bytes begin with a chunk that is undamaged.
func isWholeChunk(data []byte) bool {
	if len(data) < chunkHeaderBytes+checksumBytes {
		return false
	}
	end := chunkHeaderBytes + uint64(binary.LittleEndian.Uint32(data[1:]))
	return end+checksumBytes <= uint64(len(data)) && crc64.Checksum(data[:end], checksumTable) == binary.LittleEndian.Uint64(data[end:])
}
