package replication_test

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/internal/wire"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

const roamSchema = talkSchema + "input: {step: {type: int}}\n"

// play has a client set a new input, and a record move, at each tick.
func (g *game) play(client *node) replication.RecordID {
	id := g.create(0, replication.OwnerServer)
	g.server.simulate = func(step replication.Step) { g.server.body(id).Position[0] = float32(step.Tick % 500) }
	client.simulate = func(step replication.Step) {
		require.NoError(g.T, client.SetInput(replication.BytesOf(new(int32(step.Tick)))))
	}
	g.run(3 * time.Second)
	return id
}

// roam gives a client another address, of which it is not told.
func (g *game) roam(client *node, address string) {
	require.NoError(g.T, client.tap.Close())
	client.tap.Endpoint = g.Open(address).Endpoint
}

func (g *game) playerAddress() string {
	info, _ := g.server.Client(0)
	return info.Address.String()
}

func TestPlayResumesWithinTwoRoundTripsOfAnAddressChange(t *testing.T) {
	for _, latency := range []time.Duration{20, 40, 100} {
		g := newGame(t, 1, roamSchema)
		g.SetConditions(simnet.Conditions{Latency: latency * time.Millisecond})
		client := g.join()
		id := g.play(client)
		g.roam(client, "10.7.0.1:5")
		before, missed := client.body(id).Position, g.server.link().MissedInputs
		took := g.until("the record moves", func() bool { return client.body(id).Position != before })
		require.LessOrEqual(t, took, 4*latency*time.Millisecond+frameTime)
		require.Equal(t, []any{0, "10.7.0.1:5", uint64(1), uint64(1)}, []any{client.ClientIndex(), g.playerAddress(), client.link().Migrations, g.server.link().Migrations})
		require.Equal(t, missed, g.server.link().MissedInputs, "inputs count from wherever they come")
	}
}

func TestARoamingClientKeepsEveryReliableMessage(t *testing.T) {
	for seed := range uint64(4) {
		g := newGame(t, seed, talkSchema)
		g.SetConditions(rough)
		client := g.join()
		c := g.chatter()
		for move := range 12 { // some come before the last is validated, and some go back
			g.roam(client, fmt.Sprintf("10.7.0.%d:5", 1+move%5))
			c.talk(time.Duration(move*move) * 20 * time.Millisecond)
		}
		c.requireAllHeard()
		require.Equal(t, "10.7.0.2:5", g.playerAddress())
	}
}

func bytesTo(tap *simtest.Tap, address netip.AddrPort) (bytes int) {
	for _, datagram := range tap.Sent {
		if datagram.Address == address {
			bytes += len(datagram.Data)
		}
	}
	return bytes
}

func TestAPacketReplayedFromAnotherAddressMovesNothing(t *testing.T) {
	g := newGame(t, 1, roamSchema)
	client := g.join()
	id := g.play(client)
	thief := g.Open("10.6.6.6:6")
	home := g.playerAddress()
	g.server.tap.Recording = true
	client.tap.Recording = true
	thief.Recording = true
	g.run(time.Second)
	thief.Send(client.tap.Sent)
	g.run(time.Second)
	require.Zero(t, bytesTo(g.server.tap, thief.Address()))

	client.tap.Muted, thief.Sent = true, nil // now each copy gets there first
	for range 100 {
		client.tap.Sent = nil
		g.frame()
		thief.Send(client.tap.Sent)
		client.tap.Endpoint.Send(client.tap.Sent)
		challenges, _ := thief.Receive()
		thief.Endpoint.Send(slices.Clone(challenges))
		require.LessOrEqual(t, bytesTo(g.server.tap, thief.Address()), bytesTo(thief, g.server.tap.Address()))
	}
	require.Positive(t, bytesTo(g.server.tap, thief.Address()))
	require.Equal(t, []any{home, uint64(0), *g.server.body(id)}, []any{g.playerAddress(), g.server.link().Migrations, *client.body(id)})
}

