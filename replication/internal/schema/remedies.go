package schema

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
)

// This file works out the "since", "fallback" or "before" that would let an older client play. Each function that advises returns the end
// of a sentence, which is empty if nothing would.

// Remedy is a change to a schema's text.
type Remedy struct {
	// Path is the keys that lead to an entry, such as records, Cart, before.
	Path []string
	// Value is what to give the entry, as one line of YAML. If it is empty, the entry is to be removed.
	Value string
}

// declaration is where the subject of a term is in a schema.
type declaration struct {
	path  []string
	since int
	// At most one of these is set.
	field  *Field
	record *Type
}

// declarations returns those of all that can have a "since", by the subjects of [Schema.terms].
func (s *Schema) declarations() map[string]*declaration {
	found := map[string]*declaration{}
	var addFields func(subject string, t *DataType, path ...string)
	addFields = func(subject string, t *DataType, path ...string) {
		for i := range t.Fields {
			if f := &t.Fields[i]; !f.Local {
				d := &declaration{path: concat(path, []string{f.Name}), since: f.Since, field: f}
				found[subject+"."+f.Names().Original()] = d
				addFields(subject+"."+f.Names().Original(), d.scalar(), "types", d.scalar().Name, "fields")
			}
		}
	}
	for _, t := range s.Types {
		found["the record "+t.Names().Original()] = &declaration{path: []string{"records", t.Name}, since: t.Since, record: t}
		addFields(t.Names().Original(), t.DataType, "records", t.Name, "fields")
	}
	for _, c := range s.Declared() {
		found["the channel "+c.Name] = &declaration{path: []string{"channels", c.Name}, since: c.Since}
	}
	for _, m := range s.Messages {
		found["the message "+m.Names().Original()] = &declaration{path: []string{"messages", m.Name}, since: m.Since}
		addFields(m.Names().Original(), m.DataType, "messages", m.Name, "fields")
		if m.Response != nil {
			addFields(m.Names().Original()+"'s response", m.Response.DataType, "messages", m.Name, "response")
		}
	}
	if s.Input != nil {
		addFields("input", s.Input.DataType, "input")
	}
	return found
}

// scalar returns a field's type, or that of its elements.
//
//go:noinline
func (d *declaration) scalar() *DataType { return cmp.Or(d.field.Type.Element, d.field.Type) }

// remedy notes a change, and reports whether it would help.
func (c *comparison) remedy(path []string, value string) bool {
	isKnown := slices.ContainsFunc(c.remedies, func(r Remedy) bool { return slices.Equal(r.Path, path) })
	if !isKnown && !c.isLockstep {
		c.remedies = append(c.remedies, Remedy{path, value})
	}
	return !c.isLockstep
}

// advise is for giving one key of a declaration a value, or with "" removing it.
func (c *comparison) advise(d *declaration, key, value string) string {
	if !c.remedy(concat(d.path, []string{key}), value) {
		return ""
	}
	place := ""
	if len(d.path) > 0 && d.path[0] == "types" {
		place = "in the type " + d.path[1] + ", "
	}
	if value == "" {
		return fmt.Sprintf("; %sremove its %s", place, key)
	}
	return fmt.Sprintf(`; %sgive it "%s: %s"`, place, key, value)
}

// adviseOldSince is for something whose "since" is not the client's.
func (c *comparison) adviseOldSince(subject string) string {
	since := c.client[subject].since
	return c.advise(c.server[subject], "since", pick(since == 0, "", fmt.Sprint(since)))
}

// history is one bound of a declaration through the revisions: its length or capacity, or the range of its values.
type history struct {
	maxKey  string // what its upper bound is called
	earlier []earlierBounds
	present codec.Field
}

func (d *declaration) histories() (found []history) {
	counted := func(key string, earlier []earlierBounds, count int) {
		h := history{key, slices.Clone(earlier), codec.NewInt(countBytes, 0, int64(count))}
		for i := range h.earlier {
			h.earlier[i].leaf = codec.NewInt(countBytes, 0, int64(earlier[i].count))
		}
		found = append(found, h)
	}
	if d.record != nil {
		counted(pick(d.record.Singleton, "singleton", "capacity"), d.record.earlierCapacities, d.record.Capacity)
		return found
	}
	if t := d.field.Type; t.Element != nil {
		counted(pick(t.Shape == List, "list", "count"), t.earlier, t.Count)
	}
	if t := d.scalar(); t.Shape == Scalar && t.Values == nil {
		found = append(found, history{"max", t.earlier, t.Leaf})
	}
	return found
}

func haveSameBounds(a, b *codec.Field) bool { return maps.Equal(boundFacts(a), boundFacts(b)) }

// canGrowInto reports whether a "before" can have one leaf's bounds ahead of another's.
func canGrowInto(from, to *codec.Field) bool {
	switch {
	case from.Kind == codec.Text || from.Kind == codec.Bytes:
		return from.Capacity() <= to.Capacity()
	case from.Kind == codec.Int:
		return from.Low >= to.Low && from.High <= to.High
	case from.Kind == codec.Float && from.Precision != 0:
		return from.Precision == to.Precision && from.Min >= to.Min && from.Max <= to.Max
	}
	return haveSameBounds(from, to)
}

