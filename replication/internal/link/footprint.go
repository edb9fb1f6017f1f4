package link

import "github.com/libnetcode/libnetcode/internal/prefetch"

// ListMemory adds what sending a packet and reading its ack use to a list.
func (l *Link) ListMemory(list *prefetch.List) {
	prefetch.Add(list, l)
	prefetch.Add(list, l.Path)
	prefetch.AddDynamic(list, l.Path.controller)
	prefetch.AddSlice(list, l.sources)
	prefetch.AddSlice(list, l.sent.Storage())
	prefetch.AddSlice(list, l.tags.Storage())
	prefetch.AddSlice(list, l.received.ranges)
}
