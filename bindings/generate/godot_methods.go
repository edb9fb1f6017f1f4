package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Each function that takes a session first becomes a method in Godot: a C adapter that reads Variants, and a typed
// GDScript method that calls it. This file decides how each parameter and result crosses. A function that has one that
// it does not know is left out, and the tests then ask for it to be written by hand in godot/src.

// The names in these lists have no "netcode_".
var (
	// godotByHand could be generated, but need more than their signatures say.
	godotByHand = strings.Fields(`session_destroy session_poll session_tick session_table ice_poll record_slot
		record_set_present record_rewind_transform record_value`)
	// godotPrivate have an adapter, but their GDScript is written by hand.
	godotPrivate = strings.Fields(`session_receive session_send session_keep_alive
		record_create record_find record_owned_by record_set_parent`)
	// godotGetters return a value, and none of their values is a failure. Those of the session get a "get_".
	godotGetters = strings.Fields(`session_mode session_port session_level session_client_index session_max_clients
		session_draw_time session_refusals session_endings session_client session_connection_stats session_stats
		record_find record_owned_by`)
)

// godotNames are the methods whose usual names Godot already uses, or would mislead there.
var godotNames = map[string]string{
	"session_connect": "connect_with_token", "session_disconnect": "disconnect_from_server",
	"session_ready": "level_ready", "session_load": "load_save", "session_successor": "get_successor",
	"record_transform": "get_transform", "record_drawn_transform": "get_drawn_transform",
}

// godotBools are the parameters and fields that are an int in C and a bool in Godot.
var godotBools = strings.Fields(`in granted resume update late rejoin replay ready is_cut is_event relay_only loopback
	host_transport allow_insecure_joins check_hashes wait_for_ready production ice`)

// godotLookUps maps each parameter that is a name from the schema in Godot to the C function that looks it up.
var godotLookUps = map[string]string{
	"type": "to_record_type", "record_type": "to_record_type", "channel": "to_channel", "role": "to_role",
}

// godotDefaults are for the parameters that may be left out at the end of a call, by "function.parameter" or by name.
var godotDefaults = map[string]string{
	"in": "true", "granted": "true", "resume": "false", "code": "0", "reveal": "0", "held": "PackedByteArray()",
	"session_shutdown.seconds":              "2.0",
	"session_connection_stats.client_index": "-1", "stream_open.size": "NetcodeConstants.STREAM_SIZE_UNKNOWN",
}

// godotByteCounts gives the size of each parameter that points to a fixed number of bytes.
var godotByteCounts = map[string]string{
	"connect_token": "NETCODE_CONNECT_TOKEN_BYTES", "key": "NETCODE_KEY_BYTES", "user_data": "NETCODE_USER_DATA_BYTES",
}

// godotScalars gives the reader, and the type in GDScript, of each C number.
var godotScalars = map[string]struct{ reader, script string }{
	"int": {"to_int", "int"}, "uint32_t": {"to_uint32", "int"}, "int64_t": {"to_int64", "int"},
	"uint64_t": {"to_uint64", "int"}, "double": {"to_double", "float"},
}

type godotMethod struct {
	declaration
	short      string // the name without "netcode_"
	arguments  []godotArgument
	statements []string // C, which reads the arguments and declares the outputs
	passed     []string // C, for the function's parameters
	result     godotResult
}

type godotArgument struct {
	name, script, fallback string
	keys                   *structure // if it is a Dictionary
}

// godotResult is in terms of a C variable named "result".
type godotResult struct {
	success string // a condition, or "" if the function cannot fail
	value   string // a variant, or "" if there is none
	kind    string // for struct method
	script  string
	failure string // what a script gets after a failure, in words
	keys    *structure
}

func (a *api) godotMethods() (methods []*godotMethod) {
	for _, f := range a.functions {
		m := &godotMethod{declaration: f, short: strings.TrimPrefix(f.name, "netcode_")}
		takesSession := len(f.parameters) > 0 && f.parameters[0].base == "netcode_session_t"
		if takesSession && !slices.Contains(godotByHand, m.short) && m.adapt(a) {
			methods = append(methods, m)
		}
	}
	return methods
}

// class returns the script that has the method, or "" if none has. A record's methods pass its id themselves.
func (m *godotMethod) class() string {
	switch {
	case slices.Contains(godotPrivate, m.short):
		return ""
	case strings.HasPrefix(m.short, "record_") && m.parameters[1].name == "id":
		return godotRecordClass
	}
	return godotSessionClass
}

func (m *godotMethod) scriptName() string {
	name, isSession := strings.CutPrefix(m.short, "session_")
	if isSession && slices.Contains(godotGetters, m.short) {
		name = "get_" + name
	}
	if m.class() == godotRecordClass {
		name = strings.TrimPrefix(name, "record_")
	}
	return cmp.Or(godotNames[m.short], name)
}

// adapt fills in the method, and returns whether it could.
func (m *godotMethod) adapt(a *api) bool {
	m.passed = []string{"session"}
	for i := 1; i < len(m.parameters); i++ {
		p := m.parameters[i]
		isRange := p.base == "void" && p.constant && i+1 < len(m.parameters) && m.parameters[i+1].base == "size_t"
		switch {
		case isRange && p.name != "fields" && p.name != "rows": // those are the schema's structs
			m.read(p, "struct bytes ", "to_bytes", "", godotArgument{script: "PackedByteArray"})
			m.passed = append(m.passed, p.name+".data", p.name+".size")
			i++
		case p.pointers == 1 && !p.constant:
			if !m.adaptOutput(a, p) {
				return false
			}
		case m.adaptInput(a, p):
			m.passed = append(m.passed, p.name)
		default:
			return false
		}
	}
	return m.result.kind != "" || m.adaptResult(a)
}

