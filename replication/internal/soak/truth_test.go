package soak

import (
	"bytes"
	"math"
	"slices"
	"sort"

	"github.com/libnetcode/libnetcode/replication"
)

const roomCount, mate, judge = 3, 0, 1

var roleNames = [...]string{mate: "mate", judge: "judge"}

type (
	rooms [roomCount]bool
	roles [len(roleNames)]bool
)

// truth is the model of one run of the server: each state that each record has had, and who might see it. It
// follows docs/access.md, and asks the library only for the server's own rows.
type truth struct {
	server  *server
	records map[replication.RecordID]*record
	live    []*record
	passes  [mostPlayers]pass
	tick    replication.Tick
	// ended is the records that have been destroyed since the last send that followed a capture, and sentOutlooks
	// the outlooks at that send.
	ended        []*record
	sentOutlooks [mostPlayers + 1]outlook
	sentTick     replication.Tick
	// rebuiltAfter is the last tick before the latest load or change of level.
	rebuiltAfter replication.Tick
	loans        map[replication.RecordID]*loan

	// known is the players who are connected or may return, and justLeft those who went for good in this frame.
	known, loadedAfterLeaving [mostPlayers]bool
	justLeft                  [mostPlayers]*savedPlayer
}

// pass is what the game has said of a player. The zero value is a newcomer's.
type pass struct {
	moved     rooms // those in which it differs from a newcomer, who is in room 0
	roles     roles
	roomRoles [roomCount]roles
	viewpoint *[3]float64
}

type exception struct {
	visibility replication.Visibility
	roles      roles
	prediction replication.Prediction
}

type record struct {
	id             replication.RecordID
	rooms          rooms
	exceptions     [mostPlayers]exception
	raw            []byte // the row as the game last left it
	states         []state
	capturedAt     replication.Tick
	everSwitchedOn bool // its prediction, for any player
	// final is how it stood when it was destroyed, and endedFor who might be told of that.
	final    state
	endedFor [mostPlayers]*visit
	// beforeRebuild is how it stood before each load or change of level since the last capture.
	beforeRebuild []state
}

// state is a record from one tick until the next state's. Its row is nil while it does not exist.
type state struct {
	from replication.Tick
	row  []byte
	playerAccess
	// tombstones is set in the state that begins when the record is destroyed. It has the record's last state, once for
	// each capture at which the rules may have been applied to it.
	tombstones []state
}

type playerAccess struct {
	owner   int32
	key     uint64
	present uint32
	at      pose // in the world
	sights  [mostPlayers]sight
}

// sight is what a player may see of a record. Between the two radii it may hold the record, and need not.
type sight struct {
	visit           *visit // nil if it may not
	must, team, own bool
	// mustPredict and mayPredict differ between the two radii for prediction.
	mustPredict, mayPredict bool
	// predictsIfNear is set instead where that depends on what else the player predicts.
	predictsIfNear bool
}

func (t *truth) record(id replication.RecordID) *record {
	if t.records[id] == nil {
		t.records[id] = &record{id: id, rooms: rooms{true}}
	}
	return t.records[id]
}

func (t *truth) rooms() map[replication.RecordID]rooms {
	all := map[replication.RecordID]rooms{}
	for id, r := range t.records {
		all[id] = r.rooms
	}
	return all
}

// reload follows the loading of a save.
func (t *truth) reload(saved map[replication.RecordID]rooms) {
	for _, r := range t.records {
		r.rooms, r.exceptions = rooms{true}, [mostPlayers]exception{}
		if r.raw != nil && r.final.row != nil && t.server.session.Data(r.id) != nil { // the load has undone its destruction
			r.final = state{}
		}
	}
	for id, in := range saved {
		if t.server.session.Data(id) != nil {
			t.record(id).rooms = in
		}
	}
}

// forget drops all that was said of a player.
func (t *truth) forget(index int) {
	t.passes[index], t.known[index] = pass{}, false
	for _, r := range t.records {
		r.exceptions[index] = exception{}
	}
}

// capture notes the world as the game has left it in a tick.
func (t *truth) capture(tick replication.Tick) {
	before, outlooks := t.live, t.outlooks()
	t.live, t.tick = make([]*record, 0, len(before)), tick
	for recordType, k := range t.server.design.kinds {
		table := t.server.session.Table(recordType)
		for slot, id := range table.IDs {
			if id == 0 {
				continue
			}
			r, row := t.record(id), table.Rows[slot*table.Stride:][:table.Stride]
			now := playerAccess{owner: table.Owners[slot], key: table.Keys[slot], present: table.Present[slot]}
			now.at, _ = t.server.worldPose(id)
			for _, v := range t.server.seats {
				if v != nil {
					now.sights[v.player.index] = t.sight(v, r, &state{row: row, playerAccess: now}, &outlooks[v.slot])
				}
			}
			r.note(k, tick, row, &now)
			t.live = append(t.live, r)
		}
	}
	for _, r := range before {
		if r.capturedAt != tick {
			t.end(r)
		}
		r.beforeRebuild = nil
	}
	for _, r := range t.ended {
		t.permitTombstoneSecrets(r, &outlooks)
	}
}

// checkRowsKept requires the library's capture to have left each row as the game did. If it rounded them, slow motion would not add up.
func (t *truth) checkRowsKept() {
	s := t.server
	for _, r := range t.live {
		k, row := s.kindOf(r.id), s.session.Data(r.id)
		s.counts["unrounded rows checked"] += len(k.fine)
		if bytes.Equal(row, r.raw) {
			continue
		}
		kept, left := k.withoutListTails(row), k.withoutListTails(r.raw)
		for leaf := range k.presentLeaves(r.last().present) {
			if !k.isPlacement(leaf.Field) && !bytes.Equal(valueOf(leaf, kept), valueOf(leaf, left)) { // a placement may have been out of range
				s.failf("the game left %x in %s of %s, and finds %x", valueOf(leaf, left), leaf.Path, name(r.id), valueOf(leaf, kept))
			}
		}
	}
}

