package inspect

import (
	"bufio"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestThePageAnswersOnlyAtTheURLThatWasPrinted(t *testing.T) {
	address, _ := serve(t, "127.0.0.1:0")
	printed, out := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- execute(t.Context(), Command(), out, "--protocol-id 7 --server "+address)
		_ = out.Close()
	}()
	t.Cleanup(func() { require.NoError(t, <-ended) })
	link := must(url.Parse(strings.TrimSpace(must(bufio.NewReader(printed).ReadString('\n')))))

	for asked, status := range map[string]int{
		link.Path:             http.StatusOK,
		path.Clean(link.Path): http.StatusOK,
		link.Path + "screen":  http.StatusOK,
		"/metrics":            http.StatusOK,
		"/common/page.js":     http.StatusOK,
		"/":                   http.StatusForbidden,
		"/screen":             http.StatusForbidden,
		"/wrong/screen":       http.StatusForbidden,
		"/common/../screen":   http.StatusForbidden,
	} {
		response := must(http.Get("http://" + link.Host + asked))
		require.NoError(t, response.Body.Close())
		require.Equal(t, status, response.StatusCode, asked)
	}
}
