package replication_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// In these tests a record walks along x, and only a teleport changes its y, by 20.

// requireNoSweep fails in any later frame that draws a record part of the way through a teleport.
func (h *harbour) requireNoSweep(ids ...replication.RecordID) {
	h.afterFrame = func() {
		for _, id := range ids {
			if drawn, err := h.client.DrawnTransform(id); err == nil {
				require.InDelta(h.T, 0, math.Remainder(drawn.Position[1], 20), 0.01, "at %v", h.Now)
			}
		}
	}
}

func (h *harbour) teleport(n *node, id replication.RecordID) {
	n.piece(id).Position[1] += 20
	require.NoError(h.T, n.Teleport(id))
}

// walk has both sides move a record at each tick in which they step it, and then do something more.
func (h *harbour) walk(id replication.RecordID, then func(*node)) {
	for _, n := range []*node{h.server, h.client} {
		n.simulate = func(replication.Step) {
			if table := n.Table(id.Type()); n.Data(id) != nil && table.Simulated[table.SlotOf[id.Index()]] != 0 {
				n.piece(id).Position[0] += 0.01
				then(n)
			}
		}
	}
}

func (h *harbour) loseUpdates(during func()) {
	h.server.tap.Muted = true
	during()
	h.play(150 * time.Millisecond)
	h.server.tap.Muted = false
}

// boardNewRaft puts the sailor on a raft that the client will hold for several ticks before it draws it.
func (h *harbour) boardNewRaft() replication.RecordID {
	h.SetConditions(simnet.Conditions{Latency: 50 * time.Millisecond, Jitter: 50 * time.Millisecond})
	h.play(3 * time.Second)
	h.SetConditions(hundredMilliseconds)
	h.requireNoSweep(h.sailor)
	raft := h.place(raftType, 0, 0, 0)
	require.NoError(h.T, h.server.SetParent(h.sailor, raft))
	return raft
}

