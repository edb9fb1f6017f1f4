package soak

import (
	"bytes"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

var (
	observerKey = netcode.Key{4, 5, 6}
	// observedAddress is the server's on the observer's network, which is apart from the players' paths.
	observedAddress = netip.MustParseAddrPort("10.9.0.1:40000")
)

// observer watches the random game as "netcode inspect" does, and holds each report to the model at the report's tick.
type observer struct {
	machine
	isDialled bool
	watch
}

// watch is what one connection of the observer has been told.
type watch struct {
	truth     *truth // of the run of the server that has admitted it
	hasSchema bool
	tick      replication.Tick
	// views is the records of each player slot that is being reported, and of observe.Everything.
	views map[int]map[replication.RecordID]observe.Change
}

func (g *game) newObserver() *observer {
	o := &observer{machine: g.newMachine(mostPlayers)}
	far, err := g.Network.Open(observedAddress)
	g.must(err)
	near, err := g.Network.Open(netip.AddrPortFrom(observedAddress.Addr().Next(), 1000))
	g.must(err)
	g.server.config.ObserverKey, g.server.config.Transports = observerKey, append(g.server.config.Transports, far)

	schema, err := replication.ParseSchema("", []byte(observe.Schema))
	g.must(err)
	o.config.Mode, o.config.Transports = replication.ModeClient, []netcode.Transport{near}
	o.session, err = replication.NewSession(schema, &o.config, o.clock())
	g.must(err)
	return o
}

func (o *observer) frame() {
	o.session.Receive(o.clock())
	for e, ok := o.session.Poll(); ok; e, ok = o.session.Poll() {
		switch e.Kind {
		case replication.EventDisconnected:
			o.checkEnding(&e)
			o.isDialled, o.watch = false, watch{}
		case replication.EventBytes:
			o.read(e.Data)
		}
	}
	switch {
	case !o.isDialled:
		token, err := o.Token(1, observedAddress).Mint(&observerKey, o.Environment().Random)
		o.must(err)
		o.must(o.session.Connect(token))
		o.isDialled = true
	case o.suffers("conditions", 10*time.Second):
		o.SetConditions(o.randomConditions())
	case o.hasSchema && o.every(3*time.Second):
		views := []byte{0}
		for _, slot := range o.Perm(mostPlayers + 1)[:o.IntN(4)] {
			views = append(views, byte(1+slot))
		}
		o.allow(o.session.SendBytes(replication.ToServer, 0, views, replication.SendOptions{}), sendRaces...)
	}
	o.session.Send()
}

func (o *observer) read(data []byte) {
	if !o.hasSchema {
		o.hasSchema = true
		if string(data) != o.design.text {
			o.failf("the observer is sent the schema %q", data)
		}
		return
	}
	report, err := observe.Parse(bytes.Clone(data))
	o.must(err)
	if o.truth == nil {
		o.truth = o.server.runs[report.Started]
	}
	if replication.Tick(report.Tick) < o.tick {
		o.failf("the observer is told of tick %d after tick %d", report.Tick, o.tick)
	}
	o.tick = replication.Tick(report.Tick)

	earlier := o.views
	o.views = map[int]map[replication.RecordID]observe.Change{}
	for _, view := range append(report.Others, observe.View{Slot: report.View, Changes: report.Changes}) {
		records := earlier[view.Slot]
		if records == nil {
			records = map[replication.RecordID]observe.Change{}
		}
		for _, change := range view.Changes {
			records[replication.RecordID(change.ID)] = change
			if change.Row == nil {
				delete(records, replication.RecordID(change.ID))
			}
		}
		o.views[view.Slot] = records
		o.checkView(view.Slot, report, currentIn(records, view.Changes))
	}
}

// currentIn returns the records of a view that must be as of a report's tick. That is all of them, unless the report may be full. A
// world that is too large for one is sent in turns.
func currentIn(records map[replication.RecordID]observe.Change, changes []observe.Change) (ids []replication.RecordID) {
	const surelyFits, headerBytes = 64 << 10, 48
	size := 0
	for _, change := range changes {
		size += headerBytes + len(change.Row)
		if change.Row != nil {
			ids = append(ids, replication.RecordID(change.ID))
		}
	}
	if size > surelyFits {
		return ids
	}
	return slices.Sorted(maps.Keys(records))
}

// checkView requires the whole world to be exact, and a player's view to be what that player might see.
func (o *observer) checkView(slot int, report *observe.Report, ids []replication.RecordID) {
	isPlayers := slot != observe.Everything && (slot > 0 || report.LocalPlayers == 0) // a local player sees everything
	if isPlayers && !slices.ContainsFunc(report.Connections, func(c observe.Connection) bool { return c.Slot == slot }) {
		return // its player may have left in this frame, and keeps its view until the next
	}
	for _, id := range ids {
		r, k := o.truth.record(id), o.kindOf(id)
		got := o.views[slot][id]
		at := r.indexAt(o.tick)
		if at < 0 || r.states[at].row == nil {
			o.failf("at tick %d, the observer's view %d has %s, which does not exist", o.tick, slot, name(id))
		}
		want := &r.states[at]
		index := slices.IndexFunc(want.sights[:], func(s sight) bool { return s.visit != nil && s.visit.slot == slot })
		if (isPlayers && index < 0) || got.Owner != int(want.owner) || got.Key != want.key {
			o.failf("at tick %d, the observer's view %d has %s out of sight, or with the wrong owner or key: %+v", o.tick, slot, name(id), got)
		}
		row := k.trimmed(got.Row)
		for i := range k.parts {
			p, shown := &k.parts[i], want.row
			if want.present&p.presence != p.presence || (isPlayers && !want.opens(p, index)) {
				shown = k.blank
			}
			if leaf := p.differs(row, shown); leaf != nil {
				o.failf("at tick %d, the observer's view %d has %s with %s %x, not %x, and the hidden aspects %b: %+v",
					o.tick, slot, name(id), leaf.Path, valueOf(leaf, row), valueOf(leaf, shown), got.Hidden, want.playerAccess)
			}
		}
		o.counts["rows observed"+when(isPlayers, " in a player's view")]++
	}
}

// lack returns one way in which the observer has yet to catch up, or nothing.
func (o *observer) lack() string {
	if o.truth != o.server.truth {
		return "the observer is not watching"
	}
	return when(len(o.views[observe.Everything]) != len(o.truth.live),
		fmt.Sprintf("the observer has %d of %d records", len(o.views[observe.Everything]), len(o.truth.live)))
}
