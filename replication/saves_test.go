package replication_test

import (
	"bytes"
	"crypto/sha256"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

// The two heroes of savedGame. The first's slot has been used before.
const (
	ann replication.RecordID = 2
	bob replication.RecordID = 1<<23 + 1
)

// savedGame is the world that testdata/heroes-v1.save holds.
func savedGame(t *testing.T) *game {
	g := newGame(t, 1, heroSchema)
	g.join()
	require.NoError(t, g.server.Destroy(g.create(0, 0)))
	require.Equal(t, []replication.RecordID{ann, bob}, []replication.RecordID{g.create(0, 0), g.create(0, replication.OwnerServer)})
	a, b := g.server.hero(ann), g.server.hero(bob)
	a.Name = [8]byte{'A', 'n', 0xc3, 0xa9}
	a.Home[1] = 0.1
	a.Wealth = 1e300
	a.Facing = 45.5
	a.Status = 3
	a.Scores[1] = 900
	a.Badge.Count = 1
	a.Badge.Items[0] = 255
	a.Pack.Count = 2
	a.Pack.Items[1] = item{1, 2.25}
	a.Wings = 2
	a.Friend, b.Friend = bob, ann
	require.NoError(t, g.server.SetPresent(ann, 0, true))
	require.NoError(t, g.server.SetKey(ann, 1<<60))
	g.do(g.server.SetRoom(bob, 9, true))
	require.NoError(t, g.server.SetRoom(bob, 0, false)) // this one has not been captured
	require.NoError(t, g.server.SetPriority(bob, 2))
	return g
}

func fixture(t require.TestingT) []byte {
	data, err := os.ReadFile("testdata/heroes-v1.save")
	require.NoError(t, err)
	return data
}

func TestASaveLoadsWithItsIDsAndReferences(t *testing.T) {
	original := savedGame(t)
	fresh, err := original.server.Save()
	require.NoError(t, err)
	for _, data := range [][]byte{fresh, fixture(t)} {
		g := newGame(t, 2, heroSchema)
		client := g.join()
		replaced := g.createBodies(3)
		g.do(nil)
		g.do(g.server.Load(data))

		require.Equal(t, original.server.hero(ann), g.server.hero(ann))
		require.Equal(t, original.server.hero(bob), g.server.hero(bob))
		require.Equal(t, ann, client.Find(1<<60))
		require.EqualValues(t, 2, client.hero(ann).Wings)
		require.Len(t, client.world(), 1, "the other is in its own room")
		require.False(t, g.server.holds(replaced[0]))
		g.do(g.server.SetPlayerRoom(0, 9, true))
		require.Equal(t, ann, client.hero(client.hero(ann).Friend).Friend)

		require.NoError(t, g.server.Destroy(ann))
		require.Greater(t, g.create(0, 0), ann, "no id is given out again")
	}
}

func TestASaveLoadsAfterTheSchemaHasChanged(t *testing.T) {
	g := newGame(t, 1, `
name: heroes
tick_rate: 20
types:
  Class: {enum: [thief, bard, mage]}
  Status: {flags: [frozen, wet], removed: [burning, hidden]}
  Item: {fields: {weight: {type: double}, kind: {type: Class}}}
records:
  Chest: {singleton: true, fields: {gold: {type: int, default: 5}}}
  Hero:
    capacity: 2
    removed: [alive, home, wealth, facing, badge]
    fields:
      friend: {type: ref}
      pack: {type: Item, list: 2}
      scores: {type: int64, min: 0, max: 500, count: 3, default: 1, on_load: clamp}
      status: {type: Status, optional: Moods}
      level: {type: int, default: 4}
      horns: {type: int, optional: Horns}
      wings: {type: int, optional: Wings}
      name: {type: text, max: 3, on_load: clamp}
`)
	type item struct {
		Weight float64
		Kind   int32
	}
	type hero struct {
		Friend              replication.RecordID
		PackCount           uint32
		Pack                [2]item
		Scores              [3]int64
		Status              uint32
		Level, Horns, Wings int32
		Name                [4]byte
	}
	require.NoError(t, g.server.Load(fixture(t)))
	loaded := replication.Row[hero](g.server.Session, g.server.Find(1<<60))
	require.Equal(t, hero{loaded.Friend, 2, [2]item{{1, 0}, {2.25, 2}}, [3]int64{7, 500, 1}, 1, 4, 0, 2, [4]byte{'A', 'n'}}, *loaded)
	require.Equal(t, g.server.Find(1<<60), replication.Row[hero](g.server.Session, loaded.Friend).Friend, "references follow a type that has moved")
	require.EqualValues(t, 0b101, g.server.Table(1).Present[0], "Moods is new and has saved fields, and Horns has none")
	require.NotZero(t, g.server.Singleton(0))
	require.Len(t, g.Logged("in the save, Hero.scores[1] is outside 0 to 500"), 1)
}

func TestLoadingDropsWhatWasGrantedOnTheRecordsBefore(t *testing.T) {
	g := newGame(t, 1, worldSchema)
	client := g.join()
	g.join()
	id := g.create(towerType, 1)
	g.server.tower(id).Plan = 777
	require.NoError(t, g.server.SetRoom(id, 0, false))
	save, err := g.server.Save()
	require.NoError(t, err)

	g.server.tower(id).Plan = 1
	require.NoError(t, g.server.SetPlayerVisibility(0, id, replication.VisibilityIncluded))
	g.do(g.server.SetPlayerRoleOnRecord(0, referee, id, true))
	g.server.events = nil
	g.do(g.server.Load(save))
	require.False(t, client.holds(id))
	require.EqualValues(t, 2, g.server.saw(replication.EventRecordCreated)[0].ClientID)
	g.do(g.server.SetRoom(id, 0, true))
	require.Zero(t, client.tower(id).Plan)
}

func resealed(body []byte) []byte {
	sum := sha256.Sum256(body)
	return slices.Concat(body, sum[:])
}

func TestABadSaveIsRefusedAndTheWorldIsUntouched(t *testing.T) {
	good := fixture(t)
	body := good[:len(good)-sha256.Size]
	for _, c := range []struct {
		before, after string
		data          []byte
		cause         string
	}{
		{data: nil, cause: "not a saved world"},
		{data: good[:len(good)-1], cause: "damaged or cut short"},
		{data: slices.Concat(good[:99], []byte{^good[99]}, good[100:]), cause: "damaged"},
		{data: resealed(slices.Concat(body[:8], []byte{4}, body[9:])), cause: "format version 4"},
		{data: resealed(body[:len(body)-1]), cause: "malformed"},
		{data: resealed(bytes.Replace(body, []byte("wealth\x03\x01"), []byte("stolen\x03\x00"), 1)), cause: "malformed"}, // values of no bytes
		{"heroes", "villains", good, `of the game "heroes"`},
		{"  Hero:", "  Champion:", good, `the type "Hero", which the schema lacks`},
		{"capacity: 8", "capacity: 1", good, "a capacity of at least 2 for Hero"},
		{"type: double", "type: ref", good, "Hero.wealth was floats, and is now a ref"},
		{"type: double", "type: vec2", good, "had 1 components, and now has 2"},
		{"count: 2", "list: 2", good, "Hero.scores was an array, and is now a list"},
		{"type: double", "type: double, count: 2", good, "Hero.wealth was a single value, and is now an array"},
		{"mage", "wizard", good, `Hero.pack[1].kind has the value "mage"`},
	} {
		g := newGame(t, 1, strings.Replace(heroSchema, c.before, c.after, 1))
		g.createBodies(1)
		before := g.server.world()
		err := g.server.Load(c.data)
		require.ErrorIs(t, err, replication.ErrInvalidSave)
		require.ErrorContains(t, err, c.cause)
		require.Equal(t, before, g.server.world())
	}
}

// Each value is matched to its names, so a column with any number of them would take quadratic time.
func TestASavedColumnHasNoMoreFlagsThanASchemaMay(t *testing.T) {
	good := fixture(t)
	withFlags := func(count int) []byte {
		const column, known = "status\x09\x00", "\x07burning\x06frozen\x06hidden"
		names := slices.Concat([]byte(column), []byte{byte(count)}, []byte(known), bytes.Repeat([]byte("\x01x"), count-3))
		return resealed(bytes.Replace(good[:len(good)-sha256.Size], []byte(column+"\x03"+known), names, 1))
	}
	g := newGame(t, 1, heroSchema)
	require.NoError(t, g.server.Load(withFlags(32)))
	require.ErrorContains(t, g.server.Load(withFlags(33)), "malformed")
}
