package interest

import "github.com/libnetcode/libnetcode/internal/prefetch"

// ListMemory adds what most looks read to a list.
func (v *Viewer) ListMemory(l *prefetch.List) {
	prefetch.Add(l, v)
	prefetch.AddSlice(l, v.Types)
	prefetch.AddSlice(l, v.viewpoints)
	prefetch.AddSlice(l, v.lastViewpoints)
	for i := range v.Types {
		prefetch.AddSlice(l, v.Types[i].Owned)
		prefetch.AddSlice(l, v.Types[i].watch.records)
	}
}
