package voucher

import (
	"net/netip"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode"
)

var (
	key, otherKey = &netcode.Key{1}, &netcode.Key{2}
	keys          = []*netcode.Key{key}
	server        = netip.MustParseAddrPort("127.0.0.1:4000")
)

func TestAVoucherIsGoodOnlyForItsServersItsKeyAndItsTime(t *testing.T) {
	second := netip.MustParseAddrPort("[::1]:4000")
	sign := func(left time.Duration) string {
		text, err := Sign(key, []netip.AddrPort{server, second}, time.Now().Add(left))
		require.NoError(t, err)
		return text
	}
	good := sign(time.Minute)
	require.NoError(t, Check(keys, good, server))
	require.NoError(t, Check([]*netcode.Key{otherKey, key}, good, second))
	require.NoError(t, Check(keys, sign(-clockLeeway/2), server))

	for _, other := range []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:4001"), netip.MustParseAddrPort("127.0.0.2:4000"), {}} {
		require.ErrorIs(t, Check(keys, good, other), ErrOtherServer)
	}
	require.ErrorIs(t, Check([]*netcode.Key{otherKey}, good, server), ErrInvalid)
	require.ErrorIs(t, Check(keys, sign(-2*clockLeeway), server), ErrExpired)
}

func TestAnotherBackendCanSignAVoucherAndNoOtherJWTIsOne(t *testing.T) {
	check := func(method jwt.SigningMethod, secret any, change func(*jwt.Token, jwt.MapClaims)) error {
		claims := jwt.MapClaims{"aud": "netcode-gateway", "exp": time.Now().Add(time.Minute).Unix(), "servers": []string{server.String()}}
		token := jwt.NewWithClaims(method, claims)
		change(token, claims)
		text, err := token.SignedString(secret)
		require.NoError(t, err)
		return Check(keys, text, server)
	}
	unchanged := func(*jwt.Token, jwt.MapClaims) {}
	require.NoError(t, check(jwt.SigningMethodHS256, key[:], unchanged))
	require.ErrorIs(t, check(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, unchanged), ErrInvalid)
	require.ErrorIs(t, check(jwt.SigningMethodHS512, key[:], unchanged), ErrInvalid)
	for name, change := range map[string]func(*jwt.Token, jwt.MapClaims){
		"no expiry":        func(_ *jwt.Token, c jwt.MapClaims) { delete(c, "exp") },
		"no audience":      func(_ *jwt.Token, c jwt.MapClaims) { delete(c, "aud") },
		"another audience": func(_ *jwt.Token, c jwt.MapClaims) { c["aud"] = "game" },
		"a name":           func(_ *jwt.Token, c jwt.MapClaims) { c["servers"] = []string{"localhost:4000"} },
		"crit":             func(j *jwt.Token, _ jwt.MapClaims) { j.Header["crit"] = []string{"b64"} },
	} {
		require.ErrorIs(t, check(jwt.SigningMethodHS256, key[:], change), ErrInvalid, name)
	}
	require.ErrorIs(t, Check(keys, "null", server), ErrInvalid)
}
