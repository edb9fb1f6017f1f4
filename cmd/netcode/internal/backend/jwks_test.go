package backend

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/MicahParks/jwkset"
	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"
)

// issuer publishes keys, as an identity provider does.
type issuer struct {
	t       testing.TB
	flags   string
	keys    jwkset.Storage
	answer  atomic.Value // a string to send in place of the keys
	fetches atomic.Int32
	down    atomic.Bool
}

func newIssuer(t testing.TB) *issuer {
	i := &issuer{t: t, keys: jwkset.NewMemoryStorage()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		i.fetches.Add(1)
		if text, ok := i.answer.Load().(string); ok {
			_, _ = w.Write([]byte(text))
		} else if set, err := i.keys.JSONPublic(r.Context()); err != nil || i.down.Load() {
			w.WriteHeader(http.StatusBadGateway)
		} else {
			_, _ = w.Write(set)
		}
	}))
	t.Cleanup(server.Close)
	i.flags = " --issuer issuer --audience game --jwks-url " + server.URL
	return i
}

// add publishes a new key whose id is the method's name.
func (i *issuer) add(method jwt.SigningMethod) (key crypto.Signer) {
	var err error
	switch method {
	case jwt.SigningMethodRS256:
		key, err = rsa.GenerateKey(rand.Reader, 2048)
	case jwt.SigningMethodES256:
		key, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	default:
		_, key, err = ed25519.GenerateKey(rand.Reader)
	}
	require.NoError(i.t, err)
	public, err := jwkset.NewJWKFromKey(key.Public(), jwkset.JWKOptions{Metadata: jwkset.JWKMetadataOptions{KID: method.Alg()}})
	require.NoError(i.t, err)
	require.NoError(i.t, i.keys.KeyWrite(i.t.Context(), public))
	return key
}

func TestAnIssuersKeysAreFollowed(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	i := newIssuer(t)
	claims := claimsOf("ann", nil)
	rsaKey, edKey := i.add(jwt.SigningMethodRS256), i.add(jwt.SigningMethodEdDSA)
	b := start(t, g.flags()+i.flags+oneServer)
	b.ask(sign(t, jwt.SigningMethodRS256, rsaKey, "RS256", claims)).token(t, g.key)
	b.ask(sign(t, jwt.SigningMethodEdDSA, edKey, "EdDSA", claims)).token(t, g.key)
	b.ask(sign(t, jwt.SigningMethodES256, i.add(jwt.SigningMethodES256), "ES256", claims)).token(t, g.key)

	stranger := newIssuer(t).add(jwt.SigningMethodES256)
	b.ask(sign(t, jwt.SigningMethodES256, stranger, "ES256", claims)).requireRefusal(t, 401, badSignature, "wrong key")
	require.EqualValues(t, 2, i.fetches.Load(), "one at the start, and one for the new key")

	public, err := x509.MarshalPKIXPublicKey(rsaKey.Public())
	require.NoError(t, err)
	b.ask(sign(t, jwt.SigningMethodHS256, public, "RS256", claims)).requireRefusal(t, 401, badSignature, "algorithm")
}

func TestAnIssuerMustBeUpAtTheStartButNotLater(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	i := newIssuer(t)
	claims := claimsOf("ann", nil)
	flags := g.flags() + i.flags + oneServer
	require.Contains(t, mistake(t, flags), "has no keys")
	key := i.add(jwt.SigningMethodES256)
	b := start(t, flags)

	i.down.Store(true)
	require.Regexp(t, "(?s)cannot fetch --jwks-url.*502", mistake(t, flags))
	b.ask(sign(t, jwt.SigningMethodES256, key, "unknown", claims)).requireRefusal(t, 401, badSignature, "not known")
	b.awaitLog("cannot refresh the JWKS")
	b.ask(sign(t, jwt.SigningMethodES256, key, "ES256", claims)).token(t, g.key)
}

func TestANewKeyWorksAtOnceAfterUnknownOnesWhichShareTheirFetches(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	i := newIssuer(t)
	claims := claimsOf("ann", nil)
	old := i.add(jwt.SigningMethodEdDSA)
	began := time.Now()
	b := start(t, g.flags()+i.flags+oneServer)
	var asking sync.WaitGroup
	for range 20 {
		asking.Go(func() {
			b.ask(sign(t, jwt.SigningMethodEdDSA, old, rand.Text(), claims)).requireRefusal(t, 401, badSignature, "not known")
		})
	}
	asking.Wait()
	b.ask(sign(t, jwt.SigningMethodES256, i.add(jwt.SigningMethodES256), "ES256", claims)).token(t, g.key)
	require.LessOrEqual(t, int(i.fetches.Load()), 2+int(time.Since(began)/jwksPause))
}

func TestANewKeyWorksAtOnceForAnIssuerThatNamesNoKeys(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	i := newIssuer(t)
	i.add(jwt.SigningMethodES256)
	b := start(t, g.flags()+i.flags+oneServer)
	unnamed, err := jwt.NewWithClaims(jwt.SigningMethodES256, claimsOf("ann", nil)).SignedString(i.add(jwt.SigningMethodES256))
	require.NoError(t, err)
	b.ask(unnamed).token(t, g.key)
}

