package inspect

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication"
)

// patchedHarbour has another first type, and no shoals.
var patchedHarbour = strings.NewReplacer("records:\n", "records:\n  Buoy: {capacity: 4, fields: {lit: {type: bool}}}\n", "Shoal", "Wreck").Replace(harbourSchema)

func TestEachTabGetsTheViewThatItAsksForOrNoRecords(t *testing.T) {
	h := newHarbour(t)
	waiting := h.look("view=0")
	require.Equal(t, []any{0, 0, "waiting for the view of slot 0"}, []any{waiting.View, waiting.Types[1].Count, waiting.ViewTitle})
	h.look("view=7")
	h.look("view=9")
	h.run(time.Second)

	for view, client := range map[int]*replication.Session{0: h.clients[0], 7: h.clients[7], observe.Everything: h.server} {
		held := 0
		for _, id := range client.Table(1).IDs {
			held += int(min(id, 1))
		}
		s := h.look(fmt.Sprint("view=", view))
		require.Equal(t, view, s.View)
		require.InDelta(t, held, s.Types[1].Count, 3, view)
	}
	require.Less(t, h.look("view=0").Types[1].Count, 200)
	require.Equal(t, "as slot 0 (client 40210) may see them", h.look("view=0").ViewTitle)

	require.NoError(t, h.server.Kick(7, 0, ""))
	h.run(time.Second)
	for _, view := range []string{"7", "9"} {
		empty := h.look("view=" + view)
		require.Equal(t, []any{0, "none, since nobody is connected in slot " + view}, []any{empty.Types[1].Count, empty.ViewTitle})
	}
	h.run(viewLifetime + time.Second)
	require.Empty(t, h.observer.world.others, "the server is still working on views that no tab shows")

	for slot := range observe.MaxOthers {
		h.look(fmt.Sprint("view=", 8+slot))
	}
	require.Contains(t, h.look("view=0").ViewTitle, "views in other tabs")
}

func TestAFieldIsMarkedIfItsBytesAreNotItsValue(t *testing.T) {
	h := newHarbour(t)
	h.stop()
	h.start(`
name: marks
tick_rate: 20
records:
  Chest:
    capacity: 4
    fields:
      position: {type: vec2, aspect: owner}
      lock: {type: int, optional: Locked}
      owner: {type: int, local: true}`)
	must(h.server.Create(0, replication.OwnerServer))
	require.NoError(t, h.server.SetPresent(must(h.server.Create(0, replication.OwnerServer)), 0, true))
	h.run(2 * time.Second)
	s := h.look("")
	require.Equal(t, []string{"absent", "0"}, s.Records.texts("lock"))
	require.Equal(t, []string{"not sent", "not sent"}, s.Records.texts("owner (field)"))
	require.Len(t, s.Types[0].Points, 2)

	w := h.observer.world
	chests := w.everything()
	chests[0].Hidden = 1
	require.NoError(t, w.change(chests))
	s = h.look("records.sort=position")
	require.Equal(t, []string{"0, 0", "hidden"}, s.Records.texts("position"))
	require.Len(t, s.Types[0].Points, 1, "a hidden position is not at the origin")
}

func TestAViewMarksExactlyTheFieldsThatItsPlayerMayNotSee(t *testing.T) {
	h := newHarbour(t)
	ships := h.server.Table(0)
	replication.Rows[ship](ships)[0].Gold = 0
	require.NoError(t, h.server.SetPlayerVisibility(0, ships.IDs[1], replication.VisibilityIncluded))
	goldOf := func(name string) []string {
		h.look("view=0")
		h.run(time.Second)
		return h.look("view=0&records.filter=" + name).Records.texts("gold")
	}
	require.Equal(t, []string{"0"}, goldOf("kestrel"))
	require.Equal(t, []string{"hidden"}, goldOf("marigold"))
	require.NoError(t, h.server.SetOwner(ships.IDs[1], 0))
	require.Equal(t, []string{"185"}, goldOf("marigold"))
}

func TestASilenceARestartAndAChangeOfSchemaAreEachAnnounced(t *testing.T) {
	h := newHarbour(t)
	expect := func(problem, notice string, restarts int) {
		t.Helper()
		s := h.look("")
		require.Regexp(t, "^"+problem+"$", s.Problem)
		require.Equal(t, []any{problem != "", notice, restarts}, []any{s.IsStale, s.Notice, s.Restarts})
	}
	expect("", "", 0)

	stalled := h.server
	h.server = nil
	h.run(2 * time.Second)
	expect("The server has sent no report for 2 s", "", 0)
	h.run(4 * time.Second)
	expect("Reconnecting: the connection timed out. The last report was 6 s ago", "", 0)
	h.server = stalled
	h.clients = nil
	h.run(8 * time.Second) // the server must first time out the old connection
	expect("", "The inspector lost the server, and connected again", 1)

	h.stop()
	h.start(harbourSchema)
	h.run(2 * time.Second)
	expect("", "The server restarted", 2)

	h.stop()
	h.start(patchedHarbour)
	must(h.server.Create(0, replication.OwnerServer))
	must(h.server.Create(1, replication.OwnerServer))
	h.run(2 * time.Second)
	expect("", "The server restarted with another schema", 3)
	kept, lost := h.look("type=Ship"), h.look("type=Shoal&records.sort=position&records.page=3")
	require.Equal(t, []any{"Ship", 1}, []any{kept.Type, len(kept.Records.Rows)})
	require.Equal(t, []any{"Buoy", 1, ""}, []any{lost.Type, len(lost.Records.Rows), lost.Records.Sort})
}

