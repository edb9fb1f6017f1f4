package schema

import (
	"fmt"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/document"
)

// The keys of a field. Any field may have commonKeys, and only a record's own fields may have traitKeys.
var (
	commonKeys = []string{"type", "count", "list", "default", "since", "before", "renamed_from"}
	traitKeys  = []string{"aspect", "profile", "write", "optional", "notify", "spatial", "predicted", "interpolated", "tolerance", "local"}
)

// parseStruct reads the fields of a message, a response or the input, which no save holds.
func (p *parser) parseStruct(name string, fields document.Value) *DataType {
	var names namespace
	p.inBody = true
	t := p.parseFields(name, fields, nil, &names)
	p.inBody = false
	names.check()
	return t
}

// parseFields reads the fields of a struct. record is nil unless they are a record's own, which alone may have
// traits.
func (p *parser) parseFields(name string, fields document.Value, record *Type, siblings *namespace) *DataType {
	t := &DataType{Shape: Struct, Name: name, Align: 1}
	for _, entry := range fields.Mapping().Entries {
		f := p.parseField(entry, record, siblings)
		if !fields.Present() {
			break
		}
		t.add(f)
		if t.Size > MaxRowBytes {
			entry.Key.Failf("with %s, the struct of %s takes %d bytes, and the limit is %d", f.Name, name, t.Size, MaxRowBytes)
		} else if t.depth > maxDepth {
			entry.Key.Failf("structs are nested more than %d deep", maxDepth)
		}
	}
	return t
}

// parseField reads one field. Which keys it may have depends on its type and on where it is.
func (p *parser) parseField(entry document.Entry, record *Type, siblings *namespace) Field {
	f := Field{Name: entry.Key.Identifier()}
	keys := entry.Value.Named("the field " + f.Name).Mapping()
	allowed := commonKeys
	if record != nil {
		allowed = concat(commonKeys, traitKeys)
	} else if p.inInput {
		allowed = concat(commonKeys, []string{"event"})
	}
	if !p.inBody {
		allowed = concat(allowed, []string{"on_load"})
	}
	if !keys.Get("type").Present() { // "type" may be the word that is misspelt
		keys.Only(concat(allowed, floatKeys, []string{"bits"})...)
	}

	var names []string
	for _, b := range builtIns {
		names = append(names, b.name)
	}
	for _, named := range p.Named {
		names = append(names, named.Name)
	}
	choice := keys.Need("type").Choice(names...)
	keys.Value = keys.Named(fmt.Sprintf("the %s field %s", names[choice], f.Name))
	if choice >= len(builtIns) {
		keys.Only(allowed...)
		f.Type = p.Named[choice-len(builtIns)]
	} else {
		keys.Only(concat(allowed, builtIns[choice].keys)...)
		leaf := builtIns[choice].parse(keys)
		if keys.Present() {
			f.Type = newScalar(names[choice], leaf)
		}
	}
	if !keys.Present() {
		return f
	}

	siblings.use(f.Name)
	f.RenamedFrom = siblings.parseRenamedFrom(keys)
	f.Clamp = keys.Get("on_load").Choice("refuse", "clamp") == 1
	f.Since = p.parseSince(keys)
	f.Type = withDefault(f.Type, keys.Get("default"))
	f.Type = parseSequence(keys, f.Type)
	p.parseEarlierBounds(keys, &f)
	if f.Clamp && f.Type.Shape == Struct {
		keys.Get("on_load").Failf("a struct takes no on_load; its own fields do")
	}
	f.Event = parseEvent(keys, f.Type)
	if record != nil {
		f.Traits = p.parseTraits(keys, f.Type, record)
	}
	return f
}

// parseSequence returns an array or a list of the element, if the field has a "count" or a "list", or else the
// element.
func parseSequence(keys document.Mapping, element *DataType) *DataType {
	count := int(keys.Get("count").Int(1, MaxRowBytes))
	list := int(keys.Get("list").Int(1, MaxRowBytes))
	t := element
	size := int64(max(count, list)) * int64(element.Size)
	switch {
	case count > 0 && list > 0:
		keys.Failf("a field has a count or is a list, and not both; use a struct for the inner one")
	case size > MaxRowBytes:
		keys.Failf("its elements take %d bytes, and the limit is %d", size, MaxRowBytes)
	case count > 0:
		t = newSequence(Array, element, count)
	case list > 0:
		t = newSequence(List, element, list)
	}
	return t
}

