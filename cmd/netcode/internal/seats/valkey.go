package seats

import (
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"time"

	"github.com/valkey-io/valkey-go"
)

// keepFor is how long a seat or a match is kept after it was last asked for.
const keepFor = 24 * time.Hour

// ErrStore is wrapped in the errors of a [Valkey].
var ErrStore = errors.New("the store failed")

var (
	//go:embed seat.lua
	seatSource string
	//go:embed report.lua
	reportSource string

	seatScript   = valkey.NewLuaScript(seatSource)
	reportScript = valkey.NewLuaScript(reportSource)
)

// Valkey is a [Store] in a Valkey or Redis server. Each call is one script, and all times are by that server's clock.
//
//	PREFIX player:CLIENT   the id of the player's match
//	PREFIX match:ID        a hash, with the fields of a match. A match that is over has none
//	PREFIX filling         the id of the match that was opened last
//	PREFIX spare-labels    a list
type Valkey struct {
	client valkey.Client
	rules  Rules
	prefix []string // the scripts' one key
}

// NewValkey returns the store of the fleet with a name.
func NewValkey(client valkey.Client, fleet string, rules Rules) *Valkey {
	// The braces keep all of a fleet's keys on one node of a cluster.
	return &Valkey{client, rules, []string{"netcode:seats:{" + fleet + "}:"}}
}

// Seat is that of [Store].
func (s *Valkey) Seat(ctx context.Context, clientID uint64) (Seat, error) {
	var reply struct {
		Next         Step
		Match, Label string
		Server       netip.AddrPort
		Lease        int64
	}
	text, err := seatScript.Exec(ctx, s.client, s.prefix, []string{
		strconv.FormatUint(clientID, 10), rand.Text(), strconv.Itoa(s.rules.MatchSize), milliseconds(s.rules.Lease), milliseconds(keepFor),
	}).AsBytes()
	if err == nil {
		err = json.Unmarshal(text, &reply)
	}
	if err != nil {
		return Seat{}, fmt.Errorf("%w: %w", ErrStore, err)
	}
	return Seat{Next: reply.Next, Label: reply.Label, Server: reply.Server, match: reply.Match, lease: reply.Lease}, nil
}

// Report is that of [Store].
func (s *Valkey) Report(ctx context.Context, seat Seat, outcome Outcome) error {
	err := reportScript.Exec(ctx, s.client, s.prefix, []string{
		seat.match, strconv.FormatInt(seat.lease, 10), string(outcome), seat.Server.String(), milliseconds(s.rules.Trust), milliseconds(keepFor),
	}).Error()
	if err != nil {
		return fmt.Errorf("%w: %w", ErrStore, err)
	}
	return nil
}

func milliseconds(d time.Duration) string { return strconv.FormatInt(d.Milliseconds(), 10) }
