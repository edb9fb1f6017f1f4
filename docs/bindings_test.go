package docs_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
)

// Each binding's suite compiles these programs. The suites also compile or run the other samples themselves: those of
// cpp.md, lua.md, unity.md and web.md.
func TestEachBindingsSampleIsPartOfAProgram(t *testing.T) {
	for _, guide := range []struct {
		page, language string
		programs       []string
	}{
		{"rust.md", "rust", []string{"../bindings/rust/arena/src/main.rs", "../bindings/rust/tests/tests/prediction.rs"}},
		{"bevy.md", "rust", []string{"../bindings/rust/bevy/walk/build.rs", "../bindings/rust/bevy/*/src/*.rs"}},
		{"bevy.md", "yaml", []string{"../bindings/rust/bevy/walk/walk.yaml"}},
		{"macroquad.md", "rust", []string{"../bindings/rust/macroquad/src/*.rs"}},
		{"unreal.md", "cpp", []string{"../unreal/sample/ArenaClient.cpp"}},
		{"backend.md", "csharp", []string{"../bindings/csharp/Sample/Backend.cs"}},
	} {
		program := squeeze(joined(t, guide.programs...))
		samples := regexp.MustCompile("(?s)```"+guide.language+"\n(.*?)```").FindAllStringSubmatch(joined(t, guide.page), -1)
		require.NotEmpty(t, samples, guide.page)
		for _, sample := range samples {
			require.Contains(t, program, squeeze(sample[1]), guide.page)
		}
	}
}
