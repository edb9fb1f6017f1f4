package soak

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// regatta is a game about what is drawn. Boats sail and turn, players predict sailors who board them, and crates go from hand to hand.
//
// Everything moves in x and z, and turns about y. Only a teleport changes y, from one lane to another, so a record that is drawn between two
// lanes has been swept.
type regatta struct {
	lobby
	tick  replication.Tick // the server's last
	boats [4]replication.RecordID
	// laneTicks is how often a sailor who changes lanes does so in the step, which its player predicts.
	laneTicks replication.Tick
	pictures  map[*stay]*picture
}

const (
	boatType, sailorType, crateType = 0, 1, 2
	// ferries is how many of the boats carry others. Those stay in lane 0.
	ferries              = 2
	laneWidth, laneCount = 100, 64
	// These are in a tick.
	boatSpeed, boatTurn     = 0.05, 0.002
	sailorSpeed, sailorTurn = 0.1, 0.02
)

// hull is the start of every row.
type hull struct {
	Position [3]float64
	Facing   [4]float32
}

type cargoRow struct {
	hull
	Base replication.RecordID
}

type sailor struct {
	cargoRow
	// Shift is how many lanes the server has moved it, which its player cannot predict.
	Shift int32
}

type helm struct {
	Push  int32
	Board bool
}

func playRegatta(tr *trial) {
	r := &regatta{pictures: map[*stay]*picture{}, laneTicks: pick[replication.Tick](tr, 7, 50, 1<<40)}
	place := fmt.Sprintf("position: {type: dvec3, interpolated: true%v%%[1]s}, facing: {type: quat, bits: 15, interpolated: true%%[1]s}", pick(tr, grid{}, grid{1e7, 0.001}))
	tr.setting = fmt.Sprintf(`name: regatta
tick_rate: %d
input: {push: {type: int, min: -1, max: 1}, board: {type: bool, event: true}}
records:
  Boat: {capacity: 4, transform: {position: position, rotation: facing}, fields: {%[2]s}}
  Sailor:
    capacity: 8
    on_owner_leave: destroy
    transform: {position: position, rotation: facing, parent: base}
    fields: {%[3]s, base: {type: ref, predicted: true}, shift: {type: int, predicted: true}}
  Crate:
    capacity: 12
    transform: {position: position, rotation: facing, parent: base, on_parent_destroyed: destroy}
    fields: {%[2]s, base: {type: ref}}
`, pick(tr, 20, 30, 60), fmt.Sprintf(place, ""), fmt.Sprintf(place, ", predicted: true"))
	schema, err := replication.ParseSchema("regatta.yaml", []byte(tr.setting))
	tr.must(err)
	r.lobby = lobby{trial: tr, rules: r, schema: schema}
	r.open(replication.Config{}, 2+tr.IntN(2))
	for i := range r.boats {
		r.boats[i] = r.create(boatType, replication.OwnerServer)
	}
	for range 4 {
		if r.beginRound() {
			r.playRound(r.span(5*time.Second, 20*time.Second))
		}
	}
}

func (r *regatta) create(recordType, owner int) replication.RecordID {
	id, err := r.server.session.Create(recordType, owner)
	r.must(err)
	return id
}

// changesLanes reports whether a player's sailor is ever teleported. The others carry crates.
func changesLanes(slot int32) bool { return slot%2 == 1 }

func facingAt(yaw float64) [4]float32 {
	sine, cosine := math.Sincos(yaw / 2)
	return [4]float32{1: float32(sine), 3: float32(cosine)}
}

func (h *hull) turn(by float64) {
	h.Facing = facingAt(2*math.Atan2(float64(h.Facing[1]), float64(h.Facing[3])) + by)
}

// boatAt returns where a boat is at a time in ticks, apart from its lane.
func boatAt(index int, tick float64) hull {
	return hull{[3]float64{boatSpeed * tick, 0, 20 * float64(index)}, facingAt(float64(index) + boatTurn*tick)}
}

// socketOn returns the place that a crate has on a parent, apart from its lane.
func socketOn(parent replication.RecordID) hull {
	number := float64(3*parent.Type() + parent.Index())
	return hull{[3]float64{1 + number, 0, 2}, facingAt(number)}
}

// moveToLane teleports a record, unless it is in that lane already.
func (r *regatta) moveToLane(s *replication.Session, id replication.RecordID, lane int) {
	y, to := &replication.As[[3]float64](s.Data(id)[:24])[1], float64(lane%laneCount*laneWidth)
	if math.Abs(*y-to) > laneWidth/2 {
		r.must(s.Teleport(id))
	}
	*y = to
}

func laneAt(y float64) int { return int(math.Round(y / laneWidth)) }

