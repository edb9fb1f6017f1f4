package observer

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// unwatched ignores new and destroyed records, which are all that a capture reports under this test's schema.
type unwatched struct{ store.Watcher }

func (unwatched) IdentityChanged(*store.Captured, int, int, bool) {}

func TestEachChangeIsReportedOnceAndALargeWorldInTurns(t *testing.T) {
	const count = 20_000
	s, mistake := schema.Parse("test", []byte("{name: test, tick_rate: 60, records: {Rock: {capacity: 20000, fields: {size: {type: int}}}}}"))
	require.Nil(t, mistake)
	memory := store.NewMemory(nil)
	tables := store.NewTables(s, false, memory)
	records := store.NewWorld(s, tables, memory, &store.Keys{}, &store.Faults{}, unwatched{})
	for range count {
		records.Create(0, store.OwnerServer)
	}
	records.Capture(1)

	var reported reportedRecords
	seen := map[uint64]bool{}
	reports := 0
	for changes := reported.changes(records, Sight{}, maxChangeBytes); len(changes) > 0; changes = reported.changes(records, Sight{}, maxChangeBytes) {
		reports++
		for _, change := range changes {
			require.False(t, seen[change.ID])
			seen[change.ID] = true
		}
	}
	assert.Len(t, seen, count)
	assert.Greater(t, reports, 1)

	table := tables[0]
	grown := table.IDs[1]
	destroyed := table.IDs[2]
	table.Row(1)[0] = 9
	records.Destroy(destroyed)
	records.Capture(2)
	assert.ElementsMatch(t, []observe.Change{
		{ID: uint64(grown), Owner: store.OwnerServer, Row: []byte{9, 0, 0, 0}},
		{ID: uint64(destroyed)},
	}, reported.changes(records, Sight{}, maxChangeBytes))
}
