package control

import (
	"encoding/binary"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// The limits of one [ReportCorrections] message.
const (
	MaxListedCorrections  = 32
	MaxCountedCorrections = 1 << 16
)

// AppendCorrection adds one to the Data of a [ReportCorrections] message. Its client id does not travel.
func AppendCorrection(data []byte, c *observe.Correction) []byte {
	cause := uint64(c.Field+1) << 1
	if c.InputMissed {
		cause++
	}
	for _, value := range [...]uint64{c.Tick, c.Record, cause} {
		data = binary.AppendUvarint(data, value)
	}
	return data
}

// ReadCorrection reads what [AppendCorrection] wrote, and reports whether a client with a schema could have had it.
func ReadCorrection(in *bitio.Cursor, s *schema.Schema) (c observe.Correction, isValid bool) {
	c.Tick = in.Uvarint()
	c.Record = in.Uvarint()
	cause := in.Uvarint()
	recordType := store.ID(c.Record).Type()
	if in.Failed() || c.Tick >= uint64(store.MaxTick) || c.Record>>53 != 0 || recordType >= len(s.Types) {
		return c, false
	}
	t := s.Types[recordType]
	if !t.Predicts || cause>>1 > uint64(len(t.Fields)) {
		return c, false
	}
	c.Field = int(cause>>1) - 1
	c.InputMissed = cause&1 != 0
	return c, c.Field < 0 || t.Fields[c.Field].Predicted
}
