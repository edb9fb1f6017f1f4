package server

import (
	"fmt"

	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/save"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/steps"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// Snapshot is a copy of a server's world and its players, which shares nothing that changes.
type Snapshot struct {
	schema   *schema.Schema
	records  *world.Snapshot
	players  []save.Player
	hostMark string
}

// Snapshot copies the world and its players as they are now.
func (s *Server) Snapshot() *Snapshot {
	return &Snapshot{schema: s.state.Schema, records: s.records.Snapshot(), players: s.savePlayers(), hostMark: s.markSave()}
}

func (s *Snapshot) world(q *steps.Queue) *save.World {
	return &save.World{Tables: s.records.Tables(s.players, q), Players: s.players, HostMark: s.hostMark}
}

// Save returns the snapshot as a save. It may run on any goroutine.
func (s *Snapshot) Save() []byte { return save.Write(s.schema, s.world(nil)) }

// readSave reads a save under the server's schema. Call noteFaults if the save is then used.
func (s *Server) readSave(data []byte) (saved *save.World, noteFaults func(), err error) {
	var logLines []string
	faults := store.Faults{Log: func(line string) { logLines = append(logLines, line) }}
	saved, err = save.Read(s.state.Schema, data, &faults)
	if err != nil {
		return nil, nil, fmt.Errorf("%w: %w", errs.ErrInvalidSave, err)
	}
	return saved, func() {
		for _, line := range logLines {
			s.log.Errorf("in the save, %s", line)
		}
		s.state.Faults.Clamped += faults.Clamped
	}, nil
}

// Load replaces every record with those of a save, and gives each saved client id back what it had. If it refuses the save, it
// changes nothing.
func (s *Server) Load(data []byte) error {
	saved, noteFaults, err := s.readSave(data)
	if err != nil {
		return err
	}
	if saved.IsOfOnePlayer {
		return fmt.Errorf("%w: it has only one player's records; merge it instead", errs.ErrInvalidSave)
	}
	editedTypes, err := s.records.AddPlaced(saved.Tables)
	players := savedPlayersOf(saved)
	if err == nil {
		err = s.checkSaveMark(saved, players)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errs.ErrInvalidSave, err)
	}
	noteFaults()
	for _, name := range editedTypes {
		s.log.Warn("the level's placed records of " + name + " are not those that were saved, so the unchanged ones have new ids")
	}

	s.sendLastStates(func(id store.ID) bool { return !world.Holds(saved.Tables, id) }, true)
	s.records.EachRecord(s.RecordDestroyed) // the local player gets each record's messages before its removal
	hadCharacters := s.resetPlayersForLoad()
	s.records.LoadTables(saved.Tables)
	s.restorePlayers(players)
	s.announceLoad(players, hadCharacters)
	s.offerAllPlaced()
	s.restartLockstep()
	return nil
}
