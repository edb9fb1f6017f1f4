package soak

import (
	"bytes"
	"fmt"
	"math"
	"math/cmplx"

	"github.com/libnetcode/libnetcode/replication"
)

// This file is the model's own geometry. Every position is a multiple of a quarter, and every rotation a quarter turn, so a
// record that is placed through any number of parents still has values that quantising leaves alone.

const (
	placeLimit, fullTurn = 32, 16
	placeType            = "vec2, min: -32, max: 32, precision: 0.25"
	turnType             = "angle, min: 0, max: 16, bits: 6"
	// slack covers the rounding in the library's sines and cosines.
	slack = 0.01
)

// placement is what a kind's transform has. Its leaves are nil if it lacks them.
type placement struct {
	placeField, turnField, parentField int // 0 for none, since the first field is always a secret
	place, turn, parent                *replication.Leaf
	diesWithParent, ownerSetsParent    bool
}

// pose is a point of the plane, and a rotation as a number of length 1.
type pose struct{ at, facing complex128 }

func (p pose) carry(child pose) pose { return pose{p.at + p.facing*child.at, p.facing * child.facing} }

func (p pose) inRange() bool {
	return max(math.Abs(real(p.at)), math.Abs(imag(p.at))) < placeLimit+slack
}

func (p pose) near(other pose) bool {
	return cmplx.Abs(p.at-other.at) < slack && cmplx.Abs(p.facing-other.facing) < slack
}

func (p pose) position() [3]float64 { return [3]float64{real(p.at), imag(p.at)} }

func poseOf(t replication.Transform) pose {
	half := complex(t.Rotation[3], t.Rotation[2])
	return pose{complex(t.Position[0], t.Position[1]), half * half}
}

// addPlacement gives a kind a position and perhaps a transform, and returns the line of the schema for that.
func (g *game) addPlacement(d *design, k *kind, singleton bool, field func(string, class)) string {
	hasTransform := d.attaches && g.chance(0.9)
	if !hasTransform && !k.distant {
		return ""
	}
	c := pick(g, class{}, class{}, class{slow: true}, class{written: true}, class{written: true}, class{predicted: d.inputs}, class{predicted: d.inputs})
	if k.static || !hasTransform {
		c = class{}
	}
	smooth := when(!k.static && !c.written && g.chance(0.6), ", interpolated: true") // a server would blend an owner's writes
	k.placeField = len(k.classes)
	field(placeType+smooth+when(k.distant, ", spatial: true"), c)
	if !hasTransform {
		return ""
	}
	k.hasTransform = true
	text := fmt.Sprint("    transform: {position: f", k.placeField)
	if g.chance(0.7) {
		k.turnField = len(k.classes)
		field(turnType+smooth, c)
		text += fmt.Sprint(", rotation: f", k.turnField)
	}
	if !singleton && !k.static && g.chance(0.9) {
		k.parentField = len(k.classes)
		k.diesWithParent, k.ownerSetsParent = g.chance(0.4), c.written && g.chance(0.7)
		declared := c
		declared.written = k.ownerSetsParent
		field("ref", declared)
		k.classes[k.parentField] = c // it travels with the position, whoever writes it
		text += fmt.Sprint(", parent: f", k.parentField, when(k.diesWithParent, ", on_parent_destroyed: destroy"))
	}
	return text + "}\n"
}

func (k *kind) findPlacement() {
	for i := range k.Leaves {
		switch leaf := &k.Leaves[i]; leaf.Field {
		case 0:
		case k.placeField:
			k.place = leaf
		case k.turnField:
			k.turn = leaf
		case k.parentField:
			k.parent = leaf
		}
	}
}

func (k *kind) isPlacement(field int) bool {
	return field != 0 && (field == k.placeField || field == k.turnField || field == k.parentField)
}

func (k *kind) parentIn(row []byte) replication.RecordID {
	if k.parent == nil {
		return 0
	}
	return *replication.As[replication.RecordID](valueOf(k.parent, row))
}

func (k *kind) putParent(row []byte, parent replication.RecordID) {
	*replication.As[replication.RecordID](valueOf(k.parent, row)) = parent
}

func roundedPlace(x float32) float64 {
	return float64(int(math.Round(4*float64(max(-placeLimit, min(x, placeLimit)))))) / 4
}

