package agones

import (
	"context"
	"errors"
	"net/http"
	"net/netip"
	"strings"
	"time"
)

const (
	fleetLabel = "agones.dev/fleet"
	matchLabel = "libnetcode/match"

	allocationTimeout = 10 * time.Second
	contentionRetries = 3
	contentionPause   = 100 * time.Millisecond
)

// ErrNoServer is the error for a fleet that has no server free.
var ErrNoServer = errors.New("no game server is free")

type allocationRequest struct {
	Namespace string     `json:"namespace"`
	Selectors []selector `json:"gameServerSelectors"`
	Metadata  metadata   `json:"metadata"`
}

type selector struct {
	Labels map[string]string `json:"matchLabels"`
	State  string            `json:"gameServerState"`
}

type metadata struct {
	Labels map[string]string `json:"labels"`
}

// Allocator is a client of Agones's allocator service, for one fleet.
type Allocator struct {
	URL, Namespace, Fleet string
	// PortName chooses among a server's ports. Empty is the first.
	PortName string
	Client   *http.Client
}

// Ping checks that the service answers, and that each side accepts the other's certificate. It allocates nothing.
func (a *Allocator) Ping(ctx context.Context) error {
	err := call(ctx, a.Client, a.endpoint(), nil, nil)
	if hasStatus(err, http.StatusNotImplemented) || hasStatus(err, http.StatusMethodNotAllowed) { // it takes only POST
		return nil
	}
	return err
}

// take returns the server with a label, and allocates and labels a ready one if there is none. So to repeat it after a lost
// answer uses up no second server.
func (a *Allocator) take(ctx context.Context, label string) (netip.AddrPort, error) {
	server, err := a.allocate(ctx, label, a.labelled(label), selector{map[string]string{fleetLabel: a.Fleet}, "READY"})
	if err != nil {
		return netip.AddrPort{}, err
	}
	return server.public(ctx, a.PortName)
}

// isRunning looks for the server with a label. The service has no query, so this allocates the server again, which leaves it as it was.
func (a *Allocator) isRunning(ctx context.Context, label string) (bool, error) {
	// Agones hides a server while another request allocates it, so one miss does not show that it has gone.
	for range 2 {
		if _, err := a.allocate(ctx, label, a.labelled(label)); !errors.Is(err, ErrNoServer) {
			return err == nil, err
		}
	}
	return false, nil
}

func (a *Allocator) labelled(label string) selector {
	return selector{map[string]string{fleetLabel: a.Fleet, matchLabel: label}, "ALLOCATED"}
}

// allocate takes a server by the first selector that finds one, and labels it.
func (a *Allocator) allocate(ctx context.Context, label string, from ...selector) (*location, error) {
	request := allocationRequest{a.Namespace, from, metadata{map[string]string{matchLabel: label}}}
	for attempt := 1; ; attempt++ {
		var server location
		err := call(ctx, a.Client, a.endpoint(), &request, &server)
		switch {
		case hasStatus(err, http.StatusTooManyRequests):
			return nil, ErrNoServer
		case hasStatus(err, http.StatusConflict) && attempt <= contentionRetries:
			pause(ctx, time.Duration(attempt)*contentionPause)
		default:
			return &server, err
		}
	}
}

func (a *Allocator) endpoint() string {
	return strings.TrimSuffix(a.URL, "/") + "/gameserverallocation"
}
