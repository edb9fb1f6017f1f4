package replication_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

// file is a sink that knows whether it has been closed.
type file struct {
	bytes.Buffer
	closed   bool
	closeErr error
}

func (f *file) Close() error {
	f.closed = true
	return f.closeErr
}

// offer opens a stream from the server to slot 0, and returns each side's id for it.
func (g *game) offer(player *node, size int64, source io.Reader) (sending, receiving replication.StreamID) {
	g.server.events = nil
	sending, err := g.server.OpenStream(0, "../level", size, source)
	require.NoError(g.T, err)
	event := g.next(player, replication.EventStreamOffered)
	require.Equal(g.T, "../level", event.Text)
	require.Equal(g.T, size, event.Size)
	return sending, event.Stream
}

func (g *game) result(n *node, id replication.StreamID) (ended replication.Event) {
	g.until("the stream ends", func() bool {
		for _, event := range n.saw(replication.EventStreamEnded) {
			if event.Stream == id {
				ended = event
			}
		}
		return ended.Stream != 0
	})
	return ended
}

func (g *game) requireResult(result replication.StreamResult, player *node, sending, receiving replication.StreamID) {
	require.Equal(g.T, result, g.result(player, receiving).Result)
	require.Equal(g.T, result, g.result(g.server, sending).Result)
}

func TestAStreamArrivesWhole(t *testing.T) {
	eachKindOfPlayer(t, bodySchema, func(t *testing.T, g *game, player *node) {
		for _, size := range []int{0, 1, 16_320, 300_000} {
			data, sink := payload(size, size)[:size], &file{}
			sending, receiving := g.offer(player, int64(size), iotest.DataErrReader(bytes.NewReader(data)))
			require.NoError(t, player.AcceptStream(receiving, nil, sink))
			g.requireResult(replication.StreamComplete, player, sending, receiving)
			require.True(t, bytes.Equal(data, sink.Bytes()) && sink.closed)
			_, err := player.StreamProgress(receiving)
			require.ErrorIs(t, err, replication.ErrNoStream)
		}
	})
}

func TestALiveStreamIsWrittenAndReadAsItGoes(t *testing.T) {
	eachKindOfPlayer(t, bodySchema, func(t *testing.T, g *game, player *node) {
		id, err := player.OpenStream(replication.ToServer, "voice", replication.StreamSizeUnknown, nil)
		require.NoError(t, err)
		taken, err := player.WriteStream(id, []byte("early"))
		require.NoError(t, err)
		require.Zero(t, taken)
		require.NoError(t, g.server.AcceptStream(g.await(g.server, replication.EventStreamOffered).Stream, nil, nil))
		g.await(player, replication.EventStreamAccepted)

		for offset, word := range []string{"a", "b", "c"} {
			taken, _ = player.WriteStream(id, []byte(word))
			require.Equal(t, 1, taken)
			event := g.next(g.server, replication.EventStreamData)
			require.Equal(t, word, string(event.Data))
			require.EqualValues(t, offset, event.Offset)
		}
		require.NoError(t, player.FinishStream(id))
		require.Equal(t, replication.StreamComplete, g.result(player, id).Result)
	})
}

func TestAStreamIsRefusedCancelledOrFailedFromEitherEnd(t *testing.T) {
	eachKindOfPlayer(t, bodySchema, func(t *testing.T, g *game, player *node) {
		endless := func() io.Reader { return rand.NewChaCha8([32]byte{}) }
		sending, receiving := g.offer(player, 5, nil)
		require.NoError(t, player.CancelStream(receiving))
		g.requireResult(replication.StreamRefused, player, sending, receiving)

		for _, bySender := range []bool{true, false} {
			sending, receiving = g.offer(player, replication.StreamSizeUnknown, endless())
			require.NoError(t, player.AcceptStream(receiving, nil, io.Discard))
			g.until("some has arrived", func() bool {
				progress, err := player.StreamProgress(receiving)
				return err == nil && progress.Done > 50_000
			})
			if bySender {
				require.NoError(t, g.server.CancelStream(sending))
			} else {
				require.NoError(t, player.CancelStream(receiving))
			}
			g.requireResult(replication.StreamCancelled, player, sending, receiving)
		}

		for _, c := range []struct {
			source io.Reader
			sink   io.Writer
		}{
			{iotest.ErrReader(errors.New("bad sector")), io.Discard},
			{bytes.NewReader(make([]byte, 99)), io.Discard},
			{endless(), &file{closeErr: errors.New("disk full")}},
		} {
			sending, receiving = g.offer(player, 100, c.source)
			require.NoError(t, player.AcceptStream(receiving, nil, c.sink))
			g.requireResult(replication.StreamFailed, player, sending, receiving)
		}
		require.Contains(t, g.result(player, receiving).Text, "disk full")
	})
}

