package client

import (
	"time"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication/internal/control"
)

// This file tells the server of the client's corrections, for as long as the server has an observer.

const correctionsInterval = 100 * time.Millisecond

type correctionReports struct {
	isWanted bool
	reported uint64 // the session's count of corrections at the last report
	dueAt    time.Duration
	data     []byte // scratch
}

func (c *Client) watchCorrections(isWanted bool) {
	c.conn.corrections = correctionReports{isWanted: isWanted, reported: c.state.Counts.Corrections}
	c.state.Unreported = nil
	if isWanted {
		c.state.Unreported = make([]observe.Correction, 0, control.MaxListedCorrections)
	}
}

// reportCorrections waits until the control channel is idle, so that reports never take the room of the game's requests.
func (c *Client) reportCorrections() {
	s := c.state
	r := &c.conn.corrections
	count := s.Counts.Corrections - r.reported
	if count == 0 || s.Now < r.dueAt || c.isLeaving() || c.conn.endpoint.Outbox(s.Schema.Control()).Unacknowledged > 0 {
		return
	}
	r.data = r.data[:0]
	for i := range s.Unreported {
		r.data = control.AppendCorrection(r.data, &s.Unreported[i])
	}
	report := control.Message{Kind: control.ReportCorrections, Count: min(count, control.MaxCountedCorrections), Data: r.data}
	if c.conn.endpoint.SendControl(report) == nil {
		s.Unreported = s.Unreported[:0]
		r.reported = s.Counts.Corrections
		r.dueAt = s.Now + correctionsInterval
	}
}
