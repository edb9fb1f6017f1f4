package soak

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/libnetcode/libnetcode/replication"
)

// A record comes into view within radius, and may stay as far as exitRadius.
const radius, exitRadius = 4, 5

// The same, for a record that is predicted by distance.
const predictionRadius, predictionExitRadius = 2, 2.5

// Every value that setLeaf gives one of these is one that quantising leaves alone.
var scalars = []string{
	"bool", "int, min: -3, max: 300", "int64", "float", "vec3, min: -8, max: 8, precision: 0.25", "double, min: -8, max: 1e9, precision: 0.125",
	"dvec2", "angle, min: 0, max: 16, bits: 6", "quat", "ref", "text, max: 5", "bytes, max: 9", "Colour", "Marks", "Pair", "int, default: 2",
	"vec2, min: -8, max: 8, precision: 0.25, interpolated: true", "int, notify: true",
}

// fineType is a type whose values quantising does change. Only the wire may round them.
const fineType = "dvec3, min: -8, max: 8, precision: 0.5"

func isFine(leaf *replication.Leaf) bool { return leaf.Type.Name == "dvec3" }

// namedTypes is those of the scalars that a schema must declare.
const namedTypes = `types:
  Colour: {enum: [red, green, blue, grey]}
  Marks: {flags: [a, b]}
  Pair: {fields: {on: {type: bool}, sizes: {type: double, list: 2}}}
`

// class is what sets a field's group apart.
type class struct {
	aspect, optional         string
	slow, written, predicted bool
}

var classes = []class{
	{}, {}, {}, {aspect: "team"}, {aspect: "own"}, {optional: "A"}, {optional: "B", aspect: "team"}, {slow: true},
	{written: true}, {written: true, optional: "A"}, {predicted: true}, {predicted: true, aspect: "own"},
}

func (c class) String() string {
	return when(c.aspect != "", ", aspect: "+c.aspect) + when(c.optional != "", ", optional: "+c.optional) +
		when(c.slow, ", profile: slow") + when(c.written, ", write: owner") + when(c.predicted, ", predicted: true")
}

func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

// design is a random schema, and what the model must know of it.
type design struct {
	text   string
	schema *replication.Schema
	kinds  []*kind
	inputs bool // and so it has runners and shots
	keys   int  // of each channel
	// attaches is whether most types have a transform, and commands whether players send predicted commands.
	attaches, commands bool
	// isCrowd is whether every type is seen and predicted by distance, if it can be.
	isCrowd bool
}

// kind is one record type.
type kind struct {
	*replication.RecordType
	placement
	classes                                              []class // by field
	parts                                                []part
	blank                                                []byte
	static, distant, freezes, delegable, quota, everyone bool
	hasTransform, predicts, predictedNearby, persistent  bool
	isCart                                               bool
	fine                                                 []*replication.Leaf
	// near is the kind from whose predicted records the radius for prediction is measured, or nil for the viewpoints.
	near *kind
}

// part is some leaves that always travel together.
type part struct {
	class
	leaves   []replication.Leaf
	presence uint32 // the bit of its optional group, if any
}

func (g *game) newDesign() *design {
	d := &design{inputs: g.chance(0.7), keys: 1 + g.IntN(3), attaches: g.chance(0.7)}
	d.commands = d.inputs && g.chance(0.7)
	d.isCrowd = d.inputs && g.chance(0.3)
	d.text = fmt.Sprintf(`name: soak
tick_rate: %d
%sprofiles: {slow: {every: 7}}
aspects: {team: {roles: [mate]}, own: {roles: [owner, judge]}}
%srecords:
`, pick(g, 10, 20, 20, 30, 30, 60), namedTypes, g.messageSchema(d.keys, d.commands))
	if d.inputs {
		g.addRunners(d)
	}
	kindCount := 1 + g.IntN(3)
	if d.isCrowd {
		kindCount = 3
	}
	for range kindCount {
		g.addKind(d)
	}
	g.addNearness(d)
	d.addCarts()
	d.compile(g.trial)
	return d
}

// compile parses the text, and fills in what the kinds need of the schema.
func (d *design) compile(tr *trial) {
	var err error
	d.schema, err = replication.ParseSchema("soak.yaml", []byte(d.text))
	tr.must(err)
	sample, err := replication.NewSession(d.schema, &replication.Config{}, 0)
	tr.must(err)
	defer sample.Close()
	for i, k := range d.kinds {
		id := sample.Singleton(i)
		k.RecordType = &d.schema.Describe().Records[i]
		if id == 0 {
			id, err = sample.Create(i, replication.OwnerServer)
			tr.must(err)
		}
		k.blank = bytes.Clone(sample.Data(id))
		k.divide()
		k.findPlacement()
		for j := range k.Leaves {
			if isFine(&k.Leaves[j]) {
				k.fine = append(k.fine, &k.Leaves[j])
			}
		}
	}
}

