package migration

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/fragment"
	"github.com/libnetcode/libnetcode/replication/internal/link"
)

// MessageKind says what a message from the host is. Its values travel.
type MessageKind uint8

// The kinds.
const (
	// KindPlan has a [Plan].
	KindPlan MessageKind = iota + 1
	// KindCheckpoint has the difference from the connection's last [Image].
	KindCheckpoint
	// KindPrepare says that the host is about to hand over. The client stops its ticks, and says when the host has all it has sent.
	KindPrepare
)

// MaxCheckpointBytes is the size of the largest checkpoint.
const MaxCheckpointBytes = 256 << 20

// messageHeaderBytes is a message's kind, and the size of its body in 32 bits.
const messageHeaderBytes = 5

var errMalformed = errors.New("a message about host migration is malformed")

// Sender is the link source that delivers the host's messages to one client, in order. It is apart from the control channel, so
// that a checkpoint shares the budget with the client's own updates and holds up nothing else.
type Sender struct {
	fragment.Sender
	unsent []byte
	// The last plan ends so many bytes into unsent, and what has been sent of it is in the pieces with numbers below planPieces.
	planBytes  int
	planPieces uint64
}

// NewSender adds a sender to a link.
func NewSender(l *link.Link) *Sender {
	s := &Sender{Sender: fragment.Sender{FrameKind: link.KindMigration}}
	l.Add(s, 0, 1)
	return s
}

// Send queues a message.
func (s *Sender) Send(kind MessageKind, body []byte) {
	s.unsent = binary.LittleEndian.AppendUint32(append(s.unsent, byte(kind)), uint32(len(body)))
	s.unsent = append(s.unsent, body...)
	if kind == KindPlan {
		s.planBytes = len(s.unsent)
	}
}

// HasDeliveredPlan reports whether the last plan has arrived, even if a later checkpoint has not.
func (s *Sender) HasDeliveredPlan() bool { return s.planBytes <= 0 && s.DeliveredBefore(s.planPieces) }

// IsIdle reports whether every message has been sent once.
func (s *Sender) IsIdle() bool { return len(s.unsent) == 0 && !s.Sender.Pending() }

// IsDrained reports whether every message has arrived.
func (s *Sender) IsDrained() bool { return len(s.unsent) == 0 && s.Drained() }

// Pending implements [link.Source].
func (s *Sender) Pending() bool { return s.Sender.Pending() || (len(s.unsent) > 0 && s.HasRoom()) }

// Write implements [link.Source].
func (s *Sender) Write(packet *link.Packet) {
	if len(s.unsent) > 0 && s.HasRoom() && !s.Sender.Pending() {
		size := min(len(s.unsent), fragment.PieceBytes)
		s.Push(link.KindMigration, s.unsent[:size])
		s.unsent = s.unsent[size:]
		if s.planBytes > 0 {
			s.planBytes -= size
			s.planPieces = s.NextNumber()
		}
	}
	s.Sender.Write(packet)
}

// Receiver is a client's end of a [Sender]. The zero value is ready.
type Receiver struct {
	fragments fragment.Receiver
	early     map[uint64][]byte // the pieces that have overtaken another, by number
	next      uint64
	inOrder   []byte
}

// Frame takes one piece.
func (r *Receiver) Frame(body []byte) error {
	r.fragments.MaxBytes = fragment.PieceBytes
	return r.fragments.Frame(body, r)
}

// Reassembled implements [fragment.Sink].
func (r *Receiver) Reassembled(_ link.Kind, number uint64, piece []byte) error {
	if len(piece) == 0 || len(piece) > fragment.PieceBytes || len(r.inOrder) > MaxCheckpointBytes {
		return errMalformed
	}
	if r.early == nil {
		r.early = map[uint64][]byte{}
	}
	r.early[number] = slices.Clone(piece)
	for ; r.early[r.next] != nil; r.next++ {
		r.inOrder = append(r.inOrder, r.early[r.next]...)
		delete(r.early, r.next)
	}
	return nil
}

// Next takes the next message, if all of it has arrived.
func (r *Receiver) Next() (kind MessageKind, body []byte, found bool) {
	if len(r.inOrder) < messageHeaderBytes {
		return 0, nil, false
	}
	rest := r.inOrder[messageHeaderBytes:]
	size := uint64(binary.LittleEndian.Uint32(r.inOrder[1:]))
	if size > uint64(len(rest)) {
		return 0, nil, false
	}
	kind = MessageKind(r.inOrder[0])
	r.inOrder = rest[size:]
	return kind, rest[:size], true
}
