package netcode

import (
	"errors"
	"slices"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/wire"
)

// This file handles extended connections: those on which two sessions have agreed to extensions of the netcode protocol,
// such as forward secrecy and migration. docs/extensions.md specifies them. Standard connections never reach this code.

func (s sessionServer) Extend(index int, offer []byte, allowed wire.Features) error {
	agreed := wire.Agreed(offer, allowed)
	c := s.slots.all[index].conn
	if agreed == 0 {
		return nil
	}
	var random Key
	defer clear(random[:])
	if s.slots.idKey == (Key{}) {
		s.env.randomise(s.slots.idKey[:])
	}
	s.env.randomise(random[:])
	exchange, err := wire.NewAnswer(offer, agreed, &wire.IDGroup{Number: uint32(index / slotsPerGroup), Key: s.slots.idKey}, &random)
	if err == nil {
		c.Extend(exchange, true, s.now)
	}
	return err
}

// receiveExtended handles a client's extended packet. A known address identifies the client, and otherwise the packet's
// connection id does. The server challenges a new address, and sends payloads there only after the client has responded.
func (s *Server) receiveExtended(from conn.Route, datagram []byte) (ServerEvent, bool) {
	var packet wire.Packet
	if !packet.ParseExtended(true, datagram) {
		s.refused.count(RefusedMalformed)
		return ServerEvent{}, false
	}
	index, known := s.slots.findPath(packet.Path(), from)
	if !known || s.slots.all[index].contested {
		index, known = s.slots.findID(&packet)
		if !known || !s.slots.all[index].conn.Allows(packet.Path(), from) {
			s.refused.count(RefusedUnknownSender)
			return ServerEvent{}, false
		}
	}
	c := s.slots.all[index].conn
	body, err := c.Open(&packet, s.now)
	if err != nil {
		s.refuseExtended(&s.slots.all[index], &packet, err)
		return ServerEvent{}, false
	}

	path := &c.Paths[packet.Path()]
	switch signal, cookie := signalIn(&packet, body); {
	case signal == wire.SignalDisconnect:
		return s.release(index, DisconnectByClient), true
	case signal == wire.SignalResponse && path.Validate(from, cookie):
		s.pathMoved(index, packet.Path())
	}
	if cookie, due := path.NotePacket(from, packet.Sequence, len(datagram), s.now, s.env.randomise); due {
		if challenge := c.Signal(s.transports.buffer(from), packet.Path(), wire.SignalChallenge, cookie, s.now); path.ChargeChallenge(len(challenge), s.now) {
			s.transports.queue(from, challenge)
		}
	}
	if packet.Path() == 1 && s.overdue(c.Paths[0].LastReceived, s.slots.all[index].timeout) {
		s.slots.reroute(index, conn.Route{}) // the first path is silent, and another client may have its address by now
	}
	return ServerEvent{Kind: EventPayload, ClientIndex: index, Payload: body, Sequence: packet.Sequence}, packet.Type&wire.FlagSignal == 0
}

// refuseExtended counts a packet that did not open for a slot. It may be from another client, to which a router has
// given the same address. That client's next packets are then found by their ids.
func (s *Server) refuseExtended(tried *slot, packet *wire.Packet, err error) {
	if errors.Is(err, conn.ErrTooFast) || tried.conn.HasID(packet) {
		s.refuse(err)
		return
	}
	s.refused.count(RefusedUnknownSender)
	if _, found := s.slots.findID(packet); found {
		tried.contested = true
	}
}

// signalIn returns the signal that a packet carries. A payload counts as a keep-alive.
func signalIn(packet *wire.Packet, body []byte) (wire.Signal, wire.Cookie) {
	if packet.Type&wire.FlagSignal == 0 {
		return wire.SignalKeepAlive, wire.Cookie{}
	}
	return wire.Signal(body[0]), wire.Cookie(body[1:])
}

