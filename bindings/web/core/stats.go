//go:build wasip1

package main

import (
	"strconv"

	"github.com/libnetcode/libnetcode/netcode"
)

//go:wasmexport stats
func stats() float64 {
	totals := session.Stats()
	link, _ := session.ConnectionStats(0) // with no connection, it is all zeros
	return answer(object{
		"rtt", link.RTT.Seconds(), "jitter", link.Jitter.Seconds(), "loss", link.Loss, "queuedBytes", link.QueuedBytes,
		"packetsSent", link.PacketsSent, "packetsReceived", link.PacketsReceived, "packetsLost", link.PacketsLost,
		"bytesSent", link.BytesSent, "bytesReceived", link.BytesReceived,
		"corrections", totals.Corrections, "replayedTicks", totals.ReplayedTicks, "hashChecks", totals.HashChecks, "desyncs", totals.Desyncs,
	})
}

//go:wasmexport channelStats
func channelStats(channel float64) float64 {
	c, _ := session.ChannelStats(0, int(channel)) // with no connection, it is all zeros
	return answer(object{
		"queuedBytes", c.QueuedBytes, "messagesSent", c.MessagesSent, "bytesSent", c.BytesSent,
		"messagesReceived", c.MessagesReceived, "bytesReceived", c.BytesReceived, "messagesDropped", c.MessagesDropped,
	})
}

// refusals replies with the counts that are not 0, by reason.
//
//go:wasmexport refusals
func refusals() float64 {
	counts := object{}
	for reason, count := range session.Stats().Refusals.All {
		if count > 0 {
			counts = append(counts, refusalName(reason), count)
		}
	}
	return answer(counts)
}

// hashedTick replies with the last tick whose hash has been checked, or returns 0.
//
//go:wasmexport hashedTick
func hashedTick() float64 {
	tick, hash := session.Hash(0)
	if tick == 0 {
		return 0
	}
	return answer(object{"tick", tick, "hash", strconv.FormatUint(hash, 10)})
}

//go:wasmexport libraryVersion
func libraryVersion() float64 { return answer(netcode.LibraryVersion) }
