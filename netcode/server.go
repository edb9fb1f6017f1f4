package netcode

import (
	"errors"
	"fmt"
	"iter"
	"net/netip"
	"time"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/throttle"
	"github.com/libnetcode/libnetcode/internal/wire"
)

// ServerConfig describes a server.
type ServerConfig struct {
	// ProtocolID names the game. Tokens for any other are refused.
	ProtocolID uint64
	// PrivateKey is what the backend seals tokens with. While it is all zeros, it admits only clients on loopback.
	PrivateKey Key
	// Transports are all listened on at once. A server with none serves only loopback clients.
	Transports []Transport
	// Addresses are the addresses by which tokens may name this server. Nil means the transports' own addresses. A port
	// of 0 means the port of the transport that reaches the address. 0.0.0.0 and :: mean each address of this machine.
	Addresses []netip.AddrPort
	// MaxTokenLifetime is the lifetime of the backend's tokens. 0 or less means [DefaultTokenLifetime].
	//
	// The server subtracts it from a token's expiry to learn when the token was minted. It refuses a token from before
	// its own start, because an earlier run may already have admitted that token. The client then ends in
	// [StateTokenExpired].
	MaxTokenLifetime time.Duration
	Environment      Environment
}

// ServerEvent is something that happened to a client.
type ServerEvent struct {
	Kind        EventKind
	ClientIndex int
	// Payload and Sequence are set for [EventPayload]. The bytes are valid until the next event.
	Payload  []byte
	Sequence uint64
}

// Server admits clients with valid tokens into numbered slots, and exchanges payloads with them.
type Server struct {
	endpoint
	acceptor     acceptor
	slots        slots
	slotsChecked int // how many slots this poll has checked for a timeout
	// replacement is a completed handshake from an address that was still connected. It gets its slot after the old
	// connection's EventDisconnected has been yielded.
	replacement *handshake
	moveLog     throttle.Line
}

// NewServer returns a server that has not started.
func NewServer(config *ServerConfig, now time.Duration) (*Server, error) {
	transports, err := newTransportSet(config.Transports)
	if err != nil {
		return nil, err
	}
	s := &Server{endpoint: endpoint{env: config.Environment, transports: transports, now: now}}
	if err := s.acceptor.configure(config, &s.endpoint, &s.slots); err != nil {
		return nil, err
	}
	return s, s.AddKey(0, &config.PrivateKey)
}

// Start opens 1 to [MaxClients] slots. A running server is stopped first.
func (s *Server) Start(maxClients int) error {
	if maxClients < 1 || maxClients > MaxClients {
		return fmt.Errorf("a server has 1 to %d slots, not %d", MaxClients, maxClients)
	}
	s.Stop()
	s.slots = newSlots(maxClients)
	s.acceptor.start()
	if s.acceptor.keys.has(&Key{}) {
		s.env.logf(LogError, "the private key is all zeros, so it admits only clients on this machine")
	}
	s.env.logf(LogInfo, "server started with %d slots, as %v", maxClients, s.acceptor.addresses)
	return nil
}

// Stop disconnects every client. The server remembers which tokens are used, and can start again.
func (s *Server) Stop() {
	if s.MaxClients() == 0 {
		return
	}
	for index := range s.slots.all {
		s.Disconnect(index)
	}
	s.slots, s.replacement = slots{}, nil
	s.acceptor.stop()
	s.env.logf(LogInfo, "server stopped")
}

// Close stops the server and wipes its keys. The transports stay open.
func (s *Server) Close() {
	s.Stop()
	s.acceptor.keys = keyRing{}
}

// AcceptOnly makes the server refuse requests of any other protocol version from now on. 0 accepts both versions, which
// is the default.
func (s *Server) AcceptOnly(version Version) error {
	if version != 0 && !version.Valid() {
		return fmt.Errorf("version %v is not 1.02 or 1.03", version)
	}
	s.acceptor.onlyVersion = version
	return nil
}

// MaxClients returns the number of slots, which is 0 unless the server is running.
func (s *Server) MaxClients() int { return len(s.slots.all) }

