package soak

import (
	"fmt"

	"github.com/libnetcode/libnetcode/replication"
)

// This file presses the input's event, and checks that each press is seen exactly once.

// presses is what has become of one visit's presses.
type presses struct {
	// These count by level: the presses that the player made, and those that its own game and the server's have seen.
	made, predicted, served map[uint64]int
	// predictedAt is the level in which the player's game saw a press in a tick.
	predictedAt map[replication.Tick]uint64
}

func newPresses() presses {
	return presses{made: map[uint64]int{}, predicted: map[uint64]int{}, served: map[uint64]int{}, predictedAt: map[replication.Tick]uint64{}}
}

// servedPress is a tick in which the server's game saw a slot's event.
type servedPress struct {
	truth *truth // which tells apart the runs of the server
	tick  replication.Tick
	slot  int
}

func (m *machine) level() uint64 { return levelOf(m.session) }

func levelOf(s *replication.Session) uint64 {
	level, _ := s.Level()
	return level
}

func (m *machine) jumps(slot int) bool {
	fields, _ := m.session.Input(slot)
	return fields != nil && replication.As[control](fields).Jump
}

// setInput sets a frame's input, and sometimes presses the event once or several times.
func (p *player) setInput(in control) {
	if p.injectingFaults && p.chance(0.1) {
		pressed := in
		pressed.Jump = true
		for range pick(p.game, 1, 1, 1, 4) {
			p.must(p.session.SetInput(replication.BytesOf(&pressed)))
			p.visit.running.presses.made[p.level()]++
		}
		if p.chance(0.5) { // a press that was set last must not be held
			return
		}
	}
	p.must(p.session.SetInput(replication.BytesOf(&in)))
}

// checkPresses requires the server's game to see no press that was not made.
func (s *server) checkPresses(tick replication.Tick) {
	for slot, v := range s.seats {
		if !s.jumps(slot) {
			continue
		}
		s.servedPresses[servedPress{s.truth, tick, slot}] = true
		if v == nil { // its player has just left
			continue
		}
		count, level := &v.running.presses, s.level()
		count.served[level]++
		if count.served[level] > count.made[level] {
			s.failf("at tick %d, the server has seen %d presses of player %d, who made %d", tick, count.served[level], v.player.index, count.made[level])
		}
		s.counts["presses checked"]++
	}
}

// checkPresses requires a client to see each of its own presses in one tick, however often it runs that tick, and
// another player's only in the tick in which the server did.
func (p *player) checkPresses(step replication.Step) {
	count, level := &p.visit.running.presses, p.level()
	jumps, jumped := p.jumps(p.visit.slot), count.predictedAt[step.Tick] == level
	switch {
	case jumped && !jumps:
		p.failf("player %d has lost its press in a replay of tick %d", p.index, step.Tick)
	case jumps && !jumped:
		count.predictedAt[step.Tick] = level
		count.predicted[level]++
	}
	if count.predicted[level] > count.made[level] {
		p.failf("at tick %d, player %d has seen %d of its presses, and made %d", step.Tick, p.index, count.predicted[level], count.made[level])
	}

	for slot := range p.session.MaxClients() {
		if slot == p.visit.slot || !p.jumps(slot) {
			continue
		}
		if !p.servedPresses[servedPress{p.visit.truth, step.Tick, slot}] {
			p.failf("player %d sees a press by slot %d in tick %d, where the server saw none", p.index, slot, step.Tick)
		}
		p.counts["relayed presses checked"]++
	}
}

// lackOfPresses says if the server has yet to see some of the player's presses in the present level.
func (p *player) lackOfPresses() string {
	count, level := &p.visit.running.presses, p.server.level()
	return when(count.served[level] != count.made[level], fmt.Sprintf("has made %d presses, and the server has seen %d", count.made[level], count.served[level]))
}
