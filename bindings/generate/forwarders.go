package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A forwarder is a C function that only checks its arguments and calls Go: netcode_NAME calls the export lnc_go_NAME.
// One is written for each function that takes a session first, unless a hand-written file in capi defines it.
//
// By default, a forwarder fails with 0 and treats its parameters like this:
//
//   - A pointer must not be NULL.
//   - A "const void *" before a size_t is a range of bytes, and may be NULL if the size is 0.
//   - A struct in sizedStructs is copied, and NULL means all zeros.
//
// The lists below have the exceptions.

const forwardersPath = "../../capi/forwarders.c"

// returnsCount lists the functions that fail with -1, since 0 is a result. The Go export returns nothing. It takes one
// more pointer, and stores the count there if it succeeds.
var returnsCount = []string{
	"netcode_channel_space", "netcode_record_kept_for", "netcode_record_rewind", "netcode_session_raycast",
	"netcode_engine_state_load", "netcode_record_rewind_transform", "netcode_session_corrected",
	"netcode_record_bound_to", "netcode_session_successor", "netcode_stream_progress", "netcode_stream_write",
}

// mayBeNull lists the pointers that are optional, as "function.parameter".
var mayBeNull = []string{
	"netcode_engine_state_load.data", "netcode_session_corrected.ids", "netcode_session_add_successor.address", "netcode_session_place.keys",
	"netcode_player_set_viewpoint.position", "netcode_session_change_level.name", "netcode_session_invite.address",
	"netcode_session_invite.user_data", "netcode_session_kick.text", "netcode_session_reject.text", "netcode_session_shutdown.text",
}

// neverNull lists the ranges of bytes that need a pointer even if their size is 0.
var neverNull = []string{"netcode_input_set.fields"}

// sizedStructs are the structs that begin with their size, with what an error calls each.
var sizedStructs = map[string]string{
	"netcode_conditions_t": "conditions", "netcode_ice_config_t": "ICE config", "netcode_send_options_t": "send options",
}

// definition matches the start of a public function in a C file.
var definition = regexp.MustCompile(`(?m)^(?:\w[\w *]*[ *])?(netcode_\w+)\(`)

// readHandWritten returns the names of the public functions that capi's hand-written C files define.
func readHandWritten() (names []string, err error) {
	paths, err := filepath.Glob("../../capi/*.c")
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if filepath.ToSlash(path) == forwardersPath {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for _, match := range definition.FindAllStringSubmatch(string(text), -1) {
			names = append(names, match[1])
		}
	}
	return names, nil
}

func forwarders(a *api) string {
	var c code
	c.line("// %s", notice)
	c.line(`/*
 * The functions of netcode_session.h that only check their arguments and call Go. netcode_NAME calls lnc_go_NAME, which
 * is in one of this folder's Go files. To write one by hand, define it in another C file and generate this one again.
 */
/* clang-format off */
#include "session.h"`)
	for _, f := range a.functions {
		takesSession := len(f.parameters) > 0 && f.parameters[0].base == "netcode_session_t"
		if takesSession && !slices.Contains(a.handWritten, f.name) {
			c.forwarder(f)
		}
	}
	return c.String()
}

func (c *code) forwarder(f declaration) {
	isCount := slices.Contains(returnsCount, f.name)
	isVoid := f.base == "void" && f.pointers == 0
	failure := "0"
	switch {
	case isCount:
		failure = "-1"
	case f.pointers > 0:
		failure = "NULL"
	}
	fail := "return " + failure + ";"
	if isVoid {
		fail = "return;"
	}

	c.line("\n%s {", f.source)
	c.line("    USE(s, session);")
	c.line("    if (!s) %s", fail)
	arguments := c.checkParameters(f, fail)
	export := "lnc_go_" + strings.TrimPrefix(f.name, "netcode_")
	switch {
	case isVoid:
		c.line("    int ok = 0;")
		c.line("    IN_GO(ok = %s(%s));", export, arguments)
		c.line("    lnc_session_flush_log(session, ok);")
	case isCount:
		c.line("    %s = -1;", cDeclaration(f.result(), "count"))
		c.line("    IN_GO(%s(%s, &count));", export, arguments)
		c.line("    lnc_session_flush_log(session, count >= 0);")
		c.line("    return count;")
	default:
		c.line("    %s = %s;", cDeclaration(f.result(), "result"), failure)
		c.line("    IN_GO(result = %s(%s));", export, arguments)
		c.line("    lnc_session_flush_log(session, result != %s);", failure)
		c.line("    return result;")
	}
	c.line("}")
}

// checkParameters writes the checks of a function's parameters, and returns the arguments for its Go export.
func (c *code) checkParameters(f declaration, fail string) string {
	arguments := []string{"&s->shared"}
	for i := 1; i < len(f.parameters); i++ {
		p := f.parameters[i]
		qualified := f.name + "." + p.name
		isBytes := p.base == "void" && p.constant && i+1 < len(f.parameters) && f.parameters[i+1].base == "size_t"
		argument := p.name
		switch {
		case p.pointers == 0:
		case sizedStructs[p.base] != "":
			c.line("    struct %s %s_copy = {0};", p.base, p.name)
			c.line("    if (%s && !lnc_copy_sized(&%[1]s_copy, sizeof %[1]s_copy, %[1]s, %q)) %s", p.name, sizedStructs[p.base], fail)
			argument = "&" + p.name + "_copy"
		case isBytes:
			i++ // the size is passed with the pointer
			size := f.parameters[i].name
			if slices.Contains(neverNull, qualified) {
				c.line("    if (!CHECK_POINTER(%s)) %s", p.name, fail)
			} else {
				c.line("    if (!CHECK_BYTES(%s, %s)) %s", p.name, size, fail)
			}
			argument = fmt.Sprintf("BYTES_FOR_GO(%s, %s)", p.name, size)
		default:
			if !slices.Contains(mayBeNull, qualified) {
				c.line("    if (!CHECK_POINTER(%s)) %s", p.name, fail)
			}
			if p.constant { // cgo declares its exports without const
				argument = fmt.Sprintf("(%s)%s", cDeclaration(cType{base: p.base, pointers: p.pointers}, ""), p.name)
			}
		}
		arguments = append(arguments, argument)
	}
	return strings.Join(arguments, ", ")
}

// cDeclaration declares a variable of a type. With no name, it gives the type as a cast spells it.
func cDeclaration(t cType, name string) string {
	base := t.base
	if strings.HasPrefix(base, "netcode_") {
		base = "struct " + base
	}
	if t.constant {
		base = "const " + base
	}
	return base + " " + strings.Repeat("*", t.pointers) + name
}
