package predict

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication/internal/command"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

func TestAReplacedRecordStaysWhileItsStateWaitsForTheReportOnCommands(t *testing.T) {
	c := newClient(t)
	c.commands.Add(command.Sent{Tick: 11})
	c.inTick = func(tick store.Tick) {
		if tick == 12 {
			c.Create(0, 0)
		}
	}
	c.runTo(16)

	// The server has missed the command, and has created the record late. Its state comes before that tick's report.
	require.NoError(t, c.receiveTickReport(11, 0))
	slot := c.receiveRecord(store.Creation{CreationKey: store.CreationKey{Tick: 14}, ID: walker}, 14, 5)
	require.Equal(t, []string{"created", "replaced"}, c.events)
	require.NotEmpty(t, c.reconcile())
	require.Equal(t, walker, c.table.IDs[slot])
	require.EqualValues(t, 7, *c.x(slot))
}
