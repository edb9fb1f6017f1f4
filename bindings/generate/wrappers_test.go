package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These tests read each binding's hand-written code, and look for every function and event kind of the headers. They
// show that nothing has been forgotten. Each binding's own suite shows that its wrappers work.

// wrapper says where to look for the functions, or for the event kinds, in one binding.
type wrapper struct {
	binding string
	files   []string // patterns, from the repository's root
	// evidence returns the regular expressions that the code must match if it handles a name. A function's name has no
	// "netcode_", and an event kind's is like "client_joined".
	evidence func(name string) []string
	// leftOut maps each reason to the names that the binding leaves out for it. A name may have a * in it.
	leftOut map[string]string
}

const (
	cppFiles    = "include/netcode/*.hpp"
	csharpFiles = "bindings/csharp/Netcode/*.cs"
	unityFile   = "unity/com.libnetcode.netcode/Runtime/NetcodeSession.cs"
	godotFiles  = "godot/src/*.c"
	unrealFiles = "unreal/Netcode/Source/NetcodeRuntime/P*/NetcodeSubsystem.*"
)

// The reasons that several bindings share.
const (
	oldConfig  = "only programs built against netcode 1.4 need these: the _v2 functions take the whole config"
	longerForm = "the binding calls the longer form, which ends in _dual or _named"
	lastError  = "netcode_last_error gives the same cause"
	builtIn    = "the language has its own way"
)

var cppLeftOut = map[string]string{
	"C++ calls these as they are": "destroy_all enable_packet_tagging set_assert_function set_printf_function",
	lastError:                     "*_create_error",
}

var csharpLeftOut = map[string]string{
	oldConfig:  "default_server_config server_create server_create_dual",
	longerForm: "client_create server_create_v2 schema_create",
	lastError:  "*_create_error",
	builtIn:    "address_equal sleep",

	"a config's zeros mean the defaults":                               "default_client_config default_server_config_v2 session_config_init",
	"the library works without them":                                   "init term",
	"misuse throws, and the log goes through netcode_set_log_function": "set_assert_function set_printf_function",
}

var functionWrappers = []wrapper{
	{binding: "C++", files: []string{cppFiles}, evidence: cppCall, leftOut: cppLeftOut},
	{binding: "C#", files: []string{csharpFiles}, evidence: call, leftOut: csharpLeftOut},
	// Unity and Unreal give the game the session of the binding that they are built on.
	{binding: "Unity", files: []string{csharpFiles, unityFile}, evidence: with(call, `public Session Session\b`), leftOut: csharpLeftOut},
	{binding: "Unreal", files: []string{cppFiles, unrealFiles}, evidence: with(cppCall, `netcode::Session\* GetSession\(`), leftOut: cppLeftOut},
	{
		binding: "Rust", files: []string{"bindings/rust/netcode/src/*.rs", "bindings/rust/netcode/src/*/*.rs"}, evidence: call,
		leftOut: map[string]string{
			oldConfig:  "default_server_config server_create server_create_dual",
			longerForm: "client_create server_create_v2 schema_create",
			lastError:  "*_create_error",
			builtIn:    "address_equal address_to_string parse_address sleep server_num_connected_clients",

			"a row is found by its slot in the table":                             "record_data",
			"safe code could go on to use what these end":                         "destroy_all term",
			"misuse is an Err, and the log goes through netcode_set_log_function": "set_assert_function set_printf_function",
		},
	},
	{
		binding: "Lua", files: []string{"bindings/lua/netcode.lua", "bindings/lua/netcode/*.lua"}, evidence: luaCall,
		leftOut: map[string]string{
			oldConfig:  "default_server_config server_create server_create_dual",
			longerForm: "client_create server_create_v2 schema_create",
			lastError:  "*_create_error",

			"an address is a string":                            "address_equal",
			"the binding reads the whole schema at first":       "record_value schema_message_type schema_record_type",
			"LuaJIT cannot enter a callback from compiled code": "set_assert_function set_log_function set_printf_function",
			"objects close when they are collected":             "destroy_all term",
		},
	},
	{
		binding: "Godot", files: []string{godotFiles, "godot/addons/netcode/*.gd", "godot/addons/netcode/generated/*.gd"}, evidence: godotCall,
		leftOut: map[string]string{
			"the addon has only sessions, and not the level of netcode.h": "client_* server_* default_*_config* address_equal parse_address set_token_version",
			longerForm: "schema_create",
			builtIn:    "sleep",

			"the extension reads the whole schema at first":              "record_value schema_struct_index",
			"each session ends with its node":                            "destroy_all",
			"a failure is printed, and so is the log, in Godot's output": "set_assert_function set_printf_function",
		},
	},
	{
		binding: "browser", files: []string{"bindings/web/core/*.go", "bindings/web/src/*.ts"}, evidence: browserCall,
		leftOut: map[string]string{
			"a browser has only sessions, and not the level of netcode.h": "client_* server_* default_*_config* *address* " +
				"*_connect_token set_token_version network_simulator_* enable_packet_tagging",
			"a browser is only a client": "player_* record_veto record_deny_authority record_kept_for to_all_but " +
				"record_set_key record_set_owner record_set_present record_set_priority record_set_room " +
				"session_admit session_reject session_kick session_invite session_*_key session_end_grace session_endings " +
				"session_change_level session_client session_save* session_load session_config_hazards " +
				"record_bind record_unbind record_bound_to session_clip session_*successor",
			"a page has no files, and passes the bytes":                       "playback_open_file stream_*_file",
			"the mode never changes in a browser, so the TypeScript knows it": "session_mode",
			"the gateway's WebRTC link is the only transport":                 "ice_* session_feed session_drain session_port",
			"the core describes the schema and the tables when it starts": "schema_create* schema_destroy schema_*_type schema_channel " +
				"schema_role schema_hash schema_struct* schema_value schema_defaults schema_member_name session_table record_slot record_type record_value",
			"JavaScript has its own objects, errors, console, clock and random numbers": "init term destroy_all session_config_init " +
				"last_error* log_level set_*_function time sleep random_bytes",
			"a call into WebAssembly has no cost that a batch would save": "session_send_batch",
			"it is for choosing a server's machine":                       "session_config_memory",
		},
	},
}

