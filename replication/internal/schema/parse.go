package schema

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/document"
)

const (
	maxNameBytes = 64
	// MaxPathBytes is the length of the longest path to a leaf.
	MaxPathBytes = 255
	maxDepth     = 8
	maxEvery     = 100_000
	// MaxValues is the maximum number of values in an enum.
	MaxValues = 4096
	// MaxFlags is the maximum number of flags in one type.
	MaxFlags = 32
)

// parser is a schema being read, and the names that only its text needs.
type parser struct {
	*Schema
	typeNames     namespace // of records, messages and named types
	roleNames     namespace
	optionalNames namespace // of the record that is being read
	profileNames  []string
	profiles      []int // the ticks between sends, for each of profileNames
	leaves        int   // in all the structs so far
	inBody        bool  // the fields being read are a message's, a response's or the input's own
	inInput       bool  // the fields being read are the input's own
}

// Parse compiles a schema, or returns its first mistake. The file's name is used only in the mistake.
func Parse(file string, text []byte) (*Schema, *document.Mistake) {
	doc := document.Parse(file, text)
	root := doc.Root("the schema").Mapping().
		Only("name", "tick_rate", "revision", "min_revision", "types", "profiles", "aspects", "input", "relay_inputs", "lockstep",
			"records", "channels", "streams", "messages", "removed", "$schema")
	p := parser{Schema: &Schema{
		Name:      root.Need("name").Text(maxNameBytes),
		TickRate:  int(root.Need("tick_rate").Int(1, MaxTickRate)),
		Revision:  int(root.Get("revision").IntOr(1, 1, MaxRevision)),
		RoleNames: []Names{{Name: "owner"}},
	}}
	p.parseNamed(root.Get("types"))
	p.parseProfiles(root.Get("profiles"))
	p.parseAspects(root.Get("aspects"))
	p.parseInput(root)
	p.parseMinRevision(root.Get("min_revision"))
	p.parseRecords(root.Get("records"))
	p.parseChannels(root.Get("channels"), root.Get("streams"))
	p.parseMessages(root.Get("messages"))
	p.parseRemoved(root)

	if mistake := doc.Mistake(); mistake != nil {
		return nil, mistake
	}
	p.Hash = p.hash()
	return p.Schema, nil
}

// parseRemoved reads the names of the record types and roles that have been removed. It must come last, when all
// the present names are known.
func (p *parser) parseRemoved(root document.Mapping) {
	p.Removed = p.typeNames.parseRemoved(root)
	p.typeNames.check()
	p.roleNames.use("owner")
	p.roleNames.parseRemoved(root)
	p.roleNames.check()
}

func (p *parser) parseMinRevision(value document.Value) {
	p.MinRevision = int(value.IntOr(1, 1, int64(p.Revision)))
	if p.Lockstep {
		if p.MinRevision != p.Revision {
			value.Failf("in lockstep every peer must simulate the same game, so min_revision can only be the revision")
		}
		p.MinRevision = p.Revision
	}
}

// parseSince reads "since", the revision that added something. It returns 0 for revision 1, so that writing "since:
// 1" gives the same hash as leaving it out.
func (p *parser) parseSince(keys document.Mapping) int {
	return p.parseRevision(keys.Get("since"), "since")
}

// parseRevision is [parser.parseSince] for any key that names the revision of a change.
func (p *parser) parseRevision(value document.Value, key string) int {
	since := int(value.Int(1, MaxRevision))
	if since > p.Revision {
		value.Failf("%s is %d, but the schema's revision is only %d", key, since, p.Revision)
	}
	if since <= 1 {
		return 0
	}
	if _, known := slices.BinarySearch(p.additionRevisions, since); !known {
		p.additionRevisions = append(p.additionRevisions, since)
		slices.Sort(p.additionRevisions) // which the library has anyway, unlike slices.Insert
	}
	return since
}

// parseListedSince is [parser.parseSince] for an item of a list, whose index must be the same in every revision. So
// an item may not be older than the one before it.
func (p *parser) parseListedSince(keys document.Mapping, previous *int) int {
	since := p.parseSince(keys)
	if since < *previous {
		keys.Failf("this comes after something that was added in revision %d; add to the end of the list, so that no index changes", *previous)
	}
	*previous = since
	return since
}

