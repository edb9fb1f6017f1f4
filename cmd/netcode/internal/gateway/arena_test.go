package gateway

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page/pagetest"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/secret"
)

// openArena waits until the page is playing, and gives its session a global name.
func openArena(t *testing.T, url string) *pagetest.Page {
	p := pagetest.Open(t, url)
	p.Holds(`import("/main.js").then((main) => Object.defineProperty(window, "session", {get: () => main.client.session}))`)
	p.Holds(`window.own = (name) => [...session.table(name)].filter((entry) => entry.owner === session.clientIndex)`)
	p.Await(`window.session && document.getElementById("notice").hidden`)
	return p
}

func TestChromiumAndANativeClientConvergeAtTenPercentLoss(t *testing.T) {
	t.Setenv(secret.KeyVariable, fmt.Sprintf("%x", sha256.Sum256([]byte(t.Name()))))
	server := program(t, built(t, "bin/arena_server"), "10", "2")
	server.Env = append(os.Environ(), "NETCODE_ADDRESS=127.0.0.1:0")
	s := newStage(t, "arena", firstLine(t, server), 0.1, "--protocol-id 0x6172656e61")

	p := openArena(t, s.url)
	p.KeyDown("d")
	p.Click("#world")
	p.Await(`own("Rocket").length > 0`)
	p.Await(`own("Player")[0]?.row.velocity.x > 11`)

	_, _, token := s.backend.call(http.MethodPost, s.backend.Tokens, "")
	guest := program(t, built(t, "bin/arena_guest"), "-")
	guest.Stdin = strings.NewReader(token)
	printed, err := guest.CombinedOutput()
	require.NoError(t, err, string(printed))
	require.Equal(t, "C: holds the server's 203 records\n", string(printed), "the match, two players and the coins")
	p.Await(`advice.textContent.includes("holds the server's 203 records")`)
	require.True(t, p.Holds(`[...session.table("Player")].some(({row}) => row.velocity.x > 11.9 && row.name === "player 1")`), "the server ran its input")

	for _, r := range []*relay{s.browser, s.native} {
		require.InDelta(t, 0.1, float64(r.lost.Load())/float64(r.carried.Load()), 0.07)
	}
}
