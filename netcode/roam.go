package netcode

import (
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/wire"
)

// roamAfter is how long a server is silent before its client tries the other IP family. A server that is running sends
// something in every [conn.SendInterval].
const roamAfter = 250 * time.Millisecond

// roaming moves a client between IPv4 and IPv6, which changes its server's address as well as its own.
//
// While the server is silent, the client also sends keep-alives to its token's addresses of the other family, in turn.
// Any other server refuses them. Its own challenges the new address, as after any move. The client follows only once the
// server has moved, so a server that had merely stalled keeps it where it was.
type roaming struct {
	routes []conn.Route // to every address in the token; nil unless migration is agreed
	last   int          // the index of the route that was last tried
	// own is a route of the other family that is known to reach this server, and is then the only one to be tried.
	own conn.Route

	heardAt, triedAt time.Duration
	// hasAnswered is whether the client has answered a challenge by that route, and cookie is that challenge's.
	hasAnswered bool
	cookie      wire.Cookie
}

// beginRoaming lists the routes that the client may move to. Those of the server's name come first.
func (c *Client) beginRoaming() {
	if !isIP(c.dial.route) {
		return
	}
	routes := slices.Clone(c.dial.routes)
	addresses := c.dial.token.Addresses
	if c.dial.token.Host != "" { // which takes the place of the first
		addresses = addresses[1:]
	}
	for _, address := range addresses {
		route, reachable := c.transports.routeToServer(address)
		if reachable && isIP(route) && !slices.Contains(routes, route) {
			routes = append(routes, route)
		}
	}
	c.roaming = roaming{routes: routes, heardAt: c.now}
}

//go:noinline
func isIP(route conn.Route) bool {
	_, isHandle := HandleOf(route.Address)
	return !isHandle
}

// mayRoamTo reports whether a route is in the token, and of the family that the client is not using.
func (c *Client) mayRoamTo(route conn.Route) bool {
	return route.Address.Addr().Is4() != c.dial.route.Address.Addr().Is4() && slices.Contains(c.roaming.routes, route)
}

func (c *Client) isServerSilent() bool { return c.now-c.roaming.heardAt >= roamAfter }

// tryOtherFamily sends a keep-alive by the next route of the other family, if one is due.
func (c *Client) tryOtherFamily() {
	r := &c.roaming
	if !c.isServerSilent() || c.now-r.triedAt < conn.SendInterval {
		return
	}
	r.triedAt = c.now
	for range r.routes {
		r.last = (r.last + 1) % len(r.routes)
		route := r.own
		if !route.Address.IsValid() {
			route = r.routes[r.last]
		}
		if c.mayRoamTo(route) {
			lastSent := c.conn.LastSent
			c.signal(route, 0, wire.SignalKeepAlive, wire.Cookie{})
			c.conn.LastSent = lastSent // the route in use still needs its own keep-alives
			return
		}
	}
}

// answerOtherFamily handles a challenge that has come by a route of the other family.
func (c *Client) answerOtherFamily(from conn.Route, cookie wire.Cookie) {
	if c.isServerSilent() {
		c.roaming.own = from
		c.roaming.hasAnswered = true
		c.roaming.cookie = cookie
		c.signal(from, 0, wire.SignalResponse, cookie)
	}
}

// followServer handles any other packet by such a route. If the client has answered there, the server has moved.
func (c *Client) followServer(from conn.Route) {
	r := &c.roaming
	if !r.hasAnswered || from != r.own {
		return
	}
	r.hasAnswered = false
	r.own = c.dial.route
	r.heardAt = c.now
	c.useRoute(from)
	c.conn.Paths[0].NoteChallenge(r.cookie)
	c.env.logf(LogInfo, "client now reaches its server at %v", from.Address)
}
