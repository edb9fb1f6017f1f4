package netcode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/sessionhook"
	"github.com/libnetcode/libnetcode/internal/tokenhistory"
	"github.com/libnetcode/libnetcode/internal/wire"
)

// maxTokensPerPoll limits how many requests' tokens are decrypted in one poll. Decrypting a token costs as much as
// handling many other datagrams, and anyone can forge a request. A real client that is skipped asks again a tenth of a
// second later.
const maxTokensPerPoll = 512

// acceptor is the part of a server that handles datagrams from unconnected addresses. This file checks their connection
// requests, cheapest check first. handshake.go takes a valid request through the challenge to a slot.
type acceptor struct {
	*endpoint
	slots      *slots
	admission  sessionhook.Admission // nil unless a session owns the server
	reconnects bool                  // see [Server.ForSession]
	log        refusalLog
	flood      floodGuard

	protocolID  uint64
	addresses   []netip.AddrPort
	onlyVersion Version // 0 for both
	keys        keyRing

	freshness    freshness
	tokens       tokenhistory.History
	tokensOpened int // since the last poll ended

	handshakes        map[conn.Route]*handshake
	capacity          int // the maximum number of handshakes, and of tokens in the history
	lastExpiryCheck   time.Duration
	sequence          uint64 // of the next packet that belongs to no connection
	challengeKey      Key
	challengeSequence uint64

	// The request that is being checked, and its decrypted token. They are fields so that a flood of requests allocates
	// little.
	incoming wire.Request
	private  wire.Private
}

func (a *acceptor) configure(config *ServerConfig, e *endpoint, s *slots) error {
	a.endpoint = e
	a.slots = s
	a.protocolID = config.ProtocolID
	a.freshness = newFreshness(config)
	a.flood = newFloodGuard(e.transports.all, e.now)

	if config.Addresses == nil {
		for _, transport := range e.transports.all {
			a.addresses = append(a.addresses, transport.Address())
		}
	}
	for _, address := range config.Addresses {
		if !address.IsValid() {
			return errors.New("one of the server's addresses is not set")
		}
		if route, ok := e.transports.routeToAnyForm(address); ok && address.Port() == 0 {
			address = netip.AddrPortFrom(address.Addr(), e.transports.all[route.Transport].Address().Port())
		}
		a.addresses = append(a.addresses, address)
	}
	return nil
}

func (a *acceptor) start() {
	a.capacity = max(2048, 4*len(a.slots.all))
	a.tokens.Restart(a.capacity)
	a.handshakes = map[conn.Route]*handshake{}
	a.freshness.start(a.env.Date())

	a.env.randomise(a.challengeKey[:])
	a.challengeSequence = 0

	// Under 1.02 every server that a token names seals with the same key. Starting at a random point
	// of [2^63, 2^63 + 2^62) keeps their denials and challenges from sharing a nonce.
	var random [8]byte
	a.env.randomise(random[:])
	a.sequence = 1<<63 | binary.LittleEndian.Uint64(random[:])>>2
}

func (a *acceptor) stop() {
	for _, h := range a.handshakes {
		a.abandon(h)
	}
	clear(a.challengeKey[:])
	a.flood.stop()
}

// refuse counts and logs a refused connection. It always returns false, so that a failed check can return its result.
func (a *acceptor) refuse(reason Refusal, from conn.Route, detail func() string) bool {
	a.refused.count(reason)
	a.log.write(a.endpoint, reason, from.Address, detail)
	return false
}

// handleRequest handles a datagram that claims to be a connection request.
func (a *acceptor) handleRequest(from conn.Route, datagram []byte) {
	switch err := a.incoming.Parse(datagram); {
	case errors.Is(err, wire.ErrRequestVersion):
		a.refuse(RefusedVersion, from, nil)
		return
	case err != nil:
		a.refused.count(RefusedMalformed)
		return
	}
	a.flood.noteRequest(from)
	if !a.checkClearFields(from) {
		return
	}
	if a.tokensOpened == maxTokensPerPoll {
		a.refuse(RefusedHandshakesFull, from, func() string { return fmt.Sprintf("over %d requests came in one frame", maxTokensPerPoll) })
		return
	}
	a.tokensOpened++

	defer a.private.Wipe()
	key, err := a.keys.open(&a.incoming.Envelope, &a.private)
	if a.ignoresClientID(key) {
		a.private.ClientID = math.MaxUint64 // all tokens under this key then count towards one client id's limit in the history
	}
	unix := a.env.unix()
	if !a.checkPrivateToken(from, key, err) || !a.checkDates(from, key, unix) {
		return
	}

	attempt := tokenhistory.Attempt{
		Token: a.incoming.Fingerprint(), ClientID: a.private.ClientID, Expiry: a.incoming.Expiry,
		Route: from, Salt: a.incoming.Salt,
	}
	if a.incoming.Version == Version103 {
		attempt.Window = max(0, timeoutOf(&a.private.Grant))
	}
	switch firstSeen, err := a.tokens.Admit(&attempt, a.now, unix); {
	case err == nil:
		a.answerRequest(&attempt, key, firstSeen)
	case errors.Is(err, tokenhistory.ErrFull):
		a.refuse(RefusedHistoryFull, from, a.describeClient)
	case errors.Is(err, tokenhistory.ErrExpired):
		a.refuse(RefusedExpired, from, a.describeClient)
		a.denyStale(from, key)
	default:
		a.refuse(RefusedAlreadyUsed, from, a.describeClient)
	}
}

