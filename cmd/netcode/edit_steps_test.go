package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page/pagetest"
)

const heroSchema = `name: game
tick_rate: &rate 60
types:
  Team:
    enum:
      - red # attacks
      - blue # defends
profiles:
  slow: {every: *rate}
aspects:
  squad: {roles: [mate, coach]}
records:
  Hero:
    # one for each player
    capacity: 4 # at most
    persistent: true # through levels
    interest: # by distance
      radius: 9 # metres
    fields:
      health:
        type: int
        min: 0 # dead
        max: 100 # full
        default: 50 # half
      place: {type: vec2, spatial: true}
      team: {type: Team, default: blue}
      gold: {type: int}
      alive: {type: bool}
`

const heroField = "records.Hero.fields."

func rowButton(field, title string) string {
	return `tr[data-path="` + heroField + field + `"] [title="` + title + `"]`
}

func TestTheEditorKeepsEveryEdit(t *testing.T) {
	run := shareTab(t)
	run("KeepsWhatAnotherProgramWrites", editorKeepsWhatAnotherProgramWrites)
	run("NeitherLosesNorSurprises", editorNeitherLosesNorSurprises)
}

func editorNeitherLosesNorSurprises(t *testing.T, tab *pagetest.Page) {
	e := openEditor(t, tab, "game.yaml", heroSchema)
	const health = heroField + "health"

	e.afresh("retyping keeps comments and order", func(e editor) {
		e.fill("records.Hero.capacity", pagetest.Backspace)
		e.requireText("#notes", "# one for each player")
		e.Keys("8")
		e.fill(health+".min", pagetest.Backspace)
		e.fill(health+".max", pagetest.Backspace)
		e.fill("records.Hero.interest.radius", pagetest.Backspace+"12")
		e.fill(health+".min", "1")
		e.fill(health+".max", "99")
		e.click(`[data-path="records.Hero.persistent"]`)
		e.Keys(" ")
		e.show("types.Team")
		e.fill("types.Team.enum", pagetest.Backspace+"red, navy, green")
		e.show("")
		e.fill("tick_rate", pagetest.Backspace+"30")
		e.requireSaved(edited(heroSchema, "capacity: 4", "capacity: 8", "min: 0", "min: 1", "max: 100", "max: 99", "radius: 9", "radius: 12",
			"- blue # defends", "- navy # defends\n      - green", "default: blue", "default: navy", "rate 60", "rate 30"))
	})

	e.afresh("a change of type says what it drops", func(e editor) {
		e.pick(health+".type", "bool")
		e.requireText("#notes", "health cannot keep “min: 0, max: 100, default: 50”")
		e.pick(health+".type", "float")
		e.requireText("#notes", "health gains “precision: 1”")
		e.show("types.Team")
		e.on("main select", `it.value = "fields"; it.dispatchEvent(new Event("change"))`)
		e.requireText("#notes", "Team cannot keep “red, blue”")
		e.click("#undo")
		e.requireSaved(edited(heroSchema, "type: int\n", "type: float\n", "# full\n", "# full\n        precision: 1\n"))
	})

	e.afresh("a double click does one thing", func(e editor) {
		e.doubleClick(rowButton("team", "Remove"))
		e.doubleClick(rowButton("alive", "Move up"))
		e.show("aspects")
		e.doubleClick(`[title="Remove the role"]`)
		const gold = "      gold: {type: int}\n"
		e.requireSaved(edited(heroSchema, "      team: {type: Team, default: blue}\n", "", gold, "", "mate, ", "") + gold)
	})

	e.afresh("undo and redo go to where the step was taken", func(e editor) {
		e.fill("records.Hero.capacity", "128")
		e.fill("records.Hero", "Knight"+pagetest.Enter)
		e.show("")
		e.fill("name", "quest")
		e.requireSaved(edited(heroSchema, "capacity: 4", "capacity: 128", "Hero", "Knight", "game", "quest"))
		for range 3 {
			e.chord("z")
		}
		e.requireValue("records.Hero.capacity", "4")
		e.requireSaved(heroSchema)
		e.chord("y")
		e.click("#reload")
		e.requireValue("records.Hero.capacity", "4")
		e.click("#undo")
		e.requireSaved(edited(heroSchema, "capacity: 4", "capacity: 128"))
	})

	e.afresh("a refused rename stops a save", func(e editor) {
		e.fill("records.Hero.capacity", "8")
		e.fill(heroField+"gold", "team")
		e.chord("s")
		e.requireText("#refusal", "nothing was saved, because the name team is taken")
		e.requireSaved(heroSchema)
		e.requireText("#state", "not saved")
		e.Photograph("schema-edit-refused")
		e.Keys(pagetest.Escape)
		e.settle()
		e.show("aspects")
		e.typeIn(`[data-path="roles.mate"] input`, "coach"+pagetest.Enter)
		e.requireText("#refusal", "the name coach is taken")
		e.show("types.Team")
		e.fill("types.Team", "int"+pagetest.Enter)
		e.requireText("#refusal", "built-in type")
		e.fill("types.Team", "Side")
		e.chord("s")
		e.requireFile(edited(heroSchema, "capacity: 4", "capacity: 8", "  Team:", "  Side:", "type: Team", "type: Side"))
		require.True(e.t, e.Holds(`refusal.hidden && state.textContent === "saved"`))
	})

	e.afresh("the click that ends a rename counts, and renamed_from is offered", func(e editor) {
		e.fill(heroField+"gold", "cash")
		e.requireText("#state", "not saved")
		e.on(rowButton("gold", "Move up"), "it.focus()") // a slow click, which outlasts the rename
		e.on(rowButton("cash", "Move up")+":focus", "it.click()")
		e.requireText("#renamed", "records.Hero.fields.cash was gold")
		e.click("#declare")
		e.fill(heroField+"alive", "living")
		e.on(rowButton("alive", "Remove"), "it.focus(); it.click()") // a quick one, which does not
		e.fill("records.Hero", "Knight")
		e.Click(`[data-path="records.Hero.priority"]`)
		e.Keys("2")
		e.settle()
		e.fill("records.Knight", "Paladin")
		e.show("aspects")
		e.click("#decline")
		e.typeIn(`[data-path="roles.mate"] input`, "ally")
		e.click(`[aria-label="owner holds squad"]`)
		e.click("#declare")
		e.fill("aspects.squad", "party")
		e.requireSaved(edited(heroSchema, "      gold: {type: int}\n      alive: {type: bool}\n", "",
			"      team:", "      cash: {type: int, renamed_from: gold}\n      team:", "Hero", "Paladin", "    fields:", "    priority: 2\n    fields:",
			"squad: {roles: [mate, coach]}", "party: {roles: [{name: ally, renamed_from: mate}, coach, owner]}"))
	})

	e.afresh("typing that cannot be kept stays in its box", func(e editor) {
		e.show("")
		e.fill("tick_rate", pagetest.Backspace)
		e.requireText("#refusal", "anchor")
		e.requireValue("tick_rate", "")
		e.chord("z")
		e.requireValue("tick_rate", "60")
		require.True(e.t, e.Holds("refusal.hidden"))
	})

	e.afresh("nothing sticks out of a narrow window", func(e editor) {
		for _, width := range []int{1100, 700, 380} {
			e.Resize(width, 760)
			for _, path := range []string{"aspects", "types.Team", "records.Hero"} {
				e.show(path)
				e.on("main", `it.querySelector("[aria-expanded]")?.click()`)
				require.Empty(e.t, e.Text(`[...document.querySelectorAll("body :is(button, input, select, section):not(.scrolls *)")]
					.filter((it) => it.getBoundingClientRect().right > innerWidth).map((it) => it.outerHTML).join()`), "%s at %d px", path, width)
			}
		}
		e.fill(heroField+"health", "life"+pagetest.Enter)
		e.Photograph("schema-edit-narrow")
		e.requireSaved(edited(heroSchema, "health", "life"))
	})
}
