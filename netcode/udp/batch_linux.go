//go:build !netcode_portable

package udp

import (
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/libnetcode/libnetcode/netcode"
)

// mmsghdr is the kernel's struct of that name.
type mmsghdr struct {
	header unix.Msghdr
	length uint32
}

// call makes a raw system call, which spares the scheduler's bookkeeping. That is safe because the
// socket never blocks.
func (h handle) call(trap uintptr, headers []mmsghdr) (int, unix.Errno) {
	done, _, errno := unix.RawSyscall6(trap, uintptr(h), uintptr(unsafe.Pointer(&headers[0])), uintptr(len(headers)), 0, 0, 0)
	return int(done), errno
}

func point(vector *unix.Iovec, data []byte) {
	vector.Base = unsafe.SliceData(data)
	vector.SetLen(len(data))
}

// batcher has the argument of recvmmsg, with all that it points to.
type batcher struct {
	headers   []mmsghdr
	addresses []sockaddr
	// unsegmented is set once the kernel or a device has proved unable to segment a burst (UDP_SEGMENT).
	unsegmented atomic.Bool
	drops       uint32 // the kernel's count at the last TakeDropped
}

func (b *batcher) prepare(s *Socket) {
	vectors := make([]unix.Iovec, len(s.batch))
	b.headers = make([]mmsghdr, len(vectors))
	b.addresses = make([]sockaddr, len(vectors))
	for i := range vectors {
		point(&vectors[i], s.buffer(i))
		b.headers[i].header = unix.Msghdr{Name: &b.addresses[i].bytes[0], Namelen: sockaddr6Bytes, Iov: &vectors[i], Iovlen: 1}
	}
	// A kernel from before segmentation would ignore the request, and send one long datagram.
	if _, err := unix.GetsockoptInt(int(s.handle), unix.SOL_UDP, unix.UDP_SEGMENT); err != nil {
		b.unsegmented.Store(true)
	}
}

func (s *Socket) receive() (count int, more bool) {
	in := &s.batcher
	count, errno := s.handle.call(unix.SYS_RECVMMSG, in.headers)
	if errno != 0 {
		return 0, passing(errno)
	}
	ipv4 := s.address.Addr().Is4()
	for i := range count {
		s.batch[i] = netcode.Datagram{Address: in.addresses[i].get(ipv4), Data: s.buffer(i)[:in.headers[i].length]}
	}
	return count, count == len(in.headers)
}
