package inspect

import (
	"bytes"
	"fmt"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page/pagetest"
	"github.com/libnetcode/libnetcode/internal/observe"
)

func shows(id, text string) string {
	return fmt.Sprintf("document.getElementById(%q).textContent.includes(%q)", id, text)
}

func set(id string, value any) string {
	return fmt.Sprintf("Object.assign(document.getElementById(%q), {value: %q}).dispatchEvent(new Event('change'))", id, fmt.Sprint(value))
}

func TestThePageShowsALiveServerAndOneClientsView(t *testing.T) {
	h := newHarbour(t)
	h.run(21 * time.Second)
	server := httptest.NewServer(page.Guard(liveRoutes(h.observer)))
	defer server.Close()
	p := pagetest.Open(t, server.URL)

	p.Await(shows("summary", "8 of 16 players"))
	for id, text := range map[string]string{
		"connections": "10.0.1.17", "types": "Shoal", "fields": "Ship.heading", "channels": "voice, out", "refusals": "arrived before",
		"tables": "Shoal 400", "rows": shipNames[7],
	} {
		require.True(t, p.Holds(shows(id, text)), id)
	}
	require.False(t, p.Holds("document.querySelector('img')"), "a player's name became markup")
	require.True(t, p.Holds("map.getContext('2d').getImageData(0, 0, map.width, map.height).data.includes(0xd6)"), "no shoal is on the map")
	p.Photograph("inspector")

	require.True(t, p.Holds(set("view", 0)))
	require.Eventually(t, func() bool { h.observer.mutex.Lock(); defer h.observer.mutex.Unlock(); return h.observer.wish != nil }, time.Minute, time.Millisecond)
	h.run(time.Second)
	p.Await("!" + shows("tables", "Shoal 400"))
	p.Type("#filter", "marigold")
	p.Await("rows.children.length == 1 && rows.firstChild.children[5].textContent == '0'") // another's gold is hidden
}

func TestThePageShowsSuccessorsAndParkedPlayers(t *testing.T) {
	h := newHarbour(t)
	require.NoError(t, h.server.AddSuccessor(2, ""))
	require.NoError(t, h.server.Kick(0, 0, ""))
	h.run(3 * time.Second)
	server := httptest.NewServer(page.Guard(liveRoutes(h.observer)))
	defer server.Close()
	p := pagetest.Open(t, server.URL)

	p.Await(shows("summary", "7 of 16 players · 1 parked") + " && " + shows("tables", "Ship 7"))
	require.True(t, p.Holds(`[...connections.rows].map((row) => row.cells[0].textContent).join() === "1,2 · successor,3,4,5,6,7"`))
}

func TestThePagePlaysARecordingAlongItsTimeline(t *testing.T) {
	h := newHarbour(t)
	var file bytes.Buffer
	writer := h.observer.recordTo(&file, observe.Everything)
	h.run(15 * time.Second)
	require.NoError(t, writer.Finish())
	r := play(t, file.Bytes()[:file.Len()-1])
	server := httptest.NewServer(page.Guard(routes(r.screen)))
	defer server.Close()
	p := pagetest.Open(t, server.URL)

	tickAt := func(index int) string {
		return fmt.Sprintf("tick %d ", must(r.notes[index].Report(r.world.schema)).Tick)
	}
	p.Await(shows("summary", tickAt(0)))
	require.True(t, p.Holds(shows("problem", "Cut off")+" && view.disabled && !timeline.hidden"))
	require.True(t, p.Holds(set("time", r.notes[140].Time.Milliseconds())))
	p.Await(shows("summary", tickAt(140)))
	p.Photograph("playback")
	p.Click("#play")
	p.Await(shows("summary", tickAt(len(r.notes)-1)) + " && " + shows("play", "Play"))
}

func TestThePageShowsAGamesOwnRecordingWithoutStatistics(t *testing.T) {
	_, data := recordInGame(t)
	server := httptest.NewServer(page.Guard(routes(play(t, data).screen)))
	defer server.Close()
	p := pagetest.Open(t, server.URL)

	p.Await(shows("summary", "records only") + " && " + shows("tables", "Shoal 400") + " && " + shows("rows", "Osprey"))
	require.True(t, p.Holds("!players.checkVisibility() && !view.checkVisibility() && map.checkVisibility() && timeline.checkVisibility()"))
	p.Photograph("playback-of-a-game")
}

func TestMetricsAreWellFormedAndFollowTheServer(t *testing.T) {
	h := newHarbour(t)
	h.run(2 * time.Second)
	require.Empty(t, must(testutil.CollectAndLint(h.observer)))
	response := httptest.NewRecorder()
	liveRoutes(h.observer).ServeHTTP(response, httptest.NewRequest("GET", "/metrics", nil))
	for _, line := range []string{
		"netcode_up 1", "netcode_clients 8", `netcode_records{type="Shoal"} 400`, `netcode_client_rtt_seconds{slot="7"} 0\.1\d+`,
		`netcode_field_sent_bytes_total{field="position",type="Ship"} [1-9]\d+`,
	} {
		require.Regexp(t, "(?m)^"+line+"$", response.Body.String())
	}
}
