package replication_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// This file is attachments that change in the same moment as something else.

func TestARecordCanBeDestroyedInTheTickInWhichItIsGivenAnImpossibleParent(t *testing.T) {
	h := newHarbour(t, 1, harbourSchema, wan)
	crate := h.place(cargoType, 1, 0, 0)
	h.play(time.Second)
	h.server.piece(crate).Base = 1 << 40 // an index far past the capacity of the first type
	require.NoError(t, h.server.Destroy(crate))
	h.play(time.Second)
	require.Nil(t, h.client.Data(crate))
}

func TestALoadInTheTickOfAParentsDestructionKeepsItsChildren(t *testing.T) {
	h := newHarbour(t, 1, harbourSchema, wan)
	raft := h.place(raftType, 10, 0, 0)
	crate := h.place(cargoType, 12, 0, raft)
	h.play(time.Second)
	saved, err := h.server.Save()
	require.NoError(t, err)
	require.NoError(t, h.server.Destroy(raft))
	require.NoError(t, h.server.Load(saved))
	h.play(time.Second)
	require.Equal(t, raft, h.client.piece(crate).Base)
}

func TestAMessageToAChildDoesNotWaitForEverForAParentThatIsBehindIt(t *testing.T) {
	h := newHarbour(t, 1, strings.Replace(harbourSchema, "capacity: 64", "capacity: 1", 1), wan)
	oldRaft := h.place(raftType, 10, 0, 0)
	h.play(time.Second)
	crate := h.place(cargoType, 12, 0, 0)
	for _, id := range []replication.RecordID{crate, oldRaft} {
		require.NoError(t, h.server.SendMessage(replication.ToAll, 0, nil, replication.SendOptions{Record: id}))
	}
	require.NoError(t, h.server.Destroy(oldRaft))
	newRaft := h.place(raftType, 11, 0, 0)
	require.NoError(t, h.server.SetParent(crate, newRaft))
	h.play(2 * time.Second)
	require.Len(t, h.client.saw(replication.EventMessage), 2)
	require.Equal(t, h.server.world(), h.client.world())
}

func TestANewChildThatCannotWaitForItsParentIsInItsPlaceInTheWorld(t *testing.T) {
	h := newHarbour(t, 1, strings.Replace(harbourSchema, "capacity: 64", "capacity: 1", 1), wan)
	oldRaft := h.place(raftType, 10, 0, 0)
	h.play(time.Second)
	crate := h.place(cargoType, 12, 0, 0)
	for _, id := range []replication.RecordID{crate, oldRaft} {
		require.NoError(t, h.server.SendMessage(replication.ToAll, 0, nil, replication.SendOptions{Record: id}))
	}
	require.NoError(t, h.server.Destroy(oldRaft))
	newRaft := h.place(raftType, 11, 0, 0)
	require.NoError(t, h.server.SetParent(crate, newRaft))
	aheadOfItsParent := 0
	h.client.handle = func(event *replication.Event) {
		if event.Record == crate {
			h.requireAt(h.client, crate, 12, 0)
		}
		if event.Record == crate && h.client.Data(newRaft) == nil {
			aheadOfItsParent++
		}
	}
	h.play(2 * time.Second)
	require.Positive(t, aheadOfItsParent)
	h.requireAt(h.client, crate, 12, 0)
}

// newWrittenHarbour returns a harbour whose sailor is moved by its owner, and stands on a raft.
func newWrittenHarbour(t *testing.T) (h *harbour, raft replication.RecordID) {
	schema := strings.NewReplacer("predicted: true", "write: owner", "from: server", "from: anyone").Replace(harbourSchema)
	h = newHarbour(t, 1, schema, hundredMilliseconds)
	raft = h.place(raftType, 10, 0, 0)
	require.NoError(t, h.server.SetParent(h.sailor, raft))
	h.play(time.Second)
	return h, raft
}

func TestAnOwnerAndItsServerAgreeAfterAWriteCrossesTheHidingOfAParent(t *testing.T) {
	h, raft := newWrittenHarbour(t)
	h.client.piece(h.sailor).Position[1] = 3
	for _, visibility := range []replication.Visibility{replication.VisibilityExcluded, replication.VisibilityByInterest} {
		require.NoError(t, h.server.SetPlayerVisibility(0, raft, visibility))
		h.frame()
	}
	h.play(2 * time.Second)
	require.NotEmpty(t, h.client.saw(replication.EventRecordLeftScope))
	require.Equal(t, *h.server.piece(h.sailor), *h.client.piece(h.sailor))
}

func TestAnOwnersMessageDoesNotWaitForAWriteToARecordThatItNoLongerHolds(t *testing.T) {
	h, raft := newWrittenHarbour(t)
	require.NoError(t, h.server.SetPlayerVisibility(0, raft, replication.VisibilityExcluded))
	h.play(2 * h.step)
	h.SetConditions(simnet.Conditions{Loss: 1})
	require.NoError(t, h.client.SendMessage(replication.ToServer, 0, nil, replication.SendOptions{Record: h.sailor}))
	h.play(h.step)
	h.SetConditions(hundredMilliseconds)
	h.play(2 * time.Second)
	require.Nil(t, h.client.Data(h.sailor))
	require.Len(t, h.server.saw(replication.EventMessage), 1)
}

