package replication

import (
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/securelink"
)

// ConnectionStats describes one connection.
type ConnectionStats struct {
	// RTT is the smoothed round trip, which includes the wait for each side's next frame. Jitter is its
	// mean deviation.
	RTT, Jitter time.Duration
	// Loss is the recent share of sent packets that were lost, from 0 to 1.
	Loss float64
	// BytesPerSecond is how fast the peer may now be sent to: the budget, or less if the path is congested.
	BytesPerSecond int
	// QueuedBytes is the sum of [ChannelStats.QueuedBytes], and what streams have queued.
	QueuedBytes int
	// The rest are totals. Bytes include every header down to IP's.
	PacketsSent, PacketsReceived, PacketsLost uint64
	BytesSent, BytesReceived                  uint64
	// MissedInputs counts, on a server, the ticks for which the client's input had not arrived.
	MissedInputs uint64

	// Extensions are those that were agreed, and Migrations how often the client's address has changed.
	Extensions Extensions
	Migrations uint64
	// MaxPayload is the most that a packet now carries.
	MaxPayload int
	// Path is 0 or 1: the one that this side sends on, and that the figures above are of. The rest are of the other,
	// and are 0 unless that works.
	Path                  int
	StandbyRTT            time.Duration
	StandbyLoss           float64
	StandbyBytesPerSecond int
}

// ChannelStats describes one channel of one connection. Bytes are those of the messages alone.
type ChannelStats struct {
	// QueuedBytes is what has been sent and not yet read by the peer's game, with 128 more for each message.
	QueuedBytes                     int
	MessagesSent, BytesSent         uint64
	MessagesReceived, BytesReceived uint64
	// MessagesDropped counts those that either direction gave up on at this end, as the mode or the
	// message's record allowed. Those that the network lost are not among them.
	MessagesDropped uint64
}

// Stats is the totals of a whole session.
type Stats struct {
	// Clamped and NotANumber count the values that were corrected to fit their fields.
	Clamped, NotANumber uint64
	// Corrections counts a client's rollbacks, and ReplayedTicks the ticks that those have run again.
	Corrections, ReplayedTicks uint64
	// HashChecks counts the hashes that a client has checked, and Desyncs those that were wrong. A server in lockstep
	// counts the desyncs of all its clients.
	HashChecks, Desyncs uint64
	// Refusals counts the datagrams and tokens that were refused.
	Refusals netcode.Refusals
}

// Stats returns the session's totals.
func (s *Session) Stats() Stats {
	counts := &s.state.Counts
	return Stats{
		Clamped: s.state.Faults.Clamped, NotANumber: s.state.Faults.NotANumber,
		Corrections: counts.Corrections, ReplayedTicks: counts.RollbackTicks,
		HashChecks: counts.HashChecks, Desyncs: counts.Desyncs,
		Refusals: s.role.Refusals(),
	}
}

// Hash returns the last tick for which a server has sent a client a hash of what it should hold, and that hash. On a
// client it is the last hash that the client has been able to check, whatever the index. The tick is 0 if there has been none.
func (s *Session) Hash(client int) (Tick, uint64) { return s.role.Hash(client) }

// Endings returns how many of a server's connections have ended for a reason, before or after admission. Observers do not count.
func (s *Session) Endings(reason Reason) uint64 {
	srv, isServer := s.server()
	if !isServer || reason >= join.ReasonCount {
		return 0
	}
	return srv.CloseCount(reason)
}

// ConnectionStats describes a server's connection to a client. On a client it describes the connection
// to the server, whatever the index. A local player has no round trip, loss or packets.
func (s *Session) ConnectionStats(index int) (ConnectionStats, error) {
	l, endpoint, err := s.role.Connection(index)
	if err != nil {
		return ConnectionStats{}, err
	}
	var stats ConnectionStats
	if l != nil {
		stats = linkStats(l)
	}
	if endpoint != nil {
		stats.QueuedBytes = endpoint.QueuedBytes()
	}
	if srv, isServer := s.server(); isServer {
		stats.MissedInputs = srv.Player(index).MissedInputs
	}
	return stats, nil
}

func linkStats(l *securelink.Link) ConnectionStats {
	stats := ConnectionStats{
		BytesPerSecond: l.Path.Pace(), RTT: l.Path.RTT, Jitter: l.Path.Jitter, Loss: l.Path.Loss,
		PacketsSent: l.Counts.PacketsSent, PacketsReceived: l.Counts.PacketsReceived, PacketsLost: l.Counts.PacketsLost,
		BytesSent: l.Counts.BytesSent, BytesReceived: l.Counts.BytesReceived,
		Extensions: Extensions(l.Features()) & allExtensions, Migrations: l.Migrations(), MaxPayload: l.Path.MaxPayload, Path: l.Path.Index,
	}
	if l.StandbyWorks() {
		stats.StandbyRTT = l.Standby.RTT
		stats.StandbyLoss = l.Standby.Loss
		stats.StandbyBytesPerSecond = l.Standby.Pace()
	}
	return stats
}

// ChannelStats describes one channel of a connection, which the index names as for [Session.ConnectionStats].
func (s *Session) ChannelStats(index, channel int) (ChannelStats, error) {
	_, endpoint, err := s.role.Connection(index)
	if err != nil {
		return ChannelStats{}, err
	}
	if err := s.checkChannel(channel); err != nil {
		return ChannelStats{}, err
	}
	if endpoint == nil || !endpoint.HasChannel(channel) {
		return ChannelStats{}, nil
	}
	out := &endpoint.Channels.Out[channel]
	in := &endpoint.Channels.In[channel]
	return ChannelStats{
		QueuedBytes: out.Queued(), MessagesSent: out.Counts.Messages, BytesSent: out.Counts.Bytes,
		MessagesReceived: in.Counts.Messages, BytesReceived: in.Counts.Bytes, MessagesDropped: out.Counts.Dropped + in.Counts.Dropped,
	}, nil
}