// read adds an argument, and the statement that reads it. more is any further argument of the reader.
func (m *godotMethod) read(p declaration, cType, reader, more string, argument godotArgument) {
	m.statements = append(m.statements,
		fmt.Sprintf("%s%s = %s(call, ARGUMENT(%d), %q%s);", cType, p.name, reader, len(m.arguments), p.name, more))
	argument.name = p.name
	argument.fallback = cmp.Or(godotDefaults[m.short+"."+p.name], godotDefaults[p.name], argument.fallback)
	m.arguments = append(m.arguments, argument)
}

func (m *godotMethod) adaptInput(a *api, p declaration) bool {
	isOptional := slices.Contains(mayBeNull, m.name+"."+p.name)
	pointer := func(cType, reader, more, script, empty string) {
		if isOptional {
			m.read(p, cType, "to_optional_"+reader, more, godotArgument{script: script, fallback: empty})
		} else {
			m.read(p, cType, "to_"+strings.Replace(reader, "bytes", "exact_bytes", 1), more, godotArgument{script: script})
		}
	}
	scalar, isScalar := godotScalars[p.base]
	switch {
	case p.pointers > 1:
		return false
	case p.pointers == 0 && p.base == "int" && slices.Contains(godotBools, p.name):
		m.read(p, "bool ", "to_bool", "", godotArgument{script: "bool"})
	case p.pointers == 0 && p.base == "int" && godotLookUps[p.name] != "":
		m.read(p, "int ", godotLookUps[p.name], "", godotArgument{script: "StringName"})
	case p.pointers == 0 && isScalar:
		m.read(p, p.base+" ", scalar.reader, "", godotArgument{script: scalar.script})
	case p.pointers == 0:
		return false
	case p.base == "char":
		pointer("const char *", "text", "", "String", `""`)
	case p.base == "double":
		pointer("const double *", "point", "", "Variant", "null")
	case p.base == "uint8_t" && godotByteCounts[p.name] != "":
		pointer("const uint8_t *", "bytes", ", "+godotByteCounts[p.name], "PackedByteArray", "PackedByteArray()")
	case sizedStructs[p.base] != "":
		more := fmt.Sprintf(", %s, sizeof *%s", godotMembers(p.base), p.name)
		m.read(p, "const struct "+p.base+" *", "to_sized_struct", more,
			godotArgument{script: "Dictionary", fallback: "{}", keys: a.structNamed(p.base)})
	default:
		return false
	}
	return true
}

// adaptOutput makes a parameter that the function writes into the method's result.
func (m *godotMethod) adaptOutput(a *api, p declaration) bool {
	declared, passed := fmt.Sprintf("struct %s %s;", p.base, p.name), "&"+p.name
	switch {
	case m.result.kind != "":
		return false
	case p.base == "size_t" && m.base == "void":
		declared = "size_t " + p.name + ";"
		m.result = godotBytes("result", p.name)
	case p.base == "uint8_t" && godotByteCounts[p.name] != "":
		declared = fmt.Sprintf("uint8_t %s[%s];", p.name, godotByteCounts[p.name])
		passed = p.name
		m.result = godotBytes(p.name, "sizeof "+p.name)
	case p.base == "netcode_transform_t":
		m.result = godotResult{value: "from_transform(" + passed + ")", kind: "TYPE(TRANSFORM3D)", script: "Transform3D", failure: "the identity"}
	case a.structNamed(p.base) != nil:
		m.result = godotDictionary(a.structNamed(p.base), passed)
	default:
		return false
	}
	m.result.success = "result"
	m.statements = append(m.statements, declared)
	m.passed = append(m.passed, passed)
	// An output that is not last is an array, which its count follows.
	return p.name == m.parameters[len(m.parameters)-1].name
}

func godotBytes(data, size string) godotResult {
	return godotResult{value: fmt.Sprintf("make_bytes(%s, %s)", data, size), kind: "TYPE(PACKED_BYTE_ARRAY)", script: "PackedByteArray", failure: "an empty array"}
}

func godotDictionary(s *structure, pointer string) godotResult {
	value := fmt.Sprintf("from_struct(%s, %s)", godotMembers(s.name), pointer)
	return godotResult{value: value, kind: "TYPE(DICTIONARY)", script: "Dictionary", failure: "an empty Dictionary", keys: s}
}

func (m *godotMethod) adaptResult(a *api) bool {
	isGetter := slices.Contains(godotGetters, m.short)
	number := godotResult{value: "make_int((int64_t)result)", kind: "TYPE(INT)", script: "int"}
	switch {
	case m.pointers == 1 && a.structNamed(m.base) != nil:
		m.result = godotDictionary(a.structNamed(m.base), "result")
		if !isGetter {
			m.result.success = "result"
		}
	case m.pointers > 0:
		return false
	case m.base == "void":
		m.result = godotResult{kind: "TYPE(NIL)", script: "void"}
	case m.base == "double":
		m.result = godotResult{value: "make_float(result)", kind: "TYPE(FLOAT)", script: "float"}
	case isGetter:
		m.result = number
		if m.short == "session_mode" || m.short == "session_client_index" { // for these, 0 would be a valid answer
			m.result.kind = "RESULT_COUNT"
		}
	case slices.Contains(returnsCount, m.name):
		m.result = godotResult{success: "result >= 0", value: number.value, kind: "RESULT_COUNT", script: "int", failure: "-1"}
	case m.base == "uint64_t":
		m.result = godotResult{success: "result != 0", value: number.value, kind: number.kind, script: "int", failure: "0"}
	case m.base == "int":
		m.result = godotResult{success: "result", kind: "RESULT_ERROR", script: "Error"}
	default:
		return false
	}
	return true
}
