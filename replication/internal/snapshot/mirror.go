package snapshot

import (
	"bytes"
	"errors"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/fragment"
	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/sparse"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/timeline"
)

var errMalformed = errors.New("a state frame is malformed")

// RecordChange is something that has happened to a mirrored record.
type RecordChange uint8

// The changes.
const (
	Created RecordChange = iota
	Destroyed
	LeftScope
	Returned // a frozen record is live again
	OwnerChanged
	FieldChanged
	Abandoned         // the record was removed before all its groups had arrived
	AboutToGo         // the record's last messages are about to be delivered, so the game must know of the record by now
	PredictionChanged // the server has told this client to start or stop predicting the record
	WriteRefused      // the server has taken the record from this client, and has not kept the client's last write
)

// Listener is told what happens to a mirror's records. It may have predicted some of them.
type Listener interface {
	// Report announces a change. field is used only for FieldChanged.
	Report(change RecordChange, id store.ID, slot, field int)
	// Claim is called when a record starts to arrive. It returns the table slot of the provisional record that matches, if
	// there is one. The creation key is zero unless this client may have predicted the record.
	Claim(creation store.Creation) (slot int, kept bool)
	// IsAnnounced reports whether a record is predicted and the game has been told of it. Prediction may since have hidden it.
	IsAnnounced(id store.ID) bool
}

// Mirror is a client's copy of the server's records. It applies a [Sender]'s frames to tables.
//
// A record's *index* is its slot in the server's table, and is part of its id. Its slot in the client's table may differ,
// since that table also has provisional records, and removed records that are still being drawn.
type Mirror struct {
	// Writer sends back what this client writes to its own records.
	Writer Writer

	// maxClients is the number of player slots on the server, and playerSlot is this client's.
	maxClients, playerSlot int
	messages               Messages
	fragments              fragment.Receiver
	tombstones             incomingTombstones
	levelEnd               levelEndFrame
	totalSlots             int // in all the tables

	schema     *schema.Schema
	listener   Listener
	timeline   *timeline.Timeline // nil unless the schema is timed
	tick       store.Tick         // of the frame that is being applied
	keys       *store.Keys
	tables     []mirroredTable
	gameTables store.Tables // the same, as the game sees them
	tree       *hierarchy.Tree
	received   []receivedStates // by group
	// rowBefore is a copy of a row from before an update, to find the fields that changed. spareRow takes an update in
	// place of a row that must not be overwritten, such as a predicted row.
	rowBefore, spareRow []byte
	hash                worldHash
	rounded             codec.State   // scratch
	reported            []fieldChange // of one record at one tick
	// whileFrozen is the changes to frozen records that are on their way back, which are reported once they have returned.
	whileFrozen map[frozenChange]bool
	// awaitingParents has each record that is complete but for its parent, and may have others that no longer are.
	awaitingParents []store.ID
}

// mirroredTable is the mirror of one record type.
type mirroredTable struct {
	*store.Table
	received     []receivedStates
	records      sparse.Array[mirroredRecord] // by index
	levelEndedAt store.Tick                   // the last tick of the previous level
	placed       mirroredPlacement
}

// mirroredRecord is what the client knows of one index of the server's table.
type mirroredRecord struct {
	// newestTick is the tick of the newest update of this index, and goneAt that of the newest removal. They outlive the
	// record, so that a late packet cannot bring it back.
	newestTick, goneAt store.Tick
	id                 store.ID // 0 if there is no record
	slot               int32
	// missingGroups is how many groups have yet to arrive. The record is shown, or returns from being frozen, when none is
	// missing.
	missingGroups int32
	// shown is whether the game has been told of the record. A frozen record is still shown.
	shown bool
	// awaitsParent is whether the one missing group is in fact the parent.
	awaitsParent bool
	// isFromOldHost is whether the record has been kept through a change of host, and the new host has sent nothing of it.
	isFromOldHost bool
}

