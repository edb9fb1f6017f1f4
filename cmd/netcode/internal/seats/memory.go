package seats

import (
	"context"
	"crypto/rand"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// maxPlayers bounds a [Memory]. Beyond it, the player who has been quiet for longest is forgotten.
const maxPlayers = 1 << 18

// Memory is a [Store] for one process.
type Memory struct {
	rules Rules

	mutex       sync.Mutex
	matchOf     *simplelru.LRU[uint64, *match] // by client id
	leased      map[string]*match              // by id
	filling     *match
	spareLabels []string
}

type match struct {
	id, label string
	players   int
	server    netip.AddrPort
	over      bool

	lease                     int64
	leasedUntil, trustedUntil time.Time
}

// NewMemory returns an empty store.
func NewMemory(rules Rules) *Memory {
	matchOf, _ := simplelru.NewLRU[uint64, *match](maxPlayers, nil) // it fails only for a size below 1
	return &Memory{rules: rules, matchOf: matchOf, leased: map[string]*match{}}
}

// Seat is that of [Store].
func (s *Memory) Seat(_ context.Context, clientID uint64) (Seat, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	m, seated := s.matchOf.Get(clientID)
	if !seated || m.over {
		m = s.matchWithRoom()
		m.players++
		s.matchOf.Add(clientID, m)
	}

	next := Wait
	now := time.Now()
	if now.Before(m.trustedUntil) {
		next = Join
	} else if !now.Before(m.leasedUntil) {
		next = Ask
		m.lease++
		m.leasedUntil = now.Add(s.rules.Lease)
		s.leased[m.id] = m
	}
	return Seat{Next: next, Label: m.label, Server: m.server, match: m.id, lease: m.lease}, nil
}

func (s *Memory) matchWithRoom() *match {
	if s.filling != nil && !s.filling.over && s.filling.players < s.rules.MatchSize {
		return s.filling
	}
	id := rand.Text()
	s.filling = &match{id: id, label: id}
	if last := len(s.spareLabels) - 1; last >= 0 {
		s.filling.label = s.spareLabels[last]
		s.spareLabels = s.spareLabels[:last]
	}
	return s.filling
}

// Report is that of [Store].
func (s *Memory) Report(_ context.Context, seat Seat, outcome Outcome) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	m := s.leased[seat.match]
	if m == nil || m.lease != seat.lease {
		return nil
	}
	delete(s.leased, seat.match)
	m.leasedUntil = time.Time{}
	switch outcome {
	case Running:
		m.server = seat.Server
		m.trustedUntil = time.Now().Add(s.rules.Trust)
	case Ended:
		m.over = true
	case NotAllocated:
		m.over = true
		s.spareLabels = append(s.spareLabels, m.label)
	case Unknown:
	}
	return nil
}
