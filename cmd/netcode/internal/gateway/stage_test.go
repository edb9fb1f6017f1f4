package gateway

import (
	"bufio"
	"context"
	"encoding/json"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/backend"
)

// The interface and the address of the network that bindings/web/check makes. Firefox has no WebRTC over loopback.
const nearInterface, nearAddress = "netcode-near", "10.0.0.2"

// requireOwnNetwork keeps a test that binds that address, or changes the firewall, out of any other network.
func requireOwnNetwork(t *testing.T) {
	built(t, "")
	_, err := net.InterfaceByName(nearInterface)
	require.NoError(t, err, "this test needs the network that bindings/web/check makes")
}

// built returns a path in the build folder. Only bindings/web/check names that, once it has built the package.
func built(t *testing.T, path string) string {
	folder := os.Getenv("NETCODE_BUILD")
	if folder == "" {
		t.Skip("bindings/web/check runs this")
	}
	return filepath.Join(folder, path)
}

// relay stands in front of a UDP address, and loses a share of the datagrams each way.
type relay struct {
	address       string
	target        atomic.Pointer[net.UDPAddr]
	carried, lost atomic.Int64
}

func newRelay(front *net.UDPConn, loss float64) *relay {
	r := &relay{address: front.LocalAddr().String()}
	carry := func(from *net.UDPConn, send func(datagram []byte, sender netip.AddrPort)) {
		for buffer := make([]byte, 2048); ; {
			size, sender, err := from.ReadFromUDPAddrPort(buffer)
			if err != nil {
				return
			}
			r.carried.Add(1)
			if rand.Float64() < loss {
				r.lost.Add(1)
			} else {
				send(buffer[:size], sender)
			}
		}
	}
	go func() {
		backs := map[netip.AddrPort]*net.UDPConn{}
		carry(front, func(datagram []byte, client netip.AddrPort) {
			if backs[client] == nil {
				back, err := net.ListenUDP("udp", &net.UDPAddr{IP: front.LocalAddr().(*net.UDPAddr).IP})
				if err != nil {
					return
				}
				backs[client] = back
				go carry(back, func(reply []byte, _ netip.AddrPort) { _, _ = front.WriteToUDPAddrPort(reply, client) })
			}
			_, _ = backs[client].WriteToUDP(datagram, r.target.Load())
		})
		for _, back := range backs {
			_ = back.Close()
		}
	}()
	return r
}

func (r *relay) aim(address string) {
	r.target.Store(net.UDPAddrFromAddrPort(netip.MustParseAddrPort(address)))
}

// stage is all that stands between a page and a game server. The browser's UDP, and that of a native client with one of
// the backend's tokens, each cross a relay.
type stage struct {
	url             string
	backend         *running
	gateway         *running
	browser, native *relay
}

func newStage(t *testing.T, folder, server string, loss float64, backendFlags string) *stage {
	requireOwnNetwork(t)
	s := &stage{browser: newRelay(listenAt(t, nearAddress), loss), native: newRelay(listen(t), loss)}
	mux := http.NewServeMux()
	pages := httptest.NewServer(mux)
	t.Cleanup(pages.Close)
	s.url = pages.URL

	spare := listen(t)
	port := spare.LocalAddr().String()
	require.NoError(t, spare.Close())
	s.browser.aim(port)
	s.native.aim(server)
	shared := " --origin " + s.url + " --server " + s.native.address + " --internal " + server
	s.backend = launch(t, backend.Command(), "--dev "+backendFlags+shared)
	s.gateway = launch(t, Command(), "--udp "+port+" --public "+s.browser.address+shared)
	servePages(t, mux, folder, s.backend, s.gateway)
	return s
}

// servePages serves a folder of the build, the package, and the addresses of the two services.
func servePages(t *testing.T, mux *http.ServeMux, folder string, backend, gateway *running) {
	mux.Handle("/", http.FileServer(http.Dir(built(t, "web/"+folder))))
	mux.Handle("/dist/", http.FileServer(http.Dir(built(t, "web"))))
	mux.HandleFunc("/services.json", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]string{"tokens": backend.Tokens, "gateway": gateway.Gateway})
	})
}

// program returns a command that is asked to stop when the test ends.
func program(t *testing.T, path string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	command := exec.CommandContext(ctx, path, args...)
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = patience
	t.Cleanup(func() {
		cancel()
		_ = command.Wait() // it has been interrupted, or waited for already
	})
	return command
}

// firstLine starts a command, and returns the first line that it prints.
func firstLine(t *testing.T, command *exec.Cmd) string {
	out, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	lines := bufio.NewScanner(out)
	require.True(t, lines.Scan())
	return lines.Text()
}
