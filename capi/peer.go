package main

// #include "shared.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"reflect"
	"runtime"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/udp"
)

type network = C.struct_lnc_network

// peer is what a client, a server and a session have in sharedPeer: transports, a clock, and the buffers that they
// share with C.
type peer struct {
	sharedPeer *C.struct_lnc_peer
	pinner     runtime.Pinner // of sharedPeer.object
	clock      clock
	simulator  *simulator
	addresses  []netip.AddrPort
	transports []netcode.Transport
	left       *cDatagram // see leaveForC
	scratch    [C.LNC_MAX_DATAGRAM]byte
}

// role is how a peer uses its addresses.
type role int

const (
	roleClient        role = iota // binds exactly those addresses
	roleServer                    // is named by them in tokens, and binds their ports on every interface
	roleInsecure                  // like roleServer, but a loopback address is bound exactly, since anyone may join
	roleSessionClient             // a session's client: like roleClient, but it needs no port on a simulator
)

// open parses a network's addresses and opens a transport for each. If it fails, it sets n.fault.
func (p *peer) open(n *network, r role) error {
	if n.simulator != 0 {
		p.simulator = objectOf[*simulator](n.simulator)
	}
	var resolved [][]netip.AddrPort
	for i, text := range n.addresses {
		if i > 0 && text == nil {
			break
		}
		addresses, err := p.resolve(text)
		if err != nil {
			n.fault = [...]uint32{C.LNC_FAULT_ADDRESS, C.LNC_FAULT_ADDRESS2}[i]
			return err
		}
		if p.simulator != nil && r == roleClient && addresses[0].Port() == 0 {
			n.fault = C.LNC_FAULT_NEEDS_PORT
			return errors.New("a client on a simulator needs an address with a port")
		}
		resolved = append(resolved, addresses)
	}
	for _, addresses := range resolved {
		if err := p.openFamilies(n, r, addresses); err != nil {
			return err
		}
	}
	return nil
}

// resolve returns the IP addresses for an address or a name, and waits for any look-up. On a simulator nothing is looked
// up, and only the first IP address is used.
func (p *peer) resolve(text *C.char) ([]netip.AddrPort, error) {
	address, err := addressAt(text)
	if err != nil {
		return nil, err
	}
	if p.simulator == nil {
		return address.Resolve(lookUp)
	}
	addresses, err := address.Resolve(nil)
	return addresses[:min(1, len(addresses))], err
}

// openFamilies opens a transport for each family among the IP addresses of one name, all on one port. Only the first
// has to open, since many machines have no IPv6.
func (p *peer) openFamilies(n *network, r role, addresses []netip.AddrPort) error {
	if err := p.openAt(n, p.bindingFor(r, addresses[0])); err != nil {
		return err
	}
	p.addresses = append(p.addresses, addresses[0])
	port := cmp.Or(addresses[0].Port(), p.transports[len(p.transports)-1].Address().Port())
	for _, other := range addresses[1:] {
		other = netip.AddrPortFrom(other.Addr(), port)
		sameFamily := other.Addr().Is4() == p.addresses[len(p.addresses)-1].Addr().Is4()
		if sameFamily || p.openAt(n, p.bindingFor(r, other)) == nil {
			p.addresses = append(p.addresses, other)
		}
	}
	return nil
}

// bindingFor returns the address for a socket to bind.
func (p *peer) bindingFor(r role, address netip.AddrPort) netip.AddrPort {
	everyInterface := r == roleServer || (r == roleInsecure && !address.Addr().IsLoopback())
	if everyInterface && p.simulator == nil {
		return udp.Wildcard(address)
	}
	return address
}

