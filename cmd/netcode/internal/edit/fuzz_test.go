package edit

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

const sharedLayout = `name: shared # a comment
tick_rate: 60
types:
  Ore: {enum: [dirt, {name: stone}]}
records:
  Cart:
    capacity: 2
    fields: &cart
      ore: {type: Ore, default: dirt}
      load: &load {type: int, min: 0, max: 9}
  Truck:
    capacity: 2
    fields:
      <<: *cart
      # its own
      fuel: *load
`

// FuzzEdits makes two changes to any text, as the page does. Each must be refused, or give a text that the forms can show. A merge of
// the two results must give such a text too, and one that is the same whichever side would win, unless it names a conflict.
func FuzzEdits(f *testing.F) {
	f.Add(sharedLayout, `set records.Truck.fields.load.max "99"`, `rename types.Ore "Rock"`)
	f.Add(sharedLayout, `retype records.Cart.fields.load "float"`, `set types.Ore.enum ["mud","stone","iron"]`)
	f.Add(strings.ReplaceAll(sharedLayout, "\n", "\r\n"), `remove records.Truck.fields.ore`, `rename records.Cart.fields.load "cargo"`)
	f.Add(awkwardLayout, `lower flow.a`, `set deep.none.k {"l":["m"]}`)
	f.Add(`{"name": "a", "b": {"c": [1, 2], "d": {"e": true}}}`, `raise b.d`, `set b.c ["1"]`)
	f.Fuzz(func(t *testing.T, text, first, second string) {
		original, err := parse(text)
		if err != nil || !utf8.ValidString(text+" "+first+" "+second) { // JSON brings only UTF-8
			return
		}
		var drafts []string
		for _, line := range []string{first, second} {
			if !strings.Contains(line, " ") {
				return
			}
			c := changeOf(line)
			if !json.Valid(c.To) { // the request would have been refused
				return
			}
			u := &user{draft: &draft{Text: text}, t: t, released: text}
			if u.attempt(line) == nil {
				_ = u.try(func(e *editing, _ *request) error { return e.declareRenames() })
				require.NotNil(t, u.Tree, u.Text)
			}
			if next, err := original.apply(c); err == nil && c.Do == "set" {
				to, _ := c.value()
				require.True(t, to.equal(next.meaning.at(c.Path...)), next.text)
			}
			drafts = append(drafts, u.Text)
		}
		merged, conflicts := merge(text, drafts[0], drafts[1], mine)
		require.NotNil(t, meaningOf(merged), merged)
		if len(conflicts) == 0 {
			other, _ := merge(text, drafts[0], drafts[1], theirs)
			require.True(t, meaningOf(merged).equal(meaningOf(other)), "%s\n%s", merged, other)
		}
	})
}
