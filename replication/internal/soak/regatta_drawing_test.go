package soak

import (
	"math"
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// This file holds each frame of the regatta's players to docs/drawing.md and docs/attachment.md: a record moves no faster than its own
// speed, its parent and a fading correction explain, and a teleport is a cut.

// picture is what a client drew in one frame.
type picture struct {
	seen    float64       // the drawn time
	drawnAt time.Duration // by its own clock
	figures map[replication.RecordID]*figure
}

// figure is how one record was drawn.
type figure struct {
	row    cargoRow
	world  spot
	owner  int32
	widest gap // the most that it has been from where it was going, since it was last there
}

// spot is a pose within a lane.
type spot struct{ x, z, yaw float64 }

// gap is how far apart two spots are.
type gap struct{ distance, angle float64 }

func (h *hull) spot() spot {
	return spot{h.Position[0], h.Position[2], 2 * math.Atan2(float64(h.Facing[1]), float64(h.Facing[3]))}
}

// carrying returns where a child of a spot is in the world.
func (s spot) carrying(child spot) spot {
	sine, cosine := math.Sincos(s.yaw)
	return spot{s.x + cosine*child.x + sine*child.z, s.z - sine*child.x + cosine*child.z, s.yaw + child.yaw}
}

func (s spot) to(other spot) gap {
	return gap{math.Hypot(s.x-other.x, s.z-other.z), math.Abs(math.Remainder(s.yaw-other.yaw, 2*math.Pi))}
}

func (g gap) plus(other gap) gap   { return gap{g.distance + other.distance, g.angle + other.angle} }
func (g gap) times(by float64) gap { return gap{g.distance * by, g.angle * by} }
func (g gap) within(most gap) bool { return g.distance <= most.distance && g.angle <= most.angle }

// unseen is more than quantising explains.
var unseen = gap{0.01, 0.001}

func (r *regatta) takePicture(n *node) *picture {
	p := &picture{n.session.DrawTime(), n.clockAt(r.Now), map[replication.RecordID]*figure{}}
	for recordType := range crateType + 1 {
		drawn := n.session.Table(recordType).Drawn
		for slot, id := range drawn.IDs {
			if id == 0 {
				continue
			}
			world, err := n.session.DrawnTransform(id)
			r.must(err)
			f := &figure{owner: drawn.Owners[slot]}
			f.world = spot{world.Position[0], world.Position[2], 2 * math.Atan2(world.Rotation[1], world.Rotation[3])}
			copy(replication.BytesOf(&f.row), n.session.Drawn(id))
			for _, y := range [...]float64{f.row.Position[1], world.Position[1]} {
				if !(math.Abs(math.Remainder(y, laneWidth)) < laneWidth/10) {
					r.failf("player %d draws %s between two lanes, at %v in the world: %+v", n.number, name(id), world.Position, *f)
				}
			}
			p.figures[id] = f
		}
	}
	return p
}

// base returns where a parent is drawn, which may be 0.
func (p *picture) base(parent replication.RecordID) (_ spot, isDrawn bool) {
	if f := p.figures[parent]; f != nil {
		return f.world, true
	}
	return spot{}, parent == 0
}

// checkPicture is for the end of a frame in which the client has run some new ticks.
func (r *regatta) checkPicture(n *node, ticks int) {
	last, now := r.pictures[n.stay], r.takePicture(n)
	r.pictures[n.stay] = now
	if last == nil || now.drawnAt <= last.drawnAt {
		return
	}
	for recordType := range crateType + 1 {
		for _, id := range n.session.Table(recordType).Drawn.IDs {
			before, f := last.figures[id], now.figures[id]
			if before == nil || f == nil {
				continue
			}
			isOwn := int(f.owner) == n.stay.slot && before.owner == f.owner
			if laneAt(before.row.Position[1]) != laneAt(f.row.Position[1]) {
				r.counts["cuts of a "+[...]string{"boat", when(isOwn, "predicted ") + "sailor", "crate"}[recordType]]++
			}
			switch {
			case recordType == boatType && id.Index() < ferries:
				r.checkBoat(n, id, last, now)
			case recordType == sailorType && isOwn && !changesLanes(f.owner) && n.session.Data(id) != nil:
				own := gap{sailorSpeed, sailorTurn}.times(float64(ticks + 1))
				r.checkChild(n, id, last, now, &replication.Row[sailor](n.session, id).cargoRow, own)
			case recordType == crateType:
				r.checkCrate(n, id, last, now)
			}
		}
	}
}

func (r *regatta) checkBoat(n *node, id replication.RecordID, last, now *picture) {
	due := boatAt(id.Index(), now.seen)
	lateTicks := math.Abs(due.Position[0]-last.figures[id].world.x) / boatSpeed
	if lateTicks*boatTurn < 1 { // a boat that has turned further may be drawn going the short way round
		r.checkMove(n, "boat", id, last, now, due.spot(), gap{boatSpeed, boatTurn}.times(1.02*(now.seen-last.seen)))
	}
}

// checkCrate requires a crate's row to be in its socket, whatever its transform is fading from.
func (r *regatta) checkCrate(n *node, id replication.RecordID, last, now *picture) {
	row := &now.figures[id].row
	if socket := socketOn(row.Base); row.Base != 0 && !row.spot().to(socket.spot()).within(unseen) {
		r.failf("player %d draws %s out of its socket: %+v", n.number, name(id), *row)
	}
	if r.server.session.Find(1) == id && now.figures[id].owner == replication.OwnerServer { // the one that is never teleported
		r.checkChild(n, id, last, now, row, gap{})
	}
}

// checkChild is for a record that is going to the place in a row, and may itself have moved so far.
func (r *regatta) checkChild(n *node, id replication.RecordID, last, now *picture, due *cargoRow, own gap) {
	before := &last.figures[id].row
	from, wasDrawn := last.base(before.Base)
	to, isStillDrawn := now.base(before.Base)
	base, isDrawn := now.base(due.Base)
	if !wasDrawn || !isStillDrawn || !isDrawn {
		return
	}
	carried := from.carrying(before.spot()).to(to.carrying(before.spot()))
	what := [...]string{sailorType: "predicted sailor", crateType: "crate"}[id.Type()]
	// The row and the transform each have a fade, and the transform's may be slower, so the two need not cancel.
	detour := last.figures[id].world.to(from.carrying(before.spot())).times(2 * fadedIn(now.drawnAt-last.drawnAt))
	r.checkMove(n, what, id, last, now, base.carrying(due.spot()), own.plus(carried).plus(detour))
	if before.Base != now.figures[id].row.Base {
		r.counts["new parents of a "+what]++
	}
}

// checkMove requires a record to have moved by no more than its motion, and the part of its way to where it is due that fades in a frame.
func (r *regatta) checkMove(n *node, what string, id replication.RecordID, last, now *picture, due spot, motion gap) {
	before, f := last.figures[id], now.figures[id]
	behind := before.world.to(due).plus(motion)
	if !f.world.to(due).within(unseen.plus(motion)) {
		r.counts["frames in which a "+what+" fades"]++
	}
	if !before.world.to(due).within(unseen.plus(motion)) {
		f.widest = gap{max(before.widest.distance, behind.distance), max(before.widest.angle, behind.angle)}
	}
	behind = behind.plus(f.widest.times(1.0 / 50)) // a fade aims a little past its end, so that it gets there
	most := motion.plus(behind.times(fadedIn(now.drawnAt - last.drawnAt))).plus(unseen)
	if moved := before.world.to(f.world); !moved.within(most) {
		r.failf("player %d's "+what+" %s has jumped by %+v, and not %+v, from %+v at %v to %+v at %v, on its way to %+v",
			n.number, name(id), moved, most, *before, last.seen, *f, now.seen, due)
	}
}
