// Package gateway is "netcode gateway", which joins browsers' WebRTC data channels and WebSockets to game servers' UDP
// ports. It can read no secret in a datagram. It sends only to the servers in its list, to those that the backend has
// vouched for, and to browsers that have called it.
package gateway

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/pion/webrtc/v4"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
)

const (
	connectPath   = "/v1/connect"
	maxOfferBytes = 16 << 10
	// fullWait is when to try again if there is no room.
	fullWait = 5 * time.Second
)

// service answers offers and accepts WebSockets, and runs a peer for each.
type service struct {
	// ctx ends every peer.
	ctx     context.Context
	running sync.WaitGroup

	listen  *serving.Flags
	limits  limits
	servers *servers
	port    *port
	limiter *serving.Limiter[netip.Prefix]
	slots   *peerSlots
	offers  offers
	metrics *metrics
	log     *slog.Logger
}

func newService(ctx context.Context, o *options, servers *servers, port *port, log *slog.Logger) *service {
	slots := &peerSlots{maxPeers: o.limits.peers, maxPerCaller: o.limits.peersPerCaller, byCaller: map[netip.Prefix]int{}}
	return &service{
		ctx: ctx, listen: &o.listen, limits: o.limits, servers: servers, port: port, slots: slots, log: log,
		limiter: serving.NewLimiter[netip.Prefix](o.limits.perMinute, o.limits.burst), metrics: newMetrics(slots),
	}
}

func (s *service) routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+connectPath, s.forAllowedPages(s.serveOffer))
	mux.HandleFunc("GET "+connectPath, s.forAllowedPages(s.serveWebSocket))
	return mux
}

func (s *service) forAllowedPages(serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if s.listen.Admits(r) {
			serve(w, r)
		} else {
			s.refuse(w, &refusal{reason: badOrigin, detail: "no --origin allows this page"})
		}
	}
}

func (s *service) serveOffer(w http.ResponseWriter, r *http.Request) {
	if answer, refused := s.answer(w, r); refused != nil {
		s.refuse(w, refused)
	} else {
		serving.Send(w, "application/sdp", []byte(answer))
	}
}

func (s *service) answer(w http.ResponseWriter, r *http.Request) (string, *refusal) {
	l := s.linkOf(r)
	if refused := s.pace(l.caller); refused != nil {
		return "", refused
	}
	offer, refused := readOffer(w, r)
	if refused != nil {
		return "", refused
	}
	p, refused := s.admit(r, l.caller)
	if refused != nil {
		return "", refused
	}
	channel, err := newDataChannel(s.port, p)
	if err != nil {
		s.release(p, l.caller)
		return "", cannotOpen(err)
	}
	answer, refused := channel.answer(r.Context(), offer)
	if refused != nil {
		channel.close()
		s.release(p, l.caller)
		return "", refused
	}
	remove := s.offers.add(l, p, channel)
	s.running.Go(func() {
		defer remove()
		s.run(p, channel, l.caller)
	})
	return answer, nil
}

func readOffer(w http.ResponseWriter, r *http.Request) (offer webrtc.SessionDescription, refused *refusal) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxOfferBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return offer, &refusal{reason: offerTooLarge, detail: "the offer is over 16 KiB"}
	} else if err != nil {
		return offer, &refusal{reason: malformedOffer, detail: "the body did not all arrive"}
	}
	if offer, err = cleanOffer(body); err != nil {
		return offer, &refusal{reason: malformedOffer, detail: err.Error()}
	}
	return offer, nil
}

// serveWebSocket gives a refusal as the close message, since a page cannot read the answer to a handshake.
func (s *service) serveWebSocket(w http.ResponseWriter, r *http.Request) {
	s.running.Add(1) // the HTTP server stops waiting for a request once it is upgraded
	defer s.running.Done()
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // forAllowedPages has checked the origin
	if err != nil {
		return // Accept has answered
	}
	l := s.linkOf(r)
	var p *peer
	var refused *refusal
	if !s.offers.withdraw(l) {
		refused = s.pace(l.caller)
	}
	if refused == nil {
		p, refused = s.admit(r, l.caller)
	}
	if refused != nil {
		s.count(refused)
		_ = conn.Close(websocket.StatusCode(refusedBase+statuses[refused.reason]), refused.detail) // the caller has gone
		return
	}
	s.run(p, newWebSocket(conn, p), l.caller)
}

func (s *service) linkOf(r *http.Request) link {
	number, _ := strconv.ParseUint(r.URL.Query().Get("link"), 10, 64)
	return link{serving.CallerOf(s.listen.Caller(r)), number}
}

func (s *service) pace(caller netip.Prefix) *refusal {
	if wait := s.limiter.Wait(caller, time.Now()); wait > 0 {
		return &refusal{reason: rateLimited, detail: "this address has asked for too many connections", wait: wait}
	}
	return nil
}

// admit returns a peer for the server that a request names. It holds a slot, so it must be run or released.
func (s *service) admit(r *http.Request, caller netip.Prefix) (*peer, *refusal) {
	query := r.URL.Query()
	server, refused := s.servers.find(query.Get("server"), query.Get("voucher"))
	if refused == nil {
		refused = s.slots.take(caller)
	}
	if refused != nil {
		return nil, refused
	}
	p, err := newPeer(s.limits, s.metrics, server, s.listen.Caller(r).IsLoopback())
	if err != nil {
		s.slots.free(caller)
		return nil, cannotOpen(err)
	}
	return p, nil
}

func (s *service) run(p *peer, browser transport, caller netip.Prefix) {
	why := p.run(s.ctx, browser)
	browser.close()
	s.release(p, caller)
	s.metrics.endings.WithLabelValues(string(why)).Inc()
}

func (s *service) release(p *peer, caller netip.Prefix) {
	p.close()
	s.slots.free(caller)
}

func (s *service) refuse(w http.ResponseWriter, r *refusal) {
	s.count(r)
	serving.Refuse(w, statuses[r.reason], string(r.reason), r.detail, r.wait)
}

func (s *service) count(r *refusal) {
	switch {
	case !s.metrics.refusals.Count(r.reason):
	case r.cause != nil:
		s.log.Error("refused a browser", "reason", r.reason, "detail", r.detail, "error", r.cause)
	default:
		s.log.Info("refused a browser", "reason", r.reason, "detail", r.detail)
	}
}
