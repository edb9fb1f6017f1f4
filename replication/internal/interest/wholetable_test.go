package interest_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

const schemaHeader = "name: game\ntick_rate: 30\naspects: {secrets: {roles: [owner, ally]}}\nrecords: "

// A few changes are judged one by one, and many a whole table at a time. Both must follow the rules.
func TestScopeAndRolesFollowManyRoomsInSmallAndLargeChanges(t *testing.T) {
	const records, rooms = 300, 40
	g := newGameOf(t, schemaHeader+"{Unit: {capacity: 300, fields: {position: {type: vec2}}}}")
	random := rand.New(rand.NewPCG(1, 1))
	var (
		ids             [records]store.ID
		isIn            [records][rooms]bool
		isOwned         [records]bool
		visibility      [records]int8
		joined, hasRole [rooms]bool
	)
	joined[0] = true
	for i := range ids {
		ids[i] = g.create(serverOwned, 0, 0)
		isIn[i][0] = true
	}
	for round := range 200 {
		for range []int{2, 400}[round%2] {
			i := random.IntN(records)
			room := random.IntN(rooms)
			on := random.IntN(8) == 0
			switch kind := random.IntN(100); {
			case kind < 80:
				isIn[i][room] = on
				g.rules.Queue(&interest.Change{Verb: interest.RecordRoom, Record: ids[i], Room: interest.Room(room), On: on})
			case kind < 88:
				isOwned[i] = on
				g.world.SetOwner(ids[i], map[bool]int{true: 0, false: serverOwned}[on])
			case kind < 92:
				visibility[i] = int8(random.IntN(3) - 1)
				g.change(interest.Change{Verb: interest.Visibility, Record: ids[i], Visibility: visibility[i]})
			case round%4 < 2:
			case kind < 97:
				joined[room] = on
				g.change(interest.Change{Verb: interest.ClientRoom, Room: interest.Room(room), On: on})
			default:
				hasRole[room] = on
				g.change(interest.Change{Verb: interest.RoleInRoom, Room: interest.Room(room), Role: ally, On: on})
			}
		}

		scope := g.scope()
		var wanted []store.ID
		for i, id := range ids {
			sharesRoom, isAlly := false, false
			for room, in := range isIn[i] {
				sharesRoom = sharesRoom || (in && joined[room])
				isAlly = isAlly || (in && hasRole[room])
			}
			if isOwned[i] || visibility[i] > 0 || (visibility[i] == 0 && sharesRoom) {
				wanted = append(wanted, id)
			}
			require.Equal(t, isOwned[i] || isAlly, g.viewer.MaySee(g.world.Types[0], i, secrets))
		}
		require.Equal(t, wanted, scope)
	}
}

// Measuring from each unit to each viewpoint would take this test minutes.
func TestAnArmySeesWhatIsNearAnyOfItsUnits(t *testing.T) {
	const army = 50_000
	g := newGameOf(t, schemaHeader+"{Unit: {capacity: 50002, interest: {radius: 100, hysteresis: 0.2}, fields: {position: {type: vec2, spatial: true}}}}")
	var units []store.ID
	for i := range army {
		units = append(units, g.create(0, float64(i%50), float64(i/50%50)))
	}
	scout := g.create(serverOwned, 149, 0)
	far := g.create(serverOwned, 150, 0)
	require.Equal(t, append(units[:army:army], scout), g.scope())

	g.move(scout, 168, 0)
	g.move(far, -100, 49)
	require.Equal(t, append(units[:army:army], scout, far), g.scope())
	require.EqualValues(t, 1, g.viewer.Weight(g.world.Types[0], far.Index()))

	for _, id := range units[1:] {
		g.world.Destroy(id)
	}
	require.Equal(t, []store.ID{units[0], far}, g.scope())
}
