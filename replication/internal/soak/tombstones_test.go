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
	for _, r := range t.live {
		if k := t.server.kindOf(r.id); !k.persistent && !k.Singleton && t.server.session.Data(r.id) != nil {
			t.destroy(r.id)
		}
	}
}

// beginLoad notes the last states that a load is about to send, by the rules that it is about to replace.
func (t *truth) beginLoad() {
	outlooks := t.outlooks()
	for _, r := range t.live {
		if t.server.session.Data(r.id) != nil {
			last := t.stateNow(r.id)
			t.judgeTombstone(r, &last, &outlooks)
			r.beforeLoad = append(r.beforeLoad, last)
		}
	}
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
	r.raw, r.states = nil, append(r.states, state{from: t.tick, tombstones: r.beforeLoad})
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
