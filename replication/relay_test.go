package replication_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

const hidingSchema = `
name: hiding
tick_rate: 50
relay_inputs: true
input: {walk: {type: int, min: 0, max: 9}}
records:
  Hider: {capacity: 4, predicted_by: everyone, fields: {x: {type: int, predicted: true}}}
  Score: {capacity: 4, fields: {points: {type: int}}}
`

const hiderType, pointsType = 0, 1

// walkOf returns the input that a peer has for a player slot, or -1 if it has none.
func walkOf(n *node, slot int) int32 {
	fields, _ := n.Input(slot)
	if fields == nil {
		return -1
	}
	return *replication.As[int32](fields)
}

func TestAClientGetsTheInputsOfOnlyThePlayersWhomItSees(t *testing.T) {
	g := newGame(t, 1, hidingSchema)
	g.SetConditions(wan)
	hider, seeker := g.join(), g.join()
	friend := g.join()
	character := g.create(hiderType, 0)
	g.create(hiderType, 1)
	g.create(hiderType, 2)
	g.create(pointsType, 0)
	walk := func(speed int32) []int32 {
		require.NoError(t, hider.SetInput(replication.BytesOf(&speed)))
		g.run(time.Second)
		require.Zero(t, walkOf(seeker, 2), "the third player is never hidden")
		return []int32{walkOf(seeker, 0), walkOf(friend, 0)}
	}
	require.Equal(t, []int32{1, 1}, walk(1))

	require.NoError(t, g.server.SetPlayerRoom(2, 7, true))
	require.NoError(t, g.server.SetRoom(character, 7, true))
	require.NoError(t, g.server.SetRoom(character, 0, false))
	require.Equal(t, []int32{-1, 2}, walk(2), "the score that the seeker holds does not count")

	require.NoError(t, g.server.SetPlayerRoom(1, 7, true))
	require.Equal(t, []int32{2, 2}, walk(2), "an input that changed while it was hidden arrives")

	require.NoError(t, g.server.Destroy(character))
	require.Equal(t, []int32{-1, -1}, walk(3))
	require.EqualValues(t, 3, walkOf(hider, 0))
}

func TestAnyRecordShowsItsOwnersInputsInAGameThatPredictsNothing(t *testing.T) {
	g := newGame(t, 1, strings.NewReplacer("predicted_by: everyone, ", "", ", predicted: true", "").Replace(hidingSchema))
	g.join()
	watcher := g.join()
	g.run(time.Second)
	require.EqualValues(t, -1, walkOf(watcher, 0))
	g.create(pointsType, 0)
	g.run(time.Second)
	require.Zero(t, walkOf(watcher, 0))
}

func TestHidingAPlayersInputsAllocatesNothing(t *testing.T) {
	g := newGame(t, 1, hidingSchema)
	hider, seeker := g.join(), g.join()
	for _, n := range []*node{g.server, hider, seeker} {
		n.handle = func(*replication.Event) {}
	}
	var speed int32
	frame := func() {
		speed = (speed + 1) % 10
		_ = hider.SetInput(replication.BytesOf(&speed)) // it is the right size
		g.frame()
	}
	for range 200 {
		frame()
	}
	require.Zero(t, testing.AllocsPerRun(100, frame))
	require.EqualValues(t, -1, walkOf(seeker, 0))
}
