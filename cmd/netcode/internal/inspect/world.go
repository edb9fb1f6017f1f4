package inspect

import (
	"time"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication"
)

// The charts show so much of the past, with a sample so often.
const (
	pastMillis   = 60_000
	sampleMillis = 1000
)

// world is the server's state, built by applying its reports in order.
type world struct {
	// scene is the reports' own view, and others is their further views, by player slot.
	*scene
	others map[int]*scene
	// These reports have only statistics, and never change. The oldest sample is first.
	last        *observe.Report
	samples     []*observe.Report
	corrections correctionLog
}

func newWorld(text []byte) (*world, error) {
	schema, err := replication.ParseSchema("the server's schema", text)
	if err != nil {
		return nil, err
	}
	return worldOf(schema), nil
}

func worldOf(schema *replication.Schema) *world {
	return &world{scene: newScene(schema), last: &observe.Report{View: observe.Everything}, corrections: correctionLog{}}
}

func (w *world) apply(report observe.Report) error {
	if err := w.change(report.Changes); err != nil {
		return err
	}
	others := map[int]*scene{}
	for _, view := range report.Others {
		others[view.Slot] = w.others[view.Slot]
		if others[view.Slot] == nil {
			others[view.Slot] = newScene(w.schema)
		}
		if err := others[view.Slot].change(view.Changes); err != nil {
			return err
		}
	}
	w.others = others
	now := time.Duration(report.Millis) * time.Millisecond
	w.corrections.forgetUpTo(now - pastMillis*time.Millisecond)
	if err := w.corrections.add(w.schema, now, report.Corrections); err != nil {
		return err
	}

	report.Changes = nil
	report.Others = nil
	report.Corrections = nil
	w.last = &report
	if len(w.samples) == 0 || report.Millis/sampleMillis != w.samples[len(w.samples)-1].Millis/sampleMillis {
		w.samples = append(w.samples, w.last)
	}
	for len(w.samples) > 2 && report.Millis/sampleMillis-w.samples[0].Millis/sampleMillis > pastMillis/sampleMillis {
		w.samples = w.samples[1:]
	}
	return nil
}

// recent returns the sample from which present rates are measured, which is at least one interval old if any is.
func (w *world) recent() *observe.Report {
	if len(w.samples) == 0 {
		return w.last
	}
	return w.samples[max(0, len(w.samples)-2)]
}

// perSecond returns how fast a total has grown between two reports.
func perSecond(growth float64, from, to *observe.Report) float64 {
	return max(growth, 0) * 1000 / float64(max(to.Millis-from.Millis, 1))
}