func TestAStreamResumesAfterAReconnect(t *testing.T) {
	g := newGame(t, 1, bodySchema)
	g.SetConditions(wan)
	client := g.join()
	data := payload(1, 1_000_000)
	sink := &file{}
	sending, receiving := g.offer(client, int64(len(data)), bytes.NewReader(data))
	require.NoError(t, client.AcceptStream(receiving, nil, sink))
	g.until("most has arrived", func() bool { return sink.Len() > 900_000 })
	require.NoError(t, client.Disconnect())
	g.requireResult(replication.StreamInterrupted, client, sending, receiving)
	require.NoError(t, client.Connect(g.token(1)))
	g.await(client, replication.EventConnected)

	held := bytes.Clone(sink.Bytes())
	g.server.tap.Bytes = 0
	sending, receiving = g.offer(client, int64(len(data)), bytes.NewReader(data))
	require.NoError(t, client.AcceptStream(receiving, bytes.NewReader(held), sink))
	require.EqualValues(t, len(held), g.await(g.server, replication.EventStreamAccepted).Offset)
	g.requireResult(replication.StreamComplete, client, sending, receiving)
	require.True(t, bytes.Equal(data, sink.Bytes()))
	require.Less(t, g.server.tap.Bytes, 120_000)

	held[5]++
	for _, wrong := range [][]byte{held, append(data, 0)} {
		sending, receiving = g.offer(client, int64(len(data)), bytes.NewReader(data))
		require.NoError(t, client.AcceptStream(receiving, bytes.NewReader(wrong), io.Discard))
		g.requireResult(replication.StreamCorrupt, client, sending, receiving)
	}
}

func TestAGracefulCloseWaitsForAStreamThatHasBeenSentInFull(t *testing.T) {
	g := newGame(t, 1, bodySchema)
	g.SetConditions(rough)
	client := g.join()
	sending, receiving := g.offer(client, 10_000, nil)
	require.NoError(t, client.AcceptStream(receiving, nil, io.Discard))
	g.await(g.server, replication.EventStreamAccepted)
	taken, err := g.server.WriteStream(sending, make([]byte, 10_000))
	require.NoError(t, err)
	require.Equal(t, 10_000, taken)
	require.NoError(t, g.server.Shutdown(0, "", 10*time.Second))
	g.requireResult(replication.StreamComplete, client, sending, receiving)
}

func TestStreamsAreLimitedInNumberAndDirection(t *testing.T) {
	g := newGame(t, 1, bodySchema+"streams: {direction: to_client}")
	client := g.join()
	_, err := client.OpenStream(replication.ToServer, "", 1, nil)
	require.ErrorIs(t, err, replication.ErrNotAllowed)

	for round := range 3 {
		client.events, g.server.events = nil, nil
		for number := range replication.MaxStreams {
			_, err = g.server.OpenStream(0, "", 40_000, bytes.NewReader(payload(number, 40_000)))
			require.NoError(t, err, "round %d", round)
		}
		_, err = g.server.OpenStream(0, "", 1, nil)
		require.ErrorIs(t, err, replication.ErrQueueFull)
		g.run(time.Second)
		for _, event := range client.saw(replication.EventStreamOffered) {
			require.NoError(t, client.AcceptStream(event.Stream, nil, io.Discard))
		}
		g.until("all end", func() bool { return len(g.server.saw(replication.EventStreamEnded)) == replication.MaxStreams })
		for _, event := range g.server.saw(replication.EventStreamEnded) {
			require.Equal(t, replication.StreamComplete, event.Result)
		}
	}
}

func TestALongStreamTakesConstantMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it sends a long stream")
	}
	g := newGame(t, 1, bodySchema, budget(20_000_000))
	client := g.join()
	const size = 100 << 20
	sending, receiving := g.offer(client, size, rand.NewChaCha8([32]byte{}))
	require.NoError(t, client.AcceptStream(receiving, nil, io.Discard))

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	g.requireResult(replication.StreamComplete, client, sending, receiving)
	runtime.ReadMemStats(&after)
	require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(size/5), "it is not all allocated, let alone held")
}

func TestOffersAmongAStreamsDataDoNotMakeItReadAhead(t *testing.T) {
	g := newGame(t, 1, bodySchema)
	player := g.join()
	sending, receiving := g.offer(player, replication.StreamSizeUnknown, rand.NewChaCha8([32]byte{}))
	var arrived byteCount
	require.NoError(t, player.AcceptStream(receiving, nil, &arrived))
	for range 500 {
		if other, err := g.server.OpenStream(0, "other", 1, nil); err == nil {
			require.NoError(t, g.server.CancelStream(other))
		}
		g.frame()
		read, err := g.server.StreamProgress(sending)
		require.NoError(t, err)
		require.Less(t, read.Done-int64(arrived), int64(100_000), "all of which a cancellation would wait for")
	}
	require.Greater(t, int(arrived), 1_000_000)
}
