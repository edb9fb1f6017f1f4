package inspect

import (
	"embed"
	"io/fs"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page"
)

//go:embed page
var files embed.FS

// routes serves the page, and the screens that it asks for.
func routes(look func(query) (*screen, error)) *http.ServeMux {
	folder, _ := fs.Sub(files, "page") // the name is valid
	mux := page.NewMux(folder)
	mux.HandleFunc("GET /screen", func(w http.ResponseWriter, r *http.Request) {
		if s, err := look(query{r.URL.Query()}); err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		} else {
			page.Reply(w, s)
		}
	})
	return mux
}

// liveRoutes adds what only a running server has.
func liveRoutes(o *observer) *http.ServeMux {
	mux := routes(o.screen)
	registry := prometheus.NewRegistry()
	registry.MustRegister(o)
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	return mux
}
