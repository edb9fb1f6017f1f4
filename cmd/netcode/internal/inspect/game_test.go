package inspect

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

const harbourSchema = `
name: harbour
tick_rate: 20
types: {Crew: {enum: [traders, pirates]}}
aspects: {hold: {roles: [owner]}}
input: {rudder: {type: int, min: -1, max: 1}}
records:
  Ship:
    capacity: 16
    on_owner_leave: park
    interest: {radius: 60}
    fields:
      position: {type: vec2, min: -256, max: 256, precision: 0.01, spatial: true}
      heading: {type: angle, bits: 10}
      hull: {type: int, min: 0, max: 100, default: 100, predicted: true}
      gold: {type: int, min: 0, max: 9999, aspect: hold}
      crew: {type: Crew}
      name: {type: text, max: 31}
      sails: {type: int, min: 0, max: 3, predicted: true}
  Shoal:
    capacity: 512
    interest: {radius: 60}
    fields:
      position: {type: vec2, min: -256, max: 256, precision: 0.25, spatial: true}
channels:
  chat: {mode: reliable_ordered}
  voice: {mode: unreliable_sequenced}
messages:
  Weather: {channel: chat, from: server, fields: {wind: {type: int}}}
`

type ship struct {
	Position         [2]float32
	Heading          float32
	Hull, Gold, Crew int32
	Name             [32]byte
	Sails            int32
}