// declareName reads the name of a new record, message or named type, which must not be in use.
func (p *parser) declareName(key document.Value) string {
	name := key.Identifier()
	if p.typeNames.present[name] || slices.ContainsFunc(builtIns, func(b builtIn) bool { return b.name == name }) {
		key.Failf("%s is already the name of a record, a message or a type", name)
	}
	p.typeNames.use(name)
	return name
}

// parseNamed reads the enums, flags and structs under "types".
func (p *parser) parseNamed(types document.Value) {
	for _, entry := range types.Mapping().Entries {
		name := p.declareName(entry.Key)
		keys := entry.Value.Named("the type "+name).Mapping().Only("enum", "flags", "fields", "renamed_from", "removed")
		kinds := slices.DeleteFunc([]string{"enum", "flags", "fields"}, func(kind string) bool { return !keys.Get(kind).Present() })
		var parts namespace
		var t *DataType
		switch {
		case len(kinds) != 1:
			keys.Failf("the type %s needs exactly one of enum, flags and fields", name)
			return
		case len(p.Named) == MaxTypes:
			entry.Key.Failf("a schema may have %d named types, and this is one more", MaxTypes)
			return
		case keys.Get("enum").Present():
			t = p.parseValues(name, keys.Get("enum"), &parts, newEnum, 2, MaxValues)
		case keys.Get("flags").Present():
			t = p.parseValues(name, keys.Get("flags"), &parts, newFlags, 1, MaxFlags)
		default:
			t = p.parseFields(name, keys.Get("fields"), nil, &parts)
			if len(t.Fields) == 0 {
				keys.Failf("the struct %s needs at least one field", name)
			}
		}
		t.RenamedFrom = p.typeNames.parseRenamedFrom(keys)
		t.Removed = parts.parseRemoved(keys)
		parts.check()
		p.Named = append(p.Named, t)
	}
}

func (p *parser) parseProfiles(profiles document.Value) {
	for _, entry := range profiles.Mapping().Entries {
		name := entry.Key.Identifier()
		every := entry.Value.Named("the profile "+name).Mapping().Only("every").Need("every").Int(1, maxEvery)
		p.profileNames = append(p.profileNames, name)
		p.profiles = append(p.profiles, int(every))
	}
}

// parseAspects reads the aspects, and declares the roles that they name. Unless the schema has its own aspect
// called "owner", it gets one that only a record's owner may see.
func (p *parser) parseAspects(aspects document.Value) {
	for _, entry := range aspects.Mapping().Entries {
		name := entry.Key.Identifier()
		roles := uint32(0)
		list := entry.Value.Named("the aspect " + name).Mapping().Only("roles").Need("roles")
		for _, role := range p.roleNames.parseItems(list, 0, MaxRoles) {
			if role.Name == "owner" && role.RenamedFrom != nil {
				list.Failf("the role owner is built in, so it takes no renamed_from")
			}
			roles |= 1 << declare(&p.RoleNames, role)
		}
		p.AspectNames = append(p.AspectNames, name)
		p.Aspects = append(p.Aspects, roles)
		if max(len(p.RoleNames), len(p.Aspects)) > MaxRoles {
			list.Failf("a schema may have %d roles and %d aspects, and this is more", MaxRoles, MaxRoles)
		}
	}
	p.Roles = presentNames(p.RoleNames)
	if !slices.Contains(p.AspectNames, "owner") {
		p.AspectNames = append(p.AspectNames, "owner")
		p.Aspects = append(p.Aspects, 1)
	}
}

// layoutOf flattens a struct, unless the document has a mistake or the schema would grow too large.
func (p *parser) layoutOf(t *DataType, at document.Value) Layout {
	p.leaves += t.leaves
	if p.leaves > MaxLeaves {
		at.Failf("with %s, the schema's structs hold more than %d values", t.Name, MaxLeaves)
	}
	if !at.Present() {
		t = &DataType{Shape: Struct, Name: t.Name, Align: 1}
	}
	layout := newLayout(t)
	for i := range layout.Leaves {
		if path := layout.Leaves[i].Name; len(path) > MaxPathBytes {
			at.Failf("the path %.64s... is longer than %d bytes", path, MaxPathBytes)
		}
	}
	return layout
}
