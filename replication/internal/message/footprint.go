package message

import "github.com/libnetcode/libnetcode/internal/prefetch"

// ListMemory adds what a frame reads of an idle endpoint to a list.
func (e *Endpoint) ListMemory(l *prefetch.List) {
	prefetch.Add(l, e)
	prefetch.Add(l, e.exchange)
	e.Channels.ListMemory(l)
}
