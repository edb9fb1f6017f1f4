package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// The C that is generated from the same schema is tested in ctest/.
const awkward = "../../ctest/awkward.yaml"

const program = `package main

import "github.com/libnetcode/libnetcode/replication"

func main() {
	schema, _ := ParseSchema()
	s, _ := replication.NewSession(schema, &replication.Config{}, 0)
	id, _ := s.Create(MatchType_, 0)
	item := GetMatch_(s, id).New.Items[2]
	_, err := SendAsk(s, replication.ToServer, &Ask{If: 0}, replication.SendOptions{})
	print(schema.Name(), " ", item.Int == ClassAB_, item.Int_ == FuncGo, GetMatch(s, id) == nil, MatchSingleton(s) != nil, err == nil)
}
`

func TestGeneratedGoCompilesAndWorks(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the Go compiler")
	}
	folder := t.TempDir()
	generated, own := filepath.Join(folder, "schema.go"), filepath.Join(folder, "main.go")
	require.NoError(t, os.WriteFile(own, []byte(program), 0o600))
	for range 2 {
		tool(t, 0, "gen --lang go --prefix main --out "+generated+" "+awkward, "")
	}
	printed, err := exec.Command("go", "run", generated, own).CombinedOutput()
	require.NoError(t, err, string(printed))
	require.Equal(t, "a*/ \"b` truetruetruetruetrue", string(printed))

	require.Contains(t, tool(t, exitFailed, "gen --lang go --out "+own+" "+awkward, ""), "was not written by netcode gen")
	require.Contains(t, tool(t, exitFailed, "gen --lang cobol "+awkward, ""), "not one of [bevy c csharp go rust ts]")
	require.Contains(t, tool(t, 0, "gen --lang c "+awkward, ""), "struct a_b_match {")
}
