// Package bitset is a set of small integers, such as table slots, with one bit for each. Callers may also work on
// its 64-bit words directly.
package bitset

import (
	"iter"
	"math/bits"
)

// Set holds member i in bit i%64 of word i/64.
type Set []uint64

// New returns an empty set for members below size.
func New(size int) Set { return make(Set, (size+63)/64) }

// Emptied returns an empty set of some number of words, in this set's memory if that is large enough.
func (s Set) Emptied(words int) Set {
	if cap(s) < words {
		return make(Set, words)
	}
	clear(s[:words])
	return s[:words]
}

// Has reports whether i is a member.
func (s Set) Has(i int) bool { return s[i>>6]&(1<<(i&63)) != 0 }

// Bit returns 1 for a member, and 0 for any other.
func (s Set) Bit(i int) uint64 { return s[i>>6] >> (i & 63) & 1 }

// Add makes i a member.
func (s Set) Add(i int) { s[i>>6] |= 1 << (i & 63) }

// Remove takes i out of the set.
func (s Set) Remove(i int) { s[i>>6] &^= 1 << (i & 63) }

// RemoveRange removes every integer from first to last.
func (s Set) RemoveRange(first, last int) {
	mask := ^uint64(0) << (first & 63)
	for w := first >> 6; w <= last>>6; w++ {
		if w == last>>6 {
			mask &= 2<<(last&63) - 1
		}
		s[w] &^= mask
		mask = ^uint64(0)
	}
}

// Put adds or removes i.
func (s Set) Put(i int, member bool) {
	if member {
		s.Add(i)
	} else {
		s.Remove(i)
	}
}

// FirstAbsent returns the lowest integer that is not a member. Every integer below from must be a member.
func (s Set) FirstAbsent(from int) int {
	for w := from >> 6; w < len(s); w++ {
		if s[w] != ^uint64(0) {
			return w<<6 + bits.TrailingZeros64(^s[w])
		}
	}
	return len(s) << 6
}

// All yields the members in order. The loop's body may remove the one that it is given.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(w<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Members yields the members in one word of a set, given the word's index w. For a plain 64-bit mask, w is 0.
func Members(w int, word uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := word; rest != 0 && yield(w<<6+bits.TrailingZeros64(rest)); rest &= rest - 1 {
			continue
		}
	}
}

// Count returns how many members there are.
func (s Set) Count() (count int) {
	for len(s) >= 4 && s[0]|s[1]|s[2]|s[3] == 0 { // a large set is often empty
		s = s[4:]
	}
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

// Append adds the members to a list, in order.
func (s Set) Append(list []int32) []int32 {
	for i := range s.All() {
		list = append(list, int32(i))
	}
	return list
}
