package soak

import (
	"maps"
	"slices"

	"github.com/libnetcode/libnetcode/replication"
)

// This file holds a client's record events to its tables, as a game that spawns an object for each would need.

func (p *player) follow(e *replication.Event) {
	frozen, known := p.known[e.Record]
	expected := known
	switch e.Kind {
	case replication.EventRecordCreated:
		expected, p.known[e.Record] = !known, false
	case replication.EventRecordReplaced:
		_, provisional := p.known[e.Provisional]
		delete(p.known, e.Provisional)
		// A rollback may have yet to create it again.
		p.unconfirmed[e.Record] = p.unconfirmed[e.Provisional] || p.session.Data(e.Record) == nil
		delete(p.unconfirmed, e.Provisional)
		expected, p.known[e.Record] = provisional && !known, false
	case replication.EventRecordDestroyed:
		p.checkDestruction(e)
		delete(p.known, e.Record)
	case replication.EventRecordLeftScope:
		expected, p.known[e.Record] = known && !frozen, true
		if !p.design.kinds[e.Record.Type()].freezes {
			delete(p.known, e.Record)
		}
	case replication.EventRecordReturned:
		expected, p.known[e.Record] = frozen, false
	case replication.EventOwnerChanged, replication.EventFieldChanged:
	default:
		return
	}
	if !expected {
		p.failf("player %d has had an event of kind %d out of turn, for %s", p.index, e.Kind, name(e.Record))
	}
}

func (p *player) checkKnown() {
	count := 0
	for recordType := range p.design.kinds {
		table := p.session.Table(recordType)
		for slot, id := range table.IDs {
			if id == 0 {
				continue
			}
			if frozen, known := p.known[id]; !known || frozen != (table.Frozen[slot] == 1) {
				p.failf("player %d's events do not account for %s", p.index, name(id))
			}
			count++
		}
	}
	// A shot's event waits for the server if the step has destroyed it, or if a rollback has yet to create it again.
	for id := range p.known {
		provisional := id.Index() >= p.design.kinds[id.Type()].Capacity
		if p.session.Data(id) == nil && (p.unconfirmed[id] || provisional) {
			count++
		}
	}
	if count != len(p.known) {
		p.failf("player %d holds %d records, and its events say %d: it %s", p.index, count, len(p.known), p.lackOfEvents())
	}
}

// checkDrawnOnce requires no id to be in two drawn slots, since an engine shows and hides its objects by id.
func (p *player) checkDrawnOnce() {
	for recordType := range p.design.kinds {
		ids := p.session.Table(recordType).Drawn.IDs
		for slot, id := range ids {
			if id != 0 && slices.Contains(ids[:slot], id) {
				p.failf("player %d draws %s twice", p.index, name(id))
			}
		}
	}
}

// lackOfEvents returns a record whose destruction the player has yet to be told of, or nothing.
func (p *player) lackOfEvents() string {
	for _, id := range slices.Sorted(maps.Keys(p.known)) {
		if p.session.Data(id) == nil {
			return "has not been told of the end of " + name(id)
		}
	}
	return ""
}
