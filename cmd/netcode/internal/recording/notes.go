package recording

import (
	"bytes"
	"fmt"
	"time"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication"
)

// These tell the notes that have a report, or its corrections, from those of other tools.
const (
	notePrefix        = "report\x00"
	correctionsPrefix = "corrections\x00"
)

// Note is a report without its records, as a recording holds it.
type Note struct {
	// Time counts from the start of the recording.
	Time       time.Duration
	compressed []byte
}

// Notes returns a recording's reports in order. One that a game made has none.
func Notes(r *replication.Recording) (notes []Note) {
	for at, note := range r.Notes {
		if compressed, isReport := bytes.CutPrefix(note, []byte(notePrefix)); isReport {
			notes = append(notes, Note{at, compressed})
		}
	}
	return notes
}

// Report reads the note.
func (n Note) Report(schema *replication.Schema) (*observe.Report, error) {
	report, err := newReportReader(schema).read(bytes.NewReader(n.compressed), func(*observe.Change) error { return nil })
	if err != nil {
		return nil, fmt.Errorf("the report at %v is malformed: %w", n.Time, err)
	}
	return report, nil
}

// Corrections is those of one report, as a recording holds them. They have their own notes, so that a minute of them can be read
// without reading every report.
type Corrections struct {
	// Time counts from the start of the recording.
	Time    time.Duration
	encoded []byte
}

// CorrectionNotes returns a recording's corrections in order.
func CorrectionNotes(r *replication.Recording) (notes []Corrections) {
	for at, note := range r.Notes {
		if encoded, isCorrections := bytes.CutPrefix(note, []byte(correctionsPrefix)); isCorrections {
			notes = append(notes, Corrections{at, encoded})
		}
	}
	return notes
}

// Read reads the note.
func (c Corrections) Read() ([]observe.Correction, error) {
	corrections, isValid := observe.ParseCorrections(c.encoded)
	if !isValid {
		return nil, fmt.Errorf("the corrections at %v are malformed", c.Time)
	}
	return corrections, nil
}
