package inspect

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication"
)

// maxPoints is the most records that one screen maps.
const maxPoints = 20_000

// scene is the records of one view.
type scene struct {
	schema  *replication.Schema
	records []map[uint64]observe.Change // by type
	// mayHide is set for a recording of what one player saw, which has a field's default without saying whether the field is hidden.
	mayHide bool
}

// recordType is a type's records, as a screen counts and maps them.
type recordType struct {
	Name  string
	Count int
	// Points has an owner and three coordinates for each record that is on the map.
	Points [][4]float32
	// Links has the three coordinates of an attached record and then its parent's, for each such record that is on the map.
	Links [][6]float32
}

func newScene(schema *replication.Schema) *scene {
	s := &scene{schema: schema}
	for range schema.Describe().Records {
		s.records = append(s.records, map[uint64]observe.Change{})
	}
	return s
}

func (s *scene) change(changes []observe.Change) error {
	types := s.schema.Describe().Records
	for _, change := range changes {
		t := replication.RecordID(change.ID).Type()
		switch {
		case t >= len(types) || (change.Row != nil && len(change.Row) != types[t].Size):
			return fmt.Errorf("record %d does not fit the schema", change.ID)
		case change.Row == nil:
			delete(s.records[t], change.ID)
		default:
			s.records[t][change.ID] = change
		}
	}
	return nil
}

// ofType returns a type's records in order.
func (s *scene) ofType(recordType int) (records []observe.Change) {
	for _, id := range slices.Sorted(maps.Keys(s.records[recordType])) {
		records = append(records, s.records[recordType][id])
	}
	return records
}

func (s *scene) everything() (records []observe.Change) {
	for i := range s.records {
		records = append(records, s.ofType(i)...)
	}
	return records
}

// show fills in a screen's records. It lists the first type if the schema lacks the one that is asked for.
func (s *scene) show(on *screen, q query) {
	listed := max(s.schema.RecordType(q.Get("type")), 0)
	on.Types = []recordType{}
	on.Records = listing{Columns: []column{}, Rows: []row{}}
	room := maxPoints
	for i, t := range s.schema.Describe().Records {
		records := s.ofType(i)
		mapped := recordType{Name: t.Name, Count: len(records)}
		mapped.Points, mapped.Links = s.plot(i, records[:min(room, len(records))])
		on.Types = append(on.Types, mapped)
		room -= len(mapped.Points)
		if i == listed {
			on.Type = t.Name
			on.Records = s.table(i, records).list(q.arrangement("records"))
		}
	}
}

func (s *scene) table(recordType int, records []observe.Change) *source {
	t := &s.schema.Describe().Records[recordType]
	var columns []column
	var cells []func(*observe.Change) cell
	add := func(name string, cellOf func(*observe.Change) cell) {
		if slices.Contains(columns, column{Name: name}) { // a field may be called "id" or "owner"
			name += " (field)"
		}
		columns = append(columns, column{Name: name})
		cells = append(cells, cellOf)
	}
	add("id", idCell)
	add("owner", ownerCell)
	for i, f := range t.Fields {
		add(f.Name, func(record *observe.Change) cell {
			if why := s.whyUnknown(record, i); why != "" {
				return remark(why)
			}
			return text(format(f.Type, record.Row[f.Offset:]))
		})
	}
	if len(t.Optionals) > 0 {
		add("optional groups", func(record *observe.Change) cell {
			return text(strings.Join(namesOf(t.Optionals, record.Present), ", "))
		})
	}
	if transform := s.schema.TransformFields(recordType); transform != nil && transform.Parent != nil {
		add("attached to", func(record *observe.Change) cell { return s.parentCell(transform, record) })
		add("in the world", func(record *observe.Change) cell { return s.placeCell(transform, record) })
	}
	return &source{
		columns: columns, rows: len(records),
		key:  func(row int) string { return formatID(records[row].ID) },
		cell: func(row, column int) cell { return cells[column](&records[row]) },
	}
}

func idCell(record *observe.Change) cell {
	if record.Key != 0 {
		return text(fmt.Sprintf("%d (key %d)", record.ID, record.Key))
	}
	return text(record.ID)
}

func ownerCell(record *observe.Change) cell {
	if record.Owner == replication.OwnerServer {
		return text("server")
	}
	return text(fmt.Sprint("slot ", record.Owner))
}

// whyUnknown returns why a field's bytes in a row are only its default, or nothing if they are its value.
func (s *scene) whyUnknown(record *observe.Change, field int) string {
	recordType := replication.RecordID(record.ID).Type()
	t := &s.schema.Describe().Records[recordType]
	f := &t.Fields[field]
	rules := s.schema.FieldRules(recordType, field)
	isDefault := bytes.HasPrefix(record.Row[f.Offset:], t.Default[f.Offset:][:f.Type.Size])
	isAbsent := rules.Optional >= 0 && record.Present>>rules.Optional&1 == 0
	mayBeHidden := rules.Aspect >= 0 && s.mayHide && isDefault
	switch {
	case rules.Aspect >= 0 && record.Hidden>>rules.Aspect&1 != 0:
		return "hidden"
	case mayBeHidden && isAbsent:
		return "hidden, or absent"
	case mayBeHidden:
		return "hidden, or its default"
	case isAbsent:
		return "absent"
	case rules.Local && isDefault:
		return "not sent"
	}
	return ""
}
