package soak

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/libnetcode/libnetcode/replication"
)

// This file draws a schema and a patch to it from the seed, and says by docs/live.md what each revision sees of a record.

const oldRevision, newRevision = 0, 1

// element is the type of a field, or of its items, in each revision.
type element struct {
	types [2]string
	// before is the bounds that have grown.
	before string
	// set gives a leaf one of the values that a revision has. If it is nil, setLeaf does.
	set func(random *rand.Rand, revision int, value []byte)
	// narrow turns a value into the one that an old client sees. If it is nil, that is the same.
	narrow func(value []byte)
}

func setOneOf[T any](old []T, added ...T) func(*rand.Rand, int, []byte) {
	return func(random *rand.Rand, revision int, value []byte) {
		*replication.As[T](value) = pick(random, slices.Concat(old, added[:revision*len(added)])...)
	}
}

func narrowBy[T any](narrow func(T) T) func([]byte) {
	return func(value []byte) { *replication.As[T](value) = narrow(*replication.As[T](value)) }
}

const patchedTypes = `  Ore: {enum: [dirt, stone%s]}
  Omens: {flags: [wet, cold%s]}
  Kit: {fields: {rope: {type: int}%s, lamp: {type: bool}}}
`

var grownElements = []element{
	{
		[2]string{"int, min: 0, max: 3", "int, min: -9, max: 300"}, "min: 0, max: 3",
		setOneOf([]int32{0, 2, 3}, -9, 4, 300), narrowBy(func(n int32) int32 { return max(0, min(n, 3)) }),
	},
	{
		[2]string{"float, min: -8, max: 8, precision: 0.25", "float, min: -8, max: 64, precision: 0.25"}, "max: 8",
		setOneOf([]float32{-8, 0.25, 8}, 8.25, 64), narrowBy(func(x float32) float32 { return min(x, 8) }),
	},
	{[2]string{"Ore", "Ore"}, "", setOneOf([]int32{0, 1}, 2, 3), narrowBy(func(ore int32) int32 { return [...]int32{0, 1, 1, 0}[ore] })},
	{[2]string{"Omens", "Omens"}, "", setOneOf([]uint32{0, 1, 2}, 4, 5, 8, 15), narrowBy(func(set uint32) uint32 { return set&3 | set&4>>1 })},
	{[2]string{"Kit", "Kit"}, "", nil, nil},
	{[2]string{"text, max: 5", "text, max: 9"}, "max: 5", nil, func(text []byte) { clear(text[5:]) }},
}

// patchedField is one field of a record type.
type patchedField struct {
	element
	names    [2]string // the old one is empty if the patch adds the field
	optional string
	shape    string // "list", "count" or nothing
	lengths  [2]int
}

func newPatchedField(tr *trial, index int, isOfNewType bool) patchedField {
	same := pick(tr, scalars...)
	f := patchedField{element: element{types: [2]string{same, same}}, optional: pick(tr, "", "", "", "A", "B"), shape: pick(tr, "", "", "list", "count")}
	f.names = [2]string{fmt.Sprint("f", index), fmt.Sprint(pick(tr, "f", "f", "g"), index)}
	f.lengths = [2]int{2, pick(tr, 2, 4)}
	if tr.chance(0.6) {
		f.element = pick(tr, grownElements...)
	}
	if isOfNewType || (index > 0 && tr.chance(0.25)) {
		f.names[oldRevision] = ""
	}
	return f
}

func (f *patchedField) text(revision int, isOfNewType bool) string {
	text := f.types[revision] + when(f.shape != "", fmt.Sprintf(", %s: %d", f.shape, f.lengths[revision])) + when(f.optional != "", ", optional: "+f.optional)
	before := when(f.before != "", ", "+f.before) + when(f.shape != "" && f.lengths[newRevision] > 2, fmt.Sprintf(", %s: 2", f.shape))
	switch old := f.names[oldRevision]; {
	case revision == oldRevision || isOfNewType:
	case old == "":
		text += ", since: 2"
	default:
		text += when(before != "", ", before: {revision: 2"+before+"}") + when(old != f.names[newRevision], ", renamed_from: "+old)
	}
	return when(f.names[revision] != "", fmt.Sprintf("      %s: {type: %s}\n", f.names[revision], text))
}

// patchedKind is one record type.
type patchedKind struct {
	fields                             []patchedField
	capacities                         [2]int
	isNew, parks, isPlaced, persistent bool
	described                          [2]*replication.RecordType
}

