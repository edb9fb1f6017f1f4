// Package bitio reads and writes values that do not fill whole bytes, so that a field takes only the bits that it
// needs. Bits run from the lowest of each byte to the highest, and a value's lowest bit comes first. [Cursor] reads
// the parts of a frame that are whole bytes.
//
// Readers take untrusted input. They never panic: they give zeros and remember the failure, so a caller can read a
// whole frame and check once at the end.
package bitio

import (
	"encoding/binary"
	"math/bits"
)

const (
	// MaxWidth is the maximum number of bits in one value. With up to 7 bits before it in its first byte, a value
	// still fits one 64-bit load or store.
	MaxWidth = 56
	// Slack is how many bytes past the last bit a Writer may overwrite.
	Slack = 8
)

// Writer fills a buffer, which must be large enough: it checks nothing.
type Writer struct {
	buffer []byte
	at     uint
}

// NewWriter starts at the beginning of a buffer.
func NewWriter(buffer []byte) Writer { return Writer{buffer: buffer} }

// Bits returns how many bits have been written.
func (w *Writer) Bits() int { return int(w.at) }

// Bytes returns how many bytes hold them. The spare bits of the last byte are zero after any write.
func (w *Writer) Bytes() int { return int(w.at+7) / 8 }

// Rewind moves to a position in bits. The next write replaces whatever follows it.
func (w *Writer) Rewind(bits int) { w.at = uint(bits) }

// Write adds a value that fits in width bits.
func (w *Writer) Write(value uint64, width uint) {
	i, used := w.at/8, w.at%8 // the byte to write at, and how many of its bits must be kept
	tail := w.buffer[i : i+8 : i+8]
	binary.LittleEndian.PutUint64(tail, uint64(tail[0])&(1<<used-1)|value<<used)
	w.at += width
}

// Copy adds the first count bits of a buffer that another writer filled. That buffer must include its [Slack].
func (w *Writer) Copy(from []byte, count uint) {
	for count > MaxWidth {
		w.Write(binary.LittleEndian.Uint64(from)&(1<<MaxWidth-1), MaxWidth)
		from = from[MaxWidth/8:]
		count -= MaxWidth
	}
	w.Write(binary.LittleEndian.Uint64(from)&(1<<count-1), count)
}

// Flag adds one bit, and returns it.
func (w *Writer) Flag(set bool) bool {
	var bit uint64
	if set {
		bit = 1
	}
	w.Write(bit, 1)
	return set
}

// GolombCode returns the bits that [Writer.Golomb] writes, and how many there are. The bits are valid only if there
// are no more than 64.
//
// The code is of value + 2^k. If that has width bits below its highest, the code is width-k zeros, a one, and those
// bits. Each "&63" spares the compiler a check on a shift.
func GolombCode(value uint64, k uint) (code uint64, length uint) {
	value += 1 << (k & 63)
	width := uint(bits.Len64(value|1)) - 1 // value is never 0, and the "|1" spares the compiler a test for that
	return (value&^(1<<(width&63))<<1 | 1) << ((width - k) & 63), 2*width - k + 1
}

// Golomb adds a value below 2^55 in the exponential Golomb code of order k, which suits numbers that are usually
// small. Values below 2^k take k+1 bits, and each doubling after that takes two more. With k = 0, the value 0 takes
// one bit, 1 and 2 take three, and 3 to 6 take five.
func (w *Writer) Golomb(value uint64, k uint) {
	code, length := GolombCode(value, k)
	if length > MaxWidth { // write the zeros and the one first, and then the rest
		width := (length + k) / 2
		w.Write(1<<(width-k), width-k+1)
		code = (value + 1<<k) &^ (1 << width)
		length = width
	}
	w.Write(code, length)
}

// Reader takes values from a buffer. Past its end, or after a bad code, it gives zeros and has failed.
type Reader struct {
	buffer []byte
	at     uint
}

// NewReader starts at the beginning of a buffer.
func NewReader(buffer []byte) Reader { return Reader{buffer: buffer} }

// Failed reports whether the input ran out or was malformed. If so, nothing that was read can be trusted.
func (r *Reader) Failed() bool { return r.at > uint(len(r.buffer))*8 }

// Bytes returns how many bytes hold the bits that have been read.
func (r *Reader) Bytes() int { return int(r.at+7) / 8 }

// Fail marks the input as malformed.
func (r *Reader) Fail() { r.at = uint(len(r.buffer))*8 + 8 }

// peek returns at least the next [MaxWidth] bits, with zeros past the end.
func (r *Reader) peek() uint64 {
	tail := r.buffer[min(r.at/8, uint(len(r.buffer))):]
	if len(tail) >= 8 {
		return binary.LittleEndian.Uint64(tail) >> (r.at % 8)
	}
	var padded [8]byte
	copy(padded[:], tail)
	return binary.LittleEndian.Uint64(padded[:]) >> (r.at % 8)
}

// Read takes a value of width bits.
func (r *Reader) Read(width uint) uint64 {
	value := r.peek() & (1<<width - 1)
	r.at += width
	return value
}

// Flag takes one bit.
func (r *Reader) Flag() bool { return r.Read(1) != 0 }

// Golomb takes a value that [Writer.Golomb] wrote with the same k.
func (r *Reader) Golomb(k uint) uint64 {
	zeros := uint(bits.TrailingZeros64(r.peek()))
	if zeros+k >= MaxWidth {
		r.Fail()
		return 0
	}
	r.at += zeros + 1
	width := zeros + k
	return r.Read(width) + 1<<width - 1<<k
}

// Width returns how many bits hold every value from 0 to maxValue.
func Width(maxValue int) uint { return uint(bits.Len(uint(maxValue))) }
