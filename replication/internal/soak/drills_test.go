package soak

import (
	"bytes"
	"fmt"
	"time"

	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// This file has the promises that hold only in conditions which last, and which random faults would keep interrupting. A drill
// gives one player such conditions, in a game that has settled.

// drill may put each player through one.
func (g *game) drill() {
	c := &g.server.config
	for _, p := range g.players {
		switch {
		case g.happensInRound("steady-drive", p.index, 0.08):
			p.driveSteadily()
		case c.Congestion == replication.CongestionAdaptive && g.happensInRound("narrow-link", p.index, 0.06):
			p.downloadOnANarrowLink()
		case c.SendBytesPerSecond >= 1<<20 && g.happensInRound("loading-screen", p.index, 0.2):
			p.stopReading()
		default:
			continue
		}
		g.settle()
	}
}

// runAt gives a computer a frame rate, and returns a function that puts its own back.
func (c *computer) runAt(rate int) (restore func()) {
	period := c.period
	c.period = time.Second / time.Duration(rate)
	return func() { c.period = period }
}

// offerDownload has the server offer the player more than any queue holds. It returns a function that cancels the stream.
func (p *player) offerDownload() (cancel func()) {
	id, err := p.server.session.OpenStream(replication.Recipients(p.visit.slot), "0", int64(len(noise)), bytes.NewReader(noise))
	p.must(err)
	p.visit.down.offered[id] = true
	return func() { p.allow(p.server.session.CancelStream(id), replication.ErrNoStream) }
}

// downloadOnANarrowLink requires the server to leave no standing queue in a deep buffer. The queue is worked out from the bytes sent.
func (p *player) downloadOnANarrowLink() {
	const warmUp, watched, mostQueued = 15 * time.Second, 10 * time.Second, 2 * 1500
	rate := 8000 + p.IntN(4000)
	p.setConditions(simnet.Conditions{Latency: p.span(10*time.Millisecond, 40*time.Millisecond), BytesPerSecond: rate, Queue: 2 * time.Second})
	defer p.runAt(60)()
	defer p.server.runAt(60)()
	defer p.offerDownload()()

	v, start := p.visit, p.Now
	mean := 0.0
	queued := make([]float64, len(p.paths))
	for p.Now < start+warmUp+watched {
		before := p.Now
		for _, path := range p.paths {
			path.down.bytes = 0
		}
		p.game.frame()
		elapsed, longest := (p.Now - before).Seconds(), 0.0
		for i, path := range p.paths {
			queued[i] = max(0, queued[i]-elapsed*float64(rate))
			longest = max(longest, queued[i])
			queued[i] = min(queued[i]+float64(path.down.bytes), 2*float64(rate))
		}
		if p.Now > start+warmUp {
			mean += longest * elapsed / watched.Seconds()
		}
	}
	if mean > mostQueued || p.visit != v {
		p.failf("on a link of %d bytes a second, player %d has had a queue of %.0f bytes, or has been disconnected", rate, p.index, mean)
	}
	p.counts["queues on narrow links checked"]++
}

// stopReading requires a player who polls nothing, in the middle of a download, to hold the server back and to stay in the game.
func (p *player) stopReading() {
	const pause, patience, refusedFor = 25 * time.Millisecond, time.Minute, 2 * time.Second
	v, s := p.visit, p.server
	p.setConditions(simnet.Conditions{Latency: p.span(0, 20*time.Millisecond)})
	defer p.runAt(60)()
	defer s.runAt(60)()
	defer p.offerDownload()()
	p.run(2 * time.Second)

	p.busyUntil = p.Now + patience
	for offeredAt := p.Now; p.Now < offeredAt+refusedFor; p.run(pause) {
		if s.seats[v.slot] != v || p.Now >= p.busyUntil {
			p.failf("player %d has stopped polling, and has been dismissed or has not held the server back", p.index)
		}
		id, err := s.session.OpenStream(replication.Recipients(v.slot), fmt.Sprintf("%0*d", replication.MaxStreamName, 0), 1, bytes.NewReader(noise[:1]))
		if p.allow(err, replication.ErrQueueFull) {
			v.down.offered[id] = true
			p.must(s.session.CancelStream(id))
			offeredAt = p.Now
		}
	}
	p.busyUntil = 0
	p.counts["senders held back"]++
}
