package inspect

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page/pagetest"
	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication"
)

func shows(id, text string) string {
	return fmt.Sprintf("document.getElementById(%q).textContent.includes(%q)", id, text)
}

func set(id string, value any) string {
	return fmt.Sprintf("Object.assign(document.getElementById(%q), {value: %q}).dispatchEvent(new Event('change'))", id, fmt.Sprint(value))
}

// cellAt is the selector of a cell, by its row and column from 1.
func cellAt(table string, row, column int) string {
	return fmt.Sprintf("#%s tbody tr:nth-child(%d) td:nth-child(%d)", table, row, column)
}

func textOf(selector string) string {
	return fmt.Sprintf("(document.querySelector(%q)?.textContent ?? '')", selector)
}

func heading(table string, column int) string {
	return fmt.Sprintf("#%s th:nth-child(%d) button", table, column)
}

func host(t *testing.T, handler http.Handler) (url string) {
	server := httptest.NewServer(page.Guard(handler))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

// runUntil runs the game, at about its real speed, until something holds on a page.
func (h *harbour) runUntil(p *pagetest.Page, condition string) {
	h.t.Helper()
	const step = 50 * time.Millisecond
	for end := h.now + 20*time.Second; !p.Holds(condition); time.Sleep(step / 2) {
		require.Less(h.t, h.now, end, condition)
		h.run(step)
	}
}

// The subtests share a tab, since a browser is slow to start.
func TestThePage(t *testing.T) {
	p := pagetest.Open(t, "about:blank")
	t.Run("DrawsALineFromARecordToItsParent", func(t *testing.T) { pageDrawsALineFromARecordToItsParent(t, p) })
	t.Run("PlaysRecordings", func(t *testing.T) { pagePlaysRecordings(t, p) })
	t.Run("FollowsALiveServer", func(t *testing.T) { pageFollowsALiveServer(t, p) })
}

func pageFollowsALiveServer(t *testing.T, p *pagetest.Page) {
	h := newHarbour(t)
	h.run(61 * time.Second)
	var pause sync.RWMutex // is held while the tool is to seem stuck
	mux := liveRoutes(h.observer)
	url := host(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pause.RLock()
		defer pause.RUnlock()
		mux.ServeHTTP(w, r)
	}))
	p.Go(url)
	p.Resize(1400, 860)

	p.Await(shows("summary", "8 of 16 players"))
	for id, text := range map[string]string{
		"connections": "10.0.1.17", "traffic": "Packet headers", "corrections": "Ship.hull", "reasons": "replay", "types": "Shoal 400", "records": shipNames[7],
	} {
		require.True(t, p.Holds(shows(id, text)), id)
	}
	require.False(t, p.Holds("document.querySelector('img')"), "a player's name became markup")
	require.True(t, p.Holds("map.getContext('2d').getImageData(0, 0, map.width, map.height).data.includes(0xd6)"), "no shoal is on the map")
	p.Photograph("inspector-uses")
	require.True(t, p.Holds(set("breakdown", "Sent by field")))
	p.Await(shows("traffic", "Ship.heading") + " && " + shows("whole", "Records are"))
	require.True(t, p.Holds("chart.getContext('2d').getImageData(chart.width / 2, 0, 1, chart.height).data.filter((x, i) => i % 4 === 3 && x).length > chart.height / 2"))
	p.Photograph("inspector")

	sortAndSelect(t, h, p)
	viewInTwoTabs(t, h, p, url)

	p.Resize(380, 800)
	p.Await("innerWidth < 400 && map.width < 400 * devicePixelRatio && document.documentElement.scrollWidth <= innerWidth")
	p.Photograph("inspector-narrow")
	p.Resize(1400, 860)

	pause.Lock()
	resume := sync.OnceFunc(pause.Unlock)
	defer resume()
	require.True(t, p.Holds(set("view", observe.Everything)))
	p.Await(shows("problem", "does not answer") + " && document.body.matches('.stale') && view.value === '0'")
	resume()
	p.Await("problem.textContent === '' && view.value === '-1' && " + shows("types", "Shoal 400"))

	p.Click("#records input")
	p.Chord(pagetest.Control, "a")
	p.Keys(pagetest.Backspace)
	p.Click("#types button:nth-child(2)")
	h.stop()
	h.runUntil(p, shows("problem", "Reconnecting")+" && document.body.matches('.stale')")
	p.Photograph("inspector-stale")
	h.start(patchedHarbour)
	must(h.server.Create(0, replication.OwnerServer))
	h.runUntil(p, shows("news", "restarted with another schema")+" && notice.checkVisibility() && !document.body.matches('.stale')")
	h.runUntil(p, textOf(cellAt("records", 1, 3))+" === 'false' && "+textOf("#types [aria-pressed=true]")+" === 'Buoy 1'")
	p.Photograph("inspector-restarted")
	p.Click("#dismiss")
	p.Await("!notice.checkVisibility()")

	p.Go(host(t, routes(func(q query) (*screen, error) { return crowd(250).screen(q, observe.Everything), nil })))
	p.Click("#connections .next")
	p.Await(shows("connections", "101 to 200 of 250"))
	p.Click("#connections .next")
	p.Await(textOf(cellAt("connections", 50, 1)) + " === '249' && document.querySelector('#connections .next').disabled")
}

