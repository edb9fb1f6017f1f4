package inspect

import (
	"strconv"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/libnetcode/libnetcode/internal/observe"
)

// scrape writes one set of metrics.
type scrape chan<- prometheus.Metric

// put takes labels as names and values in turn.
func (out scrape) put(kind prometheus.ValueType, name, help string, value float64, labels ...string) {
	named := prometheus.Labels{}
	for i := 0; i < len(labels); i += 2 {
		named[labels[i]] = labels[i+1]
	}
	out <- prometheus.MustNewConstMetric(prometheus.NewDesc("netcode_"+name, help, nil, named), kind, value)
}

func (out scrape) gauge(name, help string, value float64, labels ...string) {
	out.put(prometheus.GaugeValue, name, help, value, labels...)
}

func (out scrape) total(name, help string, value float64, labels ...string) {
	out.put(prometheus.CounterValue, name+"_total", help, value, labels...)
}

// Describe implements [prometheus.Collector]. It promises nothing, since the labels come from the server.
func (*observer) Describe(chan<- *prometheus.Desc) {}

// Collect implements [prometheus.Collector].
func (o *observer) Collect(metrics chan<- prometheus.Metric) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	out := scrape(metrics)
	r := o.world.last
	out.gauge("up", "Whether the server is being observed.", map[bool]float64{true: 1}[o.status.isLive])
	if !o.status.isLive {
		return
	}
	out.total("ticks", "The server's tick.", float64(r.Tick))
	out.gauge("clients", "Players who are connected.", float64(len(r.Connections)))
	out.gauge("slots", "The most players.", float64(r.MaxClients))
	out.gauge("parked_players", "Players who are away, and have parked records.", float64(r.ParkedPlayers))
	for reason, count := range r.Refusals {
		out.total("refusals", "Datagrams and tokens that were refused.", float64(count), "reason", labelOf(refusalLabels, reason))
	}
	for reason, count := range r.Endings {
		out.total("dismissals", "Joins and connections of players that have ended.", float64(count), "reason", labelOf(endingLabels, reason))
	}
	for i := range r.Connections {
		out.connection(&r.Connections[i])
	}
	out.world(o.world)
}

func (out scrape) connection(c *observe.Connection) {
	slot := strconv.Itoa(c.Slot)
	out.gauge("client_rtt_seconds", "A player's smoothed round trip.", float64(c.RTTMicros)/1e6, "slot", slot)
	out.gauge("client_loss_ratio", "The recent share of packets to a player that were lost.", float64(c.LossPerMillion)/1e6, "slot", slot)
	out.gauge("client_queued_bytes", "Messages that a player has yet to read.", float64(c.QueuedBytes), "slot", slot)
	out.total("client_sent_bytes", "What a player was sent, with headers.", float64(c.BytesSent), "slot", slot)
	out.total("client_received_bytes", "What a player has sent, with headers.", float64(c.BytesReceived), "slot", slot)
	out.total("client_missed_inputs", "Ticks for which a player's input was late.", float64(c.MissedInputs), "slot", slot)
	out.total("client_corrections", "Mispredictions that a player's client has reported.", float64(c.Corrections), "slot", slot)
}

func (out scrape) world(w *world) {
	d := w.schema.Describe()
	r := w.last
	field := 0
	for i, use := range uses {
		out.total("sent_bytes", "All that players were sent.", at(r.UseSent, i), "use", use.label)
		out.total("received_bytes", "All that players have sent.", at(r.UseReceived, i), "use", use.label)
	}
	for i, m := range d.Messages {
		out.total("message_sent_bytes", "Messages of a type that were sent.", at(r.MessageSent, i), "message", m.Name)
		out.total("message_received_bytes", "Messages of a type that were received.", at(r.MessageReceived, i), "message", m.Name)
	}
	for i, name := range d.Channels {
		out.total("channel_sent_bytes", "Messages that were sent.", at(r.Sent, i), "channel", name)
		out.total("channel_received_bytes", "Messages that were received.", at(r.Received, i), "channel", name)
	}
	for i, t := range d.Records {
		out.gauge("records", "Records that exist.", float64(len(w.records[i])), "type", t.Name)
		out.total("type_sent_bytes", "What was spent on a type's records.", at(r.TypeBits, i)/8, "type", t.Name)
		for _, f := range t.Fields {
			out.total("field_sent_bytes", "What a field's values took of that.", at(r.FieldBits, field)/8, "type", t.Name, "field", f.Name)
			field++
		}
	}
}
