package edit

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// This file merges the draft with a file that has changed under it. It compares values and not lines, so changes to two
// keys on one line do not conflict. The result is the file's text with the draft's changes made to it, which keeps the
// other program's comments and layout.

type side string

const (
	mine   side = "mine"
	theirs side = "theirs"
)

// conflict is something that the two sides have changed in different ways. Each side is a phrase for the user.
type conflict struct {
	Where  string `json:"where"`
	Mine   string `json:"mine"`
	Theirs string `json:"theirs"`
}

type merger struct {
	base, mine, theirs *source
	keep               side
	conflicts          []conflict
}

// merge returns a text with both sides' changes to a base, and one side's wherever they conflict.
func merge(baseText, myText, theirText string, keep side) (string, []conflict) {
	if myText == baseText || myText == theirText {
		return theirText, nil
	} else if theirText == baseText {
		return myText, nil
	}
	m := &merger{keep: keep}
	text, err := m.merge(baseText, myText, theirText)
	if err == nil {
		return text, m.conflicts
	}
	whole := []conflict{{"the whole file", "the draft", "a text that cannot be merged: " + err.Error()}}
	return choose(keep, myText, theirText), whole
}

func choose[T any](keep side, my, their T) T {
	if keep == theirs {
		return their
	}
	return my
}

func (m *merger) merge(baseText, myText, theirText string) (string, error) {
	var unreadable [3]error
	m.base, unreadable[0] = parse(baseText)
	m.mine, unreadable[1] = parse(myText)
	m.theirs, unreadable[2] = parse(theirText)
	if err := errors.Join(unreadable[:]...); err != nil {
		return "", err
	}
	if err := m.shareRenames(nil); err != nil {
		return "", err
	}
	merged, err := m.theirs.conform(nil, m.value(nil, m.base.meaning, m.mine.meaning, m.theirs.meaning))
	if err != nil {
		return "", err
	}
	return merged.text, nil
}

