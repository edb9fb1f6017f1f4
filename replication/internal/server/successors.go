package server

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/migration"
	"github.com/libnetcode/libnetcode/replication/internal/steps"
)

// This file keeps the game's successors up to date, and tells every client how to reach them. Package migration has the outline.

// A checkpoint takes time for each record, so a larger world has fewer.
const (
	minCheckpointInterval = 100 * time.Millisecond
	maxCheckpointInterval = 300 * time.Millisecond
	intervalPerRecord     = 10 * time.Microsecond
)

// A checkpoint is made from a copy of the world, in three passes over its records: to gather, to encode and to compare them. In a large
// world those are spread over some frames.
const (
	checkpointPasses   = 3
	checkpointFrames   = 6
	minRecordsPerFrame = 4096
)

// succession is a server's part in host migration. It is the zero value until the game names a successor.
type succession struct {
	successors []*successor
	// planNumber goes up with each change that the clients must be told of.
	planNumber   int
	checkpointAt time.Duration // when the next is due
	// making is what is left to do of the checkpoint that is being made, and recordsPerFrame how fast that goes.
	making          steps.Queue
	recordsPerFrame int

	handover handover
	isCutOff bool // the players may be choosing another host, so ticks have stopped
	kicked   []kickedVoter
	// stalledUntil is the end of a stall that a successor may have taken for a crash, or 0.
	stalledUntil time.Duration
	wasKeptAlive bool // since the last frame
	// outcome is the reason with which it has left the game to a successor, if it has.
	outcome join.Reason
}

type successor struct {
	migration.Successor
	key netcode.Key
	// sent is the last checkpoint that it has been sent, and isReady whether it has had a whole one.
	sent    *migration.Image
	isReady bool
	// isKnown is whether a plan that names it has since reached the players. Without that it would not stand, nor they follow.
	isKnown bool
	// address is the one in the clients' plans.
	address string
}

// AddSuccessor puts a remote player at the end of the list of successors. If it is there already, only its address changes.
func (s *Server) AddSuccessor(slot int, address string) error {
	p := s.connected(slot)
	switch {
	case p == nil || p.isLocal():
		return errNoRemoteClient(slot)
	case p.Revision != s.state.Schema.Revision:
		return errs.Invalid("the client in slot %d has revision %d, and a successor needs the host's, which is %d", slot, p.Revision, s.state.Schema.Revision)
	case p.conn != nil && !p.conn.canHost:
		return errs.Invalid("the client in slot %d cannot host, since its build has no server, as in a browser", slot)
	}
	if parsed, err := netcode.ParseAddress(address); address != "" && (err != nil || parsed.Port == 0) {
		return errs.Invalid("a successor's address needs a host and a port, and %.80q is not that", address)
	}
	return s.addSuccessor(migration.Successor{ClientID: p.ID, Address: address})
}

func (s *Server) addSuccessor(named migration.Successor) error {
	all := &s.succession
	if known := all.find(named.ClientID); known != nil {
		known.Successor = named
		return nil
	}
	if len(all.successors) == migration.MaxSuccessors {
		return errs.Invalid("a host has up to %d successors", migration.MaxSuccessors)
	}
	key, err := migration.NewKey(&s.config.Netcode.Environment)
	if err == nil {
		all.successors = append(all.successors, &successor{Successor: named, key: key})
	}
	return err
}

// RemoveSuccessor takes a player off the list of successors, if it is there.
func (s *Server) RemoveSuccessor(slot int) error {
	p := s.roster.At(slot)
	if p == nil {
		return errs.EmptySlot(slot)
	}
	s.removeSuccessor(p.ID)
	return nil
}

func (s *Server) removeSuccessor(clientID uint64) {
	all := &s.succession
	if removed := all.find(clientID); removed != nil {
		all.successors = slices.DeleteFunc(all.successors, func(other *successor) bool { return other == removed })
		all.planNumber++
		if c := s.connOf(clientID); c != nil {
			c.checkpoint = removed.sent
		}
	}
}

