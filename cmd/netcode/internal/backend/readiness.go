package backend

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
)

const (
	// readinessCache bounds the calls that anyone can cause by asking.
	readinessCache   = time.Second
	readinessTimeout = 2 * time.Second
)

// dependency is a service without which no token can be made.
type dependency struct {
	name string
	why  reason
	ping func(context.Context) error
}

// readiness serves /readyz.
type readiness struct {
	dependencies []dependency
	log          *slog.Logger

	mutex     sync.Mutex
	checkedAt time.Time
	refused   *refusal
}

func (r *readiness) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if refused := r.check(request.Context()); refused != nil {
		refused.write(w)
	} else {
		serving.Send(w, "text/plain", []byte("ok\n"))
	}
}

func (r *readiness) check(ctx context.Context) *refusal {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if time.Since(r.checkedAt) < readinessCache {
		return r.refused
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), readinessTimeout) // other callers get this answer too
	defer cancel()
	r.refused = nil
	for _, d := range r.dependencies {
		if err := d.ping(ctx); err != nil {
			r.refused = refuse(d.why, "the backend cannot use its "+d.name).because(err)
			r.log.Error("not ready", "reason", d.why, "detail", r.refused.forOperator())
			break
		}
	}
	r.checkedAt = time.Now()
	return r.refused
}
