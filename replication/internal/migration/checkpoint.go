package migration

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/placed"
	"github.com/libnetcode/libnetcode/replication/internal/save"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/steps"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Checkpoint is all that a successor needs to go on with a game.
type Checkpoint struct {
	Settings
	// Tick is the last that the host had run.
	Tick  store.Tick
	Level join.Level
	// Players is in order of slot. HostSlot is the slot of the host's own player, or -1.
	Players  []Player
	HostSlot int
	// Reserved is the slots that are kept for players who may rejoin. Each has only its ID and its Slot.
	Reserved   []Player
	Successors []Successor

	World *save.World
	// Placed has the records that came with the level, by type, since World has only the changes to those.
	Placed []*placed.Set
}

// Settings is the part of a host's config that passes to its successor.
type Settings struct {
	Timeouts
	ProtocolID                             uint64
	MaxClients, MaxConnections             int
	Timeout, AdmissionTimeout, RejoinGrace time.Duration
}

// Player is the occupant of a slot.
type Player struct {
	event.ClientInfo
	Slot int
	// LastCommand is the latest tick of any of its commands that the world includes.
	LastCommand store.Tick
}

// Successor is a player whom the game has named. Address is where the others can reach it, or empty for where the host does.
type Successor struct {
	ClientID uint64
	Address  string
}

// These are the keys of the pieces that follow the save's.
const (
	keyOfHeader = save.MaxPieceKey + iota
	keyOfPlayers
	keyOfPlaced // and one more for each record type
)

// Image encodes a checkpoint. The image is complete once the queue has run.
func (c *Checkpoint) Image(s *schema.Schema, q *steps.Queue) *Image {
	const otherPieces, pieceBytes = 1024, 16 // estimates, which spare most of the copying as the image grows
	pieces := otherPieces
	size := 0
	for i := range c.World.Tables {
		records := len(c.World.Tables[i].Records)
		pieces += records
		size += records * (pieceBytes + min(2*s.Types[i].Size, 8*pieceBytes))
	}
	m := &Image{keys: make([]uint64, 0, pieces), ends: make([]int, 0, pieces), data: make([]byte, 0, size+size/8)}
	save.WritePieces(s, c.World, q, m.add)
	q.Add(func() { c.addOwnPieces(m) })
	return m
}

// addOwnPieces adds the pieces that follow the save's.
func (c *Checkpoint) addOwnPieces(m *Image) {
	header := appendNumbers(nil, uint64(c.Tick), uint64(c.Host), uint64(c.Successor), c.ProtocolID, uint64(c.MaxClients), uint64(c.MaxConnections))
	header = appendNumbers(header, uint64(c.Timeout), uint64(c.AdmissionTimeout), uint64(c.RejoinGrace), uint64(c.HostSlot+1), uint64(len(c.Successors)))
	for _, successor := range c.Successors {
		header = appendBytes(appendNumbers(header, successor.ClientID), []byte(successor.Address))
	}
	m.add(keyOfHeader, c.Level.Append(header))
	m.add(keyOfPlayers, appendPlayers(appendPlayers(nil, c.Players), c.Reserved))

	for i, set := range c.Placed {
		if set != nil {
			m.add(keyOfPlaced+uint64(i), appendNumbers(appendBytes(nil, set.Rows), set.Keys...))
		}
	}
}

func appendPlayers(data []byte, players []Player) []byte {
	data = appendNumbers(data, uint64(len(players)))
	for i := range players {
		p := &players[i]
		address, _ := p.Address.MarshalBinary() // which never fails
		ready := uint64(0)
		if p.Ready {
			ready = 1
		}
		data = appendNumbers(data, p.ID, uint64(p.Slot), uint64(p.Revision), p.Build, ready, uint64(p.LastCommand))
		data = appendBytes(appendBytes(data, address), bytes.TrimRight(p.UserData[:], "\x00"))
	}
	return data
}

// headerAt returns the index of the first piece after the save's.
func (m *Image) headerAt() int {
	index := len(m.keys)
	for index > 0 && m.keys[index-1] >= keyOfHeader {
		index--
	}
	return index
}

// Save returns the world of a checkpoint as a save.
func (m *Image) Save() []byte { return save.Seal(slices.Clone(m.data[:m.start(m.headerAt())])) }

