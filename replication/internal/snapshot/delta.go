package snapshot

import (
	"encoding/binary"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file encodes one delta. The result depends on the record, the tick and the baseline, and on nothing about the client.

// trend returns the trend that leads from an earlier state through the baseline.
func (b baselineRef) trend(earlier []uint32) codec.Trend {
	if b.gap == 0 {
		return codec.Trend{}
	}
	return codec.NewTrend(earlier, uint64(b.gap), uint64(b.age))
}

func (d *deltaCache) encode(h *groupSource, slot int, b baselineRef, tally *codec.Tally) encodedDelta {
	baselineTick := d.tick - store.Tick(b.age)
	g := h.clientGroup()
	version, baseline := h.At(slot, baselineTick)
	var earlier []uint32
	if b.gap != 0 {
		_, earlier = h.At(slot, baselineTick-store.Tick(b.gap))
	}
	if baseline == nil || (b.gap != 0 && earlier == nil) || g.IsLarge() {
		return noDelta
	}
	var state codec.State
	state.Words = h.Words(slot)
	state.Bytes = h.Bytes(slot)
	if h.conversion != nil {
		baseline = h.conversion.Narrow(codec.State{Words: baseline, Bytes: state.Bytes}, &d.narrowed[1]).Words
		if earlier != nil {
			earlier = h.conversion.Narrow(codec.State{Words: earlier, Bytes: state.Bytes}, &d.narrowed[2]).Words
		}
		state = h.conversion.Narrow(state, &d.narrowed[0])
	}
	trend := b.trend(earlier)

	start := len(d.long)
	w := bitio.NewWriter(d.long[start:cap(d.long)])
	changes := codec.Changes{Stamps: h.Stamps(slot), Baseline: version, Current: h.Versions[slot]}
	g.WriteDelta(&w, &state, baseline, &trend, &changes, tally)
	if h.Motions != nil {
		writeMotion(&w, &h.Motions[slot], baselineTick, d.tick)
	}
	length := w.Bits()
	switch {
	case length > codec.MaxGroupBits:
		return noDelta
	case length > shortBits:
		d.long = d.long[:start+w.Bytes()]
		return encodedDelta(start)<<lengthBits | encodedDelta(length)
	default:
		inline := binary.LittleEndian.Uint64(d.long[start:start+8]) & (1<<length - 1)
		return encodedDelta(inline)<<lengthBits | encodedDelta(length)
	}
}
