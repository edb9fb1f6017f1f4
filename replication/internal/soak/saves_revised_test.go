package soak

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/libnetcode/libnetcode/replication"
)

// This file loads a save under a schema in which one field has changed. By docs/saves.md, the field's values must all arrive, or
// else the load must be refused with the field's name.

// fieldChange is a replacement in the line that declares a field.
type fieldChange struct {
	from *regexp.Regexp
	to   string
	// follows is whether the field is now "g" and its number, and says so. isHarmless is whether the load cannot lose anything.
	follows, isHarmless bool
}

var fieldChanges = []fieldChange{
	{from: regexp.MustCompile(`f(\d+): {`), to: "g$1: {renamed_from: f$1, ", follows: true, isHarmless: true},
	{from: regexp.MustCompile(`f(\d+):`), to: "g$1:"},
	{from: regexp.MustCompile(`list: \d+`), to: "list: 21", isHarmless: true},
	{from: regexp.MustCompile(`list: \d+`), to: "list: 1"},
	{from: regexp.MustCompile(`count: \d+`), to: "count: 4", isHarmless: true},
	{from: regexp.MustCompile(`count: 3`), to: "count: 2"},
	{from: regexp.MustCompile(`(text|bytes), max: \d+`), to: "$1, max: 1"},
	{from: regexp.MustCompile(`max: 300`), to: "max: 1"},
	{from: regexp.MustCompile(`type: int64`), to: "type: int"},
}

// reviseField returns the schema with one field changed, or nothing if the change does not apply to that field.
func (d *design) reviseField(k *kind, field int, change *fieldChange) string {
	if !strings.HasPrefix(k.Name, "T") || k.isPlacement(field) { // only the random types have a line for each field
		return ""
	}
	_, declaration, _ := strings.Cut(d.text, fmt.Sprintf("  %s:\n", k.Name))
	at := strings.Index(declaration, fmt.Sprintf("      f%d: ", field))
	line, after, _ := strings.Cut(declaration[at:], "\n")
	if !change.from.MatchString(line) {
		return ""
	}
	return d.text[:len(d.text)-len(declaration)+at] + change.from.ReplaceAllString(line, change.to) + "\n" + after
}

// checkRevisedLoad takes a save of the world as it is.
func (s *server) checkRevisedLoad(save []byte) {
	const tries = 20
	for range tries {
		recordType, change := s.IntN(len(s.design.kinds)), &fieldChanges[s.IntN(len(fieldChanges))]
		field := s.IntN(len(s.design.kinds[recordType].classes))
		if text := s.design.reviseField(s.design.kinds[recordType], field, change); text != "" {
			s.loadRevised(save, text, recordType, field, change)
			return
		}
	}
}

func (s *server) loadRevised(save []byte, text string, recordType, field int, change *fieldChange) {
	schema, err := replication.ParseSchema("revised.yaml", []byte(text))
	s.must(err)
	revised, err := replication.NewSession(schema, &replication.Config{}, 0)
	s.must(err)
	defer revised.Close()

	k := s.design.kinds[recordType]
	if err := revised.Load(save); err != nil {
		if change.isHarmless || !errors.Is(err, replication.ErrInvalidSave) || !strings.Contains(err.Error(), fmt.Sprintf("%s.f%d", k.Name, field)) {
			s.failf("a save is refused after %s.f%d has got %q: %v", k.Name, field, change.to, err)
		}
		s.counts["revised loads refused"]++
		return
	}

	leaves, table := schema.Describe().Records[recordType].Leaves, s.session.Table(recordType)
	for slot, id := range table.IDs {
		if id == 0 {
			continue
		}
		row := k.withoutListTails(s.session.Data(id))
		for leaf := range k.presentLeaves(table.Present[slot]) {
			if leaf.Field != field || bytes.Equal(valueOf(leaf, row), valueOf(leaf, k.blank)) {
				continue
			}
			path := leaf.Path
			if change.follows {
				path = "g" + path[1:]
			}
			at := slices.IndexFunc(leaves, func(other replication.Leaf) bool { return other.Path == path })
			if at < 0 || !isSameValue(valueOf(leaf, row), valueOf(&leaves[at], revised.Data(id))) {
				s.failf("a save has loaded after %s.f%d has got %q, and %s has lost %x from %s", k.Name, field, change.to, name(id), valueOf(leaf, row), leaf.Path)
			}
			s.counts["values loaded under a revised schema"]++
		}
	}
}

// isSameValue compares two values that may have different room.
func isSameValue(a, b []byte) bool {
	return bytes.Equal(bytes.TrimRight(a, "\x00"), bytes.TrimRight(b, "\x00"))
}
