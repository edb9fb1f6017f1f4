package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// This file writes the GDScript half of the Godot addon. The headers' comments become the editor's help.

const (
	godotScripts      = "../../godot/addons/netcode/generated/"
	godotSessionClass = "NetcodeSessionBase"
	godotRecordClass  = "NetcodeRecordBase"
)

// godotEnums gives the name of the enum for each prefix. Other constants stand alone.
var godotEnums = map[string]string{
	"CONGESTION_": "Congestion", "ERROR_": "ErrorCode", "EVENT_": "EventType", "EXTENSION_": "Extension",
	"ICE_EVENT_": "IceEventType", "ICE_FAILURE_": "IceFailure", "KIND_": "ValueKind", "LOG_LEVEL_": "LogLevel",
	"MULTIPATH_": "Multipath", "PREDICTION_": "Prediction", "REASON_": "Reason", "REFUSED_": "Refusal", "REVEAL_": "Reveal",
	"SESSION_": "Mode", "STREAM_": "StreamResult", "STRUCT_": "StructKind", "SUCCESSOR_": "SuccessorStatus",
	"TRANSFORM_": "TransformPart", "VISIBILITY_": "Visibility", "WIRE_": "Wire",
}

// godotLeftOutConstants matches the constants of the level below sessions, which the addon does not wrap.
var godotLeftOutConstants = regexp.MustCompile(`^NETCODE_(OK|ERROR|MAC_BYTES|MAX_CLIENTS|MAX_PACKET_SIZE|(ADDRESS|CLIENT|SERVER)_\w+)$`)

// godotSignals are the events whose usual names would be poor ones for a signal.
var godotSignals = map[string]string{"message": "message_received", "bytes": "bytes_received", "response": "response_received"}

// godotFieldEnums gives the enum of each int in the config or an event that has one.
var godotFieldEnums = map[string]string{"congestion": "Congestion", "multipath": "Multipath", "accept_only": "Wire", "type": "EventType", "reason": "Reason"}

// godotSessionSettings are the fields of the config that the session node decides.
var godotSessionSettings = strings.Fields("mode allow_insecure_joins production")

// godotTerms gives what the help says in place of a C name that is not a generated method's.
var godotTerms = map[string]string{
	"netcode_session_receive": "the start of a frame", "netcode_session_send": "the end of the frame",
	"netcode_session_destroy": "[method NetcodeSession.stop]", "netcode_session_drain": "[signal NetcodeSession.datagram_ready]",
	"netcode_client_info_t": "[method NetcodeSessionBase.get_client]", "netcode_record_data": "[method NetcodeSession.get_record]",
	"netcode_record_rewind": "[method NetcodeRecord.rewind]", "netcode_session_raycast": "[method NetcodeSession.raycast]",
	"netcode_request_respond": "[method NetcodeSession.request_respond]", "netcode_session_corrected": "[method NetcodeSession.get_corrected]",
	"netcode_last_error": "[method Netcode.get_last_error]", "netcode_record_find": "[method NetcodeSession.find_record]",
	"netcode_record_owned_by": "[method NetcodeSession.get_owned]", "netcode_schema_decode": "[method NetcodeSchema.decode]",
	"netcode_ice_poll": "[signal NetcodeSession.ice_changed]",
}

// godotResults matches the headers' words for an output parameter, which in Godot is the result.
var godotResults = strings.NewReplacer(
	"Writes where", "Returns where", ", and writes its size to bytes", "", "or returns NULL", "or returns an empty Dictionary",
	"Returns NULL if", "Returns an empty Dictionary if", "for NULL", "for null", "is three doubles", "is a Vector2 or a Vector3",
	"NULL restores", "null restores", "NULL means", "An empty value means", "NULL or zeros turn", "An empty Dictionary turns",
	"the struct of", "a Dictionary of",
	"be NULL", "be empty", "or NULL", "or empty", "is NULL", "is empty", "pass NULL and 0", "pass nothing",
)

var (
	godotWord = regexp.MustCompile(`\b(netcode|NETCODE)_\w+`)
	// godotCSentence matches a sentence that is only about C's memory.
	godotCSentence = regexp.MustCompile(` (The memory belongs|It writes NETCODE_|The result is as for|The next call overwrites|Output only|Zero the struct)[^.]*\.`)
)

// godotHelp writes comments for the editor's help.
type godotHelp struct {
	code
	links map[string]string
}