func TestJunkIsRefusedBeforeAnyDecryption(t *testing.T) {
	g := newGame(t, 1, bodySchema)
	g.join()
	stranger, random := g.Open("10.6.6.6:6"), rand.NewChaCha8([32]byte{})
	for kind := range byte(9) {
		junk := make([]byte, 1+2+8+9+16)
		_, _ = random.Read(junk)
		junk[0] = 0x27 + kind
		stranger.Send([]netcode.Datagram{{Address: g.server.tap.Address(), Data: junk}})
	}
	g.frame()
	refused := g.server.Stats().Refusals
	require.Equal(t, []uint64{1, 8, 0}, []uint64{refused.Count(netcode.RefusedMalformed), refused.Count(netcode.RefusedUnknownSender), refused.Count(netcode.RefusedForgery)})
}

// requireUnrelatedIDs checks that no half of a connection id comes twice, and that each bit is set in about half of them.
func requireUnrelatedIDs(t *testing.T, sent []netcode.Datagram) {
	seen := map[uint32]bool{}
	var set [64]int
	for _, datagram := range sent {
		var packet wire.Packet
		require.True(t, wire.IsExtended(datagram.Data) && packet.ParseExtended(true, datagram.Data))
		seen[uint32(packet.ConnectionID)] = true
		seen[uint32(packet.ConnectionID>>32)] = true
		for bit := range set {
			set[bit] += int(packet.ConnectionID >> bit & 1)
		}
	}
	require.Greater(t, len(sent), 400)
	require.Len(t, seen, 2*len(sent))
	for _, count := range set {
		require.InDelta(t, 0.5, float64(count)/float64(len(sent)), 0.12)
	}
}

func TestConnectionIDsDoNotLinkAClientsPaths(t *testing.T) {
	g, second := newTwoPaths(t, replication.MultipathDuplicate, near, far)
	g.play(g.client)
	g.client.tap.Recording, second.Recording = true, true
	g.run(3 * time.Second)
	g.roam(g.client, "10.7.0.1:5")
	g.run(3 * time.Second)
	require.Equal(t, "10.7.0.1:5", g.playerAddress())
	require.NotEmpty(t, second.Sent)
	requireUnrelatedIDs(t, slices.Concat(g.client.tap.Sent, second.Sent))
}

func TestAPacketWithAnAlteredConnectionIDIsRefused(t *testing.T) {
	g := newGame(t, 1, bodySchema)
	client := g.join()
	g.run(time.Second)
	client.tap.Recording, client.tap.Muted = true, true
	for i := range wire.ConnectionIDBytes {
		client.tap.Sent = nil
		client.KeepAlive()
		data := client.tap.Sent[0].Data
		data[1+int(data[0]>>4)+i] ^= 1
		client.tap.Endpoint.Send(client.tap.Sent)
	}
	g.frame()
	refused := g.server.Stats().Refusals
	require.EqualValues(t, wire.ConnectionIDBytes, refused.Count(netcode.RefusedUnknownSender)+refused.Count(netcode.RefusedForgery))
}

func TestEveryClientOfALargeServerCanRoamToAnothersAddress(t *testing.T) {
	const count = 40 // more than two groups of ids
	g := newGame(t, 1, bodySchema, slots(count))
	for range count {
		g.join()
	}
	g.run(time.Second)
	for range 3 {
		first := g.clients[0].tap.Endpoint
		for i, client := range g.clients[:count-1] {
			client.tap.Endpoint = g.clients[i+1].tap.Endpoint
		}
		g.clients[count-1].tap.Endpoint = first
		g.run(time.Second)
		for _, client := range g.clients {
			info, _ := g.server.Client(client.ClientIndex())
			require.Equal(t, client.tap.Address(), info.Address)
		}
	}
	g.run(15 * time.Second)
	require.Empty(t, g.server.saw(replication.EventClientLeft))
}

func TestWithoutMigrationAClientThatMovesTimesOut(t *testing.T) {
	g := newGame(t, 1, bodySchema, without(replication.ExtensionMigration))
	client := g.join()
	g.roam(client, "10.7.0.1:5")
	require.Equal(t, replication.ReasonTimedOut, g.await(g.server, replication.EventClientLeft).Reason)
}

func TestNoPacketOfAnExtendedConnectionCountsTwice(t *testing.T) {
	g := newGame(t, 1, bodySchema)
	client := g.join()
	g.run(time.Second)
	client.tap.Recording = true
	client.KeepAlive() // which is a signal, and not a payload
	g.run(time.Second)
	client.frozen = true
	g.until("the server gives up on a client of which it hears only replays", func() bool {
		client.tap.Endpoint.Send(client.tap.Sent)
		return len(g.server.saw(replication.EventClientLeft)) > 0
	})
}
