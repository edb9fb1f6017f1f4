// Package channel delivers messages over a link, with the reliability and order that each channel's mode promises.
// It does not look inside messages, and leaves its caller to decide who may send what.
//
// A [Set] is one end of a connection's channels, with an [Outbox] and an [Inbox] for each. A message is cut into
// numbered pieces that each fit a packet. Reliable pieces are sent again when the link reports them lost, and the
// inbox puts them back together and in order.
//
// Flow control is by credit. A message has a cost: its size in memory plus a fixed overhead. A reliable message's
// cost counts against its channel's queue from when it is sent until the peer's game has read it. That one rule
// bounds the memory of both ends, and holds back a sender whose peer is slow.
package channel

import (
	"encoding/binary"
	"errors"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

const (
	// Raw is the type of a message that is only bytes.
	Raw = -1
	// PieceBytes is the maximum data in one piece. A piece of that size fits a packet beside the longest headers.
	PieceBytes = 1088
	overhead   = schema.MessageOverhead
	// Reserve is how many bytes [Outbox.Send] may go past a full queue. It is for the messages that open and close
	// streams.
	Reserve = 32 << 10

	maxPieces = (schema.MaxMessageBytes + PieceBytes - 1) / PieceBytes
	// A sender stays within sendWindow pieces of its oldest unacknowledged piece. That piece's message may have begun
	// up to maxPieces earlier, so the receiver allows that many more.
	receiveWindow = 8192
	sendWindow    = receiveWindow - maxPieces
)

var errMalformed = errors.New("a message frame is malformed")

// Envelope is what travels with a message's bytes.
type Envelope struct {
	// Record is the record that the message is addressed to, or 0.
	Record store.ID
	// Stamp names the state of that record which the receiver must have before it delivers the message, or is 0 for
	// none. It is a tick in a server's message, and the number of a write frame in a client's.
	Stamp uint64
	// Request is a number whose meaning depends on the message: it pairs a request with its response, and is a command's tick,
	// a control message's kind, or a relayed message's flag.
	Request uint32
	// Type is the index of the message's type in the schema, or [Raw].
	Type int16
	// Key picks one of the channel's independent orders. A message never waits for one with another key.
	Key uint16
	// Level names the level that the message belongs to, or is 0 if the message applies in any level.
	Level uint8
	// Response marks an answer to a request of that type.
	Response bool
	// Update marks a message that is sent unreliably on an ordered_with_updates channel. It is delivered only between
	// the ordered messages that it was sent between.
	Update bool
}

// Message is an envelope and its bytes.
type Message struct {
	Envelope
	Buffer *pool.Buffer
}

// Body returns the layout of the message's fields, or nil for raw bytes. The envelope's type must be in the schema.
func (e *Envelope) Body(s *schema.Schema) *schema.Body {
	switch {
	case e.Type == Raw:
		return nil
	case e.Response:
		return s.Messages[e.Type].Response
	}
	return &s.Messages[e.Type].Body
}

// memorySize returns the memory that a message takes: its size on the wire or as a struct, whichever is larger.
func (e *Envelope) memorySize(s *schema.Schema, size int) int {
	if body := e.Body(s); body != nil {
		return max(size, body.Size)
	}
	return size
}

// piece is all or part of a message, as it is on the wire.
type piece struct {
	Envelope
	// after is one more than the number of the ordered message that this one follows, or 0 for none. A
	// message's number is that of its first piece.
	after uint64
	index int32 // of the piece in its message
	size  int32 // of the whole message, in bytes
}

// count returns how many pieces the whole message has. An empty message has one.
func (p *piece) count() int { return max(1, (int(p.size)+PieceBytes-1)/PieceBytes) }

// last reports whether this is its message's last piece.
func (p *piece) last() bool { return int(p.index) == p.count()-1 }

// dataIn returns the part of a message's bytes that this piece carries.
func (p *piece) dataIn(message []byte) []byte {
	return message[int(p.index)*PieceBytes:][:p.length()]
}

// length returns how many of the message's bytes this piece carries.
func (p *piece) length() int { return min(int(p.size)-int(p.index)*PieceBytes, PieceBytes) }

// A piece begins with a byte that says which of its optional fields follow.
const (
	hasType = 1 << iota
	hasKey
	hasRecord
	hasRequest
	hasLevel
	hasAfter
	isResponse
	knownFlags = 1<<iota - 1
)

// append writes a piece and its data to a frame. The piece's after is written XORed with defaultAfter, so the usual
// value takes no space.
func (p *piece) append(frame, message []byte, defaultAfter uint64) []byte {
	flagsAt := len(frame)
	frame = append(frame, 0)
	frame = binary.AppendUvarint(frame, uint64(p.size))
	if p.count() > 1 {
		frame = binary.AppendUvarint(frame, uint64(p.index))
	}
	optional := [...]uint64{ // in the order of their flags
		uint64(p.Type - Raw), uint64(p.Key), uint64(p.Record), uint64(p.Request), uint64(p.Level), p.after ^ defaultAfter,
	}
	for i, value := range optional {
		if value != 0 {
			frame[flagsAt] |= 1 << i
			frame = binary.AppendUvarint(frame, value)
		}
	}
	if p.Record != 0 {
		frame = binary.AppendUvarint(frame, p.Stamp)
	}
	if p.Response {
		frame[flagsAt] |= isResponse
	}
	return append(frame, p.dataIn(message)...)
}

// read reads one piece, checks that it is valid on the channel, and returns its data. For a reliable piece, the
// caller must still XOR its after with [defaultAfter].
func (p *piece) read(in *bitio.Cursor, s *schema.Schema, c *schema.Channel) ([]byte, error) {
	flags := in.Uvarint()
	size := in.Uvarint()
	index := uint64(0)
	if size > PieceBytes {
		index = in.Uvarint()
	}
	optional := func(flag uint64) uint64 {
		if flags&flag == 0 {
			return 0
		}
		return in.Uvarint()
	}
	messageType := optional(hasType)
	key := optional(hasKey)
	record := optional(hasRecord)
	request := optional(hasRequest)
	level := uint8(optional(hasLevel))
	after := optional(hasAfter)
	*p = piece{} // and then field by field, for the reason that Inbox.begin gives
	p.after = after
	p.index = int32(index)
	p.size = int32(size)
	p.Record = store.ID(record)
	p.Request = uint32(request)
	p.Type = int16(messageType) + Raw
	p.Key = uint16(key)
	p.Level = level
	p.Response = flags&isResponse != 0
	if record != 0 {
		p.Stamp = in.Uvarint()
	}

	switch {
	case size > uint64(c.MaxBytes):
		return nil, errors.New("a message is larger than its channel allows")
	case flags > knownFlags || index >= uint64(p.count()) || key >= uint64(c.Keys) || messageType > uint64(len(s.Messages)):
		return nil, errMalformed
	case p.Type == Raw && p.Response:
		return nil, errMalformed
	case p.Type != Raw && (s.Messages[p.Type].Channel != c || p.Body(s) == nil):
		return nil, errors.New("a message is of a type that its channel does not carry")
	}
	data := in.Bytes(uint64(p.length()))
	if in.Failed() {
		return nil, errMalformed
	}
	return data, nil
}

// defaultAfter returns the usual value of after for the message with a number. On an ordered channel, that is the
// value for a reliable message which follows the piece just before it. Otherwise it is 0.
func defaultAfter(mode schema.Mode, reliable bool, message uint64) uint64 {
	if reliable && mode.Ordered() {
		return message
	}
	return 0
}
