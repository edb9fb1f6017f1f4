// Package pagetest uses pages in headless Chromium, or in Firefox under NETCODE_BROWSER=firefox, as a person would.
package pagetest

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Page is a tab. An exception in its script fails the test.
type Page struct {
	*connection
	tab string
}

// Open starts a browser and loads a URL. The test is skipped under -short. Without the browser it is also skipped, and under CI fails.
func Open(t *testing.T, url string) *Page {
	return startBrowser(t).NewTab(url) // the tab that Firefox starts with never has the focus
}

// NewTab loads a URL in another tab, which hides the one that was in front.
func (c *connection) NewTab(url string) *Page {
	var created struct{ Context string }
	c.call("browsingContext.create", object{"type": "tab"}, &created)
	p := &Page{c, created.Context}
	p.Show()
	p.Resize(1400, 900)
	p.Go(url)
	return p
}

// Go loads a URL in this tab.
func (p *Page) Go(url string) {
	p.t.Helper()
	p.call("browsingContext.navigate", object{"context": p.tab, "url": url, "wait": "complete"}, nil)
}

// Show brings this tab to the front.
func (p *Page) Show() { p.call("browsingContext.activate", object{"context": p.tab}, nil) }

// Resize sets the size of the area that shows the page, in CSS pixels.
func (p *Page) Resize(width, height int) {
	p.call("browsingContext.setViewport", object{"context": p.tab, "viewport": object{"width": width, "height": height}}, nil)
}

// Freeze stops the timers of a hidden page until the returned function is called. Only Chromium can do that.
func (p *Page) Freeze() (resume func()) {
	var devtools struct{ Session string }
	p.call("goog:cdp.getSession", object{"context": p.tab}, &devtools)
	enter := func(state string) {
		p.call("goog:cdp.sendCommand", object{"session": devtools.Session, "method": "Page.setWebLifecycleState", "params": object{"state": state}}, nil)
	}
	enter("frozen")
	return func() { enter("active") }
}

// remoteValue is a value in the page: a primitive, or an element that the page keeps.
type remoteValue struct {
	Value    any
	SharedID string
}

// evaluate runs an expression in JavaScript, and waits if that gives a promise.
func (p *Page) evaluate(expression string) remoteValue {
	p.t.Helper()
	var outcome struct {
		Type             string
		Result           remoteValue
		ExceptionDetails struct{ Text string }
	}
	p.call("script.evaluate", object{"expression": expression, "target": object{"context": p.tab}, "awaitPromise": true}, &outcome)
	require.Equal(p.t, "success", outcome.Type, "%s threw %s", expression, outcome.ExceptionDetails.Text)
	return outcome.Result
}

// Holds evaluates an expression in JavaScript, and reports whether it, or the promise that it gives, is true.
func (p *Page) Holds(expression string) bool {
	p.t.Helper()
	return p.evaluate("Promise.resolve(("+expression+")).then(Boolean)").Value == true
}

// Text evaluates an expression in JavaScript, and returns it as text.
func (p *Page) Text(expression string) string {
	p.t.Helper()
	text, _ := p.evaluate("Promise.resolve((" + expression + ")).then(String)").Value.(string)
	return text
}

// Await waits until an expression in JavaScript is true.
func (p *Page) Await(expression string) {
	p.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !p.Holds(expression); time.Sleep(20 * time.Millisecond) {
		require.True(p.t, time.Now().Before(deadline), "this did not come true: %s", expression)
	}
}

// Photograph writes a PNG of a name into the folder that NETCODE_SCREENSHOTS names, if it is set.
func (p *Page) Photograph(name string) {
	if folder := os.Getenv("NETCODE_SCREENSHOTS"); folder != "" {
		var image struct{ Data []byte }
		p.call("browsingContext.captureScreenshot", object{"context": p.tab}, &image)
		require.NoError(p.t, os.WriteFile(filepath.Join(folder, name+".png"), image.Data, 0o666))
	}
}
