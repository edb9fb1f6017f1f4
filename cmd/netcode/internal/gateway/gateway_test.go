package gateway

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
	"github.com/libnetcode/libnetcode/netcode"
)

func TestEachPeerReachesOnlyItsOwnServer(t *testing.T) {
	t.Parallel()
	first := listen(t)
	second := listen(t)
	stranger := listen(t)
	g := start(t, first.LocalAddr(), "--server 127.0.0.1:1 --internal "+first.LocalAddr().String()+","+second.LocalAddr().String())
	ann := newCaller(t).connect(g, first.LocalAddr().String())
	bob := newCaller(t).connect(g, "127.0.0.1:1")

	largest := strings.Repeat("a", maxDatagram)
	for c, server := range map[*caller]*net.UDPConn{ann: first, bob: second} {
		c.say(largest + "a")
		c.say(largest)
		text, from := read(t, server)
		require.Equal(t, largest, text)
		write(t, stranger, "from elsewhere", from)
		write(t, server, largest+"a", from)
		write(t, server, largest, from)
		require.Equal(t, largest, await(t, c.heard))
	}
	g.awaitMetric(`dropped_total{reason="too_large"}`, 4)
	g.awaitMetric(`bytes_total{to="browser"}`, 2*maxDatagram)

	for _, server := range []string{stranger.LocalAddr().String(), second.LocalAddr().String(), "localhost:1", ""} {
		g.requireRefusal(unknownServer, server, ann.offer)
	}
	require.NoError(t, ann.Close())
	g.awaitMetric("peers", 1)
	g.stop()
	await(t, bob.closed)
}

func TestAServerThatIsGivenByNameIsReachedByNameAndByAddress(t *testing.T) {
	t.Parallel()
	server := listen(t)
	named := "localhost:" + strconv.Itoa(server.LocalAddr().(*net.UDPAddr).Port)
	g := launch(t, Command(), "--udp 127.0.0.1:0 --public localhost --origin "+pageOrigin+" --server "+named)
	for _, asked := range []string{named, server.LocalAddr().String()} {
		newCaller(t).connect(g, asked).say(asked)
		text, _ := read(t, server)
		require.Equal(t, asked, text)
	}
}

func TestTheAnswerHasOnlyThePublicAddress(t *testing.T) {
	t.Parallel()
	server := listen(t).LocalAddr()
	g := start(t, server, "--public 127.0.0.2:7")
	_, _, answer := g.offer(server.String(), newCaller(t).offer)
	candidates := regexp.MustCompile(`a=candidate:.*`).FindAllString(answer, -1)
	require.NotEmpty(t, candidates)
	for _, candidate := range candidates {
		require.Contains(t, candidate, " 127.0.0.2 7 typ host")
	}
	status, _, _ := g.call(http.MethodGet, strings.Replace(g.Gateway, connectPath, "/healthz", 1), "")
	require.Equal(t, http.StatusOK, status)
}

func TestAnOffersCandidatesAreNeverContacted(t *testing.T) {
	t.Parallel()
	server, bystander := listen(t).LocalAddr(), listen(t)
	g := start(t, server, "--idle 1s")
	port := strconv.Itoa(bystander.LocalAddr().(*net.UDPAddr).Port)
	offer := strings.Replace(newCaller(t).offer, "t=0 0\r\n", "t=0 0\r\na=ice-lite\r\n", 1) + "a=candidate:1 1 udp 1 127.0.0.1 " + port + " typ host\r\n"
	status, _, _ := g.offer(server.String(), offer)
	require.Equal(t, http.StatusOK, status)

	g.awaitMetric(`endings_total{reason="idle"}`, 1)
	require.NoError(t, bystander.SetReadDeadline(time.Now().Add(glance)))
	_, err := bystander.Read(make([]byte, 1))
	require.ErrorIs(t, err, os.ErrDeadlineExceeded)
}

func TestABadOfferIsRefusedAndKeepsNoSeat(t *testing.T) {
	t.Parallel()
	socket := listen(t).LocalAddr()
	g := start(t, socket, "")
	server := socket.String()
	offer := newCaller(t).offer
	require.Empty(t, g.requireRefusal(badOrigin, server, offer, "Origin", "https://other.test").Get("Access-Control-Allow-Origin"))
	g.requireRefusal(offerTooLarge, server, strings.Repeat("a", maxOfferBytes+1))
	for _, bad := range []string{"", "hello", strings.Replace(offer, "m=application", "m=video", 1), strings.ReplaceAll(offer, "a=fingerprint", "a=other")} {
		g.requireRefusal(malformedOffer, server, bad)
	}
	require.Zero(t, g.metric("peers"))
	require.EqualValues(t, 4, g.metric(`refusals_total{reason="malformed_offer"}`))
}

