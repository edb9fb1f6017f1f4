// Package edit is "netcode schema edit": forms for a schema file. The page holds the draft, as text, and each change
// is a splice of that text, which is never encoded afresh. So comments, order and layout stay as they were written.
package edit

import (
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/schemas"
	"github.com/libnetcode/libnetcode/replication"
)

// maxRequestBytes has room for four of the largest schemas, escaped.
const maxRequestBytes = 32 * replication.MaxSchemaBytes

//go:embed web
var web embed.FS

// Command returns "netcode schema edit".
func Command() *cobra.Command {
	command := &cobra.Command{
		Use:   "edit FILE",
		Short: "Edit a schema with forms, in a browser",
		Long: "Print the URL of a local page with forms for a schema, and serve it until interrupted. The page shows costs and mistakes as you type. " +
			"It keeps the file's comments and layout, and merges in what another program changes meanwhile. A file that does not exist is made by the first save.",
		Example: "  netcode schema edit game.yaml\n  netcode schema edit --listen 127.0.0.1:8080 game.yaml",
		Args:    cobra.ExactArgs(1),
	}
	site := page.NewSite(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if args[0] == "-" {
			return errors.New("the editor saves to its file, so that cannot be the standard input")
		}
		f := &file{path: args[0]}
		if _, err := f.load(); err != nil {
			return err
		}
		return site.Serve(command.Context(), newHandler(f))
	}
	return command
}

// request is a draft, with what to do to it. Each route reads only some of the rest.
type request struct {
	Text    string   `json:"text"`
	Renames []rename `json:"renames"`
	// Released is the text whose clients and saves the draft may have to keep.
	Released string   `json:"released"`
	Changes  []change `json:"changes"`
	// Version is that of the file that the draft is to replace.
	Version string `json:"version"`
	// Base is the text that the draft was made from, and Theirs what another program has made of that.
	Base   string `json:"base"`
	Theirs string `json:"theirs"`
	// Keep is the side that wins where both have changed one thing.
	Keep side `json:"keep"`
}

func newHandler(f *file) http.Handler {
	files, _ := fs.Sub(web, "web") // the name is valid
	mux := page.NewMux(files)
	mux.Handle("GET /language", endpoint(func(*request) (any, error) { return json.RawMessage(schemas.JSONSchema), nil }))
	mux.Handle("GET /file", endpoint(func(*request) (any, error) {
		c, err := f.load()
		if err != nil {
			return nil, err
		}
		return map[string]any{"name": filepath.Base(f.path), "version": c.version, "draft": review(c.text)}, nil
	}))
	mux.Handle("PUT /file", endpoint(func(r *request) (any, error) { return f.save(r.Text, r.Version) }))
	mux.Handle("POST /copy", endpoint(func(r *request) (any, error) { return f.saveCopy(r.Text) }))
	mux.Handle("POST /draft", step(func(e *editing, r *request) error { return e.applyAll(r.Changes) }))
	mux.Handle("POST /former-names", step(func(e *editing, _ *request) error { return e.declareRenames() }))
	mux.Handle("POST /no-former-names", step(func(e *editing, _ *request) error {
		e.declineRenames()
		return nil
	}))
	mux.Handle("POST /remedies", step(func(e *editing, r *request) error {
		text, err := remedied(r.Text, r.Released)
		if err == nil {
			e.source, err = parse(text)
		}
		return err
	}))
	mux.Handle("POST /merge", endpoint(func(r *request) (any, error) {
		text, conflicts := merge(r.Base, r.Text, r.Theirs, r.Keep)
		return map[string]any{"draft": reviewAgainst(text, r.Released, r.Renames), "conflicts": conflicts}, nil
	}))
	return mux
}

// step answers with the draft after one thing that the user does to it.
func step(do func(*editing, *request) error) endpoint {
	return func(r *request) (any, error) {
		before, err := parse(r.Text)
		if err != nil {
			return nil, err
		}
		e := &editing{source: before, released: meaningOf(r.Released), renames: r.Renames}
		if err := do(e, r); err != nil {
			return nil, err
		}
		d := reviewAgainst(e.text, r.Released, e.renames)
		d.Notes = slices.Concat(e.notes, lostComments(before, e.text))
		return d, nil
	}
}

// endpoint answers a request with JSON, or with its error as text.
type endpoint func(*request) (any, error)

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var asked request
	if r.Body != http.NoBody {
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes)).Decode(&asked); err != nil {
			http.Error(w, "cannot read the request: "+err.Error(), http.StatusBadRequest)
			return
		}
	}
	switch answer, err := e(&asked); {
	case errors.Is(err, errChanged):
		http.Error(w, err.Error(), http.StatusConflict)
	case err != nil:
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
	default:
		page.Reply(w, answer)
	}
}
