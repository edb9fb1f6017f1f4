package netcode

import (
	"errors"
	"fmt"
	"iter"
	"net/netip"
	"time"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/wire"
)

// ClientConfig describes a client.
type ClientConfig struct {
	// Transports carry the client's datagrams. Each server is tried over the first transport that reaches it.
	Transports []Transport
	// MaxClients is the maximum number of slots that the client accepts a server having. 0 means [MaxStandardClients].
	MaxClients  int
	Environment Environment
}

// ClientEvent is a payload from the server, or a change of state.
type ClientEvent struct {
	Kind EventKind
	// Payload and Sequence are set for [EventPayload]. The bytes are valid until the next event.
	Payload  []byte
	Sequence uint64
}

// Client connects to one of the servers that a token names, and exchanges payloads with it.
type Client struct {
	endpoint
	slotLimit uint32
	state     ClientState
	slot      wire.KeepAlive
	loopback  loopbackSender

	dial      dial
	roaming   roaming
	lookUp    lookUp
	lookUpErr error
	conn      *conn.Conn     // nil until there are packet keys
	exchange  *wire.Exchange // nil unless a session has offered extensions
	// sequence102 is above every sequence that this client has used under 1.02. That version has the same packet keys
	// each time that a token is used, so starting again from 0 would repeat a nonce.
	sequence102 uint64

	// divert is set while a session that is looking for a new host shares the transports.
	divert func(from conn.Route, datagram []byte)
	// isInHurry is set by [sessionClient.Hurry].
	isInHurry bool
}

// clientKeepAlive is the body of every keep-alive from a client.
var clientKeepAlive = wire.KeepAlive{}.Append(nil)

// NewClient returns a client that is disconnected.
func NewClient(config *ClientConfig, now time.Duration) (*Client, error) {
	transports, err := newTransportSet(config.Transports)
	if err != nil {
		return nil, err
	}
	if config.MaxClients < 0 || config.MaxClients > MaxClients {
		return nil, fmt.Errorf("MaxClients is %d, not 0 to %d", config.MaxClients, MaxClients)
	}
	c := &Client{endpoint: endpoint{env: config.Environment, transports: transports, now: now}, slotLimit: MaxStandardClients}
	if config.MaxClients > 0 {
		c.slotLimit = uint32(config.MaxClients)
	}
	return c, nil
}

// State returns the state of the client's connection.
func (c *Client) State() ClientState { return c.state }

// Index returns the client's slot on the server, or -1 unless it is connected.
func (c *Client) Index() int {
	if c.state != StateConnected {
		return -1
	}
	return int(c.slot.ClientIndex)
}

// MaxClients returns the server's number of slots, or 0 unless the client is connected.
func (c *Client) MaxClients() int { return int(c.slot.MaxClients) }

// ServerAddress returns the server that the client is trying or is connected to, if any.
func (c *Client) ServerAddress() netip.AddrPort { return c.dial.route.Address }

// Loopback reports whether the client is connected by [Client.ConnectLoopback].
func (c *Client) Loopback() bool { return c.loopback.deliver != nil }

// Refusals returns the counts of the datagrams that the client has refused. The client keeps updating them.
func (c *Client) Refusals() *Refusals { return &c.refused }

// ConnectLoopback connects the client to a server in this process, in the slot that the server gave it
// with [Server.ConnectLoopback]. Its payloads go to deliver. It yields no event.
func (c *Client) ConnectLoopback(index, maxClients int, deliver Loopback) error {
	switch {
	case c.state > StateDisconnected:
		return errors.New("the client is already connecting or connected")
	case index < 0 || index >= maxClients || maxClients > int(c.slotLimit):
		return fmt.Errorf("a server cannot have slot %d of %d", index, maxClients)
	case deliver == nil:
		return errors.New("a loopback client needs a function to deliver its payloads")
	}
	c.loopback = loopbackSender{deliver: deliver}
	c.slot = wire.KeepAlive{ClientIndex: uint32(index), MaxClients: uint32(maxClients)}
	c.state = StateConnected
	return nil
}

// Disconnect ends the connection or handshake, tells the server and wipes the keys. It yields no event, and does
// nothing to a client that is neither connecting nor connected.
func (c *Client) Disconnect() {
	if c.state <= StateDisconnected {
		return
	}
	if c.conn != nil {
		c.sendDisconnects(c.conn)
	}
	c.end(StateDisconnected)
}

