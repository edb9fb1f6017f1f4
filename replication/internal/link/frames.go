package link

import (
	"github.com/libnetcode/libnetcode/internal/wire"
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
)

// Frames goes through the frames of a packet without acting on them, for a meter. It takes any bytes.
type Frames struct{ in bitio.Cursor }

// FramesOf starts before a packet's first frame.
func FramesOf(packet []byte) Frames {
	if hasHello(packet) {
		packet = packet[helloBytes+len(wire.OfferIn(packet[helloBytes:])):]
	}
	f := Frames{bitio.NewCursor(packet)}
	f.in.Uvarint()
	return f
}

// Next returns a frame, and its size with its header. The size is 0 after the last.
func (f *Frames) Next() (kind Kind, body []byte, size int) {
	frame := f.in.Uint16()
	body = f.in.Bytes(uint64(frame) % (1 << frameSizeBits))
	if frame == 0 || f.in.Failed() {
		return 0, nil, 0
	}
	return Kind(frame >> frameSizeBits), body, frameHeaderBytes + len(body)
}

// Overhead returns the bytes that a packet which is sent on a path costs besides its payload.
func (l *Link) Overhead(path int) int { return l.pathAt(path).Overhead }
