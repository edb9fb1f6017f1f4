package replication

import (
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication/internal/input"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/snapshot"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Memory is about the most that a session needs, in bytes. It leaves out the library's own, and the collector's slack.
type Memory struct {
	// Fixed is reserved at creation. A slot's share becomes resident only once the slot is used.
	Fixed int64
	// Connection is for each that is idle, and Queues the most that its unread messages and streams can add.
	Connection, Queues int64
	// HeldRecord is what a server keeps for each record that each client holds.
	HeldRecord int64
	// ChangingRecord is the past that is kept, for drawing, rewinding and rollbacks, of a record that changes at every tick.
	ChangingRecord int64
}

// Memory returns what a session with this config would need. The config's transports and keys do not matter.
func (c *Config) Memory(s *Schema) (Memory, error) {
	config, err := c.withDefaults(s)
	if err != nil {
		return Memory{}, err
	}
	config.wipeKeys()
	config.Transports = nil
	config.Addresses = nil
	config.Environment = netcode.Environment{}
	counter := store.NewMemory(func(int) []byte { return nil })
	session, err := assemble(s, config, counter, 0)
	if err != nil {
		return Memory{}, err
	}
	return session.memoryNeeds(counter.Asked()), nil
}

// These are about what each part of a session takes on Go's heap, in bytes. A test holds them to what is measured.
const (
	sessionBytes     = 128 << 10
	workerBytes      = 512 << 10
	playerSlotBytes  = 2 << 10
	connectionBytes  = 8 << 10
	channelBytes     = 1 << 10 // for each connection
	groupBytes       = 128     // for each connection
	recordGroupBytes = 48      // for each group of each record
)

// memoryNeeds adds what grows on Go's heap to the size of a session's arrays.
func (s *Session) memoryNeeds(arrayBytes int64) Memory {
	compiled := s.state.Schema
	_, isServer := s.server()
	m := Memory{
		Fixed:      arrayBytes + sessionBytes,
		Connection: connectionBytes + int64(channelBytes*len(compiled.Channels)+groupBytes*len(compiled.Groups)),
	}
	if isServer {
		m.Fixed += int64(playerSlotBytes * s.config.MaxClients)
		m.Fixed += int64(s.config.workerCount()*workerBytes + snapshot.DeltaBytes(compiled, s.config.workerCount()))
	}
	for _, t := range compiled.Types {
		recordBytes := int64(recordGroupBytes * len(t.AllGroups))
		m.Fixed += recordBytes * int64(t.Capacity)
		m.Connection += int64(t.Capacity/8) + recordBytes*int64(interest.ScopeHeadroom(t))
		if isServer && !compiled.Lockstep {
			m.HeldRecord = max(m.HeldRecord, recordBytes)
		}
		if s.state.Timeline != nil {
			m.ChangingRecord = max(m.ChangingRecord, s.state.Timeline.MaxBytes(t)+s.rollbackBytes(t.Predicts, t.Size))
		}
	}
	if compiled.Input != nil {
		m.Connection += input.BufferBytes(compiled.Input, compiled.TickRate)
	}
	for _, c := range compiled.Channels {
		m.Queues += 2 * int64(c.QueueBytes)
	}
	return m
}

// rollbackBytes returns the rows that a client saves of a record, for each tick to which it can roll back.
func (s *Session) rollbackBytes(isPredicted bool, rowBytes int) int64 {
	if !isPredicted || s.config.Mode != ModeClient {
		return 0
	}
	return int64((s.state.TicksIn(s.config.MaxRollback) + 1) * rowBytes)
}
