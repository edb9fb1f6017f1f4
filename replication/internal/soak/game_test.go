package soak

import (
	"cmp"
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// game is one seed's server, players and network. It goes in rounds: a spell of faults, and then a quiet spell in which every peer must converge.
type game struct {
	*trial
	design *design

	server   *server
	observer *observer // or nil
	players  []*player
	visits   []*visit // by the number in each one's token
	sealed   map[nonceUse]bool

	servedPresses map[servedPress]bool

	// changeRate is the chance that a tick changes the world.
	changeRate float64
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
	if g.uses("observer", mostPlayers, 0.4) {
		g.observer = g.newObserver()
	}

	if g.uses("calm-start", serverNumber, 0.3) {
		g.runUntilSettled(g.run, g.lack)
	}
	for range rounds {
		if !g.beginRound() {
			continue
		}
		g.injectingFaults = true
		g.faultRate = pick(g, 0.1, 1, 1, 3)
		g.changeRate = pick(g, 0.02, 0.3, 1, 1)
		g.run(g.span(5*time.Second, 40*time.Second))
		g.settle()
		g.drill()
		g.strayAtRest()
		g.server.checkRecording() // first, since a session does not count its recording as its memory
		g.checkMemory()
		g.moveCounters()
	}
	g.checkEmptyServer()
}

// settle stops the faults, and runs until every player has all that it should.
func (g *game) settle() {
	g.injectingFaults = false
	for _, p := range g.players {
		p.repairPaths()
	}
	g.SetConditions(calm)
	g.runUntilSettled(g.run, g.lack)
}

// lack returns one thing that some peer is still owed, or nothing.
func (g *game) lack() (lack string) {
	if g.observer != nil {
		lack = g.observer.lack()
	}
	for _, p := range g.players {
		lack = cmp.Or(lack, p.lack())
	}
	return lack
}

func (g *game) run(span time.Duration) {
	for end := g.Now + span; g.Now < end; {
		g.frame()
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
	if o := g.observer; o != nil && o.due < next.due {
		next, run = &o.machine, o.frame
	}
	next.beginFrame(g.trial)
	run()
}

// machine is one peer of the random game.
type machine struct {
	*game
	computer
	session *replication.Session
	config  replication.Config
}

func (g *game) newMachine(number int) machine {
	rate := g.design.schema.TickRate()
	tight := 6000 + 300*rate // less would go on inputs and predicted records, and starve a channel
	return machine{
		game: g, computer: g.newComputer(number, rate),
		config: replication.Config{
			Environment: g.Environment(), SendBytesPerSecond: pick(g, tight, 50_000, 0, 1<<20), Congestion: replication.Congestion(g.IntN(2)),
			DisabledExtensions: pick(g, 0, 0, 0, replication.Extensions(g.IntN(16))),
			MaxRollback:        pick(g, time.Second/2, time.Second/2, time.Second), MaxRewind: pick(g, 0, 0, 100*time.Millisecond, 2*time.Second),
			CorrectionTime: pick(g, 0, 0, -1, time.Second), MaxExtrapolation: pick(g, 0, 0, -1, time.Second/2),
		},
	}
}

func (m *machine) clock() time.Duration { return m.clockAt(m.Now) }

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
	return m.computer.suffers(m.trial, name, mean)
}
