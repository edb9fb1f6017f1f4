package soak

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/stretchr/testify/assert"

	"github.com/libnetcode/libnetcode/replication/internal/invariant"
)

// This file is for a build with the tag netcode_invariants, in which the library checks its own bookkeeping and counts its rare paths.

// Most faults of bookkeeping last, so a few frames stand for all. The interval is prime, so that it keeps in step with nothing else.
func init() {
	flag.IntVar(&invariant.Interval, "soak.check", 11, "check the library's invariants once in so many frames")
}

// beyondTheGames is the paths that no game is sure to reach. They are counted, and not required.
var beyondTheGames = []invariant.Path{invariant.RetiredSlotTaken, invariant.TombstoneDropped, invariant.WatchListFull}

// kindsPlayed counts the kinds of game that have played enough seeds to reach their rare paths.
var kindsPlayed atomic.Int64

// requireLibraryPaths does nothing until every kind of game has been played, since they share the library's counts.
func (r *run) requireLibraryPaths() {
	if kindsPlayed.Add(1)%int64(len(gameKinds)) != 0 || !invariant.Enabled {
		return
	}
	for path, count := range invariant.Reached() {
		assert.True(r.t, count > 0 || slices.Contains(beyondTheGames, path), "no game reached: %v", path)
	}
}

func printLibraryPaths() {
	if !invariant.Enabled {
		return
	}
	reached := invariant.Reached()
	fmt.Println("inside the library, in all games:")
	for _, path := range slices.Sorted(maps.Keys(reached)) {
		fmt.Printf("%12d %v\n", reached[path], path)
	}
}