func roundedTurn(angle float32) int { return int(math.Round(float64(angle)+fullTurn)) % fullTurn }

// snap rounds a row's position, its rotation and its fine values as the wire does.
func (k *kind) snap(row []byte) {
	for i := range k.Leaves {
		if leaf := &k.Leaves[i]; k.classes[leaf.Field].written && leaf.Type.Name == "vec2" && leaf != k.place { // a server blends an owner's writes, and a client that predicts gets those exactly
			for axis, x := range replication.As[[2]float32](valueOf(leaf, row)) {
				replication.As[[2]float32](valueOf(leaf, row))[axis] = float32(int(math.RoundToEven(4*float64(x)))) / 4
			}
		}
	}
	for _, leaf := range k.fine {
		value := replication.As[[3]float64](valueOf(leaf, row))
		for i, x := range value {
			value[i] = math.Round(2*x) / 2
		}
	}
	if k.place != nil {
		place := replication.As[[2]float32](valueOf(k.place, row))
		for i, x := range place {
			place[i] = float32(roundedPlace(x))
		}
	}
	if k.turn != nil {
		turn := replication.As[float32](valueOf(k.turn, row))
		*turn = float32(roundedTurn(*turn))
	}
}

func (k *kind) snapped(row []byte) []byte {
	row = bytes.Clone(row)
	k.snap(row)
	return row
}

func (k *kind) poseIn(row []byte) pose {
	p := pose{facing: 1}
	if k.place == nil {
		return p
	}
	place := replication.As[[2]float32](valueOf(k.place, row))
	p.at = complex(roundedPlace(place[0]), roundedPlace(place[1]))
	if k.turn != nil {
		p.facing = [...]complex128{1, 1i, -1, -1i}[roundedTurn(*replication.As[float32](valueOf(k.turn, row)))*4/fullTurn]
	}
	return p
}

// setField is [setLeaf] for any leaf of a kind but its parent, which it leaves alone.
func (g *game) setField(k *kind, leaf *replication.Leaf, row []byte) {
	switch {
	case k.parent != nil && leaf.Field == k.parentField:
	case k.turn != nil && leaf.Field == k.turnField:
		*replication.As[float32](valueOf(leaf, row)) = float32(g.IntN(4) * fullTurn / 4)
	case leaf.Field == k.placeField && k.parentIn(row) != 0: // near its parent, or else a chain would leave everyone's sight
		*replication.As[[2]float32](valueOf(leaf, row)) = [2]float32{float32(g.IntN(13)-6) / 4, float32(g.IntN(13)-6) / 4}
	default:
		setLeaf(g.Rand, leaf, row)
	}
}

func (m *machine) kindOf(id replication.RecordID) *kind { return m.design.kinds[id.Type()] }

// parentOf returns the parent in a peer's row, or 0 if it does not hold the record.
func (m *machine) parentOf(id replication.RecordID) replication.RecordID {
	if row := m.session.Data(id); row != nil {
		return m.kindOf(id).parentIn(row)
	}
	return 0
}

// ancestors returns a record's parent, that one's parent, and so on. They are sound if the peer holds them all, each has a
// transform, and there are not too many.
func (m *machine) ancestors(id replication.RecordID) (chain []replication.RecordID, sound bool) {
	for id = m.parentOf(id); id != 0; id = m.parentOf(id) {
		chain = append(chain, id)
		if m.session.Data(id) == nil || !m.kindOf(id).hasTransform || len(chain) > replication.MaxAttachmentDepth {
			return chain, false
		}
	}
	return chain, true
}

// worldPose returns where a peer's rows put a record, and whether its ancestors are sound.
func (m *machine) worldPose(id replication.RecordID) (pose, bool) {
	p := m.kindOf(id).poseIn(m.session.Data(id))
	chain, sound := m.ancestors(id)
	for i := 0; sound && i < len(chain); i++ {
		p = m.kindOf(chain[i]).poseIn(m.session.Data(chain[i])).carry(p)
	}
	return p, sound
}

// withTransforms lists the records that a peer holds of the types that have a transform.
func (m *machine) withTransforms() (ids []replication.RecordID) {
	for recordType, k := range m.design.kinds {
		for _, id := range m.session.Table(recordType).IDs {
			if id != 0 && k.hasTransform {
				ids = append(ids, id)
			}
		}
	}
	return ids
}
