package replication_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"iter"
	"math"
	"net/netip"
	"os"
	"runtime/metrics"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/link"
)

// The rows of these types, and of every other in the schema, begin with a health from 0 to 100.
const (
	fuzzRunner = iota
	fuzzCrate
	fuzzShot
	fuzzRock
	_ // the match
	fuzzKite
)

const (
	fuzzFrames     = 64
	framesToShow   = 20 // what a forgery has done
	handoverFrame  = 32
	fuzzedSlot     = 1
	fuzzInLockstep = `{name: everything, tick_rate: 50, lockstep: true, channels: {ordered: {mode: reliable_ordered}},
  input: {push: {type: int, min: -3, max: 3}}, records: {
  Runner: {capacity: 4, fields: {health: {type: int, min: 0, max: 100}, place: {type: vec2, interpolated: true}}},
  Crate: {capacity: 6, on_owner_leave: destroy, fields: {health: {type: int, min: 0, max: 100}, label: {type: text, max: 7, optional: Label}}}}}`
)

// direction is the way that a payload goes.
type direction int

const (
	toServer direction = iota
	toClient
)

// scene is one of the games that are played.
type scene uint8

const (
	sceneEverything scene = iota
	sceneLockstep
	scenePatched  // the player has an older revision, and reports its corrections for an observer
	sceneHandover // the player is a successor, and takes over from the checkpoint that it has been sent
	sceneObserver // the player is an observer
	sceneCount
)

// intercepted is a game whose one client plays through a go-between. That holds the keys of both connections, and so
// can put anything in the place of a payload. Another client plays directly.
type intercepted struct {
	*game
	scene             scene
	player, bystander *node
	front             *netcode.Server
	back              *netcode.Client
	// payloads is all that was sent each way, and forged what goes in place of some, by their places there.
	payloads [2][][]byte
	forged   [2]map[int][]byte
}

func everythingSchema() string { return string(must(os.ReadFile("testdata/everything.yaml"))) }

// patchedEverything has a new field and a new type, and has grown in each way that a schema can.
func patchedEverything() string {
	return "revision: 2\nmin_revision: 1\n" + strings.NewReplacer(
		"[red, green, blue]", "[red, green, blue, {name: gold, since: 2, fallback: red}]",
		"[hot, wet]", "[hot, wet, {name: molten, since: 2, fallback: hot}]",
		"capacity: 6", "capacity: 8\n    before: {revision: 2, capacity: 6}",
		"max: 7,", "max: 12, before: {revision: 2, max: 7},",
		"Item, list: 2,", "Item, list: 3, before: {revision: 2, list: 2},",
		"max: 9, aspect", "max: 99, before: {revision: 2, max: 9}, aspect",
		"      blob:", "      grip: {type: int, min: 0, max: 9, write: owner, since: 2}\n      blob:",
		"channels:", "  Trap: {capacity: 2, fields: {health: {type: int, min: 0, max: 100}}, since: 2}\nchannels:",
	).Replace(everythingSchema())
}

// sceneSchemas returns, by scene, the server's schema and the player's.
var sceneSchemas = sync.OnceValue(func() [sceneCount][2]*replication.Schema {
	compile := func(text string) *replication.Schema { return must(replication.ParseSchema("", []byte(text))) }
	everything, lockstep := compile(everythingSchema()), compile(fuzzInLockstep)
	return [...][2]*replication.Schema{
		sceneEverything: {everything, everything},
		sceneLockstep:   {lockstep, lockstep},
		scenePatched:    {compile(patchedEverything()), everything},
		sceneHandover:   {everything, everything},
		sceneObserver:   {everything, compile(observe.Schema)},
	}
})

