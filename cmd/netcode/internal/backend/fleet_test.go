package backend

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/agones/agonestest"
)

// longerThanTrust is enough for the backend to ask the allocator again.
const longerThanTrust = 1100 * time.Millisecond

func fleetFlags(c *agonestest.Cluster, matchSize int) string {
	return fmt.Sprintf(" --allocator %s --allocator-ca %s --allocator-cert %s --allocator-key %s"+
		" --namespace %s --fleet %s --match-size %d",
		c.URL, c.Authority.File, c.Client.File, c.Client.KeyFile, agonestest.Namespace, agonestest.Fleet, matchSize)
}

func (b *running) portFor(subject string) int {
	b.t.Helper()
	token := b.ask(signIn(b.t, subject, nil)).token(b.t, nil)
	require.Len(b.t, token.Addresses, 1)
	require.Equal(b.t, "127.0.0.1", token.Addresses[0].Addr().String())
	return int(token.Addresses[0].Port())
}

func TestPlayersWhoArriveTogetherFillEachMatchInTurn(t *testing.T) {
	t.Parallel()
	cluster := agonestest.NewCluster(t)
	for port := range uint16(3) {
		cluster.Add(7000+port, "Ready")
	}
	spare := cluster.Add(7003, "Ready")
	b := newGame(t).start(t, fleetFlags(cluster, 4))

	var asking sync.WaitGroup
	ports := make([]int, 20)
	for i := range ports {
		asking.Go(func() { ports[i] = b.portFor(fmt.Sprint("player ", i/2)) }) // each asks twice
	}
	asking.Wait()
	players := map[int]int{}
	for i := 0; i < len(ports); i += 2 {
		require.Equal(t, ports[i], ports[i+1])
		players[ports[i]]++
	}
	require.ElementsMatch(t, []int{4, 4, 2}, slices.Collect(maps.Values(players)))
	require.Equal(t, "Ready", spare.State())
}

func TestAPlayerReturnsToItsMatchUntilThatEnds(t *testing.T) {
	t.Parallel()
	cluster := agonestest.NewCluster(t)
	full, filling := cluster.Add(7000, "Ready"), cluster.Add(7001, "Ready")
	cluster.Add(7002, "Ready")
	b := newGame(t).start(t, fleetFlags(cluster, 2))
	require.Equal(t, []int{7000, 7000, 7001}, []int{b.portFor("ann"), b.portFor("bob"), b.portFor("cat")})

	time.Sleep(longerThanTrust)
	require.Equal(t, 7000, b.portFor("ann"))
	full.SetState("Shutdown")
	filling.SetState("Unhealthy")
	time.Sleep(longerThanTrust)
	require.Equal(t, []int{7002, 7002}, []int{b.portFor("ann"), b.portFor("cat")})
}

func TestAFleetWithNoFreeServerSaysSoUntilItHasOne(t *testing.T) {
	t.Parallel()
	cluster := agonestest.NewCluster(t)
	starting := cluster.Add(7000, "Scheduled")
	b := newGame(t).start(t, fleetFlags(cluster, 2))
	began := time.Now()
	for i := range 10 {
		a := b.ask(signIn(t, fmt.Sprint("player ", i), nil))
		a.requireRefusal(t, 503, noServer, "no game server is free")
		require.Equal(t, "2", a.header.Get("Retry-After"))
	}
	require.LessOrEqual(t, cluster.Requests(), 1+int(time.Since(began).Seconds()))

	starting.SetState("Ready")
	time.Sleep(longerThanTrust)
	require.Equal(t, 7000, b.portFor("player 0"))
}

func TestContentionIsRetriedAndOtherFailuresAreLogged(t *testing.T) {
	t.Parallel()
	cluster := agonestest.NewCluster(t)
	cluster.Add(7000, "Ready")
	b := newGame(t).start(t, fleetFlags(cluster, 2))
	cluster.Fail(500)
	a := b.ask(signIn(t, "ann", nil))
	a.requireRefusal(t, 503, allocatorFailed, "could be allocated")
	require.NotContains(t, string(a.body), "told to fail")
	require.Contains(t, b.log.String(), "told to fail")
	cluster.Fail(409, 409)
	require.Equal(t, 7000, b.portFor("ann"))
}

func TestAPlayerWhoHangsUpIsNotAFailureOfTheAllocator(t *testing.T) {
	t.Parallel()
	cluster := agonestest.NewCluster(t)
	cluster.SetBatchWait(agonesBatchWait)
	cluster.Add(7000, "Ready")
	cluster.Add(7001, "Ready")
	b := newGame(t).start(t, fleetFlags(cluster, 1))
	require.Equal(t, 7000, b.portFor("ann")) // so the next batch is a whole wait away

	ctx, hangUp := context.WithCancel(t.Context())
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, b.Tokens, nil)
	require.NoError(t, err)
	bearing(signIn(t, "bob", nil))(request)
	go func() { _, _ = b.client.Do(request) }() //nolint:bodyclose // it gets no answer
	require.Eventually(t, func() bool { return cluster.Requests() == 2 }, 30*time.Second, time.Millisecond)
	hangUp()

	require.Equal(t, 7001, b.portFor("bob"))
	b.stop()
	require.NotContains(t, b.log.String(), string(allocatorFailed))
}

func (b *running) readiness() *answer {
	return b.do(http.MethodGet, strings.Replace(b.Tokens, "/v1/token", "/readyz", 1), "")
}

