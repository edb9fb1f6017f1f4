package schema

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/document"
)

// This file reads what a schema says about its earlier versions: "renamed_from" and "removed". Saves use both, and
// the contract uses the first. Neither is in the hash.

// maxFormerNames is the maximum number of names in one "renamed_from".
const maxFormerNames = 32

// Names is what something is called, and what it was called before.
type Names struct {
	Name string
	// RenamedFrom is oldest first.
	RenamedFrom []string
}

// Original returns the oldest name, which is the same in every revision.
//
//go:noinline
func (n Names) Original() string {
	if len(n.RenamedFrom) > 0 {
		return n.RenamedFrom[0]
	}
	return n.Name
}

// Find returns the index of the item that has a name, or had it before, or else -1.
func Find(items []Names, name string) int {
	return slices.IndexFunc(items, func(item Names) bool { return item.Name == name || slices.Contains(item.RenamedFrom, name) })
}

// Names returns the type's present and former names.
func (t *DataType) Names() Names { return Names{t.Name, t.RenamedFrom} }

// Names returns the field's present and former names.
func (f *Field) Names() Names { return Names{f.Name, f.RenamedFrom} }

// FindField returns the field of a struct that has a name, or had it before, or else nil.
func (t *DataType) FindField(name string) *Field {
	for i := range t.Fields {
		if t.Fields[i].Name == name || slices.Contains(t.Fields[i].RenamedFrom, name) {
			return &t.Fields[i]
		}
	}
	return nil
}

// FindValue is like [Find], for the values of an enum or flags.
func (t *DataType) FindValue(name string) int { return t.valueNumbers[name] - 1 }

//go:noinline
func (t *DataType) setValues(values []Names) {
	t.Values = presentNames(values)
	t.ValueNames = values
	t.valueNumbers = numberNames(values)
}

// numberNames maps each present and former name to one more than its item's index.
//
//go:noinline
func numberNames(items []Names) map[string]int {
	numbers := make(map[string]int, len(items))
	for i, item := range items {
		numbers[item.Name] = i + 1
		for _, former := range item.RenamedFrom {
			numbers[former] = i + 1
		}
	}
	return numbers
}

// FindEach is [Find] for each of some names.
func FindEach(items []Names, names []string) []int {
	numbers := numberNames(items)
	indexes := make([]int, len(names))
	for i, name := range names {
		indexes[i] = numbers[name] - 1
	}
	return indexes
}

//go:noinline
func presentNames(items []Names) (names []string) {
	for _, item := range items {
		names = append(names, item.Name)
	}
	return names
}

// namespace is the names of some siblings, such as a struct's fields. A name may not be both a present name and a
// former one, nor a former name of two siblings. Otherwise a load could not tell which sibling a saved name means.
type namespace struct {
	present map[string]bool
	former  []document.Value // every name in a "renamed_from" or a "removed"
	// formerNames is by present name, for a role or an optional group, which may be mentioned many times.
	formerNames map[string][]string
}

// use records a present name.
//
//go:noinline
func (n *namespace) use(name string) {
	if n.present == nil {
		n.present = map[string]bool{}
		n.formerNames = map[string][]string{}
	}
	n.present[name] = true
}

// parseFormerNames reads one former name, or a list of them.
func (n *namespace) parseFormerNames(value document.Value, maxCount int) (names []string) {
	for _, item := range value.OneOrList(maxCount) {
		names = append(names, item.Identifier())
		n.former = append(n.former, item)
	}
	return names
}

func (n *namespace) parseRenamedFrom(keys document.Mapping) []string {
	return n.parseFormerNames(keys.Get("renamed_from"), maxFormerNames)
}

func (n *namespace) parseRemoved(keys document.Mapping) []string {
	return n.parseFormerNames(keys.Get("removed"), MaxValues)
}

// parseItem reads a name that stands alone, or as {name: iron, renamed_from: metal}. The caller reads any other keys.
func (n *namespace) parseItem(item document.Value, otherKeys ...string) Names {
	if !item.IsMapping() {
		n.use(item.Identifier())
		return Names{Name: item.Identifier()}
	}
	keys := item.Mapping().Only(append([]string{"name", "renamed_from"}, otherKeys...)...)
	name := keys.Need("name").Identifier()
	n.use(name)
	known := len(n.former)
	former := n.parseRenamedFrom(keys)
	switch {
	case former == nil:
	case n.formerNames[name] == nil:
		n.formerNames[name] = former
	case slices.Equal(former, n.formerNames[name]):
		n.former = n.former[:known] // a repeated mention is not a second use of the names
	default:
		keys.Failf("%s has another renamed_from where it is first mentioned", name)
	}
	return Names{name, former}
}

// parseItems reads a list of what [namespace.parseItem] reads.
func (n *namespace) parseItems(list document.Value, minCount, maxCount int, otherKeys ...string) (items []Names) {
	taken := map[string]bool{}
	for _, value := range list.List(minCount, maxCount) {
		item := n.parseItem(value, otherKeys...)
		if taken[item.Name] {
			value.Failf("%s is in the list twice", item.Name)
		}
		taken[item.Name] = true
		items = append(items, item)
	}
	return items
}

// check records a mistake if any former name is ambiguous. Call it once all the siblings have been read.
func (n *namespace) check() {
	seen := map[string]bool{}
	for _, value := range n.former {
		name := value.Identifier()
		if n.present[name] {
			value.Failf("%s is still in use, so it cannot be in renamed_from or removed", name)
		}
		if seen[name] {
			value.Failf("%s is in renamed_from or removed twice", name)
		}
		seen[name] = true
	}
}

// declare returns the index of a role or an optional group, which is declared by its first mention. Any mention
// may have its former names.
func declare(items *[]Names, mention Names) int {
	index := slices.IndexFunc(*items, func(item Names) bool { return item.Name == mention.Name })
	if index < 0 {
		index = len(*items)
		*items = append(*items, Names{Name: mention.Name})
	}
	if mention.RenamedFrom != nil {
		(*items)[index].RenamedFrom = mention.RenamedFrom
	}
	return index
}

// concat keeps one copy of slices.Concat in the library, in place of one for each call.
//
//go:noinline
func concat(lists ...[]string) []string { return slices.Concat(lists...) }
