package gateway

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/tokens"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/voucher"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/udp"
)

// servers decides where a browser's datagrams may go: to a server in the list, or to one that the backend vouches for.
type servers struct {
	listed      map[netcode.Address]netip.AddrPort
	voucherKeys []func() *netcode.Key
}

// find returns where to forward for a browser that asks for a server, and may have a voucher.
func (s *servers) find(asked, shown string) (netip.AddrPort, *refusal) {
	named, _ := netcode.ParseAddress(asked)
	if server, isListed := s.listed[named]; isListed {
		return server, nil
	}
	switch {
	case s.voucherKeys == nil:
		return netip.AddrPort{}, &refusal{reason: unknownServer, detail: "that server is not one that this gateway forwards to"}
	case shown == "":
		return netip.AddrPort{}, &refusal{reason: unknownServer, detail: "that server needs the backend's voucher, and the page has passed none"}
	}
	var keys []*netcode.Key
	for _, key := range s.voucherKeys {
		keys = append(keys, key())
	}
	server, _ := netip.ParseAddrPort(asked) // no voucher has a name, so no caller can have one looked up
	switch err := voucher.Check(keys, shown, server); {
	case errors.Is(err, voucher.ErrOtherServer):
		return netip.AddrPort{}, &refusal{reason: unknownServer, detail: err.Error()}
	case err != nil:
		return netip.AddrPort{}, &refusal{reason: badVoucher, detail: err.Error()}
	}
	return server, nil
}

// serverFlags say which game servers the gateway forwards to.
type serverFlags struct{ public, internal, voucherKeyFiles []string }

func (f *serverFlags) add(flags *pflag.FlagSet) {
	flags.StringSliceVar(&f.public, "server", nil, "a game server's `address`, as tokens name it; repeat it for more")
	flags.StringSliceVar(&f.internal, "internal", nil, "the `address` at which the gateway reaches each --server (default the same)")
	flags.StringArrayVar(&f.voucherKeyFiles, voucher.KeyFlag, nil, "a `file` with the backend's voucher key, to reach any server that it vouches for; repeat it for more")
}

// load looks the servers up, and follows the keys' files until the context ends.
func (f *serverFlags) load(ctx context.Context, command *cobra.Command, log *slog.Logger) (*servers, error) {
	if len(f.public)+len(f.voucherKeyFiles) == 0 {
		return nil, errors.New("no game servers: pass --server, or --" + voucher.KeyFlag + " for those that the backend vouches for")
	}
	listed, err := f.listed(ctx)
	if err != nil {
		return nil, err
	}
	s := &servers{listed: listed}
	for _, path := range f.voucherKeyFiles {
		key, err := serving.Follow(ctx, log, func() (*netcode.Key, error) { return voucher.ReadKey(command, path) }, path)
		if err != nil {
			return nil, err
		}
		s.voucherKeys = append(s.voucherKeys, key)
	}
	return s, nil
}

// listed returns where to forward, by the address that a browser asks for. A server that has a name goes by
// that, and by each of its IP addresses.
func (f *serverFlags) listed(ctx context.Context) (map[netcode.Address]netip.AddrPort, error) {
	named, err := tokens.ParseAddresses("--server", f.public)
	if err != nil {
		return nil, err
	}
	reached, err := tokens.ParseAddresses("--internal", f.internal)
	switch {
	case err != nil:
		return nil, err
	case reached == nil:
		reached = named
	case len(reached) != len(named):
		return nil, fmt.Errorf("there are %d of --server and %d of --internal; give one for each", len(named), len(reached))
	}
	destinations := map[netcode.Address]netip.AddrPort{}
	for i, address := range named {
		if _, twice := destinations[address]; twice {
			return nil, fmt.Errorf("--server names %v twice", address)
		}
		aliases, err := address.Resolve(udp.Resolver(ctx))
		if err != nil {
			return nil, fmt.Errorf("--server: %w", err)
		}
		targets, err := reached[i].Resolve(udp.Resolver(ctx))
		if err != nil {
			return nil, fmt.Errorf("--internal: %w", err)
		}
		destinations[address] = targets[0]
		for _, alias := range aliases {
			destinations[netcode.Address{Host: alias.Addr().String(), Port: alias.Port()}] = targets[0]
		}
	}
	return destinations, nil
}
