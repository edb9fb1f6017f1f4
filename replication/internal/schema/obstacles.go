package schema

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// This file explains why a server turns a client away, by comparing their contracts. remedies.go works out what would keep the client.

// comparison is of a client's contract with the server's, as of the client's revision.
type comparison struct {
	revision int // the client's
	// patch is the revision in which to declare a change: the server's, or if that is the client's too, the next.
	patch          int
	client, server map[string]*declaration // by subject; the server's are of every revision
	// isLockstep is set if the server admits no other revision than its own, so that nothing can be advised.
	isLockstep bool

	sentences []string
	remedies  []Remedy
}

// Obstacles returns, as sentences, each reason why a server with this schema turns away a client with another.
func (s *Schema) Obstacles(client *Schema) []string { return s.compare(client).sentences }

// Remedies returns the changes that [Schema.Obstacles] advises.
func (s *Schema) Remedies(client *Schema) []Remedy { return s.compare(client).remedies }

func (s *Schema) compare(client *Schema) *comparison {
	c := &comparison{
		revision: client.Revision, patch: max(s.Revision, client.Revision+1), isLockstep: s.Lockstep,
		client: client.declarations(), server: s.declarations(),
	}
	switch {
	case client.Revision > s.Revision:
		c.add("the client's revision is %d, and the server's only %d", client.Revision, s.Revision)
	case client.Revision < s.MinRevision:
		c.add("the client's revision is %d, and min_revision is %d", client.Revision, s.MinRevision)
	default:
		c.compareTerms(client.terms(), s.AtRevision(client.Revision).terms())
	}
	if client.Revision == s.Revision && client.Hash != s.Hash {
		c.add("the schema has changed, but its revision is still %d%s", s.Revision, c.advise(&declaration{}, "revision", fmt.Sprint(c.patch)))
	}
	return c
}

// add notes a sentence once, though each field that uses a named type may give rise to it.
//
//go:noinline
func (c *comparison) add(format string, args ...any) {
	if sentence := fmt.Sprintf(format, args...); !slices.Contains(c.sentences, sentence) {
		c.sentences = append(c.sentences, sentence)
	}
}

func (c *comparison) compareTerms(before, after terms) {
	was := before.bySubject()
	is := after.bySubject()
	for _, t := range before {
		switch {
		case is[t.subject] != nil:
			c.compareFacts(&t, is[t.subject])
		case was[t.parent] != nil && is[t.parent] == nil: // its parent has been reported
		case t.parent == transforms:
			c.add("%s was removed, or no transform has a parent any more", t.subject)
		case c.server[t.subject] != nil:
			c.add("%s was given a since above %d, but the client has it%s", t.subject, c.revision, c.adviseOldSince(t.subject))
		case t.names.RenamedFrom != nil:
			c.add("%s, which the client calls %s, was removed, or no longer has %s first in its renamed_from", t.subject, t.names.Name, t.names.Original())
		default:
			c.add("%s was removed, or renamed without renamed_from", t.subject)
		}
	}
	for i, t := range after {
		parentIsNew := is[t.parent] != nil && was[t.parent] == nil // and so is reported in its place
		switch {
		case was[t.subject] != nil || parentIsNew:
		case t.parent == transforms:
			c.add("%s was added, or the schema has its first parent", t.subject)
		default:
			advice := c.advise(c.server[t.subject], "since", fmt.Sprint(c.patch))
			isOlderSibling := func(other term) bool { return other.parent == t.parent && was[other.subject] != nil }
			if advice != "" && isList(t.parent, was) && slices.ContainsFunc(after[i:], isOlderSibling) {
				advice += ", and move it to the end of " + t.parent
			}
			c.add("%s was added without a since above %d%s", t.subject, c.revision, advice)
		}
	}

	earlier := before.orders(is)
	later := after.orders(was)
	for _, parent := range slices.Sorted(maps.Keys(earlier)) {
		if !slices.Equal(earlier[parent], later[parent]) {
			c.add("the order of %s%s has changed", pick(isList(parent, was), "", "the fields of "), parent)
		}
	}
}

