package gateway

import (
	"net/netip"
	"sync"
)

// peerSlots limits the number of peers, in total and for each caller. A peer holds a slot from its offer until it ends.
// It is safe for concurrent use.
type peerSlots struct {
	maxPeers, maxPerCaller int

	mutex    sync.Mutex
	taken    int
	byCaller map[netip.Prefix]int
}

func (s *peerSlots) take(caller netip.Prefix) *refusal {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case s.byCaller[caller] >= s.maxPerCaller:
		return &refusal{reason: tooManyPeers, detail: "this address has too many connections", wait: fullWait}
	case s.taken >= s.maxPeers:
		return &refusal{reason: gatewayFull, detail: "the gateway is full", wait: fullWait}
	}
	s.taken++
	s.byCaller[caller]++
	return nil
}

func (s *peerSlots) free(caller netip.Prefix) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.taken--
	s.byCaller[caller]--
	if s.byCaller[caller] == 0 {
		delete(s.byCaller, caller)
	}
}

func (s *peerSlots) count() float64 {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return float64(s.taken)
}