func (r *regatta) handle(n *node, e *replication.Event) {
	s := n.session
	switch e.Kind {
	case replication.EventClientReady:
		if s.OwnedBy(sailorType, e.ClientIndex) != 0 {
			return
		}
		id := r.create(sailorType, e.ClientIndex)
		if changesLanes(int32(e.ClientIndex)) { // it wears a crate, which must follow it from lane to lane
			*replication.Row[cargoRow](s, r.create(crateType, e.ClientIndex)) = cargoRow{socketOn(id), id}
		}
	case replication.EventMispredicted:
		r.counts["corrections"]++
	}
}

func (r *regatta) play(n *node) {
	s, ticks := n.session, 0
	if !n.isServer() {
		n.must(s.SetInput(replication.BytesOf(&helm{int32(n.Now/(700*time.Millisecond)%3) - 1, n.befalls("boarding", 2*time.Second)})))
	}
	for step, ok := s.Tick(); ok; step, ok = s.Tick() {
		n.poll()
		if n.isServer() {
			r.tick = step.Tick
			r.sail()
			r.meddle()
		}
		r.stepSailors(s, step.Tick)
		if !step.Replay {
			ticks++
		}
	}
	if !n.isServer() {
		r.checkPicture(n, ticks)
	}
}

func (r *regatta) sail() {
	s := r.server.session
	for i, id := range r.boats {
		row := replication.Row[hull](s, id)
		lane := laneAt(row.Position[1])
		*row = boatAt(i, float64(r.tick))
		row.Position[1] = float64(lane * laneWidth)
		if i >= ferries && r.server.befalls("teleport-of-boat", 2*time.Second) {
			r.moveToLane(s, id, lane+1)
		}
	}
}

// meddle is what only the server's game does.
func (r *regatta) meddle() {
	s := r.server.session
	sailors, crates := s.Table(sailorType), s.Table(crateType)
	parents := append([]replication.RecordID{0}, r.boats[:ferries]...)
	for slot, id := range sailors.IDs {
		row := &replication.Rows[sailor](sailors)[slot]
		switch {
		case id == 0 || sailors.Owners[slot] == replication.OwnerServer:
		case r.server.befalls("shove", 2*time.Second):
			row.Position[2] += 20 * (r.Float64() - 0.5)
			row.turn(r.Float64())
		case changesLanes(sailors.Owners[slot]):
			if r.server.befalls("teleport-of-sailor", 2*time.Second) {
				row.Shift++
			}
		default:
			parents = append(parents, id)
		}
	}
	for key := uint64(1); key <= 2; key++ {
		id := s.Find(key)
		if id == 0 {
			id = r.create(crateType, replication.OwnerServer)
			r.must(s.SetKey(id, key))
			*replication.Row[cargoRow](s, id) = cargoRow{hull: socketOn(0)}
		}
		row := &replication.Rows[cargoRow](crates)[id.Index()]
		lane := laneAt(row.Position[1])
		if r.server.befalls("handing", time.Second) {
			parent := pick(r, parents...)
			*row = cargoRow{socketOn(parent), parent}
			row.Position[1] = float64(lane * laneWidth)
		}
		if key == 2 && r.server.befalls("teleport-of-crate", time.Second) {
			r.moveToLane(s, id, lane+1)
		}
	}
}

// stepSailors is the step that both sides run.
func (r *regatta) stepSailors(s *replication.Session, tick replication.Tick) {
	table := s.Table(sailorType)
	for slot, id := range table.IDs {
		if id == 0 || table.Simulated[slot] == 0 || table.Owners[slot] == replication.OwnerServer {
			continue
		}
		row, in := &replication.Rows[sailor](table)[slot], helm{}
		if fields, _ := s.Input(int(table.Owners[slot])); fields != nil {
			in = *replication.As[helm](fields)
		}
		ferry := r.boats[tick%ferries]
		if in.Board && row.Base != 0 {
			r.must(s.SetParent(id, 0))
		} else if in.Board && s.Data(ferry) != nil {
			r.must(s.SetParent(id, ferry))
		}
		row.Position[0] += sailorSpeed * float64(in.Push)
		row.turn(sailorTurn * float64(in.Push))
		lane := 0
		if changesLanes(table.Owners[slot]) {
			lane = int(tick/r.laneTicks) + int(row.Shift)
		}
		r.moveToLane(s, id, lane)
	}
}

func (r *regatta) lack(n *node) string {
	seen := n.session.DrawTime()
	return cmp.Or(
		when(n.session.OwnedBy(sailorType, n.stay.slot) == 0, "has no sailor"),
		when(seen+float64(r.schema.TickRate()) < float64(r.tick), fmt.Sprintf("draws %v in tick %d", seen, r.tick)))
}