// Checkpoint decodes an image that was made under the same schema.
func (m *Image) Checkpoint(s *schema.Schema, faults *store.Faults) (c *Checkpoint, err error) {
	at := m.headerAt()
	if len(m.keys) < at+2 {
		return nil, errMalformed
	}
	c = &Checkpoint{Placed: make([]*placed.Set, len(s.Types))}
	if err := c.readHeader(m.piece(at)); err != nil {
		return nil, err
	}

	in := bitio.NewCursor(m.piece(at + 1))
	c.Players = readPlayers(&in)
	c.Reserved = readPlayers(&in)
	if in.Failed() || !c.playersAreValid(s) {
		return nil, errMalformed
	}

	for i := at + 2; i < len(m.keys); i++ {
		recordType := m.keys[i] - keyOfPlaced
		if recordType >= uint64(len(s.Types)) {
			return nil, errMalformed
		}
		c.Placed[recordType], err = readPlaced(s.Types[recordType], m.piece(i))
		if err != nil {
			return nil, err
		}
	}

	c.World, err = save.Read(s, m.Save(), faults)
	if err != nil {
		return nil, fmt.Errorf("its world cannot be read: %w", err)
	}
	return c, nil
}

func (c *Checkpoint) readHeader(piece []byte) (err error) {
	in := bitio.NewCursor(piece)
	c.Tick = store.Tick(in.Uvarint())
	c.Host = readDuration(&in)
	c.Successor = readDuration(&in)
	c.ProtocolID = in.Uvarint()
	c.MaxClients = int(min(in.Uvarint(), netcode.MaxClients))
	c.MaxConnections = int(min(in.Uvarint(), netcode.MaxClients))
	c.Timeout = readDuration(&in)
	c.AdmissionTimeout = readDuration(&in)
	c.RejoinGrace = readDuration(&in)
	c.HostSlot = int(min(in.Uvarint(), netcode.MaxClients)) - 1
	for range min(in.Uvarint(), MaxSuccessors) {
		c.Successors = append(c.Successors, Successor{ClientID: in.Uvarint(), Address: string(in.Bytes(in.Uvarint()))})
	}
	c.Level, err = join.ParseLevel(&in)
	if err != nil || c.Tick >= store.MaxTick {
		return errMalformed
	}
	return nil
}

func readPlayers(in *bitio.Cursor) (players []Player) {
	for range min(in.Uvarint(), netcode.MaxClients) {
		var p Player
		p.ID = in.Uvarint()
		p.Slot = int(min(in.Uvarint(), netcode.MaxClients))
		p.Revision = int(min(in.Uvarint(), schema.MaxRevision))
		p.Build = in.Uvarint()
		p.Ready = in.Uvarint() != 0
		p.LastCommand = store.Tick(in.Uvarint())
		_ = p.Address.UnmarshalBinary(in.Bytes(in.Uvarint())) // a player with no address is only not called to
		copy(p.UserData[:], in.Bytes(in.Uvarint()))
		players = append(players, p)
	}
	return players
}

// playersAreValid reports whether each player has a slot and an id of its own, and a revision that the schema admits.
func (c *Checkpoint) playersAreValid(s *schema.Schema) bool {
	isTaken := make([]bool, c.MaxClients)
	ids := map[uint64]bool{}
	for i, p := range slices.Concat(c.Players, c.Reserved) {
		hasRevision := i >= len(c.Players) || (p.Revision >= s.MinRevision && p.Revision <= s.Revision)
		if p.Slot >= c.MaxClients || isTaken[p.Slot] || ids[p.ID] || !hasRevision {
			return false
		}
		isTaken[p.Slot] = true
		ids[p.ID] = true
	}
	return true
}

func readPlaced(t *schema.Type, piece []byte) (*placed.Set, error) {
	in := bitio.NewCursor(piece)
	rows := in.Bytes(in.Uvarint())
	var keys []uint64
	for in.Len() > 0 && len(keys) <= t.Capacity {
		keys = append(keys, in.Uvarint())
	}
	return placed.NewSet(t, keys, rows)
}

// Find returns the player with a client id, or nil.
func (c *Checkpoint) Find(clientID uint64) *Player {
	for i := range c.Players {
		if c.Players[i].ID == clientID {
			return &c.Players[i]
		}
	}
	return nil
}
