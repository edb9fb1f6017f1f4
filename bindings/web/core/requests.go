//go:build wasip1

package main

import "github.com/libnetcode/libnetcode/replication"

// A request's id has 63 bits, and a JavaScript number holds 53. Above its lowest 36, the id has 13 for the peer's slot. A
// browser's only peer is the server, whose slot there is 1, so scripts get the id without the 12 that are always zero.
const (
	requestLowBits  = 37
	requestZeroBits = 12
	requestLowMask  = 1<<requestLowBits - 1
)

// narrowRequest returns the id that a script has for a request. 0 stays 0.
func narrowRequest(id replication.RequestID) uint64 {
	return uint64(id>>(requestLowBits+requestZeroBits)<<requestLowBits | id&requestLowMask)
}

// widenRequest undoes narrowRequest.
func widenRequest(number float64) replication.RequestID {
	id := replication.RequestID(number)
	return id>>requestLowBits<<(requestLowBits+requestZeroBits) | id&requestLowMask
}
