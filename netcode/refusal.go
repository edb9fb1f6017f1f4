package netcode

import (
	"fmt"
	"net/netip"

	"github.com/libnetcode/libnetcode/internal/throttle"
)

// Refusal is a reason for which a datagram was dropped or a connection was refused. A server tells the sender of only
// two reasons: that it is full, and that the token is too old. The others show only in [Refusals] and the log.
type Refusal int

// The reasons. New ones are added at the end.
const (
	RefusedMalformed Refusal = iota
	RefusedUnknownSender
	RefusedUnexpected
	RefusedReplay
	RefusedForgery
	RefusedVersion
	RefusedProtocolID
	RefusedExpired
	RefusedBeforeStart
	RefusedWrongKey
	RefusedBadToken
	RefusedWrongAddress
	RefusedAddressConnected
	RefusedClientConnected
	RefusedAlreadyUsed
	RefusedHistoryFull
	RefusedHandshakesFull
	RefusedChallenge
	RefusedServerFull
	RefusedTooFast
	RefusedNotLocal
	RefusedFlood

	refusalCount
)

var refusalCauses = [refusalCount]string{
	RefusedMalformed:        "the datagram has an impossible size, type or sequence",
	RefusedUnknownSender:    "the sender has no connection or handshake",
	RefusedUnexpected:       "the packet does not belong at this point of the connection",
	RefusedReplay:           "the packet has arrived before, or is too old to tell",
	RefusedForgery:          "the packet fails authentication",
	RefusedVersion:          "its protocol version is not accepted",
	RefusedProtocolID:       "its token has the wrong protocol id",
	RefusedExpired:          "its token has expired",
	RefusedBeforeStart:      "its token may have been minted before the server started",
	RefusedWrongKey:         "its token was sealed with the wrong key",
	RefusedBadToken:         "the sealed part of its token is malformed",
	RefusedWrongAddress:     "this server's address is not in its token",
	RefusedAddressConnected: "its address is already connected",
	RefusedClientConnected:  "its client id is already connected",
	RefusedAlreadyUsed:      "its token is already used",
	RefusedHistoryFull:      "the token history is full, or its client id has too many live tokens",
	RefusedHandshakesFull:   "too many handshakes are under way",
	RefusedChallenge:        "it answered a challenge from another handshake",
	RefusedServerFull:       "the server is full",
	RefusedTooFast:          "the session's client has exceeded its inbound rate limit",
	RefusedNotLocal:         "it is not on loopback, and anyone could have minted its token",
	RefusedFlood:            "the system dropped it unread, as part of a flood or for want of room",
}

// String returns the cause as a clause.
func (r Refusal) String() string {
	if r < 0 || r >= refusalCount {
		return fmt.Sprintf("refusal %d", int(r))
	}
	return refusalCauses[r]
}

// Refusals counts refused datagrams by reason. A client repeats its request ten times a second, and
// each one counts.
type Refusals struct{ counts [refusalCount]uint64 }

// Count returns the count for a reason, or 0 for a reason that does not exist.
func (r Refusals) Count(reason Refusal) uint64 {
	if reason < 0 || reason >= refusalCount {
		return 0
	}
	return r.counts[reason]
}

// All yields each reason with its count.
func (r Refusals) All(yield func(Refusal, uint64) bool) {
	for reason, count := range r.counts {
		if !yield(Refusal(reason), count) {
			return
		}
	}
}

func (r *Refusals) count(reason Refusal) { r.counts[reason]++ }

// refusalLog writes at most one line a second for each reason. The first line for each also goes to [Environment.Report].
type refusalLog [refusalCount]struct {
	throttle.Line
	reported bool
}

// write logs a refusal. detail is called only if the line is written.
func (l *refusalLog) write(e *endpoint, reason Refusal, from netip.AddrPort, detail func() string) {
	level := LogError
	if reason == RefusedAddressConnected {
		level = LogDebug // every slow handshake leaves a few late requests behind
	}
	suffix, allowed := l[reason].Allow(e.now)
	reports := level == LogError && e.env.Report != nil && !l[reason].reported
	if !allowed || (e.env.Log == nil && !reports) {
		return
	}
	line := fmt.Sprintf("refused a connection from %v: %v", from, reason)
	if detail != nil {
		line += " (" + detail() + ")"
	}
	if reports {
		l[reason].reported = true
		e.env.Report(line)
	}
	if e.env.Log != nil {
		e.env.Log(level, line+suffix)
	}
}
