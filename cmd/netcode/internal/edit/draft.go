package edit

import (
	"errors"
	"fmt"
	"strings"

	"github.com/libnetcode/libnetcode/replication"
)

// draft is all that the page shows of a text.
type draft struct {
	Text string `json:"text"`
	// Tree is nil if the text is not a YAML mapping.
	Tree    *value       `json:"tree"`
	Mistake *schemaError `json:"mistake,omitempty"`
	// Bits is the most that each struct and field takes on the wire, by its path with dots between the keys.
	Bits map[string]int `json:"bits,omitempty"`
	Hash string         `json:"hash,omitempty"`
	// Offer is nil unless the draft stops older clients, and the editor can do something about it.
	Offer *offer `json:"offer,omitempty"`
	// Renames is all that has been renamed since the page loaded. The page sends it back with the next change.
	Renames []rename `json:"renames,omitempty"`
	// Undeclared is those of them for which to offer a "renamed_from".
	Undeclared []rename `json:"undeclared,omitempty"`
	// Notes is what the last change did beyond what was asked.
	Notes []string `json:"notes,omitempty"`
}

type schemaError struct {
	Line  int      `json:"line"`
	Cause string   `json:"cause"`
	Path  []string `json:"path"`
}

// review compiles a text with the library's own compiler.
func review(text string) *draft {
	d := &draft{Text: text}
	s, unreadable := parse(text)
	if unreadable == nil {
		d.Tree = s.meaning
	}
	schema, err := replication.ParseSchema("", []byte(text))
	wrong, is := errors.AsType[*replication.SchemaError](err)
	switch {
	case is:
		d.Mistake = (&schemaError{Line: wrong.Line, Cause: wrong.Cause})
		if d.Tree != nil {
			d.Mistake.Path = d.Tree.pathTo(wrong.Line, wrong.Column)
		}
	case unreadable != nil:
		d.Mistake = &schemaError{Cause: unreadable.Error()}
	default:
		d.Hash = fmt.Sprintf("%016x", schema.Hash())
		d.Bits = map[string]int{}
		d.costStructs(schema.Describe())
		d.costTypes(schema.Describe().Types)
	}
	return d
}

// reviewAgainst also works out what to offer for the clients and saves of a released text.
func reviewAgainst(text, released string, renames []rename) *draft {
	d := review(text)
	d.Renames = renames
	d.Undeclared = undeclared(d.Tree, renames)
	if len(d.Undeclared) == 0 { // until then, the remedies would take what was renamed for something new
		d.Offer = offerFor(text, released)
	}
	return d
}

func (d *draft) costStructs(described *replication.Description) {
	cost := func(path string, s *replication.Struct) {
		if s == nil {
			return
		}
		for _, leaf := range s.Leaves {
			d.Bits[path] += leaf.Bits
			d.Bits[path+"."+s.Fields[leaf.Field].Name] += leaf.Bits
		}
	}
	cost("input", described.Input)
	for _, record := range described.Records {
		cost("records."+record.Name+".fields", &record.Struct)
	}
	for _, message := range described.Messages {
		cost("messages."+message.Name+".fields", &message.Struct)
		cost("messages."+message.Name+".response", message.Response)
	}
}

// costTypes compiles a schema with a record of each named type, since a type has a cost only where it is used.
func (d *draft) costTypes(types []*replication.DataType) {
	if len(types) == 0 {
		return
	}
	var records []string
	for i, t := range types {
		records = append(records, fmt.Sprintf("CostOfNamedType%d: {capacity: 1, fields: {v: {type: %s}}}", i, t.Name))
	}
	probe, err := replication.ParseSchema("", fmt.Appendf(nil, "{name: costs, tick_rate: 1, revision: 1000000, types: %s, records: {%s}}",
		style{}.flow(d.Tree.at("types")), strings.Join(records, ", ")))
	if err != nil {
		return // together they are over a limit, and go without
	}
	for i, record := range probe.Describe().Records {
		for _, leaf := range record.Leaves {
			path := "types." + types[i].Name
			if steps := strings.FieldsFunc(leaf.Path, func(r rune) bool { return r == '.' || r == '[' }); len(steps) > 1 {
				path += ".fields"
				d.Bits[path+"."+steps[1]] += leaf.Bits
			}
			d.Bits[path] += leaf.Bits
		}
	}
}
