package backend

import (
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/agones/agonestest"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/secret"
	"github.com/libnetcode/libnetcode/netcode"
)

// mistake returns why the backend does not start.
func mistake(t *testing.T, flags string) string {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	err := execute(ctx, flags, io.Discard, io.Discard)
	require.Error(t, err, flags)
	return err.Error()
}

func TestDevNeedsNoSetUpAndAdmitsToADefaultServer(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.serve(devServer, &netcode.ServerConfig{}, 4)
	b := start(t, "--dev")
	for range 2 {
		require.Equal(t, netcode.StateConnected, w.join(b.ask("").body).State(), "each caller is a new player")
	}
	require.Equal(t, hashOf("ann"), b.ask("ann").token(t, &netcode.Key{}).ClientID)

	b.ask("", header("Origin", "https://page.test")).requireRefusal(t, 403, notLocal, "web pages")
	b.ask("", func(r *http.Request) { r.Host = "page.test" }).requireRefusal(t, 403, notLocal, "web pages")
}

func TestAPageOfANamedOriginMayFetchAToken(t *testing.T) {
	t.Parallel()
	b := start(t, "--dev --origin https://page.test")
	b.ask("ann", header("Origin", "https://page.test")).token(t, &netcode.Key{})
	b.ask("ann", header("Origin", "https://other.test")).requireRefusal(t, 403, notLocal, "web pages")
	require.Contains(t, mistake(t, "--dev --origin *"), "any web page")
}

func TestSecretsComeFromTheEnvironmentOrFromBase64(t *testing.T) {
	key := newKey()
	text := base64.StdEncoding.EncodeToString(key[:]) + "\n"
	t.Setenv(secretVariable, jwtSecret)
	start(t, "--audience game --protocol-id 1 --key-file "+fileOf(t, text)+oneServer).ask(signIn(t, "ann", nil)).token(t, key)
	t.Setenv(secret.KeyVariable, text)
	start(t, "--audience game --protocol-id 1"+oneServer).ask(signIn(t, "ann", nil)).token(t, key)
}

func TestAMistakeInTheSetUpIsNamed(t *testing.T) {
	t.Parallel()
	g, cluster := newGame(t), agonestest.NewCluster(t)
	base := g.flags() + "--jwt-secret-file " + fileOf(t, jwtSecret) + " "
	good, half := base+oneServer+" ", fmt.Sprintf("%x", g.key[:16])
	halfFile := fileOf(t, half)
	for flags, want := range map[string]string{
		"":                                       "--protocol-id, or --dev",
		"--protocol-id 1":                        "no private key",
		g.flags() + oneServer:                    "no way to check a JWT",
		base:                                     "no game servers",
		good + "--key-file " + halfFile:          halfFile + " is not a private key: it decodes to 16 bytes",
		good + "--key-file absent.key":           "absent.key",
		good + "--fleet arena":                   "--fleet needs --allocator",
		"--dev --claim name":                     "--claim needs --jwks-url",
		good + "--wire 1.04":                     `"1.04", and not 1.02 or 1.03`,
		good + "--lifetime 0":                    "--lifetime",
		good + "--timeout 0":                     "--timeout",
		good + "--rate 0":                        "--rate",
		good + "--server game.test":              "not an IP address",
		good + "--server game.invalid:1":         "cannot look up game.invalid",
		good + "--listen 8080":                   "not an address",
		good + "--tls-cert " + halfFile:          "go together",
		good + "--jwks-url " + cluster.URL:       "not both",
		good + "--store valkey://:hunter2@%":     "--store is not a URL",
		good + "--store unix://:hunter2@/absent": "cannot connect to --store",

		good + "--key-file " + fileOf(t, strings.Repeat("0", 64)):      "all zeros",
		good + "--jwt-secret-file " + fileOf(t, "hunter2\n"):           "it has 7 bytes, and needs 32",
		good + "--internal 127.0.0.1:1,127.0.0.1:2":                    "one for each",
		good + strings.Repeat(oneServer, 32):                           "--spread",
		good + "--allocator " + cluster.URL:                            "not both",
		base + "--allocator " + cluster.URL:                            "needs --fleet",
		base + fleetFlags(cluster, 2) + " --allocator-ca " + halfFile:  "no certificate in PEM",
		base + fleetFlags(cluster, 2) + " --allocator-key " + halfFile: "not a certificate and its key",
		g.flags() + oneServer + " --jwks-url " + cluster.URL:           "needs --issuer and --audience",
	} {
		message := mistake(t, flags)
		require.Contains(t, message, want)
		require.NotContains(t, message, half)
		require.NotContains(t, message, "hunter2")
	}
}
