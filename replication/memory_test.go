package replication_test

import (
	"bytes"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

func TestTheEstimateOfMemoryIsEnoughAndNotFarMore(t *testing.T) {
	if testing.Short() {
		t.Skip("it fills large worlds")
	}
	for _, c := range []struct {
		schema           string
		clients, records int64
	}{{bodySchema, 1, 0}, {bodySchema, 200, 0}, {bodySchema, 50, 2000}, {strings.Replace(levelSchema, "300", "3000", 1), 5, 3000}} {
		g := newGame(t, 1, c.schema, slots(int(c.clients)))
		g.server.handle = func(*replication.Event) {}
		for range c.clients {
			g.join().handle = g.server.handle
		}
		var ids []replication.RecordID
		for len(ids) < int(c.records) { // a few at a time, as the queue of events keeps its largest size
			ids = append(ids, g.createBodies(100)...)
			g.frame()
		}
		g.server.simulate = func(step replication.Step) {
			for _, id := range ids {
				*replication.As[float32](g.server.Data(id)[4:8]) = float32(step.Tick % 100)
			}
		}
		g.run(2 * time.Second)

		needs, err := (&replication.Config{Mode: replication.ModeDedicatedServer, MaxClients: int(c.clients)}).Memory(g.schema)
		require.NoError(t, err)
		estimate := needs.Fixed + c.clients*(needs.Connection+c.records*needs.HeldRecord) + c.records*needs.ChangingRecord
		used := int64(liveHeap())
		g.server.Session = nil
		used -= int64(liveHeap())
		runtime.KeepAlive(g)
		t.Logf("%d clients and %d records use %d bytes, of %d", c.clients, c.records, used, estimate)
		require.True(t, used <= estimate && estimate < 3*used)
	}
}

func TestARecordThatKeepsChangingHandsCostsItsClientNoMore(t *testing.T) {
	g := newGame(t, 1, `{name: test, tick_rate: 50, input: {n: {type: int}},
records: {Ball: {capacity: 1, fields: {n: {type: int, count: 200, predicted: true}}}}}`)
	client, id := g.join(), g.create(0, 0)
	g.server.simulate = func(step replication.Step) { require.NoError(t, g.server.SetOwner(id, int(step.Tick%2)-1)) }
	g.server.handle, client.frozen = func(*replication.Event) {}, true
	changes := 0
	heapAfter := func(frames int) int64 {
		for range frames { // with no ticks, and so no drawing
			g.frame()
			client.Receive(g.Now)
			for event, ok := client.Poll(); ok; event, ok = client.Poll() {
				if event.Kind == replication.EventOwnerChanged {
					changes++
				}
			}
			client.Send()
		}
		return int64(liveHeap())
	}
	early := heapAfter(500)
	require.Less(t, heapAfter(1000)-early, int64(1<<20))
	require.Greater(t, changes, 1000)
	runtime.KeepAlive(g)
}

func TestAServerLetsGoOfItsLastClient(t *testing.T) {
	g := newGame(t, 1, bodySchema+"channels: {chat: {mode: reliable_ordered}}\n")
	g.server.handle = func(*replication.Event) {}
	client := g.join()
	g.createBodies(10)
	require.NoError(t, g.server.SendBytes(replication.ToAll, 0, []byte("hello"), plain))
	g.run(time.Second)
	conns := reflect.ValueOf(g.server.Session).Elem().FieldByName("role").Elem().Elem().FieldByName("conns")
	conn := weak.Make((*byte)(conns.Index(0).UnsafePointer()))

	require.NoError(t, client.Disconnect())
	g.run(2 * time.Second)
	runtime.GC()
	require.Nil(t, conn.Value())
	runtime.KeepAlive(g)
}

func TestASessionLetsGoOfAFinishedRecordingsWriter(t *testing.T) {
	g := newGame(t, 1, bodySchema)
	recording := &bytes.Buffer{}
	writer := weak.Make(recording)
	require.NoError(t, g.server.StartRecording(recording))
	g.run(time.Second)
	require.NoError(t, g.server.StopRecording())
	runtime.GC()
	require.Nil(t, writer.Value())
	runtime.KeepAlive(g)
}

func TestTheEstimateOfMemoryHasTheRowsThatARollbackNeeds(t *testing.T) {
	schema := parse(t, `{name: notes, tick_rate: 60, input: {on: {type: bool}},
  records: {Note: {capacity: 4, fields: {text: {type: text, max: 999, predicted: true}}}}}`)
	short := must((&replication.Config{Mode: replication.ModeClient, MaxRollback: time.Second / 2}).Memory(schema))
	long := must((&replication.Config{Mode: replication.ModeClient, MaxRollback: time.Second}).Memory(schema))
	require.GreaterOrEqual(t, long.ChangingRecord-short.ChangingRecord, int64(30*1000))
}
