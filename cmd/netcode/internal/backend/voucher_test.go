package backend

import (
	"encoding/json"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/agones/agonestest"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/voucher"
	"github.com/libnetcode/libnetcode/netcode"
)

func TestAVoucherNamesTheServerThatAFleetHasGiven(t *testing.T) {
	t.Parallel()
	g, vouching := newGame(t), newGame(t)
	cluster := agonestest.NewCluster(t)
	cluster.Add(7000, "Ready")
	cluster.Add(7001, "Ready")
	keys := []*netcode.Key{vouching.key}
	b := g.start(t, fleetFlags(cluster, 1)+" --origin https://page.test --voucher-key-file "+vouching.keyFile)
	b.neverLogs(vouching.key)

	ann := b.ask(signIn(t, "ann", nil), header("Origin", "https://page.test"))
	annsServer := ann.token(t, g.key).Addresses[0]
	require.NoError(t, voucher.Check(keys, ann.header.Get(voucher.Header), annsServer))
	require.Contains(t, ann.header.Values("Access-Control-Expose-Headers"), voucher.Header)

	var bob struct {
		Servers []netip.AddrPort
		Voucher string
	}
	require.NoError(t, json.Unmarshal(b.ask(signIn(t, "bob", nil), header("Accept", "application/json")).body, &bob))
	require.NoError(t, voucher.Check(keys, bob.Voucher, bob.Servers[0]))
	require.ErrorIs(t, voucher.Check(keys, bob.Voucher, annsServer), voucher.ErrOtherServer)
	require.Empty(t, b.ask("").header.Get(voucher.Header), "a refusal has none")
}

func TestTheVoucherKeyIsASecretOfItsOwn(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	flags := g.flags() + "--dev --voucher-key-file "
	require.Contains(t, mistake(t, flags+g.keyFile), "the voucher key is the private key")
	require.Contains(t, mistake(t, flags+fileOf(t, strings.Repeat("0", 64))), "all zeros")
	require.Contains(t, mistake(t, flags+fileOf(t, "abcd")), "is not a voucher key")
	require.Empty(t, start(t, "--dev").ask("").header.Get(voucher.Header))
}
