package edit

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// changeOf reads a line such as `set a.b "text"`.
func changeOf(line string) change {
	words := append(strings.SplitN(line, " ", 3), "null")
	return change{Do: words[0], Path: strings.Split(words[1], "."), To: json.RawMessage(words[2])}
}

func TestAChangeTouchesOnlyItsOwnText(t *testing.T) {
	for _, c := range []struct{ before, change, after string }{
		{"# é\né:   {b: 1,  c: 2} # why\n", `set é.c "0.010"`, "# é\né:   {b: 1,  c: 0.010} # why\n"},
		{"a: 'it''s' # why\n", `set a "x: y"`, "a: \"x: y\" # why\n"},
		{"a: \"1\"\n", `set a "1"`, "a: \"1\"\n"},
		{"a: { b: 1 }\n", `set a.c ["x", "y"]`, "a: { b: 1, c: [x, y] }\n"},
		{"a:\r\n    b: 1 # why\r\n\r\nz: 1", `set a.c.d.e "1"`, "a:\r\n    b: 1 # why\r\n    c:\r\n        d: {e: 1}\r\n\r\nz: 1"},
		{"a: # none yet\nz: 1\n", `set a.b.c "1"`, "a: # none yet\n  b: {c: 1}\nz: 1\n"},
		{"a: 1\n", `set b.c.d "1"`, "a: 1\n\nb:\n  c: {d: 1}\n"},
		{"f:\n  long: {a: 1}\n  x:    {a: 1}\n", `set f.yy {"a": 2}`, "f:\n  long: {a: 1}\n  x:    {a: 1}\n  yy:   {a: 2}\n"},
		{"l:\n- a # first\n- b\n- c # last\n", `set l ["a", "c"]`, "l:\n- a # first\n- c # last\n"},
		{"l:\n- a # first\n- c # last\n", `set l ["a", "b", "c"]`, "l:\n- a # first\n- b\n- c # last\n"},
		{"l:\n- a # first\n- b # second\n- c\n", `set l ["c", "b", "d"]`, "l:\n- c\n- b # second\n- d\n"},
		{"l:\n- 1 # x\n- 2 # y\n", `set l ["2", "1"]`, "l:\n- 2 # x\n- 1 # y\n"},
		{"l:\n- name: a # why\n  since: 2 # when\n", `set l [{name: b, since: 3}]`, "l:\n- name: b # why\n  since: 3 # when\n"},
		{"m:\n  a: 1 # why\n  b: 2 # when\n", `set m {a: 1, b: 3, c: 4}`, "m:\n  a: 1 # why\n  b: 3 # when\n  c: 4\n"},
		{"a: &v {x: 1}\nb: {<<: *v, y: 2}\n", `remove b.y`, "a: &v {x: 1}\nb: {<<: *v}\n"},
		{"l: # why\n- a\nz: 1\n", `set l []`, "l: [] # why\nz: 1\n"},
		{"a: {b: 1, c: 2} # why\n", `remove a.c`, "a: {b: 1} # why\n"},
		{"# file\na: 1\n\n# of b\nb: 2 # b\n\n# of c\nc: 3\n", `remove b`, "# file\na: 1\n\n# of c\nc: 3\n"},
		{"# file\na: 1\nb: 2\n", `remove a`, "# file\nb: 2\n"},
		{"f:\n  a: 1 # a\n\n  # of b\n  b: 2", `raise f.b`, "f:\n  # of b\n  b: 2\n\n  a: 1 # a"},
		{"a:\n  x: 1\n  # y: 2\nb:\n  z: 1\n", `raise b`, "b:\n  z: 1\na:\n  x: 1\n  # y: 2\n"},
		{"a:\n  x: 1\n  # y: 2\n# of b\nb: 1\n", `remove a`, "# of b\nb: 1\n"},
		{"f: {\n  a: 1, # a\n  # of b\n  b: 2 # b\n}\n", `raise f.b`, "f: {\n  # of b\n  b: 2, # b\n  a: 1 # a\n}\n"},
		{"f: {a: 1, # a\n  # of b\n  b: 2}\n", `remove f.a`, "f: {\n  # of b\n  b: 2}\n"},
		{"f: {\n  a: 1, # a\n  b: 2}\n", `remove f.b`, "f: {\n  a: 1, # a\n  }\n"},
		{"l:\n  - # well-known\n    x\n  - y\n", `set l ["y"]`, "l:\n  - y\n"},
		{"'a': 1 # why\n", `rename a "b"`, "b: 1 # why\n"},
		{"{\n  \"a\": 1\n}\n", `set b {"c": "x", "d": "2"}`, "{\n  \"a\": 1,\n  \"b\": {\"c\": \"x\", \"d\": 2}\n}\n"},
		{"{\n  \"a\": 1,\n  \"b\": 2\n}\n", `remove b`, "{\n  \"a\": 1\n}\n"},
		{"a: &v {x: 1}\nb: *v # why\n", `set b.x "2"`, "a: &v {x: 1}\nb: {x: 2} # why\n"},
		{"a: &v {x: 1}\nb: *v\n", `set a.x "2"`, "a: &v {x: 2}\nb: *v\n"},
		{"a: &v 1\nb: *v\n", `set a "2"`, "a: &v 2\nb: *v\n"},
		{"a: &v {x: 1}\nb: {<<: *v}\n", `set b.y "2"`, "a: &v {x: 1}\nb: {<<: *v, y: 2}\n"},
		{"a: &v {x: 1, y: 2}\nb: {<<: *v, x: 3}\n", `remove b.x`, "a: &v {x: 1, y: 2}\nb: {y: 2}\n"},
	} {
		after, err := applyAll(c.before, []change{changeOf(c.change)})
		require.NoError(t, err, c)
		require.Equal(t, c.after, after, c)
	}
}

