//go:build !netcode_portable

package udp

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/internal/wire"
	"github.com/libnetcode/libnetcode/netcode"
)

func eachFamily(t *testing.T, test func(t *testing.T, loopback string)) {
	for _, loopback := range []string{"127.0.0.1:0", "[::1]:0"} {
		t.Run(loopback, func(t *testing.T) { test(t, loopback) })
	}
}

// passes reports whether a datagram gets through a socket's filter. One that does not must be counted.
func passes(t *testing.T, from, to *Socket, data []byte) bool {
	from.Send([]netcode.Datagram{{Address: to.Address(), Data: data}})
	for range 1000 {
		if batch, _ := to.Receive(); len(batch) > 0 {
			require.Equal(t, data, batch[0].Data)
			return true
		}
		if to.TakeDropped() == 1 {
			return false
		}
		time.Sleep(time.Millisecond)
	}
	require.FailNow(t, "a datagram was neither received nor counted")
	return false
}

// parses reports whether a client or a server of either version would take a datagram for a packet.
func parses(data []byte) bool {
	var packet wire.Packet
	if wire.IsExtended(data) {
		return packet.ParseExtended(true, data) || packet.ParseExtended(false, data)
	}
	return packet.Parse(wire.V102, data) || packet.Parse(wire.V103, data)
}

func request(version wire.Version) []byte {
	return (&wire.Request{Envelope: wire.Envelope{Version: version, ProtocolID: simtest.ProtocolID}}).Append(nil)
}

func TestTheFilterKeepsAllThatAPeerMaySend(t *testing.T) {
	eachFamily(t, func(t *testing.T, loopback string) {
		from, to := open(t, loopback, Options{}), open(t, loopback, Options{})
		to.FilterFlood(true, nil)
		data := make([]byte, wire.MaxProbed+2)
		tried := 0
		for prefix := range 256 {
			data[0] = byte(prefix)
			for size := 1; size <= wire.MaxProbed; size++ {
				isEdge := parses(data[:size]) && (!parses(data[:size-1]) || !parses(data[:size+1]))
				if isEdge {
					require.True(t, passes(t, from, to, data[:size]), "prefix %#x, %d bytes", prefix, size)
					tried++
				}
			}
		}
		assert.Greater(t, tried, 150)

		assert.True(t, passes(t, from, to, request(wire.V102)))
		assert.True(t, passes(t, from, to, request(wire.V103)))
		stun := make([]byte, 20)
		stun[1] = 1
		binary.BigEndian.PutUint32(stun[4:], 0x2112a442)
		assert.True(t, passes(t, from, to, stun))
	})
}

func TestTheFilterJudgesEachDatagramOfABurst(t *testing.T) {
	from, to := open(t, "127.0.0.1:0", Options{}), open(t, "127.0.0.1:0", Options{})
	to.FilterFlood(true, nil)
	payload := netcode.Datagram{Address: to.Address(), Data: bytes.Repeat([]byte{0x15}, 1000)}
	junk := netcode.Datagram{Address: to.Address(), Data: bytes.Repeat([]byte{0xff}, 1000)}
	from.Send([]netcode.Datagram{junk, payload, junk, payload, payload})
	assert.Len(t, collect(to, 3), 3)
	assert.Equal(t, 2, to.TakeDropped())
}

func TestTheFilterDropsMostRandomBytes(t *testing.T) {
	from, to := open(t, "127.0.0.1:0", Options{}), open(t, "127.0.0.1:0", Options{})
	to.FilterFlood(true, nil)
	random := rand.NewChaCha8([32]byte{})
	passed := 0
	for size := range 1000 {
		data := make([]byte, size)
		_, _ = random.Read(data)
		if passes(t, from, to, data) {
			passed++
		}
	}
	assert.Less(t, passed, 200)

	to.FilterFlood(false, nil)
	assert.True(t, passes(t, from, to, []byte("x")))
}

