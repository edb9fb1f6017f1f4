// Package bitpack packs values into as few bits as they need, for a game that writes its own packets. Every platform writes
// the same bits and reads the same values, as does the C header netcode_bits.h.
//
// A packet does not describe itself, so a [Reader] must make the same calls as the [Writer], with the same ranges. Each keeps its first
// error, and later calls do nothing. So make all the calls, and check once at the end.
//
// Bits fill each byte from its lowest to its highest, and a value's lowest bit comes first.
package bitpack

import (
	"errors"
	"math/bits"
	"strings"
)

// The errors.
var (
	ErrPastEnd    = errors.New("the buffer is full, or the data has run out")
	ErrOutOfRange = errors.New("a value is outside its range or is not a number, or the range is not valid")
)

// cursor is what a reader and a writer have in common.
type cursor struct {
	data     []byte
	position int // in bits
	err      error
}

// Err returns the first error.
func (c *cursor) Err() error { return c.err }

// Position returns how many bits have been written or read.
func (c *cursor) Position() int { return c.position }

// require sets an error unless a condition holds or there is one already. It reports whether there is still none.
func (c *cursor) require(holds bool, err error) bool {
	if !holds && c.err == nil {
		c.err = err
	}
	return c.err == nil
}

func (c *cursor) inRange(holds bool) bool { return c.require(holds, ErrOutOfRange) }

func (c *cursor) hasRoom(count int) bool {
	return c.require(count <= 8*len(c.data)-c.position, ErrPastEnd)
}

func (c *cursor) padding() int { return -c.position & 7 }

// Writer fills a buffer.
type Writer struct{ cursor }

// NewWriter starts writing into a buffer, up to its length. The buffer need not be cleared.
func NewWriter(buffer []byte) *Writer { return &Writer{cursor{data: buffer}} }

// Written returns the part of the buffer to send, or the first error. The spare bits of the last byte are zero.
func (w *Writer) Written() ([]byte, error) {
	if w.err != nil {
		return nil, w.err
	}
	return w.data[:(w.position+7)/8], nil
}

// Reader takes values from data that it need not trust. It never reads past the end, and each value that it returns is within
// the range that was asked for, even after an error.
type Reader struct{ cursor }

// NewReader starts reading some data.
func NewReader(data []byte) *Reader { return &Reader{cursor{data: data}} }

// WriteBits writes a value that fits in 0 to 64 bits.
func (w *Writer) WriteBits(value uint64, count int) {
	w.inRange(count >= bits.Len64(value) && count <= 64)
	if !w.hasRoom(count) || count == 0 {
		return
	}
	rest, used := w.data[w.position/8:], w.position%8
	rest[0] = rest[0]&(1<<used-1) | byte(value<<used)
	for done := 8 - used; done < count; done += 8 {
		rest[(done+used)/8] = byte(value >> done)
	}
	w.position += count
}

// ReadBits returns 0 on failure.
func (r *Reader) ReadBits(count int) uint64 {
	r.inRange(count >= 0 && count <= 64)
	if !r.hasRoom(count) || count == 0 {
		return 0
	}
	rest, used := r.data[r.position/8:], r.position%8
	value := uint64(rest[0]) >> used
	for done := 8 - used; done < count; done += 8 {
		value |= uint64(rest[(done+used)/8]) << done
	}
	r.position += count
	return value & (1<<count - 1)
}

// WriteBool writes one bit.
func (w *Writer) WriteBool(value bool) {
	var bit uint64
	if value {
		bit = 1
	}
	w.WriteBits(bit, 1)
}

// ReadBool returns false on failure.
func (r *Reader) ReadBool() bool { return r.ReadBits(1) == 1 }

// Align pads with zeros to the next whole byte.
func (w *Writer) Align() { w.WriteBits(0, w.padding()) }

// Align skips the padding that [Writer.Align] wrote.
func (r *Reader) Align() { r.inRange(r.ReadBits(r.padding()) == 0) }

// WriteInt writes an integer from low to high, in the bits that high - low needs. So 0 to 100 takes 7, and 5 to 5 takes none.
func (w *Writer) WriteInt(value, low, high int64) {
	w.inRange(value >= low && value <= high)
	w.WriteBits(uint64(value-low), bits.Len64(uint64(high-low)))
}

// ReadInt returns low on failure.
func (r *Reader) ReadInt(low, high int64) int64 {
	span := uint64(high - low)
	r.inRange(low <= high)
	above := r.ReadBits(bits.Len64(span))
	if !r.inRange(above <= span) {
		return low
	}
	return low + int64(above)
}

// WriteVarint writes a number that is usually small, in 8 bits for every 7 that it needs. This is LEB128.
func (w *Writer) WriteVarint(value uint64) {
	for ; value > 0x7f; value >>= 7 {
		w.WriteBits(value&0x7f|0x80, 8)
	}
	w.WriteBits(value, 8)
}

// ReadVarint returns 0 on failure.
func (r *Reader) ReadVarint() (value uint64) {
	for shift := 0; ; shift += 7 {
		next := r.ReadBits(8)
		if !r.inRange(shift < 63 || next <= 1) {
			return 0
		}
		value |= next & 0x7f << shift
		if next <= 0x7f {
			return value
		}
	}
}

// WriteSignedVarint writes a number that is usually near zero. 0, -1, 1, -2 and so on go as the varints 0, 1, 2, 3.
func (w *Writer) WriteSignedVarint(value int64) { w.WriteVarint(uint64(value<<1 ^ value>>63)) }

// ReadSignedVarint returns 0 on failure.
func (r *Reader) ReadSignedVarint() int64 {
	zigzag := r.ReadVarint()
	return int64(zigzag>>1 ^ -(zigzag & 1))
}

// WriteBytes writes bytes whose count the reader knows.
func (w *Writer) WriteBytes(data []byte) {
	w.hasRoom(8 * len(data))
	for _, b := range data {
		w.WriteBits(uint64(b), 8)
	}
}

// ReadBytes fills a slice, with zeros on failure.
func (r *Reader) ReadBytes(data []byte) {
	r.hasRoom(8 * len(data))
	for i := range data {
		data[i] = byte(r.ReadBits(8))
	}
}

// WriteString writes the length of a string of up to maxLength bytes, and then those bytes. None may be zero, at which C would stop.
func (w *Writer) WriteString(value string, maxLength int) {
	w.inRange(strings.IndexByte(value, 0) < 0)
	w.WriteInt(int64(len(value)), 0, int64(maxLength))
	w.WriteBytes([]byte(value))
}

// ReadString returns an empty string on failure. The string need not be UTF-8.
func (r *Reader) ReadString(maxLength int) string {
	length := int(r.ReadInt(0, int64(maxLength)))
	if !r.require(length <= len(r.data), ErrPastEnd) { // before the sender's length decides an allocation
		return ""
	}
	data := make([]byte, length)
	r.ReadBytes(data)
	if value := string(data); r.inRange(strings.IndexByte(value, 0) < 0) {
		return value
	}
	return ""
}
