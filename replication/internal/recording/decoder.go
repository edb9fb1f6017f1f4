package recording

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// MaxStateBytes limits the memory that a decoder takes for records.
const MaxStateBytes = 256 << 20

// Visitor is told what happens in a tick, in order. What it is given is valid only during the call.
type Visitor interface {
	// Put is a record that is new or has changed.
	Put(*Record)
	Remove(id store.ID, leftScope bool)
	Message(*Message)
	SceneChanged()
}

// Decoder is the state of a recording at one position, in the terms of the present schema.
type Decoder struct {
	Scene Scene
	// Only, unless it is nil, has the indexes of the records to keep, by the present type. The rest are passed over, which is faster.
	// Set it before the first seek.
	Only []bitset.Set

	recording *Recording
	*description
	schema *schema.Schema

	hasPosition bool
	position    uint64
	tickOffset  int64
	cursor

	entryCoder
	records    [][]*decodedRecord // by the present type, and then by index
	live       []*decodedRecord
	stateBytes int
	// These are scratch memory.
	message        Message
	content        []byte
	messageNumbers []int64
}

// cursor is how far the decoder has read.
type cursor struct {
	chunks        []byte // the unread ones
	entries       []byte // the unread ones of a chunk of ticks
	lastEntry     uint64 // the position from which the next entry's gap counts
	chunkPosition uint64
}

type decodedRecord struct {
	Record
	numbers, trends []int64
	liveAt          int // its index in live, if its id is not 0
	teleportedAt    uint64
}

// NewDecoder returns a decoder that has read nothing. Begin with [Decoder.Begin] or [Decoder.Seek].
func NewDecoder(r *Recording, s *schema.Schema) (*Decoder, error) {
	if r.Game != s.Name {
		return nil, fmt.Errorf("it is of the game %.64q, and not %q", r.Game, s.Name)
	}
	d := &Decoder{recording: r, schema: s, records: make([][]*decodedRecord, len(s.Types))}
	d.description, _ = parseDescription(r.descriptionBody) // which Open has checked
	d.match(s)
	d.entryCoder = newEntryCoder(d.types)
	return d, nil
}

// Position returns the position that the decoder is at.
func (d *Decoder) Position() uint64 { return d.position }

// Tick returns the game's tick at that position.
func (d *Decoder) Tick() store.Tick {
	return store.Tick(max(1, min(int64(d.position)+d.tickOffset, int64(store.MaxTick-1))))
}

// Find returns a record, or nil.
func (d *Decoder) Find(id store.ID) *Record {
	if id == 0 || id.Type() >= len(d.records) || id.Index() >= len(d.records[id.Type()]) {
		return nil
	}
	if r := d.records[id.Type()][id.Index()]; r != nil && r.ID == id {
		return d.current(r)
	}
	return nil
}

// All yields every record, in order of type and index.
func (d *Decoder) All(yield func(*Record) bool) {
	for _, records := range d.records {
		for _, r := range records {
			if r != nil && r.ID != 0 && !yield(d.current(r)) {
				return
			}
		}
	}
}

func (d *Decoder) current(r *decodedRecord) *Record {
	r.Teleported = r.teleportedAt == d.position+1
	return &r.Record
}

// Begin goes to the recording's first position, and shows a visitor what happened in that tick. The visitor may be nil.
func (d *Decoder) Begin(v Visitor) error {
	d.reset()
	d.cursor = cursor{chunks: d.recording.chunks}
	return d.AdvanceTo(d.recording.Start, v)
}

// Seek goes to a position within the recording, from the last keyframe before it unless the decoder is already nearer.
func (d *Decoder) Seek(position uint64) error {
	keyframes := d.recording.keyframes
	count := sort.Search(len(keyframes), func(i int) bool { return keyframes[i].position > position })
	var from keyframe
	if count > 0 {
		from = keyframes[count-1]
	}
	if !d.hasPosition || d.position > position || d.position < from.position {
		d.reset()
		d.cursor = cursor{chunks: d.recording.chunks[from.offset:], lastEntry: from.position, chunkPosition: from.position}
	}
	return d.AdvanceTo(position, nil)
}

func (d *Decoder) reset() {
	for _, r := range d.live {
		r.ID = 0
	}
	d.live = d.live[:0]
	for _, scales := range d.scales {
		clear(scales)
	}
	d.Scene = Scene{Slot: -1}
	d.tickOffset = 0
	d.hasPosition = true
}

