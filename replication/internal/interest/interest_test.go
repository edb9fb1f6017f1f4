package interest_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

const gameSchema = `
name: game
tick_rate: 30
aspects:
  secrets: {roles: [owner, ally]}
records:
  Unit:
    capacity: 200
    interest: {radius: 100, hysteresis: 0.2}
    fields:
      position: {type: vec2, spatial: true}
`

// These number the schema's aspect and its role.
const secrets, ally = 1, 1

const serverOwned = -1

// game is a world, its rules, and the viewer of the client in player slot 0.
type game struct {
	tables store.Tables
	world  *store.World
	rules  *interest.Rules
	viewer *interest.Viewer
	tick   store.Tick
}

func (g *game) IdentityChanged(c *store.Captured, slot, formerOwner int, isNewRecord bool) {
	g.rules.IdentityChanged(c, slot, formerOwner, isNewRecord)
}

func (*game) GroupChanged(*store.History, int) {}
func (*game) FieldChanged(store.ID, int, int)  {}

// newGame returns a game whose client looks from the origin.
func newGame(t *testing.T) *game {
	g := newGameOf(t, gameSchema)
	g.change(interest.Change{Verb: interest.Viewpoint, On: true})
	return g
}

// newGameOf returns a game whose client has no viewpoint.
func newGameOf(t *testing.T, text string) *game {
	s, mistake := schema.Parse("", []byte(text))
	require.Nil(t, mistake)
	memory := store.NewMemory(nil)
	g := &game{tables: store.NewTables(s, false, memory)}
	g.world = store.NewWorld(s, g.tables, memory, &store.Keys{}, &store.Faults{}, g)
	g.rules = interest.NewRules(g.world, hierarchy.NewTree(g.tables, memory), 1, memory)
	g.viewer = g.rules.AddViewer(0, s.Types)
	return g
}

// change queues a change that is about the client.
func (g *game) change(change interest.Change) {
	change.Viewer = g.viewer
	g.rules.Queue(&change)
}

func (g *game) create(owner int, x, y float64) store.ID {
	id, _ := g.world.Create(0, owner)
	g.move(id, x, y)
	return id
}

func (g *game) move(id store.ID, x, y float64) {
	row := g.tables[0].Row(id.Index())
	codec.PutFloat(row, 4, 0, x)
	codec.PutFloat(row, 4, 1, y)
}

// scope ends a tick as a server does, and returns the records that the client may then hold.
func (g *game) scope() (ids []store.ID) {
	g.tick++
	g.world.Capture(g.tick)
	g.rules.Captured()
	g.world.Prepare()
	g.rules.Prepare()
	g.viewer.Look(&interest.Scratch{}, func(int, *interest.Changes) {})
	g.world.ClearChanges()
	for slot := range g.viewer.Types[0].Scope.All() {
		ids = append(ids, g.world.Types[0].IDs[slot])
	}
	return ids
}

func TestARecordEntersAtTheRadiusAndLeavesFurtherOut(t *testing.T) {
	g := newGame(t)
	unit := g.create(serverOwned, 110, 0)
	require.Empty(t, g.scope())
	g.move(unit, 99, 0)
	require.Equal(t, []store.ID{unit}, g.scope())
	g.move(unit, 110, 0)
	require.Equal(t, []store.ID{unit}, g.scope())
	g.move(unit, 121, 0)
	require.Empty(t, g.scope())
}

func TestARecordMustShareARoomWithTheClient(t *testing.T) {
	g := newGame(t)
	unit := g.create(serverOwned, 0, 0)
	g.rules.Place(unit, interest.Placement{Rooms: []interest.Room{7}, Priority: 1})
	require.Empty(t, g.scope())
	g.change(interest.Change{Verb: interest.ClientRoom, Room: 7, On: true})
	require.Equal(t, []store.ID{unit}, g.scope())
}

func TestAnExceptionOverridesDistanceButNotOwnership(t *testing.T) {
	g := newGame(t)
	near := g.create(serverOwned, 0, 0)
	far := g.create(serverOwned, 5000, 0)
	own := g.create(0, 5000, 0)
	require.Equal(t, []store.ID{near, own}, g.scope())

	g.change(interest.Change{Verb: interest.Visibility, Record: near, Visibility: -1})
	g.change(interest.Change{Verb: interest.Visibility, Record: far, Visibility: 1})
	g.change(interest.Change{Verb: interest.Visibility, Record: own, Visibility: -1})
	require.Equal(t, []store.ID{far, own}, g.scope())
}

func TestAnAspectNeedsOneOfItsRoles(t *testing.T) {
	g := newGame(t)
	own := g.create(0, 0, 0)
	friend := g.create(serverOwned, 0, 0)
	enemy := g.create(serverOwned, 0, 0)
	g.change(interest.Change{Verb: interest.RoleOnRecord, Record: friend, Role: ally, On: true})
	g.scope()

	units := g.world.Types[0]
	require.True(t, g.viewer.MaySee(units, own.Index(), secrets))
	require.True(t, g.viewer.MaySee(units, friend.Index(), secrets))
	require.False(t, g.viewer.MaySee(units, enemy.Index(), secrets))
}

func TestANearerRecordWeighsMore(t *testing.T) {
	g := newGame(t)
	here := g.create(serverOwned, 0, 0)
	edge := g.create(serverOwned, 60, 80)
	g.scope()
	require.EqualValues(t, 4, g.viewer.Weight(g.world.Types[0], here.Index()))
	require.EqualValues(t, 1, g.viewer.Weight(g.world.Types[0], edge.Index()))
}

func TestTheGridAgreesWithMeasuringEveryDistance(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	coordinate := func() float64 { return float64(random.IntN(800) - 400) }
	g := newGame(t)
	var units []store.ID
	for range 200 {
		units = append(units, g.create(serverOwned, 0, 0))
	}

	held := map[store.ID]bool{}
	for tick := range 50 {
		viewpoint := interest.Position{coordinate(), coordinate()}
		g.change(interest.Change{Verb: interest.Viewpoint, On: true, Position: viewpoint})
		var want []store.ID
		for _, unit := range units {
			x := coordinate()
			y := coordinate()
			g.move(unit, x, y)
			distance := math.Sqrt((x-viewpoint[0])*(x-viewpoint[0]) + (y-viewpoint[1])*(y-viewpoint[1]))
			held[unit] = distance <= 100 || (held[unit] && distance <= 120)
			if held[unit] {
				want = append(want, unit)
			}
		}
		require.Equal(t, want, g.scope(), "tick %d", tick)
	}
}
