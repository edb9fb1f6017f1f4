package snapshot

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnAgeIsSharedOnlyIfEnoughClientsGainByIt(t *testing.T) {
	for name, c := range map[string]struct {
		census AgeCensus
		want   SharedAges
	}{
		"no clients":           {AgeCensus{}, SharedAges{}},
		"one round trip":       {AgeCensus{6: 256}, SharedAges{6}},
		"jitter":               {AgeCensus{6: 128, 7: 128}, SharedAges{7}},
		"one distant client":   {AgeCensus{6: 255, 20: 1}, SharedAges{6, 20}},
		"one near client":      {AgeCensus{1: 1, 6: 255}, SharedAges{6}},
		"three friends":        {AgeCensus{2: 1, 5: 1, 12: 1}, SharedAges{2, 5, 12}},
		"an even spread":       {AgeCensus{0, 0, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25}, SharedAges{6, 11}},
		"more than can be had": {AgeCensus{1: 10, 4: 10, 16: 9, maxSharedAge: 10}, SharedAges{4, 16, maxSharedAge}},
	} {
		require.Equal(t, c.want, c.census.Choose(), name)
	}
}

func TestALongWaitForAnAckIsForgottenAfterTwoWindows(t *testing.T) {
	var lag ackLag
	lag.note(20)
	for range 2*lagWindow - 1 {
		lag.note(6)
		require.EqualValues(t, 20, max(lag.current, lag.previous))
	}
	lag.note(6)
	require.EqualValues(t, 6, max(lag.current, lag.previous))
}
