package backend

import (
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/agones/agonestest"
	"github.com/libnetcode/libnetcode/netcode"
)

// load is a way to fetch tokens, over HTTPS on loopback.
type load struct {
	name   string
	method jwt.SigningMethod
	// reconnect makes each token cost a TLS handshake, as a real player's does.
	reconnect bool
}

var loads = []load{
	{"HS256", jwt.SigningMethodHS256, false},
	{"RS256", jwt.SigningMethodRS256, false},
	{"ES256", jwt.SigningMethodES256, false},
	{"RS256+handshake", jwt.SigningMethodRS256, true},
}

// start runs a backend, and returns a function that fetches a token for each of so many players in turn.
func (l load) start(t testing.TB, count uint32) func() error {
	var key any = []byte(jwtSecret)
	flags := " --audience game --jwt-secret-file " + fileOf(t, jwtSecret)
	if l.method != jwt.SigningMethodHS256 {
		i := newIssuer(t)
		key, flags = i.add(l.method), i.flags
	}
	certificate := agonestest.NewCertificate(t)
	b := start(t, newGame(t).flags()+"--rate 1e9 --burst 1000000 --claim name --tls-cert "+certificate.File+
		" --tls-key "+certificate.KeyFile+flags+oneServer)
	b.client.Transport = &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: certificate.Pool}, MaxIdleConnsPerHost: 1024, DisableKeepAlives: l.reconnect,
	}
	players := make([]func(*http.Request), count)
	for i := range players {
		players[i] = bearing(sign(t, l.method, key, l.method.Alg(), claimsOf(fmt.Sprint(i), jwt.MapClaims{"name": "A Player"})))
	}
	var next atomic.Uint32
	return func() error { return fetch(b, players[next.Add(1)%count]) }
}

// BenchmarkTokens has eight callers for each core, which they share with the backend.
func BenchmarkTokens(b *testing.B) {
	for _, l := range loads {
		b.Run(l.name, func(b *testing.B) {
			fetchNext := l.start(b, 256)
			b.SetParallelism(8)
			b.ResetTimer()
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					if err := fetchNext(); err != nil {
						b.Error(err)
						return
					}
				}
			})
			b.StopTimer()
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}

func TestEachLoadOfTheBenchmarkGetsTokens(t *testing.T) {
	t.Parallel()
	for _, l := range loads {
		require.NoError(t, l.start(t, 1)(), l.name)
	}
}

func fetch(backend *running, player func(*http.Request)) error {
	request, err := http.NewRequest(http.MethodPost, backend.Tokens, nil)
	if err != nil {
		return err
	}
	player(request)
	response, err := backend.client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	size, err := io.Copy(io.Discard, response.Body)
	if err == nil && size != netcode.TokenBytes {
		return fmt.Errorf("got %s and no token", response.Status)
	}
	return err
}
