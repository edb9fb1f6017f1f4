package wire

import "github.com/libnetcode/libnetcode/internal/prefetch"

// ListMemory adds the cipher's key to a list.
func (c *Cipher) ListMemory(l *prefetch.List) { prefetch.AddDynamic(l, c.aead) }
