package schema

import (
	"iter"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/document"
)

// This file reads how a schema has grown: the bounds that a field or a record type had "before" a revision, and the values of an
// enum or flags that have a "since". conversion.go uses them to play with older clients.

// maxEarlierBounds is the maximum number of entries in one "before".
const maxEarlierBounds = 32

// earlierBounds is what a type was like before a revision made it larger.
type earlierBounds struct {
	revision int
	leaf     codec.Field // of a scalar, or a list's count
	count    int         // of the elements of an array or a list, the values of an enum or flags, or the records of a type
}

// boundsAt returns the index of the entry that holds in a revision, or the number of entries if the present bounds do.
//
//go:noinline
func boundsAt(earlier []earlierBounds, revision int) (index int) {
	for index < len(earlier) && earlier[index].revision <= revision {
		index++
	}
	return index
}

// prepend adds far less code to the library than slices.Insert would.
func prepend[T any](list []T, first T) []T { return append([]T{first}, list...) }

// parseBefore reads one "before" or a list of them, which may have some keys besides "revision". It returns the newest first.
func (p *parser) parseBefore(value document.Value, since int, allowed []string) (entries []document.Mapping, revisions []int) {
	previous := max(1, since)
	for _, item := range value.OneOrList(maxEarlierBounds) {
		keys := item.Mapping().Only(concat([]string{"revision"}, allowed)...)
		revision := p.parseRevision(keys.Need("revision"), "revision")
		switch {
		case revision <= previous:
			keys.Get("revision").Failf("this must be the revision in which it grew, and so above %d", previous)
		case !hasAny(keys, allowed):
			keys.Failf("this needs a bound as it was before revision %d, such as its max, list or capacity", revision)
		}
		previous = revision
		entries = prepend(entries, keys)
		revisions = prepend(revisions, revision)
	}
	return entries, revisions
}

// parseEarlierBounds reads a field's "before". The field's type must be its own, unless that is a named type.
func (p *parser) parseEarlierBounds(field document.Mapping, f *Field) {
	scalar := f.Type
	var allowed []string
	if f.Type.Element != nil {
		scalar = f.Type.Element
		allowed = []string{pick(f.Type.Shape == List, "list", "count")}
	}
	sequenceKeys := len(allowed)
	allowed = append(allowed, boundKeysOf(scalar)...)
	if field.Get("before").Present() && len(allowed) == 0 {
		field.Get("before").Failf("only a range, a length, an array or a list can grow; an enum's new values take a since")
	}

	// A bound that an entry leaves out is as in the next entry, so they are read from the newest back.
	leaf := scalar.Leaf
	count := f.Type.Count
	entries, revisions := p.parseBefore(field.Get("before"), f.Since, allowed)
	for i, keys := range entries {
		if hasAny(keys, allowed[:sequenceKeys]) {
			count = int(keys.Get(allowed[0]).Int(1, int64(count)))
			bounds := earlierBounds{revision: revisions[i], leaf: codec.NewInt(countBytes, 0, int64(count)), count: count}
			f.Type.earlier = prepend(f.Type.earlier, bounds)
		}
		if hasAny(keys, allowed[sequenceKeys:]) {
			leaf = parseEarlierLeaf(keys, leaf)
			scalar.earlier = prepend(scalar.earlier, earlierBounds{revision: revisions[i], leaf: leaf})
		}
	}
}

// boundKeysOf returns the keys of a type that a revision may widen.
func boundKeysOf(t *DataType) []string {
	switch f := &t.Leaf; {
	case t.Shape != Scalar || t.Values != nil:
		return nil
	case f.Kind == codec.Text || f.Kind == codec.Bytes:
		return []string{"max"}
	case f.Kind == codec.Int || (f.Kind == codec.Float && f.Precision != 0):
		return intKeys
	}
	return nil
}

// parseEarlierLeaf returns a leaf with the bounds of one entry, which must lie within those of the later leaf.
func parseEarlierLeaf(keys document.Mapping, later codec.Field) codec.Field {
	switch later.Kind {
	case codec.Text:
		return codec.NewText(int(keys.Get("max").Int(1, int64(later.Capacity()))))
	case codec.Bytes:
		return codec.NewBytes(int(keys.Get("max").Int(1, int64(later.Capacity()))))
	case codec.Int:
		low := keys.Get("min").IntOr(later.Low, later.Low, later.High-1)
		return codec.NewInt(later.Unit, low, keys.Get("max").IntOr(later.High, low+1, later.High))
	}
	minValue, maxValue := later.Min, later.Max
	if keys.Get("min").Present() {
		minValue = keys.Get("min").Float()
	}
	if keys.Get("max").Present() {
		maxValue = keys.Get("max").Float()
	}
	if minValue < later.Min || maxValue > later.Max || maxValue-minValue < later.Precision {
		keys.Failf("the earlier range, %v to %v, must lie within the later one, %v to %v", minValue, maxValue, later.Min, later.Max)
		return later
	}
	return codec.NewFloat(later.Count, later.Unit, minValue, maxValue, later.Precision)
}

