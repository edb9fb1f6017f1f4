//go:build !netcode_portable

package udp

import (
	"net/netip"
	"unsafe"

	"github.com/libnetcode/libnetcode/internal/capihook"
)

type capiSocket struct{ socket *Socket }

// ForCAPI is for this module's C layer, and is not part of the public API.
func (s *Socket) ForCAPI() capihook.Socket { return capiSocket{s} }

func (hook capiSocket) Destination(to netip.AddrPort, out *[sockaddr6Bytes]byte) (descriptor, size int) {
	return int(hook.socket.handle), (*sockaddr)(unsafe.Pointer(out)).set(to)
}