// openAt adds a transport at an address, unless one is there already. One override serves every address.
func (p *peer) openAt(n *network, address netip.AddrPort) (err error) {
	var transport netcode.Transport
	isOpen := slices.ContainsFunc(p.transports, func(t netcode.Transport) bool { return t.Address() == address })
	switch {
	case isOpen || (len(p.transports) > 0 && n.overridden != 0):
		return nil
	case n.overridden != 0:
		transport = &override{sharedPeer: p.sharedPeer, address: address}
	case p.simulator != nil:
		transport, err = p.simulator.Open(address)
	default:
		transport, err = udp.Open(address, udp.Options{Tagged: n.tagged != 0})
	}
	if err != nil {
		n.fault = C.LNC_FAULT_SOCKET_IPV4
		if p.simulator != nil || errors.Is(err, udp.ErrBind) {
			n.fault = C.LNC_FAULT_BIND_IPV4
		}
		if address.Addr().Is6() {
			n.fault++ // to the IPV6 form of the fault
		}
		return fmt.Errorf("%w: %w", errSocket, err)
	}
	p.transports = append(p.transports, p.letCSend(transport))
	p.sharedPeer.port = C.uint16_t(p.transports[0].Address().Port())
	return nil
}

// finishCreate gives C a handle to a new client, server or session, and starts its clock. If the creation failed with
// err, it closes the object instead.
func (p *peer) finishCreate(object interface{ close() }, n *network, seconds C.double, err error) error {
	if err != nil {
		object.close()
		return err
	}
	p.now(seconds)
	p.sharedPeer._go = handleOf(object)
	p.pinner.Pin(object)
	p.sharedPeer.object = reflect.ValueOf(object).UnsafePointer()
	n.fault = C.LNC_FAULT_NONE
	return nil
}

// closeTransports is part of closing any peer, so it also unpins the peer.
func (p *peer) closeTransports() {
	p.sharedPeer.object = nil
	p.pinner.Unpin()
	for _, transport := range p.transports {
		if closer, ok := transport.(io.Closer); ok {
			_ = closer.Close() // the port is free either way, and there is nobody to tell
		}
	}
}

// now converts the application's time, and advances the simulator to that time.
func (p *peer) now(seconds C.double) time.Duration {
	if p.simulator != nil {
		p.simulator.advance(seconds)
	}
	return p.clock.at(seconds)
}

// environment returns a log that queues its lines for C, and a resolver unless the peer is on a simulator.
func (p *peer) environment() netcode.Environment {
	env := netcode.Environment{Log: p.log}
	if p.simulator == nil {
		env.LookUp = lookUpInBackground
	}
	return env
}

func (p *peer) log(level netcode.LogLevel, line string) {
	if C.int(level) <= C.lnc_log_level() {
		push(&p.sharedPeer.pending, &entry{kind: C.LNC_ENTRY_LOG, index: C.int32_t(level)}, []byte(line))
	}
}

func (p *peer) queuePayload(kind C.uint32_t, index int, payload []byte, sequence uint64) {
	push(&p.sharedPeer.pending, &entry{kind: kind, index: C.int32_t(index), sequence: C.uint64_t(sequence)}, payload)
}

func (p *peer) loopback(index int) netcode.Loopback {
	return func(payload []byte, sequence uint64) { p.queuePayload(C.LNC_ENTRY_LOOPBACK, index, payload, sequence) }
}

// isPendingFull reports whether C should empty the pending buffer before Go adds more.
func (p *peer) isPendingFull() bool { return p.sharedPeer.pending.tail >= C.LNC_BUFFER_LIMIT }

// copyDatagram copies one of the application's datagrams, because decryption works in place. A datagram that is too long
// for the scratch space is cut short, to a size that is still refused as too long.
func (p *peer) copyDatagram(from *cAddress, data *C.uint8_t, size C.int) (netip.AddrPort, []byte) {
	copied := copy(p.scratch[:], bytesAt(data, int(size)))
	return addressFromC(from), p.scratch[:copied]
}

func (p *peer) publishRefusals(refusals *netcode.Refusals) {
	for reason, count := range refusals.All {
		p.sharedPeer.refusals[reason] = C.uint64_t(count)
	}
}