func (g *game) addKind(d *design) {
	k := &kind{}
	keys := "singleton: true"
	fields := ""
	field := func(text string, c class) {
		fields += fmt.Sprintf("      f%d: {type: %s%v}\n", len(k.classes), text, c)
		k.classes = append(k.classes, c)
	}
	if g.chance(0.9) {
		k.static = g.chance(0.1)
		k.distant = d.isCrowd || g.chance(0.4)
		k.delegable = g.chance(0.5)
		k.quota = g.chance(0.3)
		k.freezes = g.chance(0.5)
		capacity := pick(g, 1, 3, 5, 8, 8, 40)
		if d.isCrowd {
			capacity = max(capacity, 8)
		}
		keys = fmt.Sprint("capacity: ", capacity) + when(k.freezes, ", on_exit: freeze") +
			when(k.static, ", static: true") + when(k.delegable, ", delegable: true") + when(k.quota, ", client_quota: 1") +
			when(k.distant, fmt.Sprintf(", interest: {radius: %d, hysteresis: %v}", radius, float64(exitRadius)/radius-1)) +
			when(g.chance(0.3), ", on_owner_leave: destroy")
	}
	field(secretType, class{})
	transform := g.addPlacement(d, k, keys == "singleton: true", field)
	bulk := pick(g, 0, 0, 0.05, 0.6) // the share of fields that are large, which spreads a record over several packets
	for range g.IntN(8) {
		c := pick(g, classes...)
		text := pick(g, scalars...) + pick(g, "", "", "", "", ", count: 2", ", list: 3", ", list: 20")
		switch {
		case (c.predicted && !d.inputs) || (k.static && (c.slow || c.written || c.predicted || strings.Contains(text, "interpolated"))):
		case c.aspect != "" && g.chance(0.5):
			field(secretType, c)
		case g.chance(bulk) && !k.static: // a large static table is captured over several ticks, and the model's in one
			field(pick(g, "text, max: 700", "text, max: 700", "text, max: 700, count: 3"), c)
		default:
			field(text, c)
		}
	}
	if !k.static && g.chance(0.1) {
		field("text, max: 700, list: 3", class{}) // which no packet could hold
	}
	if !k.static && g.chance(0.3) {
		field(fineType, pick(g, class{}, class{written: true}, class{predicted: d.inputs}, class{predicted: d.inputs}))
	}
	if d.isCrowd && !k.static {
		field("int", class{predicted: true})
	}
	k.predicts = slices.ContainsFunc(k.classes, func(c class) bool { return c.predicted })
	k.everyone = k.predicts && g.chance(0.3)
	k.predictedNearby = k.predicts && k.distant && !k.everyone && g.chance(0.8)
	keys += when(k.predictedNearby, fmt.Sprintf(", prediction: {radius: %d, hysteresis: %v} # of T%d",
		predictionRadius, float64(predictionExitRadius)/predictionRadius-1, len(d.kinds)))
	k.persistent = g.chance(0.3)
	keys += when(k.everyone, ", predicted_by: everyone") + when(k.persistent, ", persistent: true")
	d.text += fmt.Sprintf("  T%d:\n    %s\n%s    fields:\n%s", len(d.kinds), strings.ReplaceAll(keys, ", ", "\n    "), transform, fields)
	d.text = strings.ReplaceAll(d.text, "\n    hysteresis", ", hysteresis")
	d.kinds = append(d.kinds, k)
}

// addNearness makes some of the kinds that are predicted by distance measure that from another kind.
func (g *game) addNearness(d *design) {
	for i, k := range d.kinds {
		for _, j := range g.Perm(len(d.kinds)) {
			if other := d.kinds[j]; k.predictedNearby && k.near == nil && other != k && other.predicts && other.distant && g.chance(0.7) {
				k.near = other
				d.text = strings.Replace(d.text, fmt.Sprint("} # of T", i), fmt.Sprintf(", near: T%d}", j), 1)
			}
		}
	}
}

