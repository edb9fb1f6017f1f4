package serving

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestACallerThatWaitsAsToldIsAllowed(t *testing.T) {
	l, now := NewLimiter[int](30, 1), time.Now()
	require.Zero(t, l.Wait(1, now))
	require.Equal(t, 2*time.Second, l.Wait(1, now))
	require.Equal(t, time.Second, l.Wait(1, now.Add(time.Second)))
	require.Zero(t, l.Wait(1, now.Add(2*time.Second)))
}

func TestAServiceLeavesLoopbackOnlyUnderTLS(t *testing.T) {
	for _, address := range []string{":8080", "0.0.0.0:8080", "[::]:8080", "192.0.2.1:8080", "host.test:8080"} {
		require.ErrorContains(t, (&Flags{address: address, metrics: "[::1]:0", behindProxy: true}).Check(true, "why"), "loopback only")
		require.ErrorContains(t, (&Flags{address: "[::1]:0", metrics: address}).Check(true, "why"), "loopback only")
		require.ErrorContains(t, (&Flags{address: address, metrics: address}).Check(false, "why"), "--tls-cert")
		require.NoError(t, (&Flags{address: address, metrics: address, behindProxy: true}).Check(false, "why"))
		require.NoError(t, (&Flags{address: address, metrics: address, certificate: "c", key: "k"}).Check(false, "why"))
	}
}

func TestOnlyNamedOriginsMayReadAnAnswer(t *testing.T) {
	f := &Flags{origins: []string{"https://page.test"}}
	handler := f.shareWithOrigins(http.NotFoundHandler())
	for origin, want := range map[string]string{"https://page.test": "https://page.test", "https://page.test.test": "", "null": "", "": ""} {
		for _, method := range []string{http.MethodOptions, http.MethodPost} {
			w, r := httptest.NewRecorder(), httptest.NewRequest(method, "/", nil)
			r.Header.Set("Origin", origin)
			handler.ServeHTTP(w, r)
			require.Equal(t, want, w.Header().Get("Access-Control-Allow-Origin"))
			require.Equal(t, want != "" && method == http.MethodOptions, w.Code == http.StatusNoContent)
		}
	}
	for _, origin := range []string{"page.test", "https://page.test/", "https://Page.test", "https://page.test:443", "https://*.page.test", ""} {
		require.ErrorContains(t, (&Flags{origins: []string{origin}}).checkOrigins(false), "--origin is")
	}
}

func TestOnlyAProxyCanNameTheCaller(t *testing.T) {
	r := httptest.NewRequest(http.MethodPost, "/", nil)
	r.RemoteAddr = "127.0.0.1:1"
	r.Header.Add("X-Forwarded-For", "127.0.0.2")
	r.Header.Add("X-Forwarded-For", "127.0.0.3, 127.0.0.4")
	require.Equal(t, "127.0.0.1", (&Flags{}).Caller(r).String())
	require.Equal(t, "127.0.0.4", (&Flags{behindProxy: true}).Caller(r).String())
	for hop, want := range map[string]string{"127.0.0.5:4000": "127.0.0.5", "[::1]:4000": "::1", "unknown": "127.0.0.1"} {
		r.Header.Set("X-Forwarded-For", hop)
		require.Equal(t, want, (&Flags{behindProxy: true}).Caller(r).String())
	}
}
