package conn

import (
	"unsafe"

	"github.com/libnetcode/libnetcode/internal/prefetch"
)

// Prefetch starts to load the fields that every packet uses into the processor's cache. c may be nil.
func (c *Conn) Prefetch() {
	const used = unsafe.Offsetof(Conn{}.Paths) + unsafe.Sizeof(Route{})
	if c != nil {
		prefetch.Object((*[used]byte)(unsafe.Pointer(c)))
	}
}

// PrefetchKeys starts to load what those fields point to. It reads them, so call it some time after [Conn.Prefetch]. c may be nil.
func (c *Conn) PrefetchKeys() {
	switch {
	case c == nil:
	case c.extension != nil:
		prefetch.Object(c.extension)
	default:
		c.send.PrefetchKey()
		c.receive.PrefetchKey()
	}
}
