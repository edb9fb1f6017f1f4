package replication_test

import (
	"maps"
	"math"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

var observerKey = netcode.Key{9, 9}

func observed(c *replication.Config) { c.ObserverKey = observerKey }

// watcher is an observer, with the world that its reports add up to.
type watcher struct {
	*node
	schema      string
	last        *observe.Report
	world       reportedWorld
	others      map[int]reportedWorld // by player slot
	corrections []observe.Correction
}

type reportedWorld = map[replication.RecordID]record

func applyChanges(world reportedWorld, changes []observe.Change) {
	for _, change := range changes {
		world[replication.RecordID(change.ID)] = record{string(change.Row), int32(change.Owner)}
		if change.Row == nil {
			delete(world, replication.RecordID(change.ID))
		}
	}
}

func (g *game) observerToken() []byte {
	token, err := g.Token(uint64(1000+len(g.clients)), netip.MustParseAddrPort(serverAddress)).Mint(&observerKey, nil)
	require.NoError(g.T, err)
	return token
}

func (g *game) watch() *watcher {
	token := g.observerToken()
	w := &watcher{node: g.newClient(parse(g.T, observe.Schema)), world: map[replication.RecordID]record{}}
	require.NoError(g.T, w.Connect(token))
	w.handle = func(event *replication.Event) {
		if event.Kind != replication.EventBytes {
			w.events = append(w.events, *event)
			return
		}
		if w.schema == "" {
			w.schema = string(event.Data)
			return
		}
		var err error
		w.last, err = observe.Parse(event.Data)
		require.NoError(g.T, err)
		applyChanges(w.world, w.last.Changes)
		w.corrections = append(w.corrections, w.last.Corrections...)
		others := map[int]reportedWorld{}
		for _, view := range w.last.Others {
			others[view.Slot] = reportedWorld{}
			maps.Copy(others[view.Slot], w.others[view.Slot])
			applyChanges(others[view.Slot], view.Changes)
		}
		w.others = others
	}
	g.run(2 * time.Second)
	return w
}

func TestAnObserverTakesNoSlotAndSeesAllOrOneClientsView(t *testing.T) {
	h := newHome(t, 1, slots(2), observed)
	stranger := h.joinAs(2)
	h.server.events = nil
	w := h.watch()
	require.Empty(t, h.server.events)
	require.Equal(t, homeSchema, w.schema)
	require.Equal(t, h.server.world(), w.world)
	require.Len(t, w.last.Connections, 2)
	require.InDelta(t, 130_000, w.last.Connections[0].RTTMicros, 50_000)

	require.NoError(t, h.server.SetPlayerVisibility(1, h.vault, replication.VisibilityIncluded))
	for view, n := range []*node{h.server, h.player, stranger} {
		require.NoError(t, w.SendBytes(replication.ToServer, 0, []byte{byte(view)}, plain))
		h.server.Data(h.hero)[0]++
		h.run(2 * time.Second)
		require.Equal(t, n.world(), w.world)
	}
	require.NoError(t, h.server.Destroy(h.vault))
	h.run(2 * time.Second)
	require.Equal(t, stranger.world(), w.world)
}

func TestAnObserverCatchesUpWithAWorldTooLargeForOneReport(t *testing.T) {
	g := newGame(t, 1, strings.Replace(bodySchema, "2000", "30000", 1), observed)
	g.server.handle = func(*replication.Event) {}
	g.createBodies(30_000)
	w := g.watch()
	g.run(3 * time.Second)
	require.Equal(t, g.server.world(), w.world)
}

func TestAnObserverFollowsSeveralViewsAtOnce(t *testing.T) {
	h := newHome(t, 1, slots(3), observed)
	stranger := h.joinAs(2)
	w := h.watch()
	choose := func(views ...byte) {
		require.NoError(t, w.SendBytes(replication.ToServer, 0, views, plain))
		h.server.Data(h.hero)[0]++
		h.run(time.Second)
	}
	choose(0, 1, 2, 3)
	require.Equal(t, h.server.world(), w.world)
	require.Equal(t, map[int]reportedWorld{0: h.player.world(), 1: stranger.world(), 2: {}}, w.others)

	choose(0, 2)
	require.NoError(t, h.server.Destroy(h.vault))
	choose(0, 2, 1)
	require.Equal(t, map[int]reportedWorld{0: h.player.world(), 1: stranger.world()}, w.others)

	require.NoError(t, h.server.Kick(1, 0, ""))
	h.run(time.Second)
	require.Empty(t, w.others[1])

	choose(make([]byte, 2+observe.MaxOthers)...)
	require.Equal(t, replication.ReasonProtocolViolation, w.saw(replication.EventDisconnected)[0].Reason)
}

func TestObserversAreNotCountedAmongEndedConnections(t *testing.T) {
	g := newGame(t, 1, bodySchema, observed)
	player, staying := g.join(), g.watch()
	require.NoError(t, g.watch().Disconnect())
	require.NoError(t, g.watch().SendBytes(replication.ToServer, 0, nil, plain))
	g.watch().frozen = true
	g.run(20 * time.Second)
	require.Zero(t, sum(staying.last.Endings))
	require.Len(t, g.Logged("dismissed observer"), 1)
	require.Empty(t, g.Logged("dismissed client"))

	require.NoError(t, player.Disconnect())
	g.run(time.Second)
	require.Equal(t, []uint64{1, 1}, []uint64{sum(staying.last.Endings), g.server.Endings(replication.ReasonLeft)})
}

func TestOnlyTheObserverKeyMakesAnObserver(t *testing.T) {
	reason := func(g *game, schema string, token []byte) replication.Reason {
		client := g.newClient(parse(t, schema))
		require.NoError(t, client.Connect(token))
		return g.await(client, replication.EventDisconnected).Reason
	}
	closed := newGame(t, 1, bodySchema)
	require.Equal(t, replication.ReasonNoAnswer, reason(closed, observe.Schema, closed.observerToken()))

	g := newGame(t, 1, bodySchema, observed)
	require.Equal(t, replication.ReasonSchemaMismatch, reason(g, observe.Schema, g.token(1)))
	require.Equal(t, replication.ReasonSchemaMismatch, reason(g, bodySchema, g.observerToken()))
	var watchers []*watcher
	for range 4 {
		watchers = append(watchers, g.watch())
	}
	require.Equal(t, replication.ReasonServerFull, reason(g, observe.Schema, g.observerToken()))
	require.NoError(t, watchers[0].SendBytes(replication.ToServer, 0, nil, plain))
	require.Equal(t, replication.ReasonProtocolViolation, g.await(watchers[0].node, replication.EventDisconnected).Reason)

	require.ErrorContains(t, g.server.AddKey(1, &observerKey), "must not be a private key too")
	require.ErrorContains(t, g.server.RemoveKey(math.MaxUint32-1), "are the library's")
	require.ErrorIs(t, g.server.RemoveKey(77), replication.ErrInvalidArgument)
	require.ErrorIs(t, g.server.AddKey(0, &netcode.Key{9}), replication.ErrInvalidArgument)
	require.NoError(t, g.server.RemoveKey(0))
	_, err := g.server.Invite(&netcode.Invitation{ClientID: 5})
	require.ErrorContains(t, err, "no private key")
}

func TestObserversKeepNoPlayerOut(t *testing.T) {
	g := newGame(t, 1, bodySchema, observed)
	g.watch()
	visitor := g.newClient(parse(t, observe.Schema))
	for id := range uint64(2100) { // more than the history of tokens holds
		token := g.Token(id, netip.MustParseAddrPort(serverAddress))
		token.Expires = token.Created.Add(time.Hour)
		require.NoError(t, visitor.Connect(must(token.Mint(&observerKey, nil))))
		g.frame()
	}
	for _, id := range []uint64{1000, math.MaxUint64 - 1} {
		player := g.newClient(g.schema)
		require.NoError(t, player.Connect(g.token(id)))
		g.await(player, replication.EventConnected)
	}
}
