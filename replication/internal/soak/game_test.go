package soak

import (
	"cmp"
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// settleLimit is how long a game may take to come right, once the network is sound and the world is still.
const settleLimit = 90 * time.Second

// game is one seed's server, players and network. It goes in rounds: a spell of faults, and then a quiet spell in which every peer must converge.
type game struct {
	*trial
	design *design

	server  *server
	players []*player
	visits  []*visit // by the number in each one's token
	sealed  map[nonceUse]bool

	servedPresses map[servedPress]bool

	injectingFaults bool
	// faultRate scales how often things go wrong, and changeRate is the chance that a tick changes the world.
	faultRate, changeRate float64
}

func playGame(tr *trial) {
	g := &game{trial: tr, sealed: map[nonceUse]bool{}, servedPresses: map[servedPress]bool{}}
	rounds, players := pick(g, 2, 3, 4, 10), 1+g.IntN(mostPlayers)
	g.design = g.newDesign()
	g.setting = g.design.text
	for index := range players {
		if index > 0 && !g.uses("player", index, 1) {
			break
		}
		g.players = append(g.players, g.newPlayer(index))
	}
	g.server = g.newServer()

	for range rounds {
		if !g.beginRound() {
			continue
		}
		g.injectingFaults = true
		g.faultRate = pick(g, 0.1, 1, 1, 3)
		g.changeRate = pick(g, 0.02, 0.3, 1, 1)
		for end := g.Now + g.span(5*time.Second, 40*time.Second); g.Now < end; {
			g.frame()
		}
		g.settle()
		g.strayAtRest()
		g.server.checkRecording() // first, since a session does not count its recording as its memory
		g.checkMemory()
		g.moveCounters()
	}
}

// settle stops the faults, and runs until every player has all that it should.
func (g *game) settle() {
	g.injectingFaults = false
	for _, p := range g.players {
		p.repairPaths()
	}
	for start := g.Now; ; {
		for end := g.Now + time.Second; g.Now < end; {
			g.frame()
		}
		lack := ""
		for _, p := range g.players {
			lack = cmp.Or(lack, p.lack())
		}
		if lack == "" {
			return
		}
		if g.Now-start > settleLimit {
			g.failf("after %v without faults, %s", settleLimit, lack)
		}
	}
}

// frame runs whichever peer is next.
func (g *game) frame() {
	next, run := &g.server.machine, g.server.frame
	for _, p := range g.players {
		if p.due < next.due {
			next, run = &p.machine, p.frame
		}
	}
	g.Advance(next.due - g.Now)
	g.beginFrame(next.number)
	next.due += next.period + g.span(0, next.period/8)
	if next.suffers("stall", 40*time.Second) {
		next.due += g.span(0, pick(g, 300*time.Millisecond, 2*time.Second, 8*time.Second))
	}
	run()
}

// machine is one peer's computer, with a clock and a frame rate of its own.
type machine struct {
	*game
	number      int // a player's index, or serverNumber
	session     *replication.Session
	config      replication.Config
	origin      time.Duration
	drift       float64
	period, due time.Duration
}

func (g *game) newMachine(number int) machine {
	rate := g.design.schema.TickRate()
	tick, tight := time.Second/time.Duration(rate), 6000+300*rate // less would go on inputs and predicted records, and starve a channel
	wrap := pick(g, 0, 1<<31*time.Millisecond, 1<<32*time.Millisecond, 1<<32*time.Microsecond, 1<<53, 1<<31*time.Second)
	return machine{
		game: g, number: number, origin: wrap - pick(g, 0, g.span(0, time.Minute)), drift: pick(g, 0, 1e-4, 1e-2) * (2*g.Float64() - 1),
		period: pick(g, tick*2/3, tick, tick, tick*2),
		config: replication.Config{
			Environment: g.Environment(), SendBytesPerSecond: pick(g, tight, 50_000, 0, 1<<20), Congestion: replication.Congestion(g.IntN(2)),
			DisabledExtensions: pick(g, 0, 0, 0, replication.Extensions(g.IntN(16))),
		},
	}
}

func (m *machine) clock() time.Duration {
	return m.origin + m.Now + time.Duration(m.drift*float64(m.Now))
}

func (m *machine) start() {
	var err error
	m.session, err = replication.NewSession(m.design.schema, &m.config, m.clock())
	m.must(err)
}

// every reports true about once in so long while faults are injected, if it is asked in each frame.
func (m *machine) every(mean time.Duration) bool {
	return m.injectingFaults && m.chance(float64(m.period)/float64(mean))
}

// suffers is [machine.every] for an incident, scaled by the fault rate.
func (m *machine) suffers(name string, mean time.Duration) bool {
	return m.injectingFaults && m.happens(name, m.number, m.faultRate*float64(m.period)/float64(mean))
}

// checkEnding refuses the reasons that no honest peer gives cause for.
func (m *machine) checkEnding(e *replication.Event) {
	m.counts["endings: "+e.Reason.String()]++
	switch e.Reason {
	case replication.ReasonLeft, replication.ReasonKicked, replication.ReasonServerClosed, replication.ReasonTimedOut, replication.ReasonNoAnswer,
		replication.ReasonServerFull, replication.ReasonJoinTimedOut, replication.ReasonReplaced, replication.ReasonTokenExpired:
	default:
		m.failf("the connection of client %d ended: %v", e.ClientID, e.Reason)
	}
}
