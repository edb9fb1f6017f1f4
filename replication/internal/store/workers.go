package store

// Workers is a parallel for-loop. replication.Workers documents it.
type Workers interface {
	Count() int
	For(n int, job func(worker, index int))
}

// OneWorker runs every job on the caller's goroutine.
type OneWorker struct{}

// Count implements [Workers].
func (OneWorker) Count() int { return 1 }

// For implements [Workers].
func (OneWorker) For(n int, job func(worker, index int)) {
	for index := range n {
		job(0, index)
	}
}
