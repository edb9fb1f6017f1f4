package recording

import (
	"fmt"
	"unsafe"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file reads the operations on records. One that the present schema has no place for is read and passed over, which needs no
// memory of it.

// maxOwner is above every player slot.
const maxOwner = 1 << 12

var errTooLarge = fmt.Errorf("its records need more than %d MiB", MaxStateBytes>>20)

func (d *Decoder) readRecordOp(r *bitio.Reader, op, recordType, index int, v Visitor) error {
	if recordType >= len(d.types) || index >= schema.MaxCapacity {
		return errMalformed
	}
	d.lastType, d.lastIndex = recordType, index
	l := &d.types[recordType]
	var record *decodedRecord
	if index < l.capacity && (d.Only == nil || d.Only[l.index].Has(index)) {
		if record = d.recordAt(l, index); record == nil {
			return errTooLarge
		}
		if (record.ID == 0) != (op == opCreate) {
			return errMalformed
		}
	}

	switch op {
	case opCreate:
		d.readCreation(r, l, index, record)
	case opChange:
		d.readChange(r, l, d.scales[recordType], record)
	default:
		d.remove(record, op == opLeaveScope, v)
		return nil
	}
	if record != nil && v != nil && !r.Failed() {
		v.Put(d.current(record))
	}
	return nil
}

// recordAt returns the memory for an index of a type, or nil if that would be too much.
func (d *Decoder) recordAt(l *layout, index int) *decodedRecord {
	const pointerBytes, numberBytes = 16, 16 // each with the slack of its slice, or with its trend
	if missing := index + 1 - len(d.records[l.index]); missing > 0 {
		d.stateBytes += missing * pointerBytes
		if d.stateBytes > MaxStateBytes {
			return nil
		}
		d.records[l.index] = append(d.records[l.index], make([]*decodedRecord, missing)...)
	}
	record := &d.records[l.index][index]
	if *record == nil {
		d.stateBytes += int(unsafe.Sizeof(**record)) + pointerBytes + l.present.Size + l.numbers*numberBytes
		if d.stateBytes > MaxStateBytes {
			return nil
		}
		*record = &decodedRecord{Record: Record{Row: make([]byte, l.present.Size)}, numbers: make([]int64, l.numbers), trends: make([]int64, l.numbers)}
	}
	return *record
}

func (d *Decoder) readCreation(r *bitio.Reader, l *layout, index int, record *decodedRecord) {
	generation := uint32(readSmall(r, 1<<store.GenerationBits-2)) + 1
	readIdentity(r, l, record)
	if record == nil {
		d.readStruct(r, l, nil, nil)
		return
	}
	record.ID = store.NewID(l.index, index, generation)
	record.teleportedAt = 0
	record.liveAt = len(d.live)
	d.live = append(d.live, record)
	copy(record.Row, l.present.Default)
	clear(record.trends)
	d.readStruct(r, l, record.Row, record.numbers)
}

func readIdentity(r *bitio.Reader, l *layout, record *decodedRecord) {
	owner := readSmall(r, maxOwner) - 1
	key := readWhole(r)
	present := remapBits(uint32(readWhole(r)), l.presentOptionals)
	if record != nil {
		record.Owner, record.Key = owner, key
		record.Present = present
	}
}

// readStruct reads every column of a struct into a row, or with an empty row passes over them.
func (d *Decoder) readStruct(r *bitio.Reader, l *layout, row []byte, numbers []int64) {
	for i := 0; i < len(l.columns) && !r.Failed(); i++ {
		c := &l.columns[i]
		hasPlace := c.leaf != nil && len(row) > 0
		for element := range c.count {
			number := unzigzag(readWhole(r))
			if hasPlace {
				numbers[c.first+element] = number
			}
		}
		d.finishColumn(r, c, hasPlace, row, numbers)
	}
}

// finishColumn reads a column's bytes if it has any, and puts its value in a row.
func (d *Decoder) finishColumn(r *bitio.Reader, c *column, hasPlace bool, row []byte, numbers []int64) {
	if c.class == classBytes {
		d.content = readBytes(r, d.content[:0], codec.MaxBlob)
	}
	switch {
	case !hasPlace:
	case c.class == classBytes:
		c.putBytes(row, d.content)
	default:
		c.put(row, numbers[c.first:][:c.count], d.types)
	}
}

func (d *Decoder) readChange(r *bitio.Reader, l *layout, scales []scale, record *decodedRecord) {
	if r.Flag() {
		readIdentity(r, l, record)
		if teleported := r.Flag(); teleported && record != nil {
			record.teleportedAt = d.position + 1
		}
	}

	for i := 0; r.Flag(); i++ {
		if i += readSmall(r, len(l.columns)); i >= len(l.columns) {
			r.Fail()
			return
		}
		c := &l.columns[i]
		hasPlace := c.leaf != nil && record != nil
		for at := c.first; at < c.first+c.count; at++ {
			surprise := readNumber(r, scales[i].order())
			scales[i].note(surprise)
			if hasPlace {
				record.move(at, unzigzag(surprise), c.hasTrend())
			}
		}
		if hasPlace {
			d.finishColumn(r, c, true, record.Row, record.numbers)
		} else {
			d.finishColumn(r, c, false, nil, nil)
		}
	}
}

func (r *decodedRecord) move(at int, surprise int64, hasTrend bool) {
	difference := r.trends[at] + surprise
	r.numbers[at] += difference
	if hasTrend {
		r.trends[at] = difference
	}
}

func (d *Decoder) remove(record *decodedRecord, leftScope bool, v Visitor) {
	if record == nil {
		return
	}
	if v != nil {
		v.Remove(record.ID, leftScope)
	}
	last := d.live[len(d.live)-1]
	last.liveAt = record.liveAt
	d.live[last.liveAt] = last
	d.live = d.live[:len(d.live)-1]
	record.ID = 0
}
