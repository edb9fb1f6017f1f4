// Package relay passes the players' inputs from the server on to the clients, one message for each tick. A client that
// predicts gets those of the players whom it can see, to simulate them. A client in lockstep gets all, and runs the whole game from them.
//
// On the server, a [Broadcaster] encodes each tick once for all the clients of a revision, and a [Sender] queues it for one
// client. A client from which some player is hidden gets an encoding of its own. On a client, a [Receiver] reads the messages.
//
// In lockstep a client also needs a world to start from, when it joins and whenever its hash differs from the server's. The
// [Sender] sends that world state in pieces on the control channel, and a [WorldStateReceiver] puts them together.
package relay

import (
	"encoding/binary"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/input"
	"github.com/libnetcode/libnetcode/replication/internal/roster"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// A message has a tick, the world's hash after that tick (or 0, outside lockstep) and the inputs. The inputs are a delta from
// those of the message before, unless the envelope's request field is flagNoBaseline.
const flagNoBaseline = 1

// Broadcaster encodes the inputs of each tick for the clients of one revision.
type Broadcaster struct {
	state   *world.State
	players *roster.Roster
	body    *schema.Body // the input, as that revision has it

	current, previous *input.TickInputs
	empty             *input.TickInputs // the baseline for a client that has none
	hash              uint64
	delta             channel.Message // current, as a delta from previous

	// These are scratch memory.
	encoded, row       []byte
	shown, shownBefore *input.TickInputs
}

// NewBroadcaster returns a broadcaster for clients whose input has the given body.
func NewBroadcaster(state *world.State, players *roster.Roster, body *schema.Body) *Broadcaster {
	slots := len(players.Players)
	b := &Broadcaster{
		state: state, players: players, body: body, row: make([]byte, body.Size),
		current: input.NewTickInputs(body, slots), previous: input.NewTickInputs(body, slots), empty: input.NewTickInputs(body, slots),
		shown: input.NewTickInputs(body, slots), shownBefore: input.NewTickInputs(body, slots),
	}
	b.encoded = make([]byte, 2*binary.MaxVarintLen64+b.current.MaxBytes())
	return b
}

// advance encodes the inputs with which the game has just run a tick, unless that has been done already.
func (b *Broadcaster) advance(tick store.Tick, hash uint64) {
	if b.current.Tick == tick {
		return
	}
	b.previous.Set(b.current)
	b.current.Tick = tick
	b.hash = hash
	for slot, player := range b.players.Players {
		if player == nil {
			b.current.Free(slot)
		} else {
			b.copyInput(slot, player)
		}
	}
	if b.delta.Buffer != nil {
		b.delta.Buffer.Release()
	}
	b.delta = b.encode(b.current, b.previous)
}

func (b *Broadcaster) copyInput(slot int, player *roster.Player) {
	inputs := b.state.Inputs
	b.current.Players[slot] = input.PlayerStatus{Serial: b.players.Serial(slot), Missing: inputs.Status[slot] == input.StatusMissing}
	if player.Inputs.Group == &b.body.Group {
		// The player has this revision, so its quantised input can be copied. Quantising the row again could move a rotation.
		b.current.Input(slot).Set(player.Inputs.Consumed)
		return
	}
	b.body.Group.Quantise(b.current.Input(slot), b.body.Trimmed(inputs.Row(slot), b.row), nil)
}

// only returns the inputs of some of the players. That is all itself if they are all its players, and otherwise a copy in scratch.
func only(players bitset.Set, all, scratch *input.TickInputs) *input.TickInputs {
	for slot, player := range all.Players {
		if player.Serial != 0 && !players.Has(slot) {
			scratch.SetOnly(all, players)
			return scratch
		}
	}
	return all
}

// deltaFor returns the current tick's message for a client that gets some players' inputs, and got others' in the tick before.
// The caller releases its buffer.
func (b *Broadcaster) deltaFor(players, playersBefore bitset.Set) channel.Message {
	inputs := only(players, b.current, b.shown)
	baseline := only(playersBefore, b.previous, b.shownBefore)
	if inputs != b.current || baseline != b.previous {
		return b.encode(inputs, baseline)
	}
	b.delta.Buffer.Hold()
	return b.delta
}

// firstFor is like deltaFor, for a client that has no baseline.
func (b *Broadcaster) firstFor(players bitset.Set) channel.Message {
	return b.encode(only(players, b.current, b.shown), b.empty)
}

// encode returns a message with the current tick's inputs, as a delta from a baseline. The caller releases its buffer.
func (b *Broadcaster) encode(inputs, baseline *input.TickInputs) channel.Message {
	header := binary.AppendUvarint(b.encoded[:0], uint64(b.current.Tick))
	header = binary.AppendUvarint(header, b.hash)
	w := bitio.NewWriter(b.encoded)
	w.Rewind(8 * len(header))
	inputs.Write(&w, baseline)
	return channel.Message{Envelope: channel.Envelope{Type: channel.Raw}, Buffer: b.state.Pool.Copy(b.encoded[:w.Bytes()])}
}
