// Package valkeytest runs a real Valkey or Redis server for a test, on a Unix socket of its own.
package valkeytest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/valkey-io/valkey-go"
)

// Password is every server's.
const Password = "the-stores-password"

// Server keeps its data in a file, as that in deploy/store.yaml does.
type Server struct {
	// URL has the password.
	URL string

	t               testing.TB
	program, folder string
	process         *exec.Cmd
}

// Start starts a server, which ends with the test. Without either program it skips the test, or under CI fails it.
func Start(t testing.TB) *Server {
	program, err := exec.LookPath("valkey-server")
	if err != nil {
		program, err = exec.LookPath("redis-server")
	}
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("neither valkey-server nor redis-server is installed")
	}
	require.NoError(t, err)
	folder, err := os.MkdirTemp("", "store") // t.TempDir's path can be too long for a socket
	require.NoError(t, err)
	s := &Server{t: t, program: program, folder: folder, URL: "unix://:" + Password + "@" + filepath.Join(folder, "socket")}
	t.Cleanup(func() {
		s.Kill()
		require.NoError(t, os.RemoveAll(folder))
	})
	s.Restart()
	return s
}

// Restart starts a server that has been killed, and waits until it has loaded its data.
func (s *Server) Restart() {
	s.process = exec.Command(s.program, "--port", "0", "--unixsocket", "socket", "--dir", s.folder, "--appendonly", "yes", "--requirepass", Password)
	require.NoError(s.t, s.process.Start())
	require.Eventually(s.t, func() bool {
		client, err := s.connect()
		if err != nil {
			return false
		}
		defer client.Close()
		return client.Do(s.t.Context(), client.B().Dbsize().Build()).Error() == nil
	}, 30*time.Second, 10*time.Millisecond)
}

// Kill ends the server with no warning.
func (s *Server) Kill() {
	_ = s.process.Process.Kill() // it may have been killed before
	_ = s.process.Wait()
}

// Client returns a connection, which ends with the test.
func (s *Server) Client() valkey.Client {
	client, err := s.connect()
	require.NoError(s.t, err)
	s.t.Cleanup(client.Close)
	return client
}

func (s *Server) connect() (valkey.Client, error) {
	return valkey.NewClient(valkey.MustParseURL(s.URL))
}
