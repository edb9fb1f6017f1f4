package gateway

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/udp"
)

const (
	// socketBuffer is what the one socket asks the system for, in each direction.
	socketBuffer = 4 << 20
	// window is the most bytes that SCTP holds for one peer, in each direction. It is also the least that its congestion
	// window shrinks to: the game's own controller already paces what is sent, and one that took random loss for
	// congestion would queue datagrams until they were stale.
	window = 128 << 10
	// maxMessage is the largest message that a browser is told it may send.
	maxMessage = 16 << 10
)

// port is the UDP socket that all peers share.
type port struct {
	public   netip.AddrPort
	mux      *ice.UDPMuxDefault
	settings webrtc.SettingEngine
}

// advertised is a socket that gives its public address as its own, which makes that ICE's only candidate.
type advertised struct {
	net.PacketConn
	public netip.AddrPort
}

func (a advertised) LocalAddr() net.Addr { return net.UDPAddrFromAddrPort(a.public) }

func openPort(ctx context.Context, address, public string) (*port, error) {
	local, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, fmt.Errorf("--udp is %q, and not an address such as :8443 or 127.0.0.1:8081", address)
	}
	outside, err := publicAddress(ctx, public, local.AddrPort().Addr())
	if err != nil {
		return nil, err
	}
	socket, err := net.ListenUDP("udp", local)
	if err != nil {
		return nil, err
	}
	_ = socket.SetReadBuffer(socketBuffer)
	_ = socket.SetWriteBuffer(socketBuffer) // the system's own sizes will do
	if outside.Port() == 0 {
		outside = netip.AddrPortFrom(outside.Addr(), socket.LocalAddr().(*net.UDPAddr).AddrPort().Port())
	}

	quiet := &logging.DefaultLoggerFactory{Writer: io.Discard} // otherwise anyone's datagram could write a log line
	mux := ice.NewUDPMuxDefault(ice.UDPMuxParams{UDPConn: advertised{steadyConn{socket}, outside}, Logger: quiet.NewLogger("ice")})
	settings := webrtc.SettingEngine{LoggerFactory: quiet}
	settings.SetICEUDPMux(pacedMux{mux})
	settings.SetICEBindingRequestHandler(follows)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetSCTPMaxReceiveBufferSize(window)
	settings.SetSCTPMinCwnd(window)
	settings.SetSCTPMaxMessageSize(maxMessage)
	settings.SetSCTPRTOMax(time.Second)
	settings.SetDTLSRetransmissionInterval(200 * time.Millisecond)
	return &port{outside, mux, settings}, nil
}

// newConnection returns one peer's share of the port.
func (p *port) newConnection() (*webrtc.PeerConnection, error) {
	settings := p.settings
	settings.SetRemoteIPFilter(fewAddresses())
	api := webrtc.NewAPI(webrtc.WithSettingEngine(settings),
		webrtc.WithMediaEngine(&webrtc.MediaEngine{}), webrtc.WithInterceptorRegistry(&interceptor.Registry{}))
	return api.NewPeerConnection(webrtc.Configuration{})
}

// publicAddress reads --public. Its port is 0 where that is to be the socket's.
func publicAddress(ctx context.Context, text string, bound netip.Addr) (netip.AddrPort, error) {
	public := netip.AddrPortFrom(bound, 0)
	if text != "" {
		address, err := netcode.ParseAddress(text)
		if err != nil {
			address, err = netcode.ParseAddress(text + ":0")
		}
		if err != nil {
			return public, fmt.Errorf("--public is %q, and not an IP address or a name, such as 203.0.113.8 or example.com:8443", text)
		}
		found, err := address.Resolve(udp.Resolver(ctx))
		if err != nil {
			return public, fmt.Errorf("--public: %w", err)
		}
		public = found[0]
	}
	ip := public.Addr().Unmap()
	if !ip.IsValid() || ip.IsUnspecified() {
		return public, errors.New("browsers must be told one IP address at which to reach --udp, so pass it as --public")
	}
	return netip.AddrPortFrom(ip, public.Port()), nil
}

func (p *port) close() { _ = p.mux.Close() } // it closes the socket, which has nothing to flush
