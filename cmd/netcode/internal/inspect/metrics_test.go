package inspect

import (
	"net/http/httptest"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/require"
)

func TestMetricsAreWellFormedAndFollowTheServer(t *testing.T) {
	h := newHarbour(t)
	h.look("view=0") // a tab's view changes none of them
	require.NoError(t, h.server.Kick(6, 0, ""))
	h.run(2 * time.Second)
	require.Empty(t, must(testutil.CollectAndLint(h.observer)))
	response := httptest.NewRecorder()
	liveRoutes(h.observer).ServeHTTP(response, httptest.NewRequest("GET", "/metrics", nil))
	for _, line := range []string{
		"netcode_up 1", "netcode_clients 7", `netcode_records{type="Shoal"} 400`, `netcode_client_rtt_seconds{slot="7"} 0\.1\d+`,
		`netcode_field_sent_bytes_total{field="position",type="Ship"} [1-9][\d.]+`, `netcode_dismissals_total{reason="kicked"} 1`,
		`netcode_sent_bytes_total{use="records"} [1-9]\d+`, `netcode_message_sent_bytes_total{message="Weather"} [1-9]\d+`,
		`netcode_client_corrections_total{slot="0"} [1-9]\d*`,
	} {
		require.Regexp(t, "(?m)^"+line+"$", response.Body.String())
	}
	require.NotRegexp(t, `="\w*[^\w"]`, response.Body.String(), "a label is not one word")
}

func TestEachReasonIsLabelledAsItsConstantIsNamed(t *testing.T) {
	headers := string(must(os.ReadFile("../../../../include/netcode_ext.h"))) + string(must(os.ReadFile("../../../../include/netcode_session.h")))
	for family, labels := range map[string][]string{"REFUSED": refusalLabels, "REASON": endingLabels} {
		constants := regexp.MustCompile(`#define NETCODE_`+family+`_(\w+) (\d+)`).FindAllStringSubmatch(headers, -1)
		require.Len(t, labels, len(constants))
		for _, constant := range constants {
			require.Equal(t, strings.ToLower(constant[1]), labelOf(labels, must(strconv.Atoi(constant[2]))))
		}
	}
}
