package seats

import (
	"net/netip"
	"os"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/seats/valkeytest"
)

var server = netip.MustParseAddrPort("[2001:db8::7]:7000")

// tested is a store whose calls must not fail.
type tested struct {
	*testing.T
	store Store
}

func eachStore(t *testing.T, rules Rules, test func(s tested)) {
	t.Run("memory", func(t *testing.T) { test(tested{t, NewMemory(rules)}) })
	t.Run("valkey", func(t *testing.T) { test(tested{t, NewValkey(valkeytest.Start(t).Client(), "arena", rules)}) })
}

func (s tested) seat(clientID uint64, want Step) Seat {
	s.Helper()
	seat, err := s.store.Seat(s.Context(), clientID)
	require.NoError(s, err)
	require.Equal(s, want, seat.Next)
	return seat
}

func (s tested) report(seat Seat, outcome Outcome) {
	if outcome == Running {
		seat.Server = server
	}
	require.NoError(s, s.store.Report(s.Context(), seat, outcome))
}

func TestOneRequestAsksForEachMatchAndTheOthersWait(t *testing.T) {
	eachStore(t, Rules{MatchSize: 2, Trust: time.Hour, Lease: time.Hour}, func(s tested) {
		const large = 1<<64 - 1 // Lua's numbers cannot tell it from the next below
		first := s.seat(large, Ask)
		require.False(s, first.Server.IsValid())
		require.Equal(s, first.Label, s.seat(large, Wait).Label)
		require.Equal(s, first.Label, s.seat(large-1, Wait).Label)
		require.NotEqual(s, first.Label, s.seat(3, Ask).Label)

		s.report(first, Running)
		require.Equal(s, server, s.seat(large-1, Join).Server)
		s.seat(3, Wait)
	})
}

func TestPlayersKeepTheirSeatsUntilTheServerHasEnded(t *testing.T) {
	eachStore(t, Rules{MatchSize: 3, Lease: time.Hour}, func(s tested) {
		s.report(s.seat(1, Ask), Running)
		s.report(s.seat(2, Ask), Unknown)
		old := s.seat(1, Ask)
		require.Equal(s, server, old.Server)

		s.report(old, Ended)
		next := s.seat(2, Ask)
		require.False(s, next.Server.IsValid())
		require.NotEqual(s, old.Label, next.Label)
		require.Equal(s, next.Label, s.seat(1, Wait).Label)
	})
}

func TestAMatchThatGotNoServerPassesOnItsLabelAndNotItsPlayers(t *testing.T) {
	eachStore(t, Rules{MatchSize: 2, Lease: time.Hour}, func(s tested) {
		failed := s.seat(1, Ask)
		s.report(failed, NotAllocated)
		require.Equal(s, failed.Label, s.seat(2, Ask).Label)
		require.Equal(s, failed.Label, s.seat(3, Wait).Label)
		require.NotEqual(s, failed.Label, s.seat(1, Ask).Label)
	})
}

func TestALeaseThatRunsOutPassesToTheNextRequest(t *testing.T) {
	eachStore(t, Rules{MatchSize: 2, Trust: time.Hour}, func(s tested) {
		late := s.seat(1, Ask)
		next := s.seat(2, Ask)
		require.Equal(s, late.Label, next.Label)
		s.report(late, NotAllocated)
		s.report(next, Running)
		require.Equal(s, server, s.seat(1, Join).Server)
	})
}

func TestFleetsInOneServerAreApartAndEveryKeyExpires(t *testing.T) {
	client := valkeytest.Start(t).Client()
	rules := Rules{MatchSize: 1, Lease: time.Hour}
	arena := tested{t, NewValkey(client, "arena", rules)}
	island := tested{t, NewValkey(client, "island", rules)}
	arena.report(arena.seat(1, Ask), Running)
	other := island.seat(1, Ask)
	require.False(t, other.Server.IsValid())
	island.report(other, NotAllocated)

	keys, err := client.Do(t.Context(), client.B().Keys().Pattern("*").Build()).AsStrSlice()
	require.NoError(t, err)
	require.NotEmpty(t, keys)
	for _, key := range keys {
		seconds, err := client.Do(t.Context(), client.B().Ttl().Key(key).Build()).AsInt64()
		require.NoError(t, err)
		require.InDelta(t, keepFor.Seconds(), seconds, 600, key)
	}
}

func TestAFullStoreThatIsSetUpAsInDeployGoesOnSeating(t *testing.T) {
	manifest, err := os.ReadFile("../../../../deploy/store.yaml")
	require.NoError(t, err)
	policy := regexp.MustCompile(`--maxmemory-policy, ([a-z-]+)`).FindSubmatch(manifest)[1]
	client := valkeytest.Start(t).Client()
	s := tested{t, NewValkey(client, "arena", Rules{MatchSize: 1, Trust: time.Hour, Lease: time.Hour})}
	s.seat(0, Ask)

	statistic := func(name string) int {
		info, err := client.Do(t.Context(), client.B().Info().Build()).ToString()
		require.NoError(t, err)
		value, err := strconv.Atoi(regexp.MustCompile(name + `:(\d+)`).FindStringSubmatch(info)[1])
		require.NoError(t, err)
		return value
	}
	const room, players = 200_000, 2000 // bytes for about a quarter of them
	limit := client.B().ConfigSet().ParameterValue().ParameterValue("maxmemory-policy", string(policy)).
		ParameterValue("maxmemory", strconv.Itoa(statistic("used_memory")+room))
	require.NoError(t, client.Do(t.Context(), limit.Build()).Error())
	for id := range uint64(players) {
		s.seat(1+id, Ask)
	}
	require.Positive(t, statistic("evicted_keys"), "it never filled")
}