// SuccessorStatus reports whether the player in a slot has been named as a successor, and whether it could take over now.
func (s *Server) SuccessorStatus(slot int) (isNamed, isReady bool) {
	if p := s.connected(slot); p != nil {
		if found := s.succession.find(p.ID); found != nil {
			return true, found.isKnown
		}
	}
	return false, false
}

func (all *succession) find(clientID uint64) *successor {
	for _, candidate := range all.successors {
		if candidate.ClientID == clientID {
			return candidate
		}
	}
	return nil
}

// heirs returns the successors that are in the clients' plans.
func (all *succession) heirs() []*successor {
	return slices.DeleteFunc(slices.Clone(all.successors), func(candidate *successor) bool { return !candidate.isReady })
}

// connOf returns the connection of a remote player, or nil.
func (s *Server) connOf(clientID uint64) *conn {
	if p := s.connected(s.slotOfConnected(clientID)); p != nil {
		return p.conn
	}
	return nil
}

// updateSuccessors does a frame's work for the successors, just before the frame's packets are built.
func (s *Server) updateSuccessors() {
	all := &s.succession
	if all.planNumber == 0 && len(all.successors) == 0 {
		return
	}
	for _, next := range all.successors {
		c := s.connOf(next.ClientID)
		if c == nil || next.sent == nil || (!next.isReady && !c.migrationSender().IsDrained()) {
			continue
		}
		if address := cmp.Or(next.Address, c.info.Address.String()); !next.isReady || address != next.address {
			next.isReady = true
			next.address = address
			all.planNumber++
		}
		next.isKnown = next.isKnown || (!c.lacksPlan() && !s.isWaitingForAny((*conn).lacksPlan))
	}
	if all.sendsCheckpoints() {
		if s.state.Now >= all.checkpointAt && all.making.IsEmpty() {
			s.beginCheckpoint(false)
		}
		all.making.Run(all.recordsPerFrame)
	}
	for _, c := range s.conns {
		if c.isPlayer() && c.planNumber != all.planNumber {
			c.sendPlan()
		}
	}
}

func (all *succession) sendsCheckpoints() bool {
	return all.handover.stage < handoverFinishing && !all.isCutOff
}

// sendLastCheckpoint sends the game as it is now, within this frame. toAll is as for [Server.beginCheckpoint].
func (s *Server) sendLastCheckpoint(toAll bool) {
	s.succession.making = steps.Queue{}
	s.beginCheckpoint(toAll)
	s.succession.making.Finish()
}

// beginCheckpoint copies the game as it is now, for each successor whose link has carried the last, or with toAll for every one.
func (s *Server) beginCheckpoint(toAll bool) {
	all := &s.succession
	var receivers []*successor
	for _, next := range all.successors {
		c := s.connOf(next.ClientID)
		if c != nil && (toAll || next.sent == nil || (next.isReady && c.migrationSender().IsIdle())) {
			receivers = append(receivers, next)
		}
	}
	if len(receivers) == 0 {
		return
	}
	slots := 0
	for _, table := range s.state.Tables {
		slots += table.Used()
	}
	all.recordsPerFrame = max(minRecordsPerFrame, slots*(checkpointPasses+len(receivers)-1)/checkpointFrames)

	began := s.state.Now
	checkpoint := s.checkpoint(&all.making)
	all.making.Add(func() {
		image := checkpoint.Image(s.state.Schema, &all.making)
		all.making.Add(func() {
			interval := time.Duration(image.Pieces()) * intervalPerRecord
			all.checkpointAt = began + max(minCheckpointInterval, min(interval, maxCheckpointInterval))
			s.sendImage(image, receivers)
		})
	})
}

