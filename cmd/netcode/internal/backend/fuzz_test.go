package backend

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/MicahParks/jwkset"
	"github.com/stretchr/testify/require"
)

// FuzzSignIn publishes any key, and truly signs any header and claims, so that the changes get past the signature. A caller may be
// identified only by the signer's own key, and as the claims say.
func FuzzSignIn(f *testing.F) {
	encode := base64.RawURLEncoding.EncodeToString
	private := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{7}, ed25519.SeedSize))
	public := private.Public().(ed25519.PublicKey)
	const claims = `{"iss":"i","aud":["game"],"sub":"7","exp":4102444800,"nbf":1,"name":"Ann"}`
	for algorithm, key := range map[string]string{
		"EdDSA": `"kty":"OKP","crv":"Ed25519","key_ops":["verify"],"x":"` + encode(public) + `"`,
		"RS256": `"kty":"RSA","use":"sig","e":"AQAB","n":"` + encode(bytes.Repeat([]byte{0xc5}, 256)) + `"`,
		"ES256": `"kty":"EC","crv":"P-256","x":"axfR8uEsQkf4vOblY6RA8ncDfYEt6zOg9KE5RdiYwpY","y":"T-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU"`,
		"HS256": `"kty":"oct","k":"` + encode(public) + `"`,
	} {
		f.Add([]byte(`{"kid":"a","alg":"`+algorithm+`",`+key+`}`), []byte(`{"alg":"`+algorithm+`","kid":"a","typ":"JWT"}`), []byte(claims), false)
	}
	f.Add([]byte(`{"kty":"OKP","crv":"Ed25519","x":"`+encode(public)+`"}`), []byte(`{"alg":"EdDSA"}`), []byte(claims), true)

	f.Fuzz(func(t *testing.T, published, header, claims []byte, numericSubject bool) {
		key, err := parseKey(published)
		if err != nil {
			return
		}
		set := &keySet{}
		set.keys.Store(&[]jwkset.JWK{key})
		v := &verifier{issuer: "i", audience: "game", subjectClaim: "sub", numericSubject: numericSubject, claims: []string{"name"}}
		v.useKeys(set.find, publicAlgorithms)
		signed := encode(header) + "." + encode(claims)
		bearer := "Bearer " + signed + "." + encode(ed25519.Sign(private, []byte(signed)))
		caller, refused := v.identify(&http.Request{Header: http.Header{"Authorization": {bearer}}}, false)
		if refused != nil {
			return
		}

		require.Equal(t, public, key.Key())
		var read map[string]any
		decoder := json.NewDecoder(bytes.NewReader(claims))
		decoder.UseNumber()
		require.NoError(t, decoder.Decode(&read))
		expires, _ := read["exp"].(json.Number).Float64()
		require.Greater(t, expires, float64(time.Now().Add(-time.Minute).Unix()))
		require.Equal(t, "i", read["iss"])
		require.Contains(t, read["aud"], "game")
		subject := read["sub"].(string)
		if numericSubject {
			id, _ := json.Marshal(caller.id)
			require.Equal(t, subject, string(id))
		} else {
			require.Equal(t, hashOf(subject), caller.id)
		}
		userData, _, isEnded := strings.Cut(string(caller.userData[:]), "\x00")
		require.True(t, isEnded && json.Valid([]byte(userData)), userData)
	})
}
