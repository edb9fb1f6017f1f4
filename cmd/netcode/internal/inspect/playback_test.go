package inspect

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/recording"
	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication"
)

func play(t *testing.T, data []byte) *playback {
	opened, err := recording.Open(t.Context(), data)
	require.NoError(t, err)
	p, err := newPlayback("match.rec", opened, nil)
	require.NoError(t, err)
	return p
}

// recordInGame has the server record two seconds itself. The game stops where the recording does.
func recordInGame(t *testing.T) (*harbour, []byte) {
	h := newHarbour(t)
	var file bytes.Buffer
	require.NoError(t, h.server.StartRecording(&file))
	h.run(2 * time.Second)
	require.NoError(t, h.server.StopRecording())
	return h, file.Bytes()
}

func TestSeekingAnywhereGivesWhatWasSeenThen(t *testing.T) {
	if testing.Short() {
		t.Skip("it records a long game")
	}
	h := newHarbour(t)
	var file bytes.Buffer
	var seen [][]observe.Change
	var reports []observe.Report
	writer := h.observer.recordTo(&file, observe.Everything)
	write := h.observer.took
	h.observer.took = func(r *observe.Report) error {
		reports = append(reports, *h.observer.world.last)
		if seen = append(seen, h.observer.world.everything()); len(seen)%70 == 0 {
			require.NoError(t, h.server.Destroy(h.server.Table(1).IDs[400-len(seen)/70]))
		}
		return write(r)
	}
	h.run(45 * time.Second)
	require.NoError(t, writer.Finish())

	p := play(t, file.Bytes())
	require.Equal(t, []any{false, writer.Reports, writer.Bytes()}, []any{p.isCut, len(p.notes), file.Len()})
	for _, index := range []int{0, 1, 99, 101, 101, 100, 440, 5, 215, 330} {
		require.NoError(t, p.seek(p.notes[index].Time))
		require.Equal(t, seen[index], p.world.everything(), index)
		require.Equal(t, reports[index], *p.world.last, index)
	}
	require.Len(t, must(p.screen(ask("millis=30000"))).Connections.Rows[0].Cells[3].Past, 31)
}

func TestAGamesOwnRecordingIsShown(t *testing.T) {
	h, data := recordInGame(t)
	p := play(t, data)
	first := must(p.screen(ask("records.filter=osprey")))
	last := must(p.screen(ask("millis=99000&records.filter=osprey")))
	require.Equal(t, []any{true, "", 16, 400}, []any{last.HasOnlyRecords, last.Problem, last.MaxClients, last.Types[1].Count})
	require.InDelta(t, 2000, *last.Length, 100)
	require.Equal(t, *last.Length/50, last.Tick-first.Tick)
	require.InDelta(t, h.observer.world.last.Tick, last.Tick, 3)
	require.Equal(t, []string{"slot 3", "355", "pirates"}, last.Records.first("owner", "gold", "crew"))
	require.NotEqual(t, first.Records.first("position"), last.Records.first("position"), "the ship has sailed")
}

func TestAClientsOwnRecordingDoesNotPassOffAHiddenFieldAsZero(t *testing.T) {
	h := newHarbour(t)
	require.NoError(t, h.server.SetPlayerVisibility(0, h.server.Table(0).IDs[1], replication.VisibilityIncluded))
	var file bytes.Buffer
	require.NoError(t, h.clients[0].StartRecording(&file))
	h.run(time.Second)
	require.NoError(t, h.clients[0].StopRecording())
	require.Equal(t, []string{"100", "hidden, or its default"}, must(play(t, file.Bytes()).screen(ask("millis=99000"))).Records.texts("gold")[:2])
}

