// Package steps spreads a long job over several frames. The job is a queue of steps, and each frame runs some of them. Work is
// counted in items, such as records, and never timed, so a game in virtual time repeats exactly.
package steps

import "math"

// rangeItems is the most items in one step.
const rangeItems = 256

// Queue is the steps that have yet to run. The zero value is empty. A nil queue runs each step as it is added.
type Queue struct{ steps []step }

type step struct {
	run        func(first, end int)
	first, end int
}

// Add adds a short step. A step may add more, which go to the end.
func (q *Queue) Add(run func()) { q.add(step{run: func(int, int) { run() }}) }

// AddRange adds the steps for some number of items. Each is given those from first to just below end.
func (q *Queue) AddRange(items int, run func(first, end int)) {
	for first := 0; first < items; first += rangeItems {
		q.add(step{run, first, min(first+rangeItems, items)})
	}
}

func (q *Queue) add(s step) {
	if q == nil {
		s.run(s.first, s.end)
		return
	}
	q.steps = append(q.steps, s)
}

// Run runs steps until they have had some number of items, or none is left.
func (q *Queue) Run(items int) {
	for items > 0 && !q.IsEmpty() {
		next := q.steps[0]
		q.steps = q.steps[1:]
		next.run(next.first, next.end)
		items -= next.end - next.first
	}
	if q.IsEmpty() {
		q.steps = nil // so that what the steps refer to can be collected
	}
}

// Finish runs every step.
func (q *Queue) Finish() { q.Run(math.MaxInt) }

// IsEmpty reports whether the job is done.
func (q *Queue) IsEmpty() bool { return len(q.steps) == 0 }
