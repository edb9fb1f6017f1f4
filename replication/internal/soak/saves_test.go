package soak

import (
	"bytes"
	"maps"
	"slices"

	"github.com/libnetcode/libnetcode/replication"
)

// save is a saved world, with what the model had said of its records and players.
type save struct {
	data    []byte
	records map[replication.RecordID]savedRecord
	rooms   map[replication.RecordID]rooms
	players [mostPlayers]*savedPlayer // nil for those whom the server did not know
}

type savedRecord struct {
	values  []byte
	key     uint64
	present uint32
	owner   uint64 // a client id, or 0
}

type savedPlayer struct {
	pass       pass
	exceptions map[replication.RecordID]exception
}

func (s *server) save() {
	data, err := s.session.Save()
	s.must(err)
	s.saved = &save{data: data, records: s.recordsNow(), rooms: s.truth.rooms(), players: s.truth.justLeft}
	s.checkRevisedLoad(data)
	for index, known := range s.truth.known {
		if known {
			s.saved.players[index] = s.truth.savePlayer(index)
		}
	}
}

func (s *server) recordsNow() map[replication.RecordID]savedRecord {
	records := map[replication.RecordID]savedRecord{}
	for recordType, k := range s.design.kinds {
		table := s.session.Table(recordType)
		for slot, id := range table.IDs {
			if id != 0 {
				values := k.appendValues(nil, k.trimmed(s.session.Data(id)), table.Present[slot])
				records[id] = savedRecord{values, table.Keys[slot], table.Present[slot], s.clientIDBehind(id, int(table.Owners[slot]))}
			}
		}
	}
	return records
}

// clientIDBehind returns that of the player who owns a record, or for whom it is kept, or else 0.
func (s *server) clientIDBehind(id replication.RecordID, owner int) uint64 {
	if info, isPlayer := s.session.Client(owner); isPlayer {
		return info.ID
	}
	clientID, _ := s.session.KeptFor(id)
	return clientID
}

// checkLoaded requires a load to give the world that was saved.
func (s *server) checkLoaded() {
	loaded := s.recordsNow()
	if len(loaded) != len(s.saved.records) {
		s.failf("%d records were saved, and %d are loaded", len(s.saved.records), len(loaded))
	}
	for _, id := range slices.Sorted(maps.Keys(loaded)) {
		if got, want := loaded[id], s.saved.records[id]; !bytes.Equal(got.values, want.values) || got.key != want.key || got.present != want.present || got.owner != want.owner {
			s.failf("%s was saved as %x, and is loaded as %x", name(id), want, got)
		}
		s.counts["rows loaded"]++
	}
}

func (t *truth) savePlayer(index int) *savedPlayer {
	p := &savedPlayer{pass: t.passes[index], exceptions: map[replication.RecordID]exception{}}
	for id, r := range t.records {
		if r.exceptions[index] != (exception{}) && t.server.session.Data(id) != nil {
			p.exceptions[id] = r.exceptions[index]
		}
	}
	return p
}

func (s *server) load() {
	s.truth.beginLoad()
	clear(s.truth.loans)
	s.must(s.session.Load(s.saved.data))
	s.checkLoaded()
	t := s.truth
	t.reload(s.saved.rooms)
	for _, p := range t.justLeft {
		if p != nil {
			p.exceptions = nil
		}
	}
	for index, p := range s.saved.players {
		if p == nil {
			continue
		}
		t.passes[index] = p.pass
		for id, said := range p.exceptions {
			t.record(id).exceptions[index] = said
		}
		awaited := p.pass != pass{} || len(p.exceptions) > 0 || s.keepsRecordsFor(index)
		t.known[index] = t.known[index] || awaited
		t.loadedAfterLeaving[index] = awaited && s.hasUnpolledLeave(index)
	}
}

func (s *server) keepsRecordsFor(index int) bool {
	for id := range s.saved.rooms {
		if clientID, kept := s.session.KeptFor(id); kept && clientID == firstClientID+uint64(index) {
			return true
		}
	}
	return false
}

// hasUnpolledLeave reports whether a player has gone, and its event is still unread.
func (s *server) hasUnpolledLeave(index int) bool {
	for i := 0; s.session.ForCAPI().Peek(i) != nil; i++ {
		if e := s.session.ForCAPI().Peek(i); e.Kind == replication.EventClientLeft && e.ClientID == firstClientID+uint64(index) {
			return true
		}
	}
	return false
}

// leave follows a player who goes with no grace. A save in the same frame still has the player.
func (t *truth) leave(index int) {
	t.justLeft[index] = t.savePlayer(index)
	if !t.loadedAfterLeaving[index] {
		t.forget(index)
	}
}
