package replication_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

const busySchema = `
name: busy
tick_rate: 50
input: {move: {type: int, min: 0, max: 9}}
records:
  Drone:
    capacity: 4
    hitbox: {at: position, radius: 1}
    fields:
      position: {type: vec2, min: -100, max: 100, precision: 0.125, interpolated: true}
channels:
  commands: {mode: reliable_ordered}
messages:
  Jump: {channel: commands, from: client, command: true, fields: {height: {type: int}}}
`

// takingTurns is two workers that get every other job. A worker's buffers grow in its first jobs, and with real threads those may come at any time.
type takingTurns struct{ jobs int }

func (*takingTurns) Count() int { return 2 }

func (w *takingTurns) For(n int, job func(worker, index int)) {
	for index := range n {
		w.jobs++
		job(w.jobs%2, index)
	}
}

func TestCommandsRewindingAndWorkersAllocateNothing(t *testing.T) {
	for name, extra := range map[string]string{"state": "", "relayed inputs": "relay_inputs: true", "lockstep": "lockstep: true"} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, 1, busySchema+extra, mode(replication.ModeListenServer), func(c *replication.Config) { c.Workers = &takingTurns{} })
			g.SetConditions(wan)
			id := g.create(0, replication.OwnerServer)
			client := g.join()
			g.join()

			var (
				commands, hitCount, failures int
				height                       int32
				hits                         [1]replication.Hit
				row                          [8]byte
			)
			try := func(err error) {
				if err != nil {
					failures++
				}
			}
			move := func(n *node, step replication.Step) {
				if position := replication.Row[[2]float32](n.Session, id); position != nil {
					position[0] = float32(10 + step.Tick%20)
				}
			}
			for _, n := range g.clients {
				n.handle = func(*replication.Event) {}
				if name == "lockstep" {
					n.simulate = func(step replication.Step) { move(n, step) }
				}
			}
			g.server.handle = func(e *replication.Event) {
				if e.Kind == replication.EventMessage {
					commands++
				}
			}
			g.server.simulate = func(step replication.Step) {
				move(g.server, step)
				_, err := g.server.Rewind(1, id, row[:])
				try(err)
				count, err := g.server.Raycast(1, &replication.Ray{Direction: [3]float64{1}, Length: 50}, hits[:])
				try(err)
				hitCount += count
			}
			play := func() {
				for range 200 {
					try(client.SetInput(replication.BytesOf(&height)))
					try(client.SendMessage(replication.ToServer, 0, replication.BytesOf(&height), replication.SendOptions{}))
					g.frame()
				}
			}
			for range 10 {
				play()
			}
			require.Zero(t, testing.AllocsPerRun(1, play))
			require.Zero(t, failures)
			require.Greater(t, commands, 2000)
			require.Greater(t, hitCount, 2000)
		})
	}
}

func TestAttachmentsPredictedCommandsAndEngineStatesAllocateNothing(t *testing.T) {
	schema := strings.Replace(harbourSchema, "messages:\n", "messages:\n  Step: {channel: events, from: client, command: true, predicted: true}\n", 1)
	h := newHarbour(t, 1, schema, wan)
	raft := h.place(raftType, 2, 0, 0)
	crate := h.place(cargoType, 3, 0, raft)
	h.place(flagType, 4, 0, crate)
	h.play(time.Second)

	var (
		commands, restored, failures int
		engine                       [64]byte
		transforms                   = make([]replication.Transform, len(h.client.Table(cargoType).IDs))
	)
	try := func(err error) {
		if err != nil {
			failures++
		}
	}
	for _, n := range []*node{h.server, h.client} {
		n.handle = func(*replication.Event) {}
		n.simulate = func(step replication.Step) {
			if n.EngineState(step.RolledBackTo) != nil && len(n.Corrected()) > 0 {
				restored++
			}
			for event, ok := n.Poll(); ok; event, ok = n.Poll() {
				if event.Kind == replication.EventMessage {
					commands++
				}
			}
			parent := [...]replication.RecordID{0, raft}[step.Tick/10%2]
			try(n.SetParent(h.sailor, parent))
			if n == h.server { // the client does not predict the raft, and so boards it at the wrong place
				n.piece(raft).Position[0] = float32(step.Tick % 23)
				try(n.SetParent(crate, [...]replication.RecordID{h.sailor, raft, 0}[step.Tick/10%3]))
			}
			try(n.SaveEngineState(engine[:]))
		}
	}
	play := func() {
		for range 200 {
			try(h.client.SendMessage(replication.ToServer, 0, nil, replication.SendOptions{}))
			h.frame()
			try(h.server.Transforms(cargoType, transforms))
			try(h.client.DrawnTransforms(cargoType, transforms))
		}
	}
	for range 10 {
		play()
	}
	require.Zero(t, testing.AllocsPerRun(1, play))
	require.Zero(t, failures)
	require.Greater(t, commands, 4000)
	require.Greater(t, restored, 50)
}