// patch is both revisions of a schema.
type patch struct {
	kinds   []*patchedKind
	schemas [2]*replication.Schema
}

func newPatch(tr *trial) *patch {
	p := &patch{kinds: []*patchedKind{
		{isPlaced: tr.uses("placing", serverNumber, 0.8)}, {parks: tr.uses("parking", serverNumber, 0.8)}, {persistent: tr.chance(0.5)}, {isNew: true},
	}}
	for _, k := range p.kinds {
		k.capacities[oldRevision] = pick(tr, 3, 8, 40)
		k.capacities[newRevision] = k.capacities[oldRevision] + pick(tr, 0, 5)
		for i := range 1 + tr.IntN(7) {
			k.fields = append(k.fields, newPatchedField(tr, i, k.isNew))
		}
	}
	tickRate := pick(tr, 10, 20, 30)
	for revision := range p.schemas {
		text := p.text(revision, tickRate)
		tr.setting += text + "\n"
		var err error
		p.schemas[revision], err = replication.ParseSchema("estate.yaml", []byte(text))
		tr.must(err)
		for i := range p.schemas[revision].Describe().Records {
			p.kinds[i].described[revision] = &p.schemas[revision].Describe().Records[i]
		}
	}
	return p
}

func (p *patch) text(revision, tickRate int) string {
	isNew := revision == newRevision
	text := fmt.Sprintf("name: estate\ntick_rate: %d\nrevision: %d\n%s", tickRate, 1+revision, namedTypes) + fmt.Sprintf(patchedTypes,
		when(isNew, ", {name: iron, since: 2, fallback: stone}, {name: clay, since: 2, fallback: dirt}"),
		when(isNew, ", {name: frozen, since: 2, fallback: cold}, {name: cursed, since: 2}"), when(isNew, ", hook: {type: int, default: 1, since: 2}"))
	text += "records:\n"
	for i, k := range p.kinds {
		if k.isNew && !isNew {
			continue
		}
		hasGrown := isNew && !k.isNew && k.capacities[newRevision] > k.capacities[oldRevision]
		text += fmt.Sprintf("  T%d:\n    capacity: %d\n", i, k.capacities[revision]) + when(k.isNew, "    since: 2\n") +
			when(hasGrown, fmt.Sprintf("    before: {revision: 2, capacity: %d}\n", k.capacities[oldRevision])) +
			when(k.parks, "    on_owner_leave: park\n") + when(k.persistent, "    persistent: true\n") + "    fields:\n"
		for j := range k.fields {
			text += k.fields[j].text(revision, k.isNew)
		}
	}
	return text
}

// fieldOf returns the field that a leaf is part of, and a name for the leaf that is the same in both revisions.
func (k *patchedKind) fieldOf(revision int, leaf *replication.Leaf) (_ *patchedField, path string) {
	name := k.described[revision].Fields[leaf.Field].Name
	return &k.fields[slices.IndexFunc(k.fields, func(f patchedField) bool { return f.names[revision] == name })], leaf.Path[1:]
}

func (f *patchedField) isLength(leaf *replication.Leaf) bool {
	return f.shape == "list" && strings.Count(leaf.Path, ".") == 1 && strings.HasSuffix(leaf.Path, ".count")
}

// someValue returns a value for a leaf that is not a ref.
func (f *patchedField) someValue(random *rand.Rand, revision int, leaf *replication.Leaf) []byte {
	value := make([]byte, leaf.Type.Size)
	switch {
	case f.isLength(leaf):
		binary.NativeEndian.PutUint32(value, uint32(random.IntN(f.lengths[revision]+1)))
	case f.set != nil:
		f.set(random, revision, value)
	default:
		setLeaf(random, &replication.Leaf{Type: leaf.Type}, value)
	}
	return value
}

// rowOf returns the row that a revision has for some values. The leaves that have none keep their defaults.
func (k *patchedKind) rowOf(revision int, values map[string][]byte) []byte {
	t := k.described[revision]
	row := bytes.Clone(t.Default)
	for i := range t.Leaves {
		leaf := &t.Leaves[i]
		f, path := k.fieldOf(revision, leaf)
		value := bytes.Clone(values[path])
		switch {
		case value == nil || revision == newRevision:
		case f.isLength(leaf):
			binary.NativeEndian.PutUint32(value, min(binary.NativeEndian.Uint32(value), uint32(f.lengths[oldRevision])))
		case f.narrow != nil:
			f.narrow(value)
		}
		copy(valueOf(leaf, row), value)
	}
	trim(t.DataType, row, t.Default)
	return row
}
