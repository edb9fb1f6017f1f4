package backend

import (
	"context"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/MicahParks/jwkset"
	"github.com/golang-jwt/jwt/v5"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
)

const (
	jwksTimeout  = 5 * time.Second
	maxJWKSBytes = 1 << 20
	// jwksRefresh bounds how long a key that its issuer has withdrawn is still trusted.
	jwksRefresh = 10 * time.Minute
	// jwksPause is the least time between two fetches.
	jwksPause = time.Second
	// minRSABits is what RFC 7518 requires.
	minRSABits = 2048
)

var (
	sharedAlgorithms = []string{"HS256", "HS384", "HS512"}
	publicAlgorithms = []string{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"}

	errUnknownKey = errors.New("no key has the JWT's key id")
)

// keySet is an issuer's public keys.
type keySet struct {
	url    string
	client *http.Client
	log    *slog.Logger

	keys atomic.Pointer[[]jwkset.JWK]
	// next is the fetch that has yet to start, and is closed when that has ended. wanted starts it early.
	next   atomic.Pointer[chan struct{}]
	wanted chan struct{}
	// lastSkipped is why the last fetch left keys out, so that the log says it once.
	lastSkipped string
}

// followJWKS fetches an issuer's public keys, and keeps them up to date until the context ends.
func followJWKS(ctx context.Context, url string, log *slog.Logger) (*keySet, error) {
	client := &http.Client{Transport: secureOnly{http.DefaultTransport}, Timeout: jwksTimeout}
	s := &keySet{url: url, client: client, log: log, wanted: make(chan struct{}, 1)}
	s.next.Store(new(make(chan struct{})))
	if err := s.fetch(ctx); err != nil {
		return nil, fmt.Errorf("cannot fetch --jwks-url: %w", err)
	}
	go s.follow(ctx)
	return s, nil
}

// follow ends when the service does, and then lets go of the requests that wait for a fetch.
func (s *keySet) follow(ctx context.Context) {
	defer func() { close(*s.next.Load()) }()
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.wanted:
		case <-time.After(jwksRefresh):
		}
		ended := *s.next.Swap(new(make(chan struct{})))
		if err := s.fetch(ctx); err != nil && ctx.Err() == nil {
			s.log.Error("cannot refresh the JWKS; its last keys stay in use", "error", err)
		}
		close(ended)
		time.Sleep(jwksPause)
	}
}

// awaitFetch waits for a fetch that starts after the call, and so has every key that was published before it.
func (s *keySet) awaitFetch(ctx context.Context) {
	ended := *s.next.Load()
	select {
	case s.wanted <- struct{}{}:
	default:
	}
	select {
	case <-ended:
	case <-ctx.Done():
	}
}

// find is a [jwt.Keyfunc]. A JWT with no key id is tried against every key.
func (s *keySet) find(token *jwt.Token) (any, error) {
	id, named := token.Header["kid"]
	known := false
	var found jwt.VerificationKeySet
	for _, key := range *s.keys.Load() {
		about := key.Marshal()
		if named && id != about.KID {
			continue
		}
		known = true
		if about.ALG == "" || about.ALG.String() == token.Method.Alg() {
			found.Keys = append(found.Keys, key.Key())
		}
	}
	if !known {
		return nil, errUnknownKey
	}
	return found, nil // the parser refuses an empty set
}

// mayNeedNewKey reports whether a JWT may have failed only because its key has yet to be fetched. A JWT with no key id
// cannot say so, and shows it by fitting none of the keys.
func mayNeedNewKey(token *jwt.Token, err error) bool {
	if errors.Is(err, jwt.ErrTokenSignatureInvalid) || errors.Is(err, jwt.ErrTokenUnverifiable) {
		id, _ := token.Header["kid"].(string)
		return id == "" || errors.Is(err, errUnknownKey)
	}
	return false
}

// fetch replaces the keys, unless the issuer's answer has none that can be used.
func (s *keySet) fetch(ctx context.Context) error {
	published, err := s.download(ctx)
	if err != nil {
		return err
	}
	var keys []jwkset.JWK
	var skipped error
	for i, text := range published {
		if key, err := parseKey(text); err != nil {
			skipped = errors.Join(skipped, fmt.Errorf("key %d: %w", i+1, err))
		} else {
			keys = append(keys, key)
		}
	}
	switch {
	case len(published) == 0:
		return fmt.Errorf("%s has no keys; it should be the jwks_uri of the issuer's OpenID configuration", s.url)
	case len(keys) == 0:
		return fmt.Errorf("%s has no key that can verify a JWT: %w", s.url, skipped)
	case skipped != nil && skipped.Error() != s.lastSkipped:
		s.lastSkipped = skipped.Error()
		s.log.Warn("some keys of the JWKS are not used", "why", skipped)
	}
	s.keys.Store(&keys)
	return nil
}

func (s *keySet) download(ctx context.Context) ([]json.RawMessage, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url, nil)
	if err != nil {
		return nil, err
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", s.url, response.Status)
	}
	var set struct{ Keys []json.RawMessage }
	if err := json.NewDecoder(io.LimitReader(response.Body, maxJWKSBytes)).Decode(&set); err != nil {
		return nil, fmt.Errorf("%s is not a key set in JSON of at most %d bytes: %w", s.url, maxJWKSBytes, err)
	}
	return set.Keys, nil
}

// parseKey accepts only a public key that is meant for signatures, and is strong enough.
func parseKey(text json.RawMessage) (jwkset.JWK, error) {
	key, err := jwkset.NewJWKFromRawJSON(text, jwkset.JWKMarshalOptions{}, jwkset.JWKValidateOptions{})
	if err != nil {
		return key, err
	}
	about := key.Marshal()
	if (about.USE != "" && about.USE != jwkset.UseSig) || (len(about.KEYOPS) > 0 && !slices.Contains(about.KEYOPS, jwkset.KeyOpsVerify)) {
		return key, errors.New("it is not meant for verifying signatures")
	}
	switch public := key.Key().(type) {
	case *rsa.PublicKey:
		if public.N.BitLen() < minRSABits {
			return key, fmt.Errorf("it has %d bits, and RSA needs %d", public.N.BitLen(), minRSABits)
		}
	case *ecdsa.PublicKey, ed25519.PublicKey:
	default:
		return key, errors.New("it is not an RSA, ECDSA or Ed25519 key")
	}
	return key, nil
}

// secureOnly refuses to fetch in the clear from another machine, even after a redirect.
type secureOnly struct{ next http.RoundTripper }

func (s secureOnly) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Scheme != "https" && !serving.IsLoopback(r.URL.Hostname()) {
		return nil, errors.New("keys must come over https")
	}
	return s.next.RoundTrip(r)
}
