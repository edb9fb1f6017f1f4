package edit

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// editing is a draft during one step of the user's. It makes the changes, and notes whatever else they do.
type editing struct {
	*source
	// released is nil if the file is new.
	released *value
	renames  []rename
	notes    []string
}

func (e *editing) note(format string, args ...any) {
	e.notes = append(e.notes, fmt.Sprintf(format, args...))
}

func (e *editing) applyAll(changes []change) error {
	before := e.meaning
	for _, c := range changes {
		if err := e.applyOne(c); err != nil {
			return err
		}
	}
	return e.followListedNames(before)
}

func (e *editing) applyOne(c change) (err error) {
	before := e.source
	old := e.meaning.at(c.Path...)
	to, err := c.value()
	if err == nil && c.Do == "rename" && old != nil && len(c.Path) > 0 {
		err = e.renameEntry(c.Path, to.Text)
	} else if err == nil {
		e.source, err = e.apply(c)
	}
	if err != nil {
		return err
	}
	switch c.Do {
	case "retype":
		e.notes = append(e.notes, describeRetype(old, e.meaning.at(c.Path...))...)
	case "remove":
		e.renames = slices.DeleteFunc(e.renames, func(r rename) bool { return hasPrefix(r.Path, c.Path) })
	}
	if c.Do != "remove" {
		e.noteAliases(before)
	}
	return nil
}

func (e *editing) noteAliases(before *source) {
	if countAliases(e.root) < countAliases(before.root) {
		e.note("Wrote out a YAML alias in full, since it now differs from its anchor.")
	}
}

func (e *editing) renameEntry(path []string, to string) error {
	next, renamed, err := e.rename(path, to)
	if err != nil {
		return err
	}
	e.source = next
	for _, reached := range renamed {
		if !slices.Equal(reached, path) {
			e.note("Also renamed %s, which is the same entry through a YAML anchor.", dotted(reached))
		}
		if err := e.remember(reached, to); err != nil {
			return err
		}
	}
	return nil
}

// followListedNames takes an enum value, a flag, an optional group or a role that has replaced another to be a rename.
func (e *editing) followListedNames(before *value) (err error) {
	for _, scope := range listScopes(e.meaning) {
		old := namesIn(before, scope)
		present := namesIn(e.meaning, scope)
		if slices.Equal(old, present) {
			continue
		}
		for i, origin := range pair(old, present) {
			if origin < 0 || old[origin] == present[i] || !validName.MatchString(present[i]) {
				continue
			}
			if scope[0] == "types" {
				err = e.followValue(scope[1], old[origin], present[i])
			}
			if err == nil {
				err = e.remember(join(scope, old[origin]), present[i])
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *editing) followValue(typeName, from, to string) (err error) {
	wanted := e.meaning.clone()
	for _, mention := range valueMentions(wanted, typeName) {
		if mention.Text == from {
			mention.Text = to
		}
	}
	if !wanted.equal(e.meaning) {
		e.note("Each default and fallback that was %s is now %s.", from, to)
	}
	e.source, err = e.conform(nil, wanted)
	return err
}

func eachNode(node *yaml.Node, visit func(*yaml.Node)) {
	visit(node)
	for _, child := range node.Content {
		eachNode(child, visit)
	}
}

func countAliases(root *yaml.Node) (n int) {
	eachNode(root, func(node *yaml.Node) {
		if node.Kind == yaml.AliasNode {
			n++
		}
	})
	return n
}

// lostComments returns a note of the comments that a text no longer has, if there are any.
func lostComments(before *source, after string) []string {
	var lost []string
	eachNode(before.root, func(node *yaml.Node) {
		for line := range strings.Lines(node.HeadComment + "\n" + node.LineComment + "\n" + node.FootComment) {
			if line = strings.TrimSpace(line); line != "" && strings.Count(after, line) < strings.Count(before.text, line) {
				lost = append(lost, line)
			}
		}
	})
	switch len(lost) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("Also removed the comment “%s”.", lost[0])}
	}
	return []string{fmt.Sprintf("Also removed %d lines of comments, such as “%s”.", len(lost), lost[0])}
}
