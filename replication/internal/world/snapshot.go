package world

import (
	"maps"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/placed"
	"github.com/libnetcode/libnetcode/replication/internal/save"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/steps"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Snapshot is a copy of a server's records. Taking one only copies memory, and it shares nothing that changes, so the slow work
// of saving can go on while the game does.
type Snapshot struct {
	tables     []tableCopy
	placements *interest.Placements
	clientIDs  []uint64 // by player slot
	holdings
	parked map[uint64][]save.Record
}

// tableCopy has the arrays of a table, as far as they have been used.
type tableCopy struct {
	recordType  *schema.Type
	rows        []byte
	ids         []store.ID
	owners      []int32
	keys        []uint64
	present     []uint32
	generations []uint32
	placed      placed.Placement
}

// Snapshot copies the records as they are now.
func (a *Authoritative) Snapshot() *Snapshot {
	a.refreshTree()
	s := &Snapshot{placements: a.Interest.Placements(), holdings: a.holdings.clone(), parked: maps.Clone(a.parked.byPlayer)}
	for slot := range a.state.MaxClients {
		s.clientIDs = append(s.clientIDs, a.reporter.clientIDOf(slot))
	}
	for i, t := range a.state.Tables {
		used := t.Used()
		if p := &a.state.Placed[i]; p.Set != nil { // after a load, the slots of destroyed ones may never have been used
			used = max(used, min(p.First+len(p.Keys), t.Type.Capacity))
		}
		s.tables = append(s.tables, tableCopy{
			recordType: t.Type, rows: slices.Clone(t.Rows[:used*t.Type.Size]), ids: slices.Clone(t.IDs[:used]),
			owners: slices.Clone(t.Owners[:used]), keys: slices.Clone(t.Keys[:used]), present: slices.Clone(t.Present[:used]),
			generations: slices.Clone(a.Store.Types[i].Generations), placed: a.state.Placed[i],
		})
	}
	return s
}

// Tables returns the records as a save has them. It leaves out those that are as they were placed, unless a row or one of some
// players' exceptions refers to them, since a load may give the others new ids. They are complete once the queue has run.
func (s *Snapshot) Tables(players []save.Player, q *steps.Queue) []save.Table {
	tables := make([]save.Table, len(s.tables))
	for _, records := range s.parked {
		for _, record := range records {
			tables[record.ID.Type()].Parked = append(tables[record.ID.Type()].Parked, record)
		}
	}
	referenced := s.referencedIDs(players)
	for i := range s.tables {
		t := &s.tables[i]
		table := &tables[i]
		table.Generations = t.generations
		table.Parked = sortedByID(table.Parked)
		table.Placed = newPlacedChanges(&t.placed)
		table.Records = make([]save.Record, 0, max(0, len(t.ids)-t.placedCount()))
		q.AddRange(len(t.ids), func(first, end int) {
			for slot := first; slot < end; slot++ {
				s.addRecord(table, t, slot, referenced)
			}
		})
	}
	return tables
}

// addRecord adds to a saved table what it needs of one slot.
func (s *Snapshot) addRecord(table *save.Table, t *tableCopy, slot int, referenced map[store.ID]bool) {
	id := t.ids[slot]
	var record save.Record
	if id != 0 {
		record = s.record(t, slot)
	}
	index, wasPlaced := t.placed.IndexAt(slot)
	if wasPlaced && !referenced[id] && isAsPlaced(&record, &t.placed, index) {
		return
	}
	if wasPlaced {
		table.Placed.Changed = append(table.Placed.Changed, t.placed.Keys[index])
	}
	if id != 0 {
		table.Records = append(table.Records, record)
	}
}

func (t *tableCopy) placedCount() int {
	if t.placed.Set == nil {
		return 0
	}
	return len(t.placed.Keys)
}

func (s *Snapshot) record(t *tableCopy, slot int) save.Record {
	id := t.ids[slot]
	record := save.Record{ID: id, Key: t.keys[slot], Present: t.present[slot], Placement: s.placements.Of(id), Row: t.row(slot)}
	s.describe(&record)
	if owner := t.owners[slot]; owner != store.OwnerServer {
		record.OwnerID = s.clientIDs[owner]
		record.Owned = true
	}
	return record
}

func (t *tableCopy) row(slot int) []byte { return t.rows[slot*t.recordType.Size:][:t.recordType.Size] }

// referencedIDs returns the ids of the placed types to which anything refers.
func (s *Snapshot) referencedIDs(players []save.Player) map[store.ID]bool {
	referenced := map[store.ID]bool{}
	if !slices.ContainsFunc(s.tables, func(t tableCopy) bool { return t.placed.Set != nil }) {
		return referenced
	}
	note := func(id store.ID) store.ID {
		referenced[id] = true
		return id
	}
	for i := range s.tables {
		t := &s.tables[i]
		refs := refsOf(t.recordType)
		for slot := 0; refs != nil && slot < len(t.ids); slot++ {
			if t.ids[slot] != 0 {
				refs.rewritten(t.row(slot), note)
			}
		}
	}
	for _, records := range s.parked {
		for i := range records {
			refsOf(s.tables[records[i].ID.Type()].recordType).rewritten(records[i].Row, note)
		}
	}
	for _, p := range players {
		for id := range p.Grants.Exceptions {
			note(id)
		}
	}
	return referenced
}

// sortedByID sorts the ids and not the records, since each type that is sorted adds its own code to the library.
func sortedByID(records []save.Record) (sorted []save.Record) {
	indexes := map[store.ID]int{}
	for i := range records {
		indexes[records[i].ID] = i
	}
	for _, id := range slices.Sorted(maps.Keys(indexes)) {
		sorted = append(sorted, records[indexes[id]])
	}
	return sorted
}
