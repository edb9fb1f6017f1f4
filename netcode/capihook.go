package netcode

import (
	"net/netip"
	"time"

	"github.com/libnetcode/libnetcode/internal/capihook"
)

// This file implements package capihook, for the functions of netcode.h that a Go program has no use for.

type (
	capiServer struct{ server *Server }
	capiClient struct{ client *Client }
)

// ForCAPI is for this module's C layer, and is not part of the public API.
func (s *Server) ForCAPI() capihook.Server[ServerEvent] { return capiServer{s} }

// ForCAPI is for this module's C layer, and is not part of the public API.
func (c *Client) ForCAPI() capihook.Client[ClientEvent] { return capiClient{c} }

func (hook capiServer) Inject(from netip.AddrPort, data []byte) (ServerEvent, bool) {
	s := hook.server
	route, ok := s.transports.routeTo(from)
	if !ok {
		s.refused.count(RefusedUnknownSender)
		return ServerEvent{}, false
	}
	defer s.transports.flush()
	return s.receive(route, data)
}

func (hook capiServer) NextSequence(index int) uint64 {
	slot := hook.server.slots.at(index)
	switch {
	case slot == nil:
		return 0
	case slot.conn == nil:
		return slot.loopback.sequence // which is 0 in a free slot
	default:
		return slot.conn.Sequence
	}
}

func (hook capiServer) SetMinTokenLifetime(lifetime time.Duration) {
	f := &hook.server.acceptor.freshness
	if lifetime > 0 {
		f.shortest = min(uint64(wholeSeconds(lifetime)), f.longest)
	}
}

func (hook capiClient) Inject(from netip.AddrPort, data []byte) (ClientEvent, bool) {
	route, _ := hook.client.transports.routeTo(from) // with no transport, the route matches no server
	return hook.client.receive(route, data)
}

func (hook capiClient) NextSequence() uint64 {
	c := hook.client
	if c.conn != nil {
		return c.conn.Sequence
	}
	return c.loopback.sequence
}
