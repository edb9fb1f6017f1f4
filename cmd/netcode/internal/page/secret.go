package page

import (
	"crypto/subtle"
	"net/http"
	"strings"
)

// behindSecret serves a page under /SECRET/, since every user of a machine can reach its loopback ports. Only the files
// that all pages share, and the metrics that a scraper reads, are served without the secret.
func behindSecret(secret string, handler http.Handler) http.Handler {
	inside := http.StripPrefix("/"+secret, handler)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		folder, _, inFolder := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		hasSecret := subtle.ConstantTimeCompare([]byte(folder), []byte(secret)) == 1
		switch {
		case hasSecret && inFolder:
			inside.ServeHTTP(w, r)
		case hasSecret: // a terminal or a chat program has left the last slash out of the link
			http.Redirect(w, r, "/"+secret+"/", http.StatusTemporaryRedirect)
		case r.URL.Path == "/metrics" || (inFolder && folder == "common"):
			handler.ServeHTTP(w, r)
		default:
			http.Error(w, "the URL is new at each start, so open the whole one that the command last printed", http.StatusForbidden)
		}
	})
}
