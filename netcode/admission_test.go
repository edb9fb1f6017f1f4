package netcode_test

import (
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/internal/wire"
	"github.com/libnetcode/libnetcode/netcode"
)

func TestABadTokenIsCountedLoggedAndNotAnswered(t *testing.T) {
	otherKey := netcode.Key{9}
	cases := map[string]struct {
		reason netcode.Refusal
		logged string
		spoil  func(*world, *netcode.Token) *netcode.Key
	}{
		"protocol id": {netcode.RefusedProtocolID, "wrong protocol id (0x5,", func(_ *world, token *netcode.Token) *netcode.Key {
			token.ProtocolID = 5
			return &simtest.Key
		}},
		"key": {netcode.RefusedWrongKey, "wrong key", func(*world, *netcode.Token) *netcode.Key { return &otherKey }},
		"address": {netcode.RefusedWrongAddress, "names [10.9.9.9:9]", func(_ *world, token *netcode.Token) *netcode.Key {
			token.InternalAddresses = []netip.AddrPort{netip.MustParseAddrPort("10.9.9.9:9")}
			return &simtest.Key
		}},
		"version": {netcode.RefusedVersion, "it speaks 1.0", func(w *world, token *netcode.Token) *netcode.Key {
			require.NoError(w.T, w.servers[0].AcceptOnly(netcode.Version102+netcode.Version103-token.Version))
			return &simtest.Key
		}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			eachVersion(t, func(t *testing.T, w *world, version netcode.Version) {
				s := w.server(1)
				token := w.token(version, 1, s.address)
				data, err := token.Mint(c.spoil(w, token), nil)
				require.NoError(t, err)
				client := w.dial(data)
				w.run(2 * time.Second)

				assert.Equal(t, netcode.StateRequestTimedOut, client.State())
				assert.Equal(t, uint64(client.tap.Datagrams), s.refused(c.reason))
				assert.Zero(t, s.tap.Datagrams)
				lines := w.Logged(c.logged)
				require.Len(t, lines, 2, "one line a second")
				assert.Contains(t, lines[1], "9 more like it")
			})
		})
	}
}

func TestAShorterLifetimeAdmitsShorterTokens(t *testing.T) {
	w := newWorld(t)
	tap := w.Open("10.0.0.1:0")
	public := netip.MustParseAddrPort("192.0.2.1:0")
	s, err := netcode.NewServer(&netcode.ServerConfig{
		ProtocolID: simtest.ProtocolID, PrivateKey: simtest.Key, Transports: []netcode.Transport{tap},
		Addresses: []netip.AddrPort{public}, MaxTokenLifetime: 5 * time.Second, Environment: w.Environment(),
	}, 0)
	require.NoError(t, err)
	require.NoError(t, s.Start(1))
	w.servers = append(w.servers, &server{Server: s})

	token := w.Token(1, tap.Address())
	token.Expires = token.Created.Add(5 * time.Second)
	token.InternalAddresses = []netip.AddrPort{netip.AddrPortFrom(public.Addr(), tap.Address().Port())} // the real port
	assert.Equal(t, netcode.StateConnected, w.dial(w.Mint(token)).State())
}

func TestATokenAdmitsOneConnectionEvenAcrossARestart(t *testing.T) {
	eachVersion(t, func(t *testing.T, w *world, version netcode.Version) {
		s := w.server(2)
		lasting, eternal := w.token(version, 1, s.address), w.token(version, 2, s.address)
		lasting.Expires, eternal.Expires = lasting.Created.Add(time.Hour), time.Time{}
		tokens := [][]byte{w.Mint(lasting), w.Mint(eternal)}
		for _, token := range tokens {
			c := w.dial(token)
			require.Equal(t, netcode.StateConnected, c.State())
			c.Disconnect()
			require.NoError(t, c.Connect(token))
			w.run(3 * time.Second)
			assert.Equal(t, netcode.StateRequestTimedOut, c.State())
		}
		assert.NotEmpty(t, w.Logged("already used"))

		require.NoError(t, s.Start(2))
		assert.Equal(t, netcode.StateSendingRequest, w.dial(tokens[0]).State())
		assert.Equal(t, netcode.StateConnected, w.dial(tokens[1]).State(), "a token that never expires is forgotten")
	})
}

