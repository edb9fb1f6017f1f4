//go:build wasip1

package main

import "github.com/libnetcode/libnetcode/replication"

// A client can rewind only to its own view, so none of these takes a player.

// rewind fills the scratch buffer, which has a row's size, and returns its address. It returns 0 if the record did not exist.
//
//go:wasmexport rewind
func rewind(id float64) float64 {
	existed, err := session.Rewind(session.ClientIndex(), replication.RecordID(id), scratch)
	if !existed {
		return status(err)
	}
	return addressOf(scratch)
}

//go:wasmexport rewindTransform
func rewindTransform(id float64) float64 {
	found, existed, err := session.RewindTransform(session.ClientIndex(), replication.RecordID(id))
	if !existed {
		return status(err)
	}
	return placeOne(found, nil)
}

// raycast replies with a list of hits.
//
//go:wasmexport raycast
func raycast(recordType, x, y, z, towardsX, towardsY, towardsZ, length float64) float64 {
	ray := replication.Ray{
		Origin: [3]float64{x, y, z}, Direction: [3]float64{towardsX, towardsY, towardsZ}, Length: length, RecordType: int(recordType),
	}
	var hits [64]replication.Hit // as NETCODE_MAX_HITS
	count, err := session.Raycast(session.ClientIndex(), &ray, hits[:])
	if err != nil {
		return status(err)
	}
	return answer(listOf(hits[:count], func(hit replication.Hit) any {
		return object{"id", hit.Record, "distance", hit.Distance, "point", object{"x", hit.Point[0], "y", hit.Point[1], "z", hit.Point[2]}}
	}))
}
