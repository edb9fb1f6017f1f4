package replication_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

// In these tests the server shoves a sailor along x, which its player cannot predict.
const shove = 10

// requireFadedShove plays on until the sailor is drawn where the server has put it, and fails if it jumps on the way.
func (h *harbour) requireFadedShove() {
	require.Zero(h.T, h.drawn(h.client, h.sailor).Position[0])
	longestStep := h.watchSteps(h.client, h.sailor)
	h.play(time.Second)
	require.InDelta(h.T, shove, h.drawn(h.client, h.sailor).Position[0], 0.01)
	require.Less(h.T, *longestStep, 0.25*shove, "a frame fades 22% of what is left")
}

// newDelayedHarbour has a client whose input delay keeps its prediction behind the states that it receives. It has no sailor yet.
func newDelayedHarbour(t *testing.T, schema string) *harbour {
	h := newHarbour(t, 1, schema, hundredMilliseconds)
	h.clientOptions = []option{func(c *replication.Config) { c.InputDelay = 15 }}
	h.client = h.join()
	h.play(3 * time.Second)
	return h
}

func TestACorrectionToTheNewestTickFades(t *testing.T) {
	h := newDelayedHarbour(t, harbourSchema)
	h.sailor = h.create(sailorType, h.client.ClientIndex())
	h.play(time.Second)
	h.server.piece(h.sailor).Position[0] = shove
	h.requireFadedShove()
}

func TestANewRecordFadesFromItsRoundedStateToItsFirstExactOne(t *testing.T) {
	h := newDelayedHarbour(t, strings.ReplaceAll(harbourSchema, "precision: 0.001", "precision: 32"))
	h.sailor = h.create(sailorType, h.client.ClientIndex())
	h.server.piece(h.sailor).Position[0] = shove
	h.until("it is drawn", func() bool { return h.client.Drawn(h.sailor) != nil })
	h.requireFadedShove()
}

func TestACorrectionFadesIfItGivesAParentThatTheSameFrameTakesAway(t *testing.T) {
	h := newHarbour(t, 1, harbourSchema, hundredMilliseconds)
	raft := h.place(raftType, 0, 0, 0)
	h.play(time.Second)
	h.client.simulate = func(step replication.Step) {
		if !step.Replay {
			require.NoError(t, h.client.SetParent(h.sailor, 0))
		}
	}
	require.NoError(t, h.server.SetParent(h.sailor, raft))
	h.server.piece(h.sailor).Position[0] = shove
	h.requireFadedShove()
}
