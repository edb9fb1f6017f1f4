// Package voucher is how the backend tells a gateway which game servers a browser may reach. A voucher is a JWT that
// the page carries from one to the other. Its key is not the game's, so a gateway can neither read nor mint a token.
package voucher

import (
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/libnetcode/libnetcode/netcode"
)

const (
	// Header is the one in which the backend gives a voucher.
	Header   = "Netcode-Voucher"
	audience = "netcode-gateway"
	// clockLeeway is how far the backend's clock may be from the gateway's.
	clockLeeway = 30 * time.Second
)

// The errors of [Check]. Each is a sentence for the player, and quotes nothing of the voucher.
var (
	ErrInvalid     = errors.New("the voucher is malformed, or was signed under another key than the gateway's")
	ErrExpired     = errors.New("the voucher has expired; fetch another with a new token")
	ErrOtherServer = errors.New("the voucher does not name that server")
)

type claims struct {
	jwt.RegisteredClaims
	Servers []netip.AddrPort `json:"servers"`
}

var parser = jwt.NewParser(jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}),
	jwt.WithAudience(audience), jwt.WithExpirationRequired(), jwt.WithLeeway(clockLeeway))

// Sign returns a voucher for some servers.
func Sign(key *netcode.Key, servers []netip.AddrPort, expires time.Time) (string, error) {
	registered := jwt.RegisteredClaims{Audience: jwt.ClaimStrings{audience}, ExpiresAt: jwt.NewNumericDate(expires)}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims{registered, servers}).SignedString(key[:])
}

// Check returns nil if a voucher is signed under one of some keys, is still good, and names a server.
func Check(keys []*netcode.Key, text string, server netip.AddrPort) error {
	var set jwt.VerificationKeySet
	for _, key := range keys {
		set.Keys = append(set.Keys, key[:])
	}
	var read claims
	token, err := parser.ParseWithClaims(text, &read, func(*jwt.Token) (any, error) { return set, nil })
	switch {
	case errors.Is(err, jwt.ErrTokenExpired):
		return ErrExpired
	case err != nil || token.Header["crit"] != nil:
		return ErrInvalid
	case !server.IsValid() || !slices.ContainsFunc(read.Servers, func(named netip.AddrPort) bool { return unmap(named) == unmap(server) }):
		return ErrOtherServer
	}
	return nil
}

func unmap(address netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}
