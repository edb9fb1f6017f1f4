package netcode_test

import (
	"bytes"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/internal/wire"
	"github.com/libnetcode/libnetcode/netcode"
)

const frame = 10 * time.Millisecond

// world runs servers and clients in lockstep.
type world struct {
	*simtest.Simulation
	servers []*server
	clients []*client
}

type server struct {
	*netcode.Server
	tap     *simtest.Tap
	taps    []netcode.Transport // all of them, of which tap is the first
	address netip.AddrPort
	events  []netcode.ServerEvent
}

type client struct {
	*netcode.Client
	tap      *simtest.Tap
	states   []netcode.ClientState
	payloads []string
}

func newWorld(t *testing.T) *world { return &world{Simulation: simtest.New(t, 1)} }

func eachVersion(t *testing.T, test func(*testing.T, *world, netcode.Version)) {
	for _, version := range []netcode.Version{netcode.Version102, netcode.Version103} {
		t.Run(version.String(), func(t *testing.T) { test(t, newWorld(t), version) })
	}
}

func (w *world) open(addresses []string) (first *simtest.Tap, all []netcode.Transport) {
	for _, address := range addresses {
		tap := w.Open(address)
		tap.Recording = true
		all = append(all, tap)
		if first == nil {
			first = tap
		}
	}
	return first, all
}

func (w *world) server(slots int, addresses ...string) *server {
	if addresses == nil {
		addresses = []string{"10.0.0.1:0"}
	}
	tap, transports := w.open(addresses)
	s, err := netcode.NewServer(&netcode.ServerConfig{
		ProtocolID: simtest.ProtocolID, PrivateKey: simtest.Key, Transports: transports, Environment: w.Environment(),
	}, w.Now)
	require.NoError(w.T, err)
	require.NoError(w.T, s.Start(slots))
	w.servers = append(w.servers, &server{Server: s, tap: tap, taps: transports, address: tap.Address()})
	return w.servers[len(w.servers)-1]
}

func (w *world) client(addresses ...string) *client {
	if addresses == nil {
		addresses = []string{"10.0.1.1:0"}
	}
	tap, transports := w.open(addresses)
	c, err := netcode.NewClient(&netcode.ClientConfig{Transports: transports, Environment: w.Environment()}, w.Now)
	require.NoError(w.T, err)
	w.clients = append(w.clients, &client{Client: c, tap: tap})
	return w.clients[len(w.clients)-1]
}

func (w *world) token(version netcode.Version, clientID uint64, addresses ...netip.AddrPort) *netcode.Token {
	token := w.Token(clientID, addresses...)
	token.Version, token.Timeout = version, 2*time.Second
	return token
}

// dial starts a new client on a token, and gives it half a second.
func (w *world) dial(token []byte) *client {
	c := w.client()
	require.NoError(w.T, c.Connect(token))
	w.run(500 * time.Millisecond)
	return c
}

func (w *world) join(s *server, version netcode.Version, clientID uint64) *client {
	c := w.dial(w.Mint(w.token(version, clientID, s.address)))
	require.Equal(w.T, netcode.StateConnected, c.State())
	return c
}

func (w *world) run(span time.Duration) {
	for end := w.Now + span; w.Now < end; {
		w.Advance(frame)
		for _, c := range w.clients {
			for event := range c.Poll(w.Now) {
				if event.Kind == netcode.EventPayload {
					c.payloads = append(c.payloads, string(event.Payload))
				} else {
					c.states = append(c.states, c.State())
				}
			}
		}
		for _, s := range w.servers {
			for event := range s.Poll(w.Now) {
				event.Payload = bytes.Clone(event.Payload)
				s.events = append(s.events, event)
			}
		}
	}
}

func (s *server) payloads() (all []string) {
	for _, event := range s.events {
		if event.Kind == netcode.EventPayload {
			all = append(all, string(event.Payload))
		}
	}
	return all
}

func (s *server) refused(reason netcode.Refusal) uint64 { return s.Refusals().Count(reason) }

// sent returns the headers of the sealed packets of a type that went through a tap.
func sent(tap *simtest.Tap, version netcode.Version, kind wire.Type) (packets []wire.Packet) {
	for _, datagram := range tap.Sent {
		var packet wire.Packet
		if packet.Parse(version, datagram.Data) && packet.Type == kind {
			packets = append(packets, packet)
		}
	}
	return packets
}

// rawPeer plays either side of a handshake one packet at a time, in ways that a real peer would not.
type rawPeer struct {
	world    *world
	tap      *simtest.Tap
	peer     netip.AddrPort
	token    wire.Token
	secrets  wire.Secrets
	sequence uint64
}

func (w *world) rawPeer(tap *simtest.Tap, token []byte, peer netip.AddrPort) *rawPeer {
	p := &rawPeer{world: w, tap: tap, peer: peer}
	require.NoError(w.T, p.token.Parse(token))
	p.secrets = wire.Secrets{Version: p.token.Version, ProtocolID: p.token.ProtocolID, Grant: &p.token.Grant}
	return p
}

func (w *world) rawClient(s *server, token *netcode.Token) *rawPeer {
	return w.rawPeer(w.Open("10.0.2.1:0"), w.Mint(token), s.address)
}

func (p *rawPeer) post(datagram []byte) {
	p.tap.Send([]netcode.Datagram{{Address: p.peer, Data: datagram}})
	p.world.run(frame)
}

// request returns the type and body of the server's answer, which is wire.TypeRequest if there is none.
func (p *rawPeer) request() (wire.Type, []byte) {
	p.tap.Receive()
	p.post((&wire.Request{Envelope: p.token.Envelope, Salt: p.secrets.ClientSalt}).Append(nil))
	return p.answer()
}

func (p *rawPeer) sendUp(kind wire.Type, body []byte) wire.Type {
	up, _ := p.secrets.Ciphers()
	p.sequence++
	p.post(up.Seal(nil, kind, p.sequence, body))
	answer, _ := p.answer()
	return answer
}

func (p *rawPeer) sendDown(kind wire.Type, body []byte) {
	_, down := p.secrets.Ciphers()
	p.sequence++
	p.post(down.Seal(nil, kind, p.sequence, body))
}

const silence = wire.TypeRequest

func (p *rawPeer) answer() (wire.Type, []byte) {
	batch, _ := p.tap.Receive()
	if len(batch) == 0 {
		return silence, nil
	}
	var packet wire.Packet
	require.True(p.world.T, packet.Parse(p.token.Version, batch[0].Data))
	if !packet.Type.Sequenced() {
		p.secrets.ServerNonce = packet.ServerNonce
	}
	_, down := p.secrets.Ciphers()
	body, ok := down.Open(&packet)
	require.True(p.world.T, ok)
	return packet.Type, bytes.Clone(body)
}
