package replication_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

const mineSchema = `
name: mine
tick_rate: 50
types:
  Ore: {enum: [dirt, stone]}
  Marks: {flags: [wet, hot]}
channels:
  events: {mode: reliable_ordered}
messages:
  Found: {channel: events, from: server, fields: {ore: {type: Ore}}}
records:
  Cart:
    capacity: 2
    fields:
      ore: {type: Ore, write: owner}
      marks: {type: Marks, write: owner}
      load: {type: int, min: 0, max: 100, write: owner}
      depth: {type: float, min: 0, max: 10, precision: 0.5}
      sacks: {type: int, min: 0, max: 9, list: 2, write: owner}
`

var grownMineSchema = "revision: 2\nmin_revision: 1\n" + strings.NewReplacer(
	"[dirt, stone]", "[dirt, stone, {name: iron, since: 2, fallback: stone}]",
	"[wet, hot]", "[wet, hot, {name: molten, since: 2, fallback: hot}, {name: cursed, since: 2}]",
	"capacity: 2", "capacity: 4\n    before: {revision: 2, capacity: 2}",
	"max: 100,", "max: 1000, before: {revision: 2, max: 100},",
	"max: 10,", "max: 50, before: {revision: 2, max: 10},",
	"list: 2,", "list: 4, before: {revision: 2, list: 2},",
).Replace(mineSchema)

type (
	oldMineCart struct {
		Ore, Marks, Load int32
		Depth            float32
		SackCount        int32
		Sacks            [2]int32
	}
	mineCart struct {
		Ore, Marks, Load int32
		Depth            float32
		SackCount        int32
		Sacks            [4]int32
	}
)

// newMine returns a patched server, a client from before the patch, and a cart of that client's with a new value in each field.
func newMine(t *testing.T) (g *game, old *node, id replication.RecordID) {
	g = newGame(t, 1, grownMineSchema)
	require.Empty(t, g.schema.Obstacles(parse(t, mineSchema)))
	old = g.newClient(parse(t, mineSchema))
	require.NoError(t, old.Connect(g.token(1)))
	g.await(old, replication.EventConnected)
	id = g.create(0, old.ClientIndex())
	*replication.Row[mineCart](g.server.Session, id) = mineCart{Ore: 2, Marks: 0b1100, Load: 700, Depth: 30, SackCount: 3, Sacks: [4]int32{1, 2, 3}}
	g.run(time.Second)
	return g, old, id
}

func TestAnOldClientSeesTheNearestThatItKnows(t *testing.T) {
	g, old, id := newMine(t)
	patched := g.join()
	g.createBodies(3)
	require.NoError(t, g.server.SendMessage(replication.ToAll, 0, replication.BytesOf(new(int32(2))), replication.SendOptions{}))
	g.run(time.Second)
	require.Equal(t, oldMineCart{Ore: 1, Marks: 0b10, Load: 100, Depth: 10, SackCount: 2, Sacks: [2]int32{1, 2}}, *replication.Row[oldMineCart](old.Session, id))
	require.EqualValues(t, 1, *replication.As[int32](old.saw(replication.EventMessage)[0].Data))
	require.Len(t, old.world(), 2)
	require.Equal(t, g.server.world(), patched.world())

	g.SetConditions(rough)
	for frame := range 200 {
		replication.Row[mineCart](g.server.Session, id).Depth = float32(frame%40) / 2
		g.frame()
	}
	replication.Row[mineCart](g.server.Session, id).Depth = 7.5
	g.run(2 * time.Second)
	require.EqualValues(t, 7.5, replication.Row[oldMineCart](old.Session, id).Depth)
	require.Zero(t, g.server.Stats().Clamped)
}

func TestWhatAnOldClientWritesNeverDestroysANewerValue(t *testing.T) {
	g, old, id := newMine(t)
	servers := replication.Row[mineCart](g.server.Session, id)
	want := *servers
	seen := replication.Row[oldMineCart](old.Session, id)
	seen.Marks |= 1
	g.run(time.Second)
	want.Marks |= 1
	require.Equal(t, want, *servers, "only the flag that it set has changed")

	seen.Ore, seen.Load = 0, 99
	seen.Sacks[0] = 9
	g.run(time.Second)
	require.Equal(t, want, *servers)
	require.EqualValues(t, 100, seen.Load, "the client is corrected")

	servers.Load = 50
	g.run(time.Second)
	seen.Load = 49
	g.run(time.Second)
	require.EqualValues(t, 49, servers.Load)

	for _, load := range []int32{100, 99, 0, 1} {
		seen.Load = load
		g.run(time.Second)
		require.Equal(t, load, servers.Load, "the ends of the old range are not beyond it")
	}
}

