// Package recording keeps an observer's reports in the library's recordings, and is "netcode upgrade", which converts the files of
// format version 1. A report's records go where a game's would, and its statistics go in a note. docs/file-formats.md has the formats.
package recording

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication"
)

// maxWaitingBytes limits the rows that wait for their tick to end, while a server's reports repeat one tick.
const maxWaitingBytes = 4 << 20

// Writer makes a recording of reports.
type Writer struct {
	// Reports is how many it has been given.
	Reports int

	out          countingWriter
	records      *replication.RecordingWriter
	lastTick     uint64
	waitingBytes int
	compressor   *flate.Writer
}

type countingWriter struct {
	io.Writer
	bytes int
}

func (c *countingWriter) Write(data []byte) (int, error) {
	written, err := c.Writer.Write(data)
	c.bytes += written
	return written, err
}

// NewWriter begins a recording. [Writer.Add] and [Writer.Finish] return any error of the file's.
func NewWriter(file io.Writer, schema *replication.Schema) *Writer {
	w := &Writer{out: countingWriter{Writer: file}}
	w.records = replication.NewRecordingWriter(schema, &w.out)
	w.compressor, _ = flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	return w
}

// Bytes returns how much has been written.
func (w *Writer) Bytes() int { return w.out.bytes }

// Add records a report.
func (w *Writer) Add(report *observe.Report) error {
	for i := range report.Changes {
		if err := w.change(&report.Changes[i]); err != nil {
			return err
		}
	}
	return w.endReport(*report)
}

func (w *Writer) change(c *observe.Change) error {
	id := replication.RecordID(c.ID)
	if c.Row == nil {
		w.records.Remove(id)
		return nil
	}
	w.waitingBytes += len(c.Row)
	if w.records.Put(&replication.RecordedRecord{ID: id, Owner: c.Owner, Key: c.Key, Present: uint32(c.Present), Row: c.Row}) != nil {
		return fmt.Errorf("record %d does not fit the schema", c.ID)
	}
	return nil
}

// endReport follows a report's changes. A server with a low tick rate reports one tick several times. Only the first of those ends the
// tick, or playback would be too slow.
func (w *Writer) endReport(report observe.Report) error {
	if w.Reports == 0 || report.Tick != w.lastTick || w.waitingBytes > maxWaitingBytes {
		w.records.SetLevel(report.Level, report.LevelName, report.MaxClients)
		if err := w.records.EndTick(replication.Tick(report.Tick)); err != nil {
			return err
		}
		w.lastTick = report.Tick
		w.waitingBytes = 0
	}

	report.Changes = nil
	note := bytes.NewBufferString(notePrefix)
	w.compressor.Reset(note)
	if err := errors.Join(json.NewEncoder(w.compressor).Encode(report), w.compressor.Close()); err != nil {
		return err
	}
	w.records.Note(note.Bytes())
	if len(report.Corrections) > 0 {
		w.records.Note(observe.AppendCorrections([]byte(correctionsPrefix), report.Corrections))
	}
	w.Reports++
	return nil
}

// Finish writes the rest.
func (w *Writer) Finish() error { return w.records.Finish() }
