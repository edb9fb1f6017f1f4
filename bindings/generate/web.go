package main

import (
	"fmt"
	"strconv"
	"strings"
)

// The browser names events, reasons and results with strings. Its core, in Go, writes them, and its TypeScript declares them.

// webMembers leaves out NETCODE_REASON_NONE, which no event of the browser's carries.
func (a *api) webMembers(e enum) (members []member) {
	for _, m := range a.members(e) {
		if m.short != "none" {
			members = append(members, m)
		}
	}
	return members
}

func webCoreNames(a *api) string {
	var c code
	c.line("// %s\n\n//go:build wasip1\n\npackage main\n\nimport (\n\t%q\n\t%q\n)", notice, module+"netcode", module+"replication")
	writeFunction := func(name, goType string, e enum) {
		c.line("\nfunc %s(value %s) string {\n\tswitch value {", name, goType)
		for _, m := range a.webMembers(e) {
			c.line("\tcase %s:\n\t\treturn %q", a.goConstant(m.name), m.short)
		}
		c.line("\t}\n\treturn \"\"\n}")
	}
	writeFunction("eventName", "replication.EventKind", events)
	writeFunction("reasonName", "replication.Reason", reasons)
	writeFunction("refusalName", "netcode.Refusal", refusals)
	writeFunction("streamResultName", "replication.StreamResult", streamResults)
	return c.String()
}

func webTypeScriptNames(a *api) string {
	var c code
	c.line("// %s", notice)
	writeUnion := func(name, doc string, e enum) {
		c.line("\n/** %s They are the C API's `NETCODE_%s` values. */", doc, e.prefix)
		var names []string
		for _, m := range a.webMembers(e) {
			names = append(names, strconv.Quote(m.short))
		}
		// Prettier keeps a union on one line if it fits.
		union := fmt.Sprintf("export type %s = %s;", name, strings.Join(names, " | "))
		if len(union) > 120 {
			union = fmt.Sprintf("export type %s =\n  | %s;", name, strings.Join(names, "\n  | "))
		}
		c.line("%s", union)
	}
	writeUnion("EventName", "The kinds of event, with those that a browser never gets.", events)
	writeUnion("Reason", "Why a connection ended or a join was refused.", reasons)
	writeUnion("Refusal", "Why a datagram was refused.", refusals)
	writeUnion("StreamResult", streamResults.doc, streamResults)
	return c.String()
}
