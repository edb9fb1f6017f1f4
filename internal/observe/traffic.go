package observe

// Use is what some of a packet's bytes are for. Each byte has exactly one. Recordings store the values, so they cannot change.
type Use uint8

// The uses.
const (
	// UseAcks is acks, pings, credits and receipts.
	UseAcks Use = iota
	// UsePackets is what a packet has beside its frames: the headers of IP, UDP, netcode and the link, the tag, and padding.
	UsePackets
	// UseRecords is the state of records, which from a client is an owner's writes.
	UseRecords
	// UseMessages is all that is on the game's own channels.
	UseMessages
	// UseInputs is a player's inputs, and those that the server relays.
	UseInputs
	// UseTicks is tick reports, timings and hash checks.
	UseTicks
	UseStreams
	// UseControl is joining, leaving and the control channel.
	UseControl
	UseMigration

	// UseCount is how many there are.
	UseCount
)

// Traffic is totals over all players, of what was in their packets while the server had an observer.
type Traffic struct {
	// These are bytes by [Use]. They are absent from older recordings, whose other totals are estimates.
	UseSent     []uint64 `json:"use_sent,omitempty"`
	UseReceived []uint64 `json:"use_received,omitempty"`
	// These divide the bytes of [UseMessages] by channel.
	Sent     []uint64 `json:"channel_sent"`
	Received []uint64 `json:"channel_received"`
	// These are by message type. The rest of a channel's bytes are raw messages.
	MessageSent     []uint64 `json:"message_sent,omitempty"`
	MessageReceived []uint64 `json:"message_received,omitempty"`
	// TypeBits is the updates that were sent, by record type.
	TypeBits []uint64 `json:"type_bits"`
	// FieldBits is the values in those, by each field of each type in turn. The rest of a type's bits are its updates' headers.
	FieldBits []uint64 `json:"field_bits"`
}

// Lists returns each of the lists.
func (t *Traffic) Lists() []*[]uint64 {
	return []*[]uint64{&t.UseSent, &t.UseReceived, &t.Sent, &t.Received, &t.MessageSent, &t.MessageReceived, &t.TypeBits, &t.FieldBits}
}

// Add adds the totals of another [Traffic]. Each of its own lists must be empty, or as long as the other's.
func (t *Traffic) Add(other *Traffic) {
	sums := t.Lists()
	for i, totals := range other.Lists() {
		if *sums[i] == nil {
			*sums[i] = make([]uint64, len(*totals))
		}
		for j, total := range *totals {
			(*sums[i])[j] += total
		}
	}
}
