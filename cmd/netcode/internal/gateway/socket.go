package gateway

import (
	"errors"
	"net"
	"os"
	"syscall"
)

// wsaEMsgSize is how Windows reports a datagram that is larger than the buffer. Other systems cut it short in silence.
const wsaEMsgSize = syscall.Errno(10040)

func isTruncated(err error) bool { return errors.Is(err, wsaEMsgSize) }

// isPassing reports whether a read from a UDP socket has failed, and the socket is still good. Such an error is about
// one datagram: one that was too large, or an earlier one that could not be delivered, as with WSAECONNRESET.
func isPassing(err error) bool {
	return err != nil && !errors.Is(err, net.ErrClosed) && !errors.Is(err, os.ErrDeadlineExceeded)
}

// steadyConn reads on after a passing error. pion closes the socket at the first error that it sees, so anyone's
// datagram could otherwise end every peer.
type steadyConn struct{ net.PacketConn }

func (c steadyConn) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		size, from, err := c.PacketConn.ReadFrom(buffer)
		if !isPassing(err) {
			return size, from, err
		}
	}
}