// shareRenames makes each side's renames in the base and on the other side, so that all three have the same paths.
func (m *merger) shareRenames(path []string) error {
	for _, entry := range m.base.meaning.at(path...).items() {
		if entry.Key == "" {
			continue
		}
		name, err := m.shareRename(join(path, entry.Key))
		if err == nil {
			err = m.shareRenames(join(path, name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// shareRename returns the name that an entry of the base ends up with.
func (m *merger) shareRename(path []string) (name string, err error) {
	parent, old := split(path)
	if !isField(path) && (len(path) != 2 || m.base.meaning.at(path...).Kind != mapping) {
		return old, nil
	}
	my := nameIn(m.mine.meaning, m.base.meaning, path)
	their := nameIn(m.theirs.meaning, m.base.meaning, path)
	switch {
	case my == old || my == their:
		name = their
	case their == old:
		name = my
	default:
		phrase := func(name string) string {
			if name == "" {
				return "removed or replaced"
			}
			return "renamed to " + name
		}
		m.conflicts = append(m.conflicts, conflict{dotted(path), phrase(my), phrase(their)})
		name = choose(m.keep, my, their)
		if name == "" { // with the loser's rename in the base, the winner has removed an entry that is unchanged
			name = my + their
		} else if my == "" || their == "" {
			return old, nil
		}
	}
	if name == "" || name == old {
		return old, nil
	}
	follow := func(s *source, present string) *source {
		if err == nil && s.meaning.at(join(parent, present)...) != nil {
			s, _, err = s.rename(join(parent, present), name)
		}
		return s
	}
	m.base = follow(m.base, old)
	m.mine = follow(m.mine, my)
	m.theirs = follow(m.theirs, their)
	return name, err
}

// nameIn returns the key that an entry of the base has in a tree: its own, or a new one that has its place and its value, or "".
func nameIn(tree, base *value, path []string) string {
	parent, key := split(path)
	old := base.at(parent...)
	siblings := tree.at(parent...)
	if siblings.at(key) != nil {
		return key
	}
	index := slices.Index(pair(labels(old.Items), labels(siblings.items())), old.index(key))
	if index < 0 {
		return ""
	}
	was := old.at(key).clone()
	is := siblings.Items[index].clone()
	was.drop("renamed_from")
	is.drop("renamed_from")
	if !is.equal(was) {
		return ""
	}
	return is.Key
}

// value merges the entry at a path. An entry that is absent is nil.
func (m *merger) value(path []string, base, my, their *value) *value {
	switch {
	case my.equal(their), my.equal(base):
		return their
	case my == nil && base.equal(their) && sameWords(m.base.linesOf(path), m.theirs.linesOf(path)):
		return nil
	case my != nil && their == nil && base == nil:
		return m.withComments(path, my)
	case divisible(path, base, my, their):
		return m.entries(path, base, my, their)
	case my != nil && their.equal(base):
		return my
	}
	phrase := func(v *value) string {
		if v == nil {
			return "removed"
		} else if v.equal(base) {
			return "its comments or layout changed"
		}
		return style{}.flow(v)
	}
	m.conflicts = append(m.conflicts, conflict{dotted(path), phrase(my), phrase(their)})
	return choose(m.keep, m.withComments(path, my), their)
}

// divisible reports whether a value's parts can be merged one by one.
func divisible(path []string, base, my, their *value) bool {
	switch {
	case my == nil || their == nil || my.Kind != their.Kind:
		return false
	case len(path) == 0:
		return true
	case my.Kind == list: // of names, to which both have only added
		isDropped := func(name string) bool {
			return !slices.Contains(labels(my.Items), name) || !slices.Contains(labels(their.Items), name)
		}
		return slices.Contains([]string{"enum", "flags", "roles", "removed"}, my.Key) && !slices.ContainsFunc(labels(base.items()), isDropped)
	case isField(path) && !their.equal(base): // a field's other keys depend on its type
		return my.Kind == mapping && base != nil && my.at("type").equal(their.at("type"))
	}
	return my.Kind == mapping && (base != nil || len(path) != 2) // two new things that share a name are not one thing
}

func (m *merger) entries(path []string, base, my, their *value) *value {
	byLabel := func(v *value) map[string]*value {
		found := map[string]*value{}
		for _, item := range v.items() {
			found[item.label()] = item
		}
		return found
	}
	inBase := byLabel(base)
	inMine := byLabel(my)
	inTheirs := byLabel(their)
	merged := &value{Kind: my.Kind, Key: my.Key}
	for _, label := range m.order(path, labels(base.items()), labels(my.Items), labels(their.Items)) {
		if v := m.value(join(path, label), inBase[label], inMine[label], inTheirs[label]); v != nil {
			merged.Items = append(merged.Items, v)
		}
	}
	return merged
}

// order returns the labels of both sides, in the order of the side that has moved some.
func (m *merger) order(path, base, my, their []string) []string {
	common := func(labels []string) []string {
		return slices.DeleteFunc(slices.Clone(labels), func(label string) bool {
			return !slices.Contains(base, label) || !slices.Contains(my, label) || !slices.Contains(their, label)
		})
	}
	leader := mine
	switch {
	case slices.Equal(common(my), common(base)), slices.Equal(common(my), common(their)):
		leader = theirs
	case !slices.Equal(common(their), common(base)):
		m.conflicts = append(m.conflicts, conflict{strings.TrimSpace(dotted(path) + " (order)"), strings.Join(my, ", "), strings.Join(their, ", ")})
		leader = m.keep
	}
	order := slices.Clone(choose(leader, my, their))
	next := len(order)
	for _, label := range slices.Backward(choose(leader, their, my)) {
		if index := slices.Index(order, label); index >= 0 {
			next = index
		} else {
			order = slices.Insert(order, next, label)
		}
	}
	return order
}

// withComments returns an entry of the draft that brings its own text, should the file lack the entry.
func (m *merger) withComments(path []string, my *value) *value {
	if my == nil {
		return nil
	}
	v := my.clone()
	hasAnchors := false
	eachNode(my.node, func(node *yaml.Node) { hasAnchors = hasAnchors || node.Anchor != "" || node.Alias != nil })
	if !hasAnchors {
		v.written = m.mine.linesOf(path)
	}
	return v
}

// linesOf returns an entry's lines and comments without their margin, or nil if it has no lines of its own.
func (s *source) linesOf(path []string) (lines []string) {
	var it item
	node := s.root
	for _, key := range path {
		if find(node, key) < 0 || isFlow(node) {
			return nil
		}
		it = s.item(node, find(node, key))
		node = it.value
	}
	for line := range strings.Lines(s.text[s.top(it):s.bottom(it)]) {
		lines = append(lines, strings.TrimPrefix(strings.TrimRight(line, "\r\n"), s.margin(it.start)))
	}
	return lines
}

func sameWords(a, b []string) bool {
	return slices.Equal(strings.Fields(strings.Join(a, " ")), strings.Fields(strings.Join(b, " ")))
}