// isList reports whether a parent is one such as "the records", and not a struct.
func isList(parent string, subjects map[string]*term) bool {
	return strings.HasSuffix(parent, "s") && subjects[parent] == nil
}

func (list *terms) bySubject() map[string]*term {
	found := map[string]*term{}
	for i := range *list {
		found[(*list)[i].subject] = &(*list)[i]
	}
	return found
}

// orders returns the subjects under each parent, in order. It leaves out those that the other contract lacks.
func (list *terms) orders(other map[string]*term) map[string][]string {
	found := map[string][]string{}
	for _, t := range *list {
		if other[t.subject] != nil {
			found[t.parent] = append(found[t.parent], t.subject)
		}
	}
	return found
}

// compareFacts notes each fact that differs between two terms for one subject. The bounds share a sentence, as they share a "before".
func (c *comparison) compareFacts(t, later *term) {
	describe := func(value any) string { return pick(value == nil, "none", fmt.Sprint(value)) }
	keys := maps.Clone(t.facts)
	maps.Copy(keys, later.facts)
	maps.DeleteFunc(keys, func(key string, _ any) bool { return describe(t.facts[key]) == describe(later.facts[key]) })
	if keys["type"] != nil {
		keys = facts{"type": nil} // the rest follows from that
	}

	var bounds []string
	hasOtherPast := false
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		clause := fmt.Sprintf("%s was %s, and is now %s", key, describe(t.facts[key]), describe(later.facts[key]))
		switch {
		case key == "default":
			if len(keys) == 1 { // otherwise it may follow from a change to the range
				c.add("%s: its default has changed", t.subject)
			}
		case key == "values" || key == "flags" || (key == "before" && c.client[t.subject].scalar().Values != nil):
			c.compareValues(c.client[t.subject].scalar(), c.server[t.subject].scalar())
		case key == "before" || key == "the length before":
			hasOtherPast = true
		case slices.Contains([]string{"min", "max", "list", "count", "capacity"}, key):
			bounds = append(bounds, clause)
		case key == "persistent" && c.server[t.subject].record.Parks:
			c.add("%s: %s, as it is for any type that parks", t.subject, clause)
		case key == "since":
			c.add("%s: %s%s", t.subject, clause, c.adviseOldSince(t.subject))
		default:
			c.add("%s: %s", t.subject, clause)
		}
	}
	if hasOtherPast {
		bounds = append(bounds, fmt.Sprintf("up to revision %d, its before is not the client's", c.revision))
	}
	if bounds != nil {
		c.add("%s: %s%s", t.subject, strings.Join(bounds, "; "), c.adviseBefore(c.client[t.subject], c.server[t.subject]))
	}
}

// compareValues is for an enum or flags that has changed.
func (c *comparison) compareValues(was, is *DataType) {
	subject := "the type " + is.Name
	if was.Leaf.Kind != is.Leaf.Kind || is.Values == nil {
		c.add("%s has become another kind of type", subject)
		return
	}
	before := originalNames(was.ValueNames)
	after := originalNames(is.ValueNames)
	var removed, added []string
	for i, place := range FindEach(is.ValueNames, before) {
		if place < 0 || after[place] != before[i] {
			removed = append(removed, was.Values[i])
		}
	}
	for i, place := range FindEach(was.ValueNames, after) {
		if place < 0 && is.sinceOfElement(i) <= c.revision {
			added = append(added, is.Values[i])
		}
	}

	switch {
	case removed != nil:
		c.add("%s no longer has %s, or has no renamed_from for that", subject, strings.Join(removed, ", "))
	case added != nil:
		c.add("%s has gained %s without a since above %d%s", subject, strings.Join(added, ", "), c.revision, c.adviseValues(was, is))
	default:
		c.add("%s has the client's values in another order, or with another since%s", subject, c.adviseValues(was, is))
	}
}
