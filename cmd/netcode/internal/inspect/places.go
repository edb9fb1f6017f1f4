package inspect

import (
	"math"
	"strings"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication"
)

// This file works out where records are in the world, for the map and the list.

// plot returns a [recordType]'s points and links, for some records of a type.
func (s *scene) plot(recordType int, records []observe.Change) (dots [][4]float32, links [][6]float32) {
	transform := s.schema.TransformFields(recordType)
	if transform == nil {
		return s.points(placeOf(&s.schema.Describe().Records[recordType]), records), nil
	}
	for _, record := range records {
		place, found := s.locate(record.ID)
		if !found {
			continue
		}
		dots = append(dots, [4]float32{float32(record.Owner), coordinate(place[0]), coordinate(place[1]), coordinate(place[2])})
		if base, isAttached := s.locate(parentOf(transform, &record)); isAttached {
			var link [6]float32
			for axis := range place {
				link[axis], link[3+axis] = coordinate(place[axis]), coordinate(base[axis])
			}
			links = append(links, link)
		}
	}
	return dots, links
}

// locate returns a record's position in the world. A large world's records take turns to be reported, so an ancestor may be missing.
func (s *scene) locate(id uint64) (position [3]float64, found bool) {
	transform, found := s.schema.Locate(replication.RecordID(id), func(id replication.RecordID) []byte {
		record, isHeld := s.records[id.Type()][uint64(id)]
		if fields := s.schema.TransformFields(id.Type()); !isHeld || fields == nil || s.whyUnknown(&record, fields.Position.Field) != "" {
			return nil
		}
		return record.Row
	})
	return transform.Position, found
}

func parentOf(transform *replication.TransformFields, record *observe.Change) uint64 {
	if transform.Parent == nil {
		return 0
	}
	return little.Uint64(record.Row[transform.Parent.Offset:])
}

func (s *scene) parentCell(transform *replication.TransformFields, record *observe.Change) cell {
	parent := parentOf(transform, record)
	types := s.schema.Describe().Records
	if t := replication.RecordID(parent).Type(); parent != 0 && t < len(types) {
		return text(types[t].Name + " " + formatID(parent))
	}
	return text(formatID(parent))
}

func (s *scene) placeCell(transform *replication.TransformFields, record *observe.Change) cell {
	place, found := s.locate(record.ID)
	if !found {
		return remark("unknown")
	}
	return text(series(transform.Position.Type.Count, func(axis int) string { return formatNumber(place[axis]) }))
}

// coordinate returns a number for the map, or 0 for one that JSON could not carry as a float32.
func coordinate(x float64) float32 {
	if math.Abs(x) <= math.MaxFloat32 {
		return float32(x)
	}
	return 0
}

func (s *scene) points(place *replication.Leaf, records []observe.Change) (points [][4]float32) {
	for i := 0; place != nil && i < len(records); i++ {
		if s.whyUnknown(&records[i], place.Field) != "" {
			continue
		}
		point := [4]float32{float32(records[i].Owner)}
		for axis := range place.Type.Count {
			point[1+axis] = coordinate(floatAt(place.Type, records[i].Row[place.Offset:], axis))
		}
		points = append(points, point)
	}
	return points
}

// placeOf returns the leaf by which a type with no transform goes on the map: its spatial one, or else a vector whose name says so.
func placeOf(t *replication.RecordType) *replication.Leaf {
	for i := 0; t.Spatial == nil && i < len(t.Leaves); i++ {
		leaf := &t.Leaves[i]
		name := strings.ToLower(t.Leaves[i].Path)
		vector := (leaf.Type.Kind == replication.KindFloat || leaf.Type.Kind == replication.KindDouble) && (leaf.Type.Count == 2 || leaf.Type.Count == 3)
		if vector && (strings.Contains(name, "pos") || strings.Contains(name, "location")) {
			return leaf
		}
	}
	return t.Spatial
}
