package edit

import (
	"slices"
)

// This file remembers what has been renamed, and offers the "renamed_from" by which saves and old clients follow it.

// rename is something that had another name in the released text.
type rename struct {
	// Path ends in its present name. The names that are not keys have paths such as types.Ore.enum.iron,
	// records.Hero.optional.Purse and roles.coach.
	Path []string `json:"path"`
	From string   `json:"from"`
	// Declined is whether the user wants no "renamed_from" for it.
	Declined bool `json:"declined,omitempty"`
}

// listScopes returns the path of each set of names that are not keys.
func listScopes(tree *value) [][]string {
	scopes := [][]string{{"roles"}}
	for _, t := range tree.every("types", "*") {
		scopes = append(scopes, []string{"types", t.Key, "enum"}, []string{"types", t.Key, "flags"})
	}
	for _, record := range tree.every("records", "*") {
		scopes = append(scopes, []string{"records", record.Key, "optional"})
	}
	return scopes
}

// members returns what a scope declares, and their names. A role or an optional group is there once for each mention.
func members(tree *value, scope []string) (found []*value, names []string) {
	switch {
	case slices.Equal(scope, []string{"roles"}):
		for _, roles := range tree.every("aspects", "*", "roles") {
			found = append(found, roles.Items...)
		}
	case len(scope) == 3 && scope[2] == "optional":
		found = tree.every(scope[0], scope[1], "fields", "*", "optional")
		for _, group := range found {
			names = append(names, group.under("").label())
		}
		return found, names
	default:
		found = tree.at(scope...).items()
	}
	return found, labels(found)
}

// declarations returns the values that declare the name at a path.
func declarations(tree *value, path []string) (found []*value) {
	if len(path) == 0 {
		return nil
	}
	scope, name := split(path)
	all, names := members(tree, scope)
	for i := range all {
		if names[i] == name {
			found = append(found, all[i])
		}
	}
	return found
}

// namesIn returns each name of a scope once.
func namesIn(tree *value, scope []string) (distinct []string) {
	_, names := members(tree, scope)
	seen := map[string]bool{}
	for _, name := range names {
		if !seen[name] {
			distinct = append(distinct, name)
		}
		seen[name] = true
	}
	return distinct
}

func formerNames(declared []*value) []string {
	for _, v := range declared {
		if former := v.at("renamed_from"); former != nil && former.Kind == scalar {
			return []string{former.Text}
		} else if former != nil {
			return labels(former.Items)
		}
	}
	return nil
}

// setFormerNames writes them in the first declaration, and in any other that has some.
func setFormerNames(declared []*value, names []string) {
	former := &value{Kind: list, Key: "renamed_from"}
	for _, name := range names {
		former.Items = append(former.Items, entryOf("", name))
	}
	if len(names) == 1 {
		former = entryOf(former.Key, names[0])
	}
	for i, v := range declared {
		if i > 0 && v.at(former.Key) == nil {
			continue
		}
		if v.Kind == scalar {
			*v = value{Kind: mapping, Key: v.Key, Items: []*value{entryOf("name", v.Text)}}
		}
		index := v.index("fields")
		if index < 0 {
			index = len(v.Items)
		}
		v.put(former, index)
		if len(names) == 0 {
			v.drop(former.Key)
		}
		if name := v.at("name"); name != nil && len(v.Items) == 1 {
			*v = *name.under(v.Key)
		}
	}
}

// undeclared returns the renames that a "renamed_from" could still declare.
func undeclared(tree *value, renames []rename) []rename {
	return slices.DeleteFunc(slices.Clone(renames), func(r rename) bool {
		declared := declarations(tree, r.Path)
		if r.Declined || len(declared) == 0 || slices.Contains(formerNames(declared), r.From) {
			return true
		}
		scope, _ := split(r.Path)
		return len(declarations(tree, join(scope, r.From))) > 0 // something else has the old name now
	})
}

// remember notes that what was at a path has been given a name.
func (e *editing) remember(path []string, to string) (err error) {
	scope, from := split(path)
	isReleased := len(declarations(e.released, e.releasedPath(path))) > 0
	known := slices.IndexFunc(e.renames, func(r rename) bool { return slices.Equal(r.Path, path) })
	isReused := slices.ContainsFunc(e.renames, func(r rename) bool { return r.From == from && slices.Equal(r.Path[:len(r.Path)-1], scope) })
	for i, r := range e.renames {
		if hasPrefix(r.Path, path) {
			e.renames[i].Path = slices.Concat(scope, []string{to}, r.Path[len(path):])
		}
	}
	switch {
	case known < 0 && isReleased && !isReused && takesFormerNames(path):
		e.renames = append(e.renames, rename{Path: join(scope, to), From: from})
	case known >= 0 && e.renames[known].From == to: // it has its old name back, which is then no former name
		e.renames = slices.Delete(e.renames, known, known+1)
		wanted := e.meaning.clone()
		declared := declarations(wanted, join(scope, to))
		if former := formerNames(declared); slices.Contains(former, to) {
			setFormerNames(declared, slices.DeleteFunc(former, func(name string) bool { return name == to }))
			e.source, err = e.conform(nil, wanted)
		}
	}
	return err
}

func takesFormerNames(path []string) bool {
	return isField(path) || len(path) == 4 || (len(path) == 2 && (path[0] == "roles" || slices.Contains(typeSections, path[0])))
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

// releasedPath returns a path with the names that the released text has.
func (e *editing) releasedPath(path []string) []string {
	released := slices.Clone(path)
	for _, r := range e.renames {
		if hasPrefix(path, r.Path) {
			released[len(r.Path)-1] = r.From
		}
	}
	return released
}

func (e *editing) declareRenames() (err error) {
	before := e.source
	wanted := e.meaning.clone()
	for _, r := range undeclared(e.meaning, e.renames) {
		declared := declarations(wanted, r.Path)
		setFormerNames(declared, append(formerNames(declared), r.From))
	}
	e.source, err = e.conform(nil, wanted)
	if err == nil {
		e.noteAliases(before)
	}
	return err
}

func (e *editing) declineRenames() {
	for i := range e.renames {
		e.renames[i].Declined = true
	}
}