// ClientCount returns the number of slots that are taken.
func (s *Server) ClientCount() int { return s.slots.taken }

// Client describes the client in a slot, or the last one to leave it. A slot that does not exist gives
// the zero value.
func (s *Server) Client(index int) ClientInfo {
	if slot := s.slots.at(index); slot != nil {
		return slot.ClientInfo
	}
	return ClientInfo{}
}

// Refusals returns the counts of the datagrams that the server has refused. The server keeps updating them.
func (s *Server) Refusals() *Refusals { return &s.refused }

// Poll does one frame's work while the caller ranges over its events: it reads the datagrams that have arrived, times
// out silent clients and sends keep-alives. The loop's body may call any method. If the loop is left early, the next
// Poll continues from there.
func (s *Server) Poll(now time.Duration) iter.Seq[ServerEvent] {
	return func(yield func(ServerEvent) bool) {
		if s.beginPoll(now) {
			s.slotsChecked = 0
		}
		for event, ok := s.next(); ok && yield(event); event, ok = s.next() {
			continue
		}
	}
}

// next continues the poll as far as its next event. It returns false when the poll is complete.
func (s *Server) next() (ServerEvent, bool) {
	if h := s.replacement; h != nil {
		s.replacement = nil
		if !s.slots.full() {
			return s.admit(h), true
		}
		h.conn.Wipe()
	}
	for from, data, ok := s.transports.read(); ok; from, data, ok = s.transports.read() {
		s.slots.prefetchSenders(s.transports.unread)
		if event, ok := s.receive(from, data); ok {
			return event, true
		}
	}
	for s.slotsChecked < len(s.slots.all) {
		index := s.slotsChecked
		slot := &s.slots.all[s.slotsChecked]
		s.slotsChecked++
		switch {
		case slot.conn == nil:
		case s.overdue(slot.conn.LastReceived, slot.timeout):
			return s.release(index, DisconnectTimedOut), true
		case slot.conn.Idle(s.now):
			s.queueKeepAlive(index)
		}
	}
	s.acceptor.expireHandshakes()
	s.acceptor.tokensOpened = 0
	if s.MaxClients() > 0 {
		s.acceptor.flood.update(&s.endpoint)
	}
	s.endPoll()
	return ServerEvent{}, false
}

func (s *Server) receive(from conn.Route, datagram []byte) (ServerEvent, bool) {
	var packet wire.Packet
	switch {
	case s.MaxClients() == 0:
		s.refused.count(RefusedUnexpected)
	case wire.IsRequest(datagram):
		s.acceptor.handleRequest(from, datagram)
	case wire.IsExtended(datagram) && s.acceptor.admission != nil: // only a session's server extends connections
		return s.receiveExtended(from, datagram)
	case !packet.Parse(wire.V103, datagram): // the versions differ only in packets that servers send
		s.refused.count(RefusedMalformed)
	default:
		index, connected := s.slots.find(from)
		if connected && (packet.Type != wire.TypeResponse || s.acceptor.handshakes[from] == nil) {
			return s.receiveFromClient(index, &packet)
		}
		admitted := s.acceptor.handlePacket(from, &packet)
		switch {
		case admitted != nil && connected:
			s.replacement = admitted
			return s.release(index, disconnectReplaced), true
		case admitted != nil:
			return s.admit(admitted), true
		}
	}
	return ServerEvent{}, false
}

func (s *Server) receiveFromClient(index int, packet *wire.Packet) (ServerEvent, bool) {
	if !packet.Type.Sequenced() {
		s.refused.count(RefusedUnexpected)
		return ServerEvent{}, false
	}
	slot := &s.slots.all[index]
	body, ok := s.open(slot.conn, packet)
	if !ok {
		return ServerEvent{}, false
	}
	if packet.Type == wire.TypeDisconnect {
		return s.release(index, DisconnectByClient), true
	}
	slot.confirmed = true
	event := ServerEvent{Kind: EventPayload, ClientIndex: index, Payload: body, Sequence: packet.Sequence}
	return event, packet.Type == wire.TypePayload
}

