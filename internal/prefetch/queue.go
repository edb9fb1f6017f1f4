package prefetch

// linesPerStep is about how many loads a core can have under way. It stalls at a prefetch beyond those.
const linesPerStep = 14

// Queue fetches lists a little at a time, between the steps of other work, so that the loads overlap that work. The zero value
// is empty.
type Queue struct {
	spans       [3 * maxSpans]span
	next, count int
}

// Reset empties the queue.
func (q *Queue) Reset() { q.next, q.count = 0, 0 }

// Add puts a list at the end of the queue.
func (q *Queue) Add(l *List) { q.count += copy(q.spans[q.count:], l.spans[:l.count]) }

// Step starts to load the next few lines.
func (q *Queue) Step() {
	if q.next < q.count {
		q.step()
	}
}

func (q *Queue) step() {
	for left := uintptr(linesPerStep); left > 0 && q.next < q.count; {
		s := &q.spans[q.next]
		lines := min(s.lines(), left)
		fetch(s.start(), s.start()+lines*lineBytes)
		left -= lines
		*s += span(lines*lineBytes - lines)
		if s.lines() == 0 {
			q.next++
		}
	}
}
