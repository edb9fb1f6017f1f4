package store

import (
	"fmt"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
)

// Faults counts the values that had to be corrected to fit their fields, and logs the first of each
// kind in each field.
type Faults struct {
	Clamped, NotANumber uint64
	Log                 func(line string)
	logged              map[loggedFault]bool
	staticWritten       []string // the names of types
}

type loggedFault struct {
	field *codec.Field
	fault codec.Fault
}

// Note records a fault in a field of the named type.
func (f *Faults) Note(typeName string, field *codec.Field, fault codec.Fault) {
	if fault == codec.NotANumber {
		f.NotANumber++
	} else {
		f.Clamped++
	}
	if f.isFirst(field, fault) {
		f.Log(fmt.Sprintf("%s.%s %s; this is logged once", typeName, field.Name, describe(field, fault)))
	}
}

// faultTally is the faults that one worker has found in a capture.
type faultTally []talliedFault

type talliedFault struct {
	loggedFault
	typeName string
	count    int
}

func (t *faultTally) add(typeName string, field *codec.Field, fault codec.Fault) {
	kind := loggedFault{field, fault}
	for i := range *t {
		if known := &(*t)[i]; known.loggedFault == kind {
			known.count++
			return
		}
	}
	*t = append(*t, talliedFault{kind, typeName, 1})
}

// take records the faults of a tally, and empties it.
func (f *Faults) take(tally *faultTally) {
	for _, found := range *tally {
		for range found.count {
			f.Note(found.typeName, found.field, found.fault)
		}
	}
	*tally = (*tally)[:0]
}

// NoteRefusedParent records a write to a parent field that has been undone.
func (f *Faults) NoteRefusedParent(typeName string, field *codec.Field, why error) {
	f.Clamped++
	if f.isFirst(field, codec.NoFault) {
		f.Log(fmt.Sprintf("a write to %s.%s has been undone (%v); this is logged once", typeName, field.Name, why))
	}
}

func (f *Faults) isFirst(field *codec.Field, fault codec.Fault) bool {
	if f.logged[loggedFault{field, fault}] {
		return false
	}
	if f.logged == nil {
		f.logged = map[loggedFault]bool{}
	}
	f.logged[loggedFault{field, fault}] = true
	return true
}

func (f *Faults) noteStaticWrite(typeName string) {
	if !slices.Contains(f.staticWritten, typeName) {
		f.staticWritten = append(f.staticWritten, typeName)
		f.Log(typeName + " is static, but one of its rows has changed; clients get such a change up to a second late. " +
			"Remove static from the schema if its rows are meant to change; this is logged once")
	}
}

func describe(field *codec.Field, fault codec.Fault) string {
	switch {
	case field.Kind == codec.Quat:
		return "is not a rotation, and becomes the identity"
	case fault == codec.NotANumber:
		return "is NaN, and becomes the value nearest zero"
	case field.Kind == codec.Int:
		return fmt.Sprintf("is outside %d to %d, and is clamped", field.Low, field.High)
	case field.Kind == codec.Float:
		return fmt.Sprintf("is outside %v to %v, and is clamped", field.Min, field.Max)
	case field.Kind == codec.Flags:
		return "has a bit that is not one of its flags, and loses it"
	case field.Kind == codec.Bytes:
		return fmt.Sprintf("has a count above %d, and is cut short", field.Capacity())
	case field.Kind == codec.Text:
		return fmt.Sprintf("is not UTF-8 of at most %d bytes and a zero, and is repaired", field.Capacity())
	}
	return "is not a record's id, and becomes 0"
}
