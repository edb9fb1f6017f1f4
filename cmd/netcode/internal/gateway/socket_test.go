package gateway

import (
	"net"
	"net/netip"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// failingConn gives some errors before it reads.
type failingConn struct {
	net.PacketConn
	errors []error
}

func (c *failingConn) ReadFrom(buffer []byte) (int, net.Addr, error) {
	if len(c.errors) == 0 {
		return c.PacketConn.ReadFrom(buffer)
	}
	err := c.errors[0]
	c.errors = c.errors[1:]
	return 0, nil, &net.OpError{Op: "read", Err: os.NewSyscallError("wsarecvfrom", err)}
}

func TestTheSharedSocketReadsOnAfterTheErrorsThatWindowsGives(t *testing.T) {
	t.Parallel()
	const wsaENetReset, wsaEConnReset = syscall.Errno(10052), syscall.Errno(10054)
	socket := listen(t)
	conn := steadyConn{&failingConn{socket, []error{wsaEMsgSize, wsaEConnReset, wsaENetReset}}}
	write(t, listen(t), "next", socket.LocalAddr())
	buffer := make([]byte, 16)
	size, _, err := conn.ReadFrom(buffer)
	require.NoError(t, err)
	require.Equal(t, "next", string(buffer[:size]))

	require.NoError(t, socket.Close())
	_, _, err = conn.ReadFrom(buffer)
	require.ErrorIs(t, err, net.ErrClosed)
}

// On Windows, each of these datagrams makes a read fail.
func TestPeersOutliveOversizedDatagrams(t *testing.T) {
	t.Parallel()
	server := listen(t)
	g := start(t, server.LocalAddr(), "")
	c := newCaller(t).connect(g, server.LocalAddr().String())
	c.say("ping")
	_, from := read(t, server)

	oversized := strings.Repeat("a", 9000)
	write(t, listen(t), oversized, net.UDPAddrFromAddrPort(netip.MustParseAddrPort(g.UDP)))
	write(t, server, oversized, from)
	g.awaitMetric(`dropped_total{reason="too_large"}`, 1)
	write(t, server, "pong", from)
	require.Equal(t, "pong", await(t, c.heard))
	newCaller(t).connect(g, server.LocalAddr().String())
}

func TestAPeerOutlivesADatagramThatItsServerMisses(t *testing.T) {
	t.Parallel()
	server := listen(t)
	address := server.LocalAddr().(*net.UDPAddr)
	g := start(t, address, "")
	c := newCaller(t).connect(g, address.String())
	c.say("ping")
	_, from := read(t, server)

	require.NoError(t, server.Close())
	c.say("to a server that is restarting")
	g.awaitMetric(`packets_total{to="server"}`, 2)
	server, err := net.ListenUDP("udp", address)
	require.NoError(t, err)
	t.Cleanup(func() { _ = server.Close() })
	write(t, server, "pong", from)
	require.Equal(t, "pong", await(t, c.heard))
}
