package soak

import (
	"math/rand/v2"

	"github.com/libnetcode/libnetcode/replication"
)

// shuffledWorkers gives a server's jobs to random workers in a random order, on one goroutine so that a seed still repeats.
type shuffledWorkers struct {
	random *rand.Rand
	count  int
	counts tally
}

// someWorkers returns nil if the game is to have none.
func (tr *trial) someWorkers() replication.Workers {
	if !tr.uses("workers", serverNumber, 0.5) {
		return nil
	}
	return &shuffledWorkers{rand.New(rand.NewPCG(tr.seed, 0)), 2 + tr.IntN(4), tr.counts}
}

func (w *shuffledWorkers) Count() int { return w.count }

func (w *shuffledWorkers) For(n int, job func(worker, index int)) {
	for _, index := range w.random.Perm(n) {
		job(w.random.IntN(w.count), index)
	}
	w.counts["jobs of workers"] += n
}
