package edit

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Aliases can multiply without end, or go in a circle.
const (
	maxValues = 1 << 19
	maxDepth  = 32
)

var errEndless = errors.New("with its aliases expanded, the file is too large or too deep")

type kind string

const (
	scalar  kind = "scalar"
	list    kind = "list"
	mapping kind = "mapping"
)

// value is what a piece of YAML means, with its aliases and merges expanded. As in the library, every scalar is text.
type value struct {
	Kind kind `json:"kind"`
	// Key and Line are those of its entry, if it is in a mapping.
	Key   string   `json:"key,omitempty"`
	Line  int      `json:"line,omitempty"`
	Text  string   `json:"text,omitempty"`
	Items []*value `json:"items,omitempty"`

	key, node *yaml.Node
	merged    bool // into its mapping, by a "<<"
	// lent is whether it is written in a "<<" that has an anchor, and so may be merged elsewhere too.
	lent bool
	// hides has the keys of the merged entries that it overrides.
	hides []*yaml.Node
	// written is the entry's lines in another text, with their comments and without their margin.
	written []string
}

// expander counts the values that it has made.
type expander int

func expand(node *yaml.Node) (*value, error) {
	var made expander
	v := made.value(node, 0)
	if made <= maxValues {
		return v, nil
	}
	return nil, errEndless
}

func (made *expander) value(node *yaml.Node, depth int) *value {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	v := &value{Kind: scalar, Text: node.Value, node: node}
	*made++
	if depth > maxDepth {
		*made = maxValues + 1
	}
	switch {
	case *made > maxValues:
	case node.Kind == yaml.SequenceNode:
		v.Kind = list
		for _, item := range node.Content {
			v.Items = append(v.Items, made.value(item, depth+1))
		}
	case node.Kind == yaml.MappingNode:
		v.Kind = mapping
		v.Items = made.entries(node, depth+1)
	}
	return v
}

func (made *expander) entries(node *yaml.Node, depth int) (entries []*value) {
	taken := map[string]bool{}
	hidden := map[string][]*yaml.Node{}
	for pair := range slices.Chunk(node.Content, 2) {
		taken[pair[0].Value] = true
	}
	for pair := range slices.Chunk(node.Content, 2) {
		v := made.value(pair[1], depth)
		if !isMerge(pair[0]) {
			v.Key = pair[0].Value
			v.Line = pair[0].Line
			v.key = pair[0]
			entries = append(entries, v)
			continue
		}
		sources := []*value{v}
		if v.Kind == list {
			sources = v.Items
		}
		for _, source := range sources {
			for _, entry := range source.Items {
				if taken[entry.Key] {
					hidden[entry.Key] = append(hidden[entry.Key], entry.key)
				} else if source.Kind == mapping {
					taken[entry.Key] = true
					entry.merged = true
					entry.lent = pair[1].Anchor != ""
					entries = append(entries, entry)
				}
			}
		}
	}
	for _, entry := range entries {
		entry.hides = append(entry.hides, hidden[entry.Key]...)
	}
	return entries
}

func isMerge(key *yaml.Node) bool { return key.ShortTag() == "!!merge" }

// at returns the value at a path of keys, or nil.
func (v *value) at(path ...string) *value {
	for _, key := range path {
		index := v.index(key)
		if index < 0 {
			return nil
		}
		v = v.Items[index]
	}
	return v
}

// index returns the place of a key in a mapping, or -1.
func (v *value) index(key string) int {
	if v == nil || v.Kind != mapping {
		return -1
	}
	return slices.IndexFunc(v.Items, func(entry *value) bool { return entry.Key == key })
}

// items returns none for a value that is absent.
func (v *value) items() []*value {
	if v == nil {
		return nil
	}
	return v.Items
}

// every returns the values at a path in which "*" stands for any key.
func (v *value) every(path ...string) (found []*value) {
	if len(path) == 0 {
		return []*value{v}
	}
	for _, entry := range v.items() {
		if v.Kind == mapping && (path[0] == "*" || path[0] == entry.Key) {
			found = append(found, entry.every(path[1:]...)...)
		}
	}
	return found
}

// walk visits each entry below a value, in the order of the file.
func (v *value) walk(path []string, visit func(path []string, parent, entry *value)) {
	for _, entry := range v.Items {
		if v.Kind == mapping {
			below := join(path, entry.Key)
			visit(below, v, entry)
			entry.walk(below, visit)
		}
	}
}

func join(path []string, keys ...string) []string { return slices.Concat(path, keys) }

// split returns the path of an entry's mapping, and its key.
func split(path []string) (parent []string, key string) {
	return path[:len(path)-1], path[len(path)-1]
}

func dotted(path []string) string { return strings.Join(path, ".") }

func entryOf(key, text string) *value { return &value{Kind: scalar, Key: key, Text: text} }

// put replaces the entry that has the same key, or else adds one at an index.
func (v *value) put(entry *value, index int) {
	if old := v.index(entry.Key); old >= 0 {
		v.Items[old] = entry
	} else {
		v.Items = slices.Insert(v.Items, index, entry)
	}
}

func (v *value) drop(key string) {
	if index := v.index(key); index >= 0 {
		v.Items = slices.Delete(v.Items, index, index+1)
	}
}

func (v *value) clone() *value {
	c := *v
	c.Items = nil
	for _, item := range v.Items {
		c.Items = append(c.Items, item.clone())
	}
	return &c
}

// pathTo returns the keys that lead to what is written at a place, or nil.
func (v *value) pathTo(line, column int) []string {
	is := func(node *yaml.Node) bool { return node != nil && node.Line == line && node.Column == column }
	if is(v.key) || is(v.node) {
		return []string{}
	}
	for _, item := range v.Items {
		if path := item.pathTo(line, column); path != nil && v.Kind == list {
			return []string{}
		} else if path != nil {
			return append([]string{item.Key}, path...)
		}
	}
	return nil
}

// equal ignores the line end that a block of text gains or loses by being last in the file.
func (v *value) equal(other *value) bool {
	if v == nil || other == nil {
		return v == other
	}
	return v.Kind == other.Kind && strings.TrimSuffix(v.Text, "\n") == strings.TrimSuffix(other.Text, "\n") &&
		slices.EqualFunc(v.Items, other.Items, func(a, b *value) bool { return a.Key == b.Key && a.equal(b) })
}

// under returns the value as the entry of a key.
func (v *value) under(key string) *value {
	return &value{Kind: v.Kind, Key: key, Text: v.Text, Items: v.Items, written: v.written}
}

// within returns the value inside a mapping for each key of a path.
func (v *value) within(path ...string) *value {
	for _, key := range slices.Backward(path) {
		v = &value{Kind: mapping, Items: []*value{v.under(key)}}
	}
	return v
}

// nested reports whether it is too deep to read well on one line.
func (v *value) nested() bool {
	return v.Kind == mapping && slices.ContainsFunc(v.Items, func(entry *value) bool { return entry.Kind == mapping })
}