// divide makes a part of each class, or of each field if a class was too large for one group.
func (k *kind) divide() {
	distinct := map[class]bool{{}: true}
	k.parts = []part{{}} // the first has the owner and the key, even if it has no field
	for _, c := range k.classes {
		distinct[c] = true
	}
	for _, leaf := range k.Leaves {
		c := k.classes[leaf.Field]
		at := slices.IndexFunc(k.parts, func(p part) bool { return p.class == c })
		if k.Groups > len(distinct) {
			at = slices.IndexFunc(k.parts, func(p part) bool { return len(p.leaves) > 0 && p.leaves[0].Field == leaf.Field })
		}
		if at < 0 {
			at = len(k.parts)
			k.parts = append(k.parts, part{class: c, presence: 1 << (slices.Index(k.Optionals, c.optional) + 1) >> 1})
		}
		k.parts[at].leaves = append(k.parts[at].leaves, leaf)
	}
}

func valueOf(leaf *replication.Leaf, row []byte) []byte { return row[leaf.Offset:][:leaf.Type.Size] }

// differs returns the first leaf in which two rows differ, or nil.
func (p *part) differs(a, b []byte) *replication.Leaf {
	for i := range p.leaves {
		if leaf := &p.leaves[i]; !bytes.Equal(valueOf(leaf, a), valueOf(leaf, b)) {
			return leaf
		}
	}
	return nil
}

// setLeaf mostly picks among a few values, so that they often go from A to B and back.
func setLeaf(random *rand.Rand, leaf *replication.Leaf, row []byte) {
	value, native := valueOf(leaf, row), binary.NativeEndian
	clear(value)
	n := random.IntN(3)
	switch {
	case leaf.Type.Name == "quat":
		native.PutUint32(value[4*n:], math.Float32bits(1))
	case leaf.Type.Name == "vec2":
		*replication.As[[2]float32](value) = [2]float32{float32(random.IntN(41)-20) / 4, float32(random.IntN(41)-20) / 4}
	case isFine(leaf):
		replication.As[[3]float64](value)[random.IntN(3)] = float64(n)/2 + 0.1
	case leaf.Type.Name == "int64":
		native.PutUint64(value, random.Uint64()>>random.IntN(64))
	case leaf.Type.Kind == replication.KindFloat:
		native.PutUint32(value, math.Float32bits(float32(n)/4))
	case leaf.Type.Kind == replication.KindDouble:
		native.PutUint64(value, math.Float64bits(float64(n<<28)))
	case leaf.Type.Kind == replication.KindText:
		copy(value, strings.Repeat("x", n*leaf.Type.Count/2))
	case isSecret(leaf):
		putSecret(value, random.Uint32())
	case leaf.Type.Kind == replication.KindBytes:
		native.PutUint32(value, uint32(copy(value[4:], "\x00\xff"[:n])))
	case leaf.Type.Kind == replication.KindBool:
		value[0] = byte(n % 2)
	default:
		native.PutUint32(value, uint32(n))
	}
}

// appendValues appends the fields that are present in a row, without the padding between them.
func (k *kind) appendValues(values, row []byte, present uint32) []byte {
	for leaf := range k.presentLeaves(present) {
		values = append(values, valueOf(leaf, row)...)
	}
	return values
}

// presentLeaves yields the leaves of a record that has some optional groups.
func (k *kind) presentLeaves(present uint32) iter.Seq[*replication.Leaf] {
	return func(yield func(*replication.Leaf) bool) {
		for i := range k.parts {
			for j, p := 0, &k.parts[i]; j < len(p.leaves) && present&p.presence == p.presence; j++ {
				if !yield(&p.leaves[j]) {
					return
				}
			}
		}
	}
}

// withoutListTails returns a copy of a row with the defaults past the end of each list.
func (k *kind) withoutListTails(row []byte) []byte {
	row = bytes.Clone(row)
	trim(k.DataType, row, k.blank)
	return row
}

// trimmed is [kind.withoutListTails], rounded as the wire does.
func (k *kind) trimmed(row []byte) []byte {
	row = k.withoutListTails(row)
	k.snap(row)
	return row
}

func trim(t *replication.DataType, value, blank []byte) {
	for _, f := range t.Fields {
		trim(f.Type, value[f.Offset:][:f.Type.Size], blank[f.Offset:])
	}
	if t.Element == nil {
		return
	}
	items, used := 0, t.Count
	if t.Kind == replication.KindList {
		items, used = (t.Size-t.Count*t.Element.Size)&^3, int(binary.NativeEndian.Uint32(value))
	}
	for i := range t.Count {
		at := items + i*t.Element.Size
		item := value[at:][:t.Element.Size]
		if i >= used {
			copy(item, blank[at:])
		} else {
			trim(t.Element, item, blank[at:])
		}
	}
}
