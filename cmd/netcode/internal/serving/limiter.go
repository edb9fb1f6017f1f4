package serving

import (
	"net/netip"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// maxCallers bounds the limiter's memory. Beyond it, the caller who has been quiet for longest is forgotten.
const maxCallers = 1 << 17

// CallerOf returns what the limits on addresses count as one caller. An IPv6 host can use any address of its /64.
func CallerOf(address netip.Addr) netip.Prefix {
	caller, _ := address.Prefix(min(address.BitLen(), 64)) // that many bits always fit
	return caller
}

// Limiter has a bucket for each caller. It is safe for concurrent use.
type Limiter[Caller comparable] struct {
	perSecond rate.Limit
	burst     int
	buckets   *lru.Cache[Caller, *rate.Limiter]
}

// NewLimiter allows each caller so many requests in a minute, and so many at once.
func NewLimiter[Caller comparable](perMinute float64, burst int) *Limiter[Caller] {
	buckets, _ := lru.New[Caller, *rate.Limiter](maxCallers) // it fails only for a size below 1
	return &Limiter[Caller]{rate.Limit(perMinute / 60), burst, buckets}
}

// Wait counts a request and returns 0, or else returns how long it is until one is allowed.
func (l *Limiter[Caller]) Wait(caller Caller, now time.Time) time.Duration {
	bucket, known := l.buckets.Get(caller)
	if !known {
		bucket = rate.NewLimiter(l.perSecond, l.burst)
		if earlier, raced, _ := l.buckets.PeekOrAdd(caller, bucket); raced {
			bucket = earlier
		}
	}
	if bucket.AllowN(now, 1) {
		return 0
	}
	seconds := (1 - bucket.TokensAt(now)) / float64(l.perSecond)
	return max(time.Duration(seconds*float64(time.Second)), time.Millisecond)
}

// Exhausted reports whether a caller's next request would have to wait. It counts nothing.
func (l *Limiter[Caller]) Exhausted(caller Caller, now time.Time) bool {
	bucket, known := l.buckets.Peek(caller)
	return known && bucket.TokensAt(now) < 1
}
