package replication_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

func TestARecordingKeepsNothingWaitingForAnEarlierServersTicks(t *testing.T) {
	g := newGame(t, 1, duelSchema)
	client := g.join()
	spark := g.create(sparkType, replication.OwnerServer)
	g.run(10 * time.Second)
	var recorded bytes.Buffer
	require.NoError(t, client.StartRecording(&recorded))
	g.server.Close()
	g.await(client, replication.EventDisconnected)

	require.NoError(t, g.server.tap.Close())
	g.server = g.newNode(g.schema, replication.ModeDedicatedServer, serverAddress, nil)
	require.Equal(t, spark, g.create(sparkType, replication.OwnerServer))
	require.NoError(t, client.Connect(g.token(1)))
	g.run(time.Second)
	require.NoError(t, g.server.SendMessage(replication.ToAll, 0, replication.BytesOf(new(int32(1))), replication.SendOptions{}))
	g.run(2 * time.Second)
	require.NoError(t, client.StopRecording())

	r := newReplay(t, duelSchema, recorded.Bytes())
	r.advance(0)
	r.advance(time.Second)
	r.advance(time.Second / 2)
	require.Len(t, r.saw(replication.EventMessage), 1, "the message comes in its time")
	r.playToEnd(nil)
	require.Equal(t, client.world(), r.world())
}
