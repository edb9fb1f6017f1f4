package soak

import (
	"fmt"
	"slices"

	"github.com/libnetcode/libnetcode/replication"
)

// This file sends reliable messages to the records of a game in lockstep. A client must get each after the tick that sent it, and before
// the record is destroyed, although it runs those ticks by itself.

// dispatch is one message. All of it is also its bytes.
type dispatch struct {
	number  uint64
	tick    replication.Tick
	record  replication.RecordID
	reloads int
}

// dispatch is for the server's tick, before its step, which may then destroy the record.
func (g *lockstep) dispatch(tick replication.Tick) {
	s := g.server.session
	g.dispatched[tick] = nil
	if !g.sendsMessages || !g.injectingFaults || !g.chance(0.2) {
		return
	}
	g.lastDispatch++
	d := dispatch{g.lastDispatch, tick, pick(g, s.Table(g.IntN(len(g.kinds))).IDs...), g.reloads}
	g.must(s.SendBytes(replication.ToAll, 0, replication.BytesOf(&d), replication.SendOptions{Record: d.record}))
	g.dispatched[tick] = &d
}

// expectDispatch is for a tick that a client runs, and so is owed the message of. One to no record waits for no tick.
func (g *lockstep) expectDispatch(a *army, tick replication.Tick) {
	if d := g.dispatched[tick]; d != nil && d.number > a.lastDispatch {
		a.owed = append(a.owed, *d)
	}
}

// forgiveReloads drops the messages to records that a level or a load has since removed.
func (g *lockstep) forgiveReloads(a *army) {
	a.owed = slices.DeleteFunc(a.owed, func(d dispatch) bool { return d.record != 0 && d.reloads != g.reloads })
}

func (g *lockstep) receiveDispatch(n *node, e *replication.Event) {
	a, d := g.armyOf(n.stay), *replication.As[dispatch](e.Data)
	g.forgiveReloads(a)
	switch {
	case d.number <= a.lastDispatch || d.record != e.Record || (len(a.owed) > 0 && a.owed[0].number < d.number):
		g.failf("player %d has had %+v for %s, after number %d, and is owed %+v", n.number, d, name(e.Record), a.lastDispatch, a.owed)
	case d.record != 0 && !a.known[d.record]:
		g.failf("player %d has had %+v outside the life of %s", n.number, d, name(d.record))
	case len(a.owed) > 0 && a.owed[0] == d:
		a.owed = a.owed[1:]
		g.counts["messages in lockstep"+when(d.record != 0, ", to a record")]++
	}
	a.lastDispatch = d.number
}

// checkDestruction requires a client to have had the messages to a record, unless it loses the record with its connection.
func (g *lockstep) checkDestruction(n *node, id replication.RecordID) {
	a := g.armyOf(n.stay)
	g.forgiveReloads(a)
	if at := slices.IndexFunc(a.owed, func(d dispatch) bool { return d.record == id }); at >= 0 && n.session.ClientIndex() >= 0 {
		g.failf("player %d has lost %s, and is owed %+v", n.number, name(id), a.owed[at])
	}
}

func (g *lockstep) lackOfMessages(a *army) string {
	g.forgiveReloads(a)
	return when(len(a.owed) > 0, fmt.Sprintf("is owed %+v", a.owed))
}
