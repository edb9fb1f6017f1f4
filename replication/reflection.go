package replication

import (
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/rowcodec"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// Description is all that a tool or a script needs to know of a schema's structs and names. Each list is
// by index. It is shared, and is only to be read.
type Description struct {
	Records  []RecordType
	Messages []MessageType
	// Types are the enums, flags and structs, each after those that it uses.
	Types []*DataType
	// Input is nil unless the schema has one.
	Input           *Struct
	Channels, Roles []string
	// Removed is the record types and roles that a load may drop.
	Removed []string

	structs []*Struct
}

// RecordType describes one kind of record.
type RecordType struct {
	Struct
	Capacity  int
	Singleton bool
	// Optionals names its optional groups.
	Optionals []string
	// Groups is how many parts it travels in.
	Groups int
	// Spatial is the leaf that has its position, or nil.
	Spatial *Leaf
}

// MessageType describes one kind of message.
type MessageType struct {
	Struct
	Channel string
	// Response is set if the message is a request.
	Response *Struct
}

// Struct describes a row, a message, a response or the input.
type Struct struct {
	*DataType
	// Leaves is its scalars, with every struct, array and list taken apart.
	Leaves []Leaf

	codec *rowcodec.Codec
}

// Leaf is one scalar of a struct.
type Leaf struct {
	// Path is its name, such as "health", "items.count" or "items[2].weight".
	Path   string
	Offset int
	Type   *DataType
	// Field is the index of the struct's field that it is all or part of.
	Field int
	// Bits is the most that its value takes on the wire, which is 0 if it is local.
	Bits int
	// Places is the part that the leaf plays in its record type's transform, if any.
	Places TransformPart
	// Axis is the axis that a transform's rotation turns about, if that is an angle: 0 for x, 1 for y and 2 for z.
	Axis int
}

// TransformPart is one of the fields of a transform.
type TransformPart int

// The parts.
const (
	TransformNone TransformPart = iota
	TransformPosition
	TransformRotation
	TransformParent
)

// Kind is how a value lies in memory.
type Kind int

// The kinds.
const (
	KindBool   Kind = iota + 1 // a uint8
	KindInt                    // an int32
	KindInt64                  // an int64
	KindFloat                  // Count float32: a float, an angle, a vector or a rotation
	KindDouble                 // Count float64
	KindRef                    // a RecordID
	KindText                   // up to Count bytes of UTF-8, and a zero
	KindBytes                  // a uint32 length, and room for Count bytes
	KindEnum                   // an int32 that indexes Values
	KindFlags                  // a uint32 with a bit for each of Values
	KindStruct
	KindArray // Count of Element
	KindList  // a uint32 length, and room for Count of Element
)

// DataType describes the type of a field.
type DataType struct {
	Kind Kind
	// Name is as the schema writes it. Arrays and lists have none.
	Name    string
	Size    int
	Count   int
	Values  []string
	Fields  []Field
	Element *DataType
	// Default is the Size bytes that a new value of the type starts as.
	Default []byte
	// RenamedFrom is its former names, oldest first. ValuesRenamedFrom has those of each of Values.
	RenamedFrom       []string
	ValuesRenamedFrom [][]string
	// Removed is the fields, optional groups, values or flags that a load may drop.
	Removed []string
}

// Field is a declared part of a struct.
type Field struct {
	Name   string
	Offset int
	Type   *DataType
	// RenamedFrom is its former names, oldest first.
	RenamedFrom []string
	// Clamp is whether a load may change a saved value that no longer fits.
	Clamp bool
	// Event is whether it is a bool of the input that is true in one tick for each press.
	Event bool
}

// describer converts each type once, however often it is used.
type describer map[*schema.DataType]*DataType

func describe(s *schema.Schema) *Description {
	d := describer{}
	described := &Description{Roles: s.Roles, Removed: s.Removed}
	for _, named := range s.Named {
		described.Types = append(described.Types, d.dataType(named))
	}
	for _, t := range s.Types {
		record := RecordType{Struct: d.layout(&t.Layout), Capacity: t.Capacity, Singleton: t.Singleton, Optionals: t.Optionals, Groups: len(t.Groups)}
		if t.Spatial != nil {
			record.Spatial = &record.Leaves[t.LeafIndex(t.Spatial.Name)]
		}
		markTransform(record.Leaves, t)
		described.Records = append(described.Records, record)
	}
	for _, m := range s.Messages {
		message := MessageType{Struct: d.layout(&m.Layout), Channel: m.Channel.Name}
		if m.Response != nil {
			message.Response = new(d.layout(&m.Response.Layout))
		}
		described.Messages = append(described.Messages, message)
	}
	for _, c := range s.Declared() {
		described.Channels = append(described.Channels, c.Name)
	}
	if s.Input != nil {
		described.Input = new(d.layout(&s.Input.Layout))
	}
	described.listStructs()
	return described
}

var listCount = &DataType{Kind: KindInt, Name: "int", Size: 4, Count: 1, Default: make([]byte, 4)}

// markTransform says which of a record type's leaves its transform names.
func markTransform(leaves []Leaf, t *schema.Type) {
	if t.Transform == nil {
		return
	}
	for i, leaf := range [...]*codec.Field{t.Transform.Position, t.Transform.Rotation, t.Transform.Parent} {
		if leaf != nil {
			leaves[t.LeafIndex(leaf.Name)].Places = TransformPosition + TransformPart(i)
		}
	}
	if rotation := t.Transform.Rotation; rotation != nil && rotation.Kind == codec.Angle {
		leaves[t.LeafIndex(rotation.Name)].Axis = t.Transform.Axis
	}
}

func (d describer) layout(l *schema.Layout) Struct {
	described := Struct{DataType: d.dataType(l.DataType), codec: rowcodec.New(l)}
	for i := range l.Leaves {
		f := &l.Leaves[i]
		leaf := Leaf{Path: f.Name, Offset: f.Offset, Type: d.dataType(l.LeafTypes[i]), Field: f.Parent}
		if leaf.Type.Kind == KindList {
			leaf.Type = listCount
		}
		if !l.Fields[f.Parent].Local {
			leaf.Bits = f.Bits()
		}
		described.Leaves = append(described.Leaves, leaf)
	}
	return described
}

func (d describer) dataType(t *schema.DataType) *DataType {
	if t == nil || d[t] != nil {
		return d[t]
	}
	described := &DataType{Name: t.Name, Size: t.Size, Count: t.Count, Values: t.Values, Element: d.dataType(t.Element), Default: t.Default}
	described.RenamedFrom = t.RenamedFrom
	described.Removed = t.Removed
	for _, value := range t.ValueNames {
		described.ValuesRenamedFrom = append(described.ValuesRenamedFrom, value.RenamedFrom)
	}
	described.Kind = [...]Kind{schema.Struct: KindStruct, schema.Array: KindArray, schema.List: KindList}[t.Shape]
	if t.Shape == schema.Scalar {
		described.Kind, described.Count = scalarKind(t)
	}
	for _, f := range t.Fields {
		described.Fields = append(described.Fields, Field{
			Name: f.Name, Offset: f.Offset, Type: d.dataType(f.Type), RenamedFrom: f.RenamedFrom, Clamp: f.Clamp, Event: f.Event,
		})
	}
	d[t] = described
	return described
}

func scalarKind(t *schema.DataType) (kind Kind, count int) {
	f := &t.Leaf
	switch {
	case f.Kind == codec.Text:
		return KindText, f.Capacity()
	case f.Kind == codec.Bytes:
		return KindBytes, f.Capacity()
	case f.Kind == codec.Bool:
		return KindBool, 1
	case f.Kind == codec.Ref:
		return KindRef, 1
	case f.Kind == codec.Flags:
		return KindFlags, 1
	case t.Values != nil:
		return KindEnum, 1
	case f.Kind == codec.Int && f.Unit == 4:
		return KindInt, 1
	case f.Kind == codec.Int:
		return KindInt64, 1
	case f.Unit == 8:
		return KindDouble, f.Count
	}
	return KindFloat, t.Leaf.Count
}

// Value finds one value of a record by its path. It returns that part of the row, and its description.
func (s *Session) Value(id RecordID, path string) ([]byte, *Leaf, error) {
	row := s.Data(id)
	if row == nil {
		return nil, nil, errs.NotHeld(uint64(id))
	}
	t := s.state.Schema.Types[id.Type()]
	index := t.LeafIndex(path)
	if index < 0 {
		return nil, nil, errs.Invalid("%s has no value %.255q; name one such as %q", t.Name, path, t.Leaves[len(t.Leaves)-1].Name)
	}
	return t.Leaves[index].In(row), &s.schema.Describe().Records[t.Index].Leaves[index], nil
}
