package soak

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/libnetcode/libnetcode/replication"
)

// held is what was last found of a client's copy of a record.
type held struct {
	row  []byte
	tick replication.Tick
	// since is, for each part, the earliest of the record's states that it can be of. It never goes back.
	since   []int
	written bool // by this client
}

// checkCopies holds each of a client's rows to what the server had, and to what the client might see of that.
func (p *player) checkCopies() {
	for recordType, k := range p.design.kinds {
		table := p.session.Table(recordType)
		for slot, id := range table.IDs {
			if id != 0 && id.Index() < k.Capacity && table.Frozen[slot] == 0 {
				p.checkCopy(k, &table, slot)
			}
		}
	}
}

func (v *visit) held(k *kind, id replication.RecordID) *held {
	if v.copies[id] == nil {
		v.copies[id] = &held{since: make([]int, len(k.parts))}
	}
	return v.copies[id]
}

func (p *player) checkCopy(k *kind, table *replication.Table, slot int) {
	v := p.visit
	id := table.IDs[slot]
	tick := table.Ticks[slot]
	h, row := v.held(k, id), k.snapped(p.session.Data(id))
	if tick == h.tick && bytes.Equal(row, h.row) {
		return
	}
	r := v.truth.record(id)
	newest := r.indexAt(tick)
	owner := int(table.Owners[slot])
	// A destroyed record is still held, in its last state, while its removal waits for its messages.
	if newest >= 0 && r.states[newest].row == nil && r.states[newest].from == tick {
		if !p.hasLastState(r, row, owner, r.states[newest].tombstones) {
			p.failf("player %d holds %s in a last state that it never might: %x%s", p.index, name(id), row, r.describeHistory(v, tick))
		}
		return
	}
	if newest < 0 || r.states[newest].sights[p.index].visit != v || tick < h.tick || tick > v.truth.tick {
		p.failf("player %d holds %s as of tick %d, when it might not; it had tick %d before%s", p.index, name(id), tick, h.tick, r.describeHistory(v, tick))
	}
	h.row, h.tick = append(h.row[:0], row...), tick
	p.counts["rows checked"]++

	current := false
	for i := range k.parts {
		part := &k.parts[i]
		if (part.predicted && p.mayPredict(r, owner)) || (part.written && h.written) {
			current = true
			continue
		}
		fits := func(s *state) bool {
			identified := i > 0 || (s.owner == table.Owners[slot] && s.key == table.Keys[slot])
			return s.sights[p.index].visit == v && identified && part.differs(p.asOrphan(k, row, s.row), s.shown(k, part, p.index)) == nil
		}
		for !fits(&r.states[h.since[i]]) {
			h.since[i]++
			if h.since[i] > newest {
				p.failf("player %d's %s of tick %d has a part {%v} that it never might, or that has gone back: %x, owner %d%s",
					p.index, name(id), tick, part.class, row, table.Owners[slot], r.describeHistory(p.visit, tick))
			}
		}
		current = current || fits(&r.states[newest])
	}
	if !current {
		p.failf("no part of player %d's %s is as it was at its tick, %d: %x%s", p.index, name(id), tick, row, r.describeHistory(v, tick))
	}
}

// mayPredict reports whether a player may be predicting a record, whose owner it takes to be some slot.
func (p *player) mayPredict(r *record, owner int) bool {
	k := p.kindOf(r.id)
	return k.everyone || k.predictedNearby || r.everSwitchedOn || owner == p.visit.slot
}

// lackOfState returns one way in which a client's tables are not the server's last, or nothing.
func (p *player) lackOfState() string {
	t := p.visit.truth
	for _, r := range t.live {
		if r.last().sights[p.index].must && !p.follows(r.id) {
			chain, _ := t.server.ancestors(r.id)
			return fmt.Sprintf("does not follow %s, whose ancestors are %d%s", name(r.id), chain, r.describeHistory(p.visit, t.tick))
		}
	}
	for recordType, k := range p.design.kinds {
		table := p.session.Table(recordType)
		for slot, id := range table.IDs {
			if id == 0 {
				continue
			}
			if t.record(id).raw == nil {
				return fmt.Sprintf("holds %s, which does not exist", name(id))
			}
			if lack := p.compare(k, &table, slot, t.record(id).last()); lack != "" {
				return fmt.Sprintf("has %s with %s", name(id), lack)
			}
		}
	}
	return ""
}

func (p *player) follows(id replication.RecordID) bool {
	table := p.session.Table(id.Type())
	return p.session.Data(id) != nil && table.Frozen[table.SlotOf[id.Index()]] == 0
}

func (p *player) compare(k *kind, table *replication.Table, slot int, s *state) string {
	if table.Frozen[slot] == 1 {
		keeps := func(part part) bool {
			return part.aspect != "" && part.differs(p.session.Data(table.IDs[slot]), k.blank) != nil
		}
		return when(slices.ContainsFunc(k.parts, keeps), "an aspect, though it is frozen")
	}
	if s.sights[p.index].visit != p.visit {
		return "no right to it"
	}
	row, present := k.trimmed(p.session.Data(table.IDs[slot])), uint32(0) // an owner keeps what it wrote past a list's end
	for i := range k.parts {
		part := &k.parts[i]
		if leaf := part.differs(row, s.shown(k, part, p.index)); leaf != nil {
			return fmt.Sprintf("%s %x, not %x (owner %d, slot %d)", leaf.Path, valueOf(leaf, row), valueOf(leaf, s.shown(k, part, p.index)), s.owner, p.visit.slot)
		}
		if s.opens(part, p.index) {
			present |= part.presence
		}
	}
	if table.Owners[slot] != s.owner || table.Keys[slot] != s.key || table.Present[slot] != present {
		return "the wrong owner, key or optional groups"
	}
	return cmp.Or(p.lackOfPlace(table.IDs[slot], s.at), p.lackOfPrediction(k, table, slot, s))
}

func name(id replication.RecordID) string {
	return fmt.Sprintf("record %d.%d.%d", id.Type(), id.Index(), id.Generation())
}

// describeHistory describes a record's states around a tick.
func (r *record) describeHistory(v *visit, tick replication.Tick) (text string) {
	at := r.indexAt(tick)
	for _, s := range r.states[max(0, at-5):min(at+3, len(r.states))] {
		sight := s.sights[v.player.index]
		text += fmt.Sprintf("\nfrom %d: owner %d, in sight of slot %d %v, team %v, own %v, %.48x", s.from, s.owner, v.slot, sight.visit == v, sight.team, sight.own, s.row)
	}
	return text
}
