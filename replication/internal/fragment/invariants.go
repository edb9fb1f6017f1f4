//go:build netcode_invariants

package fragment

import "github.com/libnetcode/libnetcode/replication/internal/invariant"

// CheckInvariants requires each piece that has not been acknowledged to be either waiting or in flight. It is given the tags of those
// in flight.
func (s *Sender) CheckInvariants(inFlight []uint64) {
	pieces := map[uint64]int{} // by frame
	for _, tag := range inFlight {
		pieces[tag>>indexBits]++
	}
	for position := s.large.Head(); position < s.large.Tail(); position++ {
		pieces[*s.large.At(position)>>indexBits]++
	}
	smallBytes, unacked := 0, 0
	for position := s.small.Head(); position < s.small.Tail(); position++ {
		number := *s.small.At(position) >> indexBits
		pieces[number]++
		smallBytes += len(s.frames.At(number).body)
	}
	for number := s.frames.Head(); number < s.frames.Tail(); number++ {
		frame := s.frames.At(number)
		invariant.Equal("the number of a frame's pieces that are on their way", frame.unacked, pieces[number])
		delete(pieces, number)
		if frame.unacked > 0 {
			unacked += len(frame.body)
		}
	}
	invariant.Equal("the number of delivered frames with pieces on their way", 0, len(pieces))
	invariant.Equal("the bytes of small fragments that wait", s.smallBytes, smallBytes)
	invariant.Equal("the bytes of fragments that have not arrived", s.unacked, unacked)
}

// CheckInvariants requires the count of held bytes to be right.
func (r *Receiver) CheckInvariants() {
	held := 0
	for number := r.frames.Head(); number < r.frames.Tail(); number++ {
		if body := r.frames.At(number).body; body != nil {
			body.CheckHeld("a frame that has arrived in part")
			held += len(body.Data)
		}
	}
	invariant.Equal("the bytes of frames that have arrived in part", r.heldBytes, held)
}
