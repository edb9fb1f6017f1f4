package soak

import (
	"bytes"

	"github.com/libnetcode/libnetcode/replication"
)

// This file passes the games' rows through the codec that needs no session.

// roundTrip returns what a row decodes to. That must be the same from a delta, which must be no longer, and no part of an
// encoding may decode.
func (tr *trial) roundTrip(s *replication.Struct, row, baseline []byte) []byte {
	decode := func(data, baseline []byte) []byte {
		decoded := make([]byte, len(row))
		taken, err := s.Decode(decoded, append(data, noise[:8]...), baseline)
		tr.must(err)
		if taken != len(data) || taken > s.MaxEncodedBytes() {
			tr.failf("a %s took %d bytes to encode and %d to decode, and the most is %d", s.Name, len(data), taken, s.MaxEncodedBytes())
		}
		if _, err := s.Decode(decoded, data[:tr.IntN(len(data))], baseline); err == nil {
			tr.failf("a part of the %s %x has been decoded", s.Name, data)
		}
		return decoded
	}
	encode := func(row, baseline []byte) []byte {
		data, err := s.Encode(nil, row, baseline)
		tr.must(err)
		return data
	}

	// The sender keeps its own baseline, and the receiver the one that it has decoded.
	whole, delta := encode(row, nil), encode(row, baseline)
	fromWhole, fromDelta := decode(whole, nil), decode(delta, decode(encode(baseline, nil), nil))
	if len(delta) > len(whole) || !bytes.Equal(fromWhole, fromDelta) {
		tr.failf("a %s is %x from %d bytes whole, and %x from a delta of %d", s.Name, fromWhole, len(whole), fromDelta, len(delta))
	}
	tr.counts["rows encoded alone"+when(len(delta) < len(whole), ", as deltas")]++
	return fromWhole
}

// checkRowCodec encodes a record's last state against any earlier one.
func (s *server) checkRowCodec() {
	if len(s.truth.live) == 0 {
		return
	}
	r := pick(s.game, s.truth.live...)
	k := s.kindOf(r.id)
	row, baseline := r.last().row, pick(s.game, r.states...).row
	if baseline == nil {
		return
	}
	const allPresent = ^uint32(0)
	if got := s.roundTrip(&k.Struct, row, baseline); !bytes.Equal(k.appendValues(nil, k.trimmed(got), allPresent), k.appendValues(nil, row, allPresent)) {
		s.failf("%s is %x, and decodes to %x", name(r.id), row, got)
	}
}

// checkRowCodec encodes a mover against itself as it was a moment ago.
func (c *crowd) checkRowCodec() {
	route := c.routeOf(c.Int32())
	route.gait %= still
	now, before := route.at(float64(c.tick)+10), route.at(float64(c.tick)+float64(c.IntN(10)))
	got := replication.As[mover](c.roundTrip(c.schema.Struct("Mover"), replication.BytesOf(&now), replication.BytesOf(&before)))
	if field := c.wrongField(got, &now); field != "" {
		c.failf("%+v decodes with the wrong %s: %+v", now, field, *got)
	}
}
