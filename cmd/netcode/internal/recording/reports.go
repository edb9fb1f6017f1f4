package recording

import (
	"compress/flate"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

// These are more than each part of a report takes in JSON.
const (
	headingBytes    = 4 << 10 // its own keys and numbers, and the level's name
	totalBytes      = 21
	connectionBytes = 512
	changeBytes     = 160 // without its row
)

const (
	// maxReasons is more than there are reasons to refuse a datagram and to end a connection.
	maxReasons = 256
	// maxAllowance is more than a whole report takes, apart from its records.
	maxAllowance = 8 << 20
)

var errPadded = errors.New("it inflates to far more than its contents need")

// reportReader reads compressed reports in JSON, one record at a time. A small file can inflate a thousandfold, so each inflated byte
// is taken from an allowance, which only real contents replenish.
type reportReader struct {
	inflated  io.Reader
	allowance int
	// maxTotals is how many totals a report can have, in all its lists.
	maxTotals int
}

func newReportReader(schema *replication.Schema) *reportReader {
	d := schema.Describe()
	r := &reportReader{allowance: maxAllowance, maxTotals: maxReasons + 2*(int(observe.UseCount)+len(d.Channels)+len(d.Messages))}
	for _, t := range d.Records {
		r.maxTotals += 1 + len(t.Fields)
	}
	return r
}

func (r *reportReader) allow(bytes int) { r.allowance = min(r.allowance+bytes, maxAllowance) }

// Read implements [io.Reader], within the allowance.
func (r *reportReader) Read(buffer []byte) (int, error) {
	if r.allowance == 0 {
		return 0, errPadded
	}
	// The buffer is filled, since the decoder goes over a run of spaces again after each read.
	count, err := io.ReadFull(r.inflated, buffer[:min(len(buffer), r.allowance)])
	r.allowance -= count
	if count > 0 {
		return count, nil // any error comes again
	}
	return 0, err
}

// read returns a report without its changes, which it passes to a function. That must [reportReader.allow] for those that are real.
func (r *reportReader) read(compressed io.Reader, take func(*observe.Change) error) (*observe.Report, error) {
	r.inflated = flate.NewReader(compressed)
	r.allow(headingBytes + r.maxTotals*totalBytes)
	in := json.NewDecoder(r)
	report := &observe.Report{}
	err := eachItem(in, '{', func() error {
		key, err := in.Token()
		switch {
		case err != nil:
			return err
		case key == "connections":
			return eachItem(in, '[', func() error { return r.readConnection(in, report) })
		case key == "changes":
			return eachItem(in, '[', func() error {
				var change observe.Change
				if err := in.Decode(&change); err != nil {
					return err
				}
				return take(&change)
			})
		}
		return r.readValue(in, key, report)
	})
	return report, err
}

// eachItem calls a function to read each item of an object or an array. A null has none.
func eachItem(in *json.Decoder, opening json.Delim, readItem func() error) error {
	first, err := in.Token()
	if err != nil || first == nil {
		return err
	}
	if first != opening {
		return fmt.Errorf("it lacks a %v", opening)
	}
	for in.More() {
		if err := readItem(); err != nil {
			return err
		}
	}
	_, err = in.Token()
	return err
}

func (r *reportReader) readConnection(in *json.Decoder, report *observe.Report) error {
	const maxAddressBytes = 256
	var c observe.Connection
	if err := in.Decode(&c); err != nil {
		return err
	}
	if len(report.Connections) == netcode.MaxClients || len(c.Address) > maxAddressBytes {
		return errors.New("no server has such connections")
	}
	report.Connections = append(report.Connections, c)
	r.allow(connectionBytes)
	return nil
}

// readValue reads any other part of a report, as [json.Unmarshal] would.
func (r *reportReader) readValue(in *json.Decoder, key json.Token, report *observe.Report) error {
	var value json.RawMessage
	if err := in.Decode(&value); err != nil {
		return err
	}
	if len(value) > headingBytes+r.maxTotals*totalBytes {
		return errPadded
	}
	// These hide the report's own lists, which json.Unmarshal would also find by a key in capitals, and read with no limit.
	rest := struct {
		*observe.Report
		Connections struct{} `json:"connections"`
		Changes     struct{} `json:"changes"`
	}{Report: report}
	entry, err := json.Marshal(map[string]json.RawMessage{fmt.Sprint(key): value})
	if err != nil {
		return err
	}
	if err := json.Unmarshal(entry, &rest); err != nil {
		return err
	}
	totals := len(report.Refusals) + len(report.Endings)
	for _, list := range report.Lists() {
		totals += len(*list)
	}
	if totals > r.maxTotals {
		return errors.New("it has more totals than the schema has things to count")
	}
	return nil
}
