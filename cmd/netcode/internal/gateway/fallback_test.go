package gateway

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/agones/agonestest"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/backend"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page/pagetest"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

func nft(t *testing.T, script string) string {
	command := exec.Command("nft", "-f", "-")
	command.Stdin = strings.NewReader(script)
	printed, err := command.CombinedOutput()
	require.NoError(t, err, string(printed))
	return string(printed)
}

// blockUDP drops, in silence, every datagram that is neither to nor from a game server.
func blockUDP(t *testing.T, gateway string, servers ...*game) {
	requireOwnNetwork(t)
	var ports []string
	for _, server := range servers {
		ports = append(ports, fmt.Sprint(netip.MustParseAddrPort(server.address).Port()))
	}
	nft(t, fmt.Sprintf(`table inet office {
		chain firewall {
			type filter hook input priority 0
			udp sport { %[1]s } accept
			udp dport { %[1]s } accept
			udp dport %[2]d counter drop
			meta l4proto udp drop
		}
	}`, strings.Join(ports, ", "), netip.MustParseAddrPort(gateway).Port()))
	t.Cleanup(func() { nft(t, "delete table inet office") })
}

// startSuccessor returns a player who is ready to take over from a game's host.
func startSuccessor(t *testing.T, host *game) *game {
	token, err := netcode.NewToken(0, 1, time.Now(), netip.MustParseAddrPort(host.address)).Mint(&netcode.Key{}, nil)
	require.NoError(t, err)
	successor := startPeer(t, replication.ModeClient)
	successor.do(t, func() error { return successor.Connect(token) })
	host.awaitPlayers(t, 1)
	host.do(t, func() error { return host.AddSuccessor(0, "") })
	return successor
}

func TestABrowserWithUDPBlockedPlaysOverTLSAndFollowsANewHost(t *testing.T) {
	requireOwnNetwork(t)
	host := startGame(t)
	successor := startSuccessor(t, host)
	pages := http.NewServeMux()
	site := httptest.NewTLSServer(pages)
	t.Cleanup(site.Close)

	// Only its voucher lets the browser reach the first host.
	certificate := agonestest.NewCertificate(t)
	shared := " --origin " + site.URL + " --tls-cert " + certificate.File + " --tls-key " + certificate.KeyFile + voucherFlag(t, netcode.Key{1})
	b := launch(t, backend.Command(), "--dev --server "+host.address+shared)
	g := launch(t, Command(), "--udp "+nearAddress+":0 --server "+successor.address+shared)
	require.True(t, strings.HasPrefix(g.Gateway, "https://"))
	servePages(t, pages, "test", b, g)
	p := pagetest.Open(t, site.URL)
	run(t, p, "joinsOverWebRTC", "messagesOfEveryKindGoBothWays", "leaves")
	g.awaitMetric("peers", 0)

	blockUDP(t, g.UDP, host, successor)
	t.Log("joining took", p.Text(`import("/tests.js").then((tests) => tests.joinsOverAWebSocket())`), "ms")
	require.Regexp(t, `counter packets [1-9]`, nft(t, "list table inet office"), "the browser tried UDP")
	require.EqualValues(t, 1, g.metric(`endings_total{reason="fell_back"}`))
	run(t, p, "messagesOfEveryKindGoBothWays", "rowsAreReadPredictedAndWritten")

	host.do(t, func() error { return host.Shutdown(0, "", time.Second) })
	run(t, p, "followsANewHost")
	require.EqualValues(t, 1, g.metric(`connections_total{transport="webrtc"}`))
	require.EqualValues(t, 1, g.metric(`endings_total{reason="fell_back"}`), "it did not wait for UDP again")

	g.stop()
	run(t, p, "aGatewayThatStopsIsReported")
	if !pagetest.InFirefox() { // which logs a failed request as it does an exception
		run(t, p, "aGatewayThatIsDownIsReported")
	}
}
