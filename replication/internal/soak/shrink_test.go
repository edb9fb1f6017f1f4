package soak

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// shrink plays a failed game again with fewer and fewer of its incidents, up to so many times. It returns the trial with the
// fewest that failed the same check.
func shrink(play func(*trial), failed *trial, tries int) *trial {
	attempt := func(drop func(index int, in incident) bool) bool {
		kept := script{}
		for i, in := range failed.happened {
			if !drop(i, in) {
				kept = append(kept, in)
			}
		}
		if tries == 0 || len(kept) == len(failed.happened) {
			return false
		}
		tries--
		again := runTrial(play, failed.seed, kept, tally{})
		if again.failure == nil || again.failure.check != failed.failure.check {
			return false
		}
		failed = again
		return true
	}

	for round := 1; round < failed.round; round++ {
		attempt(func(_ int, in incident) bool { return in.round == round })
	}
	for _, name := range failed.happened.names() {
		attempt(func(_ int, in incident) bool { return in.name == name })
	}
	for size := len(failed.happened) / 2; size > 0; size /= 2 {
		for start := 0; start < len(failed.happened); {
			if !attempt(func(i int, _ incident) bool { return i >= start && i < start+size }) {
				start += size
			}
		}
	}
	return failed
}

func (s script) names() (names []string) {
	for _, in := range s {
		names = append(names, in.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// report describes a failure, and ends with the command that repeats it.
func (tr *trial) report(game string) string {
	return fmt.Sprintf("%s\nseed %d, at %v, in round %d: %s\nthe log ends with %q\nTo repeat it:\n\tmake soak GAME=%s SEED=%d SCRIPT=%v",
		tr.setting, tr.seed, tr.Now, tr.round, tr.failure.text, tr.Lines, game, tr.seed, tr.happened)
}

func TestAFailureShrinksToItsCausesAndItsCommandRepeatsIt(t *testing.T) {
	needsTwoFaults := func(tr *trial) {
		isArmed := tr.uses("feature", 0, 1)
		for range 4 {
			wasCut := false
			for frame, plays := 0, tr.beginRound(); plays && frame < 1000; frame++ {
				tr.Advance(time.Second / 60)
				tr.happens("noise", frame%3, 0.05)
				wasCut = tr.happens("cut", 1, 0.01) || wasCut
				if tr.happens("crash", 2, 0.01) && wasCut && isArmed && tr.round == 3 {
					tr.failf("it crashed after a cut")
				}
			}
		}
	}
	failed := runTrial(needsTwoFaults, 1, nil, tally{})
	require.Greater(t, len(failed.happened), 100)

	small := shrink(needsTwoFaults, failed, 100)
	require.Regexp(t, `SEED=1 SCRIPT=0:feature:0:0s,3:round:0:0s,3:cut:1:[.\dms]+,3:crash:2:[.\dms]+$`, small.report("toy"))
	parsed, err := parseScript(small.happened.String())
	require.NoError(t, err)
	require.Equal(t, small.report("toy"), runTrial(needsTwoFaults, 1, parsed, tally{}).report("toy"))
}

func TestABadScriptIsNamed(t *testing.T) {
	for _, word := range []string{"", "1:cut:2", "1:cut:2:soon", "1:cut:2:3s:4"} {
		_, err := parseScript("1:round:0:0s," + word)
		require.ErrorContains(t, err, fmt.Sprintf("%q is not", word))
	}
}
