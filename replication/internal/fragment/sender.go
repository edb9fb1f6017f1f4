// Package fragment delivers frames reliably, however large they are. A frame is cut into pieces, lost pieces are sent
// again, and the receiver passes the frame on once, when it is whole. Frames may arrive in any order.
//
// Ordinary state is never sent twice, since a newer state replaces it. This package is for the state that cannot work that
// way: a field that is larger than a packet, and the last state of a record that has been destroyed.
package fragment

import (
	"cmp"
	"encoding/binary"

	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/ring"
)

const (
	// PieceBytes is the maximum size of a piece.
	PieceBytes = 1088
	// The window: a sender starts no frame while this many frames, or this many bytes, are not known to have arrived. That
	// bounds the receiver's memory too.
	windowFrames = 4096
	windowBytes  = 512 << 10
	// A piece's link note has its index in the low indexBits, and its frame's number in the rest.
	indexBits = 16
)

// Sender is the link source that sends frames in pieces. The zero value is ready.
type Sender struct {
	// FrameKind is the kind of the frames that carry the pieces. 0 means [link.KindFragment].
	FrameKind link.Kind

	frames ring.Ring[outgoing] // by number
	// The pieces that wait to be sent, as link notes. Frames of one piece go first, so that they never wait for a large one.
	small, large ring.Ring[uint64]
	smallBytes   int // in the small queue
	unacked      int // bytes
}

// outgoing is a frame that is not yet known to have arrived.
type outgoing struct {
	kind    link.Kind
	body    []byte
	unacked int // pieces
}

func piecesIn(size int) int { return max(1, (size+PieceBytes-1)/PieceBytes) }

func pieceOf(body []byte, index int) []byte {
	return body[index*PieceBytes : min(len(body), (index+1)*PieceBytes)]
}

// HasRoom reports whether [Sender.Push] may be called.
func (s *Sender) HasRoom() bool { return s.frames.Len() < windowFrames && s.unacked < windowBytes }

// Backlog returns how many pieces of large frames wait to be sent.
func (s *Sender) Backlog() int { return s.large.Len() }

// SmallBacklog returns how many bytes of one-piece frames wait to be sent.
func (s *Sender) SmallBacklog() int { return s.smallBytes }

// NextNumber returns the number that [Sender.Push] will give the next frame.
func (s *Sender) NextNumber() uint64 { return s.frames.Tail() }

// Push queues a copy of a frame, and returns its number.
func (s *Sender) Push(kind link.Kind, body []byte) uint64 {
	number := s.frames.Tail()
	frame := s.frames.Extend()
	*frame = outgoing{kind: kind, body: append(frame.body[:0], body...), unacked: piecesIn(len(body))}
	s.unacked += len(body)
	for index := range frame.unacked {
		s.enqueue(number<<indexBits | uint64(index))
	}
	return number
}

// Delivered reports whether every piece of a frame has been acknowledged.
func (s *Sender) Delivered(number uint64) bool {
	return number < s.frames.Head() || s.frames.At(number).unacked == 0
}

// DeliveredBefore reports whether every frame with a lower number has been delivered.
func (s *Sender) DeliveredBefore(number uint64) bool { return number <= s.frames.Head() }

// Drained reports whether every frame has been delivered.
func (s *Sender) Drained() bool { return s.frames.Len() == 0 }

// enqueue queues one piece to be sent.
func (s *Sender) enqueue(note uint64) {
	size := len(s.frames.At(note >> indexBits).body)
	if size > PieceBytes {
		s.large.Push(note)
		return
	}
	s.small.Push(note)
	s.smallBytes += size
}

// Pending implements [link.Source].
func (s *Sender) Pending() bool { return s.small.Len()+s.large.Len() > 0 }

// Write implements [link.Source].
func (s *Sender) Write(packet *link.Packet) {
	s.WriteSmall(packet)
	s.WriteLarge(packet)
}

// WriteSmall is [Sender.Write] for only the frames of one piece.
func (s *Sender) WriteSmall(packet *link.Packet) { s.writeFrom(&s.small, packet) }

// WriteLarge is [Sender.Write] for only the frames of several pieces.
func (s *Sender) WriteLarge(packet *link.Packet) { s.writeFrom(&s.large, packet) }

// writeFrom writes the pieces in a queue, until one does not fit.
func (s *Sender) writeFrom(queue *ring.Ring[uint64], packet *link.Packet) {
	for ; queue.Len() > 0; queue.Drop(1) {
		note := *queue.Front()
		number := note >> indexBits
		index := note % (1 << indexBits)
		frame := s.frames.At(number)
		piece := binary.AppendUvarint(packet.Body()[:0], uint64(frame.kind))
		piece = binary.AppendUvarint(piece, number)
		piece = binary.AppendUvarint(piece, uint64(len(frame.body)))
		if len(frame.body) > PieceBytes {
			piece = binary.AppendUvarint(piece, index)
		}
		piece = append(piece, pieceOf(frame.body, int(index))...)
		if len(piece) > packet.Room() {
			return
		}
		packet.Commit(cmp.Or(s.FrameKind, link.KindFragment), len(piece), note)
		if queue == &s.small {
			s.smallBytes -= len(frame.body)
		}
	}
}

// Acked implements [link.Source].
func (s *Sender) Acked(note uint64) {
	frame := s.frames.At(note >> indexBits)
	frame.unacked--
	if frame.unacked == 0 {
		s.unacked -= len(frame.body)
	}
	for s.frames.Len() > 0 && s.frames.Front().unacked == 0 {
		s.frames.Drop(1)
	}
}

// Lost implements [link.Source].
func (s *Sender) Lost(note uint64) { s.enqueue(note) }
