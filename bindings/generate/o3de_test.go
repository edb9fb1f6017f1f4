package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A C++ game has the whole session. A script has only the gem's buses, so those must reach each function that takes one.
func TestO3DEsScriptsReachEverySessionFunction(t *testing.T) {
	headers, err := readHeaders()
	require.NoError(t, err)
	var names []string
	for _, f := range headers.functions {
		if takesSessionFirst(f) {
			names = append(names, strings.TrimPrefix(f.name, "netcode_"))
		}
	}
	wrapper{
		binding: "O3DE", files: []string{"o3de/LibNetcode/Code/Source/*.cpp"},
		evidence: func(name string) []string { return []string{`netcode_` + name + `\(`} },
		leftOut: map[string]string{
			"the C++ wrapper's objects call these":                      "session_destroy session_keep_alive",
			"the gem reads the whole schema at first":                   "record_value",
			"a script's own calls cost more than a batch of them saves": "session_send_batch session_transforms",
		},
	}.check(t, names)
}

func TestO3DEsRequestsAreNamedVerbFirst(t *testing.T) {
	for function, request := range map[string]string{
		"netcode_record_set_owner":     "SetRecordOwner",
		"netcode_session_client_index": "GetClientIndex",
		"netcode_session_kick":         "Kick",
		"netcode_engine_state_save":    "SaveEngineState",
	} {
		require.Equal(t, request, o3deName(function))
	}
}
