package recording

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

const (
	// chunksPerSecond limits what a crash can cut from the end of a recording.
	chunksPerSecond = 4
	// A keyframe is written once the changes since the last are this many times its size, and at least minKeyframeGap bytes. That
	// bounds both the share of the file that keyframes take, and the work of a seek.
	keyframeRatio  = 4
	minKeyframeGap = 16 << 10
	// maxGapSeconds is the longest run of missing ticks that is kept as a pause.
	maxGapSeconds = 60
)

// Sink takes a recording's bytes in order, and must copy what it keeps.
type Sink interface {
	// Add is given the start of the file first, and then whole chunks.
	Add(data []byte, isKeyframe bool)
}

// Writer makes a recording. Give it whatever has happened in a tick, in order, and then call [Writer.EndTick].
type Writer struct {
	// KeyframeTicks, unless it is 0, is the most ticks between two keyframes.
	KeyframeTicks uint64

	sink Sink
	*description
	records [][]writtenRecord // by type and index
	scene   Scene
	sweeps  uint64

	hasBegun           bool
	tick               store.Tick
	position           uint64
	tickOffset         int64  // the game's tick less the position
	lastEntry, flushed uint64 // the positions of the last entry and of the last chunk
	keyframeAt         uint64
	keyframeBytes      int // the size of the last keyframe
	bytesSinceKeyframe int

	entryCoder
	out    bitio.Writer // the entry that is being written, in entry
	entry  []byte
	ticks  []byte // the entries of the chunk that is being written
	buffer []byte // scratch: a chunk, or a row
}

// writtenRecord is a record as the recording has it so far. Its id is 0 if there is none.
type writtenRecord struct {
	Record
	numbers, trends []int64
	seenIn          uint64 // the number of the sweep before which it was last put
}

// entryCoder is the state that the writer and the decoder each keep in step.
type entryCoder struct {
	lastType, lastIndex int       // of the entry's last operation on a record
	scales              [][]scale // by type and column
}

func newEntryCoder(types []layout) (c entryCoder) {
	for i := range types {
		c.scales = append(c.scales, make([]scale, len(types[i].columns)))
	}
	c.beginEntry()
	return c
}

func (c *entryCoder) beginEntry() { c.lastType, c.lastIndex = 0, -1 }

// NewWriter starts a recording. It leaves out the schema's text if that is nil.
func NewWriter(s *schema.Schema, schemaText []byte, sink Sink) *Writer {
	w := &Writer{sink: sink, description: describe(s), records: make([][]writtenRecord, len(s.Types)), scene: Scene{Slot: -1}}
	w.entryCoder = newEntryCoder(w.types)
	start := appendChunk(binary.LittleEndian.AppendUint32([]byte(magic), Version), chunkDescription, 0, w.encode())
	if schemaText != nil {
		start = appendChunk(start, chunkSchema, 0, schemaText)
	}
	sink.Add(start, false)
	return w
}

// reserve makes room in the entry.
func (w *Writer) reserve(bytes int) {
	if needed := w.out.Bytes() + bytes + bitio.Slack; needed > len(w.entry) {
		written := w.out.Bits()
		w.entry = append(w.entry, make([]byte, needed)...)
		w.out = bitio.NewWriter(w.entry)
		w.out.Rewind(written)
	}
}

// writeOp begins an operation that is not the usual one.
func (w *Writer) writeOp(op int, room int) {
	w.reserve(room + 8*maxNumberBytes)
	w.out.Write(uint64(op)<<1, 1+opBits)
}

// writeRecordOp begins an operation on a record. The usual one is a change to a later record of the same type.
func (w *Writer) writeRecordOp(op int, id store.ID) {
	room := w.types[id.Type()].maxBytes()
	if op == opChange && id.Type() == w.lastType && id.Index() > w.lastIndex {
		w.reserve(room)
		w.out.Flag(true)
		w.out.Golomb(uint64(id.Index()-w.lastIndex-1), 0)
	} else {
		w.writeOp(op, room)
		w.out.Golomb(uint64(id.Type()), 0)
		w.out.Golomb(uint64(id.Index()), wholeOrder)
	}
	w.lastType, w.lastIndex = id.Type(), id.Index()
}

// At returns the record that the recording has with the same type and index as an id, or nil. wasPut is whether that record has been put
// since the last sweep.
func (w *Writer) At(id store.ID) (record *Record, wasPut bool) {
	if records := w.records[id.Type()]; id.Index() < len(records) && records[id.Index()].ID != 0 {
		return &records[id.Index()].Record, records[id.Index()].seenIn > w.sweeps
	}
	return nil, false
}

