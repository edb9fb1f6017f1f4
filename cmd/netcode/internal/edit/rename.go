package edit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v4"
)

// This file renames an entry, and each place that names it.

var (
	validName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]{0,63}$`)
	// typeSections share one set of names.
	typeSections = []string{"types", "records", "messages"}
	// fieldTables are the paths of the mappings that hold fields.
	fieldTables = [][]string{{"types", "*", "fields"}, {"input"}, {"records", "*", "fields"}, {"messages", "*", "fields"}, {"messages", "*", "response"}}
	// fieldNamers are the keys of a record that name one of its fields.
	fieldNamers = [][]string{
		{"hitbox", "at"}, {"hitbox", "radius"}, {"hitbox", "size"}, {"hitbox", "rotation"},
		{"transform", "position"}, {"transform", "rotation"}, {"transform", "parent"},
	}
)

// rename also returns the old path of each entry that it renamed. There are several if the key is written under an
// anchor: the entry in each alias and merge of that, and each entry that overrides one of those.
func (s *source) rename(path []string, to string) (_ *source, renamed [][]string, err error) {
	if _, from := split(path); to == from {
		return s, nil, nil
	}
	if s, err = s.unshared(change{Do: "rename", Path: path}); err != nil {
		return nil, nil, err
	}
	keys := map[*yaml.Node]bool{s.meaning.at(path...).key: true}
	s.meaning.walk(nil, func(path []string, _, entry *value) {
		if keys[entry.key] || slices.ContainsFunc(entry.hides, func(key *yaml.Node) bool { return keys[key] }) {
			keys[entry.key] = true
			renamed = append(renamed, path)
		}
	})

	wanted := s.meaning.clone()
	for _, reached := range renamed {
		if err := checkName(s.meaning, reached, to); err != nil && !slices.Equal(reached, path) {
			return nil, nil, fmt.Errorf("%s is the same entry, through a YAML anchor, and there %w", dotted(reached), err)
		} else if err != nil {
			return nil, nil, err
		}
		entry := wanted.at(reached...)
		for _, mention := range mentions(wanted, reached) {
			if mention.Text == entry.Key {
				mention.Text = to
			}
		}
		entry.Key = to
	}
	var splices []splice
	for key := range keys {
		at, _ := s.body(key)
		splices = append(splices, splice{at, s.end(key), s.key(to)})
	}
	if s, err = s.with(splices...); err == nil {
		s, err = s.conform(nil, wanted)
	}
	return s, renamed, err
}

// checkName refuses a name that already means something else, since the two could not be told apart again.
func checkName(tree *value, path []string, name string) error {
	parent, _ := split(path)
	isType := len(path) == 2 && slices.Contains(typeSections, path[0])
	switch {
	case !validName.MatchString(name):
		return errors.New("a name is up to 64 letters, digits and underscores, and starts with a letter")
	case tree.at(join(parent, name)...) != nil:
		return fmt.Errorf("the name %s is taken", name)
	case isType && isBuiltIn(name):
		return fmt.Errorf("the name %s is taken by a built-in type", name)
	case len(path) == 2 && path[0] == "aspects" && name == "owner":
		return errors.New("the name owner is taken by the built-in aspect")
	}
	for _, section := range typeSections {
		if isType && tree.at(section, name) != nil {
			return fmt.Errorf("the name %s is taken, in %s", name, section)
		}
	}
	return nil
}

func allFields(tree *value) (fields []*value) {
	for _, table := range fieldTables {
		fields = append(fields, tree.every(join(table, "*")...)...)
	}
	return fields
}

func isField(path []string) bool {
	parent, _ := split(path)
	return slices.ContainsFunc(fieldTables, func(table []string) bool {
		return slices.EqualFunc(table, parent, func(pattern, key string) bool { return pattern == "*" || pattern == key })
	})
}

// mentions returns all the values that could name the entry at a path.
func mentions(tree *value, path []string) (found []*value) {
	if isField(path) && path[0] == "records" {
		for _, keys := range fieldNamers {
			found = append(found, tree.at(path[:2]...).every(keys...)...)
		}
	}
	switch {
	case len(path) != 2:
	case path[0] == "types" && !isBuiltIn(path[1]): // "type: int" means the built-in type, whatever the file declares
		for _, field := range allFields(tree) {
			found = append(found, field.every("type")...)
		}
	case path[0] == "records":
		return tree.every("records", "*", "prediction", "near")
	case path[0] == "aspects":
		return tree.every("records", "*", "fields", "*", "aspect")
	case path[0] == "profiles":
		return tree.every("records", "*", "fields", "*", "profile")
	case path[0] == "channels":
		return tree.every("messages", "*", "channel")
	}
	return found
}

// valueMentions returns all the values that could name one of a type's enum values or flags.
func valueMentions(tree *value, typeName string) (found []*value) {
	for _, item := range tree.at("types", typeName, "enum").items() {
		found = append(found, item.every("fallback")...)
	}
	for _, field := range allFields(tree) {
		if initial := field.at("default"); initial != nil && entryOf("", typeName).equal(field.at("type")) {
			found = append(append(found, initial), initial.Items...)
		}
	}
	return found
}
