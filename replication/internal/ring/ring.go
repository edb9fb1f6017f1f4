// Package ring is a queue in which each item keeps the position at which it was pushed, so a position can serve as
// a sequence number. For example, after three pushes and one drop, the ring holds positions 1 and 2.
//
// A ring grows as needed and never shrinks, so a steady flow allocates nothing. Its owner must bound its length.
package ring

// Ring holds the items at positions from Head up to Tail. The zero value is empty, at position 0.
type Ring[T any] struct {
	items      []T // a power of two of them
	head, tail uint64
}

// Head returns the position of the oldest item.
func (r *Ring[T]) Head() uint64 { return r.head }

// Tail returns the position of the next item to be pushed.
func (r *Ring[T]) Tail() uint64 { return r.tail }

// Len returns the number of items.
func (r *Ring[T]) Len() int { return int(r.tail - r.head) }

// Holds reports whether there is an item at a position.
func (r *Ring[T]) Holds(position uint64) bool { return position-r.head < r.tail-r.head }

// At returns the item at a position that the ring holds. The pointer is valid until the next Push.
func (r *Ring[T]) At(position uint64) *T { return &r.items[position&uint64(len(r.items)-1)] }

// Front returns the oldest item, or nil.
func (r *Ring[T]) Front() *T {
	if r.head == r.tail {
		return nil
	}
	return r.At(r.head)
}

// Push adds an item, and returns its position.
func (r *Ring[T]) Push(item T) uint64 {
	*r.Extend() = item
	return r.tail - 1
}

// Extend adds an item without clearing it, and returns it to be filled in. It still holds whatever was last in its
// place, so the caller can reuse that item's slices.
func (r *Ring[T]) Extend() *T {
	if r.Len() == len(r.items) {
		r.grow()
	}
	r.tail++
	return r.At(r.tail - 1)
}

// grow seldom runs, so it is kept out of its callers.
//
//go:noinline
func (r *Ring[T]) grow() {
	old := *r
	r.items = make([]T, max(8, 2*len(r.items)))
	for position := r.head; position != r.tail; position++ {
		*r.At(position) = *old.At(position)
	}
}

// Drop forgets the oldest count items. It does not clear them, so what they point to lives on.
func (r *Ring[T]) Drop(count int) { r.head += uint64(count) }

// Storage returns the memory in which the items lie, in no particular order.
func (r *Ring[T]) Storage() []T { return r.items }
