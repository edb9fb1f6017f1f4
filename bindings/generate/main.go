// Command generate writes everything that only repeats the C headers: each binding's raw declarations and enums, most of
// Godot's methods, the C functions that forward to Go, and a check that C's constants equal Go's. Run
// "go generate ./bindings/..." after changing a header.
//
// Its tests fail if a generated file is stale, if the C compiler disagrees with a layout, or if a binding's hand-written
// wrapper lacks a function or an event kind.
package main

//go:generate go run .

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/moby/sys/atomicwriter"
)

const (
	notice = "Code generated from the headers by bindings/generate. DO NOT EDIT."
	module = "github.com/libnetcode/libnetcode/"
)

// outputs are by their paths from this folder.
var outputs = map[string]func(*api) string{
	"../csharp/Netcode/Raw.g.cs":     csharpFunctions,
	"../csharp/Netcode/Structs.g.cs": csharpStructs,
	"../csharp/Netcode/Enums.g.cs":   csharpEnums,
	"../csharp/Tests/Layouts.g.cs":   csharpLayouts,
	"../lua/netcode/raw.lua":         lua,
	"../rust/netcode-sys/src/raw.rs": rust,
	"../web/core/names.go":           webCoreNames,
	"../web/src/names.ts":            webTypeScriptNames,

	forwardersPath:                    forwarders,
	"../../capi/constants.go":         constantsCheck,
	"../../capi/constants_ice.go":     iceConstantsCheck,
	"../../include/netcode/enums.hpp": cppEnums,

	"../../unreal/Netcode/Source/NetcodeRuntime/Public/NetcodeEnums.h": unrealEnums,

	"../../godot/src/generated.c":    godotAdapters,
	"../../godot/src/generated.h":    godotHeader,
	godotScripts + "config.gd":       godotConfig,
	godotScripts + "constants.gd":    godotConstants,
	godotScripts + "event.gd":        godotEvent,
	godotScripts + "record_base.gd":  godotRecord,
	godotScripts + "session_base.gd": godotSession,
	godotScripts + "tick.gd":         godotTick,

	o3deCode + "Include/LibNetcode/Structs.g.h":       o3deStructsHeader,
	o3deCode + "Include/LibNetcode/SessionCalls.g.h":  o3deRequestsHeader,
	o3deCode + "Include/LibNetcode/SessionEvents.g.h": o3deEventsHeader,
	o3deCode + "Source/Structs.g.cpp":                 o3deStructsSource,
	o3deCode + "Source/ReflectStructs.g.cpp":          o3deStructsReflection,
	o3deCode + "Source/SessionForwarder.g.h":          o3deForwarderHeader,
	o3deCode + "Source/SessionForwarder.g.cpp":        o3deForwarder,
	o3deCode + "Source/SessionCalls.g.inl":            o3deRequestEvents,
	o3deCode + "Source/SessionEvents.g.inl":           o3deEventsList,
}

func main() {
	headers, err := readHeaders()
	if err != nil {
		log.Fatal(err)
	}
	for path, write := range outputs {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			log.Fatal(err)
		}
		if err := atomicwriter.WriteFile(path, []byte(write(headers)), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// code is a file that is being written.
type code struct{ strings.Builder }

func (c *code) line(format string, args ...any) { fmt.Fprintf(&c.Builder, format+"\n", args...) }

// comment writes each line of a header's comment after a prefix.
func (c *code) comment(prefix, text string) {
	for line := range strings.Lines(text) {
		c.line("%s", strings.TrimRight(prefix+line, " \n"))
	}
}

func joined[T any](items []T, render func(T) string) string {
	rendered := make([]string, len(items))
	for i, item := range items {
		rendered[i] = render(item)
	}
	return strings.Join(rendered, ", ")
}
