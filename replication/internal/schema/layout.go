package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
)

// Shape is how a data type is built.
type Shape uint8

// The shapes.
const (
	Scalar Shape = iota
	Struct
	Array
	List // a 32-bit count, and then an array
)

// countBytes is the size of a list's count.
const countBytes = 4

// DataType is the type of a field, with its place in a C struct.
type DataType struct {
	Shape Shape
	// Name is that of a built-in type, or of an enum, flags or struct. Arrays and lists have none.
	Name        string
	Size, Align int
	Default     []byte // a whole value, as it is in a row

	Leaf   codec.Field // of a scalar
	Values []string    // of an enum or flags
	// Fallbacks has, for each of those, the index of the value that older clients see in its place, or -1.
	Fallbacks []int
	Fields    []Field // of a struct
	// These are for an array or a list.
	Element *DataType
	Count   int // how many elements it has room for
	Items   int // the offset of the first element

	// RenamedFrom is its former names, oldest first. ValueNames has those of each of Values.
	RenamedFrom []string
	ValueNames  []Names
	// Removed is the fields, optional groups, values or flags that a load may drop.
	Removed []string

	valueNumbers map[string]int
	earlier      []earlierBounds // oldest first
	leaves       int             // how many it flattens to
	depth        int             // how deeply structs are nested in it
}

// Field is a declared part of a struct.
type Field struct {
	Name   string
	Offset int
	Type   *DataType
	// Since is the revision that added it, or 0 for the first.
	Since int
	// Event marks a bool of the input that is true in one tick for each press.
	Event bool
	// RenamedFrom is its former names, oldest first.
	RenamedFrom []string
	// Clamp lets a load change a saved value that no longer fits.
	Clamp bool
	Traits
}

// In returns the field's part of its struct.
func (f *Field) In(row []byte) []byte { return row[f.Offset:][:f.Type.Size] }

// Traits are the settings of a record's field other than its type.
type Traits struct {
	Class
	Notify, Spatial, Interpolated, Local bool
	Tolerance                            float64
}

