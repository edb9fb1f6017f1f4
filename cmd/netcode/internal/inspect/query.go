package inspect

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/netcode"
)

// query is what one tab of the page asks for. It has all of that tab's choices, so tabs do not affect each other. It names things,
// since indexes change with the schema, and any part that is missing or wrong has a default.
type query struct{ url.Values }

// slot returns the player slot under a key, or [observe.Everything].
func (q query) slot(key string) int {
	slot, err := strconv.Atoi(q.Get(key))
	if err != nil || slot < 0 || slot >= netcode.MaxClients {
		return observe.Everything
	}
	return slot
}

// millis returns the time into a recording.
func (q query) millis() uint64 {
	millis, _ := strconv.ParseUint(q.Get("millis"), 10, 53)
	return millis
}

// arrangement is how one table is sorted, filtered and paged.
type arrangement struct {
	sort         string // a column's name
	isDescending bool
	filter       string // in lower case
	page         int
}

func (q query) arrangement(table string) arrangement {
	page, _ := strconv.Atoi(q.Get(table + ".page"))
	return arrangement{
		sort: q.Get(table + ".sort"), isDescending: q.Get(table+".order") == "descending",
		filter: strings.ToLower(strings.TrimSpace(q.Get(table + ".filter"))), page: max(page, 0),
	}
}