// parseEarlierCapacities reads a record type's "before".
func (p *parser) parseEarlierCapacities(value document.Value, t *Type) {
	capacity := t.Capacity
	entries, revisions := p.parseBefore(value, t.Since, []string{"capacity"})
	for i, keys := range entries {
		capacity = int(keys.Get("capacity").Int(1, int64(capacity)))
		t.earlierCapacities = prepend(t.earlierCapacities, earlierBounds{revision: revisions[i], count: capacity})
	}
}

// capacityAt returns a record type's capacity in a revision.
func (t *Type) capacityAt(revision int) int {
	if index := boundsAt(t.earlierCapacities, revision); index < len(t.earlierCapacities) {
		return t.earlierCapacities[index].count
	}
	return t.Capacity
}

// CapacitiesSince yields the smaller capacities that a record type has had in a revision or later, from the smallest up.
func (t *Type) CapacitiesSince(revision int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, bounds := range t.earlierCapacities[boundsAt(t.earlierCapacities, revision):] {
			if !yield(bounds.count) {
				return
			}
		}
	}
}

// parseValues reads the values of an enum or flags, of which the first revision needs at least minCount.
func (p *parser) parseValues(name string, list document.Value, siblings *namespace, newType func(string, []Names) *DataType, minCount, maxCount int) *DataType {
	values := siblings.parseItems(list, minCount, maxCount, "since", "fallback")
	t := newType(name, values)
	t.Fallbacks = slices.Repeat([]int{-1}, len(values))
	latest := 0
	for i, item := range list.List(minCount, maxCount) {
		since := 0
		if item.IsMapping() {
			since = p.parseSince(item.Mapping())
		}
		switch {
		case since < latest:
			item.Failf("this comes after a value that was added in revision %d; add to the end of the list, so that no number changes", latest)
		case since > 0 && i < minCount:
			item.Failf("%s needs at least %d with no since", name, minCount)
		case since > latest:
			t.earlier = append(t.earlier, earlierBounds{revision: since, leaf: newType(name, values[:i]).Leaf, count: i})
		}
		latest = since
		if item.IsMapping() {
			t.Fallbacks[i] = parseFallback(item.Mapping(), t, since)
		}
	}
	return t
}

// parseFallback returns the index of the value that older clients see in place of a new one, or -1. A new flag may have none.
func parseFallback(keys document.Mapping, t *DataType, since int) int {
	fallback := keys.Get("fallback")
	switch {
	case !keys.Present():
	case since == 0 && fallback.Present():
		fallback.Failf("only a value with a since above 1 takes a fallback")
	case since > 0 && !fallback.Present() && t.Leaf.Kind != codec.Flags:
		keys.Failf("a new value of an enum needs a fallback, which is the older value that older clients see")
	case fallback.Present():
		older := t.earlier[len(t.earlier)-1].count
		return fallback.Choice(t.Values[:older]...)
	}
	return -1
}

// sinceOfElement returns the revision that added an element to an array or a list, or 0.
//
//go:noinline
func (t *DataType) sinceOfElement(index int) (since int) {
	for _, bounds := range t.earlier {
		if index >= bounds.count {
			since = bounds.revision
		}
	}
	return since
}

// leafAt returns a leaf with the bounds that it had in a revision. It keeps its place in this layout.
func (l *Layout) leafAt(index, revision int) codec.Field {
	present := &l.Leaves[index]
	earlier := l.LeafTypes[index].earlier
	at := boundsAt(earlier, revision)
	if at == len(earlier) {
		return *present
	}
	leaf := earlier[at].leaf
	leaf.Name = present.Name
	leaf.Offset = present.Offset
	leaf.Parent = present.Parent
	return leaf
}

// scalarAt returns a scalar type as a revision had it.
func (t *DataType) scalarAt(revision int) *DataType {
	at := boundsAt(t.earlier, revision)
	if at == len(t.earlier) {
		return t
	}
	bounds := t.earlier[at]
	older := newScalar(t.Name, bounds.leaf)
	older.RenamedFrom = t.RenamedFrom
	older.earlier = t.earlier[:at]
	value := slices.Clone(t.Default)
	if t.Values != nil {
		older.setValues(t.ValueNames[:bounds.count])
		t.fallBack(value, bounds.count)
	}
	copy(older.Default, value)
	exact := older.Leaf.Exact()
	exact.Snap(older.Default, true)
	return older
}

// fallBack replaces the value of an enum or flags with what is seen by a client that knows only the first so many values.
func (t *DataType) fallBack(value []byte, known int) {
	x := codec.IntIn(value)
	if t.Leaf.Kind != codec.Flags {
		for x >= int64(known) && x < int64(len(t.Values)) {
			x = int64(t.Fallbacks[x])
		}
		codec.PutInt(value, x)
		return
	}
	for flag := len(t.Values) - 1; flag >= known; flag-- { // newest first, since a fallback may be new too
		if x&(1<<flag) != 0 && t.Fallbacks[flag] >= 0 {
			x |= 1 << t.Fallbacks[flag]
		}
	}
	codec.PutInt(value, x&(1<<known-1))
}

// growthFacts describes a type's earlier bounds. Peers must agree on those, since they decide which fields share a group.
func (t *DataType) growthFacts() (found []facts) {
	for _, bounds := range t.earlier {
		entry := boundFacts(&bounds.leaf)
		entry["revision"] = bounds.revision
		found = append(found, entry)
	}
	return found
}
