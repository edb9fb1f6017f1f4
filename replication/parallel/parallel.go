// Package parallel is a parallel-for on goroutines of its own, for a session's Workers. It is apart from package
// replication because that starts none.
package parallel

import "sync/atomic"

// polls is how often a worker looks for a signal before it sleeps, which takes about 0.4 ms. Waking one can take as long in a virtual machine, and
// the loops of one frame follow each other more closely than that.
const polls = 160_000

// isOpen is the bit of [Pool.helping] that lets helpers join the present call.
const isOpen = 1 << 30

// Pool is some workers. The first is the goroutine that calls [Pool.For], and the others are its helpers. It serves one call at a time.
type Pool struct {
	starts []chan struct{} // by helper
	// helping counts the helpers that have joined the present call. The caller waits only for those, and not for one that is slow to wake.
	helping atomic.Int32
	done    chan struct{} // from the last helper, if it ends after the caller
	// These are of the present call.
	job    func(worker, index int)
	count  int64
	next   atomic.Int64
	panics []any // by worker
}

// New returns a pool of at least one worker.
func New(workers int) *Pool {
	p := &Pool{panics: make([]any, max(1, workers)), done: make(chan struct{}, 1)}
	for worker := 1; worker < workers; worker++ {
		start := make(chan struct{}, 1)
		p.starts = append(p.starts, start)
		go func() {
			for await(start) {
				p.help(worker)
			}
		}()
	}
	return p
}

// await takes a signal, and reports false if the channel has been closed.
func await(signal chan struct{}) bool {
	for range polls {
		if len(signal) > 0 {
			break
		}
	}
	_, ok := <-signal
	return ok
}

// Count returns the number of workers.
func (p *Pool) Count() int { return len(p.panics) }

// For calls job once for each index below n, and returns when all have. A job's panic becomes the caller's.
func (p *Pool) For(n int, job func(worker, index int)) {
	p.job, p.count = job, int64(n)
	p.next.Store(0)
	clear(p.panics)
	p.helping.Store(isOpen)
	for _, start := range p.starts[:min(len(p.starts), max(0, n-1))] {
		select {
		case start <- struct{}{}:
		default: // it has yet to wake for an earlier call
		}
	}
	p.work(0)
	if p.helping.Add(-isOpen) > 0 {
		await(p.done)
	}
	for _, cause := range p.panics {
		if cause != nil {
			panic(cause)
		}
	}
}

// help joins the present call, unless that is over.
func (p *Pool) help(worker int) {
	for state := p.helping.Load(); state&isOpen != 0; state = p.helping.Load() {
		if !p.helping.CompareAndSwap(state, state+1) {
			continue
		}
		p.work(worker)
		if p.helping.Add(-1) == 0 {
			p.done <- struct{}{}
		}
		return
	}
}

func (p *Pool) work(worker int) {
	defer func() {
		if cause := recover(); cause != nil {
			p.panics[worker] = cause
		}
	}()
	for index := p.next.Add(1) - 1; index < p.count; index = p.next.Add(1) - 1 {
		p.job(worker, int(index))
	}
}

// Close ends the goroutines. The pool then does everything on the caller's.
func (p *Pool) Close() {
	for _, start := range p.starts {
		close(start)
	}
	p.starts = nil
}
