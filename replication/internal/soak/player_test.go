package soak

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

const mostPlayers, firstClientID = 4, 100

// player is one client id, through all its connections.
type player struct {
	machine
	index int
	// paths is two of one IP family, and perhaps one of the other.
	paths   []*path
	version netcode.Version
	// backendLag is how far behind the server's clock is that by which its tokens are minted.
	backendLag   time.Duration
	eavesdropper eavesdropper
	visit        *visit // nil between a disconnection and the next attempt
	spent        *visit // the last that was admitted
	// It dials, or says that it has loaded the level, at readyAt.
	readyAt time.Duration
	loading uint64
	// busyUntil is when its game will poll and tick again. Meanwhile it only keeps the connection open, as on a loading screen.
	busyUntil time.Duration
	// known is the records that its events have told it of, and whether each is frozen.
	known map[replication.RecordID]bool
	// unconfirmed is the records that its step has destroyed, until their events say that the server has too.
	unconfirmed map[replication.RecordID]bool
}

// visit is one token, and the connection that it admits.
type visit struct {
	player *player
	token  []byte
	// These are set once the server has admitted it.
	truth      *truth
	slot       int
	isOverIPv6 bool
	// kickedAfter is the last tick before the server's game kicked it, or 0.
	kickedAfter replication.Tick

	connected bool   // as far as the client knows
	viewed    uint64 // the last level of which it has had its first view
	up, down  *messageModel
	copies    map[replication.RecordID]*held
	secrets   map[uint32]bool // those that it has had a right to
	running   running
	commands  commands
}

func visitOf(data *netcode.UserData) uint32 { return binary.LittleEndian.Uint32(data[:]) }

func (g *game) newPlayer(index int) *player {
	p := &player{machine: g.newMachine(index), index: index, known: map[replication.RecordID]bool{}, unconfirmed: map[replication.RecordID]bool{}}
	p.eavesdropper.player = p
	c := &p.config
	c.Mode = replication.ModeClient
	c.Multipath = replication.Multipath(g.IntN(3))
	c.InputDelay = pick(g, 0, 0, 2)
	if c.DisabledExtensions&replication.ExtensionMultipath != 0 {
		c.Multipath = replication.MultipathOff
	}
	c.Environment.Random = &p.eavesdropper
	p.openPaths()
	p.version = netcode.Version103
	if g.uses("1.02", index, 0.25) {
		p.version = netcode.Version102
	}
	if g.uses("slow-backend", index, 0.25) {
		p.backendLag = g.span(0, 5*time.Second)
	}
	p.start()
	return p
}

func (p *player) frame() {
	p.disturbPaths()
	p.session.Receive(p.clock())
	if p.Now < p.busyUntil {
		p.session.Send()
		return
	}
	p.poll()
	p.checkKnown()
	p.checkTree()
	if p.visit != nil && p.visit.connected {
		p.playFrame()
	} else {
		p.ageLinks()
	}
	p.session.Send()
	p.comeAndGo()
}

func (p *player) poll() {
	for e, ok := p.session.Poll(); ok; e, ok = p.session.Poll() {
		p.follow(&e)
		p.handle(&e)
	}
}

func (p *player) handle(e *replication.Event) {
	switch e.Kind {
	case replication.EventConnected:
		if p.visit.truth == nil || p.visit.slot != e.ClientIndex {
			p.failf("player %d is in slot %d, of which the server's game has not heard", p.index, e.ClientIndex)
		}
		p.visit.connected, p.spent = true, p.visit
	case replication.EventDisconnected:
		p.checkEnding(e)
		if p.round == 0 && e.Reason != replication.ReasonTokenExpired {
			p.failf("before any fault, player %d has been turned away with no word of its token: %v", p.index, e.Reason)
		}
		p.checkAnswered(p.visit.up)
		p.visit = nil
		p.loading = 0
		p.readyAt = p.Now + p.span(0, 2*time.Second)
	case replication.EventLevelStarted:
		p.loading, p.readyAt = e.Level, p.Now+p.span(0, time.Second)
		p.visit.running.engine = engine{}
	case replication.EventViewComplete:
		p.visit.viewed = e.Level
	case replication.EventMispredicted:
		p.counts["corrections"]++
	case replication.EventDesync:
		if h := p.visit.copies[e.Record]; h == nil || !h.written {
			p.failf("player %d failed the hash of tick %d, at %s %s", p.index, e.Tick, name(e.Record), e.Text)
		}
	default:
		if isCommand(e) {
			p.predictCommand(e)
		} else if isMessageEvent(e) {
			p.deliver(e, p.visit.down, p.visit.up)
		}
	}
}

