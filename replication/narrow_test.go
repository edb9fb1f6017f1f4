package replication_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// narrowMTU passes UDP payloads of up to 1,200 bytes.
const narrowMTU = 1200 + 28

const narrowSchema = bodySchema + `
  Page: {capacity: 1, fields: {text: {type: text, max: 1024}}}
channels: {talk: {mode: reliable_ordered}}
`

// hostsOwn hides that a transport can forbid fragments, which a host's own cannot.
func hostsOwn(c *replication.Config) {
	c.Transports[0] = struct{ netcode.Transport }{c.Transports[0]}
}

func TestEverythingCrossesAPathOf1200Bytes(t *testing.T) {
	for name, c := range map[string]struct {
		option
		wideAtFirst bool
	}{
		"with probes":           {option: without(0)},
		"without probes":        {option: without(replication.ExtensionPathMTU)},
		"with no extension":     {option: without(byDefault | replication.ExtensionMultipath)},
		"on a host's transport": {option: hostsOwn},
		"after it has narrowed": {option: without(0), wideAtFirst: true},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, 1, narrowSchema, budget(1_000_000), c.option)
			g.clientOptions = []option{budget(1_000_000), c.option}
			path := simnet.Conditions{Latency: 20 * ms, Loss: 0.05, MTU: narrowMTU}
			if c.wideAtFirst {
				path.MTU = 1500
			}
			g.SetConditions(path)
			client := g.join()
			ids := g.createBodies(1500)
			page := g.create(1, replication.OwnerServer)
			exchange := func(round int) {
				for _, id := range ids {
					g.server.body(id).Position[0] = float32(round)
				}
				copy(g.server.Data(page), bytes.Repeat([]byte{'a' + byte(round)}, 1024))
				message := payload(round, 100_000)
				require.NoError(t, g.server.SendBytes(0, 0, message, plain))
				require.NoError(t, client.SendBytes(replication.ToServer, 0, message, plain))
				sink := &file{}
				_, stream := g.offer(client, int64(len(message)), bytes.NewReader(message))
				require.NoError(t, client.AcceptStream(stream, nil, sink))
				g.run(2 * time.Second)

				g.requireConverged()
				require.True(t, bytes.Equal(message, sink.Bytes()), "the stream has arrived")
				require.Contains(t, client.numbers(0), round)
				require.Contains(t, g.server.numbers(0), round)
				client.events = nil
			}
			exchange(1)
			require.Equal(t, c.wideAtFirst, g.server.link().MaxPayload > 1200)
			require.Equal(t, c.wideAtFirst, client.link().MaxPayload > 1200)
			path.MTU = narrowMTU
			g.SetConditions(path)
			exchange(2)
		})
	}
}

const (
	wideInput      = "input: {order: {type: bytes, max: 120}}\n"
	narrowOwned    = "name: owned\ntick_rate: 50\nrelay_inputs: true\n" + wideInput + ownedPages
	narrowLockstep = "name: lockstep\ntick_rate: 50\nlockstep: true\n" + wideInput + narrowPages
	ownedPages     = "records: {Page: {capacity: 50, fields: {text: {type: text, max: 1024, write: owner}}}}\n"
	narrowPages    = "records:\n  Page:\n    capacity: 50\n    fields: {text: {type: text, max: 1024}}\n"
)

// narrowGames runs a test with twelve clients whose inputs fill more than a packet at each tick. The function that the test is
// given narrows the path, unless it has been narrow from the handshake on.
func narrowGames(t *testing.T, schema string, test func(t *testing.T, g *game, narrow func())) {
	for name, firstMTU := range map[string]int{"from the start": narrowMTU, "after it has narrowed": 1500} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, 1, schema, budget(1_000_000), observed)
			g.clientOptions = []option{budget(1_000_000)}
			g.SetConditions(simnet.Conditions{Latency: 20 * ms, MTU: firstMTU})
			for range 12 {
				client := g.join()
				client.simulate = func(step replication.Step) {
					order := bytes.Repeat([]byte{byte(step.Tick)}, client.Inputs().Stride)
					*replication.As[uint32](order[:4]) = 120
					require.NoError(t, client.SetInput(order))
				}
			}
			test(t, g, func() { g.SetConditions(simnet.Conditions{Latency: 20 * ms, MTU: narrowMTU}) })
			require.Empty(t, g.Logged("1,200"))
		})
	}
}

func TestInputsWritesAndReportsCrossAPathOf1200Bytes(t *testing.T) {
	narrowGames(t, narrowOwned, func(t *testing.T, g *game, narrow func()) {
		players, owner := g.clients, g.clients[0]
		var pages []replication.RecordID
		for range 20 {
			pages = append(pages, g.create(0, owner.ClientIndex()))
		}
		for _, other := range players[1:] {
			g.create(0, other.ClientIndex()) // so that its inputs are relayed
		}
		watcher := g.watch()
		write := func(letter byte) {
			text := bytes.Repeat([]byte{letter}, 600)
			for _, id := range pages {
				copy(owner.Data(id), text)
			}
			g.run(3 * time.Second)
			require.Equal(t, text, g.server.Data(pages[19])[:600])
			require.Equal(t, g.server.world(), players[11].world())
			require.Equal(t, g.server.world(), watcher.world)
		}
		write('a')
		narrow()
		write('b')

		missed := g.server.link().MissedInputs
		g.run(2 * time.Second)
		require.Equal(t, missed, g.server.link().MissedInputs)
		own, _ := g.server.Input(0)
		relayed, _ := players[11].Input(0)
		require.LessOrEqual(t, own[4]-relayed[4], byte(5), "ticks by which the relayed input is behind")
	})
}

func TestLockstepCrossesAPathOf1200Bytes(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates long games")
	}
	narrowGames(t, narrowLockstep, func(t *testing.T, g *game, narrow func()) {
		for _, id := range g.createBodies(50) { // which no client does, so each needs an image
			copy(g.server.Data(id), bytes.Repeat([]byte{'a'}, 1024))
		}
		g.run(3 * time.Second)
		narrow()
		copy(g.server.Data(g.server.Table(0).IDs[7]), "changed")
		late := g.join()
		g.run(3 * time.Second)
		g.requireConverged()
		tick, _ := g.server.Hash(0)
		require.InDelta(t, float64(tick), late.DrawTime(), 10)
		require.InDelta(t, float64(tick), g.clients[0].DrawTime(), 10)
	})
}

func TestAPathThatDropsDatagramsOf1200BytesIsReported(t *testing.T) {
	g := newGame(t, 1, bodySchema)
	g.SetConditions(simnet.Conditions{Latency: 20 * ms, MTU: narrowMTU - 60})
	g.join()
	g.createBodies(2000)
	g.run(20 * time.Second)
	require.Len(t, g.Logged("1,200 bytes"), 1)
}
