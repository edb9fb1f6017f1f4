package backend

import (
	"log/slog"
	"net/http"
	"time"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
)

// reason is why a request got no token. Callers, the log and the metrics all use the same string.
type reason string

const (
	malformedRequest reason = "malformed_request"
	missingJWT       reason = "missing_jwt"
	malformedJWT     reason = "malformed_jwt"
	badSignature     reason = "bad_signature"
	expiredJWT       reason = "expired_jwt"
	badClaims        reason = "bad_claims"
	notLocal         reason = "not_local"
	bodyTooLarge     reason = "body_too_large"
	userDataTooLarge reason = "user_data_too_large"
	rateLimited      reason = "rate_limited"
	jwtTooLarge      reason = "jwt_too_large"
	internalError    reason = "internal_error"
	noServer         reason = "no_server"
	allocatorFailed  reason = "allocator_failed"
	storeFailed      reason = "store_failed"
)

var statuses = map[reason]int{
	malformedRequest: http.StatusBadRequest,
	missingJWT:       http.StatusUnauthorized,
	malformedJWT:     http.StatusUnauthorized,
	badSignature:     http.StatusUnauthorized,
	expiredJWT:       http.StatusUnauthorized,
	badClaims:        http.StatusUnauthorized,
	notLocal:         http.StatusForbidden,
	bodyTooLarge:     http.StatusRequestEntityTooLarge,
	userDataTooLarge: http.StatusUnprocessableEntity,
	rateLimited:      http.StatusTooManyRequests,
	jwtTooLarge:      http.StatusRequestHeaderFieldsTooLarge,
	internalError:    http.StatusInternalServerError,
	noServer:         http.StatusServiceUnavailable,
	allocatorFailed:  http.StatusServiceUnavailable,
	storeFailed:      http.StatusServiceUnavailable,
}

type refusal struct {
	reason reason
	detail string // never quotes the request
	cause  error  // for the log alone
	wait   time.Duration
}

func refuse(why reason, detail string) *refusal { return &refusal{reason: why, detail: detail} }

func (r *refusal) because(cause error) *refusal {
	r.cause = cause
	return r
}

func (r *refusal) retryAfter(wait time.Duration) *refusal {
	r.wait = wait
	return r
}

func (r *refusal) level() slog.Level {
	if statuses[r.reason] >= http.StatusInternalServerError {
		return slog.LevelError
	}
	return slog.LevelInfo
}

func (r *refusal) forOperator() string {
	if r.cause != nil {
		return r.detail + ": " + r.cause.Error()
	}
	return r.detail
}

// write answers with a problem.
func (r *refusal) write(w http.ResponseWriter) {
	status := statuses[r.reason]
	header := w.Header()
	if r.reason == missingJWT {
		header.Set("WWW-Authenticate", "Bearer")
	} else if status == http.StatusUnauthorized {
		header.Set("WWW-Authenticate", `Bearer error="invalid_token"`)
	}
	serving.Refuse(w, status, string(r.reason), r.detail, r.wait)
}
