package roster

import (
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// This file decides the Rejoin flag of a ClientReady event, which tells a game that a player needs no spawning. The library
// has no notion of a character, so it notes which records the game creates for the player in answer to that event.

// Progress is how far a client id has come in the game. It lasts across connections.
type Progress struct {
	// EnteredLevel is the last level that the client id was let into, or in which a load gave it records.
	EnteredLevel uint64
	// HadCharacter is whether the player had a character when it last left, or was loaded.
	HadCharacter bool
	// spawned is the latest record of each type that the game created for the player in a frame that polled its ClientReady.
	spawned []spawn
}

type spawn struct {
	recordType int
	id         store.ID // 0 after a load
}

func (p *Progress) noteSpawn(latest spawn) {
	p.spawned = slices.DeleteFunc(p.spawned, func(s spawn) bool { return s.recordType == latest.recordType })
	p.spawned = append(p.spawned, latest)
}

// WasSpawned reports whether the game has ever spawned a record for the player.
func (p *Progress) WasSpawned() bool { return len(p.spawned) > 0 }

// SpawnedTypes returns the types of the records that the game has spawned for the player, for a save.
func (p *Progress) SpawnedTypes() (types []int) {
	for _, s := range p.spawned {
		types = append(types, s.recordType)
	}
	return types
}

// ResetForLoad starts afresh in a loaded world, in which the old record ids mean nothing.
func (p *Progress) ResetForLoad() {
	p.EnteredLevel = 0
	p.HadCharacter = false
	for i := range p.spawned {
		p.spawned[i].id = 0
	}
}

// Restore takes up what a save has for the player, in the given level.
func (p *Progress) Restore(spawnedTypes []int, hasRecords bool, level uint64) {
	for _, recordType := range spawnedTypes {
		p.noteSpawn(spawn{recordType: recordType})
	}
	if hasRecords {
		p.EnteredLevel = level
		p.HadCharacter = true
	}
}

// NoteReadyPolled says that the game has read a player's ClientReady event, and so may spawn the player in this frame.
func (r *Roster) NoteReadyPolled(slot int) { r.spawning = append(r.spawning, slot) }

// NoteCreated is told of each record that the server creates.
func (r *Roster) NoteCreated(id store.ID, owner int) {
	if slices.Contains(r.spawning, owner) {
		r.At(owner).noteSpawn(spawn{recordType: id.Type(), id: id})
	}
}

// HasCharacter reports whether anything is left of what the game spawned for a player. If the game spawns players at some
// other time, any record that the player owns counts.
func (r *Roster) HasCharacter(slot int, state *world.State, records *world.Authoritative) bool {
	p := r.At(slot)
	if !p.WasSpawned() {
		return len(records.OwnedBy(slot)) > 0
	}
	return slices.ContainsFunc(p.spawned, func(s spawn) bool {
		table, _ := state.Tables.Find(s.id)
		return table != nil || records.OwnsAny(slot, s.recordType)
	})
}

// NeedsNoSpawn reports whether a player who is being let into the present level should not be spawned.
//
// A player who returns to the same level needs no spawning, unless its character was destroyed while it was away. In a new
// level, a player needs none only if it still owns a record of each type that it was spawned with.
func (r *Roster) NeedsNoSpawn(slot int, state *world.State, records *world.Authoritative) bool {
	p := r.At(slot)
	if p.EnteredLevel == state.Level.Number {
		return !p.HadCharacter || r.HasCharacter(slot, state, records)
	}
	isLacking := func(s spawn) bool { return !records.OwnsAny(slot, s.recordType) }
	return p.WasSpawned() && !slices.ContainsFunc(p.spawned, isLacking)
}
