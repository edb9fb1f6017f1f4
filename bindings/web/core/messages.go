//go:build wasip1

package main

import "github.com/libnetcode/libnetcode/replication"

func options(key, record, update, timeout float64) replication.SendOptions {
	return replication.SendOptions{Key: int(key), Record: replication.RecordID(record), Update: update != 0, Timeout: duration(timeout)}
}

//go:wasmexport sendMessage
func sendMessage(messageType, key, record, update, timeout float64) float64 {
	return status(session.SendMessage(replication.ToServer, int(messageType), scratch, options(key, record, update, timeout)))
}

//go:wasmexport sendRequest
func sendRequest(messageType, key, record, update, timeout float64) float64 {
	id, err := session.SendRequest(replication.ToServer, int(messageType), scratch, options(key, record, update, timeout))
	return outcome(narrowRequest(id), err)
}

//go:wasmexport sendBytes
func sendBytes(channel, key, record, update, timeout float64) float64 {
	return status(session.SendBytes(replication.ToServer, int(channel), scratch, options(key, record, update, timeout)))
}

//go:wasmexport respond
func respond(request float64) float64 {
	return status(session.Respond(widenRequest(request), scratch))
}

//go:wasmexport channelSpace
func channelSpace(channel float64) float64 {
	return outcome(session.ChannelSpace(replication.ToServer, int(channel)))
}
