package interest_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// walker is a record or a viewpoint that moves in a straight line, and turns back at the edge of the world.
type walker struct {
	id         store.ID
	at, step   [2]float64
	visibility int8
	isAway     bool // in a room that the client is not in
	isHeld     bool
}

func (w *walker) walk() {
	for axis := range w.at {
		if math.Abs(w.at[axis]) > 160 {
			w.step[axis] = -w.step[axis]
		}
		w.at[axis] += w.step[axis]
	}
}

func TestTheScopeIsExactAtEveryTickBetweenSearches(t *testing.T) {
	for seed, speed := range []float64{1.0 / 64, 1.0 / 8, 1.0 / 2, 2} {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		within := func(limit float64) float64 { return limit * float64(random.IntN(65)-32) / 32 } // exact as a float
		newWalker := func(id store.ID) walker {
			return walker{id: id, at: [2]float64{within(160), within(160)}, step: [2]float64{within(speed), within(speed)}}
		}
		g := newGame(t)
		eye := walker{step: [2]float64{speed, speed / 2}}
		units := make([]walker, 190)
		for i := range units {
			units[i] = newWalker(g.create(serverOwned, 0, 0))
		}

		for tick := range 1500 {
			unit := &units[random.IntN(len(units))]
			switch random.IntN(12) {
			case 0:
				unit.at = newWalker(0).at
			case 1:
				g.world.Destroy(unit.id)
				*unit = newWalker(g.create(serverOwned, 0, 0))
			case 2, 3:
				unit.visibility = int8(random.IntN(3)-1) * (1 - unit.visibility*unit.visibility)
				g.change(interest.Change{Verb: interest.Visibility, Record: unit.id, Visibility: unit.visibility})
			case 4:
				unit.isAway = !unit.isAway
				g.rules.Queue(&interest.Change{Verb: interest.RecordRoom, Record: unit.id, On: !unit.isAway})
			}
			if tick%400 == 399 {
				eye.at = newWalker(0).at
			}
			eye.walk()
			g.change(interest.Change{Verb: interest.Viewpoint, On: true, Position: interest.Position{eye.at[0], eye.at[1]}})

			var want []store.ID
			for i := range units {
				unit := &units[i]
				if tick%300 < 250 { // and otherwise only the viewpoint moves
					unit.walk()
				}
				g.move(unit.id, unit.at[0], unit.at[1])
				x, y := unit.at[0]-eye.at[0], unit.at[1]-eye.at[1]
				isNear := x*x+y*y <= 100*100 || (unit.isHeld && x*x+y*y <= 120*120)
				unit.isHeld = unit.visibility > 0 || (unit.visibility == 0 && isNear && !unit.isAway)
				if unit.isHeld {
					want = append(want, unit.id)
				}
			}
			slices.SortFunc(want, func(a, b store.ID) int { return a.Index() - b.Index() })
			require.Equal(t, want, g.scope(), "speed %v, tick %d", speed, tick)
		}
	}
}
