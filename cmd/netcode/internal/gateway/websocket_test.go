package gateway

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode"
)

// socketCaller does what a browser does where UDP is blocked. It answers pings only while it is listening.
type socketCaller struct {
	*websocket.Conn
	t     *testing.T
	heard chan string
	ended chan error
}

// dial opens a WebSocket, with the arguments of [running.offer].
func (g *running) dial(server string, headers ...string) (*socketCaller, *http.Response) {
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {pageOrigin}}}
	for i := 0; i < len(headers); i += 2 {
		options.HTTPHeader.Set(headers[i], headers[i+1])
	}
	conn, response, err := websocket.Dial(g.t.Context(), g.Gateway+"?server="+server, options)
	require.NotNil(g.t, response, err)
	if err != nil {
		return nil, response
	}
	g.t.Cleanup(func() { _ = conn.CloseNow() })
	return &socketCaller{conn, g.t, make(chan string, 1000), make(chan error, 1)}, response
}

func (g *running) openSocket(server string, headers ...string) *socketCaller {
	c, response := g.dial(server, headers...)
	require.Equal(g.t, http.StatusSwitchingProtocols, response.StatusCode)
	go c.listen()
	return c
}

func (c *socketCaller) listen() {
	for {
		_, data, err := c.Read(context.Background())
		if err != nil {
			c.ended <- err
			return
		}
		c.heard <- string(data)
	}
}

func (c *socketCaller) say(text string) {
	require.NoError(c.t, c.Write(c.t.Context(), websocket.MessageBinary, []byte(text)))
}

func (c *socketCaller) requireRefusal(why reason, detail string) {
	c.t.Helper()
	var closed websocket.CloseError
	require.ErrorAs(c.t, await(c.t, c.ended), &closed)
	require.EqualValues(c.t, refusedBase+statuses[why], closed.Code)
	require.Contains(c.t, closed.Reason, detail)
}

func TestAWebSocketCarriesDatagramsUnderAPeersRules(t *testing.T) {
	t.Parallel()
	server := listen(t)
	g := start(t, server.LocalAddr(), "--behind-proxy")
	c := g.openSocket(server.LocalAddr().String(), "X-Forwarded-For", "192.0.2.1")

	largest := strings.Repeat("a", maxDatagram)
	c.say(largest + "a")
	c.say(requestUnder(t, netcode.Key{}))
	c.say(largest)
	text, from := read(t, server)
	require.Equal(t, largest, text)
	write(t, listen(t), "from elsewhere", from)
	write(t, server, largest+largest, from)
	write(t, server, largest, from)
	require.Equal(t, largest, await(t, c.heard))
	for name, want := range map[string]float64{
		`dropped_total{reason="too_large"}`: 2, `dropped_total{reason="zero_key"}`: 1, `connections_total{transport="websocket"}`: 1,
		`bytes_total{to="browser"}`: maxDatagram, `bytes_total{to="server"}`: maxDatagram, "peers": 1,
	} {
		g.awaitMetric(name, want)
	}

	g.openSocket(server.LocalAddr().String()).say(strings.Repeat("a", maxMessage+1))
	g.awaitMetric(`endings_total{reason="closed"}`, 1)
	g.stop()
	require.Equal(t, websocket.StatusGoingAway, websocket.CloseStatus(await(t, c.ended)))
}

func TestAWebSocketIsLimitedAndEndsWhenIdle(t *testing.T) {
	t.Parallel()
	server := listen(t).LocalAddr()
	g := start(t, server, "--packets-per-second 2 --idle 1s")
	c := g.openSocket(server.String())
	for range 100 {
		c.say("a")
	}
	g.awaitMetric(`endings_total{reason="idle"}`, 1)
	require.Greater(t, g.metric(`dropped_total{reason="too_fast"}`), 90.0)
	require.Zero(t, g.metric("peers"))
}

func TestAWebSocketIsRefusedAsAnOfferIs(t *testing.T) {
	t.Parallel()
	socket := listen(t).LocalAddr()
	g := start(t, socket, "--behind-proxy --max-peers 2 --max-peers-per-address 1 --burst 3 --rate 0.1")
	server := socket.String()
	const from = "X-Forwarded-For"

	_, response := g.dial(server, "Origin", "https://other.test")
	require.Equal(t, http.StatusForbidden, response.StatusCode)
	g.openSocket(listen(t).LocalAddr().String()).requireRefusal(unknownServer, "not one that this gateway forwards to")
	newCaller(t).connect(g, server)
	g.openSocket(server).requireRefusal(tooManyPeers, "has too many connections")
	g.openSocket(server).requireRefusal(rateLimited, "asked for too many")
	g.openSocket(server, from, "127.0.0.2")
	g.awaitMetric("peers", 2)
	g.openSocket(server, from, "127.0.0.3").requireRefusal(gatewayFull, "full")
	for _, why := range []reason{badOrigin, unknownServer, tooManyPeers, rateLimited, gatewayFull} {
		require.EqualValues(t, 1, g.metric(`refusals_total{reason="`+string(why)+`"}`), why)
	}
}

func TestFallingBackCountsOnceAgainstTheLimits(t *testing.T) {
	t.Parallel()
	server := listen(t)
	address := server.LocalAddr().String()
	g := start(t, server.LocalAddr(), "--behind-proxy --max-peers-per-address 1 --burst 1 --rate 0.1")
	status, _, _ := g.offer(address+"&link=7", newCaller(t).offer)
	require.Equal(t, http.StatusOK, status)

	g.openSocket(address+"&link=8").requireRefusal(rateLimited, "")
	g.openSocket(address+"&link=7", "X-Forwarded-For", "127.0.0.2")
	g.awaitMetric("peers", 2)
	g.openSocket(address + "&link=7").say("hello")
	text, _ := read(t, server)
	require.Equal(t, "hello", text)
	require.EqualValues(t, 1, g.metric(`endings_total{reason="fell_back"}`))
	g.openSocket(address+"&link=7").requireRefusal(rateLimited, "")
}

func TestAStalledWebSocketLosesDatagramsAndThenHasFreshOnes(t *testing.T) {
	t.Parallel()
	server := listen(t)
	g := start(t, server.LocalAddr(), "")
	c, _ := g.dial(server.LocalAddr().String())
	c.say("hello")
	_, from := read(t, server)

	// These are far too few to fill TCP's buffers, which would deliver every one of them late.
	const backlogged, stale = `dropped_total{reason="backlogged"}`, 20
	for began := time.Now(); g.metric(backlogged) == 0; time.Sleep(5 * glance) {
		require.Less(t, time.Since(began), patience)
		write(t, server, "early", from)
	}
	dropped := g.metric(backlogged)
	for i := range stale {
		write(t, server, "stale "+strconv.Itoa(i), from)
	}
	require.Eventually(t, func() bool { return g.metric(backlogged) >= dropped+stale }, patience, glance)

	go c.listen()
	require.Eventually(t, func() bool {
		write(t, server, "fresh", from)
		for len(c.heard) > 0 {
			if text := <-c.heard; text != "early" {
				require.Equal(t, "fresh", text)
				return true
			}
		}
		return false
	}, patience, glance)
}
