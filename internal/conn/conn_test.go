package conn_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/wire"
)

var payload = []byte("payload")

func newPair() (client, server *conn.Conn) {
	secrets := wire.Secrets{Version: wire.V103, Grant: &wire.Grant{ClientToServer: wire.Key{1}, ServerToClient: wire.Key{2}}}
	return conn.Dial(&secrets, conn.Route{}, 0), conn.Accept(&secrets, conn.Route{}, 0)
}

func seal(from *conn.Conn, now time.Duration) []byte {
	return from.Seal(nil, 0, wire.TypePayload, payload, now)
}

// open parses and decrypts a copy of a datagram, since decryption is in place.
func open(t *testing.T, to *conn.Conn, fromClient bool, datagram []byte, now time.Duration) ([]byte, error) {
	var packet wire.Packet
	if wire.IsExtended(datagram) {
		require.True(t, packet.ParseExtended(fromClient, bytes.Clone(datagram)))
	} else {
		require.True(t, packet.Parse(wire.V103, bytes.Clone(datagram)))
	}
	return to.Open(&packet, now)
}

func TestAPacketOpensOnceAndOnlyIfItIsUnaltered(t *testing.T) {
	client, server := newPair()
	datagram := seal(client, 0)
	altered := bytes.Clone(datagram)
	altered[len(altered)-1] ^= 1
	_, err := open(t, server, true, altered, time.Second)
	assert.ErrorIs(t, err, conn.ErrForged)

	body, err := open(t, server, true, datagram, 2*time.Second)
	require.NoError(t, err)
	assert.Equal(t, payload, body)

	_, err = open(t, server, true, datagram, 3*time.Second)
	assert.ErrorIs(t, err, conn.ErrReplayed)
	assert.Equal(t, 2*time.Second, server.LastReceived, "a replayed packet must not keep the connection alive")
}

func TestTheInboundLimitAllowsASecondsWorthAtOnce(t *testing.T) {
	client, server := newPair()
	server.InboundLimit.BytesPerSecond = 1024 // four small packets
	for range 4 {
		_, err := open(t, server, true, seal(client, 0), 0)
		require.NoError(t, err)
	}
	fifth := seal(client, 0)
	_, err := open(t, server, true, fifth, 0)
	assert.ErrorIs(t, err, conn.ErrTooFast)
	_, err = open(t, server, true, fifth, time.Second/4)
	assert.NoError(t, err)
}

// newExtendedPair returns a pair that has agreed on forward secrecy, and has not yet sent under the new keys.
func newExtendedPair(t *testing.T) (client, server *conn.Conn) {
	client, server = newPair()
	offer := wire.NewOffer(wire.ForwardSecrecy, &wire.Key{1: 3})
	answer, err := wire.NewAnswer(offer.Offer, wire.ForwardSecrecy, &wire.IDGroup{Number: 77}, &wire.Key{1: 4})
	require.NoError(t, err)
	server.Extend(answer, true, 0)
	body, err := open(t, client, false, server.Answer(nil, 0), 0)
	require.NoError(t, err)
	require.NoError(t, offer.Finish(body))
	client.Extend(offer, false, 0)
	return client, server
}

func TestTheHandshakesKeysEndWithTheFirstExtendedPacket(t *testing.T) {
	client, server := newExtendedPair(t)
	assert.True(t, server.AnswerIsDue(time.Second))
	_, err := open(t, server, true, seal(client, 0), 0)
	require.NoError(t, err)
	assert.False(t, server.AnswerIsDue(time.Second))

	unextended, _ := newPair()
	unextended.Sequence = client.Sequence
	_, err = open(t, server, true, seal(unextended, 0), 0)
	assert.ErrorIs(t, err, conn.ErrWrongForm)
}

func TestAPacketOpensEvenIfARenewalOvertakesIt(t *testing.T) {
	client, server := newExtendedPair(t)
	for epoch := range 3 {
		now := time.Duration(epoch+1) * conn.RenewalInterval
		early := seal(client, now)
		client.Renew(now)
		renewed := seal(client, now)
		require.NotZero(t, wire.Type(early[0]^renewed[0])&wire.FlagPhase)
		for _, datagram := range [][]byte{renewed, early} {
			_, err := open(t, server, true, datagram, now)
			require.NoError(t, err)
		}
		_, err := open(t, client, false, seal(server, now), now)
		require.NoError(t, err)
	}
}
