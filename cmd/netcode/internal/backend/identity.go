package backend

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
	"github.com/libnetcode/libnetcode/netcode"
)

const (
	maxJWTBytes = 8 << 10
	// clockLeeway is how far the issuer's clock may be from ours.
	clockLeeway = 30 * time.Second
)

// player is a caller whose identity is known.
type player struct {
	id       uint64
	userData netcode.UserData
}

// identifier says who has sent a request. If mayFetch is set, it may first wait for the issuer's newest keys.
type identifier func(r *http.Request, mayFetch bool) (*player, *refusal)

// otherTypes are those of the JWTs that an issuer signs for the same audience, and that do not sign anyone in.
var otherTypes = []string{"logout+jwt", "secevent+jwt", "token-introspection+jwt"}

// verifier identifies callers by their JWTs, as RFC 8725 advises.
type verifier struct {
	parser *jwt.Parser
	keys   jwt.Keyfunc
	set    *keySet // nil for a shared secret

	issuer, audience string
	subjectClaim     string
	numericSubject   bool
	claims           []string // for the user data
}

// useKeys accepts only the given algorithms, so that a public key can never be taken for a shared secret.
func (v *verifier) useKeys(keys jwt.Keyfunc, algorithms []string) {
	options := []jwt.ParserOption{
		jwt.WithValidMethods(algorithms), jwt.WithExpirationRequired(), jwt.WithLeeway(clockLeeway), jwt.WithJSONNumber(),
		jwt.WithIssuer(v.issuer),
	}
	if v.audience != "" {
		options = append(options, jwt.WithAudience(v.audience))
	}
	v.parser = jwt.NewParser(options...)
	v.keys = keys
}

func (v *verifier) identify(r *http.Request, mayFetch bool) (*player, *refusal) {
	text := bearer(r)
	if text == "" {
		return nil, refuse(missingJWT, "send the header Authorization: Bearer JWT")
	} else if len(text) > maxJWTBytes {
		return nil, refuse(jwtTooLarge, fmt.Sprintf("the JWT is over %d bytes", maxJWTBytes))
	}
	token, err := v.parser.Parse(text, v.keys)
	if mayFetch && v.set != nil && mayNeedNewKey(token, err) {
		v.set.awaitFetch(r.Context())
		token, err = v.parser.Parse(text, v.keys)
	}
	if err != nil {
		return nil, explain(err)
	}
	if refused := v.checkPurpose(token); refused != nil {
		return nil, refused
	}
	claims := token.Claims.(jwt.MapClaims)
	id, refused := v.clientID(claims)
	if refused != nil {
		return nil, refused
	}
	caller := &player{id: id}
	return caller, v.pack(claims, &caller.userData)
}

// checkPurpose refuses a JWT that the issuer did sign, but for some other use.
func (v *verifier) checkPurpose(token *jwt.Token) *refusal {
	_, critical := token.Header["crit"]
	kind, _ := token.Header["typ"].(string)
	audiences, err := token.Claims.GetAudience()
	switch {
	case critical:
		return refuse(malformedJWT, "the JWT's header has crit, and no extension is known here")
	case slices.Contains(otherTypes, strings.TrimPrefix(strings.ToLower(kind), "application/")):
		return refuse(badClaims, "the JWT's typ is not one for signing in")
	case v.audience == "" && (err != nil || len(audiences) > 0):
		return refuse(badClaims, "the JWT is for an audience, and the backend was given no --audience")
	}
	return nil
}

func (v *verifier) clientID(claims jwt.MapClaims) (uint64, *refusal) {
	subject, _ := claims[v.subjectClaim].(string)
	if number, ok := claims[v.subjectClaim].(json.Number); ok && v.subjectClaim != "sub" { // the standard makes sub a string
		subject = number.String()
	}
	if subject == "" {
		return 0, refuse(badClaims, "the JWT has no subject in the claim "+v.subjectClaim)
	} else if !v.numericSubject {
		return hashOf(subject), nil
	}
	// "07" is another subject than "7", and must not get its id.
	id, err := strconv.ParseUint(subject, 10, 64)
	if err != nil || strconv.FormatUint(id, 10) != subject {
		return 0, refuse(badClaims, "the JWT's subject is not a 64-bit decimal number")
	}
	return id, nil
}

// pack writes the chosen claims as a JSON object. A zero always follows it, so C can read it as a string.
func (v *verifier) pack(claims jwt.MapClaims, userData *netcode.UserData) *refusal {
	if len(v.claims) == 0 {
		return nil
	}
	chosen := map[string]any{}
	for _, name := range v.claims {
		if value, ok := claims[name]; ok {
			chosen[name] = value
		}
	}
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(chosen); err != nil {
		return refuse(badClaims, "the JWT's claims cannot be written as JSON")
	}
	text := bytes.TrimSpace(buffer.Bytes())
	if len(text) >= len(userData) {
		return refuse(userDataTooLarge, fmt.Sprintf("the claims %s take %d bytes, and a token has room for %d",
			strings.Join(v.claims, ", "), len(text), len(userData)-1))
	}
	copy(userData[:], text)
	return nil
}

// explain puts a parser's error in our own words, since its own may quote the JWT.
func explain(err error) *refusal {
	switch {
	case errors.Is(err, jwt.ErrTokenMalformed):
		return refuse(malformedJWT, "the bearer token is not a JWT")
	case errors.Is(err, jwt.ErrTokenUnverifiable):
		return refuse(badSignature, "the JWT names a key or an algorithm that is not known here")
	case errors.Is(err, jwt.ErrTokenSignatureInvalid):
		return refuse(badSignature, "the JWT is signed with the wrong key or algorithm")
	case errors.Is(err, jwt.ErrTokenExpired):
		return refuse(expiredJWT, "the JWT has expired")
	case errors.Is(err, jwt.ErrTokenNotValidYet):
		return refuse(badClaims, "the JWT is not valid yet")
	case errors.Is(err, jwt.ErrTokenInvalidIssuer):
		return refuse(badClaims, "the JWT is from another issuer")
	case errors.Is(err, jwt.ErrTokenInvalidAudience):
		return refuse(badClaims, "the JWT is for another audience")
	default:
		return refuse(badClaims, "the JWT's exp, iss or aud is missing, or a claim has the wrong type")
	}
}

// trustAnyone is for development. The bearer token is the subject itself, and a caller with none is a new player.
func (o *options) trustAnyone(r *http.Request, _ bool) (*player, *refusal) {
	// A web page can reach loopback too: from its own origin, or by pointing its host's name there.
	if host := (&url.URL{Host: r.Host}).Hostname(); !serving.IsLoopback(host) || !o.listen.Admits(r) {
		return nil, refuse(notLocal, "with --dev, only programs on this machine get tokens, and web pages do not unless --origin names them")
	}
	subject := bearer(r)
	if subject == "" {
		subject = rand.Text()
	}
	return &player{id: hashOf(subject)}, nil
}

func bearer(r *http.Request) string {
	scheme, text, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(text)
}

// hashOf makes a client id. It takes no key, so that ids outlast a rotation.
func hashOf(subject string) uint64 {
	sum := sha256.Sum256([]byte(subject))
	return binary.BigEndian.Uint64(sum[:])
}
