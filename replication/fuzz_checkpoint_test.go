package replication_test

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
	"github.com/libnetcode/libnetcode/replication/internal/fragment"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/migration"
)

// handover is what a host has sent its successor, as far as that needs to take over.
type handover struct {
	welcome, plan, checkpoint, farewell []byte
}

func recordHandover(f *testing.F) (h handover) {
	g := intercept(f, sceneHandover)
	g.play(fuzzFrames)
	var stream migration.Receiver
	for kind, body := range framesOf(g.payloads[toClient]) {
		switch kind {
		case link.KindWelcome:
			h.welcome = body
		case link.KindClose:
			h.farewell = body
		case link.KindMigration:
			require.NoError(f, stream.Frame(body))
		}
	}
	for kind, body, found := stream.Next(); found; kind, body, found = stream.Next() {
		if kind == migration.KindPlan {
			h.plan = body
		} else if kind == migration.KindCheckpoint && h.checkpoint == nil { // the later ones are differences
			h.checkpoint = body
		}
	}
	return h
}

// playTo sends all of that from a plain netcode server, and returns the successor once it has had time to take over.
func (h handover) playTo(t require.TestingT) *node {
	g := &game{Simulation: simtest.New(t, 1), schema: sceneSchemas()[sceneHandover][1], server: &node{frozen: true}, step: frameTime}
	g.clientOptions = []option{func(c *replication.Config) { c.DisabledExtensions = 0xf }}
	host := plainServer(g, serverAddress)
	successor := g.dial()
	g.until("the successor asks to join", func() bool {
		return slices.ContainsFunc(slices.Collect(host.Poll(g.Now)), func(e netcode.ServerEvent) bool { return e.Kind == netcode.EventPayload })
	})

	packets := uint64(0)
	send := func(kind link.Kind, body []byte) {
		packet := binary.AppendUvarint([]byte(hello), packets+2)
		packet = binary.LittleEndian.AppendUint16(packet, uint16(kind)<<frameSizeBits|uint16(len(body)))
		require.NoError(t, host.Send(0, append(packet, body...)))
		packets++
	}
	send(link.KindWelcome, h.welcome)
	stream := append(binary.LittleEndian.AppendUint32([]byte{byte(migration.KindPlan)}, uint32(len(h.plan))), h.plan...)
	stream = append(binary.LittleEndian.AppendUint32(append(stream, byte(migration.KindCheckpoint)), uint32(len(h.checkpoint))), h.checkpoint...)
	for piece := range slices.Chunk(stream, fragment.PieceBytes) {
		header := binary.AppendUvarint([]byte{byte(link.KindMigration)}, packets-1)
		send(link.KindMigration, append(binary.AppendUvarint(header, uint64(len(piece))), piece...))
	}
	send(link.KindClose, h.farewell)
	successor.handle, successor.simulate = successor.oblige, successor.step
	g.run(4 * frameTime)
	return successor
}

// FuzzCheckpoint has a host hand over with any checkpoint. Its successor must refuse that, or else host a world of valid rows that
// can be saved and loaded.
func FuzzCheckpoint(f *testing.F) {
	honest := recordHandover(f)
	require.Equal(f, replication.ModeListenServer, honest.playTo(f).Mode())
	f.Add(honest.checkpoint)
	f.Fuzz(func(t *testing.T, checkpoint []byte) {
		forged, before := honest, allocated()
		forged.checkpoint = checkpoint[:min(len(checkpoint), 32<<10)]
		successor := forged.playTo(t)
		require.Less(t, allocated()-before, uint64(64<<20))
		successor.requireValidRows(t)
		if successor.Mode() == replication.ModeListenServer {
			require.NoError(t, successor.Load(successor.save(t)))
		}
	})
}
