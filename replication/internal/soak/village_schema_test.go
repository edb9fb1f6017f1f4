package soak

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/libnetcode/libnetcode/replication"
)

// This file is the village's schema, before and after a patch, and its levels.

// The record types. All but the calendar are things, and have the same fields.
const (
	villagerType = iota
	toolType
	cartType
	treeType
	calendarType
)

const (
	payMessage = iota
	newsMessage
	rumourMessage
)

const (
	mostVillagers = 6
	// spareSlots is how many villagers and tools can be nobody's. Those take the table slots of parked ones.
	spareSlots                    = 3
	cartCapacity, oldCartCapacity = 6, 3
	treeCount                     = 8
	// cellar is a room that only some players are in.
	cellar replication.Room = 1
)

// villageSchema has each part that the patch has changed as <before|after>.
const villageSchema = `name: village
tick_rate: %[1]d
<|revision: 2>
<|min_revision: 1>
types:
  Ore: {enum: [dirt, stone<|, {name: iron, since: 2, fallback: stone}, {name: clay, since: 2, fallback: dirt}>]}
  Marks: {flags: [wet, hot<|, {name: molten, since: 2, fallback: hot}, {name: cursed, since: 2}>]}
input:
  step: {type: bool, event: true}
channels:
  events: {mode: reliable_ordered}
messages:
  Pay: {channel: events, from: client, command: %[2]v, fields: {number: {type: int}}}
  News: {channel: events, from: server, fields: {number: {type: int}}}
  Rumour: {channel: events, from: server, fields: {number: {type: int}}}
records:
  Villager:
    capacity: %[3]d
    persistent: true
    on_owner_leave: park
    transform: {position: position, parent: base}
%[4]s
  Tool:
    capacity: %[3]d
    persistent: true
    transform: {position: position, parent: base}
%[5]s
  Cart:
    capacity: <3|6>
    <|before: {revision: 2, capacity: 3}>
    persistent: true
    delegable: true
    %[6]s
%[5]s
  Tree:
    capacity: 10
%[5]s
  Calendar:
    singleton: true
    persistent: true
    fields:
      page: {type: int}
`

const thingFields = `    fields:
      friend: {type: ref}
      base: {type: ref%[1]s}
      position: {type: vec2, min: -64, max: 64, precision: 0.25, interpolated: true%[1]s}
      serial: {type: int}
      worth: {type: int}
      secret: {type: int, aspect: owner}
      motto: {type: int, write: owner}
      ore: {type: Ore, write: owner}
      marks: {type: Marks, write: owner}
      load: {type: int, write: owner, <min: 0, max: 100|min: -50, max: 200, before: {revision: 2, min: 0, max: 100}>}
      sacks: {type: int, min: 0, max: 9, write: owner, list: <2|4, before: {revision: 2, list: 2}>}`

// parseSchema returns the village's schema at revision 1 or 2.
func (v *village) parseSchema(revision int) *replication.Schema {
	rest := fmt.Sprintf(villageSchema, v.tickRate, v.paysByCommand, mostVillagers+spareSlots,
		fmt.Sprintf(thingFields, ", predicted: true"), fmt.Sprintf(thingFields, ""), when(v.cartsDie, "on_owner_leave: destroy"))
	var text strings.Builder
	for rest != "" {
		plain, patch, _ := strings.Cut(rest, "<")
		patch, rest, _ = strings.Cut(patch, ">")
		before, after, _ := strings.Cut(patch, "|")
		text.WriteString(plain + when(revision == 1, before) + when(revision == 2, after))
	}
	schema, err := replication.ParseSchema("village.yaml", []byte(text.String()))
	v.must(err)
	return schema
}

// thingRow is a thing's row. That of revision 1 lacks the last two sacks.
type thingRow struct {
	Friend, Base replication.RecordID
	values
}

// values is the fields that mean the same in any world. A thing keeps its serial for life, whatever its id.
type values struct {
	Position              [2]float32
	Serial, Worth, Secret int32
	writable
}

type writable struct {
	Motto int32
	cargo
}

// cargo is the fields that the patch has grown.
type cargo struct {
	Ore, Marks, Load, SackCount int32
	Sacks                       [4]int32
}

const oldMarks, hot, molten = 0b11, 0b10, 0b100

// beforePatch returns the nearest cargo that revision 1 knows.
func (c cargo) beforePatch() cargo {
	c.Ore = [...]int32{0, 1, 1, 0}[c.Ore]
	if c.Marks&molten != 0 {
		c.Marks |= hot
	}
	c.Marks &= oldMarks
	c.Load = max(0, min(c.Load, 100))
	c.SackCount = min(c.SackCount, 2)
	clear(c.Sacks[2:])
	return c
}

// keepsPatchedValuesOf reports whether a cargo still has all that revision 1 cannot know of an earlier one.
func (c cargo) keepsPatchedValuesOf(earlier cargo) bool {
	seen := earlier.beforePatch()
	return (seen.Ore == earlier.Ore || c.Ore == earlier.Ore) && (seen.Load == earlier.Load || c.Load == earlier.Load) &&
		(seen.SackCount == earlier.SackCount || (c.SackCount == earlier.SackCount && c.Sacks == earlier.Sacks)) &&
		c.Marks&^oldMarks == earlier.Marks&^oldMarks
}

func randomCargo(random *rand.Rand) cargo {
	c := cargo{Ore: random.Int32N(4), Marks: random.Int32N(16), Load: random.Int32N(251) - 50, SackCount: random.Int32N(5)}
	for i := range c.SackCount {
		c.Sacks[i] = random.Int32N(10)
	}
	return c
}

// rowOf returns a copy of a thing's row, under either revision.
func rowOf(session *replication.Session, id replication.RecordID) (row thingRow) {
	copy(replication.BytesOf(&row), session.Data(id))
	return row
}

func putRow(session *replication.Session, id replication.RecordID, row *thingRow) {
	copy(session.Data(id), replication.BytesOf(row))
}

// eachThing yields the things that a session holds.
func eachThing(session *replication.Session) func(func(replication.RecordID, thingRow) bool) {
	return func(yield func(replication.RecordID, thingRow) bool) {
		for recordType := range calendarType {
			for _, id := range session.Table(recordType).IDs {
				if id != 0 && !yield(id, rowOf(session, id)) {
					return
				}
			}
		}
	}
}

// pageOf returns the number of the ledger's page that a session's calendar shows, or 0.
func pageOf(session *replication.Session) int {
	if page := replication.Row[int32](session, session.Singleton(calendarType)); page != nil {
		return int(*page)
	}
	return 0
}

// treesOf returns what comes with a level. A level's name is the serial of its first tree.
func (v *village) treesOf(level int32) (trees []values) {
	random := rand.New(rand.NewPCG(v.seed, uint64(level)))
	for i := range int32(treeCount) {
		trees = append(trees, values{
			Position: [2]float32{float32(i), 1}, Serial: level + i, Worth: random.Int32N(1000), writable: writable{cargo: randomCargo(random)},
		})
	}
	return trees
}

// place gives a session a level's trees. Each has its serial as its key.
func (v *village) place(session *replication.Session, trees []values) error {
	var keys []uint64
	var rows []byte
	for _, tree := range trees {
		keys = append(keys, uint64(tree.Serial))
		rows = append(rows, replication.BytesOf(&thingRow{values: tree})[:session.Table(treeType).Stride]...)
	}
	return session.Place(treeType, keys, rows)
}
