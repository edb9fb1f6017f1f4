package inspect

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"net/http/httptest"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page/pagetest"
	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

const riverSchema = `
name: river
tick_rate: 20
records:
  Crate:
    capacity: 16
    transform: {position: spot, rotation: heading, parent: base}
    fields: &piece
      spot: {type: vec2}
      heading: {type: angle, bits: 16}
      base: {type: ref}
  Raft:
    capacity: 4
    transform: {position: spot, rotation: heading}
    fields: *piece
`

type piece struct {
	Spot    [2]float32
	Heading float32
	Base    replication.RecordID
}

// river has a crate on a crate on a raft. They are attached before the recording starts, and then only the raft's row changes.
type river struct {
	observer           *observer
	file               bytes.Buffer
	raft, lower, upper replication.RecordID
}

func newRiver(t *testing.T) *river {
	network := simnet.New(1)
	address := netip.MustParseAddrPort("10.0.0.1:4000")
	server := must(replication.NewSession(must(replication.ParseSchema("", []byte(riverSchema))), harbourConfig(must(network.Open(address))), 0))
	t.Cleanup(server.Close)
	r := &river{observer: must(newObserver(&target{address: address, protocolID: 7, key: &observerKey}, must(network.Open(netip.MustParseAddrPort("10.0.1.2:0")))))}
	now := time.Duration(0)
	runASecond := func() {
		for end := now + time.Second; now < end; now += frameTime {
			network.Advance(now)
			server.Receive(now)
			for _, due := server.Tick(); due; _, due = server.Tick() {
				continue
			}
			server.Send()
			require.NoError(t, r.observer.frame(now))
		}
	}
	place := func(recordType int, row piece) replication.RecordID {
		id := must(server.Create(recordType, replication.OwnerServer))
		*replication.Row[piece](server, id) = row
		return id
	}
	r.raft = place(1, piece{})
	r.lower = place(0, piece{Spot: [2]float32{4, 0}, Base: r.raft})
	r.upper = place(0, piece{Spot: [2]float32{0, 3}, Base: r.lower})
	runASecond()
	writer := r.observer.recordTo(&r.file, observe.Everything)
	runASecond()
	*replication.Row[piece](server, r.raft) = piece{Spot: [2]float32{100, 50}, Heading: math.Pi / 2}
	runASecond()
	require.NoError(t, writer.Finish())
	return r
}

func TestAttachedRecordsAreShownInTheWorldLiveAndInARecording(t *testing.T) {
	r := newRiver(t)
	played := play(t, r.file.Bytes())
	require.Equal(t, "4.00, 3.00", must(played.screen(ask(""))).Records.texts("in the world")[1])

	for _, s := range []*screen{must(r.observer.screen(ask(""))), must(played.screen(ask("millis=99000")))} {
		require.Equal(t, []string{fmt.Sprint("Raft ", uint64(r.raft)), fmt.Sprint("Crate ", uint64(r.lower))}, s.Records.texts("attached to"))
		require.Equal(t, []string{"100.00, 54.00", "97.00, 54.00"}, s.Records.texts("in the world"))
		require.InDeltaSlice(t, []float32{-1, 97, 54, 0}, s.Types[0].Points[1][:], 0.01)
		require.InDeltaSlice(t, []float32{97, 54, 0, 100, 54, 0}, s.Types[0].Links[1][:], 0.01)
		require.Equal(t, [][4]float32{{-1, 100, 50, 0}}, s.Types[1].Points)
		require.Empty(t, s.Types[1].Links)
	}
}

func TestARecordWhoseAncestorIsUnknownIsOffTheMap(t *testing.T) {
	r := newRiver(t)
	w := r.observer.world
	for _, base := range []replication.RecordID{r.raft + 1, r.upper, math.MaxUint64} { // not reported, a cycle, and of no type
		row := replication.BytesOf(&piece{Base: base})
		require.NoError(t, w.apply(observe.Report{View: observe.Everything, Changes: []observe.Change{{ID: uint64(r.lower), Row: row}}}))
		s := w.screen(ask(""), observe.Everything)
		require.Empty(t, s.Types[0].Points)
		require.Equal(t, "unknown", s.Records.texts("in the world")[1])
		must(json.Marshal(s))
	}
}

func pageDrawsALineFromARecordToItsParent(t *testing.T, p *pagetest.Page) {
	r := newRiver(t)
	server := httptest.NewServer(page.Guard(liveRoutes(r.observer)))
	defer server.Close()
	p.Go(server.URL)

	p.Await(shows("records", "97.00, 54.00") + " && " + shows("records", "attached to"))
	// The three dots have under 100 pixels in all, so the rest of a crate's blue is the lines.
	require.True(t, p.Holds(`map.getContext('2d').getImageData(0, 0, map.width, map.height).data.filter((x, i) => i % 4 === 2 && x > 0xf0).length > 200`))
	p.Photograph("inspector-attached")
}
