package soak

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	hours      = flag.Float64("soak.hours", -1, "play games until so many hours of game time have passed")
	firstSeed  = flag.Uint64("soak.seed", 1000, "the seed of the first of those games")
	onlyGame   = flag.String("soak.game", "", "play only this kind of game")
	onlyScript = flag.String("soak.script", "", "play one game, with only these incidents")
	shrinks    = flag.Int("soak.shrink", 60, "how many times the first failure may be played again, to shrink it")
)

// tally counts what has happened, to show that the checks had something to check.
type tally map[string]int

// run is some games of one kind.
type run struct {
	gameKind
	t      *testing.T
	counts tally
	played time.Duration
}

// playSeed reports whether the game passed. Only a test's first failure is shrunk.
func (r *run) playSeed(seed uint64, planned script) (_ *trial, passed bool) {
	tr := runTrial(r.play, seed, planned, r.counts)
	r.played += tr.Now
	if tr.failure == nil {
		return tr, true
	}
	if planned == nil && !r.t.Failed() {
		fmt.Printf("the %s game of seed %d has failed after %d incidents, and is being shrunk\n", r.name, seed, len(tr.happened))
		tr = shrink(r.play, tr, *shrinks)
	}
	r.t.Error(tr.report(r.name))
	return tr, false
}

func (r *run) requireRarePaths() {
	for _, path := range r.rarePaths {
		assert.Positive(r.t, r.counts[path], "the %s game never reached: %s", r.name, path)
	}
	r.requireLibraryPaths()
}

func TestWholeGamesKeepEveryPromise(t *testing.T) {
	for _, kind := range gameKinds {
		t.Run(kind.name, func(t *testing.T) {
			t.Parallel()
			r := &run{gameKind: kind, t: t, counts: tally{}}
			// A game's cost depends on its seed, and these begin with cheap ones.
			const shortSeed, repeatedSeed = 2, 3
			short, _ := r.playSeed(shortSeed, nil)
			if testing.Short() { // one game does not reach every rare path
				return
			}
			first, _ := r.playSeed(repeatedSeed, nil)
			again := runTrial(kind.play, repeatedSeed, first.happened, tally{})
			assert.Equal(t, first.traffic.Sum64(), again.traffic.Sum64(), "a seed and its script repeat every datagram")
			assert.NotEqual(t, first.traffic.Sum64(), short.traffic.Sum64())
			for seed := range kind.seeds - 2 {
				r.playSeed(repeatedSeed+1+seed, nil)
			}
			r.requireRarePaths()
		})
	}
}

func TestSoak(t *testing.T) {
	if *hours < 0 {
		t.Skip(`"make soak" runs it`)
	}
	runs := chosenRuns(t)
	if *onlyScript != "" {
		planned, err := parseScript(*onlyScript)
		require.NoError(t, err)
		require.NotEmpty(t, *onlyGame, "a script needs its GAME")
		runs[0].playSeed(*firstSeed, planned)
		return
	}

	const mostFailures = 10
	played, failures := time.Duration(0), 0
	seed := *firstSeed
	for ; seed == *firstSeed || (played.Hours() < *hours && failures < mostFailures); seed++ {
		for _, r := range runs {
			tr, passed := r.playSeed(seed, nil)
			if !passed {
				failures++
			}
			if played += tr.Now; played%time.Hour < tr.Now {
				fmt.Printf("%d h by seed %d\n", played/time.Hour, seed)
			}
		}
	}
	for _, r := range runs {
		fmt.Printf("the %s game, seeds %d to %d: %.2f simulated hours\n", r.name, *firstSeed, seed-1, r.played.Hours())
		for _, what := range slices.Sorted(maps.Keys(r.counts)) {
			fmt.Printf("%12d %s\n", r.counts[what], what)
		}
		if seed-*firstSeed >= longRun {
			r.requireRarePaths()
		}
	}
	printLibraryPaths()
}

// longRun is how many seeds are sure to reach every rare path.
const longRun = 100

func chosenRuns(t *testing.T) (runs []*run) {
	var names []string
	for _, kind := range gameKinds {
		names = append(names, kind.name)
		if *onlyGame == "" || *onlyGame == kind.name {
			runs = append(runs, &run{gameKind: kind, t: t, counts: tally{}})
		}
	}
	require.NotEmpty(t, runs, "there is no game %q: choose one of %v", *onlyGame, names)
	return runs
}