// pathMoved records that a client has proved a new address for one of its paths.
func (s *Server) pathMoved(index, path int) {
	slot := &s.slots.all[index]
	if path == 0 {
		s.slots.reroute(index, slot.conn.Paths[0].Route)
	} else {
		s.slots.rerouteSecond(index, slot.conn.Paths[1].Route)
	}
	if suffix, ok := s.moveLog.Allow(s.now); ok {
		s.env.logf(LogInfo, "path %d of client %d is now at %v%s", path, slot.ID, slot.conn.Paths[path].Address, suffix)
	}
}

func (c sessionClient) Offer(features wire.Features) []byte {
	if features == 0 {
		return make([]byte, 4)
	}
	var random Key
	defer clear(random[:])
	c.env.randomise(random[:])
	c.exchange = wire.NewOffer(features, &random)
	return c.exchange.Offer
}

func (c *Client) receiveExtended(from conn.Route, datagram []byte) (ClientEvent, bool) {
	var packet wire.Packet
	if !packet.ParseExtended(false, datagram) {
		c.refused.count(RefusedMalformed)
		return ClientEvent{}, false
	}
	path := packet.Path()
	isElsewhere := from != c.conn.Paths[path].Route
	switch {
	case isElsewhere && (path != 0 || !c.mayRoamTo(from)):
		c.refused.count(RefusedUnknownSender)
		return ClientEvent{}, false
	case packet.Type == wire.TypeAnswer && c.conn.Features != 0: // the server repeats its answer for a round trip
		return ClientEvent{}, false
	}
	body, ok := c.open(c.conn, &packet)
	if !ok {
		return ClientEvent{}, false
	}
	if packet.Type == wire.TypeAnswer {
		return c.handleAnswer(body)
	}

	if path == 0 && !isElsewhere {
		c.roaming.heardAt = c.now
	}
	switch signal, cookie := signalIn(&packet, body); {
	case signal == wire.SignalDisconnect:
		c.end(StateDisconnected)
		return ClientEvent{Kind: EventStateChanged}, true
	case signal == wire.SignalChallenge && isElsewhere:
		c.answerOtherFamily(from, cookie)
	case signal == wire.SignalChallenge:
		c.conn.Paths[path].NoteChallenge(cookie)
		c.signal(from, path, wire.SignalResponse, cookie)
	case isElsewhere:
		c.followServer(from)
	}
	return ClientEvent{Kind: EventPayload, Payload: body, Sequence: packet.Sequence}, packet.Type&wire.FlagSignal == 0
}

// signal queues a signal for one of the connection's paths, by a route that need not be that path's.
func (c *Client) signal(to conn.Route, path int, signal wire.Signal, cookie wire.Cookie) {
	c.transports.queue(to, c.conn.Signal(c.transports.buffer(to), path, signal, cookie, c.now))
}

// handleAnswer applies the server's answer to the client's offer of extensions. It switches to the new keys, and opens
// the second path if multipath was agreed.
func (c *Client) handleAnswer(answer []byte) (ClientEvent, bool) {
	if err := c.exchange.Finish(answer); err != nil {
		c.env.logFault("the server's keys cannot be used: %v", err)
		c.Disconnect()
		return ClientEvent{Kind: EventStateChanged}, true
	}
	c.conn.Extend(c.exchange, false, c.now)
	if c.conn.Features&wire.Migration != 0 {
		c.beginRoaming()
	}
	if c.conn.Features&wire.Multipath == 0 {
		return ClientEvent{}, false
	}
	first := c.dial.route
	if other := slices.IndexFunc(c.transports.all[first.Transport+1:], func(t Transport) bool { return t.Reaches(first.Address) }); other >= 0 {
		c.conn.Paths[1].Route = conn.Route{Transport: first.Transport + 1 + other, Address: first.Address}
	} else {
		c.env.logFault("there is only one path: no second local address is of the same family as %v", first.Address)
	}
	return ClientEvent{}, false
}
