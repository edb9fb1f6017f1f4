package agonestest

import (
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// The cluster's one namespace and fleet.
const (
	Namespace = "games"
	Fleet     = "arena"
)

type object = map[string]any

// Cluster is an allocator service that requires a client certificate, and the game servers behind it.
type Cluster struct {
	URL string
	// Authority has signed the service's certificate, and Client is the one that the service accepts.
	Authority, Client *Certificate

	t       testing.TB
	service *httptest.Server
	pending chan *allocation

	mutex       sync.Mutex
	certificate *Certificate
	batchWait   time.Duration
	servers     []*GameServer
	failures    []int
	requests    int
}

// GameServer is one of a fleet, on a node that Agones knows by a DNS name and whose external address is 127.0.0.1.
type GameServer struct {
	cluster *Cluster
	name    string
	port    uint16
	state   string
	labels  map[string]string
	pings   int
}

// NewCluster starts one with no game servers, whose batches are close together.
func NewCluster(t testing.TB) *Cluster {
	c := &Cluster{t: t, Authority: NewAuthority(t), Client: NewCertificate(t), pending: make(chan *allocation, batchSize), batchWait: 10 * time.Millisecond}
	c.SetCertificate(c.Authority.Sign(t))
	mux := http.NewServeMux()
	mux.HandleFunc("POST /gameserverallocation", c.allocate)
	mux.HandleFunc("/gameserverallocation", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusNotImplemented, object{"code": 12, "message": "Method Not Allowed"})
	})
	c.service = httptest.NewUnstartedServer(mux)
	c.service.TLS = &tls.Config{GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) {
		defer c.lock()()
		return &tls.Config{
			Certificates: []tls.Certificate{c.certificate.Pair}, ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: c.Client.Pool, NextProtos: []string{"h2"},
		}, nil
	}}
	c.service.EnableHTTP2 = true
	c.service.Config.ErrorLog = log.New(io.Discard, "", 0)
	c.service.StartTLS()
	t.Cleanup(c.service.Close)
	c.URL = c.service.URL
	go c.runBatches(t.Context())
	return c
}

// SetCertificate changes the service's own, for the connections that follow.
func (c *Cluster) SetCertificate(certificate *Certificate) {
	defer c.lock()()
	c.certificate = certificate
}

// SetBatchWait changes the pause between batches of allocations. Agones's default is 500 ms.
func (c *Cluster) SetBatchWait(wait time.Duration) {
	defer c.lock()()
	c.batchWait = wait
}

// Add puts a game server in the fleet, in a state such as "Starting" or "Ready".
func (c *Cluster) Add(port uint16, state string) *GameServer {
	defer c.lock()()
	g := &GameServer{cluster: c, name: fmt.Sprint(Fleet, "-", port), port: port, state: state, labels: map[string]string{"agones.dev/fleet": Fleet}}
	c.servers = append(c.servers, g)
	return g
}

// Fail answers the next requests for allocation with these statuses.
func (c *Cluster) Fail(statuses ...int) {
	defer c.lock()()
	c.failures = statuses
}

// Requests counts those for allocation.
func (c *Cluster) Requests() int {
	defer c.lock()()
	return c.requests
}

func (c *Cluster) lock() (unlock func()) {
	c.mutex.Lock()
	return c.mutex.Unlock
}

func (g *GameServer) has(labels map[string]string) bool {
	for key, value := range labels {
		if g.labels[key] != value {
			return false
		}
	}
	return true
}

func (g *GameServer) location() object {
	if g.state == "Starting" { // it has no node yet
		return object{"address": "", "addresses": []object{}, "ports": []object{}}
	}
	return object{
		"address":   "node.test",
		"addresses": []object{{"type": "ExternalDNS", "address": "node.test"}, {"type": "ExternalIP", "address": "127.0.0.1"}},
		"ports":     []object{{"name": "game", "port": g.port}},
	}
}

// State is the game server's, as Agones names it.
func (g *GameServer) State() string {
	defer g.cluster.lock()()
	return g.state
}

// SetState changes it.
func (g *GameServer) SetState(state string) {
	defer g.cluster.lock()()
	g.state = state
}

// Pings counts its reports of health.
func (g *GameServer) Pings() int {
	defer g.cluster.lock()()
	return g.pings
}

// Sidecar returns the URL of a sidecar for the game server. It drops every connection until start is called, and
// holds its port meanwhile so that no other program can come to have it.
func (g *GameServer) Sidecar() (url string, start func()) {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /gameserver", func(w http.ResponseWriter, _ *http.Request) {
		status := g.location()
		status["state"] = g.state
		answer(w, http.StatusOK, object{"object_meta": object{"name": g.name, "namespace": Namespace, "generation": "1"}, "status": status})
	})
	for path, change := range map[string]func(){
		"ready": func() { g.state = "Ready" }, "health": func() { g.pings++ }, "shutdown": func() { g.state = "Shutdown" },
	} {
		mux.HandleFunc("POST /"+path, func(w http.ResponseWriter, r *http.Request) {
			if err := json.NewDecoder(r.Body).Decode(&struct{}{}); err != nil {
				answer(w, http.StatusBadRequest, object{"code": 3, "message": err.Error()})
				return
			}
			change()
			answer(w, http.StatusOK, object{})
		})
	}
	started := false
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer g.cluster.lock()()
		if !started {
			panic(http.ErrAbortHandler)
		}
		mux.ServeHTTP(w, r)
	}))
	g.cluster.t.Cleanup(server.Close)
	return server.URL, func() {
		defer g.cluster.lock()()
		started = true
	}
}

// FreePort returns a UDP port that nothing has.
func FreePort(t testing.TB) uint16 {
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	require.NoError(t, socket.Close())
	return socket.LocalAddr().(*net.UDPAddr).AddrPort().Port()
}

func answer(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the caller has gone
}