var eventWrappers = []wrapper{
	// C++, C# and Unity pass on the C struct whatever its kind, so they need only the kind's name.
	{binding: "C++", files: []string{cppFiles}, evidence: with(eventConstant, `struct Event : netcode_event_t`)},
	{binding: "C#", files: []string{csharpFiles}, evidence: with(csharpEvent, `bool Poll\(out SessionEvent`)},
	{binding: "Unity", files: []string{csharpFiles, unityFile}, evidence: with(csharpEvent, `Raise\(Received,`)},
	{binding: "Rust", files: []string{"bindings/rust/netcode/src/session/event.rs"}, evidence: eventConstant},
	{
		binding: "Lua", files: []string{"bindings/lua/netcode/events.lua"},
		evidence: func(name string) []string { return []string{`(?s)local keys = \{[^}]*\b` + name + ` = `} },
	},
	{
		binding: "browser", files: []string{"bindings/web/core/events.go", "bindings/web/src/events.ts"},
		evidence: func(name string) []string {
			return []string{`replication\.Event` + pascal(name) + `[,:]`, `type: ("\w+" \| )*"` + name + `"`}
		},
		leftOut: map[string]string{
			"only a server gets these": "client_* join_requested shut_down grace_ended record_written authority_requested save_finished",
		},
	},
	// Each event's signal is generated, but the extension must say what its data is.
	{binding: "Godot", files: []string{"godot/src/session.c"}, evidence: eventConstant},
	{
		binding: "Unreal", files: []string{unrealFiles},
		evidence: func(name string) []string {
			return []string{`case netcode::EventType::` + name + `:`, `OnNativeEvent\.Broadcast\(Event\)`}
		},
		leftOut: map[string]string{
			"Blueprints have no nodes for the feature, so only OnNativeEvent gives these": "bytes stream_* authority_* create_answered " +
				"record_written record_returned grace_ended",
			"the spawner follows the tables, and OnNativeEvent gives these to C++": "record_replaced records_overflowed",
			"these are for debugging in C++, through OnNativeEvent":                "mispredicted desync",
		},
	},
}

func TestEachBindingWrapsEveryFunction(t *testing.T) {
	headers, err := readHeaders()
	require.NoError(t, err)
	var names []string
	for _, f := range headers.functions {
		names = append(names, strings.TrimPrefix(f.name, "netcode_"))
	}
	for _, w := range functionWrappers {
		t.Run(w.binding, func(t *testing.T) { w.check(t, names) })
	}
}

func TestEachBindingHandlesEveryEventKind(t *testing.T) {
	headers, err := readHeaders()
	require.NoError(t, err)
	var names []string
	for _, m := range headers.members(events) {
		names = append(names, m.short)
	}
	for _, w := range eventWrappers {
		t.Run(w.binding, func(t *testing.T) { w.check(t, names) })
	}
}

// check requires that each name is either handled or left out, and that the list of what is left out is up to date.
func (w wrapper) check(t *testing.T, names []string) {
	code := w.readCode(t)
	var leftOut []string
	for _, patterns := range w.leftOut {
		leftOut = append(leftOut, strings.Fields(patterns)...)
	}

	for _, name := range names {
		var missing []string
		for _, expression := range w.evidence(name) {
			if !regexp.MustCompile(expression).MatchString(code) {
				missing = append(missing, expression)
			}
		}
		isListed := matchesAny(leftOut, name)
		if len(missing) > 0 && !isListed {
			t.Errorf("%s lacks %s: nothing matches %s. Wrap it, or add it to leftOut with a reason", w.binding, name, missing)
		}
		if len(missing) == 0 && isListed {
			t.Errorf("%s has %s, so take it out of leftOut", w.binding, name)
		}
	}
	for _, pattern := range leftOut {
		isUsed := slices.ContainsFunc(names, func(name string) bool { return matchesAny([]string{pattern}, name) })
		assert.True(t, isUsed, "%s leaves out %s, which the headers do not have", w.binding, pattern)
	}
}

