package backend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/valkey-io/valkey-go"
)

const (
	storePasswordVariable = "NETCODE_STORE_PASSWORD"
	storeTimeout          = 3 * time.Second
)

// openStore connects to the Valkey or Redis server of --store. The client connects again by itself after an outage.
func openStore(url string) (valkey.Client, error) {
	options, err := valkey.ParseURL(url)
	if err != nil { // which may quote the password
		return nil, errors.New("--store is not a URL such as valkey://HOST:6379, or valkeys://HOST:6379 for TLS")
	}
	options.Password = cmp.Or(options.Password, strings.TrimRight(os.Getenv(storePasswordVariable), "\r\n"))
	options.DisableCache = true
	options.DisableRetry = true // a player is told to try again
	client, err := valkey.NewClient(options)
	if err != nil && strings.HasPrefix(err.Error(), "NOAUTH") {
		return nil, errors.New("--store needs a password; put it in " + storePasswordVariable)
	} else if err != nil {
		return nil, fmt.Errorf("cannot connect to --store: %w", err)
	}
	return client, nil
}

func pingStore(client valkey.Client) func(context.Context) error {
	return func(ctx context.Context) error { return client.Do(ctx, client.B().Ping().Build()).Error() }
}