// AdvanceTo reads on to a later position. The visitor may be nil. After an error, only a seek is of use.
func (d *Decoder) AdvanceTo(position uint64, v Visitor) (err error) {
	for progress := true; progress && err == nil; {
		if len(d.entries) > 0 {
			progress, err = d.nextEntry(position, v)
		} else {
			progress, err = d.nextChunk(position)
		}
	}
	d.position = position
	d.hasPosition = err == nil
	return err
}

func (d *Decoder) nextChunk(upTo uint64) (progress bool, err error) {
	if len(d.chunks) == 0 || d.chunkPosition > upTo {
		return false, nil
	}
	c, rest := chunkAt(d.chunks)
	if c.kind == chunkKeyframe && c.position > upTo {
		return false, nil
	}
	d.chunks = rest
	switch c.kind {
	case chunkTicks:
		d.entries = c.body
		d.lastEntry = d.chunkPosition
		d.chunkPosition = c.position
	case chunkKeyframe:
		d.chunkPosition = c.position
		d.position = c.position
		d.reset()
		err = d.readEntry(c.body, nil)
	}
	return true, err
}

func (d *Decoder) nextEntry(upTo uint64, v Visitor) (progress bool, err error) {
	in := bitio.NewCursor(d.entries)
	gap := in.Uvarint()
	entry := in.Bytes(in.Uvarint())
	switch {
	case in.Failed() || gap > d.chunkPosition-d.lastEntry:
		return false, errMalformed
	case d.lastEntry+gap > upTo:
		return false, nil
	}
	d.entries = in.Rest()
	d.lastEntry += gap
	d.position = d.lastEntry
	return true, d.readEntry(entry, v)
}

func (d *Decoder) readEntry(entry []byte, v Visitor) (err error) {
	r := bitio.NewReader(entry)
	d.beginEntry()
	for err == nil && !r.Failed() {
		if r.Flag() {
			err = d.readRecordOp(&r, opChange, d.lastType, d.lastIndex+1+readSmall(&r, schema.MaxCapacity), v)
			continue
		}
		switch op := int(r.Read(opBits)); op {
		case opEnd:
			if !r.Failed() {
				return nil
			}
		case opMessage, opBytes:
			d.readMessage(&r, op, v)
		case opScene:
			d.readScene(&r, v)
		default:
			recordType := readSmall(&r, schema.MaxTypes)
			err = d.readRecordOp(&r, op, recordType, int(min(r.Golomb(wholeOrder), schema.MaxCapacity)), v)
		}
	}
	return cmp.Or(err, errMalformed)
}

func (d *Decoder) readScene(r *bitio.Reader, v Visitor) {
	const maxSlots, maxNameBytes = 1 << 12, 1 << 8
	d.tickOffset = unzigzag(readWhole(r)) % int64(store.MaxTick)
	d.Scene.Level = readWhole(r)
	d.Scene.Slot = int(min(readWhole(r), maxSlots)) - 1
	d.Scene.MaxClients = int(min(readWhole(r), maxSlots))
	d.Scene.LevelName = strings.ToValidUTF8(string(readBytes(r, nil, maxNameBytes)), "")
	if v != nil && !r.Failed() {
		v.SceneChanged()
	}
}

func (d *Decoder) readMessage(r *bitio.Reader, op int, v Visitor) {
	const maxNumber = 1 << 16
	index := readSmall(r, schema.MaxMessages)
	m := &d.message
	*m = Message{Type: -1, Channel: -1, Key: readSmall(r, maxNumber), To: readSmall(r, maxNumber) - 1, Except: readSmall(r, maxNumber) - 1, Data: m.Data[:0]}
	m.Update = r.Flag()
	addressee := store.ID(readWhole(r))
	m.Record = presentID(addressee, d.types)

	switch {
	case op == opBytes && index < len(d.channels):
		m.Channel = d.schema.ChannelIndex(d.channels[index])
		m.Data = readBytes(r, m.Data, schema.MaxMessageBytes)
	case op == opMessage && index < len(d.messages):
		l := &d.messages[index]
		if l.present != nil {
			m.Type = l.index
			m.Channel = d.schema.Messages[l.index].Channel.Index
			m.Data = append(m.Data, l.present.Default...)
		}
		d.messageNumbers = slices.Grow(d.messageNumbers[:0], l.numbers)[:l.numbers]
		d.readStruct(r, l, m.Data, d.messageNumbers)
	default:
		r.Fail()
	}
	if v != nil && !r.Failed() && m.Channel >= 0 && (m.Record != 0 || addressee == 0) {
		v.Message(m)
	}
}
