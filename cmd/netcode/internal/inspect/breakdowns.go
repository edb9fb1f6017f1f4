package inspect

import (
	"slices"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication"
)

// This file is the ways to divide up a report's totals. The parts of each add up to its whole.

// part is one of the things that bytes go on. Its name is in two pieces, so that finding its bytes joins no strings.
type part struct {
	name, detail string
	bytes        float64
}

type breakdown struct {
	name string
	// subject is what the whole is.
	subject    string
	isReceived bool
	// isNew is set if older recordings lack its totals.
	isNew  bool
	divide func(*replication.Description, flow) []part
}

// flow is a report's totals in one direction.
type flow struct{ uses, channels, messages, typeBits, fieldBits []uint64 }

func (b *breakdown) flowOf(r *observe.Report) flow {
	if b.isReceived {
		return flow{uses: r.UseReceived, channels: r.Received, messages: r.MessageReceived}
	}
	return flow{r.UseSent, r.Sent, r.MessageSent, r.TypeBits, r.FieldBits}
}

var breakdowns = []breakdown{
	{name: "Sent by use", isNew: true, divide: byUse},
	{name: "Sent by type", subject: "Records", divide: byType},
	{name: "Sent by field", subject: "Records", divide: byField},
	{name: "Sent by message", subject: "Messages", isNew: true, divide: byMessage},
	{name: "Sent by channel", subject: "Messages", divide: byChannel},
	{name: "Received by use", isReceived: true, isNew: true, divide: byUse},
	{name: "Received by message", subject: "Messages", isReceived: true, isNew: true, divide: byMessage},
	{name: "Received by channel", subject: "Messages", isReceived: true, divide: byChannel},
}

// uses has each one's label for metrics, and its name on the page.
var uses = [observe.UseCount]struct{ label, name string }{
	observe.UseAcks:      {"acks", "Acks and pings"},
	observe.UsePackets:   {"packets", "Packet headers"},
	observe.UseRecords:   {"records", "Records"},
	observe.UseMessages:  {"messages", "Messages"},
	observe.UseInputs:    {"inputs", "Inputs"},
	observe.UseTicks:     {"ticks", "Tick reports and timing"},
	observe.UseStreams:   {"streams", "Streams"},
	observe.UseControl:   {"control", "Control messages"},
	observe.UseMigration: {"migration", "Host migration"},
}

// at returns a total, of a list that a server may have left short.
func at(totals []uint64, index int) float64 {
	if index >= len(totals) {
		return 0
	}
	return float64(totals[index])
}

func byUse(_ *replication.Description, f flow) (parts []part) {
	for i, use := range uses {
		parts = append(parts, part{name: use.name, bytes: at(f.uses, i)})
	}
	return parts
}

func byType(d *replication.Description, f flow) (parts []part) {
	for i, t := range d.Records {
		parts = append(parts, part{name: t.Name, bytes: at(f.typeBits, i) / 8})
	}
	return append(parts, framing(f, parts))
}

func byField(d *replication.Description, f flow) (parts []part) {
	index := 0
	for i, t := range d.Records {
		rest := part{t.Name, ", update headers", at(f.typeBits, i) / 8}
		if len(f.fieldBits) == 0 { // they did not fit a report
			rest.detail = ", all fields"
		}
		prefix := t.Name + "."
		for _, field := range t.Fields {
			parts = append(parts, part{prefix, field.Name, at(f.fieldBits, index) / 8})
			rest.bytes -= at(f.fieldBits, index) / 8
			index++
		}
		parts = append(parts, rest)
	}
	return append(parts, framing(f, parts))
}

// framing returns the bytes of records that are in no update.
func framing(f flow, updates []part) part {
	rest := part{name: "Frame headers and resends"}
	if len(f.uses) > 0 {
		rest.bytes = at(f.uses, int(observe.UseRecords)) - sumOf(updates)
	}
	return rest
}

func sumOf(parts []part) (bytes float64) {
	for _, p := range parts {
		bytes += p.bytes
	}
	return bytes
}

func byChannel(d *replication.Description, f flow) (parts []part) {
	for i, name := range d.Channels {
		parts = append(parts, part{name, "", at(f.channels, i)})
	}
	return parts
}

func byMessage(d *replication.Description, f flow) []part {
	parts := byChannel(d, f)
	for i := range parts {
		parts[i].detail = ", raw bytes"
	}
	for i, m := range d.Messages {
		parts[slices.Index(d.Channels, m.Channel)].bytes -= at(f.messages, i)
		parts = append(parts, part{name: m.Name, bytes: at(f.messages, i)})
	}
	return parts
}
