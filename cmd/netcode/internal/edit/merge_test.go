package edit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const mergeBase = starter + `types:
  Team: {enum: [red, blue]}
records:
  Hero:
    capacity: 4
    fields:
      gold: {type: int, min: 0, max: 9} # coins
      team: {type: Team}
      alive: {type: bool}
`

func TestEditsThatDoNotConflictAreBothKept(t *testing.T) {
	const alive = "      alive: {type: bool}\n"
	const team = "      team: {type: Team}\n"
	for name, c := range map[string]struct{ my, their, both []string }{
		"two keys on a line": {[]string{"min: 0", "min: 1"}, []string{"max: 9", "max: 8"}, nil},
		"their comment":      {[]string{"max: 9", "max: 8"}, []string{"# coins", "# crowns"}, nil},
		"the same edit":      {[]string{"max: 9", "max: 8", "60", "30"}, []string{"max: 9", "max: 8"}, nil},
		"their line ends":    {[]string{"max: 9", "max: 8"}, []string{"\n", "\r\n"}, nil},
		"my rename":          {[]string{"gold", "cash"}, []string{"max: 9", "max: 8"}, nil},
		"their rename":       {[]string{"max: 9", "max: 8"}, []string{"Hero", "Knight"}, nil},
		"my removal":         {[]string{alive, ""}, []string{"max: 9", "max: 8"}, nil},
		"my move":            {[]string{team + alive, alive + team}, []string{"max: 9", "max: 8"}, nil},
		"two new values":     {[]string{"blue", "blue, mine"}, []string{"blue", "blue, theirs"}, []string{"blue", "blue, theirs, mine"}},
		"two new fields, with comments": {
			[]string{alive, alive + "      # above\n      a: {type: ref} # beside\n"}, []string{alive, alive + "      b: {type: ref}\n"},
			[]string{alive, alive + "      b: {type: ref}\n      # above\n      a: {type: ref} # beside\n"},
		},
		"their new use of a type that I renamed": {
			[]string{"Team", "Side"}, []string{alive, alive + "      foe: {type: Team}\n"},
			[]string{"Team", "Side", alive, alive + "      foe: {type: Side}\n"},
		},
	} {
		if c.both == nil {
			c.both = slices.Concat(c.my, c.their)
		}
		text, conflicts := merge(mergeBase, replaced(mergeBase, c.my...), replaced(mergeBase, c.their...), mine)
		require.Empty(t, conflicts, name)
		require.Equal(t, replaced(mergeBase, c.both...), text, name)
	}
}

func TestAConflictIsNamedAndEitherSideCanWinIt(t *testing.T) {
	const gold = "      gold: {type: int, min: 0, max: 9} # coins\n"
	const team = "      team: {type: Team}\n"
	const alive = "      alive: {type: bool}\n"
	for _, c := range []struct {
		my, their []string
		where     string
	}{
		{[]string{"max: 9", "max: 7"}, []string{"max: 9", "max: 8"}, "fields.gold.max"},
		{[]string{gold, ""}, []string{"max: 9", "max: 8"}, "fields.gold"},
		{[]string{gold, ""}, []string{"# coins", "# do not remove"}, "fields.gold"},
		{[]string{"max: 9", "max: 7"}, []string{gold, ""}, "fields.gold"},
		{[]string{"gold", "cash"}, []string{"gold", "money"}, "fields.gold"},
		{[]string{"gold", "cash"}, []string{gold, ""}, "fields.gold"},
		{[]string{"type: bool", "type: ref"}, []string{"type: bool", "type: bool, default: true"}, "fields.alive"},
		{[]string{"blue", "navy"}, []string{"blue", "azure"}, "Team.enum"},
		{[]string{gold + team, team + gold}, []string{team + alive, alive + team}, "fields (order)"},
	} {
		my := replaced(mergeBase, append(c.my, "60", "30")...)
		their := replaced(mergeBase, append(c.their, "capacity: 4", "capacity: 5")...)
		for keep, winner := range map[side][]string{mine: c.my, theirs: c.their} {
			text, conflicts := merge(mergeBase, my, their, keep)
			require.Len(t, conflicts, 1, c)
			require.True(t, strings.HasSuffix(conflicts[0].Where, c.where), conflicts)
			require.Equal(t, replaced(mergeBase, append(winner, "60", "30", "capacity: 4", "capacity: 5")...), text, "%v for %s", c, keep)
		}
	}
}

func TestAFileThatIsNotYAMLConflictsAsAWhole(t *testing.T) {
	my := replaced(mergeBase, "60", "30")
	for keep, want := range map[side]string{mine: my, theirs: "name: [\n"} {
		text, conflicts := merge(mergeBase, my, "name: [\n", keep)
		require.Equal(t, want, text)
		require.Equal(t, "the whole file", conflicts[0].Where)
	}
}

func TestAMergeLosesNoEditWithoutNamingAConflict(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		texts := map[side]string{}
		marks := map[side][]string{}
		for n, author := range []side{mine, theirs} {
			s, _ := parse(mergeBase)
			for step := range 3 {
				mark := fmt.Sprint(7000 + 10*n + step)
				field := "records.Hero.fields." + rapid.SampledFrom(labels(s.meaning.at("records", "Hero", "fields").Items)).Draw(t, "field")
				next, err := s.apply(changeOf(rapid.SampledFrom([]string{
					"set " + field + ".max " + mark, "set " + field + ".min " + mark, "rename " + field + " n" + mark,
					"set records.Hero.fields.n" + mark + " {type: ref}", "raise " + field, "set records.Hero.capacity " + mark,
				}).Draw(t, "change")))
				require.NoError(t, err)
				s = next
				marks[author] = append(marks[author], mark)
			}
			texts[author] = s.text
		}
		for _, keep := range []side{mine, theirs} {
			text, conflicts := merge(mergeBase, texts[mine], texts[theirs], keep)
			require.NotContains(t, fmt.Sprint(conflicts), "whole file")
			for author, all := range marks {
				for _, mark := range all {
					if strings.Contains(texts[author], mark) && (author == keep || len(conflicts) == 0) {
						require.Contains(t, text, mark, "%s\n%s", texts[mine], texts[theirs])
					}
				}
			}
		}
	})
}
