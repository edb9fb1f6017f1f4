package schema

import (
	"fmt"
	"maps"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
)

// This file works out a schema's contract: the parts that a server and a client must agree on to play together. What
// only one side acts on is left out, such as a priority, a radius or a tolerance.
//
// The contract is a list of terms. When a client joins, the server compares hashes of the lists. [Schema.Obstacles]
// compares the lists themselves, to explain a refusal, so the two cannot disagree. Everything goes by its original
// name, so that a "renamed_from" changes no term.

// term is what the contract says of one thing, such as a record type or a field.
type term struct {
	subject string // such as "the record Ship" or "Ship.position"
	parent  string // the subject, or the list, that this is part of
	facts   facts
	// names is set if the subject can be renamed. It is used only in explanations, and is not hashed.
	names Names
}

// facts are a subject's settings, by the key that sets each in the schema.
type facts map[string]any

type terms []term

// transforms is the parent of the terms for transforms.
const transforms = "the transforms"

//go:noinline
func (list *terms) add(subject, parent string, f facts) {
	list.addNamed(subject, parent, Names{}, f)
}

//go:noinline
func (list *terms) addNamed(subject, parent string, names Names, f facts) {
	*list = append(*list, term{subject, parent, f, names})
}

func contractHash(list terms) uint64 {
	var text []byte
	for _, t := range list {
		text = fmt.Appendln(text, t.subject, t.parent, t.facts)
	}
	return digest(text)
}

//go:noinline
func originalNames(items []Names) (names []string) {
	for _, item := range items {
		names = append(names, item.Original())
	}
	return names
}

// terms returns the schema's contract.
func (s *Schema) terms() (list terms) {
	list.add("the schema", "", facts{"name": s.Name, "tick_rate": s.TickRate, "relay_inputs": s.RelayInputs, "lockstep": s.Lockstep})
	for _, t := range s.Types {
		name := t.Names().Original()
		list.addNamed("the record "+name, "the records", t.Names(), facts{
			"capacity":     t.Capacity,
			"singleton":    t.Singleton,
			"static":       t.Static,
			"persistent":   t.Persistent,
			"since":        max(1, t.Since),
			"on_exit":      pick(t.Freeze, "freeze", "remove"),
			"predicted_by": pick(t.PredictedByAll, "everyone", "owner"),
			"delegable":    t.Delegable,
			"client_quota": pick(t.Quota > 0, "some", "none"),
		})
		list.addFields(name, "the record "+name, t.DataType, func(f *Field) facts { return s.traitFacts(t, f) })
		if s.Attaches && t.Transform != nil { // with no parents, each side may place the records as it likes
			list.add("the transform of "+name, transforms, t.Transform.facts(t))
		}
	}
	for _, c := range s.Declared() {
		list.add("the channel "+c.Name, "the channels", facts{
			"mode":        c.Mode,
			"direction":   directionNames[c.Direction],
			"keys":        c.Keys,
			"max_bytes":   c.MaxBytes,
			"queue_bytes": c.QueueBytes,
		})
	}
	list.add("streams", "", facts{"direction": directionNames[s.Streams().Direction]})
	for _, m := range s.Messages {
		name := m.Names().Original()
		subject := "the message " + name
		list.addNamed(subject, "the messages", m.Names(), facts{
			"channel":   m.Channel.Name,
			"from":      m.From,
			"command":   m.Command,
			"predicted": m.Predicted,
			"response":  m.Response != nil,
		})
		list.addFields(name, subject, m.DataType, nil)
		if m.Response != nil {
			list.addFields(name+"'s response", subject, m.Response.DataType, nil)
		}
	}
	if s.Input != nil {
		list.addFields("input", "the input", s.Input.DataType, nil)
	}
	return list
}

func pick(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

func (s *Schema) traitFacts(t *Type, f *Field) facts {
	nameOf := func(names []string, number int) string {
		if number == 0 {
			return "none"
		}
		return names[number-1]
	}
	return facts{
		"aspect":       nameOf(s.AspectNames, f.Aspect),
		"optional":     nameOf(originalNames(t.OptionalNames), f.Optional),
		"profile":      max(1, f.Every),
		"write":        pick(f.Writable, "owner", "server"),
		"predicted":    f.Predicted,
		"interpolated": f.Interpolated,
	}
}

// addFields adds a term for each field of a struct that is sent, at every depth. traits is nil except for a
// record's own fields.
func (list *terms) addFields(path, parent string, t *DataType, traits func(*Field) facts) {
	for i := range t.Fields {
		f := &t.Fields[i]
		if f.Local {
			continue
		}
		found := facts{}
		if traits != nil {
			found = traits(f)
		}
		if f.Event {
			found["event"] = true
		}
		inner := f.Type
		subject := path + "." + f.Names().Original()
		if inner.Element != nil {
			found[pick(inner.Shape == List, "list", "count")] = inner.Count
			if growth := inner.growthFacts(); growth != nil {
				found["the length before"] = growth
			}
			inner = inner.Element
		}
		found["type"] = inner.Names().Original()
		found["since"] = max(1, f.Since)
		if inner.Shape == Scalar {
			maps.Copy(found, scalarFacts(inner))
		}
		list.addNamed(subject, parent, f.Names(), found)
		list.addFields(subject, subject, inner, nil)
	}
}

func scalarFacts(t *DataType) facts {
	f := &t.Leaf
	g := codec.Group{}
	g.Add(*f)
	g.SetDefault(t.Default) // as words, which are the same on every machine
	found := boundFacts(f)
	if t.Values != nil {
		found = facts{pick(f.Kind == codec.Flags, "flags", "values"): originalNames(t.ValueNames)}
	}
	if growth := t.growthFacts(); growth != nil {
		found["before"] = growth
	}
	found["default"] = g.Default
	return found
}

// boundFacts returns the keys that say which values a leaf can have.
func boundFacts(f *codec.Field) facts {
	found := facts{}
	switch {
	case f.Kind == codec.Flags:
		found["flags"] = f.Bits()
	case f.Kind == codec.Int:
		found["min"] = f.Low
		found["max"] = f.High
	case f.Kind == codec.Text || f.Kind == codec.Bytes:
		found["max"] = f.Capacity()
	case f.Kind == codec.Quat:
		found["bits"] = (f.Bits() - 2) / 3
	case f.Kind == codec.Angle:
		found["min"] = f.Min
		found["max"] = f.Max
		found["bits"] = f.Bits()
	case f.Precision != 0:
		found["min"] = f.Min
		found["max"] = f.Max
		found["precision"] = f.Precision
	}
	return found
}
