package main

import (
	"slices"
	"strings"
)

// This file writes the C half of the Godot addon: an adapter for each method, and a list of each struct's fields.

// godotStructs cross as Dictionaries. Each has a list of its fields.
var godotStructs = strings.Fields(`channel_stats client_info conditions connection_stats event hit ice_config ice_event
	memory playback_status send_options session_config session_stats struct_info tick value_info`)

// godotHiddenFields are in no Dictionary, or are put there by hand.
var godotHiddenFields = strings.Fields("event.bytes event.data event.record_type event.message_type")

// godotMembers returns the name of a struct's list of fields.
func godotMembers(structName string) string { return godotStructName(structName) + "_members" }

func godotStructName(structName string) string {
	return strings.TrimSuffix(strings.TrimPrefix(structName, "netcode_"), "_t")
}

// godotFields returns the fields of a struct that a script sees.
func godotFields(s *structure) (fields []declaration) {
	for i, f := range s.fields {
		isSize := i == 0 && f.name == "size"
		if !isSize && f.name != "reserved" && !slices.Contains(godotHiddenFields, godotStructName(s.name)+"."+f.name) {
			fields = append(fields, f)
		}
	}
	return fields
}

// godotField returns a field's member_kind in C, and its type in GDScript.
func godotField(f declaration) (kind, script string) {
	switch {
	case f.base == "netcode_network_simulator_t":
		return "SIMULATOR", "NetcodeSimulator"
	case f.base == "netcode_address_t":
		return "ADDRESS", "String"
	case f.base == "char" && f.pointers > 0:
		return "TEXT", "String"
	case f.base == "char":
		return "CHARS", "String"
	case f.base == "uint8_t" && f.count > 0:
		return "BYTES", "PackedByteArray"
	case f.base == "double" && f.count == 3:
		return "POINT", "Vector3"
	case f.count > 0 || f.pointers > 0:
		return "UNKNOWN", "Variant" // which does not compile, so that the field is not forgotten
	case f.base == "int" && slices.Contains(godotBools, f.name):
		return "BOOL", "bool"
	case f.base == "float" || f.base == "double":
		return strings.ToUpper(f.base), "float"
	case f.base == "uint64_t":
		return "INT64", "int"
	}
	return strings.ToUpper(strings.TrimSuffix(f.base, "_t")), "int"
}

func godotHeader(*api) string {
	var c code
	c.line("// %s\n/* The fields of each struct that crosses as a Dictionary. */", notice)
	c.line("#ifndef NETCODE_GODOT_GENERATED_H\n#define NETCODE_GODOT_GENERATED_H\n\n#include \"structs.h\"\n")
	for _, name := range godotStructs {
		c.line("extern const struct member %s[];", godotMembers(name))
	}
	c.line("\n#endif")
	return c.String()
}

func godotAdapters(a *api) string {
	var c code
	c.line("// %s\n/* The methods that only read their arguments and call the library. */", notice)
	c.line("/* clang-format off */\n#include \"generated.h\"")
	for _, name := range godotStructs {
		s := a.structNamed("netcode_" + name + "_t")
		c.line("\nconst struct member %s[] = {", godotMembers(name))
		for _, f := range godotFields(s) {
			kind, _ := godotField(f)
			c.line("    MEMBER(%s, %s, %s),", s.name, f.name, kind)
		}
		c.line("    {0},\n};")
	}
	methods := a.godotMethods()
	for _, m := range methods {
		m.writeAdapter(&c)
	}
	c.line("\nconst struct method generated_methods[] = {")
	for _, m := range methods {
		c.line("    {%q, %s, %d, %s},", m.short, m.short, len(m.arguments), m.result.kind)
	}
	c.line("    {0},\n};")
	return c.String()
}

func (m *godotMethod) writeAdapter(c *code) {
	c.line("\nstatic void %s(struct call *call) {\n    struct netcode_session_t *session = session_of(call);", m.short)
	for _, statement := range m.statements {
		c.line("    %s", statement)
	}
	c.line("    if (!ok(call)) return;")
	invocation := m.name + "(" + strings.Join(m.passed, ", ") + ")"
	resultType, _, _ := strings.Cut(m.source, m.name+"(")
	switch r := m.result; {
	case r.script == "void":
		c.line("    %s;", invocation)
	case r.value == "":
		c.line("    check(call, %s);", invocation)
	default:
		c.line("    %sresult = %s;", resultType, invocation)
		switch {
		case r.success != "":
			c.line("    if (check(call, %s)) call->result = %s;", r.success, r.value)
		case m.pointers > 0:
			c.line("    call->result = result ? %s : make_empty(%s);", r.value, r.kind)
		default:
			c.line("    call->result = %s;", r.value)
		}
	}
	c.line("}")
}
