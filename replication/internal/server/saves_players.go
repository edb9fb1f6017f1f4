package server

import (
	"maps"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/roster"
	"github.com/libnetcode/libnetcode/replication/internal/save"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file is the players' part of saving and loading.

// savePlayers returns each client id that is here or may return, in order of id.
func (s *Server) savePlayers() []save.Player {
	byID := map[uint64]save.Player{}
	for pending := range s.rejoins.All {
		byID[pending.ClientID] = save.Player{ID: pending.ClientID, Grants: pending.Grants.Clone(), Spawned: pending.SpawnedTypes()}
	}
	for _, p := range s.roster.Players {
		if p != nil && (p.Connected || byID[p.ID].Grants == nil) {
			byID[p.ID] = save.Player{ID: p.ID, Grants: s.grantsOf(p), Spawned: p.SpawnedTypes()}
		}
	}
	isDestroyed := func(id store.ID, _ interest.Exception) bool {
		table, _ := s.state.Tables.Find(id)
		return table == nil
	}
	var players []save.Player
	for _, id := range slices.Sorted(maps.Keys(byID)) { // the ids are sorted, since each type that is sorted adds its own code to the library
		p := byID[id]
		maps.DeleteFunc(p.Grants.Exceptions, isDestroyed)
		players = append(players, p)
	}
	return players
}

// savedPlayer is what a save has for one client id.
type savedPlayer struct {
	save.Player // with no Grants if the save is of version 1
	records     []store.ID
	hasParked   bool
}

func (p *savedPlayer) hasRecords() bool { return len(p.records) > 0 || p.hasParked }

// hasAnything reports whether the client id comes back to more than a new player has.
func (p *savedPlayer) hasAnything() bool {
	return p.hasRecords() || (p.Grants != nil && !p.Grants.Plain())
}

// savedPlayersOf gathers a save's players and their records, by client id.
func savedPlayersOf(saved *save.World) map[uint64]*savedPlayer {
	players := map[uint64]*savedPlayer{}
	for _, p := range saved.Players {
		players[p.ID] = &savedPlayer{Player: p}
	}
	playerOf := func(clientID uint64) *savedPlayer {
		if players[clientID] == nil {
			players[clientID] = &savedPlayer{Player: save.Player{ID: clientID}}
		}
		return players[clientID]
	}
	for _, table := range saved.Tables {
		for i := range table.Records {
			if record := &table.Records[i]; record.Owned {
				owner := playerOf(record.OwnerID)
				owner.records = append(owner.records, record.ID)
			}
		}
		for i := range table.Parked {
			playerOf(table.Parked[i].ParkedWith).hasParked = true
		}
	}
	return players
}

// resetPlayersForLoad drops all that the players have which names a record. It returns the slots of those who are playing a
// character that the game spawned.
func (s *Server) resetPlayersForLoad() (hadCharacters []int) {
	for slot, p := range s.roster.Players {
		if p == nil {
			continue
		}
		if p.Connected && p.Ready && p.WasSpawned() && s.roster.HasCharacter(slot, s.state, s.records) {
			hadCharacters = append(hadCharacters, slot)
		}
		s.grant(p, &interest.Change{Verb: interest.Reloaded})
		p.ResetForLoad()
	}
	s.rejoins.RemoveUntimed()
	for pending := range s.rejoins.All {
		pending.Grants.Exceptions = nil
		pending.ResetForLoad()
	}
	return hadCharacters
}

// restorePlayers gives each saved client id its records, rooms and roles, or holds those for its return.
func (s *Server) restorePlayers(players map[uint64]*savedPlayer) {
	var absent []*savedPlayer
	for _, clientID := range slices.Sorted(maps.Keys(players)) {
		saved := players[clientID]
		slot := slices.IndexFunc(s.roster.Players, func(p *roster.Player) bool {
			return p != nil && p.ID == clientID && (p.Connected || p.HasGrace)
		})
		if p := s.connected(slot); p != nil && p.conn != nil && !canHold(s.TypesKnownTo(slot), saved.records...) {
			p.conn.refuseAsTooOld()
		} else if slot >= 0 {
			s.restorePlayer(saved, slot)
			continue
		}
		for _, id := range saved.records {
			s.records.HoldForRejoin(id, clientID)
		}
		absent = append(absent, saved)
	}

	// Parking comes once every record has its player, since a child that is another player's stays. It makes room for the rest.
	for _, saved := range absent {
		s.awaitSavedPlayer(saved)
	}
	s.records.BeginBatch()
	for _, p := range s.players {
		if p != nil && s.records.HasParked(p.ID) {
			s.unparkAfterLoad(p)
		}
	}
	s.records.EndBatch()
}

func (s *Server) restorePlayer(saved *savedPlayer, slot int) {
	p := s.roster.At(slot)
	p.Restore(saved.Spawned, saved.hasRecords(), s.state.Level.Number)
	if saved.Grants != nil {
		s.grant(p, &interest.Change{Verb: interest.Restored, Grants: saved.Grants})
	}
	for _, id := range saved.records {
		s.records.SetOwner(id, slot)
	}
}

// unparkAfterLoad brings in the records of a player who is here. If the tables have no room, the records stay parked.
func (s *Server) unparkAfterLoad(p *player) {
	known := s.TypesKnownTo(p.slot)
	switch err := s.records.CheckRoomToUnpark(p.ID, known); {
	case err == nil:
		s.records.Unpark(p.ID, p.slot, known)
	case p.conn != nil:
		p.conn.refuse(join.ReasonServerFull, err.Error())
	default:
		s.log.Errorf("the records of client %d stay parked: %v", p.ID, err)
	}
}

func (s *Server) awaitSavedPlayer(saved *savedPlayer) {
	if !saved.hasAnything() && s.rejoins.Find(saved.ID) == nil {
		return
	}
	pending := s.rejoins.FindOrAdd(saved.ID)
	if saved.Grants != nil {
		pending.Grants = saved.Grants
	}
	pending.Restore(saved.Spawned, saved.hasRecords(), s.state.Level.Number)
	if len(saved.records) > 0 {
		s.records.Park(saved.ID)
	}

	isGivenUp := func(id store.ID) bool {
		_, isBound := s.records.BoundTo(id)
		return !isBound && s.state.CheckExists(id) == nil
	}
	needsDeadline := !saved.hasRecords() || slices.ContainsFunc(saved.records, isGivenUp) || s.roster.IsReservedFor(saved.ID)
	if needsDeadline && s.config.RejoinGrace > 0 {
		s.rejoins.SetDeadline(pending, s.transportTime+s.config.RejoinGrace)
	}
}

// announceLoad corrects the events of players' arrivals that the game has yet to poll, since a load changes who needs spawning.
// A player who had a character, and has none in the loaded world, gets another ClientReady event.
func (s *Server) announceLoad(players map[uint64]*savedPlayer, hadCharacters []int) {
	for i := range s.events.Len() {
		e := s.events.Peek(i)
		switch e.Kind {
		case event.ClientJoined, event.Connected:
			if saved := players[e.ClientID]; saved != nil && saved.hasAnything() {
				e.Rejoin = true
			}
		case event.ClientReady:
			*e = s.enterLevel(e.ClientIndex)
			hadCharacters = slices.DeleteFunc(hadCharacters, func(slot int) bool { return slot == e.ClientIndex })
		}
	}
	for _, slot := range hadCharacters {
		if !s.roster.HasCharacter(slot, s.state, s.records) {
			s.events.Push(s.enterLevel(slot))
		}
	}
	for _, p := range s.players {
		if p != nil && p.Ready {
			p.EnteredLevel = s.state.Level.Number
		}
	}
}
