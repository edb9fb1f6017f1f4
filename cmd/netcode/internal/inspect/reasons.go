package inspect

import (
	"strconv"
	"strings"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

// The labels of reasons, in order of value. Each is the end of a NETCODE_REFUSED or NETCODE_REASON constant, in lower case.
var (
	refusalLabels = strings.Fields(`malformed unknown_sender unexpected replay forgery version protocol_id expired before_start wrong_key
		bad_token wrong_address address_connected client_connected already_used history_full handshakes_full challenge server_full
		too_fast not_local flood`)
	endingLabels = strings.Fields(`none left kicked server_closed timed_out no_answer token_expired server_full schema_mismatch
		library_mismatch join_timed_out protocol_violation rejected too_slow client_too_old client_too_new replaced host_changed host_lost`)
)

// labelOf gives its number to a reason that only a newer server knows.
func labelOf(labels []string, reason int) string {
	if reason < len(labels) {
		return labels[reason]
	}
	return strconv.Itoa(reason)
}

// reasons lists why the server has refused datagrams, and why players' connections have ended.
func reasons(r *observe.Report) *source {
	var rows []row
	add := func(what, label, meaning string, total uint64) {
		if total > 0 {
			rows = append(rows, row{what + label, []cell{text(what), text(label), count(total), text(meaning)}})
		}
	}
	for reason, total := range r.Endings {
		add("ended", labelOf(endingLabels, reason), replication.Reason(reason).String(), total)
	}
	for reason, total := range r.Refusals {
		add("refused", labelOf(refusalLabels, reason), netcode.Refusal(reason).String(), total)
	}
	return sourceOf([]column{{Name: "What"}, {Name: "Reason"}, {"Count", true}, {Name: "Meaning"}}, rows)
}