func TestAChildWhoseParentGoesBeforeTheChildIsFirstDrawnIsDrawnInItsPlace(t *testing.T) {
	framesDrawn := 0
	for ticksLater := range replication.Tick(16) {
		h := newHarbour(t, 1, harbourSchema, hundredMilliseconds)
		h.server.piece(h.sailor).Position[0] = 50
		h.play(time.Second)
		var serverTick, end replication.Tick
		for _, n := range []*node{h.server, h.client} {
			n.simulate = func(step replication.Step) {
				if n == h.server {
					serverTick = step.Tick
				}
				if step.Tick == end {
					require.NoError(t, n.Destroy(h.sailor))
				}
			}
		}
		h.frame()
		end = serverTick + 12 + ticksLater
		h.until("it is time", func() bool { return serverTick+1+ticksLater >= end })
		arrow := h.place(cargoType, 51, 0, h.sailor)
		for range 60 {
			h.frame()
			if drawn, err := h.client.DrawnTransform(arrow); err == nil {
				framesDrawn++
				require.InDelta(t, 51, drawn.Position[0], 0.01, "%d ticks later", ticksLater)
			}
		}
	}
	require.Greater(t, framesDrawn, 16)
}

func TestASaveInTheTickOfAWrittenParentsDestructionHasTheChildInItsPlace(t *testing.T) {
	h := newHarbour(t, 1, harbourSchema, wan)
	raft, crate := h.place(raftType, 10, 0, 0), h.place(cargoType, 0, 0, 0)
	h.play(time.Second)
	*h.server.piece(crate) = piece{Position: [2]float32{2, 0}, Base: raft}
	require.NoError(t, h.server.Destroy(raft))
	saved, err := h.server.Save()
	require.NoError(t, err)
	require.NoError(t, h.server.Load(saved))
	h.play(time.Second)
	h.requireAt(h.server, crate, 12, 0)
}

func TestASaveBetweenTicksDoesNotHideAChangeOfParentFromTheInterestRules(t *testing.T) {
	h := newHarbour(t, 1, harbourSchema, wan)
	raft, flag := h.place(raftType, 200, 0, 0), h.place(flagType, 0, 0, 0)
	h.play(time.Second)
	for _, parent := range []replication.RecordID{raft, 0} {
		require.NoError(t, h.server.SetParent(flag, parent))
		_, err := h.server.Save()
		require.NoError(t, err)
		h.server.Send() // the end of a frame that has had no tick
		h.play(time.Second)
		require.Equal(t, parent == 0, h.client.Data(flag) != nil)
	}
}

func TestALoadAfterATickDoesNotRevealTheChildrenOfAHiddenParent(t *testing.T) {
	h := newHarbour(t, 1, harbourSchema, wan)
	raft := h.place(raftType, 200, 0, 0)
	for range 60 {
		h.place(flagType, 200, 0, raft)
	}
	h.play(time.Second)
	saved, err := h.server.Save()
	require.NoError(t, err)
	before, _ := h.server.ConnectionStats(0)
	h.place(raftType, 10, 0, 0) // so that the client's scope is worked out again
	h.server.Receive(h.Now)
	for _, isDue := h.server.Tick(); isDue; _, isDue = h.server.Tick() {
		continue
	}
	require.NoError(t, h.server.Load(saved))
	h.server.Send()
	after, _ := h.server.ConnectionStats(0)
	require.Less(t, after.BytesSent-before.BytesSent, uint64(300), "a client would hide such a child from its game, but would have it")
}

// The server counts the child in its checksum of resting records. While the child waits, nothing confirms that the parent is alive.
func TestAParentThatIsWronglyDestroyedComesBackThoughItHasANewPredictedChild(t *testing.T) {
	h := newHarbour(t, 1, harbourSchema, hundredMilliseconds)
	h.client.simulate = func(replication.Step) {
		if h.client.holds(h.sailor) {
			require.NoError(t, h.client.Destroy(h.sailor))
		}
	}
	child := h.create(sailorType, h.client.ClientIndex())
	h.server.piece(child).Position[0] = 2
	require.NoError(t, h.server.SetParent(child, h.sailor))
	h.play(time.Second)
	h.client.simulate = nil
	h.play(time.Second)
	require.Equal(t, h.server.world(), h.client.world())
	h.requireAt(h.client, child, 2, 0)
}

func TestANewChildIsShownOnceTheClientHasRunTheTickThatCreatesItsParent(t *testing.T) {
	h := newHarbour(t, 1, harbourSchema, simnet.Conditions{})
	h.clientOptions = []option{func(c *replication.Config) { c.InputDelay = 20 }}
	h.client = h.join()
	h.play(time.Second)
	var parent, child replication.RecordID
	h.server.simulate = func(replication.Step) {
		parent = h.create(sailorType, h.client.ClientIndex())
		child = h.place(cargoType, 2, 0, parent)
		h.server.simulate = nil
	}
	h.afterFrame = func() { require.False(t, h.client.holds(child) && !h.client.holds(parent)) }
	h.play(2 * time.Second)
	require.Equal(t, h.server.world(), h.client.world())
}
