package agones

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"time"
)

// TLS has the certificates for an [Allocator]. Each new connection calls the functions, so that the files can change.
type TLS struct {
	Certificate func() *tls.Certificate
	// Authority signs the service's certificate. If it is nil, the system's authorities do.
	Authority func() *x509.CertPool
	// Name is the one that the service's certificate must have.
	Name string
	// AllowNameless also accepts a certificate from Authority that has no DNS name and no common name, which is what Agones's
	// Helm chart makes. The chart's authority signs nothing else.
	AllowNameless bool
}

// Client returns an HTTP client with mutual TLS.
func (t *TLS) Client() *http.Client {
	config := &tls.Config{
		ServerName:           t.Name,
		GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return t.Certificate(), nil },
	}
	if t.Authority != nil {
		config.InsecureSkipVerify = true // verify does that work
		config.VerifyConnection = t.verify
	}
	return &http.Client{Transport: &http.Transport{
		TLSClientConfig: config, ForceAttemptHTTP2: true, IdleConnTimeout: time.Minute,
		// All requests share a connection, so one that has died in silence must be noticed.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 5 * time.Second, PingTimeout: 5 * time.Second},
	}}
}

func (t *TLS) verify(state tls.ConnectionState) error {
	leaf := state.PeerCertificates[0]
	options := x509.VerifyOptions{Roots: t.Authority(), DNSName: t.Name, Intermediates: x509.NewCertPool()}
	for _, intermediate := range state.PeerCertificates[1:] {
		options.Intermediates.AddCert(intermediate)
	}
	if t.AllowNameless && len(leaf.DNSNames) == 0 && leaf.Subject.CommonName == "" {
		options.DNSName = ""
	}
	_, err := leaf.Verify(options)
	return err
}