// withDefault returns a copy of a type whose default is a given value, or the type itself if the value is absent.
func withDefault(t *DataType, value document.Value) *DataType {
	if !value.Present() {
		return t
	}
	changed := *t
	changed.Default = make([]byte, t.Size)
	leaf := &t.Leaf
	to := changed.Default
	switch {
	case t.Shape != Scalar || leaf.Kind == codec.Ref || leaf.Kind == codec.Bytes:
		value.Failf("a %s takes no default; a struct's own fields do", t.Name)
		return t
	case leaf.Kind == codec.Flags:
		for _, item := range value.List(0, len(t.Values)) {
			codec.PutInt(to, codec.IntIn(to)|1<<item.Choice(t.Values...))
		}
	case t.Values != nil:
		codec.PutInt(to, int64(value.Choice(t.Values...)))
	case leaf.Kind == codec.Int:
		codec.PutInt(to, value.Int(leaf.Low, leaf.High))
	case leaf.Kind == codec.Bool:
		if value.Bool() {
			to[0] = 1
		}
	case leaf.Kind == codec.Text:
		copy(to, value.String())
	case leaf.Count == 1:
		codec.PutFloat(to, leaf.Unit, 0, value.Float())
	default:
		for i, item := range value.List(leaf.Count, leaf.Count) {
			codec.PutFloat(to, leaf.Unit, i, item.Float())
		}
	}
	exact := t.Leaf.Exact()
	if exact.Snap(changed.Default, true) != codec.NoFault {
		value.Failf("the default does not fit the field")
	}
	return &changed
}

// parseTraits reads the keys that only a record's own field may have, and checks that they make sense together.
func (p *parser) parseTraits(keys document.Mapping, t *DataType, record *Type) Traits {
	traits := Traits{
		Notify:       keys.Get("notify").Bool(),
		Spatial:      keys.Get("spatial").Bool(),
		Interpolated: keys.Get("interpolated").Bool(),
		Local:        keys.Get("local").Bool(),
		Tolerance:    keys.Get("tolerance").Float(),
		Class: Class{
			Writable:  keys.Get("write").Choice("server", "owner") == 1,
			Predicted: keys.Get("predicted").Bool(),
		},
	}
	if aspect := keys.Get("aspect"); aspect.Present() {
		traits.Aspect = 1 + aspect.Choice(p.AspectNames...)
	}
	profile := keys.Get("profile").Choice(p.profileNames...)
	if keys.Get("profile").Present() && p.profiles[profile] > 1 {
		traits.Every = p.profiles[profile]
	}
	if optional := keys.Get("optional"); optional.Present() {
		traits.Optional = 1 + declare(&record.OptionalNames, p.optionalNames.parseItem(optional))
	}

	vector := t.Shape == Scalar && t.Leaf.Kind == codec.Float && t.Leaf.Count > 1
	switch {
	case !keys.Present():
	case traits.Optional > MaxOptionals:
		keys.Failf("a record may have %d optional groups, and this is one more", MaxOptionals)
	case traits.Tolerance < 0:
		keys.Get("tolerance").Failf("tolerance cannot be negative")
	case traits.Tolerance > 0 && !traits.Predicted:
		keys.Get("tolerance").Failf("only a predicted field has a tolerance")
	case traits.Interpolated && (!t.blends() || traits.Local):
		keys.Failf("an interpolated field must be sent, and have a float, a double, a vector, an angle or a quat")
	case p.Lockstep && traits.Class != Class{Optional: traits.Optional}:
		keys.Failf("in lockstep every peer simulates every field, so it takes no aspect, profile, write or predicted")
	case traits.Predicted && p.Input == nil:
		keys.Failf("a predicted field needs the schema to have an input, by which a client keeps ahead of the server")
	case traits.Writable && traits.Aspect != 0 && p.Aspects[traits.Aspect-1]&1 == 0:
		keys.Failf("the owner writes this field, so its aspect must have the role owner")
	case traits.Predicted && traits.Every != 0:
		keys.Failf("a predicted field is sent at every tick, so it takes no profile")
	case traits.Interpolated && traits.Every > p.TickRate:
		keys.Failf("an interpolated field is drawn as late as its profile is slow, so it must be sent at least once a second")
	case traits.Writable && traits.Predicted:
		keys.Failf("a field that its owner writes needs no prediction")
	case record.Static && (traits.Writable || traits.Predicted || traits.Interpolated || traits.Every != 0):
		keys.Failf("a static record never changes, so its fields take no write, predicted, interpolated or profile")
	case traits.Local && (traits.Class != Class{Predicted: traits.Predicted} || traits.Notify || traits.Spatial):
		keys.Failf("a local field is never sent, so it takes no aspect, profile, write, optional, notify or spatial")
	case traits.Spatial && (!vector || traits.Aspect != 0 || traits.Optional != 0):
		keys.Failf("a spatial field must be a vector that has no aspect and is not optional")
	case traits.Spatial && p.Dimensions != 0 && p.Dimensions != t.Leaf.Count:
		keys.Failf("this spatial field has %d dimensions, and an earlier one has %d", t.Leaf.Count, p.Dimensions)
	case traits.Spatial:
		p.Dimensions = t.Leaf.Count
	}
	return traits
}
