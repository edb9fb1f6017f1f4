package voucher

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/secret"
	"github.com/libnetcode/libnetcode/netcode"
)

// KeyFlag names the file of the key, in the backend and in the gateway.
const KeyFlag = "voucher-key-file"

// ReadKey reads a key that "netcode keygen" has made.
func ReadKey(command *cobra.Command, path string) (*netcode.Key, error) {
	data, err := secret.Read(command, path, "a voucher key", len(netcode.Key{}))
	if err != nil {
		return nil, err
	}
	if netcode.Key(data) == (netcode.Key{}) {
		return nil, fmt.Errorf("the voucher key in %s is all zeros, so anyone could sign with it; 'netcode keygen' makes one", path)
	}
	return (*netcode.Key)(data), nil
}
