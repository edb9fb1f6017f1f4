package migration

import (
	"bytes"
	"encoding/binary"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/steps"
)

// Image is a checkpoint as bytes, in pieces with rising keys. A record's piece keeps its key from one checkpoint to the next, so
// the difference between two images is small. An image never changes once it is complete. The zero value is empty.
type Image struct {
	keys []uint64
	ends []int // where each piece ends in data
	data []byte
}

func (m *Image) add(key uint64, piece []byte) {
	m.data = append(m.data, piece...)
	m.keys = append(m.keys, key)
	m.ends = append(m.ends, len(m.data))
}

// start returns where a piece begins, which may be one past the last.
func (m *Image) start(index int) int {
	if index == 0 {
		return 0
	}
	return m.ends[index-1]
}

func (m *Image) piece(index int) []byte { return m.data[m.start(index):m.ends[index]] }

// Pieces returns how many pieces there are.
func (m *Image) Pieces() int { return len(m.keys) }

// Size returns the bytes in all the pieces.
func (m *Image) Size() int { return len(m.data) }

// A difference is a list of steps. Each begins with a number: how many of the old pieces are kept first, and then one of these in
// its low two bits.
const (
	stepEnd   = iota
	stepDrop  // the next old piece
	stepAdd   // a key, as the gap from the one before, then a size and the bytes
	stepPatch // the next old piece: runs of changed bytes, and then 0
	stepBits  = 2
)

// maxRun is the length of the longest run in a patch. A run begins with one more than 8 times the bytes skipped plus its length less 1.
const maxRun = 8

// Difference passes to a function what turns an older image into this one, once the queue has run.
func (m *Image) Difference(old *Image, q *steps.Queue, done func(difference []byte)) {
	d := &differ{old: old}
	q.AddRange(len(m.keys), func(first, end int) {
		for i := first; i < end; i++ {
			d.add(m.keys[i], m.piece(i))
		}
	})
	q.Add(func() {
		d.beginStep(stepEnd)
		done(d.data)
	})
}

// differ writes a difference, a piece at a time.
type differ struct {
	old     *Image
	at      int // the next old piece
	kept    int // how many old pieces have been kept since the last step
	lastKey uint64
	data    []byte
}

func (d *differ) beginStep(kind int) {
	d.data = binary.AppendUvarint(d.data, uint64(d.kept<<stepBits|kind))
	d.kept = 0
}

func (d *differ) add(key uint64, piece []byte) {
	old := d.old
	for d.at < len(old.keys) && (old.keys[d.at] < key || (old.keys[d.at] == key && len(old.piece(d.at)) != len(piece))) {
		d.beginStep(stepDrop)
		d.at++
	}
	switch {
	case d.at == len(old.keys) || old.keys[d.at] != key:
		d.beginStep(stepAdd)
		d.data = appendBytes(binary.AppendUvarint(d.data, key-d.lastKey), piece)
	case bytes.Equal(old.piece(d.at), piece):
		d.kept++
		d.at++
	default:
		d.beginStep(stepPatch)
		d.data = appendPatch(d.data, old.piece(d.at), piece)
		d.at++
	}
	d.lastKey = key
}

func appendPatch(difference, old, piece []byte) []byte {
	done := 0
	for at := 0; at < len(piece); at++ {
		if old[at] == piece[at] {
			continue
		}
		end := at + 1
		for end < min(len(piece), at+maxRun) && old[end] != piece[end] {
			end++
		}
		difference = binary.AppendUvarint(difference, uint64((at-done)*maxRun+end-at))
		difference = append(difference, piece[at:end]...)
		done = end
		at = end - 1
	}
	return append(difference, 0)
}

// Apply returns the image that a difference makes of this one.
func (m *Image) Apply(difference []byte) (*Image, error) {
	next := &Image{data: make([]byte, 0, len(m.data))}
	in := bitio.NewCursor(difference)
	for at := 0; ; {
		number := in.Uvarint()
		kind := number % (1 << stepBits)
		needed := number >> stepBits
		if kind == stepDrop || kind == stepPatch {
			needed++
		}
		if in.Failed() || needed > uint64(len(m.keys)-at) || len(next.data)+16*len(next.keys) > 2*MaxCheckpointBytes {
			return nil, errMalformed
		}
		for range number >> stepBits {
			next.add(m.keys[at], m.piece(at))
			at++
		}

		switch kind {
		case stepEnd:
			return next, nil
		case stepDrop:
			at++
		case stepAdd:
			key := in.Uvarint()
			if len(next.keys) > 0 {
				key += next.keys[len(next.keys)-1]
			}
			next.add(key, in.Bytes(in.Uvarint()))
		default:
			next.add(m.keys[at], m.piece(at))
			at++
			if !readPatch(&in, next.piece(len(next.keys)-1)) {
				return nil, errMalformed
			}
		}
	}
}

func readPatch(in *bitio.Cursor, piece []byte) (valid bool) {
	for run := in.Uvarint(); run != 0; run = in.Uvarint() {
		skipped := (run - 1) / maxRun
		length := (run-1)%maxRun + 1
		if skipped+length > uint64(len(piece)) {
			return false
		}
		copy(piece[skipped:], in.Bytes(length))
		piece = piece[skipped+length:]
	}
	return true
}

func appendBytes(data, value []byte) []byte {
	return append(binary.AppendUvarint(data, uint64(len(value))), value...)
}

func appendNumbers(data []byte, numbers ...uint64) []byte {
	for _, number := range numbers {
		data = binary.AppendUvarint(data, number)
	}
	return data
}
