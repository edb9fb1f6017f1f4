package channel

import "github.com/libnetcode/libnetcode/internal/prefetch"

// ListMemory adds what a frame reads of idle channels to a list.
func (s *Set) ListMemory(l *prefetch.List) {
	prefetch.Add(l, s)
	for i := range s.Out {
		prefetch.Add(l, &s.Out[i].held)
		prefetch.Add(l, &s.In[i].partials)
	}
}
