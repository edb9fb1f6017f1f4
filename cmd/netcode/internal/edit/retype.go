package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/libnetcode/libnetcode/replication"
)

// This file changes a field's type, and keeps each of its keys that still fits. The compiler is the judge of that.

// measures has what the range of each built-in type is a range of. One of values makes no sense as one of lengths.
var measures = map[string]string{
	"int": "value", "int64": "value", "float": "value", "vec2": "value", "vec3": "value", "double": "value", "dvec2": "value", "dvec3": "value",
	"angle": "turn", "quat": "rotation", "text": "length", "bytes": "length", "bool": "none", "ref": "none",
}

var (
	rangeKeys = []string{"min", "max", "precision", "bits"}
	// fittingKeys are the others that only some types can have.
	fittingKeys = []string{"default", "before", "interpolated", "spatial"}
)

const defaultLength = "32"

func isBuiltIn(typeName string) bool { return measures[typeName] != "" }

// retyped returns a field with another type.
func retyped(tree, field *value, to string) *value {
	trial := newTrial(tree, field, to)
	from := ""
	if old := field.at("type"); old != nil {
		from = old.Text
	}
	if !isBuiltIn(from) || measures[from] == measures[to] { // a type that was misspelt may have had the right range
		wholeSteps := append(pick(field, "min", "max"), entryOf("precision", "1"))
		for _, entries := range [][]*value{pick(field, rangeKeys...), pick(field, "min", "max"), wholeSteps, pick(field, "min"), pick(field, "max")} {
			if trial.admits(entries...) {
				break
			}
		}
	}
	for _, entry := range pick(field, fittingKeys...) {
		trial.admits(entry)
	}

	wanted := &value{Kind: mapping, Items: slices.Clone(field.Items)}
	for _, key := range slices.Concat(rangeKeys, fittingKeys) {
		if trial.field.at(key) == nil {
			wanted.drop(key)
		}
	}
	if to != "bool" {
		wanted.drop("event")
	}
	index := 0
	for _, entry := range pick(trial.field, "type", "min", "max", "precision") {
		wanted.put(entry, index)
		index = wanted.index(entry.Key) + 1
	}
	return wanted
}

// pick returns the entries that a mapping has of some keys.
func pick(v *value, keys ...string) (entries []*value) {
	for _, key := range keys {
		entries = append(entries, v.every(key)...)
	}
	return entries
}

// trial is a field alone in a schema, so that a mistake elsewhere in the draft does not count against its keys.
type trial struct {
	types, field *value
	// isBroken is whether it has a mistake even with no keys on trial. They then get the benefit of the doubt.
	isBroken bool
}

func newTrial(tree, field *value, typeName string) *trial {
	t := &trial{types: &value{Kind: mapping}, field: &value{Kind: mapping}}
	if !isBuiltIn(typeName) {
		types := tree.at("types")
		t.types.Items = types.items()[:types.index(typeName)+1]
	}
	t.field.Items = append(pick(field, "count", "list", "since"), entryOf("type", typeName))
	if measures[typeName] == "length" {
		t.field.put(entryOf("max", defaultLength), 0)
	}
	t.isBroken = !t.admits()
	return t
}

// admits adds some entries to the field, if it then compiles.
func (t *trial) admits(entries ...*value) bool {
	field := t.field.clone()
	for _, entry := range entries {
		field.put(entry, 0)
	}
	_, err := replication.ParseSchema("", fmt.Appendf(nil,
		"{name: trial, tick_rate: 1, revision: 1000000, types: %s, records: {RecordOnTrial: {capacity: 1, fields: {v: %s}}}}",
		style{}.flow(t.types), style{}.flow(field)))
	if err != nil && !t.isBroken {
		return false
	}
	t.field = field
	return true
}

// describeRetype returns a note of the keys that a field has lost and gained, if there are any.
func describeRetype(old, field *value) []string {
	var clauses []string
	compare := func(verb string, in, other *value) {
		var entries []string
		for _, entry := range in.Items {
			if entry.Key != "type" && !entry.equal(other.at(entry.Key)) {
				entries = append(entries, style{}.flowItem(entry, mapping))
			}
		}
		if len(entries) > 0 {
			clauses = append(clauses, fmt.Sprintf("%s “%s”", verb, strings.Join(entries, ", ")))
		}
	}
	compare("cannot keep", old, field)
	compare("gains", field, old)
	if len(clauses) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("With the type %s, %s %s.", field.at("type").Text, field.Key, strings.Join(clauses, ", and "))}
}