func (s *Server) admit(h *handshake) ServerEvent {
	index := s.slots.lowestFree()
	h.conn.LastReceived = s.now
	s.slots.take(index, &slot{conn: h.conn, timeout: h.timeout, ignoresID: s.acceptor.ignoresClientID(KeyID(h.conn.KeyID)), ClientInfo: ClientInfo{
		ID: h.attempt.ClientID, Address: h.attempt.Route.Address, UserData: h.userData,
		Version: h.version, Key: KeyID(h.conn.KeyID),
	}})
	s.queueKeepAlive(index)
	s.transports.flush()
	s.env.logf(LogInfo, "client %d connected from %v into slot %d", h.attempt.ClientID, h.attempt.Route.Address, index)
	return ServerEvent{Kind: EventConnected, ClientIndex: index}
}

func (s *Server) release(index int, reason DisconnectReason) ServerEvent {
	s.slots.release(index, reason)
	s.env.logf(LogInfo, "client %d left slot %d: %v", s.slots.all[index].ID, index, reason)
	return ServerEvent{Kind: EventDisconnected, ClientIndex: index}
}

func (s *Server) queueKeepAlive(index int) {
	slot := &s.slots.all[index]
	s.queue(slot.conn, wire.TypeKeepAlive, slot.keepAlive[:])
}

// Send sends a payload of 1 to [MaxPayload] bytes to a client at once.
func (s *Server) Send(index int, payload []byte) error {
	err := s.Queue(index, payload)
	s.Flush()
	return err
}

// Queue is like [Server.Send], but the packet may wait until the next Flush or Poll, so that many
// leave in one system call.
func (s *Server) Queue(index int, payload []byte) error {
	slot := s.slots.at(index)
	if slot == nil || (slot.conn == nil && !slot.Connected) {
		return fmt.Errorf("client %d is %w", index, ErrNotConnected)
	}
	if slot.conn == nil {
		return slot.loopback.send(payload)
	}
	s.slots.prefetchRecipients(index)
	err := checkPayload(payload)
	if err == nil {
		s.queuePayload(&s.transports, slot, 0, payload)
	}
	return err
}

func (s *Server) queuePayload(out *transportSet, to *slot, path int, payload []byte) {
	if !to.confirmed { // the client may still be waiting to learn its slot
		out.seal(to.conn, path, wire.TypeKeepAlive, to.keepAlive[:], s.now)
	}
	out.seal(to.conn, path, wire.TypePayload, payload, s.now)
}

// Flush sends what has been queued.
func (s *Server) Flush() { s.transports.flush() }

// Disconnect frees a slot at once and tells its client. It yields no event, and does nothing to a slot
// that is free or does not exist.
func (s *Server) Disconnect(index int) {
	slot := s.slots.at(index)
	if slot == nil || !slot.Connected {
		return
	}
	if !slot.Loopback {
		s.sendDisconnects(slot.conn)
	}
	s.release(index, DisconnectByServer)
}

// ConnectLoopback gives a free slot to a client in this process, which needs no token and never times
// out. Payloads for it go to deliver. It yields no event.
func (s *Server) ConnectLoopback(index int, clientID uint64, userData *UserData, deliver Loopback) error {
	existing := s.slots.at(index)
	switch {
	case existing == nil:
		return fmt.Errorf("there is no slot %d: the server has %d", index, s.MaxClients())
	case existing.Connected:
		return fmt.Errorf("slot %d is taken", index)
	case deliver == nil:
		return errors.New("a loopback client needs a function to deliver its payloads")
	}
	client := slot{ClientInfo: ClientInfo{ID: clientID, Loopback: true}, loopback: loopbackSender{deliver: deliver}}
	if userData != nil {
		client.UserData = *userData
	}
	s.slots.take(index, &client)
	s.env.logf(LogInfo, "client %d connected by loopback into slot %d", clientID, index)
	return nil
}
