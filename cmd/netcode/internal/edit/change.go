package edit

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v4"
)

// change is one thing that a form does to the entry at a path of keys.
type change struct {
	// Do is "set", "remove", "rename", "retype", "raise" or "lower".
	Do   string   `json:"do"`
	Path []string `json:"path"`
	// To is the value to set, the new name, or a field's new type.
	To json.RawMessage `json:"to"`
	// Before is a key that a new entry goes ahead of. Without it, the entry goes last.
	Before string `json:"before"`
	// Prune removes the entry's mapping too, if that has no other.
	Prune bool `json:"prune"`
}

// apply returns the source after a change. All other text stays as it was.
func (s *source) apply(c change) (*source, error) {
	if len(c.Path) == 0 || len(c.Path) > maxDepth {
		return nil, fmt.Errorf("a change needs a path of 1 to %d keys", maxDepth)
	}
	to, err := c.value()
	if err != nil {
		return nil, err
	}
	old := s.meaning.at(c.Path...)
	parent, _ := split(c.Path)
	switch {
	case old == nil && c.Do == "remove":
		return s, nil
	case old == nil && c.Do != "set":
		return nil, fmt.Errorf("there is no %s", dotted(c.Path))
	case old != nil && c.Do == "set":
		return s.conform(c.Path, to)
	case c.Do == "rename":
		next, _, err := s.rename(c.Path, to.Text)
		return next, err
	case c.Do == "retype":
		return s.conform(c.Path, retyped(s.meaning, old, to.Text))
	case c.Prune && len(parent) > 0 && len(s.meaning.at(parent...).Items) == 1:
		c.Path = parent
	}
	return s.alter(c, to)
}

// alter sets, removes or moves one entry, and checks that no other has changed.
func (s *source) alter(c change, to *value) (*source, error) {
	next, err := s.unshared(c)
	if err == nil {
		next, err = next.make(c, to)
	}
	if err == nil && !s.meaning.anchors(c) && !sameBeside(s.meaning, next.meaning, c, to) {
		return nil, errLayout
	}
	return next, err
}

func (s *source) make(c change, to *value) (*source, error) {
	if c.Do == "set" {
		return s.set(c, to)
	}
	parent, index := s.locate(c.Path)
	switch {
	case c.Do == "remove":
		return s.with(s.cut(parent, index, index+1)...)
	case c.Do == "raise" && index > 0:
		return s.with(s.swap(parent, index-1)...)
	case c.Do == "lower" && index+1 < count(parent):
		return s.with(s.swap(parent, index)...)
	}
	return s, nil
}

// locate returns where an entry is written. Its path must go through no alias.
func (s *source) locate(path []string) (parent *yaml.Node, index int) {
	node := s.root
	for _, key := range path {
		parent, index = holder(node, key)
		node = parent.Content[2*index+1]
	}
	return parent, index
}

// holder returns where a mapping's own text has a key, which may be inside its "<<". The index is -1 if it has none.
func holder(parent *yaml.Node, key string) (*yaml.Node, int) {
	if merge := find(parent, "<<"); merge >= 0 && find(parent, key) < 0 {
		if inner := parent.Content[2*merge+1]; find(inner, key) >= 0 {
			return inner, find(inner, key)
		}
	}
	return parent, find(parent, key)
}

// anchors reports whether a change alters a value that has an anchor, and so may rightly reach its aliases.
func (v *value) anchors(c change) bool {
	for depth := range c.Path {
		if v = v.at(c.Path[depth]); v == nil {
			return false
		} else if v.lent || (v.node.Anchor != "" && (depth < len(c.Path)-1 || c.Do == "set")) {
			return true
		}
	}
	return false
}

// sameBeside reports whether all that is off a change's path means what it did. A splice that has misread the layout
// can still leave valid YAML.
func sameBeside(before, after *value, c change, to *value) bool {
	for _, key := range c.Path {
		rest := func(v *value) *value {
			return &value{Items: slices.DeleteFunc(slices.Clone(v.Items), func(entry *value) bool {
				return v.Kind != mapping || entry.Key == key
			})}
		}
		if !rest(before).equal(rest(after)) {
			return false
		}
		before = before.at(key)
		after = after.at(key)
		if before == nil || after == nil {
			return after != nil || c.Do == "remove"
		}
	}
	return c.Do != "remove" && (c.Do != "set" || after.equal(to))
}

func (c change) value() (*value, error) {
	switch c.Do {
	case "remove", "raise", "lower":
		return &value{}, nil
	case "set", "rename", "retype":
		var document yaml.Node
		if yaml.Unmarshal(c.To, &document) != nil || len(document.Content) == 0 {
			return nil, errors.New("the value is missing, or has a character that YAML does not allow")
		}
		return expand(document.Content[0])
	}
	return nil, fmt.Errorf("%q is not a kind of change", c.Do)
}

// unshared writes out each alias or merge that a change goes through, so that it does not reach the anchor's other users.
func (s *source) unshared(c change) (_ *source, err error) {
	for shared := s.unshare(c); shared != nil; shared = s.unshare(c) {
		if s, err = s.with(shared...); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// unshare writes out the first of those, or returns nil.
func (s *source) unshare(c change) []splice {
	node, meaning := s.root, s.meaning
	for depth, key := range c.Path {
		last := depth == len(c.Path)-1
		entry := meaning.at(key)
		if entry == nil {
			return nil
		}
		parent, index := holder(node, key)
		moves := last && (c.Do == "raise" || c.Do == "lower")
		uncovers := last && c.Do != "set" && len(entry.hides) > 0
		if merge := find(node, "<<"); merge >= 0 && isMerge(node.Content[2*merge]) && (index < 0 || moves || uncovers) {
			return s.unmerge(node, merge, meaning)
		}
		node = parent.Content[2*index+1]
		if node.Kind == yaml.AliasNode && !last {
			return s.replace(parent, index, entry)
		}
		meaning = entry
	}
	return nil
}

func (s *source) unmerge(parent *yaml.Node, merge int, meaning *value) []splice {
	merged := slices.DeleteFunc(slices.Clone(meaning.Items), func(entry *value) bool { return !entry.merged })
	if len(merged) == 0 {
		return s.cut(parent, merge, merge+1)
	}
	it := s.item(parent, merge)
	between := ", "
	if !isFlow(parent) {
		between = s.newline + s.margin(it.start)
	}
	return []splice{{it.start, it.end, s.write(parent, merged, between)}}
}

// set adds whatever part of the path is missing.
func (s *source) set(c change, to *value) (*source, error) {
	for node, path := s.root, c.Path; ; path = path[1:] {
		parent, index := holder(node, path[0])
		rest := to.within(path[1:]...)
		if index < 0 && count(parent) == 0 {
			return s.with(splice{s.start(parent), s.end(parent), s.flow(to.within(path...))})
		} else if index < 0 {
			if index = find(parent, c.Before); index < 0 {
				index = count(parent)
			}
			return s.with(s.insert(parent, index, rest.under(path[0]))...)
		}
		node = s.item(parent, index).value
		switch {
		case node.Kind == yaml.SequenceNode && rest.Kind == list && count(node) > 0 && len(rest.Items) > 0:
			return s.revise(c.Path, rest.Items)
		case len(path) == 1 || node.Kind != yaml.MappingNode || count(node) == 0:
			return s.with(s.replace(parent, index, rest)...)
		}
	}
}
