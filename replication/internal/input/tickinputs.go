package input

import (
	"errors"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// TickInputs is the inputs that the server's game was given for one tick, by slot.
type TickInputs struct {
	Tick    store.Tick
	Players []PlayerStatus
	// GuessUntil is used on a client, which guesses that other players keep doing the same until their later inputs
	// are relayed. It is the last tick for which these inputs serve as that guess.
	GuessUntil store.Tick

	body  *schema.Body
	words []uint32
	bytes []byte
}

// PlayerStatus says who was in a player slot during a tick, and whether their input had arrived.
type PlayerStatus struct {
	// Serial tells apart the players who have used the slot. It is 0 while the slot is free.
	Serial uint32
	// Missing is whether the game got a substitute for the player's input.
	Missing bool
}

// NewTickInputs returns tick inputs in which every slot is free.
func NewTickInputs(body *schema.Body, slots int) *TickInputs {
	g := &body.Group
	t := &TickInputs{
		Players: make([]PlayerStatus, slots),
		body:    body,
		words:   make([]uint32, slots*g.Words),
		bytes:   make([]byte, slots*g.Bytes),
	}
	t.Clear()
	return t
}

// Clear frees every slot.
func (t *TickInputs) Clear() {
	for slot := range t.Players {
		t.Free(slot)
	}
}

// Free leaves a slot with no player, and nothing of its last input.
func (t *TickInputs) Free(slot int) {
	t.Players[slot] = PlayerStatus{}
	t.Input(slot).Set(t.body.Group.Default)
}

// Input returns a slot's input.
func (t *TickInputs) Input(slot int) codec.State {
	words := t.body.Group.Words
	bytes := t.body.Group.Bytes
	return codec.State{Words: t.words[slot*words:][:words], Bytes: t.bytes[slot*bytes:][:bytes]}
}

// Set copies other tick inputs, which must have as many slots.
func (t *TickInputs) Set(from *TickInputs) {
	t.Tick = from.Tick
	copy(t.Players, from.Players)
	copy(t.words, from.words)
	copy(t.bytes, from.bytes)
}

// SetOnly is [TickInputs.Set] for some of the slots. It frees the rest.
func (t *TickInputs) SetOnly(from *TickInputs, slots bitset.Set) {
	t.Set(from)
	for slot, player := range t.Players {
		if player.Serial != 0 && !slots.Has(slot) {
			t.Free(slot)
		}
	}
}

// MaxBytes returns the size of a buffer that [TickInputs.Write] cannot overrun.
func (t *TickInputs) MaxBytes() int {
	const headerBytes = 16
	return (len(t.Players)+1)*(t.body.WireBytes()+headerBytes) + bitio.Slack
}

// Write encodes the tick inputs as a delta from earlier ones. Only the slots whose player or input differs are
// written.
func (t *TickInputs) Write(w *bitio.Writer, earlier *TickInputs) {
	next := 0
	for slot, player := range t.Players {
		changed := !t.Input(slot).Equal(earlier.Input(slot))
		if !changed && player == earlier.Players[slot] {
			continue
		}
		w.Golomb(uint64(slot-next+1), 0)
		if w.Flag(player.Serial != earlier.Players[slot].Serial) {
			w.Write(uint64(player.Serial), 32)
		}
		w.Flag(player.Missing)
		if w.Flag(changed) {
			t.body.Group.WriteWhole(w, t.Input(slot))
		}
		next = slot + 1
	}
	w.Golomb(0, 0)
}

// Read applies a delta from [TickInputs.Write]. Before the call, t must hold the earlier tick inputs.
func (t *TickInputs) Read(r *bitio.Reader) error {
	slot := -1
	for gap := r.Golomb(0); gap != 0; gap = r.Golomb(0) {
		if gap >= uint64(len(t.Players)-slot) {
			r.Fail()
			break
		}
		slot += int(gap)
		if r.Flag() {
			t.Players[slot].Serial = uint32(r.Read(32))
		}
		t.Players[slot].Missing = r.Flag()
		if r.Flag() {
			t.body.Group.ReadWhole(r, t.Input(slot))
		}
	}
	if r.Failed() {
		return errors.New("the inputs that it relayed are malformed")
	}
	return nil
}
