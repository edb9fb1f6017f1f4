//go:build !netcode_portable

package udp

import (
	"encoding/binary"
	"net/netip"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/libnetcode/libnetcode/internal/wire"
)

// This file has the kernel drop a flood before it is queued, with a classic BPF program, which needs no privilege.

// FilterFlood implements [netcode.FloodFilter]. If the kernel refuses the filter, the server drops the flood itself.
func (s *Socket) FilterFlood(on bool, noisy []netip.AddrPort) {
	if s.closed {
		return
	}
	if _, counted := s.handle.drops(); on && counted {
		p := floodProgram(noisy)
		if unix.SetsockoptSockFprog(int(s.handle), unix.SOL_SOCKET, unix.SO_ATTACH_FILTER, &unix.SockFprog{Len: uint16(len(p)), Filter: &p[0]}) == nil {
			return
		}
	}
	_ = unix.SetsockoptInt(int(s.handle), unix.SOL_SOCKET, unix.SO_DETACH_FILTER, 0) // it fails if there is none
}

// TakeDropped implements [netcode.FloodFilter].
func (s *Socket) TakeDropped() int {
	if s.closed {
		return 0
	}
	before := s.batcher.drops
	s.batcher.drops, _ = s.handle.drops()
	return int(s.batcher.drops - before)
}

// drops returns the kernel's count of the datagrams that it has dropped for a socket, which wraps round.
func (h handle) drops() (count uint32, ok bool) {
	var info [unix.SK_MEMINFO_VARS]uint32
	size := uint32(unsafe.Sizeof(info))
	_, _, errno := unix.RawSyscall6(unix.SYS_GETSOCKOPT, uintptr(h), unix.SOL_SOCKET, unix.SO_MEMINFO,
		uintptr(unsafe.Pointer(&info)), uintptr(unsafe.Pointer(&size)), 0)
	return info[unix.SK_MEMINFO_DROPS], errno == 0
}

// What a program can load. Offsets count from the UDP header, and a load beyond the end drops the datagram.
const (
	sourcePortAt = 0
	dataAt       = 8
	stunCookieAt = dataAt + 4
	ipHeaderAt   = 1<<32 - 0x100000 // SKF_NET_OFF
	source4At    = ipHeaderAt + 12
	source6At    = ipHeaderAt + 8

	stunCookie = 0x2112a442
)

// The instructions. A is the accumulator, X the other register, and K the instruction's constant.
const (
	loadByte    = unix.BPF_LD | unix.BPF_B | unix.BPF_ABS
	loadHalf    = unix.BPF_LD | unix.BPF_H | unix.BPF_ABS
	loadWord    = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
	loadLength  = unix.BPF_LD | unix.BPF_W | unix.BPF_LEN // with the UDP header
	copyAToX    = unix.BPF_MISC | unix.BPF_TAX
	copyXToA    = unix.BPF_MISC | unix.BPF_TXA
	shiftRightK = unix.BPF_ALU | unix.BPF_RSH
	andK        = unix.BPF_ALU | unix.BPF_AND
	subtractX   = unix.BPF_ALU | unix.BPF_SUB | unix.BPF_X
	isK         = unix.BPF_JMP | unix.BPF_JEQ
	isAboveK    = unix.BPF_JMP | unix.BPF_JGT
	isAtLeastK  = unix.BPF_JMP | unix.BPF_JGE
	returnK     = unix.BPF_RET // how many bytes to keep

	drop = 0
	keep = 1<<32 - 1
)

type program []unix.SockFilter

//go:noinline
func (p *program) add(code uint16, k uint32) { *p = append(*p, unix.SockFilter{Code: code, K: k}) }

// returnIf ends the program with a verdict if a test of A holds.
func (p *program) returnIf(test uint16, k, verdict uint32) {
	p.skipUnless(test, k, 1)
	p.add(returnK, verdict)
}

// skipUnless skips some instructions unless a test of A holds.
//
//go:noinline
func (p *program) skipUnless(test uint16, k uint32, skip int) {
	*p = append(*p, unix.SockFilter{Code: test, K: k, Jf: uint8(skip)})
}

// floodProgram keeps STUN, each packet whose prefix and size are possible, and each request that is not from a noisy address.
func floodProgram(noisy []netip.AddrPort) (p program) {
	p.add(loadWord, stunCookieAt)
	p.returnIf(isK, stunCookie, keep)

	packets := packetProgram()
	p.add(loadByte, dataAt)
	p.skipUnless(isAboveK, uint32(wire.TypeRequest), len(packets))
	p = append(p, packets...)

	for _, address := range noisy {
		p.dropFrom(address)
	}
	p.add(loadLength, 0)
	p.returnIf(isK, dataAt+wire.RequestBytes102, keep)
	p.returnIf(isK, uint32(dataAt+wire.RequestBytes103), keep)
	p.add(returnK, drop)
	return p
}

// packetProgram judges any datagram but a request. It begins with the prefix in A.
func packetProgram() (p program) {
	p.add(shiftRightK, 4)
	p.returnIf(isK, 0, drop)
	p.returnIf(isAboveK, wire.MaxSequenceBytes, drop)
	p.add(copyAToX, 0)
	p.add(loadLength, 0)
	p.add(subtractX, 0)
	p.add(copyAToX, 0) // X is now the length without the sequence

	const typeMask = 0xf
	p.add(loadByte, dataAt)
	p.add(andK, typeMask)
	for t := wire.TypeRequest + 1; t <= typeMask; t++ {
		least, most := t.Sizes()
		var sizes program
		sizes.add(copyXToA, 0)
		sizes.returnIf(isAboveK, uint32(dataAt+most), drop)
		sizes.returnIf(isAtLeastK, uint32(dataAt+least), keep)
		sizes.add(returnK, drop)
		p.skipUnless(isK, uint32(t), len(sizes))
		p = append(p, sizes...)
	}
	p.add(returnK, drop)
	return p
}

// dropFrom drops a datagram that is from an address, and otherwise goes on.
func (p *program) dropFrom(address netip.AddrPort) {
	ip := address.Addr().AsSlice()
	at := uint32(source6At)
	if address.Addr().Is4() {
		at = source4At
	}
	// Each word of the IP address takes two instructions, and a mismatch skips those that are left and the drop.
	p.add(loadHalf, sourcePortAt)
	p.skipUnless(isK, uint32(address.Port()), len(ip)/2+1)
	for ; len(ip) > 0; at += 4 {
		word := binary.BigEndian.Uint32(ip)
		ip = ip[4:]
		p.add(loadWord, at)
		p.skipUnless(isK, word, len(ip)/2+1)
	}
	p.add(returnK, drop)
}
