package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page/pagetest"
)

func TestTheEditorsForms(t *testing.T) {
	run := shareTab(t)
	run("ShowsCostsAndMistakesAndKeepsTheRestOfTheFile", editorShowsCostsAndMistakesAndKeepsTheRestOfTheFile)
	run("MakesASchemaFromNothing", editorMakesASchemaFromNothing)
	run("DeclaresRenamesRemovalsAndEvents", editorDeclaresRenamesRemovalsAndEvents)
	run("DeclaresTransformsAndPrediction", editorDeclaresTransformsAndPrediction)
	run("ShowsAndEditsHowASchemaHasGrown", editorShowsAndEditsHowASchemaHasGrown)
	run("OffersToKeepOldClients", editorOffersToKeepOldClients)
}

func editorShowsCostsAndMistakesAndKeepsTheRestOfTheFile(t *testing.T, tab *pagetest.Page) {
	arena, err := os.ReadFile("../../examples/arena/arena.yaml")
	require.NoError(t, err)
	e := openEditor(t, tab, "arena.yaml", string(arena))
	e.show("records.Player")
	const health = "records.Player.fields.health"
	e.requireText(`[data-cost="`+health+`"]`, "7")

	e.fill(health+".max", "50")
	e.requireText("#verdict", "default must be a whole number from 0 to 50")
	require.True(t, e.Holds(`document.querySelector("main .wrong").dataset.path === "`+health+`.default" && save.ariaDisabled === "true"`))
	e.Photograph("schema-edit-mistake")
	e.Keys("00")
	e.settle()
	e.requireText(`[data-cost="`+health+`"]`, "13")
	e.Photograph("schema-edit")

	e.click(`tr[data-path="` + health + `"] [aria-expanded]`)
	e.click(`[data-path="` + health + `.notify"]`)
	e.fill(health+".count", "2")
	e.requireText(`tr[data-path="`+health+`"]`, "notify, count 2")
	e.fill(health+".count", pagetest.Backspace)
	e.Photograph("schema-edit-field")
	e.fill("records.Player.fields.position", "place"+pagetest.Enter)
	e.click(`tr[data-path="records.Player.fields.name"] [title="Remove"]`)
	e.click("#undo")
	e.show("types.Team")
	e.fill("types.Team", "Side"+pagetest.Enter)
	e.fill("types.Side.enum", "red, green, blue")
	e.requireText(`nav [data-cost="types.Side"]`, "2 bits")

	e.show("aspects")
	e.click(`[name="add-role"]`)
	e.typeIn(`input[aria-label="role"]:is(th:nth-child(4) > *)`, "coach"+pagetest.Enter)
	e.click(`[aria-label="coach holds team"]`)
	e.click(`[aria-label="teammate holds team"]`)
	require.NotContains(t, e.Text("renamed.textContent"), "teammate", "to tick one role and untick another is no rename")
	e.Photograph("schema-edit-access")

	e.requireSaved(strings.NewReplacer(
		"max: 100, default: 100}", "max: 5000, default: 100, notify: true}",
		"at: position", "at: place", "position: {type: vec2, min: -64, max: 64, precision: 0.002", "place: {type: vec2, min: -64, max: 64, precision: 0.002",
		"Team: {enum: [red, blue]}", "Side: {enum: [red, green, blue]}", "type: Team", "type: Side", "[owner, teammate]", "[owner, coach]",
	).Replace(string(arena)))
}

func editorMakesASchemaFromNothing(t *testing.T, tab *pagetest.Page) {
	e := openEditor(t, tab, "game.yaml", "")
	e.fill("name", "<b>kart</b>")
	e.requireText("#source", "<b>kart</b>")
	e.click(`[title="Add to records"]`)
	e.fill("records.Record", "Kart"+pagetest.Enter)
	e.pick("records.Kart.fields.value.type", "text")
	e.click(`[name="add-field"]`)
	e.click(`tr[data-path="records.Kart.fields.field"] [title="Move up"]`)
	e.fill("records.Kart.fields.field", "value"+pagetest.Enter)
	e.requireText("#refusal", "the name value is taken")
	e.Keys(pagetest.Escape)
	e.fill("records.Kart.interest.radius", "9")
	e.fill("records.Kart.interest.radius", pagetest.Backspace)
	e.fill("records.Kart.priority", "2")
	e.click(`[title="Add to messages"]`)
	e.pick("messages.Message.from", "client")
	e.click(`[data-path="messages.Message.response"] [name="add-field"]`)
	e.click(`tr[data-path="messages.Message.response.field"] [title="Remove"]`)
	e.click(`[title="Add to types"]`)
	e.on("main select", `it.value = "fields"; it.dispatchEvent(new Event("change"))`)
	e.show("input")
	e.click(`[name="add-field"]`)
	e.pick("input.field.type", "Type")
	e.requireText(`nav [data-cost="input"]`, "7 bits")
	e.requireSaved(`name: "<b>kart</b>"
tick_rate: 60

records:
  Kart:
    capacity: 64
    priority: 2
    fields:
      field: {type: int, min: 0, max: 100}
      value: {type: text, max: 32}

channels:
  channel: {mode: reliable_ordered}

messages:
  Message:
    channel: channel
    from: client
    fields:
      value: {type: int, min: 0, max: 100}

types:
  Type:
    fields:
      value: {type: int, min: 0, max: 100}

input:
  field: {type: Type}
`)
}

