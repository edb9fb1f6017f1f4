package save

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/steps"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Write returns a save of a world, in the present version.
func Write(s *schema.Schema, world *World) (data []byte) {
	WritePieces(s, world, nil, func(_ uint64, piece []byte) { data = append(data, piece...) })
	return Seal(data)
}

// Seal finishes a save whose pieces have been joined.
func Seal(pieces []byte) []byte {
	sum := sha256.Sum256(pieces)
	return append(pieces, sum[:]...)
}

// The parts of a table, in order.
const (
	partColumns = iota
	partGenerations
	partPlaced
	partRecords
	partParked
	partCount
)

// MaxPieceKey is above the key of every piece.
const MaxPieceKey = 1 << 57

// pieceKey numbers a piece of a table. The pieces before the first table have the index -1.
func pieceKey(table, part int, item uint64) uint64 {
	const itemBits = store.IndexBits + store.GenerationBits
	return uint64((table+1)*partCount+part)<<itemBits | item%(1<<itemBits)
}

// WritePieces passes on a save in pieces, with rising keys. A record's piece keeps its key from one save to the next, so that two
// saves can be compared piece by piece. A piece is valid only during the call. The work is done as the queue runs.
func WritePieces(s *schema.Schema, world *World, q *steps.Queue, put func(key uint64, piece []byte)) {
	data := binary.LittleEndian.AppendUint32([]byte(magic), Version)
	data = appendText(data, s.Name)
	data = appendNumbers(data, uint64(len(s.Types)))
	for _, t := range s.Types {
		data = appendText(data, t.Name)
	}
	put(0, data)

	for i, t := range s.Types {
		table := &world.Tables[i]
		q.Add(func() {
			put(pieceKey(i, partColumns, 0), appendColumns(data[:0], t))
			put(pieceKey(i, partGenerations, 0), appendGenerations(data[:0], table.Generations))
			put(pieceKey(i, partPlaced, 0), appendNumbers(appendPlaced(data[:0], table.Placed), uint64(len(table.Records)), uint64(len(table.Parked))))
		})
		scratch := make([]byte, t.Size)
		for part, records := range [...][]Record{table.Records, table.Parked} {
			q.AddRange(len(records), func(first, end int) {
				for j := first; j < end; j++ {
					data = appendRecord(data[:0], t, &records[j], scratch)
					put(pieceKey(i, partRecords+part, uint64(records[j].ID)), data)
				}
			})
		}
	}
	q.Add(func() { writeTrailer(s, world, put) })
}

// writeTrailer passes on the pieces that follow the tables.
func writeTrailer(s *schema.Schema, world *World, put func(key uint64, piece []byte)) {
	data := appendText(nil, world.HostMark)
	data = appendNames(data, s.Roles)
	put(pieceKey(len(s.Types), 0, 0), appendNumbers(data, uint64(len(world.Players))))
	for i := range world.Players {
		put(pieceKey(len(s.Types), 1, uint64(i)), appendPlayer(data[:0], &world.Players[i]))
	}
	put(pieceKey(len(s.Types), 2, 0), appendOutsideRefs(data[:0], world))
}

func appendColumns(data []byte, t *schema.Type) []byte {
	data = appendNames(data, t.Optionals)
	data = appendNumbers(data, uint64(len(t.Leaves)))
	for leaf := range t.Leaves {
		data = appendColumn(data, new(columnOf(t, leaf)))
	}
	return data
}

// appendGenerations writes runs of equal generations, since thousands of placed records share one.
func appendGenerations(data []byte, generations []uint32) []byte {
	for len(generations) > 0 && generations[len(generations)-1] == 0 {
		generations = generations[:len(generations)-1]
	}
	for len(generations) > 0 {
		run := 1
		for run < len(generations) && generations[run] == generations[0] {
			run++
		}
		data = appendNumbers(data, uint64(run), uint64(generations[0]))
		generations = generations[run:]
	}
	return appendNumbers(data, 0)
}

func appendPlaced(data []byte, p *Placed) []byte {
	if p == nil {
		return appendNumbers(data, 0)
	}
	data = appendNumbers(data, uint64(p.Count), p.KeysHash, uint64(p.First), uint64(p.Generation), uint64(len(p.Changed)))
	previous := uint64(0)
	for _, key := range p.Changed {
		data = appendNumbers(data, key-previous)
		previous = key
	}
	return data
}

func appendOutsideRefs(data []byte, world *World) []byte {
	if !world.IsOfOnePlayer {
		return appendNumbers(data, 0)
	}
	data = appendNumbers(data, 1, uint64(len(world.OutsideRefs)))
	for _, ref := range world.OutsideRefs {
		data = appendNumbers(data, uint64(ref.ID), ref.Key)
	}
	return data
}

func appendColumn(data []byte, c *column) []byte {
	data = appendText(data, c.path)
	data = appendNumbers(data, uint64(c.class), uint64(c.count))
	data = appendNames(data, c.values)
	data = appendNumbers(data, uint64(c.optional))
	switch c.class {
	case classInt:
		data = binary.AppendVarint(data, c.low)
		data = binary.AppendVarint(data, c.high)
	case classFloats:
		data = appendDoubles(data, c.min, c.max)
	}
	return data
}

func appendRooms(data []byte, rooms []interest.Room) []byte {
	data = appendNumbers(data, uint64(len(rooms)))
	for _, room := range sortedRooms(rooms) {
		data = appendNumbers(data, uint64(room))
	}
	return data
}

// sortedRooms returns some rooms in order, and does not change the list. It sorts them as uint64, since each type that is sorted adds its own code to the library.
func sortedRooms(rooms []interest.Room) []interest.Room {
	if len(rooms) < 2 {
		return rooms
	}
	numbers := make([]uint64, len(rooms))
	for i, room := range rooms {
		numbers[i] = uint64(room)
	}
	slices.Sort(numbers)
	var sorted []interest.Room
	for _, number := range numbers {
		sorted = append(sorted, interest.Room(number))
	}
	return sorted
}

func appendRecord(data []byte, t *schema.Type, r *Record, scratch []byte) []byte {
	data = appendNumbers(data, uint64(r.ID.Index()), uint64(r.ID.Generation()))
	data = appendNumbers(data, r.Key, uint64(r.Present), uint64(math.Float32bits(r.Priority)))

	flagsAt := len(data)
	data = append(data, 0)
	clientIDs := [...]uint64{r.OwnerID, r.CreatorID, r.BoundTo, r.ParkedWith}
	for i, has := range [...]bool{r.Owned, r.Requested, r.Bound, r.ParkedWith != 0} {
		if has {
			data[flagsAt] |= 1 << i
			data = appendNumbers(data, clientIDs[i])
		}
	}
	if r.ParentPose != nil {
		data[flagsAt] |= hasParentPose
		data = appendDoubles(appendDoubles(data, r.ParentPose.Position[:]...), r.ParentPose.Rotation[:]...)
	}
	data = appendRooms(data, r.Rooms)

	row := t.Trimmed(r.Row, scratch)
	for i := range t.Leaves {
		f := &t.Leaves[i]
		value := f.In(row)
		switch f.Kind {
		case codec.Float, codec.Angle, codec.Quat:
			for element := range f.Count {
				data = appendDoubles(data, codec.FloatAt(value, f.Unit, element))
			}
		case codec.Text, codec.Bytes:
			content, _ := f.Content(value)
			data = appendText(data, string(content))
		default:
			data = binary.AppendVarint(data, codec.IntIn(value))
		}
	}
	return data
}
