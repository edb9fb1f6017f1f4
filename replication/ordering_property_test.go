package replication_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

// This file plays random games through loss and outages. Every player must see each record's events in order, and everything
// must arrive once the game goes quiet.

const tangleSchema = `
name: tangle
tick_rate: 50
input: {walk: {type: bool}}
profiles: {slow: {every: 25}}
records:
  Thing:
    capacity: %d
    on_exit: %s
    fields:
      version: {type: int, notify: true}
      slow: {type: int, profile: slow}
      predicted: {type: int, predicted: true}
      items: {type: int, count: 300}
channels:
  events: {mode: reliable_ordered}
  loose: {mode: reliable_unordered}
messages:
  Ordered: {channel: events, from: server, fields: {number: {type: int}, version: {type: int}}}
  Loose: {channel: loose, from: server, fields: {number: {type: int}, version: {type: int}}}
`

type thing struct {
	Version, Slow, Predicted int32
	Items                    [300]int32
}

type thingMessage struct{ Number, Version int32 }

// tangle is one random game.
type tangle struct {
	*game
	// These are what the game may do besides creating, writing, addressing and destroying records.
	rooms, levels, loads bool

	random           *rand.Rand
	version, number  int32
	plain, addressed int                            // messages that have been sent
	lastVersion      map[replication.RecordID]int32 // of each record that the game has destroyed
	saved            []byte
}

// tangleWatcher checks the events of one player.
type tangleWatcher struct {
	*tangle
	player           *node
	live             map[replication.RecordID]bool
	lastOrdered      int32
	plain, addressed int // messages that have arrived
}

func (g *tangle) write(id replication.RecordID) {
	g.version++
	row := replication.Row[thing](g.server.Session, id)
	row.Version = g.version
	row.Slow = g.version
	row.Predicted = g.version
	if g.random.IntN(12) == 0 { // larger than a packet
		for i := range row.Items {
			row.Items[i] = g.random.Int32()
		}
	}
}

func (g *tangle) send(messageType int, id replication.RecordID, version int32) {
	g.number++
	body := replication.BytesOf(&thingMessage{g.number, version})
	require.NoError(g.T, g.server.SendMessage(replication.ToAll, messageType, body, replication.SendOptions{Record: id}))
}

func (g *tangle) act() {
	ids := g.server.Table(0).IDs
	id := ids[g.random.IntN(len(ids))]
	if id == 0 {
		id = g.create(0, replication.OwnerServer)
		g.write(id)
	}
	var err error
	switch action := g.random.IntN(100); {
	case action < 25:
		g.write(id)
	case action < 60:
		g.send(g.random.IntN(2), id, replication.Row[thing](g.server.Session, id).Version)
		g.addressed++
	case action < 65:
		g.send(orderedMessage, 0, 0)
		g.plain++
	case action < 77:
		g.write(id)
		g.lastVersion[id] = g.version
		err = g.server.Destroy(id)
	case action < 81:
		err = g.server.SetOwner(id, []int{replication.OwnerServer, g.clients[0].ClientIndex()}[action%2])
	case action < 93 && g.rooms:
		err = g.server.SetRoom(id, 0, action%2 == 0)
	case action == 93 && g.levels:
		err = g.server.ChangeLevel("next")
	case action == 94 && g.loads:
		g.saved, err = g.server.Save()
	case action >= 95 && action < 97 && g.saved != nil:
		err = g.server.Load(g.saved)
	}
	require.NoError(g.T, err)
}

func (w *tangleWatcher) handle(event *replication.Event) {
	id := event.Record
	switch event.Kind {
	case replication.EventDisconnected:
		require.FailNow(w.T, "a client was disconnected", event.Reason)
	case replication.EventRecordCreated, replication.EventRecordReturned:
		require.False(w.T, w.live[id], "a record arrived twice")
		w.live[id] = true
	case replication.EventFieldChanged:
		require.True(w.T, w.live[id], "a field changed outside its record's life")
	case replication.EventRecordLeftScope:
		delete(w.live, id)
	case replication.EventRecordDestroyed:
		delete(w.live, id)
		if want, found := w.lastVersion[id]; found && !w.rooms && !w.loads {
			last := replication.As[thing](event.Data)
			require.Equal(w.T, [3]int32{want, want, want}, [3]int32{last.Version, last.Slow, last.Predicted})
		}
	case replication.EventMessage:
		w.handleMessage(event)
	}
}

