package soak

import (
	"cmp"
	"slices"

	"github.com/libnetcode/libnetcode/replication"
)

// This file is the model of a destroyed record's last state, and of who may be sent that.

// destroy notes a record's last state, just before the game destroys it.
func (t *truth) destroy(id replication.RecordID) { t.record(id).final = t.stateNow(id) }

// endLevel notes the last state of each record that a change of level is about to destroy. Its owner may be newer than the last capture.
func (t *truth) endLevel() {
	t.rebuiltAfter = t.tick
	outlooks := t.outlooks()
	for _, r := range t.live {
		if !t.server.kindOf(r.id).persistent && t.server.session.Data(r.id) != nil {
			t.destroy(r.id)
			t.noteBeforeRebuild(r, &outlooks)
		}
	}
}

// beginLoad notes the last states that a load is about to send, by the rules that it is about to replace.
func (t *truth) beginLoad() {
	t.rebuiltAfter = t.tick
	outlooks := t.outlooks()
	for _, r := range t.live {
		if t.server.session.Data(r.id) != nil {
			t.noteBeforeRebuild(r, &outlooks)
		}
	}
}

// noteBeforeRebuild notes a last state that is sent at once, by the rules as they stand and not as the next capture will have them.
func (t *truth) noteBeforeRebuild(r *record, outlooks *[mostPlayers + 1]outlook) {
	last := t.stateNow(r.id)
	t.judgeTombstone(r, &last, outlooks)
	r.beforeRebuild = append(r.beforeRebuild, last)
}

// noteLastRow follows a record that the library has destroyed since the last capture, perhaps after dropping it from its parent.
func (t *truth) noteLastRow(id replication.RecordID, row []byte) {
	if r := t.record(id); r.raw != nil && r.final.row == nil && t.server.session.Data(id) == nil {
		r.final = *r.last()
		r.final.row = t.server.kindOf(id).trimmed(row)
	}
}

func (t *truth) stateNow(id replication.RecordID) state {
	table, slot := t.server.session.Table(id.Type()), id.Index()
	at, _ := t.server.worldPose(id)
	return state{
		row:          t.server.design.kinds[id.Type()].trimmed(t.server.session.Data(id)),
		playerAccess: playerAccess{owner: table.Owners[slot], present: table.Present[slot], at: at},
	}
}

func (t *truth) end(r *record) {
	if r.final.row == nil { // the library has destroyed it
		r.final = *r.last()
	}
	r.raw, r.states = nil, append(r.states, state{from: t.tick, tombstones: r.beforeRebuild})
	t.ended = append(t.ended, r)
}

// permitTombstoneSecrets notes who may be sent a record's last state, by the rules as they stand now.
func (t *truth) permitTombstoneSecrets(r *record, outlooks *[mostPlayers + 1]outlook) {
	t.judgeTombstone(r, &r.final, outlooks)
	for i := len(r.states) - 1; i >= 0; i-- {
		if destroyed := &r.states[i]; destroyed.row == nil {
			destroyed.tombstones = append(destroyed.tombstones, r.final)
			break
		}
	}
}

func (t *truth) judgeTombstone(r *record, last *state, outlooks *[mostPlayers + 1]outlook) {
	last.sights = [mostPlayers]sight{}
	for _, v := range t.server.seats {
		if v == nil {
			continue
		}
		then, now := &t.sentOutlooks[v.slot], &outlooks[v.slot]
		seen := t.sight(v, r, last, &outlook{slices.Concat(then.viewpoints, now.viewpoints), slices.Concat(then.bases, now.bases)})
		last.sights[v.player.index] = seen
		r.endedFor[v.player.index] = cmp.Or(seen.visit, r.endedFor[v.player.index])
	}
	last.permitSecrets(t.server.kindOf(r.id))
}

// send follows the end of a server's frame.
func (t *truth) send() {
	if t.tick == t.sentTick {
		return
	}
	for _, r := range t.ended {
		r.final = state{}
	}
	t.ended = nil
	t.sentOutlooks = t.outlooks()
	t.sentTick = t.tick
}

// isShownSince reports whether a player has had to hold a record ever since a tick. If the record has been destroyed meanwhile, it
// also returns its last states. It says no wherever a distance, a parent, a load or a level could excuse the library.
func (v *visit) isShownSince(id replication.RecordID, since replication.Tick) (tombstones []state, isShown bool) {
	r, k := v.truth.records[id], v.player.kindOf(id)
	if r == nil || k.distant || since <= v.truth.rebuiltAfter || r.indexAt(since) < 0 {
		return nil, false
	}
	isHidden := func(s state) bool {
		seen := s.sights[v.player.index]
		return seen.visit != v || !seen.must || k.parentIn(s.row) != 0
	}
	for _, s := range r.states[r.indexAt(since):] {
		if s.row == nil {
			return s.tombstones, !slices.ContainsFunc(s.tombstones, isHidden)
		}
		if isHidden(s) {
			return nil, false
		}
	}
	return nil, true
}

// checkDestruction requires a record's messages to have come before the event of its end, and that event to have its last state.
func (p *player) checkDestruction(e *replication.Event) {
	v := p.visit
	// The event may instead be of the connection's end, or of a destruction that the player's own step got wrong.
	if v == nil || !v.connected || p.session.ClientIndex() != v.slot || p.unconfirmed[e.Record] {
		return
	}
	k := p.kindOf(e.Record)
	h := v.held(k, e.Record)
	tombstones, isShown := v.isShownSince(e.Record, h.tick)
	if isShown && len(tombstones) > 0 {
		r := v.truth.record(e.Record)
		if !p.hasLastState(r, k.snapped(e.Data), e.ClientIndex, tombstones) {
			p.failf("player %d is told of the end of %s with %x, and its last state was %x%s",
				p.index, name(e.Record), e.Data, tombstones[0].row, r.describeHistory(v, v.truth.tick))
		}
		p.counts["last states checked"]++
	}
	for number, sent := range v.down.lanes[addressed][0].letters {
		if sent.record != e.Record || !sent.isInLevel {
			continue
		}
		if tombstones, isShown := v.isShownSince(e.Record, sent.tick); isShown && len(tombstones) > 0 {
			if !sent.arrived {
				p.failf("player %d is told of the end of %s without message %d, which was sent to it after tick %d", p.index, name(e.Record), number, sent.tick)
			}
			p.counts["messages before an end checked"]++
		}
	}
}

// hasLastState reports whether a row is one of a record's last states, apart from what the player itself predicts or writes.
func (p *player) hasLastState(r *record, row []byte, owner int, tombstones []state) bool {
	k := p.kindOf(r.id)
	return slices.ContainsFunc(tombstones, func(last state) bool {
		return last.sights[p.index].visit == p.visit && !slices.ContainsFunc(k.parts, func(part part) bool {
			isOwn := (part.predicted && p.mayPredict(r, owner)) || (part.written && p.visit.held(k, r.id).written)
			return !isOwn && part.differs(p.asOrphan(k, row, last.row), last.shown(k, &part, p.index)) != nil
		})
	})
}
