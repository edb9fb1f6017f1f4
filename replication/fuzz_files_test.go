package replication_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash/crc64"
	"os"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

// This file fuzzes what a session reads from files: saves, recordings, and schemas that must work together.

// busiestFrame is one at which the game of fuzz_test.go has every type of record, and has yet to change its level.
const busiestFrame = 35

var unlogged = netcode.Environment{Log: func(netcode.LogLevel, string) {}}

// FuzzSave gets past the checksum, and both loads a save and merges it as one player's. One that is refused must change nothing. One
// that is taken must give a world that can be played, and that a further save and load leave exactly as it is.
func FuzzSave(f *testing.F) {
	g := intercept(f, sceneEverything)
	g.play(busiestFrame)
	everything, patched := sceneSchemas()[sceneEverything][0], sceneSchemas()[scenePatched][0]
	colony := parse(f, colonySchema)
	seeds := []struct {
		schema *replication.Schema
		save   []byte
	}{
		{parse(f, heroSchema), fixture(f)},
		{parse(f, keepSchema), keepFixture(f)},
		{colony, must(os.ReadFile("testdata/colony-v3.save"))},
		{colony, must(os.ReadFile("testdata/settler-v3.save"))},
		{everything, must(g.server.Save())},
		{patched, must(g.server.Save())},
		{everything, must(g.server.SavePlayer(999))},
	}
	for i, seed := range seeds {
		f.Add(uint8(i), seed.save[:len(seed.save)-sha256.Size])
	}
	f.Fuzz(func(t *testing.T, which uint8, body []byte) {
		schema := seeds[int(which)%len(seeds)].schema
		n := &node{Session: must(replication.NewSession(schema, &replication.Config{LocalClientID: 1, Environment: unlogged}, 0))}
		if schema == colony {
			placeHouses(t, n)
		} else {
			n.placeRocks()
		}
		_, _ = n.Create(0, 0)
		data := resealed(body)
		now := time.Duration(0)
		for _, take := range []func() error{
			func() error { return n.MergePlayer(1, data) },
			func() error { return n.MergePlayer(2, data) }, // who is away
			func() error { return n.Load(data) },
		} {
			before, allocatedBefore := n.save(t), allocated()
			err := take()
			require.Less(t, allocated()-allocatedBefore, uint64(4<<20+1024*len(data)))
			if err != nil {
				require.True(t, errors.Is(err, replication.ErrInvalidSave) || errors.Is(err, replication.ErrTableFull), "%v", err)
				require.Equal(t, before, n.save(t))
				continue
			}
			now += time.Second / 10
			n.frame(now)
			again := n.save(t)
			require.NoError(t, n.Load(again))
			require.Equal(t, again, n.save(t))
		}
	})
}

// mended returns a recording with each chunk's checksum put right. It leaves out the schema's text, which playback does not read.
func mended(data []byte) []byte {
	const fileHeaderBytes, chunkHeaderBytes, checksumBytes = 12, 13, 8
	table := crc64.MakeTable(crc64.ECMA)
	start := min(fileHeaderBytes, len(data))
	done, rest := slices.Clone(data[:start]), data[start:]
	for len(rest) >= chunkHeaderBytes {
		end := chunkHeaderBytes + uint64(binary.LittleEndian.Uint32(rest[1:]))
		if end+checksumBytes > uint64(len(rest)) {
			break
		}
		if rest[0] != 'S' {
			done = binary.LittleEndian.AppendUint64(append(done, rest[:end]...), crc64.Checksum(rest[:end], table))
		}
		rest = rest[end+checksumBytes:]
	}
	return append(done, rest...)
}