// Class is the traits that decide which group a field is in: only fields of one class share a group. The zero value
// is the class of a plain field.
type Class struct {
	// Aspect and Optional are one more than their indexes, or 0 for none.
	Aspect, Optional int
	// Every is the number of ticks between sends, from the field's profile, or 0 to send at every tick.
	Every int
	// Writable is whether the record's owner writes the field, and not the server.
	Writable  bool
	Predicted bool
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func newScalar(name string, leaf codec.Field) *DataType {
	t := &DataType{Name: name, Leaf: leaf, Size: leaf.Size(), Align: leaf.Unit, leaves: 1}
	if leaf.Kind == codec.Bytes {
		t.Align = countBytes
		t.Size = roundUp(t.Size, countBytes)
	}
	t.Default = make([]byte, t.Size)
	leaf.Snap(t.Default, true)
	return t
}

// newSequence returns an array or a list. If that is too large for a row, it has no default, and the caller reports
// the mistake.
func newSequence(shape Shape, element *DataType, count int) *DataType {
	t := &DataType{
		Shape:   shape,
		Element: element,
		Count:   count,
		Align:   element.Align,
		leaves:  count * element.leaves,
		depth:   element.depth,
	}
	if shape == List {
		t.Align = max(countBytes, element.Align)
		t.leaves++
		t.Items = t.Align
	}
	t.Size = roundUp(t.Items+count*element.Size, t.Align)
	if t.Size <= MaxRowBytes {
		t.Default = make([]byte, t.Size)
		copy(t.Default[t.Items:], slices.Repeat(element.Default, count))
	}
	return t
}

// blends reports whether the type has a part that can be interpolated.
func (t *DataType) blends() bool {
	switch t.Shape {
	case Scalar:
		return t.Leaf.Blends()
	case Struct:
		return slices.ContainsFunc(t.Fields, func(f Field) bool { return f.Type.blends() })
	}
	return t.Element.blends()
}

// add places one more field of a struct, as a C compiler would.
//
//go:noinline
func (t *DataType) add(f Field) {
	end := 0
	if last := len(t.Fields) - 1; last >= 0 {
		end = t.Fields[last].Offset + t.Fields[last].Type.Size
	}
	f.Offset = roundUp(end, f.Type.Align)
	t.Fields = append(t.Fields, f)
	t.Align = max(t.Align, f.Type.Align)
	t.leaves += f.Type.leaves
	t.depth = max(t.depth, f.Type.depth+1)
	t.Size = roundUp(f.Offset+f.Type.Size, t.Align)
	t.Default = append(t.Default, make([]byte, t.Size-len(t.Default))...)
	copy(t.Default[f.Offset:], f.Type.Default)
}

// Layout is a struct that is a row or a message, with its scalars in one flat list.
type Layout struct {
	*DataType
	// Leaves are named by their paths, such as "items[2].weight" and "items.count".
	Leaves []codec.Field
	// LeafTypes is the type of each leaf. For a list's count, that is the list's type.
	LeafTypes []*DataType
	leafSince []int          // the revision that added each leaf
	lists     []placedType   // every list, at any depth
	byName    map[string]int // each leaf's index
}

// placedType is a type at an offset in a row, with the revision that added it there.
type placedType struct {
	*DataType
	offset, since int
}

func newLayout(t *DataType) Layout {
	l := Layout{DataType: t, byName: make(map[string]int, t.leaves)}
	for i, f := range t.Fields {
		l.flatten(f.Name, placedType{f.Type, f.Offset, f.Since}, i)
	}
	return l
}

// flatten appends the leaves of a value that is part of the declared field with the index parent.
func (l *Layout) flatten(path string, t placedType, parent int) {
	addLeaf := func(name string, leaf codec.Field) {
		leaf.Name = name
		leaf.Offset = t.offset
		leaf.Parent = parent
		l.byName[name] = len(l.Leaves)
		l.Leaves = append(l.Leaves, leaf)
		l.LeafTypes = append(l.LeafTypes, t.DataType)
		l.leafSince = append(l.leafSince, t.since)
	}
	switch t.Shape {
	case Scalar:
		addLeaf(path, t.Leaf)
	case Struct:
		for _, f := range t.Fields {
			field := placedType{DataType: f.Type, offset: t.offset + f.Offset, since: max(t.since, f.Since)}
			l.flatten(path+"."+f.Name, field, parent)
		}
	case List:
		addLeaf(path+".count", codec.NewInt(countBytes, 0, int64(t.Count)))
		l.lists = append(l.lists, t)
	}
	for i := range t.Count {
		element := placedType{DataType: t.Element, offset: t.offset + t.Items + i*t.Element.Size, since: max(t.since, t.sinceOfElement(i))}
		l.flatten(fmt.Sprintf("%s[%d]", path, i), element, parent)
	}
}

// LeafIndex returns the index of the leaf with a path, or -1.
//
//go:noinline
func (l *Layout) LeafIndex(path string) int {
	if index, ok := l.byName[path]; ok {
		return index
	}
	return -1
}

// FindLeaf is [Layout.LeafIndex] for a path that may have former names in it.
func (l *Layout) FindLeaf(path string) int {
	if index := l.LeafIndex(path); index >= 0 {
		return index
	}
	within := l.DataType
	parts := strings.Split(path, ".")
	for i, part := range parts {
		name, indexes, _ := strings.Cut(part, "[")
		field := within.FindField(name)
		if field == nil { // it may be a list's count
			break
		}
		parts[i] = field.Name + part[len(name):]
		within = field.Type
		for depth := strings.Count(indexes, "]"); depth > 0 && within.Element != nil; depth-- {
			within = within.Element
		}
	}
	return l.LeafIndex(strings.Join(parts, "."))
}

// HasLists reports whether any field is, or contains, a list.
func (l *Layout) HasLists() bool { return len(l.lists) > 0 }

// Trimmed returns a row as peers are to see it, with defaults past the end of each list, so that leftover elements
// are not sent. If the layout has a list, the result is a copy in scratch.
func (l *Layout) Trimmed(row, scratch []byte) []byte {
	if len(l.lists) == 0 || row == nil {
		return row
	}
	scratch = scratch[:copy(scratch, row)]
	for _, list := range l.lists {
		value := scratch[list.offset:][:list.Size]
		count := codec.IntIn(value[:countBytes])
		count = max(0, min(count, int64(list.Count)))
		end := list.Items + int(count)*list.Element.Size
		copy(value[end:], list.Default[end:])
	}
	return scratch
}
