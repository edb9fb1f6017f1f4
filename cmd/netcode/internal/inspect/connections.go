package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication"
)

var connectionColumns = []column{
	{Name: "Slot"}, {Name: "Client"}, {Name: "Address"},
	{"Round trip", true}, {"Loss", true}, {"Sent", true}, {"Received", true}, {"Queued", true}, {"Late inputs", true}, {"Corrections", true},
}

var successions = map[replication.SuccessorStatus]string{
	replication.SuccessorCopying: " · successor, copying", replication.SuccessorReady: " · successor",
}

// connectionIn returns the connection in a slot, or nil. A report has them in order.
func connectionIn(r *observe.Report, slot int) *observe.Connection {
	at, found := slices.BinarySearchFunc(r.Connections, slot, func(c observe.Connection, slot int) int { return cmp.Compare(c.Slot, slot) })
	if !found {
		return nil
	}
	return &r.Connections[at]
}

// earlier returns a connection as another report has it, or nil.
func earlier(c *observe.Connection, r *observe.Report) *observe.Connection {
	if was := connectionIn(r, c.Slot); was != nil && was.ID == c.ID {
		return was
	}
	return nil
}

func (w *world) connections() *source {
	all := w.last.Connections
	return &source{
		columns: connectionColumns, rows: len(all),
		key:  func(row int) string { return fmt.Sprint(all[row].Slot, " ", all[row].ID) },
		cell: func(row, column int) cell { return w.connectionCell(&all[row], connectionColumns[column].Name) },
	}
}

func (w *world) connectionCell(c *observe.Connection, column string) cell {
	switch column {
	case "Slot":
		return text(fmt.Sprint(c.Slot, successions[replication.SuccessorStatus(c.Successor)]))
	case "Client":
		return text(c.ID)
	case "Address":
		return text(c.Address)
	case "Round trip":
		millis := float64(c.RTTMicros) / 1e3
		return w.withPast(cell{Text: fmt.Sprintf("%.0f ms", millis), value: millis}, c, func(c *observe.Connection) uint64 { return c.RTTMicros })
	case "Loss":
		return w.withPast(percent(float64(c.LossPerMillion)/1e6), c, func(c *observe.Connection) uint64 { return c.LossPerMillion })
	case "Sent":
		return w.speedOf(c, func(c *observe.Connection) uint64 { return c.BytesSent })
	case "Received":
		return w.speedOf(c, func(c *observe.Connection) uint64 { return c.BytesReceived })
	case "Queued":
		return size(float64(c.QueuedBytes))
	case "Late inputs":
		return count(c.MissedInputs)
	}
	if len(w.last.UseSent) == 0 { // an older recording
		return remark("unknown")
	}
	return count(c.Corrections)
}

// withPast gives a cell the samples of one of a connection's figures.
func (w *world) withPast(now cell, c *observe.Connection, figure func(*observe.Connection) uint64) cell {
	now.findPast = func() (past []float64) {
		for _, sample := range w.samples {
			if was := earlier(c, sample); was != nil {
				past = append(past, float64(figure(was)))
			}
		}
		return past
	}
	return now
}

// speedOf returns how fast one of a connection's totals is growing.
func (w *world) speedOf(c *observe.Connection, total func(*observe.Connection) uint64) cell {
	between := func(from, to *observe.Report) (bytesPerSecond float64, isKnown bool) {
		before, after := earlier(c, from), earlier(c, to)
		if before == nil || after == nil || from == to {
			return 0, false
		}
		return math.Round(perSecond(float64(total(after))-float64(total(before)), from, to)), true
	}
	bytesPerSecond, isKnown := between(w.recent(), w.last)
	if !isKnown {
		return remark("measuring")
	}
	now := speed(bytesPerSecond)
	now.findPast = func() (past []float64) {
		for i := 1; i < len(w.samples); i++ {
			if then, isKnown := between(w.samples[i-1], w.samples[i]); isKnown {
				past = append(past, then)
			}
		}
		return past
	}
	return now
}
