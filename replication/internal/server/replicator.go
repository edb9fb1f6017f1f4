package server

import (
	"github.com/libnetcode/libnetcode/replication/internal/input"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/predict"
	"github.com/libnetcode/libnetcode/replication/internal/snapshot"
)

// replicator sends one client the state of records, and takes that client's writes. A game in lockstep has no use for one.
type replicator struct {
	sender      *snapshot.Sender
	writes      *snapshot.Playout
	tickReports predict.TickReports
	hashChecks  snapshot.Checks
}

// replicatesState reports whether each remote player has a replicator.
func (s *Server) replicatesState() bool { return !s.state.Schema.Lockstep }

// newReplicator returns the replicator for a remote player who has just been admitted.
func (s *Server) newReplicator(p *player) *replicator {
	captured := s.records.Store
	peerSchema := p.conn.revision.schema
	sender := snapshot.NewSender(captured, p.Viewer, peerSchema, p.endpoint.Channels)
	return &replicator{
		sender:      sender,
		writes:      snapshot.NewPlayout(captured, peerSchema, p.slot, &s.state.Pool, s.applyOwnerWrite),
		tickReports: predict.TickReports{World: captured, Sender: sender, Commands: p.endpoint.Peer.Commands},
		hashChecks:  snapshot.Checks{Sender: sender},
	}
}

// attach makes the replicator a source of a link's frames.
func (r *replicator) attach(l *link.Link, reportTicks, checkHashes bool) {
	r.sender.Attach(l)
	if reportTicks {
		l.Add(&r.tickReports, input.Priority, 1)
	}
	if checkHashes {
		l.Add(&r.hashChecks, -1, 1)
	}
}

// countLoad counts the clients that share the work of a send.
func (s *Server) countLoad() (load snapshot.Load) {
	for _, c := range s.conns {
		load.Clients++
		if !c.isPlayer() || !s.replicatesState() {
			continue
		}
		if c.replicator.sender.HasBacklog() {
			load.WithBacklog++
		}
		if c.replicator.sender.IsStarting() {
			load.Starting++
		}
	}
	return load
}

// chooseSharedAges picks the ages of baseline that the clients of a send are divided among.
func (s *Server) chooseSharedAges() snapshot.SharedAges {
	var census snapshot.AgeCensus
	for _, c := range s.conns {
		if c.isPlayer() && s.replicatesState() {
			census.Add(c.replicator.sender)
		}
	}
	return census.Choose()
}

// prepareSend works out what the client lacks, before its packets are built. It may run on any worker.
func (r *replicator) prepareSend(scratch *snapshot.Scratch, load snapshot.Load, ages snapshot.SharedAges, noCaptureSoon bool) {
	r.sender.Prepare(scratch, load, ages)
	if noCaptureSoon {
		r.sender.NotePause()
	}
}
