package gateway

import (
	"encoding/base64"
	"encoding/json"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/pion/sdp/v3"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/voucher"
	"github.com/libnetcode/libnetcode/netcode"
)

// FuzzRequests reads the two parts of a browser's request that could aim the gateway at someone, and opens no socket. An offer must
// come out with no candidates. A voucher, which is truly signed so that the changes get past that, must name the server.
func FuzzRequests(f *testing.F) {
	key := &netcode.Key{1}
	const server = "192.0.2.1:40000"
	shown, err := voucher.Sign(key, []netip.AddrPort{netip.MustParseAddrPort(server)}, time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC))
	require.NoError(f, err)
	header, _ := base64.RawURLEncoding.DecodeString(strings.Split(shown, ".")[0])
	claims, _ := base64.RawURLEncoding.DecodeString(strings.Split(shown, ".")[1])
	offer := strings.Join([]string{
		"v=0", "o=- 1 2 IN IP4 127.0.0.1", "s=-", "t=0 0", "a=ice-lite", "m=application 9 UDP/DTLS/SCTP webrtc-datachannel", "c=IN IP4 0.0.0.0",
		"a=candidate:1 1 udp 1 192.0.2.2 9 typ host", "a=ice-ufrag:abcd", "a=setup:actpass", "a=mid:0", "",
	}, "\r\n")
	f.Add([]byte(offer), server, header, claims)
	f.Add([]byte(offer), "[::ffff:192.0.2.1]:40000", header, claims)

	s := &servers{voucherKeys: []func() *netcode.Key{func() *netcode.Key { return key }}}
	f.Fuzz(func(t *testing.T, offer []byte, asked string, header, claims []byte) {
		var again sdp.SessionDescription
		if cleaned, err := cleanOffer(offer); err == nil && again.UnmarshalString(cleaned.SDP) == nil {
			require.Len(t, again.MediaDescriptions, 1)
			require.False(t, slices.ContainsFunc(slices.Concat(again.Attributes, again.MediaDescriptions[0].Attributes), sdp.Attribute.IsICECandidate))
		}

		encode := base64.RawURLEncoding.EncodeToString
		signed := encode(header) + "." + encode(claims)
		signature, err := jwt.SigningMethodHS256.Sign(signed, key[:])
		require.NoError(t, err)
		_, refused := s.find(asked, signed+".")
		require.NotNil(t, refused, "it has no signature")
		found, refused := s.find(asked, signed+"."+encode(signature))
		if refused != nil {
			return
		}
		var read struct {
			Exp     json.Number
			Servers []netip.AddrPort
		}
		require.NoError(t, json.Unmarshal(claims, &read))
		expires, _ := read.Exp.Float64()
		require.Greater(t, expires, float64(time.Now().Add(-time.Minute).Unix()))
		require.True(t, slices.ContainsFunc(read.Servers, func(named netip.AddrPort) bool {
			return named.Addr().Unmap() == found.Addr().Unmap() && named.Port() == found.Port()
		}))
	})
}
