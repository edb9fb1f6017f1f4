// Package seats keeps which match each player is in, and which game server each match has. [Memory] does so for one
// backend, and [Valkey] for several.
//
// A player gets a seat at once, before its match has a server, so that many matches can wait for the allocator at the same time.
// One request holds a match's lease, and asks the allocator for its server or whether that still runs. The others wait for its answer.
package seats

import (
	"context"
	"net/netip"
	"time"
)

// Store is safe for concurrent use, and each of its calls is atomic.
type Store interface {
	// Seat returns a player's match. A player with none takes a seat in the match that is filling, or else opens a new one.
	Seat(ctx context.Context, clientID uint64) (Seat, error)
	// Report ends a lease with what its holder has learnt. It does nothing if the lease has passed to another request.
	Report(ctx context.Context, seat Seat, outcome Outcome) error
}

// Rules are the same for all the users of a store.
type Rules struct {
	MatchSize int
	// Trust is how long a server counts as running after it was reported so.
	Trust time.Duration
	// Lease is how long the other requests wait for a holder that does not report, as when its process was killed.
	Lease time.Duration
}

// Seat is a player's match, and what the player's request must do about it.
type Seat struct {
	Next Step
	// Label names the match's server to the allocator.
	Label string
	// Server is not valid until one has been reported.
	Server netip.AddrPort

	match string
	lease int64 // counts the match's leases
}

// Step is what a request does next.
type Step string

// The steps.
const (
	Join Step = "join" // the server is running
	Wait Step = "wait" // another request holds the lease
	Ask  Step = "ask"  // this request holds the lease, and must ask the allocator and then report
)

// Outcome is what the holder of a lease has learnt.
type Outcome string

// The outcomes.
const (
	// Running says that the match's server is at [Seat.Server].
	Running Outcome = "running"
	// Ended says that the match's server has gone. Its players lose their seats.
	Ended Outcome = "ended"
	// Unknown says that the allocator did not tell whether the match's server is running.
	Unknown Outcome = "unknown"
	// NotAllocated says that the match got no server, so its players lose their seats. The allocator may have labelled
	// a server although it failed, so the next new match gets the same label.
	NotAllocated Outcome = "not allocated"
)