func TestAWallClockThatStepsBackRevivesNoToken(t *testing.T) {
	w := newWorld(t)
	s := w.server(2)
	token := w.Mint(w.Token(1, s.address))
	w.dial(token).Disconnect()
	w.Date = w.Date.Add(time.Minute)
	w.join(s, netcode.Version103, 2) // has the history note that the first token has expired
	w.Date = w.Date.Add(-time.Minute)
	assert.Equal(t, netcode.StateTokenExpired, w.dial(token).State())
	assert.NotZero(t, s.refused(netcode.RefusedExpired))
}

func TestNewTokensAreAdmittedAfterTheWallClockIsSetBack(t *testing.T) {
	w := newWorld(t)
	s := w.server(3)
	w.join(s, netcode.Version103, 1)
	w.Date = w.Date.Add(time.Minute)
	w.join(s, netcode.Version103, 2)
	w.Date = w.Date.Add(-time.Hour)
	w.run(2 * time.Second)
	assert.Equal(t, netcode.StateConnected, w.dial(w.Mint(w.Token(3, s.address))).State())
}

func answerTo(p *rawPeer) wire.Type {
	kind, _ := p.request()
	return kind
}

func TestAPendingTokenIsBoundToItsAddressAndSalt(t *testing.T) {
	eachVersion(t, func(t *testing.T, w *world, version netcode.Version) {
		s := w.server(2)
		first := w.rawClient(s, w.token(version, 1, s.address))
		require.Equal(t, wire.TypeChallenge, answerTo(first))
		nonce := first.secrets.ServerNonce

		thief := w.rawPeer(w.Open("10.6.6.6:0"), first.token.Bytes(), s.address)
		assert.Equal(t, silence, answerTo(thief))
		if version == netcode.Version103 {
			resalted := w.rawPeer(first.tap, first.token.Bytes(), s.address)
			resalted.secrets.ClientSalt[0]++
			assert.Equal(t, silence, answerTo(resalted))
		}
		assert.Equal(t, wire.TypeChallenge, answerTo(first))
		assert.Equal(t, nonce, first.secrets.ServerNonce, "a repeated request keeps its nonce")
	})
}

func TestAHandshakeExpires(t *testing.T) {
	for _, c := range []struct {
		version    netcode.Version
		timeout    time.Duration
		wait       time.Duration
		afterwards wire.Type
	}{
		{netcode.Version103, 2 * time.Second, 2 * time.Second, silence},
		{netcode.Version102, 2 * time.Second, 2 * time.Second, wire.TypeChallenge},
		{netcode.Version103, -time.Second, 10 * time.Second, wire.TypeChallenge},
	} {
		w := newWorld(t)
		s := w.server(1)
		token := w.token(c.version, 1, s.address)
		token.Timeout = c.timeout
		p := w.rawClient(s, token)
		_, challenge := p.request()
		nonce := p.secrets.ServerNonce
		w.run(c.wait)

		assert.Equal(t, silence, p.sendUp(wire.TypeResponse, challenge), "%+v", c)
		assert.Equal(t, c.afterwards, answerTo(p), "%+v", c)
		if c.afterwards == wire.TypeChallenge {
			assert.Equal(t, c.version == netcode.Version102, nonce == p.secrets.ServerNonce, "a new handshake draws a new nonce")
			assert.Equal(t, silence, p.sendUp(wire.TypeResponse, challenge), "and a new challenge")
		}
	}
}

func TestADisconnectDuringTheHandshakeSpendsTheToken(t *testing.T) {
	eachVersion(t, func(t *testing.T, w *world, version netcode.Version) {
		s := w.server(1)
		p := w.rawClient(s, w.token(version, 1, s.address))
		_, challenge := p.request()
		p.sendUp(wire.TypeDisconnect, nil)
		assert.Equal(t, silence, p.sendUp(wire.TypeResponse, challenge))
		assert.Equal(t, silence, answerTo(p))
		assert.Equal(t, uint64(1), s.refused(netcode.RefusedAlreadyUsed))
	})
}

func TestAResponseMustEchoItsOwnChallenge(t *testing.T) {
	eachVersion(t, func(t *testing.T, w *world, version netcode.Version) {
		s := w.server(2)
		admin := w.rawClient(s, w.token(version, 1, s.address))
		guest := w.rawClient(s, w.token(version, 2, s.address))
		_, stolen := admin.request()
		_, own := guest.request()
		assert.Equal(t, silence, guest.sendUp(wire.TypeResponse, stolen))
		assert.Equal(t, uint64(1), s.refused(netcode.RefusedChallenge))
		assert.Equal(t, wire.TypeKeepAlive, guest.sendUp(wire.TypeResponse, own))
		assert.Equal(t, uint64(2), s.Client(0).ID)
	})
}