func TestAClipIsShownUnderASchemaThatIsGiven(t *testing.T) {
	schema := must(replication.ParseSchema("", []byte(riverSchema)))
	game := must(replication.NewSession(schema, &replication.Config{ClipHistory: time.Second}, 0))
	defer game.Close()
	must(game.Create(1, 0))
	for now := time.Duration(0); now < 2*time.Second; now += frameTime {
		game.Receive(now)
		for _, due := game.Tick(); due; _, due = game.Tick() {
			continue
		}
		game.Send()
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("kill.rec", must(game.Clip(0, 0, time.Second, 0)), 0o600))
	require.NoError(t, os.WriteFile("river.yaml", []byte(riverSchema), 0o600))
	require.NoError(t, os.WriteFile("harbour.yaml", []byte(harbourSchema), 0o600))

	require.ErrorContains(t, execute(t.Context(), Command(), &strings.Builder{}, "kill.rec"), "give --schema")
	require.ErrorContains(t, execute(t.Context(), Command(), &strings.Builder{}, "kill.rec --schema harbour.yaml"), `it is of the game "river"`)
	inspect(t, "kill.rec --schema river.yaml")("screen", `"Name":"Raft","Count":1`)
}

// version2.rec is the harbour as "netcode record" wrote it.
func TestTheFixtureOfEachVersionOpens(t *testing.T) {
	for _, name := range []string{"testdata/version1.rec", "testdata/version2.rec"} {
		s := must(play(t, must(os.ReadFile(name))).screen(ask("millis=99000&records.filter=osprey")))
		require.Equal(t, []any{"harbour", "", 8, 400, 1}, []any{s.Game, s.Problem, s.Connections.Matches, s.Types[1].Count, s.Records.Matches}, name)
		require.Equal(t, []string{"slot 3", "355", "pirates"}, s.Records.first("owner", "gold", "crew"), name)
		require.Subset(t, s.Traffic.Parts.texts("Part"), []string{"Ship", "Shoal"}, name)
		require.Contains(t, s.Traffic.Summary, "estimated", name)
		require.Equal(t, []string{"unknown"}, s.Connections.first("Corrections"), name)
	}
}

func TestEveryKindOfValueIsWrittenOutWhateverItsBytes(t *testing.T) {
	w := must(newWorld([]byte(`
name: kinds
tick_rate: 1
types:
  Mood: {enum: [calm, cross]}
  Marks: {flags: [red, green, blue]}
  Pair: {fields: {on: {type: bool}, to: {type: ref}}}
records:
  All:
    capacity: 1
    fields:
      pairs: {type: Pair, list: 2}
      mood: {type: Mood}
      marks: {type: Marks}
      counts: {type: int, count: 2}
      blob: {type: bytes, max: 3}
      far: {type: double}`)))
	type pair struct {
		On bool
		To uint64
	}
	row := struct {
		Count       uint32
		Pairs       [2]pair
		Mood, Marks int32
		Counts      [2]int32
		Length      uint32
		Blob        [3]byte
		Far         float64
	}{1, [2]pair{{true, 9}}, 1, 5, [2]int32{-1, 2}, 2, [3]byte{0xa, 0xb}, 1e20}
	shown := func(row []byte) []string {
		require.NoError(t, w.apply(observe.Report{View: observe.Everything, Changes: []observe.Change{{ID: 1, Owner: -1, Row: row}}}))
		return w.screen(ask(""), observe.Everything).Records.first("owner", "pairs", "mood", "marks", "counts", "blob", "far")
	}
	require.Equal(t, []string{"server", "[{on: true, to: 9}]", "cross", "red | blue", "[-1, 2]", "0a, 0b", "1e+20"}, shown(replication.BytesOf(&row)))
	require.Equal(t, []string{"?", "red | green | blue", "[-1, -1]", "ff, ff, ff", "NaN"}, shown(bytes.Repeat([]byte{0xff}, len(replication.BytesOf(&row))))[2:])
	require.ErrorContains(t, w.apply(observe.Report{Changes: []observe.Change{{ID: 1, Row: []byte{1}}}}), "does not fit")
}
