// Package pool lends out the memory of messages, so that a steady flow allocates nothing and an idle
// connection holds none. All of a session's connections share one pool. It is not safe for concurrent use.
package pool

import (
	"math/bits"

	"github.com/libnetcode/libnetcode/replication/internal/invariant"
)

const (
	// Buffers come in size classes: 64 bytes, and each power of two above that.
	smallestClassBits = 6
	classes           = 16
	// Each class keeps up to keptBytes of spare buffers, or minKept buffers if that is more.
	keptBytes = 4 << 20
	minKept   = 8
)

// Pool is spare buffers. The zero value has none.
type Pool struct{ spare [classes][]*Buffer }

// Buffer is bytes with a reference count, so that one message can wait in the queues of many connections. The bytes
// are aligned to 8.
type Buffer struct {
	Data    []byte
	pool    *Pool
	holders int
}

// classOf returns the smallest class that has room for a size.
func classOf(size int) int { return bits.Len(uint(max(size, 1)-1) >> smallestClassBits) }

// Get returns a buffer of up to 2 MiB, with one holder and whatever content it last had.
func (p *Pool) Get(size int) *Buffer {
	class := classOf(size)
	last := len(p.spare[class]) - 1
	if last < 0 {
		return &Buffer{Data: make([]byte, size, 1<<(smallestClassBits+class)), pool: p, holders: 1}
	}
	b := p.spare[class][last]
	p.spare[class] = p.spare[class][:last]
	b.Data = b.Data[:size]
	b.holders = 1
	return b
}

// Copy returns a buffer that holds a copy of some bytes.
func (p *Pool) Copy(data []byte) *Buffer {
	b := p.Get(len(data))
	copy(b.Data, data)
	return b
}

// Hold adds a holder, and returns the buffer.
func (b *Buffer) Hold() *Buffer {
	b.holders++
	return b
}

// Release removes a holder. When the last has gone, the buffer goes back to the pool. A buffer that is never
// released does no harm, since the garbage collector frees it.
func (b *Buffer) Release() {
	b.holders--
	if b.holders > 0 {
		return
	}
	if invariant.Enabled {
		invariant.Spoil(b.Data)
	}
	spare := &b.pool.spare[classOf(cap(b.Data))]
	if len(*spare) < max(minKept, keptBytes/cap(b.Data)) {
		*spare = append(*spare, b)
	} else {
		b.Data = nil // a dropped item in some ring may still point to b, and must not keep the bytes alive
	}
}