// NewMirror takes charge of empty tables.
func NewMirror(s *schema.Schema, tables store.Tables, tree *hierarchy.Tree, memory *store.Memory, keys *store.Keys, faults *store.Faults,
	history *timeline.Timeline, listener Listener,
) *Mirror {
	m := &Mirror{schema: s, listener: listener, timeline: history, keys: keys, gameTables: tables, tree: tree, received: make([]receivedStates, len(s.Groups))}
	m.totalSlots = totalSlots(s)
	m.whileFrozen = map[frozenChange]bool{}
	m.Writer = Writer{schema: s, faults: faults}
	for i, g := range s.Groups {
		m.received[i] = newReceivedStates(g, tables[g.Type.Index].Slots(), s.Depth(), memory)
		if g.Writable {
			m.received[i].writer = m.Writer.add(g, tables[g.Type.Index], memory)
		}
	}
	maxRowBytes := 0
	for _, table := range tables {
		groups := table.Type.AllGroups
		m.tables = append(m.tables, mirroredTable{
			Table: table, received: m.received[groups[0].Index:][:len(groups)], records: sparse.New[mirroredRecord](table.Type.Capacity),
		})
		maxRowBytes = max(maxRowBytes, table.Type.Size)
	}
	m.rowBefore = make([]byte, maxRowBytes)
	m.spareRow = make([]byte, maxRowBytes)
	m.Writer.scratch = m.rowBefore
	return m
}

// Connect makes the mirror ready for a new sender.
func (m *Mirror) Connect(playerSlot, maxClients int, messages Messages, buffers *pool.Pool) {
	m.playerSlot, m.maxClients = playerSlot, maxClients
	m.messages = messages
	m.fragments = fragment.Receiver{MaxBytes: largestFrame(m.schema, anyGroup), Pool: buffers}
	m.tombstones = incomingTombstones{isWaiting: map[uint64]bool{}}
	m.levelEnd = levelEndFrame{}
	m.Writer.restart()
	for i := range m.tables {
		m.tables[i].placed = mirroredPlacement{}
	}
	for i := range m.received {
		m.received[i].forgetRemoved()
	}
}

// Clear removes every record, and makes the mirror ready for another sender.
func (m *Mirror) Clear() {
	for i := range m.tables {
		m.clearTable(&m.tables[i])
	}
	m.reported = m.reported[:0]
}

func (m *Mirror) clearTable(table *mirroredTable) {
	for r := range table.records.All {
		m.remove(table, r, Destroyed)
		*r = mirroredRecord{}
	}
	table.levelEndedAt = 0
}

// Apply reads a state frame. It reports whether the server may use all its updates as baselines. That is false if the
// client no longer has the baseline of a delta, and the packet must then not be acknowledged.
func (m *Mirror) Apply(body []byte) (stored bool, err error) { return m.apply(body, inUpdate) }

// Fragment reads one piece of a frame that is sent reliably.
func (m *Mirror) Fragment(piece []byte) error { return m.fragments.Frame(piece, m) }

// Reassembled implements [fragment.Sink].
func (m *Mirror) Reassembled(kind link.Kind, number uint64, body []byte) error {
	switch kind {
	case link.KindState: // a large update lacks its baseline only if its record has gone, so the result does not matter
		_, err := m.apply(body, inUpdate)
		return err
	case link.KindTombstone:
		return m.receiveTombstone(number, body)
	case link.KindLevelEnd:
		return m.receiveLevelEnd(number, body)
	}
	return errMalformed
}

// frameOrigin is what a state frame has come in.
type frameOrigin bool

const (
	inUpdate    frameOrigin = false
	inTombstone frameOrigin = true
)

func (m *Mirror) apply(body []byte, origin frameOrigin) (stored bool, err error) {
	in := bitio.NewCursor(body)
	tick := store.Tick(in.Uvarint())
	if tick == 0 || tick >= store.MaxTick {
		return false, errMalformed
	}
	r := bitio.NewReader(in.Rest())
	h := newHeaderCoder(m.schema, gapCode(r.Read(gapCodeBits)))

	m.tick = tick
	stored = true
	for next := h.read(&r); next.kind != kindEnd; next = h.read(&r) {
		p := &m.received[next.group]
		table := &m.tables[p.group.Type.Index]
		record := table.records.Add(next.index)
		if origin == inTombstone { // a tombstone is never late, even if an earlier record in the slot ended in the same tick
			record.goneAt = min(record.goneAt, tick-1)
			record.newestTick = min(record.newestTick, tick-1)
		}
		switch next.kind {
		case kindWhole:
			w := m.readWhole(&r, p, next.index, tick)
			if !r.Failed() {
				m.applyWhole(&w, p, table, record)
			}
		case kindPlaced:
			stored = m.applyPlacedRun(&r, &h, p, table) && stored
		case kindDelta:
			if !m.applyDelta(&r, p, table, record, next) {
				m.ShowChildren()
				return false, nil
			}
		default:
			destroyed := r.Flag()
			leftScope := !destroyed && readID(&r, table.Type, next.index) == record.id
			if !r.Failed() {
				m.applyGone(table, record, leftScope)
			}
		}
	}
	m.ShowChildren()
	if r.Failed() {
		return false, errMalformed
	}
	return stored, nil
}

