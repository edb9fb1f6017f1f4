package docs_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
)

// godot/check runs these files in the engine.
func TestEachGodotSampleIsPartOfAProject(t *testing.T) {
	project := squeeze(joined(t, "../godot/sample/*.gd", "../godot/sample/*.netcode", "../godot/tests/manual_tests.gd"))
	samples := regexp.MustCompile("(?s)```(?:gdscript|yaml)\n(.*?)```").FindAllStringSubmatch(joined(t, "godot.md"), -1)
	require.NotEmpty(t, samples)
	for _, sample := range samples {
		require.Contains(t, project, squeeze(sample[1]))
	}
}
