package udp

import (
	"net/netip"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode"
)

// Wine has qwave.dll, but its functions only fail. So there this shows that a socket works without the service.
func TestATaggedSocketSendsWithTheSystemsService(t *testing.T) {
	from, to := open(t, "127.0.0.1:0", Options{Tagged: true}), open(t, "127.0.0.1:0", Options{})
	for range 2 * datagramsBeforeFlow {
		from.Send([]netcode.Datagram{{Address: to.Address(), Data: []byte("x")}})
	}
	require.Len(t, collect(to, 2*datagramsBeforeFlow), 2*datagramsBeforeFlow)
}

// standInService has the functions of qos2.h, and keeps the destination of each flow.
func standInService(t *testing.T, socket syscall.Handle) (*qwave, map[uint32]netip.AddrPort) {
	const service = 77
	live := map[uint32]netip.AddrPort{}
	var lastFlow uint32
	return &qwave{
		createHandle: syscall.NewCallback(func(version *[2]uint16, created *uintptr) uintptr {
			assert.Equal(t, [2]uint16{1, 0}, *version)
			*created = service
			return 1
		}),
		closeHandle: syscall.NewCallback(func(closed uintptr) uintptr {
			assert.EqualValues(t, service, closed)
			clear(live)
			return 1
		}),
		addSocketToFlow: syscall.NewCallback(func(h, s uintptr, to *syscall.RawSockaddrAny, kind, flags uintptr, flow *uint32) uintptr {
			assert.Equal(t, []uintptr{service, uintptr(socket), 3, 2, 0}, []uintptr{h, s, kind, flags, uintptr(*flow)})
			address, err := to.Sockaddr()
			assert.NoError(t, err)
			lastFlow++
			*flow = lastFlow
			live[lastFlow] = fromSockaddr(address)
			return 1
		}),
		removeSocketFromFlow: syscall.NewCallback(func(h, s, flow, flags uintptr) uintptr {
			assert.Equal(t, []uintptr{service, 0, 0}, []uintptr{h, s, flags})
			delete(live, uint32(flow))
			return 1
		}),
	}, live
}

func TestASocketHasAFlowToEachPeerUntilItCloses(t *testing.T) {
	for _, address := range []string{"127.0.0.1:0", "[::1]:0"} {
		t.Run(address, func(t *testing.T) {
			from := open(t, address, Options{})
			peer, stranger := open(t, address, Options{}), open(t, address, Options{})
			api, live := standInService(t, from.handle.socket)
			from.handle.flows = newFlows(api, from.handle.socket)
			from.Send([]netcode.Datagram{{Address: stranger.Address(), Data: []byte("x")}})
			for range 3 * datagramsBeforeFlow {
				from.Send([]netcode.Datagram{{Address: peer.Address(), Data: []byte("x")}})
			}
			require.Equal(t, map[uint32]netip.AddrPort{1: peer.Address()}, live)
			require.NoError(t, from.Close())
			require.Empty(t, live)
		})
	}
}

func TestIdleDestinationsLoseTheirFlows(t *testing.T) {
	api, live := standInService(t, 5)
	f := newFlows(api, 5)
	peer := func(i int) netip.AddrPort { return netip.AddrPortFrom(netip.IPv6Loopback(), uint16(1+i)) }
	now := time.Unix(1000, 0)
	for i := range (maxDestinations + 10) * datagramsBeforeFlow {
		f.beforeSend(peer(i/datagramsBeforeFlow), now)
	}
	require.Len(t, live, maxDestinations)
	for range 30 {
		now = now.Add(time.Second)
		f.beforeSend(peer(0), now)
	}
	require.Equal(t, map[uint32]netip.AddrPort{1: peer(0)}, live)
	require.Len(t, f.destinations, 1)
}
