package soak

import (
	"math"
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// This file lends carts to the players. Only its driver ever writes to a cart, so nothing may come between those writes and the
// server's row. What the driver writes is the time, which makes the cart's true speed 1.

// loan is a cart, from its creation for a player until that player has released it.
type loan struct {
	driver  *visit
	inTicks bool // or else it is driven in frames
	// isKept holds off the release, which a driver otherwise makes at random, or once the faults are over.
	isKept, isReleased bool
	written            float64
}

func (d *design) addCarts() {
	d.text += "  Cart: {capacity: 4, delegable: true, fields: {mileage: {type: double, interpolated: true, write: owner}}}\n"
	d.kinds = append(d.kinds, &kind{classes: []class{{written: true}}, isCart: true})
}

func (d *design) cartType() int { return len(d.kinds) - 1 }

// lend returns a new cart, or 0 if there is no room for one.
func (s *server) lend(v *visit) replication.RecordID {
	id, err := s.session.Create(s.design.cartType(), v.slot)
	if s.allow(err, replication.ErrTableFull) {
		s.truth.loans[id] = &loan{driver: v, inTicks: s.chance(0.5)}
	}
	return id
}

// tendCarts requires a cart that has been released to have its driver's last write. It destroys each that is no longer on loan.
func (s *server) tendCarts() {
	table := s.session.Table(s.design.cartType())
	for slot, id := range table.IDs {
		l := s.truth.loans[id]
		switch {
		case id == 0:
		case l == nil || s.seats[l.driver.slot] != l.driver:
			s.destroy(id)
		case table.Owners[slot] == replication.OwnerServer:
			if got := replication.Rows[float64](table)[slot]; !l.isReleased || got != l.written {
				s.failf("%s has come back from player %d with the mileage %v, after %+v", name(id), l.driver.player.index, got, *l)
			}
			s.counts["writes before a release checked"]++
			s.destroy(id)
		}
	}
	if v := pick(s.game, s.seats[:]...); v != nil && s.injectingFaults && s.chance(s.tick.Seconds()) {
		s.lend(v)
	}
}

// eachLoan visits the carts that a player holds, and has yet to release.
func (p *player) eachLoan(visit func(replication.RecordID, *loan)) {
	for _, id := range p.session.Table(p.design.cartType()).IDs {
		if l := p.visit.truth.loans[id]; l != nil && l.driver == p.visit && !l.isReleased {
			visit(id, l)
		}
	}
}

func (p *player) drive(id replication.RecordID, l *loan, to time.Duration) {
	l.written = to.Seconds()
	*replication.Row[float64](p.session, id) = l.written
	p.visit.held(p.kindOf(id), id).written = true
}

func (p *player) driveInTick(tick replication.Tick) {
	const wrap = 1 << 20 // since a tick may be too large a number to be a time
	p.eachLoan(func(id replication.RecordID, l *loan) {
		if l.inTicks {
			p.drive(id, l, time.Duration(tick%wrap)*p.tick)
		}
	})
}

func (p *player) driveInFrame() {
	p.eachLoan(func(id replication.RecordID, l *loan) {
		if !l.inTicks {
			p.drive(id, l, p.Now)
		}
		if !l.isKept && (!p.injectingFaults || p.every(time.Second)) {
			l.isReleased = p.allow(p.session.ReleaseAuthority(id), netcode.ErrNotConnected, replication.ErrQueueFull)
		}
	})
}

// driveSteadily requires a cart to move evenly in the server's ticks, whatever the jitter and its driver's frame rate.
func (p *player) driveSteadily() {
	const warmUp, watched = 3 * time.Second, 3 * time.Second
	s := p.server
	id := s.lend(p.visit)
	l := s.truth.loans[id]
	l.isKept = true
	p.setConditions(simnet.Conditions{Latency: p.span(0, 80*time.Millisecond), Jitter: pick(p.game, 0, 20*time.Millisecond)})
	defer p.runAt(pick(p.game, 45, 60, 144))()
	p.run(warmUp)

	var steps, uneven int
	for end := p.Now + watched; p.Now < end; {
		from, mileage := s.truth.tick, *replication.Row[float64](s.session, id)
		p.game.frame()
		if s.truth.tick == from {
			continue
		}
		speed := (*replication.Row[float64](s.session, id) - mileage) / (float64(s.truth.tick-from) * s.tick.Seconds())
		steps++
		if math.Abs(speed-1) > 0.3 {
			uneven++
		}
	}
	if uneven > 2 { // the first write that is later than any before it spoils two frames
		p.failf("player %d drives steadily, and its cart has lurched in %d of %d of the server's frames: %+v", p.index, uneven, steps, *l)
	}
	p.counts["steady drives checked"]++
	l.isKept = false
}

func (p *player) lackOfCarts() string {
	return when(p.server.session.OwnedBy(p.design.cartType(), p.visit.slot) != 0, "has a cart that the server has not got back")
}
