package gateway

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/console"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
)

// options are the command's flags, from which it builds a service.
type options struct {
	servers     serverFlags
	udp, public string
	limits      limits
	listen      serving.Flags
}

// limits bound what callers can take.
type limits struct {
	peers, peersPerCaller            int
	perMinute                        float64
	burst                            int
	packetsPerSecond, bytesPerSecond int
	idle                             time.Duration
}

// Command returns "netcode gateway".
func Command() *cobra.Command {
	command := &cobra.Command{
		Use:   "gateway {--server ADDRESS | --voucher-key-file FILE} --origin ORIGIN",
		Short: "Let browsers reach game servers, over WebRTC or WebSocket",
		Long: `Let browsers reach game servers. It ends an unreliable WebRTC data channel from each, or a WebSocket where UDP is
blocked, and forwards its datagrams as UDP to a --server, or to a server that the backend has vouched for. They stay
encrypted from end to end, so it never has the game's key.

POST /v1/connect?server=ADDRESS takes an SDP offer, and answers it. A GET of the same URL opens a WebSocket.
There are also /healthz, and /metrics on another port.
All of WebRTC uses the one --udp port, and no STUN or TURN server.`,
		Example: `  netcode gateway --server 127.0.0.1:40000 --origin http://localhost:5173
  netcode gateway --voucher-key-file voucher.key --origin https://game.example.com \
    --udp :8443 --public 203.0.113.8 --listen :443 --tls-cert tls.crt --tls-key tls.key`,
		Args: cobra.NoArgs,
	}
	flags := command.Flags()
	flags.SortFlags = false
	o := &options{}
	o.servers.add(flags)
	flags.StringVar(&o.udp, "udp", "127.0.0.1:8081", "the UDP `address` for all of WebRTC")
	flags.StringVar(&o.public, "public", "", "the `address` at which browsers reach --udp, with a port if that differs")
	o.listen.Add(flags, "127.0.0.1:8081")
	flags.IntVar(&o.limits.peers, "max-peers", 1024, "the most `peers` at once")
	flags.IntVar(&o.limits.peersPerCaller, "max-peers-per-address", 32, "the most `peers` at once from one IP address, or one IPv6 /64")
	flags.Float64Var(&o.limits.perMinute, "rate", 60, "the `connections` that one address may ask for in a minute")
	flags.IntVar(&o.limits.burst, "burst", 16, "the `connections` that one address may ask for at once")
	flags.IntVar(&o.limits.packetsPerSecond, "packets-per-second", 500, "the most `datagrams` that one peer sends to its server")
	flags.IntVar(&o.limits.bytesPerSecond, "bytes-per-second", 256_000, "the most `bytes` that one peer sends to its server")
	flags.DurationVar(&o.limits.idle, "idle", 15*time.Second, "the silence, of a browser or of its server, that drops a peer")
	output := console.NewOutput(command)
	cobra.CheckErr(command.MarkFlagRequired("origin"))

	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := errors.Join(o.listen.Check(false, "a page on HTTPS can call only HTTPS"), o.limits.check()); err != nil {
			return err
		}
		ctx, cancel := context.WithCancel(command.Context())
		defer cancel()
		log := serving.Logger(command)
		servers, err := o.servers.load(ctx, command, log)
		if err != nil {
			return err
		}
		port, err := openPort(ctx, o.udp, o.public)
		if err != nil {
			return err
		}
		defer port.close()

		s := newService(ctx, o, servers, port, log)
		defer s.running.Wait() // so that each peer's goodbye leaves before the port closes
		defer cancel()
		return o.listen.Serve(ctx, s.log, s.routes(), s.metrics.registry, func(base, metrics string) error {
			where := map[string]string{"gateway": base + connectPath, "udp": port.public.String(), "metrics": metrics}
			return output.Print(where, []string{"gateway\t" + where["gateway"], "udp\t" + where["udp"], "metrics\t" + metrics})
		})
	}
	return command
}

func (l *limits) check() error {
	switch {
	case l.peers < 1 || l.peersPerCaller < 1:
		return errors.New("--max-peers and --max-peers-per-address must be above 0")
	case !(l.perMinute > 0) || l.burst < 1:
		return errors.New("--rate and --burst must be above 0")
	case l.packetsPerSecond < 1 || l.bytesPerSecond < maxDatagram:
		return fmt.Errorf("--packets-per-second must be above 0, and --bytes-per-second at least %d", maxDatagram)
	case l.idle < time.Second:
		return fmt.Errorf("--idle is %v, and must be at least a second", l.idle)
	}
	return nil
}
