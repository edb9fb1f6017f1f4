package bitio

import "encoding/binary"

// Code is a run of up to [MaxWidth] bits that is ready to be written. The low eight bits hold its width, and its
// value lies above them.
type Code uint64

// NewCode returns the code of a value that fits in width bits.
func NewCode(value uint64, width uint) Code { return Code(value<<8 | uint64(width)) }

// Value returns the code's bits.
func (c Code) Value() uint64 { return uint64(c >> 8) }

// Width returns how many bits the code has.
func (c Code) Width() uint { return uint(uint8(c)) }

// Then appends a value. The two must fit in [MaxWidth] bits.
func (c Code) Then(value uint64, width uint) Code { return c + NewCode(value<<(c.Width()&63), width) }

// WriteAll adds some codes.
func (w *Writer) WriteAll(codes []Code) {
	buffer, at := w.buffer, w.at
	// partial is the bits of the unfinished byte. Reading them back from the buffer would wait for each store.
	partial := uint64(buffer[at/8]) & (1<<(at%8) - 1)
	for _, c := range codes {
		i := at / 8
		word := partial | c.Value()<<(at%8)
		binary.LittleEndian.PutUint64(buffer[i:i+8:i+8], word)
		finishedBits := (at%8 + c.Width()) & 56 // rounded down to whole bytes
		partial = word >> finishedBits
		at += c.Width()
	}
	w.at = at
}

// AtEnd reports whether nothing is left but the clear bits that fill the last byte.
func (r *Reader) AtEnd() bool { return r.at+8 > uint(len(r.buffer))*8 && r.peek() == 0 }
