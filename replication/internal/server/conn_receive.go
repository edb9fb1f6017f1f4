package server

import (
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/link"
)

// receivePayload splits a decrypted packet into frames, each of which comes to [conn.Frame].
func (c *conn) receivePayload(payload []byte) {
	c.footprint.link.Fetch()
	if c.holdUntilItsTurn(payload) {
		return
	}
	if c.server.isObserved() && c.isPlayer() {
		c.server.observation.meters[0].Received.Add(payload, c.link.Path.InboundOverhead, c.revision.schema.Schema)
	}
	if err := c.link.ReceivePayload(payload, c.server.state.Now, c); err != nil {
		c.refuse(join.ReasonFor(err), err.Error())
	}
}

// Hello implements [link.Sink]. It passes the client's offer of extensions down to the encrypted connection.
func (c *conn) Hello(offer []byte) error {
	return c.server.hooks.Extend(c.index, offer, c.server.config.Link.Features)
}

// Frame implements [link.Sink]. It routes one frame of a packet.
func (c *conn) Frame(kind link.Kind, body []byte) (stored bool, err error) {
	switch {
	case c.stage >= stageClosing:
		return ignoreFrame(kind)
	case kind == link.KindClose:
		return true, c.receiveClose(body)
	case c.isObserver:
		return true, c.observerFrame(kind, body)
	case kind == link.KindJoin:
		return true, c.receiveRequest(body)
	case !c.isPlayer() || !c.expects(kind):
		return false, join.UnexpectedFrame(kind)
	case c.isKicked() && kind != link.KindCredit: // credits let the server's last messages through
		return ignoreFrame(kind)
	}

	switch kind {
	case link.KindInput:
		s := c.server
		return true, c.inputs.Frame(body, &s.state.Clock, s.state.Now, &s.inputScratch)
	case link.KindWrite:
		return true, c.replicator.writes.Frame(body)
	case link.KindFragment:
		return true, c.replicator.writes.Fragment(body)
	case link.KindReceipt:
		return true, c.replicator.sender.Receipt(body)
	}
	return true, c.player.endpoint.Channels.Frame(kind, body)
}

// expects reports whether a player may send a kind of frame under the schema.
func (c *conn) expects(kind link.Kind) bool {
	switch kind {
	case link.KindInput:
		return c.server.state.Schema.Input != nil
	case link.KindWrite, link.KindFragment, link.KindReceipt:
		return c.server.replicatesState()
	}
	return channel.Carries(kind)
}

// ignoreFrame drops a frame. A reliable message is left unacknowledged, so that its sender knows that it was not delivered.
func ignoreFrame(kind link.Kind) (stored bool, err error) { return kind != link.KindReliable, nil }