func TestAnAnswerWithNoGoodKeyLeavesTheKeysAsTheyWere(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	i := newIssuer(t)
	claims := claimsOf("ann", nil)
	key := i.add(jwt.SigningMethodES256)
	b := start(t, g.flags()+i.flags+oneServer)
	for _, text := range []string{`{"keys": []}`, `{"keys": [{"kty": "RSA"}]}`, `<html>`} {
		i.answer.Store(text)
		b.ask(sign(t, jwt.SigningMethodES256, key, "unknown", claims)).requireRefusal(t, 401, badSignature, "not known")
		b.ask(sign(t, jwt.SigningMethodES256, key, "ES256", claims)).token(t, g.key)
	}
	require.Equal(t, 3, strings.Count(b.log.String(), "its last keys stay in use"))
}

func TestOnlyStrongKeysThatAreMeantForTheSignatureAreUsed(t *testing.T) {
	t.Parallel()
	strong, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	weak, err := rsa.GenerateKey(rand.Reader, 1024)
	require.NoError(t, err)
	cases := []struct {
		key      *rsa.PrivateKey
		about    jwkset.JWKMetadataOptions
		accepted bool
	}{
		{strong, jwkset.JWKMetadataOptions{KID: "good", USE: jwkset.UseSig, ALG: jwkset.AlgRS256}, true},
		{strong, jwkset.JWKMetadataOptions{KID: "verifies", KEYOPS: []jwkset.KEYOPS{jwkset.KeyOpsVerify}}, true},
		{strong, jwkset.JWKMetadataOptions{KID: "encrypts", USE: jwkset.UseEnc}, false},
		{strong, jwkset.JWKMetadataOptions{KID: "wraps", KEYOPS: []jwkset.KEYOPS{jwkset.KeyOpsWrapKey}}, false},
		{strong, jwkset.JWKMetadataOptions{KID: "another algorithm", ALG: jwkset.AlgPS256}, false},
		{weak, jwkset.JWKMetadataOptions{KID: "weak"}, false},
	}
	published := `7, {"kty": "EC", "crv": "P-256", "x": "!"}, {"kty": "new"}, {"kty": "oct", "k": "AAAA"}`
	for _, c := range cases {
		key, err := jwkset.NewJWKFromKey(c.key.Public(), jwkset.JWKOptions{Metadata: c.about})
		require.NoError(t, err)
		text, err := json.Marshal(key.Marshal())
		require.NoError(t, err)
		published += ", " + string(text)
	}
	i := newIssuer(t)
	i.answer.Store(fmt.Sprintf(`{"keys": [%s]}`, published))
	b := start(t, newGame(t).flags()+i.flags+oneServer)
	for _, c := range cases {
		a := b.ask(sign(t, jwt.SigningMethodRS256, c.key, c.about.KID, claimsOf("ann", nil)))
		require.Equal(t, c.accepted, a.status == 200, c.about.KID)
	}
	require.Equal(t, 1, strings.Count(b.log.String(), "it has 1024 bits"))

	unnamed, err := jwt.NewWithClaims(jwt.SigningMethodRS256, claimsOf("ann", nil)).SignedString(strong)
	require.NoError(t, err)
	require.Equal(t, 200, b.ask(unnamed).status)
}

func TestAnAddressThatSendsBadJWTsIsLimitedButItsPlayersAreNot(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	i := newIssuer(t)
	claims := claimsOf("ann", nil)
	key := i.add(jwt.SigningMethodES256)
	b := start(t, g.flags()+i.flags+" --behind-proxy"+oneServer)
	from := func(address string) func(*http.Request) { return header("X-Forwarded-For", address) }
	for n := range failuresPerMinute {
		b.ask("junk", from(fmt.Sprintf("2001:db8::%d", n))).requireRefusal(t, 401, malformedJWT, "")
	}
	require.Eventually(t, func() bool { return b.ask("", from("2001:db8::ffff")).status == 429 }, 30*time.Second, time.Millisecond)
	b.ask("junk", from("2001:db8:1::")).requireRefusal(t, 401, malformedJWT, "")
	b.ask(sign(t, jwt.SigningMethodES256, key, "ES256", claims), from("2001:db8::")).token(t, g.key)
	expired := sign(t, jwt.SigningMethodES256, key, "ES256", claimsOf("bob", jwt.MapClaims{"exp": 1}))
	b.ask(expired, from("2001:db8::")).requireRefusal(t, 401, expiredJWT, "")
}

// noNetwork answers every request itself.
type noNetwork struct{}

func (noNetwork) RoundTrip(*http.Request) (*http.Response, error) { return &http.Response{}, nil }

func TestKeysComeInTheClearOnlyFromLoopback(t *testing.T) {
	for url, allowed := range map[string]bool{"https://id.test/": true, "http://[::1]:1/": true, "http://id.test/": false} {
		_, err := secureOnly{noNetwork{}}.RoundTrip(httptest.NewRequest(http.MethodGet, url, nil))
		require.Equal(t, allowed, err == nil, url)
	}
}