func TestTheFilterDropsOnlyRequestsAndOnlyFromNoisyAddresses(t *testing.T) {
	eachFamily(t, func(t *testing.T, loopback string) {
		noisy, quiet := open(t, loopback, Options{}), open(t, loopback, Options{})
		to := open(t, loopback, Options{})
		// The longest list. All but the last have the quiet socket's port, and an IP address that differs from its in one byte.
		var list []netip.AddrPort
		for i := range 15 {
			ip := quiet.Address().Addr().AsSlice()
			ip[i%len(ip)] ^= 0x40
			other, _ := netip.AddrFromSlice(ip)
			list = append(list, netip.AddrPortFrom(other, quiet.Address().Port()))
		}
		to.FilterFlood(true, append(list, noisy.Address()))
		assert.False(t, passes(t, noisy, to, request(wire.V103)))
		assert.True(t, passes(t, noisy, to, bytes.Repeat([]byte{0x15}, 100)))
		assert.True(t, passes(t, quiet, to, request(wire.V103)))
	})
}

func TestAServerFiltersOnlyWhileItIsFlooded(t *testing.T) {
	for _, bufferBytes := range []int{64 << 10, socketBufferBytes} {
		t.Run(strconv.Itoa(bufferBytes), func(t *testing.T) { testFlood(t, bufferBytes) })
	}
}

func testFlood(t *testing.T, bufferBytes int) {
	const frame = 10 * time.Millisecond
	sim := simtest.New(t, 1)
	socket, flooder := open(t, "127.0.0.1:0", Options{}), open(t, "127.0.0.1:0", Options{})
	require.NoError(t, unix.SetsockoptInt(int(socket.handle), unix.SOL_SOCKET, unix.SO_RCVBUF, bufferBytes))
	server, err := netcode.NewServer(&netcode.ServerConfig{
		ProtocolID: simtest.ProtocolID, PrivateKey: simtest.Key, Transports: []netcode.Transport{socket}, Environment: sim.Environment(),
	}, 0)
	require.NoError(t, err)
	require.NoError(t, server.Start(1))
	client, err := netcode.NewClient(&netcode.ClientConfig{Transports: []netcode.Transport{open(t, "127.0.0.1:0", Options{})}, Environment: sim.Environment()}, 0)
	require.NoError(t, err)

	junk := []netcode.Datagram{{Address: socket.Address(), Data: []byte("junk")}}
	flood := append(slices.Repeat([]netcode.Datagram{{Address: socket.Address(), Data: request(wire.V103)}}, 900), junk...)
	sent := 0
	run := func(frames int, datagrams []netcode.Datagram) {
		for range frames {
			sim.Advance(frame)
			flooder.Send(datagrams)
			sent += len(datagrams)
			for range client.Poll(sim.Now) {
				continue
			}
			for range server.Poll(sim.Now) {
				continue
			}
		}
	}
	count := func(reason netcode.Refusal) int { return int(server.Refusals().Count(reason)) }

	run(30, junk)
	assert.Equal(t, sent, count(netcode.RefusedMalformed), "a little junk is read")

	payload := netcode.Datagram{Address: socket.Address(), Data: bytes.Repeat([]byte{0x15}, 100)}
	run(10, slices.Repeat([]netcode.Datagram{payload}, 900))
	assert.Empty(t, sim.Logged("a flood has begun"), "a full buffer is not a flood")

	run(10, flood)
	opened := count(netcode.RefusedWrongKey)
	require.NoError(t, client.Connect(sim.Mint(sim.Token(1, socket.Address()))))
	run(10, flood)
	assert.Equal(t, opened, count(netcode.RefusedWrongKey), "the flood is no longer read")
	assert.Equal(t, netcode.StateConnected, client.State())
	assert.Len(t, sim.Logged("a flood has begun"), 1)
	refused := 0
	for _, datagrams := range server.Refusals().All {
		refused += int(datagrams)
	}
	assert.Equal(t, sent, refused, "each datagram is counted once")

	sim.Advance(5 * time.Second)
	run(1, nil)
	assert.True(t, passes(t, flooder, socket, request(wire.V103)), "the flood is over")

	run(20, flood)
	assert.False(t, passes(t, flooder, socket, junk[0].Data))
	server.Stop()
	assert.True(t, passes(t, flooder, socket, junk[0].Data), "the socket may go on to serve a client")
}
