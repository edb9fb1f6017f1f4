package pagetest

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// browserLifetime is how long a test may use a browser.
const browserLifetime = 3 * time.Minute

// Neither browser can look up a name, so nothing that it does by itself leaves the machine.
var chromiumOptions = object{
	"args": []string{
		"--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--disable-component-update",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
	},
}

const firefoxPreferences = `
user_pref("network.dns.forceResolve", "127.0.0.1");
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// listening matches the line in which ChromeDriver or Firefox gives its port.
var listening = regexp.MustCompile(`(?:started successfully on port |BiDi listening on ws://127\.0\.0\.1:)(\d+)`)

// InFirefox reports whether NETCODE_BROWSER asks for Firefox in place of Chromium.
func InFirefox() bool { return os.Getenv("NETCODE_BROWSER") == "firefox" }

// startBrowser starts a headless browser, which ends with the test.
func startBrowser(t *testing.T) *connection {
	if testing.Short() {
		t.Skip("starting a browser is slow")
	}
	require.Contains(t, []string{"chromium", "firefox"}, cmp.Or(os.Getenv("NETCODE_BROWSER"), "chromium"), "NETCODE_BROWSER")
	ctx, cancel := context.WithTimeout(context.Background(), browserLifetime)
	capabilities := object{"acceptInsecureCerts": true, "unhandledPromptBehavior": object{"default": "accept"}}
	folder := t.TempDir()
	t.Cleanup(cancel)

	var command *exec.Cmd
	if InFirefox() {
		require.NoError(t, os.WriteFile(filepath.Join(folder, "user.js"), []byte(firefoxPreferences), 0o600))
		command = exec.CommandContext(ctx, find(t, "firefox-esr"), "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0")
		command.Env = append(os.Environ(), "HOME="+folder)
	} else {
		command = exec.CommandContext(ctx, find(t, "chromedriver"), "--port=0")
		capabilities["goog:chromeOptions"] = chromiumOptions
	}
	c := dial(ctx, t, "ws://127.0.0.1:"+start(t, command)+"/session")
	c.call("session.new", object{"capabilities": object{"alwaysMatch": capabilities}}, nil)
	t.Cleanup(c.closeBrowser)
	c.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
	return c
}

// find returns a program's path. Without the program the test is skipped, and under CI fails.
func find(t *testing.T, program string) string {
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(program + " is missing")
	}
	require.NoError(t, err)
	return path
}

// start starts Firefox or ChromeDriver, and returns the port on which it listens.
func start(t *testing.T, command *exec.Cmd) string {
	output, err := command.StdoutPipe()
	require.NoError(t, err)
	command.Stderr = command.Stdout
	require.NoError(t, command.Start())
	t.Cleanup(func() {
		if !InFirefox() { // Firefox ends by itself, and writes to its profile until then
			_ = command.Process.Kill()
		}
		_ = command.Wait()
	})
	var printed []string
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return match[1]
		}
		printed = append(printed, lines.Text())
	}
	require.FailNow(t, "the browser did not start", "%q", printed)
	return ""
}