// Put records a record's state, if that has changed. It replaces any other record with the same index.
func (w *Writer) Put(r *Record) {
	l := &w.types[r.ID.Type()]
	if missing := r.ID.Index() + 1 - len(w.records[l.index]); missing > 0 {
		w.records[l.index] = append(w.records[l.index], make([]writtenRecord, missing)...)
	}
	known := &w.records[l.index][r.ID.Index()]
	known.seenIn = w.sweeps + 1
	w.buffer = slices.Grow(w.buffer[:0], len(r.Row))[:len(r.Row)]
	row := l.present.Trimmed(r.Row, w.buffer)
	if known.ID == r.ID {
		w.change(l, known, r, row)
		return
	}

	w.Remove(known.ID, false)
	known.Record = Record{ID: r.ID, Owner: r.Owner, Key: r.Key, Present: r.Present, Row: append(known.Row[:0], row...)}
	if known.numbers == nil {
		known.numbers = make([]int64, l.numbers)
		known.trends = make([]int64, l.numbers)
	}
	w.create(l, known)
}

func (w *Writer) create(l *layout, r *writtenRecord) {
	w.writeRecordOp(opCreate, r.ID)
	w.out.Golomb(uint64(r.ID.Generation()-1), 0)
	w.writeIdentity(&r.Record)
	w.writeStruct(l, r.Row, r.numbers)
	clear(r.trends)
}

func (w *Writer) writeIdentity(r *Record) {
	w.out.Golomb(uint64(r.Owner+1), 0)
	writeWhole(&w.out, r.Key)
	writeWhole(&w.out, uint64(r.Present))
}

// writeStruct writes every column of a struct. It keeps the numbers, unless that is nil.
func (w *Writer) writeStruct(l *layout, row []byte, numbers []int64) {
	for i := range l.columns {
		c := &l.columns[i]
		if c.class == classBytes {
			content, _ := c.leaf.Content(c.leaf.In(row))
			writeBytes(&w.out, content)
		}
		for element := range c.count {
			number := c.numberIn(row, element)
			writeWhole(&w.out, zigzag(number))
			if numbers != nil {
				numbers[c.first+element] = number
			}
		}
	}
}

func (w *Writer) change(l *layout, known *writtenRecord, r *Record, row []byte) {
	hasNewIdentity := r.Owner != known.Owner || r.Key != known.Key || r.Present != known.Present || r.Teleported
	if !hasNewIdentity && bytes.Equal(row, known.Row) {
		return
	}
	start := w.out.Bits()
	coderBefore := w.entryCoder
	w.writeRecordOp(opChange, r.ID)
	if w.out.Flag(hasNewIdentity) {
		w.writeIdentity(r)
		w.out.Flag(r.Teleported)
	}

	next := 0
	for i := range l.columns {
		if c := &l.columns[i]; !bytes.Equal(c.leaf.In(row), c.leaf.In(known.Row)) && w.changeColumn(c, i-next, known, row, &w.scales[l.index][i]) {
			next = i + 1
		}
	}
	w.out.Flag(false)
	if next == 0 && !hasNewIdentity { // every change was below its column's precision
		w.out.Rewind(start)
		w.entryCoder = coderBefore
	}
	known.Owner, known.Key = r.Owner, r.Key
	known.Present = r.Present
	copy(known.Row, row)
}

// changeColumn writes a column's new value, after the gap from the last column that changed. It reports false if the value rounds as
// it did.
func (w *Writer) changeColumn(c *column, gap int, known *writtenRecord, row []byte, size *scale) (changed bool) {
	var differences [4]int64
	for element := range c.count {
		differences[element] = c.numberIn(row, element) - known.numbers[c.first+element]
	}
	if c.class != classBytes && differences == [4]int64{} {
		return false
	}

	w.out.Flag(true)
	w.out.Golomb(uint64(gap), 0)
	if c.class == classBytes {
		content, _ := c.leaf.Content(c.leaf.In(row))
		writeBytes(&w.out, content)
	}
	for element, difference := range differences[:c.count] {
		at := c.first + element
		surprise := zigzag(difference - known.trends[at])
		writeNumber(&w.out, surprise, size.order())
		size.note(surprise)
		known.numbers[at] += difference
		if c.hasTrend() {
			known.trends[at] = difference
		}
	}
	return true
}

// Remove records a record's end, if the recording has it.
func (w *Writer) Remove(id store.ID, leftScope bool) {
	if id == 0 {
		return
	}
	known, _ := w.At(id)
	if known == nil || known.ID != id {
		return
	}
	if leftScope {
		w.writeRecordOp(opLeaveScope, id)
	} else {
		w.writeRecordOp(opDestroy, id)
	}
	known.ID = 0
}

// Sweep passes a function each record that has not been put since the last sweep. The function may put or remove any record.
func (w *Writer) Sweep(missing func(store.ID)) {
	for recordType := range w.records {
		for index := 0; index < len(w.records[recordType]); index++ {
			if r := &w.records[recordType][index]; r.ID != 0 && r.seenIn <= w.sweeps {
				missing(r.ID)
			}
		}
	}
	w.ForgetPuts()
}

// ForgetPuts makes the next sweep count only the records that are put from now on.
func (w *Writer) ForgetPuts() { w.sweeps++ }

