package securelink

import "github.com/libnetcode/libnetcode/internal/prefetch"

// ListMemory adds what the link uses in every frame to a list.
func (l *Link) ListMemory(list *prefetch.List) {
	prefetch.Add(list, l)
	l.Link.ListMemory(list)
}

// ListCipherMemory adds what encrypting a packet uses to a list.
func (l *Link) ListCipherMemory(list *prefetch.List) { l.conn.ListMemory(list) }