// sortAndSelect selects a value in a table whose values and order keep changing.
func sortAndSelect(t *testing.T, h *harbour, p *pagetest.Page) {
	p.Click(heading("connections", 4))
	p.Await(textOf(cellAt("connections", 1, 1)) + " === '7' && document.querySelector('#connections [aria-sort=descending]')")
	p.Click(heading("connections", 2))
	p.Await(textOf(cellAt("connections", 1, 1)) + " === '0'")

	p.Click(heading("records", 5))
	p.Await("document.querySelector('#records [aria-sort=ascending]')")
	hull, position := cellAt("records", 1, 5), textOf(cellAt("records", 1, 3))
	p.DoubleClick(hull + " span")
	selected, before := p.Text(textOf(hull)), p.Text(position)
	ship := p.Text(textOf(cellAt("records", 1, 1)))
	h.run(20 * time.Second)
	p.Await(fmt.Sprintf("%s !== %q && %s", position, before, "document.querySelector('#records .held').checkVisibility()"))
	require.Equal(t, selected, p.Text("getSelection().toString().trim()"))
	require.Equal(t, ship, p.Text(textOf(cellAt("records", 1, 1))))

	p.Chord(pagetest.Control, "c")
	p.Click("#reasons input")
	p.Chord(pagetest.Control, "v")
	p.Await(fmt.Sprintf("document.querySelector('#reasons input').value.trim() === %q", selected))
	now := h.look("records.sort=hull").Records.first("id", "hull")
	require.NotEqual(t, []string{ship, selected}, now)
	p.Await(fmt.Sprintf("%s === %q && %s === %q", textOf(cellAt("records", 1, 1)), now[0], textOf(hull), now[1]))
}

// viewInTwoTabs leaves the first tab on the view of slot 0.
func viewInTwoTabs(t *testing.T, h *harbour, p *pagetest.Page, url string) {
	require.NoError(t, h.server.SetPlayerVisibility(0, h.server.Table(0).IDs[1], replication.VisibilityIncluded))
	require.True(t, p.Holds(set("view", 0)))
	p.Type("#records input", "marigold")
	isOfSlot0 := "view.value === '0' && " + shows("seen", "as slot 0") + " && " + textOf(cellAt("records", 1, 6)+".remark") + " === 'hidden'"
	h.runUntil(p, isOfSlot0+" && document.querySelectorAll('#records tbody tr').length === 1")
	require.True(t, p.Holds("client.value === '0' && "+shows("corrections", "on time")))
	p.Photograph("inspector-view")

	other := p.NewTab(url)
	h.runUntil(other, "view.value === '-1' && "+shows("types", "Shoal 400"))
	require.False(t, other.Holds(shows("records", "hidden")))
	require.True(t, other.Holds(set("view", 5)))
	h.runUntil(other, "view.value === '5' && "+shows("seen", "as slot 5"))
	p.Show()
	h.runUntil(p, isOfSlot0)
}

func pagePlaysRecordings(t *testing.T, p *pagetest.Page) {
	h := newHarbour(t)
	require.NoError(t, h.server.AddSuccessor(2, ""))
	require.NoError(t, h.server.Kick(0, 0, ""))
	var file bytes.Buffer
	writer := h.observer.recordTo(&file, observe.Everything)
	h.run(15 * time.Second)
	require.NoError(t, writer.Finish())
	r := play(t, file.Bytes()[:file.Len()-1])
	p.Go(host(t, routes(r.screen)))

	tickAt := func(index int) string {
		return fmt.Sprintf("tick %d ", must(r.notes[index].Report(r.world.schema)).Tick)
	}
	p.Await(shows("summary", tickAt(0)))
	require.True(t, p.Holds(shows("problem", "Cut off")+" && view.disabled && !timeline.hidden"))
	require.True(t, p.Holds(set("time", r.notes[140].Time.Milliseconds())))
	p.Await(shows("summary", tickAt(140)) + " && " + shows("summary", "7 of 16 players · 1 parked") + " && " + shows("types", "Ship 7"))
	require.Equal(t, "2 · successor", p.Text(textOf(cellAt("connections", 2, 1))))
	p.Photograph("playback")
	require.True(t, p.Holds(`import("./charts.js").then(({drawSparkline}) => {
		const canvas = document.createElement("canvas");
		drawSparkline(canvas, [9], "#ffffff");
		return canvas.getContext("2d").getImageData(canvas.width - 2, canvas.height / 2, 1, 1).data[3] > 0;
	})`), "a first sample looks like a fall to zero")
	p.Click("#play")
	p.Await(shows("summary", tickAt(len(r.notes)-1)) + " && " + shows("play", "Play"))

	_, data := recordInGame(t)
	p.Go(host(t, routes(play(t, data).screen)))
	p.Await(shows("summary", "records only") + " && " + shows("types", "Shoal 400") + " && " + shows("records", "Osprey"))
	require.True(t, p.Holds("!connections.checkVisibility() && !view.checkVisibility() && map.checkVisibility() && timeline.checkVisibility()"))
	p.Photograph("playback-of-a-game")
}
