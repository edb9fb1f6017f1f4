package channel

import (
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// Measure adds the bytes of a frame's pieces to a list by message type, and returns the frame's channel, or nil if it has none. size
// includes the frame's headers, which count towards its first piece. The frame may be malformed.
func Measure(s *schema.Schema, body []byte, size int, byType []uint64) *schema.Channel {
	in := bitio.NewCursor(body)
	index := in.Uvarint()
	in.Uvarint() // the first piece's number
	if index >= uint64(len(s.Channels)) {
		return nil
	}
	c := s.Channels[index]
	for ; in.Len() > 0; size = in.Len() {
		var p piece
		if _, err := p.read(&in, s, c); err != nil {
			break
		}
		if p.Type != Raw {
			byType[p.Type] += uint64(size - in.Len())
		}
	}
	return c
}
