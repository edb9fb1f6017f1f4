package backend

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/spf13/cobra"
	"github.com/valkey-io/valkey-go"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/console"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/secret"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/tokens"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/voucher"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

const (
	secretVariable = "NETCODE_JWT_SECRET"
	// minSecretBytes is what RFC 7518 requires for HS256.
	minSecretBytes = 32
)

// options are the command's flags, from which it builds a service.
type options struct {
	command *cobra.Command
	log     *slog.Logger
	output  *console.Output
	loadKey func() (*netcode.Key, error)

	dev      bool
	template netcode.Token
	version  string
	lifetime time.Duration

	voucherKeyFile string

	jwksURL, secretFile string
	verifier            verifier
	perMinute           float64
	burst               int

	storeURL string
	store    valkey.Client // nil without that URL
	servers  serverFlags
	listen   serving.Flags
}

// Command returns "netcode backend".
func Command() *cobra.Command {
	command := &cobra.Command{
		Use:   "backend",
		Short: "Serve connect tokens to players who have signed in",
		Long: `Serve connect tokens to players who have signed in. POST /v1/token takes a JWT as its bearer token, and answers
with a connect token's 2048 bytes. There are also /healthz, /readyz and /openapi.yaml, and /metrics on another port.

The files of the keys, the JWT secret and the certificates are read again when they change.

--dev needs no other flag, and listens on loopback only. Unless told otherwise it trusts any caller, and mints for
a server at ` + devServer + ` with the default config: protocol id 0, and a key of zeros.`,
		Example: `  netcode backend --dev
  netcode backend --key-file game.key --protocol-id 0x1234 --server 203.0.113.7:40000 \
    --jwks-url https://id.example.com/jwks.json --issuer https://id.example.com --audience game --claim name \
    --listen :443 --tls-cert tls.crt --tls-key tls.key`,
		Args: cobra.NoArgs,
	}
	flags := command.Flags()
	flags.SortFlags = false
	o := &options{command: command}
	flags.BoolVar(&o.dev, "dev", false, "run with no set-up, on loopback only")
	o.loadKey = secret.KeyFlag(command)
	flags.Uint64Var(&o.template.ProtocolID, "protocol-id", 0, "the servers' protocol `id`")
	flags.DurationVar(&o.lifetime, "lifetime", netcode.DefaultTokenLifetime, "how long a token can start a connection; servers must be told the same")
	flags.DurationVar(&o.template.Timeout, "timeout", netcode.DefaultTimeout, "the silence that ends a connection")
	flags.StringVar(&o.version, "wire", netcode.Version103.String(), "the protocol's `version`: 1.03, or 1.02 for older libraries")
	flags.StringVar(&o.jwksURL, "jwks-url", "", "the `URL` of the public keys that sign JWTs")
	flags.StringVar(&o.secretFile, "jwt-secret-file", "", "a `file` with the shared secret that signs JWTs (default $"+secretVariable+")")
	flags.StringVar(&o.verifier.issuer, "issuer", "", "the `iss` that a JWT must have")
	flags.StringVar(&o.verifier.audience, "audience", "", "the `aud` that a JWT must have; without it, a JWT must have none")
	flags.StringSliceVar(&o.verifier.claims, "claim", nil, "the `name` of a claim to put in the user data, as JSON; repeat it for more")
	flags.StringVar(&o.verifier.subjectClaim, "subject-claim", "sub", "the `name` of the claim that says who the player is, such as uid for Nakama")
	flags.BoolVar(&o.verifier.numericSubject, "numeric-subject", false, "take the subject as the client id, and not its hash")
	flags.Float64Var(&o.perMinute, "rate", 30, "the `tokens` that one player may have in a minute")
	flags.IntVar(&o.burst, "burst", 5, "the `tokens` that one player may have at once")
	o.servers.add(flags)
	flags.StringVar(&o.voucherKeyFile, voucher.KeyFlag, "", "a `file` with the key that signs vouchers, by which a gateway lets a browser reach its token's servers")
	flags.StringVar(&o.storeURL, "store", "", "the `URL` of a Valkey or Redis server, in which replicas share seats and rates; $"+storePasswordVariable+" is its password")
	o.listen.Add(flags, "127.0.0.1:8080")
	o.output = console.NewOutput(command)
	cobra.CheckErr(command.RegisterFlagCompletionFunc("wire", cobra.FixedCompletions([]string{"1.03", "1.02"}, cobra.ShellCompDirectiveNoFileComp)))

	command.RunE = func(command *cobra.Command, _ []string) error {
		o.log = serving.Logger(command)
		ctx, cancel := context.WithCancel(command.Context())
		defer cancel()
		if err := o.listen.Check(o.dev, "a token holds a connection's keys"); err != nil {
			return err
		}
		if o.storeURL != "" {
			store, err := openStore(o.storeURL)
			if err != nil {
				return err
			}
			defer store.Close()
			o.store = store
		}
		s, err := o.service(ctx)
		if err != nil {
			return err
		}
		return o.listen.Serve(ctx, o.log, s.routes(), s.metrics.registry, o.announce)
	}
	return command
}