func newGodotHelp(a *api) *godotHelp {
	h := &godotHelp{links: map[string]string{}}
	for _, k := range a.constants {
		if !godotLeftOutConstants.MatchString(k.name) {
			h.links[k.name] = "[constant NetcodeConstants." + strings.TrimPrefix(k.name, "NETCODE_") + "]"
		}
	}
	for _, m := range a.godotMethods() {
		if m.class() != "" {
			h.links[m.name] = "[method " + m.class() + "." + m.scriptName() + "]"
		}
	}
	for prefix, name := range godotEnums {
		h.links["NETCODE_"+strings.TrimSuffix(prefix, "_")] = "[enum NetcodeConstants." + name + "]"
		for _, m := range a.members(enum{prefix: prefix}) {
			h.links[m.name] = "[code]Netcode." + name + "." + godotMember(m) + "[/code]"
		}
	}
	h.line("# %s", notice)
	return h
}

// help writes a header's comment, with links in place of C's names, and wraps it.
func (h *godotHelp) help(indent, text string) {
	if text == "" {
		return
	}
	text = strings.Join(strings.Fields(strings.ReplaceAll(text, "\n\n", " [br][br] ")), " ")
	text = godotResults.Replace(godotCSentence.ReplaceAllString(text, ""))
	text = godotWord.ReplaceAllStringFunc(text, func(word string) string {
		// A link is one word until the text has been wrapped.
		return strings.ReplaceAll(cmp.Or(h.links[word], godotTerms[word], "[code]"+word+"[/code]"), " ", "\x00")
	})
	const width = 96
	line := "##"
	for word := range strings.FieldsSeq(text) {
		if len(line)+1+len(word) > width {
			h.line("%s%s", indent, line)
			line = "##"
		}
		line += " " + strings.ReplaceAll(word, "\x00", " ")
	}
	h.line("%s%s", indent, line)
}

func godotKeys(intro string, s *structure) string {
	text := "\n\n" + intro
	for _, f := range godotFields(s) {
		_, script := godotField(f)
		text += fmt.Sprintf(" [br]- [code]%s[/code] (%s) %s", f.name, script, f.doc)
	}
	return text
}

// godotMember returns the name of an enum's member, which cannot start with a digit.
func godotMember(m member) string {
	if unicode.IsDigit(rune(m.short[0])) {
		return "V" + m.short
	}
	return strings.ToUpper(m.short)
}

func godotConstants(a *api) string {
	h := newGodotHelp(a)
	h.line("class_name NetcodeConstants\nextends RefCounted\n## The library's constants. [Netcode] has them all, as in [code]Netcode.Mode.CLIENT[/code].")
	var inEnums []string
	for _, e := range enums {
		if godotEnums[e.prefix] == "" {
			continue
		}
		h.line("")
		h.help("", e.doc)
		h.line("enum %s {", godotEnums[e.prefix])
		for _, m := range a.members(e) {
			h.help("\t", m.doc)
			h.line("\t%s = %d,", godotMember(m), m.value)
			inEnums = append(inEnums, m.name)
		}
		h.line("}")
	}
	h.line("")
	for _, k := range a.constants {
		if !slices.Contains(inEnums, k.name) && !godotLeftOutConstants.MatchString(k.name) {
			h.help("", k.doc)
			h.line("const %s: int = %d", strings.TrimPrefix(k.name, "NETCODE_"), k.value)
		}
	}
	return h.String()
}

func godotSession(a *api) string {
	h := newGodotHelp(a)
	h.line(`@abstract
class_name NetcodeSessionBase
extends Node
## The signals and methods of [NetcodeSession] that follow the C API one for one.
##
## A method that fails prints the cause, which [method Netcode.get_last_error] also gives. A full
## queue is [constant ERR_BUSY], and is not printed.
`)
	for _, m := range a.members(events) {
		h.help("", m.doc)
		h.line("signal %s(event: NetcodeEvent)", cmp.Or(godotSignals[m.short], m.short))
	}
	h.line("\nconst _SIGNALS: Dictionary[int, StringName] = {")
	for _, m := range a.members(events) {
		h.line("\tNetcodeConstants.EventType.%s: &%q,", strings.ToUpper(m.short), cmp.Or(godotSignals[m.short], m.short))
	}
	h.line("}\n\nvar _native := NetcodeNative.new()")
	h.methods(a, godotSessionClass)
	return h.String()
}

func godotRecord(a *api) string {
	h := newGodotHelp(a)
	h.line(`@abstract
class_name NetcodeRecordBase
extends RefCounted
## The methods of [NetcodeRecord] that follow the C API one for one.

var _native: NetcodeNative
var _id: int`)
	h.methods(a, godotRecordClass)
	return h.String()
}