func (w *tangleWatcher) handleMessage(event *replication.Event) {
	message := replication.As[thingMessage](event.Data)
	if event.MessageType == orderedMessage {
		require.Greater(w.T, message.Number, w.lastOrdered)
		w.lastOrdered = message.Number
	}
	if event.Record == 0 {
		w.plain++
		return
	}
	w.addressed++
	require.True(w.T, w.live[event.Record], "a message came outside its record's life")
	if row := replication.Row[thing](w.player.Session, event.Record); row != nil && !w.rooms && !w.loads {
		require.GreaterOrEqual(w.T, min(row.Version, row.Slow), message.Version, "a message came before its state")
	}
}

// playTangle plays one game. The seed's low bits choose its features.
func playTangle(t *testing.T, seed uint64) {
	capacity := []int{1, 3, 12}[seed%3]
	onExit := []string{"remove", "freeze"}[seed>>3&1]
	g := &tangle{
		game:  newGame(t, seed, fmt.Sprintf(tangleSchema, capacity, onExit), mode(replication.ModeListenServer)),
		rooms: seed&1 != 0, levels: seed&2 != 0, loads: seed&4 != 0,
		random: rand.New(rand.NewPCG(seed, 0)), lastVersion: map[replication.RecordID]int32{},
	}
	client := g.join()
	g.run(time.Second)
	var watchers []*tangleWatcher
	for _, player := range []*node{g.server, client} {
		w := &tangleWatcher{tangle: g, player: player, live: map[replication.RecordID]bool{}}
		player.handle = w.handle
		watchers = append(watchers, w)
	}

	g.server.simulate = func(replication.Step) {
		for range g.random.IntN(3) {
			g.act()
		}
	}
	for range 50 {
		g.SetConditions(rough)
		if g.random.IntN(6) == 0 {
			g.SetConditions(outage)
		}
		g.act() // between two ticks
		g.run(5 * frameTime)
	}
	g.server.simulate = nil
	g.SetConditions(wan)
	for _, id := range g.server.Table(0).IDs {
		if id != 0 {
			require.NoError(t, g.server.SetRoom(id, 0, true))
		}
	}
	g.send(orderedMessage, 0, 0)
	g.plain++
	g.until("the ordered channel has drained", func() bool { return watchers[1].plain == g.plain })
	g.run(4 * time.Second)

	g.requireConverged()
	for _, w := range watchers {
		require.Equal(t, g.plain, w.plain)
		if !g.rooms && !g.levels && !g.loads {
			require.Equal(t, g.addressed, w.addressed)
		}
	}
}

func TestRecordsAndTheirMessagesStayInOrderAndAllArrive(t *testing.T) {
	for seed := range uint64(48) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { playTangle(t, seed) })
	}
}

func TestTheEndOfALevelDoesNotOvertakeTheLastStateOfAnEarlierRecordInTheSlot(t *testing.T) {
	g := &tangle{game: newGame(t, 1, fmt.Sprintf(tangleSchema, 1, "remove"))}
	g.SetConditions(wan)
	client := g.join()
	first := g.create(0, replication.OwnerServer)
	g.run(time.Second)

	g.server.tap.Muted = true
	replication.Row[thing](g.server.Session, first).Version = 7
	require.NoError(t, g.server.Destroy(first))
	g.run(2 * frameTime)
	g.send(orderedMessage, g.create(0, replication.OwnerServer), 0)
	g.run(2 * frameTime)
	g.server.tap.Muted = false
	require.NoError(t, g.server.ChangeLevel("next"))

	destroyed := g.await(client, replication.EventRecordDestroyed)
	require.Equal(t, first, destroyed.Record)
	require.EqualValues(t, 7, replication.As[thing](destroyed.Data).Version)
}
