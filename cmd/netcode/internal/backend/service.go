// Package backend is "netcode backend": the HTTP service that trades a player's JWT for a connect token.
// openapi.yaml describes it. Nothing that a caller sends, and no key or token, may reach its log.
package backend

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/agones"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/seats"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/voucher"
	"github.com/libnetcode/libnetcode/netcode"
)

const maxBodyBytes = 1 << 10

//go:embed openapi.yaml
var openAPI []byte

// service answers requests for tokens.
type service struct {
	identify func(*http.Request) (*player, *refusal)
	limit    playerLimit
	pick     picker
	key      func() *netcode.Key
	ready    readiness
	// voucherKey is nil unless there are to be vouchers.
	voucherKey func() *netcode.Key
	// template has what all tokens share.
	template netcode.Token
	lifetime time.Duration
	metrics  *metrics
	log      *slog.Logger
}

// grant is a token as JSON. Its id is text, because many readers of JSON have no 64-bit integers.
type grant struct {
	Token    []byte           `json:"token"`
	ClientID uint64           `json:"client_id,string"`
	Expires  time.Time        `json:"expires"`
	Servers  []netip.AddrPort `json:"servers"`
	Voucher  string           `json:"voucher,omitempty"`
}

func (s *service) routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/token", s.serveToken)
	mux.Handle("GET /readyz", &s.ready)
	mux.HandleFunc("GET /openapi.yaml", func(w http.ResponseWriter, _ *http.Request) { serving.Send(w, "application/yaml", openAPI) })
	return mux
}

func (s *service) serveToken(w http.ResponseWriter, r *http.Request) {
	start := time.Now()
	defer func() { s.metrics.seconds.Observe(time.Since(start).Seconds()) }()
	w.Header().Set("Cache-Control", "no-store")

	granted, refused := s.grant(w, r)
	if refused != nil {
		// A caller who hangs up cuts short the wait for the store or the allocator, and neither has failed.
		if errors.Is(refused.cause, context.Canceled) {
			return
		}
		if s.metrics.refusals.Count(refused.reason) {
			s.log.Log(r.Context(), refused.level(), "refused a request", "reason", refused.reason, "detail", refused.forOperator())
		}
		refused.write(w)
		return
	}
	s.metrics.tokens.Inc()
	if granted.Voucher != "" {
		w.Header().Set(voucher.Header, granted.Voucher)
		w.Header().Add("Access-Control-Expose-Headers", voucher.Header)
	}
	// Some HTTP libraries ask for JSON among all else by default, so it must come first.
	if strings.HasPrefix(r.Header.Get("Accept"), "application/json") {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(granted) // the caller has gone
	} else {
		serving.Send(w, "application/octet-stream", granted.Token)
	}
}

func (s *service) grant(w http.ResponseWriter, r *http.Request) (*grant, *refusal) {
	if refused := checkBody(w, r); refused != nil {
		return nil, refused
	}
	caller, refused := s.identify(r)
	if refused != nil {
		return nil, refused
	}
	wait, err := s.limit(r.Context(), caller.id)
	if err != nil {
		return nil, storeRefusal(err)
	} else if wait > 0 {
		return nil, refuse(rateLimited, "this player has asked for too many tokens").retryAfter(wait)
	}

	ctx, cancel := context.WithTimeout(r.Context(), agones.AssignTimeout)
	defer cancel()
	token := s.template
	token.Addresses, token.InternalAddresses, err = s.pick(ctx, caller.id)
	switch {
	case errors.Is(err, seats.ErrStore):
		return nil, storeRefusal(err)
	case errors.Is(err, agones.ErrNoServer):
		return nil, refuse(noServer, err.Error()).retryAfter(2 * time.Second)
	case err != nil:
		return nil, refuse(allocatorFailed, "no game server could be allocated").because(err).retryAfter(5 * time.Second)
	}

	// A server refuses a token that is older than itself, so the time is read after it is picked.
	token.ClientID = caller.id
	token.UserData = caller.userData
	token.Created = time.Now().UTC()
	token.Expires = token.Created.Add(s.lifetime)
	data, err := token.Mint(s.key(), nil)
	if err != nil {
		return nil, refuse(internalError, "the token could not be minted").because(err)
	}
	granted := &grant{Token: data, ClientID: token.ClientID, Expires: token.Expires.Truncate(time.Second), Servers: token.Addresses}
	if s.voucherKey != nil {
		granted.Voucher, err = voucher.Sign(s.voucherKey(), token.Addresses, token.Expires)
		if err != nil {
			return nil, refuse(internalError, "the voucher could not be signed").because(err)
		}
	}
	return granted, nil
}

func storeRefusal(cause error) *refusal {
	return refuse(storeFailed, "the backend cannot use its store").because(cause).retryAfter(2 * time.Second)
}

// checkBody refuses a body that says anything, so that no caller believes that it has chosen its id or its server.
func checkBody(w http.ResponseWriter, r *http.Request) *refusal {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refuse(bodyTooLarge, "the body is over "+strconv.Itoa(maxBodyBytes)+" bytes, and should be empty")
	}
	if body = bytes.Join(bytes.Fields(body), nil); err != nil || (len(body) > 0 && string(body) != "{}") {
		return refuse(malformedRequest, "the body must be empty, or {}")
	}
	return nil
}
