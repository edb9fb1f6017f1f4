package backend

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/secret"
	"github.com/libnetcode/libnetcode/netcode"
)

const (
	protocolID = 0x6172656e61
	jwtSecret  = "a secret that the issuer shares with the backend"
	oneServer  = " --server 127.0.0.1:4000"
)

func TestMain(m *testing.M) {
	_, _ = os.Unsetenv(secret.KeyVariable), os.Unsetenv(secretVariable)
	if flags := os.Getenv(replicaVariable); flags != "" {
		log.Fatal(execute(context.Background(), flags, os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

// transcript is what a command has logged.
type transcript struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (l *transcript) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.Write(data)
}

func (l *transcript) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.String()
}

// running is "netcode backend" on a free port of loopback. When its test ends, its log must hold no secret.
type running struct {
	Tokens, Metrics string // URLs

	t       testing.TB
	client  *http.Client
	log     transcript
	secrets sync.Map
	stop    func()
}

func execute(ctx context.Context, flags string, out, errs io.Writer) error {
	command := Command()
	command.SilenceErrors, command.SilenceUsage = true, true
	command.SetArgs(strings.Fields("--json --listen 127.0.0.1:0 " + flags))
	command.SetOut(out)
	command.SetErr(errs)
	return command.ExecuteContext(ctx)
}

func start(t testing.TB, flags string) *running {
	b := &running{t: t, client: &http.Client{Timeout: 30 * time.Second, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}}
	ctx, cancel := context.WithCancel(context.Background())
	printed, out := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		err := execute(ctx, flags, out, &b.log)
		_ = out.CloseWithError(err)
		ended <- err
	}()
	b.stop = sync.OnceFunc(func() {
		b.client.CloseIdleConnections()
		cancel()
		require.NoError(t, <-ended)
	})
	require.NoError(t, json.NewDecoder(printed).Decode(b))
	t.Cleanup(func() {
		b.stop()
		b.secrets.Store(jwtSecret, nil)
		for text := range b.secrets.Range {
			require.NotContains(t, b.log.String(), text)
		}
	})
	return b
}

// game is a private key in a file.
type game struct {
	key     *netcode.Key
	keyFile string
}

func newKey() *netcode.Key {
	var key netcode.Key
	_, _ = rand.Read(key[:])
	return &key
}

func newGame(t testing.TB) *game {
	key := newKey()
	return &game{key, fileOf(t, fmt.Sprintf("%x\n", *key))}
}

func fileOf(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (g *game) flags() string {
	return fmt.Sprintf("--protocol-id %d --key-file %s ", protocolID, g.keyFile)
}

// start runs the game's backend, with JWTs under the shared secret.
func (g *game) start(t testing.TB, flags string) *running {
	b := start(t, g.flags()+"--jwt-secret-file "+fileOf(t, jwtSecret+"\r\n")+" --audience game "+flags)
	b.neverLogs(g.key)
	return b
}

func (b *running) neverLogs(key *netcode.Key) {
	b.secrets.Store(hex.EncodeToString(key[:8]), nil)
	b.secrets.Store(base64.StdEncoding.EncodeToString(key[:9]), nil)
}

// claimsOf returns good claims with some changes, of which a nil removes one.
func claimsOf(subject string, changes jwt.MapClaims) jwt.MapClaims {
	claims := jwt.MapClaims{"sub": subject, "iss": "issuer", "aud": "game", "exp": time.Now().Add(time.Hour).Unix()}
	maps.Copy(claims, changes)
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
	return claims
}

func sign(t testing.TB, method jwt.SigningMethod, key any, keyID string, claims jwt.MapClaims) string {
	token := jwt.NewWithClaims(method, claims)
	token.Header["kid"] = keyID
	text, err := token.SignedString(key)
	require.NoError(t, err)
	return text
}

func signIn(t testing.TB, subject string, changes jwt.MapClaims) string {
	return sign(t, jwt.SigningMethodHS256, []byte(jwtSecret), "", claimsOf(subject, changes))
}

type answer struct {
	status int
	header http.Header
	body   []byte
}

func (b *running) do(method, url, body string, changes ...func(*http.Request)) *answer {
	request, err := http.NewRequestWithContext(b.t.Context(), method, url, strings.NewReader(body))
	require.NoError(b.t, err)
	for _, change := range changes {
		change(request)
	}
	response, err := b.client.Do(request)
	require.NoError(b.t, err)
	data, err := io.ReadAll(response.Body)
	require.NoError(b.t, err)
	require.NoError(b.t, response.Body.Close())
	return &answer{response.StatusCode, response.Header, data}
}

func header(name, value string) func(*http.Request) {
	return func(r *http.Request) { r.Header.Set(name, value) }
}

func bearing(text string) func(*http.Request) {
	return header("Authorization", "Bearer "+text)
}

func (b *running) ask(bearer string, changes ...func(*http.Request)) *answer {
	if len(bearer) > 16 {
		b.secrets.Store(bearer[len(bearer)-16:], nil)
	}
	a := b.do(http.MethodPost, b.Tokens, "", append(changes, bearing(bearer))...)
	if len(a.body) == netcode.TokenBytes {
		b.secrets.Store(base64.StdEncoding.EncodeToString(a.body[:60]), nil)
	}
	return a
}

func (b *running) tokenFor(subject string) []byte { return b.ask(signIn(b.t, subject, nil)).body }

func (b *running) awaitLog(text string) {
	require.Eventually(b.t, func() bool { return strings.Contains(b.log.String(), text) }, 30*time.Second, 10*time.Millisecond)
}

func (a *answer) token(t testing.TB, key *netcode.Key) *netcode.Token {
	t.Helper()
	require.Equal(t, http.StatusOK, a.status, string(a.body))
	token, err := netcode.ParseToken(a.body, key)
	require.NoError(t, err)
	return token
}

func (a *answer) requireRefusal(t testing.TB, status int, why reason, detail string) {
	t.Helper()
	require.Equal(t, status, a.status)
	require.Equal(t, "application/problem+json", a.header.Get("Content-Type"))
	var problem struct{ Reason, Detail string }
	require.NoError(t, json.Unmarshal(a.body, &problem))
	require.EqualValues(t, why, problem.Reason, problem.Detail)
	require.Contains(t, problem.Detail, detail)
}
