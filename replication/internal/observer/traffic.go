package observer

import (
	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/snapshot"
)

// usesByKind has every kind that a frame's header can name. Those that are not listed are [observe.UseAcks].
var usesByKind = [32]observe.Use{
	link.KindJoin: observe.UseControl, link.KindWelcome: observe.UseControl, link.KindClose: observe.UseControl,
	link.KindState: observe.UseRecords, link.KindWrite: observe.UseRecords, link.KindFragment: observe.UseRecords,
	link.KindReliable: observe.UseMessages, link.KindUnreliable: observe.UseMessages,
	link.KindTiming: observe.UseTicks, link.KindTickReport: observe.UseTicks, link.KindCheck: observe.UseTicks,
	link.KindInput: observe.UseInputs, link.KindMigration: observe.UseMigration,
}

// Meter counts the players' traffic on one goroutine. It reads the packets themselves, so its totals add up to the links' own.
type Meter struct {
	Sent, Received Flow
	// Records divides up the state that is sent.
	Records *snapshot.Meter
}

// Flow is the bytes of one direction.
type Flow struct{ uses, channels, messages []uint64 }

// NewMeter returns totals of zero.
func NewMeter(s *schema.Schema) *Meter {
	return &Meter{Sent: newFlow(s), Received: newFlow(s), Records: snapshot.NewMeter(s)}
}

func newFlow(s *schema.Schema) Flow {
	return Flow{make([]uint64, observe.UseCount), make([]uint64, len(s.Declared())), make([]uint64, len(s.Messages))}
}

// Add counts a packet, given the bytes that it costs besides its payload, and the schema as the player has it.
func (f *Flow) Add(payload []byte, overhead int, peer *schema.Schema) {
	rest := len(payload) + overhead
	frames := link.FramesOf(payload)
	for {
		kind, body, size := frames.Next()
		if size == 0 {
			break
		}
		use := usesByKind[kind]
		if use == observe.UseMessages {
			use = f.addPieces(body, size, peer)
		}
		f.uses[use] += uint64(size)
		rest -= size
	}
	f.uses[observe.UsePackets] += uint64(rest)
}

// addPieces counts a channel's frame, and returns its use.
func (f *Flow) addPieces(body []byte, size int, peer *schema.Schema) observe.Use {
	c := channel.Measure(peer, body, size, f.messages)
	switch c {
	case nil, peer.Control():
		return observe.UseControl
	case peer.Relay():
		return observe.UseInputs
	case peer.Streams():
		return observe.UseStreams
	}
	f.channels[c.Index] += uint64(size)
	return observe.UseMessages
}

// AddTo adds the meter's totals to those of a report.
func (m *Meter) AddTo(totals *observe.Traffic) {
	totals.Add(&observe.Traffic{
		UseSent: m.Sent.uses, Sent: m.Sent.channels, MessageSent: m.Sent.messages,
		UseReceived: m.Received.uses, Received: m.Received.channels, MessageReceived: m.Received.messages,
		TypeBits: m.Records.Types, FieldBits: m.Records.Fields,
	})
}
