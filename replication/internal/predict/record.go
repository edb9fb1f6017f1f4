package predict

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// status is whether a record exists at some tick, according to the prediction.
type status uint8

const (
	// unknown is a record that has yet to be created, or whose first state from the server is of a later tick.
	unknown status = iota
	alive
	dead // the client's game has destroyed it
)

// predictedRecord is one record that the client predicts, with a copy of its row for each tick that a rollback can reach.
type predictedRecord struct {
	*store.Table
	slot int
	// id is what the game knows the record by. It is provisional until the server's record has arrived.
	id store.ID
	// serverID is the id of the server's matching record, or 0 until that is known.
	serverID store.ID
	// creation is zero unless this client has created the record, or is expected to.
	creation store.CreationKey
	// claimed is whether the mirror has put the server's record in this slot. Only part of it may have arrived.
	claimed bool

	// announced is whether the game has been told that the record exists.
	announced bool
	// destroyed is whether the game has predicted the record's destruction, and has had no event for that.
	destroyed bool
	// silent is whether the game has already had every event of the server's record that this one matches.
	silent bool

	now       tickStatus
	saved     []tickStatus    // a ring, by tick
	savedRows []byte          // likewise
	confirmed []confirmedTick // by group

	// offsets is how far from its row the record is drawn, for each field that is both predicted and interpolated.
	offsets []codec.Vector
	// needsFade is set while fadeFrom has the row from before a jump, and the jump has yet to be added to the offsets.
	needsFade           bool
	fadeFrom            []byte
	teleportedSinceDraw bool
	// correctedOnOtherParent is set if a jump since the last frame was not measured on the parent with which the record was drawn.
	correctedOnOtherParent bool
	// firstJump is the last teleport that had been drawn of the record when its prediction began, or that its row then had.
	firstJump store.Tick
	// teleportedAt is the latest tick in which either side has teleported the record, or 0.
	teleportedAt store.Tick
}

// tickStatus is what is saved of a record at the end of a tick, apart from its row.
type tickStatus struct {
	tick       store.Tick
	status     status
	teleported bool
	// corrected is whether the server's state has changed the row since the game last stepped it. The game's own engine then has
	// other values for that tick.
	corrected bool
}

// confirmedTick says which server state a predicted group was last compared with.
type confirmedTick struct {
	tick store.Tick // of that state, or 0 if there has been none
	// applyAt is the tick at which a rollback applies the state. It equals tick, unless that is beyond the rollback
	// limit. Then it is the oldest tick within the limit.
	applyAt store.Tick
}

func newPredictedRecord(table *store.Table, savedTicks int) *predictedRecord {
	t := table.Type
	fadedFields := 0
	for _, g := range t.Groups {
		if g.Predicted {
			fadedFields += len(g.Interpolated)
		}
	}
	return &predictedRecord{
		Table:     table,
		saved:     make([]tickStatus, savedTicks),
		savedRows: make([]byte, savedTicks*t.Size),
		confirmed: make([]confirmedTick, len(t.Groups)),
		offsets:   make([]codec.Vector, fadedFields),
		fadeFrom:  make([]byte, t.Size),
	}
}

// reset makes the value ready for another record of its table, and keeps its memory.
func (r *predictedRecord) reset(slot int, id store.ID) {
	*r = predictedRecord{
		Table: r.Table, slot: slot, id: id,
		saved: r.saved, savedRows: r.savedRows, confirmed: r.confirmed, offsets: r.offsets, fadeFrom: r.fadeFrom,
	}
	clear(r.saved)
	clear(r.confirmed)
	clear(r.offsets)
}

func (r *predictedRecord) row() []byte { return r.Row(r.slot) }

func (r *predictedRecord) owner() int { return int(r.Owners[r.slot]) }

// visible reports whether the game can find the record in its table.
func (r *predictedRecord) visible() bool { return r.IDs[r.slot] != 0 }

// arrived reports whether all of the server's record has arrived.
func (r *predictedRecord) arrived() bool { return r.id == r.serverID }

func (r *predictedRecord) ringIndex(tick store.Tick) int { return int(tick % store.Tick(len(r.saved))) }

// savedAt returns what was predicted for the end of a tick. The status is unknown if nothing is saved for that tick.
func (r *predictedRecord) savedAt(tick store.Tick) (tickStatus, []byte) {
	index := r.ringIndex(tick)
	row := r.savedRows[index*r.Type.Size:][:r.Type.Size]
	if r.saved[index].tick != tick {
		return tickStatus{}, row
	}
	return r.saved[index], row
}

// save keeps the row and the status as the prediction for the end of a tick.
func (r *predictedRecord) save(tick store.Tick) {
	_, savedRow := r.savedAt(tick)
	copy(savedRow, r.row())
	r.now.tick = tick
	r.saved[r.ringIndex(tick)] = r.now
	r.now.teleported = false
	r.now.corrected = false
}

// copyPredictedFields copies the fields that roll back from another row. The others keep the server's newest state.
func (r *predictedRecord) copyPredictedFields(from []byte) {
	for i := range r.Type.Fields {
		if field := &r.Type.Fields[i]; field.Predicted || field.Local {
			copy(field.In(r.row()), field.In(from))
		}
	}
}

// replaceReferences changes one id to another in each ref field, both in the row and in its saved copies.
func (r *predictedRecord) replaceReferences(from, to store.ID) {
	for i := range r.Type.Leaves {
		leaf := &r.Type.Leaves[i]
		if leaf.Kind != codec.Ref {
			continue
		}
		replaceReference(leaf.In(r.row()), from, to)
		for row := range slices.Chunk(r.savedRows, r.Type.Size) {
			replaceReference(leaf.In(row), from, to)
		}
	}
}

func replaceReference(value []byte, from, to store.ID) {
	if store.ID(codec.IntIn(value)) == from {
		codec.PutInt(value, int64(to))
	}
}

// setStatus shows or hides the record in its table, and says whether the game is to step it.
func (r *predictedRecord) setStatus(s status) {
	r.now.status = s
	r.IDs[r.slot] = 0
	r.Simulated[r.slot] = 0
	if s == alive {
		r.Simulated[r.slot] = 1
	}
	// A record that only the server created exists before the first tick from which it can be predicted.
	awaitsFirstState := s == unknown && r.creation.Tick == 0
	if s == alive || awaitsFirstState {
		r.Show(r.slot, r.id)
	}
}

// fadedFields yields each field that is both predicted and interpolated, with its offset.
func (r *predictedRecord) fadedFields(yield func(*schema.InterpolatedField, *codec.Vector) bool) {
	next := 0
	for _, g := range r.Type.Groups {
		if !g.Predicted {
			continue
		}
		for i := range g.Interpolated {
			if !yield(&g.Interpolated[i], &r.offsets[next]) {
				return
			}
			next++
		}
	}
}