func intercept(t require.TestingT, s scene, options ...option) *intercepted {
	g := &intercepted{game: &game{Simulation: simtest.New(t, 1), schema: sceneSchemas()[s][0], step: frameTime}, scene: s}
	options = append(options, slots(3), observed, func(c *replication.Config) { c.CheckHashes = true })
	g.server = g.newNode(g.schema, replication.ModeDedicatedServer, serverAddress, options)
	g.clientOptions = []option{func(c *replication.Config) { c.DisabledExtensions = 0xf }}
	g.bystander, g.player = g.join(), g.newClient(sceneSchemas()[s][1])
	if s == scenePatched {
		require.NoError(t, g.newClient(sceneSchemas()[sceneObserver][1]).Connect(g.observerToken()))
	}

	g.back = must(netcode.NewClient(&netcode.ClientConfig{Transports: []netcode.Transport{g.Open("10.9.0.1:1")}, Environment: g.Environment()}, g.Now))
	token := g.token(999)
	if s == sceneObserver {
		token = g.observerToken()
	}
	require.NoError(t, g.back.Connect(token))
	g.until("the go-between is connected", func() bool {
		for range g.back.Poll(g.Now) {
			continue
		}
		return g.back.State() == netcode.StateConnected
	})
	front := netip.MustParseAddrPort("10.0.0.9:1")
	g.front = plainServer(g.game, front.String())
	require.NoError(t, g.player.Connect(g.Mint(g.Token(2, front))))
	for _, n := range []*node{g.server, g.player, g.bystander} {
		n.levels = true
		n.handle, n.simulate = n.oblige, n.step
	}
	if s == sceneObserver {
		g.player.simulate = nil
	}
	return g
}

func (g *intercepted) pass(way direction, payload []byte) []byte {
	forged, ok := g.forged[way][len(g.payloads[way])]
	g.payloads[way] = append(g.payloads[way], bytes.Clone(payload))
	if ok {
		return forged
	}
	return payload
}

// play runs the game. Here and below, a call may fail, since a forgery can end the connection.
func (g *intercepted) play(frames int) {
	for frame := range frames {
		g.direct(frame)
		g.directScene(frame)
		g.frame()
		for event := range g.front.Poll(g.Now) {
			if event.Kind == netcode.EventPayload {
				_ = g.back.Send(g.pass(toServer, event.Payload))
			}
		}
		for event := range g.back.Poll(g.Now) {
			if event.Kind == netcode.EventPayload {
				_ = g.front.Send(0, g.pass(toClient, event.Payload))
			}
		}
	}
}

// oblige says yes to whatever is asked.
func (n *node) oblige(e *replication.Event) {
	switch {
	case e.Kind == replication.EventMessage && e.Request != 0:
		_ = n.Respond(e.Request, e.Data)
	case e.Kind == replication.EventLevelStarted:
		n.placeRocks()
	case e.Kind == replication.EventStreamOffered:
		_ = n.AcceptStream(e.Stream, nil, io.Discard)
	case e.Kind == replication.EventAuthorityRequested:
		_ = n.SetOwner(e.Record, e.ClientIndex)
	}
}

// placeRocks does nothing under a schema that has none.
func (n *node) placeRocks() {
	_ = n.Place(fuzzRock, []uint64{5, 6}, replication.BytesOf(&[2]int32{10, 20}))
}

func (n *node) step(step replication.Step) {
	_ = n.SetInput(replication.BytesOf(new(int32(step.Tick % 3))))
	runners := n.Table(fuzzRunner)
	for slot, id := range runners.IDs {
		if push, _ := n.Input(int(runners.Owners[slot])); id != 0 && runners.Simulated[slot] == 1 && push != nil {
			*replication.As[float32](n.Data(id)[4:8]) += float32(*replication.As[int32](push))
			if step.Tick%16 == 0 {
				_, _ = n.Create(fuzzShot, int(runners.Owners[slot]))
			}
		}
	}
	inLockstep := n.Table(fuzzShot).Rows == nil
	for slot, id := range n.Table(fuzzCrate).IDs {
		if id != 0 && !inLockstep && int(n.Table(fuzzCrate).Owners[slot]) == n.ClientIndex() && step.Tick%4 == 0 {
			*replication.As[int32](n.Data(id)[:4]) = int32(step.Tick % 100)
		}
	}
	_ = n.SaveEngineState(replication.BytesOf(&step.Tick))
	for id := range n.world() {
		_, _ = n.DrawnTransform(id)
	}
	_, _ = n.Raycast(1, &replication.Ray{Direction: [3]float64{1}, Length: 9}, make([]replication.Hit, 1))
}

