package conn

import "github.com/libnetcode/libnetcode/internal/prefetch"

// ListMemory adds what encrypting a packet reads to a list.
func (c *Conn) ListMemory(l *prefetch.List) {
	prefetch.Add(l, c)
	if c.extension == nil {
		c.send.ListMemory(l)
		return
	}
	prefetch.Add(l, c.extension)
	c.extension.send.ListMemory(l)
}
