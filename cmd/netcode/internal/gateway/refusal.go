package gateway

import (
	"net/http"
	"time"
)

// reason is why an offer or a WebSocket was refused. Callers, the log and the metrics all use the same string.
type reason string

const (
	malformedOffer reason = "malformed_offer"
	badOrigin      reason = "bad_origin"
	unknownServer  reason = "unknown_server"
	badVoucher     reason = "bad_voucher"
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
	badVoucher:     http.StatusForbidden,
	offerTooLarge:  http.StatusRequestEntityTooLarge,
	rateLimited:    http.StatusTooManyRequests,
	tooManyPeers:   http.StatusTooManyRequests,
	internalError:  http.StatusInternalServerError,
	gatewayFull:    http.StatusServiceUnavailable,
}

type refusal struct {
	reason reason
	detail string // never quotes the request, and fits the 123 bytes of a WebSocket's close message
	cause  error  // for the log alone
	wait   time.Duration
}

func cannotOpen(cause error) *refusal {
	return &refusal{reason: internalError, detail: "the gateway cannot open a connection", cause: cause}
}
