package replication_test

import (
	"bytes"
	"math/rand/v2"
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

func TestAClipHasNoMessageFromJustBeforeItsReceiverJoined(t *testing.T) {
	for _, step := range []time.Duration{frameTime, 400 * time.Millisecond} { // the second skips ticks
		d := newDuel(t, 1, func(c *replication.Config) { c.ClipHistory = 10 * time.Second })
		d.step, d.server.events = step, nil
		newcomer := d.dial()
		for ; len(d.server.saw(replication.EventClientJoined)) == 0; d.frame() {
			require.NoError(t, d.server.SendBytes(replication.ToAll, 0, []byte("secret"), replication.SendOptions{}))
		}
		d.step = frameTime
		d.run(time.Second)
		require.Empty(t, newcomer.saw(replication.EventBytes))

		r := newReplay(t, duelSchema, must(d.server.Clip(d.clients[0].ClientIndex(), newcomer.ClientIndex(), time.Hour, 0)))
		r.playToEnd(nil)
		require.Empty(t, r.saw(replication.EventBytes))
		require.NotEmpty(t, r.saw(replication.EventMessage))
	}
}

func TestPlaybackGivesTheMessagesOfItsFirstTick(t *testing.T) {
	g := newGame(t, 1, duelSchema)
	var recorded bytes.Buffer
	require.NoError(t, g.server.StartRecording(&recorded))
	spark := g.create(sparkType, replication.OwnerServer)
	require.NoError(t, g.server.SendMessage(replication.ToAll, 0, replication.BytesOf(new(int32(1))), replication.SendOptions{Record: spark}))
	g.run(time.Second)
	require.NoError(t, g.server.StopRecording())

	r := newReplay(t, duelSchema, recorded.Bytes())
	r.playToEnd(nil)
	var kinds []replication.EventKind
	for _, e := range r.events {
		kinds = append(kinds, e.Kind)
	}
	require.Equal(t, []replication.EventKind{
		replication.EventLevelStarted, replication.EventRecordCreated, replication.EventMessage, replication.EventViewComplete, replication.EventPlaybackEnded,
	}, kinds)
}

func TestAMessageDoesNotKeepAParkedRecordInARecording(t *testing.T) {
	c := newColony(t, 1)
	p := c.arrive(1)
	id := p.own()
	var recorded bytes.Buffer
	require.NoError(t, c.server.StartRecording(&recorded))
	require.NoError(t, p.Disconnect())
	for ; c.server.Data(id) != nil; c.frame() {
		require.NoError(t, c.server.SendMessage(replication.ToAll, newsMessage, replication.BytesOf(new(int32(1))), replication.SendOptions{Record: id}))
	}
	require.NoError(t, c.server.StopRecording())

	r := newReplay(t, colonySchema, recorded.Bytes())
	r.playToEnd(nil)
	require.Equal(t, c.server.world(), r.world())
}

func TestASuccessorsRecordingEndsWithAllTheMessagesThatItGot(t *testing.T) {
	const schema = duelSchema + "      noise: {type: int, count: 1000}\n" // so that a spark's state takes several packets
	g := newGame(t, 1, schema, mode(replication.ModeListenServer), localID(100), budget(10_000))
	heir := g.join()
	spark := g.create(sparkType, replication.OwnerServer)
	require.NoError(t, g.server.AddSuccessor(heir.ClientIndex(), ""))
	var recorded bytes.Buffer
	require.NoError(t, heir.StartRecording(&recorded))
	g.until("it is ready", func() bool { return g.server.Successor(heir.ClientIndex()) == replication.SuccessorReady })

	must(rand.NewChaCha8([32]byte{}).Read(g.server.Data(spark)))
	require.NoError(t, g.server.SendMessage(replication.ToAll, 0, replication.BytesOf(new(int32(1))), replication.SendOptions{Record: spark}))
	g.run(200 * time.Millisecond)
	g.server.frozen = true
	g.run(time.Second)
	require.Empty(t, heir.saw(replication.EventMessage), "it waits for its record's state")
	g.await(heir, replication.EventHostChanged)
	require.Len(t, heir.saw(replication.EventMessage), 1)

	r := newReplay(t, schema, recorded.Bytes())
	r.playToEnd(nil)
	require.Len(t, r.saw(replication.EventMessage), 1)
}