// direct has each feature used at some frame.
func (g *intercepted) direct(frame int) {
	server := g.server
	player := g.player
	four := []byte{1, 0, 0, 0}
	runner, crate := server.Table(fuzzRunner).IDs[0], server.Table(fuzzCrate).IDs[0]
	switch frame {
	case 0:
		g.create(fuzzRunner, 0)
		_ = server.SetPresent(g.create(fuzzCrate, replication.OwnerServer), 0, true)
		server.placeRocks()
		_, _ = server.Create(fuzzRock, replication.OwnerServer)
	case 12:
		_, _ = server.Create(fuzzRunner, fuzzedSlot)
		_ = server.SetKey(crate, 77)
		_ = server.SetParent(server.Table(fuzzRunner).IDs[1], crate)
		_, _ = server.Create(fuzzKite, fuzzedSlot)
	case 16, 18:
		for channel := range 6 {
			data := make([]byte, 1+channel/5*1500)
			options := replication.SendOptions{Update: channel == 3 && frame == 18}
			_ = player.SendBytes(replication.ToServer, channel, data, options)
			_ = server.SendBytes(replication.ToAll, channel, data, options)
		}
	case 20:
		_, _ = player.SendRequest(replication.ToServer, 0, four, replication.SendOptions{})
		_, _ = server.SendRequest(fuzzedSlot, 0, four, replication.SendOptions{Record: runner})
		_ = player.SendMessage(replication.ToServer, 1, four, replication.SendOptions{})
	case 22:
		_, _ = player.OpenStream(replication.ToServer, "up", 9, strings.NewReader("nine more"))
		_, _ = server.OpenStream(fuzzedSlot, "down", -1, strings.NewReader("some"))
	case 24:
		_, _ = player.RequestCreate(fuzzCrate)
		_ = player.RequestAuthority(crate)
	case 26, 28:
		_ = player.SendMessage(replication.ToServer, 3, four, replication.SendOptions{})
		for _, kite := range server.Table(fuzzKite).IDs {
			_ = player.SetParent(kite, crate)
		}
	case 30:
		_ = server.SetPlayerPrediction(fuzzedSlot, runner, replication.PredictionOff)
	case 34:
		_ = server.SetPlayerRole(fuzzedSlot, 1, true)
		_ = player.SendMessage(replication.ToServer, 2, nil, replication.SendOptions{Record: crate})
	case 36:
		_ = player.ReleaseAuthority(crate)
		_ = player.RequestDestroy(server.Table(fuzzCrate).IDs[1])
	case 38, 42:
		_ = server.SetRoom(runner, 0, frame == 42)
	case 46:
		_ = server.SetOwner(server.Table(fuzzRunner).IDs[1], 0)
	case 50:
		_ = server.ChangeLevel("next")
		_, _ = server.Create(fuzzCrate, 0)
	case 58:
		_ = server.Kick(fuzzedSlot, 7, "bye")
	}
}

// directScene adds what only one scene has.
func (g *intercepted) directScene(frame int) {
	switch {
	case g.scene == sceneLockstep && frame == 40: // the inputs of that tick then wait for the message
		crate := g.server.Table(fuzzCrate).IDs[0]
		_ = g.server.SendBytes(replication.ToAll, 0, nil, replication.SendOptions{Record: crate})
		g.server.simulate = func(step replication.Step) {
			_ = g.server.Destroy(crate)
			g.server.step(step)
		}
	case g.scene == scenePatched && frame == 32: // which the player cannot have predicted
		if runner := g.server.Data(g.server.Table(fuzzRunner).IDs[1]); runner != nil {
			*replication.As[float32](runner[8:12]) += 3
		}
	case g.scene == sceneHandover && frame == 14:
		_ = g.server.AddSuccessor(fuzzedSlot, "")
	case g.scene == sceneHandover && frame == handoverFrame:
		_ = g.server.Shutdown(0, "", time.Second)
	case g.scene == sceneObserver && frame%16 == 10:
		_ = g.player.SendBytes(replication.ToServer, 0, []byte{1, 0, byte(frame / 16)}, replication.SendOptions{})
	}
}

