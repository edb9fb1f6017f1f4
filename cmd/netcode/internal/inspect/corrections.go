package inspect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication"
)

// maxCorrections is how many are kept of each client's.
const maxCorrections = 256

// correctionLog is the corrections of the last minute, by client id, oldest first.
type correctionLog map[uint64][]correction

type correction struct {
	observe.Correction
	// These are its report's time, and its place in that report.
	reportedAt time.Duration
	place      int
}

func (l correctionLog) add(schema *replication.Schema, now time.Duration, corrections []observe.Correction) error {
	types := schema.Describe().Records
	for i, c := range corrections {
		if t := replication.RecordID(c.Record).Type(); t >= len(types) || c.Field >= len(types[t].Fields) {
			return fmt.Errorf("a correction of record %d does not fit the schema", c.Record)
		}
		kept := l[c.ClientID]
		l[c.ClientID] = append(kept[max(0, len(kept)+1-maxCorrections):], correction{c, now, i})
	}
	return nil
}

func (l correctionLog) forgetUpTo(limit time.Duration) {
	for id, kept := range l {
		if first := slices.IndexFunc(kept, func(c correction) bool { return c.reportedAt > limit }); first >= 0 {
			l[id] = kept[first:]
		} else {
			delete(l, id)
		}
	}
}

// cause is what was mispredicted.
type cause struct{ recordType, field int }

func (c *correction) cause() cause { return cause{replication.RecordID(c.Record).Type(), c.Field} }

func (c cause) name(schema *replication.Schema) string {
	t := &schema.Describe().Records[c.recordType]
	if c.field < 0 {
		return t.Name + ", wrongly destroyed"
	}
	return t.Name + "." + t.Fields[c.field].Name
}

// correctionsOf lists each correction of the client in a slot, newest first. For [observe.Everything], it counts all clients' by field.
func (w *world) correctionsOf(slot int) *source {
	if slot == observe.Everything {
		return w.correctionsByField()
	}
	var rows []row
	if client := connectionIn(w.last, slot); client != nil {
		for _, c := range slices.Backward(w.corrections[client.ID]) {
			input := "on time"
			if c.InputMissed {
				input = "late"
			}
			rows = append(rows, row{fmt.Sprint(c.reportedAt, c.place), []cell{text(c.Tick), text(c.cause().name(w.schema)), text(c.Record), text(input)}})
		}
	}
	return sourceOf([]column{{Name: "Tick"}, {Name: "Field"}, {Name: "Record"}, {Name: "Input"}}, rows)
}

func (w *world) correctionsByField() *source {
	type tally struct{ all, late, clients, lastClient uint64 }
	tallies := map[cause]tally{}
	for id, kept := range w.corrections {
		for _, c := range kept {
			t := tallies[c.cause()]
			if t.all == 0 || t.lastClient != id {
				t.clients++
			}
			if c.InputMissed {
				t.late++
			}
			t.all++
			t.lastClient = id
			tallies[c.cause()] = t
		}
	}
	var rows []row
	for _, c := range slices.SortedFunc(maps.Keys(tallies), func(a, b cause) int {
		return cmp.Or(cmp.Compare(tallies[b].all, tallies[a].all), a.recordType-b.recordType, a.field-b.field)
	}) {
		name, t := c.name(w.schema), tallies[c]
		rows = append(rows, row{name, []cell{text(name), count(t.all), count(t.late), count(t.clients)}})
	}
	return sourceOf([]column{{Name: "Field"}, {"Corrections", true}, {"After a late input", true}, {"Clients", true}}, rows)
}
