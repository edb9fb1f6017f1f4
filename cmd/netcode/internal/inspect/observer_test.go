package inspect

import (
	"bytes"
	"encoding/json"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/netcode"
)

func TestARecordingOfAViewHasNothingElse(t *testing.T) {
	h := newHarbour(t)
	var file bytes.Buffer
	var ending error
	writer := h.observer.recordTo(&file, 7)
	write := h.observer.took
	h.observer.took = func(r *observe.Report) error {
		ending = write(r)
		return nil
	}
	h.run(time.Second / 2)
	h.observer.setView(7)
	h.run(time.Second)
	require.NoError(t, ending)
	require.NoError(t, h.server.Kick(7, 0, ""))
	h.run(time.Second)
	require.ErrorIs(t, ending, errPlayerLeft)

	require.NoError(t, writer.Finish())
	p := play(t, file.Bytes())
	require.Len(t, p.notes, writer.Reports)
	for _, note := range p.notes {
		require.NoError(t, p.seek(note.Time))
		require.Equal(t, 7, p.world.last.View)
		require.NotEmpty(t, p.world.everything())
		require.Less(t, len(p.world.everything()), 400)
	}
	require.Equal(t, []string{"695"}, must(p.screen(ask("records.filter=img"))).Records.texts("gold"))
	require.Contains(t, must(p.screen(ask(""))).Records.texts("gold"), "hidden, or its default")
}

func TestAnObserverThatKeepsTryingLeavesRoomForPlayersTokens(t *testing.T) {
	h := newHarbour(t)
	require.NoError(t, h.server.Kick(7, 0, ""))
	stubborn := h.observer
	h.observer = nil
	for range 5000 {
		require.NoError(t, stubborn.session.Disconnect())
		require.NoError(t, stubborn.connect())
		stubborn.session.Receive(h.now)
		stubborn.session.Send()
		h.run(frameTime)
	}
	require.NoError(t, h.clients[7].Connect(must(netcode.NewToken(7, 1, time.Now(), stubborn.target.address).Mint(&privateKey, nil))))
	h.run(time.Second)
	require.Equal(t, 7, h.clients[7].ClientIndex())
}

func TestAWrongReportIsShownOrRefused(t *testing.T) {
	h := newHarbour(t)
	report := *h.observer.world.last
	report.Changes = h.observer.world.everything()[:12]
	report.Others = []observe.View{{Slot: 1, Changes: report.Changes[:2]}}
	report.Corrections = []observe.Correction{{ClientID: report.Connections[1].ID, Record: report.Changes[0].ID, Field: 2}}
	sound, mux := report.Append(nil), liveRoutes(h.observer)
	rapid.Check(t, func(t *rapid.T) {
		data := slices.Clone(sound)
		for range rapid.IntRange(1, 4).Draw(t, "faults") {
			data[rapid.IntRange(0, len(data)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		}
		if err := h.observer.handleMessage(data); err != nil {
			require.Regexp(t, "malformed|does not fit", err.Error())
		}
		mux.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", "/metrics", nil))
		shown := httptest.NewRecorder()
		mux.ServeHTTP(shown, httptest.NewRequest("GET", "/screen?view=1&corrections=1&breakdown=Sent+by+field", nil))
		require.True(t, json.Valid(shown.Body.Bytes()))
	})
}