// commentLine matches a line that is only a comment, in any binding's language. A Go directive is not a comment.
var commentLine = regexp.MustCompile(`(?m)^\s*(//[/!]? |-- |/\*|\* ).*$`)

// rawDeclarations are generated, and name every function whether or not it is wrapped.
var rawDeclarations = []string{"Raw.g.cs", "raw.lua"}

func (w wrapper) readCode(t *testing.T) string {
	var code strings.Builder
	for _, pattern := range w.files {
		paths, err := filepath.Glob("../../" + pattern)
		require.NoError(t, err)
		require.NotEmpty(t, paths, pattern)
		for _, path := range paths {
			if slices.Contains(rawDeclarations, filepath.Base(path)) {
				continue
			}
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			code.Write(commentLine.ReplaceAll(text, nil))
		}
	}
	return code.String()
}

// with adds an expression that the code must match for every name.
func with(evidence func(string) []string, expression string) func(string) []string {
	return func(name string) []string { return append(evidence(name), expression) }
}

func call(name string) []string { return []string{`netcode_` + name + `\b`} }

// cppCall allows for the macros in netcode.h that turn a usual name into its _v2 function.
func cppCall(name string) []string { return call(strings.TrimSuffix(name, "_v2")) }

// luaCall allows for the loop that wraps netcode_player_set_role with each of its endings.
func luaCall(name string) []string {
	if ending, found := strings.CutPrefix(name, "player_set_role"); found {
		return append(call("player_set_role"), `"`+ending+`"`)
	}
	return call(name)
}

// godotMethodNames are the extension's methods that call a C function of another name. An empty one means that the
// extension calls the function for itself.
var godotMethodNames = map[string]string{
	"init": "", "term": "", "set_log_function": "", "session_config_init": "", "schema_destroy": "", "address_to_string": "",
	"random_bytes": "random_key", "schema_create_named": "schema_create", "schema_struct": "schema_structs",
	"schema_value": "schema_values", "schema_member_name": "schema_members", "schema_max_encoded_bytes": "schema_encode",
	"schema_message_type": "message_send", "schema_role": "player_set_role",
	"record_data": "record_get", "record_drawn": "record_get", "record_slot": "record_column",
	"session_table": "session_ids", "session_drawn_transforms": "session_transforms",
}

// godotCall looks for C that calls the function, and for GDScript that calls the extension's method.
func godotCall(name string) []string {
	method, isRenamed := godotMethodNames[name]
	if !isRenamed {
		method = strings.TrimPrefix(name, "network_")
	}
	if method == "" {
		return call(name)
	}
	return append(call(name), `\.`+method+`\(`)
}

// browserExports are the core's exports whose names do not follow from the C function's.
var browserExports = map[string]string{
	"session_create": "start", "session_destroy": "close", "session_connection_stats": "stats",
	"input_set": "setInput", "input_get": "input", "record_data": "row", "record_drawn": "drawnRow",
	"channel_send": "sendBytes", "message_send": "sendMessage", "request_send": "sendRequest", "request_respond": "respond",
	"engine_state_save": "saveEngineState", "engine_state_load": "loadEngineState",
	"recording_start": "startRecording", "recording_stop": "stopRecording",
	"playback_open": "play", "playback_seek": "seek", "playback_set_speed": "setSpeed", "playback_status": "playbackStatus",
	"stream_open": "openStream", "stream_write": "writeStream", "stream_finish": "finishStream",
	"stream_accept": "acceptStream", "stream_cancel": "cancelStream", "stream_progress": "streamProgress",
	"channel_space": "channelSpace", "channel_stats": "channelStats", "library_version": "libraryVersion",
	"schema_encode": "encode", "schema_decode": "decode", "schema_max_encoded_bytes": "maxEncodedBytes",
}

// browserCall looks for an export of the Go core, and for TypeScript that calls it. The browser does not use the C
// library: netcode_record_owned_by is its export ownedBy.
func browserCall(name string) []string {
	export := cmp.Or(browserExports[name], name)
	kind, rest, _ := strings.Cut(export, "_")
	if kind == "session" || kind == "record" {
		export = rest[:1] + pascal(rest)[1:]
	}
	return []string{`//go:wasmexport ` + export + `\n`, `\(\s*"` + export + `"`}
}

func eventConstant(name string) []string {
	return []string{`NETCODE_EVENT_` + strings.ToUpper(name) + `\b`}
}

func csharpEvent(name string) []string {
	return []string{`enum SessionEventType\s*\{[^}]*\b` + pascal(name) + ` = `}
}
