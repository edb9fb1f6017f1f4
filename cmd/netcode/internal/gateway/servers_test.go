package gateway

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/backend"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/voucher"
	"github.com/libnetcode/libnetcode/netcode"
)

// voucherFlag writes a key to a file, and returns the flag that names it.
func voucherFlag(t *testing.T, key netcode.Key) string {
	path := filepath.Join(t.TempDir(), "voucher.key")
	require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, "\ufeff%x\r\n", key), 0o600))
	return " --voucher-key-file " + path
}

func TestAVoucherReachesItsServerAndNoOther(t *testing.T) {
	t.Parallel()
	vouched, listed := listen(t), listen(t)
	server, other := vouched.LocalAddr().String(), listen(t).LocalAddr().String()
	key := voucherFlag(t, netcode.Key{1})
	g := start(t, listed.LocalAddr(), "--burst 100"+voucherFlag(t, netcode.Key{2})+key)
	b := launch(t, backend.Command(), "--dev --server "+server+key)
	_, header, _ := b.call(http.MethodPost, b.Tokens, "")
	good := header.Get(voucher.Header)

	g.openSocket(server + "&voucher=" + good).say("over a WebSocket")
	text, _ := read(t, vouched)
	require.Equal(t, "over a WebSocket", text)
	newCaller(t).connect(g, server+"&voucher="+good).say("over WebRTC")
	text, _ = read(t, vouched)
	require.Equal(t, "over WebRTC", text)
	newCaller(t).connect(g, listed.LocalAddr().String()).say("with no voucher")
	text, _ = read(t, listed)
	require.Equal(t, "with no voucher", text)

	sign := func(key netcode.Key, left time.Duration) string {
		text, err := voucher.Sign(&key, []netip.AddrPort{netip.MustParseAddrPort(server)}, time.Now().Add(left))
		require.NoError(t, err)
		return text
	}
	_, port, _ := net.SplitHostPort(server)
	offer := newCaller(t).offer
	for _, bad := range []struct {
		server, voucher string
		why             reason
		detail          string
	}{
		{server, "", unknownServer, "the page has passed none"},
		{other, good, unknownServer, "does not name that server"},
		{"localhost:" + port, good, unknownServer, "does not name that server"},
		{server, sign(netcode.Key{3}, time.Minute), badVoucher, "another key"},
		{server, sign(netcode.Key{1}, -time.Hour), badVoucher, "expired"},
	} {
		g.requireRefusal(bad.why, bad.server+"&voucher="+bad.voucher, offer)
		g.openSocket(bad.server+"&voucher="+bad.voucher).requireRefusal(bad.why, bad.detail)
	}
	require.EqualValues(t, 3, g.metric("peers"))
	start(t, listed.LocalAddr(), "").requireRefusal(unknownServer, server+"&voucher="+good, offer)
}
