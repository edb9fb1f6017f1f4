// Package agonestest has doubles of Agones's sidecar and allocator service, on loopback. They follow its published
// REST interfaces, the way in which its allocator works through batches, and the certificates that its Helm chart makes.
package agonestest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Certificate is one for a client, a server or an authority, with its key.
type Certificate struct {
	File, KeyFile string
	Pair          tls.Certificate
	Pool          *x509.CertPool // trusts it alone
}

// NewCertificate makes a self-signed one for 127.0.0.1.
func NewCertificate(t testing.TB) *Certificate {
	return issue(t, &x509.Certificate{Subject: pkix.Name{CommonName: rand.Text()}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}, nil)
}

// NewAuthority makes one that can sign others.
func NewAuthority(t testing.TB) *Certificate {
	return issue(t, &x509.Certificate{Subject: pkix.Name{CommonName: "allocation-ca"}, IsCA: true, BasicConstraintsValid: true}, nil)
}

// Sign makes a certificate for some DNS names. With none, it is like the one that Agones's Helm chart makes.
func (c *Certificate) Sign(t testing.TB, names ...string) *Certificate {
	return issue(t, &x509.Certificate{DNSNames: names}, c)
}

func issue(t testing.TB, template *x509.Certificate, authority *Certificate) *Certificate {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template.NotAfter = time.Now().Add(time.Hour)
	signer := tls.Certificate{Leaf: template, PrivateKey: key}
	if authority != nil {
		signer = authority.Pair
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, signer.Leaf, key.Public(), signer.PrivateKey)
	require.NoError(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)

	folder := t.TempDir()
	c := &Certificate{File: filepath.Join(folder, "tls.crt"), KeyFile: filepath.Join(folder, "tls.key"), Pool: x509.NewCertPool()}
	require.NoError(t, os.WriteFile(c.File, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), 0o600))
	require.NoError(t, os.WriteFile(c.KeyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), 0o600))
	c.Pair, err = tls.LoadX509KeyPair(c.File, c.KeyFile)
	require.NoError(t, err)
	c.Pool.AddCert(c.Pair.Leaf)
	return c
}
