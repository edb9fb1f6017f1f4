package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page/pagetest"
)

// editor is the page of "netcode schema edit", used as a designer would.
type editor struct {
	*pagetest.Page
	t    *testing.T
	path string
}

// shareTab returns a function that runs subtests in one tab, since a browser is slow to start.
func shareTab(t *testing.T) func(name string, test func(*testing.T, *pagetest.Page)) {
	tab := pagetest.Open(t, "about:blank")
	return func(name string, test func(*testing.T, *pagetest.Page)) {
		t.Run(name, func(t *testing.T) { test(t, tab) })
	}
}

// openEditor starts with a file of some text, or with "" none.
func openEditor(t *testing.T, tab *pagetest.Page, name, text string) editor {
	inEmptyFolder(t)
	if text != "" {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	ctx, stop := context.WithCancel(context.Background())
	printed, out := io.Pipe()
	exited := make(chan int)
	go func() { exited <- run(ctx, []string{"schema", "edit", name}, nil, out, out) }()
	t.Cleanup(func() {
		stop()
		require.Zero(t, <-exited)
	})
	url, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err)
	tab.Go(strings.TrimSpace(url))
	e := editor{tab, t, name}
	e.settle()
	return e
}

func (e editor) settle() {
	e.Await(`new Promise((done) => setTimeout(() => done(document.body?.ariaBusy === "false")))`)
}

// on runs a statement on the element "it", and waits for the answer to any request that it makes.
func (e editor) on(selector, statement string) {
	e.t.Helper()
	require.True(e.t, e.Holds(fmt.Sprintf(`(it => { if (it) { %s }; return it })(document.querySelector(%q))`, statement, selector)), selector)
	e.settle()
}

func (e editor) click(selector string) {
	e.t.Helper()
	e.Click(selector)
	e.settle()
}

func (e editor) doubleClick(selector string) {
	e.DoubleClick(selector)
	e.settle()
}

// chord presses Control and a key.
func (e editor) chord(key string) {
	e.Chord(pagetest.Control, key)
	e.settle()
}

// write changes the file as another program would.
func (e editor) write(text string) { require.NoError(e.t, os.WriteFile(e.path, []byte(text), 0o600)) }

// refocus is a return to the window from another program.
func (e editor) refocus() { e.on("body", `window.dispatchEvent(new Event("focus"))`) }

// afresh runs one case of a test in the same browser, with heroSchema's Hero newly loaded. The last must have left nothing unsaved.
func (e editor) afresh(name string, steps func(editor)) {
	e.t.Log(name)
	e.write(heroSchema)
	e.Go(e.Text("location.href"))
	e.settle()
	e.show("records.Hero")
	steps(e)
}

func (e editor) show(path string) { e.click(`nav [data-path="` + path + `"]`) }

func (e editor) pick(path, word string) {
	e.on(`select[data-path="`+path+`"]`, fmt.Sprintf(`it.value = %q; it.dispatchEvent(new Event("change"))`, word))
}

func (e editor) typeIn(selector, keys string) {
	e.on(selector, "it.focus(); it.select()")
	e.Keys(keys)
	e.settle()
}

func (e editor) fill(path, keys string) { e.typeIn(`input[data-path="`+path+`"]`, keys) }

func (e editor) paste(path, text string) {
	e.on(`input[data-path="`+path+`"]`, fmt.Sprintf(`it.value = %q; it.dispatchEvent(new Event("input"))`, text))
}

func (e editor) requireText(selector, part string) {
	e.t.Helper()
	require.Contains(e.t, e.Text(fmt.Sprintf(`document.querySelector(%q).textContent`, selector)), part)
}

func (e editor) requireSaved(text string) {
	e.t.Helper()
	e.click("#save")
	e.requireFile(text)
}

func (e editor) requireFile(text string) {
	e.t.Helper()
	saved, err := os.ReadFile(e.path)
	require.NoError(e.t, err)
	require.Equal(e.t, text, string(saved))
}

func (e editor) requireValue(path, want string) {
	e.t.Helper()
	require.True(e.t, e.Holds(fmt.Sprintf(`document.querySelector('[data-path="%s"]').value === %q`, path, want)), "%s is not %q", path, want)
}
