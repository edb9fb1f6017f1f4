package inspect

import (
	"bufio"
	"context"
	"encoding/hex"
	"encoding/json"
	"io"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/udp"
	"github.com/libnetcode/libnetcode/replication"
)

// serve runs a server with one shoal on loopback, until it is stopped.
func serve(t *testing.T, address string) (bound string, stop func()) {
	socket := must(udp.Open(netip.MustParseAddrPort(address), udp.Options{}))
	server := must(replication.NewSession(must(replication.ParseSchema("", []byte(harbourSchema))), harbourConfig(socket), 0))
	must(server.Create(1, replication.OwnerServer))
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		for start := time.Now(); ctx.Err() == nil; time.Sleep(frameTime) {
			server.Receive(time.Since(start))
			for _, due := server.Tick(); due; _, due = server.Tick() {
				server.ForCAPI().Skip(100)
			}
			server.Send()
		}
		server.Close()
		_ = socket.Close()
	})
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	t.Setenv("NETCODE_OBSERVER_KEY", hex.EncodeToString(observerKey[:]))
	return socket.Address().String(), stop
}

func execute(ctx context.Context, command *cobra.Command, out io.Writer, line string) error {
	command.SetArgs(strings.Fields(line))
	command.SetOut(out)
	command.SetErr(io.Discard)
	command.SilenceUsage = true
	return command.ExecuteContext(ctx)
}

// inspect starts the command, and returns a way to wait for some text at a path of its page.
func inspect(t *testing.T, line string) (await func(path, text string)) {
	printed, out := io.Pipe()
	ended := make(chan error, 1)
	go func() { ended <- execute(t.Context(), Command(), out, line); _ = out.Close() }()
	t.Cleanup(func() { require.NoError(t, <-ended) })
	url := strings.TrimSpace(must(bufio.NewReader(printed).ReadString('\n')))
	return func(path, text string) {
		require.Eventually(t, func() bool {
			response := must(http.Get(url + path))
			defer func() { _ = response.Body.Close() }()
			return strings.Contains(string(must(io.ReadAll(response.Body))), text)
		}, time.Minute, frameTime, text)
	}
}

func TestInspectFollowsAServerThroughARestart(t *testing.T) {
	address, stop := serve(t, "127.0.0.1:0")
	await := inspect(t, "--protocol-id 7 --server "+address)
	await("screen", `"Name":"Shoal","Count":1`)
	stop()
	await("screen", "Reconnecting: the server closed")
	await("metrics", "netcode_up 0")
	serve(t, address)
	await("metrics", `netcode_records{type="Shoal"} 1`)
	await("screen", `"Notice":"The server restarted"`)
}

func TestRecordWritesAFileThatInspectOpensAndAGamePlays(t *testing.T) {
	t.Chdir(t.TempDir())
	address, _ := serve(t, "127.0.0.1:0")
	line := "--protocol-id 7 --out match.rec --duration 2s --json --server " + address
	var printed strings.Builder
	var result recorded
	require.NoError(t, execute(t.Context(), RecordCommand(), &printed, line))
	require.NoError(t, json.Unmarshal([]byte(printed.String()), &result))
	require.EqualValues(t, result.Bytes, must(os.Stat("match.rec")).Size())
	inspect(t, "match.rec")("screen?millis=9000", `"Name":"Shoal","Count":1`)

	game := must(replication.NewSession(must(replication.ParseSchema("", []byte(harbourSchema))), &replication.Config{Mode: replication.ModePlayback}, 0))
	defer game.Close()
	require.NoError(t, game.Play(must(replication.OpenRecording(must(os.ReadFile("match.rec"))))))
	var kinds []replication.EventKind
	for now := time.Duration(0); now <= must(game.Playback()).Duration+frameTime; now += frameTime {
		game.Receive(now)
		for event, ok := game.Poll(); ok; event, ok = game.Poll() {
			kinds = append(kinds, event.Kind)
		}
	}
	require.Subset(t, kinds, []replication.EventKind{replication.EventRecordCreated, replication.EventPlaybackEnded})
	require.False(t, must(game.Playback()).IsCut)

	require.NoError(t, os.WriteFile("notes", []byte("these are some notes"), 0o600))
	require.ErrorContains(t, execute(t.Context(), RecordCommand(), io.Discard, line), "match.rec exists")
	require.ErrorContains(t, execute(t.Context(), Command(), io.Discard, "notes"), "it is not a recording")
	require.ErrorContains(t, execute(t.Context(), Command(), io.Discard, ""), "either a recording, or --server")
	require.ErrorContains(t, execute(t.Context(), RecordCommand(), io.Discard, line+" --protocol-id 8 --out other.rec"), "no server answered; check")
	require.NoFileExists(t, "other.rec")
}

func TestRecordNamesAWrongFlagAndLeavesNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	address, _ := serve(t, "127.0.0.1:0")
	require.NoError(t, os.WriteFile("game.key", privateKey[:], 0o600))
	for flags, complaint := range map[string]string{
		"--view 3":             "no player has that slot",
		"--duration -1s":       "cannot be negative",
		"--out -":              "must be a file",
		"--key-file game.key":  "not its private key",
		"--server 127.0.0.1:0": "--server is not one machine's",
	} {
		line := "--protocol-id 7 --out match.rec --duration 1s --server " + address + " " + flags
		require.ErrorContains(t, execute(t.Context(), RecordCommand(), io.Discard, line), complaint)
		require.Len(t, must(os.ReadDir(".")), 1, flags)
	}
}
