package udp

import (
	"math/bits"
	"net/netip"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

// Windows ignores IP_TOS. It marks packets only for a flow of its qWAVE service, and a socket that is not connected needs a flow
// for each destination.

const (
	// qosTrafficTypeAudioVideo gives DSCP 40. Only an administrator can ask for 46, and Wi-Fi puts the two in one queue by default.
	qosTrafficTypeAudioVideo = 3
	qosNonAdaptiveFlow       = 2

	// A destination gets its flow at this datagram, so that a reply to a stranger costs no call of the service.
	datagramsBeforeFlow = 4
	// maxDestinations is twice a session's players. Datagrams to any more go unmarked.
	maxDestinations = 8192
	// sweepInterval is how often idle destinations are forgotten. A connection is never idle for so long.
	sweepInterval = 10 * time.Second
)

// qwave is the addresses of the service's functions.
type qwave struct{ createHandle, closeHandle, addSocketToFlow, removeSocketFromFlow uintptr }

// loadQWave returns nil if the service is not installed, as it is not by default on Windows Server.
var loadQWave = sync.OnceValue(func() *qwave {
	const searchSystem32 = 0x800 // and not the game's folder, where anyone's DLL might be
	name, _ := syscall.UTF16PtrFromString("qwave.dll")
	module, _, _ := syscall.NewLazyDLL("kernel32.dll").NewProc("LoadLibraryExW").Call(uintptr(unsafe.Pointer(name)), 0, searchSystem32)
	complete := module != 0
	find := func(function string) uintptr {
		address, err := syscall.GetProcAddress(syscall.Handle(module), function)
		complete = complete && err == nil
		return address
	}
	api := &qwave{find("QOSCreateHandle"), find("QOSCloseHandle"), find("QOSAddSocketToFlow"), find("QOSRemoveSocketFromFlow")}
	if !complete {
		return nil
	}
	return api
})

// flows keeps a flow for each destination to which one socket is sending.
type flows struct {
	api     *qwave
	service uintptr // from QOSCreateHandle
	socket  syscall.Handle

	mutex        sync.Mutex // sends may overlap
	destinations map[netip.AddrPort]destination
	swept        time.Time
}

type destination struct {
	datagrams int    // it stops at datagramsBeforeFlow
	flow      uint32 // 0 if there is none yet, or the service refused
	active    bool   // since the last sweep
}

// newFlows returns nil if the service is missing or is not running. The mark is only a hint, so the socket works without it.
func newFlows(api *qwave, socket syscall.Handle) *flows {
	if api == nil {
		return nil
	}
	f := &flows{api: api, socket: socket, destinations: map[netip.AddrPort]destination{}}
	version := struct{ major, minor uint16 }{1, 0}
	created, _, _ := syscall.SyscallN(api.createHandle, uintptr(unsafe.Pointer(&version)), uintptr(unsafe.Pointer(&f.service)))
	if int32(created) == 0 {
		return nil
	}
	return f
}

// beforeSend counts a datagram, and gives its destination a flow when that is due.
func (f *flows) beforeSend(to netip.AddrPort, now time.Time) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if now.Sub(f.swept) >= sweepInterval {
		f.sweep()
		f.swept = now
	}
	d, isKnown := f.destinations[to]
	if !isKnown && len(f.destinations) == maxDestinations {
		return
	}
	if d.datagrams < datagramsBeforeFlow {
		d.datagrams++
		if d.datagrams == datagramsBeforeFlow {
			d.flow = f.add(to)
		}
	}
	d.active = true
	f.destinations[to] = d
}

func (f *flows) add(to netip.AddrPort) (flow uint32) {
	port := bits.ReverseBytes16(to.Port())
	address := unsafe.Pointer(&syscall.RawSockaddrInet6{Family: syscall.AF_INET6, Port: port, Addr: to.Addr().As16(), Scope_id: scopeOf(to.Addr())})
	if to.Addr().Is4() {
		address = unsafe.Pointer(&syscall.RawSockaddrInet4{Family: syscall.AF_INET, Port: port, Addr: to.Addr().As4()})
	}
	// If this fails, flow stays 0.
	_, _, _ = syscall.SyscallN(f.api.addSocketToFlow,
		f.service, uintptr(f.socket), uintptr(address), qosTrafficTypeAudioVideo, qosNonAdaptiveFlow, uintptr(unsafe.Pointer(&flow)))
	return flow
}

// sweep forgets the destinations that have had no datagram since the last sweep.
func (f *flows) sweep() {
	for to, d := range f.destinations {
		if d.active {
			d.active = false
			f.destinations[to] = d
			continue
		}
		delete(f.destinations, to)
		if d.flow != 0 {
			const everySocket = 0 // which destroys the flow
			_, _, _ = syscall.SyscallN(f.api.removeSocketFromFlow, f.service, everySocket, uintptr(d.flow), 0)
		}
	}
}

// close ends every flow.
func (f *flows) close() { _, _, _ = syscall.SyscallN(f.api.closeHandle, f.service) }
