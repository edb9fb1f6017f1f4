package netcode

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"net/netip"
	"time"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/wire"
)

// DisconnectReason says why a client left a server's slot.
type DisconnectReason int

// The reasons.
const (
	DisconnectNone DisconnectReason = iota
	DisconnectTimedOut
	DisconnectByClient
	DisconnectByServer
	disconnectReplaced // only a session's server has this
)

// String returns the reason in words.
func (r DisconnectReason) String() string {
	switch r {
	case DisconnectNone:
		return "none"
	case DisconnectTimedOut:
		return "timed out"
	case DisconnectByClient:
		return "disconnected by the client"
	case DisconnectByServer:
		return "disconnected by the server"
	case disconnectReplaced:
		return "replaced by a new connection"
	}
	return fmt.Sprintf("reason %d", int(r))
}

// ClientInfo is what a server knows of a client. It outlasts the connection, until the slot is taken again.
type ClientInfo struct {
	Connected bool
	Reason    DisconnectReason // why it is not connected any more
	ID        uint64
	UserData  UserData
	// Loopback clients have none of the fields that follow.
	Loopback bool
	Address  netip.AddrPort
	Version  Version
	Key      KeyID // the private key that admitted it
}

type slot struct {
	conn        *conn.Conn // nil while the slot is free or holds a loopback client
	timeout     time.Duration
	confirmed   bool       // the client has shown that it knows it is connected
	ignoresID   bool       // its client id is not counted, so other clients may have the same id
	routed      bool       // slots.byRoute has this slot for its route
	contested   bool       // another client has sent from one of its addresses, so only ids tell their packets apart
	route       conn.Route // its key in slots.byRoute
	keepAlive   [8]byte    // the body of this slot's keep-alives
	secondRoute conn.Route // its key in slots.bySecondRoute
	loopback    loopbackSender
	ClientInfo
}

// slots is a server's clients, by index, route and id. The zero value has no slot.
type slots struct {
	all           []slot
	taken         int
	byRoute       map[conn.Route]int
	hints         []uint16 // by a hash of an address, the slot that last had one with that hash; see find
	bySecondRoute map[conn.Route]int
	idKey         Key            // of every [wire.IDGroup]; zeros until a connection is extended
	ids           map[uint64]int // how many slots hold each id: the game may give loopback clients any
}

func newSlots(count int) slots {
	const hintsPerSlot = 16
	return slots{
		all: make([]slot, count), byRoute: make(map[conn.Route]int, count), hints: make([]uint16, hintsPerSlot*count),
		ids: make(map[uint64]int, count), bySecondRoute: map[conn.Route]int{},
	}
}

// find returns the slot that has a route. It tries the hint first, which takes less memory and time than the map. The hash
// is not secret, but a collision costs only the look-up in the map. There must be at least one slot.
func (s *slots) find(route conn.Route) (index int, found bool) {
	hint := s.hintFor(route.Address)
	if guess := &s.all[*hint]; guess.routed && guess.route == route {
		return int(*hint), true
	}
	index, found = s.byRoute[route]
	if found {
		*hint = uint16(index)
	}
	return index, found
}

// findPath is find for an extended packet, which may be on either path. The packet may yet prove to be another client's.
func (s *slots) findPath(path int, route conn.Route) (index int, found bool) {
	hint := s.hintFor(route.Address)
	if c := s.all[*hint].conn; c != nil && c.Paths[path].Route == route {
		return int(*hint), true
	}
	byRoute := s.byRoute
	if path == 1 {
		byRoute = s.bySecondRoute
	}
	index, found = byRoute[route]
	if found {
		*hint = uint16(index)
	}
	return index, found
}

// slotsPerGroup is the size of a [wire.IDGroup]. A larger group hides a client better from the server's other clients, and
// takes longer to search.
const slotsPerGroup = 16

// findID returns the slot whose connection id an extended packet has.
func (s *slots) findID(packet *wire.Packet) (index int, found bool) {
	first := uint64(packet.Group(&s.idKey)) * slotsPerGroup
	for i := first; i < min(first+slotsPerGroup, uint64(len(s.all))); i++ {
		if c := s.all[i].conn; c != nil && c.HasID(packet) {
			return int(i), true
		}
	}
	return 0, false
}

func (s *slots) hintFor(address netip.AddrPort) *uint16 {
	const goldenRatio = 0x9e3779b97f4a7c15 // multiplying by it mixes each bit into the high ones
	ip := address.Addr().As16()
	key := binary.BigEndian.Uint64(ip[:]) ^ binary.BigEndian.Uint64(ip[8:])<<16 ^ uint64(address.Port())
	index, _ := bits.Mul64(key*goldenRatio, uint64(len(s.hints)))
	return &s.hints[index]
}

func (s *slots) at(index int) *slot {
	if index < 0 || index >= len(s.all) {
		return nil
	}
	return &s.all[index]
}

func (s *slots) full() bool { return s.taken == len(s.all) }

// lowestFree must not be called when the slots are full.
func (s *slots) lowestFree() int {
	index := 0
	for s.all[index].Connected {
		index++
	}
	return index
}

func (s *slots) take(index int, client *slot) {
	client.Connected = true
	wire.KeepAlive{ClientIndex: uint32(index), MaxClients: uint32(len(s.all))}.Append(client.keepAlive[:0])
	s.all[index] = *client
	s.taken++
	s.countID(client, 1)
	if client.conn != nil {
		s.reroute(index, client.conn.Paths[0].Route)
	}
}

//go:noinline
func (s *slots) countID(client *slot, change int) {
	if client.ignoresID {
		return
	}
	s.ids[client.ID] += change
	if s.ids[client.ID] == 0 {
		delete(s.ids, client.ID)
	}
}

// reroute changes the route by which a client is found. The zero route removes it. If another client already has the
// route, that client keeps it, and this one is found only by its connection id.
func (s *slots) reroute(index int, route conn.Route) {
	client := &s.all[index]
	if client.routed {
		delete(s.byRoute, client.route)
		client.routed = false
	}
	if route.Address.IsValid() {
		client.route = route
		client.Address = route.Address
		if _, taken := s.byRoute[route]; !taken {
			s.byRoute[route] = index
			client.routed = true
		}
	}
}

// rerouteSecond is reroute for a client's second path. The last client to prove a route has it.
//
//go:noinline
func (s *slots) rerouteSecond(index int, route conn.Route) {
	client := &s.all[index]
	if s.bySecondRoute[client.secondRoute] == index {
		delete(s.bySecondRoute, client.secondRoute)
	}
	client.secondRoute = route
	if route.Address.IsValid() {
		s.bySecondRoute[route] = index
	}
}

func (s *slots) release(index int, reason DisconnectReason) {
	client := &s.all[index]
	if client.conn != nil {
		s.reroute(index, conn.Route{})
		s.rerouteSecond(index, conn.Route{})
		client.conn.Wipe()
	}
	s.countID(client, -1)
	s.taken--
	client.Connected = false
	client.Reason = reason
	*client = slot{ClientInfo: client.ClientInfo}
}
