package gateway

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"net/netip"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page/pagetest"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/udp"
	"github.com/libnetcode/libnetcode/replication"
)

// The indexes in bindings/web/test/game.yaml.
const (
	clockType, cartType     = 0, 1
	talkChannel, rawChannel = 0, 1
	echoType, askType       = 0, 1
)

type cart struct {
	Place int32
	Note  [9]byte
	Count uint32
	_     uint32
	Items [3]struct {
		Kind   bool
		Weight float64
	}
	Shield int32
}

// game is the server for bindings/web/test/tests.ts, or a client that can take over as that.
type game struct {
	sync.Mutex
	*replication.Session
	address string
	players int
}

func startGame(t *testing.T) *game { return startPeer(t, replication.ModeDedicatedServer) }

func startPeer(t *testing.T, mode replication.Mode) *game {
	text, err := os.ReadFile(built(t, "web/test/game.yaml"))
	require.NoError(t, err)
	schema, err := replication.ParseSchema("game.yaml", text)
	require.NoError(t, err)
	socket, err := udp.Open(netip.MustParseAddrPort("127.0.0.1:0"), udp.Options{})
	require.NoError(t, err)
	g := &game{address: socket.Address().String()}
	g.Session, err = replication.NewSession(schema, &replication.Config{Mode: mode, Transports: []netcode.Transport{socket}}, 0)
	require.NoError(t, err)

	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		for began := time.Now(); t.Context().Err() == nil; time.Sleep(glance) {
			assert.NoError(t, g.frame(time.Since(began)))
		}
		assert.NoError(t, socket.Close())
	})
	return g
}

func (g *game) frame(now time.Duration) (err error) {
	g.Lock()
	defer g.Unlock()
	g.Receive(now)
	for event, ok := g.Poll(); ok; event, ok = g.Poll() {
		err = errors.Join(err, g.handle(&event))
	}
	for _, due := g.Tick(); due; _, due = g.Tick() {
		if g.Mode() == replication.ModeClient {
			continue
		}
		*replication.Row[int32](g.Session, g.Singleton(clockType))++
		carts := g.Table(cartType)
		for slot, id := range carts.IDs {
			if input, _ := g.Input(int(carts.Owners[slot])); id != 0 && input != nil {
				replication.Rows[cart](carts)[slot].Place += *replication.As[int32](input)
			}
		}
	}
	g.Send()
	return err
}

func (g *game) handle(e *replication.Event) error {
	sender, plain := replication.Recipients(e.ClientIndex), replication.SendOptions{}
	switch {
	case e.Kind == replication.EventClientJoined && !e.Rejoin:
		g.players++
		id, err := g.Create(cartType, e.ClientIndex)
		if err != nil {
			return err
		}
		row := replication.Row[cart](g.Session, id)
		row.Count = 2
		row.Items[0].Kind = true
		row.Items[0].Weight = 0.1
		row.Items[1].Weight = 2
		return errors.Join(g.SetPresent(id, 0, true), g.SetKey(id, math.MaxInt64+1+uint64(e.ClientIndex)))
	case e.Kind == replication.EventClientLeft:
		g.players--
	case e.Kind == replication.EventMessage && e.MessageType == echoType:
		return g.SendMessage(sender, echoType, e.Data, plain)
	case e.Kind == replication.EventMessage:
		_, err := g.SendRequest(sender, askType, []byte{5, 0, 0, 0}, plain)
		return errors.Join(err, g.Respond(e.Request, binary.LittleEndian.AppendUint32(nil, 2*binary.LittleEndian.Uint32(e.Data))))
	case e.Kind == replication.EventBytes && e.Channel == talkChannel:
		return g.Kick(e.ClientIndex, 7, "a \"quote\"\n")
	case e.Kind == replication.EventBytes, e.Kind == replication.EventResponse:
		return g.SendBytes(sender, rawChannel, e.Data, plain)
	case e.Kind == replication.EventRecordWritten:
		return g.SendBytes(sender, rawChannel, bytes.TrimRight(replication.Row[cart](g.Session, e.Record).Note[:], "\x00"), plain)
	}
	return nil
}

// do runs a command between two frames.
func (g *game) do(t *testing.T, command func() error) {
	t.Helper()
	g.Lock()
	defer g.Unlock()
	require.NoError(t, command())
}

func (g *game) awaitPlayers(t *testing.T, want int) {
	t.Helper()
	require.Eventually(t, func() bool {
		g.Lock()
		defer g.Unlock()
		return g.players == want
	}, patience, glance)
}

// run calls some exports of tests.ts, each of which throws if it fails.
func run(t *testing.T, p *pagetest.Page, names ...string) {
	t.Helper()
	for _, name := range names {
		p.Holds(`import("/tests.js").then((tests) => tests.` + name + `())`)
	}
}

func TestThePackageInABrowser(t *testing.T) {
	const timeout = 4 * time.Second
	g := startGame(t)
	s := newStage(t, "test", g.address, 0, "--timeout "+timeout.String())
	p := pagetest.Open(t, s.url)
	run(t, p, "memoryIsCollected", "joinsOverWebRTC", "messagesOfEveryKindGoBothWays", "rowsAreReadPredictedAndWritten", "aDestroyedRecordHasItsLastRow",
		"mistakesAreNamed", "aNewInputOrMessageHasItsDefaults",
		"argumentsOfTheWrongTypeAreRefused", "aClosedSessionHoldsNoRecords", "aRefusalByTheGatewayIsReported", "aSessionLeavesAndJoinsAgain")

	// Hidden for longer than the timeout, one player is kept alive, one with a short maxStall leaves, and a third joins.
	run(t, p, "beforeHiding")
	other := p.NewTab("about:blank")
	p.Await("document.hidden")
	run(t, p, "whileHidden")
	g.awaitPlayers(t, 1)
	run(t, p, "joinsWhileHidden")
	g.do(t, func() error {
		return g.SendBytes(replication.ToAll, rawChannel, []byte("while you were away"), replication.SendOptions{})
	})
	time.Sleep(timeout)
	run(t, p, "stillHidden")
	p.Show()
	run(t, p, "hasCaughtUp")
	s.gateway.awaitMetric("peers", 1)

	if pagetest.InFirefox() {
		return
	}
	// A frozen page runs no timer, so the server gives up on it.
	other.Show()
	resume := p.Freeze()
	g.awaitPlayers(t, 0)
	resume()
	p.Show()
	run(t, p, "hasDisconnected")
}