// keeping returns a server's history as it must be for a client: the client's own, then the client's present bounds, and then what the
// server has for later revisions.
func (c *comparison) keeping(client, server history) (_ history, isPossible bool) {
	later := server.earlier[boundsAt(server.earlier, c.revision):]
	next := func() *codec.Field {
		if len(later) > 0 {
			return &later[0].leaf
		}
		return &server.present
	}
	earlier := slices.Clone(client.earlier)
	if !haveSameBounds(&client.present, next()) {
		revision := c.patch
		if len(later) > 0 {
			revision = c.revision + 1
		}
		if len(later) > 0 && later[0].revision == revision { // which is meant for this client, and is wrong
			later = later[1:]
		}
		earlier = append(earlier, earlierBounds{revision: revision, leaf: client.present})
	}
	return history{server.maxKey, append(earlier, later...), server.present}, client.maxKey == server.maxKey && canGrowInto(&client.present, next())
}

// spell adds a history's keys to the entries of a "before", which are by revision. An entry needs only the bounds that then changed.
func (h *history) spell(entries map[int][]string) {
	for i := range h.earlier {
		was := boundFacts(&h.earlier[i].leaf)
		next := boundFacts(&h.present)
		if i+1 < len(h.earlier) {
			next = boundFacts(&h.earlier[i+1].leaf)
		}
		revision := h.earlier[i].revision
		if was["min"] != next["min"] {
			entries[revision] = append(entries[revision], fmt.Sprintf("min: %v", was["min"]))
		}
		if was["max"] != next["max"] || was["min"] == next["min"] {
			entries[revision] = append(entries[revision], fmt.Sprintf("%s: %v", h.maxKey, was["max"]))
		}
	}
}

// adviseBefore is for a field or a record type whose bounds have changed.
func (c *comparison) adviseBefore(client, server *declaration) string {
	was := client.histories()
	is := server.histories()
	if len(was) != len(is) {
		return ""
	}
	entries := map[int][]string{}
	for i := range was {
		kept, isPossible := c.keeping(was[i], is[i])
		if !isPossible {
			return ""
		}
		kept.spell(entries)
	}

	var spelt []string
	for _, revision := range slices.Sorted(maps.Keys(entries)) {
		spelt = append(spelt, fmt.Sprintf("{revision: %d, %s}", revision, strings.Join(entries[revision], ", ")))
	}
	if len(spelt) > maxEarlierBounds {
		return ""
	}
	value := strings.Join(spelt, ", ")
	return c.advise(server, "before", pick(len(spelt) > 1, "["+value+"]", value))
}

// listedValue is one item of an enum or flags.
type listedValue struct {
	Names
	since    int
	fallback string
}

func (v *listedValue) String() string {
	text := ""
	if v.RenamedFrom != nil {
		former := strings.Join(v.RenamedFrom, ", ")
		text += ", renamed_from: " + pick(len(v.RenamedFrom) > 1, "["+former+"]", former)
	}
	if v.since != 0 {
		text += fmt.Sprintf(", since: %d", v.since)
	}
	if v.fallback != "" {
		text += ", fallback: " + v.fallback
	}
	return pick(text == "", v.Name, "{name: "+v.Name+text+"}")
}

func (t *DataType) listedValue(index int) listedValue {
	v := listedValue{Names: t.ValueNames[index], since: t.sinceOfElement(index)}
	if t.Fallbacks[index] >= 0 {
		v.fallback = t.Values[t.Fallbacks[index]]
	}
	return v
}

// valuesKeeping returns a server's values as they must be for a client: the client's as it has them, and then the rest.
func (c *comparison) valuesKeeping(client, server *DataType) (values []listedValue) {
	places := FindEach(server.ValueNames, originalNames(client.ValueNames))
	for i, place := range places {
		v := server.listedValue(place)
		v.since = client.sinceOfElement(i)
		if fallback := client.Fallbacks[i]; fallback >= 0 {
			v.fallback = cmp.Or(v.fallback, server.Values[places[fallback]])
		}
		values = append(values, v)
	}
	since := c.patch
	for place := len(server.Values) - 1; place >= 0; place-- { // from the end, so that a value is no newer than the one after it
		if slices.Contains(places, place) {
			continue
		}
		v := server.listedValue(place)
		if v.since > c.revision {
			since = v.since
		}
		v.since = since
		values = slices.Insert(values, len(places), v)
	}

	isOlder := map[string]bool{}
	older := 0
	for i := range values {
		v := &values[i]
		for ; values[older].since < v.since; older++ {
			isOlder[values[older].Name] = true
		}
		if !isOlder[v.fallback] {
			v.fallback = pick(v.since == 0 || server.Leaf.Kind == codec.Flags, "", values[0].Name)
		}
	}
	return values
}

// adviseValues is for an enum or flags that still has all of a client's values. It quotes the list from the first item that must change.
func (c *comparison) adviseValues(client, server *DataType) string {
	values := c.valuesKeeping(client, server)
	var items []string
	same := 0
	note := ""
	for i := range values {
		items = append(items, values[i].String())
		if written := server.listedValue(i); same == i && written.String() == items[i] {
			same++
		}
		if values[i].fallback != "" && server.Fallbacks[server.FindValue(values[i].Name)] < 0 {
			note = " (a fallback can be any older value)"
		}
	}
	if !c.remedy([]string{"types", server.Name, pick(server.Leaf.Kind == codec.Flags, "flags", "enum")}, "["+strings.Join(items, ", ")+"]") {
		return ""
	}
	if same == 0 {
		return fmt.Sprintf(`; write its values as "%s"%s`, strings.Join(items, ", "), note)
	}
	return fmt.Sprintf(`; after %s, write its values as "%s"%s`, values[same-1].Name, strings.Join(items[same:], ", "), note)
}