func TestAnOldClientCannotReorderElementsThatHaveANewerMember(t *testing.T) {
	const older = `
name: bags
tick_rate: 50
records: {Bag: {capacity: 1, fields: {items: {type: Item, list: 2, write: owner}}}}
types:
  Item:
    fields:
      kind: {type: int}
`
	g := newGame(t, 1, "revision: 2"+older+"      charm: {type: int, since: 2}\n")
	old := g.newClient(parse(t, older))
	require.NoError(t, old.Connect(g.token(1)))
	g.await(old, replication.EventConnected)
	id := g.create(0, old.ClientIndex())
	for charm, want := range map[int32][5]int32{7: {2, 10, 0, 20, 7}, 0: {2, 20, 0, 10, 0}} {
		servers := replication.Row[[5]int32](g.server.Session, id)
		*servers = [5]int32{2, 10, 0, 20, charm}
		g.run(time.Second)
		*replication.Row[[3]int32](old.Session, id) = [3]int32{2, 20, 10}
		g.run(time.Second)
		require.Equal(t, want, *servers)
		require.Equal(t, [3]int32{2, want[1], want[3]}, *replication.Row[[3]int32](old.Session, id))
	}
}

func TestAnOldClientIsNeverGivenARecordThatItCannotHold(t *testing.T) {
	g, old, _ := newMine(t)
	beyond := g.createBodies(2)[1]
	_, err := g.server.Create(0, old.ClientIndex())
	require.ErrorContains(t, err, "can hold only the first 2 slots of Cart")
	require.ErrorIs(t, g.server.SetOwner(beyond, old.ClientIndex()), replication.ErrTableFull)
	require.ErrorContains(t, g.server.AddSuccessor(old.ClientIndex(), ""), "needs the host's")
}

func TestAnOldClientWhoseRecordIsBeyondItsCapacityIsToldToUpdate(t *testing.T) {
	patched := newGame(t, 2, grownMineSchema)
	patched.createBodies(2)
	beyond := patched.create(0, patched.join().ClientIndex())
	g, old, _ := newMine(t)
	require.NoError(t, g.server.Load(patched.server.save(t)))
	for range 2 { // once while it is connected, and once when it joins again
		refusal := g.await(old, replication.EventDisconnected)
		require.Equal(t, replication.ReasonClientTooOld, refusal.Reason)
		require.EqualValues(t, 2, refusal.Code)
		g.run(time.Second)
		old = g.newClient(parse(t, mineSchema))
		require.NoError(t, old.Connect(g.token(1)))
	}
	g.await(old, replication.EventDisconnected)

	updated := g.newClient(g.schema)
	require.NoError(t, updated.Connect(g.token(1)))
	g.until("it has its cart", func() bool { return updated.OwnedBy(0, updated.ClientIndex()) == beyond })
}

func TestAnOldClientMissesNoRecordWhileItsCapacityIsEnough(t *testing.T) {
	g, old, _ := newMine(t)
	for range 20 {
		id := g.create(0, replication.OwnerServer)
		g.until("the old client has the record", func() bool { return old.Data(id) != nil })
		require.NoError(t, g.server.Destroy(id))
		g.frame()
	}
}

func TestASaveFromBeforeAPatchLoads(t *testing.T) {
	before := newGame(t, 1, mineSchema)
	id := before.create(0, replication.OwnerServer)
	*replication.Row[oldMineCart](before.server.Session, id) = oldMineCart{Ore: 1, Marks: 3, Load: 100, SackCount: 2, Sacks: [2]int32{4, 5}}
	after := newGame(t, 2, grownMineSchema)
	require.Empty(t, after.schema.SaveObstacles(before.schema))
	require.NoError(t, after.server.Load(before.server.save(t)))
	require.Equal(t, mineCart{Ore: 1, Marks: 3, Load: 100, SackCount: 2, Sacks: [4]int32{4, 5}}, *replication.Row[mineCart](after.server.Session, id))
}

func TestMistakesInGrowthNameTheirCause(t *testing.T) {
	for _, mistake := range [][3]string{
		{", fallback: stone", "", "needs a fallback"},
		{"fallback: stone", "fallback: iron", "dirt"},
		{"{name: cursed, since: 2}", "cursed", "add to the end of the list"},
		{"revision: 2, max: 100}", "revision: 2, max: 2000}", "1000"},
		{"revision: 2, list: 2}", "revision: 1, list: 2}", "the revision in which it grew"},
	} {
		_, err := replication.ParseSchema("mine.yaml", []byte(strings.Replace(grownMineSchema, mistake[0], mistake[1], 1)))
		require.ErrorContains(t, err, mistake[2])
	}
}