var (
	privateKey, observerKey = netcode.Key{1}, netcode.Key{2}
	shipNames               = []string{"Kestrel", "Marigold", "Sandpiper", "Osprey", "Tern", "Halcyon", "Petrel", "<img src=x onerror=alert(1)>"}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func harbourConfig(transport netcode.Transport) *replication.Config {
	return &replication.Config{
		Mode: replication.ModeDedicatedServer, ProtocolID: 7, MaxClients: 16, PrivateKey: privateKey, ObserverKey: observerKey,
		Transports: []netcode.Transport{transport},
	}
}

// ask returns a query with the parameters of a URL.
func ask(parameters string) query { return query{must(url.ParseQuery(parameters))} }

// texts returns the cells of a listing's column.
func (l listing) texts(name string) (texts []string) {
	for i, c := range l.Columns {
		for j := 0; c.Name == name && j < len(l.Rows); j++ {
			texts = append(texts, l.Rows[j].Cells[i].Text)
		}
	}
	return texts
}

// first returns some cells of a listing's first row.
func (l listing) first(columns ...string) (texts []string) {
	for _, name := range columns {
		texts = append(texts, l.texts(name)[0])
	}
	return texts
}

// harbour is a game in virtual time, with a player for each ship and an observer. Its clients never foresee a change of hull or sails.
type harbour struct {
	t        *testing.T
	network  *simnet.Network
	now      time.Duration
	socket   netcode.Transport    // the server's
	server   *replication.Session // nil while it is stopped
	clients  []*replication.Session
	paths    []*simnet.Impaired
	observer *observer
}

func newHarbour(t *testing.T) *harbour {
	h := &harbour{t: t, network: simnet.New(1)}
	address := netip.MustParseAddrPort("10.0.0.1:4000")
	schema := must(replication.ParseSchema("", []byte(harbourSchema)))
	open := func(host int) netcode.Transport {
		return must(h.network.Open(netip.MustParseAddrPort(fmt.Sprintf("10.0.1.%d:0", host))))
	}
	h.socket = must(h.network.Open(address))
	h.start(harbourSchema)
	for i, name := range shipNames {
		path := simnet.Impair(open(10+i), uint64(i))
		require.NoError(t, path.SetConditions(simnet.Conditions{Latency: time.Duration(5+i*i) * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: float64(i%3) / 50, Duplicate: 0.002}))
		h.paths = append(h.paths, path)
		h.clients = append(h.clients, must(replication.NewSession(schema, &replication.Config{Mode: replication.ModeClient, Transports: []netcode.Transport{path}}, 0)))
		require.NoError(t, h.clients[i].Connect(must(netcode.NewToken(7, uint64(40210+i*377), time.Now(), address).Mint(&privateKey, nil))))
		h.run(time.Second)
		require.Equal(t, i, h.clients[i].ClientIndex())
		row := replication.Row[ship](h.server, must(h.server.Create(0, i)))
		row.Gold, row.Crew = int32(100+i*85), int32(i%2)
		copy(row.Name[:], name)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		*replication.Row[[2]float32](h.server, must(h.server.Create(1, replication.OwnerServer))) = [2]float32{random.Float32()*240 - 120, random.Float32()*200 - 100}
	}
	h.observer = must(newObserver(&target{address: address, protocolID: 7, key: &observerKey}, open(2)))
	h.run(time.Second)
	return h
}

func (h *harbour) run(length time.Duration) {
	for end := h.now + length; h.now < end; h.now += frameTime {
		h.network.Advance(h.now)
		if h.server != nil {
			h.serve()
		}
		for i, client := range h.clients {
			h.paths[i].Advance(h.now)
			client.Receive(h.now)
			client.ForCAPI().Skip(math.MaxInt)
			for _, due := client.Tick(); due; _, due = client.Tick() {
				continue
			}
			client.Send()
		}
		if h.observer != nil {
			err := h.observer.frame(h.now)
			if errors.As(err, new(disconnectError)) {
				err = h.observer.connect()
			}
			require.NoError(h.t, err)
		}
	}
}

// look returns the screen for some parameters.
func (h *harbour) look(parameters string) *screen { return must(h.observer.screen(ask(parameters))) }

func (h *harbour) start(schema string) {
	h.server = must(replication.NewSession(must(replication.ParseSchema("", []byte(schema))), harbourConfig(h.socket), h.now))
}

// stop closes the server, and its players do not come back.
func (h *harbour) stop() {
	h.server.Close()
	h.server = nil
	h.clients = nil
}

func (h *harbour) serve() {
	h.server.Receive(h.now)
	for event, ok := h.server.Poll(); ok; event, ok = h.server.Poll() {
		if event.Kind == replication.EventBytes {
			require.NoError(h.t, h.server.SendBytes(replication.ToAll, event.Channel, event.Data, replication.SendOptions{}))
		}
	}
	for step, ok := h.server.Tick(); ok; step, ok = h.server.Tick() {
		if len(h.clients) > 0 {
			h.sail(int(step.Tick))
		}
	}
	h.server.Send()
}

func (h *harbour) sail(tick int) {
	ships, shoals := h.server.Table(0), h.server.Table(1)
	for i := range h.clients {
		s := &replication.Rows[ship](ships)[i]
		angle := float64(tick)/float64(60+9*i) + float64(i)*2.4
		s.Position = [2]float32{float32(math.Cos(angle) * float64(30+11*i)), float32(math.Sin(angle) * float64(20+9*i))}
		s.Heading = float32(angle)
		s.Hull = int32(100 - tick/(7+i)%60)
		s.Sails = int32((tick + 13*i) / 100 % 4)
	}
	if tick%10 == 0 {
		require.NoError(h.t, h.server.SendMessage(replication.ToAll, 0, replication.BytesOf(new(int32(tick))), replication.SendOptions{}))
	}
	for i := tick % 4; i < 400 && shoals.IDs[i] != 0; i += 4 {
		replication.Rows[[2]float32](shoals)[i][i/4%2] += float32(math.Sin(float64(tick+i)/30)) / 2
	}
	speaker := tick / 40 % len(shipNames)
	if h.observer != nil && tick%40 < 30 && h.clients[speaker].ClientIndex() >= 0 {
		require.NoError(h.t, h.clients[speaker].SendBytes(replication.ToServer, min(1, tick%10), make([]byte, 24), replication.SendOptions{}))
	}
}
