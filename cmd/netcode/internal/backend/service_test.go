package backend

import (
	"bytes"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/agones/agonestest"
	"github.com/libnetcode/libnetcode/netcode"
)

func TestATokenCarriesTheSubjectsIDAndTheChosenClaims(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	b := g.start(t, "--claim name,account,absent --lifetime 20s --timeout 3s --internal 127.0.0.2:5000"+oneServer)
	a := b.ask(signIn(t, "abc", jwt.MapClaims{"name": "<Zoë>", "account": uint64(1<<63 + 1), "email": "z@example.com"}))
	require.Equal(t, "no-store", a.header.Get("Cache-Control"))

	token := a.token(t, g.key)
	require.WithinDuration(t, time.Now(), token.Created, 10*time.Second)
	want := &netcode.Token{
		Version: netcode.Version103, ProtocolID: protocolID, ClientID: 0xba7816bf8f01cfea, // SHA-256's test vector for "abc"
		Created: token.Created, Expires: token.Created.Add(20 * time.Second), Timeout: 3 * time.Second,
		Addresses:         []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:4000")},
		InternalAddresses: []netip.AddrPort{netip.MustParseAddrPort("127.0.0.2:5000")},
	}
	copy(want.UserData[:], `{"account":9223372036854775809,"name":"<Zoë>"}`)
	require.Equal(t, want, token)

	var granted grant
	a = b.do(http.MethodPost, b.Tokens, "{ }\n", bearing(signIn(t, "abc", nil)), header("Accept", "application/json"))
	require.NoError(t, json.Unmarshal(a.body, &granted))
	require.Contains(t, string(a.body), `"client_id":"13436514500253700074"`)
	token, err := netcode.ParseToken(granted.Token, g.key)
	require.NoError(t, err)
	require.Equal(t, grant{granted.Token, token.ClientID, token.Expires, token.Addresses, ""}, granted)
}

func TestANumericSubjectCanBeTheID(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	b := g.start(t, "--numeric-subject"+oneServer)
	require.EqualValues(t, uint64(76561197960287930), b.ask(signIn(t, "76561197960287930", nil)).token(t, g.key).ClientID)
	for _, subject := range []string{"ann", "07", "-7", "18446744073709551616"} {
		b.ask(signIn(t, subject, nil)).requireRefusal(t, 401, badClaims, "decimal number")
	}
}

func TestABadRequestIsToldWhyAndGetsNoToken(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	b := g.start(t, "--issuer issuer --audience game --claim name"+oneServer)
	with := func(claim string, value any) string { return signIn(t, "ann", jwt.MapClaims{claim: value}) }
	good := signIn(t, "ann", nil)
	ann, bob := strings.Split(good, "."), strings.Split(signIn(t, "bob", nil), ".")

	for _, c := range []struct {
		bearer string
		status int
		why    reason
		detail string
	}{
		{"", 401, missingJWT, "Bearer JWT"},
		{"a password sent by mistake", 401, malformedJWT, "not a JWT"},
		{"a.b.c", 401, malformedJWT, "not a JWT"},
		{with("padding", strings.Repeat("x", maxJWTBytes)), 431, jwtTooLarge, "8192 bytes"},
		{sign(t, jwt.SigningMethodHS256, []byte(jwtSecret+"!"), "", claimsOf("ann", nil)), 401, badSignature, "wrong key"},
		{sign(t, jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, "", claimsOf("ann", nil)), 401, badSignature, "algorithm"},
		{ann[0] + "." + bob[1] + "." + ann[2], 401, badSignature, "wrong key"},
		{with("exp", time.Now().Add(-time.Minute).Unix()), 401, expiredJWT, "expired"},
		{with("exp", nil), 401, badClaims, "missing"},
		{with("exp", "tomorrow"), 401, badClaims, "wrong type"},
		{with("nbf", time.Now().Add(10*time.Minute).Unix()), 401, badClaims, "not valid yet"},
		{with("iss", "other"), 401, badClaims, "another issuer"},
		{with("iss", nil), 401, badClaims, "missing"},
		{with("aud", "other"), 401, badClaims, "another audience"},
		{with("aud", nil), 401, badClaims, "missing"},
		{with("sub", nil), 401, badClaims, "no subject"},
		{with("sub", 7), 401, badClaims, "no subject"},
		{with("name", strings.Repeat("x", 245)), 422, userDataTooLarge, "take 256 bytes"},
	} {
		a := b.ask(c.bearer)
		a.requireRefusal(t, c.status, c.why, c.detail)
		require.Equal(t, c.status == 401, strings.HasPrefix(a.header.Get("WWW-Authenticate"), "Bearer"))
	}
	b.do(http.MethodPost, b.Tokens, `{"client_id": 1}`, bearing(good)).requireRefusal(t, 400, malformedRequest, "empty")
	b.do(http.MethodPost, b.Tokens, strings.Repeat(" ", 2000), bearing(good)).requireRefusal(t, 413, bodyTooLarge, "1024 bytes")
	require.Equal(t, 405, b.do(http.MethodGet, b.Tokens, "", bearing(good)).status)

	full := b.ask(with("name", strings.Repeat("x", 244))).token(t, g.key).UserData
	require.Equal(t, 255, bytes.IndexByte(full[:], 0))
	metrics := string(b.do(http.MethodGet, b.Metrics, "").body)
	require.Contains(t, metrics, `netcode_backend_refusals_total{reason="bad_signature"} 3`)
	require.Contains(t, metrics, `netcode_backend_tokens_total{wire="1.03"} 1`)
	require.Contains(t, b.log.String(), `"reason":"expired_jwt"`)
}