// FuzzRecording gets past the checksums. A recording must be refused as invalid, or else play and seek with only valid rows.
func FuzzRecording(f *testing.F) {
	g := intercept(f, sceneEverything, func(c *replication.Config) { c.ClipHistory = time.Second })
	var servers, clients bytes.Buffer
	require.NoError(f, errors.Join(g.server.StartRecording(&servers), g.bystander.StartRecording(&clients)))
	g.play(busiestFrame)
	require.NoError(f, errors.Join(g.server.StopRecording(), g.bystander.StopRecording()))
	schemas := []*replication.Schema{parse(f, duelSchema), sceneSchemas()[sceneEverything][0], sceneSchemas()[scenePatched][0]}
	f.Add(uint8(0), mended(must(os.ReadFile("testdata/duel-v2.rec"))))
	f.Add(uint8(1), mended(servers.Bytes()))
	f.Add(uint8(1), must(g.server.Clip(fuzzedSlot, 0, time.Second, replication.RevealScope|replication.RevealPrivate)))
	f.Add(uint8(2), mended(clients.Bytes()))

	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		recording, err := replication.OpenRecording(mended(data))
		if err != nil {
			require.ErrorIs(t, err, replication.ErrInvalidRecording)
			return
		}
		schema := schemas[int(which)%len(schemas)]
		r := &replay{node: &node{Session: must(replication.NewSession(schema, &replication.Config{Mode: replication.ModePlayback, Environment: unlogged}, 0))}}
		before := allocated()
		err = r.Play(recording)
		for i := 0; i < 20 && err == nil; i++ {
			r.advance(time.Second / 2)
			if i%5 == 4 {
				err = r.Seek(time.Duration(20-i) * time.Second / 5)
			}
		}
		require.Less(t, allocated()-before, uint64(16<<20+1024*len(data)))
		if err != nil {
			require.ErrorIs(t, err, replication.ErrInvalidRecording)
		}
		if schema != schemas[0] {
			r.requireValidRows(t)
		}
	})
}

// FuzzRevisions holds what one schema says of an earlier one to what happens. A client joins if there are no obstacles, and a save
// loads if there are none for saves.
func FuzzRevisions(f *testing.F) {
	f.Add(grownMineSchema, mineSchema)
	f.Add(mineSchema, grownMineSchema)
	undeclared := regexp.MustCompile(`, since: 2(, fallback: \w+)?| *before: \{[^}]*\},?`) // which the remedies must put back
	f.Add(undeclared.ReplaceAllString(grownMineSchema, ""), mineSchema)
	f.Add(undeclared.ReplaceAllString(patchedEverything(), ""), everythingSchema())
	f.Add("min_revision: 1\n"+atRevision(patchedSchema, 3), atRevision(patchedSchema, 2))
	f.Add(patchedEverything(), everythingSchema())
	f.Add(keepSchema, heroSchema)
	f.Fuzz(func(t *testing.T, laterText, earlierText string) {
		later, earlier := smallSchema(laterText), smallSchema(earlierText)
		if later == nil || earlier == nil {
			return
		}
		obstacles := later.Obstacles(earlier)
		require.True(t, len(obstacles) > 0 || len(later.Remedies(earlier)) == 0, "a remedy needs an obstacle")
		for _, remedy := range later.Remedies(earlier) {
			require.NotEmpty(t, remedy.Path)
		}

		g := &game{Simulation: simtest.New(t, 1), schema: later, step: frameTime}
		g.clientOptions = []option{func(c *replication.Config) { c.DisabledExtensions = 0xf }}
		g.server = g.newNode(later, replication.ModeDedicatedServer, serverAddress, []option{slots(1), func(c *replication.Config) { c.CheckHashes = true }})
		client := g.newClient(earlier)
		require.NoError(t, client.Connect(g.token(1)))
		g.run(8 * frameTime)
		g.server.createOneOfEach(later)
		g.run(4 * frameTime)
		require.Equal(t, len(obstacles) == 0, client.ClientIndex() == 0, "%q", obstacles)

		old := &node{Session: must(replication.NewSession(earlier, &replication.Config{Environment: unlogged}, 0))}
		old.createOneOfEach(earlier)
		refusals := later.SaveObstacles(earlier)
		err := g.server.Load(old.save(t))
		require.True(t, err == nil || len(refusals) > 0, "%v", err)
	})
}

// smallSchema returns nil for a text that has a mistake, or whose sessions would take long to make.
func smallSchema(text string) *replication.Schema {
	schema, err := replication.ParseSchema("", []byte(text))
	if err != nil || must(new(replication.Config).Memory(schema)).Fixed > 8<<20 {
		return nil
	}
	return schema
}

func (n *node) createOneOfEach(schema *replication.Schema) {
	for recordType := range schema.Describe().Records {
		_, _ = n.Create(recordType, replication.OwnerServer) // a singleton exists already
	}
}
