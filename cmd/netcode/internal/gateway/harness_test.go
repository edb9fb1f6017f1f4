package gateway

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"
	"github.com/spf13/cobra"
	"github.com/stretchr/testify/require"
)

const (
	pageOrigin = "https://page.test"
	patience   = 30 * time.Second
	glance     = 10 * time.Millisecond
)

// running is a service on free ports of loopback.
type running struct {
	Gateway, Tokens, Metrics, UDP string

	t    *testing.T
	stop func()
}

func execute(ctx context.Context, command *cobra.Command, flags string, out io.Writer) error {
	command.SilenceErrors, command.SilenceUsage = true, true
	command.SetArgs(strings.Fields("--json --listen 127.0.0.1:0 " + flags))
	command.SetOut(out)
	command.SetErr(io.Discard)
	return command.ExecuteContext(ctx)
}

func launch(t *testing.T, command *cobra.Command, flags string) *running {
	ctx, cancel := context.WithCancel(context.Background())
	printed, out := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		err := execute(ctx, command, flags, out)
		_ = out.CloseWithError(err)
		ended <- err
	}()
	g := &running{t: t, stop: sync.OnceFunc(func() {
		cancel()
		require.NoError(t, <-ended)
	})}
	require.NoError(t, json.NewDecoder(printed).Decode(g))
	t.Cleanup(g.stop)
	return g
}

func start(t *testing.T, server net.Addr, flags string) *running {
	return launch(t, Command(), "--udp 127.0.0.1:0 --origin "+pageOrigin+" --server "+server.String()+" "+flags)
}

// call makes a request, whose headers are names and values in turn.
func (g *running) call(method, address, body string, headers ...string) (status int, header http.Header, text string) {
	request, err := http.NewRequest(method, address, strings.NewReader(body))
	require.NoError(g.t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Close = true
	response, err := (&http.Client{Timeout: patience}).Do(request)
	require.NoError(g.t, err)
	data, err := io.ReadAll(response.Body)
	require.NoError(g.t, err)
	require.NoError(g.t, response.Body.Close())
	return response.StatusCode, response.Header, string(data)
}

// offer posts one. The server's address may be followed by more of the query.
func (g *running) offer(server, offer string, headers ...string) (status int, header http.Header, text string) {
	return g.call(http.MethodPost, g.Gateway+"?server="+server, offer, headers...)
}

func (g *running) requireRefusal(why reason, server, offer string, headers ...string) http.Header {
	g.t.Helper()
	status, header, text := g.offer(server, offer, headers...)
	require.Contains(g.t, text, `"reason":"`+string(why)+`"`)
	require.Equal(g.t, statuses[why], status)
	return header
}

func (g *running) metric(name string) float64 {
	_, _, text := g.call(http.MethodGet, g.Metrics, "")
	match := regexp.MustCompile(`(?m)^netcode_gateway_` + regexp.QuoteMeta(name) + ` (.*)$`).FindStringSubmatch(text)
	require.NotNil(g.t, match, name)
	value, err := strconv.ParseFloat(match[1], 64)
	require.NoError(g.t, err)
	return value
}

func (g *running) awaitMetric(name string, want float64) {
	g.t.Helper()
	require.Eventually(g.t, func() bool { return g.metric(name) == want }, patience, glance, name)
}

func listen(t *testing.T) *net.UDPConn { return listenAt(t, "127.0.0.1") }

func listenAt(t *testing.T, ip string) *net.UDPConn {
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.ParseIP(ip)})
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	return socket
}

func read(t *testing.T, socket *net.UDPConn) (string, net.Addr) {
	buffer := make([]byte, 2048)
	require.NoError(t, socket.SetReadDeadline(time.Now().Add(patience)))
	size, from, err := socket.ReadFrom(buffer)
	require.NoError(t, err)
	return string(buffer[:size]), from
}

func write(t *testing.T, socket *net.UDPConn, text string, to net.Addr) {
	_, err := socket.WriteTo([]byte(text), to)
	require.NoError(t, err)
}

func await[T any](t *testing.T, c <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-c:
	case <-time.After(patience):
		require.FailNow(t, "nothing came")
	}
	return value
}

// caller does what a browser does, from one socket on loopback.
type caller struct {
	*webrtc.PeerConnection
	t              *testing.T
	offer          string
	channel        *webrtc.DataChannel
	heard          chan string
	opened, closed chan struct{}
}

func newCaller(t *testing.T) *caller {
	var settings webrtc.SettingEngine
	mux := ice.NewUDPMuxDefault(ice.UDPMuxParams{UDPConn: listen(t)})
	t.Cleanup(func() { _ = mux.Close() })
	settings.SetICEUDPMux(mux)
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	connection, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
	require.NoError(t, err)
	t.Cleanup(func() { _ = connection.Close() })

	c := &caller{PeerConnection: connection, t: t, heard: make(chan string, 100), opened: make(chan struct{}), closed: make(chan struct{})}
	c.channel, err = c.CreateDataChannel("", &webrtc.DataChannelInit{Negotiated: new(true), ID: new(uint16(0))})
	require.NoError(t, err)
	c.channel.OnOpen(func() { close(c.opened) })
	c.channel.OnClose(func() { close(c.closed) })
	c.channel.OnMessage(func(message webrtc.DataChannelMessage) { c.heard <- string(message.Data) })
	offer, err := c.CreateOffer(nil)
	require.NoError(t, err)
	require.NoError(t, c.SetLocalDescription(offer))
	c.offer = offer.SDP
	return c
}

func (c *caller) connect(g *running, server string) *caller {
	status, header, answer := g.offer(server, c.offer, "Origin", pageOrigin)
	require.Equal(c.t, http.StatusOK, status, answer)
	require.Equal(c.t, pageOrigin, header.Get("Access-Control-Allow-Origin"))
	require.NoError(c.t, c.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer}))
	await(c.t, c.opened)
	return c
}

func (c *caller) say(text string) { require.NoError(c.t, c.channel.Send([]byte(text))) }