func TestEachBreakdownAddsUpToItsWhole(t *testing.T) {
	h := newHarbour(t)
	first := h.observer.world.last
	h.run(10 * time.Second)
	w := h.observer.world
	var sent, received float64
	for i, c := range w.last.Connections {
		sent += float64(c.BytesSent - first.Connections[i].BytesSent)
		received += float64(c.BytesReceived - first.Connections[i].BytesReceived)
	}
	growth := func(totals func(*observe.Report) []uint64, use observe.Use) float64 {
		return float64(totals(w.last)[use] - totals(first)[use])
	}
	out, in := func(r *observe.Report) []uint64 { return r.UseSent }, func(r *observe.Report) []uint64 { return r.UseReceived }
	wholes := []float64{
		sent, growth(out, observe.UseRecords), growth(out, observe.UseRecords), growth(out, observe.UseMessages), growth(out, observe.UseMessages),
		received, growth(in, observe.UseMessages), growth(in, observe.UseMessages),
	}
	for i, b := range breakdowns {
		parts := b.divide(w.schema.Describe(), b.flowOf(w.last))
		require.Positive(t, wholes[i], b.name)
		require.Equal(t, wholes[i], sumOf(parts)-sumOf(b.divide(w.schema.Describe(), b.flowOf(first))), b.name)
		for _, p := range parts {
			require.GreaterOrEqual(t, p.bytes, 0.0, p.name)
		}
	}
	require.ElementsMatch(t, []string{"Weather", "chat, raw bytes", "voice, raw bytes"}, h.look("breakdown=Sent by message").Traffic.Parts.texts("Part"))
}

func TestTheChartShowsWhenAFieldTookItsBytes(t *testing.T) {
	h := newHarbour(t)
	h.run(5 * time.Second)
	for i := range 20 {
		copy(replication.Rows[ship](h.server.Table(0))[0].Name[:], strings.Repeat(string(rune('a'+i)), 30))
		h.run(50 * time.Millisecond)
	}
	h.run(5 * time.Second)

	shown := h.look("breakdown=Sent by field&traffic.filter=ship.name").Traffic
	require.Equal(t, []string{"Ship.name"}, shown.Parts.texts("Part"))
	burst := 0.0
	for i, rate := range shown.Parts.Rows[0].Cells[1].Past {
		if age := shown.Ages[i]; age > 3 && age < 6.5 {
			burst += rate
		} else {
			require.Less(t, rate, 200.0, "%v s ago", age) // a ship that comes into view has its name
		}
	}
	require.Greater(t, burst, 20*30.0)
}

func TestCorrectionsAreListedForEachClientLiveAndInARecording(t *testing.T) {
	h := newHarbour(t)
	var file bytes.Buffer
	writer := h.observer.recordTo(&file, observe.Everything)
	before := h.clients[3].Stats().Corrections
	h.run(10 * time.Second)
	require.NoError(t, writer.Finish())
	made := h.clients[3].Stats().Corrections - before

	played := play(t, file.Bytes())
	live, recorded := h.look("corrections=3").Corrections, must(played.screen(ask("corrections=3&millis=99000"))).Corrections
	require.InDelta(t, made, recorded.Matches, 1)
	require.Equal(t, live.texts("Tick")[:recorded.Matches], recorded.texts("Tick"))
	require.Subset(t, recorded.texts("Field"), []string{"Ship.hull"})
	require.Equal(t, []string{fmt.Sprint(uint64(h.server.Table(0).IDs[3]))}, live.first("Record"))
	require.InDelta(t, made/2, must(played.screen(ask("corrections=3&millis=5000"))).Corrections.Matches, 2)

	all := h.look("").Corrections
	require.Equal(t, []string{"Ship.hull", "Ship.sails"}, all.texts("Field"))
	require.Equal(t, []string{"8"}, all.first("Clients"))

	require.NoError(t, h.observer.world.apply(observe.Report{Millis: h.observer.world.last.Millis + pastMillis}))
	require.Empty(t, h.observer.world.corrections)
}