// applyGone removes or freezes whatever is at an index, unless a later update has arrived first.
func (m *Mirror) applyGone(table *mirroredTable, record *mirroredRecord, leftScope bool) {
	if m.tick < record.newestTick || m.tick <= table.levelEndedAt {
		return
	}
	m.reportAboutToGo(record)
	record.newestTick = m.tick
	record.goneAt = m.tick
	for i := 0; leftScope && i < len(table.received); i++ {
		m.reportUnconfirmedWrite(&table.received[i], table, record)
	}
	switch {
	case !leftScope:
		m.remove(table, record, Destroyed)
	case table.Type.Freeze && record.shown:
		m.freeze(table, record)
	default:
		m.remove(table, record, LeftScope)
	}
}

// reportAboutToGo comes before a record's last messages and its removal. It may come more than once.
func (m *Mirror) reportAboutToGo(record *mirroredRecord) {
	if record.shown {
		m.report(AboutToGo, record, 0)
	}
}

// wholeUpdate is the contents of a whole update, apart from the group's state.
type wholeUpdate struct {
	store.Creation
	owner       int32
	key         uint64
	span        timeline.Span
	isPredicted bool       // by this client
	epoch       store.Tick // 0 unless this client writes the group
	hasParent   bool
	parentPose  hierarchy.Pose
}

// readWhole reads what [Sender.encodeWhole] wrote, and leaves the state in the group's scratch.
func (m *Mirror) readWhole(r *bitio.Reader, p *receivedStates, index int, tick store.Tick) (w wholeUpdate) {
	g := p.group
	w.ID = readID(r, g.Type, index)
	if g.Type.Predicts {
		w.CreationKey, w.isPredicted = m.readCreationKey(r, tick)
	}
	if g.Part == 0 {
		w.owner = m.readOwner(r)
		if r.Flag() {
			w.key = r.Read(32) | r.Read(32)<<32
		}
	}
	if g.MayBeAbsent() && !r.Flag() {
		w.span = absentSpan(tick)
		p.scratch.Set(g.Default)
		return w
	}
	if g.Writable && r.Flag() {
		w.epoch = p.writer.readEpochs(r, tick)
	}
	g.ReadWhole(r, p.scratch)
	if hasParentField(g) {
		w.parentPose, w.hasParent = readParentPose(r)
	}
	w.span = readSpan(r, g, tick)
	return w
}

func (m *Mirror) readOwner(r *bitio.Reader) int32 {
	owner := r.Golomb(0)
	if owner > uint64(m.maxClients) {
		r.Fail()
	}
	return int32(owner) + store.OwnerServer
}

// absentSpan is the span of a group that the record lacks, or that this client may not see.
func absentSpan(tick store.Tick) timeline.Span {
	return timeline.Span{Motion: store.Motion{Changed: tick}, Until: tick}
}

// applyWhole applies an update whose state is in the group's scratch.
func (m *Mirror) applyWhole(w *wholeUpdate, p *receivedStates, table *mirroredTable, record *mirroredRecord) {
	tick := m.tick
	isFromBeforeRemoval := tick <= max(record.goneAt, table.levelEndedAt)
	isOfEarlierRecord := w.ID != record.id && tick <= record.newestTick
	if isFromBeforeRemoval || isOfEarlierRecord {
		return
	}
	if w.ID != record.id {
		m.reportAboutToGo(record)
		m.remove(table, record, Destroyed)
		record.id = w.ID
		record.slot = int32(m.chooseSlot(table, w.Creation))
		record.missingGroups = int32(len(table.received))
	}

	record.isFromOldHost = false
	slot := int(record.slot)
	isFirstState := p.counts[slot] == 0
	// A first state is a jump, so that it is not drawn sliding from where it was frozen. In a group with no motion, that would only
	// hide an earlier teleport that another group has yet to tell of.
	if isFirstState && p.group.HasMotion && w.span.Present {
		w.span.Jumped = tick
	}
	losesAuthority := p.writer != nil && p.writer.isOwned(slot) && w.epoch == 0 && tick > p.ticks[p.newest(slot)]
	if losesAuthority && m.timeline != nil { // the timeline has none of this client's own writes, and would be drawn from before them
		m.timeline.ClearGroup(p.group, slot)
	}
	if m.storeState(p, table, slot, w.span) {
		if p.group.Part == 0 {
			m.updateIdentity(table, record, w)
		}
		table.setPresent(p, slot, w.span.Present)
		if losesAuthority {
			m.checkLastWrite(p, table, record, w.span.Present)
		}
		if p.writer == nil || p.writer.adopt(slot, w.ID, w.epoch, p.scratch) {
			m.writeToRow(p, table, record, tick)
		}
		if w.hasParent && !record.shown && !table.Predicted.Has(slot) {
			m.tree.ExpectParent(table.Table, slot, w.parentPose)
		}
		record.newestTick = max(record.newestTick, tick)
	}
	if isFirstState {
		record.missingGroups--
		if record.missingGroups == 0 {
			m.showUnlessAwaitingParent(table, record)
		}
	}
}

