package server

import (
	"slices"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/control"
	"github.com/libnetcode/libnetcode/replication/internal/observer"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// This file is the work that a server does only while it has an observer: it meters the players' traffic, and collects their corrections.

type observation struct {
	observers []*conn
	// meters is by send worker, and the first also counts what arrives. They keep their totals while there is no observer.
	meters []*observer.Meter
	// wantsCorrections is whether there is an observer, and clients predict.
	wantsCorrections bool
}

func (s *Server) addObserver(c *conn) {
	s.observation.observers = append(s.observation.observers, c)
	s.observersChanged()
}

func (s *Server) removeObserver(c *conn) {
	s.observation.observers = slices.DeleteFunc(s.observation.observers, func(other *conn) bool { return other == c })
	s.observersChanged()
}

func (s *Server) isObserved() bool { return len(s.observation.observers) > 0 }

func (s *Server) observersChanged() {
	o := &s.observation
	for len(o.meters) < len(s.sendPool.workers) {
		o.meters = append(o.meters, observer.NewMeter(s.state.Schema))
	}
	for i, meter := range o.meters {
		w := &s.sendPool.workers[i]
		w.meter, w.scratch.Meter = nil, nil
		if s.isObserved() {
			w.meter, w.scratch.Meter = meter, meter.Records
		}
	}
	o.wantsCorrections = s.isObserved() && slices.ContainsFunc(s.state.Schema.Types, func(t *schema.Type) bool { return t.Predicts })
}

func (s *Server) totalTraffic() (totals observe.Traffic) {
	for _, meter := range s.observation.meters {
		meter.AddTo(&totals)
	}
	return totals
}

// toggleCorrections tells the client to start or stop reporting them. If the control channel has no room, a later frame does.
func (c *conn) toggleCorrections() {
	if c.player.endpoint.SendControl(control.Message{Kind: control.WatchCorrections, Wanted: !c.reportsCorrections}) == nil {
		c.reportsCorrections = !c.reportsCorrections
	}
}

// receiveCorrections takes a client's word, which reaches only the observers, and only under that client's own id.
func (c *conn) receiveCorrections(m *control.Message) error {
	if !c.reportsCorrections { // the report may have crossed the message that stops them
		return nil
	}
	if m.Count > control.MaxCountedCorrections {
		return control.ErrMalformed
	}
	c.corrections += m.Count
	in := bitio.NewCursor(m.Data)
	for left := min(m.Count, control.MaxListedCorrections); in.Len() > 0; left-- {
		correction, isValid := control.ReadCorrection(&in, c.revision.schema.Schema)
		if !isValid || left == 0 {
			return control.ErrMalformed
		}
		correction.ClientID = c.info.ID
		for _, o := range c.server.observation.observers {
			o.observer.AddCorrection(c.player.slot, correction)
		}
	}
	return nil
}
