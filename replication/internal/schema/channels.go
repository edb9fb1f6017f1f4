package schema

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/document"
)

// Limits on channels.
const (
	MaxChannels     = 32
	MaxKeys         = 1024
	MaxMessageBytes = 1 << 20
	MaxPriority     = 100
	// MessageOverhead is what each message costs its queue beyond its size. That bounds the number of messages in a
	// queue, even if they are empty.
	MessageOverhead = 128
	// ControlBytes is the size of the largest message on the control channel.
	ControlBytes = 16 << 10

	maxWeight        = 100
	maxQueueBytes    = 64 << 20
	minDefaultQueue  = 256 << 10
	relayQueueBytes  = 2 << 20
	streamQueueBytes = 4 << 20
)

// Mode is what a channel promises.
type Mode uint8

// The modes, in the order of modeNames.
const (
	Unreliable Mode = iota
	UnreliableSequenced
	ReliableUnordered
	ReliableOrdered
	ReliableSequenced
	OrderedWithUpdates
)

var modeNames = []string{
	"unreliable", "unreliable_sequenced", "reliable_unordered", "reliable_ordered", "reliable_sequenced", "ordered_with_updates",
}

// String returns the mode as a schema writes it.
func (m Mode) String() string { return modeNames[m] }

// Reliable reports whether the mode's messages are resent. Its updates, if it has them, are not.
func (m Mode) Reliable() bool { return m >= ReliableUnordered }

// Ordered reports whether a message waits for the one before it under its key.
func (m Mode) Ordered() bool { return m == ReliableOrdered || m == OrderedWithUpdates }

// Sequenced reports whether a message is dropped if a later one under its key has arrived.
func (m Mode) Sequenced() bool { return m == UnreliableSequenced || m == ReliableSequenced }

// Direction is who may send on a channel.
type Direction uint8

// The directions.
const (
	Both Direction = iota
	ToClient
	ToServer
)

var directionNames = []string{"both", "to_client", "to_server"}

// Allows reports whether something may be sent one way.
func (d Direction) Allows(toServer bool) bool { return d == Both || (d == ToServer) == toServer }

// Channel is one queue of messages in each direction of each connection.
type Channel struct {
	Name             string
	Index            int
	Mode             Mode
	Direction        Direction
	Priority, Weight int
	// Keys is how many independent orders the channel keeps. A message never waits for one with another key.
	Keys int
	// MaxBytes is the size of the largest message. QueueBytes limits the cost of all the messages that are unread.
	MaxBytes, QueueBytes int
	// Eager sends the last few small messages again with each new one, so that one loss holds up nothing.
	Eager bool
	// Echoes sends the last few small messages again in the next frame, so that one loss does not make a command late.
	Echoes bool
	// Since is the revision that added the channel, or 0 for the first.
	Since int
}

// Declared returns the channels that the schema declares, which are those that a game may send on.
func (s *Schema) Declared() []*Channel { return s.Channels[:len(s.Channels)-3] }

// Relay returns the channel that carries the players' inputs to a client.
func (s *Schema) Relay() *Channel { return s.Channels[len(s.Channels)-3] }

// Control returns the channel that carries clients' requests, and the answers.
func (s *Schema) Control() *Channel { return s.Channels[len(s.Channels)-2] }

// Streams returns the channel that carries streams. Its direction is that of their data.
func (s *Schema) Streams() *Channel { return s.Channels[len(s.Channels)-1] }

// ChannelIndex returns the index of the channel with a name, or -1.
func (s *Schema) ChannelIndex(name string) int {
	return slices.IndexFunc(s.Declared(), func(c *Channel) bool { return c.Name == name })
}

func (p *parser) parseChannels(channels, streams document.Value) {
	s := p.Schema
	since := 0
	for _, entry := range channels.Mapping().Entries {
		if len(s.Channels) == MaxChannels {
			entry.Key.Failf("a schema may have %d channels, and this is one more", MaxChannels)
			break
		}
		name := entry.Key.Identifier()
		keys := entry.Value.Named("the channel "+name).Mapping().
			Only("mode", "direction", "priority", "weight", "keys", "max_bytes", "queue_bytes", "since")
		c := s.addChannel(name, keys, 0)
		c.Since = p.parseListedSince(keys, &since)
		c.Mode = Mode(keys.Need("mode").Choice(modeNames...))
		c.Keys = int(keys.Get("keys").IntOr(1, 1, MaxKeys))
		if c.Keys > 1 && !c.Mode.Ordered() && !c.Mode.Sequenced() {
			keys.Get("keys").Failf("a channel that is %v keeps no order, so it has no keys", c.Mode)
		}
		queue := keys.Get("queue_bytes").Int(1, maxQueueBytes)
		largest := int64(MaxMessageBytes)
		if queue > 0 {
			largest = min(largest, queue)
		}
		c.MaxBytes = int(keys.Get("max_bytes").IntOr(largest, 1, largest))
		c.QueueBytes = int(queue)
		if queue == 0 {
			c.QueueBytes = max(2*(c.MaxBytes+MessageOverhead), minDefaultQueue)
		}
	}

	// The library's own channels come last, in this order.
	s.Channels = append(s.Channels, &Channel{
		Name:       "relay",
		Index:      len(s.Channels),
		Mode:       ReliableOrdered,
		Direction:  ToClient,
		Priority:   MaxPriority,
		Weight:     1,
		Keys:       1,
		MaxBytes:   MaxMessageBytes,
		QueueBytes: relayQueueBytes,
		Eager:      true,
	})
	s.Channels = append(s.Channels, &Channel{
		Name:       "control",
		Index:      len(s.Channels),
		Mode:       ReliableOrdered,
		Priority:   MaxPriority,
		Weight:     1,
		Keys:       1,
		MaxBytes:   ControlBytes,
		QueueBytes: minDefaultQueue,
	})
	c := s.addChannel("streams", streams.Mapping().Only("direction", "priority", "weight"), -1)
	c.Mode = ReliableOrdered
	c.Keys = 1
	c.MaxBytes = MaxMessageBytes
	c.QueueBytes = streamQueueBytes
}

// addChannel appends a channel, with the keys that declared channels and streams have in common.
func (s *Schema) addChannel(name string, keys document.Mapping, defaultPriority int64) *Channel {
	c := &Channel{
		Name:      name,
		Index:     len(s.Channels),
		Direction: Direction(keys.Get("direction").Choice(directionNames...)),
		Priority:  int(keys.Get("priority").IntOr(defaultPriority, -MaxPriority, MaxPriority)),
		Weight:    int(keys.Get("weight").IntOr(1, 1, maxWeight)),
	}
	s.Channels = append(s.Channels, c)
	return c
}
