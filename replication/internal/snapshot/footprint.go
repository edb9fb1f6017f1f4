package snapshot

import "github.com/libnetcode/libnetcode/internal/prefetch"

// ListAckMemory adds what an ack uses to a list.
func (s *Sender) ListAckMemory(l *prefetch.List) {
	prefetch.Add(l, s)
	prefetch.AddSlice(l, s.frames.Storage())
}

// ListMemory adds what a send uses, besides that, to a list. It leaves out the send states of a group that is mostly at rest.
func (s *Sender) ListMemory(l *prefetch.List) {
	const minShareChanging = 4 // one in so many
	prefetch.AddSlice(l, s.types)
	prefetch.AddSlice(l, s.groups)
	prefetch.AddSlice(l, s.runs.Storage())
	prefetch.AddDynamic(l, s.tombstones.slots)
	prefetch.AddDynamic(l, s.tombstones.addressed)
	s.viewer.ListMemory(l)
	for i := range s.groups {
		if p := &s.groups[i]; minShareChanging*len(p.Due) >= len(p.states) {
			prefetch.AddSlice(l, p.pending)
			prefetch.AddSlice(l, p.states)
		}
	}
}

// ListMemory adds what a frame with no writes uses to a list.
func (p *Playout) ListMemory(l *prefetch.List) {
	prefetch.Add(l, &p.due)
	prefetch.Add(l, &p.queues)
}
