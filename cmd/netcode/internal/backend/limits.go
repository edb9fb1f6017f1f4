package backend

import (
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"github.com/valkey-io/valkey-go"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
)

// An address may send so many requests with no valid JWT, at once and then in each minute.
const failuresPerMinute = 30

// failureLimit limits the requests that have no valid JWT, by their address.
//
// Many players can share an address with an attacker, so a valid JWT is never refused for it. But an address that is over the
// limit makes no fetch of the issuer's keys, and all such addresses together get one core.
type failureLimit struct {
	next     identifier
	listen   *serving.Flags
	failures *serving.Limiter[netip.Prefix]
	oneCore  sync.Mutex
}

func limitFailures(next identifier, listen *serving.Flags) *failureLimit {
	return &failureLimit{next: next, listen: listen, failures: serving.NewLimiter[netip.Prefix](failuresPerMinute, failuresPerMinute)}
}

func (l *failureLimit) identify(r *http.Request) (*player, *refusal) {
	address := serving.CallerOf(l.listen.Caller(r))
	overLimit := l.failures.Exhausted(address, time.Now())
	if overLimit {
		l.oneCore.Lock()
		defer l.oneCore.Unlock()
	}
	caller, refused := l.next(r, !overLimit)
	if refused == nil {
		return caller, nil
	}
	// A player whose JWT has run out must hear that, and sign in again. Told to wait, it would send the same one for ever.
	if wait := l.failures.Wait(address, time.Now()); wait > 0 && refused.reason != expiredJWT {
		return nil, refuse(rateLimited, "this address has sent too many requests with no valid JWT; in this one, "+refused.detail).retryAfter(wait)
	}
	return nil, refused
}

// playerLimit counts a player's request and returns 0, or else returns how long it is until one is allowed.
type playerLimit func(ctx context.Context, clientID uint64) (time.Duration, error)

func limitInMemory(perMinute float64, burst int) playerLimit {
	limiter := serving.NewLimiter[uint64](perMinute, burst)
	return func(_ context.Context, clientID uint64) (time.Duration, error) {
		return limiter.Wait(clientID, time.Now()), nil
	}
}

//go:embed limits.lua
var limitSource string

// limitInStore shares the limit between the backends of one protocol id.
func limitInStore(client valkey.Client, protocolID uint64, perMinute float64, burst int) playerLimit {
	script := valkey.NewLuaScript(limitSource)
	arguments := []string{fmt.Sprint(60_000 / perMinute), strconv.Itoa(burst)}
	return func(ctx context.Context, clientID uint64) (time.Duration, error) {
		ctx, cancel := context.WithTimeout(ctx, storeTimeout)
		defer cancel()
		wait, err := script.Exec(ctx, client, []string{fmt.Sprintf("netcode:rate:%d:%d", protocolID, clientID)}, arguments).AsInt64()
		return time.Duration(wait) * time.Millisecond, err
	}
}
