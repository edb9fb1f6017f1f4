package agones

import (
	"crypto/tls"
	"crypto/x509"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/agones/agonestest"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/seats"
)

func TestAnAllocationThatFailsAfterTakingAServerTakesNoMore(t *testing.T) {
	cluster := agonestest.NewCluster(t)
	cluster.Add(7000, "Ready")
	spare := cluster.Add(7001, "Ready")
	certificates := &TLS{
		Certificate: func() *tls.Certificate { return &cluster.Client.Pair }, Authority: func() *x509.CertPool { return cluster.Authority.Pool },
		Name: "127.0.0.1", AllowNameless: true,
	}
	allocator := &Allocator{
		URL: cluster.URL, Namespace: agonestest.Namespace, Fleet: agonestest.Fleet, PortName: "voice",
		Client: certificates.Client(),
	}
	fleet := &Fleet{Allocator: allocator, Seats: seats.NewMemory(Rules(1))}
	for player := range uint64(3) {
		_, err := fleet.Assign(t.Context(), player)
		require.ErrorContains(t, err, `no port named "voice"`)
	}
	require.Equal(t, "Ready", spare.State())

	allocator.PortName = "game"
	for player := range uint64(2) {
		address, err := fleet.Assign(t.Context(), player)
		require.NoError(t, err)
		require.EqualValues(t, 7000+player, address.Port())
	}
}