// sendImage adds the steps that send a checkpoint to some successors. By then, any may have left or have been taken off the list.
func (s *Server) sendImage(image *migration.Image, receivers []*successor) {
	all := &s.succession
	if image.Size() > migration.MaxCheckpointBytes/2 {
		s.log.Errorf("the world has grown too large for a successor to be kept up to date")
		return
	}
	for _, next := range receivers {
		c := s.connOf(next.ClientID)
		if c == nil {
			continue
		}
		image.Difference(cmp.Or(next.sent, c.checkpoint, &migration.Image{}), &all.making, func(difference []byte) {
			if all.find(next.ClientID) == next && s.connOf(next.ClientID) == c {
				c.migrationSender().Send(migration.KindCheckpoint, difference)
				next.sent = image
			}
		})
	}
}

func (s *Server) migrationSettings() migration.Settings {
	return migration.Settings{
		Timeouts: s.config.Timeouts, ProtocolID: s.config.Netcode.ProtocolID, MaxClients: s.state.MaxClients, MaxConnections: len(s.connsByIndex),
		Timeout: s.config.Timeout, AdmissionTimeout: s.config.AdmissionTimeout, RejoinGrace: s.config.RejoinGrace,
	}
}

// checkpoint copies the game. Its world is complete once the queue has run.
func (s *Server) checkpoint(q *steps.Queue) *migration.Checkpoint {
	c := &migration.Checkpoint{
		Settings: s.migrationSettings(), Tick: s.records.Store.Tick, Level: s.state.Level, HostSlot: s.state.ClientIndex, World: s.Snapshot().world(q),
	}
	for _, p := range s.players {
		if p != nil {
			c.Players = append(c.Players, migration.Player{ClientInfo: p.ClientInfo, Slot: p.slot, LastCommand: p.endpoint.LastCommand})
		}
	}
	for _, clientID := range slices.Sorted(maps.Keys(s.roster.Reserved())) {
		c.Reserved = append(c.Reserved, migration.Player{ClientInfo: event.ClientInfo{ID: clientID}, Slot: s.roster.Reserved()[clientID]})
	}
	for _, next := range s.succession.successors {
		c.Successors = append(c.Successors, next.Successor)
	}
	for _, placement := range s.state.Placed {
		c.Placed = append(c.Placed, placement.Set)
	}
	return c
}

func (c *conn) migrationSender() *migration.Sender {
	if c.migration == nil {
		c.migration = migration.NewSender(c.link.Link)
	}
	return c.migration
}

// lacksPlan reports whether the client has yet to get the newest plan. There must be a successor that is ready.
func (c *conn) lacksPlan() bool {
	return c.planNumber != c.server.succession.planNumber || !c.migrationSender().HasDeliveredPlan()
}

// sendPlan tells the client of the successors. While none of them is ready, a client that has followed this host from an earlier one
// keeps that host's plan, in case this host is lost too.
func (c *conn) sendPlan() {
	s := c.server
	heirs := s.succession.heirs()
	if len(heirs) == 0 && c.isFollower && c.planNumber == 0 && len(s.succession.successors) > 0 {
		return
	}
	hasPlan := c.migration != nil || c.isFollower
	c.planNumber = s.succession.planNumber
	if len(heirs) == 0 && !hasPlan {
		return
	}

	plan := migration.Plan{Timeouts: s.config.Timeouts}
	for _, next := range heirs {
		heir := migration.Heir{ClientID: next.ClientID, Slot: s.slotOfConnected(next.ClientID), Secret: next.key[:]}
		if next.ClientID != c.info.ID {
			var err error
			heir.Secret, err = migration.MintToken(new(s.migrationSettings()), &migration.Player{ClientInfo: c.info}, next.address, &next.key, &s.config.Netcode.Environment)
			if err != nil {
				s.log.Errorf("the other clients cannot be sent to successor %d: %v", next.ClientID, err)
			}
		}
		plan.Heirs = append(plan.Heirs, heir)
	}
	c.migrationSender().Send(migration.KindPlan, plan.Encode())
}
