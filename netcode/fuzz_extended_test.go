package netcode_test

import (
	"net/netip"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/internal/wire"
	"github.com/libnetcode/libnetcode/netcode"
)

// admitsAll stands in for a session, without which a server extends no connection.
type admitsAll struct{}

func (admitsAll) IsFull(uint64, uint32) bool  { return false }
func (admitsAll) IsClientIDTaken(uint64) bool { return false }
func (admitsAll) IgnoresClientID(uint32) bool { return false }

// FuzzExtendedPackets has two clients that may roam. A stranger copies the first's datagrams, changed or not, from addresses of its
// own. The second's keys are in the hands of the script, which seals any signal and sends it from anywhere. The first client must play
// on at its own address, no payload may arrive twice, and an address that has not answered a challenge gets no more than it has sent.
func FuzzExtendedPackets(f *testing.F) {
	const (
		send = iota
		copyUp
		copyDown
		signalUp
		signalDown
		answer
		silence
		acts
	)
	challenge, keepAlive := byte(wire.SignalChallenge), byte(wire.SignalKeepAlive)
	f.Add([]byte{send, 0, 0, 0, copyUp, 0, 0, 0, copyUp, 1, 3, 1, copyDown, 1, 0, 0, send, 0, 0, 0})
	f.Add([]byte{signalUp, 0, keepAlive, 0, answer, 0, 0, 0, signalUp, 1, keepAlive, 1, answer, 1, 0, 1, signalUp, 0, byte(wire.SignalDisconnect), 0})
	f.Add([]byte{signalDown, 0, challenge, 0, silence, 0, 0, 0, signalDown, 1, challenge, 0, signalDown, 1, keepAlive, 0})
	f.Fuzz(func(t *testing.T, script []byte) {
		w := newWorld(t)
		s := w.server(2, "10.0.0.1:4000", "[fd00::1]:4000")
		addresses := []netip.AddrPort{s.address, netip.MustParseAddrPort("[fd00::1]:4000")}
		hooks := s.ForSession(admitsAll{}, false)
		clients := []*client{w.client("10.0.1.1:1", "[fd00::2]:1"), w.client("10.0.1.2:1", "[fd00::3]:1")}
		for i, c := range clients {
			require.NoError(t, c.Connect(w.Mint(w.token(netcode.Version103, uint64(i+1), addresses...))))
			w.run(4 * frame)
			const features = wire.Migration | wire.Multipath // a key exchange would take most of the time
			require.NoError(t, hooks.Extend(i, c.ForSession().Offer(features), features))
			hooks.KeepAlive()
			w.run(2 * frame)
			require.EqualValues(t, features, c.ForSession().Conn().Features)
		}
		honest, hostile := clients[0], clients[1].ForSession()
		strangers := []*simtest.Tap{w.Open("10.0.2.1:1"), w.Open("[fd00::4]:1")}
		var received [2]int
		var cookies [2]wire.Cookie
		var hasAnswered [2]bool
		var sent []string
		sendPayload := func() {
			sent = append(sent, strconv.Itoa(len(sent)))
			honest.ForSession().Queue(0, []byte(sent[len(sent)-1]))
			honest.Flush()
		}

		// An act is its number, the index of an address, and two arguments.
		for act := range slices.Chunk(script[:min(len(script)/4, 24)*4], 4) {
			family, path := act[1]%2, int(act[3]%2)
			post := func(to netip.AddrPort, datagram []byte) {
				strangers[family].Send([]netcode.Datagram{{Address: to, Data: datagram}})
			}
			changed := func(tap *simtest.Tap) []byte {
				datagram := slices.Clone(tap.Sent[len(tap.Sent)-1-int(act[1]/2)%len(tap.Sent)].Data)
				datagram[int(act[2])%len(datagram)] ^= act[3]
				return datagram
			}
			switch kind := act[0] % acts; {
			case kind == send:
				sendPayload()
			case kind == copyUp:
				post(addresses[family], changed(honest.tap))
			case kind == copyDown:
				post(honest.tap.Address(), changed(s.tap))
			case kind == silence:
				clients[1].tap.Deaf = !clients[1].tap.Deaf
				w.run(300 * time.Millisecond)
			case hostile.Conn() == nil || hooks.Conn(1) == nil:
			case kind == signalUp:
				post(addresses[family], hostile.Conn().Signal(nil, path, wire.Signal(act[2]), wire.Cookie{act[3]}, w.Now))
			case kind == signalDown: // by the server's own transport for that family
				to := []string{"10.0.1.2:1", "[fd00::3]:1"}[family]
				datagram := hooks.Conn(1).Signal(nil, path, wire.Signal(act[2]), wire.Cookie{act[3]}, w.Now)
				s.taps[family].Send([]netcode.Datagram{{Address: netip.MustParseAddrPort(to), Data: datagram}})
			default:
				hasAnswered[family] = true
				post(addresses[family], hostile.Conn().Signal(nil, path, wire.SignalResponse, cookies[family], w.Now))
			}
			w.run(2 * frame)
			for i, stranger := range strangers {
				batch, _ := stranger.Receive()
				for _, datagram := range batch {
					received[i] += len(datagram.Data) + 28
					var packet wire.Packet
					if hostile.Conn() != nil && packet.ParseExtended(false, datagram.Data) && packet.Type&wire.FlagSignal != 0 {
						if body, err := hostile.Conn().Open(&packet, w.Now); err == nil && body[0] == challenge {
							cookies[i] = wire.Cookie(body[1:])
						}
					}
				}
				require.True(t, hasAnswered[i] || received[i] <= stranger.Bytes, "%d bytes for %d", received[i], stranger.Bytes)
			}
		}

		sendPayload()
		w.run(2 * frame)
		require.Equal(t, sent, s.payloads())
		require.Equal(t, honest.tap.Address(), s.Client(0).Address)
	})
}
