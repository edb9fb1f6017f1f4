package edit

import (
	"slices"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// This file gives an entry a new value by changing only the parts that differ, so that the others keep their comments.

// conform returns the source in which an entry that exists, or with no path the whole file, has some value.
func (s *source) conform(path []string, wanted *value) (*source, error) {
	old := s.meaning.at(path...)
	if old.equal(wanted) {
		return s, nil
	} else if len(path) > 0 && (old.Kind != mapping || wanted.Kind != mapping || len(old.Items) == 0 || len(wanted.Items) == 0) {
		return s.alter(change{Do: "set", Path: path}, wanted)
	}
	s, err := s.conformEntries(path, wanted)
	if err == nil {
		s, err = s.conformOrder(path, wanted)
	}
	if err == nil && !s.meaning.at(path...).equal(wanted) {
		return nil, errLayout
	}
	return s, err
}

// conformEntries goes in the order of the file. A change to an anchor is thus made before its aliases are compared, and
// only an alias that must then differ is written out.
func (s *source) conformEntries(path []string, wanted *value) (_ *source, err error) {
	for i, entry := range wanted.Items {
		c := change{Do: "set", Path: join(path, entry.Key)}
		present := s.meaning.at(path...)
		if present.at(entry.Key) != nil {
			s, err = s.conform(c.Path, entry)
		} else {
			if next := slices.IndexFunc(wanted.Items[i:], func(later *value) bool { return present.at(later.Key) != nil }); next >= 0 {
				c.Before = wanted.Items[i+next].Key
			}
			s, err = s.alter(c, entry)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, entry := range slices.Backward(s.meaning.at(path...).items()) {
		if wanted.at(entry.Key) == nil {
			if s, err = s.apply(change{Do: "remove", Path: join(path, entry.Key)}); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

func (s *source) conformOrder(path []string, wanted *value) (_ *source, err error) {
	for i, entry := range wanted.Items {
		for range s.meaning.at(path...).index(entry.Key) - i {
			if s, err = s.alter(change{Do: "raise", Path: join(path, entry.Key)}, nil); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

// revise gives a list other items. Neither it nor they may be empty.
func (s *source) revise(path []string, wanted []*value) (_ *source, err error) {
	old := s.meaning.at(path...)
	origins := pair(labels(old.Items), labels(wanted))
	edit := func(splices func(list *yaml.Node) []splice) {
		if err == nil {
			s, err = s.with(splices(s.meaning.at(path...).node)...)
		}
	}
	edit(func(list *yaml.Node) (splices []splice) {
		for i, origin := range origins {
			if origin >= 0 {
				splices = append(splices, s.update(list, origin, old.Items[origin], wanted[i])...)
			}
		}
		return splices
	})
	for _, run := range slices.Backward(runs(len(old.Items), func(i int) bool { return !slices.Contains(origins, i) })) {
		edit(func(list *yaml.Node) []splice { return s.cut(list, run[0], run[1]) })
	}
	if kept := slices.DeleteFunc(slices.Clone(origins), func(origin int) bool { return origin < 0 }); !slices.IsSorted(kept) {
		present := slices.Sorted(slices.Values(kept))
		for i, origin := range kept {
			kept[i], _ = slices.BinarySearch(present, origin)
		}
		edit(func(list *yaml.Node) []splice { return s.arrange(list, 0, kept) })
	}
	for _, run := range runs(len(wanted), func(i int) bool { return origins[i] < 0 }) {
		edit(func(list *yaml.Node) []splice { return s.insert(list, run[0], wanted[run[0]:run[1]]...) })
	}
	return s, err
}

// update is [source.replace] for only those parts of an item that differ.
func (s *source) update(parent *yaml.Node, index int, old, wanted *value) (splices []splice) {
	node := s.item(parent, index).value
	sameKeys := slices.EqualFunc(old.Items, wanted.Items, func(a, b *value) bool { return a.Key == b.Key })
	if old.equal(wanted) {
		return nil
	} else if node.Kind != yaml.MappingNode || wanted.Kind != mapping || !sameKeys || find(node, "<<") >= 0 {
		return s.replace(parent, index, wanted)
	}
	for i := range old.Items {
		splices = append(splices, s.update(node, i, old.Items[i], wanted.Items[i])...)
	}
	return splices
}

// runs returns the start and the end of each stretch of indexes for which something holds.
func runs(n int, holds func(int) bool) (found [][2]int) {
	for i := range n {
		switch {
		case !holds(i):
		case len(found) > 0 && found[len(found)-1][1] == i:
			found[len(found)-1][1]++
		default:
			found = append(found, [2]int{i, i + 1})
		}
	}
	return found
}

// label returns what tells an item from its siblings: its key, or in a list its name.
func (v *value) label() string {
	switch name := v.at("name"); {
	case v.Key != "":
		return v.Key
	case name != nil:
		return name.Text
	case v.Kind == scalar:
		return v.Text
	}
	return style{}.flow(v)
}

func labels(items []*value) (found []string) {
	for _, item := range items {
		found = append(found, item.label())
	}
	return found
}

// pair returns, for each new label, the index of the old one that it continues, or -1. A name continues itself, wherever it
// has moved. Any other label continues the one whose place it took, so a vector's components keep their places.
func pair(old, wanted []string) []int {
	origins := slices.Repeat([]int{-1}, len(wanted))
	taken := make([]bool, len(old))
	for i, label := range wanted {
		isNumber := !slices.ContainsFunc([]rune(label), unicode.IsLetter)
		if origin := slices.Index(old, label); origin >= 0 && !isNumber && !taken[origin] {
			origins[i] = origin
			taken[origin] = true
		}
	}
	next := 0
	for i := range wanted {
		if origins[i] < 0 && next < len(old) && !taken[next] {
			origins[i] = next
			taken[next] = true
		}
		if origins[i] >= 0 {
			next = origins[i] + 1
		}
	}
	return origins
}