// end forgets the connection and the token.
func (c *Client) end(state ClientState) {
	c.dropKeys()
	c.dial = dial{}
	c.slot = wire.KeepAlive{}
	c.loopback = loopbackSender{}
	c.state = state
	if state == StateDisconnected {
		c.env.logf(LogInfo, "client disconnected")
	} else {
		c.env.logf(LogError, "client gave up: %v", state)
	}
}

func (c *Client) dropKeys() {
	if c.conn == nil {
		return
	}
	if c.dial.token.Version == Version102 {
		c.sequence102 = c.conn.Sequence
	}
	c.conn.Wipe()
	if c.exchange != nil {
		c.exchange.Wipe()
	}
	c.conn, c.exchange = nil, nil
	c.roaming = roaming{}
}

// Send sends a payload of 1 to [MaxPayload] bytes to the server at once.
func (c *Client) Send(payload []byte) error {
	err := c.Queue(payload)
	c.Flush()
	return err
}

// Flush sends what has been queued.
func (c *Client) Flush() { c.transports.flush() }

// Queue is like [Client.Send], but the packet may wait until the next Flush or Poll, so that many leave in one
// system call.
func (c *Client) Queue(payload []byte) error {
	if c.state != StateConnected {
		return fmt.Errorf("the client is %w", ErrNotConnected)
	}
	if c.Loopback() {
		return c.loopback.send(payload)
	}
	if err := checkPayload(payload); err != nil {
		return err
	}
	c.queue(c.conn, wire.TypePayload, payload)
	return nil
}

// Poll does one frame's work while the caller ranges over its events: it reads the datagrams that have arrived,
// advances the handshake, checks for a timeout and sends a keep-alive. The loop's body may call any method. If the loop
// is left early, the next Poll continues from there.
func (c *Client) Poll(now time.Duration) iter.Seq[ClientEvent] {
	return func(yield func(ClientEvent) bool) {
		c.beginPoll(now)
		for event, ok := c.next(); ok && yield(event); event, ok = c.next() {
			continue
		}
	}
}

// next continues the poll as far as its next event. It returns false when the poll is complete.
func (c *Client) next() (ClientEvent, bool) {
	for from, data, ok := c.transports.read(); ok; from, data, ok = c.transports.read() {
		if event, ok := c.receive(from, data); ok {
			return event, true
		}
	}
	before := c.state
	switch {
	case c.state.connecting():
		c.keepDialling()
	case c.conn == nil:
	case c.overdue(c.conn.LastReceived, timeoutOf(&c.dial.token.Grant)):
		c.end(StateTimedOut)
	case c.conn.Idle(c.now):
		c.queue(c.conn, wire.TypeKeepAlive, clientKeepAlive)
	}
	if c.state != before {
		return ClientEvent{Kind: EventStateChanged}, true
	}
	if c.conn != nil {
		c.conn.Renew(c.now)
		c.tryOtherFamily()
	}
	c.endPoll()
	return ClientEvent{}, false
}

func (c *Client) receive(from conn.Route, datagram []byte) (ClientEvent, bool) {
	var packet wire.Packet
	before := c.state
	if from != c.dial.route {
		from = c.matchServerRoute(from)
	}
	switch {
	case c.divert != nil && from != c.dial.route && (c.conn == nil || from != c.conn.Paths[1].Route) && !c.mayRoamTo(from):
		c.divert(from, datagram)
	case c.exchange != nil && wire.IsExtended(datagram):
		return c.receiveExtended(from, datagram)
	case from != c.dial.route || !from.Address.IsValid():
		c.refused.count(RefusedUnknownSender)
	case !packet.Parse(c.dial.token.Version, datagram):
		c.refused.count(RefusedMalformed)
	case c.state.connecting():
		c.receiveWhileDialling(&packet)
	case !packet.Type.Sequenced():
		c.refused.count(RefusedUnexpected)
	default:
		body, ok := c.open(c.conn, &packet)
		switch {
		case ok && packet.Type == wire.TypePayload:
			return ClientEvent{Kind: EventPayload, Payload: body, Sequence: packet.Sequence}, true
		case ok && packet.Type == wire.TypeDisconnect:
			c.end(StateDisconnected)
		}
	}
	return ClientEvent{Kind: EventStateChanged}, c.state != before
}
