package gateway

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
)

type metrics struct {
	registry                      *prometheus.Registry
	refusals                      *serving.Refusals[reason]
	connections, endings          *prometheus.CounterVec
	toServer, toBrowser           flow
	tooLarge, tooFast, backlogged prometheus.Counter
	zeroKey                       prometheus.Counter
}

// flow counts what is forwarded in one direction.
type flow struct{ packets, bytes prometheus.Counter }

func (f flow) count(datagram []byte) {
	f.packets.Inc()
	f.bytes.Add(float64(len(datagram)))
}

func newMetrics(slots *peerSlots) *metrics {
	registry := serving.NewRegistry()
	factory := promauto.With(registry)
	counter := func(name, help, label string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: "netcode_gateway_" + name + "_total", Help: help}, []string{label})
	}
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "netcode_gateway_peers", Help: "Peers that are connected or connecting."}, slots.count)
	packets := counter("packets", "Datagrams forwarded.", "to")
	bytes := counter("bytes", "Bytes forwarded.", "to")
	dropped := counter("dropped", "Datagrams that were not forwarded.", "reason")
	m := &metrics{
		registry:    registry,
		refusals:    serving.NewRefusals(registry, "netcode_gateway_refusals_total", "Offers and WebSockets that were refused.", statuses),
		connections: counter("connections", "Peers whose browser has got through.", "transport"),
		endings:     counter("endings", "Peers that have ended.", "reason"),
		toServer:    flow{packets.WithLabelValues("server"), bytes.WithLabelValues("server")},
		toBrowser:   flow{packets.WithLabelValues("browser"), bytes.WithLabelValues("browser")},
		tooLarge:    dropped.WithLabelValues("too_large"), tooFast: dropped.WithLabelValues("too_fast"), backlogged: dropped.WithLabelValues("backlogged"),
		zeroKey: dropped.WithLabelValues("zero_key"),
	}
	for _, why := range []closeReason{closed, idle, extraChannel, fellBack} {
		m.endings.WithLabelValues(string(why))
	}
	m.connections.WithLabelValues(overWebRTC)
	m.connections.WithLabelValues(overWebSocket)
	return m
}
