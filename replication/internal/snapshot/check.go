package snapshot

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file is the optional check that a client's tables hold exactly what the server has sent.

// worldHash is two hashes of what a client holds: which updates it has, and the states in those updates. If the two ends
// agree on the first hash, they must agree on the second. If they differ on the first, an update is still on its way.
type worldHash struct{ updates, states store.Digest }

func (c *worldHash) reset() { c.updates.Sum, c.states.Sum = 0, 0 }

func (c *worldHash) add(id store.ID, g *schema.Group, sentAt uint32, state codec.State, hasState bool) {
	c.updates.Add(codec.State{}, uint64(id), uint64(g.Index), uint64(sentAt))
	if hasState && g.Every == 0 { // the server's own state may be ahead of what a profile has let it send
		c.states.Add(state, uint64(id), uint64(g.Index))
	}
}

// Checks is the link source for a hash of all that the client should hold. It sends one at each tick that leaves no update
// unsent.
type Checks struct {
	Sender *Sender
	// Tick and Hash are those of the last check that was sent.
	Tick store.Tick
	Hash uint64
}

// Pending implements [link.Source].
func (c *Checks) Pending() bool {
	return c.Sender.tick > c.Tick && !c.Sender.Pending() && !c.Sender.hasDeferred && !c.Sender.HasBacklog()
}

// Write implements [link.Source].
func (c *Checks) Write(packet *link.Packet) {
	if packet.Room() < 3*binary.MaxVarintLen64 {
		return
	}
	s := c.Sender
	sums := &c.Sender.scratch.hash
	sums.reset()
	for i := range s.groups {
		p := &s.groups[i]
		for _, t := range p.states {
			if t.is(inScope) {
				state := p.conversion.Narrow(p.State(int(t.slot)), &s.scratch.narrowed)
				sums.add(p.recordType.IDs[t.slot], s.schema.Groups[i], t.lastSent, state, t.is(visible) && !t.is(clientWrites))
			}
		}
	}
	c.Tick = s.tick
	c.Hash = sums.states.Sum
	body := binary.AppendUvarint(packet.Body()[:0], uint64(c.Tick))
	body = binary.AppendUvarint(body, sums.updates.Sum)
	body = binary.AppendUvarint(body, c.Hash)
	packet.Commit(link.KindCheck, len(body), 0)
}

// Acked implements [link.Source].
func (c *Checks) Acked(uint64) {}

// Lost implements [link.Source].
func (c *Checks) Lost(uint64) {}

// CheckResult is the outcome of a check.
type CheckResult struct {
	Tick store.Tick
	Hash uint64
	// Conclusive is false if the two ends hashed different updates.
	Conclusive, Differs bool
	// Record and Field are the first that differ, if they are known.
	Record store.ID
	Field  int
}

// Check compares the mirror's tables with a check frame. It repairs any row that differs from what was sent, so that each
// mistake is reported once.
func (m *Mirror) Check(body []byte) (CheckResult, error) {
	in := bitio.NewCursor(body)
	result := CheckResult{Tick: store.Tick(in.Uvarint()), Field: -1}
	updates := in.Uvarint()
	result.Hash = in.Uvarint()
	if in.Failed() {
		return CheckResult{}, errors.New("a check is malformed")
	}
	m.hash.reset()
	for i := range m.received {
		p := &m.received[i]
		table := &m.tables[p.group.Type.Index]
		for r := range table.records.All {
			if r.id != 0 && r.missingGroups == 0 {
				m.checkGroup(p, table, r, &result)
			}
		}
	}
	result.Conclusive = result.Differs || updates == m.hash.updates.Sum
	result.Differs = result.Differs || (result.Conclusive && result.Hash != m.hash.states.Sum)
	return result, nil
}

func (m *Mirror) checkGroup(p *receivedStates, table *mirroredTable, r *mirroredRecord, result *CheckResult) {
	slot, g := int(r.slot), p.group
	state := p.state(slot, p.newest(slot))
	isOwned := p.writer != nil && p.writer.isOwned(slot)
	m.hash.add(r.id, g, uint32(p.ticks[p.newest(slot)]), state, p.present.Has(slot) && !isOwned)
	if isOwned || g.IsExactCopy || table.isPredicted(p, slot) {
		return
	}
	m.readNewest(p, table, slot, m.spareRow)
	for i := range g.Fields {
		f := &g.Fields[i]
		if !result.Differs && !bytes.Equal(f.In(m.spareRow), f.In(table.Row(slot))) {
			result.Differs = true
			result.Record = r.id
			result.Field = f.Parent
		}
		copy(f.In(table.Row(slot)), f.In(m.spareRow))
	}
}
