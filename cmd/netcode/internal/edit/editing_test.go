package edit

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/schemas"
)

// user takes steps as the page does, from a released text.
type user struct {
	*draft
	t        *testing.T
	released string
}

func newUser(t *testing.T, text string) *user { return &user{review(text), t, text} }

func (u *user) try(do func(*editing, *request) error) error {
	answer, err := step(do)(&request{Text: u.Text, Renames: u.Renames, Released: u.released})
	if err == nil {
		u.draft = answer.(*draft)
	}
	return err
}

func (u *user) attempt(line string) error {
	return u.try(func(e *editing, _ *request) error { return e.applyAll([]change{changeOf(line)}) })
}

func (u *user) do(lines ...string) *user {
	u.t.Helper()
	for _, line := range lines {
		require.NoError(u.t, u.attempt(line), line)
	}
	return u
}

func (u *user) declare() *user {
	u.t.Helper()
	require.NoError(u.t, u.try(func(e *editing, _ *request) error { return e.declareRenames() }))
	return u
}

func replaced(text string, pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(text)
}

func TestAChangeOfTypeKeepsWhatFitsAndNamesTheRest(t *testing.T) {
	const head = starter + "types: {Team: {enum: [red, blue]}, Side: {enum: [blue, green]}}\ninput:\n  v: "
	for _, c := range []struct{ before, to, after, note string }{
		{"{type: int, min: 0, max: 100, default: 7}", "int64", "{type: int64, min: 0, max: 100, default: 7}", ""},
		{"{type: int, min: 0, max: 100, default: 7}", "float", "{type: float, min: 0, max: 100, precision: 1, default: 7}", "gains “precision: 1”"},
		{"{default: 2, type: float, min: 0, max: 9, precision: 0.1}", "int", "{default: 2, type: int, min: 0, max: 9}", "cannot keep “precision: 0.1”"},
		{"{type: float, min: 0.5, max: 9, precision: 0.5, default: 1.5}", "int", "{type: int, max: 9}", "cannot keep “min: 0.5, precision: 0.5, default: 1.5”"},
		{"{type: vec2, min: 0, max: 9, precision: 1, default: [1, 2]}", "dvec2", "{type: dvec2, min: 0, max: 9, precision: 1, default: [1, 2]}", ""},
		{"{type: vec2, default: [1, 2], count: 2}", "vec3", "{type: vec3, count: 2}", "cannot keep “default: [1, 2]”"},
		{"{type: int, min: 0, max: 100}", "text", "{type: text, max: 32}", "cannot keep “min: 0, max: 100”, and gains “max: 32”"},
		{"{type: text, max: 8, default: hi}", "bytes", "{type: bytes, max: 8}", "cannot keep “default: hi”"},
		{"{type: angle, bits: 16}", "quat", "{type: quat}", "cannot keep “bits: 16”"},
		{"{type: bool, event: true}", "int", "{type: int}", "cannot keep “event: true”"},
		{"{type: Team, default: blue}", "Side", "{type: Side, default: blue}", ""},
		{"{type: Team, default: red}", "Side", "{type: Side}", "cannot keep “default: red”"},
		{"{type: itn, min: 1, max: 2}", "int", "{type: int, min: 1, max: 2}", ""},
	} {
		u := newUser(t, head+c.before+" # why\n").do("retype input.v " + c.to)
		require.Equal(t, head+c.after+" # why\n", u.Text, c)
		require.Nil(t, u.Mistake, c)
		if c.note != "" {
			c.note = "With the type " + c.to + ", v " + c.note + "."
		}
		require.Equal(t, c.note, strings.Join(u.Notes, " "))
	}
}

func TestEveryBuiltInTypeCanBecomeEveryOther(t *testing.T) {
	var language struct {
		Defs map[string]struct {
			AdditionalProperties json.RawMessage
		} `json:"$defs"`
	}
	require.NoError(t, json.Unmarshal(schemas.JSONSchema, &language))
	var names []string
	for _, name := range meaningOf(string(language.Defs["fields"].AdditionalProperties)).at("properties", "type", "anyOf").Items[0].at("enum").Items {
		names = append(names, name.Text)
	}
	require.ElementsMatch(t, names, slices.Collect(maps.Keys(measures)))
	for _, first := range names {
		for _, second := range names {
			u := newUser(t, starter+"records: {R: {capacity: 1, fields: {v: {type: float, min: 0, max: 9, precision: 1, default: 1, interpolated: true}}}}")
			require.Nil(t, u.do("retype records.R.fields.v "+first, "retype records.R.fields.v "+second).Mistake, u.Text)
		}
	}
}

func TestAStepNamesTheCommentsAndAliasesThatItTakesAway(t *testing.T) {
	u := newUser(t, "a: &v {x: 1}\n# above\nb: 1 # beside\nc: *v\nd: 1 # alone\n")
	require.Equal(t, []string{"Also removed 2 lines of comments, such as “# above”."}, u.do("remove b").Notes)
	require.Equal(t, []string{"Also removed the comment “# alone”."}, u.do("remove d").Notes)
	require.Contains(t, u.do(`set c.x "2"`).Notes[0], "Wrote out a YAML alias")
	require.Empty(t, u.do(`set c.x "3"`).Notes)
}

const sharingRecords = starter + `records:
  Ship:
    capacity: 1
    hitbox: &box {at: place, radius: 1}
    fields: &body
      place: {type: vec2} # metres
      mass: {type: int}
  Rock:
    capacity: 1
    hitbox: {at: place, radius: 2}
    fields:
      <<: *body
      mass: {type: float}
      ore: {type: int}
  Buoy:
    capacity: 1
    hitbox: *box
    fields:
      place: {type: vec3}
`