func TestATeleportIsACutWhateverElseHappensToTheRecord(t *testing.T) {
	const near = 5 // where the crate is, so that it stays in scope
	for name, play := range map[string]func(h *harbour){
		"its update is lost, and it has a new parent": func(h *harbour) {
			raft, crate := h.place(raftType, 0, 0, 0), h.place(cargoType, near, 0, 0)
			h.play(time.Second)
			h.requireNoSweep(crate)
			h.loseUpdates(func() {
				h.teleport(h.server, crate)
				require.NoError(h.T, h.server.SetParent(crate, raft))
			})
		},
		"its update is lost, and it then has a new key": func(h *harbour) {
			crate := h.place(cargoType, near, 0, 0)
			h.walk(crate, func(*node) {})
			h.play(time.Second)
			h.requireNoSweep(crate)
			h.loseUpdates(func() { h.teleport(h.server, crate) })
			require.NoError(h.T, h.server.SetKey(crate, 7))
		},
		"its updates are lost for seconds, and it is then destroyed": func(h *harbour) {
			raft, crate := h.place(raftType, 0, 0, 0), h.place(cargoType, near, 0, 0)
			h.walk(crate, func(*node) {})
			h.play(time.Second)
			h.requireNoSweep(crate)
			h.loseUpdates(func() {
				h.teleport(h.server, crate)
				h.play(1500 * time.Millisecond)
				h.server.simulate = nil
				require.NoError(h.T, h.server.SetParent(crate, raft))
			})
			require.NoError(h.T, h.server.Destroy(crate))
		},
		"it is made out of scope, and the removal is lost": func(h *harbour) {
			crate := h.place(cargoType, near, 0, 0)
			h.walk(crate, func(*node) {})
			h.play(time.Second)
			h.requireNoSweep(crate)
			h.loseUpdates(func() {
				require.NoError(h.T, h.server.SetRoom(crate, 0, false))
				h.teleport(h.server, crate)
				h.play(2 * h.step)
				require.NoError(h.T, h.server.SetRoom(crate, 0, true))
			})
		},
		"it is of a new parent, which has yet to be drawn": func(h *harbour) {
			raft := h.boardNewRaft()
			h.play(2 * h.step)
			h.teleport(h.server, raft)
		},
		"it is of a new parent, which is first drawn after it": func(h *harbour) {
			raft := h.boardNewRaft()
			h.until("the raft has come", func() bool { return h.client.Data(raft) != nil })
			require.Nil(h.T, h.client.Drawn(raft))
			h.teleport(h.server, raft)
			h.client.frozen = true
			h.play(10 * h.step)
			h.client.frozen = false
		},
		"a correction leads the step to it": func(h *harbour) {
			h.requireNoSweep(h.sailor)
			h.walk(h.sailor, func(n *node) {
				if at := n.piece(h.sailor).Position; at[0] > 3.035 && at[1] == 0 {
					h.teleport(n, h.sailor)
				}
			})
			h.play(500 * time.Millisecond)
			h.server.piece(h.sailor).Position[0] = 3
		},
		"only the client has made it": func(h *harbour) {
			h.requireNoSweep(h.sailor)
			isDue := true
			h.walk(h.sailor, func(n *node) {
				if n == h.client && isDue {
					h.teleport(n, h.sailor)
					isDue = false
				}
			})
		},
		"its prediction then begins": func(h *harbour) {
			other := h.place(sailorType, near, 0, 0)
			h.play(time.Second)
			h.requireNoSweep(other)
			h.teleport(h.server, other)
			require.NoError(h.T, h.server.SetOwner(other, h.client.ClientIndex()))
		},
		"its prediction then ends": func(h *harbour) {
			h.requireNoSweep(h.sailor)
			h.walk(h.sailor, func(n *node) {
				if at := n.piece(h.sailor).Position; at[0] > 0.305 && at[1] == 0 {
					h.teleport(n, h.sailor)
				}
				if n == h.server && n.piece(h.sailor).Position[1] != 0 {
					require.NoError(h.T, n.SetOwner(h.sailor, replication.OwnerServer))
				}
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarbour(t, 1, harbourSchema, hundredMilliseconds)
			play(h)
			h.play(time.Second)
		})
	}
}

func TestARecordDoesNotFadeFromWhereAnEarlierConnectionDrewIt(t *testing.T) {
	h := newHarbour(t, 1, harbourSchema, simnet.Conditions{})
	other := h.place(sailorType, 5, 0, 0)
	flag := h.place(flagType, 0, 0, 0)
	h.play(time.Second)
	require.NoError(t, h.client.Disconnect())
	h.teleport(h.server, other)
	require.NoError(t, h.server.SetParent(other, flag))

	// The game shows a menu, and so draws nothing, until it has joined again.
	h.client.frozen = true
	for frame := range 18 {
		if frame == 2 {
			require.NoError(t, h.client.Connect(h.token(1)))
		}
		if frame == 14 {
			require.NoError(t, h.server.SetOwner(other, h.client.ClientIndex()))
		}
		h.client.Receive(h.Now)
		h.client.Send()
		h.frame()
	}
	h.client.frozen = false
	h.frame()
	require.InDelta(t, 20, h.drawn(h.client, other).Position[1], 0.01)
}

func TestTheFirstExactStateOfARecordIsNoTeleport(t *testing.T) {
	h := newHarbour(t, 1, harbourSchema, hundredMilliseconds)
	other := h.place(sailorType, 5, 0, 0)
	h.walk(other, func(*node) {})
	h.play(time.Second)
	longestStep := h.watchSteps(h.client, other)
	require.NoError(t, h.server.SetOwner(other, h.client.ClientIndex()))
	h.play(time.Second)
	require.Less(t, *longestStep, 0.05, "it goes 0.01 in a frame, and catches up by about ten times that")
}

func TestAPredictionDoesNotGoBackOverATeleportToAnOvertakenState(t *testing.T) {
	h := newDelayedHarbour(t, harbourSchema)
	h.sailor = h.create(sailorType, h.client.ClientIndex())
	h.requireNoSweep(h.sailor)
	h.SetConditions(simnet.Conditions{Latency: 50 * time.Millisecond, Reorder: 1, ReorderDelay: 80 * time.Millisecond})
	h.play(2 * h.step)
	h.SetConditions(hundredMilliseconds)
	h.teleport(h.server, h.sailor)
	h.play(time.Second)
	require.InDelta(t, 20, h.drawn(h.client, h.sailor).Position[1], 0.01)
}

// A sailor's id and owner travel apart from its place. With so many sailors they are in different packets, and may come much later.
func TestATeleportIsACutIfItIsMadeWhileTheRecordIsArriving(t *testing.T) {
	for seed := range uint64(12) {
		h := newHarbour(t, seed, strings.Replace(harbourSchema, "capacity: 8", "capacity: 200", 1), hundredMilliseconds)
		raft := h.place(raftType, 0, 0, 0)
		h.play(time.Second)
		h.SetConditions(simnet.Conditions{Latency: 50 * time.Millisecond, Loss: 0.4})
		var sailors []replication.RecordID
		for range 150 {
			sailors = append(sailors, h.place(sailorType, 0, 0, 0))
		}
		h.play(3 * h.step)
		for _, id := range sailors {
			h.teleport(h.server, id)
			require.NoError(t, h.server.SetParent(id, raft))
		}
		h.requireNoSweep(sailors...)
		h.play(time.Second)
	}
}
