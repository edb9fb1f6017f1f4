package inspect

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/netcode"
)

// crowd returns a world with many connections, of which the last has the longest round trip.
func crowd(clients int) *world {
	w := must(newWorld([]byte(harbourSchema)))
	report := observe.Report{View: observe.Everything, MaxClients: clients}
	for slot := range clients {
		report.Connections = append(report.Connections, observe.Connection{Slot: slot, ID: uint64(9000 + slot), RTTMicros: uint64(1000 * slot)})
	}
	must(0, w.apply(report))
	return w
}

func TestEveryClientOfAFullServerCanBeFound(t *testing.T) {
	w := crowd(netcode.MaxClients)
	list := func(parameters string) listing { return w.screen(ask(parameters), observe.Everything).Connections }
	var slots []string
	for page := 0; len(slots) < netcode.MaxClients; page++ {
		slots = append(slots, list(fmt.Sprint("connections.page=", page)).texts("Slot")...)
	}
	require.Len(t, slices.Compact(slots), netcode.MaxClients)
	require.Equal(t, []string{"4095", "4095 ms"}, list("connections.sort=Round trip&connections.order=descending").first("Slot", "Round trip"))
	require.Equal(t, []string{"4000"}, list("connections.filter=13000").texts("Slot"))
	require.Equal(t, 40, list("connections.page=9223372036854775807").Page)
}

func TestTextsSortByTheNumbersInThem(t *testing.T) {
	for _, sorted := range [][]string{
		{"server", "slot 2", "slot 10"},
		{"-10.50, 3", "-9.00, 3", "-0.001, 3", "1e-05, 3", "0.25, -2", "0.25, -1", "1e+20, 3"},
		{"10.0.0.9:80", "10.0.0.10:9", "10.0.0.10:80", "10.0.10.1:1", "10.2.0.1:1", "10.10.0.1:1"},
		{"76561198000000001", "76561198000000002", "76561198000000003"},
		{"ann", "Bob", "bot-9", "bot-10"},
	} {
		rows := []row{{Cells: []cell{remark("hidden")}}}
		for _, value := range slices.Backward(sorted) {
			rows = append(rows, row{Cells: []cell{text(value)}})
		}
		table := sourceOf([]column{{Name: "a"}}, rows)
		require.Equal(t, append(sorted, "hidden"), table.list(arrangement{sort: "a"}).texts("a"))
		slices.Reverse(sorted)
		require.Equal(t, append(sorted, "hidden"), table.list(arrangement{sort: "a", isDescending: true}).texts("a"))
	}
}
