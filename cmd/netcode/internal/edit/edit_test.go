package edit

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func fileWith(t *testing.T, data string) *file {
	f := &file{path: filepath.Join(t.TempDir(), "game.yaml")}
	require.NoError(t, os.WriteFile(f.path, []byte(data), 0o600))
	return f
}

func onDisk(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestASaveKeepsTheEncodingTheModeAndALink(t *testing.T) {
	wide := func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	marked := func(text string) string { return "\ufeff" + text }
	returns := func(text string) string { return strings.ReplaceAll(text, "\n", "\r") }
	for _, encode := range []func(string) string{wide, marked, returns} {
		target := fileWith(t, encode(starter)).path
		require.NoError(t, os.Chmod(target, 0o640))
		f := &file{path: target + ".link"}
		require.NoError(t, os.Symlink(target, f.path))
		c, err := f.load()
		require.NoError(t, err)
		require.Equal(t, starter, c.text)

		version, err := f.save(starter+"revision: 2\n", c.version)
		require.NoError(t, err)
		require.Equal(t, encode(starter+"revision: 2\n"), onDisk(t, target))
		c, err = f.load()
		require.NoError(t, err)
		require.Equal(t, version, c.version)
		require.EqualValues(t, 0o640, c.mode)
		entries, err := os.ReadDir(filepath.Dir(target))
		require.NoError(t, err)
		require.Len(t, entries, 2)
	}
}

func TestASaveThatWouldDoHarmIsRefused(t *testing.T) {
	f, version := fileWith(t, starter), versionOf([]byte(starter))
	_, err := f.save("name: game\n", version)
	require.ErrorContains(t, err, "tick_rate")
	_, err = f.save(starter+"# mine\n", "")
	require.ErrorIs(t, err, errChanged, "it was made meanwhile")
	require.NoError(t, os.Chmod(f.path, 0o400))
	_, err = f.save(starter+"# mine\n", version)
	require.ErrorContains(t, err, "read-only")
	require.Equal(t, starter, onDisk(t, f.path))
	require.NoError(t, os.Remove(f.path))
	_, err = f.save(starter, version)
	require.ErrorIs(t, err, errChanged, "it was removed meanwhile")

	_, err = fileWith(t, "name: caf\xe9\n").load()
	require.ErrorContains(t, err, "neither UTF-8 nor UTF-16")
}

func TestAFileOfOnlyCommentsIsStartedAndALinkToNothingIsNamed(t *testing.T) {
	f := fileWith(t, "# yaml-language-server: $schema=netcode.schema.json\r\n")
	c, err := f.load()
	require.NoError(t, err)
	require.Equal(t, onDisk(t, f.path)+"name: game\r\ntick_rate: 60\r\n", c.text)

	link := &file{path: f.path + ".link"}
	require.NoError(t, os.Symlink("gone.yaml", link.path))
	_, err = link.save(starter, "")
	require.ErrorContains(t, err, "a link to gone.yaml, which does not exist")
}

func TestADraftHasTheCostOfEachField(t *testing.T) {
	require.Equal(t, map[string]int{
		"types.Gear": 2, "types.Pair.fields": 7, "types.Pair.fields.a": 1, "types.Pair.fields.gears": 6,
		"input": 12, "input.aim": 12, "records.Car.fields": 14, "records.Car.fields.pairs": 14,
		"messages.Ask.response": 1, "messages.Ask.response.yes": 1,
	}, review(starter+`
types:
  Gear: {enum: [a, b, c]}
  Pair: {fields: {a: {type: bool}, gears: {type: Gear, count: 3}}}
input: {aim: {type: angle}}
records: {Car: {capacity: 1, fields: {pairs: {type: Pair, count: 2}}}}
channels: {main: {mode: reliable_ordered}}
messages: {Ask: {channel: main, from: client, response: {yes: {type: bool}}}}
`).Bits)
}

func TestABadRequestGetsAClearRefusal(t *testing.T) {
	handler := newHandler(fileWith(t, starter))
	for body, status := range map[string]int{
		`{"text": `: http.StatusBadRequest,
		`{"text": "` + strings.Repeat("a", maxRequestBytes) + `"}`: http.StatusBadRequest,
		`{"text": "- a"}`: http.StatusUnprocessableEntity,
		`{"text": "a: 1", "changes": [{"do": "set"}]}`:                http.StatusUnprocessableEntity,
		`{"text": "a: 1", "changes": [{"do": "set", "path": ["a"]}]}`: http.StatusUnprocessableEntity,
	} {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/draft", strings.NewReader(body)))
		require.Equal(t, status, response.Code, "%.80s", body)
	}
}
