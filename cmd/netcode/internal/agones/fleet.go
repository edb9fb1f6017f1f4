package agones

import (
	"context"
	"errors"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/seats"
)

const (
	// cacheFor is how long the allocator's answer is reused, when it says that a match is running or that no server is free.
	cacheFor = time.Second
	// pollInterval is how often a request looks for the answer that another is fetching.
	pollInterval = 100 * time.Millisecond
	storeTimeout = 3 * time.Second
	leaseTime    = allocationTimeout + time.Second

	// AssignTimeout is how long a player should wait for [Fleet.Assign]. That outlasts the lease of a replica that was
	// killed, and the allocation that then takes its place.
	AssignTimeout = leaseTime + 2*time.Second
)

// Rules returns those for the store of a fleet whose matches have so many players.
func Rules(matchSize int) seats.Rules {
	return seats.Rules{MatchSize: matchSize, Trust: cacheFor, Lease: leaseTime}
}

// Fleet assigns players to matches, and fills each match before it opens another. It is safe for concurrent use.
//
// Its store counts the players. Agones hides a server while it allocates it, so a count kept in Agones would spread
// players who arrive together over several servers.
type Fleet struct {
	Allocator *Allocator
	Seats     seats.Store

	exhaustedAt atomic.Pointer[time.Time]
}

// Assign returns a player's server: the one that it has, for as long as that runs, or else the one that is filling.
// The error is [ErrNoServer] if that would take a new server and there is none.
func (f *Fleet) Assign(ctx context.Context, clientID uint64) (netip.AddrPort, error) {
	// A player who hangs up must not leave behind a lease, or a server that nobody knows of.
	uninterrupted := context.WithoutCancel(ctx)
	for ctx.Err() == nil {
		seat, err := f.seat(uninterrupted, clientID)
		switch {
		case err != nil:
			return netip.AddrPort{}, err
		case seat.Next == seats.Join:
			return seat.Server, nil
		case seat.Next == seats.Wait:
			pause(ctx, pollInterval)
		default:
			if err := f.askAndReport(uninterrupted, seat); err != nil {
				return netip.AddrPort{}, err
			}
		}
	}
	return netip.AddrPort{}, ctx.Err()
}

func (f *Fleet) seat(ctx context.Context, clientID uint64) (seats.Seat, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return f.Seats.Seat(ctx, clientID)
}

func (f *Fleet) askAndReport(ctx context.Context, seat seats.Seat) error {
	outcome, err := f.ask(ctx, &seat)
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return errors.Join(err, f.Seats.Report(ctx, seat, outcome))
}

// ask gets a server for a match that has none, and otherwise learns whether its server still runs.
func (f *Fleet) ask(ctx context.Context, seat *seats.Seat) (seats.Outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, allocationTimeout)
	defer cancel()
	if seat.Server.IsValid() {
		running, err := f.Allocator.isRunning(ctx, seat.Label)
		switch {
		case err != nil:
			return seats.Unknown, err
		case running:
			return seats.Running, nil
		default:
			return seats.Ended, nil
		}
	}

	if at := f.exhaustedAt.Load(); at != nil && time.Since(*at) < cacheFor {
		return seats.NotAllocated, ErrNoServer
	}
	server, err := f.Allocator.take(ctx, seat.Label)
	if errors.Is(err, ErrNoServer) {
		f.exhaustedAt.Store(new(time.Now()))
	}
	if err != nil {
		return seats.NotAllocated, err
	}
	seat.Server = server
	return seats.Running, nil
}
