package inspect

import (
	"fmt"
	"time"

	"github.com/libnetcode/libnetcode/internal/observe"
)

// maxSilence is how long a server may go without a report, before what it last said counts as out of date.
const maxSilence = 1500 * time.Millisecond

// status is whether an observer's world is up to date, and how it last came to start afresh.
type status struct {
	// isLive is whether the present connection has given a report, and ending is why the last one ended.
	isLive     bool
	ending     error
	reportedAt time.Duration

	// These are of the server that last reported.
	started, schemaHash uint64

	notice   string
	noticeAt time.Duration
	restarts int
}

func (s *status) noteEnding(why error) {
	s.isLive = false
	s.ending = why
}

func (s *status) noteReport(r *observe.Report, schemaHash uint64, now time.Duration) {
	if s.ending != nil && s.schemaHash != 0 {
		switch {
		case schemaHash != s.schemaHash:
			s.notice = "The server restarted with another schema"
		case r.Started != s.started:
			s.notice = "The server restarted"
		default:
			s.notice = "The inspector lost the server, and connected again"
		}
		s.noticeAt = now
		s.restarts++
	}
	s.isLive = true
	s.ending = nil
	s.reportedAt = now
	s.started = r.Started
	s.schemaHash = schemaHash
}

func (s *status) show(on *screen, now time.Duration) {
	silence := now - s.reportedAt
	switch {
	case s.ending != nil:
		on.Problem = fmt.Sprintf("Reconnecting: %v. The last report was %.0f s ago", s.ending, silence.Seconds())
	case !s.isLive:
		on.Problem = "Waiting for the server's first report"
	case silence > maxSilence:
		on.Problem = fmt.Sprintf("The server has sent no report for %.0f s", silence.Seconds())
	}
	on.IsStale = on.Problem != ""
	on.Notice = s.notice
	on.NoticeSeconds = int((now - s.noticeAt).Seconds())
	on.Restarts = s.restarts
}
