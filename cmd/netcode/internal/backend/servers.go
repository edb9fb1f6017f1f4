package backend

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"os"
	"slices"

	"github.com/spf13/pflag"
	"github.com/valkey-io/valkey-go"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/agones"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/seats"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/tokens"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/udp"
)

const devServer = "127.0.0.1:40000"

// picker returns the servers for a player's token. The internal addresses are nil if they are the public ones.
type picker func(ctx context.Context, clientID uint64) (public, internal []netip.AddrPort, err error)

// serverFlags say where game servers come from.
type serverFlags struct {
	public, internal []string
	spread           bool

	allocator                  agones.Allocator
	certificate, key, ca, name string
	matchSize                  int
}

func (f *serverFlags) add(flags *pflag.FlagSet) {
	flags.StringSliceVar(&f.public, "server", nil, "a game server's `address`; repeat it for more, which clients try in order")
	flags.StringSliceVar(&f.internal, "internal", nil, "the `address` by which each --server knows itself (default the same)")
	flags.BoolVar(&f.spread, "spread", false, "start each player at a --server chosen by its id, and not at the first")
	flags.StringVar(&f.allocator.URL, "allocator", "", "the `URL` of Agones's allocator service, in place of --server")
	flags.StringVar(&f.certificate, "allocator-cert", "", "a PEM `file` with the client certificate for the allocator")
	flags.StringVar(&f.key, "allocator-key", "", "a PEM `file` with that certificate's key")
	flags.StringVar(&f.ca, "allocator-ca", "", "a PEM `file` with the allocator's authority (default the system's)")
	flags.StringVar(&f.name, "allocator-name", "", "the `name` in the allocator's certificate (default the URL's host)")
	flags.StringVar(&f.allocator.Namespace, "namespace", "default", "the fleet's Kubernetes `namespace`")
	flags.StringVar(&f.allocator.Fleet, "fleet", "", "the fleet's `name`")
	flags.StringVar(&f.allocator.PortName, "port-name", "", "the `name` of the game's port in the Fleet (default the first)")
	flags.IntVar(&f.matchSize, "match-size", 0, "how many `players` go to one of the fleet's servers")
}

func (f *serverFlags) picker(ctx context.Context, log *slog.Logger, dev bool, store valkey.Client) (picker, error) {
	listed := len(f.public) > 0
	allocated := f.allocator.URL != ""
	switch {
	case listed && allocated:
		return nil, errors.New("pass --server or --allocator, and not both")
	case allocated:
		return f.fromFleet(ctx, log, store)
	case !listed && !dev:
		return nil, errors.New("no game servers: pass --server or --allocator")
	case !listed:
		f.public = []string{devServer}
	}
	return f.fromList(ctx, log)
}

func (f *serverFlags) fromList(ctx context.Context, log *slog.Logger) (picker, error) {
	public, err := tokens.ParseAddresses("--server", f.public)
	if err != nil {
		return nil, err
	}
	internal, err := tokens.ParseAddresses("--internal", f.internal)
	switch {
	case err != nil:
		return nil, err
	case internal != nil && len(internal) != len(public):
		return nil, fmt.Errorf("there are %d of --server and %d of --internal; give one for each", len(public), len(internal))
	case len(public) > netcode.MaxTokenAddresses && !f.spread:
		return nil, fmt.Errorf("a token names at most %d servers, so pass --spread to use all %d", netcode.MaxTokenAddresses, len(public))
	}
	known := &names{servers: slices.Concat(public, internal), lookUp: udp.Resolver(ctx), found: map[string][]netip.Addr{}}
	if err := known.refresh(); err != nil {
		return nil, err
	}
	go known.follow(ctx, log)
	return func(_ context.Context, clientID uint64) ([]netip.AddrPort, []netip.AddrPort, error) {
		first := 0
		if f.spread {
			first = int(clientID % uint64(len(public)))
		}
		publicIPs, publicErr := known.resolve(startingAt(public, first))
		internalIPs, internalErr := known.resolve(startingAt(internal, first))
		return publicIPs, internalIPs, errors.Join(publicErr, internalErr)
	}, nil
}

// startingAt returns as many servers as fit in a token, going round from one of them.
func startingAt(servers []netcode.Address, first int) (some []netcode.Address) {
	for i := range min(len(servers), netcode.MaxTokenAddresses) {
		some = append(some, servers[(first+i)%len(servers)])
	}
	return some
}

func (f *serverFlags) fromFleet(ctx context.Context, log *slog.Logger, store valkey.Client) (picker, error) {
	service, err := url.Parse(f.allocator.URL)
	switch {
	case err != nil || service.Scheme != "https" || service.Hostname() == "":
		return nil, fmt.Errorf("--allocator is %q, and not an https URL", f.allocator.URL)
	case f.allocator.Fleet == "" || f.matchSize < 1 || f.certificate == "" || f.key == "":
		return nil, errors.New("--allocator needs --fleet, --match-size, --allocator-cert and --allocator-key")
	}
	certificates := &agones.TLS{Name: cmp.Or(f.name, service.Hostname()), AllowNameless: f.name == ""}
	certificates.Certificate, err = serving.FollowCertificate(ctx, log, f.certificate, f.key)
	if err == nil && f.ca != "" {
		certificates.Authority, err = serving.Follow(ctx, log, f.loadAuthority, f.ca)
	}
	if err != nil {
		return nil, err
	}
	f.allocator.Client = certificates.Client()

	rules := agones.Rules(f.matchSize)
	fleet := &agones.Fleet{Allocator: &f.allocator, Seats: seats.NewMemory(rules)}
	if store != nil {
		fleet.Seats = seats.NewValkey(store, f.allocator.Namespace+"/"+f.allocator.Fleet, rules)
	}
	return func(ctx context.Context, clientID uint64) ([]netip.AddrPort, []netip.AddrPort, error) {
		address, err := fleet.Assign(ctx, clientID)
		return []netip.AddrPort{address}, nil, err
	}, nil
}

func (f *serverFlags) loadAuthority() (*x509.CertPool, error) {
	text, err := os.ReadFile(f.ca)
	if err != nil {
		return nil, err
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s has no certificate in PEM", f.ca)
	}
	return pool, nil
}
