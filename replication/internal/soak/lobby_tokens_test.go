package soak

import (
	"encoding/binary"
	"time"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/netcode"
)

// This file gives a lobby's clients their tokens, and steps the wall clock by which those expire. The backend and the server share that
// clock, as they do when a player hosts.

// ticket is a stay's token.
type ticket struct {
	token   []byte
	expires time.Time
	// wasValid is whether the wall clock has been short of the expiry at any time since the token was minted.
	wasValid, isSpent bool
	// A server that has restarted has forgotten the token, and goes by its age. That fails if the wall clock has gone back since it was minted.
	isForgotten, seemsNewer bool
}

func (l *lobby) wallClock() time.Time { return l.Date.Add(l.Now) }

func (l *lobby) stepWallClock() {
	step := pick[time.Duration](l, -1, 1) * l.span(0, pick(l, 5*time.Second, 2*time.Minute, 8*time.Hour))
	l.Date = l.Date.Add(step)
	l.hasSteppedBack = l.hasSteppedBack || step < -settleLimit
	for _, s := range l.stays {
		s.wasValid = s.wasValid || l.wallClock().Before(s.expires)
		s.seemsNewer = s.seemsNewer || step < 0
	}
}

// dial connects with a new token, which may have expired already, or with one that has been used.
func (n *node) dial() {
	n.stay = &stay{client: n}
	if n.spent != nil && n.injectingFaults && n.happens("spent-token", n.number, 0.1) {
		n.must(n.session.Connect(n.spent.token))
		return
	}
	minted := n.wallClock()
	if n.injectingFaults && n.happens("old-token", n.number, 0.1) {
		minted = minted.Add(-n.span(0, 2*netcode.DefaultTokenLifetime))
	}
	token := netcode.NewToken(simtest.ProtocolID, clientIDOf(n.number), minted, n.address)
	token.Version, token.Timeout = n.version, pick(n, 3*time.Second, 5*time.Second)
	binary.LittleEndian.PutUint32(token.UserData[:], uint32(len(n.stays)))
	n.stay.ticket = ticket{token: n.Mint(token), expires: token.Expires, wasValid: n.wallClock().Before(token.Expires)}
	n.stays = append(n.stays, n.stay)
	n.must(n.session.Connect(n.stay.token))
}

// admit requires a token to admit one connection, and none once it has expired.
func (l *lobby) admit(s *stay) {
	mayBeReused := s.isForgotten && s.seemsNewer
	if (s.isSpent && !mayBeReused) || !s.wasValid {
		l.failf("player %d is admitted at %v by a token that expires at %v, and is spent: %v", s.client.number, l.wallClock(), s.expires, s.isSpent)
	}
	s.isSpent, s.client.spent = true, &s.ticket
	s.isForgotten = false
	if l.hasSteppedBack {
		l.counts["joins after the wall clock was set back"]++
	}
}
