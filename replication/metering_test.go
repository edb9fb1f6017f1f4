package replication_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
	"github.com/libnetcode/libnetcode/replication/parallel"
)

const meteredSchema = `
name: metered
tick_rate: 50
records:
  Kite:
    capacity: 300
    fields:
      position: {type: vec3, min: -512, max: 512, precision: 0.01}
      flapping: {type: bool}
      label: {type: text, max: 31}
      secret: {type: int, min: 0, max: 255, aspect: owner}
  Book:
    capacity: 4
    fields:
      pages: {type: text, max: 999, count: 3}
channels:
  chat: {mode: reliable_ordered}
  voice: {mode: unreliable}
messages:
  Wave: {channel: chat, from: anyone, fields: {text: {type: text, max: 99}}}
  Bow: {channel: chat, from: anyone}
`

type kite struct {
	Position [3]float32
	Flapping bool
	Label    [32]byte
	Secret   int32
}

// The places of the fields in a report.
const (
	kitePosition = iota
	kiteFlapping
	kiteLabel
	kiteSecret
	bookPages
)

func sum(totals []uint64) (total uint64) {
	for _, value := range totals {
		total += value
	}
	return total
}

// flyKites returns the traffic of 300 kites that flap at each tick, for clients whose round trips differ.
func flyKites(t *testing.T, swing float64, options ...option) *observe.Report {
	g := newGame(t, 1, meteredSchema, append(options, observed, budget(1_000_000))...)
	for i := range 4 {
		g.SetConditions(simnet.Conditions{Latency: time.Duration(i) * 20 * ms})
		g.join()
	}
	w := g.watch()
	var ids []replication.RecordID
	for range 300 {
		ids = append(ids, g.create(0, replication.OwnerServer))
	}
	g.server.simulate = func(step replication.Step) {
		for i, id := range ids {
			row := replication.Row[kite](g.server.Session, id)
			angle := float64(step.Tick) * float64(1+i%9) / 40
			row.Position = [3]float32{float32(swing * math.Sin(angle)), float32(swing * math.Cos(angle)), 0}
			row.Flapping = !row.Flapping
		}
	}
	g.run(2 * time.Second)
	g.server.simulate = nil
	g.run(time.Second)
	return w.last
}

func TestAFieldIsChargedWhatItAddsToThePackets(t *testing.T) {
	const updates = 4 * 300 * 100
	still, flying := flyKites(t, 0), flyKites(t, 200)
	require.Zero(t, still.FieldBits[kitePosition])
	require.Greater(t, flying.FieldBits[kitePosition], uint64(20*updates))

	// A position that is expected to move spares the bit that says whether it follows.
	added := 8 * (flying.UseSent[observe.UseRecords] - still.UseSent[observe.UseRecords])
	require.InEpsilon(t, added, flying.FieldBits[kitePosition]-updates, 0.02)
	require.InEpsilon(t, updates, flying.FieldBits[kiteFlapping], 0.05, "it takes one bit, but none in a whole update while it is false")
	require.InEpsilon(t, 8*flying.UseSent[observe.UseRecords], flying.TypeBits[0], 0.02, "the rest is the frames' headers")

	pool := parallel.New(3)
	defer pool.Close()
	require.Equal(t, flying.Traffic, flyKites(t, 200, func(c *replication.Config) { c.Workers = pool }).Traffic)
}

func TestWholeUpdatesBundlesAndTombstonesAreChargedToTheirOwnFields(t *testing.T) {
	g := newGame(t, 1, meteredSchema, observed, budget(1_000_000))
	g.join()
	g.join()
	w := g.watch()
	expect := func(bits ...uint64) {
		t.Helper()
		g.run(time.Second)
		require.Equal(t, bits, w.last.FieldBits)
	}
	id := g.create(0, 0)
	row := replication.Row[kite](g.server.Session, id)
	copy(row.Label[:], "0123456789")
	row.Secret = 7
	const label = 5 + 8*10
	expect(0, 0, 2*label, 8, 0) // only the owner is sent the secret

	row.Flapping = true
	require.NoError(t, g.server.Destroy(id))
	expect(0, 2, 4*label, 8, 0)

	book := g.server.Data(g.create(1, replication.OwnerServer))
	copy(book[1000:], strings.Repeat("a", 50))
	const short, long = 10 + 8*50, 10 + 8*900
	expect(0, 2, 4*label, 8, 2*short)

	copy(book, strings.Repeat("b", 900))
	copy(book[2000:], strings.Repeat("c", 900))
	expect(0, 2, 4*label, 8, 2*short+4*long) // in fragments
	require.InEpsilon(t, w.last.FieldBits[bookPages], w.last.TypeBits[1], 0.02)
}

func TestEveryByteOfEveryPacketIsCountedOnce(t *testing.T) {
	g := newGame(t, 1, meteredSchema, observed)
	clients := []*node{g.join(), g.join()}
	w := g.watch()
	g.SetConditions(rough)
	id := g.create(0, 0)
	before := w.last
	wave := make([]byte, 100)
	copy(wave, strings.Repeat("w", 60))
	for i := range 50 {
		replication.Row[kite](g.server.Session, id).Position[0] = float32(i)
		require.NoError(t, g.server.SendMessage(replication.ToAll, 0, wave, plain))
		require.NoError(t, clients[0].SendBytes(replication.ToServer, 1, make([]byte, 200), plain))
		require.NoError(t, clients[1].SendMessage(replication.ToServer, 1, nil, plain))
		g.run(2 * frameTime)
	}
	g.run(3 * time.Second)

	after := w.last
	var sent, received uint64
	for i := range clients {
		sent += after.Connections[i].BytesSent - before.Connections[i].BytesSent
		received += after.Connections[i].BytesReceived - before.Connections[i].BytesReceived
	}
	require.Equal(t, sent, sum(after.UseSent)-sum(before.UseSent))
	require.Equal(t, received, sum(after.UseReceived)-sum(before.UseReceived))
	require.Equal(t, []uint64{after.UseSent[observe.UseMessages], 0}, after.Sent)
	require.Equal(t, []uint64{after.Sent[0], 0}, after.MessageSent)
	require.Greater(t, after.MessageSent[0], uint64(2*50*70), "lost messages are sent again")
	require.Equal(t, after.UseReceived[observe.UseMessages], sum(after.Received))
	require.Equal(t, []uint64{0, after.Received[0]}, after.MessageReceived)
	require.InEpsilon(t, 0.8*50*207, after.Received[1], 0.2, "a fifth of the packets are lost")
}
