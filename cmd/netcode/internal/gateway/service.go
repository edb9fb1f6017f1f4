// Package gateway is "netcode gateway", which joins browsers' WebRTC data channels to game servers' UDP ports. It can
// read no secret in a datagram, and sends only to its own list of servers and to browsers that have called it.
package gateway

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
	"github.com/libnetcode/libnetcode/netcode"
)

const (
	connectPath   = "/v1/connect"
	maxOfferBytes = 16 << 10
	// fullWait is when to try again if there is no room.
	fullWait = 5 * time.Second
)

// reason is why an offer got no answer. Callers, the log and the metrics all use the same string.
type reason string

const (
	malformedOffer reason = "malformed_offer"
	badOrigin      reason = "bad_origin"
	unknownServer  reason = "unknown_server"
	offerTooLarge  reason = "offer_too_large"
	rateLimited    reason = "rate_limited"
	tooManyPeers   reason = "too_many_peers"
	internalError  reason = "internal_error"
	gatewayFull    reason = "gateway_full"
)

var statuses = map[reason]int{
	malformedOffer: http.StatusBadRequest,
	badOrigin:      http.StatusForbidden,
	unknownServer:  http.StatusForbidden,
	offerTooLarge:  http.StatusRequestEntityTooLarge,
	rateLimited:    http.StatusTooManyRequests,
	tooManyPeers:   http.StatusTooManyRequests,
	internalError:  http.StatusInternalServerError,
	gatewayFull:    http.StatusServiceUnavailable,
}

type refusal struct {
	reason reason
	detail string // never quotes the request
	cause  error  // for the log alone
	wait   time.Duration
}

// service answers offers, and runs a peer for each.
type service struct {
	// ctx ends every peer.
	ctx     context.Context
	running sync.WaitGroup

	listen  *serving.Flags
	limits  limits
	servers map[netcode.Address]netip.AddrPort
	port    *port
	limiter *serving.Limiter[netip.Prefix]
	slots   *peerSlots
	metrics *metrics
	log     *slog.Logger
}

func newService(ctx context.Context, o *options, servers map[netcode.Address]netip.AddrPort, port *port, log *slog.Logger) *service {
	slots := &peerSlots{maxPeers: o.limits.peers, maxPerCaller: o.limits.peersPerCaller, byCaller: map[netip.Prefix]int{}}
	return &service{
		ctx: ctx, listen: &o.listen, limits: o.limits, servers: servers, port: port, slots: slots, log: log,
		limiter: serving.NewLimiter[netip.Prefix](o.limits.perMinute, o.limits.burst), metrics: newMetrics(slots),
	}
}

func (s *service) routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+connectPath, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		answer, refused := s.connect(w, r)
		if refused == nil {
			serving.Send(w, "application/sdp", []byte(answer))
			return
		}
		if s.metrics.refusals.Count(refused.reason) {
			s.logRefusal(refused)
		}
		serving.Refuse(w, statuses[refused.reason], string(refused.reason), refused.detail, refused.wait)
	})
	return mux
}

func (s *service) logRefusal(r *refusal) {
	if r.cause != nil {
		s.log.Error("refused an offer", "reason", r.reason, "detail", r.detail, "error", r.cause)
	} else {
		s.log.Info("refused an offer", "reason", r.reason, "detail", r.detail)
	}
}

func (s *service) connect(w http.ResponseWriter, r *http.Request) (answer string, refused *refusal) {
	if !s.listen.Admits(r) {
		return "", &refusal{reason: badOrigin, detail: "no --origin allows this page"}
	}
	caller := serving.CallerOf(s.listen.Caller(r))
	if wait := s.limiter.Wait(caller, time.Now()); wait > 0 {
		return "", &refusal{reason: rateLimited, detail: "this address has made too many offers", wait: wait}
	}
	named, _ := netcode.ParseAddress(r.URL.Query().Get("server"))
	server, known := s.servers[named]
	if !known {
		return "", &refusal{reason: unknownServer, detail: "that server is not one that this gateway forwards to"}
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxOfferBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return "", &refusal{reason: offerTooLarge, detail: "the offer is over 16 KiB"}
	} else if err != nil {
		return "", &refusal{reason: malformedOffer, detail: "the body did not all arrive"}
	}
	offer, err := cleanOffer(body)
	if err != nil {
		return "", &refusal{reason: malformedOffer, detail: err.Error()}
	}

	if refused := s.slots.take(caller); refused != nil {
		return "", refused
	}
	p := newPeer(s.limits, s.metrics)
	p.local = s.listen.Caller(r).IsLoopback()
	if answer, refused = p.open(r.Context(), s.port, server, offer); refused != nil {
		p.close()
		s.slots.free(caller)
		return "", refused
	}
	s.running.Go(func() {
		why := p.run(s.ctx)
		s.slots.free(caller)
		s.metrics.endings.WithLabelValues(string(why)).Inc()
	})
	return answer, nil
}
