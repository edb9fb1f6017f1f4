package server

import (
	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/observer"
)

// observerFrame takes any frame of an observer's but its close message.
func (c *conn) observerFrame(kind link.Kind, body []byte) error {
	if channel.Carries(kind) && c.stage == stageObserving {
		return c.observer.Channels.Frame(kind, body)
	}
	if kind != link.KindJoin {
		return join.UnexpectedFrame(kind)
	}
	request, err := join.ParseRequest(body)
	if err != nil || c.stage == stageObserving {
		return err
	}
	if request.Hash != observer.Schema().Hash {
		c.refuse(join.ReasonSchemaMismatch, "its token is under the observer key, and it is not an observer")
		return nil
	}
	s := c.server
	c.stage = stageObserving
	c.observer = observer.New(c.link.Link, s.config.SchemaText, s.state.MaxClients, &s.state.Pool, s.state.Now)
	s.addObserver(c)
	c.joinFrames.SendWelcome(join.Welcome{MaxClients: 1, ClientID: c.info.ID, Level: join.Level{Number: 1}})
	return nil
}

func (c *conn) updateObserver() {
	s := c.server
	if wantsReport := c.observer.Update(s.state.Now); wantsReport {
		c.observer.Report(s.newReport(), s.records.Store, s)
	}
}

// SightOf implements [observer.Server].
func (s *Server) SightOf(slot int) observer.Sight {
	viewed := s.roster.At(slot)
	if viewed == nil || !s.replicatesState() {
		return observer.Sight{IsEmpty: viewed == nil}
	}
	return observer.Sight{Viewer: viewed.Viewer}
}

// newReport returns the part of an observer's report that is not about records.
func (s *Server) newReport() *observe.Report {
	report := &observe.Report{
		Millis: uint64(s.state.Now.Milliseconds()), Tick: uint64(s.records.Store.Tick), MaxClients: s.state.MaxClients,
		Level: s.state.Level.Number, LevelName: s.state.Level.Name, Traffic: s.totalTraffic(), ParkedPlayers: uint64(s.records.ParkedPlayers()),
		Started: s.hooks.Created(),
	}
	if s.config.HasLocalPlayer {
		report.LocalPlayers = 1
	}
	for _, p := range s.players {
		if p == nil || p.conn == nil {
			continue
		}
		l := p.conn.link
		successor := 0
		switch isNamed, isReady := s.SuccessorStatus(p.slot); {
		case isReady:
			successor = 2
		case isNamed:
			successor = 1
		}
		report.Connections = append(report.Connections, observe.Connection{
			Slot: p.slot, ID: p.ID, Address: p.Address.String(), MissedInputs: p.MissedInputs, Corrections: p.conn.corrections, Successor: successor,
			RTTMicros: uint64(l.Path.RTT.Microseconds()), LossPerMillion: uint64(l.Path.Loss * 1e6),
			BytesSent: l.Counts.BytesSent, BytesReceived: l.Counts.BytesReceived, QueuedBytes: uint64(p.endpoint.QueuedBytes()),
		})
	}
	for _, count := range s.transport.Refusals().All {
		report.Refusals = append(report.Refusals, count)
	}
	for reason := range join.ReasonCount {
		report.Endings = append(report.Endings, s.CloseCount(reason))
	}
	return report
}