func (o *options) service(ctx context.Context) (s *service, err error) {
	switch {
	case !o.dev && !o.command.Flags().Changed("protocol-id"):
		return nil, errors.New("pass the servers' --protocol-id, or --dev to try the backend with no set-up")
	case o.lifetime < time.Second || o.lifetime%time.Second != 0:
		return nil, fmt.Errorf("--lifetime is %v, and must be whole seconds above 0", o.lifetime)
	case o.template.Timeout <= 0 && !o.dev:
		return nil, errors.New("--timeout must be above 0, or a player who has crashed keeps its slot")
	case !(o.perMinute > 0) || o.burst < 1:
		return nil, errors.New("--rate and --burst must be above 0")
	}
	if err = o.checkIdleFlags(); err != nil {
		return nil, err
	}
	o.template.Version, err = tokens.ParseVersion(o.version)
	if err != nil {
		return nil, err
	}
	s = &service{
		template: o.template, lifetime: o.lifetime, log: o.log,
		limit: limitInMemory(o.perMinute, o.burst), metrics: newMetrics(o.template.Version), ready: readiness{log: o.log},
	}
	if o.store != nil {
		s.limit = limitInStore(o.store, o.template.ProtocolID, o.perMinute, o.burst)
		s.ready.dependencies = append(s.ready.dependencies, dependency{"store", storeFailed, pingStore(o.store)})
	}
	if o.servers.allocator.URL != "" {
		s.ready.dependencies = append(s.ready.dependencies, dependency{"allocator", allocatorFailed, o.servers.allocator.Ping})
	}
	s.key, err = serving.Follow(ctx, o.log, o.privateKey, o.command.Flag("key-file").Value.String())
	if err != nil {
		return nil, err
	}
	if o.voucherKeyFile != "" {
		s.voucherKey, err = serving.Follow(ctx, o.log, func() (*netcode.Key, error) { return o.voucherKey(s.key()) }, o.voucherKeyFile)
		if err != nil {
			return nil, err
		}
	}
	s.pick, err = o.servers.picker(ctx, o.log, o.dev, o.store)
	if err != nil {
		return nil, err
	}
	identify, err := o.identifier(ctx)
	s.identify = limitFailures(identify, &o.listen).identify
	return s, err
}

// checkIdleFlags refuses a flag that would do nothing without another.
func (o *options) checkIdleFlags() error {
	for _, rule := range []struct {
		idle        bool
		flags, need string
	}{
		{o.jwksURL == "" && o.secretFile == "" && os.Getenv(secretVariable) == "", "issuer audience claim subject-claim numeric-subject", "--jwks-url or a shared secret"},
		{o.servers.allocator.URL == "", "allocator-cert allocator-key allocator-ca allocator-name namespace fleet port-name match-size", "--allocator"},
		{o.servers.allocator.URL != "", "internal spread", "--server, in place of --allocator"},
	} {
		for name := range strings.FieldsSeq(rule.flags) {
			if rule.idle && o.command.Flags().Changed(name) {
				return fmt.Errorf("--%s needs %s", name, rule.need)
			}
		}
	}
	return nil
}

// privateKey loads the key, and outside development refuses any that a server's production check would.
func (o *options) privateKey() (*netcode.Key, error) {
	key, err := o.loadKey()
	if o.dev && errors.Is(err, secret.ErrNoKey) {
		return &netcode.Key{}, nil
	} else if o.dev || err != nil {
		return key, err
	}
	if hazards := (&replication.Config{Mode: replication.ModeDedicatedServer, PrivateKey: *key}).Hazards(); len(hazards) > 0 {
		return nil, fmt.Errorf("%s; 'netcode keygen' makes one", hazards[0])
	}
	return key, nil
}

func (o *options) voucherKey(private *netcode.Key) (*netcode.Key, error) {
	key, err := voucher.ReadKey(o.command, o.voucherKeyFile)
	if err == nil && *key == *private {
		return nil, errors.New("the voucher key is the private key, with which a gateway could read and mint tokens; 'netcode keygen' makes another")
	}
	return key, err
}

func (o *options) identifier(ctx context.Context) (identify identifier, err error) {
	v := &o.verifier
	shared := o.secretFile != "" || os.Getenv(secretVariable) != ""
	switch {
	case shared && o.jwksURL != "":
		return nil, errors.New("pass --jwks-url or a shared secret, and not both")
	case shared:
		var keys jwt.Keyfunc
		keys, err = o.sharedSecret(ctx)
		v.useKeys(keys, sharedAlgorithms)
	case o.jwksURL != "" && (v.issuer == "" || v.audience == ""):
		return nil, errors.New("--jwks-url needs --issuer and --audience, since the same keys may sign for other games")
	case o.jwksURL != "":
		v.set, err = followJWKS(ctx, o.jwksURL, o.log)
		v.useKeys(v.set.find, publicAlgorithms)
	case o.dev:
		o.log.Warn("--dev: any program on this machine can have a token")
		return o.trustAnyone, nil
	default:
		return nil, errors.New("no way to check a JWT: pass --jwks-url or --jwt-secret-file, or set " + secretVariable)
	}
	return v.identify, err
}

func (o *options) sharedSecret(ctx context.Context) (jwt.Keyfunc, error) {
	current, err := serving.Follow(ctx, o.log, func() (*[]byte, error) {
		text, err := secret.Text(o.command, o.secretFile, secretVariable, "a JWT secret", minSecretBytes)
		return &text, err
	}, o.secretFile)
	return func(*jwt.Token) (any, error) { return *current(), nil }, err
}

// announce prints where the service is.
func (o *options) announce(base, metrics string) error {
	urls := map[string]string{"tokens": base + "/v1/token", "metrics": metrics}
	return o.output.Print(urls, []string{"tokens\t" + urls["tokens"], "metrics\t" + metrics})
}