func TestTheAllocatorAndTheBackendEachCheckTheOthersCertificate(t *testing.T) {
	t.Parallel()
	cluster := agonestest.NewCluster(t)
	stranger := agonestest.NewAuthority(t)
	cluster.Add(7000, "Ready")
	refused := func(flags string) {
		b := newGame(t).start(t, fleetFlags(cluster, 2)+flags)
		b.readiness().requireRefusal(t, 503, allocatorFailed, "allocator")
		b.ask(signIn(t, "ann", nil)).requireRefusal(t, 503, allocatorFailed, "")
		require.Zero(t, cluster.Requests())
	}
	refused(" --allocator-cert " + stranger.File + " --allocator-key " + stranger.KeyFile)
	refused(" --allocator-ca " + stranger.File)
	refused(" --allocator-name allocator.test")
	cluster.SetCertificate(cluster.Authority.Sign(t, "allocator.test"))
	refused("")
	refused(" --allocator-name other.test")

	b := newGame(t).start(t, fleetFlags(cluster, 2)+" --allocator-name allocator.test")
	require.Equal(t, 200, b.readiness().status)
	require.Zero(t, cluster.Requests(), "to be ready allocates nothing")
	require.Equal(t, 7000, b.portFor("ann"))
}

// Each "helm upgrade" of Agones makes a new authority.
func TestTheAllocatorsAuthorityIsFollowed(t *testing.T) {
	t.Parallel()
	cluster := agonestest.NewCluster(t)
	cluster.Add(7000, "Ready")
	b := newGame(t).start(t, fleetFlags(cluster, 2))
	next := agonestest.NewAuthority(t)
	cluster.SetCertificate(next.Sign(t))
	b.readiness().requireRefusal(t, 503, allocatorFailed, "allocator")
	require.Contains(t, b.log.String(), "unknown authority")

	require.NoError(t, os.Rename(next.File, cluster.Authority.File))
	b.awaitLog(`"reloaded"`)
	require.Equal(t, 7000, b.portFor("ann"))
}

func TestPlayersWhoArriveTogetherWaitForOneBatch(t *testing.T) {
	t.Parallel()
	const players = 100
	cluster := agonestest.NewCluster(t)
	cluster.SetBatchWait(agonesBatchWait)
	for port := range uint16(players / 2) {
		cluster.Add(7000+port, "Ready")
	}
	b := newGame(t).start(t, fleetFlags(cluster, 2))
	var asking sync.WaitGroup
	ports := make([]int, players)
	for i := range ports {
		asking.Go(func() { ports[i] = b.portFor(fmt.Sprint("player ", i)) })
	}
	asking.Wait()
	slices.Sort(ports)
	for i, port := range ports {
		require.Equal(t, 7000+i/2, port)
	}
}

func TestAServerThatAgonesHidesOnceKeepsItsPlayers(t *testing.T) {
	t.Parallel()
	cluster := agonestest.NewCluster(t)
	cluster.Add(7000, "Ready")
	cluster.Add(7001, "Ready")
	b := newGame(t).start(t, fleetFlags(cluster, 2))
	require.Equal(t, 7000, b.portFor("ann"))
	time.Sleep(longerThanTrust)
	cluster.Fail(429)
	require.Equal(t, 7000, b.portFor("ann"))
}

// deploy/check runs this one, since it needs the C build.
func TestCClientsPlayOnAnArenaFromTheFleet(t *testing.T) {
	build := os.Getenv("NETCODE_BUILD")
	if build == "" {
		t.Skip("NETCODE_BUILD does not name a build with the examples")
	}
	program := func(name string, args ...string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), filepath.Join(build, "bin", name), args...)
		command.Stdout, command.Stderr = t.Output(), t.Output()
		command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
		command.WaitDelay = 10 * time.Second
		t.Cleanup(func() { _ = command.Wait() })
		return command
	}
	g := newGame(t)
	cluster := agonestest.NewCluster(t)
	i := newIssuer(t)
	server := cluster.Add(agonestest.FreePort(t), "Scheduled")
	sidecar, startSidecar := server.Sidecar()
	pod := program("netcode", "agones", "--sidecar", sidecar, "--key-file", g.keyFile, "--", filepath.Join(build, "bin", "arena_server"), "2", "2")
	require.NoError(t, pod.Start())

	key := i.add(jwt.SigningMethodES256)
	b := start(t, g.flags()+i.flags+fleetFlags(cluster, 2))
	ask := func(subject string) *answer {
		return b.ask(sign(t, jwt.SigningMethodES256, key, "ES256", claimsOf(subject, nil)))
	}
	ask("ann").requireRefusal(t, 503, noServer, "")
	time.Sleep(longerThanTrust)
	startSidecar()
	require.Eventually(t, func() bool { return server.State() == "Ready" }, 30*time.Second, 10*time.Millisecond)

	guests := map[*exec.Cmd]*strings.Builder{}
	for _, subject := range []string{"ann", "bob"} {
		guest, printed := program("arena_guest", "-"), &strings.Builder{}
		guest.Stdin = bytes.NewReader(ask(subject).body)
		guest.Stdout = printed
		guests[guest] = printed
		require.NoError(t, guest.Start())
	}
	for guest, printed := range guests {
		require.NoError(t, guest.Wait())
		require.Contains(t, printed.String(), "holds the server's")
	}
	require.NoError(t, pod.Wait())
	require.Equal(t, "Shutdown", server.State())
	require.NotZero(t, server.Pings())
}
