package gateway

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page/pagetest"
)

// The game is docs/first-browser-game.md. Its ports are fixed, and free in the network that bindings/web/check makes.
func TestTheFirstBrowserGamePlaysUnderVite(t *testing.T) {
	const origin = "http://localhost:5173"
	require.NoError(t, program(t, built(t, "web/first-game/server")).Start())
	firstLine(t, program(t, built(t, "bin/netcode"), "backend", "--dev", "--origin", origin))
	firstLine(t, program(t, built(t, "bin/netcode"), "gateway", "--server", "127.0.0.1:40000", "--origin", origin))
	require.NoError(t, program(t, built(t, "web/first-game/node_modules/.bin/vite"), built(t, "web/first-game")).Start())
	require.Eventually(t, func() bool {
		response, err := http.Get(origin)
		return err == nil && response.Body.Close() == nil
	}, patience, glance)

	const playing = `document.querySelector("p").textContent.includes("arrow keys")`
	const rightmost = `import("/main.ts").then(({session}) => Math.max(...[...session.table("Dot").drawn()].map(({row}) => row.position.x)) > 3)`
	first := pagetest.Open(t, origin)
	first.Await(playing)
	first.KeyDown(pagetest.ArrowRight)
	first.Await(rightmost)
	first.KeyUp(pagetest.ArrowRight)

	second := first.NewTab(origin)
	second.Await(playing)
	second.Await(rightmost) // the first tab's dot
}
