// Package tokenhistory is a server's history of connect tokens, which lets each token admit one connection.
// It holds no keys and reads no clock.
package tokenhistory

import (
	"errors"
	"time"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/wire"
)

// perClientDivisor limits one client id to an eighth of the history, so that one player cannot fill it.
const perClientDivisor = 8

// Why a token is refused.
var (
	ErrUsed    = errors.New("the token has been used")
	ErrExpired = errors.New("the token has expired")
	ErrFull    = errors.New("the token history is full")
)

// Attempt is a request to connect with an authentic token.
type Attempt struct {
	Token    wire.Fingerprint
	ClientID uint64
	Expiry   uint64 // Unix seconds
	Route    conn.Route
	Salt     wire.Salt
	// Window is how long the same attempt may be repeated, from when the token was first seen. 0 is no limit.
	Window time.Duration
}

type entry struct {
	attempt   Attempt
	firstSeen time.Duration
	used      bool
	// expired stays set if the wall clock steps back. The entry then counts towards no limit, and is dropped when room is needed.
	expired bool
}

// History remembers each token that a server has seen until the token expires, and after that while it has room. Call Restart before using it.
type History struct {
	capacity        int
	entries         map[wire.Fingerprint]entry
	perClient       map[uint64]int
	expiredCount    int
	lastExpiryCheck uint64 // Unix seconds
	// lastDroppedExpiry is the latest expiry among the dropped entries. Without it, a wall clock that steps back would
	// let their tokens in again. It shuts out new tokens too until that clock has caught up, so entries are dropped as late as possible.
	lastDroppedExpiry uint64
}

// Restart sets the capacity, and forgets the tokens that never expire, which nothing else would remove.
func (h *History) Restart(capacity int) {
	if h.entries == nil {
		h.entries = map[wire.Fingerprint]entry{}
		h.perClient = map[uint64]int{}
	}
	h.capacity = capacity
	for _, e := range h.entries {
		if e.attempt.Expiry == wire.Never {
			delete(h.entries, e.attempt.Token)
			h.release(e.attempt.ClientID)
		}
	}
}

// Admit decides whether an attempt may go on to a handshake, and returns when its token was first seen. The first
// attempt with a token is recorded. A later attempt is admitted only if it is identical, as a client's repeated
// requests are, so a token that is copied off the network is useless from another address.
func (h *History) Admit(attempt *Attempt, now time.Duration, unix uint64) (firstSeen time.Duration, err error) {
	h.markExpired(unix)
	if known, ok := h.entries[attempt.Token]; ok {
		if known.expired {
			return 0, ErrExpired
		}
		lapsed := attempt.Window > 0 && now-known.firstSeen >= attempt.Window
		if known.used || lapsed || known.attempt != *attempt {
			return 0, ErrUsed
		}
		return known.firstSeen, nil
	}
	if len(h.entries) >= h.capacity {
		h.dropExpired()
	}
	if attempt.Expiry <= h.lastDroppedExpiry {
		return 0, ErrExpired
	}
	if len(h.entries) >= h.capacity || h.perClient[attempt.ClientID] >= h.capacity/perClientDivisor {
		return 0, ErrFull
	}
	h.entries[attempt.Token] = entry{attempt: *attempt, firstSeen: now}
	h.perClient[attempt.ClientID]++
	return now, nil
}

// MarkUsed makes a token admit nobody from now on.
func (h *History) MarkUsed(token wire.Fingerprint) {
	if known, ok := h.entries[token]; ok {
		known.used = true
		h.entries[token] = known
	}
}

// markExpired marks the entries that have expired, at most once for each second of the wall clock.
func (h *History) markExpired(unix uint64) {
	if unix == h.lastExpiryCheck {
		return
	}
	h.lastExpiryCheck = unix
	for token, e := range h.entries {
		if !e.expired && e.attempt.Expiry <= unix {
			e.expired = true
			h.entries[token] = e
			h.expiredCount++
			h.release(e.attempt.ClientID)
		}
	}
}

func (h *History) dropExpired() {
	if h.expiredCount == 0 {
		return
	}
	h.expiredCount = 0
	for token, e := range h.entries {
		if e.expired {
			h.lastDroppedExpiry = max(h.lastDroppedExpiry, e.attempt.Expiry)
			delete(h.entries, token)
		}
	}
}

// release stops counting one token towards a client id's limit.
func (h *History) release(clientID uint64) {
	h.perClient[clientID]--
	if h.perClient[clientID] == 0 {
		delete(h.perClient, clientID)
	}
}
