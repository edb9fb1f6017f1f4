//go:build wasip1

package main

import (
	"bytes"
	"io"

	"github.com/libnetcode/libnetcode/replication"
)

// openStream takes the stream's name.
//
//go:wasmexport openStream
func openStream(size float64) float64 {
	return outcome(session.OpenStream(replication.ToServer, string(scratch), int64(size), nil))
}

// sendStream takes the stream's name, and then all of its bytes.
//
//go:wasmexport sendStream
func sendStream(nameBytes float64) float64 {
	name, data := scratch[:int(nameBytes)], scratch[int(nameBytes):]
	scratch = nil // the stream keeps that memory until it ends
	return outcome(session.OpenStream(replication.ToServer, string(name), int64(len(data)), bytes.NewReader(data)))
}

//go:wasmexport writeStream
func writeStream(id float64) float64 {
	return outcome(session.WriteStream(replication.StreamID(id), scratch))
}

//go:wasmexport finishStream
func finishStream(id float64) float64 { return status(session.FinishStream(replication.StreamID(id))) }

// acceptStream takes the bytes that the page already has.
//
//go:wasmexport acceptStream
func acceptStream(id float64) float64 {
	var held io.Reader
	if len(scratch) > 0 {
		held = bytes.NewReader(scratch)
		scratch = nil
	}
	return status(session.AcceptStream(replication.StreamID(id), held, nil))
}

//go:wasmexport cancelStream
func cancelStream(id float64) float64 { return status(session.CancelStream(replication.StreamID(id))) }

//go:wasmexport streamProgress
func streamProgress(id float64) float64 {
	progress, err := session.StreamProgress(replication.StreamID(id))
	return outcome(uint64(progress.Done), err)
}