// Message records a message.
func (w *Writer) Message(m *Message) {
	if m.Type < 0 {
		w.writeOp(opBytes, len(m.Data))
		w.out.Golomb(uint64(m.Channel), 0)
	} else {
		w.writeOp(opMessage, w.messages[m.Type].maxBytes())
		w.out.Golomb(uint64(m.Type), 0)
	}
	for _, number := range [...]int{m.Key, m.To + 1, m.Except + 1} {
		w.out.Golomb(uint64(number), 0)
	}
	w.out.Flag(m.Update)
	writeWhole(&w.out, uint64(m.Record))

	if m.Type < 0 {
		writeBytes(&w.out, m.Data)
		return
	}
	l := &w.messages[m.Type]
	w.buffer = slices.Grow(w.buffer[:0], len(m.Data))[:len(m.Data)]
	w.writeStruct(l, l.present.Trimmed(m.Data, w.buffer), nil)
}

// SetScene records the level and the point of view, if they have changed.
func (w *Writer) SetScene(scene Scene) {
	if scene != w.scene {
		w.scene = scene
		w.writeScene()
	}
}

func (w *Writer) writeScene() {
	w.writeOp(opScene, len(w.scene.LevelName))
	for _, number := range [...]uint64{zigzag(w.tickOffset), w.scene.Level, uint64(w.scene.Slot + 1), uint64(w.scene.MaxClients)} {
		writeWhole(&w.out, number)
	}
	writeBytes(&w.out, []byte(w.scene.LevelName))
}

// EndTick says that all since the last call happened in one of the game's ticks. If that is not soon after the last, as after a change
// of server, the recording simply goes on.
func (w *Writer) EndTick(tick store.Tick) {
	if w.hasBegun && tick > w.tick && tick-w.tick <= store.Tick(maxGapSeconds*w.tickRate) {
		w.position += uint64(tick - w.tick)
	} else {
		if w.hasBegun {
			w.position++
		}
		w.tickOffset = int64(tick) - int64(w.position)
		w.writeScene()
	}
	w.hasBegun = true
	w.tick = tick
	if w.out.Bits() > 0 {
		w.addEntry()
	}

	isOverdue := w.KeyframeTicks != 0 && w.position-w.keyframeAt >= w.KeyframeTicks
	switch {
	case isOverdue || w.bytesSinceKeyframe >= max(minKeyframeGap, keyframeRatio*w.keyframeBytes):
		w.Flush()
		w.writeKeyframe()
	case w.position-w.flushed >= uint64(w.tickRate/chunksPerSecond):
		w.Flush()
	}
}

// takeEntry ends the entry, and returns its bytes until the next begins.
func (w *Writer) takeEntry() []byte {
	w.writeOp(opEnd, 0)
	entry := w.entry[:w.out.Bytes()]
	w.out.Rewind(0)
	w.beginEntry()
	return entry
}

func (w *Writer) addEntry() {
	entry := w.takeEntry()
	w.ticks = binary.AppendUvarint(binary.AppendUvarint(w.ticks, w.position-w.lastEntry), uint64(len(entry)))
	w.ticks = append(w.ticks, entry...)
	w.lastEntry = w.position
	w.bytesSinceKeyframe += len(entry)
	if w.keyframeBytes == 0 { // the first entry creates every record, as a keyframe does
		w.keyframeBytes = len(entry)
	}
}

// Flush passes the ticks that have ended to the sink.
func (w *Writer) Flush() {
	if w.position == w.flushed && len(w.ticks) == 0 {
		return
	}
	w.addChunk(chunkTicks, w.ticks)
	w.ticks = w.ticks[:0]
	w.flushed = w.position
	w.lastEntry = w.position
}

func (w *Writer) addChunk(kind byte, body []byte) {
	w.buffer = appendChunk(w.buffer[:0], kind, w.position, body)
	w.sink.Add(w.buffer, kind == chunkKeyframe)
}

func (w *Writer) writeKeyframe() {
	w.writeScene()
	for recordType, records := range w.records {
		clear(w.scales[recordType])
		for index := range records {
			if records[index].ID != 0 {
				w.create(&w.types[recordType], &records[index])
			}
		}
	}
	entry := w.takeEntry()
	w.addChunk(chunkKeyframe, entry)
	w.keyframeAt = w.position
	w.keyframeBytes = len(entry)
	w.bytesSinceKeyframe = 0
}

// Note adds some bytes at the last tick that has ended. Playback ignores them.
func (w *Writer) Note(data []byte) { w.addChunk(chunkNote, data) }

// Finish ends one more tick if anything has been put since the last, and ends the recording.
func (w *Writer) Finish() {
	if w.out.Bits() > 0 {
		w.EndTick(w.tick + 1)
	}
	w.Flush()
	w.addChunk(chunkEnd, nil)
}

// Last returns the last tick that has ended, and its position.
func (w *Writer) Last() (store.Tick, uint64) { return w.tick, w.position }