func TestAJWTThatIsMeantForSomethingElseGetsNoToken(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	b := start(t, g.flags()+"--jwt-secret-file "+fileOf(t, jwtSecret)+oneServer)
	withHeader := func(name string, value any) string {
		token := jwt.NewWithClaims(jwt.SigningMethodHS256, claimsOf("ann", jwt.MapClaims{"aud": nil}))
		token.Header[name] = value
		text, err := token.SignedString([]byte(jwtSecret))
		require.NoError(t, err)
		return text
	}
	b.ask(withHeader("typ", "at+jwt")).token(t, g.key)
	b.ask(withHeader("typ", "application/Logout+JWT")).requireRefusal(t, 401, badClaims, "typ")
	b.ask(withHeader("crit", []string{"b64"})).requireRefusal(t, 401, malformedJWT, "crit")
	for _, audience := range []any{"shop", []string{"shop", "forum"}} {
		b.ask(signIn(t, "ann", jwt.MapClaims{"aud": audience})).requireRefusal(t, 401, badClaims, "--audience")
	}
}

func TestAnotherClaimCanBeTheSubject(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	b := g.start(t, "--subject-claim uid"+oneServer)
	require.Equal(t, hashOf("ann"), b.ask(signIn(t, "", jwt.MapClaims{"sub": nil, "uid": "ann"})).token(t, g.key).ClientID)
	require.Equal(t, hashOf("7"), b.ask(signIn(t, "ann", jwt.MapClaims{"uid": 7})).token(t, g.key).ClientID)
	b.ask(signIn(t, "ann", nil)).requireRefusal(t, 401, badClaims, "no subject in the claim uid")
}

func TestEachPlayerHasItsOwnRate(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	b := g.start(t, "--rate 1 --burst 2"+oneServer)
	for range 2 {
		b.ask(signIn(t, "ann", nil)).token(t, g.key)
	}
	a := b.ask(signIn(t, "ann", jwt.MapClaims{"jti": "signed in again"}))
	a.requireRefusal(t, 429, rateLimited, "too many")
	wait, err := strconv.Atoi(a.header.Get("Retry-After"))
	require.NoError(t, err)
	require.InDelta(t, 50, wait, 10)
	b.ask(signIn(t, "bob", nil)).token(t, g.key)
}

func TestSpreadStartsEachPlayerAtItsOwnServer(t *testing.T) {
	t.Parallel()
	flags := "--spread --numeric-subject"
	for i := range 40 {
		flags += fmt.Sprintf(" --server 127.0.0.1:%d --internal 127.0.0.2:%[1]d", 4000+i)
	}
	g := newGame(t)
	token := g.start(t, flags).ask(signIn(t, "79", nil)).token(t, g.key)
	require.Len(t, token.Addresses, netcode.MaxTokenAddresses)
	require.Equal(t, "[127.0.0.1:4039 127.0.0.1:4000]", fmt.Sprint(token.Addresses[:2]))
	require.Equal(t, "[127.0.0.2:4039 127.0.0.2:4000]", fmt.Sprint(token.InternalAddresses[:2]))
}

func TestTLSFollowsItsCertificateAndMetricsAreKeptApart(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	first := agonestest.NewCertificate(t)
	second := agonestest.NewCertificate(t)
	b := g.start(t, "--tls-cert "+first.File+" --tls-key "+first.KeyFile+oneServer)
	b.client.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: first.Pool}, DisableKeepAlives: true}
	root := strings.TrimSuffix(b.Tokens, "/v1/token")
	require.Contains(t, root, "https://")
	b.ask(signIn(t, "ann", nil)).token(t, g.key)
	require.Equal(t, "ok\n", string(b.do(http.MethodGet, root+"/healthz", "").body))
	require.Equal(t, openAPI, b.do(http.MethodGet, root+"/openapi.yaml", "").body)
	require.Equal(t, 404, b.do(http.MethodGet, root+"/metrics", "").status)
	require.Contains(t, string(b.do(http.MethodGet, b.Metrics, "").body), "netcode_backend_request_seconds_count 1")

	require.NoError(t, os.Rename(second.File, first.File))
	b.awaitLog("not a certificate and its key")
	b.ask(signIn(t, "ann", nil)).token(t, g.key)
	require.NoError(t, os.Rename(second.KeyFile, first.KeyFile))
	b.awaitLog(`"reloaded"`)
	b.client.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: second.Pool}}
	b.ask(signIn(t, "ann", nil)).token(t, g.key)
}

func TestOpenAPIListsEachReasonUnderItsStatus(t *testing.T) {
	var document struct {
		Paths map[string]map[string]struct {
			Responses map[string]struct{ Description string }
		}
	}
	require.NoError(t, yaml.Unmarshal(openAPI, &document))
	for why, status := range statuses {
		require.Contains(t, document.Paths["/v1/token"]["post"].Responses[strconv.Itoa(status)].Description, "`"+why+"`")
	}
}