func (h *godotHelp) methods(a *api, class string) {
	for _, m := range a.godotMethods() {
		if m.class() == class {
			m.writeScript(h)
		}
	}
}

// godotParameters renames the parameters whose names GDScript or Node already uses.
var godotParameters = map[string]string{"in": "inside", "owner": "owner_index", "name": "label", "save": "bytes"}

func (m *godotMethod) writeScript(h *godotHelp) {
	doc := m.doc
	declared := make([]string, len(m.arguments))
	passed := make([]string, len(m.arguments))
	mayBeLeftOut := true
	for i, argument := range slices.Backward(m.arguments) {
		passed[i] = cmp.Or(godotParameters[argument.name], argument.name)
		declared[i] = passed[i] + ": " + argument.script
		mayBeLeftOut = mayBeLeftOut && argument.fallback != ""
		if mayBeLeftOut {
			declared[i] += " = " + argument.fallback
		}
		if argument.keys != nil {
			doc += godotKeys("[param "+passed[i]+"] may have these keys:", argument.keys)
		}
		if argument.name == "path" {
			passed[i] = "ProjectSettings.globalize_path(path)" //nolint:misspell // that is the name of Godot's method
		}
	}
	if m.class() == godotRecordClass {
		declared = declared[1:]
		passed[0] = "_id"
	}
	if m.result.keys != nil {
		doc += godotKeys("The result has these keys:", m.result.keys)
	}
	if m.result.success != "" && m.result.failure != "" {
		doc += "\n\nAfter a failure, the result is " + m.result.failure + "."
	}
	h.line("\n")
	h.help("", strings.TrimSpace(doc))
	h.line("func %s(%s) -> %s:", m.scriptName(), strings.Join(declared, ", "), m.result.script)
	verb := "return "
	if m.result.script == "void" {
		verb = ""
	}
	h.line("\t%s_native.%s(%s)", verb, m.short, strings.Join(passed, ", "))
}

// variable declares a field of a struct, which starts as all zeros.
func (h *godotHelp) variable(annotation string, f declaration) {
	_, script := godotField(f)
	if name := godotFieldEnums[f.name]; name != "" {
		script = "NetcodeConstants." + name
	}
	h.help("", f.doc)
	h.line("%svar %s: %s", annotation, f.name, script)
}

func godotConfig(a *api) string {
	h := newGodotHelp(a)
	h.line(`class_name NetcodeConfig
extends Resource
## The settings of a [NetcodeSession] or a [NetcodeMultiplayerPeer], which are read when it starts.
##
## A setting that is 0 or empty has its default. Set the keys from code: they are never saved in a
## scene, so that none ships with the game.
`)
	var names []string
	for _, f := range godotFields(a.structNamed("netcode_session_config_t")) {
		if slices.Contains(godotSessionSettings, f.name) {
			continue
		}
		annotation := "@export "
		if kind, _ := godotField(f); kind == "BYTES" || kind == "SIMULATOR" {
			annotation = ""
		}
		h.variable(annotation, f)
		names = append(names, f.name)
	}
	h.line("\nconst _SETTINGS: Array[StringName] = [")
	for _, name := range names {
		h.line("\t&%q,", name)
	}
	h.line("]")
	return h.String()
}

// godotValueClass returns a writer of a class that has a struct's fields, and the extra ones, and is made from a
// Dictionary.
func godotValueClass(structName, class, brief, extra string) func(*api) string {
	return func(a *api) string {
		h := newGodotHelp(a)
		h.line("class_name %s\nextends RefCounted", class)
		h.help("", brief)
		h.line("")
		for _, f := range godotFields(a.structNamed(structName)) {
			h.variable("", f)
		}
		h.line("%s\n\nfunc _init(fields: Dictionary = {}) -> void:\n\tfor member: StringName in fields:\n\t\tset(member, fields[member])", extra)
		return h.String()
	}
}

var godotTick = godotValueClass("netcode_tick_t", "NetcodeTick", "One fixed step of the game.", "")

var godotEvent = godotValueClass("netcode_event_t", "NetcodeEvent",
	"Something that has happened in a session.\n\nEach signal of [NetcodeSessionBase] says which members apply. The others are 0, -1 or empty.",
	`## The record that has [member record_id], or null if that is 0. It may have gone already.
var record: NetcodeRecord
## The name of the record's type.
var record_type: StringName
## The name of the message's type.
var message_type: StringName
## A [Dictionary] for a message, a response, a row or a client that asks to join. A
## [PackedByteArray] for raw bytes, a stream's bytes or a save. Otherwise it is a [String].
var data: Variant
`)