// storeState stores the state in a group's scratch, and reports whether it is the newest. If the update will bypass the
// row, the previous state goes in spareRow, so that [Mirror.writeToRow] can find the fields that changed.
func (m *Mirror) storeState(p *receivedStates, table *mirroredTable, slot int, span timeline.Span) (newest bool) {
	if m.timeline != nil {
		m.timeline.PutState(p.group, slot, span, p.scratch)
	}
	if len(p.group.Notified) > 0 && table.bypassesRow(p, slot) && p.counts[slot] > 0 {
		p.group.Dequantise(m.spareRow, p.state(slot, p.newest(slot)))
	}
	return p.store(slot, m.tick)
}

// isPredicted reports whether the predictor, and not the mirror, writes a group of a slot's row.
func (t *mirroredTable) isPredicted(p *receivedStates, slot int) bool {
	return p.group.Predicted && t.Predicted.Has(slot)
}

// applyDelta reads a delta, and reports whether the client had its baseline. If not, the rest of the frame cannot be read, since
// a delta's codes depend on its trend. That happens only to a frame that is very late.
func (m *Mirror) applyDelta(r *bitio.Reader, p *receivedStates, table *mirroredTable, record *mirroredRecord, h header) bool {
	tick := m.tick
	trend, isLive := p.loadBaseline(int(record.slot), tick, h.baselineRef)
	isLive = isLive && record.id != 0
	if !isLive {
		// A delta for a record that has since been removed is skipped. The sender has moved on, and will ignore the ack.
		isSkipped := tick < record.goneAt || tick <= table.levelEndedAt
		if isSkipped && h.gap != 0 {
			trend, isSkipped = p.loadRemovedBaseline(h.index, tick, h.baselineRef)
			invariant.ReachIf(isSkipped, invariant.BaselineOfRemoved)
		}
		if !isSkipped {
			invariant.Reach(invariant.BaselineMissing)
			return false
		}
	}
	p.group.ReadDelta(r, p.scratch, &trend)
	span := readSpan(r, p.group, tick)
	if !isLive || r.Failed() {
		return true
	}
	if m.storeState(p, table, int(record.slot), span) {
		m.writeToRow(p, table, record, tick)
	}
	return true
}

// writeToRow writes the state in a group's scratch into the row, unless the update bypasses the row, and reports the
// fields that changed.
func (m *Mirror) writeToRow(p *receivedStates, table *mirroredTable, record *mirroredRecord, tick store.Tick) {
	row := table.Row(int(record.slot))
	notified := p.group.Notified
	if table.bypassesRow(p, int(record.slot)) {
		row = m.spareRow
	}
	if len(notified) > 0 || p.writer != nil {
		copy(m.rowBefore, row)
	}
	p.group.Dequantise(row, p.scratch)
	if p.writer != nil {
		p.writer.restoreOwnFields(row, m.rowBefore)
	}
	m.showExact(p, table, int(record.slot))
	record.newestTick = max(record.newestTick, tick)
	table.Ticks[record.slot] = max(table.Ticks[record.slot], tick)

	for _, index := range notified {
		f := &table.Type.Fields[index]
		change := fieldChange{record.id, tick, index}
		if record.shown && !bytes.Equal(f.In(row), f.In(m.rowBefore)) && !m.alreadyReported(change) {
			m.reportChange(FieldChanged, record, index)
		}
	}
}

// fieldChange is one event about a field, which may be spread over several groups of one frame.
type fieldChange struct {
	id    store.ID
	tick  store.Tick
	field int
}

// alreadyReported notes a change, and reports whether it has been noted before.
func (m *Mirror) alreadyReported(change fieldChange) bool {
	if len(m.reported) > 0 && (m.reported[0].id != change.id || m.reported[0].tick != change.tick) {
		m.reported = m.reported[:0]
	}
	if slices.Contains(m.reported, change) {
		return true
	}
	m.reported = append(m.reported, change)
	return false
}
