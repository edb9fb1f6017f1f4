package soak

import (
	"bytes"
	"net/netip"
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

var (
	serverAddress   = netip.MustParseAddrPort("10.0.0.1:40000")
	serverAddresses = [...]netip.AddrPort{serverAddress, netip.MustParseAddrPort("[fd00::1]:40000")}
)

// pathNames tells a player's paths apart in a script.
var pathNames = [...]string{"", "-of-second-path", "-of-other-family"}

// path is one of a player's transports. Each is a network of its own, with its own faults.
type path struct {
	*simnet.Endpoint // the player's end
	far              *simnet.Endpoint
	network          *simnet.Network
	player           *player
	index            int
	corruption       float64
	up, down         way
}

// way is one direction of a path.
type way struct {
	cutUntil time.Duration
	stray    []netcode.Datagram // one that will come again, much later
	bytes    int                // that have been sent, with their headers
}

func (p *player) openPaths() {
	own, other := serverAddresses[0], serverAddresses[1]
	if p.uses("ipv6", p.index, 0.4) {
		own, other = other, own
	}
	p.addPath(own)
	p.addPath(own)
	if p.uses("both-families", p.index, 0.4) {
		p.addPath(other)
	}
}

func (p *player) addPath(to netip.AddrPort) {
	path := &path{network: simnet.New(p.Uint64()), player: p, index: len(p.paths)}
	var err error
	path.far, err = path.network.Open(to)
	p.must(err)
	path.move()
	p.paths = append(p.paths, path)
	p.config.Transports = append(p.config.Transports, path)
}

// move gives the player's end a new address, which still says whose path it is.
func (p *path) move() {
	g := p.player.game
	if p.Endpoint != nil {
		g.must(p.Close())
	}
	var err error
	number := p.far.Address().Addr().AsSlice()
	copy(number[len(number)-3:], []byte{byte(1 + g.IntN(2)), byte(p.player.index), byte(p.index)})
	host, _ := netip.AddrFromSlice(number)
	p.Endpoint, err = p.network.Open(netip.AddrPortFrom(host, uint16(1000+g.IntN(3))))
	g.must(err)
}

func (p *path) Send(batch []netcode.Datagram) {
	for i := range batch {
		p.player.eavesdropper.hear(batch[i].Data, true)
		p.carry(p.Endpoint, &p.up, batch[i:i+1])
	}
}

func (p *path) Receive() ([]netcode.Datagram, bool) {
	p.network.Advance(p.player.Now)
	return p.Endpoint.Receive()
}

// carry adds the faults that simnet does not have to one datagram.
func (p *path) carry(from *simnet.Endpoint, w *way, one []netcode.Datagram) {
	g := p.player.game
	const headerBytes = 28
	w.bytes += headerBytes + len(one[0].Data)
	g.noteSent(one[0].Data)
	p.network.Advance(g.Now)
	if g.Now < w.cutUntil {
		return
	}
	copied := func() []netcode.Datagram {
		return []netcode.Datagram{{Address: one[0].Address, Data: bytes.Clone(one[0].Data)}}
	}
	switch {
	case g.chance(p.corruption):
		one = copied()
		data := one[0].Data
		data[g.IntN(len(data))] ^= 1 << g.IntN(8)
		if g.chance(0.3) {
			one[0].Data = data[:g.IntN(len(data))]
		}
	case g.injectingFaults && g.chance(0.005):
		from.Send(w.stray)
		w.stray = copied()
	}
	from.Send(one)
}

func (p *player) disturbPaths() {
	for _, path := range p.paths {
		suffix := pathNames[path.index]
		switch {
		case p.injectingFaults && p.happens("conditions"+suffix, p.number, p.period.Seconds()/8):
			path.corruption = pick(p.game, 0, 0, 0.05)
			p.must(path.network.SetConditions(p.randomConditions()))
		case p.suffers("cut"+suffix, 40*time.Second):
			until := p.Now + p.span(0, pick(p.game, time.Second, 4*time.Second, 12*time.Second))
			path.up.cutUntil, path.down.cutUntil = pick(p.game, 0, until, until), pick(p.game, 0, until, until)
		case p.suffers("move"+suffix, 50*time.Second):
			path.move()
			if stats, _ := p.session.ConnectionStats(0); stats.Extensions&replication.ExtensionMigration != 0 {
				p.counts["migrations"]++
			}
		}
	}
}

func (tr *trial) randomConditions() simnet.Conditions {
	const ms = time.Millisecond
	return simnet.Conditions{
		Latency: tr.span(0, pick(tr, 30*ms, 100*ms, 400*ms)), Jitter: tr.span(0, pick(tr, 0, 20*ms, 100*ms)),
		Loss: pick(tr, 0, 0.02, 0.1, 0.4), LossBurst: pick(tr, 0., 0, 4, 20), Duplicate: pick(tr, 0, 0.1),
		Reorder: pick(tr, 0, 0.05, 0.3), ReorderDelay: pick(tr, 50*ms, 300*ms, 2000*ms),
		BytesPerSecond: pick(tr, 0, 0, 0, 15_000, 200_000), MTU: pick(tr, 0, 1500, 1400, 1300, 1228),
	}
}

// repairPaths leaves a little loss, and a packet size that may be smaller than the one in use.
func (p *player) repairPaths() {
	for _, path := range p.paths {
		path.corruption = 0
		path.up.cutUntil = 0
		path.down.cutUntil = 0
		p.must(path.network.SetConditions(simnet.Conditions{
			Latency: p.span(0, 80*time.Millisecond), Loss: pick(p.game, 0, 0.02), MTU: pick(p.game, 0, 1400, 1228),
		}))
	}
}

func (p *player) setConditions(conditions simnet.Conditions) {
	for _, path := range p.paths {
		p.must(path.network.SetConditions(conditions))
	}
}

func (s *server) isOverIPv6(v *visit) bool {
	info, _ := s.session.Client(v.slot)
	return info.Address.Addr().Is6()
}

func (s *server) noteFamily(v *visit) {
	if len(v.player.paths) > 2 && v.isOverIPv6 != s.isOverIPv6(v) {
		v.isOverIPv6 = !v.isOverIPv6
		s.counts["roams between families"]++
	}
}

// serverPort is one of the server's transports: the far end of every path of one IP family.
type serverPort struct {
	game    *game
	address netip.AddrPort
	batch   []netcode.Datagram
}

func (s *serverPort) Address() netip.AddrPort { return s.address }
func (s *serverPort) Reaches(to netip.AddrPort) bool {
	return to.Addr().Is4() == s.address.Addr().Is4()
}
func (s *serverPort) ForbidFragments() int { return s.game.players[0].paths[0].ForbidFragments() }

func (s *serverPort) Send(batch []netcode.Datagram) {
	for i := range batch {
		host := batch[i].Address.Addr().As16()
		path := s.game.players[host[14]].paths[host[15]]
		path.player.eavesdropper.hear(batch[i].Data, false)
		path.carry(path.far, &path.down, batch[i:i+1])
	}
}

func (s *serverPort) Receive() (batch []netcode.Datagram, more bool) {
	s.batch = s.batch[:0]
	for _, p := range s.game.players {
		for _, path := range p.paths {
			if path.far.Address() != s.address {
				continue
			}
			path.network.Advance(s.game.Now)
			arrived, full := path.far.Receive()
			s.batch, more = append(s.batch, arrived...), more || full
		}
	}
	return s.batch, more
}