func TestAChangeThatCannotBeMadeSaysWhy(t *testing.T) {
	for line, complaint := range map[string]string{
		`remove a`: "anchor", `rename a "b"`: "taken", `raise c.d`: "there is no c.d", `paint a`: "not a kind of change",
	} {
		_, err := applyAll("a: &v 1\nb: *v\n", []change{changeOf(line)})
		require.ErrorContains(t, err, complaint)
	}
	_, err := applyAll("a: &v {b: *v}\n", nil)
	require.Error(t, err)
}

func TestAChangeThatWouldAlterAnotherEntryIsRefused(t *testing.T) {
	for text, line := range map[string]string{
		"? a\n: 1\nb: 2\n": `remove a`, "a: &v 1\nb: &v 2\nc: *v\n": `raise b`,
	} {
		_, err := applyAll(text, []change{changeOf(line)})
		require.ErrorIs(t, err, errLayout, text)
	}
}

const awkwardLayout = `# A file's comment
name: "a \"b\" # c"   # d
list:
    # the first
    - 'é'
    -   two words # e
flow: {
  a: [1, 2,],   # f
  b: {c: 1, d: , e},
}

text: |
  two
  lines
empty:
deep:
    long: one
      more
    tagged: !!str 5
    none: {}
    last:
        {a: 1}`

func TestAnyChangesMeanWhatTheySay(t *testing.T) {
	arena, err := os.ReadFile("../../../../examples/arena/arena.yaml")
	require.NoError(t, err)
	texts := []string{
		string(arena), awkwardLayout, strings.ReplaceAll(awkwardLayout, "\n", "\r\n"),
		"{\n \"name\": \"a\",\n \"b\": {\n  \"c\": [\n   1,\n   2\n  ],\n  \"d\": {\"e\":true}\n }\n}",
	}
	values := []string{`"1"`, `""`, `"a, b"`, `[]`, `["1"]`, `["0","1","2"]`, `["2","two words"]`, `{"k":"v"}`, `{"k":{"l":{"m":["n"]}}}`}
	rapid.Check(t, func(t *rapid.T) {
		s, err := parse(rapid.SampledFrom(texts).Draw(t, "text"))
		require.NoError(t, err)
		for step := range 8 {
			model, _ := expand(s.root)
			parent := model
			index := rapid.IntRange(1, len(model.Items)-1).Draw(t, "index")
			path := []string{}
			for child := parent.Items[index]; child.Kind == mapping && len(child.Items) > 0 && rapid.Bool().Draw(t, "deeper"); child = parent.Items[index] {
				parent = child
				index = rapid.IntRange(0, len(child.Items)-1).Draw(t, "index")
				path = append(path, child.Key)
			}
			fresh := "new" + strings.Repeat("x", step)
			c := change{Do: "set", Path: append(path, parent.Items[index].Key), To: json.RawMessage(rapid.SampledFrom(values).Draw(t, "to"))}
			to, _ := c.value()
			do := rapid.SampledFrom([]string{"set", "add", "remove", "rename", "lower"}).Draw(t, "do")
			switch {
			case do == "add":
				c.Before = rapid.SampledFrom([]string{c.Path[len(path)], ""}).Draw(t, "before")
				c.Path[len(path)] = fresh
				if c.Before == "" {
					index = len(parent.Items)
				}
				parent.Items = slices.Insert(parent.Items, index, to.under(fresh))
			case do == "remove" && (parent != model || len(model.Items) > 2):
				c.Do, parent.Items = do, slices.Delete(parent.Items, index, index+1)
				if len(parent.Items) == 0 && !isFlow(parent.node) {
					parent.Kind = scalar
				}
			case do == "rename":
				c.Do = do
				c.To = json.RawMessage(fresh)
				for _, mention := range mentions(model, c.Path) {
					if mention.Text == parent.Items[index].Key {
						mention.Text = fresh
					}
				}
				parent.Items[index].Key = fresh
			case do == "lower" && index+1 < len(parent.Items):
				c.Do = do
				parent.Items[index], parent.Items[index+1] = parent.Items[index+1], parent.Items[index]
			default:
				parent.Items[index] = to.under(parent.Items[index].Key)
			}
			next, err := s.apply(c)
			require.NoError(t, err, "%s %v %s\n%s", c.Do, c.Path, c.To, s.text)
			squeezed := func(v *value) string { return strings.ReplaceAll(style{}.flow(v), `lines\n`, "lines") }
			require.Equal(t, squeezed(model), squeezed(next.meaning), "%s %v %s\n%s\n%s", c.Do, c.Path, c.To, s.text, next.text)
			require.Equal(t, json.Valid([]byte(s.text)), json.Valid([]byte(next.text)), next.text)
			s = next
		}
	})
}