func TestPeersAndOffersAreLimited(t *testing.T) {
	t.Parallel()
	socket := listen(t).LocalAddr()
	g := start(t, socket, "--behind-proxy --max-peers 2 --max-peers-per-address 1 --burst 2 --rate 0.1 --idle 1m")
	server, offer := socket.String(), newCaller(t).offer
	const from = "X-Forwarded-For"

	first := newCaller(t).connect(g, server)
	g.requireRefusal(tooManyPeers, server, offer)
	require.NotEmpty(t, g.requireRefusal(rateLimited, server, offer).Get("Retry-After"))
	status, _, _ := g.offer(server, offer, from, "127.0.0.2")
	require.Equal(t, http.StatusOK, status)
	g.requireRefusal(gatewayFull, server, offer, from, "127.0.0.3")

	require.NoError(t, first.Close())
	g.awaitMetric("peers", 1)
	status, _, _ = g.offer(server, offer, from, "127.0.0.3")
	require.Equal(t, http.StatusOK, status)
	require.Equal(t, serving.CallerOf(netip.MustParseAddr("2001:db8::1")), serving.CallerOf(netip.MustParseAddr("2001:db8::2:1")))
}

func TestWhatAPeerSendsIsLimited(t *testing.T) {
	t.Parallel()
	for _, flags := range []string{"--packets-per-second 2", "--bytes-per-second 2000"} {
		server := listen(t).LocalAddr()
		g := start(t, server, flags)
		c, began := newCaller(t).connect(g, server.String()), time.Now()
		for range 100 {
			c.say(strings.Repeat("a", 1000))
		}
		forwarded := func() float64 { return g.metric(`packets_total{to="server"}`) }
		require.Eventually(t, func() bool { return forwarded()+g.metric(`dropped_total{reason="too_fast"}`) == 100 }, patience, glance)
		require.GreaterOrEqual(t, forwarded(), 2.0)
		require.LessOrEqual(t, forwarded(), 2+2*time.Since(began).Seconds())
	}
}

func TestAPeerIsDroppedUnlessBothSidesSpeak(t *testing.T) {
	t.Parallel()
	for _, silent := range []string{"browser", "server"} {
		t.Run(silent, func(t *testing.T) {
			t.Parallel()
			server := listen(t)
			g := start(t, server.LocalAddr(), "--idle 2s")
			c := newCaller(t).connect(g, server.LocalAddr().String())
			var from net.Addr
			for range 25 { // which takes longer than the limit
				c.say("ping")
				_, from = read(t, server)
				write(t, server, "pong", from)
				await(t, c.heard)
				time.Sleep(100 * time.Millisecond)
			}
			require.Eventually(t, func() bool {
				if silent == "server" {
					_ = c.channel.Send([]byte("ping"))
				} else {
					write(t, server, "pong", from)
				}
				return g.metric(`endings_total{reason="idle"}`) == 1
			}, patience, 400*time.Millisecond)
			await(t, c.closed)
		})
	}
}

func TestASecondChannelEndsAPeer(t *testing.T) {
	t.Parallel()
	server := listen(t).LocalAddr()
	g := start(t, server, "")
	_, err := newCaller(t).connect(g, server.String()).CreateDataChannel("more", nil)
	require.NoError(t, err)
	g.awaitMetric(`endings_total{reason="extra_channel"}`, 1)
}

func TestAMistakeInTheSetUpIsNamed(t *testing.T) {
	t.Parallel()
	const good = "--server 127.0.0.1:1 --origin * --udp 127.0.0.1:0 "
	for flags, want := range map[string]string{
		"":                                       `"origin" not set`,
		"--origin *":                             "no game servers",
		good + voucherFlag(t, netcode.Key{}):     "all zeros",
		good + "--server game.test":              "not an IP address",
		good + "--server game.invalid:1":         "cannot look up game.invalid",
		good + "--internal 127.0.0.1:1,[::1]:1":  "one for each",
		good + "--origin https://page.test/play": "no path",
		good + "--server 127.0.0.1:1":            "twice",
		good + "--udp 8081":                      "not an address",
		good + "--udp :0":                        "pass it as --public",
		good + "--public game.invalid":           "cannot look up game.invalid",
		good + "--listen :0":                     "--tls-cert",
		good + "--max-peers 0":                   "--max-peers",
		good + "--rate 0":                        "--rate",
		good + "--bytes-per-second 100":          "at least 1280",
		good + "--idle 0":                        "--idle",
	} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		require.ErrorContains(t, execute(ctx, Command(), flags, io.Discard), want, flags)
		cancel()
	}
}