func (n *node) requireValidRows(t *testing.T) {
	for id, record := range n.world() {
		require.InDelta(t, 50, int32(binary.NativeEndian.Uint32([]byte(record.row))), 50, "%d", id)
		require.Less(t, record.owner, int32(4096))
		if transform, err := n.Transform(id); err == nil {
			require.False(t, math.IsNaN(transform.Position[0]+transform.Position[1]+transform.Rotation[3]), "%d", id)
		}
	}
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// fuzzPayloads starts from each true payload that goes one way, and forges it and the next. Nobody may panic, hold a
// value that the schema forbids or be made to allocate much, and the bystander must not be disturbed.
func fuzzPayloads(f *testing.F, way direction) {
	interval := invariant.Interval
	invariant.Interval = 8 // or checks would take much of the time
	f.Cleanup(func() { invariant.Interval = interval })
	for s := range sceneCount {
		if s == sceneObserver && way == toClient { // an observer's session only passes bytes on, to the inspector
			continue
		}
		g := intercept(f, s)
		g.play(fuzzFrames)
		for at := 0; at+1 < len(g.payloads[way]); at += 2 {
			f.Add(append([]byte{byte(s), byte(at)}, g.payloads[way][at]...), g.payloads[way][at+1])
		}
	}
	// The scene and the place go before the first payload. As arguments of their own they would get half of all the changes.
	f.Fuzz(func(t *testing.T, first, second []byte) {
		if len(first) < 2 {
			return
		}
		g, before := intercept(t, scene(first[0])%sceneCount), allocated()
		at := int(first[1] % fuzzFrames)
		g.forged[way] = map[int][]byte{at: first[2:], at + 1: second}
		frames := min(at+framesToShow, fuzzFrames)
		if g.scene == sceneHandover {
			frames = handoverFrame + framesToShow
		}
		g.play(frames)
		require.Less(t, allocated()-before, uint64(16<<20))
		for _, n := range []*node{g.server, g.player, g.bystander} {
			n.requireValidRows(t)
		}
		if g.scene == sceneHandover { // the bystander cannot follow a host whose address is the go-between's
			return
		}
		require.Zero(t, g.bystander.ClientIndex())
		if frames == fuzzFrames {
			level, _ := g.bystander.Level()
			require.EqualValues(t, 2, level)
		}
		if g.scene != sceneLockstep { // there, what the server does outside its ticks is a desync
			require.Zero(t, g.bystander.Stats().Desyncs)
		}
	})
}

func FuzzAHostileClient(f *testing.F) { fuzzPayloads(f, toServer) }

func FuzzAHostileServer(f *testing.F) { fuzzPayloads(f, toClient) }

const frameSizeBits = 11

// framesOf yields the kind and the body of each frame in some true payloads.
func framesOf(payloads [][]byte) iter.Seq2[link.Kind, []byte] {
	return func(yield func(link.Kind, []byte) bool) {
		for _, payload := range payloads {
			payload = bytes.TrimPrefix(payload, []byte(hello))
			_, size := binary.Uvarint(payload)
			for payload = payload[size:]; len(payload) > 1; { // one byte can only be padding
				header := int(binary.LittleEndian.Uint16(payload))
				end := 2 + header%(1<<frameSizeBits)
				if !yield(link.Kind(header>>frameSizeBits), payload[2:end]) {
					return
				}
				payload = payload[end:]
			}
		}
	}
}

func TestTheFuzzersStartFromEveryKindOfFrame(t *testing.T) {
	var kinds []int
	for s := range sceneCount {
		g := intercept(t, s)
		g.play(fuzzFrames)
		for kind := range framesOf(slices.Concat(g.payloads[:]...)) {
			kinds = append(kinds, int(kind))
		}
		require.Zero(t, g.server.Endings(replication.ReasonProtocolViolation))
	}
	require.Subset(t, slices.Compact(slices.Sorted(slices.Values(kinds))), []int{0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 18}, "a ping has no body")

	g := intercept(t, sceneHandover)
	g.play(handoverFrame + framesToShow)
	require.Equal(t, replication.ModeListenServer, g.player.Mode())
}
