package inspect

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"os"
	"slices"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/recording"
	"github.com/libnetcode/libnetcode/internal/observe"
)

// fewRecords returns the fixture's schema, and its first report with few enough records to be mutated quickly.
func fewRecords() ([]byte, *observe.Report) {
	r := must(recording.Open(context.Background(), must(os.ReadFile("testdata/version1.rec"))))
	p := must(newPlayback("", r, nil))
	must(0, p.seek(0))
	report := p.world.last
	records := p.world.everything()
	report.Changes = []observe.Change{records[0], records[1], records[len(records)-1]}
	report.Connections = report.Connections[:1]
	return r.SchemaText(), report
}

// chunk returns a chunk of format version 1.
func chunk(kind byte, millis uint64, content []byte) []byte {
	var body bytes.Buffer
	w := must(flate.NewWriter(&body, flate.HuffmanOnly))
	must(w.Write(content))
	must(0, w.Close())
	data := binary.LittleEndian.AppendUint64([]byte{kind}, millis)
	data = append(binary.LittleEndian.AppendUint32(data, uint32(body.Len())), body.Bytes()...)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// FuzzReports shows whatever a server might report, on the page and as metrics.
func FuzzReports(f *testing.F) {
	schema, report := fewRecords()
	f.Add(report.Append(nil))
	report.Others = []observe.View{{Slot: 0, Changes: report.Changes[:1]}}
	report.Corrections = []observe.Correction{{ClientID: report.Connections[0].ID, Tick: report.Tick, Record: report.Changes[0].ID, InputMissed: true}}
	f.Add(report.Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		report, err := observe.Parse(data)
		if err != nil {
			return
		}
		require.Equal(t, report, must(observe.Parse(report.Append(nil))))
		o := &observer{world: must(newWorld(schema)), status: status{isLive: true}}
		if o.world.apply(*report) != nil {
			return
		}
		for _, b := range breakdowns {
			must(json.Marshal(o.world.screen(ask("type=Shoal&breakdown="+b.name), report.View)))
		}
		must(json.Marshal(o.world.screen(ask("corrections=0&records.sort=name"), 0)))
		metrics := make(chan prometheus.Metric, 64*len(data)+1000)
		o.Collect(metrics)
		require.NotEmpty(t, metrics)
	})
}

// FuzzRecordings plays a file of version 1 whose chunks are sound and hold anything, and which has anything after them. Whatever can be
// converted can be shown.
func FuzzRecordings(f *testing.F) {
	schema, report := fewRecords()
	text := must(json.Marshal(report))
	f.Add(text, byte('R'), uint64(900), text, chunk('K', 1000, []byte("{}")))
	f.Fuzz(func(t *testing.T, first []byte, kind byte, millis uint64, second, tail []byte) {
		data := slices.Concat([]byte("LNCWATCH\x01\x00\x00\x00"), chunk('S', 0, schema), chunk('K', 5, first), chunk(kind, millis, second), tail)
		r, err := recording.Open(t.Context(), data)
		if err != nil {
			require.ErrorContains(t, err, "is malformed")
			return
		}
		require.Equal(t, schema, r.SchemaText())
		p := must(newPlayback("", r, nil))
		for _, q := range []string{"millis=4000000000000000", "type=Shoal", "millis=600&records.filter=a"} {
			must(json.Marshal(must(p.screen(ask(q)))))
		}
	})
}