// checkClearFields makes the checks that need no decryption.
func (a *acceptor) checkClearFields(from conn.Route) bool {
	request := &a.incoming
	_, connected := a.slots.byRoute[from]
	switch {
	case a.onlyVersion != 0 && request.Version != a.onlyVersion:
		return a.refuse(RefusedVersion, from, func() string {
			return fmt.Sprintf("it speaks %v, and this server only %v", request.Version, a.onlyVersion)
		})
	case request.ProtocolID != a.protocolID:
		return a.refuse(RefusedProtocolID, from, func() string {
			return fmt.Sprintf("%#x, where this server has %#x", request.ProtocolID, a.protocolID)
		})
	case connected && !a.reconnects:
		return a.refuse(RefusedAddressConnected, from, nil)
	}
	return true
}

// checkPrivateToken checks the decrypted part of the token. openErr is the error from decrypting it.
func (a *acceptor) checkPrivateToken(from conn.Route, key KeyID, openErr error) bool {
	index, connected := a.slots.byRoute[from]
	switch {
	case errors.Is(openErr, wire.ErrWrongKey):
		return a.refuse(RefusedWrongKey, from, nil)
	case openErr != nil:
		return a.refuse(RefusedBadToken, from, openErr.Error)
	case a.whyKeyRefuses(key, from) != "":
		return a.refuse(RefusedNotLocal, from, func() string { return a.whyKeyRefuses(key, from) })
	case !slices.ContainsFunc(a.private.Addresses, a.isOwnAddress):
		return a.refuse(RefusedWrongAddress, from, func() string {
			return fmt.Sprintf("the token names %v, and this server is %v", a.private.Addresses, a.addresses)
		})
	case connected && a.slots.all[index].ID != a.private.ClientID:
		return a.refuse(RefusedAddressConnected, from, nil)
	case a.isClientIDTaken(a.private.ClientID, key):
		return a.refuse(RefusedClientConnected, from, a.describeClient)
	}
	return true
}

// isOwnAddress reports whether an address in a token names this server. A server whose address is 0.0.0.0 or :: matches
// each IP address of its machine. It must not match every address, or one token could be used on each server of a
// fleet.
func (a *acceptor) isOwnAddress(address netip.AddrPort) bool {
	address = canonical(address)
	for _, own := range a.addresses {
		if canonical(own) == address {
			return true
		}
		route, reachable := a.transports.routeTo(own)
		if !reachable || own == sessionhook.InsecureAddress || !own.Addr().IsUnspecified() || own.Port() != address.Port() {
			continue
		}
		if local, ok := findInterface[addressOwner](a.transports.all[route.Transport]); ok && local.Owns(address.Addr()) {
			return true
		}
	}
	return false
}

// checkDates refuses a token that has expired or may be older than the server. It tells the client, which can then
// fetch another token.
func (a *acceptor) checkDates(from conn.Route, key KeyID, unix uint64) bool {
	expiry := a.incoming.Expiry
	switch {
	case expiry <= unix:
		a.refuse(RefusedExpired, from, func() string { return fmt.Sprintf("%d s ago by this server's clock", unix-expiry) })
	case a.freshness.mayBeUsed(expiry, &a.private):
		a.refuse(RefusedBeforeStart, from, func() string { return a.freshness.explain(&a.private) })
	default:
		return true
	}
	a.denyStale(from, key)
	return false
}

func (a *acceptor) isFull(clientID uint64, key KeyID) bool {
	return a.slots.full() || (a.admission != nil && a.admission.IsFull(clientID, uint32(key)))
}

func (a *acceptor) ignoresClientID(key KeyID) bool {
	return a.admission != nil && a.admission.IgnoresClientID(uint32(key))
}

func (a *acceptor) isClientIDTaken(clientID uint64, key KeyID) bool {
	return !a.ignoresClientID(key) && ((a.slots.ids[clientID] > 0 && !a.reconnects) || (a.admission != nil && a.admission.IsClientIDTaken(clientID)))
}

func (a *acceptor) describeClient() string { return fmt.Sprintf("client %d", a.private.ClientID) }
