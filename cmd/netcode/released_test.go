package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// The first release's tool made the key and the token in testdata/released, and printed this hash for the schema.
func TestTheFirstReleasesSchemaAndKeyFileOpen(t *testing.T) {
	t.Chdir("testdata/released")
	require.Contains(t, tool(t, 0, "schema check --json everything.yaml", ""), `"hash": "288cbede135d8cfb"`)
	require.Contains(t, tool(t, 0, "token show --json --key-file test.key test.token", ""), `"client_id": "77"`)
}