func (p *player) playFrame() {
	if p.loading != 0 && p.Now >= p.readyAt {
		p.allow(p.session.Ready(p.loading), netcode.ErrNotConnected)
		p.loading = 0
	}
	p.runTicks()
	p.checkCopies()
	p.checkTree()
	p.checkDrawn()
	p.checkDrawnOnce()
	p.driveInFrame()
	p.sendCommands()
	if p.injectingFaults && p.chance(p.changeRate) {
		p.act(p.IntN(len(p.design.kinds)))
	}
	if p.design.attaches && p.every(300*time.Millisecond) {
		p.attachOwn()
	}
	p.post(p.visit.up, replication.ToServer)

	stats, err := p.session.ConnectionStats(0)
	p.must(err)
	p.counts["frames on the second path"] += stats.Path
	if stats.MaxPayload > netcode.MaxPayload {
		p.counts["frames with larger packets"]++
	}
}

// act writes to a record, or asks for something, by what the client itself knows.
func (p *player) act(recordType int) {
	k, table := p.design.kinds[recordType], p.session.Table(recordType)
	slot := p.IntN(k.Capacity)
	id, owns := table.IDs[slot], int(table.Owners[slot]) == p.visit.slot
	var err error
	roll := p.IntN(100)
	switch {
	case roll < 2 && k.quota:
		_, err = p.session.RequestCreate(recordType)
	case id == 0 || k.isCart:
	case roll < 6 && k.delegable && !owns:
		err = p.session.RequestAuthority(id)
	case !owns:
	case roll < 6 && k.delegable:
		err = p.session.ReleaseAuthority(id)
	case roll < 8 && k.quota:
		err = p.session.RequestDestroy(id)
	case roll < 12:
		err = p.session.Teleport(id)
	default:
		for i := range k.parts {
			if part := &k.parts[i]; part.written && table.Present[slot]&part.presence == part.presence {
				p.setField(k, &part.leaves[p.IntN(len(part.leaves))], p.session.Data(id))
				p.visit.held(k, id).written = true
			}
		}
	}
	p.allow(err, netcode.ErrNotConnected, replication.ErrQueueFull)
}

func (p *player) comeAndGo() {
	switch {
	case p.visit == nil && p.Now >= p.readyAt:
		p.dial()
	case p.visit == nil:
	case p.suffers("busy", 100*time.Second):
		p.busyUntil = p.Now + p.span(0, pick(p.game, time.Second, 8*time.Second))
	case p.suffers("disconnect", 140*time.Second):
		p.must(p.session.Disconnect())
	case p.suffers("quit", 150*time.Second):
		p.must(p.session.Shutdown(1, "goodbye", time.Second))
	case p.suffers("crash", 200*time.Second):
		p.visit, p.loading = nil, 0
		clear(p.known)
		clear(p.unconfirmed)
		p.start()
	}
}

func (p *player) dial() {
	p.visit = &visit{player: p, copies: map[replication.RecordID]*held{}, secrets: map[uint32]bool{}, running: newRunning()}
	p.visit.up, p.visit.down = newMessageModel(p.visit), newMessageModel(p.visit)
	isGuarded := p.version == netcode.Version103 // a 1.02 token may be used again from the same address
	if p.spent != nil && isGuarded && p.injectingFaults && p.chance(0.2) {
		p.visit.token = p.spent.token
		p.counts["spent tokens tried"]++
	} else {
		token := p.Token(uint64(firstClientID+p.index), p.paths[0].far.Address())
		for _, path := range p.paths[2:] {
			token.Addresses = append(token.Addresses, path.far.Address())
		}
		token.Version = p.version
		token.Created, token.Expires = token.Created.Add(-p.backendLag), token.Expires.Add(-p.backendLag)
		token.Timeout = pick(p.game, 3*time.Second, 5*time.Second, netcode.DefaultTimeout)
		binary.LittleEndian.PutUint32(token.UserData[:], uint32(len(p.visits)))
		p.visit.token, p.visits = p.Mint(token), append(p.visits, p.visit)
	}
	p.must(p.session.Connect(p.visit.token))
}

// lack returns one thing that the player is still owed, or nothing.
func (p *player) lack() string {
	v, lack := p.visit, "is not in the game"
	if v != nil && v.connected && p.Now > p.busyUntil+2*p.period && p.server.seats[v.slot] == v && !p.server.closing {
		level, _ := p.server.session.Level()
		lack = cmp.Or(when(v.viewed != level, "has not been told that its view is complete"), v.up.lack(), v.down.lack(), p.lackOfState(), p.lackOfEvents(), p.lackOfPresses(),
			p.lackOfTicks(), p.lackOfCarts(), p.lackOfCommands(), p.lackOfRoom(0), p.server.lackOfRoom(v.slot))
	}
	return when(lack != "", fmt.Sprintf("player %d %s", p.index, lack))
}
