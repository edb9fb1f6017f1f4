//go:build netcode_invariants

package pool

import "github.com/libnetcode/libnetcode/replication/internal/invariant"

// CheckInvariants requires each spare buffer to have been released exactly as often as it was held.
func (p *Pool) CheckInvariants() {
	isSpare := map[*Buffer]bool{}
	for class, spare := range &p.spare {
		for _, b := range spare {
			switch {
			case b.holders != 0:
				invariant.Failf("a spare buffer has %d holders", b.holders)
			case isSpare[b]:
				invariant.Failf("a buffer is spare twice")
			case b.pool != p || cap(b.Data) != 1<<(smallestClassBits+class):
				invariant.Failf("a spare buffer of %d bytes is in the wrong pool or class", cap(b.Data))
			}
			isSpare[b] = true
		}
	}
}

// CheckHeld is for whatever has a buffer and has yet to release it. The buffer may be nil.
func (b *Buffer) CheckHeld(holder string) {
	if b != nil && b.holders <= 0 {
		invariant.Failf("the buffer of %s has been released", holder)
	}
}
