// Package serving is what the tool's HTTP services share: their sockets and TLS, origins, health, metrics, limits
// and refusals. It knows nothing of what they serve.
package serving

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/spf13/pflag"
)

const (
	maxHeaderBytes = 32 << 10
	readTimeout    = 10 * time.Second
	// writeTimeout covers the backend's waits for signing keys, its store and the allocator. It is also the time that
	// requests have to finish at the end.
	writeTimeout = 38 * time.Second
	idleTimeout  = time.Minute
)

// Flags say how a service is reached.
type Flags struct {
	address, metrics string
	certificate, key string
	behindProxy      bool
	origins          []string
}

// Add gives a command the flags, with a default address.
func (f *Flags) Add(flags *pflag.FlagSet, address string) {
	flags.StringVar(&f.address, "listen", address, "the `address` to serve HTTP on")
	flags.StringSliceVar(&f.origins, "origin", nil, "the `origin` of a web page that may call it, such as https://game.example.com, or * for any; repeat it for more")
	flags.StringVar(&f.metrics, "metrics-listen", "127.0.0.1:0", "the `address` to serve /metrics on, in plain HTTP; port 0 picks a free one")
	flags.StringVar(&f.certificate, "tls-cert", "", "a PEM `file` with the certificate chain to serve")
	flags.StringVar(&f.key, "tls-key", "", "a PEM `file` with that certificate's key")
	flags.BoolVar(&f.behindProxy, "behind-proxy", false, "allow plain HTTP beyond loopback, since a proxy provides TLS")
}

// Check refuses to expose what should not be. The clause says why this service needs TLS.
func (f *Flags) Check(dev bool, whyTLS string) error {
	for flag, address := range map[string]string{"--listen": f.address, "--metrics-listen": f.metrics} {
		host, _, err := net.SplitHostPort(address)
		switch {
		case err != nil:
			return fmt.Errorf("%s is %q, and not an address such as :8443 or 127.0.0.1:8080", flag, address)
		case IsLoopback(host):
		case dev:
			return fmt.Errorf("--dev listens on loopback only, and %s is %q", flag, address)
		case flag == "--listen" && f.certificate == "" && !f.behindProxy:
			return errors.New(whyTLS + ", so pass --tls-cert and --tls-key, or else --behind-proxy")
		}
	}
	if (f.certificate == "") != (f.key == "") {
		return errors.New("--tls-cert and --tls-key go together")
	}
	return f.checkOrigins(dev)
}

// IsLoopback reports whether a host is this machine.
func IsLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || (err == nil && ip.IsLoopback())
}

// Caller returns the address that a request came from. Behind a proxy, that is the last in X-Forwarded-For, which is
// the only one that the caller cannot choose.
func (f *Flags) Caller(r *http.Request) netip.Addr {
	if f.behindProxy {
		hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
		last := strings.TrimSpace(hops[len(hops)-1])
		if address, err := netip.ParseAddr(last); err == nil {
			return address.Unmap()
		} else if address, err := netip.ParseAddrPort(last); err == nil { // some proxies add the port
			return address.Addr().Unmap()
		}
	}
	address, _ := netip.ParseAddrPort(r.RemoteAddr)
	return address.Addr().Unmap()
}

// Serve adds /healthz to some routes, opens the sockets, announces the URLs of the service and of its metrics, and serves
// until the context ends. The metrics have a socket of their own, since a proxy may make even a loopback address public.
func (f *Flags) Serve(ctx context.Context, log *slog.Logger, routes *http.ServeMux, registry *prometheus.Registry, announce func(base, metrics string) error) (err error) {
	var certificate func() *tls.Certificate
	if f.certificate != "" {
		if certificate, err = FollowCertificate(ctx, log, f.certificate, f.key); err != nil {
			return err
		}
	}
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { Send(w, "text/plain", []byte("ok\n")) })
	public, err := open(f.address, f.shareWithOrigins(routes), certificate, log)
	if err != nil {
		return err
	}
	defer func() { _ = public.listener.Close() }() // serving closes it too
	metrics := http.NewServeMux()
	metrics.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	private, err := open(f.metrics, metrics, nil, log)
	if err != nil {
		return err
	}
	defer func() { _ = private.listener.Close() }() // as above

	if err := announce(public.url(), private.url()+"/metrics"); err != nil {
		return err
	}
	return serve(ctx, []*site{public, private})
}

// site is a handler and its open socket.
type site struct {
	listener net.Listener
	server   *http.Server
}

// open listens on an address, with TLS unless there is no certificate.
func open(address string, handler http.Handler, certificate func() *tls.Certificate, log *slog.Logger) (*site, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	server := &http.Server{
		Handler: handler, MaxHeaderBytes: maxHeaderBytes, ReadTimeout: readTimeout, WriteTimeout: writeTimeout, IdleTimeout: idleTimeout,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	if certificate != nil {
		server.TLSConfig = &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return certificate(), nil }}
	}
	return &site{listener, server}, nil
}

func (s *site) url() string {
	if s.server.TLSConfig != nil {
		return "https://" + s.listener.Addr().String()
	}
	return "http://" + s.listener.Addr().String()
}

// serve runs some sites until the context ends or one fails, and then lets the requests in hand finish.
func serve(ctx context.Context, sites []*site) (err error) {
	failed := make(chan error, len(sites))
	for _, s := range sites {
		go func() {
			if s.server.TLSConfig != nil {
				failed <- s.server.ServeTLS(s.listener, "", "")
			} else {
				failed <- s.server.Serve(s.listener)
			}
		}()
	}
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	for _, s := range sites {
		err = errors.Join(err, s.server.Shutdown(ctx))
	}
	return err
}
