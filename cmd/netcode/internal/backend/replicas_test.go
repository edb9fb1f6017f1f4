package backend

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/agones/agonestest"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/seats/valkeytest"
)

const (
	agonesBatchWait = 500 * time.Millisecond
	// replicaVariable makes the test's program run a backend with those flags.
	replicaVariable = "NETCODE_TEST_REPLICA"
)

// replica is a backend in a process of its own, which can be killed.
type replica struct {
	Tokens  string
	process *exec.Cmd
}

func startReplica(t *testing.T, flags string) *replica {
	r := &replica{process: exec.CommandContext(t.Context(), os.Args[0])}
	r.process.Env = append(os.Environ(), replicaVariable+"="+flags)
	r.process.Stderr = t.Output()
	printed, err := r.process.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, r.process.Start())
	t.Cleanup(func() { _ = r.process.Wait() }) // it is killed
	require.NoError(t, json.NewDecoder(printed).Decode(r))
	return r
}

// crowd is players who follow the manual: after a failure they wait as they are told, and try again at the next replica.
type crowd struct {
	t        *testing.T
	client   *http.Client
	replicas []*replica
	retries  atomic.Int32
}

// join returns the port of a player's server, or 0 if it has given up.
func (c *crowd) join(jwt string, first int) uint16 {
	for attempt := range 20 {
		request, _ := http.NewRequestWithContext(c.t.Context(), http.MethodPost, c.replicas[(first+attempt)%len(c.replicas)].Tokens, nil)
		request.Header = http.Header{"Authorization": {"Bearer " + jwt}, "Accept": {"application/json"}}
		response, err := c.client.Do(request)
		if err != nil {
			continue
		}
		var granted grant
		err = json.NewDecoder(response.Body).Decode(&granted)
		_ = response.Body.Close()
		if err == nil && response.StatusCode == http.StatusOK {
			return granted.Servers[0].Port()
		}
		c.retries.Add(1)
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
		time.Sleep(time.Duration(seconds) * time.Second)
	}
	return 0
}

func TestThreeReplicasSeatACrowdWhileOneIsKilled(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes 20 s")
	}
	const players, matchSize, arrivals = 10_000, 12, 10 * time.Second
	cluster := agonestest.NewCluster(t)
	cluster.SetBatchWait(agonesBatchWait)
	servers := make([]*agonestest.GameServer, 1000)
	for i := range servers {
		servers[i] = cluster.Add(7000+uint16(i), "Ready")
	}
	flags := newGame(t).flags() + "--audience game --jwt-secret-file " + fileOf(t, jwtSecret) + " --store " + valkeytest.Start(t).URL + fleetFlags(cluster, matchSize)
	c := &crowd{t: t, client: &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 1000, MaxConnsPerHost: 1000}}}
	defer c.client.CloseIdleConnections()
	for range 3 {
		c.replicas = append(c.replicas, startReplica(t, flags))
	}

	var playing sync.WaitGroup
	seated := make([]uint16, players)
	returned := make([]uint16, players)
	waited := make([]time.Duration, players)
	began := time.Now()
	for i := range players {
		time.Sleep(time.Until(began.Add(arrivals * time.Duration(i) / players)))
		if i == players/3 {
			require.NoError(t, c.replicas[0].process.Process.Kill())
		}
		jwt := signIn(t, fmt.Sprint("player ", i), nil)
		playing.Go(func() {
			arrived := time.Now()
			seated[i] = c.join(jwt, i)
			waited[i] = time.Since(arrived)
			time.Sleep(longerThanTrust)
			returned[i] = c.join(jwt, i+2)
		})
	}
	playing.Wait()

	require.NotContains(t, seated, uint16(0), "a player was refused for good")
	require.True(t, slices.Equal(seated, returned), "a player who returned was sent to another server")
	sizes := map[uint16]int{}
	for _, port := range seated {
		sizes[port]++
	}
	want := append([]int{players % matchSize}, slices.Repeat([]int{matchSize}, players/matchSize)...)
	require.Equal(t, want, slices.Sorted(maps.Values(sizes)))
	allocated := slices.DeleteFunc(servers, func(g *agonestest.GameServer) bool { return g.State() != "Allocated" })
	require.Len(t, allocated, len(sizes), "a server was allocated and has no players")

	slices.Sort(waited)
	t.Logf("%d matches. The wait for a token: median %v, 99th percentile %v, longest %v. %d requests were told to try again.",
		len(sizes), waited[players/2], waited[players*99/100], waited[players-1], c.retries.Load())
}

func TestReplicasShareEachPlayersRate(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	flags := "--rate 1 --burst 2 --store " + valkeytest.Start(t).URL + oneServer
	first := g.start(t, flags)
	second := g.start(t, flags)
	first.ask(signIn(t, "ann", nil)).token(t, g.key)
	second.ask(signIn(t, "ann", nil)).token(t, g.key)
	a := first.ask(signIn(t, "ann", nil))
	a.requireRefusal(t, 429, rateLimited, "too many")
	wait, err := strconv.Atoi(a.header.Get("Retry-After"))
	require.NoError(t, err)
	require.InDelta(t, 50, wait, 10)
	second.ask(signIn(t, "bob", nil)).token(t, g.key)
}

func TestSeatsOutlastAnOutageOfTheStoreAndARestartOfTheBackend(t *testing.T) {
	store := valkeytest.Start(t)
	cluster := agonestest.NewCluster(t)
	for port := range uint16(3) {
		cluster.Add(7000+port, "Ready")
	}
	flags := "--burst 1000 --store " + strings.Replace(store.URL, ":"+valkeytest.Password+"@", "", 1) + fleetFlags(cluster, 2)
	g := newGame(t)
	t.Setenv(storePasswordVariable, "")
	require.Contains(t, mistake(t, g.flags()+flags), "put it in "+storePasswordVariable)
	t.Setenv(storePasswordVariable, valkeytest.Password+"\r\n") // as a secret that is made from a file has it
	b := g.start(t, flags)
	b.secrets.Store(valkeytest.Password, nil)
	require.Equal(t, []int{7000, 7000, 7001}, []int{b.portFor("ann"), b.portFor("bob"), b.portFor("cat")})

	store.Kill()
	for _, subject := range []string{"ann", "dan"} {
		a := b.ask(signIn(t, subject, nil))
		a.requireRefusal(t, 503, storeFailed, "store")
		require.Equal(t, "2", a.header.Get("Retry-After"))
	}
	b.readiness().requireRefusal(t, 503, storeFailed, "store")

	store.Restart()
	require.Eventually(t, func() bool { return b.ask(signIn(t, "ann", nil)).status == 200 }, 30*time.Second, 50*time.Millisecond)
	b.stop()
	b = g.start(t, flags)
	require.Equal(t, []int{7001, 7000, 7002}, []int{b.portFor("dan"), b.portFor("bob"), b.portFor("eve")})
}