func TestARenameBesideAMergeKeyChangesOnlyTheName(t *testing.T) {
	for line, want := range map[string][]string{
		"records.Rock.fields.ore gem":     {"ore:", "gem:"},
		"records.Ship.fields.mass weight": {"mass:", "weight:"},
		"records.Ship.fields.place spot":  {"at: place", "at: spot", "place: {type: vec2}", "spot: {type: vec2}", "*box", "{at: place, radius: 1}"},
		"records.Rock.fields.place spot":  {"at: place, radius: 2", "at: spot, radius: 2", "<<: *body", "spot: {type: vec2}"},
		"records.Rock.fields.mass weight": {"mass: {type: float}", "weight: {type: float}", "<<: *body", "place: {type: vec2}"},
	} {
		u := newUser(t, sharingRecords).do("rename " + line)
		require.Equal(t, replaced(sharingRecords, want...), u.Text, line)
		require.Nil(t, u.Mistake, line)
		require.Nil(t, u.declare().Mistake, u.Text)
		server, client, _ := compileBoth(u.Text, sharingRecords)
		require.Empty(t, server.SaveObstacles(client), u.Text)
	}
	u := newUser(t, sharingRecords)
	require.ErrorContains(t, u.attempt("rename records.Rock.fields.ore place"), "the name place is taken")
	require.ErrorContains(t, u.attempt("rename records.Ship.fields.mass ore"), "records.Rock.fields.mass is the same entry")
	require.Contains(t, u.do("rename records.Ship.fields.mass weight").Notes[0], "Also renamed records.Rock.fields.mass")

	u = newUser(t, starter+"records:\n  Ship: &ship {capacity: 1, fields: {mass: {type: int}}}\n  Rock: {<<: *ship, capacity: 2}\n")
	require.Nil(t, u.do("rename records.Ship Boat").declare().Mistake)
	require.Nil(t, u.Tree.at("records", "Rock", "renamed_from"), "a former name is not merged into another record")
	require.Contains(t, u.Notes[0], "Wrote out")

	const inline = "a:\n  <<: &v {x: 1}\n  y: 2\nb: {<<: *v}\n"
	require.Equal(t, replaced(inline, "x: 1", "z: 3"), newUser(t, inline).do("rename a.x z", `set a.z "3"`).Text)
}

const namedThings = starter + `types:
  Team: {enum: [red, blue]}
aspects:
  squad: {roles: [mate]}
  radio: {roles: [owner, mate]}
records:
  Hero:
    capacity: 1
    fields:
      team: {type: Team, default: blue, aspect: squad}
      gold: {type: int, aspect: owner, optional: Purse}
`

func TestARenameNeverTakesOverWhatIsBuiltIn(t *testing.T) {
	u := newUser(t, namedThings)
	for line, complaint := range map[string]string{
		"types.Team int": "built-in type", "records.Hero text": "built-in type", "types.Team Hero": "taken, in records",
		"aspects.squad owner": "built-in aspect", `types.Team "2 teams"`: "starts with a letter",
	} {
		require.ErrorContains(t, u.attempt("rename "+line), complaint)
	}
	mistaken := replaced(namedThings, "types:\n", "types:\n  int: {enum: [a, b]}\n")
	require.Equal(t, replaced(mistaken, "  int:", "  Kind:"), newUser(t, mistaken).do("rename types.int Kind").Text)
}

func TestEveryKindOfRenameOffersRenamedFrom(t *testing.T) {
	u := newUser(t, namedThings).do(
		"rename records.Hero.fields.gold cash", "rename records.Hero Knight", "rename records.Knight.fields.cash coins", "rename types.Team Side",
		"set types.Side.enum [red, navy]", "set records.Knight.fields.coins.optional Wallet", "rename aspects.squad party")
	require.NoError(t, u.try(func(e *editing, _ *request) error {
		return e.applyAll([]change{changeOf("set aspects.party.roles [ally]"), changeOf("set aspects.radio.roles [owner, ally]")})
	}))
	require.Len(t, u.Undeclared, 6)
	require.Equal(t, starter+`types:
  Side: {enum: [red, {name: navy, renamed_from: blue}], renamed_from: Team}
aspects:
  party: {roles: [{name: ally, renamed_from: mate}]}
  radio: {roles: [owner, ally]}
records:
  Knight:
    capacity: 1
    renamed_from: Hero
    fields:
      team: {type: Side, default: navy, aspect: party}
      coins: {type: int, aspect: owner, optional: {name: Wallet, renamed_from: Purse}, renamed_from: gold}
`, u.declare().Text)
	require.Nil(t, u.Mistake)
	require.Empty(t, u.Undeclared)

	later := newUser(t, u.Text).do("rename records.Knight Paladin").declare()
	require.Contains(t, later.Text, "renamed_from: [Hero, Knight]")
	require.Equal(t, u.Text, later.do("rename records.Paladin Knight").Text, "a name that is back is no former name")
}

func TestNothingIsOfferedForANameThatWasNeverReleasedOrIsInUse(t *testing.T) {
	const fields = "records.Hero.fields."
	for _, lines := range [][]string{
		{"set " + fields + "field {type: bool}", "rename " + fields + "field alive"},
		{"rename " + fields + "gold cash", "rename " + fields + "cash gold"},
		{"rename " + fields + "gold cash", "set " + fields + "gold {type: bool}"},
		{"rename " + fields + "gold cash", "remove " + fields + "cash", "set " + fields + "cash {type: bool}"},
		{"set types.Team.enum [blue, green, red]"},
	} {
		require.Empty(t, newUser(t, namedThings).do(lines...).Undeclared, lines)
	}
}
