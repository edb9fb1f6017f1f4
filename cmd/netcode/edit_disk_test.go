package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page/pagetest"
)

func editorKeepsWhatAnotherProgramWrites(t *testing.T, tab *pagetest.Page) {
	e := openEditor(t, tab, "game.yaml", "name: [game\n")
	e.requireText("#verdict", "not valid YAML")
	e.NewTab("about:blank")
	e.write(heroSchema)
	e.Show()
	e.Await(`document.querySelector('[data-path="name"]')?.value === "game"`)

	e.afresh("edits that do not conflict are merged, and undo leaves the other's", func(e editor) {
		e.fill("records.Hero.capacity", "8")
		theirs := edited(heroSchema, "# at most", "# or fewer", "radius: 9", "radius: 7")
		e.write(theirs)
		e.requireSaved(edited(theirs, "capacity: 4", "capacity: 8"))
		e.requireText("#notes", "its changes and yours")
		e.requireValue("records.Hero.interest.radius", "7")
		e.click("#undo")
		e.requireSaved(theirs)
	})

	mine := edited(heroSchema, "capacity: 4", "capacity: 8", "radius: 9", "radius: 7")
	theirs := edited(heroSchema, "capacity: 4", "capacity: 6", "name: game", "name: quest")
	clash := func(e editor) {
		e.fill("records.Hero.capacity", "8")
		e.fill("records.Hero.interest.radius", "7")
		e.write(theirs)
		e.requireSaved(theirs)
		e.requireText("#conflicts", "records.Hero.capacity86")
	}
	e.afresh("the side that loses a conflict is one undo away", func(e editor) {
		clash(e)
		e.Photograph("schema-edit-conflict")
		e.click("#postpone")
		e.requireValue("records.Hero.capacity", "8")
		e.requireSaved(theirs)
		e.click("#keep-mine")
		e.requireSaved(edited(mine, "name: game", "name: quest"))
		e.click("#undo")
		e.requireSaved(edited(theirs, "radius: 9", "radius: 7"))
	})

	e.afresh("the draft can go to a copy", func(e editor) {
		clash(e)
		e.click("#keep-both")
		copies, _ := filepath.Glob("game.mine-*.yaml")
		require.Len(e.t, copies, 1)
		e.requireText("#notes", copies[0])
		e.requireSaved(edited(theirs, "radius: 9", "radius: 7"))
		e.path = copies[0]
		e.requireFile(mine)
	})

	e.afresh("a file that was removed is made again", func(e editor) {
		require.NoError(e.t, os.Remove(e.path))
		e.refocus()
		e.requireText("#state", "not saved")
		e.requireSaved(heroSchema)
	})

	e.afresh("a page that has outlived its command says how to keep the draft", func(e editor) {
		e.fill("records.Hero.capacity", "8")
		e.on("body", `history.replaceState(null, "", "/the-last-secret/")`) // as after a restart at the same port
		e.requireSaved(heroSchema)
		e.requireText("#refusal", "copy its text")
		e.requireText("#source", "capacity: 8")
	})
}