func editorDeclaresRenamesRemovalsAndEvents(t *testing.T, tab *pagetest.Page) {
	const before = `name: game
tick_rate: 60
types:
  Ore: {enum: [stone, {name: iron, renamed_from: metal}]}
aspects:
  guild: {roles: [{name: member, renamed_from: mate}]}
  bank: {roles: [member]}
input:
  jump: {type: bool}
records:
  Hero:
    capacity: 4
    fields:
      gold: {type: int, max: 9, optional: Purse}
`
	e := openEditor(t, tab, "game.yaml", before)
	e.show("types.Ore")
	require.True(t, e.Holds(`document.querySelector('[data-path="types.Ore.enum"]').value === "stone, iron (metal)"`))
	e.fill("types.Ore.enum", "rock (pebble, stone), iron (metal)")
	e.fill("types.Ore.removed", "tin, lead")
	e.show("aspects")
	e.click(`[aria-label="owner holds guild"]`)
	e.show("input")
	e.click(`tr[data-path="input.jump"] [aria-expanded]`)
	e.click(`[data-path="input.jump.event"]`)
	e.show("records.Hero")
	e.fill("records.Hero.renamed_from", "Player")
	const gold = "records.Hero.fields.gold"
	e.click(`tr[data-path="` + gold + `"] [aria-expanded]`)
	e.fill(gold+".optional", "Purse (Wallet)")
	e.fill(gold+".renamed_from", "cash, coins")
	e.pick(gold+".on_load", "clamp")
	e.requireSaved(strings.NewReplacer(
		"[stone,", "[{name: rock, renamed_from: [pebble, stone]},", "metal}]", "metal}], removed: [tin, lead]", "mate}]", "mate}, owner]",
		"type: bool", "type: bool, event: true", "capacity: 4", "capacity: 4\n    renamed_from: Player",
		"Purse", "{name: Purse, renamed_from: Wallet}, renamed_from: [cash, coins], on_load: clamp",
	).Replace(before))
}

func editorDeclaresTransformsAndPrediction(t *testing.T, tab *pagetest.Page) {
	const before = `name: game
tick_rate: 60
input:
  jump: {type: bool}
records:
  Crate:
    capacity: 4
    fields:
      place: {type: vec3, predicted: true, spatial: true}
      corners: {type: vec3, count: 2}
      heading: {type: angle, predicted: true}
      base: {type: ref, predicted: true}
channels:
  actions: {mode: reliable_ordered}
messages:
  Push: {channel: actions, from: client}
`
	e := openEditor(t, tab, "game.yaml", before)
	e.show("records.Crate")
	const transform = "records.Crate.transform."
	for _, choice := range [][2]string{{"position", "place"}, {"rotation", "heading"}, {"parent", "base"}} {
		offered := fmt.Sprintf(`[...document.querySelector('[data-path="%s"]').options].map((option) => option.value).join()`, transform+choice[0])
		require.True(t, e.Holds(fmt.Sprintf("%s === ',%s'", offered, choice[1])), choice[0])
		e.pick(transform+choice[0], choice[1])
	}
	e.requireText("#verdict", "needs the axis")
	e.Photograph("schema-edit-transform-mistake")
	e.pick(transform+"axis", "y")
	e.pick(transform+"on_parent_destroyed", "destroy")
	e.fill("records.Crate.prediction.radius", "10")
	e.fill("records.Crate.fields.base", "raft"+pagetest.Enter)
	e.Photograph("schema-edit-transform")

	e.show("messages.Push")
	e.click(`[data-path="messages.Push.predicted"]`)
	e.requireText("#verdict", "command: true")
	e.click(`[data-path="messages.Push.command"]`)
	e.requireSaved(strings.NewReplacer(
		"capacity: 4", "capacity: 4\n    transform: {position: place, rotation: heading, parent: raft, axis: y, on_parent_destroyed: destroy}\n    prediction: {radius: 10}",
		"base:", "raft:", "from: client", "from: client, predicted: true, command: true",
	).Replace(before))
}

