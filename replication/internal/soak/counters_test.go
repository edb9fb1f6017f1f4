package soak

import (
	"reflect"
	"time"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/replication"
	"github.com/libnetcode/libnetcode/replication/internal/clock"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file puts counters just short of where they wrap or grow wider, which would take a real game months. It alone
// writes to what the API hides, and does so by reflection, so that the library carries no hook for it.

// edges are where a varint, a sequence's bytes or an integer type runs out.
var edges = []uint64{1 << 14, 1 << 16, 1 << 21, 1 << 24, 1 << 28, 1 << 31, 1 << 32, 1 << 32, 1 << 35, 1 << 40}

func (g *game) nearEdge(within int) uint64 { return pick(g, edges...) - uint64(1+g.IntN(within)) }

// privateField follows some fields' names, exported or not.
func privateField(v reflect.Value, names ...string) reflect.Value {
	for _, name := range names {
		if v.Kind() == reflect.Interface {
			v = v.Elem()
		}
		field := reflect.Indirect(v).FieldByName(name)
		if !field.IsValid() {
			panic(v.Type().String() + " no longer has the field " + name)
		}
		v = reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
	}
	return v
}

func hidden(s *replication.Session, names ...string) reflect.Value {
	return privateField(reflect.ValueOf(s), names...)
}

func (m *machine) privateField(names ...string) reflect.Value { return hidden(m.session, names...) }

// ageServer moves the counters of a server that has yet to run a tick.
func (s *server) ageServer() {
	if s.chance(0.2) {
		return
	}
	rate := s.design.schema.TickRate()
	s.privateField("state", "Clock").Set(reflect.ValueOf(clock.Start(rate, replication.Tick(s.nearEdge(40*rate)), s.privateField("state", "Now").Interface().(time.Duration))))
	s.privateField("state", "Level", "Number").SetUint(pick(s.game, 127, 254, 255, s.nearEdge(2)))
	for slot := range s.config.MaxClients {
		s.privateField("role", "roster", "serials").Index(slot).SetUint(pick[uint64](s.game, 1<<13, 1<<32) - uint64(1+s.IntN(2)))
	}
	world := s.privateField("role", "records", "Store").Interface().(*store.World)
	for _, c := range world.Types {
		for slot := range c.Generations {
			if !c.Type.Singleton {
				c.Generations[slot] = 1<<store.GenerationBits - uint32(1+s.IntN(8))
			}
		}
	}
	for _, h := range world.Histories {
		for slot := range h.Versions {
			h.Versions[slot] = -uint32(s.IntN(200))
		}
	}
}

// moveCounters moves those of each connection on. Every player must be in the game.
func (g *game) moveCounters() {
	for _, p := range g.players {
		onServer := g.server.privateField("role", "players").Index(p.visit.slot)
		onClient := p.privateField("role", "conn")
		g.moveCommandNumbers(p.privateField("state", "Commands", "sent"))
		g.moveSequence(privateField(onServer, "conn", "link"))
		g.moveSequence(privateField(onClient, "link"))
		g.moveChannels(privateField(onServer, "endpoint"), privateField(onClient, "endpoint"))
		g.moveChannels(privateField(onClient, "endpoint"), privateField(onServer, "endpoint"))
	}
}

func (g *game) moveCommandNumbers(sent reflect.Value) {
	head, tail := privateField(sent, "head"), privateField(sent, "tail")
	if next := g.nearEdge(20); head.Uint() == tail.Uint() && next > tail.Uint() {
		g.add(next-tail.Uint(), head, tail)
	}
}

func (g *game) moveSequence(secureLink reflect.Value) {
	c := privateField(secureLink, "conn").Interface().(*conn.Conn)
	c.Sequence = max(c.Sequence, g.nearEdge(200))
}

// ageLinks moves the packet numbers of each link that has yet to send, since after that some are always in flight.
func (m *machine) ageLinks() {
	age := func(secureLink reflect.Value) {
		if sent := privateField(secureLink, "Link", "sent"); privateField(sent, "tail").Uint() == 0 && m.chance(0.8) {
			m.add(m.nearEdge(500), privateField(sent, "head"), privateField(sent, "tail"))
			m.moveSequence(secureLink)
		}
	}
	if m.config.Mode != replication.ModeClient {
		for _, peer := range m.privateField("role", "conns").Seq2() {
			age(privateField(peer, "link"))
		}
	} else if secureLink := m.privateField("role", "conn", "link"); !secureLink.IsNil() {
		age(secureLink)
	}
}

// moveChannels moves each channel that has nothing on its way from one endpoint to the other.
func (g *game) moveChannels(from, to reflect.Value) {
	privateField(from, "requests", "sent").SetUint(pick[uint64](g, 1<<16, 1<<32) - uint64(1+g.IntN(5)))
	outs, ins := privateField(from, "Channels", "Out"), privateField(to, "Channels", "In")
	for i := range outs.Len() {
		out, in := outs.Index(i), ins.Index(i)
		unreliable := privateField(out, "nextUnreliable")
		if privateField(out, "held").Int() != 0 || privateField(out, "charged").Uint() != privateField(out, "credited").Uint() {
			continue
		}
		unreliable.SetUint(max(unreliable.Uint(), g.nearEdge(20)))
		if next, tail := g.nearEdge(20), privateField(out, "flight", "tail"); next > tail.Uint() {
			g.add(next-tail.Uint(), tail, privateField(out, "flight", "head"), privateField(in, "arrivals", "head"), privateField(in, "arrivals", "tail"))
		}
		if next, charged := g.nearEdge(5000), privateField(out, "charged"); next > charged.Uint() {
			g.add(next-charged.Uint(), charged, privateField(out, "credited"), privateField(out, "ackedCost"), privateField(in, "read"))
		}
	}
}

func (g *game) add(amount uint64, counters ...reflect.Value) {
	for _, counter := range counters {
		counter.SetUint(counter.Uint() + amount)
	}
	g.counts["counters moved"]++
}