func TestAClientIDConnectsOnce(t *testing.T) {
	w := newWorld(t)
	s := w.server(3)
	racer := w.rawClient(s, w.Token(1, s.address))
	_, challenge := racer.request()
	w.join(s, netcode.Version103, 1)
	assert.Equal(t, silence, racer.sendUp(wire.TypeResponse, challenge))
	assert.Equal(t, silence, answerTo(w.rawClient(s, w.Token(1, s.address))))
	assert.Equal(t, uint64(2), s.refused(netcode.RefusedClientConnected))
}

func TestAFullServerDeniesRequestsAndResponses(t *testing.T) {
	w := newWorld(t)
	s := w.server(1)
	slow := w.rawClient(s, w.Token(1, s.address))
	_, challenge := slow.request()
	nonce := slow.secrets.ServerNonce
	w.join(s, netcode.Version103, 2)

	assert.Equal(t, wire.TypeDenied, slow.sendUp(wire.TypeResponse, challenge))
	assert.Equal(t, nonce, slow.secrets.ServerNonce, "denying a response uses the handshake's nonce")

	late := w.rawClient(s, w.Token(3, s.address))
	require.Equal(t, wire.TypeDenied, answerTo(late))
	nonce = late.secrets.ServerNonce
	require.Equal(t, wire.TypeDenied, answerTo(late))
	assert.NotEqual(t, nonce, late.secrets.ServerNonce, "each other denial draws a new nonce")

	for _, packet := range sent(s.tap, netcode.Version103, wire.TypeDenied) {
		assert.Equal(t, uint64(0b10), packet.Sequence>>62)
		assert.Greater(t, packet.Sequence, uint64(1<<63+1<<20), "the sequence starts at a random point")
	}
}

func TestAFullHistoryRefusesNewTokensAndEvictsNone(t *testing.T) {
	w := newWorld(t)
	s := w.server(1)
	s.tap.Recording = false
	tap := w.Open("10.0.2.1:0")
	present := func(clientID uint64) []byte {
		token := w.Mint(w.Token(clientID, s.address))
		p := w.rawPeer(tap, token, s.address)
		s.ForCAPI().Inject(tap.Address(), (&wire.Request{Envelope: p.token.Envelope}).Append(nil))
		for range s.Poll(w.Now) { // since one frame opens only so many
			continue
		}
		return token
	}

	first := present(0)
	for range 2048 / 8 {
		present(0)
	}
	assert.Equal(t, uint64(1), s.refused(netcode.RefusedHistoryFull), "one client id gets an eighth")
	for id := range uint64(2048 - 2048/8 + 1) {
		present(id + 1)
	}
	assert.Equal(t, uint64(2), s.refused(netcode.RefusedHistoryFull))
	assert.Equal(t, silence, answerTo(w.rawPeer(w.Open("10.6.6.6:0"), first, s.address)))
	assert.Equal(t, uint64(1), s.refused(netcode.RefusedAlreadyUsed))

	w.run(netcode.DefaultTokenLifetime)
	w.join(s, netcode.Version103, 0)
}

func TestKeysRotateWithNobodyDropped(t *testing.T) {
	w := newWorld(t)
	s := w.server(3)
	old := w.join(s, netcode.Version103, 1)
	next := netcode.Key{2}
	require.NoError(t, s.AddKey(7, &next))
	require.ErrorContains(t, s.AddKey(7, &next), "already has a key")
	require.NoError(t, s.RemoveKey(0))
	require.ErrorContains(t, s.RemoveKey(0), "no key")

	token, err := w.Token(2, s.address).Mint(&next, nil)
	require.NoError(t, err)
	assert.Equal(t, netcode.StateConnected, w.dial(token).State())
	assert.Equal(t, netcode.StateSendingRequest, w.dial(w.Mint(w.Token(3, s.address))).State())
	assert.Equal(t, netcode.StateConnected, old.State())
	assert.Equal(t, []netcode.KeyID{0, 7}, []netcode.KeyID{s.Client(0).Key, s.Client(1).Key})

	for id := range netcode.KeyID(netcode.MaxKeys - 1) {
		require.NoError(t, s.AddKey(id, &next))
	}
	require.ErrorContains(t, s.AddKey(9, &next), "remove one first")
}
