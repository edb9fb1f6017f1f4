package netcode

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/wire"
)

// routeInterval is how long a client sends requests to one of a name's IP addresses before it tries the next.
const routeInterval = 500 * time.Millisecond

// dial is a client's progress through the servers that its token names.
type dial struct {
	token   wire.Token
	started time.Duration
	tried   int // how many of the token's addresses have been tried

	lookingUp   bool         // the current server's name is being looked up
	routes      []conn.Route // to the current server: one for each IP address of its name
	route       conn.Route   // the route in use
	nextRouteAt time.Duration
	salt        wire.Salt
	challenge   wire.Challenge
	stepStarted time.Duration // when this step of the handshake began
	sendAt      time.Duration
}

// Connect ends any existing connection, and starts a handshake that [Client.Poll] continues. It yields no event. Its
// errors wrap [ErrInvalidToken], and leave the client in [StateInvalidToken].
func (c *Client) Connect(token []byte) error {
	c.Disconnect()
	c.dial = dial{started: c.now}
	c.lookUpErr = nil
	err := parseToken(&c.dial.token, token)
	if err == nil && !c.tryNextServer() {
		err = cmp.Or(c.lookUpErr, errors.New("none of its servers has an address of a family for which the client has a socket"))
	}
	if err != nil {
		c.dial = dial{}
		c.state = StateInvalidToken
		return fmt.Errorf("%w: %w", ErrInvalidToken, err)
	}
	return nil
}

// tryNextServer starts a handshake with the token's next reachable server. It returns false if none is left.
func (c *Client) tryNextServer() bool {
	d := &c.dial
	c.dropKeys()
	for d.tried < len(d.token.Addresses) {
		d.tried++
		named := d.tried == 1 && d.token.Host != ""
		if (named && c.tryName()) || (!named && c.tryServer(d.token.Addresses[d.tried-1:d.tried])) {
			return true
		}
	}
	return false
}

// tryServer starts a handshake with one server, given its IP addresses. It returns false if no transport reaches any of
// them.
func (c *Client) tryServer(addresses []netip.AddrPort) bool {
	d := &c.dial
	d.routes = nil
	for _, address := range addresses {
		if route, reachable := c.transports.routeToServer(address); reachable {
			d.routes = append(d.routes, route)
		}
	}
	if d.routes == nil {
		return false
	}
	c.useRoute(d.routes[0])
	if d.token.Version == Version103 {
		c.env.randomise(d.salt[:])
	} else {
		c.conn = c.deriveKeys(wire.Salt{})
		c.conn.Sequence = c.sequence102
	}
	c.beginStep(StateSendingRequest)
	c.env.logf(LogInfo, "client connecting to %v (server %d of %d)", d.route.Address, d.tried, len(d.token.Addresses))
	return true
}

//go:noinline
func (c *Client) useRoute(route conn.Route) {
	c.dial.route = route
	c.dial.nextRouteAt = c.now + routeInterval
	if c.conn != nil {
		c.conn.Paths[0].Route = route
	}
}

// matchServerRoute returns the client's own route to the server if from is another form of that route's address.
// Otherwise it returns from.
//
// Until the server has answered, all of its IP addresses match, and the client switches to the one that answers. The
// answer from a name's first address may arrive after the client has moved on to the second.
func (c *Client) matchServerRoute(from conn.Route) conn.Route {
	for _, route := range c.dial.routes {
		if route.Transport != from.Transport || canonical(route.Address) != canonical(from.Address) {
			continue
		}
		if c.state == StateSendingRequest {
			c.useRoute(route)
		}
		return route
	}
	return from
}

func (c *Client) beginStep(state ClientState) {
	c.state = state
	c.dial.stepStarted = c.now
	c.dial.sendAt = c.now
}

// failOver gives up on one server. If it was the last, the client ends in the given state.
func (c *Client) failOver(state ClientState) {
	if !c.tryNextServer() {
		c.end(state)
	}
}

func (c *Client) deriveKeys(serverNonce wire.Salt) *conn.Conn {
	d := &c.dial
	return conn.Dial(&wire.Secrets{
		Version: d.token.Version, ProtocolID: d.token.ProtocolID, Grant: &d.token.Grant,
		ClientSalt: d.salt, ServerNonce: serverNonce,
	}, d.route, c.now)
}

// keepDialling runs the handshake's timers: it gives up on an expired token or a silent server, or repeats the request
// or response.
func (c *Client) keepDialling() {
	d := &c.dial
	stalled := c.overdue(d.stepStarted, timeoutOf(&d.token.Grant))
	switch {
	case uint64((c.now-d.started)/time.Second) >= d.token.Expiry-d.token.Created:
		c.end(StateTokenExpired)
	case d.lookingUp:
		c.awaitLookUp(stalled)
	case stalled && c.state == StateSendingRequest:
		c.failOver(StateRequestTimedOut)
	case stalled:
		c.failOver(StateResponseTimedOut)
	case c.now < d.sendAt:
	case c.state == StateSendingRequest:
		if c.now >= d.nextRouteAt {
			c.useRoute(d.routes[(slices.Index(d.routes, d.route)+1)%len(d.routes)])
		}
		request := wire.Request{Envelope: d.token.Envelope, Salt: d.salt}
		c.transports.queue(d.route, request.Append(c.transports.buffer(d.route)))
		d.sendAt = c.now + c.handshakeInterval()
	default:
		c.queue(c.conn, wire.TypeResponse, d.challenge[:])
		d.sendAt = c.now + c.handshakeInterval()
	}
}

// handshakeInterval returns how long the client waits before it repeats a handshake packet.
func (c *Client) handshakeInterval() time.Duration {
	if c.isInHurry {
		return conn.SendInterval / 4
	}
	return conn.SendInterval
}

func (c *Client) receiveWhileDialling(packet *wire.Packet) {
	awaited := wire.TypeChallenge
	if c.state == StateSendingResponse {
		awaited = wire.TypeKeepAlive
	}
	if packet.Type != awaited && packet.Type != wire.TypeDenied {
		c.refused.count(RefusedUnexpected)
		return
	}

	keys := c.conn
	if keys == nil { // 1.03: the first packet that opens fixes the server nonce
		keys = c.deriveKeys(packet.ServerNonce)
	}
	body, ok := c.open(keys, packet)
	if !ok {
		if keys != c.conn {
			keys.Wipe()
		}
		return
	}
	c.conn = keys

	switch packet.Type {
	case wire.TypeChallenge:
		c.dial.challenge = wire.Challenge(body)
		c.beginStep(StateSendingResponse)
	case wire.TypeKeepAlive:
		c.finishHandshake(wire.ParseKeepAlive(body))
	default:
		c.handleDenial(body)
	}
}

func (c *Client) handleDenial(body []byte) {
	switch {
	case len(body) == 0:
		c.failOver(StateDenied)
	case body[0] == wire.DeniedStaleToken && c.state == StateSendingRequest:
		c.failOver(StateTokenExpired)
	default: // a denial of a late copy of the request, after the server has already sent a challenge
		c.refused.count(RefusedUnexpected)
	}
}

// finishHandshake handles the server's first keep-alive, which tells the client its slot.
func (c *Client) finishHandshake(slot wire.KeepAlive) {
	if slot.ClientIndex >= slot.MaxClients || slot.MaxClients > c.slotLimit {
		c.refused.count(RefusedMalformed)
		return
	}
	c.slot = slot
	c.state = StateConnected
	c.dial.token.Wipe()
	c.env.logf(LogInfo, "client connected to %v in slot %d", c.dial.route.Address, slot.ClientIndex)
}