func (r *record) note(k *kind, tick replication.Tick, row []byte, now *playerAccess) {
	next := state{from: tick, playerAccess: *now}
	r.capturedAt = tick
	switch {
	case !bytes.Equal(r.raw, row):
		r.raw, next.row = append(r.raw[:0], row...), k.trimmed(row)
	case r.last().playerAccess != *now:
		next.row = r.last().row
	default:
		return
	}
	r.states = append(r.states, next)
	next.permitSecrets(k)
}

func (r *record) last() *state { return &r.states[len(r.states)-1] }

// indexAt returns which state a record had at a tick, or -1.
func (r *record) indexAt(tick replication.Tick) int {
	return sort.Search(len(r.states), func(i int) bool { return r.states[i].from > tick }) - 1
}

// outlook is where a player looks from.
type outlook struct {
	viewpoints [][3]float64
	// bases is the ancestors of its own records, which count as near.
	bases []replication.RecordID
}

// outlooks returns that of each slot.
func (t *truth) outlooks() (all [mostPlayers + 1]outlook) {
	for recordType, k := range t.server.design.kinds {
		table := t.server.session.Table(recordType)
		for slot, id := range table.IDs {
			if id == 0 || table.Owners[slot] == replication.OwnerServer {
				continue
			}
			own := &all[table.Owners[slot]]
			chain, _ := t.server.ancestors(id)
			own.bases = append(own.bases, chain...)
			if k.distant {
				at, _ := t.server.worldPose(id)
				own.viewpoints = append(own.viewpoints, at.position())
			}
		}
	}
	for slot, v := range t.server.seats {
		if v != nil && t.passes[v.player.index].viewpoint != nil {
			all[slot].viewpoints = [][3]float64{*t.passes[v.player.index].viewpoint}
		}
	}
	return all
}

// sight returns what a player may see of a record in a state, which is nothing unless it may hold each ancestor.
func (t *truth) sight(v *visit, r *record, of *state, from *outlook) sight {
	s := t.sightAlone(v, r, of, from)
	parent := t.server.kindOf(r.id).parentIn(of.row)
	for depth := 0; parent != 0 && s.visit != nil; depth++ {
		above := t.record(parent).final
		if t.server.session.Data(parent) != nil {
			above = t.stateNow(parent)
		}
		if above.row == nil || depth == replication.MaxAttachmentDepth {
			return sight{}
		}
		seen := t.sightAlone(v, t.record(parent), &above, from)
		if seen.visit == nil {
			return sight{}
		}
		mayBeLoading := v.viewed != t.server.level() && !t.server.kindOf(parent).persistent
		s.must = s.must && seen.must && !mayBeLoading
		parent = t.server.kindOf(parent).parentIn(above.row)
	}
	return s
}

// within reports whether a place must count as inside one radius of a viewpoint, and whether it may count as inside another.
func (o *outlook) within(at pose, radius, exitRadius float64) (must, may bool) {
	nearest := math.Inf(1)
	for _, from := range o.viewpoints {
		nearest = min(nearest, math.Hypot(real(at.at)-from[0], imag(at.at)-from[1]))
	}
	return nearest < radius-slack/10, nearest < exitRadius+slack/10
}

func (t *truth) sightAlone(v *visit, r *record, of *state, from *outlook) sight {
	k, owns := t.server.kindOf(r.id), int(of.owner) == v.slot
	pass, exception := &t.passes[v.player.index], &r.exceptions[v.player.index]
	shares := false
	held := roles{pass.roles[mate] || exception.roles[mate], pass.roles[judge] || exception.roles[judge]}
	for room, in := range r.rooms {
		if in {
			shares = shares || pass.moved[room] != (room == 0)
			held = roles{held[mate] || pass.roomRoles[room][mate], held[judge] || pass.roomRoles[room][judge]}
		}
	}
	s := sight{visit: v, must: true, team: held[mate], own: owns || held[judge]}
	switch {
	case owns || k.Singleton || exception.visibility == replication.VisibilityIncluded:
	case !shares || exception.visibility == replication.VisibilityExcluded:
		return sight{}
	case k.distant && !slices.Contains(from.bases, r.id):
		must, may := from.within(of.at, radius, exitRadius)
		if !may {
			return sight{}
		}
		s.must = must
	}
	r.everSwitchedOn = r.everSwitchedOn || exception.prediction == replication.PredictionOn
	switch {
	case exception.prediction == replication.PredictionOff:
	case exception.prediction == replication.PredictionOn || owns || k.everyone:
		s.mustPredict, s.mayPredict = true, true
	case k.near != nil:
		s.predictsIfNear = true
	case k.predictedNearby:
		s.mustPredict, s.mayPredict = from.within(of.at, predictionRadius, predictionExitRadius)
	}
	return s
}

// opens reports whether a player who holds the record is to have a part of it.
func (s *state) opens(p *part, index int) bool {
	sight := &s.sights[index]
	return s.present&p.presence == p.presence && (p.aspect != "team" || sight.team) && (p.aspect != "own" || sight.own)
}

// shown returns the row from which a player should have one part.
func (s *state) shown(k *kind, p *part, index int) []byte {
	if s.opens(p, index) {
		return s.row
	}
	return k.blank
}
