package soak

import (
	"net/netip"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// This file has one of a lobby's clients take over as the host. The village is the game for all that can go wrong meanwhile.

// changeHost is for a lobby that has settled. The host hands over or crashes, and if it was a player, that player then joins again.
func (l *lobby) changeHost(crashes bool, justBefore func()) {
	old := l.server
	others := slices.DeleteFunc(slices.Clone(l.clients), (*node).isServer)
	if len(others) == 0 {
		return
	}
	l.SetConditions(simnet.Conditions{Latency: l.span(0, 60*time.Millisecond), Jitter: l.span(0, 20*time.Millisecond), Loss: pick(l, 0, 0.05)})
	heir := pick(l, others...)
	l.must(old.session.AddSuccessor(heir.stay.slot, ""))
	l.runUntilSettled(l.run, func() string {
		return when(old.session.Successor(heir.stay.slot) != replication.SuccessorReady, "the successor is not ready")
	})
	justBefore()
	l.run(l.span(0, 200*time.Millisecond))

	l.formerHost, old.hasCrashed = old, crashes
	if !crashes {
		l.must(old.session.Shutdown(0, "", time.Second))
	}
	l.runUntilSettled(l.run, func() string { return when(l.server != heir, "the successor has not taken over") })
	l.run(time.Second)

	l.formerHost = nil
	for _, transport := range old.config.Transports {
		l.must(transport.(*lobbyPort).Close())
	}
	if at := slices.Index(l.clients, old); at >= 0 {
		l.clients[at] = l.newClient(old.number, old.ownAddress())
	}
	for _, n := range l.clients {
		n.address, n.spent = heir.ownAddress(), nil // a new host has no token history
	}
	l.settle()
}

func (n *node) ownAddress() netip.AddrPort { return n.config.Transports[0].Address() }

// followHost handles the event that every player gets.
func (n *node) followHost(e *replication.Event) {
	n.stay.slot = n.session.ClientIndex()
	if e.ClientID == clientIDOf(n.number) {
		n.server = n
		clear(n.seats)
		n.must(n.session.AddKey(1, &simtest.Key))
	}
}
