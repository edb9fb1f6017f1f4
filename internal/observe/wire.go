package observe

import (
	"encoding/binary"
	"errors"
	"math"
)

// Append writes a report as varints.
func (r *Report) Append(data []byte) []byte {
	c := coder{data: data}
	r.code(&c)
	return c.data
}

// Parse reads a report. The result does not refer to data.
func Parse(data []byte) (*Report, error) {
	r := &Report{}
	c := coder{data: data, reading: true}
	r.code(&c)
	if c.failed || len(c.data) > 0 {
		return nil, errors.New("a report is malformed")
	}
	return r, nil
}

// code writes or reads each field, so that Append and Parse share one description of the format.
func (r *Report) code(c *coder) {
	c.numbers(&r.Millis, &r.Started, &r.Tick, &r.Level, &r.LocalPlayers, &r.ParkedPlayers)
	c.text(&r.LevelName)
	c.integers(&r.MaxClients, &r.View)
	list(c, &r.Connections, func(x *Connection) {
		c.integers(&x.Slot, &x.Successor)
		c.text(&x.Address)
		c.numbers(&x.ID, &x.RTTMicros, &x.LossPerMillion, &x.BytesSent, &x.BytesReceived, &x.QueuedBytes, &x.MissedInputs, &x.Corrections)
	})
	for _, totals := range append(r.Lists(), &r.Refusals, &r.Endings) {
		list(c, totals, func(x *uint64) { c.numbers(x) })
	}
	c.corrections(&r.Corrections)
	list(c, &r.Others, func(x *View) {
		c.integers(&x.Slot)
		c.changes(&x.Changes)
	})
	c.changes(&r.Changes)
}

// AppendCorrections writes a list of corrections as a report has it. Recordings store this form, so it cannot change.
func AppendCorrections(data []byte, corrections []Correction) []byte {
	c := coder{data: data}
	c.corrections(&corrections)
	return c.data
}

// ParseCorrections reads what [AppendCorrections] wrote.
func ParseCorrections(data []byte) (corrections []Correction, isValid bool) {
	c := coder{data: data, reading: true}
	c.corrections(&corrections)
	return corrections, !c.failed && len(c.data) == 0
}

func (c *coder) corrections(corrections *[]Correction) {
	list(c, corrections, func(x *Correction) {
		var missed uint64
		if x.InputMissed {
			missed = 1
		}
		c.numbers(&x.ClientID, &x.Tick, &x.Record, &missed)
		c.integers(&x.Field)
		x.InputMissed = missed != 0
	})
}

func (c *coder) changes(changes *[]Change) {
	list(c, changes, func(x *Change) {
		c.numbers(&x.ID, &x.Key, &x.Present, &x.Hidden)
		c.integers(&x.Owner)
		c.bytes(&x.Row)
	})
}

type coder struct {
	data            []byte
	reading, failed bool
}

func (c *coder) numbers(values ...*uint64) {
	for _, value := range values {
		if !c.reading {
			c.data = binary.AppendUvarint(c.data, *value)
			continue
		}
		var size int
		*value, size = binary.Uvarint(c.data)
		c.data = c.data[max(size, 0):]
		c.failed = c.failed || size <= 0
	}
}

// integers codes values of -1 or more, by adding 1 to each.
func (c *coder) integers(values ...*int) {
	for _, value := range values {
		shifted := uint64(*value + 1)
		c.numbers(&shifted)
		*value = int(min(shifted, math.MaxInt32)) - 1
	}
}

// length codes how many things follow, each of which takes at least a byte.
func (c *coder) length(count int) int {
	coded := uint64(count)
	c.numbers(&coded)
	if c.reading && coded > uint64(len(c.data)) {
		c.failed = true
		return 0
	}
	return int(coded)
}

func (c *coder) bytes(value *[]byte) {
	length := c.length(len(*value))
	if c.reading {
		*value = append([]byte(nil), c.data[:length]...)
		c.data = c.data[length:]
	} else {
		c.data = append(c.data, *value...)
	}
}

func (c *coder) text(value *string) {
	raw := []byte(*value)
	c.bytes(&raw)
	*value = string(raw)
}

func list[T any](c *coder, items *[]T, each func(*T)) {
	length := c.length(len(*items))
	if c.reading && length > 0 {
		*items = make([]T, length)
	}
	for i := range *items {
		each(&(*items)[i])
	}
}
