package snapshot

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

func TestSendStatesThatAgreeWithinTheMaskHaveHadTheSameBaseline(t *testing.T) {
	const now = 1000
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 200_000 {
		p := &groupState{groupSource: groupSource{History: &store.History{Depth: 16 << random.IntN(3), Group: &schema.Group{}}}}
		p.Group.Trends = random.IntN(2) == 0
		h, sent := ackHorizon{now, random.Uint32N(40)}, ^uint64(0)
		for range random.IntN(4) {
			sent &= random.Uint64()
		}
		model := sendState{sent: sent, lastSent: now - 1 - random.Uint32N(3)}
		acknowledged := model.advanceBaseline(h)
		if acknowledged == 0 {
			continue
		}
		delivered := deliveriesOf(&model, acknowledged, now)
		b := p.usualBaseline(h.ticksInFlight + random.Uint32N(4))
		if !delivered.hasSendsAt(b) {
			b = delivered.newest(p)
		}
		require.True(t, delivered.hasSendsAt(b))

		other := sendState{sent: sent ^ random.Uint64()&^baselineMask(&model, now, b), lastSent: model.lastSent}
		delivered = deliveriesOf(&other, other.advanceBaseline(h), now)
		require.True(t, delivered.hasSendsAt(b), "sent %b and %b, for %+v", sent, other.sent, b)
		require.True(t, delivered.hasSendsAt(baselineRef{age: now - model.baseline}), "the batch copies the model's baseline")
		compared++
	}
	require.Greater(t, compared, 100_000)
}