func editorShowsAndEditsHowASchemaHasGrown(t *testing.T, tab *pagetest.Page) {
	before := edited(patchedMineSchema, "since: 2, fallback: stone}", "fallback: stone, renamed_from: [ore, metal], since: 2}")
	e := openEditor(t, tab, "mine.yaml", before)
	e.fill("revision", "3")
	e.show("types.Ore")
	const ores = "dirt, stone, iron (fallback: stone, ore, metal, since: 2)"
	e.requireValue("types.Ore.enum", ores)
	e.paste("types.Ore.enum", ores+", gold (since: 3, fallback: iron)")
	e.Photograph("schema-edit-values")
	e.show("types.Marks")
	e.requireValue("types.Marks.flags", "wet, hot, cursed (since: 2)")

	e.show("records.Miner")
	e.requireValue("records.Miner.on_owner_leave", "park")
	e.fill("records.Miner", "Digger"+pagetest.Enter)
	e.fill("records.Digger.renamed_from", "Miner")
	e.show("records.Cart")
	e.requireValue("records.Cart.prediction.near", "Digger")
	e.pick("records.Cart.prediction.near", "")
	e.pick("records.Cart.prediction.near", "Digger")
	e.pick("records.Cart.on_owner_leave", "park")
	e.requireValue("records.Cart.before", "revision: 2, capacity: 2")
	e.fill("records.Cart.capacity", "6")
	e.paste("records.Cart.before", "[{revision: 2, capacity: 2}, {revision: 3, capacity: 4}]")

	const load = "records.Cart.fields.load"
	e.click(`tr[data-path="` + load + `"] [aria-expanded]`)
	e.requireValue("records.Cart.before", "revision: 2, capacity: 2; revision: 3, capacity: 4")
	e.fill(load+".before", "revision: 2, max: 2000")
	require.True(t, e.Holds(`document.querySelector("main .wrong").dataset.path === "`+load+`.before"`))
	e.fill(load+".max", "5000")
	e.paste(load+".before", "revision: 2, max: 100; revision: 3, max: 1000")
	e.Photograph("schema-edit-before")
	require.True(t, e.Holds("offer.hidden"))
	e.requireSaved(edited(before,
		"revision: 2\n", "revision: 3\n", "since: 2}]}\n  Marks", "since: 2}, {name: gold, since: 3, fallback: iron}]}\n  Marks",
		"  Miner:", "  Digger:", "leave: park", "leave: park\n    renamed_from: Miner", "near: Miner}", "near: Digger}\n    on_owner_leave: park",
		"capacity: 4", "capacity: 6", "{revision: 2, capacity: 2}", "[{revision: 2, capacity: 2}, {revision: 3, capacity: 4}]",
		"max: 1000, before: {revision: 2, max: 100}", "max: 5000, before: [{revision: 2, max: 100}, {revision: 3, max: 1000}]"))
}

func editorOffersToKeepOldClients(t *testing.T, tab *pagetest.Page) {
	e := openEditor(t, tab, "mine.yaml", mineSchema)
	require.True(t, e.Holds("offer.hidden"))
	e.show("types.Ore")
	e.fill("types.Ore.enum", "dirt, stone, iron")
	e.show("records.Cart")
	e.fill("records.Cart.capacity", "4")
	e.fill("records.Cart.fields.load.max", "1000")
	e.click(`[name="add-field"]`)
	e.requireText("#offer", "If revision 1 has been released")
	e.requireText("#obstacles", "Cart.load: max was 100, and is now 1000")
	e.Photograph("schema-edit-offer")

	e.click("#accept")
	e.click("#undo")
	require.False(t, e.Holds("offer.hidden"))
	e.click("#accept")
	require.True(t, e.Holds("offer.hidden"))
	e.requireSaved(edited(mineSchema,
		"tick_rate", "revision: 2\ntick_rate", "dirt, stone", "dirt, stone, {name: iron, since: 2, fallback: dirt}",
		"capacity: 2", "capacity: 4\n    before: {revision: 2, capacity: 2}", "max: 100", "max: 1000, before: {revision: 2, max: 100}",
	) + "      field: {type: int, min: 0, max: 100, since: 2}\n")
}

func TestTheEditorRefusesWhatItCouldNotSave(t *testing.T) {
	inEmptyFolder(t)
	require.Contains(t, tool(t, exitFailed, "schema edit .", ""), "not a file")
	require.Contains(t, tool(t, exitFailed, "schema edit -", ""), "standard input")
	require.Contains(t, tool(t, exitFailed, "schema edit nowhere/game.yaml", ""), "nowhere")
}
