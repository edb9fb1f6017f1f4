package soak

import (
	"cmp"
	"fmt"
	"net/netip"
	"time"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// lobby is a server and any number of clients on one faulty network, over both versions of IP and of the protocol. It keeps them
// joining and loading levels, and leaves the rest to a game's rules.
type lobby struct {
	*trial
	rules   lobbyRules
	schema  *replication.Schema
	server  *node
	clients []*node
	stays   []*stay // by the number in each one's token
	seats   []*stay // by slot
	// isOnOneNetwork gives every client the same version of IP, so that they can reach each other.
	isOnOneNetwork bool
	// formerHost is the server that is handing over or has crashed, until a while after another has taken over.
	formerHost *node
	// afterSend, if a game sets it in a frame, is called once that frame has sent.
	afterSend func()
	// hasSteppedBack is whether the wall clock has ever gone back by longer than the lobby waits for a client.
	hasSteppedBack bool
}

type lobbyRules interface {
	handle(*node, *replication.Event)
	// play runs a frame's ticks, on the server or on a client that is connected.
	play(*node)
	// lack returns something that a client is still owed, or nothing.
	lack(*node) string
}

// node is one peer of a lobby.
type node struct {
	*lobby
	computer
	session    *replication.Session
	config     replication.Config
	address    netip.AddrPort
	version    netcode.Version
	cutUntil   time.Duration
	hasCrashed bool

	stay  *stay   // nil on the server, and between a disconnection and the next attempt
	spent *ticket // the last that has admitted it
	// It dials, or says that it has loaded a level, at readyAt.
	readyAt time.Duration
	loading uint64
}

// stay is one token, and the connection that it admits.
type stay struct {
	ticket
	client      *node
	slot        int
	isConnected bool // as far as the client knows
}

// lobbyAddresses is the server's.
var lobbyAddresses = [...]netip.AddrPort{serverAddress, netip.MustParseAddrPort("[fd00::1]:40000")}

// lobbyPort is a node's transport, which loses all that comes or goes during a cut.
type lobbyPort struct {
	*simnet.Endpoint
	node *node
}

func (p *lobbyPort) Send(batch []netcode.Datagram) {
	for _, datagram := range batch {
		p.node.noteSent(datagram.Data)
	}
	if p.node.Now >= p.node.cutUntil {
		p.Endpoint.Send(batch)
	}
}

func (p *lobbyPort) Receive() (batch []netcode.Datagram, more bool) {
	batch, more = p.Endpoint.Receive()
	if p.node.Now < p.node.cutUntil {
		return nil, more
	}
	return batch, more
}

// open starts the server, with a config that the game has begun, and up to so many clients.
func (l *lobby) open(config replication.Config, clients int) {
	config.Mode, config.MaxClients = replication.ModeDedicatedServer, clients
	config.ProtocolID, config.PrivateKey = simtest.ProtocolID, simtest.Key
	config.RejoinGrace, config.WaitForReady = pick(l, 0, 3*time.Second), l.chance(0.5)
	config.Workers = l.someWorkers()
	l.server, l.seats = l.newNode(serverNumber, config, lobbyAddresses[:]...), make([]*stay, clients)

	for index := range clients {
		if !l.uses("player", index, 1) {
			continue
		}
		dialled := pick(l, lobbyAddresses[:]...)
		if l.isOnOneNetwork && len(l.clients) > 0 {
			dialled = l.clients[0].address
		}
		n := l.newClient(index, netip.AddrPortFrom(dialled.Addr().Next(), uint16(1000+index)))
		n.address = dialled
		l.clients = append(l.clients, n)
	}
}

func (l *lobby) newClient(number int, own netip.AddrPort) *node {
	n := l.newNode(number, replication.Config{Mode: replication.ModeClient, InputDelay: pick(l, 0, 0, 2)}, own)
	n.version = pick(l, netcode.Version102, netcode.Version103, netcode.Version103)
	return n
}

func (l *lobby) newNode(number int, config replication.Config, addresses ...netip.AddrPort) *node {
	n := &node{lobby: l, computer: l.newComputer(number, l.schema.TickRate()), config: config}
	n.due = l.Now
	n.config.Environment, n.config.Congestion = l.Environment(), replication.Congestion(l.IntN(2))
	for _, address := range addresses {
		endpoint, err := l.Network.Open(address)
		l.must(err)
		n.config.Transports = append(n.config.Transports, &lobbyPort{endpoint, n})
	}
	n.boot(l.schema)
	return n
}

// boot gives a node a new session, and drops any that it had without a word to its peers.
func (n *node) boot(schema *replication.Schema) {
	var err error
	n.session, err = replication.NewSession(schema, &n.config, n.clockAt(n.Now))
	n.must(err)
}

func (l *lobby) restartServer(schema *replication.Schema) {
	l.server.boot(schema)
	clear(l.seats)
	for _, s := range l.stays {
		s.isForgotten = true
	}
}

// playRound is a spell of faults, and then a quiet spell in which every client must converge.
func (l *lobby) playRound(length time.Duration) {
	l.injectingFaults, l.faultRate = true, pick(l, 0.3, 1, 3)
	l.run(length)
	l.injectingFaults = false
	l.SetConditions(simnet.Conditions{Latency: l.span(0, 60*time.Millisecond)})
	stalledUntil := l.server.due
	for _, n := range l.clients {
		n.cutUntil, stalledUntil = 0, max(stalledUntil, n.due)
	}
	l.run((stalledUntil - l.Now).Round(time.Second)) // a stalled game may look settled, and then time out
	l.settle()
}

func (l *lobby) settle() {
	l.runUntilSettled(l.run, func() (lack string) {
		for _, n := range l.clients {
			lack = cmp.Or(lack, n.lack())
		}
		return lack
	})
}

func (n *node) lack() string {
	if n.isServer() {
		return ""
	}
	lack := "is not in the game"
	if n.isPlaying() && n.seats[n.stay.slot] == n.stay {
		lack = n.rules.lack(n)
	}
	return when(lack != "", fmt.Sprintf("player %d %s", n.number, lack))
}

func (l *lobby) run(span time.Duration) {
	for end := l.Now + span; l.Now < end; {
		next := l.server
		if l.formerHost != nil && l.formerHost.due < next.due {
			next = l.formerHost
		}
		for _, n := range l.clients {
			if n.due < next.due {
				next = n
			}
		}
		next.frame()
	}
}

func (n *node) isServer() bool  { return n == n.server }
func (n *node) isPlaying() bool { return n.stay != nil && n.stay.isConnected }

func (n *node) befalls(name string, mean time.Duration) bool { return n.suffers(n.trial, name, mean) }

func (n *node) frame() {
	n.beginFrame(n.trial)
	if n.hasCrashed {
		return
	}
	n.session.Receive(n.clockAt(n.Now))
	if n == n.formerHost && !n.isServer() { // it may have yet to tell a client that it has gone
		n.session.Send()
		return
	}
	n.poll()
	if n.loading != 0 && n.Now >= n.readyAt {
		n.allow(n.session.Ready(n.loading), netcode.ErrNotConnected)
		n.loading = 0
	}
	if n.isServer() || n.isPlaying() {
		n.rules.play(n)
	}
	n.session.Send()
	if n.afterSend != nil {
		n.afterSend()
		n.afterSend = nil
	}
	if n.isServer() {
		n.disturb()
	} else {
		n.comeAndGo()
	}
}

func (n *node) poll() {
	for e, ok := n.session.Poll(); ok; e, ok = n.session.Poll() {
		n.handle(&e)
		n.rules.handle(n, &e)
	}
}

func (n *node) handle(e *replication.Event) {
	switch e.Kind {
	case replication.EventClientJoined:
		info, _ := n.session.Client(e.ClientIndex)
		s := n.stays[visitOf(&info.UserData)]
		if n.formerHost == nil {
			n.admit(s)
		}
		s.slot, n.seats[e.ClientIndex] = e.ClientIndex, s
	case replication.EventHostChanged:
		n.followHost(e)
	case replication.EventClientLeft:
		if n.formerHost == nil {
			n.checkEnding(e)
		}
		n.seats[e.ClientIndex] = nil
	case replication.EventConnected:
		n.stay.isConnected = true
		n.counts["joins"+when(n.address.Addr().Is6(), " over IPv6")+when(n.version == netcode.Version102, " by 1.02")]++
	case replication.EventDisconnected:
		n.checkEnding(e)
		n.stay, n.loading = nil, 0
		n.readyAt = n.Now + pick(n, 0, 0, n.span(0, time.Second))
	case replication.EventLevelStarted:
		if n.stay != nil {
			n.loading, n.readyAt = e.Level, n.Now+pick(n, 0, n.span(0, time.Second))
		}
	}
}

// disturb is what befalls everyone at once.
func (n *node) disturb() {
	switch {
	case n.befalls("conditions", 4*time.Second):
		n.SetConditions(n.randomConditions())
	case n.befalls("wall-clock-step", 20*time.Second):
		n.stepWallClock()
	case n.befalls("kick-all", 40*time.Second):
		for slot := range n.seats {
			if slot != n.session.ClientIndex() {
				n.allow(n.session.Kick(slot, 1, "out"), replication.ErrNoClient)
			}
		}
	}
}

func (n *node) comeAndGo() {
	switch {
	case n.stay == nil && n.Now >= n.readyAt:
		n.dial()
	case n.stay == nil:
	case n.stay.isConnected && n.stay.token == nil: // a spent token has admitted it after all, to an earlier stay
		n.must(n.session.Disconnect())
	case n.befalls("cut", 40*time.Second):
		n.cutUntil = n.Now + n.span(0, pick(n, time.Second, 8*time.Second))
	case n.befalls("disconnect", 60*time.Second):
		n.must(n.session.Disconnect())
	}
}
